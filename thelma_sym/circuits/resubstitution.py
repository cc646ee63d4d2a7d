"""Resubstitution: rebuilding one gate at a time from other signals, so that further gates fall out of use.

A *window* is a part of the netlist that is small enough to be simulated on every value of its leaves. It shows which
nodes a gate could be rebuilt from, its *divisors*, and on which rows its value matters. A row does not matter if
negating the gate there changes no node that is used outside the window (Mishchenko and Brayton, 2005).

A move drops some of a gate's literals and completes the rest from the divisors. A gate is monotone in its literals, so
no row where it must fire may lie below a row where it must not. Rows that break this rule are *conflicts*. The search
adds the literal that resolves the most conflicts until none is left, and then asks the library for a gate. If there is
none, the rows of the obstruction are the next conflicts. Moves that save nothing at once are made too. They prefer
signals that have many users, so that the others lose theirs.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import inf
from random import Random

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.budget import Budget
from thelma_sym.circuits.gates import Gate, Library
from thelma_sym.circuits.netlist import Netlist, require_equal

_OUTSIDE = -1  # stands among the fanouts of a node that drives an output
_MAX_LEAVES = 13  # a table is then a kilobyte; more leaves cost more time than they save gates
_MAX_GATES = 100  # with the next, this keeps the work on a window independent of the size of the circuit
_MAX_FANOUTS = 40

# Prices, in hundredths of a gate. They were tuned on arithmetic and control logic; halving one changes little.
_GATE = 100
_WIRE = 1  # for each input of a gate, since a free input leaves room for later moves
_SHARE = 12  # for using a gate that might otherwise go, divided by the number of its other users
_NOISE = 30  # a move may raise the price by up to this
_TRIES = 3  # for a gate that comes too late, since one that stays so keeps the whole circuit deep
_ONE_WINDOW = 800  # up to so many gates, a circuit of few inputs is one window, which shows all its don't-cares
_PASSED_OVER = 0.1  # the share of the divisors that one search ignores, so that the next can find another gate


class Sweep:
    """One visit to each gate of a copy of a netlist.

    No path grows beyond ``depth``. If some are longer already, only their gates are visited, to shorten them.
    """

    def __init__(self, netlist: Netlist, library: Library, depth: float, random: Random, budget: Budget) -> None:
        self.netlist = netlist = netlist.swept()
        self.library, self.depth, self.random, self.budget = library, depth, random, budget
        self.fanouts: list[set[int]] = [set() for _ in netlist.levels]
        self.heights = [0] * len(netlist.levels)  # the most gates between a node and an output
        for literal in netlist.outputs:
            self.fanouts[literal >> 1].add(_OUTSIDE)
        for node in reversed(netlist.gates):
            for fanin in netlist.fanins(node):
                self.fanouts[fanin].add(node)
                self.heights[fanin] = max(self.heights[fanin], self.heights[node] + 1)

    def run(self) -> Netlist:
        """Make the visits, and return the netlist without the gates that have become idle, equal or trivial."""
        netlist, whole = self.netlist, None
        if netlist.arity <= _MAX_LEAVES and len(netlist.gates) <= _ONE_WINDOW:
            whole = Window(netlist, self.fanouts, list(range(1, netlist.arity + 1)), list(netlist.gates))
        is_too_deep = netlist.depth > self.depth
        for node in list(netlist.gates):
            if self.fanouts[node] and (not is_too_deep or netlist.levels[node] + self.heights[node] > self.depth):
                self._visit(node, whole or Window.around(netlist, self.fanouts, node, self.random))
        return netlist.rebuilt(lambda result, gate: result.add(gate, self.library)).swept()

    def _visit(self, node: int, window: Window) -> None:
        levels, old = self.netlist.levels, self.netlist.gates[node]
        divisors, dependents = window.split(node)
        care, _ = window.observed_change(node, window.values[2 * node + 1], dependents)
        self.budget.charge(300 + len(divisors) + 3 * len(dependents))
        users = {divisor: len(self.fanouts[divisor]) for divisor in divisors}  # as they would be without this gate
        released = self.netlist.fanins(node)
        for fanin in released:
            users[fanin] -= 1
            if not users[fanin] and fanin not in window.leaves:
                released += self.netlist.fanins(fanin)

        def price(gate: Gate) -> float:
            """The price of a gate, with all the gates that only it would keep."""
            nodes, total = [literal >> 1 for literal in gate.literals], _GATE if len(gate.literals) > 1 else 0.0
            raised: Counter[int] = Counter()
            for used in nodes:
                count = users[used] + raised[used]
                total += self._price(used, count)
                raised[used] += 1
                if not count and used not in window.leaves:
                    nodes += self.netlist.fanins(used)
            return total

        deadline, moves = self.depth - self.heights[node], []
        if levels[node] > deadline:
            moves = [x for _ in range(_TRIES) for x in self._moves(node, care, levels[node] - 1, users, window)]
        if not moves:
            limit = price(old) + _NOISE * self.random.random()
            found = self._moves(node, care, max(deadline, levels[node]), users, window)
            moves = [move for move in found if set(move.literals) != set(old.literals) and price(move) <= limit]
        if moves:
            touched = self.netlist.fanins(node)
            window.replace(node, min(moves, key=price), dependents)
            if self.depth < inf:
                self._update_timing(node, touched)

    def _moves(self, node: int, care: int, level: float, users: dict[int, int], window: Window) -> Iterator[Gate]:
        """New gates that agree with the node on the rows ``care``, and come no later than ``level``."""
        levels, gates, random = self.netlist.levels, self.netlist.gates, self.random
        prices = {divisor: self._price(divisor, count) for divisor, count in users.items() if levels[divisor] < level}
        search = _GateSearch(window, node, care, prices, self.library, random, self.budget)
        kept = [literal for literal in gates[node].literals if literal >> 1 in prices]
        dearest = sorted(kept, key=lambda literal: -prices[literal >> 1] * random.random())
        starts = [([literal for literal in kept if literal != dropped], [dropped >> 1]) for dropped in dearest[:2]]
        starts.append((random.sample(kept, random.randint(0, max(0, len(kept) - 2))), []))
        for literals, banned in starts:
            if gate := search.extended(literals, banned):
                yield gate

    def _price(self, node: int, users: int) -> float:
        """The price of one more use of a node."""
        if node <= self.netlist.arity or _OUTSIDE in self.fanouts[node]:
            return _WIRE
        return _WIRE + (_SHARE / users if users else _GATE)

    def _update_timing(self, node: int, old_fanins: list[int]) -> None:
        """Pass a change at a node on to the levels above it, and to the heights below it."""
        netlist, levels, heights = self.netlist, self.netlist.levels, self.heights
        stale = [node]
        for other in stale:
            level = 1 + max((levels[fanin] for fanin in netlist.fanins(other)), default=0)
            if level != levels[other]:
                levels[other] = level
                stale += self.fanouts[other] - {_OUTSIDE}
        stale = old_fanins + netlist.fanins(node)
        for other in (other for other in stale if other in netlist.gates):
            height = max((heights[user] + 1 for user in self.fanouts[other] - {_OUTSIDE}), default=0)
            if height != heights[other]:
                heights[other] = height
                stale += netlist.fanins(other)


class Window:
    """Leaves, and gates that depend on nothing else, in an order in which they can be evaluated."""

    def __init__(self, netlist: Netlist, fanouts: list[set[int]], leaves: list[int], order: list[int]) -> None:
        self.netlist, self.fanouts, self.leaves, self.order = netlist, fanouts, leaves, order
        self.full = tables.full(len(leaves))
        self.values = netlist.simulate(leaves, order)

    @classmethod
    def around(cls, netlist: Netlist, fanouts: list[set[int]], root: int, random: Random) -> Window:
        """A window of a gate: a cut below it, and the gates that depend on that cut alone."""
        leaves = netlist.fanins(root)
        inside, most_leaves = {root, *leaves}, random.randint(_MAX_LEAVES - 4, _MAX_LEAVES)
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
            for fanout in islice(fanouts[node] - inside - {_OUTSIDE}, _MAX_FANOUTS):
                if len(nodes) < _MAX_GATES and inside.issuperset(netlist.fanins(fanout)):
                    nodes.append(fanout)
                    inside.add(fanout)
        return cls(netlist, fanouts, leaves, nodes[len(leaves) :])

    def split(self, node: int) -> tuple[list[int], list[int]]:
        """The divisors of a gate, and the gates of the window that depend on it."""
        later, members = {node}, set(self.order)
        for other in self.order[self.order.index(node) :]:
            if other in later:
                later |= self.fanouts[other] & members
        divisors = [other for other in self.leaves + self.order if other not in later]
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

    def replace(self, node: int, gate: Gate, dependents: list[int]) -> None:
        """Put a new gate at a node, once simulation has shown that nothing changes outside the window."""
        rows, self.values = self.observed_change(node, gate.table(self.values, self.full), dependents)
        require_equal(rows, 0)
        dropped = set(self.netlist.fanins(node)).difference(literal >> 1 for literal in gate.literals)
        released = [(fanin, node) for fanin in dropped]
        self.netlist.gates[node] = gate
        for fanin in self.netlist.fanins(node):
            self.fanouts[fanin].add(node)
        for fanin, user in released:
            self.fanouts[fanin].remove(user)
            if not self.fanouts[fanin]:
                released += [(below, fanin) for below in self.netlist.fanins(fanin)]
        moved = {node, *dependents}
        order = [*(other for other in self.order if other not in moved), node, *dependents]
        self.order = [other for other in order if self.fanouts[other]]


class _GateSearch:
    """The search for a gate that agrees with a node on the rows ``care``, among the divisors that have a price."""

    def __init__(
        self,
        window: Window,
        node: int,
        care: int,
        prices: dict[int, float],
        library: Library,
        rng: Random,
        budget: Budget,
    ) -> None:
        self.values, self.n, self.prices = window.values, len(window.leaves), prices
        self.true, self.false = self.values[2 * node] & care, self.values[2 * node + 1] & care
        self.library, self.budget = library, budget
        self.nodes = list(prices)
        size = max(8, (1 << self.n) // 8)
        packed = b"".join([self.values[2 * divisor].to_bytes(size, "little") for divisor in prices])
        self.words = np.frombuffer(packed, "<u8").reshape(len(prices), size // 8)
        luck = np.array([rng.random() for _ in prices])
        self.appeal = (1 + luck) * (luck > _PASSED_OVER)
        self.thrift = self.appeal / np.array(list(prices.values()))

    def extended(self, literals: list[int], banned: list[int]) -> Gate | None:
        """Add to the literals until a gate is found. One literal too many may make two others needless."""
        while not isinstance(found := self.attempt(literals), Gate):
            if len(literals) > self.library.fan_in:
                return None
            literal = self._best_literal(found & self.true, found & self.false, [*banned, *(x >> 1 for x in literals)])
            if literal is None:
                return None
            literals.append(literal)
        return found

    def attempt(self, literals: list[int]) -> Gate | int:
        """A gate on some of these literals, sparing the dearest if it can, or else the rows in conflict."""
        literals = sorted(literals, key=lambda literal: -self.prices[literal >> 1])
        n, cells = len(literals), [(0, self.true | self.false)]  # each point of the literals that occurs, and its rows
        for literal in literals:
            low, high = self.values[literal ^ 1], self.values[literal]
            halves = [(2 * point, part) for point, rows in cells if (part := rows & low)]
            cells = halves + [(2 * point + 1, part) for point, rows in cells if (part := rows & high)]
        self.budget.charge(10 + len(cells) * (2 + (1 << self.n) // 2048) // 3)
        true = false = 0
        for point, rows in cells:
            if true_rows := rows & self.true:
                true |= 1 << point
            if true_rows != rows:
                false |= 1 << point
        above, below = true, false  # the points at or above a true one, and those at or below a false one
        for position, column in enumerate(reversed(tables.columns(n))):
            above |= (above << (1 << position)) & column
            below |= (below & column) >> (1 << position)
        if not (disputed := above & below):
            needed, library = _needed(above, below, literals), self.library
            if len(needed) < n and isinstance(smaller := self.attempt(needed), Gate):
                return smaller
            if n > library.fan_in:
                return 0
            extreme = library.gate(above, n) or library.gate(below ^ tables.full(n), n)
            found = extreme or library.separating(true, false, n)
            if isinstance(found, Gate):
                return found.on(literals)
            disputed = found
        return sum(rows for point, rows in cells if (disputed >> point) & 1)

    def _best_literal(self, on: int, off: int, banned: list[int]) -> int | None:
        """A cheap literal that is 1 on the rows ``on`` and 0 on the rows ``off``, or else one that comes near to it."""
        self.budget.charge(25 + self.words.size // 400)
        on_count, off_count = on.bit_count(), off.bit_count()
        on_ones = np.bitwise_count(self.words & tables.to_words(on, self.n)).sum(axis=1, dtype=np.int32)
        off_ones = np.bitwise_count(self.words & tables.to_words(off, self.n)).sum(axis=1, dtype=np.int32)
        # For each divisor, and below that for its negation: the pairs of rows that it tells apart the right way round.
        pairs = np.array([on_ones * (off_count - off_ones), (on_count - on_ones) * off_ones])
        pairs[:, [self.nodes.index(node) for node in banned]] = 0
        scores = (pairs == on_count * off_count) * self.thrift
        if not scores.any():
            scores = pairs * self.appeal
        if not (on and off and scores.any()):
            return None
        is_negated, index = divmod(int(scores.argmax()), len(self.nodes))
        return 2 * self.nodes[index] + is_negated


def _needed(above: int, below: int, literals: list[int]) -> list[int]:
    """The literals that remain when each in turn is dropped, if the true points stay apart from the false ones."""
    needed = []
    for i, literal in enumerate(literals):
        widened = above | tables.moved(above, len(literals), i, 0)
        if widened & below:
            needed.append(literal)
        else:
            above = widened
    return needed
