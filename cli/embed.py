"""`triptych embed`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..core.capping import capped
from ..core.errors import InputError
from ..core.exports.coordinates import coordinates, write_csv
from ..core.memo import MemoryMemo
from ..core.methods import METHODS, resolve
from ..core.storage.home import replacing
from . import report
from .options import Json, Source, fed_by, settings, source
from .runs import method_named, own_settings, print_results, run

SUFFIXES = (".csv", ".parquet")


@fed_by(settings)
@fed_by(source)
def embed(
    source: Source,
    settings: dict[str, Any],
    method: Annotated[
        list[str] | None,
        typer.Option(metavar="|".join(METHODS), help="Repeat for several.", show_default="all"),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(dir_okay=False, help=f"Ending in {' or '.join(SUFFIXES)}.")
    ] = None,
    scores: Annotated[bool, typer.Option(help="Measure how faithful each map is.")] = True,
    json: Json = False,
) -> None:
    """Make maps, score them, and write their coordinates."""
    methods = list(dict.fromkeys(method_named(name).name for name in method or METHODS))
    if out:
        _check_target(out, source.files)
    with report.progress_bars() as bars:
        dataset, memo = report.opened(source, bars), MemoryMemo()
        plans = [
            (each, resolve(each, own_settings(each, settings), dataset.matrix))
            for each in map(METHODS.__getitem__, methods)
        ]
        results = [run(each, used, dataset, memo, bars, scores) for each, used in plans]
    for each, used in plans:
        for sentence in capped(each, own_settings(each, settings), used):
            report.err.print(f"{each.title}: {sentence}")
    if out:
        maps = {result.method.name: result.points for result in results}
        frame = coordinates(dataset, maps)
        with replacing(out) as draft:
            if out.suffix.lower() == ".csv":
                write_csv(frame, draft)
            else:
                frame.write_parquet(draft)
    if json:
        runs = [result.as_json() for result in results]
        return report.print_json({**report.facts(dataset), "runs": runs})
    report.print_summary(dataset)
    print_results([result.method.title for result in results], results)
    return report.out.print(f"\nWrote {out}" if out else "\nAdd --out maps.csv to keep the maps.")


def _check_target(out: Path, inputs: list[Path]) -> None:
    """Refuse before the work, and not after it."""
    if out.suffix.lower() not in SUFFIXES:
        raise InputError(f"--out must end in {' or '.join(SUFFIXES)}, and {out.name} does not.")
    if not out.parent.is_dir():
        raise InputError(f"--out is in the folder {out.parent}, which does not exist.")
    if out.exists() and any(out.samefile(path) for path in inputs):
        raise InputError(f"--out would overwrite {out.name}, which is an input. Name another file.")
