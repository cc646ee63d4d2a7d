"""An exact dual simplex method in integers: minimize ``c.x`` over ``x >= 0`` and rows that arrive as they are needed.

A row ``(a_1, ..., a_d, a_0)`` says ``a.x + a_0 >= 0``. With ``c >= 0`` the origin is a vertex from which every edge
goes uphill, and a pivot on a violated row keeps that so. The state is the vertex and its d edges, scaled by the
determinant of the basis so that every division is exact (Edmonds, Bareiss). Ties are broken lexicographically. That
rules out cycling, and makes the answer the least optimum in the order of the unknowns, whatever the order of the rows.

An unknown of negative cost starts at a *ceiling* instead of 0. If a proof rests on such a ceiling, it was too low.

Entries live in int64 while a running bound shows that they fit, and in Python integers after that.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence

import numpy as np

from thelma_sym._backend.lp.program import Combination
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.points import dot
from thelma_sym.errors import LimitExceeded

#: The state has the square of this many entries, which as Python integers take about 1 GB.
MAX_UNKNOWNS = 4096
#: Sums and differences of numbers below this fit in int64.
_ROOM = 1 << 62


class Simplex:
    """The optimum of the rows seen so far.

    >>> program = Simplex([1, 1])
    >>> program.satisfy(np.array([[2, 1, -2], [1, 2, -2]])), program.point
    (True, [2, 2, 3])
    """

    def __init__(self, cost: Sequence[int], ceiling: int = 0) -> None:
        d = len(cost)
        if d > MAX_UNKNOWNS:
            raise LimitExceeded(
                f"an exact linear program has at most {MAX_UNKNOWNS:,} unknowns, and this one has {d:,}; "
                "use fewer variables, or leave out those that cannot matter"
            )
        #: A bound on the entries of the frame, or 0 once they are Python integers.
        self._bound = max([1, *map(abs, cost), ceiling * (1 - sum([price for price in cost if price < 0]))])
        # A row for each edge and a last one for the vertex. Column 0 is the cost, the last column the denominator.
        self._frame: np.ndarray = np.eye(d + 1, d + 2, 1, np.int64 if self._bound < _ROOM else object)
        self._frame[:d, 0] = cost
        #: For each edge, the row that it leaves, or None for a bound ``x >= 0``.
        self._basis: list[np.ndarray | None] = [None] * d
        self._determinant = 1
        #: The rows ``x_j <= ceiling`` that give a start to the unknowns of negative cost. They are not the program's.
        self.artificial: list[list[int]] = []
        for j, price in enumerate(cost):
            if price < 0:
                self._frame[-1] += ceiling * self._frame[j]
                self._frame[j] *= -1
                self.artificial.append([-(i == j) for i in range(d)] + [ceiling])
                self._basis[j] = np.array([0, *self.artificial[-1]], object)
        #: Once :meth:`satisfy` has failed: rows whose weighted sum has no positive entry and a negative last one.
        self.refutation: Combination = []
        #: If set, each pivot first reports its work to this, in units of about a microsecond. It may raise.
        self.meter: Callable[[int], object] | None = None

    @property
    def point(self) -> list[int]:
        """The numerators of the vertex, followed by their positive denominator."""
        return self._frame[-1, 1:].tolist()

    @property
    def duals(self) -> Combination:
        """The proof of optimality: divided by the vertex's denominator, these rows add up to at most the cost."""
        return self._combination(self._frame[:-1, 0].tolist())

    def copy(self) -> Simplex:
        """An independent state, to branch from."""
        twin = copy.copy(self)
        twin._frame, twin._basis = self._frame.copy(), self._basis.copy()
        return twin

    def satisfy(self, rows: np.ndarray, largest: int | None = None) -> bool:
        """Move to the optimum under ``rows``, or find that they and the rows of the basis contradict each other.

        Rows from earlier calls may become violated unless they are passed again. ``largest`` is a bound on the size of
        the entries of ``rows``, if one is known.
        """
        if not len(rows):
            return True
        d = len(self._basis)
        largest = max(1, int(abs(rows).max())) if largest is None else largest
        # The rows of x >= 0 come first, and a column of zeros stands opposite the cost.
        system = np.eye(d + len(rows), d + 2, 1, integer_type(largest))
        system[d:, 1:] = rows
        verdict, needed = None, (d + 1) * largest
        while verdict is None:
            self._make_room(needed)
            verdict, needed = self._pivot(system, largest)
        return verdict

    def _pivot(self, system: np.ndarray, largest: int) -> tuple[bool | None, int]:
        """Pivot until there is a verdict, or until the entries need room to grow by the factor returned."""
        frame, basis = self._frame, self._basis
        d, vertex, prices = len(basis), frame[-1], frame[:, 0]
        reach, rates = (d + 1) * largest, np.empty(d + 1, frame.dtype)
        column = rates[:, None]
        if self._bound:
            system = system.astype(np.int64, copy=False)
        while (bound := self._bound) * reach < _ROOM:
            slack = system.dot(vertex) if bound else dot(system, vertex.tolist(), largest)
            worst = int(slack.argmin())
            if slack.item(worst) >= 0:
                return True, 0
            if self.meter:  # entries handled, at about 1,000 a microsecond in int64 and 25 as Python integers
                length = 1 + self._determinant.bit_length() // 128
                self.meter(24 + length * (d + 1) * (len(system) + 5 * d + 6) // (1000 if bound else 25))
            row, determinant = system[worst], self._determinant
            gains, costs = frame.dot(row, rates).tolist(), prices.tolist()
            # The ratio test: of the edges that mend the row, edge k costs least for what it gains.
            k, pivot, price = -1, 0, 1
            for j, gain in enumerate(gains):
                if gain > 0:
                    difference = costs[j] * pivot - price * gain
                    if difference < 0 or (difference == 0 and self._precedes(j, gain, k, pivot)):
                        k, pivot, price = j, gain, costs[j]
            if k < 0:
                self.refutation = self._combination([-gain for gain in gains])
                self.refutation += [] if worst < d else [(row[1:].tolist(), determinant)]
                return False, 0
            gains.sort()  # the pivot multiplies no entry by more than this growth, before it divides
            growth = 2 * gains[-1] - gains[0] + determinant
            if bound * growth >= _ROOM:
                return None, max(growth, reach)
            rates[k] = pivot - determinant  # leaves edge k as it is
            change = column.dot(frame[k, None])
            if pivot != 1:
                frame *= pivot
            frame -= change
            if determinant != 1:
                frame //= determinant
            self._bound, self._determinant = bound * growth // determinant, pivot
            basis[k] = None if worst < d else row
        return None, reach

    def _precedes(self, j: int, gain: int, k: int, pivot: int) -> bool:
        """Whether edge j over its gain comes lexicographically before edge k over its own."""
        for first, second in zip(self._frame[j].tolist(), self._frame[k].tolist()):
            if first * pivot != second * gain:
                return first * pivot < second * gain
        return False

    def _make_room(self, factor: int) -> None:
        """Make sure that the entries can be multiplied by ``factor``."""
        if self._bound * factor >= _ROOM:
            self._bound = int(abs(self._frame).max())
        if self._bound * factor >= _ROOM:
            self._frame, self._bound = self._frame.astype(object), 0

    def _combination(self, multipliers: list[int]) -> Combination:
        return [(row[1:].tolist(), times) for row, times in zip(self._basis, multipliers) if times and row is not None]
