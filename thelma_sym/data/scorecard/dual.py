"""The dual program: multipliers on the boxes under which the two classes balance on every level.

A solution other than zero is a forbidden structure, and a vertex is a minimal one. Newton's method minimizes the
squared shortfalls from a margin of 1, with free points for every level. At the minimum either no shortfall is left, or
the shortfalls are a solution. Caratheodory's reduction thins it to a vertex, which is then computed exactly.

To find a large set of boxes with no such structure, those that fall shortest are set aside until none falls short
(Chinneck's heuristic for a largest feasible subsystem). That is in floating point, and only proposes.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.caratheodory import minimal_dependency
from thelma_sym._backend.lp.exact import null_vector
from thelma_sym._backend.lp.newton import SQUARED_HINGE, Newton
from thelma_sym.analysis.trades import find_trade
from thelma_sym.data.scorecard.training import REMEDY, Boxes, Multiplicities, grouped
from thelma_sym.errors import LimitExceeded

#: The most levels with both classes. A Newton step on so many takes about a second.
MAX_LEVELS = 2000
#: The boxes of each class among which a structure of four is sought, and the surplus that is left to Caratheodory.
_NEIGHBOURS = 400
#: The entries of a temporary matrix.
_BLOCK = 1 << 22
#: At an effort of 1: the microseconds for setting fewer rows aside, and the most attempts in a row that gain nothing.
_WORK, _PATIENCE = 1_000_000, 200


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
    if not (boxes := _contested(boxes)):
        return None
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
    while not _seems_separable(newton, 60, budget):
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


def consistent_boxes(boxes: Boxes, effort: float, seed: int, budget: Budget) -> np.ndarray:
    """Whether to keep each box, so that most rows are kept and seem to have no forbidden structure."""
    # Where both classes share their levels, the minority is lost in any case, and only the surplus is at stake.
    group = grouped(boxes.levels)[1]
    surplus = boxes.signs * np.bincount(group, boxes.signs * boxes.counts)[group]
    is_kept = surplus > 0
    if not (boxes := _contested(boxes.subset(np.flatnonzero(is_kept)))):
        return is_kept
    if (size := len(np.unique(boxes.levels))) > MAX_LEVELS:
        raise LimitExceeded(
            f"rows are set aside when at most {MAX_LEVELS:,} values occur in both classes, and here {size:,} do; "
            f"give coarser cuts, or instead: {REMEDY}"
        )
    matrix, counts = LevelMatrix(boxes), surplus[boxes.numbers]
    best, generator, failures = _outliers(matrix, counts.copy(), budget), np.random.default_rng(seed), 0
    with budget.allowing(effort * _WORK):
        while best.any() and failures < effort * min(_PATIENCE, 20 * best.sum()):
            # Another attempt, with shaken counts, insists on one box that the best so far has set aside.
            shaken = counts * generator.uniform(0.5, 1.5, len(counts))
            shaken[best] *= generator.choice([0, 0.05, 1])
            shaken[generator.choice(np.flatnonzero(best))] = 5 * counts.max()
            aside = _outliers(matrix, shaken, budget)
            failures = 0 if counts @ aside < counts @ best else failures + 1
            best = aside if counts @ aside <= counts @ best else best
    is_kept[boxes.numbers[best]] = False
    return is_kept


def _outliers(matrix: LevelMatrix, counts: np.ndarray, budget: Budget) -> np.ndarray:
    """The boxes that end up wrong when the worst fifth of the wrong ones lose their ``counts``, round after round."""
    newton, steps = Newton(matrix, SQUARED_HINGE, np.zeros(matrix.size), counts=counts), 8
    while not _seems_separable(newton, steps, budget):
        shortfalls = np.where(counts > 0, 1 - newton.margins, 0).round(6)
        leaving = 1 + np.count_nonzero(shortfalls >= 1) // 5
        counts[np.lexsort((counts, -shortfalls))[:leaving]] = 0
        steps = 2 if leaving > 4 else 4
    return newton.margins < 1e-7


def _contested(boxes: Boxes) -> Boxes:
    """The boxes that can be in a forbidden structure. A level with only one class cannot balance, so its boxes go."""
    while boxes:
        has_both = (boxes.by_level(boxes.signs > 0) > 0) & (boxes.by_level(boxes.signs < 0) > 0)
        stays = has_both[boxes.levels].all(axis=0)
        boxes = boxes.subset(np.flatnonzero(stays))
        if stays.mean() > 0.999:  # what little more would go is left to the program
            break
    return boxes


def _seems_separable(newton: Newton, steps: int, budget: Budget) -> bool:
    """Take up to so many Newton steps. Whether the boxes that count are then all on the side of their class."""
    for _ in range(steps):
        if not np.any(newton.counts * (newton.margins < 0.1)):
            break
        direction, decrement = newton.direction()
        budget.charge(100 + len(direction) ** 2 // 20 + len(newton.margins) // 5)
        if decrement < 1e-14 * newton.value:
            break
        newton.move(direction)
    return not np.any(newton.counts * (newton.margins < 1e-7))
