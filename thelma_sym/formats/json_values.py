"""Functions, elements, obstructions and networks as JSON objects. Every number is a string, and so stays exact."""

from __future__ import annotations

from typing import Any

import numpy as np

from thelma_sym._backend import formula, tables
from thelma_sym._backend.numbers import Exact, written
from thelma_sym._backend.tables import Point
from thelma_sym.core import BooleanFunction, Network, PartialFunction, ThresholdElement
from thelma_sym.core.defined import ALWAYS_TABLE
from thelma_sym.core.inputs import truth_vector
from thelma_sym.core.names import checked_names
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.json_fields import Codec, Fields
from thelma_sym.proofs import Obstruction

_DIGITS = bytes.maketrans(b"\0\1", b"01")


def point_text(point: Point) -> str:
    """A point as a string of 0 and 1."""
    return bytes(point).translate(_DIGITS).decode()


def _write_function(f: BooleanFunction) -> dict[str, Any]:
    if f.arity <= ALWAYS_TABLE:
        return {"variables": f.names, "table": f.table}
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
    return {"variables": f.names, "formula": steps}


def _read_function(fields: Fields) -> BooleanFunction:
    names = checked_names(fields.items("variables", str))
    if "formula" not in fields:
        return BooleanFunction.from_table(fields.get("table", str), names)
    if "table" in fields:
        raise InputError(f"{fields.path} has both a table and a formula; keep one")
    nodes: list[formula.Formula] = []
    known = set(names)
    for step in fields.children("formula"):
        nodes.append(_read_step(step, nodes, known))
    if not nodes:
        raise InputError(f"{fields.path}.formula is empty")
    root = nodes[-1]
    is_table = root.op == "table" and tuple(node.data for node in root.args) == names
    return BooleanFunction(names, root.data if is_table else root)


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
            return formula.linear(*step.structure(), args)
        if op == "table" and (vector := truth_vector(step.get("table", str)))[0] == len(args):
            return formula.Formula(op, args, vector[1])
    raise InputError(f"{step.path} is not a valid step over these variables: {brief(step.data)}")


def _write_partial(f: PartialFunction) -> dict[str, Any]:
    if f.arity <= 8 or f.size * f.arity >= 1 << f.arity:
        return {"variables": f.names, "table": f.table}
    matrix, values = f.listed
    true, false = ([row.tobytes().decode() for row in matrix[side] + ord("0")] for side in (values, ~values))
    return {"variables": f.names, "true_points": true, "false_points": false}


def _read_partial(fields: Fields) -> PartialFunction:
    names = fields.items("variables", str)
    if "table" not in fields:
        true, false = (_points(fields, key, len(names)) for key in ("true_points", "false_points"))
        return PartialFunction.from_points(true, false, names)
    if "true_points" in fields or "false_points" in fields:
        raise InputError(f"{fields.path} has both a table and listed points; keep one")
    return PartialFunction.from_table(fields.get("table", str), names)


def _points(fields: Fields, key: str, n: int) -> np.ndarray:
    texts = fields.items(key, str)
    for index, text in enumerate(texts):
        if len(text) != n or text.encode(errors="replace").translate(None, b"01"):
            raise InputError(f"{fields.path}.{key}[{index}] must be {n:,} digits, each 0 or 1, not {brief(text)}")
    return np.frombuffer("".join(texts).encode(), np.uint8).reshape(len(texts), n) & 1


def write_structure(element: ThresholdElement) -> dict[str, Any]:
    """The fields "weights" and "threshold"."""
    *weights, threshold = map(written, element.exact)
    return {"weights": weights, "threshold": threshold}


def _write_element(element: ThresholdElement) -> dict[str, Any]:
    return {"variables": element.names, **write_structure(element)}


def read_element(fields: Fields, names: list[str] | None = None) -> ThresholdElement:
    """An element over these variables, or over those of its own field."""
    names = fields.items("variables", str) if names is None else names
    return ThresholdElement(*fields.structure(), names)


def write_sides(proof: Any) -> dict[str, Any]:
    """The fields of an obstruction, or of another proof that has true and false points with multipliers."""
    true, false = (
        {point_text(point): written(times) for point, times in side.items()}
        for side in (proof.true_points, proof.false_points)
    )
    return {"variables": proof.names, "true_points": true, "false_points": false}


def read_sides(fields: Fields) -> tuple[dict[str, Exact], dict[str, Exact]]:
    """The true points and the false points, with their multipliers."""
    true, false = (
        {point: side.number(point) for point in side.data}
        for side in (fields.child("true_points"), fields.child("false_points"))
    )
    return true, false


def read_obstruction(fields: Fields) -> Obstruction:
    """The inverse of :func:`write_sides` for an obstruction."""
    return Obstruction(*read_sides(fields), fields.items("variables", str))


def write_network(network: Network) -> dict[str, Any]:
    """The fields of a network."""
    output = network.output if isinstance(network.output, str) else _write_element(network.output)
    return {"variables": network.names, "elements": list(map(write_structure, network.elements)), "output": output}


def read_network(fields: Fields) -> Network:
    """The inverse of :func:`write_network`."""
    names, output = fields.items("variables", str), fields.get("output", str, dict)
    elements = [read_element(element, names) for element in fields.children("elements")]
    return Network(elements, output if isinstance(output, str) else read_element(fields.child("output")), names)


CODECS = [
    Codec("function", BooleanFunction, _write_function, _read_function),
    Codec("partial_function", PartialFunction, _write_partial, _read_partial),
    Codec("element", ThresholdElement, _write_element, read_element),
    Codec("obstruction", Obstruction, write_sides, read_obstruction),
    Codec("network", Network, write_network, read_network),
]
