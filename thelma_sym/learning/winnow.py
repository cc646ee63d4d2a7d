"""Littlestone's Winnow (1988), which multiplies the weights and keeps the threshold.

A weight is its start times a power of the factor, so the state is a vector of exponents. Outputs come from the sums of
:mod:`thelma_sym.learning.ladder`.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import compress
from typing import Any

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import Exact, Number
from thelma_sym.analysis.unateness import is_monotone
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import InputError
from thelma_sym.inequality_systems.sample import Sample
from thelma_sym.learning.ladder import Ladder, Scanner, threshold_units
from thelma_sym.learning.loop import train
from thelma_sym.learning.rule import Rule, above
from thelma_sym.learning.run import Run

DEMOTIONS = ("divide", "eliminate")
_NARROW = 48  # variables; up to here a row costs less in Python than a few calls of numpy do
_NEAR = 16  # rows after a mistake that are tried one by one
_REACH = 64  # updates for which a table of units is made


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
    is_wide = sample.n > _NARROW and (start is None or len({*start.exact[:-1]} - {0}) == 1)
    return train(
        WideWinnow if is_wide else NarrowWinnow,
        sample,
        max_passes,
        factor=None if factor == 2 else factor,
        demotion=None if checked_choice(demotion, DEMOTIONS, "demotion") == "divide" else demotion,
        threshold=None if threshold is None else above(threshold, 0, "threshold"),
        start=start,
    )


class Winnow(Rule):
    """Winnow, with division or with elimination."""

    call, title, work = "winnow", "Winnow", 1 << 21

    def __init__(
        self,
        sample: Sample,
        factor: Exact = 2,
        demotion: str = "divide",
        threshold: Exact | None = None,
        start: ThresholdElement | None = None,
    ) -> None:
        super().__init__(sample)
        n, self.factor, self.eliminates = sample.n, Fraction(factor), demotion == "eliminate"
        *self.first, self.threshold = start.exact if start else [*[1] * n, threshold or Fraction(n, 2)]
        self.bar = bar = threshold_units(self.threshold, self.factor)
        self.scanner = Scanner(sample, bar)
        #: For each weight of the start, its units by exponent.
        self.ladder = {w: Ladder(Fraction(w * bar, self.threshold), self.factor, bar) for w in set(self.first)}
        self.advice = "" if self.eliminates else "a factor nearer to 1 may help"
        self._begin()

    @abstractmethod
    def _begin(self) -> None:
        """Set up the state at the start."""

    @abstractmethod
    def exponents(self) -> list[int | None]:
        """The power of the factor in each weight; None for a weight of 0."""

    def sweep(self) -> int:
        made = super().sweep()
        self.mistakes += made
        self.is_right = not made
        return made

    def _weights(self, chosen: Iterable[int]) -> Iterator[Exact]:
        pairs = compress(zip(self.first, self.exponents()), chosen)
        return (0 if exponent is None else first * self.factor**exponent for first, exponent in pairs)

    def _fires(self, row: int) -> bool:
        return sum(self._weights(self.sample.point(row))) >= self.threshold

    def state(self) -> Hashable:
        return tuple(self.exponents())

    def element(self) -> ThresholdElement:
        return ThresholdElement(self._weights([1] * self.sample.n), self.threshold, self.sample.names)

    def handicap(self) -> str:
        f, (matrix, values) = self.sample.f, self.sample.listed
        if self.threshold and f((0,) * f.arity):
            return "f is true where all inputs are 0, and no weights reach Winnow's positive threshold there"
        if isinstance(f, BooleanFunction) and not is_monotone(f):
            return "f is not monotone, and Winnow's weights are never negative"
        alive = [exponent is not None for exponent in self.exponents()]
        if self.threshold and not matrix[values][:, alive].any(axis=1).all():
            return "every active weight of a true point is 0, and multiplying cannot bring one back"
        return ""


class NarrowWinnow(Winnow):
    """Winnow one input at a time."""

    def _begin(self) -> None:
        matrix, n = self.sample.listed[0], self.sample.n
        self.ladders, self.powers = [self.ladder[weight] for weight in self.first], [0] * n
        self.units, self.known = [ladder[0] for ladder in self.ladders], [ladder.known for ladder in self.ladders]
        self.gone = self.ladder.get(0, Ladder(Fraction(0), self.factor, 0))
        #: Whether a sum of no units means that all active weights are 0, so that an update changes nothing.
        self.sees_zero = self.eliminates and all(unit or not weight for unit, weight in zip(self.units, self.first))
        marks = np.full((len(matrix), n + 1), n, np.uint8)
        marks[:, :n] = np.arange(n, dtype=np.uint8) | matrix - 1  # 255 where the input is 0
        #: For each row, the places of its active inputs.
        self.active = marks.tobytes().translate(None, b"\xff").split(bytes([n]))

    def steps(self) -> Iterator[int]:
        units, powers, ladders, known, wanted = self.units, self.powers, self.ladders, self.known, self.scanner.wanted
        active, bar, divides, sees_zero = self.active, self.bar, not self.eliminates, self.sees_zero
        first, doubt = 0, bar - len(units)
        while first < len(wanted):
            last = first
            for row in range(first, len(wanted)):
                total, value = 0, wanted[row]
                for i in active[row]:
                    total += units[i]
                if (total >= bar or (total >= doubt and self._fires(row))) == value:
                    if row - last > _NEAR:
                        break
                    continue
                if not value and not divides:
                    for i in active[row]:
                        units[i], ladders[i], known[i] = 0, self.gone, self.gone.known
                elif total or not sees_zero:
                    error = 1 if value else -1
                    for i in active[row]:
                        powers[i] = power = powers[i] + error
                        try:
                            units[i] = known[i][power]
                        except KeyError:
                            units[i] = ladders[i][power]
                yield (last := row)
            first = self.scanner.suspect(row + 1, np.array(units, np.int64))

    def exponents(self) -> list[int | None]:
        return [None if ladder is self.gone else power for power, ladder in zip(self.powers, self.ladders)]


class WideWinnow(Winnow):
    """Winnow on all inputs at once. The weights that are not 0 start equal, so one table gives their units."""

    def _begin(self) -> None:
        self.alive, self.rungs = np.array(self.first, bool), self.ladder[max(self.first)]
        self.powers, self.units = np.zeros(self.sample.n, np.int64), self.alive * self.rungs[0]

    def steps(self) -> Iterator[int]:
        scanner, powers, alive, row, made = self.scanner, self.powers, self.alive, -1, 0
        while (row := scanner.suspect(row + 1, self.units)) < len(scanner.wanted):
            point, value = scanner.matrix[row], scanner.wanted[row]
            if 0 < self.bar - int(point.dot(self.units)) <= len(powers) and self._fires(row) == value:
                continue
            if not made % _REACH:
                living, vanished = powers[alive] if alive.any() else powers[:1], self.rungs.vanished
                high = int(living.max()) + _REACH
                low = int(living.min()) - _REACH
                low = low if vanished is None else min(high, max(low, vanished))
                table = np.array([self.rungs[power] for power in range(low, high + 1)], np.int64)
            if value or not self.eliminates:
                (np.add if value else np.subtract)(powers, point, powers)
            else:
                alive &= point == 0
            self.units, made = table.take(powers - low, mode="clip") * alive, made + 1
            yield row

    def exponents(self) -> list[int | None]:
        return np.where(self.alive, self.powers, np.array(None)).tolist()
