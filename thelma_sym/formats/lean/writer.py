"""Which templates prove each kind of claim, and what goes into their gaps."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from importlib.resources import files
from itertools import pairwise
from string import Template
from typing import Any, TypeAlias

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.files import File, write
from thelma_sym._backend.numbers import written
from thelma_sym._backend.points import dot
from thelma_sym._backend.tables import Point
from thelma_sym.core.coercion import Function, in_order_of, total_if_possible
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names, places
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.lean import terms
from thelma_sym.formats.lean.terms import digits, listed, multiples, numbers
from thelma_sym.proofs import Certificate, DegreeObstruction, Obstruction, ThresholdDegree
from thelma_sym.proofs.least_weights import Branch, LeastWeights
from thelma_sym.proofs.networks import Synthesis
from thelma_sym.proofs.shortest import ShortestObstruction
from thelma_sym.proofs.sides import Sides
from thelma_sym.proofs.symmetry import averaged

#: The names of some templates, and the text for their gaps.
Parts: TypeAlias = tuple[list[str], dict[str, object]]
#: The points on one side of an obstruction, which no hidden element can all take.
Group: TypeAlias = frozenset[Point]

#: The most steps that a file leaves to Lean's kernel, which takes some ten thousand a second. A step is one input at
#: one point, one operation on small tables, or one case of a search.
MAX_STEPS = 1 << 18
#: Lean keeps each number that it computes, and a step takes about as much memory as a number of this many bits.
_BITS_PER_STEP = 1 << 14
_REMEDY = "save the certificate as JSON, which thelma-sym verify checks"
_DIVIDER = "-- The proof.\n"


def write_lean(certificate: Certificate | Mapping[str, Certificate], file: File) -> None:
    """Write a Lean 4 file that defines the function and proves the certificate's statement about it.

    The file stands alone, and ``lean FILE`` checks it. A dict of certificates gives a namespace for each.

    >>> from io import StringIO
    >>> from thelma_sym import certify
    >>> write_lean(certify("a ^ b"), stream := StringIO())
    >>> "def f (x : Point) : Bool := (x v_a ^^ x v_b)" in stream.getvalue()
    True
    """
    blocks = [_template("header")]
    if isinstance(certificate, Mapping):
        for index, (label, item) in enumerate(certificate.items(), 1):
            name = f"def output : String := {terms.quoted(str(label))}"
            blocks += [f"namespace Output{index}", name, _text(item), f"end Output{index}"]
    else:
        blocks.append(_text(certificate))
    write(file, "\n\n".join(block.strip() for block in blocks) + "\n")


def _text(certificate: Certificate) -> str:
    if not isinstance(certificate, Certificate):
        raise InputError(f"write_lean takes a certificate, which certify makes, and not {brief(certificate)}")
    f, proof = certificate.function, certificate.proof
    writer = next((writer for kind, writer in _WRITERS.items() if isinstance(proof, kind)), None)
    if writer is None:
        raise InputError(f"a {type(proof).__name__} has no Lean proof; each certificate that certify makes has one")
    if isinstance(proof, Sides | LeastWeights | ThresholdDegree | ShortestObstruction):
        f = in_order_of(f, proof.names)
    if isinstance(proof, LeastWeights) and proof.symmetric:
        f = total_if_possible(f)
    names, gaps = writer(f, proof)
    definitions = terms.Definitions(f)
    gaps.update(n=f.arity, function="\n\n".join(filter(None, definitions.blocks)), tables="\n".join(definitions.tables))
    halves = [Template(_template(name)).substitute(gaps).split(_DIVIDER) for name in ("points", *names)]
    blocks = [*(claims for claims, _ in halves), _DIVIDER, *(proofs for _, proofs in halves)]
    return "\n\n".join(block.strip() for block in blocks if block.strip())


def _template(name: str) -> str:
    return files(__package__).joinpath("templates", f"{name}.lean").read_text("utf-8")


def _budget(what: str) -> Budget:
    return Budget(MAX_STEPS, f"a Lean file has at most {MAX_STEPS:,} steps to check, and {what} takes more; {_REMEDY}")


def _tables(f: Function, weights: Iterable[int]) -> list[str]:
    """The templates that compute on truth tables of f, if Lean can add up these weights on them."""
    if not f.is_sparse and f.arity > terms.MAX_TABLE_INPUTS:
        raise LimitExceeded(
            f"Lean tests a witness on the whole truth table, of at most {terms.MAX_TABLE_INPUTS} inputs, and f has "
            f"{f.arity}; {_REMEDY}"
        )
    size, sizes = f.size if f.is_sparse else 1 << f.arity, [abs(weight) for weight in weights]
    # Each round of halving keeps the carries of the rounds before.
    additions = len(sizes) * sum(sizes).bit_length() ** 2 // 4
    listing = size * f.arity if f.is_sparse else 0
    _budget("testing the witness").charge(listing + additions * (1 + size // _BITS_PER_STEP))
    return ["listed" if f.is_sparse else "cube", "tables"]


def _spread(values: tuple[int, ...], names: Names, f: Function) -> Point:
    """The weights or the point of a proof about some of the variables of f, with 0 for the others."""
    given = dict(zip(places(names, f.names, subset=True), values))
    return tuple(given.get(i, 0) for i in range(f.arity))


def _sides(points: Sides, f: Function) -> str:
    true, false = (
        multiples({_spread(point, points.names, f): times for point, times in side.items()})
        for side in (points.true_points, points.false_points)
    )
    return f"⟨{true},\n    {false}⟩"


def _element(f: Function, element: ThresholdElement) -> Parts:
    weights, threshold = element.integers
    gaps: dict[str, object] = {"weights": numbers(_spread(weights, element.names, f)), "threshold": written(threshold)}
    return ["realizes", *_tables(f, weights), "element", "witness", "threshold"], gaps


def _obstruction(f: Function, obstruction: Obstruction) -> Parts:
    return ["realizes", "not_threshold"], {"obstruction": _sides(obstruction, f)}


def _least_weights(f: Function, proof: LeastWeights) -> Parts:
    (*names, _), gaps = _element(f, proof.witness)
    names += ["tree", f"cost_{proof.objective}", "bound"]
    links, ranks = [], [0] * f.arity
    for literals in proof.symmetric:
        for rank, ((i, is_on), (j, other_is_on)) in enumerate(pairwise([*literals, literals[0]])):
            spread = int(j == literals[0][0] and not proof.equal)
            links.append(f"⟨({i}, {bool(is_on)}), ({j}, {bool(other_is_on)}), {spread}⟩".lower())
            ranks[i] = rank if is_on else -rank
    lower, upper = map(written, proof.bounds)
    gaps.update(lower=lower, upper=upper, links=listed(links), nodes=_nodes(f, proof))
    if proof.equal:
        weights = [[f"{'' if is_on else '-'}w {i}" for i, is_on in literals] for literals in proof.symmetric]
        gaps["equalities"] = " ∧ ".join(f"{a} = {b}" for members in weights for a, b in pairwise(members))
        return [*names, "minimal_equal"], gaps
    if not links:
        return [*names, "no_symmetry", "minimal"], gaps
    even = averaged(proof.witness, proof.symmetric)
    gaps.update(even_weights=numbers(even.integers[0]), even_threshold=written(even.integers[1]), ranks=numbers(ranks))
    gaps["even_proof"] = "witness_realizes" if even == proof.witness else "realizes_of (by decide +kernel)"
    return [*names, "symmetry", "minimal"], gaps


def _nodes(f: Function, proof: LeastWeights) -> str:
    """A definition for each node, the root last. In reverse preorder, a branch comes right after its two subtrees."""
    budget, blocks, roots = _budget("the tree"), [], list[str]()
    for index, node in reversed(list(enumerate(proof.tree))):
        if isinstance(node, Branch):
            *of_weights, of_threshold = node.coefficients
            below, above = (roots.pop() if roots else "(.leaf ⟨[], []⟩ [])" for _ in range(2))
            term = f".branch {numbers(of_weights)} ({written(of_threshold)}) ({written(node.floor)}) {below} {above}"
        else:
            budget.charge(proof.arity * (len(node.points.true_points) + len(node.points.false_points)))
            term = f".leaf {_sides(node.points, f)} {numbers(node.multipliers)}"
        blocks.append(f"def node{index} : Tree := {term}")
        roots.append(f"node{index}")
    return "\n".join(blocks) or "def node0 : Tree := .leaf ⟨[], []⟩ []"


def _degree_bound(f: Function, obstruction: DegreeObstruction | None) -> Parts:
    shares: dict[Point, int] = {}
    if obstruction is not None:
        plain = obstruction.written_out(_budget("the obstruction"))
        for side, sign in ((plain.true_points, 1), (plain.false_points, -1)):
            shares |= {_spread(point, plain.names, f): sign * times for point, times in side.items()}
    lower = 0 if obstruction is None else obstruction.degree + 1
    return ["polynomial", "degree_bound"], {"points": multiples(shares), "lower": lower}


def _degree(f: Function, proof: ThresholdDegree) -> Parts:
    _tables(f, ())  # before the polynomial is written out
    polynomial = proof.monomials()
    _, gaps = _degree_bound(f, proof.obstruction)
    gaps.update(lower=int(proof), polynomial=listed(f"({written(c)}, {list(m)})" for m, c in polynomial.items()))
    return [*_tables(f, polynomial.values()), "polynomial", "degree"], gaps


def _shortest(f: Function, proof: ShortestObstruction) -> Parts:
    (lower, upper), obstruction = proof.bounds, proof.witness
    _budget("the obstruction").charge(2 * obstruction.size * f.arity)
    gaps: dict[str, object] = {"lower": lower, "upper": upper}
    for key, side in (("true_points", obstruction.true_points), ("false_points", obstruction.false_points)):
        gaps[key] = listed(digits(point) for point, times in side.items() for _ in range(times))
    if lower <= 2:
        return ["realizes", "trades", "two_a_side", "shortest"], gaps
    # In the base ``lower``, a sum of fewer points has no carry, so different sums have different codes.
    (domain, _), weights = _tables(f, ()), [lower**power for power in reversed(range(f.arity))]
    _budget("forming the sums").charge(f.size * (f.arity + lower ** (f.arity + 1) // _BITS_PER_STEP))
    matrix, values = f.listed
    true, false = (numbers(dot(matrix[side], weights).tolist()) for side in (values, ~values))
    gaps.update(weights=numbers(weights), true_codes=true, false_codes=false)
    return ["realizes", domain, "trades", "sums", "shortest"], gaps


def _network(f: Function, found: Synthesis) -> Parts:
    if found.output not in ("or", "and"):
        raise InputError('a network has a Lean proof for one gate; use certify(f, "or") or certify(f, "and")')
    (conflicts,), elements, is_or = found.proofs, found.network.elements, found.output == "or"
    tables = _tables(f, (weight for element in elements for weight in element.integers[0]))
    obstructions = {frozenset(o.true_points if is_or else o.false_points): o for o in conflicts.obstructions(f)}
    blocks, entries = list[str](), []
    for point, groups in _sharing_order(conflicts.points, obstructions, conflicts.bound - 1).items():
        entries.append(f"({digits(_spread(point, conflicts.names, f))}, ")
        entries[-1] += listed(f"group{len(blocks) + k}" for k in range(len(groups))) + ")"
        blocks += [f"def group{k} : Sides := {_sides(obstructions[g], f)}" for k, g in enumerate(groups, len(blocks))]
    hidden = [f"(vector {numbers(_spread(e.integers[0], e.names, f))}, {written(e.integers[1])})" for e in elements]
    gaps: dict[str, object] = {"gate": found.output.upper(), "quantifier": "any" if is_or else "all"}
    gaps.update(decisive=str(is_or).lower(), groups="\n".join(blocks), entries=listed(entries), network=listed(hidden))
    return ["realizes", *tables, "element", "network"], gaps | {"lower": conflicts.bound, "upper": len(elements)}


def _sharing_order(points: Iterable[Point], groups: Collection[Group], most: int) -> dict[Point, list[Group]]:
    """An order in which Lean soon sees that the points fit in no ``most`` classes, with the groups that it needs.

    This follows Lean's search, to count its steps. The next point is the one that completes the most groups.
    """
    open_groups = {point: [group for group in groups if point in group] for point in points}
    order: dict[Point, list[Group]] = {}
    sharings: list[list[Group]] = [[]]
    budget = _budget("sharing out the points")
    while sharings and open_groups:
        completed = {p: [g for g in own if all(q == p or q in order for q in g)] for p, own in open_groups.items()}
        point = max(open_groups, key=lambda p: (sum(4 ** -len(g) for g in completed[p]), len(open_groups[p])))
        del open_groups[point]
        used, longer = dict[Group, None](), []
        for classes in sharings:
            for index, members in enumerate(classes):
                joined = members | {point}
                if blocker := next((group for group in completed[point] if group <= joined), None):
                    used[blocker] = None
                else:
                    longer.append([*classes[:index], joined, *classes[index + 1 :]])
            if len(classes) < most:
                longer.append([*classes, frozenset([point])])
            budget.charge(len(classes) * (1 + len(used)))
        order[point], sharings = list(used), longer
    return order


_WRITERS: dict[type, Any] = {
    ThresholdElement: _element,
    Obstruction: _obstruction,
    LeastWeights: _least_weights,
    ThresholdDegree: _degree,
    DegreeObstruction: _degree_bound,
    ShortestObstruction: _shortest,
    Synthesis: _network,
}
