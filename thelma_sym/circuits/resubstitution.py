"""Resubstitution: rebuilding one gate at a time from other signals, so that further gates fall out of use.

A move drops some of a gate's literals and completes the rest from the divisors of a window. A gate is monotone in its
literals, so no row where it must fire may lie below a row where it must not. Rows that break this rule are *conflicts*.
The search adds the literal that resolves the most conflicts until none is left, and then asks the library for a gate.
If there is none, the rows of the obstruction are the next conflicts. The last conflicts may also be left to a new
helper gate. Moves that save nothing at once are made too. They prefer signals that have many users, so that the others
lose theirs.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import inf
from random import Random

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.budget import Budget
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
_PASSED_OVER = 0.1  # the share of the divisors that one search ignores, so that the next can find another gate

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
            """The price of a move, with all the gates that only it would keep."""
            gate, helper = move
            nodes = [x >> 1 for x in gate.literals + (helper.literals if helper else ()) if x >> 1 in users]
            total: float = _GATE * ((len(gate.literals) > 1) + bool(helper))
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
        search = _GateSearch(window, prices, self.library, random, self.budget)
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


class _GateSearch:
    """The search among the divisors that have a price. Sets of rows are truth tables over the leaves of the window."""

    def __init__(self, window: Window, prices: dict[int, float], library: Library, rng: Random, budget: Budget) -> None:
        self.values, self.n, self.prices = window.values, len(window.leaves), prices
        self.library, self.budget = library, budget
        self.nodes = list(prices)
        size = max(8, (1 << self.n) // 8)
        packed = b"".join([self.values[2 * divisor].to_bytes(size, "little") for divisor in prices])
        self.words = np.frombuffer(packed, "<u8").reshape(len(prices), size // 8)
        luck = np.array([rng.random() for _ in prices])
        self.appeal = (1 + luck) * (luck > _PASSED_OVER)
        self.thrift = self.appeal / np.array(list(prices.values()))

    def extend(self, true: int, false: int, literals: list[int], banned: list[int], size: int) -> Gate | int:
        """Add to the literals, up to ``size`` of them, until a gate is found. Without one, the rows in conflict."""
        while not isinstance(found := self.attempt(true, false, literals), Gate) and len(literals) < size:
            literal = self._best_literal(found & true, found & false, [*banned, *(x >> 1 for x in literals)])
            if literal is None:
                break
            literals.append(literal)
        return found

    def attempt(self, true: int, false: int, literals: list[int]) -> Gate | int:
        """A gate on some of these literals, sparing the dearest if it can, or else the rows in conflict."""
        literals = sorted(literals, key=lambda literal: -self.prices.get(literal >> 1, 0))
        n, cells = len(literals), [(0, true | false)]  # each point of the literals that occurs, and its rows
        for literal in literals:
            low, high = self.values[literal ^ 1], self.values[literal]
            halves = [(2 * point, part) for point, rows in cells if (part := rows & low)]
            cells = halves + [(2 * point + 1, part) for point, rows in cells if (part := rows & high)]
        self.budget.charge(10 + len(cells) * (2 + (1 << self.n) // 2048) // 3)
        true_points = false_points = 0
        for point, rows in cells:
            if true_rows := rows & true:
                true_points |= 1 << point
            if true_rows != rows:
                false_points |= 1 << point
        above, below = true_points, false_points  # these grow to all points above a true one, and below a false one
        for position, column in enumerate(reversed(tables.columns(n))):
            above |= (above << (1 << position)) & column
            below |= (below & column) >> (1 << position)
        if not (disputed := above & below):
            needed, library = _needed(above, below, literals), self.library
            if len(needed) < n and isinstance(smaller := self.attempt(true, false, needed), Gate):
                return smaller
            if n > library.fan_in:
                return 0
            extreme = library.gate(above, n) or library.gate(below ^ tables.full(n), n)
            found = extreme or library.separating(true_points, false_points, n)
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
