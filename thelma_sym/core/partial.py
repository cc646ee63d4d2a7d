"""Partial Boolean functions: true at some points, false at others, and undefined at the rest."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NoReturn

import numpy as np

from thelma_sym._backend import covers, points, tables
from thelma_sym._backend.forms import Table
from thelma_sym._backend.tables import Point
from thelma_sym.core import inputs, symbolic
from thelma_sym.core import names as naming
from thelma_sym.core.defined import ALWAYS_TABLE
from thelma_sym.core.display import MAX_REPR, MAX_SHOWN, latex_name, latex_table, shortened
from thelma_sym.core.function import BooleanFunction, Variables
from thelma_sym.core.named import Named
from thelma_sym.core.names import Names, Variable
from thelma_sym.errors import InputError, brief


class PartialFunction(Named):
    """A Boolean function with don't-cares, held as two tables or as a list of points of any width.

    >>> p = PartialFunction.from_table("1x001x0x")
    >>> p(0, 0, 0), p(0, 0, 1), p.sop()
    (1, None, ~x2)
    >>> p == PartialFunction.from_points(["000", "100"], ["010", "011", "110"])
    True
    """

    __slots__ = ("_keys", "_listed", "_masks")

    def __init__(
        self, names: Names, masks: tuple[int, int] | None = None, listed: tuple[np.ndarray, np.ndarray] | None = None
    ) -> None:
        """Use the ``from_`` constructors: this one takes the library's internal forms."""
        if type(names) is not tuple or not (masks or listed):
            raise InputError("make a PartialFunction with from_table, from_points or from_minterms")
        self._names, self._masks, self._listed = names, masks, listed
        self._keys: np.ndarray | None = None

    @classmethod
    def from_table(cls, table: Any, variables: Variables = None) -> PartialFunction:
        """From a truth vector in which x, - or None marks an undefined row."""
        n, true, undefined = inputs.truth_vector(table, partial=True)
        return cls(naming.checked_names(variables, n), (true, tables.full(n) ^ true ^ undefined))

    @classmethod
    def from_minterms(
        cls, minterms: Iterable[Any], variables: int | Iterable[Variable], dont_cares: Iterable[Any] = ()
    ) -> PartialFunction:
        """From the true rows and the undefined rows, as row numbers or points. The other rows are false."""
        n = len(names := inputs.counted_names(variables, table=True))
        true = tables.from_rows(inputs.minterm_rows(minterms, n), n)
        undefined = tables.from_rows(inputs.minterm_rows(dont_cares, n, "dont_cares"), n)
        if both := true & undefined:
            raise InputError(f"row {both.bit_length() - 1} is in both minterms and dont_cares; remove it from one")
        return cls(names, (true, tables.full(n) ^ true ^ undefined))

    @classmethod
    def from_points(
        cls, true_points: Iterable[Any], false_points: Iterable[Any], variables: Variables = None
    ) -> PartialFunction:
        """From listed points of any width. No table is built."""
        sides = inputs.point_matrix(true_points, "true_points"), inputs.point_matrix(false_points, "false_points")
        widths = {side.shape[1] for side in sides if any(side.shape)}
        if len(widths) > 1:
            raise InputError(
                f"true_points have {sides[0].shape[1]} entries and false_points {sides[1].shape[1]}; all need the same"
            )
        names = naming.checked_names(variables, min(widths, default=None))
        matrix = np.concatenate([side.reshape(len(side), len(names)) for side in sides])
        values = np.arange(len(matrix)) < len(sides[0])
        _, first, group = np.unique(points.keys(matrix), return_index=True, return_inverse=True)
        if (clash := values[first][group] != values).any():
            point = brief(tuple(matrix[clash.argmax()].tolist()))
            raise InputError(f"the point {point} is listed as both true and false; remove it from one list")
        return cls(names, listed=(matrix[first], values[first]))

    @property
    def masks(self) -> tuple[int, int]:
        """The true rows and the false rows, each as an integer whose bit r is row r."""
        if self._masks is None:
            tables.require_table(self.arity)
            rows, values = points.to_rows(self.listed[0]), self.listed[1]
            self._masks = tables.from_rows(rows[values], self.arity), tables.from_rows(rows[~values], self.arity)
        return self._masks

    @property
    def listed(self) -> tuple[np.ndarray, np.ndarray]:
        """The defined points in row order, as a read-only matrix of 0 and 1, and their values as an array of bool."""
        if self._listed is None:
            tables.require_listed(self.size)
            true, false = self.masks
            rows = tables.to_rows(true | false, self.arity)
            self._listed = points.from_rows(rows, self.arity), tables.values_at(true, self.arity, rows)
        for array in self._listed:
            array.flags.writeable = False
        return self._listed

    @property
    def size(self) -> int:
        """The number of defined points."""
        return len(self._listed[1]) if self._listed else self.count(1) + self.count(0)

    def count(self, value: int = 1) -> int:
        """The number of true points, or of false ones."""
        value = inputs.bit(value, "value")
        return int((self._listed[1] == value).sum()) if self._listed else self.masks[1 - value].bit_count()

    @property
    def true_points(self) -> tuple[Point, ...]:
        """The true points, in row order."""
        return points.to_tuples(self.listed[0][self.listed[1]])

    @property
    def false_points(self) -> tuple[Point, ...]:
        """The false points, in row order."""
        return points.to_tuples(self.listed[0][~self.listed[1]])

    @property
    def table(self) -> str:
        """The truth vector, with x in the undefined rows."""
        true, false = (tables.to_array(mask, 1 << self.arity) for mask in self.masks)
        return np.frombuffer(b"x01", np.uint8)[2 * true + false].tobytes().decode()

    def __call__(self, *point: Any) -> int | None:
        """The value at a point, or None where the function is undefined."""
        point = inputs.called_point(point, self._names)
        if self._masks:
            true, false = (tables.value_at(mask, tables.row_of(point)) for mask in self._masks)
            return true if true or false else None
        if self._keys is None:
            self._keys = points.keys(self.listed[0])
        key = points.keys(np.array([point], np.uint8))[0]
        index = np.searchsorted(self._keys, key)
        return int(self.listed[1][index]) if index < self.size and self._keys[index] == key else None

    def completed(self, value: int) -> BooleanFunction:
        """The total function that has ``value`` wherever this one is undefined."""
        if self._masks or self.arity <= ALWAYS_TABLE:
            rest = BooleanFunction(self._names, self.masks[inputs.bit(value, "value")])
        else:
            rest = BooleanFunction.from_minterms(
                self.false_points if inputs.bit(value, "value") else self.true_points, self._names
            )
        return ~rest if inputs.bit(value) else rest

    def sop(self, canonical: bool = False) -> Any:
        """An irredundant sum of primes that uses the don't-cares, with the fewest terms up to 6 inputs.

        With ``canonical``, the sum of the true minterms.
        """
        return self.completed(0).sop(canonical) if canonical else symbolic.write_cover(self.products(1), self._names, 1)

    def pos(self, canonical: bool = False) -> Any:
        """The same as :meth:`sop` for a product of sums."""
        return self.completed(1).pos(canonical) if canonical else symbolic.write_cover(self.products(0), self._names, 0)

    def products(self, value: int) -> list[covers.Product]:
        """The compact cover of the points with this value.

        :meta private:
        """
        if self.arity > ALWAYS_TABLE and self.size << 10 < 1 << self.arity:
            matrix, values = self.listed
            return covers.of_points(matrix[values == value], matrix[values != value])
        needed, barred = self.masks[1 - value], self.masks[value]
        return covers.compact(Table(needed, self.arity), needed, barred ^ tables.full(self.arity))

    def __invert__(self) -> PartialFunction:
        masks, listed = self._masks, self._listed
        return PartialFunction(self._names, masks and (masks[1], masks[0]), listed and (listed[0], ~listed[1]))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PartialFunction):
            return NotImplemented
        if self._names != other._names:
            return False
        if self._masks or other._masks:
            return self.masks == other.masks
        return all(map(np.array_equal, self.listed, other.listed))

    def __hash__(self) -> int:
        return hash((self._names, self.masks if self.arity <= ALWAYS_TABLE else (self.count(1), self.count(0))))

    def __bool__(self) -> NoReturn:
        raise TypeError("a partial function has no truth value; use count() to test it")

    def __reduce__(self) -> tuple[Any, ...]:
        return PartialFunction, (self._names, None, self._listed) if self._masks is None else (self._names, self._masks)

    def __repr__(self) -> str:
        text, ending = "", naming.variables_argument(self._names)
        if self.arity <= 8:
            text = f"from_table({self.table!r}{ending})"
        elif 0 < self.size * self.arity < MAX_REPR:
            sides = (["".join(map(str, point)) for point in side] for side in (self.true_points, self.false_points))
            text = f"from_points({', '.join(map(repr, sides))}{ending})"
        if 0 < len(text) < MAX_REPR:
            return f"PartialFunction.{text}"
        return f"<PartialFunction of {self.arity} variables: {self.count(1)} true and {self.count(0)} false points>"

    def _latex(self, printer: Any = None) -> str:
        if self.size > 1 << 16:
            return rf"\text{{{repr(self).strip('<>')}}}"
        matrix, values = self.listed
        header = [*shortened([latex_name(name) for name in self._names], r"\cdots", 12), "f"]
        shown = range(self.size) if self.size <= MAX_SHOWN else [*range(MAX_SHOWN), *range(-MAX_SHOWN, 0)]
        rows = [[*shortened(list(map(str, matrix[i].tolist())), r"\cdots", 12), str(int(values[i]))] for i in shown]
        return latex_table(header, rows, "c" * (len(header) - 1) + "|c")
