import math
import random
from fractions import Fraction

import pytest
from oracles import defined, is_proof, random_weights, truth_vector
from sympy import Rational, oo, sqrt

import thelma_sym as ts
from thelma_sym import InputError, LimitExceeded


def samples(count, n, positive=False):
    """Threshold functions that are not constant, every other one with holes."""
    rng = random.Random(n)
    while count:
        weights, threshold = random_weights(rng, n)
        if positive:
            weights, threshold = list(map(abs, weights)), rng.randint(1, n * n)
        table = [rng.choice((v, v, "x")) if count % 2 else v for v in truth_vector(weights, threshold)]
        if {"0", "1"} <= set(table):
            count -= 1
            yield table


def hull_distance(values):
    """Bounds on the distance of the two hulls, by Gilbert's iteration in floating point."""
    import numpy as np

    true, false = (np.array([p for p in values if values[p] == side], float) for side in (1, 0))
    p, low = true[0] - false[0], 0
    for _ in range(1500):
        vertex = true[(true @ p).argmin()] - false[(false @ p).argmax()]
        low = max(low, vertex @ p / math.hypot(*p))
        if low > 0.99 * math.hypot(*p):
            break
        p += min(1, p @ (p - vertex) / ((p - vertex) @ (p - vertex))) * (vertex - p)
    return low, math.hypot(*p)


def test_known_margins():
    assert ts.margin("a") == Rational(1, 2) and ts.margin("a ^ b") == 0 and ts.margin("11") == oo
    for n in (2, 3, 9):
        assert ts.margin(ts.ThresholdElement([1] * n, 2)) == 1 / (2 * sqrt(n))
    assert ts.margin("0xxxxxx1") == sqrt(3) / 2
    assert ts.margin("a & b", ((1, 1), 2)) == 0 and ts.margin("a & b", ((3, 4), 2)) == Rational(-2, 5)
    assert is_proof(ts.widest_element("0110"), "0110") and is_proof(ts.widest_element("1x11"), "1x11")
    with pytest.raises(InputError, match="no plane"):
        ts.margin("a & b", ((0, 0), 1))


@pytest.mark.parametrize("table", [*samples(4, 3), *samples(4, 5)])
def test_the_widest_element_attains_the_distance_of_the_hulls(table):
    element, margin = ts.widest_element(table), ts.margin(table)
    low, high = hull_distance(defined(table))
    assert is_proof(element, defined(table)) and ts.margin(table, element) == margin
    assert low - 1e-9 <= 2 * float(margin) <= high + 1e-9 and high < 1.1 * low


def test_a_margin_whose_weights_outgrow_64_bits():
    rng = random.Random(0)
    points = [[rng.getrandbits(1) for _ in range(40)] for _ in range(36)]
    f = ts.PartialFunction.from_points(points[:18], points[18:])
    element = ts.widest_element(f)
    assert max(element.weights) > 2**64 and ts.margin(f, element) ** 2 == ts.margin(f) ** 2


def test_floating_point_proposals_change_no_margin(monkeypatch):
    tables = [*samples(4, 5), "01101001"]
    expected = list(map(ts.margin, tables))
    rng = random.Random(0)
    for forged in (
        lambda matrix, sides: None,
        lambda matrix, sides: [*sides, 1],
        lambda matrix, sides: [*(rng.randint(-1, 9) for _ in sides[1:]), 99, 1],
    ):
        monkeypatch.setattr("thelma_sym._backend.lp.nearest._rough_solution", forged)
        assert list(map(ts.margin, tables)) == expected


def test_novikoff_by_hand():
    # The widest plane through the origin is (2, 2, -3) for AND, (2, 2, -1) for OR, and (-2, 1) for NOT, each at 1/|w|.
    assert [ts.novikoff_bound(f) for f in ("a & b", "a | b", "~a", "a ^ b", "xxxx")] == [3 * 17, 3 * 9, 2 * 5, oo, 0]
    assert ts.novikoff_bound("a & b", rate="1/9") == 51 and ts.novikoff_bound("a & b", batch=True) == 4 * 51
    assert ts.novikoff_bound("a & b", start=((2000, 2000), 3000)) == 0


@pytest.mark.parametrize("table", [*samples(6, 2), *samples(8, 5)])
def test_the_perceptron_keeps_novikoffs_bound(table):
    rng, values = random.Random(0), defined(table)
    start = [rng.randint(-30, 30) for _ in next(iter(values))], rng.randint(-30, 30)
    for options in ({}, {"batch": True}, {"start": start, "rate": "1/3"}):
        run = ts.perceptron(table, order=rng.sample(list(values), len(values)), **options)
        assert run and run.mistakes <= ts.novikoff_bound(table, **options) < oo


@pytest.mark.parametrize(("n", "k", "factor"), [(8, 1, 2), (8, 3, 2), (10, 2, 3), (6, 2, Fraction(3, 2))])
@pytest.mark.parametrize("demotion", ["eliminate", "divide"])
def test_winnow_keeps_littlestones_bound_on_disjunctions(n, k, factor, demotion):
    table, options = truth_vector([0] * (n - k) + [1] * k, 1), {"factor": factor, "demotion": demotion}
    run, bound = ts.winnow(table, order=range(2**n)[::-1], **options), ts.littlestone_bound(table, **options)
    assert run and run.mistakes <= bound < oo
    assert demotion == "divide" or bound <= factor * k * (math.log(n / 2, factor) + 1) + 2


@pytest.mark.parametrize("table", list(samples(10, 5, positive=True)))
def test_winnow_keeps_littlestones_bound_with_division(table):
    run = ts.winnow(table, factor="31/30", threshold=5)
    assert run and run.mistakes <= ts.littlestone_bound(table, factor="31/30", threshold=5) < oo


def test_littlestones_bound_is_within_the_published_one():
    n, r = 7, 3  # at least r of n: delta is 1/r, and each weight 1/r
    bound = ts.littlestone_bound(ts.ThresholdElement([1] * n, r), factor=1 + Fraction(1, 2 * r), threshold=n)
    assert bound <= 8 * r**2 + (5 * r + 14 * r**2 * math.log(n)) * n / r


def test_littlestones_bound_takes_its_options_in_any_letter_case():
    assert ts.littlestone_bound("a & b", factor="3/2", demotion="Divide") == 36


def test_where_littlestones_proof_does_not_apply():
    assert ts.littlestone_bound("a & b", demotion="eliminate") == ts.littlestone_bound("a & b") == oo
    assert ts.littlestone_bound("a & ~b") == ts.littlestone_bound("a ^ b") == ts.littlestone_bound("0") == oo
    with pytest.raises(LimitExceeded):
        ts.littlestone_bound("a | b", factor="1.000000001", threshold=9)
