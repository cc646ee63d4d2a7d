"""From training rows to the boxes that the search works on, and from its answers back to the user's columns.

The levels of all columns are numbered in one sequence. A *term* is a 0/1 function of a box for which a scorecard can
give points, and it has the number of a level. The term of an interval is a cut: it holds on that interval and on those
above it. The term of a category or of a missing value holds on that level alone.
"""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import Exact
from thelma_sym.core.names import name_of
from thelma_sym.data import cells
from thelma_sym.data.axis import Axis, axis_of
from thelma_sym.data.binarization import class_changes
from thelma_sym.data.dataset import Dataset
from thelma_sym.data.scorecard.card import Scorecard
from thelma_sym.data.scorecard.forbidden import ForbiddenStructure, WeightedRow
from thelma_sym.errors import InputError, brief

#: A forbidden structure, as the multiplicity of each of its boxes.
Multiplicities: TypeAlias = dict[int, int]
#: How a message ends that refuses an exact card, or warns of one.
REMEDY = "bounds such as max_terms=5 and max_points=5 (--max-terms, --max-points) give a short card with some mistakes"
_SIGNS: dict[str | int, int] = {"increasing": 1, "decreasing": -1, 1: 1, -1: -1}


class Solution(NamedTuple):
    """Terms with their points, the least positive total, and perhaps the slope and intercept of a total's log-odds."""

    terms: list[int]
    points: Sequence[int]
    threshold: int
    log_odds: tuple[str, str] | None = None


class Boxes:
    """Boxes with the ``signs`` of their classes, and with ``counts``, the total weight of the rows in each.

    ``levels[j, b]`` is the level of box b in column j. Column j has ``sizes[j]`` levels, of which the first
    ``intervals[j]`` are intervals. The boxes are numbered, and keep their ``numbers`` in a subset.
    """

    def __init__(
        self, levels: np.ndarray, signs: np.ndarray, counts: np.ndarray, sizes: np.ndarray, intervals: np.ndarray
    ) -> None:
        self.signs, self.counts, self.numbers = signs, counts, np.arange(len(signs))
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
        self.is_redundant = np.isin(np.arange(self.size), self.starts[:-1][sizes == 2])
        #: 1 or -1 for each term whose points must have that sign, and else 0.
        self.directions = np.zeros(self.size, np.int8)

    def __len__(self) -> int:
        return len(self.signs)

    def subset(self, indices: np.ndarray | list[int], counts: np.ndarray | None = None) -> Boxes:
        """These boxes with the same levels and terms, each counted so many times, and by default once."""
        part = copy.copy(self)
        part.levels, part.signs = self.levels.take(indices, axis=1), self.signs[indices]
        part.numbers, part.counts = self.numbers[indices], np.ones(len(indices)) if counts is None else counts
        return part

    def sampled(self, size: int) -> Boxes:
        """Up to so many of each class, with counts that make every sum unbiased (Duffield, Lund and Thorup, 2007)."""
        priorities, cutoffs = self.counts / (1 - np.random.default_rng(0).random(len(self))), np.zeros(len(self))
        for side in (self.signs > 0, self.signs < 0):
            if np.count_nonzero(side) > size:
                cutoffs[side] = np.sort(priorities[side])[-size - 1]
        chosen = np.flatnonzero(priorities > cutoffs)
        return self.subset(chosen, np.maximum(self.counts, cutoffs)[chosen])

    def by_level(self, amounts: np.ndarray) -> np.ndarray:
        """For each level, the sum of an amount over its boxes."""
        return np.bincount(self.levels.ravel(), np.tile(amounts, len(self.levels)), self.size)

    def by_term(self, amounts: np.ndarray) -> np.ndarray:
        """For each term, the sum of an amount over the levels on which it holds."""
        below = np.append(0, amounts.cumsum())
        return below[self.end] - below[:-1]

    def holds(self, terms: Sequence[int] | np.ndarray) -> np.ndarray:
        """For each term, whether it holds in each box."""
        terms = np.asarray(terms, np.intp)
        found = self.levels[self.column[terms]]
        return (found >= terms[:, None]) & (found < self.end[terms][:, None])


