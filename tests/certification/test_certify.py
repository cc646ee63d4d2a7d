import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import cube, defined, random_weights, truth_vector
from rules import SECURITY_COUNCIL, total

import thelma_sym as ts
from thelma_sym.proofs import Leaf, LeastWeights, ShortestObstruction, Sides

OBJECTIVES = ("sum", "largest", "threshold")
FRACTIONAL = ts.ThresholdElement((29, 25, 19, 15, 12, 8, 3, 3), 53)
ISBELL = ts.ThresholdElement((38, 31, 31, 28, 23, 12, 11, 8, 6, 5, 3, 1), 99)
THREE_A_SIDE = ts.ThresholdElement(
    (14, 18, 24, 26, 27, 30, 31, 36, 37), 82
).function | ts.BooleanFunction.from_minterms(["100001001", "010010010", "001100100"], 9)


def listed(seed, count, n):
    rng = np.random.default_rng(seed)
    points, weights = rng.integers(2, size=(count, n)), rng.integers(-20, 21, n)
    values = 2 * points @ weights >= weights.sum()
    return ts.PartialFunction.from_points(points[values], points[~values])


@st.composite
def functions(draw):
    """Threshold functions with and without a fractional optimum, in any order and signs; and listed points."""
    rng = random.Random(draw(st.integers(0, 10**6)))
    if rng.random() < 0.4:
        return listed(rng.getrandbits(20), rng.randint(8, 40), rng.randint(5, 9))
    if rng.random() < 0.5:
        return ts.ThresholdElement(*random_weights(rng, rng.randint(2, 11))).function
    rule = rng.choice((FRACTIONAL, ISBELL))
    weights = [weight * rng.choice((1, -1)) for weight in rng.sample((*rule.weights, 0), rule.arity + 1)]
    return ts.ThresholdElement(weights, rule.threshold + sum(w for w in weights if w < 0)).function


@pytest.mark.parametrize(("rule", "least", "rational"), [(FRACTIONAL, 59, 57), (ISBELL, 197, 197)])
def test_published_least_sums(rule, least, rational):
    certificate = ts.certify(rule, "minimal")
    assert certificate.statement == f"over integer weights, the least sum of |w| is {least}"
    assert certificate.verify() and ts.weight_bound(rule).value == rational


@given(functions(), st.sampled_from(OBJECTIVES), st.booleans())
def test_the_certified_element_is_the_minimal_one(f, objective, symmetric):
    certificate = ts.certify(f, "minimal", objective, symmetric=symmetric)
    assert certificate.verify() and len(set(certificate.proof.bounds)) == 1
    assert certificate.witness == ts.minimal_element(f, objective, symmetric=symmetric)
    assert ts.from_json(ts.to_json(certificate)) == certificate


@settings(max_examples=40)
@given(functions(), st.data())
def test_forgeries_fail(f, data):
    document = ts.to_json(ts.certify(f, "minimal"))

    def verifies(change):
        forged = json.loads(document)
        change(forged["proof"])
        return ts.from_json(json.dumps(forged)).verify()

    def change_weight(proof):
        i = data.draw(st.integers(0, f.arity - 1))
        proof["weights"][i] = int(proof["weights"][i]) + data.draw(st.sampled_from((-1, 1)))

    def drop_leaf(proof):
        proof["tree"].remove(data.draw(st.sampled_from([node for node in proof["tree"] if "multipliers" in node])))

    assert verifies(lambda proof: None) and not verifies(change_weight)
    if least := int(json.loads(document)["proof"]["least"]):
        assert not verifies(drop_leaf)
        assert not verifies(lambda proof: proof.update(least=least - 1))


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_no_tree_proves_more_than_is_true(objective):
    """A worse element, claimed to be least with the tree of the true optimum."""
    proof = ts.certify(FRACTIONAL, "minimal", objective).proof
    value = {"sum": 114, "largest": 29, "threshold": 53}[objective]
    honest, forged = ((low, value) for low in (proof.bounds[0], proof.bounds[0] + 1))
    assert LeastWeights(FRACTIONAL, objective, honest, proof.tree, proof.symmetric).verify(FRACTIONAL)
    assert not LeastWeights(FRACTIONAL, objective, forged, proof.tree, proof.symmetric).verify(FRACTIONAL)


