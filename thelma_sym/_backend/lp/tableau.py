"""A floating-point proposal for a program of :mod:`simplex` that is too small to repay starting HiGHS.

With no determinant to carry and no ties to break, a dual pivot is one outer product. Nothing here decides anything.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import add

import numpy as np

_TOLERANCE = 1e-7
_NUDGES = [(j + 2) ** -3.5 for j in range(64)]  # to the costs, so that no price ever reaches 0
_PIVOTS = 8  # for each unknown


def proposed_optimum(cost: Sequence[int], rows: np.ndarray, floor: Sequence[int]) -> np.ndarray | None:
    """What seems to minimize ``c.x`` over ``x >= floor`` and the rows, if anything. At most 64 unknowns."""
    d = len(cost)
    # One line an edge and a last one for the vertex. The columns are x - floor, the rows, and the cost.
    tableau = np.zeros((d + 1, d + len(rows) + 1))
    tableau[:, d:-1] = rows.T
    vertex, prices, start = tableau[-1], tableau[:, -1], np.array([*floor, 1.0])
    vertex[:] = start.dot(tableau)
    tableau.flat[: d * len(vertex) : len(vertex) + 1] = 1
    prices[:] = [*map(add, cost, _NUDGES), 1]
    columns, edges, ratios, change = tableau.T, tableau[:, None], np.empty(d + 1), np.empty_like(tableau)
    factors = ratios[:, None]
    for _ in range(_PIVOTS * d):
        worst = vertex.argmin()
        if vertex.item(worst) > -_TOLERANCE:
            return vertex[:d] + start[:d]
        rates = columns[worst]
        k = np.divide(rates, prices, ratios).argmax()
        if not (rate := rates.item(k)) > _TOLERANCE:
            break
        np.divide(rates, rate, ratios)[k] = 0
        tableau -= factors.dot(edges[k], change)
    return None
