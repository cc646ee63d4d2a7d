"""Newton's method for a convex loss of margins, in floating point. It proposes, and decides nothing.

It minimizes ``sum(counts * loss(rows @ x)) + sum(ridge * x**2) / 2 + linear @ x``. A step is one dense linear
solve, and a search along its direction. For the squared hinge this is the finite Newton method of Keerthi and DeCoste
(2005), in which a dozen steps do what takes a simplex method hundreds of pivots.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

#: Added to the diagonal of the Hessian, which may be singular, relative to its largest entry.
_DAMPING = 1e-12
#: With more unknowns than this, it pays to solve for the rows instead if those are fewer.
_WIDE = 200
#: The search along a direction ends once it changes the length by less than this fraction.
_LENGTH_TOLERANCE = 0.05
#: It also ends after so many trials, in which the length can be halved or doubled by a factor of a billion.
_MAX_LENGTH_TRIALS = 30


class Loss(NamedTuple):
    """A convex, falling function of the margin: its values; and its negated first derivatives with its second ones."""

    value: Callable[[np.ndarray], np.ndarray]
    derivatives: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]


def _shortfall(margins: np.ndarray) -> np.ndarray:
    return np.maximum(1 - margins, 0)


def _cubed_hinge_derivatives(margins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    shortfall = _shortfall(margins)
    return shortfall * shortfall, 2 * shortfall


def _logistic_derivatives(margins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    miss = (1 - np.tanh(margins / 2)) / 2  # 1 / (1 + exp(m)), without overflow
    return miss, miss * (1 - miss)


#: ``max(1 - m, 0)**2 / 2``
SQUARED_HINGE = Loss(lambda m: _shortfall(m) ** 2 / 2, lambda m: (_shortfall(m), (m < 1).astype(float)))
#: ``max(1 - m, 0)**3 / 3``
CUBED_HINGE = Loss(lambda m: _shortfall(m) ** 2 * _shortfall(m) / 3, _cubed_hinge_derivatives)
#: ``log(1 + exp(-m))``
LOGISTIC = Loss(lambda m: np.log1p(np.exp(-abs(m))) + np.maximum(-m, 0), _logistic_derivatives)


class Matrix(Protocol):
    """A matrix that is too large or too sparse to store. For ``y @ rows``, it sets ``__array_ufunc__ = None``."""

    def __matmul__(self, x: np.ndarray, /) -> np.ndarray: ...

    def __rmatmul__(self, y: np.ndarray, /) -> np.ndarray: ...

    def gram(self, weights: np.ndarray, /) -> np.ndarray:
        """``rows.T @ diag(weights) @ rows``"""


class Newton:
    """The present ``x`` with its ``margins``. ``counts`` and ``ridge`` may be changed between steps.

    >>> newton = Newton(np.array([[1.0], [-2.0]]), SQUARED_HINGE, np.zeros(1))
    >>> newton.minimize().x.round(6).tolist()
    [-0.2]
    """

    def __init__(
        self,
        rows: np.ndarray | Matrix,
        loss: Loss,
        start: np.ndarray,
        *,
        counts: np.ndarray | float = 1.0,
        ridge: np.ndarray | float = 0.0,
        linear: np.ndarray | float = 0.0,
    ) -> None:
        self.rows, self.loss, self.counts, self.ridge, self.linear = rows, loss, counts, ridge, linear
        self.x, self.margins = start, rows @ start
        #: The number of directions that have been computed, and the weight of each row in the Hessian of the last one.
        self.steps, self._curvature = 0, np.zeros(len(self.margins))
        self._hessian: np.ndarray | None = None

    @property
    def hessian(self) -> np.ndarray:
        """The Hessian at the last point where a direction was computed."""
        if self._hessian is None:
            if isinstance(self.rows, np.ndarray):
                scaled = self._scaled_rows(self.rows)
                self._hessian = scaled.T @ scaled
            else:
                self._hessian = self.rows.gram(self._curvature).copy()
            diagonal = self._hessian.reshape(-1)[:: len(self.x) + 1]
            diagonal += self.ridge + _DAMPING * (diagonal.max() or 1)
        return self._hessian

    def _scaled_rows(self, rows: np.ndarray) -> np.ndarray:
        """The matrix whose Gram matrix is the Hessian of the loss. Rows without curvature are left out."""
        active = self._curvature.nonzero()[0]
        return rows.take(active, axis=0) * np.sqrt(self._curvature.take(active))[:, None]

    @property
    def value(self) -> float:
        """The objective at ``x``."""
        penalty = (self.ridge * self.x / 2 + self.linear) @ self.x
        return float((self.counts * self.loss.value(self.margins)).sum() + penalty)

    def minimize(self, steps: int = 80, tolerance: float = 1e-9, rival: float = np.inf) -> Newton:
        """Take up to so many steps, until the next would gain about ``tolerance`` times the objective or less.

        It also stops once the objective evidently cannot get below ``rival``.
        """
        for step in range(steps):
            direction, decrement = self.direction()
            value = self.value
            # The decrement is twice the gain of the quadratic model. Far from the minimum that model is a rough guide.
            if decrement <= tolerance * min(abs(value), 10) or (step and value - 4 * decrement > rival):
                break
            self.move(direction)
        return self

    def step(self) -> None:
        """Take one step."""
        self.move(self.direction()[0])

    def direction(self) -> tuple[np.ndarray, float]:
        """Newton's direction, and the decrement: the rate at which the objective falls along it."""
        pull, curvature = self.loss.derivatives(self.margins)
        descent = (self.counts * pull) @ self.rows - self.ridge * self.x - self.linear
        self.steps, self._curvature, self._hessian = self.steps + 1, self.counts * curvature, None
        is_wide = len(self.x) > _WIDE and np.count_nonzero(self._curvature) < len(self.x) and np.all(self.ridge)
        if is_wide and isinstance(self.rows, np.ndarray):  # by Woodbury's identity, one equation for each row suffices
            scaled = self._scaled_rows(self.rows)
            relaxed = scaled / self.ridge
            correction = np.linalg.solve(relaxed @ scaled.T + np.eye(len(scaled)), relaxed @ descent)
            direction = descent / self.ridge - correction @ relaxed
        else:
            direction = np.linalg.solve(self.hessian, descent)
        return direction, float(descent @ direction)

    def move(self, direction: np.ndarray) -> None:
        """Go to about the lowest point along a direction, by Newton's method in one unknown, guarded by bisection."""
        gains = self.rows @ direction
        weighted = self.counts * gains
        squares = weighted * gains
        penalty_slope = float((self.ridge * self.x + self.linear) @ direction)
        penalty_curvature = float((self.ridge * direction) @ direction)
        too_short, length, too_long = 0.0, 1.0, np.inf
        for _ in range(_MAX_LENGTH_TRIALS):
            pull, curvature = self.loss.derivatives(self.margins + length * gains)
            slope = penalty_slope + length * penalty_curvature - float(pull @ weighted)
            change = -slope / (penalty_curvature + float(curvature @ squares) + 1e-300)
            if abs(change) <= _LENGTH_TOLERANCE * length:
                length += change
                break
            too_short, too_long = (length, too_long) if change > 0 else (too_short, length)
            guess = length + min(change, length)
            length = guess if too_short < guess < too_long else (too_short + too_long) / 2
        self.x, self.margins = self.x + length * direction, self.margins + length * gains
