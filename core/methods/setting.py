"""A method's setting, declared once for sliders, command-line options and cache keys."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real

from ..errors import InputError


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
    cap: Callable[[int, int], float] | None = None  # the most that (rows, features) can bear

    def settle(self, given: object, shape: tuple[int, ...]) -> int | float | str | None:
        """Return the value to use on a matrix of this shape. None asks for the default."""
        value = self.default if given is None else given
        if value is None:
            return None
        if self.kind is str:
            return self._choice(value)
        number = self._number(value)
        return self.kind(min(number, self.cap(*shape)) if self.cap else number)

    def _choice(self, value: object) -> str:
        names = [name for name, _ in self.choices]
        if not isinstance(value, str) or value not in names:
            raise InputError(f"{self.label} cannot be {value!r}. Choose from {', '.join(names)}.")
        return value

    def _number(self, value: object) -> float:
        low = -math.inf if self.low is None else self.low
        high = math.inf if self.high is None else self.high
        if isinstance(value, Real) and not isinstance(value, bool):
            number = int(value) if isinstance(value, int) else float(value)
            whole_enough = self.kind is float or number % 1 == 0
            if low <= number <= high and abs(number) < 1e300 and whole_enough:
                return number + 0  # adding 0 turns -0.0 into 0.0, so that both give one key
        noun = "a whole number" if self.kind is int else "a number"
        span = f"of at least {low:,}" if self.high is None else f"from {low:,} to {high:,}"
        raise InputError(f"{self.label} cannot be {value!r}. Give {noun} {span}.")
