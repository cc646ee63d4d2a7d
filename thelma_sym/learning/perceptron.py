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

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import Exact, Number, over_common_denominator
from thelma_sym._backend.points import dot
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.element import ThresholdElement
from thelma_sym.inequality_systems.sample import Sample, signed_sum
from thelma_sym.learning.blocks import FAR, Blocks
from thelma_sym.learning.lanes import Lanes
from thelma_sym.learning.loop import train
from thelma_sym.learning.rule import Rule, above
from thelma_sym.learning.run import Run
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.trades import reduced

_CHUNK = 1 << 14  # rows in one step over long integers, during which Ctrl-C waits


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
    sample, batch = Sample(f, order), checked_choice(batch, (False, True), "batch")
    return train(Perceptron, sample, max_passes, **additive_options(sample, start, rate), batch=batch or None)


def additive_options(sample: Sample, start: Any, rate: Number) -> dict[str, Any]:
    """The checked start and rate, each None if it is the default."""
    rate = above(rate, 0, "rate")
    return {"start": None if start is None else sample.aligned(start, "start"), "rate": None if rate == 1 else rate}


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
        levels = np.zeros(len(sample.extended), np.int64)
        for rows in (slice(row, row + _CHUNK) for row in range(0, sample.size, _CHUNK) if any(self.origin)):
            sums = dot(sample.extended[rows], self.origin)
            sums = sums.astype(object) if self.step >= FAR else sums
            levels[rows] = np.clip(-(sums // self.step), -FAR, FAR)
        self.batch, self.counts = batch, np.zeros(sample.n + 1, np.int64)
        self.blocks = Blocks(sample, levels)
        self.lanes = Lanes(sample, levels) if not batch and Lanes.suit(sample) else None
        #: Rows whose updates have been yielded, and are added to the counts only when an element is asked for.
        self.pending: list[int] = []

    def _mistakes(self) -> np.ndarray:
        """The rows that are wrong in the next pass."""
        if self.batch:
            return self.blocks.wrong(self.counts)
        if self.lanes and self.lanes.hold(counts := self.counts.tolist()):
            return np.array(self.lanes.mistakes(counts), np.intp)
        return np.array(self.blocks.mistakes(self.counts), np.intp)

    def _add(self, rows: list[int] | np.ndarray) -> None:
        matrix, values = self.sample.extended, self.sample.listed[1]
        if len(rows) == 1:
            (np.add if values[rows[0]] else np.subtract)(self.counts, matrix[rows[0]], self.counts)
        elif len(rows):
            self.counts += signed_sum(matrix.take(rows, 0), values.take(rows))

    def _pass(self) -> np.ndarray:
        self._add(rows := self._mistakes())
        return rows

    def _catch_up(self) -> None:
        self._add(self.pending)
        self.pending.clear()

    def steps(self) -> Iterator[int | None]:
        if self.batch:
            yield from [None] * self.sweep()
            return
        for row in self._mistakes().tolist():
            self.pending.append(row)
            yield row
        self._catch_up()

    def sweep(self) -> int:
        wrong = len(self._pass())
        self.mistakes += wrong
        self.is_right = not wrong
        return min(1, wrong) if self.batch else wrong

    def state(self) -> Hashable:
        return self.counts.tobytes()

    def element(self) -> ThresholdElement:
        self._catch_up()
        return self.moved(self.counts.tolist())

    def obstruction(self, period: int) -> Obstruction:
        times: Counter[int] = Counter()
        for _ in range(period):
            times.update(self._pass().tolist())
        true, false = (
            {self.sample.point(row): count for row, count in times.items() if self.sample.listed[1][row] == value}
            for value in (1, 0)
        )
        return reduced(true, false, self.sample.names)
