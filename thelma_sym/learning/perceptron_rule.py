"""The perceptron rule (Rosenblatt 1958), also called the delta rule, and the mistake bound of Novikoff (1962).

The threshold is learned as one more weight: a point x becomes (x, 1), and the weight of the 1 is -T. Multiplied by
its target t, which is -1 or 1, every such row asks for a positive sum, and a mistake adds ``rate * t * (x, 1)``.

If the weights return to an earlier value, the true points added since then have the same sum as the false points
subtracted, and are equally many: they are an obstruction. If no element separates the points, the weights stay bounded
(Block and Levin 1970). They are multiples of one fraction, so then they must return.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from math import isqrt
from operator import mul
from typing import cast

import numpy as np

from thelma_sym._backend.lp.nearest import nearest_point
from thelma_sym._backend.lp.program import largest_entry
from thelma_sym._backend.numbers import Exact, Number, NumberLike, integer_type, over_common_denominator
from thelma_sym._backend.points import dot
from thelma_sym.core import FunctionLike, ThresholdElement
from thelma_sym.core.element import ElementLike
from thelma_sym.errors import InputError
from thelma_sym.inequality_systems.irredundant import border
from thelma_sym.inequality_systems.sample import Order, Sample
from thelma_sym.learning.real_points import RealPoints, RealSample
from thelma_sym.learning.rule import Cause, Examples, Rule, checked_options, rows_falling_short
from thelma_sym.learning.training import Run, train

#: More updates than a run can make in weeks. The integer type is chosen so that this many cannot overflow it.
_MOST_UPDATES = 1 << 44


def perceptron(
    f: FunctionLike | RealPoints,
    labels: Iterable[int] | None = None,
    *,
    start: ElementLike | None = None,
    rate: NumberLike = 1,
    batch: bool = False,
    strict: bool = False,
    max_passes: int | None = None,
    order: Order | None = None,
) -> Run:
    """Train by the perceptron rule: with e the wanted minus the actual output at a row, w += rate*e*x and T -= rate*e.

    f is a function, or with ``labels`` a list of points with rational coordinates. ``start`` is an element or a pair
    (weights, threshold), by default all 0. With ``batch``, the changes of a pass are computed from the weights at its
    start and added at its end. With ``strict``, the unit fires on w.x > T. ``order`` lists the points of a function,
    or their row numbers, in the order of a pass; the default is row order.

    >>> print(perceptron("a & b", start=((0, -1), 0)))
    The perceptron converged after 7 passes and 13 updates: 2*a + b >= 3
    >>> print(perceptron([(0.5, 2), (1.5, -1)], [1, 0]).element)
    -3/2*x1 + x2 >= 1
    """
    if labels is not None and order is not None:
        raise InputError("listed points are visited as they are listed; leave out order")
    sample = Sample(f, order) if labels is None else RealSample(cast(RealPoints, f), labels)
    return train(perceptron, Perceptron, sample, max_passes, start=start, rate=rate, batch=batch, strict=strict)


class Perceptron(Rule):
    """The perceptron rule, online or in batches. The weights are the start plus the rate times ``added``."""

    title = "The perceptron"

    def __init__(
        self, sample: Examples, start: ThresholdElement | None, rate: Exact, batch: bool, strict: bool
    ) -> None:
        super().__init__(sample, strict)
        self.rows, self.batch, self.largest = sample.signed, batch, largest_entry(sample.signed)
        *weights, threshold = (0,) * (sample.n + 1) if start is None else start.exact
        numbers = [*weights, -threshold, Fraction(rate, sample.scale)]
        (*self.start, self.rate), self.denominator = over_common_denominator(numbers)
        reach = (sample.n + 1) * self.largest**2 * _MOST_UPDATES  # no product of a row with ``added`` is larger
        #: The sum of the rows that were wrong so far.
        self.added = np.zeros(sample.n + 1, integer_type(reach))
        # A sum of 0 is right for a true row and wrong for a false one, or with strict firing the reverse.
        self.needs = (sample.values == strict).astype(np.int64)
        if any(self.start):  # what the start leaves to do, in multiples of the rate and rounded up
            surplus = dot(self.rows, self.start, self.largest).astype(object) - self.needs
            self.needs = (-(surplus // self.rate)).clip(-reach, reach).astype(self.added.dtype)

    def updates(self) -> Iterator[Cause]:
        if not self.batch:
            targets = self.sample.values.tobytes()
            for row, _ in rows_falling_short(self.rows, self.added, self.needs):
                self.added += self.rows[row]
                self.mistakes += 1
                yield row, targets[row]
            return
        self.wrong_rows = np.flatnonzero(dot(self.rows, self.added.tolist(), self.largest) < self.needs)
        if len(self.wrong_rows):
            self.added += self.rows[self.wrong_rows].sum(axis=0, dtype=self.added.dtype)
            self.mistakes += len(self.wrong_rows)
            yield None

    def state(self) -> Hashable:
        return tuple(self.added.tolist())

    def structure(self) -> ThresholdElement:
        *weights, bias = (first + self.rate * total for first, total in zip(self.start, self.added.tolist()))
        if self.denominator == 1:
            return ThresholdElement.from_integers(tuple(weights), -bias, self.sample.names)
        *fractions, threshold = (Fraction(numerator, self.denominator) for numerator in (*weights, -bias))
        return ThresholdElement(fractions, threshold, self.sample.names)

    def cancelling_rows(self, period: int) -> dict[int, int]:
        times, mistakes = Counter[int](), self.mistakes
        for _ in range(period):
            for cause in self.updates():
                times.update(self.wrong_rows.tolist() if cause is None else [cause[0]])
        self.mistakes = mistakes
        return times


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
    # p is the point nearest to the origin in the hull of the signed rows. Its length is the margin gamma.
    *p, denominator = nearest_point(border(sample.f).signed)
    if not any(p):
        from sympy import oo

        return oo
    most_ones = sample.n if sample.f.is_total else int(sample.listed[0].sum(axis=1).max())
    radius_squared = (most_ones + 1) * (sample.size if in_batches else 1)
    # With a the start over the rate, k mistakes leave a vector v with p.v >= p.a + k|p|^2 and |v|^2 <= |a|^2 + kR^2.
    # By Cauchy and Schwarz, k is at most the larger root of (p.a + k|p|^2)^2 = |p|^2 (|a|^2 + kR^2).
    a = [Fraction(entry) / step for entry in (*weights, -threshold)]
    p_dot_p, p_dot_a = Fraction(sum(map(mul, p, p)), denominator**2), Fraction(sum(map(mul, p, a)), denominator)
    coefficients = p_dot_p**2, p_dot_p * (radius_squared - 2 * p_dot_a), p_dot_p * sum(map(mul, a, a)) - p_dot_a**2
    (quadratic, linear, constant), _ = over_common_denominator(coefficients)
    return (linear + isqrt(linear**2 + 4 * quadratic * constant)) // (2 * quadratic)
