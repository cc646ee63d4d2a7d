"""Weights that may be irrational: how a real algebraic number comes in, as a sympy expression or as its text."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from thelma_sym._backend.numbers import Exact, exact
from thelma_sym.core.parsing import POWER, PRODUCT, SIGN, SUM, Parser, Pending
from thelma_sym.core.tokens import NUMBER, is_name, tokenize
from thelma_sym.errors import InputError, LimitExceeded, brief

if TYPE_CHECKING:
    from sympy import Expr

#: The limits on the text of an irrational number keep sympy, which recurses and multiplies out, under a second.
MAX_TOKENS, MAX_BRACKETS, MAX_POWER, MAX_DIGITS = 2000, 100, 100, 10_000
_IRRATIONAL_TEXT = re.compile(r"[(*]|GoldenRatio|TribonacciConstant")


def is_irrational_text(value: object) -> bool:
    """Whether a value is text such as "sqrt(2)", and so no plain number."""
    return isinstance(value, str) and bool(_IRRATIONAL_TEXT.search(value))


def real_number(value: Any, what: str) -> Exact | Expr:
    """The real algebraic number that ``value`` stands for: an int or a Fraction, or else a sympy expression.

    >>> real_number("0.5", "a weight"), real_number("(1 + sqrt(5))/2", "a weight")
    (Fraction(1, 2), 1/2 + sqrt(5)/2)
    """
    if type(value) is int:
        return value
    if is_irrational_text(value):
        value = _parsed(value, what)
    if not hasattr(value, "as_coeff_Mul") or value.is_Number:
        return exact(value, what)
    from thelma_sym._backend.algebraic import require_real_algebraic

    if value.free_symbols:
        raise InputError(f"{what} must be a number, not {brief(value)}; conditions and cases take weights with symbols")
    number = without_floats(value)
    require_real_algebraic(number, what)
    return exact(number) if number.is_Rational else number


def without_floats(expression: Expr) -> Expr:
    """The expression with each float as the decimal that it prints as, and each AlgebraicNumber written out."""
    import sympy

    exactly = {number: sympy.Rational(exact(number)) for number in expression.atoms(sympy.Float)}
    return expression.xreplace(exactly | {x: x.as_expr() for x in expression.atoms(sympy.AlgebraicNumber)})


def split_term(term: Expr) -> tuple[Expr, list[Expr]]:
    """The numerical coefficient of a product, and its other factors.

    sympy's own methods would take the x inside a ``CRootOf`` for a symbol of the term.
    """
    import sympy

    numbers, others = sympy.sift(sympy.Mul.make_args(term), lambda factor: factor.is_number, binary=True)
    return sympy.Mul(*numbers), others


def _parsed(text: str, what: str) -> Expr:
    tokens = tokenize(text)
    if len(tokens) > MAX_TOKENS or tokens.count("(") > MAX_BRACKETS or len(text) > MAX_DIGITS:
        raise LimitExceeded(
            f"the text of an irrational number has at most {MAX_DIGITS:,} characters, {MAX_TOKENS:,} parts and "
            f"{MAX_BRACKETS} brackets, unlike {what}"
        )
    try:
        return _NumberParser(tokens, len(text)).value()
    except InputError as error:
        raise InputError(
            f"{what} must be a finite number such as '1/2' or 'sqrt(2)', not {brief(text)}: {error}"
        ) from None


class _NumberParser(Parser):
    """Reads a number as sympy prints it. Only the functions and constants that are listed here are known."""

    INFIX: ClassVar[Mapping[str, int]] = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "**": POWER, "^": POWER}
    PREFIX: ClassVar[Mapping[str, int]] = {"+": SIGN, "-": SIGN}
    CALLS: ClassVar[Mapping[str, str]] = {name.lower(): name for name in ("sqrt", "CRootOf", "sin", "cos", "tan")}

    def _atom(self, index: int) -> Any:
        import sympy

        token = self.tokens[index]
        if token in ("pi", "GoldenRatio", "TribonacciConstant"):
            return getattr(sympy, token)
        if not is_name(token) and not NUMBER.fullmatch(token):
            raise InputError(f"unexpected {brief(token)}")
        return sympy.Symbol(token) if is_name(token) else _checked_size(sympy.Rational(self.allowance.number(token)))

    def _unwritten_product(self, index: int) -> int:
        raise InputError(f"an operator is missing in {self._near(index)}")

    def _call(self, name: str, arguments: list[Any]) -> Any:
        import sympy

        try:
            if len(arguments) == 1 + (name == "CRootOf"):
                return getattr(sympy, name)(*arguments)
        except (sympy.BasePolynomialError, IndexError, ValueError, NotImplementedError):
            pass
        raise InputError(f"{name} cannot take {brief(arguments)}")

    def _apply(self, pending: Pending, last: Any) -> Any:
        import sympy

        level, operands, signs = pending
        values: list[Any] = [0, last] if level == SIGN else [*operands, last]
        first, *rest = values
        if level == POWER:
            if len(rest) > 1 or not last.is_Rational:
                raise InputError("a power takes one rational exponent")
            return _checked_size(first**last if max(abs(last.p), last.q) <= MAX_POWER else None)
        if level == PRODUCT:
            return _checked_size(sympy.Mul(first, *(x if sign == "*" else 1 / x for sign, x in zip(signs, rest))))
        return sympy.Add(first, *(x if sign == "+" else -x for sign, x in zip(signs, rest)))


def _checked_size(value: Any) -> Expr:
    import sympy

    if value is not None:
        exponents = (power.exp for power in value.atoms(sympy.Pow))
        are_small = all(max(abs(x.p), x.q).bit_length() <= 4 * MAX_DIGITS for x in value.atoms(sympy.Rational))
        if are_small and all(abs(exponent) <= MAX_POWER for exponent in exponents):
            return value
    raise LimitExceeded(f"in text, an irrational number has exponents up to {MAX_POWER} and {MAX_DIGITS:,} digits")
