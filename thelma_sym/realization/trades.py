"""Short obstructions: two true and two false points with the same sum."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from math import gcd

import numpy as np

from thelma_sym._backend.tables import Point
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction

_BASE = 0x9E3779B97F4A7C15  # odd, with powers that look random modulo 2**64


def reduced(true: Mapping[Point, int], false: Mapping[Point, int], names: Names) -> Obstruction:
    """The obstruction with these sides, without a common factor of the multiplicities."""
    divisor = gcd(*true.values(), *false.values())
    sides = [{point: times // divisor for point, times in side.items() if times} for side in (true, false)]
    return Obstruction.from_counts(sides[0], sides[1], names)


def crossing(first: Point, second: Point, exchanged: Sequence[int], names: Names) -> Obstruction:
    """Two true points that differ in the ``exchanged`` variables, and both turn false when those are exchanged."""
    one, other = list(first), list(second)
    for i in exchanged:
        one[i], other[i] = other[i], one[i]
    return Obstruction.from_counts({first: 1, second: 1}, {tuple(one): 1, tuple(other): 1}, names)


def two_trade(true: np.ndarray, false: np.ndarray, names: Names) -> Obstruction | None:
    """An obstruction of two points a side among the listed points, if there is one. The work is quadratic.

    A linear hash turns equal sums of points into equal sums of numbers; a match is then checked on the points.
    """
    codes = np.full(true.shape[1], _BASE, np.uint64).cumprod()
    hashes = [side.astype(np.uint64) @ codes for side in (true, false)]
    sums = [np.add.outer(side, side)[np.tri(len(side), k=-1, dtype=bool)] for side in hashes]
    # The last bit tells the side, so after sorting a match is a pair of neighbours that differ in it alone.
    merged = np.sort(np.concatenate((sums[0] << 1, sums[1] << 1 | 1)))
    for match in merged[:-1][merged[:-1] ^ merged[1:] == 1]:
        pairs = [np.argwhere(np.add.outer(side, side) << 1 == match)[0] for side in hashes]
        ones, zeros = true[pairs[0]], false[pairs[1]]
        if np.array_equal(ones.sum(axis=0), zeros.sum(axis=0)):
            return reduced(Counter(map(tuple, ones.tolist())), Counter(map(tuple, zeros.tolist())), names)
    return None
