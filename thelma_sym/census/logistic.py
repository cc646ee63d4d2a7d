"""Floating-point proposals of weights for Chow parameters. Nothing here decides anything.

The parameters are the sufficient statistics of a logistic regression on the whole cube, so Newton's method can fit it
without knowing the function. If that is threshold, the weights grow without end in a direction that realizes it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from thelma_sym._backend import points

_STEPS = 40
_GRAIN = 64


def proposals(parameters: Sequence[int]) -> Iterator[list[int]]:
    """Ever better weights on inputs -1 and 1, the last for the constant input."""
    n = len(parameters) - 1
    # The cube is the product of two halves. The second holds the constant input.
    left, right = (2.0 * points.from_rows(np.arange(1 << k), k) - 1 for k in (n // 2, n - n // 2))
    right = np.column_stack((right, np.ones(len(right))))
    target = np.array(parameters, float)
    weights = target / (1 << n)
    for _ in range(_STEPS):
        outputs = np.tanh((left @ weights[: n // 2])[:, None] + right @ weights[n // 2 :])
        reached = np.concatenate((outputs.sum(axis=1) @ left, outputs.sum(axis=0) @ right))
        slopes = 1 - outputs * outputs
        mixed = left.T @ slopes @ right
        curvature = np.block(
            [[left.T * slopes.sum(axis=1) @ left, mixed], [mixed.T, right.T * slopes.sum(axis=0) @ right]]
        )
        step = np.linalg.solve(curvature + (1e-9 + 1e-12 * curvature[0, 0]) * np.eye(n + 1), target - reached)
        weights += step
        if not 1e-3 < abs(step).max() < 1e9:
            return
        yield [round(weight * _GRAIN) for weight in weights.tolist()]
