"""The problem behind every network: cover some points by half-spaces that avoid others.

Under OR the true points are *needed* and the false ones *barred*. Under AND it is the other way round, and the elements
are negated at the end. A coordinate of a point counts the literals of one *kind* that are 1; they share a weight. When
each kind is a single variable the problem is *plain*, and what it rules out is ruled out for the function.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.lp.simplex import Combination
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.tables import Point
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.trades import reduced
from thelma_sym.synthesis.budget import Budget
from thelma_sym.synthesis.trades import Trades

#: Literals that share a weight: each a variable, and the value at which it counts.
Kind: TypeAlias = Sequence[tuple[int, int]]

_ALL_AT_ONCE = 160  # barred points; with more, the pivots run on a selection
_REMEMBERED = 4096  # needed points, up to which the clashes of each are kept
_CLASH_CELLS = 1 << 14
_PIVOTED = 36  # unknowns


def element_of(names: Names, kinds: Sequence[Kind], weights: Sequence[int], threshold: int) -> ThresholdElement:
    """The element that gives each literal the weight of its kind."""
    spread = [0] * len(names)
    for weight, kind in zip(weights, kinds):
        for i, active in kind:
            spread[i] = weight if active else -weight
            threshold -= 0 if active else weight
    return ThresholdElement.from_integers(tuple(spread), threshold, names)


class Halfspace(NamedTuple):
    """A weight for each kind and a threshold that no barred point reaches, and which needed points reach it."""

    weights: list[int]
    threshold: int
    covered: np.ndarray


class Problem:
    """Needed and barred points as matrices, and for each kind the signs that its weight may have."""

    def __init__(
        self,
        names: Names,
        kinds: Sequence[Kind],
        signs: Sequence[Sequence[int]],
        needed: np.ndarray,
        barred: np.ndarray,
        budget: Budget,
        trades: Trades | None = None,
    ) -> None:
        self.names, self.kinds, self.budget, self.trades = names, kinds, budget, trades
        self.size, self.largest = len(needed), max(map(len, kinds))
        self.points = np.concatenate((needed, barred))
        self.points = self.points.astype(np.int64 if self.points.size <= 1 << 22 else np.int16)
        self.needed, self.barred = self.points[: self.size], self.points[self.size :]
        #: The unknowns, all at least 0: a kind and a sign for each. The two parts of the threshold follow them.
        self.unknowns = [(kind, sign) for kind, allowed in enumerate(signs) for sign in allowed]
        self._columns, self._signs = np.array(self.unknowns, np.int64).reshape(-1, 2).T
        self._all_rows = points.to_rows(self.points) if trades else np.zeros(0, int)
        #: The row number of each needed point, if there is a table.
        self.table_rows = self._all_rows[: self.size]
        #: Whether half-spaces are fitted to all points at once, since exact pivots would be slow.
        self.is_wide = len(self.unknowns) > _PIVOTED and self.largest == 1 and not trades
        self._clashes: dict[int, np.ndarray] = {}
        self.first_rows = self.rows(np.arange(self.size, len(self.points) if len(barred) <= _ALL_AT_ONCE else 0))

    @cached_property
    def hardness(self) -> np.ndarray:
        """For each needed point, its number of barred neighbours; without a table, its distance from the others."""
        if self.trades:
            return self.trades.barred_neighbours(self.table_rows)
        return abs(self.needed - self.needed.sum(axis=0) // self.size).sum(axis=1)

    def distances(self, point: int) -> np.ndarray:
        """How far each needed point is from this one."""
        self.budget.charge(10 + (self.size if self.trades else self.needed.size) // 200)
        if self.trades:
            return np.bitwise_count(self.table_rows ^ self.table_rows[point])
        return abs(self.needed - self.needed[point]).sum(axis=1)

    def rows(self, chosen: np.ndarray) -> np.ndarray:
        """The rows of the program for the points with these positions, in which the needed ones come first."""
        rows = np.empty((len(chosen), len(self.unknowns) + 3), np.int64)
        rows[:, :-3] = self.points[chosen][:, self._columns] * self._signs
        rows[:, -3:] = -1, 1, 0
        barred = chosen >= self.size
        rows[barred] *= -1
        rows[barred, -1] = -1
        return rows

    def position(self, row: Sequence[int], among: np.ndarray) -> int:
        """The point, among those with the given positions, from which a row was made."""
        entries = np.array(row[:-3]) * self._signs * -row[-3]
        return int(among[(self.points[among][:, self._columns] == entries).all(axis=1).argmax()])

    def sums(self, weights: Sequence[int], room: int = 0) -> np.ndarray:
        """``w.x`` for the needed points and then the barred ones, in a type that can also add ``room``."""
        if self.trades and self.points.size > 2 << self.trades.n and sum(map(abs, weights)) + room < 1 << 30:
            self.budget.charge(60 + ((1 << self.trades.n) + 4 * len(self.points)) // 500)
            return tables.subset_sums(weights, np.int32).take(self._all_rows)
        return self.sums_at(self.points, weights, room)

    def sums_at(self, matrix: np.ndarray, weights: Sequence[int], room: int = 0) -> np.ndarray:
        """The same for any points."""
        kind = integer_type(2 * self.largest * sum(map(abs, weights)) + room)
        self.budget.charge(40 + matrix.size // (8 if kind is object else 500))
        if self.largest == 1:
            return points.dot(matrix, weights).astype(kind, copy=False)
        return matrix @ np.array(weights, kind)

    def halfspace(self, weights: list[int], sums: np.ndarray | None = None) -> Halfspace:
        """The largest half-space with these weights that holds no barred point."""
        sums = self.sums(weights) if sums is None else sums
        threshold = int(sums[self.size :].max()) + 1
        return Halfspace(weights, threshold, sums[: self.size] >= threshold)

    def clashes(self, point: int, others: np.ndarray) -> np.ndarray:
        """Which of the other needed points are known, from the table, not to fit in one half-space with this one."""
        if self.trades is None:
            return np.zeros(len(others), bool)
        if point not in self._clashes:
            rows = self.table_rows if self.size <= _REMEMBERED else self.table_rows[others]
            masks, cells = self.trades.masks(int(self.table_rows[point]), rows, _CLASH_CELLS + 16 * len(rows))
            self.budget.charge(60 + cells // 200)
            if self.size > _REMEMBERED:
                return masks != 0
            self._clashes[point] = masks != 0
        return self._clashes[point][others]

    def element(self, weights: Sequence[int], threshold: int) -> ThresholdElement:
        """The element on the function's variables for the weights of the kinds."""
        return element_of(self.names, self.kinds, weights, threshold)

    def inputs_at(self, chosen: np.ndarray) -> np.ndarray:
        """For each of these points, an input of the function with those counts, drawn at random."""
        inputs, noise = np.zeros((len(chosen), len(self.names)), np.uint8), np.random.RandomState(0)
        for kind, counts in zip(self.kinds, self.points[chosen].T):
            variables, active = np.array(kind).T
            places = noise.random_sample((len(chosen), len(kind))).argsort(axis=1)
            inputs[:, variables] = (counts[:, None] > places) == active
        return inputs

    def obstruction(self, refutation: Combination, members: np.ndarray) -> Obstruction:
        """Members as the true points and barred points as the false ones, in a plain problem.

        Where a weight has only one sign the sums may differ, but just so that moving barred points in the direction
        that keeps them barred makes up the difference.
        """
        among = members, np.arange(self.size, len(self.points))
        sides: tuple[Counter[Point], Counter[Point]] = Counter(), Counter()
        for row, times in refutation:
            sides[row[-1] < 0][tuple(self.points[self.position(row, among[row[-1] < 0])].tolist())] += times
        needed, barred = sides
        for i in range(len(self.names)):
            gap = sum(p[i] * times for p, times in barred.items()) - sum(p[i] * times for p, times in needed.items())
            for point, times in list(barred.items()):
                if gap and point[i] == (gap > 0):
                    barred[point] -= (moved := min(times, abs(gap)))
                    barred[(*point[:i], 1 - point[i], *point[i + 1 :])] += moved
                    gap += -moved if gap > 0 else moved
        return reduced(needed, barred, self.names)
