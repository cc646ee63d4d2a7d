import itertools
import random

import pytest
from oracles import cube, defined, is_proof

import thelma_sym as ts
from thelma_sym.realization import asummability

THREE_A_SIDE = "".join(
    "01"[
        sum(itertools.compress((14, 18, 24, 26, 27, 30, 31, 36, 37), point)) > 81
        or "".join(map(str, point)) in ("100001001", "010010010", "001100100")
    ]
    for point in cube(9)
)


def least_size(values, longest):
    """By forming all sums, with a point as the digits of a number."""
    codes = [{int("".join(map(str, p)), 16) for p in values if values[p] == side} for side in (1, 0)]
    sums = [{0}, {0}]
    for k in range(1, longest + 1):
        sums = [{total + code for total in totals for code in side} for totals, side in zip(sums, codes)]
        if sums[0] & sums[1]:
            return k
    return None


def test_a_regular_function_with_two_points_a_side():
    vector = "".join(str(int(sum(p) >= 4 or p[0] & p[1])) for p in cube(6))
    no = ts.shortest_obstruction(vector)
    assert no.size == 2 and is_proof(no, vector)
    assert ts.is_asummable(vector, 1) and not ts.is_asummable(vector, 2)


@pytest.mark.parametrize("vector", [THREE_A_SIDE, THREE_A_SIDE + "x" * 512])
def test_two_asummable_but_not_threshold(vector):
    no = ts.shortest_obstruction(vector)
    assert no.size == 3 and is_proof(no, vector)
    assert [ts.is_asummable(vector, k) for k in (2, 3, 4)] == [True, False, False]


def test_a_wide_function():
    f = ts.BooleanFunction.from_table(THREE_A_SIDE).negate_inputs(["x2"]) & " & ".join(f"y{i}" for i in range(25))
    no = ts.shortest_obstruction(f)
    assert no.size == 3 and no.verify(f) and ts.is_asummable(f, 2)


def test_threshold_functions_are_asummable():
    assert ts.is_asummable("a & (b | c)", 10**9) and ts.is_asummable("00001xx1", 3)
    assert ts.shortest_obstruction("a & (b | c)").verify("a & (b | c)")


def test_listed_points_against_all_sums():
    rng, sizes = random.Random(0), set()
    for _ in range(40):
        values = {point: rng.getrandbits(1) for point in rng.sample(cube(8), rng.randint(13, 18))}
        f = ts.PartialFunction.from_points(*([p for p in values if values[p] == side] for side in (1, 0)))
        least = least_size(values, 5)
        assert [ts.is_asummable(f, k) for k in range(1, 6)] == [least is None or k < least for k in range(1, 6)]
        if least:
            no = ts.shortest_obstruction(f)
            assert no.size == least and is_proof(no, values)
            sizes.add(least)
    assert sizes == {2, 3, 4, 5}


def test_rows_of_regular_functions_against_all_sums():
    """The search runs here even where the solver's own obstruction is already the shortest."""
    rng, verdicts = random.Random(1), set()
    for trial in range(12):
        first, second = (sorted(rng.choices(range(1, 15), k=7)) for _ in "12")
        f = (
            ts.ThresholdElement(first, sum(first) // 2).function
            & ts.ThresholdElement(second, sum(second) // 2).function
        )
        f = ts.BooleanFunction.from_table(THREE_A_SIDE) if trial == 0 else f.negate_inputs(["x3"])
        if not ts.is_threshold(f):
            no, least = asummability.TradeSearch(f).shortened(None, 3), least_size(defined(f.table), 2) or 3
            assert no.size == least and is_proof(no, f.table)
            verdicts.add(least)
    assert verdicts == {2, 3}


def test_bad_k_and_limits(monkeypatch):
    with pytest.raises(ts.InputError, match="k must be a whole number of at least 1"):
        ts.is_asummable("a ^ b", 0)
    monkeypatch.setattr(asummability, "MAX_REGULAR_SUMS", 1)
    with pytest.raises(ts.LimitExceeded, match="too many sums of 2 points"):
        ts.is_asummable(THREE_A_SIDE, 2)
    monkeypatch.setattr(asummability, "MAX_ENTRIES", 100)
    with pytest.raises(ts.LimitExceeded, match="100 entries"):
        ts.shortest_obstruction(THREE_A_SIDE + "x" * 512)


def test_a_wide_function_need_not_be_regular_if_its_first_obstruction_is_long():
    f = ts.BooleanFunction.from_expr(" | ".join(f"x{i} & x{i + 1}" for i in range(60)))
    trade = ts.realize(f)
    doubled = ts.Obstruction(*({p: 2 * k for p, k in side.items()} for side in (trade.true_points, trade.false_points)))
    shortest = asummability.TradeSearch(f).shortened(doubled, 3)
    assert shortest.size == 2 and shortest.verify(f)
