"""Partial Boolean functions: true at some points, false at others, and undefined at the rest."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend import covers, points, tables
from thelma_sym._backend.diagrams.building import variable_order
from thelma_sym._backend.diagrams.form import ordered_diagram
from thelma_sym._backend.forms import Table
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.tables import Point
from thelma_sym.core import inputs, truth_vectors
from thelma_sym.core import names as naming
from thelma_sym.core.base import ALWAYS_TABLE, FunctionBase
from thelma_sym.core.display import MAX_REPR, MAX_SHOWN, latex_name, latex_table, latex_text, rebuilding, shortened
from thelma_sym.core.function import BooleanFunction, as_operand, checked_replacements, matched_pair
from thelma_sym.core.inputs import Minterms, PointLike, Points
from thelma_sym.core.names import Names, Variable, Variables
from thelma_sym.core.truth_vectors import TruthVector
from thelma_sym.errors import InputError, brief

if TYPE_CHECKING:
    from thelma_sym.core.coercion import FunctionLike

#: A function is sparse if it has more inputs than this, so that its tables take over 512 bytes, ...
_DENSE_INPUTS = 12
#: ... and is defined at fewer than one row in this many, about where a list of points gets smaller than two tables.
_SPARSE_RATIO = 16
#: A notebook shows the points of a function only if there are at most this many to list.
_MAX_LISTED_FOR_DISPLAY = 1 << 16


class PartialFunction(FunctionBase):
    """A Boolean function with don't-cares, of any width: two tables, two formulas, or a list of points.

    The constructor takes the tables of the true and of the false rows, each an integer whose bit r is row r.

    >>> p = PartialFunction.from_table("1x001x0x")
    >>> p(0, 0, 0), p(0, 0, 1), p.sop()
    (1, None, ~x2)
    >>> p == PartialFunction.from_points(["000", "100"], ["010", "011", "110"])
    True
    """

    _is_listed = False  # whether it was given as a list of points, and not by its sides

    def __init__(self, variables: int | Iterable[Variable], masks: tuple[int, int]) -> None:
        if not isinstance(masks, (tuple, list)) or len(masks) != 2:
            raise InputError(f"masks must be two integers, the true rows and the false rows, not {brief(masks)}")
        true = BooleanFunction(variables, masks[0])
        false = BooleanFunction(true.names, masks[1])
        if both := true.bits & false.bits:
            raise InputError(f"row {both.bit_length() - 1} is both true and false; remove it from one of the masks")
        self.__dict__.update(names=true.names, sides=(true, false))

    @staticmethod
    def of_sides(true: BooleanFunction, false: BooleanFunction) -> PartialFunction:
        """For the library's own results: two disjoint functions of the same variables. It checks nothing.

        :meta private:
        """
        return PartialFunction.unchecked(names=true.names, sides=(true, false))

    @staticmethod
    def of_listed(names: Names, matrix: np.ndarray, values: np.ndarray) -> PartialFunction:
        """For the library's own results: distinct points in row order, with their values. It checks nothing.

        :meta private:
        """
        matrix.flags.writeable = values.flags.writeable = False
        return PartialFunction.unchecked(names=names, listed=(matrix, values), _is_listed=True)

    @classmethod
    def from_table(cls, table: TruthVector, variables: Variables = None) -> PartialFunction:
        """From a truth vector in which x, - or None marks an undefined row."""
        n, true, undefined = truth_vectors.truth_vector(table, partial=True)
        false = tables.full(n) ^ true ^ undefined
        names, own = truth_vectors.table_names(table, variables, n)
        return cls.of_sides(BooleanFunction.of(own, true), BooleanFunction.of(own, false))._over(names)

    @classmethod
    def from_minterms(
        cls, minterms: Minterms, variables: int | Iterable[Variable], dont_cares: Minterms = ()
    ) -> PartialFunction:
        """From the true rows and the undefined rows, as row numbers, points or cubes. The other rows are false."""
        true = BooleanFunction.from_minterms(minterms, variables)
        undefined = BooleanFunction.of_rows(true.names, *inputs.rows_and_cubes(dont_cares, true.names, "dont_cares"))
        if not true.implies(~undefined):
            row = tables.row_of(next((true & undefined).points()))
            raise InputError(f"row {brief(row)} is in both minterms and dont_cares; remove it from one")
        return cls.of_sides(true, ~(true | undefined))

    @classmethod
    def from_sides(cls, true: FunctionLike, false: FunctionLike, variables: Variables = None) -> PartialFunction:
        """From two formulas, or other total functions, that say where it is true and where it is false.

        >>> PartialFunction.from_sides("a & b", "~a & ~b").table
        '0xx1'
        """
        on, off = as_operand(true, "true"), as_operand(false, "false")
        if variables is not None:
            names = naming.checked_names(variables)
            on, off = (_over_given(side, names) for side in (on, off))
        elif naming.is_unnamed(on.names):
            off, on = matched_pair(off, on)
        else:
            on, off = matched_pair(on, off)
        if not on.implies(~off):
            both = next((on & off).points())
            raise InputError(f"the point {brief(both)} would be both true and false; take it out of one side")
        return cls.of_sides(on, off)

    @classmethod
    def from_points(cls, true_points: Points, false_points: Points, variables: Variables = None) -> PartialFunction:
        """From listed points of any width. No table is built. The labels of a DataFrame name the variables."""
        names, sides = inputs.named_matrices({"true_points": true_points, "false_points": false_points}, variables)
        matrix = np.concatenate(sides)
        values = np.arange(len(matrix)) < len(sides[0])
        _, first, group = np.unique(points.keys(matrix), return_index=True, return_inverse=True)
        if (clash := values[first][group] != values).any():
            point = brief(tuple(matrix[clash.argmax()].tolist()))
            raise InputError(f"the point {point} is listed as both true and false; remove it from one list")
        return cls.of_listed(names, matrix[first], values[first])

    @cached_property
    def sides(self) -> tuple[BooleanFunction, BooleanFunction]:
        rows, values = points.to_rows(self.listed[0]), self.listed[1]
        true, false = (BooleanFunction.of_rows(self.names, rows[side].tolist()) for side in (values, ~values))
        return true, false

    @cached_property
    def listed(self) -> tuple[np.ndarray, np.ndarray]:
        matrix, values = super().listed
        matrix.flags.writeable = values.flags.writeable = False
        return matrix, values

    @cached_property
    def _keys(self) -> np.ndarray:
        return points.keys(self.listed[0])

    @property
    def _has_formulas(self) -> bool:
        return not self._is_listed and not all(side.is_tabular for side in self.sides)

    @property
    def is_sparse(self) -> bool:
        if self.arity <= _DENSE_INPUTS or self._has_formulas:
            return False
        return self.arity > tables.MAX_TABLE_INPUTS or self.size * _SPARSE_RATIO < 1 << self.arity

    @property
    def is_tabular(self) -> bool:
        """Whether to compute on the packed tables."""
        return self.arity <= _DENSE_INPUTS or not (self._has_formulas or self.is_sparse)

    @cached_property
    def size(self) -> int:
        return self.count(1) + self.count(0)

    def count(self, value: int = 1) -> int:
        value = inputs.bit(value, "value")
        return int((self.listed[1] == value).sum()) if self._is_listed else self.sides[1 - value].count()

    @property
    def true_points(self) -> tuple[Point, ...]:
        """The true points, in row order."""
        matrix, values = self.listed
        return points.to_tuples(matrix[values])

    @property
    def false_points(self) -> tuple[Point, ...]:
        """The false points, in row order."""
        matrix, values = self.listed
        return points.to_tuples(matrix[~values])

    @property
    def table(self) -> str:
        """The truth vector, with x in the undefined rows."""
        true, false = (tables.to_array(mask, 1 << self.arity) for mask in self.masks)
        return np.frombuffer(b"x01", np.uint8)[2 * true + false].tobytes().decode()

    def __call__(self, *point: int | PointLike) -> int | None:
        """The value at a point, or None where the function is undefined."""
        values = inputs.called_point(point, self.names)
        if not self._is_listed:
            true, false = self.sides
            return 1 if true.at(values) else 0 if false.at(values) else None
        key = points.keys(np.array([values], np.uint8))[0]
        index = np.searchsorted(self._keys, key)
        return int(self.listed[1][index]) if index < self.size and self._keys[index] == key else None

    def completed(self, value: int) -> BooleanFunction:
        true, false = self.sides
        return ~false if inputs.bit(value, "value") else true

    def products(self, value: int) -> list[covers.Product]:
        if self.arity > ALWAYS_TABLE and self.is_sparse:
            matrix, values = self.listed
            return covers.of_points(matrix[values == value], matrix[values != value])
        needed, barred = self.sides[1 - value], self.sides[value]
        if not self._has_formulas:
            return covers.compact(Table(needed.bits, self.arity), needed.bits, (~barred).bits)
        suggested = variable_order(Formula("or", (needed.formula, barred.formula)), self.names)
        order = list(map(self.names.index, suggested))
        lower, upper = (ordered_diagram(formula, self.names, order) for formula in (needed.formula, ~barred.formula))
        return covers.compact(lower, lower.root, upper.root)

    def substitute(self, replacements: Mapping[Variable, FunctionLike]) -> PartialFunction:
        new = checked_replacements(replacements, self.names)
        if self._is_listed and not any(g.arity for g in new.values()):
            # Under constants a list stays a list, which realize decides many times faster than two formulas.
            matrix, values = self.listed
            rows = (matrix[:, list(new)] == [g.bits for g in new.values()]).all(axis=1)
            kept = [i for i in range(self.arity) if i not in new]
            return self.of_listed(tuple(self.names[i] for i in kept), matrix[rows][:, kept], values[rows])
        by_name = {self.names[i]: g for i, g in new.items()}
        return self.of_sides(*(side.substitute(by_name) for side in self.sides))

    def _rewired(self, names: Names, sources: Names, negated: Sequence[int] = ()) -> PartialFunction:
        if not self._is_listed or len(names) > self.arity:
            return self.of_sides(*(side._rewired(names, sources, negated) for side in self.sides))
        matrix, values = self.listed
        if names == sources and not negated:
            return self.of_listed(names, matrix, values)
        column = {name: i for i, name in enumerate(sources)}
        matrix = (matrix ^ np.isin(np.arange(self.arity), negated))[:, [column[name] for name in names]]
        order = np.argsort(points.keys(matrix))
        return self.of_listed(names, matrix[order], values[order])

    def __invert__(self) -> PartialFunction:
        if self._is_listed:
            return self.of_listed(self.names, self.listed[0], ~self.listed[1])
        return self.of_sides(*self.sides[::-1])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PartialFunction):
            return NotImplemented
        if self.is_sparse and other.is_sparse:
            return self.names == other.names and all(map(np.array_equal, self.listed, other.listed))
        return self.names == other.names and self.sides == other.sides

    def __hash__(self) -> int:
        return hash((self.names, self.masks if self.arity <= ALWAYS_TABLE else (self.count(1), self.count(0))))

    def __reduce__(self) -> tuple[object, ...]:
        return (self.of_listed, (self.names, *self.listed)) if self.is_sparse else (self.of_sides, self.sides)

    def __repr__(self) -> str:
        summary, ending = self._summary(), naming.variables_argument(self.names)
        if self._has_formulas:
            true, false = self.sides
            return rebuilding(f"PartialFunction.from_sides({true!r}, {false!r})", f"{summary}, given by two formulas")
        summary += f": {self.count(1)} true and {self.count(0)} false points"
        if self.arity <= 8:
            return rebuilding(f"PartialFunction.from_table({self.table!r}{ending})", summary)
        if not 0 < self.size * self.arity < MAX_REPR:
            return f"<{summary}>"
        on, off = (list(map(points.digits, side)) for side in (self.true_points, self.false_points))
        return rebuilding(f"PartialFunction.from_points({on}, {off}{ending})", summary)

    def _latex(self, printer: object = None) -> str:
        if self._has_formulas:
            return latex_text(f"{self._summary()}, given by two formulas")
        if self.size > _MAX_LISTED_FOR_DISPLAY:
            return latex_text(repr(self).strip("<>"))
        matrix, values = self.listed
        header = [*shortened([latex_name(name) for name in self.names], r"\cdots", 12), "f"]
        shown = range(self.size) if self.size <= MAX_SHOWN else [*range(MAX_SHOWN), *range(-MAX_SHOWN, 0)]
        rows = [[*shortened(list(map(str, matrix[i].tolist())), r"\cdots", 12), str(int(values[i]))] for i in shown]
        return latex_table(header, rows, "c" * (len(header) - 1) + "|c")


def _over_given(f: BooleanFunction, names: Names) -> BooleanFunction:
    """The function of these variables, which name its inputs if those were never named."""
    return f.rename(names) if naming.is_unnamed(f.names) and f.arity == len(names) else f.over(names)
