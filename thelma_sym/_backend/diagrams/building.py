"""Making the decision diagram of a formula.

Level k of a diagram tests oxidd's variable k. Each diagram chooses which of its function's variables that is.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from oxidd.bdd import BDDManager
from oxidd.util import DDMemoryError

from thelma_sym._backend.diagrams.graph import MAX_NODES, Graph, require_nodes
from thelma_sym._backend.evaluation import Algebra
from thelma_sym._backend.forms import Table
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.numbers import integer_type
from thelma_sym.errors import LimitExceeded

MAX_LEVELS = 10_000  # oxidd recurses once a level
_CAPACITY = 1 << 22
_SHARED_NODES = 1 << 19
_SURE_PAIRS = 1 << 24

# A manager would reserve 1 GB of stack, and abort the process where address space is capped. MAX_LEVELS needs far less.
os.environ.setdefault("OXIDD_STACK_SIZE", str(1 << 25))
_local = threading.local()


def guarded(manager: Any, operation: Callable[..., Any], *args: Any) -> Any:
    """Run an operation on diagrams. If the manager is full, collect its garbage and try once more."""
    try:
        return operation(*args)
    except DDMemoryError:
        if manager.gc() and manager.num_inner_nodes() <= MAX_NODES + _SHARED_NODES:
            try:
                return operation(*args)
            except DDMemoryError:
                manager.gc()
    require_nodes(_CAPACITY)


def roomy_manager(levels: int) -> Any:
    """This thread's manager. Once other diagrams crowd it, they keep it and a new one takes over.

    So the room for a diagram does not depend on what was computed before.
    """
    if levels > MAX_LEVELS:
        raise LimitExceeded(f"a decision diagram has at most {MAX_LEVELS:,} variables, and this one needs {levels:,}")
    manager = _local.manager if getattr(_local, "process", None) == os.getpid() else None
    if manager is not None and manager.num_inner_nodes() > _SHARED_NODES:
        manager.gc()
    if manager is None or manager.num_inner_nodes() > _SHARED_NODES:
        _local.manager, _local.process = BDDManager(_CAPACITY, 1 << 21, 1), os.getpid()
    _local.manager.add_vars(max(0, levels - _local.manager.num_vars()))
    return _local.manager


def variable_order(formula: Formula, names: Sequence[str]) -> list[str]:
    """The variables by first appearance, which keeps related ones together, and the heaviest first within a sum."""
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
            stack += args[::-1]
    return list(order | dict.fromkeys(names))


def assembled(manager: Any, top: Any, tests: Sequence[Any], split: Callable[[Any, int], Any], leaf: Any) -> Any:
    """The diagram that decomposing ``top`` gives: ``split`` finds a state's two successors, and ``leaf`` ends it."""
    layers: list[dict[Any, Any]] = []
    states, total = {top}, 0
    for level in range(len(tests)):
        layers.append({state: guarded(manager, split, state, level) for state in states})
        states = {successor for pair in layers[-1].values() for successor in pair}
        require_nodes(max(total := total + len(states), manager.approx_num_inner_nodes() - _SHARED_NODES))
    made = {state: leaf(state) for state in states}
    for test, layer in zip(tests[::-1], layers[::-1]):
        made = {state: guarded(manager, test.ite, made[high], made[low]) for state, (low, high) in layer.items()}
    return made[top]


class Diagrams(Algebra):
    """Diagrams over the named variables, in this order."""

    def __init__(self, order: Sequence[str]) -> None:
        self.manager = roomy_manager(len(order))
        self.zero, self.one = self.manager.false(), self.manager.true()
        self.leaves = {name: self.manager.var(level) for level, name in enumerate(order)}

    def variable(self, name: str) -> Any:
        return self.leaves[name]

    def apply(self, operation: Callable[[Any, Any], Any], first: Any, second: Any) -> Any:
        # oxidd cannot be interrupted, and crawls once its cache overflows. So the size of a large job is found first.
        if first != second and first.node_count() * second.node_count() > _SURE_PAIRS:
            require_nodes(Graph(first, len(self.leaves)).pairs(Graph(second, len(self.leaves))))
        return guarded(self.manager, operation, first, second)

    def table(self, bits: int, values: Sequence[Any]) -> Any:
        return assembled(self.manager, bits, values, Table(bits, len(values)).split, (self.zero, self.one).__getitem__)

    def linear(self, weights: Sequence[int], threshold: int, values: Sequence[Any]) -> Any:
        terms = sorted((term for term in zip(weights, values) if term[0]), key=lambda term: term[1].node_level() or 0)
        sizes = [abs(weight) for weight, _ in terms]
        needed = threshold - sum(weight for weight, _ in terms if weight < 0)
        if not 0 < needed <= sum(sizes):
            return self.one if needed <= 0 else self.zero
        made: list[Any] = []
        for (weight, test), successors in zip(terms[::-1], _shortfalls(sizes, needed)[::-1]):
            below = [self.one, *made, self.zero].__getitem__
            low, high = (list(map(below, side.tolist())) for side in successors[:: 1 if weight > 0 else -1])
            made = guarded(self.manager, lambda *args: list(map(*args)), test.ite, high, low)
        return made[0]


def _shortfalls(sizes: Sequence[int], needed: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """The diagram of ``sizes.x >= needed``, as the successors of each level's nodes: 0 is true and the last is false.

    A node is the amount still needed. Rounding it up to a sum that the remaining sizes can make merges equal nodes, so
    that even huge weights take at most about 2**(n/2) of them. Those sums are listed from the last level up, for as
    long as they are fewer than the nodes.
    """
    kind, left = integer_type(2 * sum(sizes)), sum(sizes)
    nodes, layers, total = np.array([needed], kind), [], 0
    makeable = [np.zeros(1, kind)]  # by all sizes after the last level, the last but one, ...
    for level, size in enumerate(sizes):
        while len(makeable) < len(sizes) - level and len(makeable[-1]) < len(nodes):
            makeable.append(_distinct(np.concatenate((makeable[-1], makeable[-1] + sizes[-len(makeable)])))[0])
        left -= size
        after = np.concatenate((np.array([0, left + 1], kind), nodes, nodes - size))
        if len(makeable) == len(sizes) - level:
            sums = makeable.pop()
            after = np.append(sums, np.array([left + 1], kind))[np.searchsorted(sums, after)]
        found, places = _distinct(after)
        # Amounts of 0 or less are all true, and those above what is left are all false.
        first, last = places[:2]
        found, places = found[first : last + 1], np.clip(places[2:], first, last) - first
        layers.append((places[: len(nodes)], places[len(nodes) :]))
        nodes = found[1:-1]
        require_nodes(total := total + len(nodes))
    return layers


def _distinct(runs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """np.unique with its inverse, for a few ascending runs: the stable sort merges those in linear time."""
    order = np.argsort(runs, kind="stable")
    merged = runs[order]
    is_new = np.append(True, merged[1:] != merged[:-1])
    places = np.empty(len(runs), np.int64)
    places[order] = is_new.cumsum() - 1
    return merged[is_new], places
