"""The one branch and bound (Land and Doig, 1960), which can keep its tree as a proof.

A node stands for the integer points of a program that satisfy some more rows, its *cuts*. A relaxation bounds their
cost from below, and proposes a rational point. If an integer form has a fractional value there, the node gets two
children: one with the form at most that value rounded down, and one with it at least that value rounded up. No integer
point is lost. Nodes are taken in the order of their bounds, so the first integer point to come up costs least, and
every leaf of the tree then has multipliers that prove as much. Floating point only chooses where to branch.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from math import gcd, inf
from typing import Any, Literal, TypeAlias

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.program import Combination, Optimum, Program, Refutation, largest_entry
from thelma_sym._backend.lp.solver import Solver
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.points import dot

Row: TypeAlias = list[int]
Wanted: TypeAlias = Literal["any", "first", "all"]

#: Waiting nodes keep their simplex tableaux while those have at most this many entries in all (128 MB).
_STORED_ENTRIES = 1 << 24
#: Most searches end within this many branchings, and their proofs are easier to read without lattice reduction.
_PLAIN_BRANCHINGS = 8
#: Lattice reduction cannot be interrupted, and takes seconds on more forms than this.
_MOST_REDUCED_FORMS = 128
#: The ellipsoid is fitted to this many of the nearest rows for each unknown, and the lattice rounded to so many bits.
_NEAR_ROWS, _LATTICE_BITS = 16, 40


@dataclass(eq=False, slots=True)
class Node:
    """The integer points under ``cuts``, and what their relaxation says. By default there are none."""

    cuts: list[Row]
    #: The proof of the bound, from rows of the program and cuts. Their sum has no coefficient above ``scale`` times the
    #: cost, apart from rounding errors in boxes. With a scale of 0 it is a contradiction.
    multipliers: Combination = field(default_factory=list)
    scale: int = 0
    #: A lexicographic lower bound on (cost, first unknown, second unknown, ...) of those points. It may stop early.
    bound: tuple[float, ...] = (inf,)
    #: The optimum of the relaxation: numerators, followed by their denominator. Then the same as integers, if it is.
    point: list[int] = field(default_factory=list)
    integers: list[int] | None = None
    #: Whether the relaxation is known to have no other optimum.
    is_unique: bool = False
    #: What the relaxation needs for a warm start on the children.
    state: Any = None
    #: If the tree is kept: the child with the form rounded down, and the child with the opposite last cut.
    children: tuple[Node, ...] = ()


class BranchAndBound(ABC):
    """One search in a program whose costs are at least 0. A subclass solves the nodes, beginning with ``root``.

    A point is integral if all the rows of ``forms`` are integers there. With ``keeps_tree``, the descendants of the
    root are a proof at any time, even after the budget has run out: no point costs less than the least bound of a leaf.
    """

    root: Node
    #: The rows of the program that have been met so far, in any node.
    rows: np.ndarray

    def __init__(self, program: Program, forms: np.ndarray, keeps_tree: bool) -> None:
        self._program, self._forms, self._keeps_tree = program, forms, keeps_tree
        #: By how much each form varies near the optimum, as far as that is known.
        self._widths = np.ones(len(forms))
        self._waiting: list[tuple[tuple[float, ...], int, Node]] = []
        self._serials = count(0, -1)  # of equal bounds the newest goes first, so that the search dives
        #: The least cost, once it is known.
        self._least = inf
        #: In a search for the first optimum, the earliest one so far. Only points before it are still of interest.
        self._rival: list[int] = []

    @abstractmethod
    def _child(self, parent: Node, cuts: list[Row]) -> Node:
        """The node with these further cuts. It may leave out points that do not precede the rival."""

    def optima(self, wanted: Wanted) -> list[list[int]]:
        """The integer points of least cost, in lexicographic order: all of them, the first, or any one.

        Of points that differ only in unknowns without a cost, some may be missing.
        """
        found: list[list[int]] = []
        self._wait(self.root, wanted)
        while self._waiting and self._waiting[0][0][0] <= self._least:
            *_, node = heappop(self._waiting)
            if node.integers is None:
                children = self._halves(node)
            elif wanted == "any" or (wanted == "first" and list(node.bound[1:]) == node.integers):
                return [node.integers]
            else:
                found.append(node.integers)
                self._least, self._rival = node.bound[0], min(found) if wanted == "first" else []
                children = [] if node.is_unique else self._rest(node, node.integers)
            node.state = None
            for child in children:
                self._wait(child, wanted)
        return sorted(found)[: None if wanted == "all" else 1]

    def _halves(self, node: Node) -> list[Node]:
        """Branch on a form that is far from an integer, and along which the program is thin."""
        *numerators, denominator = node.point
        values = dot(self._forms, numerators, largest_entry(self._forms)).astype(object)
        distances = np.minimum(values % denominator, -values % denominator)
        scores = np.where(distances > 0, distances / denominator / self._widths**2, -1)
        best = np.flatnonzero(scores == scores.max())
        index = best[len(best) // 2]  # in a run of equal unknowns, the middle one halves the run
        form, floor = self._forms[index], values[index] // denominator
        children = [self._child(node, [cut]) for cut in ([*(-form).tolist(), floor], [*form.tolist(), -floor - 1])]
        if self._keeps_tree:
            node.children = tuple(children)
        return children

    def _rest(self, node: Node, point: list[int]) -> list[Node]:
        """The node's other points of the same cost.

        Each is smaller than this point in some unknown that has a cost. There is a child for each such unknown, with
        the points for which it is the first.
        """
        children, floors = [], list[Row]()
        for index, (value, price) in enumerate(zip(point, self._program.cost)):
            if value and price:
                smaller, floor = [0] * len(point) + [value - 1], [0] * len(point) + [-value]
                smaller[index], floor[index] = -1, 1
                children.append(self._child(node, [*floors, smaller]))
                floors.append(floor)
        return children

    def _wait(self, node: Node, wanted: Wanted) -> None:
        is_open = node.point and node.bound[0] <= self._least
        if is_open:
            heappush(self._waiting, (node.bound[:1] if wanted == "any" else node.bound, next(self._serials), node))
        if not is_open or len(self._waiting) * len(node.point) ** 2 > _STORED_ENTRIES:
            node.state = None
        if not self._keeps_tree:
            node.multipliers = []


class ExactSearch(BranchAndBound):
    """Nodes that the exact simplex method solves.

    It returns the lexicographically least optimum of a node. Rounded up at its first fraction, that is a bound on all
    the node's integer points in the same order, so the search meets the optima in order.

    The weights of one function fill a thin cone that runs askew to the axes, and branching on single unknowns would
    slice it thousands of times. So a long search fits an ellipsoid to the rows near the optimum, and branches on the
    integer forms along which that is thinnest, which lattice reduction finds (Lenstra, 1983).
    """

    def __init__(self, program: Program, forms: np.ndarray, budget: Budget, keeps_tree: bool = False) -> None:
        super().__init__(program, forms, keeps_tree)
        self._solver, self._branchings = Solver(program, budget, lexicographic=True), 0
        self._root_result = self._solver.solve()
        self.root, self.rows = _node([], self._solver, self._root_result), self._solver.rows

    def _child(self, parent: Node, cuts: list[Row]) -> Node:
        self._solver.budget.charge(100 + self.rows.size // 100)  # the microseconds of copying the tableau and the rows
        cuts, no_rows = parent.cuts + cuts, self.rows[:0]
        # Generating rows costs more than a node, so it waits until the rows met so far allow an integral point.
        solver = (parent.state or self._solver).branch(no_rows, Program(self._program.cost))
        solver.rows = np.concatenate((integer_matrix(cuts), self.rows))
        node = _node(cuts, solver, solver.solve())
        if node.integers and not self._program.is_explicit:
            solver = solver.branch(no_rows, self._program)
            node = _node(cuts, solver, solver.solve())
            self.rows = solver.rows[len(cuts) :]
        solver.rows = no_rows.copy()
        return node

    def _halves(self, node: Node) -> list[Node]:
        if self._branchings == _PLAIN_BRANCHINGS and len(self._forms) <= _MOST_REDUCED_FORMS:
            self._reduce_forms()
        self._branchings += 1
        return super()._halves(node)

    def _reduce_forms(self) -> None:
        """Where ``|Ax| <= 1``, a form g varies by the length of ``g R^-1``, with R from the QR decomposition of A."""
        from flint import fmpz_mat

        widths = self._forms @ np.linalg.inv(np.linalg.qr(self._ellipsoid(), "r"))
        lattice = np.rint(widths * (2**_LATTICE_BITS / abs(widths).max())).astype(np.int64)
        # The columns of the identity keep the rounded vectors independent, and record how each new one was combined.
        reduced = fmpz_mat(np.hstack((lattice, np.eye(len(lattice), dtype=np.int64))).tolist()).lll()
        vectors = np.array([list(map(int, vector)) for vector in reduced.tolist()], object)
        self._forms = integer_matrix((vectors[:, lattice.shape[1] :] @ self._forms).tolist())
        self._widths = np.linalg.norm(vectors.astype(float), axis=1)

    def _ellipsoid(self) -> np.ndarray:
        """Rows whose squares are small near the root's optimum: binding ones by their price, and others by nearness."""
        root, d = self._root_result, len(self._program.cost)
        assert isinstance(root, Optimum)
        denominator = root.point[-1]
        binding = np.array([row[:d] for row, _ in root.duals], float)
        prices = np.array([min(times, denominator << _LATTICE_BITS) / denominator for _, times in root.duals])
        reduced_costs = (np.array(self._program.cost) - prices @ binding).clip(0)  # the prices of x >= 0
        slack = dot(self.rows, root.point, largest_entry(self.rows)).astype(object)
        near = np.argsort(slack, kind="stable")[: _NEAR_ROWS * d]
        # The constants were tuned on rules of 20 to 60 voters. The eighth keeps every direction bounded.
        nearness = 4 * prices.mean() * (denominator / (slack[near] + 3 * denominator)).astype(float)
        near_rows = self.rows[near, :d].astype(float) * nearness[:, None]
        return np.vstack((binding * (prices[:, None] + 1 / 8), np.diag(reduced_costs + 1 / 8), near_rows))


def _node(cuts: list[Row], solver: Solver, result: Optimum | Refutation) -> Node:
    """The node whose relaxation has this exact answer."""
    if isinstance(result, Refutation):
        return Node(cuts, result.rows)
    *numerators, denominator = result.point
    bound = []
    for numerator in (result.numerator, *numerators):
        bound.append(-(-numerator // denominator))
        if numerator % denominator:
            break  # a point that is larger here may be smaller in the later unknowns
    integers = bound[1:] if gcd(*result.point) == denominator else None
    is_unique = len(result.duals) == len(numerators)  # then every edge from the vertex goes uphill
    return Node(cuts, result.duals, denominator, tuple(bound), result.point, integers, is_unique, solver)


def integer_matrix(rows: Sequence[Sequence[int]]) -> np.ndarray:
    """The rows, in a type that holds them exactly."""
    return np.array(rows, integer_type(2 * max(max(max(row), -min(row)) for row in rows)))
