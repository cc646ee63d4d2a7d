"""The graph of gates on which the mapper works. With AND gates alone, it is an and-inverter graph."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from heapq import heapify, heappop, heappush

from thelma_sym._backend import tables
from thelma_sym.circuits.gates import FALSE, TRUE, Gate, Library, diagram, literal_tables


class Netlist:
    """Node 0 is the constant, the next nodes are the inputs, and the rest are gates. Equal gates are one node."""

    def __init__(self, arity: int) -> None:
        self.arity = arity
        self.inputs = range(2, 2 * arity + 2, 2)
        self.outputs: list[int] = []
        self.gates: dict[int, Gate] = {}
        self.levels = [0] * (arity + 1)
        self._nodes: dict[Gate, int] = {}

    @property
    def depth(self) -> int:
        """The most gates on a path to an output."""
        return max(self.levels[literal >> 1] for literal in self.outputs)

    def fanins(self, node: int) -> list[int]:
        """The nodes that feed a node."""
        return [literal >> 1 for literal in self.gates[node].literals] if node > self.arity else []

    def insert(self, gate: Gate) -> int:
        """The literal of a gate, which is added as it stands unless it is there already."""
        node = self._nodes.setdefault(gate, len(self.levels))
        if node == len(self.levels):
            self.gates[node] = gate
            self.levels.append(1 + max([self.levels[literal >> 1] for literal in gate.literals]))
        return 2 * node

    def add(self, gate: Gate, library: Library) -> int:
        """The literal of a gate whose inputs may repeat or be constant. It gets its least weights."""
        nodes = sorted({literal >> 1 for literal in gate.literals} - {0})
        n, full = len(nodes), tables.full(len(nodes))
        table = gate.table(self.simulate(nodes, ()), full)
        is_negated = table & 1  # of a gate and its negation, the one that is false on row 0 is kept
        least = library.gate(table ^ full if is_negated else table, n)
        if least is None:  # a repeated input has taken a weight past its bound
            return self.expand(gate)
        least = least.on([2 * node for node in nodes])
        if len(least.literals) > 1:
            return self.insert(least) ^ is_negated
        return (least.literals[0] if least.literals else FALSE) ^ is_negated

    def both(self, first: int, second: int) -> int:
        """The AND of two literals."""
        first, second = sorted((first, second))
        if first == FALSE or first == second ^ 1:
            return FALSE
        return second if first in (TRUE, second) else self.insert(Gate((1, 1), 2, (first, second)))

    def either(self, first: int, second: int) -> int:
        """The OR of two literals."""
        return self.both(first ^ 1, second ^ 1) ^ 1

    def differ(self, first: int, second: int) -> int:
        """The XOR of two literals."""
        return self.both(self.either(first, second), self.both(first, second) ^ 1)

    def tree(self, join: Callable[..., int], empty: int, literals: Iterable[int], width: int = 2) -> int:
        """Many literals joined up to ``width`` at a time, the earliest first, which gives the least depth."""
        heap = [(self.levels[literal >> 1], literal) for literal in literals] or [(0, empty)]
        heapify(heap)
        while len(heap) > 1:
            count = (len(heap) - 2) % (width - 1) + 2  # only the first join may be short
            joined = join(*[heappop(heap)[1] for _ in range(count)])
            heappush(heap, (self.levels[joined >> 1], joined))
        return heap[0][1]

    def expand(self, gate: Gate) -> int:
        """A gate as ANDs, from its decision diagram. The first input is nearest to the result."""
        results = [FALSE, TRUE]
        steps, root = diagram(gate.weights, gate.threshold)
        for i, low, high in steps:
            results.append(self.either(results[low], self.both(gate.literals[i], results[high])))
        return results[root]

    def cone(self, roots: Iterable[int], leaves: Iterable[int] = ()) -> list[int]:
        """The gates that lead to the roots from the leaves or the inputs, each after its fanins."""
        order, seen, stack = [], set(leaves), [(root, False) for root in roots][::-1]
        while stack:
            node, is_finished = stack.pop()
            if is_finished:
                order.append(node)
            elif node > self.arity and node not in seen:
                seen.add(node)
                stack += [(node, True), *((fanin, False) for fanin in self.fanins(node))]
        return order

    def simulate(self, leaves: Sequence[int], order: Iterable[int]) -> dict[int, int]:
        """The truth table over the leaves of each of their literals, and of those of the gates in ``order``."""
        full = tables.full(len(leaves))
        values = dict(zip([2 * leaf + sign for leaf in leaves for sign in (0, 1)], literal_tables(len(leaves))))
        values |= {FALSE: 0, TRUE: full}
        for node in order:
            values[2 * node] = table = self.gates[node].table(values, full)
            values[2 * node + 1] = table ^ full
        return values

    def rebuilt(self, build: Callable[[Netlist, Gate], int]) -> Netlist:
        """A new netlist in which ``build`` has made each gate that the outputs need."""
        result = Netlist(self.arity)
        images = [FALSE, *self.inputs] + [FALSE] * len(self.gates)
        for node in self.cone(literal >> 1 for literal in self.outputs):
            images[node] = build(result, self.gates[node].on(images))
        result.outputs = [images[literal >> 1] ^ (literal & 1) for literal in self.outputs]
        return result

    def swept(self) -> Netlist:
        """The netlist without the gates that no output needs."""
        return self.rebuilt(Netlist.insert)


def require_equal(first: object, second: object) -> None:
    """Stop if a step has changed a function. This is a fault of the mapper, never of its input."""
    if first != second:
        raise AssertionError("the mapped circuit differs from its source; please report this with the input")
