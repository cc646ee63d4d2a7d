"""Dertouzos's iteration on the Chow parameters (Dertouzos 1965).

All is in the basis of -1 and 1. Let b be the Chow vector of f, H the sign of c.(y, 1), and h the Chow vector of H.
Then c.(h - b) is twice the sum of |c.(y, 1)| over the wrong rows, so it is positive until H is f, and b - h points
towards a solution. The same holds when the sums run over the defined points of a partial function.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from math import gcd
from operator import mul

from thelma_sym._backend import points, tables
from thelma_sym._backend.numbers import over_common_denominator
from thelma_sym.core import BooleanFunction, FunctionLike, ThresholdElement
from thelma_sym.core.element import ElementLike
from thelma_sym.inequality_systems.sample import Sample
from thelma_sym.learning.hebb_rule import correlations
from thelma_sym.learning.rule import Cause, Rule
from thelma_sym.learning.training import Run, train


def dertouzos(
    f: FunctionLike, *, start: ElementLike | None = None, strict: bool = False, max_rounds: int | None = None
) -> Run:
    """Train by Dertouzos's iteration: from c = b, or from ``start``, add ``K*(b - h)`` until the outputs are right.

    Here b and h are the Chow parameters of f and of the outputs of c, and ``K = (3/2) c.(h - b) / |b - h|**2``.
    An addition that leaves a point on the plane is repeated. If the first c has such a point, or repeating does not
    move it off, the bias is shifted by less than any other point's distance. So ``strict`` firing makes the same
    updates. The run stops if h repeats. Each round counts as a pass, and each element is scaled to coprime integers.

    >>> print(dertouzos("a | b").element)
    2*a + 2*b >= 1
    """
    return train(dertouzos, Dertouzos, Sample(f), max_rounds, start=start, strict=strict)


class Dertouzos(Rule):
    """The iteration. Only the direction of c matters, so it is kept in integers. A set of rows is an integer's bits."""

    title, budget_keyword, most_passes = "Dertouzos's iteration", "max_rounds", 1000
    sample: Sample

    def __init__(self, sample: Sample, start: ThresholdElement | None, strict: bool) -> None:
        super().__init__(sample, strict)
        self.wanted = sample.f.bits if isinstance(sample.f, BooleanFunction) else tables.from_array(sample.values)
        self.b = c = correlations(sample)
        if start is not None:
            (*weights, threshold), _ = over_common_denominator(start.exact)
            c = [*weights, sum(weights) - 2 * threshold]
        self._accept(c, *self._sides(c))

    def updates(self) -> Iterator[Cause]:
        self.mistakes += (self.fired ^ self.wanted).bit_count()
        gap = [wanted - actual for wanted, actual in zip(self.b, self.h)]
        k_numerator, k_denominator = -3 * sum(map(mul, self.c, gap)), 2 * sum(map(mul, gap, gap))
        c, earlier_ties = [k_denominator * entry for entry in self.c], 0
        while True:
            c = [entry + k_numerator * change for entry, change in zip(c, gap)]
            beyond, ties = self._sides(c)
            if not ties or (ties & earlier_ties):  # a point that is on the plane twice running stays there for ever
                break
            earlier_ties = ties
        self._accept(c, beyond, ties)
        yield None

    def _sides(self, c: list[int]) -> tuple[int, int]:
        """The rows above the plane of c, and those on it."""
        weights, threshold = _on_zero_and_one(c)
        if isinstance(self.sample.f, BooleanFunction):
            beyond, reached = tables.from_weights(weights, threshold + 1), tables.from_weights(weights, threshold)
        else:
            sums = points.dot(self.sample.listed[0], weights)
            beyond, reached = tables.from_array(sums > threshold), tables.from_array(sums >= threshold)
        return beyond, beyond ^ reached

    def _accept(self, c: list[int], beyond: int, ties: int) -> None:
        """Make c the present vector. Half a unit of bias moves the ties to the side where most of them belong."""
        self.fired = beyond
        if ties:
            ties_fire = 2 * (ties & self.wanted).bit_count() >= ties.bit_count()
            c = [*(2 * entry for entry in c[:-1]), 2 * c[-1] + (1 if ties_fire else -1)]
            self.fired |= ties if ties_fire else 0
        divisor = gcd(*c) or 1
        self.c, self.is_right = [entry // divisor for entry in c], self.fired == self.wanted
        self.h = correlations(self.sample, self.fired)

    def state(self) -> Hashable:
        return tuple(self.h)

    def structure(self) -> ThresholdElement:
        return ThresholdElement.from_integers(*_on_zero_and_one(self.c), self.sample.names).scaled_to_integers()

    def repetition(self, earlier: int, now: int) -> str:
        return f"round {now} gives the same outputs as {f'round {earlier}' if earlier else 'the start'}"


def _on_zero_and_one(c: list[int]) -> tuple[tuple[int, ...], int]:
    """The weights and the threshold of ``c.(y, 1) >= 0``, with y = 2x - 1."""
    *weights, bias = c
    return tuple(2 * weight for weight in weights), sum(weights) - bias
