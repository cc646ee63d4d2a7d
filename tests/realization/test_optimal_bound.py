import pickle
import random
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from oracles import defined, is_proof, random_weights, structures, truth_vector, vectors
from rules import SECURITY_COUNCIL

import thelma_sym as ts


def proves(bound, values):
    """Weak duality, in plain fractions."""
    *weights, threshold = (Fraction(str(x)) for x in (*bound.element.weights, bound.element.threshold))
    for point, value in values.items():
        excess = sum(w * x for w, x in zip(weights, point)) - threshold
        if not (excess >= 0 if value else excess <= -1):
            return False
    sums = []
    for side, value in ((bound.true_points, 1), (bound.false_points, 0)):
        if any(times <= 0 or values[point] != value for point, times in side.items()):
            return False
        sums.append([sum(Fraction(str(t)) * (1, *p)[i] for p, t in side.items()) for i in range(len(weights) + 1)])
    total = sum(map(abs, weights))
    return sums[0][0] == sums[1][0] == total == bound.value and all(abs(a - b) <= 1 for a, b in zip(*sums))


def test_a_fractional_optimum():
    vector = truth_vector((29, 25, 19, 15, 12, 8, 3, 3), 53)
    bound = ts.weight_bound(vector)
    assert bound.value == 57 and bound.element.weights[0] == sympy.Rational(29, 2)
    assert proves(bound, defined(vector)) and bound.verify(vector)


@given(structures(high=7, largest=5))
def test_total_functions(structure):
    vector = truth_vector(*structure)
    bound = ts.weight_bound(vector)
    assert proves(bound, defined(vector)) and bound.verify(vector)
    assert bound.element == ts.minimal_element(vector)


@given(vectors(high=4, alphabet="01xxx"))
def test_partial_functions(vector):
    f = ts.PartialFunction.from_table(vector)
    bound = ts.weight_bound(f)
    assert (proves(bound, defined(vector)) if bound else is_proof(bound, vector)) and bound.verify(f)


def test_listed_points_with_repeated_columns():
    rng = random.Random(0)
    weights, threshold = random_weights(rng, 60)
    points = [tuple(rng.choices((0, 1), k=60)) for _ in range(25)]
    values = {(*p, p[0], 1 - p[1], 1): int(sum(w * x for w, x in zip(weights, p)) >= threshold) for p in points}
    f = ts.PartialFunction.from_points(*([p for p in values if values[p] == side] for side in (1, 0)))
    assert proves(ts.weight_bound(f), values)


def test_rules_without_a_table():
    bound = ts.weight_bound(SECURITY_COUNCIL)
    assert bound.value == 45 and bound.verify(SECURITY_COUNCIL)
    wide = ts.ThresholdElement([5] * 12 + [-3] * 10 + [2] * 15, 30)
    assert ts.weight_bound(wide).verify(wide)


def test_forged_bounds_are_rejected():
    f = ts.BooleanFunction.from_expr("a & (b | c)")
    bound = ts.weight_bound(f)
    true, false, element = dict(bound.true_points), dict(bound.false_points), bound.element
    assert ts.WeightBound(true, false, element).verify(f.over("c a b"))
    doubled = [{point: 2 * times for point, times in side.items()} for side in (true, false)]
    halved = [{point: Fraction(times, 2) for point, times in side.items()} for side in (true, false)]
    forgeries = [
        (*doubled, ts.ThresholdElement((4, 2, 2), 6, "a b c")),  # the difference exceeds 1
        (true, false, ts.ThresholdElement((4, 2, 2), 6, "a b c")),  # the sum is not the bound
        (*halved, ts.ThresholdElement((1, "1/2", "1/2"), "3/2", "a b c")),  # the margin is 1/2
        (true, false, ts.ThresholdElement((1, 2, 1), 3, "a b c")),  # another function
        (false, true, element),
        (true, {**false, (0, 0, 0): 1}, element),
    ]
    assert not any(ts.WeightBound(*forgery).verify(f) for forgery in forgeries)
    assert str(ts.WeightBound(*forgeries[0])).startswith("Not a proof")
    with pytest.raises(ts.InputError, match="positive multiplier"):
        ts.WeightBound({(1, 1, 1): -1}, false, element)
    with pytest.raises(ts.InputError, match="variables"):
        bound.verify("p & q")


def test_a_bound_is_a_value():
    bound = ts.weight_bound(ts.PartialFunction.from_points(["110", "011", "101"], ["000"], ["a_b%", "<b>", "c"]))
    assert bound.value == sympy.Rational(3, 2)
    rebuilt = eval(repr(bound), {"WeightBound": ts.WeightBound, "ThresholdElement": ts.ThresholdElement})
    assert len({bound, rebuilt, pickle.loads(pickle.dumps(bound))}) == 1
    assert r"\%" in sympy.latex(bound) and r"\frac{1}{2}" in bound._repr_latex_()
    assert repr(ts.weight_bound(ts.ThresholdElement([1] * 41, 20))).startswith("<WeightBound of 41 variables")
