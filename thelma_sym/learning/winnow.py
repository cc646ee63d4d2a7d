"""Littlestone's Winnow (1988), which multiplies the weights and keeps the threshold.

A weight is its start times a power of the factor, so the state is a vector of exponents. Sums are taken of the weights
rounded down to whole units, which leaves each short by less than n units. The rare sum that falls within n units of
the threshold is taken again in fractions, so every output is the exact one.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import compress
from typing import Any

from thelma_sym.analysis.unateness import is_monotone
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import InputError
from thelma_sym.kernel.numbers import Exact, Number
from thelma_sym.learning.loop import train
from thelma_sym.learning.rule import Rule, above, one_of
from thelma_sym.learning.run import Run
from thelma_sym.learning.sample import Sample, Scanner

DEMOTIONS = ("divide", "eliminate")
_UNIT_BITS = 41  # a million weights of this size still add up within 64 bits


def winnow(
    f: FunctionLike,
    *,
    factor: Number = 2,
    demotion: str = "divide",
    threshold: Number = None,
    start: Any = None,
    max_passes: int | None = None,
    order: Iterable[Any] | None = None,
) -> Run:
    """Train by Winnow: a missed true point multiplies the weights of its active inputs by ``factor``.

    A false alarm divides them by ``factor``, or with ``demotion="eliminate"`` sets them to 0. The weights begin at 1
    and the threshold stays at n/2, unless ``threshold`` or a whole ``start`` element is given. ``order`` is as in
    :func:`perceptron`.

    >>> winnow("a & b").element
    ThresholdElement(('1/2', '1/2'), 1, variables=('a', 'b'))
    """
    sample, factor = Sample(f, order), above(factor, 1, "factor")
    if start is not None:
        if threshold is not None:
            raise InputError("start has a threshold of its own; give start or threshold, not both")
        start = sample.aligned(start, "start")
        if min(start.exact) < 0 or not start.exact[-1]:
            raise InputError("start needs weights of at least 0 and a threshold above 0, since Winnow keeps signs")
    return train(
        Winnow,
        sample,
        max_passes,
        factor=None if factor == 2 else factor,
        demotion=None if one_of(demotion, DEMOTIONS, "demotion") == "divide" else demotion,
        threshold=None if threshold is None else above(threshold, 0, "threshold"),
        start=start,
    )


class _Ladder(dict[int, int]):
    """By exponent: a weight in whole units, rounded down, and no more than the threshold."""

    def __init__(self, first: Fraction, factor: Fraction, bar: int) -> None:
        self.first, self.factor, self.bar = first, factor, bar
        self.vanished: int | None = None

    def __missing__(self, exponent: int) -> int:
        if self.vanished is not None and exponent <= self.vanished:
            return 0
        power = self.factor**exponent
        units = self.first.numerator * power.numerator // (self.first.denominator * power.denominator)
        if not units:
            self.vanished = exponent
        return self.setdefault(exponent, min(units, self.bar))


class Winnow(Rule):
    """Winnow, with division or with elimination. The exponent of a weight that is 0 is None."""

    call, title, most_passes = "winnow", "Winnow", 10_000

    def __init__(
        self,
        sample: Sample,
        factor: Exact = 2,
        demotion: str = "divide",
        threshold: Exact | None = None,
        start: ThresholdElement | None = None,
    ) -> None:
        super().__init__(sample)
        matrix, values = sample.listed
        n, self.factor, self.eliminates = sample.n, Fraction(factor), demotion == "eliminate"
        *self.first, self.threshold = start.exact if start else [*[1] * n, threshold or Fraction(n, 2)]
        self.bar = _units(self.threshold, self.factor) if self.threshold else 0
        ladders = {w: _Ladder(Fraction(w * self.bar, self.threshold), self.factor, self.bar) for w in set(self.first)}
        self.ladders = [ladders[weight] for weight in self.first]
        self.exponents: list[int | None] = [0 if weight else None for weight in self.first]
        self.scanner = Scanner(matrix, values, self.bar - n * ~values)
        self.scanner.vector[:] = [ladder[0] for ladder in self.ladders]

    def steps(self) -> Iterator[int]:
        scanner, exponents, ladders, bar, n = self.scanner, self.exponents, self.ladders, self.bar, self.sample.n
        units, data, wanted, places, before = scanner.weights, scanner.data, scanner.wanted, range(n), self.mistakes
        for row in scanner.mistakes():
            point = data[row * n : (row + 1) * n]
            if 0 < bar - sum(compress(units, point)) <= n and self._fires(point) == wanted[row]:
                continue
            if wanted[row] or not self.eliminates:
                error = 2 * wanted[row] - 1
                for i in compress(places, point):
                    if (exponent := exponents[i]) is not None:
                        exponents[i] = exponent = exponent + error
                        units[i] = ladders[i][exponent]
            else:
                for i in compress(places, point):
                    exponents[i], units[i] = None, 0
            self.mistakes += 1
            yield row
        self.is_right = self.mistakes == before

    def _weight(self, i: int) -> Exact:
        exponent = self.exponents[i]
        return 0 if exponent is None else self.first[i] * self.factor**exponent

    def _fires(self, point: bytes) -> bool:
        return sum(map(self._weight, compress(range(len(point)), point))) >= self.threshold

    def state(self) -> Hashable:
        return tuple(self.exponents)

    def element(self) -> ThresholdElement:
        return ThresholdElement(map(self._weight, range(self.sample.n)), self.threshold, self.sample.names)

    def handicap(self) -> str:
        f, (matrix, values) = self.sample.f, self.sample.listed
        if self.threshold and f((0,) * f.arity):
            return "f is true where all inputs are 0, and no weights reach Winnow's positive threshold there"
        if isinstance(f, BooleanFunction) and not is_monotone(f):
            return "f is not monotone, and Winnow's weights are never negative"
        alive = [exponent is not None for exponent in self.exponents]
        if self.threshold and not matrix[values][:, alive].any(axis=1).all():
            return "every active weight of a true point is 0, and multiplying cannot bring one back"
        return ""


def _units(threshold: Exact, factor: Fraction) -> int:
    """The threshold in units. It is chosen so that the usual weights are whole, and their ties need no second look."""
    bar = threshold.numerator if threshold.numerator.bit_length() < _UNIT_BITS else 1
    while (bar * factor.numerator).bit_length() < _UNIT_BITS:
        bar *= factor.numerator
    return bar << _UNIT_BITS - bar.bit_length()
