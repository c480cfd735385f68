"""A file on its way to being read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from polars.exceptions import PanicException

from ..errors import InputError
from .limits import Limits
from .options import ReadOptions


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # what the user calls it: never a path on this machine
    options: ReadOptions
    limits: Limits

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def start(self, size: int) -> bytes:
        with self.path.open("rb") as file:
            return file.read(size)

    def choose(self, what: str, wanted: str | None, offered: tuple[str, ...]) -> str:
        """The sheet or layer that the user asked for, else the first."""
        if wanted is None:
            return offered[0]
        for name in (wanted, *offered):
            if name in offered and name.casefold() == wanted.casefold():
                return name
        raise InputError(f"{self.name} has no {what} “{wanted}”. It has: {', '.join(offered)}.")

    @contextmanager
    def read_as(self, form: str) -> Iterator[None]:
        """Libraries refuse a damaged file with every kind of exception. Users get one."""
        try:
            yield
        except InputError:
            raise
        except UnicodeError:
            raise InputError(
                f"{self.name} is not in the encoding named, or mixes two. Save it as UTF-8."
            ) from None
        except MemoryError:
            raise InputError(f"{self.name} does not fit in memory. Open a part of it.") from None
        except PermissionError:
            raise InputError(f"You do not have permission to read {self.name}.") from None
        except (Exception, PanicException) as error:
            raise InputError(
                f"{self.name} could not be read as {form}. It may be damaged or cut short: "
                "save or download it again."
            ) from error
