"""Cuts divide space into boxes, and the occupied boxes form a partial function (Boros and Felici)."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from thelma_sym.core import PartialFunction
from thelma_sym.core.display import MAX_REPR, MAX_SHOWN, Displayed, latex_table, latex_text, shortened, text_table
from thelma_sym.core.names import Names
from thelma_sym.data.axis import Axis, Cut, cuts_of, latex_condition
from thelma_sym.data.cells import Cell, decimal_text, literal, shown
from thelma_sym.data.encoding import axis_of, class_changes, cut_between, encoded, located, read_columns
from thelma_sym.data.grid.box_grid import BoxGrid
from thelma_sym.data.scorecard.boxes import grouped
from thelma_sym.data.table import Column, Labels, as_labels, as_table
from thelma_sym.errors import InputError, brief


class Box(NamedTuple):
    """An occupied box: its level on each axis, and the positions of its positive and of its negative rows."""

    levels: tuple[int, ...]
    positive: tuple[int, ...]
    negative: tuple[int, ...]

    @property
    def is_pure(self) -> bool:
        """Whether all its rows are of one class."""
        return not (self.positive and self.negative)


def binarize(
    rows: Any, labels: Any, cuts: Any = None, *, positive: Any = None, columns: Any = None, categorical: Any = ()
) -> Binarization:
    """The boxes into which cuts divide the rows. The other arguments are those of :func:`fit`.

    ``cuts`` maps columns to their cut points, or is a list for each column, or the ``cuts`` or ``axes`` of a result. By
    default there is a cut between any two neighbouring values that are not of one and the same class.

    >>> b = binarize([[1.2, "a"], [2.9, "b"], [3.4, "b"], [7.0, "b"]], [0, 1, 1, 0], columns="dose ward")
    >>> b.cuts
    (Cut(column='dose', value=2), Cut(column='dose', value=5))
    >>> b.boxes[1]
    Box(levels=(1, 1), positive=(1, 2), negative=())
    >>> b.function("cumulative").names
    ('dose >= 2', 'dose >= 5', 'ward = a', 'ward = b')
    """
    table = as_table(rows, columns)
    sides = as_labels(labels, table, positive)
    found, axes = read_columns(table, cuts, categorical)
    if axes is None:
        axes = []
        for name, column in zip(table.names, found):
            gaps = zip(*class_changes(column.ranks, sides.is_positive)) if column.is_numeric else ()
            axes.append(axis_of(name, column, [cut_between(column, *gap) for gap in gaps]))
    return Binarization(tuple(axes), found, sides)


class Binarization(Displayed):
    """Rows and their classes, placed in the boxes of some axes. :func:`binarize` makes one.

    >>> print(binarize([[1], [2], [3], [4]], [0, 0, 1, 0], {"x1": [2.5]}))
    box        positive  negative
    x1 < 2.5          0         2
    x1 >= 2.5         1         1
    """

    __slots__ = ("_axes", "_box", "_columns", "_labels", "_levels")

    def __init__(self, axes: tuple[Axis, ...], columns: list[Column], labels: Labels) -> None:
        if not isinstance(labels, Labels):
            raise InputError("make a Binarization with binarize")
        self._axes, self._columns, self._labels = axes, columns, labels
        levels = np.array([axis.located(column) for axis, column in zip(axes, columns)])
        first, self._box = grouped(levels)
        self._levels = levels[:, first]

    @property
    def axes(self) -> tuple[Axis, ...]:
        """The levels of each column."""
        return self._axes

    @property
    def cuts(self) -> tuple[Cut, ...]:
        """All the cuts, as pairs (column, value)."""
        return cuts_of(self._axes)

    @property
    def rows(self) -> tuple[tuple[Any, ...], ...]:
        """The rows. A value is an int, a sympy Rational, a category, or None where it is missing."""
        return self.converted(shown)

    def converted(self, convert: Any, step: int = 1) -> tuple[tuple[Any, ...], ...]:
        """The rows, or one in every ``step``, with a function applied to each exact cell.

        :meta private:
        """
        lines = []
        for column in self._columns:
            ranks = column.ranks[::step].tolist()
            values = {rank: convert(column.value(rank)) for rank in set(ranks)}
            lines.append(map(values.__getitem__, ranks))
        return tuple(zip(*lines))

    @property
    def labels(self) -> tuple[bool, ...]:
        """Whether each row is positive."""
        return tuple(self._labels.is_positive.tolist())

    @property
    def classes(self) -> tuple[Any, Any]:
        """The negative and the positive label."""
        return self._labels.classes

    @property
    def boxes(self) -> tuple[Box, ...]:
        """The occupied boxes, in the order of their levels."""
        sides: list[tuple[list[int], list[int]]] = [([], []) for _ in self._levels[0]]
        for row, (box, is_positive) in enumerate(zip(self._box.tolist(), self.labels)):
            sides[box][not is_positive].append(row)
        return tuple(Box(tuple(at), tuple(yes), tuple(no)) for at, (yes, no) in zip(self._levels.T.tolist(), sides))

    @property
    def is_pure(self) -> bool:
        """Whether no box holds rows of both classes."""
        return not self._counts().all(axis=0).any()

    def function(self, encoding: str = "interval") -> PartialFunction:
        """The partial function of the boxes, which must be pure. Either encoding has an extension if the other does.

        "interval" has a variable for each level. "cumulative" has one for each cut, true at and above it.
        """
        is_positive, matrix = self._sides(), encoded(self._axes, self._levels, _is_cumulative(encoding))
        return PartialFunction.from_points(matrix[is_positive], matrix[~is_positive], self.names(encoding))

    def names(self, encoding: str = "interval") -> Names:
        """The names of the variables of an encoding."""
        names: list[str] = []
        for axis in self._axes:
            if _is_cumulative(encoding) and not axis.categories:
                names += [f"{axis.name} >= {decimal_text(cut)}" for cut in axis.exact]
                names += axis.levels[len(axis.exact) + 1 :]
            else:
                names += axis.levels
        return tuple(names)

    def encode(self, rows: Any, encoding: str = "interval") -> np.ndarray:
        """Any rows as a matrix of 0 and 1. A value that has no level sets none of the variables of its column."""
        levels = located(self._axes, as_table(rows), range(len(self._axes))).values()
        return encoded(self._axes, levels, _is_cumulative(encoding))

    @property
    def grid(self) -> BoxGrid:
        """The boxes of two columns, which must be pure. Its rows are the levels of the first axis."""
        if len(self._axes) != 2:
            raise InputError(f"a grid needs 2 columns, and there are {len(self._axes)}; binarize two of them")
        is_positive, boxes = self._sides(), self._levels.T
        return BoxGrid(boxes[is_positive], boxes[~is_positive], (self._axes[0].size, self._axes[1].size))

    def _counts(self) -> np.ndarray:
        """The number of positive rows in each box, and that of negative rows."""
        is_positive, size = self._labels.is_positive, self._levels.shape[1]
        return np.array([np.bincount(self._box[side], minlength=size) for side in (is_positive, ~is_positive)])

    def _sides(self) -> np.ndarray:
        counts = self._counts()
        if (mixed := counts.all(axis=0)).any():
            inside, is_positive = self._box == mixed.argmax(), self._labels.is_positive
            first, second = sorted((inside & side).argmax() for side in (is_positive, ~is_positive))
            raise InputError(f"rows {first} and {second} share a box but not a class; add a cut or remove one of them")
        return counts[0] > 0

    def _key(self) -> tuple[Any, ...]:
        return self._axes, self.labels, self.classes

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Binarization):
            return NotImplemented
        return self._key() == other._key() and self.converted(_itself) == other.converted(_itself)

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return Binarization, (self._axes, self._columns, self._labels)

    def __repr__(self) -> str:
        if len(self._box) * len(self._axes) < MAX_REPR:
            labels, names = [self.classes[side] for side in self.labels], tuple(axis.name for axis in self._axes)
            given = f"{list(self.converted(literal))}, {labels}, {list(self._axes)}"
            if len(text := f"binarize({given}, positive={self.classes[1]!r}, columns={names})") < MAX_REPR:
                return text
        cuts = sum(len(axis.exact) for axis in self._axes)
        return f"<Binarization: {len(self._box)} rows in {self._levels.shape[1]} boxes, {cuts} cuts>"

    def _lines(self, limit: int) -> list[tuple[list[str], list[str]]]:
        """For each box that is shown, its conditions and its counts."""
        names, counts = [axis.levels for axis in self._axes], self._counts()
        return [
            (["..."], [])
            if box < 0
            else ([own[i] for own, i in zip(names, self._levels[:, box]) if len(own) > 1], [*map(str, counts[:, box])])
            for box in shortened(range(len(counts[0])), -1, limit)
        ]

    def __str__(self) -> str:
        lines = [[", ".join(shortened(parts, "...", 8)), *counts] for parts, counts in self._lines(4 * MAX_SHOWN)]
        return text_table(["box", "positive", "negative"], lines, "lrr")

    def _latex(self, printer: Any = None) -> str:
        lines = [
            [r",\;".join(map(latex_condition, shortened(parts, "...", 8))), *counts]
            for parts, counts in self._lines(MAX_SHOWN)
        ]
        return latex_table([latex_text(word) for word in ("box", "positive", "negative")], lines, "lrr")


def _is_cumulative(encoding: str) -> bool:
    if encoding not in ("interval", "cumulative"):
        raise InputError(f"encoding must be 'interval' or 'cumulative', not {brief(encoding)}")
    return encoding == "cumulative"


def _itself(cell: Cell) -> Cell:
    return cell
