"""The proofs that weights, a degree, an obstruction or a network are least, as JSON objects."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from thelma_sym._backend.numbers import written
from thelma_sym._backend.points import digits
from thelma_sym.core.names import Names, Variable, name_of, position
from thelma_sym.formats import json_values as values
from thelma_sym.formats.json_fields import Codec, Fields, write_names
from thelma_sym.formats.json_values import read_element, read_obstruction, read_sides, write_sides, write_structure
from thelma_sym.proofs import Conflicts, DegreeObstruction, ShortestObstruction, Sides, ThresholdDegree, WeightBound
from thelma_sym.proofs.least_weights import Bounds, Branch, Leaf, LeastWeights
from thelma_sym.proofs.networks import Synthesis
from thelma_sym.synthesis.bare_conflicts import BareConflicts


def _write_bound(bound: WeightBound) -> dict[str, Any]:
    return write_sides(bound) | write_structure(bound.element)


def _read_bound(fields: Fields) -> WeightBound:
    return WeightBound(*read_sides(fields), read_element(fields))


def _write_groups(groups: Iterable[Iterable[Variable]]) -> dict[str, Any]:
    return {"symmetric": [{"variables": list(map(name_of, group))} for group in groups]}


def _read_groups(fields: Fields) -> list[list[str]]:
    return [group.items("variables", str) for group in fields.children("symmetric")]


def _write_obstruction(proof: DegreeObstruction) -> dict[str, Any]:
    return {"degree": proof.degree, **write_sides(proof), **_write_groups(proof.symmetric)}


def _read_obstruction(fields: Fields) -> DegreeObstruction:
    return DegreeObstruction(*read_sides(fields), fields.get("degree", int), fields.names(), _read_groups(fields))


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
    return ThresholdDegree(fields.get("degree", int), terms, below, fields.names(), _read_groups(fields))


def _write_bounds(bounds: Bounds) -> dict[str, Any]:
    lower, upper = map(written, bounds)
    return {"least": lower} if lower == upper else {"at_least": lower, "at_most": upper}


def _read_bounds(fields: Fields) -> Bounds:
    if fields.one_of("least", "at_least") == "least":
        return fields.integer("least"), fields.integer("least")
    return fields.integer("at_least"), fields.integer("at_most")


def _write_node(node: Branch | Leaf) -> dict[str, Any]:
    if isinstance(node, Branch):
        return {"branch": list(map(written, node.coefficients)), "floor": written(node.floor)}
    points = {key: side for key, side in write_sides(node.points).items() if key.endswith("points")}
    return points | {"multipliers": list(map(written, node.multipliers))}


def _read_node(fields: Fields, names: Names) -> Branch | Leaf:
    if fields.one_of("branch", "true_points") == "branch":
        return Branch(tuple(fields.each("branch", Fields.integer)), fields.integer("floor"))
    return Leaf(Sides(*read_sides(fields), names), tuple(fields.each("multipliers", Fields.integer)))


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
    weights = fields.each("weights", Fields.integer)
    return ShortestObstruction(read_obstruction(fields), _read_bounds(fields), weights, _read_groups(fields))


def _write_conflicts(proof: Conflicts) -> dict[str, Any]:
    claim = {**write_names(proof.names), "output": proof.output, "bound": proof.bound}
    fields = claim | {"points": list(map(digits, proof.points)), "listed": list(map(write_sides, proof.listed))}
    if proof.tree is not None:
        return fields | {"tree": proof.tree}
    needs_lemmas = not proof.is_pairwise and not isinstance(proof, BareConflicts)
    return fields | {"lemmas": proof.lemmas} if proof.lemmas or needs_lemmas else fields


def _read_conflicts(fields: Fields) -> Conflicts:
    points: Any = fields.items("points", str)
    listed, bound = tuple(map(read_obstruction, fields.children("listed"))), fields.get("bound", int)
    key = fields.one_of("tree", "lemmas")
    argument = {key: fields.get(key, list)} if key in fields else {}
    kind = Conflicts if argument or len(points) == bound else BareConflicts
    return kind(fields.get("output", str), bound, points, listed, fields.names(), **argument)


def _write_synthesis(found: Synthesis) -> dict[str, Any]:
    parts = {"network": values.write_network(found.network), "proofs": list(map(_write_conflicts, found.proofs))}
    return parts | ({"output": found.output} if found.output else {})


def _read_synthesis(fields: Fields) -> Synthesis:
    network, proofs = values.read_network(fields.child("network")), map(_read_conflicts, fields.children("proofs"))
    return Synthesis(network, tuple(proofs), fields.optional("output", str))


CODECS = [
    Codec("least_weights", LeastWeights, _write_least, _read_least),
    Codec("shortest_obstruction", ShortestObstruction, _write_shortest, _read_shortest),
    Codec("weight_bound", WeightBound, _write_bound, _read_bound),
    Codec("threshold_degree", ThresholdDegree, _write_degree, _read_degree),
    Codec("degree_obstruction", DegreeObstruction, _write_obstruction, _read_obstruction),
    Codec("synthesis", Synthesis, _write_synthesis, _read_synthesis),
    Codec("conflicts", Conflicts, _write_conflicts, _read_conflicts),
]
