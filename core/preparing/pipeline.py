"""The steps from a table to a dataset, in order."""

import numpy as np

from ..matrix import Matrix
from ..memo import key_of
from ..reading.table import Table, Verdict
from .choices import Choices
from .dataset import Dataset


def prepare(table: Table, choices: Choices = Choices()) -> Dataset:
    verdicts = {name: Verdict("label", "Text.", True) for name in table.text} | dict(table.declared)
    verdicts |= {name: Verdict(role, "Your choice.", True) for name, role in choices.roles.items()}
    features = tuple(name for name in table.numeric if name not in verdicts)
    values = np.nan_to_num(table.numbers[:, [table.position[name] for name in features]])
    if not table.picture:
        values = (values - values.mean(0)) / values.std(0).clip(1e-12)
    values = np.ascontiguousarray(values, np.float32)
    return Dataset(
        table,
        verdicts,
        Matrix(values, key_of(values)),
        np.arange(table.rows),
        features,
        features,
        tuple(name for name in verdicts if verdicts[name].role == "label"),
        (),
        {},
        (),
        "none" if table.picture else "standard",
        "as they are" if table.picture else "standardised",
        table.notes,
        None,
        table.picture,
    )
