import itertools
import pickle
import random
from dataclasses import replace

import pytest
import sympy
from oracles import defined, is_proof

import thelma_sym as ts

PARITY = "01101001"
# Few pairs of its true points conflict, so its bound comes from a colouring.
BAND = ts.Network(
    [
        ((2, -2, -1, -2, -1, -2, -3, -2), -2),
        ((0, -4, 3, 3, -3, -4, 4, -2), 2),
        ((3, 3, 0, 3, -3, 0, -2, 1), 6),
        ((0, -3, 4, 1, -4, -1, 1, 1), 3),
    ]
).function


@pytest.fixture(scope="module")
def coloured():
    return ts.synthesize(BAND, "or").proofs[0]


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
    assert coloured.bound >= 3 and not coloured.is_pairwise and coloured.verify(BAND)
    values, groups = defined(BAND.table), []
    for obstruction in coloured.obstructions(BAND):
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
    assert not replace(coloured, bound=coloured.bound + 2).verify(BAND)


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
