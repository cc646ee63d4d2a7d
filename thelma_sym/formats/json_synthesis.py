"""A network with the proofs of its lower bound, as JSON objects."""

from __future__ import annotations

from typing import Any

from thelma_sym.formats.json_fields import Codec, Fields, write_names
from thelma_sym.formats.json_values import point_text, read_network, read_obstruction, write_network, write_sides
from thelma_sym.synthesis import Conflicts, Synthesis
from thelma_sym.synthesis.bare_conflicts import BareConflicts


def _write_conflicts(proof: Conflicts) -> dict[str, Any]:
    claim = {**write_names(proof.names), "output": proof.output, "bound": proof.bound}
    fields = claim | {"points": list(map(point_text, proof.points)), "listed": list(map(write_sides, proof.listed))}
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
    parts = {"network": write_network(found.network), "proofs": list(map(_write_conflicts, found.proofs))}
    return parts | ({"output": found.output} if found.output else {})


def _read_synthesis(fields: Fields) -> Synthesis:
    network, proofs = read_network(fields.child("network")), tuple(map(_read_conflicts, fields.children("proofs")))
    return Synthesis(network, proofs, fields.get("output", str) if "output" in fields else None)


CODECS = [
    Codec("synthesis", Synthesis, _write_synthesis, _read_synthesis),
    Codec("conflicts", Conflicts, _write_conflicts, _read_conflicts),
]
