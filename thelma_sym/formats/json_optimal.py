"""The proofs of least weights, of shortest obstructions and of the threshold degree, as JSON objects."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from thelma_sym._backend.numbers import Exact, written
from thelma_sym.core.names import Names, Variable, name_of, position
from thelma_sym.errors import InputError
from thelma_sym.formats.json_fields import Codec, Fields, write_names
from thelma_sym.formats.json_values import read_element, read_obstruction, read_sides, write_sides, write_structure
from thelma_sym.proofs import DegreeObstruction, ThresholdDegree, WeightBound
from thelma_sym.proofs.bounds import Bounds
from thelma_sym.proofs.least_weights import LeastWeights
from thelma_sym.proofs.shortest import ShortestObstruction
from thelma_sym.proofs.sides import Sides
from thelma_sym.proofs.tree import Branch, Leaf


def _write_bound(bound: WeightBound) -> dict[str, Any]:
    return write_sides(bound) | write_structure(bound.element)


def _read_bound(fields: Fields) -> WeightBound:
    true, false = read_sides(fields)
    fields.allowance.scale([*true.values(), *false.values()])
    return WeightBound(true, false, read_element(fields))


def _write_groups(groups: Iterable[Iterable[Variable]]) -> dict[str, Any]:
    return {"symmetric": [{"variables": list(map(name_of, group))} for group in groups]}


def _read_groups(fields: Fields) -> list[list[str]]:
    return [group.items("variables", str) for group in fields.children("symmetric")]


def _write_obstruction(proof: DegreeObstruction) -> dict[str, Any]:
    return {"degree": proof.degree, **write_sides(proof), **_write_groups(proof.symmetric)}


def _read_obstruction(fields: Fields) -> DegreeObstruction:
    (true, false), names = read_sides(fields), fields.names()
    fields.allowance.scale([*true.values(), *false.values()])
    return DegreeObstruction(true, false, fields.get("degree", int), names, _read_groups(fields))


def _write_degree(claim: ThresholdDegree) -> dict[str, Any]:
    terms = [{"variables": monomial, "coefficient": written(value)} for monomial, value in claim.terms.items()]
    below = {} if claim.obstruction is None else {"obstruction": _write_obstruction(claim.obstruction)}
    groups = _write_groups(claim.symmetric)
    return {"degree": claim.degree, **write_names(claim.names), "terms": terms, **groups, **below}


def _read_degree(fields: Fields) -> ThresholdDegree:
    terms: dict[tuple[str, ...], Any] = {}
    for term in fields.children("terms"):
        monomial = tuple(term.items("variables", str))
        terms[monomial] = terms.get(monomial, 0) + term.number("coefficient")
    below = _read_obstruction(fields.child("obstruction")) if "obstruction" in fields else None
    names = fields.names()
    return ThresholdDegree(fields.get("degree", int), terms, below, names, _read_groups(fields))


def _write_bounds(bounds: Bounds) -> dict[str, Any]:
    lower, upper = map(written, bounds)
    return {"least": lower} if lower == upper else {"at_least": lower, "at_most": upper}


def _read_bounds(fields: Fields) -> Bounds:
    keys = ("least", "least") if fields.one_of("least", "at_least") == "least" else ("at_least", "at_most")
    return _whole(fields.number(keys[0]), fields), _whole(fields.number(keys[1]), fields)


def _read_integers(fields: Fields, key: str) -> tuple[int, ...]:
    what = f"{fields.path}.{key}: each"
    return tuple(_whole(fields.allowance.number(item, what), fields) for item in fields.items(key, str, int))


def _whole(number: Exact, fields: Fields) -> int:
    if not isinstance(number, int):
        raise InputError(f"{fields.path} must hold integers, unlike {written(number)}")
    return number


def _write_node(node: Branch | Leaf) -> dict[str, Any]:
    if isinstance(node, Branch):
        return {"branch": list(map(written, node.coefficients)), "floor": written(node.floor)}
    points = {key: side for key, side in write_sides(node.points).items() if key.endswith("points")}
    return points | {"multipliers": list(map(written, node.multipliers))}


def _read_node(fields: Fields, names: Names) -> Branch | Leaf:
    if fields.one_of("branch", "true_points") == "branch":
        return Branch(_read_integers(fields, "branch"), _whole(fields.number("floor"), fields))
    return Leaf(Sides(*read_sides(fields), names), _read_integers(fields, "multipliers"))


def _write_least(proof: LeastWeights) -> dict[str, Any]:
    names = proof.names
    classes = [
        {"variables": [names[i] for i, _ in literals], "negated": [names[i] for i, is_on in literals if not is_on]}
        for literals in proof.symmetric
    ]
    claim = {**write_names(names), "objective": proof.objective, **_write_bounds(proof.bounds), "equal": proof.equal}
    return claim | write_structure(proof.witness) | {"symmetric": classes, "tree": list(map(_write_node, proof.tree))}


def _read_least(fields: Fields) -> LeastWeights:
    element, classes = read_element(fields), []
    for group in fields.children("symmetric"):
        negated = set(group.items("negated", str))
        classes.append([(position(element.names, name), name not in negated) for name in group.items("variables", str)])
    tree = [_read_node(node, element.names) for node in fields.children("tree")]
    objective, equal = fields.get("objective", str), fields.get("equal", bool)
    return LeastWeights(element, objective, _read_bounds(fields), tree, classes, equal)


def _write_shortest(proof: ShortestObstruction) -> dict[str, Any]:
    hints = {"weights": list(map(written, proof.weights)), **_write_groups(proof.symmetric)}
    return _write_bounds(proof.bounds) | write_sides(proof.witness) | hints


def _read_shortest(fields: Fields) -> ShortestObstruction:
    weights = _read_integers(fields, "weights")
    return ShortestObstruction(read_obstruction(fields), _read_bounds(fields), weights, _read_groups(fields))


CODECS = [
    Codec("least_weights", LeastWeights, _write_least, _read_least),
    Codec("shortest_obstruction", ShortestObstruction, _write_shortest, _read_shortest),
    Codec("weight_bound", WeightBound, _write_bound, _read_bound),
    Codec("threshold_degree", ThresholdDegree, _write_degree, _read_degree),
    Codec("degree_obstruction", DegreeObstruction, _write_obstruction, _read_obstruction),
]
