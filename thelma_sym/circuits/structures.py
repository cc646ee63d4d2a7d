"""Other structures for the same functions. A cover can use only the cuts that its graph happens to have."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from random import Random
from typing import TYPE_CHECKING

from thelma_sym._backend import covers, tables
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.diagrams.building import Diagrams
from thelma_sym._backend.diagrams.manager import MAX_LEVELS, guarded
from thelma_sym._backend.forms import Table
from thelma_sym.circuits.decomposition import Decomposition
from thelma_sym.circuits.gates import FALSE, TRUE, Gate, Library, at_least
from thelma_sym.circuits.netlist import Netlist, require_equal

if TYPE_CHECKING:
    from oxidd.bdd import BDDFunction

_TABLE_INPUTS = 16  # a table of so many is taken apart in a fraction of a second, if it has any structure
_DIAGRAM_NODES = 400  # enough for a chain of 200 inputs, and well within Python's limit on recursion
_CONFLICTS = 1000  # for the SAT solver: rewriting is local, so a proof is either short or not worth waiting for
#: One call to mockturtle costs up to the ANDs times the depth, or times 1,000. Past this it would hold back Ctrl-C.
_MOST_REWRITING = 30_000_000


def expanded(netlist: Netlist, for_depth: bool, random: Random) -> Netlist:
    """Each gate as ANDs. The heaviest inputs tend to be nearest to its result; with ``for_depth``, the latest are."""

    def urgency(term: tuple[int, int]) -> tuple[int, float]:
        weight, literal = term
        return ordered.levels[literal >> 1] * for_depth, weight * (1 + random.random())

    ordered = netlist.swept()
    for node, gate in ordered.gates.items():
        weights, literals = zip(*sorted(zip(gate.weights, gate.literals), key=urgency, reverse=True))
        ordered.gates[node] = Gate(weights, gate.threshold, literals)
    return ordered.rebuilt(Netlist.expand).swept()


def rewritten(graph: Netlist, budget: Budget) -> Netlist:
    """The graph after mockturtle's resubstitution, rewriting and refactoring, if SAT proves that equivalent."""
    if len(graph.gates) * max(graph.depth, 1000) > _MOST_REWRITING:
        return graph
    from aigverse import algorithms, networks

    aig = source = networks.Aig()
    signals = [source.get_constant(False), *(source.create_pi() for _ in graph.inputs)]
    for gate in graph.gates.values():
        signals.append(source.create_and(*(signals[x >> 1] ^ bool(x & 1) for x in gate.literals)))
    for literal in graph.outputs:
        source.create_po(signals[literal >> 1] ^ bool(literal & 1))
    refactoring = partial(algorithms.sop_refactoring, max_pis=10, use_reconvergence_cut=True)
    steps: list[Callable] = [algorithms.aig_resubstitution, algorithms.aig_cut_rewriting, refactoring]
    for step in steps * 2:
        budget.charge(20_000 + 20 * aig.num_gates)
        aig = algorithms.cleanup_dangling(step(aig))
    if not algorithms.equivalence_checking(source, aig, conflict_limit=_CONFLICTS):
        return graph
    result, listing = Netlist(graph.arity), aig.to_index_list()
    images = [FALSE, *result.inputs]
    for first, second in listing.gates():
        images.append(result.both(images[first >> 1] ^ (first & 1), images[second >> 1] ^ (second & 1)))
    result.outputs = [images[literal >> 1] ^ (literal & 1) for literal in listing.pos()]
    return result.swept()


def decomposed(graph: Netlist, budget: Budget) -> Netlist:
    """The graph with each output of few inputs built anew from its truth table."""
    result = graph.swept()
    decomposition = Decomposition(result, budget)
    for position, leaves, table in _output_tables(result, budget):
        _replace_output(result, position, decomposition.of_table(table, [2 * leaf for leaf in leaves]), leaves, table)
    return result.swept()


