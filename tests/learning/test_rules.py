import random
from fractions import Fraction

import plain_rules
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import cube, defined, fires, is_proof, random_weights, truth_vector, vectors

import thelma_sym as ts
from thelma_sym import InputError, LimitExceeded, PartialFunction, ThresholdElement

RULES = [ts.perceptron, ts.winnow, ts.hebb, ts.dertouzos]
RATES = [1, 3, Fraction(1, 2), Fraction(7, 10), Fraction(1, 10**30), 10**30]
tables = vectors(0, 4, "0011x").filter(lambda vector: set(vector) != {"x"}).map(list)


def updates(run):
    assert not run.history or run.history[-1].element == run.last
    return [(update.pass_number, update.point, list(update.element.exact)) for update in run.history]


def check(run, values):
    assert bool(run) == (run.outcome == "converged") == (run.element is not None)
    assert (run.outcome == "impossible") == (run.obstruction is not None)
    assert run.outcome == "out_of_budget" or is_proof(run.element or run.obstruction, values)


def listed(values):
    return PartialFunction.from_points(*([p for p in values if values[p] == side] for side in (1, 0)))


def larger_samples():
    """Tables of several blocks, with and without holes, and lists that are narrow and wide."""
    rng = random.Random(5)
    table = truth_vector(*random_weights(rng, 9))
    yield table, defined(table)
    table = "".join(rng.choice("01xx") for _ in range(512))
    yield table, defined(table)
    for n, size in ((20, 270), (70, 40)):
        weights = [rng.randint(0, 9) for _ in range(n)]
        points = sorted({tuple(rng.getrandbits(1) for _ in range(n)) for _ in range(size)})
        values = {point: fires(weights, sum(weights) // 2, point) for point in points}
        yield listed(values), values


def test_the_classroom_runs():
    assert ts.winnow("0001").element == ThresholdElement(("1/2", "1/2"), 1)
    assert ts.winnow("0111", demotion="eliminate").element == ThresholdElement((1, 1), 1)
    run = ts.perceptron("0001", start=((0, -1), 0), rate=1)
    assert (run.element, run.passes, run.updates) == (ThresholdElement((2, 1), 3), 7, 13)
    assert updates(run) == list(plain_rules.perceptron(defined("0001"), 99, ((0, -1), 0)))
    assert ts.perceptron("0001", start=((0, 2), 2), batch=True).element == ThresholdElement((2, 2), 3)
    assert ts.dertouzos("0000000000010011").element == ThresholdElement((6, 2, 6, 2), 13)


@given(tables, st.sampled_from(RATES), st.booleans(), st.randoms(use_true_random=True))
def test_perceptron_makes_the_plain_updates(table, rate, batch, rng):
    values, size = defined(table), rng.choice((3, 3, 2**62, 2**90))
    start = [Fraction(rng.randint(-size, size), rng.randint(1, 3)) for _ in next(iter(values))], rng.randint(-3, 3)
    order = rng.choice((None, rng.sample(list(values), len(values))))
    run = ts.perceptron(table, start=start, rate=rate, batch=batch, max_passes=12, order=order)
    check(run, values)
    values = {point: values[point] for point in order or values}
    assert updates(run) == list(plain_rules.perceptron(values, run.passes, start, rate, batch))


@given(
    tables,
    st.sampled_from([2, 3, Fraction(3, 2), Fraction(10**20 + 1, 10**20), 10**30]),
    st.sampled_from(["divide", "eliminate"]),
    st.randoms(use_true_random=True),
)
def test_winnow_makes_the_plain_updates(table, factor, demotion, rng):
    values = defined(table)
    start = rng.choice((None, ([Fraction(rng.randint(0, 4), 3) for _ in next(iter(values))], Fraction(5, 7))))
    run = ts.winnow(table, factor=factor, demotion=demotion, start=start, max_passes=12)
    check(run, values)
    assert updates(run) == list(plain_rules.winnow(values, run.passes, factor, demotion, start))


@pytest.mark.parametrize("excess", [0, 1, -1])
@pytest.mark.parametrize("table", ["xxxxxxx1", "xxxxxxx0"])
def test_winnow_decides_sums_that_rounding_cannot(table, excess):
    start = [Fraction(1, 3), Fraction(1, 3), Fraction(1, 3) + Fraction(excess, 10**40)], 1
    assert updates(ts.winnow(table, start=start)) == list(plain_rules.winnow(defined(table), 9, start=start))


@pytest.mark.parametrize(("f", "values"), list(larger_samples()), ids=["total", "holes", "narrow", "wide"])
def test_larger_samples_make_the_plain_updates(f, values):
    start = list(range(len(next(iter(values))))), "1/3"
    for options in ({}, {"batch": True}, {"start": start, "rate": "2/7"}):
        run = ts.perceptron(f, max_passes=2, **options)
        assert updates(run) == list(plain_rules.perceptron(values, run.passes, **options))
    for demotion in ("divide", "eliminate"):
        run = ts.winnow(f, max_passes=2, demotion=demotion)
        assert updates(run) == list(plain_rules.winnow(values, run.passes, demotion=demotion))


@pytest.mark.parametrize("demotion", ["divide", "eliminate"])
@pytest.mark.parametrize("factor", [2, 3, "11/10", 10**9])
def test_winnow_with_weights_that_vanish(factor, demotion):
    table = "0001001101100110"
    for start in (None, (["1/3", 0, "1/3", "1/3"], 1), ([1, 2**70, 1, 1], Fraction(1, 10**20))):
        run = ts.winnow(table, factor=factor, demotion=demotion, start=start, max_passes=60)
        assert updates(run) == list(plain_rules.winnow(defined(table), run.passes, factor, demotion, start))


@pytest.mark.parametrize("bits", range(52, 65, 2))
def test_sums_near_64_bits_do_not_overflow(bits):
    values, start = defined("0110100110010111"), ([2**bits, -(2**bits), 2**bits, 2**bits], 1)
    run = ts.perceptron(listed(values), start=start, rate=2 ** (bits - 2), max_passes=9)
    assert updates(run) == list(plain_rules.perceptron(values, run.passes, start, 2 ** (bits - 2)))


def test_wide_points_that_no_element_separates_are_impossible():
    rng = random.Random(0)
    values = {tuple(rng.getrandbits(1) for _ in range(110)): row % 2 for row in range(20)}
    values |= {(a, b, *[0] * 108): a ^ b for a, b in cube(2)}
    assert is_proof(ts.winnow(listed(values)).obstruction, values)


def test_weights_past_64_bits_stay_exact():
    big = 2**70
    run = ts.perceptron("0001", start=((big, -big), 0), rate=big + 1)
    assert updates(run) == list(plain_rules.perceptron(defined("0001"), 99, ((big, -big), 0), big + 1))
    assert run and run.element.threshold > 2**63
    assert ts.winnow("0111", threshold=big + 1).element.weights == (2 * big, 2 * big)
    assert ts.hebb("0001", rate=big + 1).element.bipolar == ((2 * big + 2,) * 2, -2 * big - 2)


@given(tables, st.sampled_from(RATES), st.sampled_from(["bipolar", "binary"]), st.booleans())
def test_hebb_makes_the_plain_updates(table, rate, encoding, bias):
    run = ts.hebb(table, rate=rate, encoding=encoding, bias=bias)
    check(run, defined(table))
    assert bool(run) == is_proof(run.last, defined(table))
    expected = [
        (1, point, [*(2 * x for x in w), sum(w) - b] if encoding == "bipolar" else [*w, -b])
        for _, point, (*w, b) in plain_rules.hebb(defined(table), rate, encoding, bias)
    ]
    assert updates(run) == expected


def test_hebb_adds_to_its_start():
    assert ts.hebb("1110", start=((1, 0), 5), encoding="binary").last == ThresholdElement((1, 0), 3)


@pytest.mark.parametrize("holes", [0, 0.3])
def test_dertouzos_makes_the_plain_updates(holes):
    rng, rounds = random.Random(2), 0
    for _ in range(40):
        table = "".join("x" if rng.random() < holes else value for value in truth_vector(*random_weights(rng, 6)))
        run = ts.dertouzos(table)
        check(run, table)
        for update, (_, _, (*c, bias)) in zip(run.history, plain_rules.dertouzos(defined(table), 99)):
            assert update.element == ThresholdElement.from_bipolar(c, bias).scaled_to_integers()
            rounds += 1
    assert rounds > 10


@pytest.mark.parametrize("rule", RULES)
def test_every_function_of_three_inputs(rule):
    runs = {table: rule(table) for table in ("".join(map(str, bits)) for bits in cube(8))}
    for table, run in runs.items():
        check(run, table)
    assert sum(run.outcome == "impossible" for run in runs.values()) == 256 - 104
    assert rule in (ts.winnow, ts.hebb) or all(run.outcome != "out_of_budget" for run in runs.values())


@given(vectors(4, 4), st.booleans())
def test_a_cycle_of_the_perceptron_is_an_obstruction(table, batch):
    run = ts.perceptron(table, batch=batch, max_passes=1000)
    check(run, table)
    assert run or "recur" in run.reason


def test_a_cycle_that_begins_late_is_found():
    run = ts.perceptron("0110", start=((900, -700), 5), max_passes=5000)
    assert run.passes > 200 and is_proof(run.obstruction, "0110")


def test_the_default_budget_asks_the_solver_and_a_given_one_does_not():
    table = "".join(random.Random(3).choices("01", k=2048))
    assert is_proof(ts.perceptron(table).obstruction, table)
    assert ts.perceptron(table, max_passes=2).outcome == "out_of_budget"


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (lambda: ts.winnow("0001", demotion="eliminate"), "cannot bring one back"),
        (lambda: ts.winnow("0"), "no weight to change"),
        (lambda: ts.winnow("~a"), "positive threshold"),
        (lambda: ts.winnow("a & ~b"), "not monotone"),
        (lambda: ts.hebb("a & b", encoding="binary"), "does not correct"),
        (lambda: ts.perceptron("a & b", max_passes=1), "raise max_passes"),
        (lambda: ts.dertouzos(truth_vector([13, 8, 5, 3, 2, 1, 1], 21), max_rounds=1), "raise max_rounds"),
    ],
)
def test_a_rule_that_fails_on_a_threshold_function_says_why(run, words):
    run = run()
    assert run.outcome == "out_of_budget" and words in run.reason and words in str(run)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("table", ["1", "-", "xxxx", "00", "0x0x"])
