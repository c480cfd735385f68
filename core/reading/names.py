"""Column names: making them unique, comparing them, and listing them in a sentence."""

import re
from collections.abc import Iterable, Sequence

UNNAMED = re.compile(r"column \d+|unnamed:? ?\d*|\.\.\.\d+|__index_level_\d+__", re.IGNORECASE)
_REPEAT = re.compile(r" \(\d+\)$")


def unique(names: Iterable[str | None]) -> tuple[str, ...]:
    """Blank names become "Column 3", and a second "x" becomes "x (2)"."""
    taken: dict[str, int] = {}
    for number, given in enumerate(names, start=1):
        name = base = " ".join((given or "").split()) or f"Column {number}"
        while name in taken:
            taken[base] += 1
            name = f"{base} ({taken[base]})"
        taken[name] = 1
    return tuple(taken)


def as_given(name: str) -> str:
    """A name without the number that `unique` gave it."""
    return _REPEAT.sub("", name)


def folded(name: str) -> str:
    """A name without its case and separators: "Sample_No." is "sample no"."""
    return " ".join(re.split(r"[\s_.\-]+", name.casefold())).strip()


def listed(names: Sequence[str], most: int = 6) -> str:
    """ "a, b and c", or "a, b and 40 more"."""
    shown = [*names[: most - 1], f"{len(names) - most + 1:,} more"] if len(names) > most else names
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
