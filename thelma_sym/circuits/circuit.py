"""Circuits: threshold elements that feed one another, with named inputs and outputs."""

from __future__ import annotations

from collections.abc import Container, Hashable, Mapping
from itertools import compress
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.evaluation import Columns
from thelma_sym._backend.formula import Formula, constant, variable
from thelma_sym._backend.numbers import Exact
from thelma_sym.core import BooleanFunction, Network, ThresholdElement, inputs
from thelma_sym.core.display import MAX_REPR, latex_lines, latex_name, rebuilding, shortened
from thelma_sym.core.element import as_element
from thelma_sym.core.names import Variables, checked_names, name_of
from thelma_sym.core.values import Keyed, Named
from thelma_sym.errors import InputError, brief

_ROWS_AT_ONCE = 1 << 16  # a signal then takes 8 kB


class Wire(NamedTuple):
    """What an output shows: an input, a gate, or with None the constant 0; and whether it is negated."""

    signal: str | None
    is_negated: bool = False

    def __str__(self) -> str:
        return str(int(self.is_negated)) if self.signal is None else "~" * self.is_negated + self.signal


class Circuit(Named, Keyed):
    """Named gates, each an element whose variables are inputs or earlier gates, and named outputs.

    ``outputs`` lists signals, or maps the name of each output to a signal or a :class:`Wire`.

    >>> carry = ThresholdElement({"a": 1, "b": 1, "c": 1}, 2)
    >>> total = ThresholdElement({"a": 1, "b": 1, "c": 1, "carry": -2}, 1)
    >>> adder = Circuit("a b c", {"carry": carry, "sum": total}, ["sum", "carry"])
    >>> adder(1, 0, 1), adder.depth, adder.functions["sum"].table
    ({'sum': 0, 'carry': 1}, 2, '01101001')
    """

    __slots__ = ("_gates", "_outputs", "connectives")

    def __init__(
        self, variables: Variables, gates: Mapping[str, ThresholdElement], outputs: Mapping[str, str | Wire] | Variables
    ) -> None:
        if not isinstance(gates, Mapping):
            raise InputError(f"gates must be a dict of threshold elements by name, not {brief(gates)}")
        self._names = checked_names(variables)
        self._gates = {name_of(name): as_element(gate, "each gate") for name, gate in gates.items()}
        known = set(self._names)
        for name, gate in self._gates.items():
            if name in known:
                raise InputError(f"{brief(name)} is both an input and a gate; rename one")
            if unknown := [source for source in gate.names if source not in known]:
                raise InputError(f"the gate {brief(name)} uses {brief(unknown[0])}, which is no input or earlier gate")
            known.add(name)
        wires = outputs if isinstance(outputs, Mapping) else {name: name for name in checked_names(outputs)}
        self._outputs = {name_of(name): _checked_wire(wire, known) for name, wire in wires.items()}
        if not self._outputs:
            raise InputError("a circuit needs at least one output")
        #: The gates that were the "or" or the "and" of a network. Verilog and DOT show them as such.
        self.connectives: dict[str, str] = {}

    @classmethod
    def of_units(cls, units: Mapping[str, ThresholdElement | Network]) -> Circuit:
        """The circuit with an element or a network for each output. Equal hidden elements become one gate.

        :meta private:
        """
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
        circuit = cls(names, gates, outputs)
        circuit.connectives = connectives
        return circuit

    @property
    def gates(self) -> Mapping[str, ThresholdElement]:
        """The gates by name, each after those that it uses."""
        return MappingProxyType(self._gates)

    @property
    def outputs(self) -> Mapping[str, Wire]:
        """What each output shows, in the order of the ports."""
        return MappingProxyType(self._outputs)

    @property
    def depth(self) -> int:
        """The most gates on a path to an output."""
        levels: dict[str | None, int] = {}
        for name, gate in self._gates.items():
            levels[name] = 1 + max((levels.get(x, 0) for x in compress(gate.names, gate.integers[0])), default=0)
        return max(levels.get(wire.signal, 0) for wire in self._outputs.values())

    @property
    def functions(self) -> dict[str, BooleanFunction]:
        """The function of each output, over all the inputs."""
        formulas: dict[str | None, Formula] = {None: constant(0), **{name: variable(name) for name in self._names}}
        for name, gate in self._gates.items():
            formulas[name] = Formula("linear", [formulas[source] for source in gate.names], gate.integers)
        return {
            name: BooleanFunction.of(self._names, ~formulas[signal] if is_negated else formulas[signal])
            for name, (signal, is_negated) in self._outputs.items()
        }

    def __call__(self, *point: inputs.PointLike | int) -> dict[str, int]:
        """The outputs at a point, given as arguments, as one sequence, or as a mapping from the inputs."""
        return dict(zip(self._outputs, map(int, self.fires([inputs.called_point(point, self._names)])[0])))

    def fires(self, points: inputs.Points) -> np.ndarray:
        """The outputs at each row of a matrix of 0 and 1, as a matrix of bool with a column for each output."""
        matrix = inputs.point_matrix(points, "points", self._names)
        result = np.empty((len(matrix), len(self._outputs)), bool)
        for start in range(0, len(matrix), _ROWS_AT_ONCE):
            rows = matrix[start : start + _ROWS_AT_ONCE]
            columns = Columns(len(rows), {})
            values: dict[str | None, int] = {None: 0, **dict(zip(self._names, map(tables.from_array, rows.T)))}
            for name, gate in self._gates.items():
                values[name] = columns.linear(*gate.integers, [values[source] for source in gate.names])
            for j, (signal, is_negated) in enumerate(self._outputs.values()):
                result[start : start + len(rows), j] = tables.to_array(values[signal], len(rows)) != is_negated
        return result

    def _key(self) -> tuple[Hashable, ...]:
        return self._names, tuple(self._gates.items()), tuple(self._outputs.items())

    def __repr__(self) -> str:
        summary = f"Circuit of {self.arity} variables, {len(self._outputs)} outputs and {len(self._gates)} gates"
        if len(self._gates) > MAX_REPR:
            return f"<{summary}>"
        return rebuilding(f"Circuit({self._names!r}, {self._gates!r}, {self._outputs!r})", summary)

    def __str__(self) -> str:
        wires = (name if wire == (name, False) else f"{name} = {wire}" for name, wire in self._outputs.items())
        return "\n".join([*(f"{name}: {gate}" for name, gate in self._gates.items()), f"outputs: {', '.join(wires)}"])

    def _latex(self, printer: object = None) -> str:
        names = shortened(list(self._gates), "")
        lines = [rf"{latex_name(x)} = \left[{self._gates[x]._latex()}\right]" if x else r"\vdots" for x in names]
        for name, (signal, is_negated) in self._outputs.items():
            if (signal, is_negated) != (name, False):
                lines.append(latex_name(name) + " = " + r"\neg " * is_negated + (latex_name(signal) if signal else "0"))
        return latex_lines(shortened(lines, r"\vdots"))


def unused_name(stem: str, taken: set[str]) -> str:
    """The stem, with underscores after it until it is not among the names ``taken``, to which it is then added."""
    while stem in taken:
        stem += "_"
    taken.add(stem)
    return stem


def _checked_wire(wire: object, known: Container[str]) -> Wire:
    signal, is_negated = wire if isinstance(wire, Wire) else (name_of(wire), False)
    if signal is not None and name_of(signal) not in known:
        raise InputError(f"an output shows {brief(signal)}, which is no input or gate")
    return Wire(signal and name_of(signal), bool(inputs.bit(is_negated, "is_negated")))
