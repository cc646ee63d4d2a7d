"""Total Boolean functions.

A function holds a packed table, a formula, or both. It computes on the table if it was given one or has few inputs, and
otherwise on a decision diagram. Each is made from the formula when it is first needed.
"""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend import covers, form_choice, formula_comparison, points, tables, transforms
from thelma_sym._backend.evaluation import Columns, Tables
from thelma_sym._backend.forms import Form, Table
from thelma_sym._backend.formula import Formula, constant, sum_of_products, variable
from thelma_sym._backend.numbers import natural
from thelma_sym._backend.tables import Point
from thelma_sym.core import inputs, printing, readings, symbolic, truth_vectors
from thelma_sym.core import names as naming
from thelma_sym.core.base import ALWAYS_TABLE, FunctionBase
from thelma_sym.core.inputs import Minterms, PointLike, Points
from thelma_sym.core.names import Names, Variable, Variables, by_variable
from thelma_sym.core.truth_vectors import TruthVector
from thelma_sym.errors import InputError, brief

if TYPE_CHECKING:
    from flint import nmod_mpoly
    from sympy import Expr, Poly
    from sympy.logic.boolalg import Boolean

    from thelma_sym.core.coercion import FunctionLike

#: Past this many inputs a search gains much from knowing how a function was written, so operators keep the formula.
_STRUCTURE_MATTERS = 12


