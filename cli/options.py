"""The options that commands share, each declared once."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import numpy as np
import typer

from ..core.digging import restricted
from ..core.errors import InputError
from ..core.matrix import Metric
from ..core.methods import METHODS, Setting
from ..core.preparing import SCALES, Choices, Dataset, Role, prepare, with_guests
from ..core.reading import EXAMPLES, ReadOptions, read, read_like
from ..core.storage.recipe import Recipe, example_named

if TYPE_CHECKING:  # the store needs Flask, and most commands need neither
    from ..core.storage.store import Store

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def fed_by(provider: Callable[..., Any]) -> Callable[[Callable], Callable]:
    """Give a command the provider's options, and its result as the parameter of the same name."""

    def decorate(command: Callable) -> Callable:
        borrowed = inspect.signature(provider).parameters
        own = inspect.signature(command).parameters

        @wraps(command)
        def fed(**given: Any) -> Any:
            result = provider(**{name: given.pop(name) for name in borrowed})
            return command(**given, **{provider.__name__: result})

        kept = [parameter for name, parameter in own.items() if name != provider.__name__]
        return _signed(fed, [*kept, *borrowed.values()])

    return decorate


def _signed(function: Callable, parameters: list[inspect.Parameter]) -> Callable:
    """Typer reads a command's options from its signature."""
    keywords = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
    cast(Any, function).__signature__ = inspect.Signature(keywords)
    function.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return function


@dataclass(frozen=True)
class Source:
    files: list[Path]
    options: ReadOptions
    choices: Choices
    example: str | None
    only: Path | None

    def open(self, guests: list[Path] | None = None) -> Dataset:
        if bool(self.files) == bool(self.example):
            raise InputError("Name one or more files, or else an --example.")
        table = example_named(self.example) if self.example else read(self.files, self.options)
        dataset = prepare(table, self.choices)
        if self.only:
            dataset = restricted(dataset, row_numbers(self.only, dataset))
        if guests:
            new = read_like(table, guests, self.options)
            dataset = with_guests(dataset, new, self.choices.missing_codes)
        return dataset

    def kept_in(self, store: Store) -> Recipe:
        """Copy the files into the store, so that a workspace outlives any change to them."""
        if self.only:
            raise InputError(
                "The dashboard takes no --only. Select rows there, and map only those."
            )
        upload = store.uploads.store_paths(self.files) if self.files else None
        example = None if upload else self.example or "digits"
        return Recipe(example, upload, self.options, self.choices)


def row_numbers(path: Path, dataset: Dataset) -> np.ndarray:
    """A ROWS_FILE counts the table's rows from zero, as the lines of a coordinates file do."""
    words = path.read_text(encoding="utf-8-sig", errors="replace").split()
    for word in words:
        if not (word.isdecimal() and len(word) < 18 and int(word) < dataset.table_rows):
            raise InputError(
                f"{path.name} holds “{word[:40]}”, which is no row number. "
                f"Give one number a line, from 0 to {dataset.table_rows - 1}."
            )
    return np.array([int(word) for word in words], int)


def _data(sentence: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=sentence, metavar=metavar, rich_help_panel="Reading the data")


def source(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE…", help="Files with the same columns stack.", exists=True),
    ] = None,
    label: Annotated[list[str] | None, _data("Colour and score by it.", metavar="COLUMN")] = None,
    feature: Annotated[list[str] | None, _data("Map by it.", metavar="COLUMN")] = None,
    id_: Annotated[list[str] | None, _data("Name rows by it.", "--id", metavar="COLUMN")] = None,
    drop: Annotated[list[str] | None, _data("Ignore it.", metavar="COLUMN")] = None,
    transpose: Annotated[bool | None, _data("The file's columns are the samples.")] = None,
    header: Annotated[bool | None, _data("The first line names the columns.")] = None,
    sheet: Annotated[str | None, _data("The Excel sheet.", metavar="NAME")] = None,
    layer: Annotated[str | None, _data("The part of an h5ad or npz.", metavar="NAME")] = None,
    encoding: Annotated[str | None, _data("Unless UTF-8, UTF-16 or Windows-1252.")] = None,
    decimal: Annotated[str | None, _data("The mark, if 1,234 is in doubt.", metavar=".|,")] = None,
    scale: Annotated[str, _data(f"One of {', '.join(SCALES)}.")] = "auto",
    metric: Annotated[str | None, _data("Euclidean, cosine or correlation.")] = None,
    missing_codes: Annotated[bool, _data("Treat a clear code such as -999 as missing.")] = True,
    example: Annotated[str | None, _data(f"In place of files: {', '.join(EXAMPLES)}.")] = None,
    only: Annotated[Path | None, _data("Map these rows alone.", metavar="ROWS_FILE")] = None,
) -> Source:
    named: dict[Role, list[str] | None] = {
        "label": label,
        "feature": feature,
        "id": id_,
        "ignored": drop,
    }
    roles = {name: role for role, names in named.items() for name in names or ()}
    return Source(
        files or [],
        ReadOptions(sheet, layer, encoding, transpose, header, decimal),
        Choices(
            roles, scale.lower(), cast(Metric | None, metric and metric.lower()), missing_codes
        ),
        example,
        only,
    )


def settings(**given: Any) -> dict[str, Any]:
    """The methods' settings that the user gave."""
    return {name: value for name, value in given.items() if value is not None}


def _option_for(setting: Setting) -> inspect.Parameter:
    option = typer.Option(
        help=setting.help,
        metavar="|".join(value for value, _ in setting.choices) or None,
        show_default="automatic" if setting.default is None else str(setting.default),
        rich_help_panel="Settings",
    )
    kind: Any = setting.kind | None
    return inspect.Parameter(
        setting.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[kind, option],
    )


# The metric is an option of the data: it also decides which rows have a place.
_declared = {each.name: each for method in METHODS.values() for each in method.settings}
_signed(settings, [_option_for(each) for name, each in _declared.items() if name != "metric"])
