"""Arrays to and from the browser: the other half of assets/arrays.mjs."""

from base64 import b64decode, b64encode

import numpy as np


def packed(values: np.ndarray, dtype: str) -> dict[str, str]:
    data = np.ascontiguousarray(values, f"<{dtype}").tobytes()
    return {"dtype": dtype, "bdata": b64encode(data).decode()}


def unpacked(sent: dict[str, str]) -> np.ndarray:
    return np.frombuffer(b64decode(sent["bdata"]), f"<{sent['dtype']}")


def packed_rows(rows: np.ndarray, total: int) -> str:
    """A selection travels as one bit a row."""
    mask = np.zeros(total, bool)
    mask[rows] = True
    return b64encode(np.packbits(mask, bitorder="little").tobytes()).decode()


def unpacked_rows(bits: str, total: int) -> np.ndarray:
    mask = np.unpackbits(np.frombuffer(b64decode(bits), np.uint8), count=total, bitorder="little")
    return np.flatnonzero(mask)
