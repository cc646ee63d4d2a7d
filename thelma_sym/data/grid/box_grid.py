"""A grid of positive and negative boxes, with the weights that separate them or the cycle that forbids it.

Row r *beats* row s if in some column r is positive and s negative: any weights then put r above s. A cross is two rows
that beat each other. And a row must be positive where a row that it beats is, and negative where one that beats it is.
"""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, product
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from thelma_sym._backend.numbers import natural
from thelma_sym._backend.tables import from_array
from thelma_sym.core import PartialFunction, ThresholdElement
from thelma_sym.core.display import MAX_REPR, Displayed, latex_table, shortened
from thelma_sym.core.names import Names
from thelma_sym.core.values import Value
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


class BoxGrid(Displayed, Value):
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

    def __init__(self, positive: Iterable[Pair], negative: Iterable[Pair], shape: Pair | None = None) -> None:
        sides = _pairs(positive, "positive"), _pairs(negative, "negative")
        boxes, signs = np.concatenate(sides), np.repeat([1, -1], list(map(len, sides)))
        least = [last + 1 for last in boxes.max(axis=0, initial=-1).tolist()]
        height, width = least if shape is None else _pairs([shape], "shape")[0].tolist()
        #: The number of rows and of columns.
        self.shape: Pair = height, width
        if max(self.shape) > MAX_SIDE:
            raise LimitExceeded(f"a grid has at most {MAX_SIDE:,} rows, and as many columns")
        if height < least[0] or width < least[1]:
            raise InputError(f"the boxes need the shape {tuple(least)} at least, not {self.shape}")
        _, first, same = np.unique(boxes @ [width, 1], return_index=True, return_inverse=True)
        # The boxes are kept in order and without repeats, each with 1 or -1 for its class.
        self._boxes, self._signs = boxes[first], signs[first]
        if len(both := boxes[self._signs[same] != signs]):
            raise InputError(f"the box {tuple(min(both.tolist()))} is both positive and negative; keep one")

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
    def positive(self) -> tuple[Pair, ...]:
        """The positive boxes, in order."""
        return tuple(zip(*self._boxes[self._signs > 0].T.tolist()))

    @property
    def negative(self) -> tuple[Pair, ...]:
        """The negative boxes, in order."""
        return tuple(zip(*self._boxes[self._signs < 0].T.tolist()))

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
        limit = None if limit is None else min(natural(limit, "limit"), sys.maxsize)
        found = _adjacent_crosses(signs, rows, columns) if adjacent else _crosses(signs, limit)
        corners = ((rows[r], columns[c], rows[s], columns[d]) for r, c, s, d in islice(found, limit))
        return [((r, c), (s, c), (s, d), (r, d)) for r, c, s, d in corners]

    def span(self) -> BoxGrid:
        """The maximal grid: each empty corner of a would-be cross takes the class that avoids it, until none is left.

        It has a cross exactly when this grid has no extension. A corner that neither class saves becomes positive.

        >>> print(BoxGrid.from_table(["+.", "-+"]).span())
        + +
        - +
        """
        signs, rows, columns = self._dense()
        while (filled := _filled(signs)) is not None:
            signs = filled
        boxes = np.stack(np.meshgrid(np.array(rows, int), np.array(columns, int), indexing="ij"), axis=2)
        return BoxGrid(boxes[signs > 0], boxes[signs < 0], self.shape)

    def spanning_steps(self) -> list[Step]:
        """The steps of :meth:`span`. The three other corners of each are given, or filled by earlier steps.

        >>> BoxGrid.from_table(["+.", "-+"]).spanning_steps()
        [Step(box=(0, 1), is_positive=True, opposite=(1, 0))]
        """
        signs, rows, columns = self._dense()
        steps = []
        while (filled := _filled(signs)) is not None:
            for r, c, is_positive, s, d in _reasons(signs, filled):
                steps.append(Step((rows[r], columns[c]), is_positive, (rows[s], columns[d])))
            signs = filled
        return steps

    def alternating_cycle(self) -> tuple[Pair, ...] | None:
        """A shortest alternating cycle, which forbids an extension, or None if there are :meth:`weights`."""
        nodes = self._digraph().shortest_cycle()
        return tuple((min(arc), max(arc) - self.shape[0]) for arc in pairwise(nodes + nodes[:1])) or None

    def weights(self) -> GridWeights | None:
        """Small integer points that separate the boxes, or None if there is a cycle. The work is linear in the boxes.

        >>> BoxGrid.from_table(["+-", "++"]).weights()
        GridWeights(rows=(0, 1), columns=(1, 0), threshold=1)
        """
        if (graph := self._digraph()).degrees.any():
            return None
        rows, columns = np.split(graph.heights // 2, [self.shape[0]])
        top = int(rows.max(initial=0))
        return GridWeights(tuple((top - rows).tolist()), tuple(columns.tolist()), top)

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

    def signs_at(self, rows: Sequence[int], columns: Sequence[int]) -> np.ndarray:
        """The matrix of 1, -1 and 0 for the boxes in these rows and columns. A row or column -1 is empty.

        :meta private:
        """
        # The other boxes land in a last row and a last column, which are then dropped.
        row_places, column_places = np.full((2, max(self.shape) + 1), -1)
        row_places[rows], column_places[columns] = np.arange(len(rows)), np.arange(len(columns))
        signs = np.zeros((len(rows) + 1, len(columns) + 1), np.int8)
        signs[row_places[self._boxes[:, 0]], column_places[self._boxes[:, 1]]] = self._signs
        return signs[:-1, :-1]

    def _names(self) -> Names:
        return tuple(f"{letter}{i}" for letter, size in zip("rc", self.shape) for i in range(size))

    def _points(self, boxes: tuple[Pair, ...]) -> np.ndarray:
        if len(boxes) * sum(self.shape) > MAX_ENTRIES:
            raise LimitExceeded(f"boxes times variables are at most {MAX_ENTRIES:,}; use weights and alternating_cycle")
        matrix = np.zeros((len(boxes), sum(self.shape)), np.uint8)
        np.put_along_axis(matrix, np.array(boxes, int).reshape(-1, 2) + np.array([0, self.shape[0]]), 1, axis=1)
        return matrix

    def _digraph(self) -> Digraph:
        """Rows stand at even heights and columns at odd ones. A box is positive when its column is the higher."""
        arcs = (self._boxes + np.array([0, self.shape[0]])).T
        tails, heads = np.where(self._signs > 0, arcs, arcs[::-1])
        return Digraph(tails, heads, np.repeat([0, 1], self.shape))

    def _dense(self) -> tuple[np.ndarray, list[int], list[int]]:
        """The matrix of signs on the occupied rows and columns, and their numbers."""
        rows, columns = (np.flatnonzero(np.bincount(numbers)).tolist() for numbers in self._boxes.T)
        if max(len(rows), len(columns)) > MAX_DENSE_SIDE:
            raise LimitExceeded(f"crosses are sought in at most {MAX_DENSE_SIDE:,} occupied rows, and as many columns")
        return self.signs_at(rows, columns), rows, columns

    def _marks(self, limit: int, symbols: Sequence[str]) -> list[list[str]]:
        """The picture of the grid, in symbols for a box that is empty, positive, left out and negative."""
        rows, columns = (shortened(range(size), -1, limit) for size in self.shape)
        codes = np.where(np.minimum.outer(rows, columns) < 0, 2, self.signs_at(rows, columns))
        return np.array(symbols)[codes].tolist()

    def _arguments(self) -> tuple[Any, ...]:
        return self._boxes[self._signs > 0], self._boxes[self._signs < 0], self.shape

    def _key(self) -> tuple[Any, ...]:
        return self.shape, self._boxes.tobytes(), self._signs.tobytes()

    def __repr__(self) -> str:
        positive, negative, (height, width) = self._arguments()
        if len(self._boxes) < MAX_REPR // 12:
            return f"BoxGrid({list(self.positive)}, {list(self.negative)}, {self.shape})"
        return f"<BoxGrid of {height} by {width}: {len(positive)} positive and {len(negative)} negative boxes>"

    def __str__(self) -> str:
        return "\n".join(map(" ".join, self._marks(60, (".", "+", ":", "-"))))

    def _latex(self, printer: object = None) -> str:
        rows, columns = (shortened(range(size), -1, 24) for size in self.shape)
        marks = self._marks(24, (r"\cdot", "+", r"\cdots", "-"))
        lines = [[f"r_{{{i}}}" * (i >= 0), *line] for i, line in zip(rows, marks)]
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


def _crosses(signs: np.ndarray, limit: int | None) -> Iterator[tuple[int, ...]]:
    """Each cross as (r, c, s, d), with r < s, where (r, c) and (s, d) are positive, and (s, c) and (r, d) negative."""
    wins = _product(signs > 0, (signs < 0).T).astype(np.int64)
    counts = np.triu(wins * wins.T)
    if (limit is None or limit > MAX_CROSSES) and counts.sum() > MAX_CROSSES:
        raise LimitExceeded(f"the grid has {counts.sum():,} crosses; pass a limit of at most {MAX_CROSSES:,}")
    for r, s in zip(*counts.nonzero()):
        lead = signs[r] - signs[s]
        for c, d in product(np.flatnonzero(lead == 2).tolist(), np.flatnonzero(lead == -2).tolist()):
            yield r, c, s, d


def _adjacent_crosses(signs: np.ndarray, rows: list[int], columns: list[int]) -> Iterator[tuple[int, ...]]:
    """The same for the rows and columns of the matrix whose numbers are neighbours."""
    turn = signs[:-1, :-1] + signs[1:, 1:] - signs[1:, :-1] - signs[:-1, 1:]
    for r, c in np.argwhere((abs(turn) == 4) & np.outer(np.diff(rows) == 1, np.diff(columns) == 1)).tolist():
        yield (r, c, r + 1, c + 1) if turn[r, c] > 0 else (r, c + 1, r + 1, c)


def _filled(signs: np.ndarray) -> np.ndarray | None:
    """The matrix after one round of spanning, which fills every empty corner of a would-be cross; None if none is."""
    if signs.all():
        return None
    beats = _product(signs > 0, (signs < 0).T) > 0
    must_be_positive, must_be_negative = _product(beats, signs > 0) > 0, _product(beats.T, signs < 0) > 0
    forced = np.where(must_be_positive, np.int8(1), -must_be_negative.astype(np.int8))
    return np.where(signs, signs, forced) if forced[signs == 0].any() else None


def _reasons(before: np.ndarray, after: np.ndarray) -> Iterator[tuple[int, int, bool, int, int]]:
    """For each box (r, c) that one round fills: r, c, whether it is positive, and the opposite corner (s, d)."""
    beats = _product(before > 0, (before < 0).T) > 0
    # Each row or column is held as the bits of an integer, for each class.
    in_row = {side: [from_array(row == side) for row in before] for side in (1, -1)}
    in_column = {side: [from_array(column == side) for column in before.T] for side in (1, -1)}
    rivals = {1: list(map(from_array, beats)), -1: list(map(from_array, beats.T))}
    rows, columns = (after != before).nonzero()
    for r, c, side in zip(rows.tolist(), columns.tolist(), after[rows, columns].tolist()):
        s = (rivals[side][r] & in_column[side][c]).bit_length() - 1
        yield r, c, side > 0, s, (in_row[side][r] & in_row[-side][s]).bit_length() - 1


def _product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The product of matrices of 0 and 1. Counts below 2**24 are exact in single precision."""
    return left.astype(np.float32) @ right.astype(np.float32)
