"""The obstruction of two points a side that every function of up to 8 inputs has if it is not threshold.

Score the points by the Chow parameters. The two sides of an obstruction have the same total score, so a true point
in one exceeds the best false point by no more than the worst true point falls short of it, and likewise for a false
point. In a function that is nearly threshold this leaves a few points near the border, and their pairs are compared.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction


def pair_obstruction(bits: int, names: Names) -> Obstruction | None:
    """Two true and two false points with the same sum, if a table that is not constant has them."""
    n = len(names)
    count, ones = tables.ones(bits, n)
    matrix, listed = _cube(n)
    # The low digits of a score, in base 4, are the point itself, so equal sums of scores are equal sums of points.
    scores = matrix.dot([(2 * true - count << 2 * n) + (1 << 2 * i) for i, true in enumerate(ones)])
    truth = tables.to_array(bits, 1 << n).view(bool)
    true, false = sorted(scores[truth].tolist()), sorted(scores[~truth].tolist(), reverse=True)
    sums = {}
    for i, first in enumerate(true):
        if first > false[0]:
            break
        for second in true[i + 1 :]:
            if first + second > 2 * false[0]:
                break
            sums[first + second] = first
    for i, first in enumerate(false):
        if first < true[0]:
            break
        for second in false[i + 1 :]:
            if (total := first + second) in sums:
                a, b, c, d = (listed[score % 4**n] for score in (sums[total], total - sums[total], first, second))
                return Obstruction.from_counts({a: 1, b: 1}, {c: 1, d: 1}, names)
            if total < 2 * true[0]:
                break
    return None


@cache
def _cube(n: int) -> tuple[np.ndarray, dict[int, tables.Point]]:
    """All points as a matrix, and each by its digits in base 4."""
    matrix = points.from_rows(np.arange(1 << n), n).astype(np.int64)
    return matrix, dict(zip(matrix.dot(4 ** np.arange(n)).tolist(), points.to_tuples(matrix)))
