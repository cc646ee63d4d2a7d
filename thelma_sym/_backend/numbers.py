"""Exact numbers: how they come in, go out and are written. Inside the library they are ``int`` or ``Fraction``."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from numbers import Rational
from typing import TYPE_CHECKING, Any, SupportsFloat, TypeAlias, Union

import numpy as np

from thelma_sym.errors import InputError, LimitExceeded, brief

if TYPE_CHECKING:
    from sympy import Expr

Exact: TypeAlias = int | Fraction
#: A number as users get it: an int when it is whole, and else a sympy number.
Number: TypeAlias = Union[int, "Expr"]
#: A number as users may give it: an int, a Fraction, a float, a Decimal, text, or a number of sympy, flint or numpy.
NumberLike: TypeAlias = SupportsFloat | str

#: The documented limits on a number in text. One at both limits is read in under a second.
MAX_EXPONENT, MAX_DIGITS = 100_000, 1_000_000
_NUMBER = re.compile(r"([+-]?)(?=\.?[0-9])([0-9]*)(?:\s*/\s*([0-9]+)|(?:\.([0-9]*))?(?:[eE]([+-]?[0-9]+))?)")
_PYTHON_DIGITS = 4000  # int() and str() refuse more than 4,300 digits


def exact(value: Any, what: str = "a number") -> Exact:
    """The rational that ``value`` stands for. A float is the decimal that it prints as.

    >>> exact(0.1), exact("6/3"), exact("2.5e2")
    (Fraction(1, 10), 2, 250)
    """
    if type(value) is int:
        return value
    if isinstance(value, (int, np.integer, np.bool_)):
        return int(value)
    if isinstance(value, Rational) or type(value).__name__ in ("fmpz", "fmpq"):
        return ratio(int(value.numerator), int(value.denominator))
    if type(value).__module__.startswith("galois") or type(value).__name__ in ("nmod", "fmpz_mod", "fq_default"):
        raise InputError(f"{what} must be a real number, and {brief(value)} lies in a finite field")
    match = _NUMBER.fullmatch(str(value).strip())
    if not match:
        raise InputError(f"{what} must be a finite rational number such as 3, 0.25 or '1/2', not {brief(value)}")
    sign, head, divisor, decimals, exponent = match.groups("")
    if match.end() > MAX_DIGITS or abs(_integer(exponent.lstrip("+") or "0")) > MAX_EXPONENT:
        raise LimitExceeded(
            f"{what} is {brief(value)}: a written number has at most {MAX_DIGITS:,} digits "
            f"and an exponent of at most {MAX_EXPONENT:,}"
        )
    numerator, denominator = _integer(sign.strip("+") + head + decimals), _integer(divisor or "1")
    if not denominator:
        raise InputError(f"{what} is {brief(value)}, which divides by zero")
    power = _integer(exponent.lstrip("+") or "0") - len(decimals)
    return ratio(numerator * 10 ** max(power, 0), denominator * 10 ** max(-power, 0))


def natural(value: Any, what: str, least: int = 0) -> int:
    """``value`` as an int, if it is a whole number from ``least`` up."""
    try:
        number = operator.index(value)
    except TypeError:
        number = least - 1
    if number < least:
        raise InputError(f"{what} must be a whole number of at least {least}, not {brief(value)}")
    return number


def is_rational(value: Exact | Expr) -> bool:
    """Whether a number is an int, a Fraction or a sympy Rational, and not an expression with roots."""
    return hasattr(value, "denominator")


def is_long(value: Exact) -> bool:
    """Whether a rational may have more digits than Python converts to text."""
    return max(value.numerator.bit_length(), value.denominator.bit_length()) >= 3 * _PYTHON_DIGITS


def ratio(numerator: int, denominator: int) -> Exact:
    """The quotient, as an int when it is whole."""
    quotient, remainder = divmod(numerator, denominator)
    return Fraction(numerator, denominator) if remainder else quotient


def outward(value: Exact | Expr, denominator: int = 1) -> Number:
    """``value / denominator`` as users get it: an int when whole, else a sympy number."""
    if not is_rational(value):
        return value / denominator
    numerator, denominator = value.numerator, value.denominator * denominator
    if numerator % denominator == 0:
        return numerator // denominator
    from sympy import Rational as SympyRational

    return SympyRational(numerator, denominator)


def over_common_denominator(values: Iterable[Exact]) -> tuple[list[int], int]:
    """The numerators of ``values`` over their least common denominator, and that denominator."""
    values = list(values)
    scale = lcm(*(value.denominator for value in values))
    return [value.numerator * (scale // value.denominator) for value in values], scale


def written(value: Exact | Expr) -> str:
    """``value`` as "7", "-1/2" or "sqrt(2)", at any size."""
    if not is_rational(value):
        return str(value)
    if value.denominator != 1:
        return f"{written(value.numerator)}/{written(value.denominator)}"
    if not is_long(value):
        return str(value.numerator)
    from flint import fmpz

    return str(fmpz(value.numerator))


def integer_type(magnitude: int) -> Any:
    """The numpy type in which integers up to ``magnitude`` stay exact."""
    return np.int64 if magnitude < 1 << 63 else object


def _integer(digits: str) -> int:
    if len(digits) < _PYTHON_DIGITS:
        return int(digits)
    from flint import fmpz

    return int(fmpz(digits))
