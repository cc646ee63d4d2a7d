"""Proposals from a dense dual simplex method in floating point, for programs too small to repay starting HiGHS.

With no determinant to carry and no ties to break, a pivot is one outer product. Nothing here decides anything.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.program import Program
from thelma_sym._backend.lp.rounding import as_point

_TOLERANCE = 1e-7
#: The method is taken to cycle after this many pivots for each unknown. About 2 are usual.
_MAX_PIVOTS = 8


class Tableau:
    """The vertex and the edges that leave it, for a program with no equalities and no negative cost."""

    def __init__(self, program: Program, budget: Budget) -> None:
        self._program, self._budget = program, budget
        cost = program.standard_cost()
        #: A row for each edge and a last one for the vertex. The columns are the cost, the unknowns and the constant.
        self._frame = _origin(len(cost)).copy()
        self._frame[:-1, 0] += cost
        self._floor = program.floor or [0] * len(cost)
        self._frame[-1, 1:-1] = self._floor
        #: For each edge, the row that it leaves, or a negative number for a bound.
        self._basis = [-1] * len(cost)
        self._suspects: list[int] = []

    def satisfy(self, rows: np.ndarray) -> bool:
        """Whether it reaches what seems the optimum under the rows, which begin with those of the last call."""
        width, basis = self._frame.shape[1], self._basis
        tableau = np.concatenate((self._frame, self._frame[:, 1:].dot(self._program.standard_rows(rows).T)), axis=1)
        vertex, prices, columns, edges = tableau[-1], tableau[:, 0], tableau.T, tableau[:, None]
        vertex[1 : width - 1] -= self._floor  # now every entry of the vertex is a slack
        ratios, change = np.empty(len(tableau)), np.empty_like(tableau)
        factors, is_solved = ratios[:, None], False
        for pivots in range(_MAX_PIVOTS * width):  # noqa: B007
            worst = vertex.argmin()
            if is_solved := vertex.item(worst) > -_TOLERANCE:
                break
            rates = columns[worst]
            k = np.divide(rates, prices, ratios).argmax()  # the edge that gains most for its price
            if not (rate := rates.item(k)) > _TOLERANCE:
                self._suspects = [index for index in (*basis, worst - width) if index >= 0]
                break
            np.divide(rates, rate, ratios)[k] = 0
            tableau -= factors.dot(edges[k], change)
            basis[k] = worst - width
        vertex[1 : width - 1] += self._floor
        self._frame = tableau[:, :width]
        self._budget.charge(20 + pivots * (5 + tableau.size // 1000))
        return is_solved

    @property
    def point(self) -> list[int]:
        """The proposed optimum."""
        return self._program.from_standard(as_point(self._frame[-1, 1:-1]))

    def contradicting_rows(self, rows: np.ndarray) -> np.ndarray:
        """Those of the rows that seem to contradict each other; none if there is no such belief."""
        return rows[self._suspects]


@cache
def _origin(d: int) -> np.ndarray:
    """The frame at the origin. Small, unequal costs keep each price above 0, and that of the vertex too."""
    frame = np.eye(d + 1, d + 2, 1)
    frame[:, 0] = np.arange(2, d + 3) ** -3.5
    return frame
