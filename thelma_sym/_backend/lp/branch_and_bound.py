"""The one branch and bound (Land and Doig, 1960), which can keep its tree as a proof.

A node stands for the integer points of a program that satisfy some more rows, its *cuts*. A relaxation bounds their
cost from below, and proposes a rational point. If an integer form has a fractional value there, the node gets two
children: one with the form at most that value rounded down, and one with it at least that value rounded up. No integer
point is lost. Nodes are taken in the order of their bounds, so the first integer point to come up costs least, and
every leaf of the tree then has multipliers that prove as much. Floating point only chooses where to branch.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend.lp.program import Combination

Row: TypeAlias = list[int]

#: Most searches end within this many branchings, which cost less than finding better forms to branch on.
_PLAIN_BRANCHINGS = 16
#: Waiting nodes keep their simplex tableaux while those have at most this many entries in all (128 MB).
_STORED_ENTRIES = 1 << 24


@dataclass(eq=False, slots=True)
class Node:
    """The integer points under ``cuts``, and what their relaxation says. By default there are none."""

    cuts: list[Row]
    #: A lexicographic lower bound on (cost, first unknown, second unknown, ...) of those points. It may stop early.
    bound: tuple[float, ...] = (inf,)
    #: The least cost of the relaxation, and the point that has it: numerators, followed by their denominator.
    cost: Fraction | float = inf
    point: list[int] = field(default_factory=list)
    is_integral: bool = False
    #: Whether the relaxation is known to have no other optimum.
    is_unique: bool = False
    #: The proof of the bound, from rows of the program and cuts. Their sum has no coefficient above ``scale`` times the
    #: cost, apart from rounding errors in boxes. With a scale of 0 it is a contradiction.
    multipliers: Combination = field(default_factory=list)
    scale: int = 0
    #: What the relaxation needs for a warm start on the children.
    state: Any = None
    #: If the tree is kept: the child with the form rounded down, and the child with the opposite last cut.
    children: tuple[Node, Node] | None = None


class Relaxation(ABC):
    """A way to bound the nodes of one program, whose costs are at least 0, and the forms on which to branch."""

    cost: list[int]
    root: Node

    @abstractmethod
    def child(self, parent: Node, cuts: list[Row], rival: list[int] | None) -> Node:
        """The node with these further cuts. It may leave out points that do not precede ``rival``, the best so far."""

    @abstractmethod
    def form_values(self, point: list[int]) -> np.ndarray:
        """The numerators of the forms at a point. If all are multiples of its denominator, the point is integral."""

    @abstractmethod
    def form(self, index: int) -> Row:
        """The coefficients of one form."""

    def improve_forms(self) -> np.ndarray | None:
        """Change to better forms for a long search, if there are any, and say how much each promises to gain."""
        return None


class PseudoCosts:
    """How much branching on each form has raised the cost so far, per unit of distance (Benichou and others, 1971).

    ``promise`` gives the forms' relative gains before any has been tried. Side 0 rounds down, and side 1 up.
    """

    #: A point that is all but integral would make a gain per unit look huge, so no distance counts as less than this.
    LEAST_DISTANCE = 0.01

    def __init__(self, promise: np.ndarray) -> None:
        self._promise = promise
        self._gains, self._trials = np.zeros((2, 2, len(promise)))
        self._all_gains = self._all_promise = 1e-9  # so that their ratio starts at 1

    def choose(self, distances: np.ndarray, is_fractional: np.ndarray) -> int:
        """The fractional form with the largest product of expected gains, given its distance to each side."""
        gains = (self._gains + self._promise * (self._all_gains / self._all_promise)) / (self._trials + 1) * distances
        scores = np.where(is_fractional, gains[0] * gains[1], -1)
        best = (scores == scores.max()).nonzero()[0]
        return int(best[len(best) // 2])  # in a run of equal unknowns, the middle one halves the run

    def record(self, side: int, index: int, distance: float, rise: float | None) -> None:
        """Note by how much a cut raised the cost. One that left nothing counts as twice the usual gain."""
        usual = self._promise[index] * self._all_gains / self._all_promise
        gain = (2 * usual if rise is None else rise) / max(distance, self.LEAST_DISTANCE)
        self._gains[side, index] += gain
        self._trials[side, index] += 1
        if rise is not None:
            self._all_gains += gain
            self._all_promise += self._promise[index]


class BranchAndBound:
    """One search among the integer points that cost less than ``cutoff``.

    With ``keeps_tree``, the children of ``relaxation.root`` are a proof at any time, even after the relaxation's budget
    has stopped the search: no integer point costs less than the least bound of a leaf.
    """

    def __init__(self, relaxation: Relaxation, *, keeps_tree: bool = False, cutoff: float = inf) -> None:
        self._relaxation, self._keeps_tree, self._cutoff = relaxation, keeps_tree, cutoff
        self._waiting: list[tuple[tuple[float, ...], int, Node]] = []
        self._serials = count(0, -1)  # of equal bounds the newest goes first, so that the search dives
        self._pseudo_costs: PseudoCosts | None = None
        self._branchings = 0
        self._is_ordered = True

    def any_optimum(self) -> list[int] | None:
        """An integer point of least cost, if there is one."""
        self._is_ordered = False
        self._wait(self._relaxation.root)
        node = self._next_integral(None)
        return None if node is None else _integer_point(node)

    def optima(self, only_first: bool = False) -> list[list[int]]:
        """The integer points of least cost in lexicographic order, or only the first of them.

        Of points that differ only in unknowns without a cost, some may be missing.
        """
        found: list[list[int]] = []
        rival = None
        self._wait(self._relaxation.root)
        while node := self._next_integral(rival):
            found.append(point := _integer_point(node))
            self._cutoff = node.bound[0] + 1
            if only_first:
                rival = min(found)
            is_settled = node.is_unique or (only_first and list(node.bound[1:]) == point)
            if not is_settled:
                self._divide_rest(node, point, rival)
        return sorted(found)[: 1 if only_first else None]

    def _next_integral(self, rival: list[int] | None) -> Node | None:
        """Branch until the node of least bound has an integral point. Nodes that cannot precede the rival are cut."""
        while self._least_waiting_cost() < self._cutoff:
            *_, node = heappop(self._waiting)
            if rival is not None and node.bound[1:] >= tuple(rival):
                continue
            if node.is_integral:
                return node
            self._branch(node, rival)
        return None

    def _least_waiting_cost(self) -> float:
        return self._waiting[0][-1].bound[0] if self._waiting else inf

    def _branch(self, node: Node, rival: list[int] | None) -> None:
        relaxation, denominator = self._relaxation, node.point[-1]
        if self._branchings == _PLAIN_BRANCHINGS and (promise := relaxation.improve_forms()) is not None:
            self._pseudo_costs = PseudoCosts(promise)
        self._branchings += 1
        values = relaxation.form_values(node.point)
        pseudo_costs = self._pseudo_costs = self._pseudo_costs or PseudoCosts(np.ones(len(values)))
        remainders = values % denominator
        distances = (np.array([remainders, denominator - remainders]) / denominator).astype(float)
        index = pseudo_costs.choose(distances, remainders != 0)

        form, floor = relaxation.form(index), int(values[index]) // denominator
        below = relaxation.child(node, [[*(-entry for entry in form), floor]], rival)
        above = relaxation.child(node, [[*form, -floor - 1]], rival)
        for side, child in enumerate((below, above)):
            # The cap keeps the product of two gains within the range of a float.
            rise = float(min(max(0, child.cost - node.cost), 1 << 256)) if child.point else None
            pseudo_costs.record(side, index, distances[side, index], rise)
            self._wait(child)
        node.state = None
        if self._keeps_tree:
            node.children = below, above

    def _divide_rest(self, node: Node, point: list[int], rival: list[int] | None) -> None:
        """Queue the node's other points of the same cost.

        Each is smaller than this point in some unknown that has a cost. There is a child for each such unknown, with
        the points for which it is the first.
        """
        floors: list[Row] = []
        for index, (value, price) in enumerate(zip(point, self._relaxation.cost)):
            if value and price:
                smaller, floor = [0] * len(point) + [value - 1], [0] * len(point) + [-value]
                smaller[index], floor[index] = -1, 1
                self._wait(self._relaxation.child(node, [*floors, smaller], rival))
                floors.append(floor)

    def _wait(self, node: Node) -> None:
        if node.bound[0] < self._cutoff:
            heappush(self._waiting, (node.bound if self._is_ordered else node.bound[:1], next(self._serials), node))
        if node.bound[0] >= self._cutoff or len(self._waiting) * len(node.point) ** 2 > _STORED_ENTRIES:
            node.state = None
        if not self._keeps_tree:
            node.multipliers = []


def _integer_point(node: Node) -> list[int]:
    *numerators, denominator = node.point
    return [numerator // denominator for numerator in numerators]
