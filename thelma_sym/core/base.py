"""What total and partial Boolean functions share.

Each is a set of true points and a set of false points, and is computed on in one of three ways: on packed tables
(``is_tabular``), on a list of its points (``is_sparse``), or else on the decision diagrams of its formulas.
"""

from __future__ import annotations

import operator
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NoReturn, Self

import numpy as np

from thelma_sym._backend import covers, points, tables
from thelma_sym.core import inputs, symbolic
from thelma_sym.core import names as naming
from thelma_sym.core.names import Names, Variable, Variables
from thelma_sym.core.values import Logical
from thelma_sym.errors import InputError, brief

if TYPE_CHECKING:
    from sympy.logic.boolalg import Boolean

    from thelma_sym.core.coercion import FunctionLike
    from thelma_sym.core.function import BooleanFunction

#: Up to this many inputs a table is never much slower than a diagram, and often much faster.
ALWAYS_TABLE = 20


class FunctionBase(Logical):
    """The operations of both :class:`BooleanFunction` and :class:`PartialFunction`."""

    @property
    @abstractmethod
    def sides(self) -> tuple[BooleanFunction, BooleanFunction]:
        """Two total functions: one that is true where this one is true, and one that is true where this is false."""

    @property
    def is_sparse(self) -> bool:
        """Whether to compute on the listed points."""
        return False

    @abstractmethod
    def count(self, value: int = 1) -> int:
        """The number of true points, or of false ones."""

    @abstractmethod
    def completed(self, value: int) -> BooleanFunction:
        """The total function that has ``value`` wherever this one is undefined."""

    @abstractmethod
    def products(self, value: int) -> list[covers.Product]:
        """An irredundant cover by primes of the points with this value, for the library's own use."""

    @abstractmethod
    def _rewired(self, names: Names, sources: Names, negated: Sequence[int] = ()) -> Self:
        """The function of ``names`` that feeds ``sources`` to the inputs of this one, and negates some by position."""

    @abstractmethod
    def substitute(self, replacements: Mapping[Variable, FunctionLike]) -> Self:
        """Replace variables, all at once, by 0, 1, other variables, expressions or functions."""

    @abstractmethod
    def __invert__(self) -> Self:
        """The function with true and false exchanged."""

    @property
    def size(self) -> int:
        """The number of points at which the function is defined."""
        return 1 << self.arity

    @property
    def is_total(self) -> bool:
        """Whether the function is defined everywhere."""
        return self.size == 1 << self.arity

    @property
    def masks(self) -> tuple[int, int]:
        """The true rows and the false rows, each as an integer whose bit r is row r."""
        tables.require_table(self.arity)
        true, false = self.sides
        return true.bits, false.bits

    @property
    def listed(self) -> tuple[np.ndarray, np.ndarray]:
        """The defined points in row order, as a matrix of 0 and 1, and their values as an array of bool."""
        tables.require_listed(self.size)
        if self.arity > tables.MAX_TABLE_INPUTS:
            true_points, false_points = (list(side.points()) for side in self.sides)
            matrix = np.array(true_points + false_points, np.uint8).reshape(-1, self.arity)
            order = np.argsort(points.keys(matrix))
            return matrix[order], order < len(true_points)
        true, false = self.masks
        rows = tables.to_rows(true | false, self.arity)
        return points.from_rows(rows, self.arity), tables.values_at(true, self.arity, rows)

    def _sympy_(self) -> Boolean:
        from sympy import SympifyError

        if not self.is_total:
            raise SympifyError("a function with undefined rows; its sop() or completed(0) is an expression")
        return symbolic.guarded(self.completed(0).expr)

    def _as_function(self) -> Self:
        return self

    def sop(self, canonical: bool = False) -> Boolean:
        """An irredundant sum of primes that uses any don't-cares, with the fewest terms up to 6 inputs.

        With ``canonical``, the sum of the true minterms.
        """
        return self._normal_form(1, canonical)

    def pos(self, canonical: bool = False) -> Boolean:
        """The same as :meth:`sop` for a product of sums."""
        return self._normal_form(0, canonical)

    def _normal_form(self, value: int, canonical: bool) -> Boolean:
        if not canonical:
            return symbolic.write_cover(self.products(value), self.names, value)
        covers.require_terms(self.count(value))
        minterms = (tuple(enumerate(point)) for point in self.sides[1 - value].points())
        return symbolic.write_cover(minterms, self.names, value)

    def cofactors(self, variable: Variable) -> tuple[Self, Self]:
        """The functions of the other variables that remain when ``variable`` is 0, and when it is 1."""
        return self.substitute({variable: 0}), self.substitute({variable: 1})

    def negate_inputs(self, variables: Variables = None) -> Self:
        """The function with the given inputs negated; by default, all of them."""
        places: Sequence[int] = range(self.arity)
        if variables is not None:
            places = [naming.position(self.names, name) for name in naming.checked_names(variables)]
        return self._rewired(self.names, self.names, places)

    def dual(self) -> Self:
        """The function ``~f(~x)``."""
        return ~self.negate_inputs()

    def rename(self, variables: Iterable[Variable] | Mapping[Variable, Variable]) -> Self:
        """The same table under new names: one for each variable, or a mapping from some of the old to the new."""
        if inputs.labels(variables) is not None and not isinstance(variables, tuple):
            changed = {naming.position(self.names, old): new for old, new in naming.by_variable(variables).items()}
            variables = [changed.get(i, name) for i, name in enumerate(self.names)]
        names = naming.checked_names(variables, self.arity)
        return self._rewired(names, names)

    def over(self, variables: Iterable[Variable]) -> Self:
        """The same function with its variables in another order, or among more variables."""
        return self._over(self.names if variables is self.names else naming.inferred_names(self.names, variables))

    def _over(self, names: Names) -> Self:
        # Equal names may still differ in being typed or made up, or in their symbols.
        is_same = names is self.names or (names == self.names and all(map(operator.is_, names, self.names)))
        return self if is_same else self._rewired(names, self.names)

    def permute(self, variables: Iterable[Variable]) -> Self:
        """The function of the same variables that feeds them to f in the given order.

        >>> from thelma_sym import as_function
        >>> as_function("a & ~b | c").permute("b c a").sop()
        a | (b & ~c)
        """
        names = () if isinstance(variables, Mapping) else naming.checked_names(variables, self.arity)
        if set(names) != set(self.names):
            raise InputError(f"variables must list {brief(self.names)} in some order; for new names use rename")
        return self._rewired(self.names, names)

    def __bool__(self) -> NoReturn:
        raise TypeError("a Boolean function has no truth value; use & | ~ to combine it, or count() to test it")
