"""Trades, against trying every choice of points."""

from collections import Counter
from itertools import combinations_with_replacement, product

import numpy as np
import pytest

import thelma_sym as ts
from thelma_sym.analysis.trades import equalized, find_exchanges, find_trade, trade_among


@pytest.mark.parametrize("k, dominated, scored", list(product((2, 3), (False, True), (False, True))))
def test_a_trade_is_found_exactly_if_there_is_one(k, dominated, scored):
    rng, answers = np.random.default_rng(k), set()
    for size in [2, 3, 5, 10] * 5:
        true, false = rng.integers(3, size=(size, 6)) + dominated, rng.integers(3, size=(size, 6))
        weights = rng.integers(4, size=6)
        sums = [np.array(list(combinations_with_replacement(side, k))).sum(axis=1) for side in (true, false)]
        fits = np.less_equal if dominated else np.equal
        found = find_trade(true, false, k, dominated, (true @ weights, false @ weights) if scored else None)
        assert (found is not None) == fits(sums[0][:, None], sums[1]).all(axis=2).any()
        if found:
            assert len(found[0]) == len(found[1]) == k
            assert fits(true[found[0]].sum(axis=0), false[found[1]].sum(axis=0)).all()
        answers.add(found is None)
    assert answers == {False, True}


def test_a_trade_among_points():
    f = ts.PartialFunction.from_table("0001000100011111")
    matrix, values = f.listed
    assert trade_among(matrix[values], matrix[~values], f.names).verify(f)


def test_shifts_make_the_sums_equal():
    f = ts.as_function("x1 & x2 | (x1 + x2 + x3 + x4 + x5 + ~x6 >= 4)")
    true = Counter([(1, 1, 0, 0, 0, 1), (0, 0, 1, 1, 1, 0)])
    false = Counter({(1, 0, 1, 1, 0, 1): 2})
    literals = [(i, int(i < 5)) for i in range(6)]
    assert equalized(true, false, literals, f.names).verify(f)


def test_exchanges_bar_both_rows():
    barred = np.random.default_rng(0).random(32) < 0.5
    row, *others = np.flatnonzero(~barred).tolist()
    found, _ = find_exchanges(row, np.array(others), np.arange(32), barred.take)
    for other, mask in zip(others, found.tolist()):
        working = [m for m in range(32) if m & ~(row ^ other) == 0 and barred[row ^ m] and barred[other ^ m]]
        assert mask in (working or [0])
