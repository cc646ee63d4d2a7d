"""A circuit as a JSON object."""

from __future__ import annotations

from typing import Any

from thelma_sym.circuits import Circuit, Wire
from thelma_sym.core.names import checked_names
from thelma_sym.formats.json_fields import Codec, Fields, write_names
from thelma_sym.formats.json_values import read_element, write_structure


def _write(circuit: Circuit) -> dict[str, Any]:
    gates = [{"name": name, "inputs": gate.names, **write_structure(gate)} for name, gate in circuit.gates.items()]
    outputs = [
        {"name": name, **({"signal": signal} if signal else {}), "negated": is_negated}
        for name, (signal, is_negated) in circuit.outputs.items()
    ]
    return {**write_names(circuit.names), "gates": gates, "outputs": outputs}


def _read(fields: Fields) -> Circuit:
    gates, outputs = fields.children("gates"), fields.children("outputs")
    elements = [read_element(gate, checked_names(gate.items("inputs", str))) for gate in gates]
    wires = [Wire(wire.get("signal", str) if "signal" in wire else None, wire.get("negated", bool)) for wire in outputs]
    gate_names, labels = (checked_names([part.get("name", str) for part in parts]) for parts in (gates, outputs))
    return Circuit(fields.names(), dict(zip(gate_names, elements)), dict(zip(labels, wires)))


CODECS = [Codec("circuit", Circuit, _write, _read)]
