"""JSON and JSON Lines, in the shapes that pandas, web services and people write."""

import json
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from ...errors import InputError
from ..names import unique
from ..source import Source
from ..table import Table
from .columnar import table_of_series
from .encoding import open_text


def read(source: Source) -> Table:
    source.limits.check_memory(source.name, 2 * source.path.stat().st_size)
    with open_text(source) as file:
        text = file.read()
    documents = _documents(source, text)
    data = documents[0] if len(documents) == 1 else documents
    columns, named = _columns(data)
    if not columns:
        raise InputError(f"{source.name} holds no table. It needs a list of records or of rows.")
    series = (_series(name, cells) for name, cells in columns.items())
    return replace(table_of_series(source.name, series), header=named)


def _documents(source: Source, text: str) -> list[Any]:
    decoder, documents, end = json.JSONDecoder(), [], 0
    try:
        while (end := json.decoder.WHITESPACE.match(text, end).end()) < len(text):  # type: ignore[attr-defined]
            document, end = decoder.raw_decode(text, end)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{source.name} is not valid JSON at line {error.lineno:,}, column {error.colno:,}: "
            f"{error.msg.removesuffix(' at').lower()}. It may have been cut short."
        ) from None
    return documents


def _columns(data: Any) -> tuple[dict[str, list[Any]], bool]:
    """The cells of each column, and whether the file names the columns."""
    if isinstance(data, list) and data:
        if all(isinstance(row, dict | None) for row in data):
            return _of_records(data), True
        return _of_rows([row if isinstance(row, list) else [row] for row in data])
    if not isinstance(data, dict) or not data:
        return {}, False
    if isinstance(data.get("columns"), list) and isinstance(data.get("data"), list):
        index = {"index": data["index"]} if "index" in data else {}
        return index | _of_rows(data["data"], data["columns"])[0], True
    values = list(data.values())
    if all(isinstance(value, dict) for value in values) and len(values) > 1:
        fields = _of_records(values)
        if _runs_down_the_columns(values, fields):
            rows = zip(*fields.values(), strict=True)
            return {"index": list(fields)} | dict(zip(data, map(list, rows), strict=True)), True
        return {"index": list(data)} | fields, True
    lists = {key: value for key, value in data.items() if isinstance(value, list) and value}
    if not lists:
        return max((_columns(value) for value in values), key=lambda found: len(found[0]))
    longest = max(lists.values(), key=len)
    if isinstance(longest[0], dict):
        return _columns(longest)
    columns = {key: value for key, value in lists.items() if len(value) == len(longest)}
    if len(columns) > max(50, len(longest)) and all(map(_is_vector, columns.values())):
        return {"key": list(columns), "vector": list(columns.values())}, True
    if len(columns) == 1:
        return _columns(longest)
    return columns, True


def _runs_down_the_columns(outer: list[dict[str, Any]], fields: dict[str, list[Any]]) -> bool:
    """Whether an object of objects is {column: {row: cell}} rather than {row: {column: cell}}."""

    def mixed(cells: Any) -> bool:
        return len({isinstance(cell, str) for cell in cells if cell is not None}) > 1

    if any(map(mixed, fields.values())):
        return True
    return not any(mixed(part.values()) for part in outer) and len(fields) > len(outer)


def _of_records(records: list[Any]) -> dict[str, list[Any]]:
    records = [record or {} for record in records]
    columns: dict[str, list[Any]] = {}
    for key in dict.fromkeys(key for record in records for key in record):
        cells = [record.get(key) for record in records]
        if any(cells) and all(isinstance(cell, dict | None) for cell in cells):
            columns |= {f"{key}.{inner}": part for inner, part in _of_records(cells).items()}
        else:
            columns[key] = cells
    return columns


def _of_rows(
    rows: list[list[Any]], names: list[Any] | None = None
) -> tuple[dict[str, list[Any]], bool]:
    def all_text(row: list[Any]) -> bool:
        return all(isinstance(cell, str) for cell in row)

    if names is None and len(rows) > 1 and all_text(rows[0]) and not all_text(rows[1]):
        names, rows = rows[0], rows[1:]
    if len({len(row) for row in rows}) > 1:
        return {"vector": rows}, False  # whose reader names the row that differs
    titles = unique(map(str, names)) if names else unique([None] * len(rows[0]))
    return dict(zip(titles, map(list, zip(*rows, strict=True)), strict=True)), names is not None


def _is_vector(cell: Any) -> bool:
    return isinstance(cell, list) and set(map(type, cell)) <= {int, float, type(None)}


def _series(name: str, cells: list[Any]) -> pl.Series:
    kinds = set(map(type, cells)) - {type(None)}
    if float in kinds and kinds <= {int, float}:
        return pl.Series(name, np.array(cells, float))
    if kinds == {list} and all(cell is None or _is_vector(cell) for cell in cells):
        vectors = [np.array(cell or [], float) for cell in cells]
        return pl.Series(name, vectors, dtype=pl.List(pl.Float64))
    text = [cell if isinstance(cell, str | None) else json.dumps(cell) for cell in cells]
    return pl.Series(name, text, dtype=pl.String)
