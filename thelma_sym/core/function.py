"""Total Boolean functions: making, reading, transforming and combining them."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NoReturn

from thelma_sym._backend import covers, tables
from thelma_sym._backend.evaluation import Columns
from thelma_sym._backend.formula import Formula, constant, variable
from thelma_sym._backend.numbers import natural
from thelma_sym._backend.tables import Point
from thelma_sym.core import inputs, parsing, printing, symbolic
from thelma_sym.core import names as naming
from thelma_sym.core.defined import Defined
from thelma_sym.core.names import Variable
from thelma_sym.errors import InputError, brief

Variables = Iterable[Variable] | None


class BooleanFunction(Defined):
    """A Boolean function of named variables, of any width.

    Two functions are equal when they have the same variables in the same order, and the same values.

    >>> f = BooleanFunction.from_expr("a & (b | c)")
    >>> f.table, f(1, 0, 1), f.polynomial.as_expr()
    ('00000111', 1, a*b*c + a*b + a*c)
    >>> f == BooleanFunction.from_table("00000111", variables="a b c")
    True
    """

    __slots__ = ()

    @classmethod
    def from_expr(cls, expr: Any, variables: Variables = None) -> BooleanFunction:
        """From sympy logic or text. Linear inequalities, such as ``a + b + c >= 2``, may stand as atoms."""
        formula = parsing.parse_logic(expr) if isinstance(expr, str) else symbolic.read_logic(expr)
        return cls(naming.inferred_names(formula.names(), variables), formula)

    @classmethod
    def from_polynomial(cls, polynomial: Any, variables: Variables = None) -> BooleanFunction:
        """From a polynomial over GF(2): a sympy expression or Poly, a flint nmod_mpoly, or text."""
        if isinstance(polynomial, str):
            formula = parsing.parse_polynomial(polynomial)
        else:
            formula, generators = symbolic.read_polynomial(polynomial)
            variables = generators if variables is None else variables
        return cls(naming.inferred_names(formula.names(), variables), formula)

    @classmethod
    def from_table(cls, table: Any, variables: Variables = None) -> BooleanFunction:
        """From a truth vector: a string, sequence or array of 0 and 1, with the first variable as the high bit."""
        n, bits, _ = inputs.truth_vector(table)
        return cls(naming.checked_names(variables, n), bits)

    @classmethod
    def from_int(cls, bits: int, variables: int | Iterable[Variable]) -> BooleanFunction:
        """From an integer whose bit r is row r. ``variables`` is a list of them, or their number."""
        names = inputs.counted_names(variables, table=True)
        if (bits := natural(bits, "bits")).bit_length() > 1 << len(names):
            raise InputError(
                f"bits has {bits.bit_length()} binary digits, but {len(names)} inputs have {1 << len(names)} rows"
            )
        return cls(names, bits)

    @classmethod
    def from_minterms(cls, minterms: Iterable[Any], variables: int | Iterable[Variable]) -> BooleanFunction:
        """From the true rows, as row numbers or points. ``variables`` is a list of them, or their number."""
        names = inputs.counted_names(variables)
        n, rows = len(names), inputs.minterm_rows(minterms, len(names))
        if n <= tables.MAX_TABLE_INPUTS:
            return cls(names, tables.from_rows(rows, n))
        products = [tuple(enumerate(tables.point_of(row, n))) for row in rows]
        return cls(names, printing.cover_formula(products, map(variable, names)))

    @classmethod
    def from_minimal_true_points(cls, points: Iterable[Any], variables: Variables = None) -> BooleanFunction:
        """The monotone function that is true at and above the given points."""
        matrix = inputs.point_matrix(points, "points")
        names = naming.checked_names(variables, matrix.shape[1] if len(matrix) or variables is None else None)
        leaves = list(map(variable, names))
        return cls(
            names, Formula("or", [Formula("and", list(itertools.compress(leaves, row))) for row in matrix.tolist()])
        )

    @classmethod
    def from_callable(cls, function: Callable[..., Any], variables: int | Variables = None) -> BooleanFunction:
        """From a function of n arguments, each 0 or 1. By default the variables are named after its parameters."""
        names = inputs.callable_names(function, variables)
        values = itertools.starmap(function, itertools.product((0, 1), repeat=len(names)))
        return cls.from_table(list(values), names)

    @classmethod
    def constant(cls, value: int, variables: int | Iterable[Variable] = 0) -> BooleanFunction:
        """The constant 0 or 1. ``variables`` is a list of them, or their number."""
        return cls(inputs.counted_names(variables), constant(inputs.bit(value, "value")))

    @property
    def table(self) -> str:
        """The truth vector, row 0 first."""
        return tables.to_text(self.bits, self.arity)

    @property
    def polynomial(self) -> Any:
        """The algebraic normal form, as a sympy Poly over GF(2)."""
        return symbolic.write_polynomial(self._monomials(), self._names)

    @property
    def flint_polynomial(self) -> Any:
        """The algebraic normal form, as a flint nmod_mpoly."""
        return symbolic.write_flint_polynomial(self._monomials(), self._names)

    @property
    def degree(self) -> int:
        """The algebraic degree: that of the polynomial, and 0 for both constants."""
        return self.form.coefficients().heaviest()

    def _monomials(self) -> Iterator[Point]:
        coefficients = self.form.coefficients()
        covers.require_terms(coefficients.count())
        return coefficients.points(1)

    @property
    def expr(self) -> Any:
        """The function as sympy logic: the expression that defined it, or else :meth:`sop`."""
        if self.is_tabular and not printing.is_plain_logic(self.formula):
            return self.sop()
        return printing.as_sympy(self.formula, self._names)

    def sop(self, canonical: bool = False) -> Any:
        """An irredundant sum of primes, with the fewest terms up to 6 inputs; or the sum of all minterms."""
        return self._cover(1, canonical)

    def pos(self, canonical: bool = False) -> Any:
        """An irredundant product of sums, with the fewest terms up to 6 inputs; or the product of all maxterms."""
        return self._cover(0, canonical)

    def _cover(self, value: int, canonical: bool) -> Any:
        if not canonical:
            return symbolic.write_cover(self.products(value), self._names, value)
        covers.require_terms(self.count(value))
        return symbolic.write_cover((tuple(enumerate(point)) for point in self.points(value)), self._names, value)

    def products(self, value: int) -> list[covers.Product]:
        """The compact cover of the points with this value.

        :meta private:
        """
        side = self.form.side(value)
        return covers.compact(self.form, side, side)

    def count(self, value: int = 1) -> int:
        """The number of true points, or of false ones."""
        true = self.form.count()
        return true if inputs.bit(value, "value") else (1 << self.arity) - true

    def points(self, value: int = 1) -> Iterator[Point]:
        """The true points, or the false ones, lazily."""
        return self.form.points(inputs.bit(value, "value"))

    def minterms(self) -> list[int]:
        """The numbers of the true rows, ascending."""
        tables.require_listed(self.count())
        if self.arity <= tables.MAX_TABLE_INPUTS:
            return tables.to_rows(self.bits, self.arity).tolist()
        return sorted(map(tables.row_of, self.points()))

    def __call__(self, *point: Any) -> int:
        """The value at a point, given as arguments, as one sequence, or as a mapping from variables."""
        point = inputs.called_point(point, self._names)
        if self.is_tabular:
            return tables.value_at(self.bits, tables.row_of(point))
        return Columns(1, dict(zip(self._names, point))).evaluate(self.formula)

    def cofactors(self, variable: Variable) -> tuple[BooleanFunction, BooleanFunction]:
        """The functions of the other variables that remain when ``variable`` is 0, and when it is 1."""
        return self.substitute({variable: 0}), self.substitute({variable: 1})

    def substitute(self, replacements: Mapping[Variable, Any]) -> BooleanFunction:
        """Replace variables, all at once, by 0, 1, other variables, expressions or functions.

        >>> BooleanFunction.from_expr("a & b").substitute({"a": "b ^ c"}).sop()
        b & ~c
        """
        if not isinstance(replacements, Mapping):
            raise InputError(f"replacements must map variables to their values, not be {brief(replacements)}")
        by_place = {naming.position(self._names, name): _operand(new) for name, new in replacements.items()}
        if None in by_place.values():
            raise InputError(
                f"a replacement must be 0, 1, an expression or a total function, unlike one in {brief(replacements)}"
            )
        new: dict[int, Any] = by_place
        names = tuple(name for i, name in enumerate(self._names) if i not in new)
        if self.is_tabular and not any(g.arity for g in new.values()):
            bits = self.bits
            for dropped, i in enumerate(sorted(new)):
                bits = tables.drop(bits, self.arity - dropped, i - dropped, new[i].bits)
            return BooleanFunction(names, bits)
        used = {*names, *(name for g in new.values() for name in g.names)}
        names = (
            tuple(filter(used.__contains__, self._names)) if used <= set(self._names) else naming.inferred_names(used)
        )
        return self._derived(names, self.formula.substituted({self._names[i]: g.formula for i, g in new.items()}))

    def negate_inputs(self, variables: Variables = None) -> BooleanFunction:
        """The function with the given inputs negated; by default, all of them."""
        chosen = self._names if variables is None else naming.checked_names(variables)
        places = [naming.position(self._names, name) for name in chosen]
        if not self.is_tabular:
            return BooleanFunction(self._names, self.formula.substituted({name: ~variable(name) for name in chosen}))
        return BooleanFunction(self._names, tables.flip(self.bits, self.arity, *places))

    def dual(self) -> BooleanFunction:
        """The function ``~f(~x)``."""
        return ~self.negate_inputs()

    def rename(self, variables: Iterable[Variable] | Mapping[Variable, Variable]) -> BooleanFunction:
        """The same table under new names: one for each variable, or a mapping from some of the old to the new."""
        if isinstance(variables, Mapping):
            changed = {naming.position(self._names, old): new for old, new in variables.items()}
            variables = [changed.get(i, name) for i, name in enumerate(self._names)]
        names = naming.checked_names(variables, self.arity)
        if self.is_tabular:
            return BooleanFunction(names, self.bits)
        return BooleanFunction(names, self.formula.substituted(dict(zip(self._names, map(variable, names)))))

    def over(self, variables: Iterable[Variable]) -> BooleanFunction:
        """The same function with its variables in another order, or among more variables."""
        names = naming.inferred_names(self._names, variables)
        return self if names == self._names else self._derived(names, self.formula)

    def permute(self, variables: Iterable[Variable]) -> BooleanFunction:
        """The function of the same variables that feeds them to f in the given order.

        >>> BooleanFunction.from_expr("a & ~b | c").permute("b c a").sop()
        a | (b & ~c)
        """
        names = () if isinstance(variables, Mapping) else naming.checked_names(variables, self.arity)
        if set(names) != set(self._names):
            raise InputError(f"variables must list {brief(self._names)} in some order; for new names use rename")
        return self.rename(names).over(self._names)

    def implies(self, other: Any) -> bool:
        """Whether ``other`` is true wherever this function is."""
        if (g := _operand(other)) is None:
            raise InputError(f"other must be 0, 1, an expression or a total function, not {brief(other)}")
        return not (self & ~g).count()

    def _combined(self, op: str, other: Any) -> Any:
        if (g := _operand(other)) is None:
            return NotImplemented
        if self._names == g._names and self.is_tabular and g.is_tabular:
            return BooleanFunction(self._names, getattr(operator, f"__{op}__")(self.bits, g.bits))
        return self._derived(naming.union(self._names, g._names), Formula(op, (self.formula, g.formula)), g)

    def __and__(self, other: Any) -> BooleanFunction:
        return self._combined("and", other)

    def __or__(self, other: Any) -> BooleanFunction:
        return self._combined("or", other)

    def __xor__(self, other: Any) -> BooleanFunction:
        return self._combined("xor", other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __invert__(self) -> BooleanFunction:
        return BooleanFunction(self._names, self.bits ^ tables.full(self.arity) if self.is_tabular else ~self.formula)

    def __bool__(self) -> NoReturn:
        raise TypeError("a Boolean function has no truth value; use & | ~ to combine it, or count() to test it")

    def __repr__(self) -> str:
        call = printing.constructor(self.formula, self._names)
        return f"BooleanFunction.{call}" if call else f"<BooleanFunction of {self.arity} variables>"

    def _latex(self, printer: Any = None) -> str:
        return printing.latex_mapping(self.formula, self._names)


def _operand(value: Any) -> BooleanFunction | None:
    """The total function that an operand stands for, if any."""
    if isinstance(value, BooleanFunction):
        return value
    if isinstance(function := getattr(inputs.native(value), "function", inputs.native(value)), BooleanFunction):
        return function
    if isinstance(value, str) or type(value).__module__.startswith("sympy"):
        return from_symbolic(value)
    return BooleanFunction((), inputs.bit(value, "an operand")) if hasattr(value, "__int__") else None


def from_symbolic(value: Any) -> BooleanFunction:
    """The function of logic or of a polynomial, whichever the text or the object is."""
    is_polynomial = parsing.is_polynomial(value) if isinstance(value, str) else symbolic.is_polynomial(value)
    return BooleanFunction.from_polynomial(value) if is_polynomial else BooleanFunction.from_expr(value)
