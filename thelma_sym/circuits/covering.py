"""Covering an and-inverter graph with threshold gates, by priority cuts and area recovery.

A *cut* of a node is a set of leaves that separates it from the inputs, so the node is a function of them. Each node
keeps its most promising cuts, merged from those of its fanins (Mishchenko, Cho, Chatterjee and Brayton, 2007). A cut
is a *match* if the library has gates for its function. Matches are ranked by *area flow*: their own gates, plus for
each leaf its flow divided among its users. Each round of recovery counts those users in the last round's cover.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

from thelma_sym._backend import tables
from thelma_sym._backend.budget import Budget
from thelma_sym.circuits.gates import FALSE, Gate, Library, adder_sum, literal_tables
from thelma_sym.circuits.netlist import Netlist, require_equal

_MATCHES = 8  # kept for each node, as is usual for priority cuts
_OTHER_CUTS = 6  # kept although they are no match: inside an XOR, they lead to one
_OTHER_LEAVES = 4  # the most leaves of such a cut
_EXAMINED = 30  # cuts of a node whose function is worked out
_PARITIES = 0x96, 0x69  # the tables of XOR and XNOR of three
_MAJORITY = (1, 1, 1), 2  # its weights and threshold
_CARRY = 2 * 3  # the literal of the helper, which is the node after three leaves
_ROUNDS = 3  # of area recovery; more change almost nothing
STEPS_PER_NODE = 300  # measured microseconds


class _Cut(NamedTuple):
    leaves: frozenset[int]
    table: int  # over the leaves in ascending order
    interior: frozenset[int]


class _Match(NamedTuple):
    leaves: list[int]  # all those of the cut
    used: list[int]  # those on which its function depends
    table: int
    gates: tuple[Gate, ...]

    @property
    def depth(self) -> int:
        """One level for the last gate, and one for all its helpers."""
        return min(len(self.gates), 2)


def cover(graph: Netlist, library: Library, slack: float, budget: Budget) -> Netlist:
    """An equivalent netlist of few gates from the library, within ``slack`` levels of the least depth that is found.

    A slack of -1 cannot be met. It keeps the paths short that a later cover would have to shorten too.
    """
    covering = _Covering(graph, library, slack)
    covering.enumerate_cuts(budget)
    covering.pair_adders()
    for _ in range(_ROUNDS):
        covering.recover_area()
    return covering.netlist()


class _Covering:
    def __init__(self, graph: Netlist, library: Library, slack: float) -> None:
        self.graph, self.library, self.slack, self.for_depth = graph, library, slack, slack < inf
        self.fanouts = Counter(literal >> 1 for gate in graph.gates.values() for literal in gate.literals)
        self.roots = [literal >> 1 for literal in graph.outputs]
        nodes = range(len(graph.levels))
        uses = self.fanouts + Counter(self.roots)
        self.users = [float(uses[node] or 1) for node in nodes]
        self.flows, self.arrivals = [0.0 for _ in nodes], [0 for _ in nodes]
        self.matches: dict[int, list[_Match]] = {}
        self.preferred: set[int] = set()  # the ids of the matches that form full adders
        self.chosen: dict[int, _Match] = {}

    def enumerate_cuts(self, budget: Budget) -> None:
        """Find the matches of each node, and choose the best. Cuts are forgotten after their last use."""
        cuts: dict[int, list[_Cut]] = {}
        for node in self.graph.gates:
            budget.charge(STEPS_PER_NODE)
            matches, matched, others = [], [], []
            for cut in self._merged_cuts(node, cuts):
                leaves = sorted(cut.leaves)
                if gates := self.library.recipe(cut.table, len(leaves)):
                    mentioned = {literal >> 1 for gate in gates for literal in gate.literals}
                    used = [leaf for i, leaf in enumerate(leaves) if i in mentioned]
                    matches.append(_Match(leaves, used, cut.table, gates))
                    matched.append(cut)
                elif len(leaves) <= _OTHER_LEAVES:
                    others.append(cut)
            kept = [cut for rank, cut in enumerate(matched) if rank < _MATCHES or len(cut.leaves) <= 3]
            cuts[node] = kept + sorted(others, key=lambda cut: len(cut.leaves))[:_OTHER_CUTS]
            self.matches[node] = matches
            self._choose(node, 0 if self.for_depth else inf)
            for fanin in self.graph.fanins(node):
                self.fanouts[fanin] -= 1
                if not self.fanouts[fanin]:
                    cuts.pop(fanin, None)

    def _merged_cuts(self, node: int, cuts: dict[int, list[_Cut]]) -> Iterator[_Cut]:
        """The best unions of a cut of each fanin, best first, and all the small ones, in which adders show."""
        literals = self.graph.gates[node].literals
        firsts, seconds = ([_Cut(frozenset([x >> 1]), 0b10, frozenset()), *cuts.get(x >> 1, ())] for x in literals)
        unions: dict[frozenset[int], tuple[_Cut, _Cut]] = {}
        for first in firsts:
            for second in seconds:
                leaves = first.leaves | second.leaves
                fits = len(leaves) <= self.library.fan_in and leaves not in unions
                if fits and leaves.isdisjoint(first.interior) and leaves.isdisjoint(second.interior):
                    unions[leaves] = first, second
        ranked = sorted(unions, key=lambda leaves: (sum(map(self.flows.__getitem__, leaves)), len(leaves)))
        if self.for_depth:
            earliest = sorted(ranked, key=lambda leaves: max(map(self.arrivals.__getitem__, leaves)))
            ranked = list(dict.fromkeys(leaves for pair in zip(earliest, ranked) for leaves in pair))
        for leaves in ranked[:_EXAMINED] + [leaves for leaves in ranked[_EXAMINED:] if len(leaves) <= 3]:
            (first, second), ordered = unions[leaves], sorted(leaves)
            table = _widened(first.table, literals[0] & 1, tuple(map(first.leaves.__contains__, ordered)))
            table &= _widened(second.table, literals[1] & 1, tuple(map(second.leaves.__contains__, ordered)))
            yield _Cut(leaves, table, first.interior.union(second.interior, (node,)))

    def pair_adders(self) -> None:
        """Where one node is the parity of three leaves and another their majority, match them as a full adder.

        Area flow cannot see that the sum needs no helper of its own, so these matches are marked as preferred.
        """
        triples = [(node, match) for node in self.matches for match in self.matches[node] if len(match.leaves) == 3]
        carries = {tuple(match.leaves): match for _, match in triples if match.gates[-1][:2] == _MAJORITY}
        for node, match in triples:
            if match.table in _PARITIES and (carry := carries.get(tuple(match.leaves))):
                total = adder_sum(carry.gates[0].literals, _CARRY)
                on_row_0 = sum(literal & 1 for literal in carry.gates[0].literals) % 2
                if on_row_0 != (match.table & 1):
                    total = total._replace(literals=tuple(literal ^ 1 for literal in total.literals))
                self.matches[node].append(adder := match._replace(gates=(carry.gates[0], total)))
                self.preferred |= {id(adder), id(carry)}

    def _choose(self, node: int, deadline: float) -> None:
        """Take the match of least flow among those that meet the deadline, or else come nearest to it."""
        ratings: list[tuple[float, bool, float, int, int]] = []
        for match in self.matches[node]:
            arrival = match.depth + max(map(self.arrivals.__getitem__, match.used), default=0)
            flow = len(match.gates) + sum(map(self.flows.__getitem__, match.used))
            ratings.append((max(arrival, deadline), id(match) not in self.preferred, flow, arrival, len(ratings)))
        _, _, flow, self.arrivals[node], best = min(ratings)
        self.chosen[node], self.flows[node] = self.matches[node][best], flow / self.users[node]

    def _current_cover(self) -> tuple[Counter[int], dict[int, float]]:
        """For each node of the cover, its users, and the latest arrival that keeps the depth."""
        users = Counter(self.roots)
        deadlines = dict.fromkeys(self.roots, max(self.arrivals[root] for root in users) + self.slack)
        for node, match in reversed(self.chosen.items()):
            for leaf in match.used if node in users else ():
                users[leaf] += 1
                deadlines[leaf] = min(deadlines.get(leaf, inf), deadlines[node] - match.depth)
        return users, deadlines

    def recover_area(self) -> None:
        """Choose again, with the estimate of each node's users moved towards their number in the cover."""
        users, deadlines = self._current_cover()
        for node in self.graph.gates:
            self.users[node] = max(1, (self.users[node] + 2 * users[node]) / 3)
            self._choose(node, deadlines.get(node, inf))

    def netlist(self) -> Netlist:
        """The gates of the cover. Each match is simulated, and compared with the part of the graph that it replaces."""
        result = Netlist(self.graph.arity)
        images = dict(enumerate([FALSE, *result.inputs]))
        for node in sorted(self._current_cover()[0].keys() & self.chosen.keys()):
            leaves, _, _, gates = self.chosen[node]
            literals = [images.get(leaf, FALSE) for leaf in leaves]
            values, full = literal_tables(len(leaves)), tables.full(len(leaves))
            for gate in gates:
                literals.append(result.add(gate.on(literals), self.library))
                table = gate.table(values, full)
                values += table, table ^ full
            require_equal(table, self.graph.simulate(leaves, self.graph.cone([node], leaves))[2 * node])
            images[node] = literals[-1]
        result.outputs = [images[literal >> 1] ^ (literal & 1) for literal in self.graph.outputs]
        return result.swept()


@lru_cache(maxsize=1 << 16)
def _widened(table: int, is_negated: int, is_own: tuple[bool, ...]) -> int:
    """The table of a cut, or its negation, over more leaves, of which ``is_own`` marks those that it had."""
    n = len(is_own)
    return tables.rearrange(table, [i for i in range(n) if is_own[i]], n) ^ (tables.full(n) if is_negated else 0)
