"""sympy's ``>=`` and ``<`` for weighted sums of 0 and 1, where the plain relations would mislead or fail.

To ``sympy.satisfiable`` a relation is an unknown of its own, so it would call ``x + y >= 2`` and ``-x - y >= -1``
compatible. These relations refuse to be taken for one. They also print numbers too long for Python's ``str``.
"""

from __future__ import annotations

import sys

from sympy import Expr, GreaterThan, Rational, StrictLessThan, Symbol
from sympy.core.relational import Relational
from sympy.printing.printer import Printer

from thelma_sym._backend.numbers import is_long, written
from thelma_sym.core.values import CLAUSE_MAKERS
from thelma_sym.errors import LimitExceeded


class _Guarded(Relational):
    # sympy finds the reverse and the negation of a relation in tables that hold only its own classes.

    @property
    def reversed(self) -> Relational:
        return Relational(*self.args, self.rel_op, evaluate=False).reversed

    @property
    def reversedsign(self) -> Relational:
        return Relational(*self.args, self.rel_op, evaluate=False).reversedsign

    @property
    def negated(self) -> Relational:
        return (Below if self.rel_op == ">=" else AtLeast)(*self.args, evaluate=False)

    def _eval_simplify(self, **options: object) -> Relational:
        return self

    # The solvers have no hook, but they ask for the class of each part before they number it.

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        if sys._getframe(1).f_code.co_name in CLAUSE_MAKERS:
            raise LimitExceeded(
                "past 20 inputs a weighted sum reaches sympy as an inequality, on which its logic cannot reason; "
                "combine the values with & and | and use count(), or pass the pos() of their functions"
            )
        return type(self)

    def _sympystr(self, printer: Printer) -> str:
        digits = {number: _as_symbols(number) for number in self.atoms(Rational) if is_long(number)}
        return printer._print(Relational(*(side.xreplace(digits) for side in self.args), self.rel_op, evaluate=False))

    _latex = _sympystr


class AtLeast(_Guarded, GreaterThan):
    """``lhs >= rhs``."""


class Below(_Guarded, StrictLessThan):
    """``lhs < rhs``."""


def _as_symbols(number: Rational) -> Expr:
    """A long number as a symbol whose name is its digits, or as a quotient of two."""
    size = Symbol(written(abs(number.p))) / (1 if number.q == 1 else Symbol(written(number.q)))
    return -size if number.p < 0 else size
