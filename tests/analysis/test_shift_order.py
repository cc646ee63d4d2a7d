"""The shift order, against its definition by sums of prefixes."""

import random
from itertools import accumulate, product

import pytest

import thelma_sym as ts
from thelma_sym._backend import tables
from thelma_sym.analysis.shift_order import Ranking, shift_extremal_tables, with_symmetric_images


def rows_of(bits, n):
    return tuple(tables.point_of(row, n) for row in range(1 << n) if bits >> row & 1)


@pytest.mark.parametrize("seed", range(40))
def test_extremal_points_are_those_of_the_definition(seed):
    rng, n = random.Random(seed), seed % 7
    weights = [rng.randint(-5, 5) for _ in range(n)]
    f = ts.ThresholdElement(weights, sum(weights) // 2 + rng.randint(-2, 2)).function
    ranking, cube = Ranking(*f.form.ones()), list(product((0, 1), repeat=n))
    prefixes = {p: list(accumulate(p[i] == on for i, on in ranking.literals)) for p in cube}

    def below(p, q):
        return p != q and all(map(int.__le__, map(int, prefixes[p]), map(int, prefixes[q])))

    true = tuple(p for p in cube if f(*p) and not any(f(*q) and below(q, p) for q in cube))
    false = tuple(p for p in cube if not f(*p) and not any(not f(*q) and below(p, q) for q in cube))
    assert ts.shift_extremal_points(f) == (true, false)
    found = shift_extremal_tables(f.bits, f.names, ranking)
    assert (rows_of(found[0], n), rows_of(found[1], n)) == (true, false)

    def profile(p):
        return [sum(p[i] == ranking.active[i] for i in group) for group in ranking.groups]

    images = tuple(p for p in cube if profile(p) in map(profile, true))
    assert rows_of(with_symmetric_images(found[0], n, ranking), n) == images


def test_the_security_council_has_one_shift_minimal_coalition():
    true, false = ts.shift_extremal_points(ts.ThresholdElement([7] * 5 + [1] * 10, 39))
    assert true == ((1,) * 5 + (0,) * 6 + (1,) * 4,)
    assert false == ((1,) * 4 + (0,) + (1,) * 10, (1,) * 8 + (0,) * 7)


def test_a_function_that_is_not_regular():
    f = ts.as_function("a & b | c & ~d")
    assert shift_extremal_tables(f.bits, f.names, Ranking(*f.form.ones())).verify(f)
    with pytest.raises(ts.InputError, match="not regular in 'b' and 'c'"):
        ts.shift_extremal_points(f)


def test_a_table_serves_where_the_profiles_are_too_many(monkeypatch):
    f = ts.ThresholdElement([3, -7, 0, 3, 12, -1, 5], 9)
    expected = ts.shift_extremal_points(f)
    monkeypatch.setattr("thelma_sym.analysis.shift_order.MAX_PROFILES", 1)
    assert ts.shift_extremal_points(f) == expected


@pytest.mark.parametrize("text", ["3*a - 7*b + 3*d + 12*e - f + 5*g + 2*h >= 9", "a & b | c & ~d & (e | f | g)"])
def test_words_give_what_masks_give(text, monkeypatch):
    f = ts.as_function(text)
    ranking = Ranking(*f.form.ones())
    expected = shift_extremal_tables(f.bits, f.names, ranking)
    monkeypatch.setattr(tables, "CACHED_INPUTS", 6)
    assert shift_extremal_tables(f.bits, f.names, ranking) == expected
