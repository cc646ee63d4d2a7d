"""Writing the OPB format of the pseudo-Boolean competitions, whose variables are x1 ... xn and numbers are integers."""

from __future__ import annotations

from thelma_sym._backend.files import File, write
from thelma_sym._backend.numbers import written
from thelma_sym.circuits.circuit import Design, outputs_of
from thelma_sym.core import Network, ThresholdElement
from thelma_sym.core.names import default_names
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.netlist_writing import Layout
from thelma_sym.formats.outputs import renamings


def write_opb(elements: Design, file: File) -> None:
    """Write an element, a dict of elements or a network under AND as OPB constraints, which hold where all fire."""
    circuit = Layout(elements)
    for label, unit in outputs_of(elements).items():
        if not isinstance(unit, (ThresholdElement, Network)):
            raise InputError("OPB holds constraints on the inputs alone, and no circuit; write BLIF or Verilog")
        if isinstance(unit, Network) and unit.output != "and" and (unit.output != "or" or len(unit.elements) != 1):
            raise InputError(
                f"OPB constraints must all hold, so the network of {brief(label)} needs an AND on top; "
                'synthesize it with output="and", or --gate and'
            )
    gates = [gate for gate in circuit.gates if gate.kind == "threshold"]
    names = default_names(len(circuit.inputs) or 1)  # a constraint needs a term, if only one of weight 0
    # intsize is the number of bits that the sum of the absolute values in any one constraint needs.
    largest = max((abs(gate.threshold) + sum(abs(weight) for weight, _ in gate.terms) for gate in gates), default=0)
    lines = [f"* #variable= {len(names)} #constraint= {len(gates)} #equal= 0 intsize= {largest.bit_length() or 1}"]
    lines += renamings(circuit.names[: len(circuit.inputs)], names, "*")
    for gate in gates:
        terms = [f"{'+' * (weight >= 0)}{written(weight)} {names[i]}" for weight, i in gate.terms or [(0, 0)]]
        lines.append(f"{' '.join(terms)} >= {written(gate.threshold)} ;")
    write(file, "\n".join(lines) + "\n")
