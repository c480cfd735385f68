"""`triptych explain`"""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from ..core.analysis.contrast import contrast
from ..core.analysis.verdict import judge
from ..core.errors import InputError
from ..core.preparing import Dataset
from . import report
from .options import Json, Source, fed_by, row_numbers, source

MOST_FEATURES = 15


def _rows_file(sentence: str) -> typer.models.OptionInfo:
    return typer.Option(exists=True, dir_okay=False, metavar="ROWS_FILE", help=sentence)


@fed_by(source)
def explain(
    source: Source,
    rows: Annotated[Path, _rows_file("One zero-based row number a line.")],
    against: Annotated[Path | None, _rows_file("Compare with these, not the rest.")] = None,
    json: Json = False,
) -> None:
    """Say whether some rows are a separate group, and what makes them different."""
    with report.progress_bars() as bars:
        dataset = report.opened(source, bars)
    chosen = _listed_rows(rows, dataset)
    verdict = judge(dataset.matrix, dataset.matrix.metric, chosen)
    features = contrast(
        dataset, chosen, _listed_rows(against, dataset) if against else None
    ).features
    if json:
        ranked = [{"name": each.name, "effect": each.effect} for each in features]
        facts = {"verdict": verdict.verdict, "reason": verdict.sentence, "rows": len(chosen)}
        return report.print_json({**facts, "features": ranked})
    report.out.print(verdict.sentence)
    lines = (
        (each.name, f"{each.effect:+.2f}", f"{each.selected:.4g}", f"{each.against:.4g}")
        for each in features[:MOST_FEATURES]
    )
    return report.print_table(("Feature", "Effect", "These rows", "The others"), lines)


def _listed_rows(path: Path, dataset: Dataset) -> np.ndarray:
    rows = np.flatnonzero(np.isin(dataset.placed, row_numbers(path, dataset)))
    if not len(rows):
        raise InputError(f"{path.name} names no row that has a place on the map.")
    return rows
