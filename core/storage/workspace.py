"""A workspace: what a page shows and what its user made. docs/workspaces.md has the format."""

import secrets
from dataclasses import asdict, dataclass, field, replace
from itertools import chain, count
from typing import Any

from ..errors import InputError
from ..methods import METHODS
from .recipe import Recipe

FORMAT = 1
MOST_PANELS = 6
MOST_UNDOS = 50
IMPORTED = "imported"  # in place of a method, for coordinates that came with the data


@dataclass(frozen=True)
class Label:
    classes: list[str]
    codes: str  # names an array with a code for each row of the table
    origin: str  # a sentence on how it was made


@dataclass(frozen=True)
class Step:
    """One drill-down."""

    title: str
    subset: str  # names an array of table rows


@dataclass
class Panel:
    method: str
    settings: dict[str, Any] = field(default_factory=dict)  # as asked for, before any capping
    colour_by: str | None = None  # None: as the other panels
    source: list[str] = field(default_factory=list)  # of imported coordinates


def new_id() -> str:
    return secrets.token_hex(16)


def _one_panel_a_method() -> dict[str, Panel]:
    return {name: Panel(name) for name in METHODS}


@dataclass
class Workspace:
    recipe: Recipe
    id: str = field(default_factory=new_id)
    panels: dict[str, Panel] = field(default_factory=_one_panel_a_method)  # by id, left to right
    colour_by: str | None = None
    trail: list[Step] = field(default_factory=list)  # the recipe's subset says where on it we are
    labels: dict[str, Label] = field(default_factory=dict)
    undos: list[dict[str, Label]] = field(default_factory=list)  # the labels before each change

    def add(self, panel: Panel) -> str:
        """Put a panel after the others, and return its id."""
        if len(self.panels) >= MOST_PANELS:
            raise InputError(f"There is room for {MOST_PANELS} panels. Remove one first.")
        names = (f"{panel.method}-{number}" for number in count(2))
        key = next(name for name in chain([panel.method], names) if name not in self.panels)
        self.panels[key] = panel
        return key

    def title(self, key: str) -> str:
        """The second t-SNE panel is "t-SNE 2"."""
        panel, number = self.panels[key], key.partition("-")[2]
        if panel.method == IMPORTED:
            return " × ".join(panel.source)
        return f"{METHODS[panel.method].title} {number}".strip()

    def set_label(self, name: str, label: Label) -> None:
        self.undos = [*self.undos, self.labels][-MOST_UNDOS:]
        self.labels = {**self.labels, name: label}

    def undo(self) -> None:
        if self.undos:
            self.labels = self.undos.pop()

    @property
    def depth(self) -> int:
        """How many steps of the trail lead to the rows on show."""
        subsets = [None, *(step.subset for step in self.trail)]
        return subsets.index(self.recipe.subset)

    def drill(self, step: Step) -> None:
        if step.subset != self.recipe.subset:
            self.trail = [*self.trail[: self.depth], step]
            self.recipe = replace(self.recipe, subset=step.subset)

    @property
    def arrays(self) -> set[str]:
        labels = chain.from_iterable(each.values() for each in (self.labels, *self.undos))
        return {label.codes for label in labels} | {step.subset for step in self.trail}

    def as_json(self) -> dict[str, Any]:
        """Without the id, which is the key to the workspace and must not travel with a copy."""
        stored = {"format": FORMAT, **asdict(self)}
        del stored["id"]
        return stored

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Workspace:
        if stored["format"] > FORMAT:
            raise InputError("A newer Triptych saved this workspace. Upgrade to open it.")

        def labels(each: dict[str, Any]) -> dict[str, Label]:
            return {name: Label(**label) for name, label in each.items()}

        return cls(
            Recipe.from_json(stored["recipe"]),
            panels={key: Panel(**panel) for key, panel in stored["panels"].items()},
            colour_by=stored["colour_by"],
            trail=[Step(**step) for step in stored["trail"]],
            labels=labels(stored["labels"]),
            undos=[labels(each) for each in stored["undos"]],
        )
