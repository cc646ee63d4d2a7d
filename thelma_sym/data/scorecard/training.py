"""From training rows to the boxes that the search works on, and from its answers back to the user's columns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from thelma_sym._backend.numbers import Exact
from thelma_sym.data.axis import Axis
from thelma_sym.data.encoding import Dataset, axis_of, class_changes, cut_between, grouped
from thelma_sym.data.scorecard.boxes import Boxes
from thelma_sym.data.scorecard.forbidden import ForbiddenStructure, WeightedRow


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
                ranks, count = np.bincount(above, minlength=ranks.max() + 2).cumsum()[ranks], len(above) + 1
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

    def by_column(self, values: np.ndarray) -> list[np.ndarray]:
        """A value for each term, split into views for the user's columns."""
        parts = np.split(values, self.boxes.starts[1:-1])
        return [parts[i] for i in np.argsort(self._order)]

    def axes_and_points(self, terms: Sequence[int], weights: Sequence[int]) -> tuple[list[Axis], list[list[int]]]:
        """The axes with the cuts among these terms, and the points of their levels. An unused column has one level."""
        axes, points = [], []
        for j, own in enumerate(self.by_column(self.boxes.points(terms, weights))):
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
