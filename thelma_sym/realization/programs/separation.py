"""The separation problem of a function: a linear program whose solutions are the elements that realize it.

The last unknown is the threshold T. A true point x gives the row ``w.x - T >= 0``, and a false point the row
``T - w.x - 1 >= 0``. So the constant of a row is 0 or -1, and tells its side. The cost is the sum of |w|.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp import Combination, Program, Refutation, Solver, most_violated
from thelma_sym._backend.lp.program import LEAST_BATCH, roundings
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.points import dot
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction


def separation_rows(features: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The rows of points with these features, which the weights multiply, and these truth values.

    >>> separation_rows(np.array([[1, 0], [0, 1]]), np.array([True, False])).tolist()
    [[1, 0, -1, 0], [0, -1, 1, -1]]
    """
    rows = _rows_of_ones(features.shape[1]).take(values, axis=0)
    rows = rows.astype(object) if features.dtype.hasobject else rows
    rows[:, :-2] *= features
    return rows


@lru_cache(maxsize=32)
def _rows_of_ones(width: int) -> np.ndarray:
    """The rows of a false and of a true point whose features are all 1."""
    return np.array([[-1] * width + [1, -1], [1] * width + [-1, 0]])


def is_of_true_point(row: Sequence[int]) -> bool:
    """Whether a row stands for a true point."""
    return row[-1] == 0


def constant_element(value: bool, names: Names) -> ThresholdElement:
    """The element of a function that has no false points, or no true points."""
    return ThresholdElement.from_integers((0,) * len(names), 0 if value else 1, names)


class Separation(Program, ABC):
    """A separation program, with the ways to read an element from a solution and an obstruction from a refutation."""

    def __init__(self, names: Names, cost: list[int], rows: np.ndarray | None = None, free: Sequence[int] = ()) -> None:
        super().__init__(cost, rows, free=free)
        self.is_explicit &= rows is not None
        self.names = names
        #: A bound on the sum of the absolute features of a point.
        self.feature_sum = len(names)

    def weights(self, unknowns: Sequence[int]) -> list[int]:
        """The weights that these unknowns stand for. It is a linear map, and its results may be rounded."""
        return list(unknowns[:-1])

    def drops(self, weights: Sequence[int]) -> list[int]:
        """The inverse of :meth:`weights`: the unknowns, without the threshold."""
        return list(weights)

    @abstractmethod
    def suspects(self, point: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """The features and the values of points, among them one that a candidate gets wrong, if there is any.

        The candidate is a point of the program: the unknowns, and then their denominator, which is also the margin that
        false points have to keep. A margin of 0 asks only for the lightest true point and the heaviest false point.
        """

    @abstractmethod
    def assembled(self, weights: Sequence[int], threshold: int) -> ThresholdElement:
        """The element that these weights and this threshold stand for."""

    @abstractmethod
    def obstruction(self, refutation: Combination) -> Obstruction:
        """The obstruction that a contradiction among the rows spells out."""

    def short_obstruction(self) -> Obstruction | None:
        """An obstruction by some quick search. It is asked for once floating point believes that there is one."""
        return None

    def first_rows(self) -> np.ndarray:
        return super().first_rows() if len(self.rows) else self.violated_rows([0] * len(self.cost) + [1])

    def violated_rows(self, point: list[int]) -> np.ndarray:
        *unknowns, threshold, margin = point
        features, values = self.suspects(point)
        sums = dot(features, unknowns, self.feature_sum)
        excess = sums.astype(integer_type(self.feature_sum * sum(map(abs, point))), copy=False) - threshold
        chosen = most_violated(np.where(values, excess, -margin - excess), max(LEAST_BATCH, len(unknowns)))
        return separation_rows(features[chosen], values[chosen])

    def least_threshold(self, weights: Sequence[int]) -> int | None:
        """The least threshold with which these weights realize the function, if any does. The test is exact."""
        unknowns = self.drops(weights)
        features, values = self.suspects([*unknowns, 0, 0])
        sums = dot(features, unknowns, self.feature_sum)
        threshold = int(sums[~values].max()) + 1
        return threshold if sums[values].min() >= threshold else None

    def decide(self, budget: Budget | None = None) -> ThresholdElement | Obstruction:
        """An element with small integer weights, or an obstruction."""
        found = Solver(self, budget).find(self.rounded, self.short_obstruction)
        return self.obstruction(found.rows) if isinstance(found, Refutation) else found

    def rounded(self, point: Sequence[int]) -> ThresholdElement | None:
        """The first element that works among the roundings of ever larger multiples of a solution.

        Rounding moves the gap between a true and a false point by at most ``feature_sum``. So if the solution leaves a
        gap of 1/2 or more, a multiple past twice that cannot fail.
        """
        for weights in roundings(self.weights(point[:-1]), point[-1], 2 * self.feature_sum + 2):
            if (threshold := self.least_threshold(weights)) is not None:
                return self.assembled(weights, threshold)
        return None
