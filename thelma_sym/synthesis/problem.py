"""The problem behind every network under OR: cover the true points by half-spaces that hold no false point.

Symmetry. If literals can be exchanged freely, the function depends only on its *profile*: how many literals of each
*class* are on. A cover of the profiles is a cover of the cube, though perhaps not the smallest. If each class is a
single variable the problem is *plain*, and then what is impossible in it is impossible for the function.

Unateness. If lowering a coordinate keeps every false point false, a negative weight there can be replaced by 0, and
the half-space only grows. So that weight is at least 0, only the lowest true points have to be covered, and only the
highest false ones avoided. This loses nothing.

Work is charged to the budget in steps of about a microsecond, by formulas that were fitted to timings.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp import Refutation
from thelma_sym._backend.lp.solver import EXACT_UNKNOWNS
from thelma_sym._backend.numbers import integer_type
from thelma_sym.analysis.symmetry import Literal
from thelma_sym.analysis.trades import equalized
from thelma_sym.core import BooleanFunction, PartialFunction, ThresholdElement
from thelma_sym.core.coercion import Function
from thelma_sym.core.names import Names
from thelma_sym.core.profiles import MAX_PROFILES, profile_rows, profile_values
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.partial import ListedProgram
from thelma_sym.realization.programs.separation import is_of_true_point, separation_rows
from thelma_sym.synthesis.exchanges import Exchanges

Classes: TypeAlias = Sequence[Sequence[Literal]]

#: The most points of a problem, after the reductions.
MAX_POINTS = 1 << 20
#: With up to this many false points, pivoting on all of them is quicker than generating those that matter.
_FALSE_POINTS_AT_ONCE = 160
#: With up to this many true points, the exchanges of a point with all the others are found at once and remembered.
_REMEMBERED_POINTS = 4096


class HalfSpace(NamedTuple):
    """A weight for each class, a threshold that no false point reaches, and which true points reach it."""

    weights: list[int]
    threshold: int
    covered: np.ndarray


class Problem:
    """True and false points as the rows of matrices, with a column for each class. A point is known by its index.

    ``signs`` has the classes that may get a weight, each with the sign of that weight, or with 0 if it is free. A plain
    problem has ``exchanges`` if the function can be evaluated anywhere, and none if it is only a list of points.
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
        self.first_rows = self.rows(self.size + np.arange(len(false) if len(false) <= _FALSE_POINTS_AT_ONCE else 0))
        #: Whether these are listed points, and whether they have so many variables that exact pivots would be slow.
        self.is_listed = self.largest_class == 1 and exchanges is None
        self.is_high_dimensional = self.is_listed and len(self.cost) + len(self.free) > EXACT_UNKNOWNS + 2
        self._masks: dict[int, np.ndarray] = {}

    @property
    def true(self) -> np.ndarray:
        return self.points[: self.size]

    @cached_property
    def packed(self) -> np.ndarray:
        """Each true point of a plain problem as one integer: its row in the truth table."""
        return points.to_rows(self.true)

    @cached_property
    def isolation(self) -> np.ndarray:
        """How hard each true point looks to cover: its false neighbours, or else its distance from the centre."""
        if self.exchanges:
            return self.exchanges.false_neighbours(self.packed)
        return abs(self.true - self.true.sum(axis=0) // self.size).sum(axis=1)

    def distances(self, point: int) -> np.ndarray:
        """How far each true point is from this one."""
        self.budget.charge(10 + (self.size if self.exchanges else self.true.size) // 200)
        if self.exchanges:
            return np.bitwise_count(self.packed ^ self.packed[point])
        return abs(self.true - self.true[point]).sum(axis=1)

    def sums(self, weights: Sequence[int], room: int = 0) -> np.ndarray:
        """``w.x`` for the true points and then the false ones, in a type that can also add ``room``."""
        kind = integer_type(2 * self.largest_class * sum(map(abs, weights)) + room)
        self.budget.charge(40 + self.points.size // (8 if kind is object else 1500))
        return points.dot(self.points, weights, self.largest_class).astype(kind, copy=False)

    def half_space(self, weights: list[int]) -> HalfSpace:
        """The largest half-space with these weights that holds no false point."""
        sums = self.sums(weights)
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
        known = self._masks.get(point, self.packed[:0])
        if len(known) < self.size:
            more = self.exchanges.between(self.packed[point], self.packed[len(known) :])
            known = self._masks[point] = np.concatenate((known, more))
        return known[others]

    def rows(self, chosen: np.ndarray) -> np.ndarray:
        """The rows of the linear program for the points with these indices."""
        return separation_rows(self.points[chosen][:, self.columns] * self.directions, chosen < self.size)

    def index_of(self, row: Sequence[int], members: Sequence[int]) -> int:
        """The point from which a row was made: a false one, or one of these true ones."""
        among = np.array(members) if is_of_true_point(row) else np.arange(self.size, len(self.points))
        return int(among[(self.points[among][:, self.columns] == np.abs(row[:-2])).all(axis=1).argmax()])

    def obstruction(self, refutation: Refutation, members: Sequence[int]) -> Obstruction:
        """The obstruction between some true points of a plain problem and its false points.

        Where a weight has a sign, the sums of a refutation may differ. Moving false points in the direction that keeps
        them false makes up the difference.
        """
        true, false = Counter[tables.Point](), Counter[tables.Point]()
        for row, times in refutation.rows:
            point = tuple(self.points[self.index_of(row, members)].tolist())
            (true if is_of_true_point(row) else false)[point] += times
        return equalized(true, false, [(i, int(sign > 0)) for i, sign in self.signs.items() if sign], self.names)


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


def has_table(f: Function) -> bool:
    """Whether f is best treated as a table, and not as a diagram or a list of points."""
    return 1 << f.arity <= MAX_PROFILES and not f.is_sparse


def profiles(f: Function, classes: Classes) -> tuple[np.ndarray, np.ndarray] | None:
    """Which profiles are true and which are false, as arrays with an axis for each class; None if they are too many."""
    shape, n = [len(literals) + 1 for literals in classes], f.arity
    if prod(shape) > MAX_PROFILES or (isinstance(f, PartialFunction) and not has_table(f)):
        return None
    groups, on = [[i for i, _ in literals] for literals in classes], [value for _, value in sorted(chain(*classes))]
    if isinstance(f, BooleanFunction):
        return (true := profile_values(f, groups, on)), ~true
    true, false = (tables.values_at(mask, n, profile_rows(n, groups, on)).view(bool) for mask in f.masks)
    return true.reshape(shape), false.reshape(shape)


def problem_of(f: Function, classes: Classes, budget: Budget) -> Problem | None:
    """The problem in which the literals of each class share a weight, unless it is too large."""
    is_plain = len(classes) == f.arity
    if is_plain and f.is_sparse and f.size <= MAX_POINTS:
        assert isinstance(f, PartialFunction)
        matrix, values = f.listed
        signs = dict.fromkeys(ListedProgram(f).columns, 0)  # columns that repeat others need no weight
        return Problem(f.names, classes, signs, matrix[values], matrix[~values], budget)
    if (found := profiles(f, classes)) is None:
        return None
    true, false = found
    signs, lowest, highest = _unate_reduction(true, false)
    if np.count_nonzero(lowest) + np.count_nonzero(highest) > MAX_POINTS:
        return None
    exchanges = Exchanges(false.ravel(), f.arity, budget) if is_plain else None
    return Problem(f.names, classes, signs, coordinates(lowest), coordinates(highest), budget, exchanges)


def _unate_reduction(true: np.ndarray, false: np.ndarray) -> tuple[dict[int, int], np.ndarray, np.ndarray]:
    """The sign of the weight along each axis, and the lowest true and highest false profiles under those signs."""
    signs, lowest, highest = dict.fromkeys(range(true.ndim), 0), true.copy(), false.copy()
    for axis in signs:
        # These two slices pair each profile with the one that has one more literal on.
        fewer, more = ((slice(None),) * axis + (part,) for part in (slice(-1), slice(1, None)))
        for sign, below, above in ((1, fewer, more), (-1, more, fewer)):
            if not (false[above] & ~false[below]).any():  # a step down keeps false points false
                signs[axis] = sign
                lowest[above] &= ~true[below]
                highest[below] &= ~false[above]
                break
    return signs, lowest, highest


def coordinates(marked: np.ndarray) -> np.ndarray:
    """The marked profiles as the rows of a matrix."""
    return np.array(marked.nonzero(), np.int16 if max(marked.shape) < 1 << 15 else np.int64).T