def test_constants_and_empty_samples(rule, table):
    check(run := rule(table), table)
    assert run.outcome != "impossible" and str(run.history)


def test_a_start_is_matched_by_name():
    start = ThresholdElement((-1, 0), 0, "b a")
    assert ts.perceptron("a & b", start=start) == ts.perceptron("a & b", start=((0, -1), 0))


@pytest.mark.parametrize(
    ("rule", "options", "words"),
    [
        (ts.perceptron, {"rate": 0}, "rate must be greater than 0"),
        (ts.perceptron, {"rate": "-1/2"}, "rate must be greater than 0"),
        (ts.perceptron, {"rate": float("nan")}, "rate must be a finite"),
        (ts.perceptron, {"start": ((1, 2, 3), 0)}, "3 weights for 2"),
        (ts.perceptron, {"start": (1, 2, 3)}, "pair"),
        (ts.perceptron, {"start": ThresholdElement((1, 2), 0, "c d")}, "has the variables"),
        (ts.perceptron, {"max_passes": 0}, "max_passes"),
        (ts.perceptron, {"batch": "no"}, "batch must be"),
        (ts.perceptron, {"order": [0, 1, 2, 2]}, "each of the 4"),
        (ts.perceptron, {"order": 3}, "order must be"),
        (ts.winnow, {"factor": 1}, "greater than 1"),
        (ts.winnow, {"demotion": "zero"}, "'divide' or 'eliminate'"),
        (ts.winnow, {"threshold": 0}, "greater than 0"),
        (ts.winnow, {"start": ((1, -1), 1)}, "at least 0"),
        (ts.winnow, {"start": ((1, 1), 1), "threshold": 1}, "not both"),
        (ts.hebb, {"rate": 0}, "greater than 0"),
        (ts.hebb, {"encoding": []}, "encoding must be"),
        (ts.dertouzos, {"max_rounds": 1.5}, "max_rounds"),
    ],
)
def test_bad_input(rule, options, words):
    with pytest.raises(InputError, match=words):
        rule("a & b", **options)


@pytest.mark.parametrize("rule", RULES)
def test_too_many_rows(rule):
    with pytest.raises(LimitExceeded):
        rule(ThresholdElement([1] * 40, 20))
