"""A sympy inequality that prints although it holds numbers with more digits than Python's ``str`` will write."""

from __future__ import annotations

from sympy import Expr, GreaterThan, Rational, Symbol
from sympy.printing.printer import Printer

from thelma_sym._backend.numbers import is_long, written


class LongInequality(GreaterThan):
    """``lhs >= rhs``. For printing, each long number gives way to a symbol whose name is its digits."""

    def _printed(self, printer: Printer) -> str:
        digits = {number: _as_symbols(number) for number in self.atoms(Rational) if is_long(number)}
        return printer.doprint(GreaterThan(*(side.xreplace(digits) for side in self.args), evaluate=False))

    _sympystr = _latex = _printed


def _as_symbols(number: Rational) -> Expr:
    size = Symbol(written(abs(number.p))) / (1 if number.q == 1 else Symbol(written(number.q)))
    return -size if number.p < 0 else size
