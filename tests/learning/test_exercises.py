"""Strict firing, real inputs, and Hebb's rule without a teacher."""

import pickle
import random
from fractions import Fraction

import pandas as pd
import plain_rules
import pytest
import sympy
from oracles import cube, defined, is_proof

import thelma_sym as ts
from thelma_sym import InputError

TABLES = ["".join(map(str, bits)) for bits in cube(8)]


def updates(run):
    return [(update.pass_number, update.point, [*update.weights, update.threshold]) for update in run.history]


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        ("perceptron", {}),
        ("perceptron", {"batch": True, "rate": Fraction(1, 3)}),
        ("winnow", {}),
        ("winnow", {"demotion": "eliminate", "start": ([1, 1, 2], 2)}),
    ],
)
def test_strict_firing_makes_the_plain_updates(rule, options):
    for table in TABLES[1::9]:
        run = getattr(ts, rule)(table, strict=True, max_passes=9, **options)
        assert updates(run) == list(getattr(plain_rules, rule)(defined(table), run.passes, strict=True, **options))
        assert all(run.last(x) == plain_rules.output(run.weights, run.threshold, x, strict=True) for x in cube(3))
        assert run.outcome == "out_of_budget" or is_proof(run.element or run.obstruction, table)


def test_a_strict_run_prints_its_own_inequality():
    run = ts.perceptron("a & b", strict=True)
    assert str(run).endswith("2*a + b > 2") and str(run.element) == "2*a + b >= 3" and "> 2" in sympy.latex(run)
    assert str(run.history).split()[-3:] == ["2", "1", "2"] and "strict=True" in repr(run)
    assert str(ts.dertouzos("a | b", strict=True)).endswith("2*a + 2*b > 1")
    assert not ts.hebb("0x1x", encoding="binary", bias=False, start=((-1, 0), 0), strict=True)
    assert ts.hebb("0x1x", encoding="binary", strict=True) and not ts.hebb("0x1x", encoding="binary")
    assert ts.pattern_associator(["0x1x"], encoding="binary", strict=True).biases == (0,)
    assert ts.littlestone_bound("a | b", strict=True) >= ts.winnow("a | b", strict=True).mistakes > 0


def test_a_weighted_sum_is_exact():
    assert ts.weighted_sum((1, 2, 3), (9.2, 0, 17)) == sympy.Rational("60.2")
    element = ts.ThresholdElement((1, "1/2"), 5, "a b")
    assert ts.weighted_sum(element, {"b": 3, "a": 0.5}) == ts.weighted_sum(element, pd.Series({"b": 4, "a": 0})) == 2
    assert ts.weighted_sum(((1, 2), 9), (1, 1)) == ts.weighted_sum(("1", "2"), (1, 1)) == 3
    with pytest.raises(InputError, match="3 weights for 2"):
        ts.weighted_sum((1, 2, 3), (1, 2))


@pytest.mark.parametrize("seed", range(12))
def test_the_perceptron_on_rational_points_ends_in_a_proof(seed):
    rng = random.Random(seed)
    size = 10**20 if seed == 3 else 9
    points = list({tuple(Fraction(rng.randint(-size, size), rng.choice((1, 2, 5))) for _ in "xy") for _ in range(5)})
    labels, options = [rng.getrandbits(1) for _ in points], {"batch": seed % 3 == 2, "strict": seed % 2 == 1}
    run = ts.perceptron(points, labels, rate="1/3", **options)
    plain = plain_rules.perceptron(dict(zip(points, labels)), min(run.passes, 4), rate="1/3", **options)
    assert all(
        own == theirs
        for own, theirs in zip(
            updates(ts.perceptron(points, labels, rate="1/3", max_passes=4, **options)), plain, strict=True
        )
    )
    if run:
        assert [plain_rules.output(run.element.weights, run.element.threshold, x) for x in points] == labels
        return
    sides = run.obstruction.true_points, run.obstruction.false_points
    sums = [sum((times * sympy.Matrix([*x, 1]) for x, times in side), sympy.zeros(3, 1)) for side in sides]
    assert sums[0] == sums[1] and run.obstruction.verify(points, labels) and not run.obstruction
    assert not run.obstruction.verify(points, [1 - label for label in labels])
    assert not ts.RealObstruction(sides[0], sides[1][1:]).verify(points, labels)


