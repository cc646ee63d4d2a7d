"""Rows as the search sees them: the distinct boxes, with the levels of all columns numbered in one sequence.

A *term* is a 0/1 function of a box that a scorecard can give points for, and it is numbered by a level. On an interval
it says "at this level or above", which is a cut. On a category or a missing value it says "at this level".
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np


def grouped(levels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first row of each distinct box, in the order of their levels, and the box of each row.

    ``levels`` has one line for each column.
    """
    keys, span = np.zeros(levels.shape[1], np.int64), 1
    for line in levels:
        if span * (size := int(line.max(initial=0)) + 1) >> 62:
            keys, span = np.unique(keys, return_inverse=True)[1], len(keys)
        keys, span = keys * size + line, span * size
    _, first, box = np.unique(keys, return_index=True, return_inverse=True)
    return first, box


class Layout:
    """Boxes with their classes. Column j has ``sizes[j]`` levels, of which the first ``ordered[j]`` are intervals."""

    def __init__(self, levels: np.ndarray, is_positive: np.ndarray, sizes: Sequence[int], ordered: Sequence[int]):
        self.starts = np.cumsum([0, *sizes])
        self.size, self.is_positive = int(self.starts[-1]), is_positive
        self.levels = levels + self.starts[:-1, None]
        #: For each level: its column, whether it is an interval, and the level at which its term stops holding.
        self.column = np.repeat(np.arange(len(sizes)), sizes)
        tops = (self.starts[:-1] + ordered)[self.column]
        self.is_interval = np.arange(self.size) < tops
        self.end = np.where(self.is_interval, tops, np.arange(self.size) + 1)

    def holds(self, terms: Sequence[int] | np.ndarray, levels: np.ndarray) -> np.ndarray:
        """For each term, whether it holds in each box of ``levels``."""
        terms = np.asarray(terms, np.intp)
        found = levels[self.column[terms]]
        return (found >= terms[:, None]) & (found < self.end[terms][:, None])

    def points(self, terms: Sequence[int], weights: Sequence[float] | np.ndarray, kind: type = float) -> np.ndarray:
        """The points of each level, when the terms have these weights."""
        steps: np.ndarray = np.zeros(self.size + 1, kind)
        np.add.at(steps, list(terms), np.array(weights, kind))
        np.subtract.at(steps, self.end[list(terms)], np.array(weights, kind))
        return steps[:-1].cumsum()
