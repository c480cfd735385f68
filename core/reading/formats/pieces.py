"""Cuts a large text file into runs of whole lines."""

from collections.abc import Iterator
from typing import TextIO

from ..asides import MOST_LINES

PIECE_CHARACTERS = 10 * 2**20
PIECE_CHARACTERS_A_COLUMN = 500  # a frame pays for each column in each piece
SIP_CHARACTERS = 2**16  # so little is decoded within the processor's cache
TAIL_CHARACTERS = 2**18
MOST_LINES_IN_A_CELL = 1000


def read_lines(file: TextIO, characters: int) -> bytes:
    """At least this much text as UTF-8, ending at the end of a line and outside any quotes."""
    sip = min(characters, SIP_CHARACTERS)
    parts = [file.read(sip).encode() for _ in range(0, characters, sip)]
    if not parts[-1].endswith(b"\n"):
        parts.append(file.readline().encode())
    quotes = sum(part.count(b'"') for part in parts if b'"' in part)
    for _ in range(MOST_LINES_IN_A_CELL):
        if not quotes % 2 or not (line := file.readline()):
            break
        parts.append(line.encode())
        quotes += line.count('"')
    return b"".join(parts)


def pieces_of(file: TextIO, columns: int) -> Iterator[tuple[bytes, bool]]:
    """Each piece, and whether it is the last lines, which come apart as they may be a footer."""
    size = max(PIECE_CHARACTERS, PIECE_CHARACTERS_A_COLUMN * columns)
    text = read_lines(file, size)
    while following := read_lines(file, size):
        yield text, False
        text = following
    tail = text[-TAIL_CHARACTERS:].rsplit(b"\n", MOST_LINES)
    cut = len(text) - len(b"\n".join(tail[1:]))
    if len(text) > TAIL_CHARACTERS and not text.count(b'"', cut) % 2:
        yield text[:cut], False
        text = text[cut:]
    if text:
        yield text, True
