"""All that it takes to make a dataset again: its source, how to read it and how to prepare it."""

import re
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..memo import key_of
from ..preparing import Choices
from ..reading import EXAMPLES, ReadOptions, Table


@dataclass(frozen=True)
class Recipe:
    example: str | None = None
    upload: str | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    choices: Choices = field(default_factory=Choices)
    subset: str | None = None  # names an array of the table rows to map; None for all
    guests: str | None = None  # a second upload, whose rows are placed on the first one's maps

    def __post_init__(self) -> None:
        if not all(re.fullmatch(r"[0-9a-f]{32}", upload) for upload in self.uploads):
            raise InputError("There is no such upload.")

    @property
    def uploads(self) -> list[str]:
        return [upload for upload in (self.upload, self.guests) if upload is not None]

    @property
    def key(self) -> str:
        return key_of(asdict(self))

    @property
    def whole(self) -> Recipe:
        return replace(self, subset=None)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Recipe:
        options, choices = ReadOptions(**stored["options"]), Choices(**stored["choices"])
        return replace(cls(**stored), options=options, choices=choices)


def example_named(name: str) -> Table:
    if name not in EXAMPLES:
        raise InputError(f"There is no example “{name}”. Choose from {', '.join(EXAMPLES)}.")
    return EXAMPLES[name].load()
