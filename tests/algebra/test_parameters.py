"""conditions and cases against brute force, on grids that hold the boundaries."""

import itertools
import random

import pytest
import sympy
from oracles import cube
from sympy import And, Eq, Rational, sqrt, symbols

import thelma_sym as ts

r, s, t = symbols("r s t")
HALVES = [Rational(k, 2) for k in range(-5, 6)]


def table_at(structure, values):
    """The truth vector at some values of the symbols, by sympy's own arithmetic."""
    *weights, threshold = (sympy.S(x).xreplace(values) for x in (*structure[0], structure[1]))
    surpluses = (sympy.expand(sum(itertools.compress(weights, point)) - threshold) for point in cube(len(weights)))
    return "".join(str(int(bool(surplus >= 0))) for surplus in surpluses)


def check_on_grid(structure, grid):
    found = ts.cases(structure)
    assert len({f for _, f in found}) == len(found)
    wanted = {f.table: ts.conditions(f, structure) for _, f in found}
    for values in grid:
        table = table_at(structure, values)
        assert [f.table for condition, f in found if condition.xreplace(values)] == [table]
        assert [other for other, condition in wanted.items() if condition.xreplace(values)] == [table]
    return found


@pytest.mark.parametrize("seed", range(4))
def test_linear_forms(seed):
    draw = random.Random(seed)
    *weights, threshold = (draw.randint(-1, 1) * s + draw.randint(-1, 1) * t + draw.randint(-1, 1) for _ in range(4))
    check_on_grid((weights, threshold), [{s: x, t: y} for x in HALVES[2:-2] for y in HALVES[3:-3]])


@pytest.mark.parametrize("seed", range(3))
def test_polynomials(seed):
    draw = random.Random(seed)
    *weights, threshold = (sum(draw.randint(-2, 2) * t**k for k in range(3)) for _ in range(4))
    forms = [sum(itertools.compress(weights, point)) - threshold for point in cube(3)]
    roots = [root for form in forms for root in sympy.solve(form, t) if root.is_real]
    check_on_grid((weights, threshold), [{t: value} for value in (*HALVES, *roots)])


def test_cases_change_at_the_golden_ratio():
    golden = (1 + sqrt(5)) / 2
    found = check_on_grid(([1, t, t**2], 1 + t), [{t: x} for x in (*HALVES, golden, 1 - golden)])
    assert found[-1] == (t >= golden, ts.as_function("01010111"))


def test_a_case_may_be_one_point_or_several_intervals():
    assert ts.cases(([-((t**2 - 2) ** 2)], 0))[1][0] == Eq(t, -sqrt(2)) | Eq(t, sqrt(2))
    assert ts.conditions("a", ([t**2], 1)) == (t <= -1) | (t >= 1)
    root = sympy.CRootOf(t**3 - t - 1, 0)
    assert ts.conditions("11", ([t**3 - t - 1], 0)) == (t >= root)
    assert [f.table for _, f in ts.cases(([t**3 - t - 1, 1 + t - t**3], 0))] == ["1101", "1111", "1011"]


def test_one_symbol_among_roots():
    tie = sqrt(5 + 2 * sqrt(6))
    assert ts.conditions("a & b", ([sqrt(2), sqrt(3)], t)) == And(t > sqrt(3), t <= sqrt(2) + sqrt(3))
    assert len(ts.cases(([sqrt(2), sqrt(3), tie], t))) == 8


