"""A grid of positive and negative boxes, with the weights that separate them or the cycle that forbids it."""

from __future__ import annotations

import operator
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from thelma_sym._backend.numbers import natural
from thelma_sym.core import PartialFunction, ThresholdElement
from thelma_sym.core.display import MAX_REPR, Displayed, latex_table, shortened
from thelma_sym.core.names import Names
from thelma_sym.core.values import Keyed
from thelma_sym.data.grid import crosses
from thelma_sym.data.grid.cycles import Digraph
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.proofs import Obstruction

Pair: TypeAlias = tuple[int, int]

MAX_SIDE = 500_000  # so that rows and columns together are within the limit on variables
MAX_DENSE_SIDE = 4096  # occupied rows, and occupied columns, for crosses and spanning
MAX_CROSSES = 1_000_000  # in one list, which takes about a second to make
MAX_ENTRIES = 1 << 26  # boxes times variables, in a function or an obstruction
_SIGNS = {".": 0, "+": 1, "-": -1}


class Step(NamedTuple):
    """A step of spanning: ``box`` takes a class, as the other would make a cross whose far corner is ``opposite``."""

    box: Pair
    is_positive: bool
    opposite: Pair


class GridWeights(NamedTuple):
    """Points for rows and columns: the box (i, j) is positive when ``rows[i] + columns[j] >= threshold``."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]
    threshold: int


class BoxGrid(Displayed, Keyed):
    """Positive and negative boxes, each a pair (row, column) counted from 0. Other boxes are empty.

    A cross or a cycle is a tuple of boxes that are positive and negative in turn. From a positive box it moves along
    the column, and from a negative one along the row.

    >>> grid = BoxGrid([(0, 0), (1, 1), (2, 2)], [(0, 1), (1, 2), (2, 0)])
    >>> print(grid)
    + - .
    . + -
    - . +
    >>> grid.forbidden_crosses(), grid.alternating_cycle()
    ([], ((0, 0), (2, 0), (2, 2), (1, 2), (1, 1), (0, 1)))
    """

    __slots__ = ("_boxes", "_shape")

    def __init__(self, positive: Iterable[Pair], negative: Iterable[Pair], shape: Pair | None = None) -> None:
        sides = _pairs(positive, "positive"), _pairs(negative, "negative")
        least = [max(int(side[:, i].max(initial=-1)) for side in sides) + 1 for i in (0, 1)]
        given = least if shape is None else _pairs([shape], "shape")[0].tolist()
        if max(given) > MAX_SIDE:
            raise LimitExceeded(f"a grid has at most {MAX_SIDE:,} rows, and as many columns")
        if given[0] < least[0] or given[1] < least[1]:
            raise InputError(f"the boxes need the shape {tuple(least)} at least, not {tuple(given)}")
        self._shape: Pair = given[0], given[1]
        # The positive and the negative boxes are kept as sorted numbers, row * width + column, without repeats.
        ordered = (np.sort(side[:, 0] * given[1] + side[:, 1]) for side in sides)
        self._boxes = tuple(keys[np.diff(keys, prepend=-1) > 0] for keys in ordered)
        if len(both := np.intersect1d(self._boxes[0], self._boxes[1], assume_unique=True)):
            raise InputError(f"the box {divmod(int(both[0]), given[1])} is both positive and negative; keep one")

    @staticmethod
    def from_table(table: str | Sequence[str] | Sequence[Sequence[int]] | np.ndarray) -> BoxGrid:
        """From lines of +, - and . for an empty box, or from a matrix of 1, -1 and 0.

        >>> BoxGrid.from_table(["+-", ".+"]) == BoxGrid.from_table([[1, -1], [0, 1]])
        True
        """
        table = table.strip().splitlines() if isinstance(table, str) else table
        try:
            if not isinstance(table, np.ndarray):
                lines = [[_SIGNS[x] for x in line if x != " "] if isinstance(line, str) else line for line in table]
                table = np.array(lines).reshape(len(lines), len(lines[0]) if lines else 0)
            if table.ndim == 2 and table.dtype.kind in "iuf" and np.isin(table, (-1, 0, 1)).all():
                return BoxGrid(np.argwhere(table > 0), np.argwhere(table < 0), table.shape)
        except (TypeError, ValueError, KeyError):
            pass
        raise InputError("table must be equally long lines of +, - and ., or a matrix of 1, -1 and 0")

    @property
    def shape(self) -> Pair:
        """The number of rows and of columns."""
        return self._shape

    @property
    def positive(self) -> tuple[Pair, ...]:
        """The positive boxes, in order."""
        return tuple(zip(*(part.tolist() for part in self._side(0))))

    @property
    def negative(self) -> tuple[Pair, ...]:
        """The negative boxes, in order."""
        return tuple(zip(*(part.tolist() for part in self._side(1))))

    @property
    def function(self) -> PartialFunction:
        """The partial function of the boxes, with the variables r0, r1, … for rows and c0, c1, … for columns."""
        return PartialFunction.from_points(self._points(self.positive), self._points(self.negative), self._names())

    def forbidden_crosses(self, *, adjacent: bool = False, limit: int | None = None) -> list[tuple[Pair, ...]]:
        """The crosses: two rows and two columns, neighbours or not, whose four corners alternate in class.

        With ``adjacent``, only those of neighbouring rows and columns. With ``limit``, only the first so many.

        >>> BoxGrid.from_table(["+.-", "-.+"]).forbidden_crosses()
        [((0, 0), (1, 0), (1, 2), (0, 2))]
        """
        signs, rows, columns = self._dense()
        limit = None if limit is None else natural(limit, "limit")
        if not adjacent and (limit is None or limit > MAX_CROSSES) and (count := crosses.count(signs)) > MAX_CROSSES:
            raise LimitExceeded(f"the grid has {count:,} crosses; pass a limit of at most {MAX_CROSSES:,}")
        found = crosses.adjacent_crosses(signs) if adjacent else crosses.crosses(signs)
        corners = ((rows[r], columns[c], rows[s], columns[d]) for r, c, s, d in found)
        # Neighbours among the occupied rows and columns may have empty ones between them.
        boxes = (((r, c), (s, c), (s, d), (r, d)) for r, c, s, d in corners if not adjacent or s - r == abs(d - c) == 1)
        return list(islice(boxes, limit and min(limit, sys.maxsize)))

    def span(self) -> BoxGrid:
        """The maximal grid: each empty corner of a would-be cross takes the class that avoids it, until none is left.

        It has a cross exactly when this grid has no extension. A corner that neither class saves becomes positive.

        >>> print(BoxGrid.from_table(["+.", "-+"]).span())
        + +
        - +
        """
        signs, rows, columns = self._dense()
        signs = deque(crosses.spanned(signs), maxlen=1).pop()  # the last round
        places = ((signs == side).nonzero() for side in (1, -1))
        positive, negative = (np.stack((np.array(rows, int)[i], np.array(columns, int)[j]), 1) for i, j in places)
        return BoxGrid(positive, negative, self._shape)

    def spanning_steps(self) -> list[Step]:
        """The steps of :meth:`span`. The three other corners of each are given, or filled by earlier steps.

        >>> BoxGrid.from_table(["+.", "-+"]).spanning_steps()
        [Step(box=(0, 1), is_positive=True, opposite=(1, 0))]
        """
        signs, rows, columns = self._dense()
        return [
            Step((rows[r], columns[c]), is_positive, (rows[s], columns[d]))
            for before, after in pairwise(crosses.spanned(signs))
            for r, c, is_positive, s, d in crosses.reasons(before, after)
        ]

    def alternating_cycle(self) -> tuple[Pair, ...] | None:
        """A shortest alternating cycle, which forbids an extension, or None if there are :meth:`weights`."""
        height = self._shape[0]
        nodes = self._digraph().shortest_cycle()
        arcs = zip(nodes, nodes[1:] + nodes[:1])
        return tuple((min(arc), max(arc) - height) for arc in arcs) or None

    def weights(self) -> GridWeights | None:
        """Small integer points that separate the boxes, or None if there is a cycle. The work is linear in the boxes.

        >>> BoxGrid.from_table(["+-", "++"]).weights()
        GridWeights(rows=(0, 1), columns=(1, 0), threshold=1)
        """
        height, width = self._shape
        # Rows stand at even heights and columns at odd ones. A box is positive when its column is the higher.
        if (heights := self._digraph().heights([0] * height + [1] * width)) is None:
            return None
        halves = [level // 2 for level in heights]
        top = max(halves[:height], default=0)
        return GridWeights(tuple(top - half for half in halves[:height]), tuple(halves[height:]), top)

    def decide(self) -> ThresholdElement | Obstruction:
        """The weights as an element for :attr:`function` (truthy), or the cycle as its obstruction (falsy).

        >>> print(BoxGrid.from_table(["+-", "++"]).decide())
        r1 + c0 >= 1
        """
        if (found := self.weights()) is not None:
            return ThresholdElement.from_integers(found.rows + found.columns, found.threshold, self._names())
        cycle = self.alternating_cycle() or ()
        true, false = (dict.fromkeys(map(tuple, self._points(cycle[i::2]).tolist()), 1) for i in (0, 1))
        return Obstruction.from_counts(true, false, self._names())

    def _side(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        return np.divmod(self._boxes[index], max(1, self._shape[1]))

    def _names(self) -> Names:
        return tuple(f"{letter}{i}" for letter, size in zip("rc", self._shape) for i in range(size))

    def _points(self, boxes: tuple[Pair, ...]) -> np.ndarray:
        if len(boxes) * sum(self._shape) > MAX_ENTRIES:
            raise LimitExceeded(f"boxes times variables are at most {MAX_ENTRIES:,}; use weights and alternating_cycle")
        matrix = np.zeros((len(boxes), sum(self._shape)), np.uint8)
        np.put_along_axis(matrix, np.array(boxes, int).reshape(-1, 2) + np.array([0, self._shape[0]]), 1, axis=1)
        return matrix

    def _digraph(self) -> Digraph:
        (r, c), (s, d), height = self._side(0), self._side(1), self._shape[0]
        return Digraph(sum(self._shape), np.append(r, d + height), np.append(c + height, s))

    def _dense(self) -> tuple[np.ndarray, list[int], list[int]]:
        """The matrix of signs on the occupied rows and columns, and their numbers."""
        sides = self._side(0), self._side(1)
        used = [np.bincount(np.concatenate(parts)) > 0 for parts in zip(*sides)]
        rows, columns = (np.flatnonzero(flags).tolist() for flags in used)
        if max(len(rows), len(columns)) > MAX_DENSE_SIDE:
            raise LimitExceeded(f"crosses are sought in at most {MAX_DENSE_SIDE:,} occupied rows, and as many columns")
        signs = np.zeros((len(rows), len(columns)), np.int8)
        for (r, c), sign in zip(sides, (1, -1)):
            signs[used[0].cumsum()[r] - 1, used[1].cumsum()[c] - 1] = sign
        return signs, rows, columns

    def _marks(self, limit: int) -> list[list[str]]:
        """The picture of the grid, with ":" for the rows and columns that are left out."""
        rows, columns = (np.array(shortened(range(size), -1, limit), int) for size in self._shape)
        keys = rows[:, None] * self._shape[1] + columns
        codes = sum(i * np.isin(keys, self._boxes[i - 1]) for i in (1, 2))
        return np.where((rows[:, None] < 0) | (columns < 0), ":", np.array(list(_SIGNS))[codes]).tolist()

    def _key(self) -> tuple[Any, ...]:
        return self._shape, *(boxes.tobytes() for boxes in self._boxes)

    def __reduce__(self) -> tuple[Any, ...]:
        return BoxGrid, (np.stack(self._side(0), 1), np.stack(self._side(1), 1), self._shape)

    def __repr__(self) -> str:
        (height, width), (positive, negative) = self._shape, map(len, self._boxes)
        if positive + negative < MAX_REPR // 12:
            return f"BoxGrid({list(self.positive)}, {list(self.negative)}, {self._shape})"
        return f"<BoxGrid of {height} by {width}: {positive} positive and {negative} negative boxes>"

    def __str__(self) -> str:
        return "\n".join(map(" ".join, self._marks(60)))

    def _latex(self, printer: object = None) -> str:
        symbols = {".": r"\cdot", ":": r"\cdots", "+": "+", "-": "-"}
        rows, columns = (shortened(range(size), -1, 24) for size in self._shape)
        lines = [[f"r_{{{i}}}" * (i >= 0), *map(symbols.__getitem__, line)] for i, line in zip(rows, self._marks(24))]
        return latex_table(["", *(f"c_{{{j}}}" * (j >= 0) for j in columns)], lines, "c|" + "c" * len(columns))


def _pairs(boxes: Any, what: str) -> np.ndarray:
    try:
        if not (isinstance(boxes, np.ndarray) and boxes.dtype.kind in "iu" and boxes.shape[1:] == (2,)):
            if set(map(len, boxes := list(boxes))) - {2}:
                raise TypeError
            boxes = np.fromiter(map(operator.index, chain.from_iterable(boxes)), np.int64).reshape(-1, 2)
        if (pairs := boxes.astype(np.int64, copy=False)).min(initial=0) >= 0:
            return pairs
    except (TypeError, OverflowError):
        pass
    raise InputError(f"{what} takes pairs (row, column) of whole numbers from 0, not {brief(boxes)}")
