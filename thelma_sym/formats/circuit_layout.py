"""A circuit with numbered signals and a gate for every output, which each writer then spells in its own way."""

from __future__ import annotations

import re
from collections.abc import Iterable
from math import gcd
from typing import NamedTuple

from thelma_sym.circuits.circuit import Circuit
from thelma_sym.circuits.mapping import Design, as_circuit, outputs_of
from thelma_sym.core import Network, ThresholdElement
from thelma_sym.errors import InputError, brief

_LINE = 100  # characters, after which a list of words is broken


class Gate(NamedTuple):
    """A threshold element on numbered signals, with coprime integer weights of which none is zero."""

    signal: int
    terms: tuple[tuple[int, int], ...]  # (weight, signal)
    threshold: int
    element: ThresholdElement  # as it was given
    kind: str  # "or" or "and" for that gate of a network, "wire" for a buffer or an inverter, and else "threshold"

    @property
    def constant(self) -> int | None:
        """The value of the gate, if its inputs cannot change it."""
        if sum(weight for weight, _ in self.terms if weight < 0) >= self.threshold:
            return 1
        return 0 if sum(weight for weight, _ in self.terms if weight > 0) < self.threshold else None


class Layout:
    """Gates in an order in which they can be evaluated. The signals are the inputs, the outputs, then hidden ones."""

    def __init__(self, design: Design) -> None:
        for part in () if isinstance(design, Circuit) else outputs_of(design).values():
            if not isinstance(part, ThresholdElement | Network):
                raise InputError(
                    f"a circuit is made of threshold elements and networks, not {brief(part)}; "
                    "realize, synthesize or map_circuit gives one for a function"
                )
        circuit = as_circuit(design)
        self.names = [*circuit.names, *circuit.outputs]
        self.inputs, self.outputs = range(circuit.arity), range(circuit.arity, len(self.names))
        self.signals: dict[str | None, int] = dict(zip(circuit.names, self.inputs))
        wires = []
        for signal, (source, is_negated) in zip(self.outputs, circuit.outputs.values()):
            if source is None:
                wires.append((signal, ThresholdElement((), 1 - is_negated)))
            elif is_negated or self.signals.setdefault(source, signal) != signal:
                buffer = ThresholdElement({source: 1}, 1)
                wires.append((signal, ~buffer if is_negated else buffer))
        self.gates = []
        for name, element in circuit.gates.items():
            if self.signals.setdefault(name, len(self.names)) == len(self.names):
                self.names.append(name)
            self.gates.append(self._gate(self.signals[name], element, circuit.connectives.get(name, "threshold")))
        self.gates += [self._gate(signal, element, "wire") for signal, element in wires]
        self.hidden = range(self.outputs.stop, len(self.names))

    def _gate(self, signal: int, element: ThresholdElement, kind: str) -> Gate:
        weights, threshold = element.integers
        divisor = gcd(*weights) or 1
        terms = tuple((weight // divisor, self.signals[name]) for weight, name in zip(weights, element.names) if weight)
        return Gate(signal, terms, -(-threshold // divisor), element, kind)


def design_name(name: str) -> str:
    """The name of a module or a model, in letters, digits and underscores."""
    if not isinstance(name, str) or not name:
        raise InputError(f"name must be a string that is not empty, not {brief(name)}")
    return re.sub(r"\W", "_", name[:1000], flags=re.ASCII)


def wrapped(words: Iterable[str], joint: str) -> str:
    """The words with blanks between them, and ``joint`` where a line is full."""
    pieces: list[str] = []
    width = 0
    for word in words:
        is_full = width > 0 and width + len(word) > _LINE
        pieces += joint if is_full else " ", word
        width = len(word) + 1 + (0 if is_full else width)
    return "".join(pieces[1:])
