"""All that it takes to make a dataset again: its source, how to read it and how to prepare it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ..memo import key_of
from ..preparing import Choices
from ..reading import ReadOptions


@dataclass(frozen=True)
class Recipe:
    example: str | None = None
    upload: str | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    choices: Choices = field(default_factory=Choices)

    @property
    def key(self) -> str:
        return key_of(asdict(self))

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Recipe":
        options, choices = ReadOptions(**stored["options"]), Choices(**stored["choices"])
        return cls(stored["example"], stored["upload"], options, choices)
