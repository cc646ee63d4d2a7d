"""The mistake bounds of Novikoff (1962) and Littlestone (1988), exactly. Both hold for any order of the rows."""

from __future__ import annotations

from bisect import bisect_left
from fractions import Fraction
from math import floor, isqrt
from operator import ge, gt, mul

import numpy as np

from thelma_sym._backend.lp import Optimum, Program, Solver
from thelma_sym._backend.lp.nearest import nearest_point
from thelma_sym._backend.numbers import Exact, Number, NumberLike, integer_type, over_common_denominator
from thelma_sym.core import FunctionLike
from thelma_sym.core.element import ElementLike
from thelma_sym.errors import LimitExceeded
from thelma_sym.inequality_systems.irredundant import border
from thelma_sym.inequality_systems.sample import Sample, row_oracle
from thelma_sym.learning.rule import checked_options

#: The longest power of the factor that is computed. Longer ones take seconds each.
_POWER_BITS = 1 << 20


def novikoff_bound(
    f: FunctionLike, *, start: ElementLike | None = None, rate: NumberLike = 1, batch: bool = False
) -> Number:
    """The most mistakes that :func:`perceptron` can make with these arguments: an int, or oo if f is not threshold.

    From the start 0 it is (R/gamma)**2, rounded down. R is the greatest length of a point (x, 1), and gamma the widest
    margin of those points from a plane through the origin. In batches, R**2 is multiplied by the number of rows.

    >>> novikoff_bound("a & b"), novikoff_bound("a & b", start=((0, -1), 0)), novikoff_bound("a ^ b")
    (51, 55, oo)
    """
    sample = Sample(f)
    first, step, in_batches = checked_options(sample.names, start=start, rate=rate, batch=batch).values()
    *weights, threshold = (0,) * (sample.n + 1) if first is None else first.exact
    if not sample.size:
        return 0
    *p, denominator = nearest_point(border(sample.f).signed)
    if not any(p):
        return _infinity()
    most_ones = sample.n if sample.f.is_total else int(sample.listed[0].sum(axis=1).max())
    radius_squared = (most_ones + 1) * (sample.size if in_batches else 1)
    # With a the start over the rate, k mistakes leave a vector v with p.v >= p.a + k|p|^2 and |v|^2 <= |a|^2 + kR^2.
    # By Cauchy and Schwarz, k is at most the larger root of (p.a + k|p|^2)^2 = |p|^2 (|a|^2 + kR^2).
    a = [Fraction(entry) / step for entry in (*weights, -threshold)]
    square, along = Fraction(sum(map(mul, p, p)), denominator**2), Fraction(sum(map(mul, p, a)), denominator)
    coefficients = square**2, square * (radius_squared - 2 * along), square * sum(map(mul, a, a)) - along**2
    (quadratic, linear, constant), _ = over_common_denominator(coefficients)
    return (linear + isqrt(linear**2 + 4 * quadratic * constant)) // (2 * quadratic)


def littlestone_bound(
    f: FunctionLike,
    *,
    factor: NumberLike = 2,
    demotion: str = "divide",
    threshold: NumberLike | None = None,
    strict: bool = False,
) -> Number:
    """The most mistakes that :func:`winnow` can make with these arguments: an int, or oo if the proof does not apply.

    Elimination is covered on a disjunction of inputs. Division is covered if some weights of at least 0 give every
    true point more than ``factor`` times the sum of every false point. The best such weights are used.

    >>> littlestone_bound("a | b", demotion="eliminate"), littlestone_bound("a & b", factor="3/2")
    (2, 36)
    """
    sample = Sample(f)
    options = checked_options(sample.names, factor=factor, demotion=demotion, threshold=threshold, strict=strict)
    n, alpha, divides = sample.n, Fraction(options["factor"]), options["demotion"] == "divide"
    theta = options["threshold"] or Fraction(n, 2)
    if not theta:
        return _infinity() if sample.f.count(0) else 0
    # The total weight stays positive, so u promotions allow at most ``spare + ratio*u`` demotions.
    spare, ratio = (alpha * n / ((alpha - 1) * theta), alpha) if divides else (Fraction(n) / theta, alpha - 1)
    # Let weights m >= 0 give true points at least t, and false points at most s. A promotion raises the sum of m times
    # the exponents by at least t, a demotion lowers it by at most s, and no exponent passes ``height``. So with
    # t - alpha*s >= 1 there are at most ``height*sum(m) + spare*s`` promotions. Elimination needs s = 0.
    cost, scale = over_common_denominator([*[_height(alpha, theta, strict)] * n, 0, spare])
    conditions = [[0] * n + [alpha.denominator, -alpha.numerator, -alpha.denominator]]
    conditions += [] if divides else [[0] * n + [0, -1, 0]]
    oracle = row_oracle(border(sample.f), np.eye(n + 2, n + 3, dtype=int).tolist())
    optimum = Solver(Program(cost, np.array(conditions, integer_type(alpha.numerator)), oracle=oracle)).solve()
    if not isinstance(optimum, Optimum):
        return _infinity()
    promotions = optimum.value // scale
    return promotions + floor(spare + ratio * promotions)


def _height(factor: Fraction, threshold: Exact, strict: bool) -> int:
    """The least exponent from 0 up at which a weight fires alone, and so is not promoted again."""
    fires, top = gt if strict else ge, 1
    while not fires(factor**top, threshold):
        top *= 2
        if top * factor.numerator.bit_length() > _POWER_BITS:
            raise LimitExceeded(
                f"a weight would need over {_POWER_BITS:,} bits to reach the threshold; raise factor, or lower that"
            )
    return bisect_left(range(top), True, key=lambda exponent: fires(factor**exponent, threshold))


def _infinity() -> Number:
    from sympy import oo

    return oo
