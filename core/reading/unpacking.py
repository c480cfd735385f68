"""Turns folders, archives and compressed files into the plain files that they hold."""

import bz2
import gzip
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from compression import zstd
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import IO, Any

from ..errors import InputError
from .formats import SUFFIXES, is_zipped_format
from .source import Source

COMPRESSIONS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": zstd.open,
}
PACKED = {".gz", ".bz2", ".xz", ".zst", ".zip", ".tar", ".tgz"}
NOT_DATA = re.compile(r"(^|/)(\.[^/]|~\$|__MACOSX|read_?me|licen[cs]e)", re.IGNORECASE)
MOST_DEPTH = 4  # a .gz in a .tar.gz in a folder
MOST_FILES = 2000


@dataclass
class Unpacker:
    """Counts bytes as they come out, because an archive's own account of its size may be false."""

    folder: Path
    unpacked: int = 0
    files: int = 0

    def plain_files(self, source: Source, depth: int = 0) -> list[Source]:
        if not source.path.exists():
            raise InputError(f"There is no file called {source.name}.")
        if depth > MOST_DEPTH:
            raise InputError(f"{source.name} is packed too many times over. Unpack it first.")
        with source.read_as("a folder, an archive or a compressed file"):
            if depth == 0:
                source.limits.check_file(source.name, source.path.stat().st_size)
            members = self._members(source)
            if members is None:
                self.files += 1
                if self.files > MOST_FILES:
                    raise InputError(f"Open at most {MOST_FILES:,} files at a time.")
                return [source]
            found = [file for member in members for file in self.plain_files(member, depth + 1)]
        if not found:
            raise InputError(f"{source.name} holds no data files that Triptych can read.")
        return found

    def _members(self, source: Source) -> Iterator[Source] | None:
        if source.path.is_dir():
            return self._in_folder(source)
        start = source.start(262)
        for magic, opener in COMPRESSIONS.items():
            if start.startswith(magic):
                name = re.sub(r"(?i)\.(gz|bz2|xz|zst|tgz)$", "", source.name)
                return iter([self._write(source, name, opener(source.path))])
        if start.startswith(b"PK\x03\x04") and not is_zipped_format(source):
            return self._in_zip(source)
        return self._in_tar(source) if start[257:] == b"ustar" else None

    def _in_folder(self, source: Source) -> Iterator[Source]:
        for path in sorted(source.path.iterdir()):
            if path.is_file() and _is_data(path.name):
                source.limits.check_file(path.name, path.stat().st_size)
                yield replace(source, path=path, name=f"{source.name}/{path.name}")

    def _in_zip(self, source: Source) -> Iterator[Source]:
        with zipfile.ZipFile(source.path) as archive:
            members = [item for item in archive.infolist() if _is_data(item.filename)]
            source.limits.check_unpacked(source.name, sum(item.file_size for item in members))
            for item in sorted(members, key=lambda item: item.filename):
                if item.flag_bits & 1:
                    raise InputError(f"{source.name} is locked with a password. Unpack it first.")
                yield self._write(source, f"{source.name}/{item.filename}", archive.open(item))

    def _in_tar(self, source: Source) -> Iterator[Source]:
        with tarfile.open(source.path) as archive:
            for item in sorted(archive, key=lambda item: item.name):
                if item.isfile() and _is_data(item.name) and (stream := archive.extractfile(item)):
                    yield self._write(source, f"{source.name}/{item.name}", stream)

    def _write(self, packed: Source, name: str, stream: IO[bytes]) -> Source:
        # Only the suffix comes from the archive, so no member can choose where it lands.
        path = Path(mkdtemp(dir=self.folder)) / f"unpacked{PurePosixPath(name).suffix}"
        with stream, path.open("wb") as file:
            while block := stream.read(2**20):
                self.unpacked += len(block)
                packed.limits.check_unpacked(packed.name, self.unpacked)
                file.write(block)
        return replace(packed, path=path, name=name)


def _is_data(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in SUFFIXES | PACKED and not NOT_DATA.search(name)
