"""Making the decision diagram of a formula (Bryant 1986).

Level k of a diagram tests oxidd's variable k. Each diagram chooses which of its function's variables that is.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.diagrams.graph import Graph
from thelma_sym._backend.diagrams.manager import SHARED_NODES, guarded, require_nodes, roomy_manager
from thelma_sym._backend.evaluation import Algebra
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.numbers import integer_type

if TYPE_CHECKING:
    from oxidd.bdd import BDDFunction

State = TypeVar("State", bound=Hashable)

#: Combining two diagrams visits at most the pairs of their nodes. Up to this many take about a second at worst.
_SURE_PAIRS = 1 << 24
#: Combining a diagram this small with any other is quick, so the other's nodes need no counting.
_TINY_NODES = 16
#: At most so many new nodes are made between two checks of the limit, which then cost less than making them.
_UNCOUNTED_NODES = 1 << 17
#: A subformula deeper than this is taken for the rest of a chain of priorities.
_DEEP = 16


def variable_order(formula: Formula, names: Sequence[str]) -> list[str]:
    """The variables by first appearance, which keeps related ones together, and the heaviest first within a sum.

    Deep subformulas come last. In a chain they are the less decisive part, and each link then adds to the top.
    """
    depth: dict[Formula, int] = {}
    for node in formula.nodes():
        depth[node] = 1 + max([depth[argument] for argument in node.args], default=0)
    order: dict[str, None] = {}
    seen, stack = set(), [formula]
    while stack:
        if (node := stack.pop()) not in seen:
            seen.add(node)
            args = node.args
            if node.op == "var":
                order[node.data] = None
            elif node.op == "linear":
                args = [argument for _, argument in sorted(zip(node.data[0], args), key=lambda term: -abs(term[0]))]
            stack += sorted(args, key=lambda argument: depth[argument] > _DEEP)[::-1]
    return list(order | dict.fromkeys(names))


def assembled(
    top: State,
    tests: Sequence[BDDFunction],
    split: Callable[[State, int], tuple[State, State]],
    leaf: Callable[[State], BDDFunction],
) -> BDDFunction:
    """The diagram that decomposing ``top`` gives: ``split`` finds a state's two successors, and ``leaf`` ends it."""
    layers: list[dict[State, tuple[State, State]]] = []
    states, total = {top}, 0
    for level, test in enumerate(tests):
        layers.append({state: guarded(test.manager, split, state, level) for state in states})
        states = {successor for pair in layers[-1].values() for successor in pair}
        total += len(states)
        require_nodes(max(total, test.manager.approx_num_inner_nodes() - SHARED_NODES))
    made = {state: leaf(state) for state in states}
    for test, layer in zip(tests[::-1], layers[::-1]):
        made = {state: guarded(test.manager, test.ite, made[high], made[low]) for state, (low, high) in layer.items()}
    return made[top]


