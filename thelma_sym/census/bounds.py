"""The least possible value of each weight, for thousands of regular self-dual functions at once.

On inputs -1 and 1, descending weights realize such a function when ``w.y >= 1`` at its lowest true points. These
programs are so small that one at a time the interpreter would take all the time, so the fraction-free dual simplex
method runs on all of them in step. Its entries are minors of at most 9 rows of -1, 0 and 1, far inside int32.

A basis is a cone that holds every solution. If no edge of the cone lowers a weight, the vertex bounds that weight from
below; that is the only fact taken from the method, apart from a violated row that no edge can mend.
"""

from __future__ import annotations

import numpy as np

_EMPHASIS = 1 << 12  # how much more than the others a weight costs when its own minimum is sought


def lower_bounds(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which programs have a solution, and for each of those an integer lower bound on every weight.

    ``points`` is indexed by program, point and variable.
    """
    count, _, n = points.shape
    rows = np.zeros((count, points.shape[1] + n, n + 1), np.int32)
    rows[:, :-n, :n], rows[:, :-n, n] = points, -1
    rows[:, -n:, :n] = np.eye(n, dtype=np.int32) - np.eye(n, k=1, dtype=np.int32)
    bounds, known = np.zeros((count, n), np.int32), np.zeros((count, n), bool)
    feasible = np.ones(count, bool)
    for i in reversed(range(n)):
        chosen = np.flatnonzero(feasible & ~known[:, i])
        cost = np.arange(n, 2 * n) + n * _EMPHASIS * (np.arange(n) == i)
        feasible[chosen], frames = _optima(rows[chosen], cost)
        proven = (frames[:, :n, :n] >= 0).all(axis=1)
        bounds[chosen] = np.maximum(bounds[chosen], proven * -(-frames[:, n, :n] // frames[:, n, n:]))
        known[chosen] |= proven
    return feasible, bounds[feasible]


def _optima(rows: np.ndarray, cost: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether each program has a solution, and its last frame: n edges, then the vertex with its denominator."""
    count, n = len(rows), len(cost)
    start = np.tri(n + 1, dtype=np.int32)
    start[n, :n] = 0
    frames = np.tile(start, (count, 1, 1))
    feasible, final, alive = np.ones(count, bool), frames.copy(), np.arange(count)
    while len(alive):
        each = np.arange(len(alive))
        slack = np.einsum("brj,bj->br", rows, frames[:, n])
        rates = np.einsum("bej,bj->be", frames, rows[each, slack.argmin(axis=1)])
        gains, is_violated = rates[:, :n], rates[:, n] < 0
        going = is_violated & (gains > 0).any(axis=1)
        if not going.all():
            feasible[alive[~going]], final[alive[~going]] = ~is_violated[~going], frames[~going]
            alive, rows, frames, rates, gains = (array[going] for array in (alive, rows, frames, rates, gains))
            each = each[: len(alive)]
        prices = (frames[:, :n, :n] @ cost << 24) // np.maximum(gains, 1)
        k = np.where(gains > 0, prices, 1 << 62).argmin(axis=1)
        pivot, edge, determinant = rates[each, k], frames[each, k], frames[:, n, n].copy()
        rates[each, k] = pivot - determinant  # leaves edge k as it is
        frames *= pivot[:, None, None]
        frames -= rates[:, :, None] * edge[:, None, :]
        frames //= determinant[:, None, None]
    return feasible, final
