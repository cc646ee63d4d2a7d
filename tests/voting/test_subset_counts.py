import random
from collections import Counter
from itertools import product
from math import inf

import pytest

from thelma_sym import LimitExceeded
from thelma_sym._backend import subset_counts
from thelma_sym.voting import counting
from thelma_sym.voting.weighting import Weighting


def by_mark(items, quotas):
    """The light subsets by mark, from a dict of all pairs of sums."""
    sums = Counter({(0, 0): 1})
    for weight, mark in items:
        sums += Counter({(w + weight, m + mark): count for (w, m), count in sums.items()})
    found = [0] * len(quotas)
    for (weight, mark), count in sums.items():
        found[mark] += count * (weight < quotas[mark])
    return found


def plain(weights, quota):
    return Weighting(tuple((weight, 0) for weight in weights), (quota,), tuple(weights))


def check(items, quotas, kinds):
    found = subset_counts.count_light.__wrapped__(tuple(items), tuple(quotas))
    assert found.total.tolist() == by_mark(items, quotas)
    for i in range(min(kinds, len(items))):
        assert found.without[items[i]].tolist() == by_mark(items[:i] + items[i + 1 :], quotas)


@pytest.mark.parametrize("method", ["_Table", "_Halves"])
def test_each_method_counts_any_marks_against_any_quotas(method, monkeypatch):
    monkeypatch.setattr(subset_counts, "_MAX_BITS", -1)
    monkeypatch.setattr(subset_counts, "MAX_HALF" if method == "_Table" else "MAX_CELLS", -1)
    rng = random.Random(1)
    for n, marks in product(range(9), [(0,), (1,), (0, 1), (1, 3, 7)]):
        scale = 10**20 if method == "_Halves" and n % 2 else 1
        items = [(rng.randint(0, 9) * scale, mark) for mark in rng.choices(marks, k=n)]
        quotas = [rng.randint(-2, 6 * n + 2) * scale for _ in range(sum(mark for _, mark in items) + 1)]
        check(items, quotas, n)


@pytest.mark.parametrize(("n", "mark", "share"), [(64, 0, 1), (70, 1, 0.3), (70, 1, 0.8), (200, 0, 0.5)])
def test_counts_of_several_words(n, mark, share, monkeypatch):
    monkeypatch.setattr(subset_counts, "_MAX_BITS", -1)
    rng = random.Random(n)
    items = [(rng.randint(1, 3), mark) for _ in range(n)]
    check(items, [int(share * sum(weight for weight, _ in items)) + 1] * (n * mark + 1), 1)


@pytest.mark.parametrize("quota", [-1, 1, 40, 100, 161, 162])
def test_the_shortcuts_for_crowds_agree_with_the_table(quota, monkeypatch):
    weights = [1] * 50 + [3] * 30 + [7] * 3
    rule = plain(weights, quota)
    assert isinstance(subset_counts.cheapest_method(rule.items, rule.quotas)[0], subset_counts._Recurrence)
    check(rule.items[::-1], rule.quotas, 4)
    quick = counting.weighted_swings(rule, False)
    monkeypatch.setattr(counting, "_CROWD", inf)
    assert [[*row, 0] for row in quick] == counting.weighted_swings(rule, False)


@pytest.mark.parametrize("block", [2, 1 << 15])
def test_light_items_beside_a_quota_far_past_the_table(block, monkeypatch):
    monkeypatch.setattr(subset_counts, "_BLOCK", block)
    check([(1, 0), (3, 0), *[(2, 0)] * 50, (10**12, 0)], [5 * 10**11 + 1], 3)
    check([(1, 0), (3, 0), *[(2, 0)] * 20, *[(10**12, 1)] * 25], [9 * 10**12 + 9] * 26, 3)


def test_a_refusal_names_the_limit_that_was_passed():
    with pytest.raises(LimitExceeded, match="cells"):
        subset_counts.count_light(tuple((10**12 + i, 0) for i in range(60)), (30 * 10**12,))
    with pytest.raises(LimitExceeded, match="steps"):
        counting.weighted_swings(plain(range(1, 3001), 5000), False, limit=1000)
