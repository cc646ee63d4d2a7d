"""Proposals by least squares, for programs whose unknowns are all free. Nothing here decides anything.

Newton's method minimizes the squared amounts by which the rows fall short of 1, whatever their constants. If none falls
far short, a multiple of the result solves the program. Otherwise the gradient is 0 at the minimum, so the rows cancel
when each is multiplied by its shortfall, and Caratheodory's reduction leaves a refutation.

A ridge penalty stands in for the cost. It fades from step to step, and falls hardest on the unknowns that are small
already, which drives them to 0 as a cost on their absolute values would (iteratively reweighted least squares).
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.caratheodory import minimal_dependency
from thelma_sym._backend.lp.newton import SQUARED_HINGE, Newton
from thelma_sym._backend.lp.program import Program, as_point

#: The penalty starts at this much for each row, and is divided by ``_FADING`` at each step. Both were found by trial.
_FIRST_PENALTY, _FADING = 1 / 16, 3.5
#: A solution that is found in fewer steps than this still has cost to lose. One that needs more steps is not coming.
_LEAST_STEPS, _MOST_STEPS = 6, 200
#: Beside the largest unknown, or beside the cost of the others, this much counts as nothing.
_SLIGHT = 1e-3
#: A smaller shortfall is a rounding error.
_NEGLIGIBLE = 1e-7


class LeastSquares:
    """The method for one program. Each solve goes on from the unknowns and the penalty of the last one."""

    def __init__(self, program: Program, budget: Budget) -> None:
        self._budget, self._cost = budget, np.maximum(np.array(program.cost, float), _SLIGHT**2)
        self._x, self._steps, self._penalty = np.zeros(len(self._cost)), 0, 0.0

    def satisfy(self, rows: np.ndarray) -> bool:
        """Whether there seem to be unknowns at which every row is above 1/2 without its constant."""
        newton = Newton(rows[:, :-1].astype(float), SQUARED_HINGE, self._x)
        self._rows, self._shortfalls = rows, np.zeros(len(rows))
        if not self._steps:
            self._penalty = _FIRST_PENALTY * len(rows)
        d, loss = len(self._x), np.inf
        for _ in range(_MOST_STEPS):
            sizes = abs(newton.x)  # all 0 at the start, and after it too if the rows add up to 0
            newton.ridge = self._penalty * self._cost / (sizes / sizes.max() + _SLIGHT if sizes.any() else 1)
            self._budget.charge(50 + rows.size * min(len(rows), d) // 20_000)
            direction, decrement = newton.direction()
            if not self._penalty and not decrement > _NEGLIGIBLE**2:
                self._shortfalls = 1 - newton.margins
                break
            newton.move(direction)
            self._x, self._steps, self._least = newton.x, self._steps + 1, newton.margins.min()
            if self._least > 0.5 and self._steps >= _LEAST_STEPS:
                return True
            shortfalls = np.maximum(1 - newton.margins, 0)
            loss, earlier_loss = shortfalls @ shortfalls, loss
            # If the loss stays high and the penalty is not the cause, there is probably no solution to keep small.
            is_hopeless = loss > 0.8 * earlier_loss and loss > 4 * (newton.ridge * newton.x) @ newton.x
            self._penalty = 0 if is_hopeless or self._penalty < _NEGLIGIBLE**2 else self._penalty / _FADING
            if not self._penalty and d > 2 * len(rows):
                break  # without a penalty, a step would take d**2 entries of memory
        return False

    @property
    def point(self) -> list[int]:
        """The proposed solution, scaled so that its least row is 1/2."""
        return as_point(self._x / (2 * self._least))

    def contradicting_rows(self) -> np.ndarray:
        """The rows that seem to contradict each other; none if there is no such belief."""
        is_short, d = self._shortfalls > _NEGLIGIBLE, len(self._x)
        rows, multipliers = self._rows[is_short], self._shortfalls[is_short]
        for count in (5 * d // 2 + 8, 5 * d):
            # A sample leaves less to reduce. Drawn in proportion to their multipliers the rows have mean 0, and more
            # than 2d such rows seldom have a solution (Wendel 1962).
            if len(rows) < 1.25 * count:
                break
            totals = multipliers.cumsum()
            sample = rows[np.unique(totals.searchsorted(np.arange(count) * totals[-1] / count))]
            shortfalls = 1 - Newton(sample[:, :-1].astype(float), SQUARED_HINGE, self._x).minimize().margins
            if shortfalls.max() >= 1:
                rows, multipliers = sample, shortfalls * (shortfalls > _NEGLIGIBLE)
        return rows[minimal_dependency(rows[:, :-1].astype(float), multipliers)]
