"""Nodes of the branch and bound that the exact simplex method solves.

It returns the lexicographically least optimum of a node. Rounded up at its first fraction, that is a bound on all the
node's integer points in the same order, so the search meets the optima in order.

The weights of one function fill a thin cone that runs askew to the axes, and branching on single unknowns would slice
it thousands of times. So a long search fits an ellipsoid to the rows near the optimum, and branches on the integer
forms along which that is thinnest, which lattice reduction finds (Lenstra, 1983).
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.branch_and_bound import Node, Relaxation, Row
from thelma_sym._backend.lp.program import Optimum, Program, Refutation, largest_entry
from thelma_sym._backend.lp.solver import Solver
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.points import dot

#: Lattice reduction cannot be interrupted, and takes seconds on more forms than this.
_MOST_REDUCED_FORMS = 128
#: The ellipsoid is fitted to this many of the nearest rows for each unknown.
_NEAR_ROWS = 16
#: The bits to which the lattice is rounded.
_LATTICE_BITS = 40


class ExactRelaxation(Relaxation):
    """The relaxation of the program of a lexicographic ``solver``, which is left at the root.

    ``forms`` has a row for each form to branch on. By default these are the unknowns.
    """

    def __init__(self, solver: Solver, budget: Budget, forms: np.ndarray | None = None) -> None:
        self._program, self._root_solver, self._budget = solver.program, solver, budget
        self.cost = solver.program.cost
        self._forms = np.eye(len(self.cost), dtype=np.int64) if forms is None else forms
        self._root_result = solver.solve()
        self.root = self._node([], solver, self._root_result)
        #: The rows met so far, in all nodes.
        self.rows = solver.rows

    def child(self, parent: Node, cuts: list[Row], rival: list[int] | None) -> Node:
        self._budget.charge(100 + self.rows.size // 100)  # the microseconds of copying the tableau and the rows
        cuts, no_rows = parent.cuts + cuts, self.rows[:0]
        # Generating rows costs more than a node, so it waits until the rows met so far allow an integral point.
        solver = (parent.state or self._root_solver).branch(no_rows, Program(self.cost))
        solver.rows, solver.budget = np.concatenate((integer_matrix(cuts), self.rows)), self._budget
        result = solver.solve()
        if isinstance(result, Optimum) and _is_integral(result.point) and not self._program.is_explicit:
            solver = solver.branch(no_rows, self._program)
            result = solver.solve()
            self.rows = solver.rows[len(cuts) :]
        solver.rows = no_rows.copy()
        return self._node(cuts, solver, result)

    def form_values(self, point: list[int]) -> np.ndarray:
        values = dot(self._forms, point[:-1], largest_entry(self._forms))
        return values.astype(object) if point[-1] >> 62 else values

    def form(self, index: int) -> Row:
        return self._forms[index].tolist()

    def improve_forms(self) -> np.ndarray | None:
        """Where ``|Ax| <= 1``, a form g varies by the length of ``g R^-1``, with R from the QR decomposition of A."""
        from flint import fmpz_mat

        if len(self._forms) > _MOST_REDUCED_FORMS:
            return None
        widths = self._forms @ np.linalg.inv(np.linalg.qr(self._ellipsoid(), "r"))
        lattice = np.rint(widths * (2**_LATTICE_BITS / abs(widths).max())).astype(np.int64)
        # The columns of the identity keep the rounded vectors independent, and record how each new one was combined.
        reduced = fmpz_mat(np.hstack((lattice, np.eye(len(lattice), dtype=np.int64))).tolist()).lll()
        vectors = np.array([list(map(int, vector)) for vector in reduced.tolist()], object)
        self._forms = integer_matrix((vectors[:, lattice.shape[1] :] @ self._forms).tolist())
        lengths = np.linalg.norm(vectors.astype(float), axis=1)
        return lengths.min() / lengths

    def _ellipsoid(self) -> np.ndarray:
        """Rows whose squares are small near the root's optimum: binding ones by their price, and others by nearness."""
        root, d = self._root_result, len(self.cost)
        assert isinstance(root, Optimum)
        denominator = root.point[-1]
        binding = np.array([row[:d] for row, _ in root.duals], float)
        prices = np.array([min(times, denominator << _LATTICE_BITS) / denominator for _, times in root.duals])
        reduced_costs = (np.array(self.cost) - prices @ binding).clip(0)  # the prices of x >= 0
        slack = dot(self.rows, root.point, largest_entry(self.rows)).astype(object)
        near = np.argsort(slack, kind="stable")[: _NEAR_ROWS * d]
        # The constants were tuned on rules of 20 to 60 voters. The eighth keeps every direction bounded.
        nearness = 4 * prices.mean() * (denominator / (slack[near] + 3 * denominator)).astype(float)
        near_rows = self.rows[near, :d].astype(float) * nearness[:, None]
        return np.vstack((binding * (prices[:, None] + 1 / 8), np.diag(reduced_costs + 1 / 8), near_rows))

    def _node(self, cuts: list[Row], solver: Solver, result: Optimum | Refutation) -> Node:
        if isinstance(result, Refutation):
            return Node(cuts, multipliers=result.rows)
        *numerators, denominator = result.point
        bound = []
        for numerator in (result.value.numerator * denominator // result.value.denominator, *numerators):
            bound.append(-(-numerator // denominator))
            if numerator % denominator:
                break
        is_unique = len(result.duals) == len(numerators)  # then every edge from the vertex goes uphill
        is_integral = _is_integral(result.point)
        return Node(
            cuts, tuple(bound), result.value, result.point, is_integral, is_unique, result.duals, denominator, solver
        )


def integer_matrix(rows: Sequence[Sequence[int]]) -> np.ndarray:
    """The rows, in a type that holds them exactly."""
    return np.array(rows, integer_type(2 * max(max(max(row), -min(row)) for row in rows)))


def _is_integral(point: list[int]) -> bool:
    denominator = point[-1]
    return denominator == 1 or not any(numerator % denominator for numerator in point)
