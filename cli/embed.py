"""`triptych embed`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..core.capping import capped
from ..core.errors import InputError
from ..core.memo import MemoryMemo
from ..core.methods import METHODS, resolve, run_key
from ..core.preparing import Dataset
from ..core.storage.home import replacing
from . import report
from .options import Json, Source, fed_by, settings, source
from .runs import Result, method_named, own_settings, print_results, run

SUFFIXES = (".csv", ".parquet", ".html", ".png", ".svg")
ENDINGS = f"{', '.join(SUFFIXES[:-1])} or {SUFFIXES[-1]}"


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
        list[Path] | None,
        typer.Option(dir_okay=False, help=f"Ending in {ENDINGS}. Repeat for several."),
    ] = None,
    place: Annotated[
        list[Path] | None,
        typer.Option(exists=True, metavar="NEW_FILE", help="Put its rows on the maps of FILE."),
    ] = None,
    scores: Annotated[bool, typer.Option(help="Measure how faithful each map is.")] = True,
    json: Json = False,
) -> None:
    """Make maps, score them, and write their coordinates, a figure or a page."""
    methods = list(dict.fromkeys(method_named(name).name for name in method or METHODS))
    for path in out or ():
        _check_target(path, [*source.files, *(place or ())])
    with report.progress_bars() as bars:
        dataset, memo = report.opened(source, bars, place), MemoryMemo()
        plans = [
            (each, resolve(each, own_settings(each, settings), dataset.matrix))
            for each in map(METHODS.__getitem__, methods)
        ]
        results = [run(each, used, dataset, memo, bars, scores) for each, used in plans]
    for each, used in plans:
        for sentence in capped(each, own_settings(each, settings), used):
            report.err.print(f"{each.title}: {sentence}")
    if out:
        _write(out, dataset, results)
    if json:
        runs = [result.as_json() for result in results]
        return report.print_json({**report.facts(dataset), "runs": runs})
    report.print_summary(dataset)
    print_results([result.method.title for result in results], results)
    wrote = f"Wrote {', '.join(map(str, out))}" if out else "Add --out maps.csv to keep the maps."
    return report.out.print(f"\n{wrote}")


def _write(paths: list[Path], dataset: Dataset, results: list[Result]) -> None:
    from ..components import palettes
    from ..components.export.files import write
    from ..components.export.scene import Panel, Scene

    panels = [
        Panel(
            each.method.name,
            each.method.title,
            each.method.name,
            each.settings,
            run_key(each.method, each.settings, dataset.matrix),
            each.snapshot,
            each.scores,
        )
        for each in results
    ]
    colouring = palettes.plain(dataset.matrix.rows, waiting=False)
    if (column := palettes.first_column(dataset)) is not None:
        colouring = palettes.by_column(dataset, column, safe=False)
    scene, lines = Scene(dataset, panels, colouring, column), slice(dataset.first_guest, None)
    for path in paths:
        with replacing(path) as draft, draft.open("wb") as target:
            write(scene, path.suffix[1:].lower(), target, lines)


def _check_target(out: Path, inputs: list[Path]) -> None:
    """Refuse before the work, and not after it."""
    if out.suffix.lower() not in SUFFIXES:
        raise InputError(f"--out must end in {ENDINGS}, and {out.name} does not.")
    if not out.parent.is_dir():
        raise InputError(f"--out is in the folder {out.parent}, which does not exist.")
    if out.exists() and any(out.samefile(path) for path in inputs):
        raise InputError(f"--out would overwrite {out.name}, which is an input. Name another file.")
