"""How a total function is held, and compared.

A function holds a packed table, a formula, or both. It computes on the table if it was given one or has few inputs, and
otherwise on a decision diagram; each is made from the formula when first needed.
"""

from __future__ import annotations

from typing import Any, Self

from thelma_sym._backend import form_choice, tables
from thelma_sym._backend.evaluation import Tables
from thelma_sym._backend.forms import Form, Table
from thelma_sym._backend.formula import Formula, variable
from thelma_sym.core.named import Named
from thelma_sym.core.names import Names
from thelma_sym.errors import InputError

ALWAYS_TABLE = 20  # up to this many inputs a table is never much slower than a diagram, and often much faster


class Defined(Named):
    """The definition of a BooleanFunction, and the forms that are made from it."""

    __slots__ = ("_bits", "_form", "_formula")

    def __init__(self, names: Names, definition: int | Formula) -> None:
        """Use the ``from_`` constructors: this one takes the library's internal forms."""
        if type(names) is not tuple:
            raise InputError(
                "make a BooleanFunction with from_expr, from_polynomial, from_table or another from_ method"
            )
        self._names = names
        self._form: Form | None = None
        self._formula = definition if isinstance(definition, Formula) else None
        self._bits = None if isinstance(definition, Formula) else definition

    @property
    def bits(self) -> int:
        """The truth table as an integer whose bit r is row r."""
        if self._bits is None:
            self._bits = Tables(self._names).evaluate(self.formula)
        return self._bits

    @property
    def formula(self) -> Formula:
        """The definition, in the library's internal form.

        :meta private:
        """
        return self._formula or Formula("table", list(map(variable, self._names)), self._bits)

    @property
    def form(self) -> Form:
        """The table or the diagram on which to compute.

        :meta private:
        """
        if self._form is None:
            self._form = (
                Table(self.bits, self.arity) if self.is_tabular else form_choice.form_of(self.formula, self._names)
            )
        return self._form

    @property
    def is_tabular(self) -> bool:
        """Whether to compute on the table.

        :meta private:
        """
        return self._formula is None or len(self._names) <= ALWAYS_TABLE

    def _derived(self, names: Names, formula: Formula, *others: Defined) -> Self:
        """The function of a formula over this one. A large table stays one, as its diagram may be far larger."""
        operands: tuple[Defined, ...] = (self, *others)
        from_table = any(f._formula is None and f.arity > ALWAYS_TABLE for f in operands)
        if len(names) <= (tables.MAX_TABLE_INPUTS if from_table else ALWAYS_TABLE):
            return type(self)(names, Tables(names).evaluate(formula))
        return type(self)(names, formula)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Defined):
            return NotImplemented
        if self._names != other._names:
            return False
        if self.is_tabular or other.is_tabular:
            return self.bits == other.bits
        return self._formula is other._formula or form_choice.are_equal(
            self.form, other.form, self.formula, other.formula, self._names
        )

    def __hash__(self) -> int:
        return hash(
            (self._names, self.bits if self.arity <= ALWAYS_TABLE else form_choice.sample(self.formula, self._names))
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._names, self._formula or self._bits)
