"""The rows that a rule learns from, and the search for the next one that it gets wrong."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from thelma_sym.core.coercion import Function, FunctionLike, as_function, as_partial
from thelma_sym.core.element import ThresholdElement, as_element
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.inputs import checked_point, minterm_rows
from thelma_sym.core.names import matched
from thelma_sym.core.partial import PartialFunction
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.kernel import points, tables
from thelma_sym.kernel.tables import Point

MAX_ROWS = 1 << 22
_NARROW = 40  # variables; up to here a row costs less in Python than a call of numpy does
_NEAR = 12  # rows after a mistake that are tried one by one
_ENTRIES = 1 << 18  # in one product


class Sample:
    """The defined points of a function with their values, in row order or in a given one. They are listed on demand."""

    def __init__(self, f: FunctionLike, order: Iterable[Any] | None = None) -> None:
        self.f: Function = as_function(f)
        self.names, self.n = self.f.names, self.f.arity
        self.size = 1 << self.n if isinstance(self.f, BooleanFunction) else self.f.size
        self.order = None if order is None else self._checked_order(order)

    def require_rows(self) -> None:
        """Refuse a function with too many rows to go through."""
        if self.size > MAX_ROWS:
            raise LimitExceeded(
                f"this goes through at most {MAX_ROWS:,} rows, and f has {brief(self.size)}; "
                "list fewer with PartialFunction.from_points, or use realize"
            )

    @cached_property
    def listed(self) -> tuple[np.ndarray, np.ndarray]:
        """The points as a matrix of 0 and 1, and their values as an array of bool."""
        self.require_rows()
        if self.order is not None:
            return np.array(self.order, np.uint8).reshape(self.size, self.n), np.array([*map(self.f, self.order)], bool)
        if isinstance(self.f, BooleanFunction):
            return points.from_rows(np.arange(self.size), self.n), tables.to_array(self.f.bits, self.size).view(bool)
        return self.f.listed

    @cached_property
    def extended(self) -> np.ndarray:
        """The points, each with a last entry 1, whose weight is minus the threshold."""
        return np.concatenate((self.listed[0], np.ones((self.size, 1), np.uint8)), axis=1)

    def point(self, row: int) -> Point:
        """The point at a position."""
        return tuple(self.listed[0][row].tolist())

    def row(self, row: int) -> tuple[Point, int]:
        """The point at a position, and its value."""
        return self.point(row), int(self.listed[1][row])

    def selected(self, rows: np.ndarray) -> PartialFunction:
        """The function on some of the rows, given as a mask or as ascending positions."""
        return PartialFunction(self.names, listed=(self.listed[0][rows], self.listed[1][rows]))

    def aligned(self, element: Any, what: str) -> ThresholdElement:
        """The element in an argument, over the variables of the function in their order."""
        given = as_element(element, what)
        if given.arity != self.n:
            raise InputError(f"{what} has {given.arity} weights for {self.n} variables; give one for each")
        *weights, threshold = given.exact
        by_name = dict(zip(matched(given.names, self.names), weights))
        if by_name.keys() != set(self.names):
            raise InputError(
                f"{what} has the variables {brief(given.names)}, and f has {brief(self.names)}; "
                "give a pair (weights, threshold) to match them by position"
            )
        return ThresholdElement([by_name[name] for name in self.names], threshold, self.names)

    def _checked_order(self, order: Iterable[Any]) -> tuple[Point, ...]:
        if isinstance(order, (str, set, frozenset)) or not isinstance(order, Iterable):
            raise InputError(f"order must be a list of points or of row numbers, not {brief(order)}")
        self.require_rows()
        listed = tuple(tables.point_of(row, self.n) for row in minterm_rows(order, self.n, "order"))
        if sorted(listed) != [*map(checked_point, as_partial(self.f).listed[0].tolist())]:
            raise InputError(f"order must list each of the {self.size} defined points of f once")
        return listed


class Scanner:
    """Goes through the rows while ``weights`` change. A row fires when its weighted sum reaches its own level.

    The rules keep these weights and levels within 64 bits, however long their exact numbers are. Mistakes come in
    bursts, so the rows just after one are tried singly, and those further on in ever longer blocks.
    """

    def __init__(self, matrix: np.ndarray, values: np.ndarray, levels: np.ndarray) -> None:
        self.width = matrix.shape[1]
        self.data, self.wanted = matrix.tobytes(), values.tobytes()
        self.matrix = matrix.astype(np.int64) if matrix.size <= 16 * _ENTRIES else matrix
        self.values, self.levels = values, levels
        self.weights = array("q", bytes(8 * self.width))
        #: The same memory as ``weights``.
        self.vector = np.frombuffer(self.weights, np.int64)

    def mistakes(self) -> Iterator[int]:
        """The rows of one pass that are wrong under the weights as they are when the row is reached."""
        data, wanted, weights, width, levels = self.data, self.wanted, self.weights, self.width, self.levels.data
        row, size, near = 0, len(wanted), _NEAR if width <= _NARROW else 0
        while row < size:
            stop = row + near
            while row < stop and row < size:
                if (sum(compress(weights, data[row * width : (row + 1) * width])) >= levels[row]) != wanted[row]:
                    yield row
                    stop = row + near
                row += 1
            row = self._next(row)
            if row < size:
                yield row
                row += 1

    def _next(self, row: int) -> int:
        span = 8 + 1024 // (self.width + 1)
        while row < len(self.wanted):
            rows = slice(row, row + span)
            fired = (self.matrix[rows].dot(self.vector) >= self.levels[rows]).tobytes()
            if fired != (wanted := self.wanted[rows]):
                return row + len(fired) - (int.from_bytes(fired) ^ int.from_bytes(wanted)).bit_length() // 8 - 1
            row += span
            span += span if span * self.width < _ENTRIES else 0
        return row


def signed_sum(matrix: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The sum of the true points minus that of the false points."""
    return np.einsum("i,ij->j", 2 * values.view(np.int8) - 1, matrix, dtype=np.int64)
