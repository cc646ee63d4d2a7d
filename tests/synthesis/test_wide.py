"""Functions that are given by weights or by logic, and have too many inputs for a search on their points."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from rules import total
from voting.bodies import lisbon, nice

import thelma_sym as ts


def optimum(f, output=None):
    found = ts.synthesize(f, output)
    assert found.is_optimal and found.verify(f)
    return found.lower_bound


def equal(a, b, bits):
    return " & ".join(f"~({a}{i} ^ {b}{i})" for i in range(bits))


def at_least(a, b, bits):
    text = "1"
    for i in range(bits):
        text = f"({a}{i} & ~{b}{i} | ~({a}{i} ^ {b}{i}) & {text})"
    return text


def is_sum(bits):
    f, carry = ts.as_function(True), ts.as_function(False)
    for i in range(bits):
        a, b, c = (ts.as_function(f"{name}{i}") for name in "abc")
        f, carry = f & ~(a ^ b ^ carry ^ c), a & b | carry & (a ^ b)
    return f & ~carry


@pytest.mark.parametrize(
    ("f", "output"),
    [
        (equal("a", "b", 12), None),
        (f"~({equal('a', 'b', 12)})", "or"),
        (f"{equal('a', 'b', 8)} & {equal('b', 'c', 8)}", "and"),
        (f"{equal('a', 'b', 12)} & (e | a1 & a2)", "and"),
        (f"{equal('a', 'b', 12)} & (e | d) & (c | a0)", "and"),
        (is_sum(5), "and"),
        (f"{at_least('a', 'b', 8)} & {at_least('b', 'c', 8)}", "and"),
    ],
    ids=["a = b", "a != b", "a = b = c", "one more condition", "two more", "a + b = c", "a >= b >= c"],
)
def test_comparisons_of_numbers_take_two_elements(f, output):
    assert optimum(f, output) == 2


def test_three_chambers_and_twenty_products():
    assert optimum(" & ".join(f"({total(chamber, 12)} >= 7)" for chamber in "abc"), "and") == 3
    assert optimum(" | ".join(f"a{i} & ~b{i}" for i in range(20)), "or") == 20


def test_the_dimension_of_rules_that_have_no_diagram():
    rng = random.Random(0)
    rules = [[rng.randint(1, 10**6) for _ in range(80)] for _ in range(4)]
    f = ts.Network([(weights, sum(weights) * 3 // 5) for weights in rules], "and").function
    assert optimum(f, "and") == 4 == optimum(~f, "or")


def test_a_refusal_under_one_gate_names_a_gate_that_works(monkeypatch):
    """As with the Lisbon rule, the network under OR is past the limit, so more effort would not help."""
    monkeypatch.setattr("thelma_sym.synthesis.or_search.MAX_ELEMENTS", 8)
    f = ts.as_function(" & ".join(f"(a{i} | b{i})" for i in range(6)))
    with pytest.raises(ts.LimitExceeded, match=r"at most 8 hidden elements.*'and' may need fewer") as refusal:
        ts.synthesize(f, "or", effort=0)
    assert "effort" not in str(refusal.value)
    assert ts.synthesize(f, "and", effort=0).verify(f)


def test_the_nice_rule_has_dimension_three():
    assert optimum(nice(), "and") == 3


def test_lifting_covers_a_union_of_weighted_rules():
    """The Lisbon rule in small: two large states block by their population, but only with a third state."""
    people = [90, 80, 70, *range(2, 20)]
    rule = ts.ThresholdElement(people, sum(people) - 145) | ts.ThresholdElement([1] * 21, 19)
    found = ts.synthesize(rule, "and")
    assert found.is_optimal and found.lower_bound == 3 and found.verify(rule)
    assert all(weight >= 0 for element in found.network.elements for weight in element.weights)
    points = np.random.default_rng(0).random((20000, 21)) < 0.8
    wins = (points @ people >= sum(people) - 145) | (points.sum(axis=1) >= 19)
    assert np.array_equal(found.network.fires(points), wins)


def test_a_wide_partial_function():
    names = [f"x{i}" for i in range(1, 31)]
    true = ts.BooleanFunction.from_expr(f"x1 & ({total('x', 30)} >= 20) | x2 & x3 & ({total('x', 30)} <= 5)", names)
    false = ts.BooleanFunction.from_expr(f"({total('x', 30)} <= 15) & ({total('x', 30)} >= 9)", names)
    assert optimum(ts.PartialFunction.from_sides(true, false), "or") == 2


def test_the_stored_certificate_shows_that_the_lisbon_rule_has_dimension_eight():
    certificate = ts.load(Path(__file__).parents[2] / "doc" / "lisbon.json")
    assert certificate.function == lisbon() and certificate.verify()
    assert certificate.statement == "the least number of hidden elements under AND is 8"
    proof = certificate.proof.proofs[0]
    for forgery in ({"lemmas": ()}, {"listed": proof.listed[1:]}, {"bound": 9}):
        assert not replace(proof, **forgery).verify(certificate.function)
