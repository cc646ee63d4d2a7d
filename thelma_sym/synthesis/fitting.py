"""Half-spaces among listed points of many variables, where adding points one by one would take too many pivots.

Newton's method minimizes the squared amounts by which points miss their side, and the needed points that miss by most
are given up, until the rest are separated. That is in floating point, and only proposes a direction: what its rounding
to integers covers is found exactly.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.lp.newton import newton_step
from thelma_sym.synthesis.problem import Halfspace, Problem

_ROUNDS, _STEPS = 100, 600
_STIFFNESS = 4096  # the price of missing, against that of the size of the weights


def fitted(problem: Problem, seed: int, urgency: np.ndarray) -> Halfspace:
    """A half-space that holds the seed and, of the points with a positive urgency, as many as it can."""
    size, (used, lines) = problem.size, _lines(problem)
    prices = np.concatenate((np.ceil(4 * urgency / urgency.max()), np.full(len(problem.barred), 4)))
    prices[seed] = 16
    direction, margins = np.zeros(len(used) + 1), np.zeros(len(lines))
    for _ in range(_ROUNDS):
        before = prices @ np.maximum(0, 1 - margins) ** 2
        roots, active = np.sqrt(prices), int(np.count_nonzero(prices[margins < 1]))
        problem.budget.charge(200 + lines.size // 300 + len(direction) ** 2 * (active + len(direction)) // 15_000)
        direction, _ = newton_step(lines * roots[:, None], roots, direction, margins * roots, 1 / _STIFFNESS)
        margins = lines @ direction
        missed = int(np.count_nonzero(prices[margins < 0.5]))
        if not missed:
            break
        if prices @ np.maximum(0, 1 - margins) ** 2 < 0.9 * before:
            continue
        wanted = np.setdiff1d(prices[:size].nonzero()[0], [seed], assume_unique=True)
        prices[wanted[margins[wanted].argsort(kind="stable")[: 1 + min(missed // 10, len(wanted) // 5)]]] = 0
    rounded = np.zeros(len(problem.kinds), np.int64)
    rounded[used] = np.rint(direction[:-1] * 4 * len(used))
    if (found := _allowed(problem, rounded)).covered[seed]:
        return found
    return _allowed(problem, 2 * problem.needed[seed] - 1)


def _allowed(problem: Problem, proposed: np.ndarray) -> Halfspace:
    weights = [0] * len(problem.kinds)
    for kind, sign in problem.unknowns:
        weights[kind] += sign * max(0, sign * int(proposed[kind]))
    return problem.halfspace(weights)


def shared_out(problem: Problem, k: int, noise: np.random.RandomState) -> list[np.ndarray]:
    """The needed points in up to k sets that are likely to be separable, by training an OR of soft elements (Adam)."""
    size, lines = problem.size, _lines(problem)[1].astype(np.float32)
    weights = (noise.standard_normal((k, lines.shape[1])) / np.sqrt(lines.shape[1])).astype(np.float32)
    drift, scatter = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, _STEPS + 1):
        problem.budget.charge(50 + len(lines) * (k * (200 + lines.shape[1]) + 10 * lines.shape[1]) // 20_000)
        # The odds of a needed point add up over the elements, and each element has to reject each barred point.
        odds = np.exp(np.clip(weights @ lines.T, -30, 30))
        total = odds[:, :size].sum(axis=0)
        gradient = np.hstack((odds[:, :size] / (total * (1 + total)), 1 / (1 + odds[:, size:]))) @ lines
        drift, scatter = 0.9 * drift + 0.1 * gradient, 0.98 * scatter + 0.02 * gradient**2
        weights += 0.3 * drift / np.sqrt(scatter / (1 - 0.98**step) + 1e-12)
    best = (weights @ lines[:size].T).argmax(axis=0)
    return [best == index for index in np.unique(best)]


def _lines(problem: Problem) -> tuple[list[int], np.ndarray]:
    """The variables in use, and a line of -1 and 1 for each point, whose product with a solution is positive."""
    used = sorted({kind for kind, _ in problem.unknowns})
    lines = np.ones((len(problem.points), len(used) + 1))
    lines[:, :-1] = 2 * problem.points[:, used] - 1
    lines[problem.size :] *= -1
    return used, lines
