"""A floating-point proposal of weights that separate listed points. Nothing here decides anything.

Newton's method minimizes the squared shortfalls from a margin of 1, plus a penalty on the weights (Keerthi and DeCoste,
2005). A step is one dense least-squares solve, and a dozen steps do what takes a simplex method hundreds of pivots. The
penalty fades from step to step, and falls hardest on weights that are small already, which drives them to 0.
"""

from __future__ import annotations

import numpy as np

_LEAST_STEPS = 8  # a separation found sooner still has weights to lose
_MOST_STEPS = 24


def separating_weights(points: np.ndarray, values: np.ndarray) -> np.ndarray | None:
    """Weights that seem to leave a gap of 1 between the true and the false points, if this method finds any."""
    count, n = points.shape
    signed = np.ones((count, n + 1))
    signed[:, :n] = points
    signed[:, :n] -= signed[:, :n].mean(axis=0)
    signed *= np.where(values, 1.0, -1.0)[:, None]
    weights, margins, scales, penalty = np.zeros(n + 1), np.zeros(count), np.ones(n + 1), count / 16
    loss = float(count)
    for step in range(1, _MOST_STEPS + 1):
        direction = _ridge(signed[margins < 1] * scales, penalty) * scales - weights
        gains = signed @ direction
        length = _best_length(1 - margins, gains, weights / scales, direction / scales, penalty)
        weights, margins = weights + length * direction, margins + length * gains
        if (least := margins.min()) > 0.5 and step >= _LEAST_STEPS:
            return weights[:n] / (2 * least)
        loss, earlier = np.square(np.minimum(margins - 1, 0)).sum(), loss
        if (margins < 1).sum() > 3 * n and loss > max(0.8 * earlier, 10 * penalty * np.square(weights / scales).sum()):
            return None  # many shortfalls stay, and the penalty is not the cause
        scales[:n] = np.sqrt(abs(weights[:n]) / (abs(weights[:n]).max() + 1e-300) + 1e-3)
        penalty /= 3
    return None


def _ridge(rows: np.ndarray, penalty: float) -> np.ndarray:
    """The x that minimizes ``|rows.x - 1|^2 + penalty |x|^2``, by the smaller of two equivalent systems."""
    is_tall = len(rows) > rows.shape[1]
    gram = rows.T @ rows if is_tall else rows @ rows.T
    gram.flat[:: len(gram) + 1] += penalty
    return np.linalg.solve(gram, rows.sum(axis=0)) if is_tall else np.linalg.solve(gram, np.ones(len(rows))) @ rows


def _best_length(needs: np.ndarray, gains: np.ndarray, start: np.ndarray, stride: np.ndarray, penalty: float) -> float:
    """How far to go along a direction: Newton's method in one unknown, until it hardly moves or would cycle."""
    length, squares, offset, curvature = 1.0, gains * gains, penalty * start @ stride, penalty * stride @ stride
    too_far = np.inf
    for _ in range(_MOST_STEPS):
        is_short = needs > length * gains
        length, earlier = (needs * gains @ is_short - offset) / (squares @ is_short + curvature + 1e-300), length
        if length >= too_far:
            return earlier
        if abs(length - earlier) < 0.002 * length:
            break
        too_far = earlier if length < earlier else too_far
    return length