def as_sums(netlist: Netlist, library: Library, budget: Budget) -> Netlist:
    """The netlist with each deepest output of few inputs as a sum of products, in trees of the widest gates."""
    result = netlist.swept()

    def conjunction(*literals: int) -> int:
        return result.add(at_least(len(literals), literals), library)

    tree = partial(result.tree, conjunction, TRUE, width=library.fan_in)
    for position, leaves, table in _output_tables(result, budget, netlist.depth or 1):
        n, options = len(leaves), []
        budget.charge(20 << n)
        for is_negated, bits in enumerate((table, table ^ tables.full(n))):
            products = covers.irredundant(Table(bits, n), bits, bits)
            terms = [tree([2 * leaves[i] + 1 - value for i, value in product]) for product in products]
            literal = tree([term ^ 1 for term in terms]) ^ 1 ^ is_negated
            options.append((result.levels[literal >> 1], len(terms), literal))
        _replace_output(result, position, min(options)[-1], leaves, table)
    return result.swept()


def _output_tables(netlist: Netlist, budget: Budget, level: int = 1) -> Iterator[tuple[int, list[int], int]]:
    """The position, the inputs and the truth table of each output that has few inputs, and at least this level."""
    for position, output in enumerate(netlist.outputs):
        if netlist.levels[output >> 1] >= level:
            cone = netlist.cone([output >> 1])
            budget.charge(3 * len(cone))
            leaves = sorted({fanin for node in cone for fanin in netlist.fanins(node)}.difference(cone))
            if len(leaves) <= _TABLE_INPUTS:
                yield position, leaves, netlist.simulate(leaves, cone)[output]


def _replace_output(netlist: Netlist, position: int, literal: int, leaves: list[int], table: int) -> None:
    require_equal(netlist.simulate(leaves, netlist.cone([literal >> 1]))[literal], table)
    netlist.outputs[position] = literal


def from_diagrams(graph: Netlist, direction: int, budget: Budget) -> Netlist:
    """The graph with each output whose decision diagram is small built from that, which drops all redundant logic.

    The variables are in the order of their first use, or with ``direction`` -1 in the reverse.
    """
    order = list(dict.fromkeys(x for node in graph.gates for x in graph.fanins(node) if x <= graph.arity))
    order = order[:MAX_LEVELS][::direction]
    algebra, result = Diagrams(list(map(str, order))), graph.swept()
    diagrams = {node: algebra.variable(str(node)) for node in order} | {0: algebra.zero}
    built = {algebra.zero: FALSE, algebra.one: TRUE}

    def diagram(literal: int) -> BDDFunction:
        return ~diagrams[literal >> 1] if literal & 1 else diagrams[literal >> 1]

    def add_diagrams(nodes: list[int], most_nodes: float) -> None:
        for node in nodes:
            if all(fanin in diagrams for fanin in result.fanins(node)):
                both = guarded(algebra.manager, lambda x, y: diagram(x) & diagram(y), *result.gates[node].literals)
                size = algebra.size(both)
                budget.charge(10 + size // 10)
                if size <= most_nodes:
                    diagrams[node] = both

    def build(root: BDDFunction) -> int:
        if root not in built and (cofactors := root.cofactors()):
            (high, low), selector = cofactors, 2 * order[root.node_level() or 0]
            # A cofactor that implies the other needs no selector.
            when_high = result.both(selector if (high & ~low).satisfiable() else TRUE, build(high))
            when_low = result.both(selector ^ 1 if (low & ~high).satisfiable() else TRUE, build(low))
            built[root] = result.either(when_low, when_high)
            built[~root] = built[root] ^ 1
        return built[root]

    add_diagrams(list(result.gates), _DIAGRAM_NODES)
    for position, output in enumerate(result.outputs):
        if output >> 1 in diagrams:
            result.outputs[position] = literal = build(diagram(output))
            add_diagrams(result.cone([literal >> 1], diagrams), inf)
            require_equal(diagram(literal), diagram(output))
    return result.swept()
