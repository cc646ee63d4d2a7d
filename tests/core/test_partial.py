import pickle
import random

import pytest
import sympy
from hypothesis import given
from oracles import cube, defined, vectors

import thelma_sym as ts
from thelma_sym import PartialFunction


def listed(values, n):
    return PartialFunction.from_points(
        *([p for p in values if values[p] == side] for side in (1, 0)), [f"x{i + 1}" for i in range(n)]
    )


def check_cover(f, values, value):
    """The cover holds its side and nothing of the other, and needs each term and each literal."""

    def held(product, side):
        return {point for point in values if values[point] == side and all(point[i] == x for i, x in product)}

    cover = f.products(value)
    assert set().union(*(held(product, value) for product in cover)) == held((), value)
    for product in cover:
        assert not held(product, 1 - value)
        assert held(product, value) - set().union(*(held(other, value) for other in cover if other != product))
        assert all(held(set(product) - {literal}, 1 - value) for literal in product)


@given(vectors(0, 5, "01x"))
def test_a_table_and_its_points_are_one_function(vector):
    f, values = PartialFunction.from_table(vector.replace("x", "-")), defined(vector)
    g = listed(values, f.arity)
    assert [g(point) for point in cube(f.arity)] == [values.get(point) for point in cube(f.arity)]
    assert f == g == pickle.loads(pickle.dumps(g)) == eval(repr(f)) and hash(f) == hash(g)
    assert g.table == vector and f.completed(1).table == vector.replace("x", "1")


@given(vectors(0, 7, "01x"))
def test_covers_use_the_dont_cares(vector):
    for value in (0, 1):
        check_cover(PartialFunction.from_table(vector), defined(vector), value)


def test_covers_of_wide_points():
    rng = random.Random(0)
    values = {tuple(rng.getrandbits(1) for _ in range(70)): rng.getrandbits(1) for _ in range(60)}
    f = listed(values, 70)
    check_cover(f, values, 1)
    g = ts.BooleanFunction.from_expr(f.pos(), f.names)
    assert all(g(point) == value for point, value in values.items())
    with pytest.raises(ts.LimitExceeded):
        _ = f.table


def test_a_point_on_both_sides_is_refused_by_name():
    with pytest.raises(ts.InputError, match=r"\(1, 0, 1\) is listed as both"):
        PartialFunction.from_points(["101", "111"], [(0, 0, 0), (1, 0, 1)])


@pytest.mark.parametrize("vector", ["00001xx1", "xx1010x0"])
def test_extensions_that_other_tools_miss(vector):
    assert ts.is_threshold(PartialFunction.from_table(vector))


def test_each_way_of_holding_a_function_gives_the_same_operations():
    names = [f"v{i}" for i in range(22)]
    rest = "".join(f" & ~{name}" for name in names[3:])
    formulas = ts.PartialFunction.from_sides(f"v0 & ~v1 {rest}", f"v1 & v2 {rest}")
    points = ts.PartialFunction.from_points(formulas.true_points, formulas.false_points, names)
    assert (formulas.is_sparse, formulas.is_tabular, points.is_sparse) == (False, False, True)
    small = ts.PartialFunction.from_table("xxx011x0", names[:3])
    operations = [
        lambda f: f,
        lambda f: ~f,
        lambda f: f.negate_inputs("v1"),
        lambda f: f.rename({"v0": "v1", "v1": "v0"}).over(f.names),
        lambda f: f.permute(["v2", "v0", "v1", *f.names[3:]]),
    ]
    for operation in operations:
        wanted = operation(small)
        for f in (operation(formulas), operation(points)):
            assert [f([*point, *[0] * 19]) for point in cube(3)] == list(map(wanted, cube(3))) and f.size == 4


def test_a_pair_of_wide_formulas():
    tail = " & ".join(f"y{i}" for i in range(100))
    f = ts.PartialFunction.from_sides(f"a & b | {tail} & a", "~a & ~b | ~a & ~y7")
    assert f.arity == 102 and ts.from_json(ts.to_json(f)) == f and f.sop() == sympy.Symbol("a")
    assert ts.ThresholdElement([1], 1, "a").verify(f) and not ts.ThresholdElement([1, 1], 2, "a b").verify(f)
    with pytest.raises(ts.InputError, match="both true and false"):
        ts.PartialFunction.from_sides(tail, "y3")


def test_a_cofactor_of_listed_points_stays_listed():
    points = ts.PartialFunction.from_points(["1" * 40, "01" * 20], ["10" * 20, "0" * 40])
    low, high = points.cofactors("x2")
    assert low.is_sparse and (low.true_points, low.false_points) == ((), ((0,) * 39, (1, *(1, 0) * 19)))
    assert high == ts.PartialFunction.from_points(["1" * 39, "0" + "01" * 19], [], high.names)
