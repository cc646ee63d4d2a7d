"""The integer optima for points of many variables, by branch and bound in which HiGHS proposes and integers decide.

A *box* bounds each unknown on both sides. Any multipliers on the rows bound the cost in a box: subtract the weighted
rows from the cost, and take what is left at its least corner (Neumaier and Shcherbina, 2004). So the prices that HiGHS
proposes are rounded to integers, and the bound is computed from them exactly. They need not be right for it to hold.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, groupby
from operator import mul
from typing import NamedTuple

import numpy as np

from thelma_sym._backend.lp import highs
from thelma_sym.realization.budget import Budget
from thelma_sym.realization.weights.models import Model

#: The highest cost that is searched. No weight of an optimum exceeds its cost, whatever the objective.
MAX_COST = 256
_SCALE = 1 << 30  # of the prices
_WHOLE = 1e-5


class Unconfirmed(Exception):
    """What HiGHS proposes is of no use here, and the exact simplex method has to take over."""


class Split(NamedTuple):
    """The side and the unknown of a split, how far it lies from the point that it cuts off, and the cost there."""

    place: tuple[int, int]
    distance: float
    cost: float


class Box(NamedTuple):
    """A part of the search that waits for its turn."""

    bound: int
    serial: int
    low: np.ndarray
    high: np.ndarray
    origin: Split | None


class BoxSearch:
    """The search for the least ``cost`` under a signed model and ``rows``. ``is_single`` asks for one optimum."""

    def __init__(self, model: Model, cost: Sequence[int], rows: np.ndarray, budget: Budget, is_single: bool) -> None:
        self._model, self._cost, self._budget, self._is_single = model, np.array(cost), budget, is_single
        # One more unknown loosens every row at a prohibitive cost, so that HiGHS always has an optimum.
        self._solver = highs.Model([*cost, MAX_COST + 1])
        #: The rows met so far.
        self.rows = rows[:0]
        self._add(rows if model.is_explicit else highs.Proposer(cost).refine(rows, model.wrong))
        self._gains, self._trials = np.zeros((2, 2, len(cost)))
        self._boxes: list[Box] = []
        self._serials = count(0, -1)  # of equal bounds the newest goes first, so that the search dives
        high = np.full(len(cost), MAX_COST, np.int32)
        high[model.size] *= len(model.names)  # the quota is at most the sum of the weights
        self._keep(0, 0 * high, high)

    def least_cost(self) -> int:
        """The least cost of an integer point."""
        return int(self._cost @ self._found()[0])

    def optima(self) -> Iterator[list[int]]:
        """The integer points of the least cost that differ in their weights, in lexicographic order."""
        point, box = self._found()
        found, least = [point.tolist()], box.bound
        self._keep_rest(box, point)
        while self._boxes and self._boxes[0].bound <= least:
            box = heappop(self._boxes)
            if self._is_single and not _narrowed(box, found[0]):
                continue
            if (other := self._explored(box)) is not None:
                found = [min(other.tolist(), *found)] if self._is_single else [*found, other.tolist()]
                self._keep_rest(box, other)
        return (next(same) for _, same in groupby(sorted(found), lambda point: point[: self._model.size]))

    def _found(self) -> tuple[np.ndarray, Box]:
        """An optimum, and its box."""
        while self._boxes:
            if (point := self._explored(box := heappop(self._boxes))) is not None:
                return point, box
        raise Unconfirmed

    def _explored(self, box: Box) -> np.ndarray | None:
        """An integer point of the box that meets its bound; or None, once what remains of the box is waiting again."""
        values, least = self._relaxed(box)
        if box.origin:
            place, distance, before = box.origin
            self._gains[place] += min(max(0, least / _SCALE - before), 3) / max(distance, 0.01)
            self._trials[place] += 1
        if (bound := max(box.bound, -(-least // _SCALE))) > MAX_COST:
            return None
        point = np.rint(values).astype(np.int64)
        if abs(values - point).max() > _WHOLE:
            self._split(box._replace(bound=bound), values, least / _SCALE)
            return None
        if (self.rows[:, :-1] @ point + self.rows[:, -1]).min() < 0 or self._cost @ point != bound:
            raise Unconfirmed
        if not self._model.is_explicit and len(wrong := self._model.wrong([*point.tolist(), 1])):
            self._add(wrong)
        elif bound == box.bound:
            return point
        self._keep(bound, box.low, box.high)
        return None

    def _relaxed(self, box: Box) -> tuple[np.ndarray, int]:
        """The proposed rational optimum of a box, and a proven bound on the cost there, in units of 1/_SCALE."""
        solver = self._solver
        solver.set_bounds(np.append(box.low, [0.0]), np.append(box.high, [np.inf]))
        is_solved = solver.solve()
        self._budget.charge(200 + (solver.iterations + 8) * (15 + self.rows.size // 400))
        values, prices = solver.values, solver.prices.clip(0)
        if not (is_solved and prices.sum() <= 2 * MAX_COST and np.isfinite(values).all()):
            raise Unconfirmed
        binding = prices.nonzero()[0]
        weighed = np.rint(prices[binding] * _SCALE).astype(np.int64) @ self.rows[binding]
        slopes = self._cost * _SCALE - weighed[:-1]
        least = sum(map(mul, slopes.tolist(), np.where(slopes > 0, box.low, box.high).tolist())) - int(weighed[-1])
        if abs(self._cost @ values[:-1] + (MAX_COST + 1) * values[-1] - least / _SCALE) > 0.1:
            raise Unconfirmed
        return values[:-1].clip(box.low, box.high), least

    def _split(self, box: Box, values: np.ndarray, cost: float) -> None:
        """Split on the fractional unknown whose splits have raised the cost most so far."""
        distances = np.array([values % 1, 1 - values % 1])
        usual = (self._gains.sum() + 1e-3) / (self._trials.sum() + 1)
        scores = (distances * (self._gains + usual) / (self._trials + 1)).prod(axis=0)
        i = int(np.where(abs(values - np.rint(values)) > _WHOLE, scores, -1).argmax())
        low, high = box.low.copy(), box.high.copy()
        high[i] = int(values[i])
        self._keep(box.bound, low, high, Split((0, i), distances[0, i], cost))
        low[i], high[i] = high[i] + 1, box.high[i]
        if i < self._model.size:
            high[i ^ 1] = 0  # a weight with both a negative and a positive part does better without one of them
        self._keep(box.bound, low, high, Split((1, i), distances[1, i], cost))

    def _keep_rest(self, box: Box, point: np.ndarray) -> None:
        """Divide a box by the first unknown that is less than in its optimum. Where none is, no new optimum lies."""
        low = box.low.copy()
        for i in (point > low).nonzero()[0]:
            high = box.high.copy()
            high[i] = point[i] - 1
            self._keep(box.bound, low, high)
            low[i] = point[i]

    def _keep(self, bound: int, low: np.ndarray, high: np.ndarray, origin: Split | None = None) -> None:
        if (low <= high).all():
            heappush(self._boxes, Box(bound, next(self._serials), low.copy(), high.copy(), origin))

    def _add(self, rows: np.ndarray) -> None:
        self._solver.add_rows(np.column_stack((rows[:, :-1], np.ones(len(rows)))), -rows[:, -1], np.inf)
        self.rows = np.concatenate((self.rows, rows))


def _narrowed(box: Box, best: list[int]) -> bool:
    """Trim a box towards the points that precede the best in lexicographic order. Whether it holds any."""
    differing = (box.low != best).nonzero()[0]
    if not len(differing) or box.low[i := differing[0]] > best[i]:
        return False
    box.high[: i + 1] = np.minimum(box.high[: i + 1], best[: i + 1])
    return True
