"""Cuts divide space into boxes, and the occupied boxes form a partial function (Boros and Felici)."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym.core import PartialFunction
from thelma_sym.core.display import MAX_REPR, rebuilding, shortened
from thelma_sym.core.names import Names
from thelma_sym.core.tabulated import LATEX, Style, Tabulated
from thelma_sym.core.values import Keyed
from thelma_sym.data.axis import Axis, Cut, condition_in, cuts_of
from thelma_sym.data.cells import Cell
from thelma_sym.data.encoding import Cuts, axis_of, class_changes, cut_between, encoded, grouped, located, read_dataset
from thelma_sym.data.grid.box_grid import BoxGrid
from thelma_sym.data.labels import Classes, Labels
from thelma_sym.data.notation import Notation
from thelma_sym.data.table import Column, Rows, as_table
from thelma_sym.errors import InputError, LimitExceeded

if TYPE_CHECKING:
    from sympy import ImmutableMatrix

#: The most entries in a sympy matrix, which takes about a second for so many.
MAX_MATRIX = 1_000_000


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
    rows: Rows,
    labels: Iterable[Hashable],
    cuts: Cuts | None = None,
    *,
    positive: Hashable = None,
    columns: Iterable[str] | None = None,
    categorical: Iterable[str] = (),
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
    table, found, sides, axes = read_dataset(as_table(rows, columns), labels, positive, categorical, cuts)
    if axes is None:
        axes = []
        for name, column in zip(table.names, found):
            gaps = zip(*class_changes(column.ranks, sides.is_positive)) if column.is_numeric else ()
            axes.append(axis_of(name, column, [cut_between(column, *gap) for gap in gaps]))
    return Binarization(tuple(axes), found, sides)


@dataclass(frozen=True, eq=False, repr=False)
class Binarization(Tabulated, Keyed):
    """Rows and their classes, placed in the boxes of some axes. :func:`binarize` makes one.

    >>> print(binarize([[1], [2], [3], [4]], [0, 0, 1, 0], {"x1": [2.5]}))
    box        positive  negative
    x1 < 2.5          0         2
    x1 >= 2.5         1         1
    """

    #: The levels of each column.
    axes: tuple[Axis, ...]
    _cells: list[Column]
    _labels: Labels
    #: The box of each row, and for each axis the level of each box.
    _box: np.ndarray = field(init=False)
    _levels: np.ndarray = field(init=False)

    def __post_init__(self) -> None:
        if not isinstance(self._labels, Labels):
            raise InputError("make a Binarization with binarize")
        levels = np.array([axis.located(column) for axis, column in zip(self.axes, self._cells)])
        first, box = grouped(levels, levels.shape[1])
        vars(self).update(_box=box, _levels=levels[:, first])

    @property
    def cuts(self) -> tuple[Cut, ...]:
        """All the cuts, as pairs (column, value)."""
        return cuts_of(self.axes)

    @property
    def rows(self) -> tuple[tuple[Any, ...], ...]:
        """The rows. A value is an int, a sympy Rational, a date, a category, or None where it is missing."""
        return self.converted(Notation.shown)

    def converted(self, convert: Callable[[Notation, Cell], object], step: int = 1) -> tuple[tuple[Any, ...], ...]:
        """The rows, or one in every ``step``, with a method of its column's notation applied to each exact cell.

        :meta private:
        """
        lines = []
        for column in self._cells:
            ranks = column.ranks[::step].tolist()
            values = {rank: convert(column.notation, column.value(rank)) for rank in set(ranks)}
            lines.append(map(values.__getitem__, ranks))
        return tuple(zip(*lines))

    @property
    def labels(self) -> tuple[bool, ...]:
        """Whether each row is positive."""
        return tuple(self._labels.is_positive.tolist())

    @property
    def classes(self) -> Classes:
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
        is_positive, matrix = self._sides(), encoded(self.axes, self._levels, _is_cumulative(encoding))
        return PartialFunction.from_points(matrix[is_positive], matrix[~is_positive], self.names(encoding))

    def names(self, encoding: str = "interval") -> Names:
        """The names of the variables of an encoding."""
        own = (axis.cumulative_levels if _is_cumulative(encoding) else axis.levels for axis in self.axes)
        return tuple(name for names in own for name in names)

    def encode(self, rows: Rows, encoding: str = "interval") -> np.ndarray:
        """Any rows as a matrix of 0 and 1. A value that has no level sets none of the variables of its column."""
        levels = located(self.axes, as_table(rows), range(len(self.axes))).values()
        return encoded(self.axes, levels, _is_cumulative(encoding))

    def separation_system(self) -> tuple[ImmutableMatrix, ImmutableMatrix]:
        """The sympy matrices A and b of the inequalities ``A * u >= b``, whose solutions are the scorecards.

        The unknowns u are the points of the levels, in the order of :meth:`names`, and then the threshold. There is a
        row for each of :attr:`boxes`, and two for one that is not pure, of which the positive comes first.

        >>> binarize([[1], [2]], [0, 1]).separation_system()[0].tolist()
        [[-1, 0, 1], [0, 1, -1]]
        """
        from sympy import ImmutableMatrix

        boxes, is_negative = self._counts().T.nonzero()
        if len(boxes) * sum(axis.size for axis in self.axes) > MAX_MATRIX:
            raise LimitExceeded(f"boxes times levels are at most {MAX_MATRIX:,} in a sympy matrix; give fewer cuts")
        rows = np.column_stack((encoded(self.axes, self._levels[:, boxes]), np.full(len(boxes), -1)))
        return ImmutableMatrix((rows * (1 - 2 * is_negative[:, None])).tolist()), ImmutableMatrix(is_negative.tolist())

    def dual_system(self) -> ImmutableMatrix:
        """The sympy matrix M of ``M * y = 0``, whose nonzero solutions y >= 0 are the forbidden structures.

        Each equation says that the classes balance on one level. y has a multiplier for each separation inequality.
        """
        return self.separation_system()[0][:, :-1].T

    @property
    def grid(self) -> BoxGrid:
        """The boxes of two columns, which must be pure. Its rows are the levels of the first axis."""
        if len(self.axes) != 2:
            raise InputError(f"a grid needs 2 columns, and there are {len(self.axes)}; binarize two of them")
        is_positive, boxes = self._sides(), self._levels.T
        return BoxGrid(boxes[is_positive], boxes[~is_positive], (self.axes[0].size, self.axes[1].size))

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
        return self.axes, self.labels, self.classes, self.converted(Notation.text)

    def __repr__(self) -> str:
        cuts = sum(len(axis.exact) for axis in self.axes)
        summary = f"Binarization: {len(self._box)} rows in {self._entry_count()} boxes, {cuts} cuts"
        if len(self._box) * len(self.axes) >= MAX_REPR:
            return f"<{summary}>"
        labels, names = [self.classes[side] for side in self.labels], tuple(axis.name for axis in self.axes)
        given = f"{list(self.converted(Notation.literal))}, {labels}, {list(self.axes)}"
        return rebuilding(f"binarize({given}, positive={self.classes[1]!r}, columns={names})", summary)

    def _entry_count(self) -> int:
        return self._levels.shape[1]

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return list(map(style.words, ("box", "positive", "negative"))), "lrr"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        counts, comma = self._counts(), r",\;" if style is LATEX else ", "
        for box in indices:
            conditions = [axis.levels[level] for axis, level in zip(self.axes, self._levels[:, box]) if axis.size > 1]
            text = comma.join(condition_in(style, condition) for condition in shortened(conditions, "...", 8))
            yield [text, *map(str, counts[:, box])]


def _is_cumulative(encoding: str) -> bool:
    return checked_choice(encoding, ("interval", "cumulative"), "encoding") == "cumulative"
