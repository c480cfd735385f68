"""The folder that holds all state, and the one way to write a file into it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from ..errors import InputError


def default_home() -> Path:
    return Path(
        os.environ.get("TRIPTYCH_HOME") or platformdirs.user_data_path("triptych")
    ).absolute()


def keep_files_private() -> None:
    """From now on, only its owner can read what this process writes."""
    os.umask(0o077)


def gigabytes(variable: str, default: float) -> int:
    """In bytes, a size that an environment variable may give."""
    try:
        return int(float(os.environ.get(variable) or default) * 1e9)
    except ValueError, OverflowError:
        raise InputError(f"{variable} must be a number of gigabytes, such as {default}.") from None


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft that takes the place of `path` only once it is whole."""
    draft = path.with_name(f".{secrets.token_hex(8)}.draft")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
