"""Cuts divide space into boxes, and the occupied boxes form a partial function (Boros and Felici)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym.core import PartialFunction
from thelma_sym.core.display import MAX_REPR, rebuilding, shortened
from thelma_sym.core.names import Names
from thelma_sym.core.tabulated import LATEX, Style, Tabulated
from thelma_sym.core.values import Value
from thelma_sym.data.axis import Axis, Cut, axis_of, condition_in, cuts_of, encoded, located
from thelma_sym.data.cells import Cell, Notation, Shown
from thelma_sym.data.classes import Classes
from thelma_sym.data.dataset import Cuts, Dataset
from thelma_sym.data.grid.box_grid import BoxGrid
from thelma_sym.data.table import Column, Rows, as_table
from thelma_sym.errors import InputError, LimitExceeded

if TYPE_CHECKING:
    from sympy import ImmutableMatrix

T = TypeVar("T")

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
    data = Dataset(as_table(rows, columns), labels, positive, categorical, cuts)
    axes = []
    for column in [] if data.given else data.columns:
        gaps = zip(*class_changes(column.ranks, data.is_positive)) if column.is_numeric else ()
        axes.append(axis_of(column, [column.cut(*gap) for gap in gaps]))
    return Binarization(tuple(data.given or axes), data.columns, tuple(data.is_positive.tolist()), data.classes)


def class_changes(ranks: np.ndarray, is_positive: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ranks below and above each candidate cut, which parts neighbours that are not of one and the same class.

    Other cuts are never needed. Neighbours of one class can both take the better of their points.
    """
    every = np.arange(ranks.max(initial=-1) + 1)
    positive, negative = np.isin(every, ranks[is_positive]), np.isin(every, ranks[~is_positive])
    seen = np.flatnonzero(positive | negative)
    below, above = seen[:-1], seen[1:]
    differs = (positive[below] | positive[above]) & (negative[below] | negative[above])
    return below[differs], above[differs]


