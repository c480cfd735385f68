"""Time Triptych's t-SNE and UMAP beside the fastest peers, and check each target.

    python -m benchmarks.engine [CASE ...] [--method tsne|umap] [--no-peers]

Everything is timed warm, with the default settings, from the array to the map. Each
implementation has a process to itself, so that no thread pool disturbs another's.
"""

import argparse
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, cached_property
from multiprocessing import get_context
from typing import Any

import numpy as np
from scipy import sparse

from .cases import CASES, SCALING, Case
from .peers import own_map, own_neighbours, peer_map, reference_map
from .table import print_header, print_row, verdict
from .timing import Timing, timed, timed_by
from .yardstick import Yardstick

METHODS = ("tsne", "umap")
MOST_GROWTH = 15  # in time, for ten times the rows
MOST_MEMORY = 4e9
COLUMNS = (
    "case", "method", "Triptych", "peer", "speed-up", "target", "memory", "peer's memory",
    "recall", "quality", "peer's quality", "verdict",
)  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    known = [*CASES, "reference", "scaling"]
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(known))
    parser.add_argument("--method", choices=METHODS)
    parser.add_argument("--no-peers", action="store_true", help="measure Triptych alone")
    options = parser.parse_args()
    if unknown := set(options.cases) - set(known):
        parser.error(f"no such case: {', '.join(unknown)}")
    unslow_the_peers()

    methods = [options.method] if options.method else list(METHODS)
    print("Quality is neighbours kept / label accuracy / distance correlation.\n")
    print_header(*COLUMNS)
    for name in options.cases or known:
        try:
            if name == "scaling":
                rows = scaling(methods)
            elif name == "reference":
                rows = comparison("digits, reference", CASES["digits"], methods, reference_map)
            else:
                rows = comparison(
                    name, CASES[name], methods, None if options.no_peers else peer_map
                )
            for row in rows:
                print_row(*(row.get(column, "–") for column in COLUMNS))
        except FileNotFoundError as error:
            print_row(name, *["–"] * (len(COLUMNS) - 2), f"skipped: {error}")


def unslow_the_peers() -> None:
    """Overrides of OpenBLAS's own tuning would cost them more than they cost Triptych."""
    for override in "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE":
        os.environ.pop(override, None)


def comparison(
    name: str, case: Case, methods: list[str], peer: Callable[..., np.ndarray] | None
) -> Iterator[dict[str, Any]]:
    trial = Trial(case)
    for method in methods:
        ours = trial.run(own_map, method)
        row = trial.own_row(name, method, ours)
        if peer is not None:
            theirs = trial.run(peer, method)
            speed_up, quality = (
                theirs.seconds / ours.seconds,
                trial.yardstick.quality(theirs.points),
            )
            row |= {
                "peer": f"{theirs.seconds:.2f} s",
                "speed-up": f"{speed_up:.1f}×",
                "target": f"{case.target}×",
                "peer's memory": f"{theirs.memory / 1e6:,.0f} MB",
                "peer's quality": quality,
                "verdict": verdict(
                    speed=speed_up >= case.target, quality=row["quality"].equals(quality)
                ),
            }
        yield row


def scaling(methods: list[str]) -> Iterator[dict[str, Any]]:
    (small_name, small), (large_name, large) = (
        (name, Trial(case)) for name, case in SCALING.items()
    )
    for method in methods:
        before, after = small.run(own_map, method), large.run(own_map, method)
        growth = after.seconds / before.seconds
        yield small.own_row(small_name, method, before)
        yield large.own_row(large_name, method, after) | {
            "speed-up": f"{growth:.1f}× the time",
            "target": f"≤ {MOST_GROWTH}×",
            "verdict": verdict(growth=growth <= MOST_GROWTH, memory=after.memory <= MOST_MEMORY),
        }


class Trial:
    """A case's data, loaded once for all the implementations."""

    def __init__(self, case: Case) -> None:
        values, labels = case.load()
        values = values.astype(np.float32)
        self._values = values if sparse.issparse(values) else np.ascontiguousarray(values)
        self._case, self.yardstick = case, Yardstick(self._values, labels, case.metric)

    def run(self, make_map: Callable[..., np.ndarray], method: str) -> Timing:
        arguments = make_map, method, self._values, self._case.metric, self._case.dims
        if make_map is peer_map and (python := os.environ.get("PEER_PYTHON")):
            return timed_by(python, *arguments)
        return process_for(make_map, method).submit(timed, *arguments).result()

    @cached_property
    def recall(self) -> float:
        search = process_for(own_neighbours, "").submit(
            own_neighbours, self._values, self._case.metric
        )
        return self.yardstick.recall(search.result())

    def own_row(self, name: str, method: str, timing: Timing) -> dict[str, Any]:
        return {
            "case": name,
            "method": method,
            "Triptych": f"{timing.seconds:.3f} s",
            "memory": f"{timing.memory / 1e6:,.0f} MB",
            "recall": f"{self.recall:.3f}",
            "quality": self.yardstick.quality(timing.points),
        }


@cache
def process_for(make_map: Callable[..., np.ndarray], method: str) -> ProcessPoolExecutor:
    """Kept for all the cases, since umap-learn takes a minute to compile."""
    return ProcessPoolExecutor(1, get_context("spawn"))


if __name__ == "__main__":
    main()