def test_any_finite_effort_is_taken():
    assert ts.certify("x001", "minimal", effort=1e308).proof.bounds == (2, 2)


def test_symmetry_is_checked():
    """If a and b were symmetric, b would weigh as much as a, and the sum would be 2."""
    leaf = Leaf(Sides({"01": 2}, {"00": 2}), (1, 0))
    assert LeastWeights(((1, 1), 1), "sum", (2, 2), [leaf], [[(0, 1), (1, 1)]]).verify("a | b")
    assert not LeastWeights(((1, 1), 1), "sum", (2, 2), [leaf], [[(0, 1), (1, 1)]]).verify("01x1")
    assert not LeastWeights(((0, 2), 1), "sum", (2, 2), [leaf], [[(0, 1), (1, 1)]]).verify("0101")


def test_a_statement_says_when_its_names_are_not_those_of_the_function():
    unnamed = ts.ThresholdElement((1, 0), 1)
    clashing = ts.Certificate(unnamed.function.rename(["y", "x1"]), unnamed, claim="threshold")
    assert clashing.verify()
    assert clashing.statement.endswith("realizes it (here x1, x2 stand for the function's y, x1, in that order)")
    for names in (["a", "b"], ["x1", "b"]):
        harmless = ts.Certificate(unnamed.function.rename(names), unnamed, claim="threshold")
        assert harmless.verify() and harmless.statement.endswith("x1 >= 1 realizes it")


def test_equal_weights_are_a_stated_condition():
    certificate = ts.certify(FRACTIONAL, "minimal", symmetric=True)
    assert certificate.statement == "over integer weights that are equal on {x7, x8}, the least sum of |w| is 68"
    unconditional = ts.from_json(ts.to_json(certificate).replace('"equal": true', '"equal": false'))
    assert certificate.verify() and not unconditional.verify()


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("f", [listed(3, 24, 40), SECURITY_COUNCIL, "0000", "1111", "x0xx", "xxxx", "1"], ids=range(7))
def test_wide_and_constant_functions(f, objective):
    certificate = ts.certify(f, "minimal", objective)
    assert certificate.verify() and "at most" not in certificate.statement


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("f", [FRACTIONAL, listed(4, 100, 16), listed(2, 30, 40)], ids=range(3))
def test_a_search_that_is_cut_short_states_its_bounds(f, symmetric):
    certificate = ts.certify(f, "minimal", symmetric=symmetric, budget=0)
    lower, upper = certificate.proof.bounds
    assert certificate.verify() and lower >= ts.weight_bound(f).value
    assert lower == upper or f"is at least {lower} and at most {upper}" in certificate.statement
    assert lower < upper or f is FRACTIONAL


def test_a_degree_past_the_limit_gives_its_bound():
    certificate = ts.certify(" | ".join(f"x{i} & x{i + 1}" for i in range(30)), "degree")
    assert certificate.statement.startswith("the threshold degree is at least 2 and") and certificate.verify()


def test_the_shortest_obstruction():
    wide = THREE_A_SIDE & f"{total('y', 25)} >= 25"
    for f in (THREE_A_SIDE, THREE_A_SIDE.table + "x" * 512, wide):
        certificate = ts.certify(f, "shortest")
        assert "has 3 points a side" in certificate.statement and certificate.verify() and not certificate
        assert ts.from_json(ts.to_json(certificate)) == certificate
    doubled = ts.Obstruction({"01": 2, "10": 2}, {"00": 2, "11": 2})
    assert [ShortestObstruction(doubled, (lower, 4)).verify("0110") for lower in (2, 3, 4)] == [True, False, False]