class Binarization(Tabulated, Value):
    """Rows and their classes, placed in the boxes of some axes. :func:`binarize` makes one.

    >>> print(binarize([[1], [2], [3], [4]], [0, 0, 1, 0], {"x1": [2.5]}))
    box        positive  negative
    x1 < 2.5          0         2
    x1 >= 2.5         1         1
    """

    __match_args__ = ("axes", "_cells", "labels", "classes")

    def __init__(self, axes: tuple[Axis, ...], cells: list[Column], labels: tuple[bool, ...], classes: Classes) -> None:
        if not isinstance(cells, list) or set(map(type, cells)) != {Column}:
            raise InputError("make a Binarization with binarize")
        #: The levels of each column.
        self.axes, self._cells = axes, cells
        #: Whether each row is positive.
        self.labels = labels
        #: The negative and the positive label.
        self.classes = classes
        sides = defaultdict[tuple[int, ...], tuple[list[int], list[int]]](lambda: ([], []))
        for row, levels in enumerate(zip(*(axis.located(column).tolist() for axis, column in zip(axes, cells)))):
            sides[levels][not labels[row]].append(row)
        #: The occupied boxes, in the order of their levels.
        self.boxes = tuple(Box(levels, tuple(yes), tuple(no)) for levels, (yes, no) in sorted(sides.items()))

    @property
    def cuts(self) -> tuple[Cut, ...]:
        """All the cuts, as pairs (column, value)."""
        return cuts_of(self.axes)

    @property
    def rows(self) -> tuple[tuple[Shown, ...], ...]:
        """The rows. A value is an int, a sympy Rational, a date, a category, or None where it is missing."""
        return self.converted(Notation.shown)

    def converted(self, convert: Callable[[Notation, Cell], T], step: int = 1) -> tuple[tuple[T, ...], ...]:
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
    def is_pure(self) -> bool:
        """Whether no box holds rows of both classes."""
        return all(box.is_pure for box in self.boxes)

    def function(self, encoding: str = "interval") -> PartialFunction:
        """The partial function of the boxes, which must be pure. Either encoding has an extension if the other does.

        "interval" has a variable for each level. "cumulative" has one for each cut, true at and above it.
        """
        true, false = (encoded(self.axes, side.T, _is_cumulative(encoding)) for side in self._sides())
        return PartialFunction.from_points(true, false, self.names(encoding))

    def names(self, encoding: str = "interval") -> Names:
        """The names of the variables of an encoding."""
        own = (axis.cumulative_levels if _is_cumulative(encoding) else axis.levels for axis in self.axes)
        return tuple(name for names in own for name in names)

    def encode(self, rows: Rows, encoding: str = "interval") -> np.ndarray:
        """Any rows as a matrix of 0 and 1. A value that has no level sets none of the variables of its column."""
        return encoded(self.axes, located(self.axes, as_table(rows), range(len(self.axes))), _is_cumulative(encoding))

    def separation_system(self) -> tuple[ImmutableMatrix, ImmutableMatrix]:
        """The sympy matrices A and b of the inequalities ``A * u >= b``, whose solutions are the scorecards.

        The unknowns u are the points of the levels, in the order of :meth:`names`, and then the threshold. There is a
        row for each of :attr:`boxes`, and two for one that is not pure, of which the positive comes first.

        >>> binarize([[1], [2]], [0, 1]).separation_system()[0].tolist()
        [[-1, 0, 1], [0, 1, -1]]
        """
        from sympy import ImmutableMatrix

        boxes, is_negative = np.nonzero([(len(box.positive), len(box.negative)) for box in self.boxes])
        if len(boxes) * sum(axis.size for axis in self.axes) > MAX_MATRIX:
            raise LimitExceeded(f"boxes times levels are at most {MAX_MATRIX:,} in a sympy matrix; give fewer cuts")
        levels = np.array([self.boxes[box].levels for box in boxes]).T
        rows = np.column_stack((encoded(self.axes, levels), np.full(len(boxes), -1)))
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
        return BoxGrid(*self._sides(), (self.axes[0].size, self.axes[1].size))

    def _sides(self) -> tuple[np.ndarray, np.ndarray]:
        """The levels of the positive boxes and of the negative ones."""
        if mixed := [box for box in self.boxes if not box.is_pure]:
            first, second = sorted((mixed[0].positive[0], mixed[0].negative[0]))
            raise InputError(f"rows {first} and {second} share a box but not a class; add a cut or remove one of them")
        levels = np.array([box.levels for box in self.boxes])
        is_positive = np.array([bool(box.positive) for box in self.boxes])
        return levels[is_positive], levels[~is_positive]

    def _key(self) -> tuple[Any, ...]:
        return self.axes, self.labels, self.classes, self.converted(Notation.text)

    def __repr__(self) -> str:
        cuts = sum(len(axis.exact) for axis in self.axes)
        summary = f"Binarization: {len(self.labels)} rows in {len(self.boxes)} boxes, {cuts} cuts"
        if len(self.labels) * len(self.axes) >= MAX_REPR:
            return f"<{summary}>"
        labels, names = [self.classes[side] for side in self.labels], tuple(axis.name for axis in self.axes)
        given = f"{list(self.converted(Notation.in_row))}, {labels}, {list(self.axes)}"
        return rebuilding(f"binarize({given}, positive={self.classes[1]!r}, columns={names})", summary)

    def _entry_count(self) -> int:
        return len(self.boxes)

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return list(map(style.words, ("box", "positive", "negative"))), "lrr"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        comma = r",\;" if style is LATEX else ", "
        for levels, positive, negative in map(self.boxes.__getitem__, indices):
            conditions = [axis.levels[level] for axis, level in zip(self.axes, levels) if axis.size > 1]
            text = comma.join(condition_in(style, condition) for condition in shortened(conditions, "...", 8))
            yield [text, str(len(positive)), str(len(negative))]


def _is_cumulative(encoding: str) -> bool:
    return checked_choice(encoding, ("interval", "cumulative"), "encoding") == "cumulative"
