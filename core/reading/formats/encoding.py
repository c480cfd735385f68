"""Opens a file as text."""

import codecs
from typing import TextIO

from charset_normalizer import from_bytes

from ...errors import InputError
from ..source import Source

# Left to choose among all encodings, charset-normalizer takes Western tables for Chinese. Nor does
# its score for prose suit tables, so of those that fit, the one hardest to fit by chance wins.
USUAL = ["utf_8", "utf_16", "cp1252"]
BLOCK = 2**16
ENOUGH = 2**18


def open_text(source: Source, glance: bool = False) -> TextIO:
    """A `glance` looks only at the start of the file, which is enough to tell its format."""
    encoding = source.options.encoding or _encoding(source, glance)
    try:
        "".encode(encoding)
        codec = codecs.lookup(encoding).name
    except LookupError:
        raise InputError(f"There is no encoding “{encoding}”. Try utf-8 or cp1252.") from None
    return source.path.open(encoding="utf-8-sig" if codec == "utf-8" else codec)


def _encoding(source: Source, glance: bool) -> str:
    matches = from_bytes(_evidence(source, glance), cp_isolation=USUAL, threshold=100)
    match = min(matches, key=lambda match: USUAL.index(match.encoding), default=None)
    if match is None or str(match).count("\0") > len(match.raw) / 500:
        raise InputError(
            f"{source.name} is neither text nor a format that Triptych reads. "
            "If it is text, name its encoding; otherwise save it as CSV or Parquet."
        )
    return match.encoding


def _evidence(source: Source, glance: bool) -> bytes:
    """The first block, and those with accents, however late in the file they come."""
    with source.path.open("rb") as file:
        evidence = block = file.read(BLOCK)
        while not (block[-1:].isascii() and (glance or len(evidence) >= ENOUGH)):
            if not (block := file.read(BLOCK)) or len(evidence) > 16 * ENOUGH:
                break
            if not block.isascii():
                evidence += block
    return evidence
