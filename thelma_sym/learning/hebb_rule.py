"""Hebb's rule: a weight grows by the rate times its input times the output of the unit.

With a teacher, the output is held at its target, and one pass is made. If inputs and targets are taken as -1 and 1,
the weights that result are the Chow parameters. Without a teacher, the output is the unit's own.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import mul

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.numbers import Exact, NumberLike, natural
from thelma_sym.analysis import chow_parameters
from thelma_sym.core import BooleanFunction, FunctionLike, ThresholdElement
from thelma_sym.core.element import ElementLike
from thelma_sym.inequality_systems.sample import Order, Sample
from thelma_sym.learning.history import History
from thelma_sym.learning.real_points import RealPoints, RealSample, with_threshold
from thelma_sym.learning.rule import Cause, Rule, checked_options
from thelma_sym.learning.training import Run, train


def hebb(
    f: FunctionLike,
    *,
    start: ElementLike | None = None,
    rate: NumberLike = 1,
    encoding: str = "bipolar",
    bias: bool = True,
    strict: bool = False,
    order: Order | None = None,
) -> Run:
    """Train by Hebb's rule: once for each row, with the target t as -1 or 1, add rate*t*y to the weights.

    The inputs y are -1 and 1, or with ``encoding="binary"`` 0 and 1. The bias, the weight of a constant input 1, gains
    rate*t unless ``bias`` is false. The unit fires when the sum is at least 0, or with ``strict`` above 0. Like every
    element the result is written for inputs 0 and 1; its ``bipolar`` gives the weights and the bias for -1 and 1.

    >>> run = hebb("a & b")
    >>> run.outcome, run.element.bipolar
    ('converged', ((2, 2), -2))
    """
    sample = Sample(f, order)
    if isinstance(sample.f, BooleanFunction):
        tables.require_table(sample.n)
    return train(hebb, Hebb, sample, None, start=start, rate=rate, encoding=encoding, bias=bias, strict=strict)


def unsupervised_hebb(
    points: RealPoints,
    *,
    start: ElementLike | Iterable[NumberLike],
    rate: NumberLike = 1,
    output: str = "binary",
    strict: bool = False,
    passes: int = 1,
) -> History:
    """Hebb's rule without a teacher: at each point x, w += rate*x*y, where y is the unit's own output there.

    y is 0 or 1; with ``output="bipolar"`` -1 or 1; and with ``output="linear"`` it is w.x - T. The threshold stays as
    it is in ``start``, and is 0 if that has only weights. Nothing is right or wrong here, so the result is the history.

    >>> unsupervised_hebb([(1, 0), (0, 1), (1, 1)], start=((1, 0), 1), rate=0.5)[-1].weights
    (2, 1/2)
    """
    sample, passes = RealSample(points), natural(passes, "passes", 1)
    options = checked_options(sample.names, start=with_threshold(start), rate=rate, output=output, strict=strict)
    keywords = (*options.items(), ("passes", passes))
    return History(unsupervised_hebb, UnsupervisedHebb, sample, keywords, passes * sample.size)


def correlations(sample: Sample, fired: int | None = None) -> list[int]:
    """The Chow parameters, summed over the defined points alone: of f, or of the outputs that are these bits."""
    if isinstance(sample.f, BooleanFunction):
        return list(chow_parameters(sample.f if fired is None else BooleanFunction(sample.names, fired)))
    targets = np.where(sample.values if fired is None else tables.to_array(fired, sample.size), 1, -1)
    balance = int(targets.sum())
    return [*(2 * np.einsum("i,ij->j", targets, sample.listed[0]) - balance).tolist(), balance]


class Hebb(Rule):
    """Hebb's rule with a teacher. ``sums`` has the sum of t*y for each input y as -1 or 1, and then the sum of t."""

    title = "Hebb's rule"
    sample: Sample

    def __init__(
        self, sample: Sample, start: ThresholdElement | None, rate: Exact, encoding: str, bias: bool, strict: bool
    ) -> None:
        super().__init__(sample, strict)
        self.start = (0,) * (sample.n + 1) if start is None else start.exact
        self.rate, self.encoding, self.has_bias, self.sums = rate, encoding, bias, [0] * (sample.n + 1)

    def updates(self) -> Iterator[Cause]:
        for row, value in enumerate(self.sample.values.tobytes()):
            target, inputs = 2 * value - 1, [*(2 * x - 1 for x in self.sample.point(row)), 1]
            self.sums = [total + target * y for total, y in zip(self.sums, inputs)]
            yield row, value

    def run_pass(self) -> int:
        self.sums = correlations(self.sample)
        self.is_right = self.unit()[0].verify(self.sample.f)
        return self.sample.size

    def structure(self) -> ThresholdElement:
        *sums, balance = self.sums
        bias = balance if self.has_bias else 0
        if self.encoding == "bipolar":  # the same inequality, with y = 2x - 1
            changes = [*(2 * total for total in sums), sum(sums) - bias]
        else:  # the sums of t*x, with x = (y + 1)/2
            changes = [*((total + balance) // 2 for total in sums), -bias]
        *weights, threshold = (first + self.rate * change for first, change in zip(self.start, changes))
        return ThresholdElement(weights, threshold, self.sample.names)

    def repetition(self, earlier: int, now: int) -> str:
        return "its one pass leaves some rows wrong, and it does not correct mistakes"


class UnsupervisedHebb(Rule):
    """Hebb's rule without a teacher."""

    budget_keyword, has_teacher = "passes", False
    sample: RealSample

    def __init__(self, sample: RealSample, start: ThresholdElement, rate: Exact, output: str, strict: bool) -> None:
        super().__init__(sample, strict)
        *self.weights, self.threshold = start.exact
        self.rate, self.output = rate, output

    def updates(self) -> Iterator[Cause]:
        for row, point in enumerate(self.sample.points):
            excess = sum(map(mul, self.weights, point)) - self.threshold
            fires = int(excess > 0 if self.strict else excess >= 0)
            y = {"binary": fires, "bipolar": 2 * fires - 1, "linear": excess}[self.output]
            self.weights = [weight + self.rate * x * y for weight, x in zip(self.weights, point)]
            yield row, y

    def structure(self) -> ThresholdElement:
        return ThresholdElement(self.weights, self.threshold, self.sample.names)
