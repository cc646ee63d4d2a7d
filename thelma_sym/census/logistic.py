"""Floating-point proposals of weights for Chow parameters. Nothing here decides anything.

The parameters b are the sufficient statistics of a logistic regression on the whole cube, whose loss is the sum of
``log(2*cosh(w.y))`` less ``w.b``. So Newton's method can fit it without knowing the function. If that is threshold,
the weights grow without end in a direction that realizes it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from thelma_sym._backend import points
from thelma_sym._backend.lp.newton import Loss, Newton

#: Random threshold functions of 20 inputs need about 15 steps.
_MAX_STEPS = 40
#: The weights are rounded to multiples of one over this. By the time that they are right, the margin is about 1.
_GRAIN = 64


def _log_cosh_derivatives(sums: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    pull = np.tanh(-sums)
    return pull, 1 - pull * pull


_LOG_COSH = Loss(lambda sums: np.logaddexp(sums, -sums), _log_cosh_derivatives)


class _Cube:
    """The matrix of all points in -1 and 1 with a last entry of 1, held as the product of two halves."""

    __array_ufunc__ = None

    def __init__(self, n: int) -> None:
        self.left, right = (2.0 * points.from_rows(np.arange(1 << k), k) - 1 for k in (n // 2, n - n // 2))
        self.right = np.column_stack((right, np.ones(len(right))))

    def __matmul__(self, x: np.ndarray) -> np.ndarray:
        split = self.left.shape[1]
        return np.add.outer(self.left @ x[:split], self.right @ x[split:]).ravel()

    def __rmatmul__(self, y: np.ndarray) -> np.ndarray:
        grid = y.reshape(len(self.left), -1)
        return np.concatenate((grid.sum(axis=1) @ self.left, grid.sum(axis=0) @ self.right))

    def gram(self, weights: np.ndarray) -> np.ndarray:
        left, right, grid = self.left, self.right, weights.reshape(len(self.left), -1)
        mixed = left.T @ grid @ right
        return np.block([[(left.T * grid.sum(axis=1)) @ left, mixed], [mixed.T, (right.T * grid.sum(axis=0)) @ right]])


def proposals(parameters: Sequence[int]) -> Iterator[list[int]]:
    """Ever better weights on inputs -1 and 1, the last for the constant input."""
    n, target = len(parameters) - 1, np.array(parameters, float)
    newton = Newton(_Cube(n), _LOG_COSH, target / (1 << n), linear=-target, ridge=1e-9)
    for _ in range(_MAX_STEPS):
        before = newton.x
        newton.step()
        if not 1 / _GRAIN < abs(newton.x - before).max() < np.inf:
            return
        yield [round(weight * _GRAIN) for weight in newton.x.tolist()]
