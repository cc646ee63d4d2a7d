"""Making a :class:`Circuit` from elements and networks, from functions, and from the mapper's netlists."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from math import inf
from os import PathLike
from typing import TypeAlias

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.numbers import Exact
from thelma_sym.circuits.circuit import Circuit, Wire
from thelma_sym.circuits.decomposition import graph_of
from thelma_sym.circuits.netlist import Netlist
from thelma_sym.core import Network, ThresholdElement, as_function, inputs
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.names import Names, name_of
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs import Certificate

_TABLE_STEPS = 60_000_000  # enough for a random truth table of 20 inputs

#: A circuit; or a function, an element or a network, or a dict of them by the name of each output.
Design: TypeAlias = Circuit | FunctionLike | Mapping[str, FunctionLike]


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
        return _circuit_of_units(parts)
    if paths := [part for part in parts.values() if _is_path(part)]:
        raise InputError(f"{brief(paths[0])} is a path; read_circuit reads the circuit in a file")
    functions = {label: as_function(part).completed(0) for label, part in parts.items()}
    names = tuple(dict.fromkeys(name for f in functions.values() for name in f.names))
    return circuit_of_formulas(names, {label: f.formula for label, f in functions.items()}, progress)


def outputs_of(design: object) -> dict:
    """The values in a design by the name of their output, with each result of a search replaced by what it found."""
    parts = design if isinstance(design, Mapping) else {"y1": design}
    if not parts:
        raise InputError("the dict is empty; a circuit needs at least one output")
    return {name_of(label): _found_in(part) for label, part in parts.items()}


def _found_in(part: object) -> object:
    """The element or the network in a result. A certificate that has neither stands for its function."""
    found = getattr(part, "witness", part)
    found = inputs.native(getattr(found, "network", found))
    if not isinstance(part, Certificate):
        return found
    f = part.function
    if not isinstance(found, ThresholdElement | Network):
        return f
    if not found.verify(f):  # one that was loaded has not been checked
        raise InputError(f"the certificate is wrong: {brief(found)} does not realize its function")
    if isinstance(found, ThresholdElement):
        return found.over(f.names)
    return Network([element.over(f.names) for element in found.elements], found.output, f.names)


def _circuit_of_units(units: Mapping[str, ThresholdElement | Network]) -> Circuit:
    """The circuit with an element or a network for each output. Equal hidden elements become one gate."""
    names = tuple(dict.fromkeys(name for unit in units.values() for name in unit.names))
    taken, hidden = {*names, *units}, dict[ThresholdElement, str]()
    gates, outputs, connectives = {}, {}, dict[str, str]()
    for label, unit in units.items():
        outputs[label] = name = unused_name(label, taken) if label in names else label
        if isinstance(unit, Network):
            *given, threshold = unit.output_element.numbers
            weights: dict[str, Exact] = {}
            for weight, element in zip(given, unit.elements):
                if element not in hidden:
                    hidden[element] = unused_name(f"h{len(hidden) + 1}", taken)
                    gates[hidden[element]] = element
                weights[hidden[element]] = weights.get(hidden[element], 0) + weight
            if isinstance(unit.output, str):
                connectives[name] = unit.output
            unit = ThresholdElement(weights, threshold)
        gates[name] = unit
    circuit = Circuit(names, gates, outputs)
    circuit._connectives = connectives
    return circuit


def circuit_of_formulas(names: Names, outputs: Mapping[str, Formula], progress: bool = False) -> Circuit:
    """The circuit of two-input ANDs for some formulas, which may share nodes."""
    refusal = "the truth tables take more work than a random one of 20 inputs, which is the limit; give a netlist"
    with Budget(_TABLE_STEPS, refusal, progress=progress, label="decomposing", expected=inf) as budget:
        return circuit_of_netlist(graph_of(names, list(outputs.values()), budget), names, list(outputs))


def _is_path(value: object) -> bool:
    return isinstance(value, PathLike) or (isinstance(value, str) and bool(re.search(r"\w\.[A-Za-z]+$", value)))


def circuit_of_netlist(netlist: Netlist, names: Names, labels: Sequence[str]) -> Circuit:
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


def unused_name(stem: str, taken: set[str]) -> str:
    """The stem, with underscores after it until it is not among the names ``taken``, to which it is then added."""
    while stem in taken:
        stem += "_"
    taken.add(stem)
    return stem
