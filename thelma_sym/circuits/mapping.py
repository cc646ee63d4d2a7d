"""Mapping a circuit to threshold gates of bounded fan-in, and the conversions on either side of that.

The result equals its source because every step is checked as it is made: a match of the cover and a resubstitution on
all the values of their leaves, a collapsed output on its truth table or diagram, and a rewritten graph by SAT. At the
end the two circuits are also simulated from their weights, which shares no code with those steps.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from math import inf
from os import PathLike
from typing import Literal, TypeAlias

import numpy as np

from thelma_sym._backend.arguments import checked_choice, checked_effort, checked_seed
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.numbers import natural
from thelma_sym.circuits.adders import MAX_FAN_IN
from thelma_sym.circuits.circuit import Circuit, Wire, unused_name
from thelma_sym.circuits.covering import STEPS_PER_NODE
from thelma_sym.circuits.decomposition import graph_of
from thelma_sym.circuits.gates import Library
from thelma_sym.circuits.netlist import Netlist, require_equal
from thelma_sym.circuits.search import Search
from thelma_sym.core import Network, ThresholdElement, as_function
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.inputs import native
from thelma_sym.core.names import Names, name_of
from thelma_sym.errors import InputError, LimitExceeded, brief

#: A circuit; or a function, an element or a network, or a dict of them by the name of each output.
Design: TypeAlias = Circuit | FunctionLike | Mapping[str, FunctionLike]

#: The steps of the search at an effort of 1: for a start, for each AND, and more for each of the first few ANDs.
_START_STEPS, _AND_STEPS, _EARLY_STEPS, _EARLY_ANDS = 1_000_000, 1_500, 20_000, 400
_TABLE_STEPS = 60_000_000  # enough for a random truth table of 20 inputs
_SIMULATED_INPUTS = 12  # the last check takes 2**12 points: all there are, or random ones


def map_circuit(
    source: Design,
    fan_in: int = 6,
    *,
    objective: Literal["gates", "depth"] = "gates",
    max_weight: int | None = None,
    effort: float = 1,
    seed: int = 0,
    progress: bool = True,
) -> Circuit:
    """An equivalent circuit with the same ports, whose gates have at most ``fan_in`` inputs and their least weights.

    The search seeks few ``"gates"``, or a small ``"depth"`` and then few gates. It proves neither to be least.
    No weight exceeds ``max_weight`` in size. ``effort`` scales the work. The same arguments give the same circuit.

    >>> print(map_circuit({"sum": "a ^ b ^ c", "carry": "a & b | a & c | b & c"}))
    carry: a + b + c >= 2
    sum: a + b + c - 2*carry >= 1
    outputs: sum, carry
    """
    fan_in = natural(fan_in, "fan_in", least=2)
    weight_bound = inf if max_weight is None else natural(max_weight, "max_weight", least=1)
    if fan_in > MAX_FAN_IN:
        raise LimitExceeded(f"the mapper makes gates of up to {MAX_FAN_IN} inputs; choose a fan-in within that")
    for_depth = checked_choice(objective, ("gates", "depth"), "objective") == "depth"
    effort, seed, source = checked_effort(effort), checked_seed(seed), as_circuit(source, progress=progress)
    graph = graph_of(source.names, [f.formula for f in source.functions.values()], Budget())
    size = len(graph.gates)
    steps = effort * (_START_STEPS + _AND_STEPS * size + _EARLY_STEPS * min(size, _EARLY_ANDS))
    with Budget(progress=progress, label="mapping", expected=steps + STEPS_PER_NODE * size) as budget:
        search = Search(graph, Library(fan_in, weight_bound), for_depth, seed, budget)
        with budget.allowing(steps):
            search.improve(effort)
    result = _named(search.best, source.names, list(source.outputs))
    _compare_by_simulation(result, source)
    return result


def _compare_by_simulation(result: Circuit, source: Circuit) -> None:
    if source.arity <= _SIMULATED_INPUTS:
        points = (np.arange(1 << source.arity)[:, None] >> np.arange(source.arity)) & 1
    else:
        points = np.random.default_rng(0).integers(2, size=(1 << _SIMULATED_INPUTS, source.arity), dtype=np.uint8)
    require_equal(np.array_equal(result.fires(points), source.fires(points)), True)


def as_circuit(design: Design, *, progress: bool = True) -> Circuit:
    """The circuit for a design. Elements and networks keep their gates, and functions become ANDs of two inputs.

    A single output is called y1. A partial function is 0 wherever it is undefined.

    >>> print(as_circuit(Network([((1, 1), 1), ((-1, -1), -1)], "and")))
    h1: x1 + x2 >= 1
    h2: -x1 - x2 >= -1
    y1: h1 + h2 >= 2
    outputs: y1
    """
    if isinstance(design, Circuit):
        return design
    parts = outputs_of(design)
    if all(isinstance(part, ThresholdElement | Network) for part in parts.values()):
        return Circuit.of_units(parts)
    if paths := [part for part in parts.values() if _is_path(part)]:
        raise InputError(f"{brief(paths[0])} is a path; read_circuit reads the circuit in a file")
    functions = {label: as_function(part).completed(0) for label, part in parts.items()}
    names = tuple(dict.fromkeys(name for f in functions.values() for name in f.names))
    return circuit_of_formulas(names, {label: f.formula for label, f in functions.items()}, progress)


def outputs_of(design: object) -> dict:
    """The values in a design by the name of their output, with each result of a search replaced by its device."""
    parts = design if isinstance(design, Mapping) else {"y1": design}
    if not parts:
        raise InputError("the dict is empty; a circuit needs at least one output")
    witnesses = {name_of(label): getattr(part, "witness", part) for label, part in parts.items()}
    return {label: native(getattr(witness, "network", witness)) for label, witness in witnesses.items()}


def circuit_of_formulas(names: Names, outputs: Mapping[str, Formula], progress: bool = False) -> Circuit:
    """The circuit of two-input ANDs for some formulas, which may share nodes."""
    refusal = "the truth tables take more work than a random one of 20 inputs, which is the limit; give a netlist"
    with Budget(_TABLE_STEPS, refusal, progress=progress, label="decomposing", expected=inf) as budget:
        return _named(graph_of(names, list(outputs.values()), budget), names, list(outputs))


def _is_path(value: object) -> bool:
    return isinstance(value, PathLike) or (isinstance(value, str) and bool(re.search(r"\w\.[A-Za-z]+$", value)))


def _named(netlist: Netlist, names: Names, labels: Sequence[str]) -> Circuit:
    """The netlist as a circuit. A gate takes the name and the sign of the first output that shows it."""
    signals, are_flipped = dict(enumerate(names, 1)), dict[int, int]()
    taken, input_names = {*names, *labels}, set(names)
    for label, literal in zip(labels, netlist.outputs):
        if literal >> 1 in netlist.gates and literal >> 1 not in signals and label not in input_names:
            signals[literal >> 1], are_flipped[literal >> 1] = label, literal & 1

    def is_negated(literal: int) -> bool:
        return (literal & 1) != are_flipped.get(literal >> 1, 0)

    gates = {}
    for number, (node, gate) in enumerate(netlist.gates.items(), 1):
        signals[node] = signals.get(node) or unused_name(f"n{number}", taken)
        terms = sorted(zip(gate.literals, gate.weights))
        weights = tuple(-weight if is_negated(literal) else weight for literal, weight in terms)
        threshold = gate.threshold + sum(weight for weight in weights if weight < 0)
        element = ThresholdElement.from_integers(weights, threshold, tuple(signals[x >> 1] for x, _ in terms))
        gates[signals[node]] = ~element if are_flipped.get(node) else element
    wires = [Wire(signals.get(literal >> 1), is_negated(literal)) for literal in netlist.outputs]
    return Circuit(names, gates, dict(zip(labels, wires)))
