"""An exact dual simplex method in integers, on the standard form of a program whose rows arrive as they are needed.

No cost is negative, so the origin is a vertex from which every edge goes uphill, and a pivot on a violated row keeps
that so. The state is the vertex and its d edges, scaled by the determinant of the basis so that every division is exact
(Edmonds, Bareiss). Ties are broken lexicographically. That rules out cycling, and makes the answer the least optimum in
the order of the unknowns, whatever the order of the rows.

Entries live in int64 while a running bound shows that they fit, and in Python integers after that.
"""

from __future__ import annotations

import copy

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.program import Optimum, Program, Refutation, combination_of, largest_entry
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.points import dot
from thelma_sym.errors import LimitExceeded

#: The state has the square of this many entries, which as Python integers take about 1 GB.
MAX_UNKNOWNS = 4096
#: Sums and differences of numbers below this fit in int64.
_ROOM = 1 << 62


class Simplex:
    """The optimum of the rows seen so far.

    >>> simplex = Simplex(Program([1, 1]), Budget())
    >>> simplex.satisfy(np.array([[2, 1, -2], [1, 2, -2]])), simplex.point
    (True, [2, 2, 3])
    """

    #: Once :meth:`satisfy` has failed, the proof that it had to.
    refutation: Refutation

    def __init__(self, program: Program, budget: Budget) -> None:
        self._program, self.budget, cost = program, budget, program.standard_cost()
        if (d := len(cost)) > MAX_UNKNOWNS:
            raise LimitExceeded(
                f"an exact linear program has at most {MAX_UNKNOWNS:,} unknowns, and this one has {d:,}; "
                "use fewer variables, or leave out those that cannot matter"
            )
        #: A bound on the entries of the frame, or 0 once they are Python integers.
        self._bound = max([1, *cost])
        # A row for each edge and a last one for the vertex. Column 0 is the cost, the last column the denominator.
        self._frame: np.ndarray = np.eye(d + 1, d + 2, 1, integer_type(self._bound))
        self._frame[:d, 0] = cost
        #: For each edge, the row that it leaves, or None for a bound ``x >= 0``.
        self._basis: list[np.ndarray | None] = [None] * d

    @property
    def point(self) -> list[int]:
        """The vertex, in the unknowns of the program."""
        return self._program.from_standard(self._frame[-1, 1:].tolist())

    @property
    def optimum(self) -> Optimum:
        """The vertex with its duals, which are the costs of the edges."""
        return Optimum(self.point, combination_of(self._basis, self._frame[:-1, 0].tolist()))

    def copy(self) -> Simplex:
        """An independent state, to branch from."""
        twin = copy.copy(self)
        twin._frame, twin._basis = self._frame.copy(), self._basis.copy()
        return twin

    def satisfy(self, rows: np.ndarray) -> bool:
        """Move to the optimum under ``rows``, or find that they and the rows of the basis contradict each other.

        Rows from earlier calls may become violated unless they are passed again.
        """
        d, largest = len(self._basis), largest_entry(rows)
        # The rows of x >= 0 come first, and a column of zeros stands opposite the cost.
        system = np.eye(d + len(rows), d + 2, 1, integer_type(largest))
        system[d:, 1:] = self._program.standard_rows(rows)
        while True:
            frame = self._with_room((d + 1) * largest)
            slack = system.dot(frame[-1]) if self._bound else _large_slack(system, frame[-1].tolist())
            if slack.item(worst := int(slack.argmin())) >= 0:
                return True
            # The work is the entries handled, at about 1,000 a microsecond in int64 and 25 as Python integers.
            entries = (1 + frame.item(-1).bit_length() // 128) * (d + 1) * (len(system) + 5 * d + 6)
            self.budget.charge(24 + entries // (1000 if self._bound else 25))
            row, rates = None if worst < d else rows[worst - d], frame.dot(system[worst])
            if (k := self._cheapest_edge(gains := rates.tolist())) < 0:
                multipliers = [-gain for gain in gains[:-1]] + [frame.item(-1)]
                self.refutation = Refutation(combination_of([*self._basis, row], multipliers))
                return False
            self._pivot(k, rates, gains)
            self._basis[k] = row

    def _cheapest_edge(self, gains: list[int]) -> int:
        """The ratio test: of the edges that mend the row, the one that costs least for what it gains; or else -1."""
        costs, best, best_gain, best_cost = self._frame[:, 0].tolist(), -1, 0, 1
        for j, gain in enumerate(gains):
            if gain > 0:
                difference = costs[j] * best_gain - best_cost * gain
                if difference < 0 or (difference == 0 and self._precedes(j, gain, best, best_gain)):
                    best, best_gain, best_cost = j, gain, costs[j]
        return best

    def _precedes(self, j: int, gain: int, k: int, other_gain: int) -> bool:
        """Whether edge j over its gain comes lexicographically before edge k over its own."""
        for first, second in zip(self._frame[j].tolist(), self._frame[k].tolist()):
            if first * other_gain != second * gain:
                return first * other_gain < second * gain
        return False

    def _pivot(self, k: int, rates: np.ndarray, gains: list[int]) -> None:
        """Take from the vertex and the other edges the multiple of edge k that makes their rates 0."""
        pivot, determinant = gains[k], self._frame.item(-1)
        gains.sort()  # no entry is multiplied by more than this growth, before it is divided
        frame = self._with_room(growth := 2 * gains[-1] - gains[0] + determinant)
        rates[k] = pivot - determinant  # leaves edge k as it is
        change = rates[:, None].dot(frame[k, None])
        if pivot != 1:
            frame *= pivot
        frame -= change
        if determinant != 1:
            frame //= determinant
        self._bound = self._bound * growth // determinant

    def _with_room(self, factor: int) -> np.ndarray:
        """The frame, in a type in which its entries can be multiplied by ``factor``."""
        if self._bound * factor >= _ROOM:
            self._bound = int(abs(self._frame).max())
            if self._bound * factor >= _ROOM:
                self._frame, self._bound = self._frame.astype(object), 0
        return self._frame


def _large_slack(rows: np.ndarray, point: list[int]) -> np.ndarray:
    """The rows times a point of large entries. The constants are taken apart, since they alone may be large too."""
    coefficients = rows[:, :-1]
    return dot(coefficients, point[:-1], largest_entry(coefficients)) + rows[:, -1].astype(object) * point[-1]