class Operand:
    """A value that stands for a total function, which ``&``, ``|`` and ``^`` combine with another."""

    def __and__(self, other: FunctionLike) -> BooleanFunction:
        return _combined("and", self, other)

    def __or__(self, other: FunctionLike) -> BooleanFunction:
        return _combined("or", self, other)

    def __xor__(self, other: FunctionLike) -> BooleanFunction:
        return _combined("xor", self, other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__


class BooleanFunction(FunctionBase, Operand):
    """A Boolean function of named variables, of any width.

    The constructor takes the variables, or their number, and the table as an integer whose bit r is row r. Two
    functions are equal when they have the same variables in the same order, and the same values.

    >>> f = BooleanFunction.from_expr("a & (b | c)")
    >>> f.table, f(1, 0, 1), f.polynomial.as_expr()
    ('00000111', 1, a*b*c + a*b + a*c)
    >>> f == BooleanFunction.from_table("00000111", variables="a b c")
    True
    """

    _formula: Formula | None = None

    def __init__(self, variables: int | Iterable[Variable], bits: int) -> None:
        names, bits = inputs.counted_names(variables, table=True), natural(bits, "bits")
        if bits.bit_length() > (rows := 1 << len(names)):
            raise InputError(f"bits has {bits.bit_length()} binary digits, but {len(names)} inputs have {rows} rows")
        self.__dict__.update(names=names, bits=bits)

    @staticmethod
    def of(names: Names, definition: int | Formula) -> BooleanFunction:
        """For the library's own results: a packed table, or a formula over these names. It checks nothing.

        :meta private:
        """
        if isinstance(definition, Formula):
            return BooleanFunction.unchecked(names=names, _formula=definition)
        return BooleanFunction.unchecked(names=names, bits=definition)

    @staticmethod
    def of_rows(names: Names, rows: Sequence[int], cubes: Sequence[covers.Product] = ()) -> BooleanFunction:
        """The function that is true at these row numbers and in these cubes. It checks nothing.

        :meta private:
        """
        n = len(names)
        if n <= (ALWAYS_TABLE if cubes else tables.MAX_TABLE_INPUTS):
            in_cubes = Tables(names).evaluate(sum_of_products(cubes, names)) if cubes else 0
            return BooleanFunction.of(names, tables.from_rows(rows, n) | in_cubes)
        minterms = [tuple(enumerate(tables.point_of(row, n))) for row in rows]
        return BooleanFunction.of(names, sum_of_products([*cubes, *minterms], names))

    @classmethod
    def from_expr(cls, expr: str | bool | Boolean, variables: int | Variables = None) -> BooleanFunction:
        """From sympy logic or text: logic, textbook notation, inequalities such as ``a + b >= 2``, weighted rules."""
        names = None if variables is None else inputs.counted_names(variables)
        formula = readings.parse(expr, names) if isinstance(expr, str) else symbolic.read_logic(expr)
        return cls.of(naming.inferred_names(formula.names(), names), formula)

    @classmethod
    def from_polynomial(
        cls, polynomial: str | Expr | Poly | nmod_mpoly, variables: Variables = None
    ) -> BooleanFunction:
        """From a polynomial over GF(2): a sympy expression or Poly, a flint nmod_mpoly, or text."""
        if isinstance(polynomial, str):
            formula = readings.parse_polynomial(polynomial)
        else:
            formula, generators = symbolic.read_polynomial(polynomial)
            variables = generators if variables is None else variables
        return cls.of(naming.inferred_names(formula.names(), variables), formula)

    @classmethod
    def from_table(cls, table: TruthVector, variables: Variables = None) -> BooleanFunction:
        """From a truth vector: a string, sequence or array of 0 and 1, with the first variable as the high bit."""
        n, bits, _ = truth_vectors.truth_vector(table)
        names, own = truth_vectors.table_names(table, variables, n)
        return cls.of(own, bits)._over(names)

    @classmethod
    def from_int(cls, bits: int, variables: int | Iterable[Variable]) -> BooleanFunction:
        """From an integer whose bit r is row r. ``variables`` is a list of them, or their number."""
        return cls(variables, bits)

    @classmethod
    def from_minterms(cls, minterms: Minterms, variables: int | Iterable[Variable]) -> BooleanFunction:
        """From the true rows, as row numbers, points, or cubes such as ``"1-"`` and ``{"p": 1}``.

        ``variables`` is a list of them, or their number.
        """
        names = inputs.counted_names(variables)
        return cls.of_rows(names, *inputs.rows_and_cubes(minterms, names, "minterms"))

    @classmethod
    def from_minimal_true_points(cls, points: Points, variables: Variables = None) -> BooleanFunction:
        """The monotone function that is true at and above the given points."""
        names, (matrix,) = inputs.named_matrices({"points": points}, variables)
        products = [tuple((i, 1) for i in row.nonzero()[0].tolist()) for row in matrix]
        return cls.of(names, sum_of_products(products, names))

    @classmethod
    def from_callable(cls, function: Callable[..., object], variables: int | Variables = None) -> BooleanFunction:
        """From a function of n arguments, each 0 or 1. By default the variables are named after its parameters.

        Variables that are its parameters, in any order, go to them by name. Other variables go to them in order.
        """
        names, arguments = inputs.callable_names(function, variables)
        values = [function(*point) for point in itertools.product((0, 1), repeat=len(names))]
        return cls.from_table(values, arguments).over(names)

    @classmethod
    def constant(cls, value: int, variables: int | Iterable[Variable] = 0) -> BooleanFunction:
        """The constant 0 or 1. ``variables`` is a list of them, or their number."""
        return cls.of(inputs.counted_names(variables), constant(inputs.bit(value, "value")))

    @cached_property
    def bits(self) -> int:
        """The truth table as an integer whose bit r is row r."""
        return Tables(self.names).evaluate(self.formula)

    @property
    def formula(self) -> Formula:
        """The definition, in the library's internal form.

        :meta private:
        """
        return self._formula or Formula("table", list(map(variable, self.names)), self.bits)

    @cached_property
    def form(self) -> Form:
        """The table or the diagram on which to compute.

        :meta private:
        """
        return Table(self.bits, self.arity) if self.is_tabular else form_choice.form_of(self.formula, self.names)

    @property
    def is_tabular(self) -> bool:
        """Whether to compute on the packed table."""
        return self._formula is None or len(self.names) <= ALWAYS_TABLE

    @property
    def sides(self) -> tuple[BooleanFunction, BooleanFunction]:
        return self, ~self

    @property
    def table(self) -> str:
        """The truth vector, row 0 first."""
        return tables.to_text(self.bits, self.arity)

    @property
    def polynomial(self) -> Poly:
        """The algebraic normal form, as a sympy Poly over GF(2)."""
        return symbolic.write_polynomial(dict.fromkeys(map(tables.row_of, self._monomials()), 1), self.names, 2)

    @property
    def multilinear(self) -> Poly:
        """The sympy Poly over QQ, of degree at most 1 in each variable, that has the function's values on 0 and 1."""
        transforms.require_inputs(self.arity)
        coefficients = transforms.real_coefficients(self.bits, self.arity, bipolar=False)
        covers.require_terms(len(rows := np.flatnonzero(coefficients)))
        return symbolic.write_polynomial(dict(zip(rows.tolist(), coefficients[rows].tolist())), self.names, None)

    @property
    def flint_polynomial(self) -> nmod_mpoly:
        """The algebraic normal form, as a flint nmod_mpoly."""
        return symbolic.write_flint_polynomial(self._monomials(), self.names)

    @property
    def degree(self) -> int:
        """The algebraic degree: that of the polynomial, and 0 for both constants."""
        return self.form.coefficients().heaviest()

    def _monomials(self) -> Iterator[Point]:
        coefficients = self.form.coefficients()
        covers.require_terms(coefficients.count())
        return coefficients.points(1)

    @property
    def expr(self) -> Boolean:
        """The function as sympy logic: the expression that defined it, or else :meth:`sop`."""
        if self.is_tabular and not printing.is_plain_logic(self.formula):
            return self.sop()
        return printing.as_sympy(self.formula, self.names)

    def products(self, value: int) -> list[covers.Product]:
        side = self.form.side(value)
        return covers.compact(self.form, side, side)

    def count(self, value: int = 1) -> int:
        true = self.form.count()
        return true if inputs.bit(value, "value") else self.size - true

    def completed(self, value: int) -> BooleanFunction:
        return self

    def points(self, value: int = 1) -> Iterator[Point]:
        """The true points, or the false ones, lazily."""
        return self.form.points(inputs.bit(value, "value"))

    def minterms(self) -> list[int]:
        """The numbers of the true rows, ascending."""
        tables.require_listed(self.count())
        if self.arity <= tables.MAX_TABLE_INPUTS:
            return tables.to_rows(self.bits, self.arity).tolist()
        return sorted(map(tables.row_of, self.points()))

    def __call__(self, *point: int | PointLike) -> int:
        """The value at a point, given as arguments, as one sequence, or by name in a mapping or a Series."""
        return self.at(inputs.called_point(point, self.names))

    def at(self, point: Point) -> int:
        """The value at a tuple of 0 and 1. It checks nothing.

        :meta private:
        """
        if self.is_tabular:
            return tables.value_at(self.bits, tables.row_of(point))
        return Columns(1, dict(zip(self.names, point))).evaluate(self.formula)

    def values_at(self, matrix: np.ndarray) -> np.ndarray:
        """The value at each row of a matrix of 0 and 1, as an array of bool. It checks nothing.

        :meta private:
        """
        if self.is_tabular:
            return tables.values_at(self.bits, self.arity, points.to_rows(matrix)).view(bool)
        columns = dict(zip(self.names, map(tables.from_array, np.ascontiguousarray(matrix.T))))
        return tables.to_array(Columns(len(matrix), columns).evaluate(self.formula), len(matrix)).view(bool)

    def substitute(self, replacements: Mapping[Variable, FunctionLike]) -> BooleanFunction:
        """Replace variables, all at once, by 0, 1, other variables, expressions or functions.

        >>> BooleanFunction.from_expr("a & b").substitute({"a": "b ^ c"}).sop()
        b & ~c
        """
        new = checked_replacements(replacements, self.names)
        kept = tuple(name for i, name in enumerate(self.names) if i not in new)
        if self.is_tabular and not any(g.arity for g in new.values()):
            bits = self.bits
            for dropped, i in enumerate(sorted(new)):
                bits = tables.drop(bits, self.arity - dropped, i - dropped, new[i].bits)
            return self.of(kept, bits)
        names = naming.after_substitution(self.names, [*kept, *(name for g in new.values() for name in g.names)])
        return _derived(names, self.formula.substituted({self.names[i]: g.formula for i, g in new.items()}), self)

    def _rewired(self, names: Names, sources: Names, negated: Sequence[int] = ()) -> BooleanFunction:
        if sources == self.names and not negated:
            if names == sources:
                return self.of(names, self._formula or self.bits)
            return _derived(names, self.formula, self)
        if self.is_tabular:
            bits = tables.flip(self.bits, self.arity, *negated) if negated else self.bits
            return self.of(sources, bits)._over(names)
        literals = list(map(variable, sources))
        for i in negated:
            literals[i] = ~literals[i]
        return self.of(names, self.formula.substituted(dict(zip(self.names, literals))))

    def implies(self, other: FunctionLike) -> bool:
        """Whether ``other`` is true wherever this function is. Variables are matched as in :func:`equivalent`."""
        f, g = matched_pair(self, as_operand(other, "other"))
        return not f.bits & ~g.bits if f.is_tabular or g.is_tabular else formula_comparison.implies(f, g)

    def __invert__(self) -> BooleanFunction:
        return self.of(self.names, self.bits ^ tables.full(self.arity) if self.is_tabular else ~self.formula)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BooleanFunction):
            return NotImplemented
        if self.names != other.names:
            return False
        if self.is_tabular or other.is_tabular:
            return self.bits == other.bits
        return self._formula is other._formula or formula_comparison.are_equal(self, other)

    def __hash__(self) -> int:
        values = self.bits if self.arity <= ALWAYS_TABLE else formula_comparison.sample(self.formula, self.names)
        return hash((self.names, values))

    def __reduce__(self) -> tuple[object, ...]:
        return self.of, (self.names, self._formula or self.bits)

    def __repr__(self) -> str:
        call = printing.constructor(self.formula, self.names)
        return f"BooleanFunction.{call}" if call else f"<{self._summary()}>"

    def _latex(self, printer: object = None) -> str:
        return printing.latex_mapping(self.formula, self.names)


