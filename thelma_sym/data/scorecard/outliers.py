"""Few rows to set aside, so that the rest have a scorecard: Chinneck's heuristic for a largest feasible subsystem.

With the multiplier of each box bounded by its number of rows, the dual program is that of the least total shortfall
from a margin of 1. The boxes that fall shortest are set aside until none falls short, and then each is taken back if it
completes no forbidden structure. All this is in floating point, and only proposes.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp import Program, Solver
from thelma_sym._backend.lp.newton import SQUARED_HINGE, Newton
from thelma_sym.data.scorecard.dual import MAX_LEVELS, LevelMatrix, contested, seems_separable
from thelma_sym.data.scorecard.separating import REMEDY
from thelma_sym.errors import LimitExceeded

#: Past so many boxes times levels the simplex method takes minutes, and Newton's method is used in its place.
_LARGEST_PROGRAM = 10**6
#: At an effort of 1: the microseconds for setting fewer rows aside, and the most attempts in a row that gain nothing.
_WORK, _PATIENCE = 1_500_000, 60


def outliers(
    levels: np.ndarray, is_positive: np.ndarray, counts: np.ndarray, effort: float, seed: int, budget: Budget
) -> np.ndarray:
    """Boxes, with few rows in all, without which the rest seem to have no forbidden structure."""
    boxes = contested(levels, is_positive)
    if not len(boxes):
        return boxes
    if (size := len(np.unique(levels[:, boxes]))) > MAX_LEVELS:
        raise LimitExceeded(
            f"rows are set aside when at most {MAX_LEVELS:,} values occur in both classes, and here {size:,} do; "
            f"give coarser cuts, or instead: {REMEDY}"
        )
    matrix, counts = LevelMatrix(levels[:, boxes], is_positive[boxes]), counts[boxes]
    if size * len(boxes) > _LARGEST_PROGRAM:
        return boxes[_by_newton(matrix, counts, budget)]
    equalities = np.column_stack((matrix.dense(np.arange(len(boxes))).T, np.zeros(size))).astype(np.int64)
    solver = Solver(Program([-1] * len(boxes), equalities=equalities), budget)
    best, generator, failures = _cleared(solver, counts), np.random.default_rng(seed), 0
    with budget.allowing(effort * _WORK):
        _take_back(solver, counts, best)
        while best.any() and failures < effort * min(_PATIENCE, 4 * best.sum()):
            # Another attempt, with shaken bounds, insists on one box that the best so far has set aside.
            bounds = counts * generator.uniform(0.5, 1.5, len(counts)) * np.where(best, generator.choice([0.05, 1]), 1)
            bounds[generator.choice(np.flatnonzero(best))] = 100 * counts.sum()
            _take_back(solver, counts, aside := _cleared(solver, bounds))
            failures = 0 if counts @ aside < counts @ best else failures + 1
            best = aside if counts @ aside <= counts @ best else best
    return boxes[best]


def _shortfalls(solver: Solver, bounds: np.ndarray) -> np.ndarray:
    """How far each box falls short of a margin of 1 under the best points. From 1 up it is on the wrong side."""
    estimate = solver.estimate(upper=bounds)
    return np.zeros(len(bounds)) if estimate is None else -estimate.reduced_costs.round(6)


def _cleared(solver: Solver, bounds: np.ndarray) -> np.ndarray:
    """Which boxes go when the worst quarter of the wrong ones is set aside, again and again until none falls short."""
    aside = np.zeros(len(bounds), bool)
    while (shortfalls := _shortfalls(solver, bounds * ~aside) * ~aside).max() > 0:
        aside[np.lexsort((bounds, -shortfalls))[: 1 + np.count_nonzero(shortfalls > 1) // 4]] = True
    return aside


def _take_back(solver: Solver, counts: np.ndarray, aside: np.ndarray) -> None:
    """Unmark in ``aside`` each box that completes no forbidden structure, the fullest first."""
    shortfalls = _shortfalls(solver, 1.0 * ~aside)
    aside &= shortfalls > 0.99
    for box in sorted(np.flatnonzero(aside).tolist(), key=lambda box: (-counts[box], shortfalls[box])):
        bounds = 1.0 * ~aside
        bounds[box] = 1
        aside[box] = _shortfalls(solver, bounds)[bounds > 0].max() > 0


def _by_newton(matrix: LevelMatrix, counts: np.ndarray, budget: Budget) -> np.ndarray:
    """The same as :func:`_cleared` on squared shortfalls, with only a few Newton steps between the rounds."""
    kept, steps = counts.copy(), 8
    newton = Newton(matrix, SQUARED_HINGE, np.zeros(matrix.size), counts=kept)
    while not seems_separable(newton, steps, budget):
        shortfalls = np.where(kept > 0, 1 - newton.margins, 0).round(6)
        count = 1 + np.count_nonzero(shortfalls >= 1) // 5
        kept[np.lexsort((kept, -shortfalls))[:count]] = 0
        steps = 2 if count > 4 else 4
    return newton.margins < 1e-7
