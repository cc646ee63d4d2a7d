"""Functions, elements, obstructions, networks and circuits as JSON objects. Numbers are strings, and so stay exact."""

from __future__ import annotations

from typing import Any

import numpy as np

from thelma_sym._backend import formula, points, tables
from thelma_sym._backend.numbers import Exact, written
from thelma_sym.circuits import Circuit, Wire
from thelma_sym.core import BooleanFunction, Network, PartialFunction, ThresholdElement
from thelma_sym.core.base import ALWAYS_TABLE
from thelma_sym.core.names import Names, checked_names
from thelma_sym.core.real_numbers import is_irrational_text, real_number
from thelma_sym.core.truth_vectors import truth_vector
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.json_fields import Codec, Fields, write_names
from thelma_sym.proofs import Obstruction, Sides


def _write_function(f: BooleanFunction) -> dict[str, Any]:
    if f.arity <= ALWAYS_TABLE:
        return {**write_names(f.names), "table": f.table}
    return {**write_names(f.names), "formula": _write_formula(f)}


def write_definition(f: BooleanFunction) -> dict[str, Any]:
    """A further field for a function that is stored as a table: the formula that defined it, if one did."""
    return {"definition": _write_formula(f)} if f.arity <= ALWAYS_TABLE and f.formula.op != "table" else {}


def _write_formula(f: BooleanFunction) -> list[dict[str, Any]]:
    steps = []
    for op, args, data in f.formula.steps():
        step: dict[str, Any] = {"op": op, "args": args}
        if op in ("var", "const"):
            step = {"op": op, "name" if op == "var" else "value": data}
        elif op == "linear":
            step |= {"weights": list(map(written, data[0])), "threshold": written(data[1])}
        elif op == "table":
            step["table"] = tables.to_text(data, len(args))
        steps.append(step)
    return steps


def _read_function(fields: Fields) -> BooleanFunction:
    if fields.one_of("table", "formula") == "formula":
        return _read_formula(fields, "formula")
    f = BooleanFunction.from_table(fields.get("table", str), fields.names())
    defined = _read_formula(fields, "definition") if "definition" in fields else f
    if defined != f:
        raise InputError(f"{fields.path}.definition is another function than its table")
    return defined


def _read_formula(fields: Fields, key: str) -> BooleanFunction:
    names = fields.names()
    nodes: list[formula.Formula] = []
    known = set(names)
    for step in fields.children(key):
        nodes.append(_read_step(step, nodes, known))
    if not nodes:
        raise InputError(f"{fields.path}.{key} is empty")
    root = nodes[-1]
    is_table = root.op == "table" and tuple(node.data for node in root.args) == names
    return BooleanFunction.of(names, root.data if is_table else root)


def _read_step(step: Fields, nodes: list[formula.Formula], names: set[str]) -> formula.Formula:
    op = step.get("op", str)
    if op == "var" and step.get("name", str) in names:
        return formula.variable(step.get("name", str))
    if op == "const" and step.get("value", int) in (0, 1):
        return formula.constant(step.get("value", int))
    if op in ("not", "and", "or", "xor", "linear", "table"):
        if not all(0 <= index < len(nodes) for index in step.items("args", int)):
            raise InputError(f"{step.path}.args must be the positions of earlier steps")
        args = [nodes[index] for index in step.get("args", list)]
        if op in ("and", "or", "xor") or (op == "not" and len(args) == 1):
            return formula.Formula(op, args)
        if op == "linear" and len(step.get("weights", list)) == len(args):
            return formula.linear(*_read_structure(step), args)
        if op == "table" and (vector := truth_vector(step.get("table", str)))[0] == len(args):
            return formula.Formula(op, args, vector[1])
    raise InputError(f"{step.path} is not a valid step over these variables: {brief(step.data)}")


def _write_partial(f: PartialFunction) -> dict[str, Any]:
    if not f.is_tabular and not f.is_sparse:
        true_formula, false_formula = map(_write_formula, f.sides)
        return {**write_names(f.names), "true_formula": true_formula, "false_formula": false_formula}
    if f.arity <= 8 or f.size * f.arity >= 1 << f.arity:
        return {**write_names(f.names), "table": f.table}
    matrix, values = f.listed
    true, false = ([row.tobytes().decode() for row in matrix[side] + ord("0")] for side in (values, ~values))
    return {**write_names(f.names), "true_points": true, "false_points": false}


def _read_partial(fields: Fields) -> PartialFunction:
    names = fields.names()
    kind = fields.one_of("table", "true_points", "true_formula")
    if kind == "table":
        return PartialFunction.from_table(fields.get("table", str), names)
    if kind == "true_formula":
        return PartialFunction.from_sides(_read_formula(fields, "true_formula"), _read_formula(fields, "false_formula"))
    true, false = (_points(fields, key, len(names)) for key in ("true_points", "false_points"))
    return PartialFunction.from_points(true, false, names)


