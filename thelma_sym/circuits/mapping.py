"""Mapping a circuit to threshold gates of bounded fan-in.

Several structures of the circuit are covered, and resubstitution improves the most promising cover. When that stalls,
the gates are expanded to ANDs and covered again, which groups them differently. Expanding the latest inputs last, so
that the early ones can be grouped on their own, is also how depth is reduced.

The result equals its source because every step is checked as it is made: a match of the cover and a resubstitution on
all the values of their leaves, a collapsed output on its truth table or diagram, and a rewritten graph by SAT. At the
end the two circuits are also simulated from their weights, which shares no code with those steps.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import inf
from random import Random
from typing import Literal

import numpy as np

from thelma_sym._backend.arguments import checked_choice, checked_effort, checked_seed
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.numbers import natural
from thelma_sym.circuits import structures
from thelma_sym.circuits.circuit import Circuit
from thelma_sym.circuits.conversion import Design, as_circuit, circuit_of_netlist
from thelma_sym.circuits.covering import STEPS_PER_NODE, cover
from thelma_sym.circuits.decomposition import graph_of
from thelma_sym.circuits.gates import MAX_FAN_IN, Library
from thelma_sym.circuits.netlist import Netlist, require_equal
from thelma_sym.circuits.resubstitution import Sweep
from thelma_sym.errors import LimitExceeded

#: The steps of the search at an effort of 1: for a start, for each AND, and more for each of the first few ANDs.
_START_STEPS, _AND_STEPS, _EARLY_STEPS, _EARLY_ANDS = 1_000_000, 1_500, 20_000, 400
_SIMULATED_INPUTS = 12  # the last check takes 2**12 points: all there are, or random ones
_PROMISING = 1.3  # resubstitution seldom makes up for a cover that is larger than the best by this factor
_PATIENCE = 4  # rounds in a row that may gain nothing
_RESTARTS = 12  # likewise for fresh starts, at an effort of 1. Only small circuits end this way, and not by the budget.


def map_circuit(
    source: Design,
    fan_in: int = 6,
    *,
    objective: Literal["gates", "depth"] = "gates",
    max_weight: int | None = None,
    effort: float = 1,
    seed: int = 0,
    progress: bool = True,
) -> Circuit:
    """An equivalent circuit with the same ports, whose gates have at most ``fan_in`` inputs and their least weights.

    The search seeks few ``"gates"``, or a small ``"depth"`` and then few gates. It proves neither to be least.
    No weight exceeds ``max_weight`` in size. ``effort`` scales the work. The same arguments give the same circuit.

    >>> print(map_circuit({"sum": "a ^ b ^ c", "carry": "a & b | a & c | b & c"}))
    carry: a + b + c >= 2
    sum: a + b + c - 2*carry >= 1
    outputs: sum, carry
    """
    fan_in = natural(fan_in, "fan_in", least=2)
    weight_bound = inf if max_weight is None else natural(max_weight, "max_weight", least=1)
    if fan_in > MAX_FAN_IN:
        raise LimitExceeded(f"the mapper makes gates of up to {MAX_FAN_IN} inputs; choose a fan-in within that")
    for_depth = checked_choice(objective, ("gates", "depth"), "objective") == "depth"
    effort, seed, source = checked_effort(effort), checked_seed(seed), as_circuit(source, progress=progress)
    graph = graph_of(source.names, [f.formula for f in source.functions.values()], Budget())
    size = len(graph.gates)
    steps = effort * (_START_STEPS + _AND_STEPS * size + _EARLY_STEPS * min(size, _EARLY_ANDS))
    with Budget(progress=progress, label="mapping", expected=steps + STEPS_PER_NODE * size) as budget:
        search = _Search(graph, Library(fan_in, weight_bound), for_depth, seed, budget)
        with budget.allowing(steps):
            search.improve(effort)
    result = circuit_of_netlist(search.best, source.names, list(source.outputs))
    _compare_by_simulation(result, source)
    return result


def _compare_by_simulation(result: Circuit, source: Circuit) -> None:
    if source.arity <= _SIMULATED_INPUTS:
        points = (np.arange(1 << source.arity)[:, None] >> np.arange(source.arity)) & 1
    else:
        points = np.random.default_rng(0).integers(2, size=(1 << _SIMULATED_INPUTS, source.arity), dtype=np.uint8)
    require_equal(np.array_equal(result.fires(points), source.fires(points)), True)


class _Search:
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
                if (other := self._regrouped(for_depth=True)).depth <= self.best.depth:
                    self._shrink(other, other.depth)
                with self.budget.allowing(self.budget.left / 4):
                    self._flatten(self.best)
            else:
                self._shrink(self._regrouped(for_depth=failures % 3 == 1, rewriting=failures % 3 == 2), inf)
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

    def _regrouped(self, for_depth: bool, rewriting: bool = False) -> Netlist:
        """A new cover of the best netlist."""
        graph = structures.expanded(self.best, for_depth, self.random)
        if rewriting:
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
