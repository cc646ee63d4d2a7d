import itertools
import random
from fractions import Fraction

import numpy as np
import pytest
import sympy
from oracles import cube, defined, fires, random_weights, truth_vector
from sympy import EmptySet, Interval, Rational, oo

import thelma_sym as ts
from thelma_sym import InputError, LimitExceeded

w1, w2, w3, T = sympy.symbols("w1 w2 w3 T")
TABLES = ["".join(map(str, bits)) for bits in cube(8)]
THRESHOLD = {truth_vector(w, t) for w in itertools.product(range(-2, 3), repeat=3) for t in range(-5, 7)}


def extensions(values):
    """The threshold functions of three inputs that have these values."""
    return {table for table in THRESHOLD if all(table[4 * a + 2 * b + c] == str(v) for (a, b, c), v in values.items())}


def eliminated(values, n, unknown, given, strict=False):
    """The range by Fourier and Motzkin's elimination. A row says: coefficients.(w, T, 1) >= 0, or > 0 if strict."""
    rows = set()
    for point, value in values.items():
        row = [(2 * value - 1) * x for x in (*point, -1)]
        constant = sum(row[i] * Fraction(number) for i, number in given.items())
        rows.add(((*(0 if i in given else a for i, a in enumerate(row)), constant), strict or not value))
    for i in set(range(n + 1)) - {unknown}:
        rows = {row for row in rows if not row[0][i]} | {
            (tuple(x * -b[i] + y * a[i] for x, y in zip(a, b)), s or t)
            for (a, s), (b, t) in itertools.product(rows, rows)
            if a[i] > 0 > b[i]
        }
    if any(not row[unknown] and (row[-1] < 0 or (strict and not row[-1])) for row, strict in rows):
        return EmptySet
    low = max(((Fraction(-r[-1], r[unknown]), s) for r, s in rows if r[unknown] > 0), default=(-oo, True))
    high = max(((Fraction(r[-1], r[unknown]), s) for r, s in rows if r[unknown] < 0), default=(-oo, True))
    return Interval(low[0], -high[0], low[1], high[1])


def test_one_relation_a_row():
    system = ts.inequalities("0x1x0011")
    assert list(system) == [sympy.Lt(0, T), w2 >= T, w1 < T, w1 + w3 < T, w1 + w2 >= T, w1 + w2 + w3 >= T]
    assert system.points == tuple(defined("0x1x0011")) and system.unknowns == (w1, w2, w3, T)
    assert system[-1] == system[5] and system[1:3] == (w2 >= T, w1 < T)
    assert sympy.And(*system).subs({w1: 0, w2: 1, w3: 0, T: 1})
    with pytest.raises(IndexError):
        system[6]


def test_wide_points_need_no_table():
    f = ts.PartialFunction.from_points([[1] + [0] * 98 + [1]], [[0] * 100])
    assert ts.inequalities(f)[1] == (w1 + sympy.Symbol("w100") >= T)
    assert ts.weight_range(f, "w1", {"w100": 2}) == Interval.open(-2, oo)


def test_the_irredundant_system_has_the_same_solutions_and_no_row_to_spare():
    rng = random.Random(0)
    partial = ["".join(rng.choice((value, value, "x")) for value in rng.choice(TABLES)) for _ in range(40)]
    for table in [*sorted(THRESHOLD), *TABLES[::9], *partial]:
        values = defined(table)
        kept = {point: values[point] for point in ts.inequalities(list(table), irredundant=True).points}
        assert extensions(kept) == extensions(values)
        for point in kept:
            assert extensions({p: value for p, value in kept.items() if p != point}) > extensions(values)


