"""The files that users brought, kept as they came under a hash of their names and content."""

import hashlib
import os
import re
import shutil
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from ..errors import InputError
from ..reading import Limits
from .home import private_folder

CHUNK = 1 << 20


class Uploads:
    """An upload is `<id>/<position>/<file name>`, which keeps order and parts namesakes."""

    def __init__(self, folder: Path, quota: int) -> None:
        self._folder, self._quota, self._lock = private_folder(folder), quota, threading.Lock()

    def store(self, files: Iterable[tuple[str, IO[bytes]]]) -> str:
        """Keep all of the named streams or none of them, and return the upload's id."""
        with tempfile.TemporaryDirectory(dir=self._folder, prefix=".", suffix=".draft") as scratch:
            draft = Path(scratch, "upload")
            hashes = [
                _copy(stream, draft / f"{position:04}" / _plain_name(name))
                for position, (name, stream) in enumerate(files)
            ]
            if not hashes:
                raise InputError("No file arrived. Choose or drop at least one.")
            upload = hashlib.sha256(b"".join(hashes)).hexdigest()[:32]
            with self._lock:
                if not self._path(upload).exists():
                    self._check_room(sum(path.stat().st_size for path in draft.glob("*/*")))
                    draft.rename(self._path(upload))
                os.utime(self._path(upload))
        return upload

    def store_paths(self, paths: list[Path]) -> str:
        """Keep copies of files, and of the files in folders."""
        files = [
            file for path in paths for file in (sorted(path.iterdir()) if path.is_dir() else [path])
        ]
        return self.store(_opened(file for file in files if not file.is_dir()))

    def paths(self, upload: str) -> list[Path]:
        if paths := sorted(self._path(upload).glob("*/*")):
            return paths
        raise InputError("These files are no longer on the server. Open them again.")

    def discard(self, upload: str) -> None:
        shutil.rmtree(self._path(upload), ignore_errors=True)

    def older_than(self, time: float) -> set[str]:
        return {path.name for path in self._folder.glob("[!.]*") if path.stat().st_mtime < time}

    def _check_room(self, size: int) -> None:
        used = 0
        for path in self._folder.glob("[!.]*/*/*"):
            with suppress(FileNotFoundError):  # its workspace is being deleted
                used += path.stat().st_size
        if used + size > self._quota:
            raise InputError(
                f"These files would take the server past its quota of {self._quota / 1e9:g} GB of "
                "uploads. Delete a workspace, or have TRIPTYCH_QUOTA_GB raised."
            )

    def _path(self, upload: str) -> Path:
        return self._folder / upload


def _opened(paths: Iterable[Path]) -> Iterator[tuple[str, IO[bytes]]]:
    for path in paths:
        Limits.from_environment().check_file(path.name, path.stat().st_size)
        with path.open("rb") as stream:
            yield path.name, stream


def _plain_name(name: str) -> str:
    """A name that every file system takes. Unlike `secure_filename`, it keeps other alphabets."""
    name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", name).strip(". ")
    return name.encode()[-200:].decode(errors="ignore") or "data"


def _copy(stream: IO[bytes], path: Path) -> bytes:
    """Write the stream, and return a hash of its name and content."""
    digest, limits = hashlib.sha256(path.name.encode() + b"/"), Limits.from_environment()
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        while chunk := stream.read(CHUNK):
            digest.update(chunk)
            file.write(chunk)
            limits.check_file(path.name, file.tell())
    return digest.digest()
