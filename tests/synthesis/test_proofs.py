import itertools
import json
import pickle
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import sympy
from oracles import defined, is_proof

import thelma_sym as ts

PARITY = "01101001"
# Few pairs of its true points conflict, so its bound comes from a colouring.
PLANTED = ts.Network(
    [
        ((2, -2, -1, -2, -1, -2, -3, -2), -2),
        ((0, -4, 3, 3, -3, -4, 4, -2), 2),
        ((3, 3, 0, 3, -3, 0, -2, 1), 6),
        ((0, -3, 4, 1, -4, -1, 1, 1), 3),
    ]
).function


@pytest.fixture(scope="module")
def coloured():
    return ts.synthesize(PLANTED, "or").proofs[0]


@pytest.mark.parametrize("output", ["or", "and"])
def test_a_pairwise_proof_has_an_obstruction_for_each_pair(output):
    f = ts.as_function("a & ~b | c & ~d | e & ~f")
    proof = ts.synthesize(f if output == "or" else ~f, output).proofs[0]
    f = f if output == "or" else ~f
    assert proof.is_pairwise and proof.bound == 3
    obstructions = list(proof.obstructions(f))
    assert all(is_proof(obstruction, f.table) for obstruction in obstructions)
    sides = {tuple(o.true_points if output == "or" else o.false_points) for o in obstructions}
    assert sides == set(itertools.combinations(sorted(proof.points), 2))


def test_no_colouring_with_too_few_colours_avoids_the_obstructions(coloured):
    assert coloured.bound >= 3 and not coloured.is_pairwise and coloured.verify(PLANTED)
    values, groups = defined(PLANTED.table), []
    for obstruction in coloured.obstructions(PLANTED):
        assert is_proof(obstruction, values)
        groups.append(set(obstruction.true_points))

    def extends(classes, rest):
        if not rest:
            return True
        options = range(min(len(classes) + 1, coloured.bound - 1))
        trials = ([*classes[:c], {rest[0]}.union(*classes[c : c + 1]), *classes[c + 1 :]] for c in options)
        return any(
            not any(g <= trial[c] for g in groups) and extends(trial, rest[1:]) for c, trial in enumerate(trials)
        )

    assert not extends([], coloured.points)


def test_forged_proofs_fail(coloured):
    proof = ts.synthesize(PARITY, "or").proofs[0]
    assert proof.verify(PARITY)
    assert not replace(proof, bound=5).verify(PARITY)
    assert not replace(proof, bound=5, points=(*proof.points, proof.points[0])).verify(PARITY)
    assert not replace(proof, output="and").verify(PARITY)
    assert not proof.verify("01111111")
    assert not ts.Conflicts("or", 2, ["001", "010", "100"]).verify("01111111")
    assert not ts.Conflicts("or", 2, ["01", "10"], [ts.Obstruction(["01", "10"], ["00", "11"])]).verify("0111")
    assert not replace(coloured, bound=coloured.bound + 2).verify(PLANTED)


def test_a_wrong_network_fails():
    found = ts.synthesize(PARITY, "or")
    assert not replace(found, network=ts.Network(found.network.elements[1:])).verify(PARITY)


def test_a_result_needs_a_proof_for_each_gate_that_it_speaks_of():
    found = ts.synthesize(PARITY, "or")
    with pytest.raises(ts.InputError, match="proofs"):
        replace(found, output=None)
    with pytest.raises(ts.InputError, match="under 'or'"):
        replace(found, network=ts.synthesize(PARITY, "and").network)


def test_default_names_match_by_position():
    assert ts.synthesize(PARITY).verify("a ^ b ^ c")


@pytest.mark.parametrize("f", ["0000", "a & b", "a ^ b", "0x10x110", "a_b ^ c ^ d"])
@pytest.mark.parametrize("output", [None, "and", "threshold"])
def test_results_are_values(f, output):
    found = ts.synthesize(f, output, effort=0)
    names = {
        name: getattr(ts, name) for name in ("Synthesis", "Conflicts", "Network", "ThresholdElement", "Obstruction")
    }
    for value in (found, *found.proofs):
        assert eval(repr(value), names) == value == pickle.loads(pickle.dumps(value))
        assert hash(value) == hash(pickle.loads(pickle.dumps(value)))
        assert sympy.latex(value).count("{") == sympy.latex(value).count("}") > 0


