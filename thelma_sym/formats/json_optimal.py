"""The proofs of least weights and of the threshold degree, as JSON objects."""

from __future__ import annotations

from typing import Any

from thelma_sym._backend.numbers import written
from thelma_sym.formats.json_fields import Codec, Fields, write_names
from thelma_sym.formats.json_values import read_element, read_sides, write_sides, write_structure
from thelma_sym.proofs import DegreeObstruction, ThresholdDegree, WeightBound


def _write_bound(bound: WeightBound) -> dict[str, Any]:
    return write_sides(bound) | write_structure(bound.element)


def _read_bound(fields: Fields) -> WeightBound:
    true, false = read_sides(fields)
    fields.allowance.scale([*true.values(), *false.values()])
    return WeightBound(true, false, read_element(fields))


def _write_groups(groups: tuple[tuple[Any, ...], ...]) -> dict[str, Any]:
    return {"symmetric": [{"variables": [variable.name for variable in group]} for group in groups]}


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


CODECS = [
    Codec("weight_bound", WeightBound, _write_bound, _read_bound),
    Codec("threshold_degree", ThresholdDegree, _write_degree, _read_degree),
    Codec("degree_obstruction", DegreeObstruction, _write_obstruction, _read_obstruction),
]
