"""Circuits: threshold elements that feed one another, with named inputs and outputs."""

from __future__ import annotations

from collections.abc import Container, Hashable, Mapping
from itertools import compress
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.evaluation import Columns
from thelma_sym._backend.formula import Formula, constant, variable
from thelma_sym.core import BooleanFunction, ThresholdElement, inputs
from thelma_sym.core.display import latex_lines, latex_name, shortened
from thelma_sym.core.element import as_element
from thelma_sym.core.names import Names, Variables, checked_names, name_of
from thelma_sym.core.values import Named, Value
from thelma_sym.errors import InputError, brief

_ROWS_AT_ONCE = 1 << 16  # a signal then takes 8 kB


class Wire(NamedTuple):
    """What an output shows: an input, a gate, or with None the constant 0; and whether it is negated."""

    signal: str | None
    is_negated: bool = False

    def __str__(self) -> str:
        return str(int(self.is_negated)) if self.signal is None else "~" * self.is_negated + self.signal


class Circuit(Named, Value):
    """Named gates, each an element whose variables are inputs or earlier gates, and named outputs.

    ``outputs`` lists signals, or maps the name of each output to a signal or a :class:`Wire`.

    >>> carry = ThresholdElement({"a": 1, "b": 1, "c": 1}, 2)
    >>> total = ThresholdElement({"a": 1, "b": 1, "c": 1, "carry": -2}, 1)
    >>> adder = Circuit("a b c", {"carry": carry, "sum": total}, ["sum", "carry"])
    >>> adder(1, 0, 1), adder.depth, adder.functions["sum"].table
    ({'sum': 0, 'carry': 1}, 2, '01101001')
    """

    def __init__(
        self, variables: Variables, gates: Mapping[str, ThresholdElement], outputs: Mapping[str, str | Wire] | Variables
    ) -> None:
        if not isinstance(gates, Mapping):
            raise InputError(f"gates must be a dict of threshold elements by name, not {brief(gates)}")
        self.names = checked_names(variables)
        #: The gates by name, each after those that it uses.
        self.gates = MappingProxyType({name_of(name): as_element(gate, "each gate") for name, gate in gates.items()})
        known = set(self.names)
        for name, gate in self.gates.items():
            if name in known:
                raise InputError(f"{brief(name)} is both an input and a gate; rename one")
            if unknown := [source for source in gate.names if source not in known]:
                raise InputError(f"the gate {brief(name)} uses {brief(unknown[0])}, which is no input or earlier gate")
            known.add(name)
        wires = outputs if isinstance(outputs, Mapping) else {name: name for name in checked_names(outputs)}
        #: What each output shows, in the order of the ports.
        self.outputs = MappingProxyType({name_of(name): _checked_wire(wire, known) for name, wire in wires.items()})
        if not self.outputs:
            raise InputError("a circuit needs at least one output")
        self._connectives: dict[str, str] = {}

    @property
    def connectives(self) -> Mapping[str, str]:
        """The gates that were the "or" or the "and" of a network. Verilog and DOT show them as such."""
        return MappingProxyType(self._connectives)

    @property
    def depth(self) -> int:
        """The most gates on a path to an output."""
        levels: dict[str | None, int] = {}
        for name, gate in self.gates.items():
            levels[name] = 1 + max((levels.get(x, 0) for x in compress(gate.names, gate.integers[0])), default=0)
        return max(levels.get(wire.signal, 0) for wire in self.outputs.values())

    @property
    def functions(self) -> dict[str, BooleanFunction]:
        """The function of each output, over all the inputs."""
        formulas: dict[str | None, Formula] = {None: constant(0), **{name: variable(name) for name in self.names}}
        for name, gate in self.gates.items():
            formulas[name] = Formula("linear", [formulas[source] for source in gate.names], gate.integers)
        return {
            name: BooleanFunction.of(self.names, ~formulas[signal] if is_negated else formulas[signal])
            for name, (signal, is_negated) in self.outputs.items()
        }

    def __call__(self, *point: inputs.PointLike | int) -> dict[str, int]:
        """The outputs at a point, given as arguments, as one sequence, or as a mapping from the inputs."""
        return dict(zip(self.outputs, map(int, self.fires([inputs.called_point(point, self.names)])[0])))

    def fires(self, points: inputs.Points) -> np.ndarray:
        """The outputs at each row of a matrix of 0 and 1, as a matrix of bool with a column for each output."""
        matrix = inputs.point_matrix(points, "points", self.names)
        result = np.empty((len(matrix), len(self.outputs)), bool)
        for start in range(0, len(matrix), _ROWS_AT_ONCE):
            rows = matrix[start : start + _ROWS_AT_ONCE]
            columns = Columns(len(rows), {})
            values: dict[str | None, int] = {None: 0, **dict(zip(self.names, map(tables.from_array, rows.T)))}
            for name, gate in self.gates.items():
                values[name] = columns.linear(*gate.integers, [values[source] for source in gate.names])
            for j, (signal, is_negated) in enumerate(self.outputs.values()):
                result[start : start + len(rows), j] = tables.to_array(values[signal], len(rows)) != is_negated
        return result

    def _key(self) -> tuple[Hashable, ...]:
        return self.names, tuple(self.gates.items()), tuple(self.outputs.items())

    def _arguments(self) -> tuple[Names, dict[str, ThresholdElement], dict[str, Wire]]:
        return self.names, dict(self.gates), dict(self.outputs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Circuit, self._arguments(), {"_connectives": self._connectives}

    def _summary(self) -> str:
        return f"Circuit of {self.arity} variables, {len(self.outputs)} outputs and {len(self.gates)} gates"

    def __str__(self) -> str:
        wires = (name if wire == (name, False) else f"{name} = {wire}" for name, wire in self.outputs.items())
        return "\n".join([*(f"{name}: {gate}" for name, gate in self.gates.items()), f"outputs: {', '.join(wires)}"])

    def _latex(self, printer: object = None) -> str:
        names = shortened(list(self.gates), "")
        lines = [rf"{latex_name(x)} = \left[{self.gates[x]._latex()}\right]" if x else r"\vdots" for x in names]
        for name, (signal, is_negated) in self.outputs.items():
            if (signal, is_negated) != (name, False):
                lines.append(latex_name(name) + " = " + r"\neg " * is_negated + (latex_name(signal) if signal else "0"))
        return latex_lines(shortened(lines, r"\vdots"))


def _checked_wire(wire: object, known: Container[str]) -> Wire:
    signal, is_negated = wire if isinstance(wire, Wire) else (name_of(wire), False)
    if signal is not None and name_of(signal) not in known:
        raise InputError(f"an output shows {brief(signal)}, which is no input or gate")
    return Wire(signal and name_of(signal), bool(inputs.bit(is_negated, "is_negated")))
