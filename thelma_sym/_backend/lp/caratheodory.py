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
    generator, multipliers = np.random.default_rng(0), multipliers.clip(0)
    while len(support := multipliers.nonzero()[0]):
        random_vectors = generator.normal(size=(min(len(support), _BATCH), len(support)))
        vectors = _dependencies(rows[support], np.vstack((multipliers[support], random_vectors)))
        own, others = vectors[0], vectors[1:]
        if own.min() < _NEGLIGIBLE**2:  # these rows had a multiplier only by a rounding error
            multipliers[support] = own * (own >= _NEGLIGIBLE**2)
            continue
        others -= np.outer(others.sum(axis=1), own / own.sum())  # so that a move keeps the sum of the multipliers
        for i, direction in enumerate(others):
            if not (falling := (direction > 10 * _NEGLIGIBLE).nonzero()[0]).size:
                return support[own > _NEGLIGIBLE * own.max()]
            gone = falling[(own[falling] / direction[falling]).argmin()]
            own = np.maximum(own - own[gone] / direction[gone] * direction, 0)
            # Gaussian elimination with partial pivoting makes the remaining dependencies avoid the row that has gone.
            pivot = i + int(abs(others[i:, gone]).argmax())
            others[[i, pivot]] = others[[pivot, i]]
            others[i + 1 :] -= np.outer(others[i + 1 :, gone] / others[i, gone], others[i])
            own[gone] = others[i + 1 :, gone] = 0
        multipliers[support] = own
    return support


def _dependencies(rows: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """For each vector, the nearest y with ``y @ rows = 0``."""
    gram = rows.T @ rows
    gram.flat[:: len(gram) + 1] += _DAMPING * max(1, gram.diagonal().max())
    for _ in range(2):  # the second projection removes what the damping has left
        vectors = vectors - (rows @ np.linalg.solve(gram, (vectors @ rows).T)).T
    return vectors
