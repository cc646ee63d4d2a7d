"""The integer optima of a model, by branch and bound on exact linear programs (Land and Doig, 1960).

A *region* is the program with some more rows. Its lexicographically least rational optimum, rounded up at the first
fraction, is a bound on all of its integer points. Regions are taken in the order of their bounds, so the first integer
point to come up is the least. Floating point only chooses where to split a region.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from operator import mul
from typing import NamedTuple

import numpy as np

from thelma_sym._backend.lp.simplex import Simplex
from thelma_sym.realization.budget import BUDGET, Budget
from thelma_sym.realization.weights.branching import Splitter, integer_matrix
from thelma_sym.realization.weights.linear import optimum
from thelma_sym.realization.weights.models import Model

_STORED = 1 << 24  # entries in the simplex states of waiting regions; further regions start again from the root
_PLAIN_SPLITS = 16  # most searches end within so many, which cost less than loading flint for a reduced basis


class Region(NamedTuple):
    """A part of the search that waits for its turn."""

    bound: tuple[int, ...]
    serial: int
    cuts: np.ndarray
    #: At the optimum under the cuts and the rows known at the time, unless there was no room for it.
    simplex: Simplex | None


class Search:
    """The search for the least ``cost`` under the model and ``rows``, which include the model's first rows."""

    def __init__(self, model: Model, cost: Sequence[int], rows: np.ndarray, budget: Budget) -> None:
        self._model, self._cost, self._budget = model, cost, budget
        #: The rational optimum, which a small budget does not forbid, and the rows met so far.
        self.root, self.rows = optimum(model, cost, rows, Budget(max(BUDGET, budget.limit)).charge)
        self._regions: list[Region] = []
        self._serials = count(0, -1)  # of equal bounds the newest goes first, so that the search dives
        self._least: int | None = None
        self._splitter: Splitter | None = None
        self._splits, self._is_ordered = 0, True

    def least_cost(self) -> int:
        """The least cost of an integer point."""
        self._is_ordered = False
        return sum(map(mul, self._cost, next(self.optima())))

    def optima(self) -> Iterator[list[int]]:
        """The integer points of the least cost that differ in their weights, in lexicographic order."""
        found: tuple[np.ndarray, Simplex] | None = self.rows[:0], self.root
        if not _is_whole(self.root.point):
            self._keep(self.rows[:0], self.root)
            found = self._next_found()
        last = None
        while found:
            cuts, simplex = found
            *numerators, denominator = simplex.point
            point = [entry // denominator for entry in numerators]
            if point[: self._model.size] != last:  # another region may repeat the weights with a larger quota
                yield point
            last, self._least = point[: self._model.size], self._value(point)
            if len(simplex.duals) < len(point):  # otherwise every edge goes uphill, and the region has no other optimum
                self._open_rest(cuts, simplex, point)
            found = self._next_found()

    def _next_found(self) -> tuple[np.ndarray, Simplex] | None:
        """The next region whose optimum is an integer point that satisfies every row of the model."""
        while self._regions and (self._least is None or self._regions[0].bound[0] <= self._least):
            bound, _, cuts, stored = heappop(self._regions)
            if (simplex := stored or self._solved(cuts, self.root)) is None:
                continue
            point = simplex.point
            if not _is_whole(point):
                self._split(cuts, simplex)
            elif not self._model.is_explicit and len(wrong := self._model.wrong(point)):
                self.rows = np.concatenate((self.rows, wrong))
                self._open(cuts, simplex)
            elif self._bound(point) > bound:  # solved again, under rows that came later
                self._keep(cuts, simplex)
            else:
                return cuts, simplex
        return None

    def _split(self, cuts: np.ndarray, simplex: Simplex) -> None:
        before = simplex.point
        if self._splitter is None or self._splits == _PLAIN_SPLITS:
            self._splitter = Splitter(self._cost, self.root, self.rows, self._splits == _PLAIN_SPLITS)
        self._splits += 1
        for cut in self._splitter.split(before):
            part = self._open(np.concatenate((cuts, cut.row)), simplex)
            self._splitter.learn(cut, None if part is None else self._rise(before, part.point))

    def _open_rest(self, cuts: np.ndarray, simplex: Simplex, point: list[int]) -> None:
        """Divide the rest of a region by the first weight that exceeds that of its least point."""
        d = len(point)
        ceilings = integer_matrix([[-(i == j) for j in range(d)] + [point[i]] for i in range(self._model.size)])
        for i, floor in enumerate(-ceilings):
            floor[-1] -= 1
            self._open(np.concatenate((cuts, ceilings[:i], [floor])), simplex)

    def _open(self, cuts: np.ndarray, start: Simplex) -> Simplex | None:
        if (simplex := self._solved(cuts, start)) is not None:
            self._keep(cuts, simplex)
        return simplex

    def _solved(self, cuts: np.ndarray, start: Simplex) -> Simplex | None:
        """The optimum of a region, unless it is empty."""
        self._budget.charge(100 + self.rows.size // 100)
        simplex = start.copy()
        simplex.meter = self._budget.charge
        return simplex if simplex.satisfy(np.concatenate((self.rows, cuts))) else None

    def _keep(self, cuts: np.ndarray, simplex: Simplex) -> None:
        stored = simplex if len(self._regions) * len(self._cost) ** 2 < _STORED else None
        heappush(self._regions, Region(self._bound(simplex.point), next(self._serials), cuts, stored))

    def _bound(self, point: list[int]) -> tuple[int, ...]:
        """The cost and then the unknowns, as far as the first fraction, which is rounded up."""
        *numerators, denominator = point
        bound = []
        for entry in (self._value(point), *numerators):
            bound.append(-(-entry // denominator))
            if entry % denominator or not self._is_ordered:
                break
        return tuple(bound)

    def _value(self, point: Sequence[int]) -> int:
        return sum(map(mul, self._cost, point))

    def _rise(self, before: Sequence[int], after: Sequence[int]) -> float:
        rise = Fraction(self._value(after), after[-1]) - Fraction(self._value(before), before[-1])
        return float(min(rise, Fraction(1 << 256)))


def _is_whole(point: Sequence[int]) -> bool:
    denominator = point[-1]
    return denominator == 1 or not any(entry % denominator for entry in point)
