"""Half-spaces proposed by training in floating point. What the rounded weights cover is then found exactly.

This is for listed points of many variables, where adding points one by one would take too many pivots.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.lp.newton import SQUARED_HINGE, Newton
from thelma_sym.synthesis.problem import HalfSpace, Problem

_MAX_NEWTON_STEPS = 100
#: The penalty on the size of the weights, which only has to keep them finite.
_RIDGE = 1 / 4096
#: Adam's number of steps, its step size, and the decay of its two averages; chosen on planted networks.
_ADAM_STEPS, _STEP_SIZE, _MEAN_DECAY, _SQUARE_DECAY = 600, 0.3, 0.9, 0.98


def _signed_rows(problem: Problem) -> np.ndarray:
    """A row of -1 and 1 for each point, whose product with a separating direction is positive."""
    rows = np.ones((len(problem.points), len(problem.cost)))
    rows[:, :-1] = (2 * problem.points[:, problem.columns] - 1) * problem.directions
    rows[problem.size :] *= -1
    return rows


def fitted(problem: Problem, seed: int, urgency: np.ndarray) -> HalfSpace:
    """A half-space that holds the seed and, of the points with a positive urgency, as many as it can.

    Newton's method minimizes the squared hinge loss. The points that miss by most are given up until the rest fit.
    """
    rows = _signed_rows(problem)
    # A false point counts as much as the most urgent true one, and the seed four times that.
    counts = np.concatenate((np.ceil(4 * urgency / urgency.max()), np.full(len(problem.false), 4)))
    counts[seed] = 16
    newton, d = Newton(rows, SQUARED_HINGE, np.zeros(rows.shape[1]), counts=counts, ridge=_RIDGE), rows.shape[1]
    for _ in range(_MAX_NEWTON_STEPS):
        loss, active = newton.value, int(np.count_nonzero(counts[newton.margins < 1]))
        problem.budget.charge(200 + rows.size // 300 + d * d * (active + d) // 15_000)
        newton.step()
        if not (missed := int(np.count_nonzero(counts[newton.margins < 0.5]))):
            break
        if newton.value > 0.9 * loss:  # the loss has stopped falling, so some points have to go
            wanted = np.setdiff1d(counts[: problem.size].nonzero()[0], [seed], assume_unique=True)
            worst_first = wanted[newton.margins[wanted].argsort(kind="stable")]
            counts[worst_first[: 1 + min(missed // 10, len(wanted) // 5)]] = 0
    found = problem.half_space(problem.weights(np.rint(4 * d * newton.x).astype(int).tolist()))
    if found.covered[seed]:
        return found
    # Weights that point at the seed always cut it off from the false points.
    return problem.half_space(
        problem.weights(((2 * problem.true[seed, problem.columns] - 1) * problem.directions).tolist())
    )


def trained_cover(problem: Problem, k: int, most: int, rng: np.random.Generator) -> list[HalfSpace]:
    """At most so many half-spaces, fitted to the points of k logistic units that were trained together under OR.

    The training is by Adam (Kingma and Ba, 2015).
    """
    size, rows = problem.size, _signed_rows(problem).astype(np.float32)
    weights = rng.standard_normal((k, rows.shape[1]), np.float32) / np.float32(rows.shape[1] ** 0.5)
    mean, mean_square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, _ADAM_STEPS + 1):
        problem.budget.charge(50 + len(rows) * (k * (200 + rows.shape[1]) + 10 * rows.shape[1]) // 20_000)
        # The odds of a true point add up over the units, and each unit has to reject each false point.
        odds = np.exp(np.clip(weights @ rows.T, -30, 30))
        total = odds[:, :size].sum(axis=0)
        gradient = np.hstack((odds[:, :size] / (total * (1 + total)), 1 / (1 + odds[:, size:]))) @ rows
        mean += (1 - _MEAN_DECAY) * (gradient - mean)
        mean_square += (1 - _SQUARE_DECAY) * (gradient**2 - mean_square)
        weights += _STEP_SIZE * mean / np.sqrt(mean_square / (1 - _SQUARE_DECAY**step) + 1e-12)
    owners, left = (weights @ rows[:size].T).argmax(axis=0), np.ones(size, bool)
    found: list[HalfSpace] = []
    for unit in range(k + 2):  # two more half-spaces may take what the units leave
        part = left & (owners == unit) if unit < k else left
        if part.any() and len(found) < most:
            found.append(fitted(problem, int(part.argmax()), part))
            left = left & ~found[-1].covered
    return found
