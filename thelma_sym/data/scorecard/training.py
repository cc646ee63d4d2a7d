"""From training rows to the boxes that the search works on, and from its answers back to the user's columns.

The levels of all columns are numbered in one sequence. A *term* is a 0/1 function of a box for which a scorecard can
give points, and it has the number of a level. The term of an interval is a cut: it holds on that interval and on those
above it. The term of a category or of a missing value holds on that level alone.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import Exact
from thelma_sym.core.names import name_of
from thelma_sym.data import cells
from thelma_sym.data.axis import Axis
from thelma_sym.data.encoding import Dataset, axis_of, class_changes, cut_between, grouped, require_columns
from thelma_sym.data.scorecard.forbidden import ForbiddenStructure, WeightedRow
from thelma_sym.errors import InputError, brief

_SIGNS: dict[str | int, int] = {"increasing": 1, "decreasing": -1, 1: 1, -1: -1}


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


class Training:
    """The rows of a dataset that have a positive weight, as ``boxes`` between all the candidate cuts.

    Rows that agree in every level and in their class form one box. ``box`` gives the box of each of the ``rows``.
    """

    def __init__(self, data: Dataset, weights: np.ndarray) -> None:
        self._data, self.rows = data, np.flatnonzero(weights)
        is_positive, weights = data.labels.is_positive[self.rows], weights[self.rows]
        #: For each column of numbers, the ranks below and above each candidate cut.
        self._gaps: dict[int, tuple[np.ndarray, np.ndarray]] = {}
        levels, sizes, intervals = [], [], []
        for j, column in enumerate(data.columns):
            ranks, count = column.ranks[self.rows], len(column.values)
            is_missing = ranks < 0
            if column.is_numeric:
                if data.given:  # values between the same given cuts count as equal
                    ranks = np.where(is_missing, -1, data.given[j].located(column)[self.rows])
                _, above = self._gaps[j] = class_changes(ranks, is_positive)
                cuts_below = np.bincount(above, minlength=ranks.max(initial=0) + 1).cumsum()
                ranks, count = cuts_below[ranks], len(above) + 1
            levels.append(np.where(is_missing, count, ranks))
            sizes.append(count + bool((column.ranks < 0).any()))
            intervals.append(count if column.is_numeric else 0)
        # The search takes the columns in an order that their contents give, so that the user's order does not matter.
        histograms = [np.bincount(2 * each + is_positive, weights).astype(">f4").tobytes() for each in levels]
        self._order = order = sorted(range(len(levels)), key=histograms.__getitem__)
        first, self.box = grouped([*(levels[j] for j in order), is_positive], len(self.rows))
        self._first_rows = self.rows[first]
        self.boxes = Boxes(
            np.array([levels[j][first] for j in order]),
            is_positive[first],
            np.bincount(self.box, weights),
            [sizes[j] for j in order],
            [intervals[j] for j in order],
        )

    def _by_column(self, values: np.ndarray) -> list[np.ndarray]:
        """A value for each term, split into views for the user's columns."""
        parts = np.split(values, self.boxes.starts[1:-1])
        return [parts[i] for i in np.argsort(self._order)]

    def term_signs(self, directions: Mapping[str, str | int]) -> np.ndarray:
        """For each term, 1 or -1 if its points must have that sign, and else 0. A missing value is always free."""
        if not isinstance(directions, Mapping):
            raise InputError(f"directions must map columns to 'increasing' or 'decreasing', not be {brief(directions)}")
        table, columns = self._data.table, self._data.columns
        require_columns(map(name_of, directions), table)
        signs = np.zeros(self.boxes.size, np.int8)
        own_signs, are_cuts = self._by_column(signs), self._by_column(self.boxes.is_cut)
        for name, direction in directions.items():
            j, sign = table.names.index(name_of(name)), _SIGNS[checked_choice(direction, _SIGNS, "a direction")]
            own_signs[j][are_cuts[j]] = sign
            for level, category in enumerate([] if columns[j].is_numeric else columns[j].values):
                if (truth := cells.alias(category)) not in ("0", "1"):
                    raise InputError(f"column {brief(name)} has categories, and so no direction; give it as numbers")
                own_signs[j][level] = sign if truth == "1" else -sign
        return signs

    def axes_and_points(self, terms: Sequence[int], weights: Sequence[int]) -> tuple[list[Axis], list[list[int]]]:
        """The axes with the cuts among these terms, and the points of their levels. An unused column has one level."""
        axes, points = [], []
        for j, own in enumerate(self._by_column(self.boxes.points(terms, weights))):
            name, column = self._data.table.names[j], self._data.columns[j]
            if not own.any():
                axes.append(Axis(name))
                points.append([0])
            elif column.is_numeric:
                intervals, missing = np.split(own, [len(self._gaps[j][0]) + 1])
                steps = np.flatnonzero(intervals[1:] != intervals[:-1])
                axes.append(axis_of(name, column, [self._cut(j, step) for step in steps.tolist()]))
                points.append([intervals[0], *intervals[steps + 1], *missing])
            else:
                axes.append(axis_of(name, column))
                points.append(own.tolist())
        return axes, points

    def _cut(self, j: int, gap: int) -> Exact:
        below, above = (int(ranks[gap]) for ranks in self._gaps[j])
        given = self._data.given
        return given[j].exact[(below + above) // 2] if given else cut_between(self._data.columns[j], below, above)

    def structure(self, multiplicities: Mapping[int, int]) -> ForbiddenStructure:
        """The structure of these boxes, on the given cuts or else on cuts between all its values."""
        table, columns, labels, given = self._data
        positive, negative = list[WeightedRow](), list[WeightedRow]()
        times = {int(self._first_rows[box]): count for box, count in multiplicities.items()}
        for row in sorted(times):
            values = tuple(column.notation.literal(column.value(column.ranks[row])) for column in columns)
            side = positive if labels.is_positive[row] else negative
            side.append(WeightedRow(row, times[row], values, table.lines[row] if table.lines else None))
        axes = []
        for name, column in zip(table.names, columns):
            own = column._replace(ranks=column.ranks[list(times)])
            seen = np.unique(own.ranks[own.ranks >= 0]).tolist()
            if column.is_numeric:
                axes.append(axis_of(name, own, [cut_between(column, *pair) for pair in pairwise(seen)]))
            else:
                axes.append(axis_of(name, own._replace(values=[column.values[rank] for rank in seen])))
        return ForbiddenStructure(positive, negative, given or axes, labels.classes)
