"""The swings of ``w.x >= T``, counted from the weights alone, with no truth table and no diagram.

A swing of a voter is a set of the others that falls short of the quota by no more than that voter's weight. The general
count is that of subset_counts.py. Thousands of voters of a few kinds have the two shortcuts here.
"""

from __future__ import annotations

import operator
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import prod

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.subset_counts import MAX_WORK, count_light

#: With so many voters of each weight on average, the recurrence was measured to beat the table.
_CROWD = 12
#: The recurrence holds about quota * voters bits. This is 512 MB.
_MAX_BITS = 1 << 32
#: So many profiles are listed in about a second.
_MAX_PROFILES = 1 << 21


def count_swings(
    weights: Sequence[int], quota: int, limit: float = MAX_WORK, progress: bool = False
) -> tuple[int, dict[int, int]]:
    """For positive weights: how many subsets reach the quota, and for each weight the swings of one who has it."""
    n, dual_quota = len(weights), sum(weights) + 1 - quota
    if dual_quota < quota:  # the dual rule has the same swings
        count, swings = count_swings(weights, dual_quota, limit, progress)
        return (1 << n) - count, swings
    times = Counter(weights)
    if n > _CROWD * len(times) and 0 < quota * n <= _MAX_BITS and quota * len(times) <= limit:
        return _by_recurrence(times, quota, progress)
    light = count_light(tuple((weight, 0) for weight in weights), (quota,), limit, progress)
    return (1 << n) - light.total[0], {weight: light.swings((weight, 0))[0] for weight in times}


def swings_by_size(
    weights: Sequence[int], quota: int, limit: float = MAX_WORK, progress: bool = False
) -> dict[int, list[int]]:
    """For each weight, the swings of one who has it, by the number of other members."""
    n, times = len(weights), Counter(weights)
    if n > _CROWD * len(times):
        (common, most), *rest = times.most_common()
        profiles = prod(count + 1 for _, count in rest) * min(most, max(weights) // common + 1)
        if profiles * len(times) <= _MAX_PROFILES:
            return {w: _by_profiles(times - Counter([w]), common, quota - w, quota) for w in times}
    light = count_light(tuple((weight, 1) for weight in weights), (quota,) * (n + 1), limit, progress)
    return {weight: light.swings((weight, 1))[:n].tolist() for weight in times}


def binomials(m: int) -> list[int]:
    """The number of subsets of m things that have 0, 1, ..., m members."""
    return list(accumulate(range(m), lambda ways, j: ways * (m - j) // (j + 1), initial=1))


def _by_recurrence(times: Mapping[int, int], quota: int, progress: bool) -> tuple[int, dict[int, int]]:
    """:func:`count_swings` by the derivative of the generating function.

    Summed over the subsets of weight s, the members' weights make s times their number. Those with a given member of
    weight w are the subsets of the others that weigh s - w, and the last w of these counts are that member's swings.
    """
    others = {weight: deque([0] * min(weight, quota), maxlen=min(weight, quota)) for weight in times}
    class_weights, losing = [weight * times[weight] for weight in times], 0
    for total in Budget.track(range(quota), "counting", progress):
        with_member = [counts[0] for counts in others.values()]
        count = sum(map(operator.mul, class_weights, with_member)) // total if total else 1
        for counts, used in zip(others.values(), with_member):
            counts.append(count - used)
        losing += count
    return (1 << sum(times.values())) - losing, {weight: sum(counts) for weight, counts in others.items()}


def _by_profiles(times: Counter[int], common: int, low: int, high: int) -> list[int]:
    """The subsets that weigh from ``low`` to below ``high``, by their number of members.

    It lists how many members there are of each weight but the ``common`` one, which leaves few choices for that one.
    """
    profiles = [(0, 0, 1)]  # members, weight, and the number of such subsets
    for weight in times.keys() - {common}:
        choices = list(enumerate(binomials(times[weight])))
        profiles = [(k + j, total + j * weight, ways * more) for k, total, ways in profiles for j, more in choices]
    found, common_ways = [0] * (times.total() + 1), binomials(times[common])
    for k, total, ways in profiles:
        fewest, too_many = -((total - low) // common), -((total - high) // common)
        for j in range(max(0, fewest), min(len(common_ways), too_many)):
            found[k + j] += ways * common_ways[j]
    return found