@pytest.mark.parametrize("weights", [(5, -3, 3, 2, 0, -1), (8, 5, -3, 2, 1, 1), (1, 1, -1, 1, 1, 1)])
def test_the_irredundant_rows_are_those_that_can_change_alone(weights):
    table = truth_vector(weights, sum(weights) // 2 + 1)
    changed = (table[:r] + "10"[int(table[r])] + table[r + 1 :] for r in range(64))
    expected = tuple(itertools.compress(cube(6), map(ts.is_threshold, changed)))
    assert ts.inequalities(table, irredundant=True).points == expected
    assert ts.inequalities(ts.PartialFunction.from_table(table), irredundant=True).points == expected


@pytest.mark.parametrize("structure", [((34, 26, 17, 17, 12, 10), 78), ((50, 49, 41, 41, 28, 26, 25), 142)])
def test_rows_that_only_a_linear_program_tells_apart(structure):
    table = truth_vector(*structure)
    changed = (table[:r] + "10"[int(table[r])] + table[r + 1 :] for r in range(len(table)))
    expected = tuple(itertools.compress(cube(len(structure[0])), map(ts.is_threshold, changed)))
    assert ts.inequalities(table, irredundant=True).points == expected


def test_the_classroom_ranges():
    assert ts.weight_range("0100", "w1", given={"T": 7, "w2": 10}) == Interval.open(-oo, -3)
    assert ts.weight_range("0100", w2, {T: 7}) == Interval(7, oo)
    assert ts.weight_range("0100", "T") == Interval.open(0, oo)
    assert ts.weight_range("0100", "w1", {"T": 7, "w2": 6}) is EmptySet
    assert ts.weight_range("0110", "w1") is EmptySet
    assert ts.weight_range("xxxx", "w1") == sympy.Reals
    assert ts.weight_range("0001", "w1", {"T": 0.8, "w2": 0.7}) == Interval.Ropen(Rational(1, 10), Rational(4, 5))
    assert ts.weight_range("0001", "w1", {"T": 10**40 + 1, "w2": 10**40}) == Interval.Ropen(1, 10**40 + 1)


@pytest.mark.parametrize("exact_unknowns", [0, 36])
def test_ranges_agree_with_elimination(exact_unknowns, monkeypatch):
    monkeypatch.setattr("thelma_sym._backend.lp.solver.EXACT_UNKNOWNS", exact_unknowns)
    rng, kinds = random.Random(1), set()
    for _ in range(50):
        weights, threshold = random_weights(rng, 3)
        table = [
            rng.choice((value, value, value, "x")) if _ % 2 else value for value in truth_vector(weights, threshold)
        ]
        unknown, *others = rng.sample(range(4), rng.randint(1, 4))
        given = {i: [*weights, threshold][i] + Fraction(rng.randint(-6, 6), 2) for i in others}
        names = "w1", "w2", "w3", "T"
        found = ts.weight_range(table, names[unknown], {names[i]: value for i, value in given.items()})
        assert found == eliminated(defined(table), 3, unknown, given)
        strictly = ts.weight_range(table, names[unknown], {names[i]: value for i, value in given.items()}, strict=True)
        assert strictly == eliminated(defined(table), 3, unknown, given, strict=True)
        kinds.add(found is EmptySet or (bool(found.left_open), bool(found.right_open)))
    assert len(kinds) == 4


def test_floating_point_proposals_change_no_range(monkeypatch):
    rng = random.Random(3)
    weights, threshold = random_weights(rng, 7)
    table = [rng.choice((value, "x", "x")) for value in truth_vector(weights, threshold)]
    given = {"w2": weights[1] * 10**30, "T": threshold * 10**30 - 1}
    expected = ts.weight_range(table, "w1", given)
    assert expected.measure > 0
    monkeypatch.setattr("thelma_sym._backend.lp.solver.EXACT_UNKNOWNS", 0)
    assert ts.weight_range(table, "w1", given) == expected


def test_the_strict_convention():
    assert list(ts.inequalities("~a & b", strict=True)) == [sympy.Lt(0, T), w2 > T, w1 < T, w1 + w2 < T]
    assert list(ts.inequalities("a & b", irredundant=True, strict=True)) == [w2 < T, w1 < T, w1 + w2 > T]
    assert ts.weight_range("~a & b", "w2", {"T": 7}, strict=True) == Interval.open(7, oo)
    assert ts.weight_range("~a & b", "w1", {"T": 7, "w2": 10}, strict=True) == Interval.open(-oo, -3)
    assert ts.weight_range("~a & b", "w1", {"T": 7, "w2": 7}, strict=True) is EmptySet
    assert ts.contradiction("a ^ b", strict=True).sums == (w1 + w2 > 2 * T, w1 + w2 < 2 * T)
    assert ">=" not in str(ts.contradiction("a ^ b", strict=True))
    for f in ("0100", "-100"):
        wrong = ts.wrong_rows(f, ((0, 7), 7), strict=True)
        assert wrong == {(0, 1): w2 > T, (1, 1): w1 + w2 < T} and str(wrong).count("7 = 7") == 2
        assert not ts.wrong_rows(f, ((-4, 10), 7), strict=True)


@pytest.mark.parametrize(
    ("unknown", "given", "words"),
    [
        ("w3", None, "which are w1, w2, T"),
        (0, None, "never a position"),
        ("w1", {"w1": 1}, "also in given"),
        ("w1", {"t": 1}, "not one of the unknowns"),
        ("w1", {"T": "x"}, "the given T"),
        ("w1", {"T": 1, T: 2}, "keep one"),
        ("w1", [1, 2], "must map"),
    ],
)
def test_bad_ranges(unknown, given, words):
    with pytest.raises(InputError, match=words):
        ts.weight_range("0001", unknown, given)


def test_wrong_rows():
    wrong = ts.wrong_rows("0010", ts.ThresholdElement((6, 1.2), 4.5))
    assert wrong == {(1, 1): w1 + w2 < T} and (1, 0) not in wrong and (1,) not in wrong and "11" not in wrong
    assert not ts.wrong_rows("0010", ((6, -2), 4.5))
    rng = random.Random(2)
    for alphabet in ("01", "01x") * 5:
        table, (weights, threshold) = rng.choices(alphabet, k=16), random_weights(rng, 4, 2**70)
        expected = [point for point, value in defined(table).items() if fires(weights, threshold, point) != value]
        assert list(ts.wrong_rows(table, (weights, threshold))) == expected
    with pytest.raises(InputError, match="1 weights for 2"):
        ts.wrong_rows("0010", ((1,), 0))


@pytest.mark.parametrize(
    "f", ["0110", "a & b | c & d", ts.Obstruction({"100": 1, "010": 1, "001": 1}, {"000": 2, "111": 1})]
)
def test_a_contradiction_adds_up(f):
    proof = ts.contradiction(f)
    for total in proof.sums:
        terms = [(times, row) for times, row in zip(proof.multipliers, proof) if row.rel_op == total.rel_op]
        assert sum(times * (row.lhs - row.rhs) for times, row in terms) == total.lhs - total.rhs
    assert proof.sums[1] == ~proof.sums[0] and proof[:1] == (proof[0],)


@pytest.mark.parametrize("f", ["0001", ts.Obstruction(["01", "10"], ["00"]), ts.Obstruction(["01"], ["10"])])
def test_no_contradiction_without_a_proof(f):
    with pytest.raises(InputError):
        ts.contradiction(f)


def test_limits():
    with pytest.raises(LimitExceeded):
        ts.inequalities(ts.ThresholdElement([1] * 30, 9))
    wide = ts.PartialFunction.from_points([[1] * 300], [[0] * 300])
    with pytest.raises(LimitExceeded):
        ts.weight_range(wide, "T")
    assert ts.margin(wide) == sympy.sqrt(300) / 2
    with pytest.raises(LimitExceeded):
        ts.margin(ts.PartialFunction.from_points(np.eye(300, dtype=int), [[0] * 300]))


@pytest.mark.parametrize("f", ["0001", "-001"])
def test_wrong_rows_of_irrational_weights(f):
    assert not ts.wrong_rows(f, (["sqrt(2)", 1], 2))
    on_the_plane = (["sqrt(2)", 1], "sqrt(2) + 1")
    assert not ts.wrong_rows(f, on_the_plane) and list(wrong := ts.wrong_rows(f, on_the_plane, strict=True)) == [(1, 1)]
    assert "sqrt(2) = " in str(wrong) and "sqrt(2) = " in wrong._repr_html_()
    assert list(ts.wrong_rows(f, (["sqrt(5)", 1], 2))) == [(1, 0)]
