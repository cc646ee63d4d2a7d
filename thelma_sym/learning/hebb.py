"""Hebb's rule: one pass that adds each input, times its target, to its weight, whatever the output is.

With inputs and targets taken as -1 and 1, the weights that result are the Chow parameters.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import Exact, Number
from thelma_sym.analysis.chow import chow_parameters
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.inequality_systems.sample import Sample, signed_sum
from thelma_sym.learning.loop import train
from thelma_sym.learning.perceptron import Additive, additive_options
from thelma_sym.learning.run import Run

ENCODINGS = ("bipolar", "binary")


def hebb(
    f: FunctionLike,
    *,
    start: Any = None,
    rate: Number = 1,
    encoding: str = "bipolar",
    bias: bool = True,
    order: Iterable[Any] | None = None,
) -> Run:
    """Train by Hebb's rule: once for each row, with the target t as -1 or 1, add rate*t*y to the weights.

    The inputs y are -1 and 1, or with ``encoding="binary"`` 0 and 1. The bias, the weight of a constant input 1, gains
    rate*t unless ``bias`` is false. The element fires when the sum is at least 0. Like every element it is written for
    inputs 0 and 1; its ``bipolar`` gives the weights and the bias for -1 and 1.

    >>> run = hebb("a & b")
    >>> run.outcome, run.element.bipolar
    ('converged', ((2, 2), -2))
    """
    sample = Sample(f, order)
    return train(
        Hebb,
        sample,
        None,
        **additive_options(sample, start, rate),
        encoding=None if checked_choice(encoding, ENCODINGS, "encoding") == "bipolar" else encoding,
        bias=None if checked_choice(bias, (False, True), "bias") else False,
    )


def correlations(sample: Sample, values: np.ndarray | None = None) -> list[int]:
    """The Chow parameters, summed over the defined points alone: of the function, or of other values at its points."""
    if values is None and isinstance(sample.f, BooleanFunction):
        return list(chow_parameters(sample.f))
    *sums, balance = signed_sum(sample.extended, sample.listed[1] if values is None else values).tolist()
    return [*(2 * total - balance for total in sums), balance]


class Hebb(Additive):
    """Hebb's rule. ``sums`` holds the sum of the target times each input as -1 or 1, and the sum of the targets."""

    call, title = "hebb", "Hebb's rule"

    def __init__(
        self,
        sample: Sample,
        start: ThresholdElement | None = None,
        rate: Exact = 1,
        encoding: str = "bipolar",
        bias: bool = True,
    ) -> None:
        super().__init__(sample, start, rate)
        if isinstance(sample.f, BooleanFunction):
            tables.require_table(sample.n)
        self.is_bipolar, self.has_bias, self.sums = encoding == "bipolar", bias, [0] * (sample.n + 1)

    def steps(self) -> Iterator[int]:
        sums = np.zeros(self.sample.n + 1, np.int64)
        for row, (point, value) in enumerate(zip(self.sample.extended, self.sample.listed[1])):
            sums += np.where(point == value, 1, -1)
            self.sums = sums.tolist()
            yield row

    def sweep(self) -> int:
        self.sums = correlations(self.sample)
        self.is_right = self.element().verify(self.sample.f)
        return self.sample.size

    def state(self) -> Hashable:
        return None  # the first pass is also the last

    def element(self) -> ThresholdElement:
        *sums, balance = self.sums
        bias = balance if self.has_bias else 0
        if self.is_bipolar:
            return self.moved([*(2 * total for total in sums), bias - sum(sums)])
        return self.moved([*((total + balance) // 2 for total in sums), bias])

    def repetition(self, earlier: int, now: int) -> str:
        return "its one pass leaves some rows wrong, and it does not correct mistakes"
