"""The `triptych embed` commands that make the maps on screen again, exactly."""

import shlex
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from ..jobs.run import Run
from .analysis import Analysis
from .stating import figure, stated

ROLE_OPTIONS = {"label": "label", "feature": "feature", "id": "id", "ignored": "drop"}
WIDTH = 88


def commands(analysis: Analysis) -> str:
    """For a POSIX shell, in the folder of the data."""
    batches, source = _batches(analysis.runs.values()), list(_source(analysis))
    outs = ["maps.csv", *(f"maps-{number}.csv" for number in range(2, len(batches) + 1))]
    return "\n".join(
        _wrapped(["triptych embed", *source, *_maps(batch), _option("out", analysis.free(out))])
        for batch, out in zip(batches, outs, strict=False)
    )


def _batches(runs: Iterable[Run]) -> list[list[Run]]:
    """A command runs each method once, and gives a setting to every method that has it."""
    batches: list[list[Run]] = []
    for run in {run.key: run for run in runs}.values():
        room = (batch for batch in batches if all(_agree(run, other) for other in batch))
        if batch := next(room, None):
            batch.append(run)
        else:
            batches.append([run])
    return batches


def _agree(one: Run, other: Run) -> bool:
    shared = one.settings.keys() & other.settings.keys()
    alike = all(one.settings[name] == other.settings[name] for name in shared)
    return alike and one.metric == other.metric and one.method != other.method


def _source(analysis: Analysis) -> Iterator[str]:
    recipe = analysis.recipe
    for name in analysis.files:
        yield shlex.quote(f"./{name}" if name.startswith("-") else name)
    given: list[tuple[str, Any]] = [
        ("example", recipe.example),
        *asdict(recipe.options).items(),
        *((ROLE_OPTIONS[role], name) for name, role in recipe.choices.roles.items()),
        ("missing_codes", None if recipe.choices.missing_codes else False),
        ("scale", analysis.dataset.scale),
        ("only", analysis.rows_file),
        *(("place", name) for name in analysis.guest_files),
    ]
    yield from (_option(name, value) for name, value in given if value is not None)


def _maps(batch: list[Run]) -> Iterator[str]:
    yield from (_option("method", run.method) for run in batch)
    settings = {"metric": str(batch[0].metric)}
    for run in batch:
        names = (each.name for each in stated(run.method, run.settings))
        settings |= {name: figure(run.settings[name]) for name in names}
    yield from (_option(name, value) for name, value in settings.items())


def _option(name: str, value: str | bool) -> str:
    name = name.replace("_", "-")
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    return f"--{name}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"


def _wrapped(parts: list[str]) -> str:
    lines = [parts[0]]
    for part in parts[1:]:
        if len(lines[-1]) + len(part) < WIDTH:
            lines[-1] += f" {part}"
        else:
            lines.append(f"  {part}")
    return " \\\n".join(lines) + "\n"
