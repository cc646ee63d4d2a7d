"""Floating-point proposals for large, dense systems ``A c > 0``. Nothing here decides anything.

The sum of the squared shortfalls of ``A c`` from 1 is piecewise quadratic, and Newton's method minimizes it in a few
steps (Mangasarian, 2002). Each is one product of matrices, where the simplex method takes thousands of pivots.
"""

from __future__ import annotations

import numpy as np

_STEPS = 200
_RIDGE = 1e-9  # relative to the diagonal; it settles the directions that no row bears on


def improved(matrix: np.ndarray, start: np.ndarray) -> np.ndarray | None:
    """A vector at which every row is at least 1/2, sought from ``start``; or None if there seems to be none."""
    vector = start
    for _ in range(_STEPS):
        shortfall = 1 - matrix @ vector
        if shortfall.max() <= 0.5:
            return vector
        short, wanted = matrix[shortfall > 0], shortfall[shortfall > 0]
        step = _least_squares(short, wanted)
        if not short @ step @ wanted > 1e-6:
            break
        rise, low, high = matrix @ step, 0.0, 4.0
        for _ in range(24):
            middle = (low + high) / 2
            low, high = (middle, high) if np.maximum(shortfall - middle * rise, 0) @ rise > 0 else (low, middle)
        vector = vector + high * step
    return None


def _least_squares(matrix: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """By the normal equations on the shorter side of the matrix."""
    is_wide = len(matrix) < matrix.shape[1]
    gram = matrix @ matrix.T if is_wide else matrix.T @ matrix
    gram += np.diag(_RIDGE * (gram.diagonal() + 1))
    return np.linalg.solve(gram, wanted) @ matrix if is_wide else np.linalg.solve(gram, wanted @ matrix)
