"""Elements and networks as one circuit of threshold gates, which each writer of hardware then spells in its own way."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from math import gcd
from typing import Any, NamedTuple

from thelma_sym.core import Network, ThresholdElement
from thelma_sym.core.inputs import native
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.outputs import all_names, named
from thelma_sym.proofs import Certificate


class Gate(NamedTuple):
    """A threshold element on numbered signals, with coprime integer weights of which none is zero."""

    signal: int
    terms: tuple[tuple[int, int], ...]  # (weight, signal)
    threshold: int
    element: ThresholdElement  # as it was given
    sources: Sequence[int]  # the signal of each of its variables
    kind: str  # "or" or "and" for that output of a network, and else "threshold"

    @property
    def constant(self) -> int | None:
        """The value of the gate, if its inputs cannot change it."""
        if sum(weight for weight, _ in self.terms if weight < 0) >= self.threshold:
            return 1
        return 0 if sum(weight for weight, _ in self.terms if weight > 0) < self.threshold else None


class Circuit:
    """Gates in an order in which they can be evaluated. The signals are the inputs, the outputs, then hidden ones.

    A hidden element that several outputs have is one gate.
    """

    def __init__(self, design: Any) -> None:
        self.units = named(design, _as_unit)
        self.names = list(all_names(self.units.values()))
        places = {name: i for i, name in enumerate(self.names)}
        self.inputs, self.outputs = range(len(places)), range(len(places), len(places) + len(self.units))
        self.names += self.units
        self.gates: list[Gate] = []
        hidden: dict[ThresholdElement, int] = {}
        for signal, unit in zip(self.outputs, self.units.values()):
            sources = [places[name] for name in unit.names]
            if isinstance(unit, ThresholdElement):
                self._add(signal, unit, sources)
                continue
            for element in unit.elements:
                if element not in hidden:
                    hidden[element] = len(self.names)
                    self.names.append(f"h{len(hidden)}")
                    self._add(hidden[element], element, sources)
            kind = unit.output if isinstance(unit.output, str) else "threshold"
            self._add(signal, unit.output_element, [hidden[element] for element in unit.elements], kind)
        self.hidden = range(self.outputs.stop, len(self.names))

    def _add(self, signal: int, element: ThresholdElement, sources: Sequence[int], kind: str = "threshold") -> None:
        weights, threshold = element.integers
        totals = dict.fromkeys(sources, 0)
        for weight, source in zip(weights, sources):
            totals[source] += weight
        divisor = gcd(*totals.values()) or 1
        terms = tuple((weight // divisor, source) for source, weight in totals.items() if weight)
        self.gates.append(Gate(signal, terms, -(-threshold // divisor), element, sources, kind))


def design_name(name: Any) -> str:
    """The name of a module or a model, in letters, digits and underscores."""
    if not isinstance(name, str) or not name:
        raise InputError(f"name must be a string that is not empty, not {brief(name)}")
    return re.sub(r"\W", "_", name[:1000], flags=re.ASCII)


def wrapped(words: Iterable[str], joint: str) -> str:
    """The words with blanks between them, and ``joint`` where a line is full."""
    pieces: list[str] = []
    width = 0
    for word in words:
        is_full = width > 0 and width + len(word) > 100
        pieces += joint if is_full else " ", word
        width = len(word) + 1 + (0 if is_full else width)
    return "".join(pieces[1:])


def _as_unit(value: Any) -> ThresholdElement | Network:
    unit = native(value.proof if isinstance(value, Certificate) else getattr(value, "network", value))
    if isinstance(unit, (ThresholdElement, Network)):
        return unit
    raise InputError(
        f"a circuit is made of threshold elements and networks, not {brief(unit)}; "
        "realize or synthesize gives one for a function"
    )