def matched_pair(f: BooleanFunction, g: BooleanFunction) -> tuple[BooleanFunction, BooleanFunction]:
    """The two functions over the union of their variables, after those of g are matched with those of f."""
    if f.names == g.names:
        return f, g
    sources = naming.matched(g.names, f.names)
    names = naming.union(f.names, sources)
    return f._over(names), g._rewired(names, sources)


def _combined(op: str, first: object, second: object) -> BooleanFunction:
    """The AND, OR or XOR of two operands, on the union of their variables."""
    if (f := _operand(first)) is None or (g := _operand(second)) is None:
        return NotImplemented
    names = naming.union(f.names, g.names)
    are_disjoint_halves = len(names) == 2 * f.arity == 2 * g.arity
    if are_disjoint_halves and f.arity > 1 and (naming.is_unnamed(f.names) or naming.is_unnamed(g.names)):
        raise InputError(
            f"the {f.arity} inputs of one operand were never named, and may be those of the other or further "
            "ones; name them with rename or variables"
        )
    if f.names != g.names or not f.is_tabular or not g.is_tabular:
        return _derived(names, Formula(op, (f.formula, g.formula)), f, g)
    result = f.of(names, getattr(operator, f"__{op}__")(f.bits, g.bits))
    if f.arity > _STRUCTURE_MATTERS and f._formula and g._formula:
        result._formula = Formula(op, (f._formula, g._formula))
    return result