def grouped(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For a matrix of natural numbers: the first of each kind of column, in order, and the kind of each column."""
    keys = np.ascontiguousarray(matrix.T, ">u4").view(f"V{4 * len(matrix)}").ravel()
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


class Training:
    """The rows of a dataset that have a positive weight, as ``boxes`` between all the candidate cuts.

    Rows that agree in every level and in their class form one box. ``box`` gives the box of each of the ``rows``.
    """

    def __init__(self, data: Dataset, weights: np.ndarray) -> None:
        self._data, self.rows = data, np.flatnonzero(weights)
        is_positive, weights = data.is_positive[self.rows], weights[self.rows]
        #: For each column of numbers, the ranks below and above each candidate cut. With given cuts, the ranks are the
        #: numbers of the intervals between those.
        self._gaps: dict[int, tuple[np.ndarray, np.ndarray]] = {}
        levels, sizes, intervals = [], [], []
        for j, column in enumerate(data.columns):
            ranks, count = column.ranks[self.rows], len(column.values)
            is_missing = ranks < 0
            if column.is_numeric:
                if data.given:
                    ranks = np.where(is_missing, -1, data.given[j].located(column)[self.rows])
                _, above = self._gaps[j] = class_changes(ranks, is_positive)
                # The level of a number is the count of the candidate cuts below it.
                cuts_below = np.bincount(above, minlength=ranks.max(initial=0) + 1).cumsum()
                ranks, count = cuts_below[ranks], len(above) + 1
            levels.append(np.where(is_missing, count, ranks))
            sizes.append(count + bool((column.ranks < 0).any()))
            intervals.append(count if column.is_numeric else 0)
        # The search takes the columns in an order that their contents give, so that the user's order does not matter.
        histograms = [np.bincount(2 * each + is_positive, weights).astype(">f4").tobytes() for each in levels]
        self._order = order = sorted(range(len(levels)), key=histograms.__getitem__)
        matrix = np.array([*(levels[j] for j in order), is_positive])
        first, self.box = grouped(matrix)
        self._first_rows = self.rows[first]
        signs, counts = np.where(is_positive[first], 1.0, -1.0), np.bincount(self.box, weights)
        self.boxes = Boxes(matrix[:-1].take(first, 1), signs, counts, np.take(sizes, order), np.take(intervals, order))

    def _by_column(self, values: np.ndarray) -> list[np.ndarray]:
        """A value for each term, split into views for the user's columns."""
        parts = np.split(values, self.boxes.starts[1:-1])
        return [parts[i] for i in np.argsort(self._order)]

    def direct(self, directions: Mapping[str, str | int]) -> None:
        """Require the points of some columns to rise or to fall. A missing value is always free."""
        if not isinstance(directions, Mapping):
            raise InputError(f"directions must map columns to 'increasing' or 'decreasing', not be {brief(directions)}")
        signs, are_cuts = self._by_column(self.boxes.directions), self._by_column(self.boxes.is_cut)
        for name, direction in directions.items():
            j, sign = self._data.table.position(name_of(name)), _SIGNS[checked_choice(direction, _SIGNS, "a direction")]
            signs[j][are_cuts[j]] = sign
            column = self._data.columns[j]
            for level, category in enumerate([] if column.is_numeric else column.values):
                if (truth := cells.alias(category)) not in ("0", "1"):
                    raise InputError(f"column {brief(name)} has categories, and so no direction; give it as numbers")
                signs[j][level] = sign if truth == "1" else -sign

    def card(self, solution: Solution) -> Scorecard:
        """The card of a solution, with the rows that it gets wrong. An unused column has one level."""
        data, level_points = self._data, np.zeros(self.boxes.size, object)
        for term, weight in zip(solution.terms, solution.points):
            level_points[term : self.boxes.end[term]] += weight
        axes, points, threshold = [], [], solution.threshold
        for j, (column, own) in enumerate(zip(data.columns, self._by_column(level_points))):
            if not own.any():
                axis, own = Axis(column.name), own[:1]
            elif column.is_numeric:
                intervals, missing = np.split(own, [len(self._gaps[j][0]) + 1])
                steps = np.flatnonzero(intervals[1:] != intervals[:-1])
                axis = axis_of(column, [self._cut(j, step) for step in steps.tolist()])
                own = np.concatenate((intervals[:1], intervals[steps + 1], missing))
            else:
                axis = axis_of(column)
            least = 0 if solution.log_odds else own.min()  # a card that prints level by level counts up from 0
            axes.append(axis)
            points.append(own - least)
            threshold -= least
        card = Scorecard(axes, points, threshold, data.classes, (), solution.log_odds)
        fires = np.array(card.scores(data.table), object) >= threshold
        return replace(card, set_aside=tuple(np.flatnonzero(fires != data.is_positive).tolist()))

    def _cut(self, j: int, gap: int) -> Exact:
        """The cut point in a gap of column j: the middle one of the given cuts there, or else a round value."""
        below, above = (int(ranks[gap]) for ranks in self._gaps[j])
        given = self._data.given
        return given[j].exact[(below + above) // 2] if given else self._data.columns[j].cut(below, above)

    def structure(self, multiplicities: Multiplicities) -> ForbiddenStructure:
        """The structure of these boxes, on the given cuts or else on cuts between all its values."""
        data, positive, negative = self._data, list[WeightedRow](), list[WeightedRow]()
        times = {int(self._first_rows[box]): count for box, count in multiplicities.items()}
        for row in sorted(times):
            values = tuple(column.notation.literal(column.value(column.ranks[row])) for column in data.columns)
            side = positive if data.is_positive[row] else negative
            side.append(WeightedRow(row, times[row], values, data.table.lines[row] if data.table.lines else None))
        axes = []
        for column in data.columns:
            ranks = column.ranks[list(times)]
            seen = np.unique(ranks[ranks >= 0]).tolist()
            cuts = [column.cut(*pair) for pair in pairwise(seen)] if column.is_numeric else []
            categories = [] if column.is_numeric else [column.values[rank] for rank in seen]
            axes.append(Axis(column.name, map(column.notation.literal, cuts), categories, -1 in ranks, column.notation))
        return ForbiddenStructure(positive, negative, data.given or axes, data.classes)