def test_rational_points_as_users_have_them():
    frame = pd.DataFrame({"size": [0.5, 1.5, 2.0], "age": [2, -1, 0.1]})
    run = ts.perceptron(frame, pd.Series([-1, 1, -1], index=[2, 0, 1]))
    assert run.last.names == ("size", "age") and run.weights == ts.perceptron(frame.to_numpy(), [1, 0, 0]).weights
    run = ts.perceptron([(0.5,), (0.5,)], [1, 0])
    assert run.outcome == "impossible" and pickle.loads(pickle.dumps(run)) == run == eval(
        repr(run), {name: getattr(ts, name) for name in ts.__all__}
    )


@pytest.mark.parametrize(
    ("points", "labels", "words"),
    [
        ([(1, 2), (1,)], [0, 1], "one number of coordinates"),
        ([(1, 2)], [0, 1], "1 points and 2 labels"),
        ([(1,), (2,)], [0, -1], "0 and 1, or -1 and 1"),
        ([(float("nan"),)], [1], "a coordinate"),
        ("a & b", [1], "must be a list"),
    ],
)
def test_bad_points(points, labels, words):
    with pytest.raises(InputError, match=words):
        ts.perceptron(points, labels)


def test_hebb_without_a_teacher():
    points, start = [(1, -2, 1.5, 0), (1, -0.5, -2, -1.5), (0, 1, -1, 1.5)], (1, -1, 0, 0.5)
    history = ts.unsupervised_hebb(points, start=start, output="bipolar")
    assert [update.target for update in history] == [1, -1, -1]
    assert [2 * weight for weight in history[-1].weights] == [2, -7, 9, 1]
    assert eval(repr(history), {name: getattr(ts, name) for name in ts.__all__}) == history
    linear = ts.unsupervised_hebb([(1, 2)], start=(1, 0), rate=0.5, output="linear", passes=2)
    assert [(update.target, update.weights[1]) for update in linear] == [
        (1, 1),
        (sympy.Rational(7, 2), sympy.Rational(9, 2)),
    ]
    assert [ts.unsupervised_hebb([(1,)], start=((1,), 1), strict=s)[0].weights for s in (False, True)] == [(2,), (1,)]


def test_points_and_targets_are_matched_by_their_labels():
    frame, targets = pd.DataFrame({"a": [1, 0], "b": [0, 1]}, index=[5, 6]), pd.Series([0, 1], index=[6, 5])
    rows = [frame.loc[5], frame.loc[6][::-1]]
    assert ts.perceptron(rows, [1, 0]) == ts.perceptron(frame, targets) == ts.perceptron(frame, pd.Series([1, 0]))
    assert repr(ts.perceptron(frame, targets)) == "<Run of 2 variables: converged>"
    for memory in (ts.pattern_associator(rows, [1, 0]), ts.pattern_associator(frame, targets)):
        assert memory.weights == ((2, -2),) and memory({"b": -1, "a": 1}) == (1,)
    for index in ([5, 5], [5, 7]):
        with pytest.raises(InputError, match="name each point once"):
            ts.perceptron(frame, pd.Series([0, 1], index=index))


def test_bad_arguments_of_constructors():
    for side in ([1], [((1,), 1, 2)], [((1, 2), 1)]):
        with pytest.raises(InputError):
            ts.RealObstruction(side, [((1,), 1)])
    with pytest.raises(InputError, match="as many runs"):
        ts.Associator(("y",), ())
    assert str(ts.RealObstruction([], []))


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("table", ["0", "1"])
def test_the_bound_of_winnow_without_inputs(table, strict):
    assert ts.littlestone_bound(table, strict=strict) == (0 if ts.winnow(table, strict=strict) else sympy.oo)
