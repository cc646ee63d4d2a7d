"""Floating-point proposals of weights that separate points. Nothing here decides anything.

Newton's method minimizes the squared shortfalls from a margin of 1, plus a penalty on the weights (Keerthi and DeCoste,
2005). A step is one dense least-squares solve, and a dozen steps do what takes a simplex method hundreds of pivots.
"""

from __future__ import annotations

import numpy as np

_LEAST_STEPS = 8  # a separation found sooner still has weights to lose
_MOST_STEPS = 24
_MOST_UNPENALIZED = 200


def separating_weights(points: np.ndarray, values: np.ndarray) -> np.ndarray | None:
    """Weights that seem to leave a gap of 1 between the true and the false points, if this method finds any.

    The penalty fades from step to step, and falls hardest on weights that are small already, which drives them to 0.
    """
    count, n = points.shape
    signed = np.ones((count, n + 1))
    signed[:, :n] = points
    signed[:, :n] -= signed[:, :n].mean(axis=0)
    signed *= np.where(values, 1.0, -1.0)[:, None]
    weights, scales, targets, penalty = np.zeros(n + 1), np.ones(n + 1), np.ones(count), count / 16
    margins, loss = np.zeros(count), float(count)
    for step in range(1, _MOST_STEPS + 1):
        weights, margins = newton_step(signed, targets, weights, margins, penalty, scales)
        if (least := margins.min()) > 0.5 and step >= _LEAST_STEPS:
            return weights[:n] / (2 * least)
        loss, earlier = np.square(np.minimum(margins - 1, 0)).sum(), loss
        if (margins < 1).sum() > 3 * n and loss > max(0.8 * earlier, 10 * penalty * np.square(weights / scales).sum()):
            return None  # many shortfalls stay, and the penalty is not the cause
        scales[:n] = np.sqrt(abs(weights[:n]) / (abs(weights[:n]).max() + 1e-300) + 1e-3)
        penalty /= 3
    return None


def improved(rows: np.ndarray, x: np.ndarray) -> np.ndarray:
    """A vector at which every row is at least 1/2, sought from x with no regard to its size; or else the nearest."""
    loss, damping = np.inf, 1e-9 * len(rows)
    for _ in range(_MOST_UNPENALIZED):
        if (needs := 1 - rows @ x).max() <= 0.5:
            return x
        loss, earlier = np.square(np.maximum(needs, 0)).sum(), loss
        if not loss < earlier - 1e-6:
            break
        x = x + newton_step(rows, needs, 0 * x, 0 * needs, damping)[0]
    return x


def cancelling(rows: np.ndarray, x: np.ndarray) -> np.ndarray:
    """The positions of one row more than there are columns, which seem to cancel with positive multipliers; or none.

    Where the squared shortfalls are least, they are such multipliers, but for too many rows. These are dropped one by
    one while a basis of the others makes up for them (Carathéodory).
    """
    needs, k = 1 - rows @ x, rows.shape[1]
    order = np.argsort(-needs, kind="stable")[: np.count_nonzero(needs > 1e-9)]
    if len(order) <= k:
        return order[:0]
    basis, others = order[:k], order[k:]
    try:
        shares = np.ascontiguousarray(-np.linalg.solve(rows[basis].T, rows[others].T).T)
    except np.linalg.LinAlgError:
        return order[:0]
    times = needs[others] @ shares
    if not times.min() > 0:
        return order[:0]
    for j in range(len(others) - 1, 0, -1):
        line = shares[j]
        i = int((line / times).argmax())
        step = min(needs[others[j]], times[i] / line[i] if line[i] > 0 else np.inf)
        times = np.maximum(times - step * line, 1e-14)
        if step < needs[others[j]]:  # row i runs out first, and this one takes its place
            basis[i], times[i] = others[j], needs[others[j]] - step
            factors = shares[:j, i] / line[i]
            shares[:j] -= factors[:, None] * line
            shares[:j, i] = -factors
    return np.append(basis, others[0])


def newton_step(
    rows: np.ndarray,
    targets: np.ndarray,
    x: np.ndarray,
    sums: np.ndarray,
    penalty: float,
    scales: np.ndarray | float = 1,
) -> tuple[np.ndarray, np.ndarray]:
    """A better x, and its ``sums = rows.x``, for ``|max(0, targets - sums)|^2 + penalty |x / scales|^2``."""
    is_short = sums < targets
    direction = _ridge(rows[is_short] * scales, targets[is_short], penalty) * scales - x
    gains, stride = rows @ direction, direction / scales
    length = best_length(targets - sums, gains, penalty * (x / scales) @ stride, penalty * stride @ stride)
    return x + length * direction, sums + length * gains


def _ridge(rows: np.ndarray, targets: np.ndarray, penalty: float) -> np.ndarray:
    """The x that minimizes ``|rows.x - targets|^2 + penalty |x|^2``, by the smaller of two equivalent systems."""
    is_tall = len(rows) > rows.shape[1]
    gram = rows.T @ rows if is_tall else rows @ rows.T
    gram.flat[:: len(gram) + 1] += penalty
    return np.linalg.solve(gram, targets @ rows) if is_tall else np.linalg.solve(gram, targets) @ rows


def best_length(needs: np.ndarray, gains: np.ndarray, offset: float = 0, curvature: float = 0) -> float:
    """How far to go along a direction: Newton's method in one unknown, until it hardly moves or would cycle.

    ``offset`` and ``curvature`` are the first two derivatives of a penalty.
    """
    length, squares, too_far = 1.0, gains * gains, np.inf
    for _ in range(_MOST_STEPS):
        is_short = needs > length * gains
        length, earlier = (needs * gains @ is_short - offset) / (squares @ is_short + curvature + 1e-300), length
        if length >= too_far:
            return earlier
        if abs(length - earlier) < 0.002 * length:
            break
        too_far = earlier if length < earlier else too_far
    return length