def _points(fields: Fields, key: str, n: int) -> np.ndarray:
    texts = fields.items(key, str)
    for index, text in enumerate(texts):
        if len(text) != n or text.encode(errors="replace").translate(None, b"01"):
            raise InputError(f"{fields.path}.{key}[{index}] must be {n:,} digits, each 0 or 1, not {brief(text)}")
    return np.frombuffer("".join(texts).encode(), np.uint8).reshape(len(texts), n) & 1


def write_structure(element: ThresholdElement) -> dict[str, Any]:
    """The fields "weights" and "threshold"."""
    *weights, threshold = map(written, element.numbers)
    for text in filter(is_irrational_text, {*weights, threshold}):
        real_number(text, "a weight")  # this refuses what is too large to be read back
    return {"weights": weights, "threshold": threshold}


def _read_structure(fields: Fields) -> tuple[list[Exact], Exact]:
    weights, threshold = fields.each("weights", Fields.number), fields.number("threshold")
    fields.allowance.scale([*weights, threshold])
    return weights, threshold


def _write_element(element: ThresholdElement) -> dict[str, Any]:
    return {**write_names(element.names), **write_structure(element)}


def read_element(fields: Fields, names: Names | None = None) -> ThresholdElement:
    """An element over these variables, or over those of its own field."""
    names = fields.names() if names is None else names
    weights, threshold = fields.items("weights", str, int), fields.get("threshold", str, int)
    if not any(map(is_irrational_text, (*weights, threshold))):
        weights, threshold = _read_structure(fields)
    return ThresholdElement(weights, threshold, names)


def write_sides(proof: Sides) -> dict[str, Any]:
    """The fields of an obstruction, or of another proof that has true and false points with multipliers."""
    true, false = (
        {points.digits(point): written(times) for point, times in side.items()}
        for side in (proof.true_points, proof.false_points)
    )
    return {**write_names(proof.names), "true_points": true, "false_points": false}


def read_sides(fields: Fields) -> tuple[dict[str, Exact], dict[str, Exact]]:
    """The true points and the false points, with their multipliers."""
    true, false = (
        {point: side.number(point) for point in side.data}
        for side in (fields.child("true_points"), fields.child("false_points"))
    )
    fields.allowance.scale([*true.values(), *false.values()])
    return true, false


def read_obstruction(fields: Fields) -> Obstruction:
    """The inverse of :func:`write_sides` for an obstruction."""
    return Obstruction(*read_sides(fields), fields.names())


def write_network(network: Network) -> dict[str, Any]:
    """The fields of a network."""
    output = network.output if isinstance(network.output, str) else _write_element(network.output)
    return {**write_names(network.names), "elements": list(map(write_structure, network.elements)), "output": output}


def read_network(fields: Fields) -> Network:
    """The inverse of :func:`write_network`."""
    names, output = fields.names(), fields.get("output", str, dict)
    elements = [read_element(element, names) for element in fields.children("elements")]
    return Network(elements, output if isinstance(output, str) else read_element(fields.child("output")), names)


def _write_circuit(circuit: Circuit) -> dict[str, Any]:
    gates = [{"name": name, "inputs": gate.names, **write_structure(gate)} for name, gate in circuit.gates.items()]
    outputs = [
        {"name": name, **({"signal": signal} if signal else {}), "negated": is_negated}
        for name, (signal, is_negated) in circuit.outputs.items()
    ]
    return {**write_names(circuit.names), "gates": gates, "outputs": outputs}


def _read_circuit(fields: Fields) -> Circuit:
    gates, outputs = fields.children("gates"), fields.children("outputs")
    elements = [read_element(gate, checked_names(gate.items("inputs", str))) for gate in gates]
    wires = [Wire(wire.optional("signal", str), wire.get("negated", bool)) for wire in outputs]
    gate_names, labels = (checked_names([part.get("name", str) for part in parts]) for parts in (gates, outputs))
    return Circuit(fields.names(), dict(zip(gate_names, elements)), dict(zip(labels, wires)))


CODECS = [
    Codec("function", BooleanFunction, _write_function, _read_function),
    Codec("partial_function", PartialFunction, _write_partial, _read_partial),
    Codec("element", ThresholdElement, _write_element, read_element),
    Codec("obstruction", Obstruction, write_sides, read_obstruction),
    Codec("network", Network, write_network, read_network),
    Codec("circuit", Circuit, _write_circuit, _read_circuit),
]
