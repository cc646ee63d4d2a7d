"""The problem behind every network under OR: cover the true points by half-spaces that hold no false point.

A coordinate of a point counts the literals that are on in one *class* of literals, which share a weight. If each class
is a single variable the problem is *plain*, and then what is impossible in it is impossible for the function.

Work is charged to the budget in steps of about a microsecond, by formulas that were fitted to timings.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp import Combination
from thelma_sym._backend.lp.solver import EXACT_UNKNOWNS
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.symmetry import Literal
from thelma_sym.analysis.trades import equalized
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.separation import is_of_true_point, separation_rows
from thelma_sym.synthesis.exchanges import Exchanges

Classes: TypeAlias = Sequence[Sequence[Literal]]

#: With up to this many false points, pivoting on all of them is quicker than generating those that matter.
_FALSE_POINTS_AT_ONCE = 160
#: With up to this many true points, the exchanges of a point with all the others are found at once and remembered.
_REMEMBERED_POINTS = 4096


def single_literals(n: int) -> Classes:
    """The classes of a plain problem."""
    return [[(i, 1)] for i in range(n)]


def element_of(names: Names, classes: Classes, weights: Sequence[int], threshold: int) -> ThresholdElement:
    """The element that gives each literal the weight of its class."""
    by_variable = [0] * len(names)
    for weight, literals in zip(weights, classes):
        for i, on in literals:
            by_variable[i] = weight if on else -weight
            threshold -= 0 if on else weight
    return ThresholdElement.from_integers(tuple(by_variable), threshold, names)


class HalfSpace(NamedTuple):
    """A weight for each class, a threshold that no false point reaches, and which true points reach it."""

    weights: list[int]
    threshold: int
    covered: np.ndarray


class Problem:
    """True and false points as the rows of matrices. A true point is known by its index.

    ``signs`` has the classes that may get a weight, each with the sign of that weight, or with 0 if it is free.
    """

    def __init__(
        self,
        names: Names,
        classes: Classes,
        signs: dict[int, int],
        true: np.ndarray,
        false: np.ndarray,
        budget: Budget,
        exchanges: Exchanges | None = None,
    ) -> None:
        self.names, self.classes, self.signs, self.budget, self.exchanges = names, classes, signs, budget, exchanges
        self.largest_class = max(map(len, classes))
        #: The true points, of which there are ``size``, and then the false ones.
        self.points = np.concatenate((true, false), dtype=np.int64 if true.size + false.size <= 1 << 22 else np.int16)
        self.size = len(true)
        # A linear program has an unknown for each class in ``signs``: its weight, negated if that is at most 0.
        self.columns = np.array(list(signs), int)
        self.directions = np.array([sign or 1 for sign in signs.values()], int)
        self.cost = [len(classes[column]) for column in signs] + [0]
        self.free = [j for j, sign in enumerate((*signs.values(), 0)) if sign == 0]
        first_count = len(false) if len(false) <= _FALSE_POINTS_AT_ONCE else 0
        self.first_rows = self.rows(self.size + np.arange(first_count))
        #: Whether these are listed points of so many variables that exact pivots would be slow.
        self.is_high_dimensional = len(self.cost) + len(self.free) > EXACT_UNKNOWNS + 2
        self.is_high_dimensional &= self.largest_class == 1 and exchanges is None
        self._conflicts: dict[int, np.ndarray] = {}

    @property
    def true(self) -> np.ndarray:
        return self.points[: self.size]

    @property
    def false(self) -> np.ndarray:
        return self.points[self.size :]

    @cached_property
    def packed(self) -> np.ndarray:
        """Each point of a plain problem as one integer: its row in the truth table."""
        return points.to_rows(self.points)

    @cached_property
    def isolation(self) -> np.ndarray:
        """How hard each true point looks to cover: its false neighbours, or else its distance from the centre."""
        if self.exchanges:
            return self.exchanges.false_neighbours(self.packed[: self.size])
        return abs(self.true - self.true.sum(axis=0) // self.size).sum(axis=1)

    def distances(self, point: int) -> np.ndarray:
        """How far each true point is from this one."""
        self.budget.charge(10 + (self.size if self._is_dense else self.true.size) // 200)
        if self._is_dense:
            return np.bitwise_count(self.packed[: self.size] ^ self.packed[point])
        return abs(self.true - self.true[point]).sum(axis=1)

    @cached_property
    def _is_dense(self) -> bool:
        """Whether a pass over the truth table is quicker than one over the matrix of points."""
        return self.exchanges is not None and self.points.size > 2 << len(self.names)

    def sums(self, weights: Sequence[int], room: int = 0) -> np.ndarray:
        """``w.x`` for the true points and then the false ones, in a type that can also add ``room``."""
        if self._is_dense and sum(map(abs, weights)) + room < 1 << 30:
            self.budget.charge(60 + ((1 << len(weights)) + 4 * len(self.points)) // 500)
            return tables.subset_sums(weights, np.int32).take(self.packed)
        return self.sums_at(self.points, weights, room)

    def sums_at(self, matrix: np.ndarray, weights: Sequence[int], room: int = 0) -> np.ndarray:
        """The same for any points."""
        kind = integer_type(2 * self.largest_class * sum(map(abs, weights)) + room)
        self.budget.charge(40 + matrix.size // (8 if kind is object else 500))
        return points.dot(matrix, weights, self.largest_class).astype(kind, copy=False)

    def half_space(self, weights: list[int], sums: np.ndarray | None = None) -> HalfSpace:
        """The largest half-space with these weights that holds no false point."""
        sums = self.sums(weights) if sums is None else sums
        threshold = int(sums[self.size :].max()) + 1
        return HalfSpace(weights, threshold, sums[: self.size] >= threshold)

    def weights(self, unknowns: Sequence[int]) -> list[int]:
        """The weight of each class, from the unknowns of a linear program. Those of the wrong sign become 0."""
        weights = [0] * len(self.classes)
        for (column, sign), value in zip(self.signs.items(), unknowns):
            weights[column] = sign * max(0, value) if sign else value
        return weights

    def element(self, half_space: HalfSpace) -> ThresholdElement:
        """The element on the function's variables."""
        return element_of(self.names, self.classes, half_space.weights, half_space.threshold)

    def find_uncovered(self, half_spaces: Sequence[HalfSpace]) -> None:
        """If not all true points are listed, list some more that these half-spaces leave uncovered."""

    def conflicts(self, point: int, others: np.ndarray) -> np.ndarray:
        """Which of the other true points are known, by an exchange, not to fit in one half-space with this one."""
        return self.exchange_masks(point, others) != 0

    def exchange_masks(self, point: int, others: np.ndarray) -> np.ndarray:
        """For each of the other true points, the variables of such an exchange as a mask, or 0 if none is known."""
        if self.exchanges is None:
            return np.zeros(len(others), int)
        if self.size > _REMEMBERED_POINTS:
            return self.exchanges.between(self.packed[point], self.packed[others])
        known = self._conflicts.get(point, self.packed[:0])
        if len(known) < self.size:
            more = self.exchanges.between(self.packed[point], self.packed[len(known) : self.size])
            known = self._conflicts[point] = np.concatenate((known, more))
        return known[others]

    def rows(self, chosen: np.ndarray) -> np.ndarray:
        """The rows of the linear program for the points with these indices."""
        return separation_rows(self.points[chosen][:, self.columns] * self.directions, chosen < self.size)

    def index_of(self, row: Sequence[int], among: np.ndarray) -> int:
        """The point, among those with the given indices, from which a row was made."""
        entries = self.directions * row[:-2] * (1 if is_of_true_point(row) else -1)
        return int(among[(self.points[among][:, self.columns] == entries).all(axis=1).argmax()])

    def obstruction(self, refutation: Combination, members: np.ndarray) -> Obstruction:
        """The obstruction between some true points of a plain problem and its false points.

        Where a weight has a sign, the sums of a refutation may differ. Moving false points in the direction that keeps
        them false makes up the difference.
        """
        true: Counter[Point] = Counter()
        false: Counter[Point] = Counter()
        for row, times in refutation:
            side, among = (true, members) if is_of_true_point(row) else (false, np.arange(self.size, len(self.points)))
            side[tuple(self.points[self.index_of(row, among)].tolist())] += times
        return equalized(true, false, [(i, int(sign > 0)) for i, sign in self.signs.items() if sign], self.names)
