"""Real algebraic numbers, given as sympy expressions: enclosures and exact signs.

A number is enclosed by ball arithmetic (Johansson 2017) at rising precision, which finds any sign but zero. Zero is
proved by the separation bound of Burnikel, Funke, Mehlhorn, Schirra and Schmitt (2001). The number is written as a
quotient a/b of algebraic integers whose conjugates are at most u and l in size. If a has degree at most D and is not
zero, the product of its conjugates is an integer other than zero, so |a/b| >= 1 / (u**(D - 1) * l).
"""

from __future__ import annotations

import threading
from functools import lru_cache
from math import lcm, prod
from typing import TypeAlias

import flint
import sympy
from sympy import Expr

from thelma_sym.errors import InputError, LimitExceeded, brief

#: The most binary digits to which a number is computed. A square root then takes some hundredths of a second.
MAX_PRECISION = 1 << 20
#: Integers under roots are split into factors up to this size. Any split is valid, and a finer one only saves digits.
_TRIAL_DIVISORS = 1000
_TRIGONOMETRIC = (sympy.sin, sympy.cos, sympy.tan)
_precision_lock = threading.RLock()  # flint has one working precision for all threads

#: What a root is taken of, and its index. Another algebraic number stands in a Tuple, with a bound on its degree.
Root: TypeAlias = tuple[Expr, int]


def require_real_algebraic(number: Expr, what: str) -> None:
    """Refuse all but rationals, CRootOf and sin, cos and tan of rational multiples of pi, under + * / and roots."""
    if number.is_Add or number.is_Mul:
        for argument in number.args:
            require_real_algebraic(argument, what)
    elif number.is_Pow and number.exp.is_Rational:
        require_real_algebraic(number.base, what)
        base = sign(number.base)
        if base == 0 or (base < 0 and not number.exp.is_Integer):
            raise InputError(f"{what} holds {brief(number)}, whose base is {'negative' if base else 'exactly zero'}")
    elif not (
        number.is_Rational
        or number in (sympy.GoldenRatio, sympy.TribonacciConstant)
        or (isinstance(number, sympy.CRootOf) and number.is_real)
        or (isinstance(number, _TRIGONOMETRIC) and (number.args[0] / sympy.pi).is_Rational)
    ):
        raise InputError(
            f"{what} holds {brief(number)}, which is not written as a real algebraic number; "
            "use rationals, real roots and CRootOf"
        )


@lru_cache(maxsize=4096)
def scaled(number: Expr, precision: int) -> int:
    """An integer that differs from ``number * 2**precision`` by less than 1."""
    working = max(precision, 0) + 64
    while working <= 4 * MAX_PRECISION:
        with _precision_lock, flint.ctx.workprec(working):
            ball = _ball(number) * flint.arb(2) ** precision
        if ball.is_finite() and ball.rad() < 0.25:
            mantissa, exponent = map(int, ball.mid().man_exp())
            return mantissa << exponent if exponent >= 0 else ((mantissa >> (-exponent - 1)) + 1) >> 1
        working *= 2
    raise LimitExceeded(f"{brief(number)} would take over {MAX_PRECISION:,} binary digits to enclose; simplify it")


def sign(number: Expr) -> int:
    """-1, 0 or 1.

    >>> from sympy import sqrt
    >>> sign(sqrt(2) + sqrt(3) - sqrt(5 + 2 * sqrt(6))), sign(sqrt(10**60 + 1) - 10**30)
    (0, 1)
    """
    if number.is_Rational:
        return (number.p > 0) - (number.p < 0)
    precision = 32
    while abs(value := scaled(number, precision)) <= 1:
        if precision > separation(number):
            return 0
        if (precision := 2 * precision) > MAX_PRECISION:
            raise LimitExceeded(
                f"to tell {brief(number)} from zero would take over {MAX_PRECISION:,} binary digits; "
                "write the numbers with fewer different roots"
            )
    return 1 if value > 0 else -1


def separation(number: Expr) -> int:
    """A precision such that the number is zero or at least ``2**-precision`` in size."""
    roots: set[Root] = set()
    numerator, denominator = _heights(number, roots)
    # The roots of the factors of integers span a field that holds them all, and is smaller if factors are shared.
    indices: dict[Expr, int] = {}
    for base, index in roots:
        for factor in sympy.factorint(base, limit=_TRIAL_DIVISORS) if base.is_Integer and base > 0 else [base]:
            indices[factor] = lcm(indices.get(factor, 1), index)
    degree = min(prod(index for _, index in roots), prod(indices.values()))
    return numerator * (degree - 1) + denominator


def _heights(number: Expr, roots: set[Root]) -> tuple[int, int]:
    """The logarithms of u and l to base 2, rounded up. ``roots`` gets each root that is met."""
    if number.is_Rational:
        return number.p.bit_length(), (number.q - 1).bit_length()
    if number.is_Add or number.is_Mul:
        parts = [_heights(argument, roots) for argument in number.args]
        below = sum(low for _, low in parts)
        if number.is_Mul:
            return sum(high for high, _ in parts), below
        return max(high + below - low for high, low in parts) + len(parts).bit_length(), below
    if number.is_Pow:
        high, low = _heights(number.base, roots)
        if number.exp < 0:
            high, low = low, high
        power, index = abs(number.exp.p), number.exp.q
        roots.add((number.base, index))
        # The k-th root of a/b is that of a * b**(k - 1), over b.
        return power * ((high + (index - 1) * low) // index + 1), power * low
    if isinstance(number, sympy.CRootOf):
        # A root times the leading coefficient is an algebraic integer, which Cauchy's bound limits.
        coefficients = [abs(int(coefficient)) for coefficient in number.poly.all_coeffs()]
        roots.add((sympy.Tuple(number), len(coefficients) - 1))
        return (2 * max(coefficients)).bit_length(), coefficients[0].bit_length()
    if isinstance(number, _TRIGONOMETRIC):
        # Twice the sine and twice the cosine are sums of two roots of unity.
        roots.add((sympy.Tuple(number.args[0]), 2 * (number.args[0] / sympy.pi).q))
        return 1, 1
    return _heights(number.expand(func=True), roots)


def _ball(number: Expr) -> flint.arb:
    """An enclosure at the working precision."""
    if number.is_Rational:
        return flint.arb(number.p) / number.q
    if number.is_Add or number.is_Mul:
        return (sum if number.is_Add else prod)(map(_ball, number.args))
    if number.is_Pow:
        return _ball(number.base).root(number.exp.q) ** number.exp.p
    if isinstance(number, sympy.CRootOf):
        # Both libraries number the real roots first, in ascending order.
        polynomial = flint.fmpz_poly([int(coefficient) for coefficient in number.poly.all_coeffs()[::-1]])
        return polynomial.complex_roots()[number.index][0].real
    if isinstance(number, _TRIGONOMETRIC):
        return getattr(_ball(number.args[0] / sympy.pi), f"{type(number).__name__}_pi")()
    return _ball(number.expand(func=True))
