"""The defined rows of a function as a matrix: what the inequalities are made from, and what a rule learns from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.lp.program import LEAST_BATCH, largest_entry, most_violated
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.trades import reduced
from thelma_sym.core import BooleanFunction, PartialFunction
from thelma_sym.core.coercion import FunctionLike, as_function, as_partial
from thelma_sym.core.element import ElementLike, ThresholdElement, as_element
from thelma_sym.core.inputs import PointLike, minterm_rows
from thelma_sym.core.names import Names, matched
from thelma_sym.core.values import Value
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize

#: Points, as sequences or as text, or their row numbers.
Order: TypeAlias = Iterable[int | PointLike]

#: The matrix of 22 inputs takes about 100 MB.
MAX_ROWS = 1 << 22
#: A matrix of up to so many entries is kept in int64, which numpy multiplies without converting it first.
_WIDE_ENTRIES = 1 << 22


class Sample(Value):
    """The defined points of a function with their values, in row order or in a given one. They are listed on demand."""

    __match_args__ = ("f", "order")
    #: The common denominator of the coordinates.
    scale = 1

    def __init__(self, f: FunctionLike, order: Order | None = None) -> None:
        self.f = as_function(f)
        self.names, self.n, self.size = self.f.names, self.f.arity, self.f.size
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

    @property
    def values(self) -> np.ndarray:
        """The value of each row."""
        return self.listed[1]

    @cached_property
    def signed(self) -> np.ndarray:
        """(x, 1) for a true point and -(x, 1) for a false one. Times (w, -T), it is how far a row is on its side."""
        matrix, values = self.listed
        rows = np.ones((self.size, self.n + 1), np.int64 if matrix.size <= _WIDE_ENTRIES else np.int8)
        rows[:, :-1] = matrix
        rows *= np.where(values, 1, -1).astype(rows.dtype)[:, None]
        return rows

    def point(self, row: int) -> Point:
        """The point at a position."""
        return tuple(self.listed[0][row].tolist())

    def selected(self, rows: np.ndarray) -> PartialFunction:
        """The function on some of the rows, given as a mask or as ascending positions."""
        return PartialFunction.of_listed(self.names, self.listed[0][rows], self.values[rows])

    def obstruction(self, times: Mapping[int, int]) -> Obstruction:
        """The obstruction that takes the rows at these positions so many times each."""
        true, false = ({self.point(row): k for row, k in times.items() if self.values[row] == v} for v in (1, 0))
        return reduced(true, false, self.names)

    def refutation(self) -> Obstruction | None:
        """The solver's obstruction, if there is one."""
        return verdict if isinstance(verdict := realize(self.f), Obstruction) else None

    def arguments(self) -> str:
        """The sample as the arguments of a call."""
        return repr(self.f) if self.order is None else f"{self.f!r}, order={self.order}"

    def _checked_order(self, order: Order) -> tuple[Point, ...]:
        if isinstance(order, (str, set, frozenset)) or not isinstance(order, Iterable):
            raise InputError(f"order must be a list of points or of row numbers, not {brief(order)}")
        self.require_rows()
        listed = tuple(tables.point_of(row, self.n) for row in minterm_rows(order, self.names, "order"))
        if tuple(sorted(listed)) != points.to_tuples(as_partial(self.f).listed[0]):
            raise InputError(f"order must list each of the {self.size} defined points of f once")
        return listed


def unknown_names(n: int) -> tuple[str, ...]:
    """w1 ... wn, the weights of the variables in their order, and T."""
    return (*(f"w{i}" for i in range(1, n + 1)), "T")


def aligned(element: ElementLike, names: Names, what: str) -> ThresholdElement:
    """The element in an argument, over these variables in their order."""
    given = as_element(element, what)
    if given.arity != len(names):
        raise InputError(f"{what} has {given.arity} weights for {len(names)} variables; give one for each")
    if set(matched(given.names, names)) != set(names):
        raise InputError(
            f"{what} has the variables {brief(given.names)}, and f has {brief(names)}; "
            "give a pair (weights, threshold) to match them by position"
        )
    return given.over(names)


def row_oracle(sample: Sample, forms: Sequence[Sequence[int]]) -> Callable[[list[int]], np.ndarray]:
    """The oracle of a program that asks for ``w.x >= low`` at each true point, and ``w.x <= high`` at each false one.

    ``forms`` expresses the weights, then low and then high, each by its coefficients of the unknowns and a constant.
    """
    largest = largest_entry(expressions := np.array(forms, object))
    expressions = expressions.astype(integer_type(len(forms) * largest))
    matrix, values = sample.listed

    def violated_rows(point: list[int]) -> np.ndarray:
        *weights, low, high = evaluated = points.dot(expressions, point, largest).tolist()
        sums = points.dot(matrix, weights).astype(integer_type(sum(map(abs, evaluated))), copy=False)
        chosen = most_violated(np.where(values, sums - low, high - sums), max(LEAST_BATCH, len(point)))
        sides = matrix[chosen].astype(expressions.dtype) @ expressions[:-2]
        return np.where(values[chosen, None], sides - expressions[-2], expressions[-1] - sides)

    return violated_rows
