"""What a user can say about how to prepare a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import get_args

from ..errors import InputError
from ..matrix import Metric
from ..reading.table import Role

SCALES = {
    "auto": "Automatic",
    "none": "As they are",
    "standard": "Standardise",
    "log": "Log wide-ranging columns, then standardise",
    "arcsinh": "Arcsinh (cytometry)",
    "counts": "Single-cell counts",
    "expression": "Normalised expression",
}


@dataclass(frozen=True)
class Choices:
    roles: Mapping[str, Role] = field(default_factory=dict)
    scale: str = "auto"
    metric: Metric | None = None
    missing_codes: bool = True  # treat a clear code, such as -999, as a missing value

    def __post_init__(self) -> None:
        _check("scale", self.scale, tuple(SCALES))
        if self.metric is not None:
            _check("metric", self.metric, get_args(Metric.__value__))
        for role in self.roles.values():
            _check("role", role, get_args(Role.__value__))


def _check(what: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise InputError(f"There is no {what} “{value}”. Choose one of: {', '.join(allowed)}.")
