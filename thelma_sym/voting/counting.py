"""The two counts from which the indices are made: swings, and coalitions by their number of critical members.

A *swing* of a voter is a losing coalition that wins once the voter joins. A member of a winning coalition is *critical*
if it loses without that member, and the coalition is *minimal* if all are. Each count is taken from the weights where
the rule has them, and else from its truth table, its decision diagram, or its profiles.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from math import prod
from typing import TypeVar

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.forms import Form
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.subset_counts import MAX_WORK, binomials, count_light
from thelma_sym._backend.weighted import Weighted
from thelma_sym.analysis.symmetry import symmetry_classes
from thelma_sym.core import BooleanFunction
from thelma_sym.core.profiles import MAX_PROFILES, profile_values
from thelma_sym.errors import LimitExceeded
from thelma_sym.voting.weighting import Weighting, weighting_of

T = TypeVar("T")
#: So many profiles are looked at together, and stay in the processor's cache.
_BLOCK = 1 << 16
#: One evaluation of a rule takes coalitions with so many votes in all, a byte each.
_VOTES_AT_ONCE = 1 << 25
#: With so many voters of each weight on average, listing profiles was measured to beat the table.
_CROWD = 12
#: So many profiles of a crowd are listed in about a second.
_CROWD_PROFILES = 1 << 21


def swings(f: BooleanFunction, progress: bool, limit: float = MAX_WORK) -> tuple[int, list[int]]:
    """The number of winning coalitions, and each voter's number of swings."""

    def counted(rule: Weighting) -> np.ndarray:
        losing = count_light(rule.items, rule.quotas, limit, progress)
        return np.array([2**f.arity - losing.total.sum(), *(losing.swings[item].sum() for item in rule.items)], object)

    def from_weights(rule: Weighting) -> np.ndarray:
        with suppress(LimitExceeded):
            return counted(rule)
        plain, added, removed = rule.split()
        return counted(added) - counted(removed) + counted(plain)

    def from_form() -> np.ndarray:
        count, ones = table_or_diagram(f).ones()
        return np.array([count, *(2 * true - count for true in ones)], object)

    count, *found = _either(f, from_weights, from_form, limit)
    return count, found


def swings_by_size(f: BooleanFunction, progress: bool, limit: float = MAX_WORK) -> list[list[int]]:
    """For each voter, the swings of 0, 1, 2, ... other voters."""
    return _either(f, lambda rule: weighted_swings(rule, progress, limit), lambda: table_or_diagram(f).swings(), limit)


