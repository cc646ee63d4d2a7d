"""Winnow (Littlestone 1988), which multiplies the weights and keeps the threshold, and its mistake bound.

A weight is its start times a power of the factor, so the state is a vector of exponents. Such fractions grow long, and
the search for the next mistake therefore adds the weights rounded down to whole *units*. Each is short by less than
one unit. So only a sum within n units of the threshold is in doubt, and is taken again in fractions.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cache, partial
from math import ceil, floor
from operator import ge, gt

import numpy as np

from thelma_sym._backend.lp import Optimum, Program, Solver
from thelma_sym._backend.numbers import Exact, Number, NumberLike, integer_type, over_common_denominator
from thelma_sym.analysis import is_monotone
from thelma_sym.core import BooleanFunction, FunctionLike, ThresholdElement
from thelma_sym.core.element import ElementLike
from thelma_sym.errors import InputError, LimitExceeded
from thelma_sym.inequality_systems.irredundant import border
from thelma_sym.inequality_systems.sample import Order, Sample, row_oracle
from thelma_sym.learning.rule import Cause, Rule, checked_options, rows_falling_short
from thelma_sym.learning.training import Run, train

#: The length of the threshold in units. A million weights of this size still add up within 64 bits.
_UNIT_BITS = 40
#: The longest power of the factor that the bound computes. Longer ones take seconds each.
_POWER_BITS = 1 << 20


def winnow(
    f: FunctionLike,
    *,
    factor: NumberLike = 2,
    demotion: str = "divide",
    threshold: NumberLike | None = None,
    start: ElementLike | None = None,
    strict: bool = False,
    max_passes: int | None = None,
    order: Order | None = None,
) -> Run:
    """Train by Winnow: a missed true point multiplies the weights of its active inputs by ``factor``.

    A false alarm divides them by ``factor``, or with ``demotion="eliminate"`` sets them to 0. The weights begin at 1
    and the threshold stays at n/2, unless ``threshold`` or a whole ``start`` element is given. ``strict`` and ``order``
    are as in :func:`perceptron`.

    >>> winnow("a & b").element
    ThresholdElement(('1/2', '1/2'), 1, variables=('a', 'b'))
    """
    sample, options = Sample(f, order), {"factor": factor, "demotion": demotion, "threshold": threshold}
    return train(winnow, Winnow, sample, max_passes, **options, start=start, strict=strict)


class Winnow(Rule):
    """Winnow, with division or with elimination."""

    title, default_rows = "Winnow", 1 << 21
    sample: Sample

    def __init__(
        self,
        sample: Sample,
        factor: Exact,
        demotion: str,
        threshold: Exact | None,
        start: ThresholdElement | None,
        strict: bool,
    ) -> None:
        if start and threshold:
            raise InputError("start has a threshold of its own; give start or threshold, not both")
        if start and (min(start.exact) < 0 or not start.exact[-1]):
            raise InputError("start needs weights of at least 0 and a threshold above 0, since Winnow keeps signs")
        super().__init__(sample, strict)
        n, self.factor, self.eliminates = sample.n, Fraction(factor), demotion == "eliminate"
        *self.starts, self.threshold = start.exact if start else [*[1] * n, threshold or Fraction(n, 2)]
        self.exponents, self.is_positive = [0] * n, np.array(self.starts, bool)
        self.doubling = ceil(1 / (self.factor - 1))
        self.advice = "" if self.eliminates else "a factor nearer to 1 may help"

        # With a power of two units in 1, the usual weights are whole and the usual ties leave no doubt.
        threshold_bits = self.threshold.numerator.bit_length() - self.threshold.denominator.bit_length()
        per_one = Fraction(2) ** (_UNIT_BITS - threshold_bits)
        limit = self.threshold * per_one
        #: The least sum of units that certainly fires.
        self.enough = floor(limit) + 1 if strict else ceil(limit)
        #: A signed sum of units that reaches this is certainly right.
        self.needs = np.where(sample.values, self.enough, n + 1 - self.enough)
        by_start = {start: cache(partial(self._units, start * per_one)) for start in set(self.starts)}
        #: For each weight, the function from its exponent to its units.
        self.units_at = [by_start[start] for start in self.starts]
        self.units = np.array([units_at(0) for units_at in self.units_at], np.int64)

    def _units(self, first: Fraction, exponent: int) -> int:
        """The whole units in ``first * factor**exponent``, but no more than are enough."""
        # The factor to the power 1/(factor - 1) is at least 2 (Bernoulli), so a much lower exponent leaves no unit.
        if exponent < -self.doubling * ceil(first).bit_length():
            return 0
        return min(floor(first * self.factor**exponent), self.enough)

    def updates(self) -> Iterator[Cause]:
        matrix, targets = self.sample.listed[0].view(bool), self.sample.values.tobytes()
        exponents, units, units_at = self.exponents, self.units.data, self.units_at
        for row, signed_sum in rows_falling_short(self.sample.signed[:, :-1], self.units, self.needs):
            active, target = (matrix[row] & self.is_positive).nonzero()[0].tolist(), targets[row]
            if self._fires(active, abs(signed_sum)) == target:
                continue
            if target or not self.eliminates:
                error = 1 if target else -1
                for i in active:
                    exponents[i] = exponent = exponents[i] + error
                    units[i] = units_at[i](exponent)
            else:
                self.is_positive[active] = self.units[active] = 0
            self.mistakes += 1
            yield row, target

    def _fires(self, active: list[int], units: int) -> bool:
        if not self.enough - len(active) <= units < self.enough:
            return units >= self.enough
        total = sum(map(self._weight, active))
        return total > self.threshold if self.strict else total >= self.threshold

    def _weight(self, i: int) -> Exact:
        return self.starts[i] * self.factor ** self.exponents[i] if self.is_positive[i] else 0

    def state(self) -> Hashable:
        return self.is_positive.tobytes(), *self.exponents

    def structure(self) -> ThresholdElement:
        return ThresholdElement(list(map(self._weight, range(self.sample.n))), self.threshold, self.sample.names)

    def handicap(self) -> str:
        f, (matrix, values) = self.sample.f, self.sample.listed
        if self.threshold and f((0,) * f.arity):
            return "f is true where all inputs are 0, and no weights reach Winnow's positive threshold there"
        if isinstance(f, BooleanFunction) and not is_monotone(f):
            return "f is not monotone, and Winnow's weights are never negative"
        if self.threshold and not matrix[values][:, self.is_positive].any(axis=1).all():
            return "every active weight of a true point is 0, and multiplying cannot bring one back"
        return ""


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
