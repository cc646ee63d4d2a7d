"""The dual program: multipliers on the boxes under which the two classes balance on every level.

A solution other than zero is a forbidden structure, and a vertex is a minimal one. Newton's method minimizes the
squared shortfalls from a margin of 1, with free points for every level. At the minimum either no shortfall is left, or
the shortfalls are a solution. Caratheodory's reduction thins it to a vertex, which is then computed exactly.
"""

from __future__ import annotations

from fractions import Fraction
from math import log

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.caratheodory import minimal_dependency
from thelma_sym._backend.lp.exact import null_vector
from thelma_sym._backend.lp.newton import SQUARED_HINGE, Newton
from thelma_sym.analysis.trades import find_trade

#: The most levels with both classes. A Newton step on so many takes about a second.
MAX_LEVELS = 2000
#: The boxes of each class among which a structure of four is sought, and the surplus that is left to Caratheodory.
_NEIGHBOURS = 400
#: The entries of a temporary matrix.
_BLOCK = 1 << 22
#: flint solves for up to so many multiplicities. On 2,000 its one call would hold back Ctrl-C for over 4 seconds.
_FLINT_UNKNOWNS = 600
#: The bits that one step of iterative refinement gains, well within the precision of a float.
_STEP_BITS = 16


class LevelMatrix:
    """A sparse matrix with a row for each box, which has the sign of the box's class at each of its levels."""

    __array_ufunc__ = None

    def __init__(self, levels: np.ndarray, is_positive: np.ndarray) -> None:
        seen, indices = np.unique(levels, return_inverse=True)
        self.size, self.levels, self.signs = len(seen), indices.reshape(levels.shape), np.where(is_positive, 1, -1)
        self._gram, self._weights = np.zeros((self.size, self.size)), np.zeros(len(is_positive))

    def __matmul__(self, points: np.ndarray) -> np.ndarray:
        return points[self.levels].sum(axis=0) * self.signs

    def __rmatmul__(self, multipliers: np.ndarray) -> np.ndarray:
        return np.bincount(self.levels.ravel(), np.tile(multipliers * self.signs, len(self.levels)), self.size)

    def dense(self, boxes: np.ndarray) -> np.ndarray:
        """The rows of these boxes."""
        rows = np.zeros((len(boxes), self.size))
        rows[np.arange(len(boxes)), self.levels[:, boxes]] = self.signs[boxes]
        return rows

    def gram(self, weights: np.ndarray) -> np.ndarray:
        """The weighted Gram matrix, updated from the last one by the boxes whose weight has changed."""
        change, self._weights = weights - self._weights, weights
        changed, pairs = np.flatnonzero(change), len(self.levels) ** 2
        is_dense = self.size < 12 * len(self.levels)  # then a product of matrices is quicker than counting pairs
        for boxes in np.array_split(changed, 1 + len(changed) * (self.size if is_dense else pairs) // _BLOCK):
            if is_dense:
                rows = self.dense(boxes)
                self._gram += rows.T * change[boxes] @ rows
            else:
                cells = self.levels[:, None, boxes] * self.size + self.levels[:, boxes]
                np.add.at(self._gram.ravel(), cells.ravel(), np.tile(change[boxes], pairs))
        return self._gram


def contested(levels: np.ndarray, is_positive: np.ndarray) -> np.ndarray:
    """The boxes that can be in a forbidden structure. A level with only one class cannot balance, so its boxes go."""
    boxes, size = np.arange(len(is_positive)), int(levels.max(initial=0)) + 1
    while len(boxes):
        here, sides = levels[:, boxes], is_positive[boxes]
        positive, negative = (np.bincount(here[:, side].ravel(), minlength=size) > 0 for side in (sides, ~sides))
        stays = (positive & negative)[here].all(axis=0)
        boxes = boxes[stays]
        if stays.mean() > 0.999:  # what little more would go is left to the program
            break
    return boxes


def seems_separable(newton: Newton, steps: int, budget: Budget) -> bool:
    """Take up to so many Newton steps. Whether the boxes that count are then all on the side of their class."""
    for _ in range(steps):
        if not np.any(newton.counts * (newton.margins < 0.1)):
            break
        direction, decrement = newton.direction()
        budget.charge(len(direction) ** 2 // 10 + len(newton.margins))
        if decrement < 1e-14 * newton.value:
            break
        newton.move(direction)
    return not np.any(newton.counts * (newton.margins < 1e-7))


def minimal_structure(levels: np.ndarray, is_positive: np.ndarray, budget: Budget) -> dict[int, int] | None:
    """The exact multiplicity of each box of a minimal forbidden structure, or None if none is found."""
    boxes = contested(levels, is_positive)
    if not len(boxes):
        return None
    levels, is_positive = levels[:, boxes], is_positive[boxes]
    support = _cross_near(0, levels, is_positive)
    if support is None and len(np.unique(levels)) <= MAX_LEVELS:
        support = _vertex(LevelMatrix(levels, is_positive), budget)
        if len(support) > 4:
            support = _cross_near(support[0], levels, is_positive) or support
    if not support:
        return None
    matrix = LevelMatrix(levels[:, support], is_positive[support])
    # Once one column balances, so do the totals, and one level of each other column follows from the rest. Without
    # those levels the system is mostly square, which flint solves several times faster.
    equations = np.delete(matrix.dense(np.arange(len(support))).T, matrix.levels[1:, 0], axis=0)
    times = _refined(equations, budget) if len(support) > _FLINT_UNKNOWNS else None
    times = times or null_vector(equations.astype(np.int64))
    return None if times is None or min(times) <= 0 else dict(zip(boxes[support].tolist(), times))


def _refined(equations: np.ndarray, budget: Budget) -> list[int] | None:
    """The null vector by iterative refinement (Wan, 2006), checked in integers; or None if floats are too coarse."""
    matrix, residual = equations[:, :-1], -equations[:, -1]
    sign, log_determinant = np.linalg.slogdet(gram := matrix.T @ matrix)
    if sign <= 0:
        return None
    # The common denominator is at most the root of that determinant, and twice its bits identify each fraction.
    steps, inverse = int(log_determinant / log(2) / _STEP_BITS) + 4, np.linalg.inv(gram) @ matrix.T
    scaled, scale = np.zeros(len(gram), object), 1 << (steps * _STEP_BITS)
    for _ in range(steps):
        digits = (inverse @ residual * 2**_STEP_BITS).round()
        if not abs(digits).max() < 2**40:  # below this, the residual is exact in floating point
            return None
        residual = residual * 2**_STEP_BITS - matrix @ digits
        scaled = (scaled << _STEP_BITS) + digits.astype(np.int64).astype(object)
        budget.charge(matrix.size // 1000)
    denominator, largest = 1, 2 << int(log_determinant / log(4) + 1)
    for entry in scaled:
        denominator *= Fraction(entry * denominator, scale).limit_denominator(largest // denominator).denominator
    vector = np.append((scaled * denominator + scale // 2) // scale, np.array([denominator], object))
    is_null = not any(vector[row > 0].sum() - vector[row < 0].sum() for row in equations)
    return vector.tolist() if is_null else None


def _vertex(matrix: LevelMatrix, budget: Budget) -> list[int]:
    """The boxes of what seems a minimal forbidden structure; none if there seems to be no structure."""
    newton = Newton(matrix, SQUARED_HINGE, np.zeros(matrix.size))
    boxes, shortfalls = np.zeros(0, int), np.zeros(0)
    while not seems_separable(newton, 60, budget):
        boxes = np.flatnonzero(newton.counts * (1 - newton.margins) > 1e-5)
        shortfalls = 1 - newton.margins[boxes]
        if len(boxes) <= matrix.size + _NEIGHBOURS:
            break
        # A vertex has fewer boxes than there are levels, and the lighter half of the surplus can mostly go at once.
        heaviest = boxes[np.argsort(-shortfalls.round(6), kind="stable")[: (matrix.size + len(boxes)) // 2]]
        newton.counts = np.bincount(heaviest, minlength=len(newton.margins))
    return boxes[minimal_dependency(matrix.dense(boxes), shortfalls)].tolist()


def _cross_near(centre: int, levels: np.ndarray, is_positive: np.ndarray) -> list[int] | None:
    """Two boxes of each class that balance, among those that differ from the box ``centre`` in fewest columns."""
    order = np.argsort((levels != levels[:, [centre]]).sum(axis=0), kind="stable")
    count = max(2, min(_NEIGHBOURS, _BLOCK // len(levels) // _NEIGHBOURS // 2))
    near = np.concatenate([order[is_positive[order] == side][:count] for side in (True, False)])
    rows = LevelMatrix(levels[:, near], is_positive[near]).dense(np.arange(len(near))).astype(bool).view(np.uint8)
    sides = is_positive[near], ~is_positive[near]
    found = find_trade(rows[sides[0]], rows[sides[1]])
    return found and [int(near[side][i]) for side, indices in zip(sides, found) for i in indices]
