"""From floating point to exact points, and from exact points to small integers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import gcd

import numpy as np

#: A proposal is kept to this many binary places, which is about the tolerance of the methods that propose.
FRACTION_BITS = 24


def as_point(values: np.ndarray) -> list[int]:
    """Floating-point unknowns as numerators, followed by their denominator."""
    denominator = 1 << FRACTION_BITS
    return [round(value * denominator) for value in values.tolist()] + [denominator]


def roundings(numerators: Sequence[int], denominator: int, reach: int) -> Iterator[list[int]]:
    """The integer vectors nearest to ever larger multiples of a rational vector, from 1 to just past ``reach``.

    The multiples grow by an eighth at a time. They end early at one that needs no rounding.

    >>> list(roundings([3, 2], 2, 100))
    [[2, 1], [2, 2], [3, 2]]
    """
    exact_eighths = 8 * (denominator // gcd(denominator, *numerators))
    eighths, previous = 8, None
    while True:
        vector = [(numerator * eighths + 4 * denominator) // (8 * denominator) for numerator in numerators]
        if vector != previous:
            yield vector
        if eighths == exact_eighths or eighths > 8 * reach:
            return
        eighths, previous = min(eighths + 1 + eighths // 8, exact_eighths), vector
