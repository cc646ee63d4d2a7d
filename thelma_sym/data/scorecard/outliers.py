"""The rows to set aside, so that the others have a scorecard (Chinneck's heuristic for a largest feasible subsystem).

Newton's method minimizes the squared shortfalls from a margin of 1, as in :mod:`dual`, and the boxes that fall shortest
are set aside until none falls short. This is in floating point, and only proposes.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.newton import SQUARED_HINGE, Newton
from thelma_sym.data.scorecard.dual import MAX_LEVELS, POSITIVE, LevelMatrix, contested, seems_separable
from thelma_sym.data.scorecard.training import REMEDY, Boxes, grouped
from thelma_sym.errors import LimitExceeded

#: At an effort of 1: the microseconds for setting fewer rows aside, and the most attempts in a row that gain nothing.
_WORK, _PATIENCE = 1_000_000, 200


def consistent_boxes(boxes: Boxes, effort: float, seed: int, budget: Budget) -> np.ndarray:
    """Whether to keep each box, so that most rows are kept and seem to have no forbidden structure."""
    # Where both classes share their levels, the minority is lost in any case, and only the surplus is at stake.
    group = grouped(boxes.levels)[1]
    surplus = boxes.signs * np.bincount(group, boxes.signs * boxes.counts)[group]
    is_kept = surplus > 0
    if not (boxes := contested(boxes.subset(np.flatnonzero(is_kept)))):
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
    while not seems_separable(newton, steps, budget):
        shortfalls = np.where(counts > 0, 1 - newton.margins, 0).round(6)
        leaving = 1 + np.count_nonzero(shortfalls >= 1) // 5
        counts[np.lexsort((counts, -shortfalls))[:leaving]] = 0
        steps = 2 if leaving > 4 else 4  # the last few choices deserve a closer fit
    return newton.margins < POSITIVE