class Diagrams(Algebra["BDDFunction"]):
    """Diagrams over the named variables, in this order. ``limit`` may lower the limit on the nodes of each."""

    def __init__(self, order: Sequence[str], limit: int | None = None) -> None:
        self.manager, self.limit = roomy_manager(len(order)), limit
        self.zero, self.one = self.manager.false(), self.manager.true()
        self.leaves = {name: self.manager.var(level) for level, name in enumerate(order)}
        self._tiny = {self.one, *self.leaves.values()}
        self._nodes_at_last_count = self.manager.approx_num_inner_nodes()

    def variable(self, name: str) -> BDDFunction:
        return self.leaves[name]

    def size(self, diagram: BDDFunction) -> int:
        """The number of nodes of a diagram, which must be within the limit."""
        count = guarded(self.manager, diagram.node_count)
        require_nodes(count, self.limit)
        self._nodes_at_last_count = self.manager.approx_num_inner_nodes()
        return count

    def apply(self, operation: Callable[..., BDDFunction], first: BDDFunction, second: BDDFunction) -> BDDFunction:
        # oxidd cannot be interrupted, and crawls once its cache overflows. So the size of a large job is found first.
        is_tiny = first in self._tiny, second in self._tiny
        if not any(is_tiny) and first != second and self.size(first) * self.size(second) > _SURE_PAIRS:
            graphs = Graph(first, len(self.leaves)), Graph(second, len(self.leaves))
            graphs[0].require_few_pairs(graphs[1], self.limit)
        result = guarded(self.manager, operation, first, second)
        # Many tiny operands can make a huge diagram too, so the result is also counted whenever the store has grown.
        has_grown = self.manager.approx_num_inner_nodes() - self._nodes_at_last_count > _UNCOUNTED_NODES
        if (all(is_tiny) or has_grown) and self.size(result) <= _TINY_NODES:
            self._tiny.add(result)
        return result

    def table(self, bits: int, values: Sequence[BDDFunction]) -> BDDFunction:
        leaf = (self.zero, self.one).__getitem__
        return assembled(bits, values, lambda part, level: tables.halves(part, len(values) - level), leaf)

    def linear(self, weights: Sequence[int], threshold: int, values: Sequence[BDDFunction]) -> BDDFunction:
        terms = sorted((term for term in zip(weights, values) if term[0]), key=lambda term: term[1].node_level() or 0)
        sizes = [abs(weight) for weight, _ in terms]
        needed = threshold - sum(weight for weight, _ in terms if weight < 0)
        if not 0 < needed <= sum(sizes):
            return self.one if needed <= 0 else self.zero
        made: list[BDDFunction] = []
        for (weight, test), (without, with_it) in zip(terms[::-1], _shortfalls(sizes, needed, self.limit)[::-1]):
            below = [self.one, *made, self.zero]
            off, on = ([below[i] for i in side.tolist()] for side in (without, with_it))
            low, high = (off, on) if weight > 0 else (on, off)
            made = guarded(self.manager, _all_choices, test, high, low)
        return made[0]


def _all_choices(test: BDDFunction, high: list[BDDFunction], low: list[BDDFunction]) -> list[BDDFunction]:
    return list(map(test.ite, high, low))


def _shortfalls(sizes: Sequence[int], needed: int, limit: int | None) -> list[tuple[np.ndarray, np.ndarray]]:
    """The diagram of ``sizes.x >= needed``, as the successors of each level's nodes: 0 is true and the last is false.

    A node is the amount still needed. Rounding it up to a sum that the remaining sizes can make merges equal nodes, so
    that even huge weights take at most about 2**(n/2) of them. Those sums are listed from the last level up, for as
    long as they are fewer than the nodes. With ``return_index``, np.unique merges ascending runs in linear time.
    """
    kind, left = integer_type(2 * sum(sizes)), sum(sizes)
    nodes, layers, total = np.array([needed], kind), [], 0
    makeable = [np.zeros(1, kind)]  # by all sizes after the last level, the last but one, ...
    for level, size in enumerate(sizes):
        while len(makeable) < len(sizes) - level and len(makeable[-1]) < len(nodes):
            sums = np.concatenate((makeable[-1], makeable[-1] + sizes[-len(makeable)]))
            makeable.append(np.unique(sums, return_index=True)[0])
        left -= size
        after = np.concatenate((np.array([0, left + 1], kind), nodes, nodes - size))
        if len(makeable) == len(sizes) - level:
            sums = makeable.pop()
            after = np.append(sums, np.array([left + 1], kind))[np.searchsorted(sums, after)]
        amounts, _, indices = np.unique(after, return_index=True, return_inverse=True)
        # Amounts of 0 or less are all true, and those above what is left are all false.
        true, false = indices[:2]
        successors = np.clip(indices[2:], true, false) - true
        layers.append((successors[: len(nodes)], successors[len(nodes) :]))
        nodes = amounts[true + 1 : false]
        total += len(nodes)
        require_nodes(total, limit)
    return layers