def test_the_checker_of_sums_agrees_with_the_search_whatever_its_weights():
    rng = random.Random(0)
    for _ in range(20):
        values = {point: rng.getrandbits(1) for point in rng.sample(cube(8), 17)}
        f = ts.PartialFunction.from_points(*([p for p in values if values[p] == side] for side in (1, 0)))
        if not (no := ts.shortest_obstruction(f)) and no.size < 6:
            twice = ts.Obstruction(*({p: 2 * k for p, k in s.items()} for s in (no.true_points, no.false_points)))
            weights = rng.choices(range(-5, 6), k=8)
            verdicts = [ShortestObstruction(twice, (no.size + k, twice.size), weights).verify(f) for k in (0, 1)]
            assert verdicts == [True, False]


@pytest.mark.parametrize("claim", ["threshold", "minimal", "degree", "shortest", "or", "and"])
def test_every_claim_states_prints_and_belongs_to_its_function(claim):
    for vector in ("0111100000110110", truth_vector((3, -2, 1, 1), 2), "0x11100x0011011x"):
        certificate = ts.certify(vector, claim)
        assert certificate.verify() and any(map(str.isdigit, certificate.statement))
        assert certificate.statement in str(certificate) and "Claim" in sympy.latex(certificate)
        assert ("where the function is defined" in certificate.statement) == (len(defined(vector)) < 16)
        assert not ts.Certificate("0" * 16, certificate.proof, claim=claim).verify()
    other = "and" if claim == "or" else "or"
    assert not ts.Certificate(certificate.function, certificate.proof, claim=other).verify()


def test_certificates_verify_where_no_solver_can_be_imported(tmp_path):
    claims = {"59": (FRACTIONAL, "minimal"), "197": (ISBELL, "minimal"), "3": (THREE_A_SIDE, "shortest")}
    claims |= {claim: ("0111100000110110", claim) for claim in ("threshold", "degree", "or", "and")}
    ts.save({name: ts.certify(*arguments) for name, arguments in claims.items()}, path := tmp_path / "proofs.json")
    script = (
        "import sys; sys.modules.update(highspy=None, pysat=None); import thelma_sym as ts\n"
        "assert all(certificate.verify() for certificate in ts.load(sys.argv[1]).values())"
    )
    environment = os.environ | {"PYTHONPATH": os.path.dirname(os.path.dirname(ts.__file__))}
    subprocess.run([sys.executable, "-c", script, path], check=True, env=environment)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ts.certify("a", "least"), "claim must be"),
        (lambda: ts.certify("a", "minimal", "max"), "objective must be"),
        (lambda: ts.certify("a", "degree", "largest"), "belong to the claim 'minimal'"),
        (lambda: LeastWeights(((1,), 1), "sum", 1, []), "bounds must be a pair"),
        (lambda: LeastWeights(((1,), 1), "sum", (1, 1), [Leaf(Sides(["1"], ["0"]), (-1,))]), "a multiplier"),
        (lambda: LeastWeights(((1,), 1), "sum", (1, 1), [Leaf(Sides({"1": 0.5}, []), ())]), "no branch or leaf"),
        (
            lambda: LeastWeights(ts.realize("a & b"), "sum", (1, 1), [Leaf(Sides(["11"], ["01"], "b a"), ())]),
            "in that order",
        ),
        (lambda: LeastWeights(((1, 1), 1), "sum", (1, 1), [], [[(0, 1), (0, 0)]]), "disjoint classes"),
        (lambda: LeastWeights(((1, 1), 1), "sum", (1, 1), [], [[(0,), (1,)]]), "lists of literals"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ts.InputError, match=message):
        call()


def test_the_bound_for_a_function_without_variables_has_latex():
    assert "at least 1" in sympy.latex(ts.certify("1", "or").proof.proofs[0])
