"""Winnow (Littlestone 1988), which multiplies the weights and keeps the threshold, and its mistake bound.

A weight is its start times a power of the factor, so only the exponent changes. Such fractions grow long, and the
search for the next mistake therefore adds the weights rounded down to whole *units*. Each is short by less than one
unit. So only a sum within n units of the threshold is in doubt, and is taken again in fractions.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cached_property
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

#: The bits of the threshold, measured in units. A million weights of this size still add up within 64 bits.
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
        *starts, self.threshold = start.exact if start else [*[1] * n, threshold or Fraction(n, 2)]
        self.advice = "" if self.eliminates else "a factor nearer to 1 may help"
        #: So many promotions at least double a weight, by Bernoulli's inequality.
        self.doubling = ceil(1 / (self.factor - 1))

        # With a power of two units in 1, the usual weights are whole and the usual ties leave no doubt.
        threshold_bits = self.threshold.numerator.bit_length() - self.threshold.denominator.bit_length()
        units_in_one = Fraction(2) ** (_UNIT_BITS - threshold_bits)
        limit = self.threshold * units_in_one
        #: The least sum of units that certainly fires.
        self.enough = floor(limit) + 1 if strict else ceil(limit)
        #: A signed sum of units that reaches this is certainly right.
        self.needs = np.where(sample.values, self.enough, n + 1 - self.enough)
        by_start = {first: _Weight(self, first, first * units_in_one, 0) for first in set(starts)}
        self.weights = [by_start[first] for first in starts]
        self.units = np.array([weight.units for weight in self.weights], np.int64)
        self.is_positive = np.array(starts, bool)

    def updates(self) -> Iterator[Cause]:
        matrix, targets = self.sample.listed[0].view(bool), self.sample.values.tobytes()
        weights, units = self.weights, self.units.data
        for row, signed_sum in rows_falling_short(self.sample.signed[:, :-1], self.units, self.needs):
            active, target = (matrix[row] & self.is_positive).nonzero()[0].tolist(), targets[row]
            if self._fires(active, abs(signed_sum)) == target:
                continue
            if target or not self.eliminates:
                for i in active:
                    weights[i] = weight = weights[i].promoted if target else weights[i].demoted
                    units[i] = weight.units
            else:
                self.is_positive[active] = self.units[active] = 0
            self.mistakes += 1
            yield row, target

    def _fires(self, active: list[int], units: int) -> bool:
        """Whether the active weights, which have so many whole units together, make the unit fire."""
        if not self.enough - len(active) <= units < self.enough:
            return units >= self.enough
        total = sum(map(self._exact, active))
        return total > self.threshold if self.strict else total >= self.threshold

    def _exact(self, i: int) -> Exact:
        return self.weights[i].start * self.factor ** self.weights[i].exponent if self.is_positive[i] else 0

    def state(self) -> Hashable:
        return self.is_positive.tobytes(), *self.weights

    def structure(self) -> ThresholdElement:
        return ThresholdElement(list(map(self._exact, range(self.sample.n))), self.threshold, self.sample.names)

    def handicap(self) -> str:
        f, (matrix, values) = self.sample.f, self.sample.listed
        if not self.threshold:
            return "f has no inputs, so Winnow has no weight to change"
        if f((0,) * f.arity):
            return "f is true where all inputs are 0, and no weights reach Winnow's positive threshold there"
        if isinstance(f, BooleanFunction) and not is_monotone(f):
            return "f is not monotone, and Winnow's weights are never negative"
        if not matrix[values][:, self.is_positive].any(axis=1).all():
            return "every active weight of a true point is 0, and multiplying cannot bring one back"
        return ""


class _Weight:
    """The weight ``start * factor**exponent``. It is linked to the next higher and lower one, so each is made once."""

    def __init__(self, rule: Winnow, start: Exact, start_in_units: Fraction, exponent: int) -> None:
        self.rule, self.start, self.start_in_units, self.exponent = rule, start, start_in_units, exponent
        has_vanished = exponent < -rule.doubling * ceil(start_in_units).bit_length()
        #: Its whole units, but no more than are enough.
        self.units = 0 if has_vanished else min(floor(start_in_units * rule.factor**exponent), rule.enough)

    @cached_property
    def promoted(self) -> _Weight:
        higher = _Weight(self.rule, self.start, self.start_in_units, self.exponent + 1)
        higher.demoted = self
        return higher

    @cached_property
    def demoted(self) -> _Weight:
        lower = _Weight(self.rule, self.start, self.start_in_units, self.exponent - 1)
        lower.promoted = self
        return lower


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
    if not theta:  # without inputs nothing is learned: the sum 0 meets the threshold 0, and fires unless strict
        return _infinity() if sample.f.count(int(strict)) else 0
    # The total weight stays positive, so u promotions allow at most ``spare + ratio*u`` demotions.
    spare, ratio = (alpha * n / ((alpha - 1) * theta), alpha) if divides else (Fraction(n) / theta, alpha - 1)
    # Let weights m >= 0 give true points at least t, and false points at most s. A promotion raises the sum of m times
    # the exponents by at least t, a demotion lowers it by at most s, and no exponent passes ``height``. So with
    # t - alpha*s >= 1 there are at most ``height*sum(m) + spare*s`` promotions. Elimination needs s = 0.
    # The program has the unknowns m, t and s, and makes that bound least.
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
