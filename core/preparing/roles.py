"""Gives every column a role, and a reason that a user can check."""

from collections import defaultdict
from collections.abc import Mapping
from difflib import get_close_matches

import numpy as np
import polars as pl

from ..errors import InputError
from ..reading.names import folded, listed
from ..reading.table import Role, Table, Verdict
from . import vocabulary as words
from .categories import features_among_categories
from .classes import MOST_CLASSES
from .codes import Codes
from .kinds import are_pixels
from .profile import Profile

CHOSEN = "Your choice."
CONSTANT = Verdict("ignored", "The same value in every row.")
EMPTY = Verdict("ignored", "No values.")
MOSTLY_EMPTY = Verdict("ignored", "Missing in more than half of the rows.")
DATE_OR_TIME = (
    r"^(\d{4}[-/.]\d\d?([-/.]\d\d?|$)|\d\d?[-/. ](\d\d?|[A-Za-z]{3,9})[-/. ]\d{2,4}|\d\d?:\d\d)"
)


def assign_roles(table: Table, profile: Profile, chosen: Mapping[str, Role]) -> dict[str, Verdict]:
    """A verdict for each column that is anything other than a plain measurement."""
    verdicts = {
        name: verdict_beside(name, table.side[name])
        for name in table.side
        if name not in table.position
    }
    if table.kind not in ("vectors", "genes", "coordinates") and not table.picture:
        verdicts |= Codes(table, profile).verdicts()
    verdicts |= table.declared
    mine = {
        name: _as_chosen(table, name, role, verdicts.get(name)) for name, role in chosen.items()
    }
    verdicts = _uninformative(table, profile, verdicts | mine) | verdicts | mine
    numbers = sum(
        name not in verdicts or verdicts[name].role == "feature" for name in table.numeric
    )
    free = {
        name: verdicts[name]
        for name in table.names
        if name in verdicts and name not in mine and name not in table.declared
    }
    return verdicts | features_among_categories(table, free, numbers)


def resolve(table: Table, chosen: Mapping[str, Role]) -> dict[str, Role]:
    """The user's choices under the table's own names, whatever the letter case."""
    names, resolved = set(table.names), {}
    for given, role in chosen.items():
        matches = (
            [given] if given in names else [n for n in table.names if folded(n) == folded(given)]
        )
        if len(matches) != 1:
            near = matches or get_close_matches(given, table.names[:2000])
            hint = (
                f"Did you mean “{near[0]}”?" if near else f"It has {listed(table.names, most=12)}."
            )
            raise InputError(f"{table.name} has no column “{given}”. {hint}")
        resolved[matches[0]] = role
    return resolved


def ranked_labels(
    table: Table, verdicts: Mapping[str, Verdict], chosen: Mapping[str, Role]
) -> tuple[str, ...]:
    """The best to colour by first: the user's, the format's, the answer, then a legible few."""
    order = {name: index for index, name in enumerate(chosen)}

    def rank(name: str) -> tuple[object, ...]:
        category = verdicts[name].category
        cells = table.column(name)
        classes = cells.n_unique() if category else 0
        return (
            order.get(name, len(order)),
            name not in table.declared,
            not words.TARGET.fullmatch(folded(name)),
            not category,
            classes > 20 or cells.null_count() > table.rows / 2,
            not words.CLASS.fullmatch(folded(name)),
            -min(classes, 10) if category else 0,
        )

    labels = [name for name in table.names if name in verdicts and verdicts[name].role == "label"]
    return tuple(sorted(labels, key=rank))


def verdict_beside(name: str, cells: pl.Series) -> Verdict:
    """For text, and for numbers that the format keeps apart from the features."""
    known = cells.drop_nulls()
    distinct, name = known.n_unique(), folded(name)
    is_text = not cells.dtype.is_numeric()
    if distinct == 0 or (distinct == 1 and len(known) == len(cells)):
        return (CONSTANT if distinct else EMPTY)._replace(category=is_text)
    named_class = words.TARGET.fullmatch(name) or words.CLASS.fullmatch(name)
    named_id = words.ID.fullmatch(name) or words.ROW_NUMBER.fullmatch(name)
    if not is_text:
        whole = cells.dtype.is_integer()
        if whole and distinct == len(known) and (named_id or (known.diff() == 1).all()):
            return Verdict("id", "Numbers that count the rows.", category=True)
        classes = whole and (
            named_class or named_id or (distinct <= 12 and not words.COUNT.fullmatch(name))
        )
        return Verdict("label", "Kept beside the features, to describe the rows.", bool(classes))
    if known.head(200).str.contains(DATE_OR_TIME).mean() > 0.9:  # type: ignore[operator]
        return Verdict("id" if distinct > 20 else "label", "A date or a time.", category=True)
    most = 0.9 if named_class or len(known) < MOST_CLASSES else 0.5
    if (distinct > most * len(known) and len(known) > len(cells) / 4) or (
        named_id and distinct > MOST_CLASSES
    ):
        return Verdict("id", "Text that differs in most rows.", category=True)
    return Verdict("label", "Text that repeats, as classes do.", category=True)


def _as_chosen(table: Table, name: str, role: Role, default: Verdict | None) -> Verdict:
    cells = table.column(name)
    if not cells.dtype.is_numeric() or role == "id":
        return Verdict(role, CHOSEN, category=True)
    if role == "feature":
        return Verdict(role, CHOSEN)
    few = cells.dtype.is_integer() and cells.n_unique() <= MOST_CLASSES
    return Verdict(role, CHOSEN, few or bool(default and default.category))


def _uninformative(
    table: Table, profile: Profile, verdicts: Mapping[str, Verdict]
) -> dict[str, Verdict]:
    open_columns = np.array(
        [i for i, name in enumerate(table.numeric) if name not in verdicts], int
    )
    if not len(open_columns):
        return {}
    names = [table.numeric[index] for index in open_columns]
    profile = profile.only(open_columns)
    present = profile.rows - profile.missing
    # Where most columns are as sparse, the gaps are the nature of the data.
    thin = (present < profile.rows / 2) & (present < 0.75 * np.quantile(present, 0.75))
    # A picture needs its blank margins, and a direction all of its components.
    whole_rows = table.picture or table.kind == "vectors" or are_pixels(names, profile)
    constant = profile.constant & (not whole_rows or profile.constant.all())
    found: dict[str, Verdict] = {}
    for verdict, where in ((CONSTANT, constant), (MOSTLY_EMPTY, thin), (EMPTY, present == 0)):
        found |= {names[index]: verdict for index in np.flatnonzero(where)}
    return found


def notes_on_roles(table: Table, verdicts: Mapping[str, Verdict]) -> list[str]:
    """A sentence for each group of columns that got the same role for the same reason."""
    groups = defaultdict(list)
    for name in table.names:
        if verdict := verdicts.get(name):
            groups[verdict.role, verdict.reason].append(name)
    notes = []
    for (role, reason), names in groups.items():
        use = {"id": "an id", "label": "a label", "feature": "a feature"}.get(role)
        if use and len(names) > 1:
            use = f"{role}s"
        action = f"Used {listed(names)} as {use}" if use else f"Set aside {listed(names)}"
        notes.append(f"{action}: {reason[0].lower()}{reason[1:]}")
    return notes