def test_large_results_show_briefly():
    found = ts.synthesize(ts.BooleanFunction.from_int(random.Random(0).getrandbits(256), 8), effort=0)
    assert repr(found).startswith("<Synthesis: ") and len(repr(found)) < 100


def branching_tree():
    """A function of 6 inputs whose bound takes a tree with branches."""
    rng = random.Random(0)
    while True:
        f = ts.BooleanFunction.from_int(rng.getrandbits(64), 6)
        if (proof := ts.synthesize(f, "or").proofs[0]).tree and proof.tree[2]:
            return f, proof


def test_forged_trees_fail():
    f, proof = branching_tree()
    prices, point, branches = proof.tree
    assert proof.verify(f)
    for tree in (None, (prices, point, branches[:-1]), (prices, 99, branches), ((-1, *prices[1:]), point, branches)):
        assert not replace(proof, tree=tree).verify(f)
    assert not replace(proof, bound=proof.bound + 1).verify(f)
    for field, value in (("tree", (1, 2)), ("tree", ((0.5,), 0, ())), ("lemmas", [1]), ("lemmas", [["1"]])):
        with pytest.raises(ts.InputError, match="integers"):
            replace(proof, **{field: value})


def test_saved_proofs_verify_without_a_solver(tmp_path):
    paths = []
    for index, f in enumerate((branching_tree()[0], PLANTED)):
        ts.save(certificate := ts.certify(f, "or"), path := tmp_path / f"{index}.json")
        assert ts.load(path) == certificate
        paths.append(str(path))
    code = "import sys; sys.modules.update(highspy=None, pysat=None); import thelma_sym as ts"
    subprocess.run([sys.executable, "-c", f"{code}; assert all(ts.load(p).verify() for p in {paths})"], check=True)


def test_a_bound_stored_without_a_tree_or_lemmas_still_verifies(coloured):
    text = Path(__file__).with_name("bare_conflicts.json").read_text()
    f = "".join("0101100"[row.bit_count()] for row in range(64))
    assert ts.from_json(text).verify(f) and json.loads(ts.to_json(ts.from_json(text))) == json.loads(text)
    assert not ts.from_json(text.replace('"bound": 15', '"bound": 16')).verify(f)
    document = json.loads(ts.to_json(coloured))
    del document["lemmas"]
    assert ts.from_json(json.dumps(document)).verify(PLANTED)
    assert not ts.from_json(json.dumps(document | {"bound": coloured.bound + 1})).verify(PLANTED)


def test_every_sentence_about_a_bound_names_its_gate():
    f = "(a | b) & (c | d) & (e | f)"
    assert ts.synthesize(f, "or").statement == "the least number of hidden elements under OR is 4"
    assert ts.synthesize(f).statement == "the least number of hidden elements under OR or AND is 3"
    assert ts.synthesize(f, "or").proofs[0].statement == "a network under OR needs at least 4 hidden elements"
    loose = ts.synthesize("a ^ b ^ c ^ d", "threshold", effort=0)
    assert loose.statement.endswith("under a threshold element is at least 3 and at most 4")
    assert str(loose).splitlines()[0].endswith("at least 3 are needed under a threshold element")


def test_a_proof_matches_variables_by_name():
    found = ts.synthesize(ts.BooleanFunction.from_expr("a & ~b | c & d", "a b c d"), "or")
    assert found.verify(ts.BooleanFunction.from_expr("a & ~b | c & d", "d b a c"))
    assert not found.proofs[0].verify(ts.BooleanFunction.from_expr("b & ~a | c & d", "b a c d"))
    with pytest.raises(ts.InputError, match="variables"):
        found.proofs[0].verify("p & ~q | r & s")
