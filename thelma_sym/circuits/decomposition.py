"""And-inverter graphs from formulas and from truth tables.

A table is taken apart by the first of three rules that applies. Two variables that act only through one function of
them are replaced by it (Ashenhurst, 1959). Three symmetric variables act only through their sum, so a full adder
replaces them by two. Otherwise the table is split on a variable, by Shannon's expansion. Equal parts are built once.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.formula import Formula
from thelma_sym.analysis.symmetry import symmetric_literals
from thelma_sym.circuits.gates import FALSE, TRUE, at_least, narrowed
from thelma_sym.circuits.netlist import Netlist
from thelma_sym.core import BooleanFunction
from thelma_sym.core.names import Names, default_names


def graph_of(names: Names, outputs: Sequence[Formula], budget: Budget) -> Netlist:
    """The and-inverter graph of some formulas, with the named inputs."""
    graph = Netlist(len(names))
    inputs, decomposition = dict(zip(names, graph.inputs)), Decomposition(graph, budget)
    joins = {"and": (graph.both, TRUE), "or": (graph.either, FALSE), "xor": (graph.differ, FALSE)}

    def literal(node: Formula, args: list[int]) -> int:
        if node.op in joins:
            return graph.tree(*joins[node.op], args)
        if node.op == "not":
            return args[0] ^ 1
        if node.op == "table":
            return decomposition.of_table(node.data, args)
        if node.op == "linear":
            return graph.expand(narrowed(node.data[0], node.data[1], args, graph.expand))
        if node.op == "outputs":
            graph.outputs = args
            return FALSE
        return inputs[node.data] if node.op == "var" else node.data  # a constant is its own literal

    Formula("outputs", outputs).fold(literal)
    return graph.swept()


class Decomposition:
    """The tables that have been built in one graph. A table is an array with an axis for each of its literals."""

    def __init__(self, graph: Netlist, budget: Budget) -> None:
        self.graph, self.budget = graph, budget
        self._built: dict[tuple[bytes, tuple[int, ...]], int] = {}

    def of_table(self, bits: int, literals: list[int]) -> int:
        """The literal of a packed truth table, applied to some literals."""
        return self._build(tables.to_array(bits, 1 << len(literals)).reshape((2,) * len(literals)), literals)

    def _build(self, table: np.ndarray, literals: list[int]) -> int:
        for axis in reversed(range(table.ndim)):
            if _ignores(table, axis):
                table, literals = table.take(0, axis), literals[:axis] + literals[axis + 1 :]
        is_negated = int(table.flat[0])
        if len(literals) < 2:
            return (literals[0] if literals else FALSE) ^ is_negated
        table = table ^ is_negated
        key = np.packbits(table).tobytes(), tuple(literals)
        if key not in self._built:
            self.budget.charge(table.ndim**2 * (10 + table.size // 1000))
            smaller = self._merge_pair(table, literals) or self._add_triple(table, literals)
            self._built[key] = self._build(*smaller) if smaller else self._split(table, literals)
        return self._built[key] ^ is_negated

    def _merge_pair(self, table: np.ndarray, literals: list[int]) -> tuple[np.ndarray, list[int]] | None:
        for i, j in combinations(range(table.ndim), 2):
            cofactors = np.moveaxis(table, (i, j), (0, 1)).reshape(4, *table.shape[2:])
            keys = [cofactor.tobytes() for cofactor in cofactors]
            if len(set(keys)) == 2:
                rare = min(range(4), key=lambda row: keys.count(keys[row]))
                # Where one cofactor stands alone, an AND picks it out. Otherwise they alternate, as under an XNOR.
                first, second = literals[i] ^ (rare < 2), literals[j] ^ (rare % 2 == 0)
                is_alone = keys.count(keys[rare]) == 1
                merged = self.graph.both(first, second) if is_alone else self.graph.differ(first, second) ^ 1
                others = [literal for axis, literal in enumerate(literals) if axis not in (i, j)]
                return np.moveaxis(cofactors[[rare ^ 1, rare]], 0, -1), [*others, merged]
        return None

    def _add_triple(self, table: np.ndarray, literals: list[int]) -> tuple[np.ndarray, list[int]] | None:
        f = BooleanFunction.of(default_names(table.ndim), tables.from_array(table.ravel()))
        triple = max(symmetric_literals(f), key=len)[:3]
        if len(triple) < 3:
            return None
        axes = [axis for axis, _ in triple]
        added = tuple(literals[axis] ^ 1 ^ value for axis, value in triple)
        carry, parity = self.graph.expand(at_least(2, added)), self.graph.tree(self.graph.differ, FALSE, added)
        table = np.flip(table, tuple(axis for axis, value in triple if not value))
        by_sum = np.moveaxis(table, axes, (-3, -2, -1)).reshape(-1, 8)[:, [0b000, 0b001, 0b011, 0b111]]
        others = [literal for axis, literal in enumerate(literals) if axis not in axes]
        return by_sum.reshape(table.shape[1:]), [*others, carry, parity]

    def _split(self, table: np.ndarray, literals: list[int]) -> int:
        def ignored_variables(axis: int) -> int:
            halves = table.take(0, axis), table.take(1, axis)
            count = sum(_ignores(half, other) for half in halves for other in range(half.ndim))
            return count + table.ndim * bool((halves[0] != halves[1]).all())

        axis = max(range(table.ndim), key=ignored_variables)
        graph, others = self.graph, literals[:axis] + literals[axis + 1 :]
        low, high, selector = table.take(0, axis), table.take(1, axis), literals[axis]
        if (low >= high).all():
            low, high, selector = high, low, selector ^ 1
        when_low, when_high = self._build(low, others), self._build(high, others)
        if not (low <= high).all():
            when_low = graph.both(selector ^ 1, when_low)
        return graph.either(when_low, graph.both(selector, when_high))


def _ignores(table: np.ndarray, axis: int) -> bool:
    return table.take(0, axis).tobytes() == table.take(1, axis).tobytes()
