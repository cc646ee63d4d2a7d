"""Functions too wide for a table, against published values and against tables where both exist."""

import itertools
import pickle
import random
from fractions import Fraction
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rules import CANADA, SECURITY_COUNCIL, UNITED_STATES, hidden, majority, total

import thelma_sym as ts
from thelma_sym import BooleanFunction, ThresholdElement


def test_the_security_council():
    f = BooleanFunction.from_expr(SECURITY_COUNCIL)
    for element in (ts.realize(f), ts.minimal_element(f)):
        assert (element.weights, element.threshold) == ((1,) * 10 + (7,) * 5, 39)
    assert list(ts.shapley_shubik(f).values()) == [Fraction(4, 2145)] * 10 + [Fraction(421, 2145)] * 5
    assert (ts.influence(f, "p1"), ts.influence(f, "m1"), len(list(ts.minimal_true_points(f)))) == (848, 84, 210)


def test_canada():
    assert not ts.realize(CANADA) and ts.realize(CANADA).verify(CANADA)
    assert list(ts.shapley_shubik(CANADA).values()) == [Fraction(2, 15)] * 2 + [Fraction(11, 120)] * 8


def test_the_european_community_of_1958():
    council = ThresholdElement((4, 4, 4, 2, 2, 1), 12)
    assert list(ts.banzhaf(council).values()) == [Fraction(swings, 42) for swings in (10, 10, 10, 6, 6, 0)]
    assert list(ts.shapley_shubik(council).values()) == [Fraction(7, 30)] * 3 + [Fraction(3, 20)] * 2 + [0]


def test_the_united_states():
    f = BooleanFunction.from_expr(UNITED_STATES)
    proof = ts.realize(f)
    assert f.arity == 537 and not proof and proof.size == 2 and proof.verify(f)
    assert sorted(map(len, ts.symmetric_variables(f))) == [1, 1, 100, 435] and ts.strength_order(f) is None

    def at_least(k, n):
        return sum(comb(n, j) for j in range(k, n + 1))

    signed = at_least(218, 435) * (at_least(51, 100) + at_least(50, 100))
    assert f.count() == signed + 2 * at_least(290, 435) * at_least(67, 100)
    assert sum(next(ts.minimal_true_points(f))) in (270, 357)


@pytest.mark.parametrize("n", [30, 45])
def test_weights_are_recovered_from_the_function_alone(n):
    element = majority(n, 60)
    found = ts.realize(f := hidden(element))
    assert found.verify(f) and ts.equivalent(found, element) and sum(found.weights) <= 2 * sum(element.weights)


@settings(max_examples=8)
@given(st.integers(0, 999), st.sampled_from([3, 100, 10**7, 10**25]))
def test_weights_a_diagram_and_a_table_agree(seed, largest):
    element = majority(21, largest, seed)
    forms = element.function, hidden(element), BooleanFunction.from_int(element.function.bits, 21)
    for read in (hash, BooleanFunction.count, ts.chow_parameters, ts.strength_order, ts.shapley_shubik):
        assert read(forms[0]) == read(forms[1]) == read(forms[2])
    assert all(f == g for f, g in itertools.combinations(forms, 2))


def test_counts_past_many_words():
    element = majority(70, 12)
    assert ts.shapley_shubik(element) == ts.shapley_shubik(hidden(element))
    assert ts.shapley_shubik(majority(60, 2)) == ts.shapley_shubik(hidden(majority(60, 2)))
    assert ts.chow_parameters(element) == ts.chow_parameters(hidden(element))
    assert ts.chow_parameters(ThresholdElement([3] * 1001, 1502)) == (2 * comb(1000, 500),) * 1001 + (0,)


def test_comparing_elements():
    element, rng = majority(100, 100), random.Random(1)
    blurred = ThresholdElement(
        [200 * weight + rng.getrandbits(1) for weight in element.weights], 200 * element.threshold
    )
    assert ts.equivalent(element, blurred) and ts.distinguishing_point(element, blurred) is None
    stricter = ThresholdElement(element.weights, element.threshold + 1)
    point = ts.distinguishing_point(blurred, stricter)
    assert not ts.equivalent(blurred, stricter) and (element(point), stricter(point)) == (1, 0)


def test_a_wide_polynomial():
    f = BooleanFunction.from_polynomial(" + ".join(f"x{i}*x{i + 1}" for i in range(1, 60, 2)))
    assert (f.arity, f.degree, f.count()) == (60, 2, 2**59 - 2**29)
    assert BooleanFunction.from_polynomial(f.polynomial) == f == pickle.loads(pickle.dumps(f)) != ~f
    assert ts.influence(f, "x7") == 2**58 and not ts.is_unate(f) and ts.realize(f).verify(f)


def test_minimal_true_points_come_back_lazily():
    points = [tuple(int(i in chosen) for i in range(80)) for chosen in ({0, 79}, {3, 4, 50}, {0, 4})]
    assert sorted(ts.minimal_true_points(BooleanFunction.from_minimal_true_points(points))) == sorted(points)
    assert len(next(ts.prime_implicants(f"{total('x', 200)} >= 101"))) == 101


def test_limits_are_refused():
    rng = random.Random(1)
    tangle = BooleanFunction.from_polynomial(
        "+".join("*".join(f"x{rng.randrange(80)}" for _ in "abc") for _ in range(300))
    )
    assert tangle([1] * tangle.arity) in (0, 1)
    with pytest.raises(ts.LimitExceeded, match="nodes"):
        tangle.count()
    with pytest.raises(ts.LimitExceeded, match="truth table"):
        _ = majority(29, 9).function.table


def test_an_element_too_large_for_a_diagram(monkeypatch):
    monkeypatch.setattr("thelma_sym._backend.diagrams.manager.MAX_NODES", 1000)
    rule = majority(100, 10**30)
    padded = ThresholdElement([*(7 * weight for weight in rule.weights), 2, -1], 7 * rule.threshold - 4)
    assert ts.realize(padded) == ts.realize(padded.function) == ThresholdElement([*rule.weights, 0, 0], rule.threshold)
    assert ts.is_threshold(rule.function) and ts.is_regular(rule) and ts.is_unate(rule)
    assert (ts.polarity(padded, "x1"), len(ts.essential_variables(padded))) == (1, 100)
    point = next(ts.minimal_true_points(rule))
    assert rule(point) and not any(rule(*point[:i], 0, *point[i + 1 :]) for i in range(100) if point[i])


def test_many_variables_that_only_look_alike():
    f = BooleanFunction.from_expr(" | ".join(f"x{i} & y{i} & z{i}" for i in range(20)))
    assert [list(map(str, group)) for group in ts.symmetric_variables(f)] == [
        [v + str(i) for v in "xyz"] for i in range(20)
    ]
    assert not ts.is_symmetric(f)


def test_the_kernel_of_a_wide_function():
    assert ts.kernel_of(f"{total('x', 40)} >= 1") == (((0,) * 40,), 0)


def test_an_inequality_keeps_its_weights_if_smaller_ones_take_too_long(monkeypatch):
    element = ThresholdElement([3**i + 1 for i in range(22)], 3**21 // 2)
    assert sum(ts.realize(element).weights) < sum(element.weights) // 2
    monkeypatch.setattr("thelma_sym.realization.wide.QUICK_NODES", 1)
    found = ts.realize(element)
    assert found.verify(element) and 2 * found.weights[-1] == element.weights[-1]
