"""Logarithms and powers of float32 lanes, to about half a per cent.

Read as an integer, a float's bits are its base-2 logarithm with straight lines drawn between the
powers of two. A parabola over each line makes up most of the difference.
"""

from typing import Any

from .jit import inner
from .lanes import decoded, encoding, floor, maximum

OCTAVE = 2.0**23  # how much the encoding grows when the number doubles
BIAS = 127


@inner
def log2(x: Any) -> Any:
    straight = encoding(x) * (1 / OCTAVE) - BIAS
    part = straight - floor(straight)
    return straight + part * (0.3466 - 0.3466 * part)


@inner
def exp2(x: Any) -> Any:
    """2^x, but no less than 2^−100."""
    x = maximum(x, -100)
    part = x - floor(x)
    return decoded((x + part * (0.3398 * part - 0.3398)) * OCTAVE + BIAS * OCTAVE)


@inner
def rough_power(x: Any, exponent: float, log_factor: float) -> Any:
    """2^log_factor·x^exponent from the straight lines alone, to a tenth for exponents up to 2."""
    middle = BIAS - 0.057  # the lines lie this far under the logarithm, on average
    return decoded(encoding(x) * exponent + OCTAVE * (middle * (1 - exponent) + log_factor))
