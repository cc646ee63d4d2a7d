"""Rosenblatt's perceptron rule, also called the delta rule.

The weights are always the start plus the rate times a vector of integer counts. So each row has a fixed integer level
that the counts must reach there for the element to fire, and the run itself needs no fractions and no long integers.

If the counts return to an earlier value, the points added since then have the same sum as the points subtracted, and
are equally many: they are an obstruction. On a function that is not threshold the weights stay bounded (Block and
Levin, 1970), so that must happen.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.obstruction import Obstruction
from thelma_sym.kernel.numbers import Exact, Number, over_common_denominator
from thelma_sym.kernel.points import dot
from thelma_sym.learning.lanes import Lanes
from thelma_sym.learning.loop import train
from thelma_sym.learning.rule import Rule, above, one_of
from thelma_sym.learning.run import Run
from thelma_sym.learning.sample import Sample, Scanner, signed_sum
from thelma_sym.realization.trades import reduced

_FAR = 1 << 61  # a level that no run lives to reach


def perceptron(
    f: FunctionLike,
    *,
    start: Any = None,
    rate: Number = 1,
    batch: bool = False,
    max_passes: int | None = None,
    order: Iterable[Any] | None = None,
) -> Run:
    """Train by the perceptron rule: with e the wanted minus the actual output at a row, w += rate*e*x and T -= rate*e.

    ``start`` is an element or a pair (weights, threshold), by default all 0. With ``batch``, the changes of a pass are
    computed from the weights at its start and added at its end. ``order`` lists the points, or their row numbers, in
    the order of a pass; the default is row order.

    >>> print(perceptron("a & b", start=((0, -1), 0)))
    The perceptron converged after 7 passes and 13 updates: 2*a + b >= 3
    >>> perceptron("a ^ b").obstruction
    Obstruction({(0, 1): 1, (1, 0): 1}, {(0, 0): 1, (1, 1): 1}, variables=('a', 'b'))
    """
    sample, rate = Sample(f, order), above(rate, 0, "rate")
    return train(
        Perceptron,
        sample,
        max_passes,
        start=None if start is None else sample.aligned(start, "start"),
        rate=None if rate == 1 else rate,
        batch=one_of(batch, (False, True), "batch") or None,
    )


class Additive(Rule):
    """A rule that adds whole multiples of the rate to the weights and to minus the threshold."""

    def __init__(self, sample: Sample, start: ThresholdElement | None, rate: Exact) -> None:
        super().__init__(sample)
        *weights, threshold = (0,) * (sample.n + 1) if start is None else start.exact
        (*self.origin, self.step), self.scale = over_common_denominator([*weights, -threshold, rate])

    def moved(self, counts: Iterable[int]) -> ThresholdElement:
        """The start plus the rate times ``counts``."""
        *weights, bias = (first + self.step * count for first, count in zip(self.origin, counts))
        if self.scale == 1:
            return ThresholdElement.from_integers(tuple(weights), -bias, self.sample.names)
        fractions = [Fraction(weight, self.scale) for weight in weights]
        return ThresholdElement(fractions, Fraction(-bias, self.scale), self.sample.names)


class Perceptron(Additive):
    """The perceptron rule, online or in batches."""

    call, title = "perceptron", "The perceptron"

    def __init__(
        self, sample: Sample, start: ThresholdElement | None = None, rate: Exact = 1, batch: bool = False
    ) -> None:
        super().__init__(sample, start, rate)
        self.batch, self.matrix, self.values = batch, sample.extended, sample.listed[1]
        self.levels = np.zeros(sample.size, np.int64)
        if any(self.origin):
            sums = dot(self.matrix, self.origin)
            sums = sums.astype(object) if self.step >= _FAR else sums
            self.levels = np.clip(-(sums // self.step), -_FAR, _FAR).astype(np.int64)
        self.scanner = Scanner(self.matrix, self.values, self.levels)
        self.counts = self.scanner.vector
        self.lanes = Lanes(sample, self.levels) if not batch and Lanes.suit(sample) else None

    def steps(self) -> Iterator[int | None]:
        if self.batch:
            yield from [None] * self.sweep()
        else:
            yield from self._online()

    def _online(self) -> Iterator[int]:
        counts, matrix, wanted = self.counts, self.scanner.matrix, self.scanner.wanted
        for row in self.scanner.mistakes():
            if wanted[row]:
                counts += matrix[row]
            else:
                counts -= matrix[row]
            yield row

    def _pass(self) -> list[int] | np.ndarray:
        """Make one pass, and list the rows that were wrong."""
        if self.batch:
            rows = ((dot(self.scanner.matrix, self.counts.tolist()) >= self.levels) != self.values).nonzero()[0]
        elif self.lanes and self.lanes.hold(counts := self.counts.tolist()):
            rows = np.array(self.lanes.mistakes(counts), np.intp)
        else:
            return list(self._online())
        self.counts += signed_sum(self.matrix.take(rows, 0), self.values.take(rows))
        return rows

    def sweep(self) -> int:
        wrong = len(self._pass())
        self.mistakes += wrong
        self.is_right = not wrong
        return min(1, wrong) if self.batch else wrong

    def state(self) -> Hashable:
        return self.counts.tobytes()

    def element(self) -> ThresholdElement:
        return self.moved(self.counts.tolist())

    def obstruction(self, period: int) -> Obstruction:
        times: Counter[int] = Counter()
        for _ in range(period):
            times.update(map(int, self._pass()))
        true, false = (
            {self.sample.point(row): count for row, count in times.items() if self.values[row] == value}
            for value in (1, 0)
        )
        return reduced(true, false, self.sample.names)
