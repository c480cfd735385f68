"""Arrays that users made, such as labels and chosen rows, as npy files named by their content."""

import re
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..memo import key_of
from .home import private_folder, replacing


class Arrays:
    def __init__(self, folder: Path) -> None:
        self._folder = private_folder(folder)

    def store(self, numbers: np.ndarray) -> str:
        numbers = np.asarray(numbers, "<i4")
        name = key_of(numbers)
        with replacing(self.path(name)) as draft, draft.open("wb") as file:
            np.save(file, numbers)
        return name

    def load(self, name: str) -> np.ndarray:
        return np.load(self.path(name), allow_pickle=False)

    def path(self, name: str) -> Path:
        if not re.fullmatch(r"[0-9a-f]{32}", name):
            raise InputError("There is no such array.")
        return self._folder / f"{name}.npy"
