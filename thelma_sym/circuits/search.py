"""The search for a small or a shallow netlist.

Several structures of the circuit are covered, and resubstitution improves the most promising cover. When that stalls,
the gates are expanded to ANDs and covered again, which groups them differently. Expanding the latest inputs last, so
that the early ones can be grouped on their own, is also how depth is reduced.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from functools import partial
from math import inf
from random import Random

from thelma_sym._backend.budget import Budget
from thelma_sym.circuits import structures
from thelma_sym.circuits.covering import cover
from thelma_sym.circuits.gates import Library
from thelma_sym.circuits.netlist import Netlist
from thelma_sym.circuits.resubstitution import Sweep

_PROMISING = 1.3  # resubstitution seldom makes up for a cover that is larger than the best by this factor
_PATIENCE = 4  # rounds in a row that may gain nothing
_RESTARTS = 12  # likewise for fresh starts, at an effort of 1. Only small circuits end this way, and not by the budget.


class _Regrouping(Enum):
    """The ways to cover a netlist anew, in the order in which they are tried."""

    PLAIN = 0
    AS_FOR_DEPTH = 1
    AFTER_REWRITING = 2


class Search:
    """The best netlist so far, and the ways to find a better one. Each goes on until the budget's block ends."""

    def __init__(self, graph: Netlist, library: Library, for_depth: bool, seed: int, budget: Budget) -> None:
        self.graph, self.library, self.for_depth = graph, library, for_depth
        self.random, self.budget = Random(seed), budget
        self.slack = 0 if for_depth else inf
        self.best = cover(graph, library, self.slack, budget)

    def improve(self, effort: float) -> None:
        """Try other structures, and then the best netlist again and again."""
        if self._is_least():
            return
        starts = [self.best, *(self._cover(other, self.slack) for other in self._structures())]
        if self.for_depth:
            self._find_depth(sorted(starts, key=self._rank))
        else:
            starts.append(self._cover(self.graph, 0))  # seeking depth duplicates shared logic, which can free it
            promising = [start for start in starts if len(start.gates) <= _PROMISING * len(self.best.gates)]
            self._shrink(min((self._sweep(start, inf) for start in promising), key=self._rank), inf)
        failures = 0
        while failures < _RESTARTS * effort and not self._is_least():
            before = self.best
            if self.for_depth:
                self._shrink(self.best, self.best.depth)
                if (other := self._regrouped(_Regrouping.AS_FOR_DEPTH)).depth <= self.best.depth:
                    self._shrink(other, other.depth)
                with self.budget.allowing(self.budget.left / 4):
                    self._flatten(self.best)
            else:
                self._shrink(self._regrouped(_Regrouping(failures % len(_Regrouping))), inf)
            failures = failures + 1 if self.best is before else 0

    def _is_least(self) -> bool:
        """Whether every gate is an output, and for depth also at the first level."""
        are_outputs = self.best.gates.keys() <= {literal >> 1 for literal in self.best.outputs}
        return are_outputs and (not self.for_depth or self.best.depth <= 1)

    def _structures(self) -> list[Netlist]:
        """The other graphs that are quick to make, differ in size, and are not over twice as large."""
        makers: list[Callable[..., Netlist]] = [structures.rewritten, structures.decomposed]
        makers += [partial(structures.from_diagrams, direction=direction) for direction in (1, -1)]
        size, found = len(self.graph.gates), {}
        for make in makers:
            with self.budget.allowing(self.budget.left / 10):
                other = make(self.graph, budget=self.budget)
                found[len(other.gates)] = other
        return [other for count, other in found.items() if count != size and count < 2 * size]

    def _regrouped(self, way: _Regrouping) -> Netlist:
        """A new cover of the best netlist."""
        for_depth = way is _Regrouping.AS_FOR_DEPTH
        graph = structures.expanded(self.best, for_depth, self.random)
        if way is _Regrouping.AFTER_REWRITING:
            graph = structures.rewritten(graph, self.budget)
        return self._cover(graph, 0 if for_depth else inf)

    def _find_depth(self, starts: list[Netlist]) -> None:
        """Seek the least depth from each start and from a small netlist, leaving half the budget to save gates."""
        with self.budget.allowing(self.budget.left / 2):
            for start in starts[:2]:
                with self.budget.allowing(self.budget.left / 3):
                    self._flatten(start)
            with self.budget.allowing(self.budget.left / 10):
                sums = structures.as_sums(self.best, self.library, self.budget)
                if len(sums.gates) <= 2 * len(self.best.gates):  # their size can grow exponentially
                    self._noted(sums)
            smallest = min(starts, key=lambda start: len(start.gates))
            self._flatten(self._sweep(self._sweep(smallest, inf), inf))

    def _flatten(self, current: Netlist) -> None:
        """Aim at one level fewer, by covering and by resubstitution in turn."""
        failures, least = 0, current.depth
        while failures < _PATIENCE:
            current = self._cover(structures.expanded(current, True, self.random), -1)
            current = self._sweep(current, current.depth - 1)
            failures, least = (0, current.depth) if current.depth < least else (failures + 1, least)

    def _shrink(self, current: Netlist, depth: float) -> None:
        """Resubstitute for as long as it saves gates."""
        failures, fewest = 0, len(current.gates)
        while failures < _PATIENCE:
            current = self._sweep(current, depth)
            failures, fewest = (0, len(current.gates)) if len(current.gates) < fewest else (failures + 1, fewest)

    def _cover(self, graph: Netlist, slack: float) -> Netlist:
        return self._noted(cover(graph, self.library, slack, self.budget))

    def _sweep(self, netlist: Netlist, depth: float) -> Netlist:
        return self._noted(Sweep(netlist, self.library, depth, self.random, self.budget).run())

    def _rank(self, netlist: Netlist) -> tuple[int, int]:
        return (netlist.depth, len(netlist.gates)) if self.for_depth else (len(netlist.gates), netlist.depth)

    def _noted(self, netlist: Netlist) -> Netlist:
        """The netlist itself, which is also kept if it is the best so far."""
        self.best = min(self.best, netlist, key=self._rank)
        self.budget.report(f"{len(self.best.gates):,} gates, depth {self.best.depth}")
        return netlist
