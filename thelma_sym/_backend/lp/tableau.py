"""Proposals from a dense dual simplex method in floating point, for programs too small to repay starting HiGHS.

With no determinant to carry and no ties to break, a pivot is one outer product. Floating point decides nothing.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.program import Program, as_point

#: A smaller violation or pivot is taken for a rounding error. HiGHS has the same tolerance.
_TOLERANCE = 1e-7
#: The method is taken to cycle after this many pivots for each unknown. About 2 are usual.
_MAX_PIVOTS = 8
#: Multipliers are taken to have this denominator, the least common multiple of 1 to 16. Most have 1 or 2.
_DENOMINATOR = 720_720
#: Whatever was proposed, this mask leaves an integer that is at least 0 and too small to overflow in a sum of rows.
_SAFE_MASK = (1 << 40) - 1


class Tableau:
    """The method for a program whose entries fit in floating point. Each solve starts afresh, from the floor."""

    def __init__(self, program: Program, budget: Budget) -> None:
        self._program, self._budget = program, budget

    def satisfy(self, rows: np.ndarray) -> bool:
        """Whether it reaches what seems the optimum under the rows."""
        start, last_columns = _beginning(tuple(self._program.standard_cost()), tuple(self._program.floor or ()))
        d = len(start) - 1
        # A row for each edge and a last one for the vertex. The columns are the rows, x - floor, and the cost.
        tableau = np.concatenate((self._program.standard_rows(rows).T, last_columns), axis=1)
        vertex, prices, columns, edges = tableau[-1], tableau[:, -1], tableau.T, tableau[:, None]
        vertex[: len(rows)] = start.dot(tableau)[: len(rows)]
        self._budget.charge(20 + d * (5 + tableau.size // 1000))
        ratios, change, basis = np.empty(d + 1), np.empty(tableau.shape), [len(rows)] * d
        factors = ratios[:, None]  # views and buffers are made once, since a pivot costs little more than its calls
        self._rows, self._tableau, self._basis, self._start = rows, tableau, basis, start
        for _ in range(_MAX_PIVOTS * d):
            worst = vertex.argmin()
            if vertex.item(worst) > -_TOLERANCE:
                return True
            rates = columns[worst]
            k = np.divide(rates, prices, ratios).argmax()  # the edge that gains most for its price
            pivot = rates.item(k)
            if not pivot > _TOLERANCE:
                basis.append(worst)
                break
            # Take from the vertex and the other edges the multiple of edge k that makes them 0 in the worst row.
            ratios[...] = rates
            if pivot != 1:  # on a table it mostly is 1
                ratios /= pivot
            ratios[k] = 0
            tableau -= factors.dot(edges[k], change)
            basis[k] = worst
        return False

    @property
    def point(self) -> list[int]:
        """The proposed optimum."""
        return self._program.from_standard(as_point(self._vertex()[:-1]))

    def integer_solution(self) -> list[int] | None:
        """The integers nearest to the proposed optimum, if they satisfy the rows exactly. Entries are small."""
        point = (self._vertex() + 0.5).astype(np.int64) & _SAFE_MASK
        point[-1] = 1
        slack = self._rows.dot(point)
        return point.tolist()[:-1] if slack.item(slack.argmin()) >= 0 else None

    def _vertex(self) -> np.ndarray:
        """The unknowns of the standard form, and one more entry that means nothing."""
        return self._tableau[-1, -len(self._start) :] + self._start

    def lower_bounds(self, rows: np.ndarray, forms: np.ndarray) -> list[int] | None:
        """Proved lower bounds on linear forms, if all of them are least at the vertex just found. Entries are small.

        The basis proposes multipliers. Integer arithmetic checks that each form is then a sum of rows and of bounds.
        """
        edges = [k for k, index in enumerate(self._basis) if index < len(rows)]
        indices, steps = [self._basis[k] for k in edges], self._tableau.take(edges, axis=0)
        rates = forms.dot(steps[:, len(rows) : -1].T) * (_DENOMINATOR / steps.take(indices, axis=1).diagonal())
        multipliers = (rates + 0.5).astype(np.int64) & _SAFE_MASK  # any such multipliers give a true bound
        totals = multipliers.dot(rows.take(indices, axis=0))
        rest = _DENOMINATOR * forms - totals[:, :-1]
        if rest.item(rest.argmin()) < 0:
            return None
        return ((rest.dot(self._start[:-1].astype(np.int64)) - totals[:, -1]) // _DENOMINATOR).tolist()

    def contradicting_rows(self) -> np.ndarray:
        """After a failure, the rows that seem to contradict each other: those of the basis and the one it violates."""
        return self._rows[[index for index in self._basis if index < len(self._rows)]]


@lru_cache(maxsize=1024)
def _beginning(cost: tuple[int, ...], floor: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
    """The first vertex and the last columns of a new tableau. The programs of small tables mostly share them."""
    d = len(cost)
    start, last_columns = np.array([*(floor or [0] * d), 1.0]), np.eye(d + 1)
    # Small, unequal additions to the costs keep every price above 0.
    last_columns[:, -1] = np.array([*cost, 0.0]) + np.arange(2, d + 3) ** -3.5
    return start, last_columns