def _derived(names: Names, formula: Formula, *parts: BooleanFunction) -> BooleanFunction:
    """The function of a formula over these parts. A large table stays one, as its diagram may be far larger."""
    from_table = any(f._formula is None and f.arity > ALWAYS_TABLE for f in parts)
    is_tabular = len(names) <= (tables.MAX_TABLE_INPUTS if from_table else ALWAYS_TABLE)
    return BooleanFunction.of(names, Tables(names).evaluate(formula) if is_tabular else formula)


def as_operand(value: FunctionLike, what: str) -> BooleanFunction:
    """The total function that an argument stands for, where 0 and 1 are the constants."""
    if (function := _operand(value)) is None:
        raise InputError(f"{what} must be 0, 1, an expression or a total function, not {brief(value)}")
    return function


def checked_replacements(replacements: Mapping[Variable, FunctionLike], names: Names) -> dict[int, BooleanFunction]:
    """The function that takes the place of each replaced variable, by the position of that variable."""
    given = by_variable(replacements)
    return {naming.position(names, name): as_operand(g, "a replacement") for name, g in given.items()}


def _operand(value: object) -> BooleanFunction | None:
    """The total function that a value stands for, or None if its type is none that stands for one."""
    if isinstance(value, BooleanFunction):
        return value
    value = inputs.native(value)
    if isinstance(function := getattr(value, "function", value), BooleanFunction):
        return function
    # An operand has no don't-cares, so an x in its text belongs to a name.
    is_vector_text = isinstance(value, str) and "x" not in value.lower() and truth_vectors.is_truth_vector(value)
    if is_vector_text or isinstance(value, (list, tuple, np.ndarray)):
        return BooleanFunction.from_table(value)
    if isinstance(value, str) or symbolic.is_symbolic(value):
        return from_symbolic(value)
    return BooleanFunction.of((), inputs.bit(value, "an operand")) if hasattr(value, "__int__") else None


def from_symbolic(value: str | Expr | Boolean | nmod_mpoly) -> BooleanFunction:
    """The function of logic or of a polynomial, whichever the text or the object is."""
    return BooleanFunction.from_polynomial(value) if symbolic.is_polynomial(value) else BooleanFunction.from_expr(value)
