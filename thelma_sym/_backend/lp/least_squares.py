"""Proposals by least squares, for programs whose unknowns are all free. Nothing here decides anything.

Newton's method minimizes the squared amounts by which the rows fall short of 1, whatever their constants. If none falls
short, a multiple of the result solves the program. Otherwise the gradient is 0 at the minimum, so the rows cancel when
each is multiplied by its shortfall, and Caratheodory's reduction leaves a refutation.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.caratheodory import minimal_dependency
from thelma_sym._backend.lp.newton import SQUARED_HINGE, Newton
from thelma_sym._backend.lp.program import Program
from thelma_sym._backend.lp.rounding import as_point

_MAX_STEPS = 200


class LeastSquares:
    """The best unknowns so far."""

    def __init__(self, program: Program, budget: Budget) -> None:
        self._budget, self._x = budget, np.zeros(len(program.cost))
        self._shortfalls = np.zeros(0)

    @staticmethod
    def suits(program: Program) -> bool:
        """Whether the method applies."""
        return len(program.free) == len(program.cost) and not len(program.equalities)

    def satisfy(self, rows: np.ndarray) -> bool:
        """Whether there seem to be unknowns at which every row is at least 1/2 without its constant."""
        if rows.dtype == object or not len(rows):
            return False
        newton = Newton(rows[:, :-1].astype(float), SQUARED_HINGE, self._x)
        for _ in range(_MAX_STEPS):
            if newton.margins.min() >= 0.5:
                self._x = newton.x / newton.margins.min()
                return True
            self._budget.charge(100 + rows.size * len(self._x) // 20_000)
            direction, decrement = newton.direction()
            if not decrement > 1e-12:
                self._shortfalls = 1 - newton.margins
                break
            newton.move(direction)
        return False

    @property
    def point(self) -> list[int]:
        """The proposed solution."""
        return as_point(self._x)

    def contradicting_rows(self, rows: np.ndarray) -> np.ndarray:
        """Those of the rows that seem to contradict each other; none if there is no such belief."""
        multipliers = self._shortfalls * (self._shortfalls > 1e-7)
        return rows[minimal_dependency(rows[:, :-1].astype(float), multipliers)]
