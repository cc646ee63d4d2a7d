"""Caratheodory's reduction of a positive dependency among rows to a minimal one, in floating point.

If rows cancel under positive multipliers and have a second dependency, moving the multipliers along it keeps the sum at
0 until one multiplier reaches 0. That row goes. At the end the only dependency left is the multipliers themselves.
"""

from __future__ import annotations

import numpy as np

#: Dependencies that are followed after one linear solve. More would make each elimination slower than a new solve.
_BATCH = 192
#: Added to the diagonal of the Gram matrix, which may be singular, relative to its largest entry.
_DAMPING = 1e-12
#: Smaller entries of a dependency, or of the multipliers beside their largest, are rounding errors.
_NEGLIGIBLE = 1e-7


def minimal_dependency(rows: np.ndarray, multipliers: np.ndarray) -> np.ndarray:
    """The indices of rows that seem to cancel, while no fewer of them do, given that ``multipliers @ rows`` is about 0.

    >>> len(minimal_dependency(np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]]), np.ones(4)))
    2
    """
    generator, multipliers, width = np.random.default_rng(0), multipliers.clip(0), rows.shape[1]
    while len(support := multipliers.nonzero()[0]):
        # There is a dependency for each row beyond the rank, and the rank is seldom much below the number of columns.
        count = min(_BATCH, max(0, len(support) - width) + 2 + width // 8)
        vectors = np.vstack((multipliers[support], generator.random((count, len(support))) - 0.5))
        vectors = _dependencies(rows[support], vectors)
        own, others = vectors[0], vectors[1:]
        if own.min() < _NEGLIGIBLE**2:  # these rows had a multiplier only by a rounding error
            multipliers[support] = own * (own >= _NEGLIGIBLE**2)
            continue
        others -= np.outer(others.sum(axis=1), own / own.sum())  # so that a move keeps the sum of the multipliers
        while len(others):
            if not (falling := (others[0] > 10 * _NEGLIGIBLE).nonzero()[0]).size:
                return support[own > _NEGLIGIBLE * own.max()]
            gone = falling[(own[falling] / others[0, falling]).argmin()]
            own = np.maximum(own - own[gone] / others[0, gone] * others[0], 0)
            own[gone] = 0
            # Gaussian elimination with partial pivoting makes the remaining dependencies avoid the row that has gone.
            pivot = abs(others[:, gone]).argmax()
            spent, others[pivot] = others[pivot] / others[pivot, gone], others[0]
            others = others[1:]
            others -= others[:, gone, None] * spent
        multipliers[support] = own
    return support


def _dependencies(rows: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """For each vector, the nearest y with ``y @ rows = 0``."""
    gram = rows.T @ rows
    gram.flat[:: len(gram) + 1] += _DAMPING * max(1, gram.diagonal().max())
    inverse = np.linalg.inv(gram)
    for _ in range(2):  # the second projection removes what the damping and rounding have left
        vectors = vectors - vectors @ rows @ inverse @ rows.T
    return vectors
