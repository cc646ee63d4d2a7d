"""The training rows as the search sees them: distinct boxes, with the levels of all columns numbered in one sequence.

A *term* is a 0/1 function of a box for which a scorecard can give points, and it has the number of a level. The term of
an interval is a cut: it holds on that interval and on those above it. The term of a category or of a missing value
holds on that level alone.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np


class Boxes:
    """Boxes with their classes, and with ``counts``, the total weight of the rows in each.

    ``levels[j, b]`` is the level of box b in column j. Column j has ``sizes[j]`` levels, of which the first
    ``intervals[j]`` are intervals.
    """

    def __init__(
        self,
        levels: np.ndarray,
        is_positive: np.ndarray,
        counts: np.ndarray,
        sizes: Sequence[int],
        intervals: Sequence[int],
    ) -> None:
        self.is_positive, self.counts = is_positive, counts
        self.signs = np.where(is_positive, 1.0, -1.0)
        #: The number of the first level of each column, and last the number of all levels.
        self.starts = np.cumsum([0, *sizes])
        self.size = int(self.starts[-1])
        self.levels = levels + self.starts[:-1, None]
        #: For each term: its column, whether it is a cut, and the first level above it on which it does not hold.
        self.column = np.repeat(np.arange(len(sizes)), sizes)
        interval_ends = (self.starts[:-1] + intervals)[self.column]
        self.is_cut = np.arange(self.size) < interval_ends
        self.end = np.where(self.is_cut, interval_ends, np.arange(self.size) + 1)
        #: The first of only two levels needs no term, since the second says the same.
        self.is_redundant = np.isin(np.arange(self.size), self.starts[:-1][np.equal(sizes, 2)])

    def holds(self, terms: Sequence[int] | np.ndarray, levels: np.ndarray) -> np.ndarray:
        """For each term, whether it holds in each box of ``levels``."""
        terms = np.asarray(terms, np.intp)
        found = levels[self.column[terms]]
        return (found >= terms[:, None]) & (found < self.end[terms][:, None])

    def points(self, terms: Sequence[int], weights: Sequence[int]) -> np.ndarray:
        """The exact points of each level, when the terms have these weights."""
        points = np.zeros(self.size, object)
        for term, weight in zip(terms, weights):
            points[term : self.end[term]] += weight
        return points