def weighted_swings(rule: Weighting, progress: bool, limit: float = MAX_WORK) -> list[list[int]]:
    """:func:`swings_by_size` from weights. Where a voter's yes turns a win into a loss, that counts as -1."""
    weights, quota = rule.weights, rule.quotas[0]
    if rule.is_plain:
        times = Counter(weights)
        if len(weights) > _CROWD * len(times) and all(weights):
            (common, most), *rest = times.most_common()
            profiles = prod(count + 1 for _, count in rest) * min(most, max(weights) // common + 1)
            if profiles * len(times) <= _CROWD_PROFILES:
                found = {w: _subsets_of_crowd(times - Counter([w]), common, quota - w, quota) for w in times}
                return [found[weight] for weight in weights]
        rule = rule.with_quota(quota, mark=1)
    losing, sizes = count_light(rule.items, rule.quotas, limit, progress), len(weights) + 1
    by_size = {item: counts.reshape(-1, sizes).sum(axis=0).tolist() for item, counts in losing.swings.items()}
    return [by_size[item] for item in rule.items]


def critical_counts(f: BooleanFunction, only_minimal: bool, progress: bool) -> np.ndarray:
    """Entry (i, c): the winning coalitions, or the minimal ones, that have c critical members, among them voter i."""
    from_profiles = partial(_critical_from_profiles, f, only_minimal, progress)
    if (rule := weighting_of(f)) is None or not rule.is_by_size:
        return from_profiles()
    return _either(f, lambda rule: _critical_from_weights(rule, only_minimal, progress), from_profiles)


def count_minimal(f: BooleanFunction) -> int:
    """The number of minimal winning coalitions."""
    memberships = critical_counts(f, only_minimal=True, progress=True).sum(axis=0)
    return sum(memberships[size] // size for size in range(1, f.arity + 1))


def kinds_of(f: BooleanFunction) -> list[list[int]]:
    """The classes of symmetric voters. In a complete rule they are those with equally many swings."""
    if (rule := weighting_of(f)) is None or not rule.is_by_size:
        return symmetry_classes(f)
    classes: dict[int, list[int]] = {}
    for i, count in enumerate(swings(f, progress=True)[1]):
        classes.setdefault(count, []).append(i)
    return list(classes.values())


def wins_of_family(f: BooleanFunction, relation: np.ufunc) -> np.ndarray:
    """For each k below n, whether the voters i with ``relation(i, k)`` win. With np.equal that is voter k alone."""
    voters = np.arange(f.arity)
    blocks = np.array_split(voters, f.arity**2 // _VOTES_AT_ONCE + 1)
    return np.concatenate([f.values_at(relation(voters, block[:, None]).view(np.uint8)) for block in blocks])


def table_or_diagram(f: BooleanFunction) -> Form:
    """A form of the function that does not count from weights."""
    return f.form.diagram if isinstance(f.form, Weighted) else f.form


def _either(
    f: BooleanFunction, from_weights: Callable[[Weighting], T], otherwise: Callable[[], T], limit: float = MAX_WORK
) -> T:
    """A count from the weights or ``otherwise``: by the way that is usually quicker, and past a limit by the other.

    A caller who lowers the ``limit`` wants a quick answer, and gets no second try. A refusal is that of the weights.
    """
    if (rule := weighting_of(f)) is None:
        return otherwise()
    if not rule.is_by_size:  # several weightings make many marks, and often a small diagram
        with suppress(LimitExceeded):
            return otherwise()
    try:
        return from_weights(rule)
    except LimitExceeded:
        if rule.is_by_size and limit == MAX_WORK:
            with suppress(LimitExceeded):
                return otherwise()
        raise


def _subsets_of_crowd(times: Counter[int], common: int, low: int, high: int) -> list[int]:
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


def _critical_from_weights(rule: Weighting, only_minimal: bool, progress: bool) -> np.ndarray:
    """The critical members of a coalition are its heaviest, so go through the *levels* of weight at which they may end.

    A winning coalition of k members has a surplus over the quota for k - 1, and those who weigh more are critical.
    So the critical members are those from a level up if the surplus lies below that level, and not below the next
    smaller one. A coalition is minimal if its surplus is below the weight of its lightest member.
    """
    n, levels = len(rule.items), sorted({weight for weight, mark in rule.items if weight or mark})
    quotas, limit = np.broadcast_to(np.array(rule.quotas, object), n + 1), MAX_WORK // len(levels)
    # A mark counts the members from the level up, and in a low digit all members, if the quota depends on that.
    radix = 1 if only_minimal or rule.is_plain else n + 1

    def memberships(lightest: int, level: int, least_surplus: int | None = None) -> np.ndarray:
        """The entries for the winning coalitions of voters from ``lightest`` up whose surplus is below ``level``."""
        light_mark = 1 if radix > 1 else 0
        heavy_mark = light_mark + radix
        items = {i: (w, heavy_mark if w >= level else light_mark) for i, w in enumerate(rule.weights) if w >= lightest}
        marks = np.arange(sum(mark for _, mark in items.values()) + 1)
        sizes = marks % radix if radix > 1 else marks
        quota, quota_for_one_less = quotas[sizes], quotas[np.maximum(sizes - 1, 0)]
        low = quota if least_surplus is None else np.maximum(quota, quota_for_one_less + least_surplus)
        high = quota_for_one_less + level
        below_low, below_high = (count_light(tuple(items.values()), tuple(bound), limit) for bound in (low, high))
        found = np.zeros((n, n + 1), object)
        for i, item in items.items():
            if item[0] >= level:
                np.add.at(found[i], marks // radix, below_high.containing(item) - below_low.containing(item))
        return found

    steps = Budget.track(list(zip([None, *levels], levels)), "coalitions", progress)
    if only_minimal:  # the coalitions whose lightest member is at the level
        return reduce(np.add, (memberships(level, level) - memberships(level + 1, level) for _, level in steps))
    return reduce(np.add, (memberships(0, level, smaller) for smaller, level in steps))


def _critical_from_profiles(f: BooleanFunction, only_minimal: bool, progress: bool) -> np.ndarray:
    """A profile says how many voters of each kind a coalition has. Look at each, and at those with one member less."""
    n, kinds = f.arity, symmetry_classes(f)
    if prod(len(kind) + 1 for kind in kinds) > MAX_PROFILES and n <= tables.MAX_TABLE_INPUTS:
        kinds, wins = [[i] for i in range(n)], tables.to_array(f.bits, 1 << n).view(bool)  # each row is a profile
    else:
        wins = profile_values(f, kinds).ravel()
    strides = [prod(len(kind) + 1 for kind in kinds[g + 1 :]) for g in range(len(kinds))]
    found = np.zeros((n, n + 1), integer_type(n << n))
    ways = [np.array(binomials(len(kind)), found.dtype) for kind in kinds]
    for start in Budget.track(range(0, len(wins), _BLOCK), "coalitions", progress):
        cells = left = start + np.flatnonzero(wins[start : start + _BLOCK]).astype(np.int32)
        members, critical = np.zeros((2, len(kinds), len(cells)), np.min_scalar_type(n))
        for g, stride in enumerate(strides):
            members[g] = digit = left // stride  # the voters of a kind are critical if one fewer of them loses
            left = left - digit * stride
            critical[g] = members[g] * ~wins.take(cells - stride, mode="clip")
        totals, sizes = (counts.sum(axis=0, dtype=counts.dtype) for counts in (critical, members))
        counted = np.flatnonzero(totals == sizes if only_minimal else totals)
        coalitions = prod(row[counts[counted]] for row, counts in zip(ways, members) if len(row) > 2)
        columns = totals[counted].astype(np.intp)
        for kind, counts in zip(kinds, critical):
            np.add.at(found[kind[0]], columns, coalitions * counts.take(counted).astype(found.dtype))
    for kind in kinds:
        found[kind] = found[kind[0]] // len(kind)
    return found.astype(object)
