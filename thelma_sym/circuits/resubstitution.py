"""Resubstitution: rebuilding one gate at a time from other signals, so that further gates fall out of use.

A move drops some of a gate's literals and completes the rest from the divisors of a window. The last conflicts may also
be left to a new helper gate. Moves that save nothing at once are made too. They prefer signals that have many users, so
that the others lose theirs.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import inf
from random import Random

from thelma_sym._backend.budget import Budget
from thelma_sym.circuits.gate_search import GateSearch
from thelma_sym.circuits.gates import Gate, Library
from thelma_sym.circuits.netlist import Netlist
from thelma_sym.circuits.windows import MAX_LEAVES, OUTSIDE, Window

# Prices, in hundredths of a gate. They were tuned on arithmetic and control logic; halving one changes little.
_GATE = 100
_WIRE = 1  # for each input of a gate, since a free input leaves room for later moves
_SHARE = 12  # for using a gate that might otherwise go, divided by the number of its other users
_NOISE = 30  # a move may raise the price by up to this
_TRIES = 3  # for a gate that comes too late, since one that stays so keeps the whole circuit deep
_ONE_WINDOW = 800  # up to so many gates, a circuit of few inputs is one window, which shows all its don't-cares

#: A new gate for a node, and the helper that it needs, if any.
_Move = tuple[Gate, Gate | None]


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
            self.fanouts[literal >> 1].add(OUTSIDE)
        for node in reversed(netlist.gates):
            for fanin in netlist.fanins(node):
                self.fanouts[fanin].add(node)
                self.heights[fanin] = max(self.heights[fanin], self.heights[node] + 1)

    def run(self) -> Netlist:
        """Make the visits, and return the netlist without the gates that have become idle, equal or trivial."""
        netlist, whole = self.netlist, None
        if netlist.arity <= MAX_LEAVES and len(netlist.gates) <= _ONE_WINDOW:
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

        def price(move: _Move) -> float:
            gate, helper = move
            literals = [literal for literal in gate.literals if literal >> 1 in users]
            literals += helper.literals if helper else ()
            gate_count = (len(gate.literals) > 1) + bool(helper)
            return _GATE * gate_count + self._total_price(literals, users, window)

        deadline, moves = self.depth - self.heights[node], []
        if levels[node] > deadline:
            moves = [x for _ in range(_TRIES) for x in self._moves(node, care, levels[node] - 1, users, window)]
        if not moves:
            limit = price((old, None)) + _NOISE * self.random.random()
            found = self._moves(node, care, max(deadline, levels[node]), users, window)
            moves = [move for move in found if set(move[0].literals) != set(old.literals) and price(move) <= limit]
        if moves:
            touched = self.netlist.fanins(node)
            window.replace(node, *min(moves, key=price), dependents)
            if self.depth < inf:
                self._update_timing(node, touched)

    def _moves(self, node: int, care: int, level: float, users: dict[int, int], window: Window) -> Iterator[_Move]:
        """New gates that agree with the node on the rows ``care``, and come no later than ``level``."""
        levels, gates, random, fan_in = self.netlist.levels, self.netlist.gates, self.random, self.library.fan_in
        true, false = window.values[2 * node] & care, window.values[2 * node + 1] & care
        prices = {divisor: self._price(divisor, count) for divisor, count in users.items() if levels[divisor] < level}
        search = GateSearch(window, prices, self.library, random, self.budget)
        kept = [literal for literal in gates[node].literals if literal >> 1 in prices]
        dearest = sorted(kept, key=lambda literal: -prices[literal >> 1] * random.random())
        starts = [([literal for literal in kept if literal != dropped], [dropped >> 1]) for dropped in dearest[:2]]
        starts.append((random.sample(kept, random.randint(0, max(0, len(kept) - 2))), []))
        for literals, banned in starts:
            # One literal too many may make two others needless.
            if isinstance(gate := search.extend(true, false, literals, banned, fan_in + 1), Gate):
                yield gate, None

        # A helper can take the place of fanins that serve this gate alone, or come too late. Their inputs may move up.
        spare = [literal for literal in gates[node].literals if prices.get(literal >> 1, inf) > _GATE]
        if not spare:
            return
        for literal in spare:
            if literal >> 1 not in window.leaves:
                kept += [below ^ (literal & 1) for below in gates[literal >> 1].literals if below >> 1 in prices]
        too_late = [divisor for divisor in prices if levels[divisor] >= level - 1]  # to feed the helper
        share, candidates = random.random(), {x >> 1: x for x in kept if x not in spare}
        literals = [x for fanin, x in candidates.items() if fanin in too_late or random.random() < share][: fan_in - 1]
        banned = [literal >> 1 for literal in spare if literal >> 1 in prices]
        rest = search.extend(true, false, literals, banned, random.randint(1, fan_in - 1))
        if isinstance(rest, Gate):
            yield rest, None
        elif isinstance(helper := search.extend(rest & true, rest & false, [], too_late, fan_in + 1), Gate):
            literal = window.propose(helper)
            if isinstance(gate := search.attempt(true, false, [*literals, literal]), Gate):
                yield gate, helper if literal in gate.literals or literal ^ 1 in gate.literals else None

    def _price(self, node: int, users: int) -> float:
        """The price of one more use of a node."""
        if node <= self.netlist.arity or OUTSIDE in self.fanouts[node]:
            return _WIRE
        return _WIRE + (_SHARE / users if users else _GATE)

    def _total_price(self, literals: Iterable[int], users: dict[int, int], window: Window) -> float:
        """The price of using these literals, with all the gates that only they would keep."""
        nodes, total = [literal >> 1 for literal in literals], 0.0
        raised: dict[int, int] = {}
        for node in nodes:
            count = raised.get(node, users[node])
            total += self._price(node, count)
            raised[node] = count + 1
            if not count and node not in window.leaves:
                nodes += self.netlist.fanins(node)
        return total

    def _update_timing(self, node: int, old_fanins: list[int]) -> None:
        """Pass a change at a node on to the levels above it, and to the heights below it."""
        netlist, levels, heights = self.netlist, self.netlist.levels, self.heights
        heights += [0] * (len(levels) - len(heights))
        stale = [node]
        for other in stale:
            level = 1 + max((levels[fanin] for fanin in netlist.fanins(other)), default=0)
            if level != levels[other]:
                levels[other] = level
                stale += self.fanouts[other] - {OUTSIDE}
        stale = old_fanins + netlist.fanins(node)
        for other in (other for other in stale if other in netlist.gates):
            height = max((heights[user] + 1 for user in self.fanouts[other] - {OUTSIDE}), default=0)
            if height != heights[other]:
                heights[other] = height
                stale += netlist.fanins(other)
