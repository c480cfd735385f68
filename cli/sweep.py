"""`triptych sweep`"""

from typing import Annotated, Any

import typer

from ..core.memo import MemoryMemo
from ..core.methods import resolve
from ..core.sweeps import RULE, described, suggested, variations
from . import report
from .options import Json, Source, fed_by, settings, source
from .runs import method_named, own_settings, print_results, run


@fed_by(settings)
@fed_by(source)
def sweep(
    source: Source,
    settings: dict[str, Any],
    method: Annotated[str, typer.Option(metavar="tsne|umap", help="The method to try.")],
    seeds: Annotated[bool, typer.Option("--seeds", help="Vary the seed alone.")] = False,
    json: Json = False,
) -> None:
    """Score a grid of settings, and suggest one."""
    chosen, memo = method_named(method), MemoryMemo()
    given = own_settings(chosen, settings)
    with report.progress_bars() as bars:
        dataset = report.opened(source, bars)
        grid = variations(chosen, given, dataset.matrix, seeds)
        plans = [resolve(chosen, given | variation, dataset.matrix) for variation in grid]
        results = [run(chosen, plan, dataset, memo, bars, scored=True) for plan in plans]
    best = suggested([result.scores for result in results if result.scores])
    if json:
        runs = [result.as_json() for result in results]
        return report.print_json({"runs": runs, "suggested": best, "rule": RULE})
    titles = [described(chosen, variation) for variation in grid]
    print_results(titles, results)
    return report.out.print(f"\nSuggested: {titles[best]}. {RULE}")
