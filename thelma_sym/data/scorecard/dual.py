"""The dual program: multipliers on the boxes under which the two classes balance on every level.

A solution other than zero is a forbidden structure, and a vertex is a minimal one. Newton's method minimizes the
squared shortfalls from a margin of 1, with free points for every level. At the minimum either no shortfall is left, or
the shortfalls are a solution. Caratheodory's reduction thins it to a vertex, which is then computed exactly.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.caratheodory import minimal_dependency
from thelma_sym._backend.lp.exact import null_vector
from thelma_sym._backend.lp.newton import SQUARED_HINGE, Newton
from thelma_sym.analysis.trades import find_trade
from thelma_sym.data.scorecard.training import Boxes, Multiplicities

#: The most levels with both classes. A Newton step on so many takes about a second.
MAX_LEVELS = 2000
#: The boxes of each class among which a structure of four is sought, and the surplus that is left to Caratheodory.
_NEIGHBOURS = 400
#: The entries of a temporary matrix, which then takes 32 MB.
_BLOCK = 1 << 22
#: A margin above this is positive in spite of rounding errors.
POSITIVE = 1e-7


class LevelMatrix:
    """A sparse matrix with a row for each box, which has the sign of the box's class at each of its levels."""

    __array_ufunc__ = None

    def __init__(self, boxes: Boxes) -> None:
        seen, indices = np.unique(boxes.levels, return_inverse=True)
        self.size, self.levels, self.signs = len(seen), indices.reshape(boxes.levels.shape), boxes.signs
        self._gram, self._weights = np.zeros((self.size, self.size)), np.zeros(len(boxes))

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


def minimal_structure(boxes: Boxes, budget: Budget) -> Multiplicities | None:
    """The exact multiplicity of each box of a minimal forbidden structure, or None if none is found."""
    if not (boxes := contested(boxes)):
        return None
    # A cross, of four boxes, is the easiest structure to check by hand. One is sought before and after the program.
    support = _cross_near(0, boxes)
    if support is None and len(np.unique(boxes.levels)) <= MAX_LEVELS:
        support = _vertex(LevelMatrix(boxes), budget)
        if len(support) > 4:
            support = _cross_near(support[0], boxes) or support
    if not support:
        return None
    matrix = LevelMatrix(boxes.subset(support))
    # Once one column balances, so do the totals, and one level of each other column follows from the rest. Without
    # those levels the system is mostly square, which is several times quicker to solve.
    equations = np.delete(matrix.dense(np.arange(len(support))).T, matrix.levels[1:, 0], axis=0)
    times = null_vector(equations.astype(np.int64))
    return None if times is None or min(times) <= 0 else dict(zip(boxes.numbers[support].tolist(), times))


def _vertex(matrix: LevelMatrix, budget: Budget) -> list[int]:
    """The boxes of what seems a minimal forbidden structure; none if there seems to be no structure."""
    newton = Newton(matrix, SQUARED_HINGE, np.zeros(matrix.size))
    boxes, shortfalls = np.zeros(0, int), np.zeros(0)
    while not seems_separable(newton, 60, budget):
        # The boxes that fall short are a structure, and their shortfalls are its multipliers.
        boxes = np.flatnonzero(newton.counts * (1 - newton.margins) > 1e-5)
        shortfalls = 1 - newton.margins[boxes]
        if len(boxes) <= matrix.size + _NEIGHBOURS:
            break
        # A vertex has fewer boxes than there are levels, and the lighter half of the surplus can mostly go at once.
        heaviest = boxes[np.argsort(-shortfalls.round(6), kind="stable")[: (matrix.size + len(boxes)) // 2]]
        newton.counts = np.bincount(heaviest, minlength=len(newton.margins))
    return boxes[minimal_dependency(matrix.dense(boxes), shortfalls)].tolist()


def _cross_near(centre: int, boxes: Boxes) -> list[int] | None:
    """Two boxes of each class that balance, among those that differ from the box ``centre`` in fewest columns."""
    order = np.argsort((boxes.levels != boxes.levels[:, [centre]]).sum(axis=0), kind="stable")
    count = max(2, min(_NEIGHBOURS, _BLOCK // len(boxes.levels) // _NEIGHBOURS // 2))
    true, false = (order[boxes.signs[order] == sign][:count] for sign in (1, -1))
    near = boxes.subset(np.append(true, false))
    rows = abs(LevelMatrix(near).dense(np.arange(len(near)))).astype(np.uint8)
    found = find_trade(rows[: len(true)], rows[len(true) :])
    return found and [*true[found[0]], *false[found[1]]]


def contested(boxes: Boxes) -> Boxes:
    """The boxes that can be in a forbidden structure. A level with only one class cannot balance, so its boxes go."""
    while boxes:
        has_both = (boxes.by_level(boxes.signs > 0) > 0) & (boxes.by_level(boxes.signs < 0) > 0)
        stays = has_both[boxes.levels].all(axis=0)
        boxes = boxes.subset(np.flatnonzero(stays))
        if stays.mean() > 0.999:  # what little more would go is left to the program
            break
    return boxes


def seems_separable(newton: Newton, steps: int, budget: Budget) -> bool:
    """Take up to so many Newton steps. Whether the boxes that count are then all on the side of their class."""
    for _ in range(steps):
        if not np.any(newton.counts * (newton.margins < 0.1)):
            break
        direction, decrement = newton.direction()
        budget.charge(100 + len(direction) ** 2 // 20 + len(newton.margins) // 5)
        if decrement < 1e-14 * newton.value:
            break
        newton.move(direction)
    return not np.any(newton.counts * (newton.margins < POSITIVE))
