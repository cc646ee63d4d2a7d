"""The rows that a rule learns from."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.tables import Point
from thelma_sym.core.coercion import Function, FunctionLike, as_function, as_partial
from thelma_sym.core.element import ThresholdElement, as_element
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.inputs import checked_point, minterm_rows
from thelma_sym.core.names import matched
from thelma_sym.core.partial import PartialFunction
from thelma_sym.errors import InputError, LimitExceeded, brief

MAX_ROWS = 1 << 22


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


def signed_sum(matrix: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The sum of the true points minus that of the false points."""
    return np.einsum("i,ij->j", 2 * values.view(np.int8) - 1, matrix, dtype=np.int64)
