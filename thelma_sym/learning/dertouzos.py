"""Dertouzos's iteration on the Chow parameters (Threshold Logic: A Synthesis Approach, 1965).

All is in the basis of -1 and 1. Let b be the Chow vector of f, H the sign of c.(y, 1), and h the Chow vector of H.
Then c.(h - b) is twice the sum of |c.(y, 1)| over the wrong rows, so it is positive until H is f, and b - h points
towards a solution. The same holds when the sums run over the defined points of a partial function.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from math import gcd
from operator import mul

from thelma_sym._backend import points, tables
from thelma_sym.analysis.chow import chow_parameters
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.inequality_systems.sample import Sample
from thelma_sym.learning.hebb import correlations
from thelma_sym.learning.loop import train
from thelma_sym.learning.rule import Rule
from thelma_sym.learning.run import Run


def dertouzos(f: FunctionLike, *, max_rounds: int | None = None) -> Run:
    """Train by Dertouzos's iteration: from c = b, add ``K*(b - h)`` until the outputs are right.

    Here b and h are the Chow parameters of f and of the outputs of c, and ``K = (3/2) c.(h - b) / |b - h|**2``.
    An addition that leaves a point on the plane is repeated. If the first c has such a point, or repeating does not
    move it off, the bias is shifted by less than any other point's distance. The run stops if h repeats. Each round
    counts as a pass, and each element is scaled to coprime integers.

    >>> print(dertouzos("a | b").element)
    2*a + 2*b >= 1
    """
    return train(Dertouzos, Sample(f), max_rounds)


class Dertouzos(Rule):
    """The iteration. Only the direction of c matters, so it is kept as coprime integers."""

    call, title, budget_keyword, most_passes = "dertouzos", "Dertouzos's iteration", "max_rounds", 1000

    def __init__(self, sample: Sample) -> None:
        super().__init__(sample)
        f = sample.f
        self.wanted = f.bits if isinstance(f, BooleanFunction) else tables.from_array(sample.listed[1])
        self.b = correlations(sample)
        self._settle(self.b, [0] * len(self.b))

    def _sides(self, c: list[int]) -> tuple[int, int]:
        """The rows above the plane of c, and those on it, each as the bits of an integer."""
        weights, level = [2 * entry for entry in c[:-1]], sum(c[:-1]) - c[-1]
        if isinstance(self.sample.f, BooleanFunction):
            beyond, reached = (tables.from_weights(weights, level + more) for more in (1, 0))
        else:
            sums = points.dot(self.sample.extended, [*weights, -level])
            beyond, reached = tables.from_array(sums > 0), tables.from_array(sums >= 0)
        return beyond, beyond ^ reached

    def _settle(self, c: list[int], step: list[int]) -> None:
        """Add ``step`` to c until no point is on the plane. One that is there twice running would stay for ever."""
        before = 0
        while True:
            c = [entry + change for entry, change in zip(c, step)]
            self.fired, ties = self._sides(c)
            if not ties or ties & before:
                break
            before = ties
        if ties:
            side = 1 if 2 * (ties & self.wanted).bit_count() >= ties.bit_count() else -1
            c = [*(2 * entry for entry in c[:-1]), 2 * c[-1] + side]
            self.fired |= ties if side > 0 else 0
        divisor = gcd(*c) or 1
        self.c, self.is_right = [entry // divisor for entry in c], self.fired == self.wanted
        if isinstance(self.sample.f, BooleanFunction):
            self.h = list(chow_parameters(BooleanFunction(self.sample.names, self.fired)))
        else:
            self.h = correlations(self.sample, tables.to_array(self.fired, self.sample.size).view(bool))

    def steps(self) -> Iterator[None]:
        self.mistakes += (self.fired ^ self.wanted).bit_count()
        gap = [wanted - actual for wanted, actual in zip(self.b, self.h)]
        numerator, denominator = -3 * sum(map(mul, self.c, gap)), 2 * sum(map(mul, gap, gap))
        self._settle([denominator * entry for entry in self.c], [numerator * entry for entry in gap])
        yield None

    def state(self) -> Hashable:
        return tuple(self.h)

    def element(self) -> ThresholdElement:
        *c, bias = self.c
        weights = tuple(2 * entry for entry in c)
        return ThresholdElement.from_integers(weights, sum(c) - bias, self.sample.names).scaled_to_integers()

    def repetition(self, earlier: int, now: int) -> str:
        return f"round {now} gives the same outputs as {f'round {earlier}' if earlier else 'the start'}"
