"""Windows: the parts of a netlist that are small enough to be simulated on every value of their leaves.

A window shows which nodes a gate could be rebuilt from, its *divisors*, and on which rows its value matters. A row does
not matter if negating the gate there changes no node that is used outside the window (Mishchenko and Brayton, 2005).
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from random import Random

from thelma_sym._backend import tables
from thelma_sym.circuits.gates import Gate
from thelma_sym.circuits.netlist import Netlist, require_equal

OUTSIDE = -1  # stands among the fanouts of a node that drives an output
MAX_LEAVES = 13  # a table is then a kilobyte; more leaves cost more time than they save gates
#: The most nodes of a window, and fanouts tried for each. They keep its cost independent of the size of the circuit.
_MAX_GATES, _MAX_FANOUTS = 100, 40


class Window:
    """Leaves, and gates that depend on nothing else, in an order in which they can be evaluated.

    The ``foreign`` leaves may depend on a gate of the window by a path outside it, so they cannot serve as divisors.
    """

    def __init__(
        self,
        netlist: Netlist,
        fanouts: list[set[int]],
        leaves: list[int],
        order: list[int],
        foreign: Iterable[int] = (),
    ) -> None:
        self.netlist, self.fanouts = netlist, fanouts
        self.leaves, self.order, self.foreign = leaves, order, set(foreign)
        self.full = tables.full(len(leaves))
        self.values = netlist.simulate(leaves, order)

    @classmethod
    def around(cls, netlist: Netlist, fanouts: list[set[int]], root: int, random: Random) -> Window:
        """A window of a gate: a cut below it, the gates that depend on that cut alone, and if they fit, its fanouts."""
        leaves = netlist.fanins(root)
        inside, most_leaves = {root, *leaves}, random.randint(MAX_LEAVES - 4, MAX_LEAVES)
        while len(inside) < _MAX_GATES:
            # Open the leaf that brings the fewest new ones, since paths that meet again give don't-cares.
            growths = [
                (len(set(netlist.fanins(leaf)) - inside) + 2 * random.random(), leaf)
                for leaf in leaves
                if leaf in netlist.gates
            ]
            for _, leaf in sorted(growths):
                added = [fanin for fanin in netlist.fanins(leaf) if fanin not in inside]
                if len(leaves) - 1 + len(added) <= most_leaves:
                    leaves = [*(other for other in leaves if other != leaf), *added]
                    inside.update(added)
                    break
            else:
                break
        nodes = leaves + netlist.cone([root], leaves)
        for node in nodes:
            for fanout in islice(fanouts[node] - inside - {OUTSIDE}, _MAX_FANOUTS):
                if len(nodes) < _MAX_GATES and inside.issuperset(netlist.fanins(fanout)):
                    nodes.append(fanout)
                    inside.add(fanout)
        order, foreign = nodes[len(leaves) :], set()
        if OUTSIDE not in fanouts[root] and len(missing := fanouts[root] - inside) <= 3:
            needed = {fanin for fanout in missing for fanin in netlist.fanins(fanout)} - inside - missing
            if len(leaves) + len(needed) <= MAX_LEAVES:
                order, foreign = order + netlist.cone(missing, inside | needed), needed
        return cls(netlist, fanouts, leaves + sorted(foreign), order, foreign)

    def split(self, node: int) -> tuple[list[int], list[int]]:
        """The divisors of a gate, and the gates of the window that depend on it."""
        later, members = {node}, set(self.order)
        for other in self.order[self.order.index(node) :]:
            if other in later:
                later |= self.fanouts[other] & members
        barred = later | self.foreign
        divisors = [other for other in self.leaves + self.order if other not in barred]
        return divisors, [other for other in self.order if other in later and other != node]

    def observed_change(self, node: int, table: int, dependents: list[int]) -> tuple[int, dict[int, int]]:
        """If a gate had this table: the rows on which that would show outside, and the tables of all literals."""
        values, rows = self.values.copy(), 0
        members, stale = {node, *dependents}, {node}
        for other in (node, *dependents):
            if other in stale:
                table = table if other == node else self.netlist.gates[other].table(values, self.full)
                if difference := table ^ values[2 * other]:
                    values[2 * other], values[2 * other + 1] = table, table ^ self.full
                    stale |= self.fanouts[other]
                    if not self.fanouts[other] <= members:
                        rows |= difference
        return rows, values

    def propose(self, helper: Gate) -> int:
        """The literal that a new gate would get, with its table made ready."""
        literal, table = 2 * len(self.fanouts), helper.table(self.values, self.full)
        self.values |= {literal: table, literal + 1: table ^ self.full}
        return literal

    def replace(self, node: int, gate: Gate, helper: Gate | None, dependents: list[int]) -> None:
        """Put a new gate at a node, once simulation has shown that nothing changes outside the window."""
        if helper:
            added, levels = self.propose(helper) >> 1, self.netlist.levels
            self.netlist.gates[added] = helper
            levels.append(1 + max((levels[literal >> 1] for literal in helper.literals), default=0))
            self.fanouts.append(set())
            self._connect(added)
            self.order.append(added)
        rows, self.values = self.observed_change(node, gate.table(self.values, self.full), dependents)
        require_equal(rows, 0)
        dropped = set(self.netlist.fanins(node)).difference(literal >> 1 for literal in gate.literals)
        released = [(fanin, node) for fanin in dropped]
        self.netlist.gates[node] = gate
        self._connect(node)
        for fanin, user in released:
            self.fanouts[fanin].remove(user)
            if not self.fanouts[fanin]:
                released += [(below, fanin) for below in self.netlist.fanins(fanin)]
        moved = {node, *dependents}
        order = [*(other for other in self.order if other not in moved), node, *dependents]
        self.order = [other for other in order if self.fanouts[other]]

    def _connect(self, node: int) -> None:
        for fanin in self.netlist.fanins(node):
            self.fanouts[fanin].add(node)
