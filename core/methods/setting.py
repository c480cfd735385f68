"""A method's setting, declared once for sliders, command-line options and cache keys."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Setting:
    name: str  # `n_neighbors`; on the command line, `--n-neighbors`
    label: str  # "Neighbours"
    help: str  # one plain sentence
    kind: type[int] | type[float] | type[str]
    default: int | float | str | None  # None: worked out from the data
    low: float | None = None
    high: float | None = None
    choices: tuple[tuple[str, str], ...] = ()  # (value, label)
    slider: tuple[float, float, float] | None = None  # (from, to, step) under the map
