"""Real algebraic weights, against 300 digits of mpmath."""

import itertools
import pickle
import random

import pytest
import sympy
from oracles import cube
from sympy import CRootOf, GoldenRatio, Rational, cbrt, cos, pi, sin, sqrt, tan
from sympy.abc import a, b, x

import thelma_sym as ts
from thelma_sym import ThresholdElement

PLASTIC = CRootOf(x**3 - x - 1, 0)
#: Each has two weights and their sum, written so that sympy does not see the tie.
TIES = [
    (sqrt(2), sqrt(3), sqrt(5 + 2 * sqrt(6))),
    (1, GoldenRatio, GoldenRatio**2),
    (1, PLASTIC, PLASTIC**3),
    (cbrt(2 + sqrt(5)), 1, (3 + sqrt(5)) / 2),
    (cos(pi / 7), cos(3 * pi / 7), cos(2 * pi / 7) + Rational(1, 2)),
    (sin(pi / 7) ** 2, cos(pi / 7) ** 2, tan(pi / 7) * cos(pi / 7) / sin(pi / 7)),
    (1 / (sqrt(2) - 1), (1 - sqrt(2)) ** 3 + 7 * sqrt(2), 8 + 3 * sqrt(2)),
]


@pytest.mark.parametrize("tie", TIES, ids=range(len(TIES)))
@pytest.mark.parametrize(("shift", "table"), [(0, "0001"), (-1, "0001"), (1, "0000")])
def test_ties_and_near_ties(tie, shift, table):
    element = ThresholdElement(tie[:2], tie[2] + Rational(shift, 10**60))
    assert "".join(str(element(point)) for point in cube(2)) == table
    assert element.function.table == element.scaled_to_integers().function.table == table
    assert element.verify(table) and (~element).verify(~ts.as_function(table))


@pytest.mark.parametrize("seed", range(10))
def test_random_weights(seed):
    draw = random.Random(seed)
    roots = [1, sqrt(2), sqrt(3), sqrt(5 + 2 * sqrt(6)), Rational(1, 10**40) * cbrt(2)]
    weights = [draw.randint(-2, 2) * draw.choice(roots) + draw.choice(roots) for _ in range(6)]
    threshold = sum(draw.sample(weights, 3))
    *close, bound = (sympy.N(number, 300) for number in (*weights, threshold))
    wanted = [int(bool(sum(itertools.compress(close, point)) - bound > -(10.0**-200))) for point in cube(6)]
    element = ThresholdElement(weights, threshold)
    assert element.fires(cube(6)).tolist() == wanted
    assert element.function == ts.BooleanFunction.from_table(wanted)


def test_it_is_a_value_like_any_other():
    for tie in TIES:
        element = ThresholdElement(tie[:2], tie[2], "a b")
        assert element.weights == tie[:2] and element.threshold == tie[2]
        assert ts.from_json(ts.to_json(element)) == pickle.loads(pickle.dumps(element)) == element
        assert ts.from_json(ts.to_json(ts.Certificate("a & b", element))).verify()
    element = ThresholdElement([sqrt(2), 1 - sqrt(3)], 0.5 * sqrt(2), "a b")
    assert str(element) == "sqrt(2)*a + (1 - sqrt(3))*b >= sqrt(2)/2"
    assert ts.as_function(element.inequality) == element.function == ts.as_function(a & ~b)
    assert ThresholdElement.from_bipolar(*element.bipolar, "a b") == element
    assert ts.Network([element, ~element], "and").function.count() == 0


def test_a_tie_among_many_roots_of_few_primes():
    total = sum(map(sqrt, (2, 3, 5, 7, 11, 13)))
    assert ThresholdElement([total**2, -(total**2)], sympy.expand(total**2)).function.table == "0010"


def test_the_square_root_rule():
    populations = [1_000_003 * k + 7 * k**3 for k in range(1, 15)]
    quota = (sum(map(sqrt, populations)) + sqrt(sum(populations))) / 2
    sums = [0.0]
    for population in populations:
        sums += [total + population**0.5 for total in sums]
    bound = float(quota)
    assert min(abs(total - bound) for total in sums) > 1e-6
    assert ThresholdElement(map(sqrt, populations), quota).function.count() == sum(total > bound for total in sums)


def test_many_weights_with_few_roots():
    draw = random.Random(0)
    weights = [draw.randint(1, 999) + draw.randint(1, 999) * sqrt(2) for _ in range(60)]
    element = ThresholdElement(weights, sum(weights[:30]))
    points = [[1] * 30 + [0] * 30, *([draw.getrandbits(1) for _ in range(60)] for _ in range(50))]
    outputs = element.fires(points).tolist()
    assert outputs[0] and outputs == element.scaled_to_integers().fires(points).tolist()


@pytest.mark.parametrize(
    ("weight", "message"),
    [
        (pi, "algebraic"),
        (sympy.I, "algebraic"),
        (2 ** sqrt(2), "algebraic"),
        (cbrt(-2), "negative"),
        (1 / (sqrt(2) + sqrt(3) - sqrt(5 + 2 * sqrt(6))), "exactly zero"),
        (CRootOf(x**3 - x - 1, 1), "algebraic"),
        (x, "conditions and cases"),
        ("exp(1)", "must be a finite number"),
        ("sqrt(2, 3)", "cannot take"),
        ("CRootOf(x**2 - 2, 5)", "cannot take"),
        ("1/(1 - 1)", "weight"),
    ],
    ids=range(11),
)
def test_refusals(weight, message):
    with pytest.raises(ts.InputError, match=message):
        ThresholdElement([weight], 1)


@pytest.mark.parametrize("text", ["9**(9**9)", "((9**99)**99)**99", "sqrt(" * 200 + "2" + ")" * 200], ids=range(3))
def test_limits_on_text(text):
    with pytest.raises(ts.LimitExceeded):
        ThresholdElement([text], 1)


def test_a_weight_that_could_not_be_read_back_is_not_saved():
    with pytest.raises(ts.LimitExceeded, match="exponents"):
        ts.to_json(ts.ThresholdElement([2 ** sympy.Rational(1, 101)], 1))


def test_a_root_of_a_polynomial_in_an_inequality():
    assert ts.as_function(a + b >= PLASTIC).table == "0001"
    assert ts.as_function(PLASTIC * x + b > 1).table == "0101"


@pytest.mark.parametrize("threshold", [1000 - 2**23, -(10**30)])
def test_points_far_from_the_threshold(threshold):
    assert ThresholdElement([sqrt(2) * 2**20], threshold).fires([[0], [1]]).all()
    assert not ThresholdElement([-sqrt(2) * 2**20], -threshold).fires([[0], [1]]).any()
