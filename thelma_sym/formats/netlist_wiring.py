"""What the readers of netlists share: ports and drivers, each with its line, and the checks on them."""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter

from thelma_sym._backend.files import Text
from thelma_sym._backend.formula import Formula, variable
from thelma_sym.circuits.circuit import Circuit
from thelma_sym.circuits.conversion import circuit_of_formulas
from thelma_sym.errors import brief

SEQUENTIAL = "only combinational circuits are read, so make its input an output and its output an input"
HIERARCHICAL = "only flat netlists of simple gates are read, so flatten the design first, for example with Yosys"


class Wiring:
    """A netlist as it is read. A signal may be used before the line that drives it."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self._inputs: dict[str, str] = {}  # the signal of each port
        self._outputs: dict[str, tuple[Formula, int]] = {}
        self._drivers: dict[str, tuple[Formula, int]] = {}

    def add_input(self, name: str, line: int, signal: str | None = None) -> None:
        """Declare an input. It drives the signal of its own name, unless another is given."""
        if name in self._inputs:
            raise self.text.error(line, f"the input {brief(name)} is declared twice")
        self._inputs[name] = signal or name
        self.drive(signal or name, Formula("input", (), name), line)

    def add_output(self, name: str, line: int, value: Formula | None = None) -> None:
        """Declare an output. It shows the signal of its own name, unless a value is given."""
        if name in self._outputs:
            raise self.text.error(line, f"the output {brief(name)} is declared twice")
        self._outputs[name] = value or variable(name), line

    def drive(self, signal: str, value: Formula, line: int) -> None:
        """Define a signal by a formula whose variables are signals."""
        if signal in self._drivers:
            raise self.text.error(line, f"{brief(signal)} is driven here and on line {self._drivers[signal][1]}")
        self._drivers[signal] = value, line

    def circuit(self, last_line: int) -> Circuit:
        """The circuit, unless it has no output, an undriven signal or a cycle."""
        if not self._outputs:
            raise self.text.error(last_line, "the netlist ends without any output")
        for value, line in (*self._drivers.values(), *self._outputs.values()):
            if undriven := [signal for signal in value.names() if signal not in self._drivers]:
                raise self.text.error(line, f"nothing drives {brief(undriven[0])}; is the file cut off?")
        sorter = TopologicalSorter({signal: value.names() for signal, (value, _) in self._drivers.items()})
        values = {signal: variable(name) for name, signal in self._inputs.items()}
        try:
            for signal in sorter.static_order():
                values[signal] = values.get(signal) or self._drivers[signal][0].substituted(values)
        except CycleError as error:
            cycle = error.args[1]
            raise self.text.error(self._drivers[cycle[0]][1], f"the signals {brief(cycle)} form a cycle") from None
        outputs = {name: value.substituted(values) for name, (value, _) in self._outputs.items()}
        return circuit_of_formulas(tuple(self._inputs), outputs)
