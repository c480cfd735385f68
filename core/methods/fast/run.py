"""What a fast t-SNE run and a fast UMAP run share: start, search, then steps told as snapshots."""

import time
from collections.abc import Callable, Generator, Iterator

import numpy as np

from ...matrix import Matrix
from ...memo import Memo
from ..compiled.access import aligned_zeros
from ..compiled.lanes import WIDTH
from ..method import Settings, Snapshot
from ..neighbours.graph import Graph, graph_of, inverse
from ..neighbours.search import REPORT_SECONDS, STAGE
from ..threads import alongside
from .edges import Edges
from .start import starting_layout
from .step import Step

PLACING = "Placing points"
SEARCH_SHARE = 0.3  # of the progress bar
FRAME_SECONDS_PER_CELL = 8e-7  # some 60 times what it takes to make a frame


def run(
    matrix: Matrix,
    settings: Settings,
    memo: Memo,
    neighbours: int,
    weigh: Callable[[Graph, Settings], Generator[None, None, Edges]],
    optimise: Callable[[Edges, np.ndarray, Settings], Iterator[Step]],
) -> Iterator[Snapshot]:
    search, graph = graph_of(matrix, settings["metric"], neighbours, memo), None
    # PCA has to keep to one thread, so the others begin the search.
    with alongside(lambda: starting_layout(matrix, settings, memo)) as starting:
        try:
            while not starting.done():
                next(search)
        except StopIteration as end:
            graph = end.value
    yield Snapshot(STAGE, 0.0, start := starting.result())
    if graph is None:
        graph = yield from _told(search, lambda part: Snapshot(STAGE, SEARCH_SHARE * part.progress))
    edges = yield from _told(weigh(graph, settings), lambda _: Snapshot(PLACING, SEARCH_SHARE))

    points = aligned_zeros((edges.blocks * WIDTH, start.shape[1]), np.float32)
    points[: len(edges.order)] = start.take(graph.source[edges.order], axis=0)
    rng = np.random.default_rng(settings["seed"])
    points += 0.01 * rng.random(points.shape, np.float32)  # points that start as one could not part
    point_of_row = inverse(edges.order)[graph.place]

    reported = framed = time.perf_counter()
    for step in optimise(edges, points, settings):
        now = time.perf_counter()
        if now - reported < REPORT_SECONDS or step.progress == 1:
            continue
        frame = None
        if now - framed > FRAME_SECONDS_PER_CELL * start.size:
            frame, framed = step.points.take(point_of_row, axis=0), now
        progress = SEARCH_SHARE + (1 - SEARCH_SHARE) * step.progress
        yield Snapshot(PLACING, progress, frame, step.losses)
        reported = time.perf_counter()
    yield Snapshot("Done", 1.0, step.points.take(point_of_row, axis=0), step.losses)


def _told[Y, T](
    work: Generator[Y, None, T], tell: Callable[[Y], Snapshot]
) -> Generator[Snapshot, None, T]:
    """Run `work`, with a snapshot for each time that it yields."""
    while True:
        try:
            news = next(work)
        except StopIteration as end:
            return end.value
        yield tell(news)