@pytest.mark.parametrize(("n", "count"), [(0, 2), (1, 4), (2, 14), (3, 104), (4, 1882)])
def test_free_weights_give_all_threshold_functions(n, count):
    found = ts.cases((symbols(f"w1:{n + 1}"), symbols("T")))
    assert len({f for _, f in found}) == len(found) == count
    for condition, f in found[:: 1 + count // 12]:
        assert set(And.make_args(condition)) == {facet.canonical for facet in ts.weight_cone(f).facets}


def test_no_part_of_a_condition_can_be_left_out():
    grid = [dict(zip((s, t), point)) for point in itertools.product([Rational(k, 4) for k in range(-8, 13)], repeat=2)]
    for condition, _ in ts.cases(([s, t, -t], 1))[::3]:
        parts = And.make_args(condition)
        patterns = {tuple(bool(part.xreplace(values)) for part in parts) for values in grid}
        assert all(tuple(i != j for j in range(len(parts))) in patterns for i in range(len(parts))), condition


def test_a_strict_inequality_may_remove_only_a_corner():
    assert ts.conditions("1110", ([-s, -t], -s - t)) == sympy.false
    f = ts.PartialFunction.from_points(["100", "010"], ["001"])
    assert ts.conditions(f, ([s, t, -s - t], 0)) == And(s >= 0, t >= 0, s + t > 0)


def test_conditions():
    assert ts.conditions("a & b", ([1, 1], t)) == (t > 1) & (t <= 2)
    assert ts.conditions("a ^ b", ([r, s], t)) is sympy.false
    assert ts.conditions("xxxx", ([r, s], t)) is ts.conditions("a & b", ([1, 1], 2)) is sympy.true
    assert ts.conditions("a & ~b", ({"b": t, "a": 0.1}, 0.1)) == (t < 0)
    nice = [29] * 4 + [27] * 2 + [14, 13] + [12] * 5 + [10] * 3 + [7] * 5 + [4] * 5 + [3]
    assert ts.conditions(ts.ThresholdElement(nice, 255), (nice, t)) == (t > 254) & (t <= 255)
    sparse = ts.PartialFunction.from_points([[1] * 50], [[1] * 20 + [0] * 30])
    assert ts.conditions(sparse, ([t] * 50, 100)) == (t >= 2) & (t < 5)


def test_assumptions_narrow_the_range():
    p, q = symbols("p q", positive=True)
    assert [condition for condition, _ in ts.cases(([p], 0))] == [sympy.true]
    assert [condition for condition, _ in ts.cases(([p, -q], 0))] == [p < q, p >= q]
    assert ts.conditions("a", ([p], 1)).free_symbols == {p}


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([s * t], "linearly"),
        ([s, t**2], "linearly"),
        ([1 / t], "polynomials"),
        ([sqrt(t)], "polynomials"),
        ([sympy.pi * t], "algebraic"),
        ([sqrt(2) * s, t], "rational"),
        ([sqrt(2), t**2], "rational"),
    ],
)
def test_other_forms_are_refused(weights, message):
    with pytest.raises(ts.InputError, match=message):
        ts.cases((weights, 1))


@pytest.mark.parametrize("weights", [symbols("w:20"), [t**1000], [t**k for k in range(14)]], ids=range(3))
def test_limits(weights):
    with pytest.raises(ts.LimitExceeded, match="at most"):
        ts.cases((weights, 1))


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([sympy.Symbol("t"), sympy.Symbol("t", positive=True)], "one name"),
        ([sympy.Symbol("t", imaginary=True)], "real"),
        ([sympy.Symbol("t"), sympy.oo], "finite"),
    ],
)
def test_symbols_that_have_no_range(weights, message):
    with pytest.raises(ts.InputError, match=message):
        ts.cases((weights, 1))


def test_a_parameter_with_the_name_of_the_variable_of_a_root():
    root = sympy.CRootOf(t**3 - t - 1, 0)
    (own,) = root.expr.free_symbols
    condition = ts.conditions("a & b", ([root * own, 1], 2))
    assert {(relation.rel_op, relation.rhs) for relation in condition.args} == {(">=", 1 / root), ("<", 2 / root)}


def test_variables_name_the_inputs_of_an_element():
    assert ts.cases(ts.ThresholdElement([1, -1], 1), "a b") == [(True, ts.as_function("a & ~b"))]
