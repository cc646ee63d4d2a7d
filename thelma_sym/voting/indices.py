"""Power indices. Each takes a voting rule, which is any monotone function, and gives a value for each voter.

The values are exact. With ``digits`` each is an :class:`Enclosure` of so many guaranteed digits, which for the indices
of Banzhaf and of Shapley and Shubik reaches much larger bodies. counting.py defines swings and critical members.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import factorial, lcm
from operator import mul
from typing import TypeAlias

from thelma_sym._backend.numbers import (
    Exact,
    Number,
    NumberLike,
    exact,
    natural,
    outward,
    over_common_denominator,
    ratio,
    written,
)
from thelma_sym._backend.subset_counts import MAX_WORK, binomials, cheapest_method
from thelma_sym.core import BooleanFunction
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.inputs import is_ordered
from thelma_sym.core.names import VariableDict
from thelma_sym.errors import InputError, LimitExceeded
from thelma_sym.voting import counting
from thelma_sym.voting.enclosure import Enclosure, enclosures, require_floats, swing_chances
from thelma_sym.voting.weighting import Weighting, as_rule, weighting_of

Power: TypeAlias = "VariableDict[Number | Enclosure]"
#: With ``digits``, an exact count is still preferred if it takes at most this many steps, about a second.
_QUICK_WORK = 1_000_000
#: The indices have these names on the command line.
_OF_CRITICAL_MEMBERS = ("deegan-packel", "public-good", "johnston")
INDICES = ("banzhaf", "shapley-shubik", "absolute-banzhaf", "prevent", "initiate", *_OF_CRITICAL_MEMBERS, "nucleolus")


def banzhaf(rule: FunctionLike, *, digits: int | None = None, progress: bool = True) -> Power:
    """Each voter's share of all swings (Banzhaf, 1965).

    >>> banzhaf("2*a + b + c >= 3")
    {a: 3/5, b: 1/5, c: 1/5}
    """
    return _by_voter("banzhaf", rule, digits, progress)


def absolute_banzhaf(rule: FunctionLike, *, digits: int | None = None, progress: bool = True) -> Power:
    """Each voter's chance of a swing when the others vote by tossing coins (Penrose, 1946)."""
    return _by_voter("absolute-banzhaf", rule, digits, progress)


def shapley_shubik(rule: FunctionLike, *, digits: int | None = None, progress: bool = True) -> Power:
    """The share of all orders of voting in which each voter tips the balance (Shapley and Shubik, 1954).

    >>> shapley_shubik("2*a + b + c >= 3"), shapley_shubik("2*a + b + c >= 3", digits=3)
    ({a: 2/3, b: 1/6, c: 1/6}, {a: 0.667, b: 0.167, c: 0.167})
    """
    return _by_voter("shapley-shubik", rule, digits, progress)


def power_to_act(rule: FunctionLike, *, digits: int | None = None, progress: bool = True) -> Number | Enclosure:
    """The share of all coalitions that win (Coleman, 1971). It is one number, for the whole body."""
    f = as_rule(rule)
    share = ratio(counting.swings(f, progress)[0], 1 << f.arity)
    return outward(share) if digits is None else Enclosure(share, share, digits)


def power_to_prevent(rule: FunctionLike, *, digits: int | None = None, progress: bool = True) -> Power:
    """The share of the winning coalitions that each voter can make lose by leaving (Coleman, 1971)."""
    return _by_voter("prevent", rule, digits, progress)


def power_to_initiate(rule: FunctionLike, *, digits: int | None = None, progress: bool = True) -> Power:
    """The share of the losing coalitions that each voter can make win by joining (Coleman, 1971)."""
    return _by_voter("initiate", rule, digits, progress)


def deegan_packel(rule: FunctionLike, *, digits: int | None = None, progress: bool = True) -> Power:
    """Each voter's mean share, when a random minimal winning coalition divides 1 equally (Deegan and Packel, 1978)."""
    return _by_voter("deegan-packel", rule, digits, progress)


def public_good(rule: FunctionLike, *, digits: int | None = None, progress: bool = True) -> Power:
    """Each voter's share of all memberships of minimal winning coalitions (Holler, 1982)."""
    return _by_voter("public-good", rule, digits, progress)


def johnston(rule: FunctionLike, *, digits: int | None = None, progress: bool = True) -> Power:
    """Each voter's share, when every winning coalition divides 1 among its critical members (Johnston, 1978)."""
    return _by_voter("johnston", rule, digits, progress)


def nucleolus(rule: FunctionLike, *, digits: int | None = None, progress: bool = True) -> Power:
    """The division of 1 whose excesses, from the largest down, are lexicographically least (Schmeidler, 1969).

    If two or more voters each win alone, no division gives each its own worth, and this is the prenucleolus.

    >>> nucleolus("3*a + 2*b + 2*c + d >= 5")
    {a: 1/3, b: 1/3, c: 1/3, d: 0}
    """
    return _by_voter("nucleolus", rule, digits, progress)


def semivalue(
    rule: FunctionLike, chances: NumberLike | Iterable[NumberLike], *, digits: int | None = None, progress: bool = True
) -> Power:
    """Each voter's chance of a swing, if ``chances[k]`` is that of each single coalition of k others (Dubey, Neyman
    and Weber, 1981). One number p stands for the case in which each of the others says yes with probability p.

    >>> semivalue("2*a + b + c >= 3", "1/3")
    {a: 5/9, b: 2/9, c: 2/9}
    """
    f = as_rule(rule)
    n = f.arity
    if isinstance(chances, str) or not isinstance(chances, Iterable):
        p = exact(chances, "a chance")
        by_size = [p**k * (1 - p) ** (n - 1 - k) for k in range(n)] if 0 <= p <= 1 else []
    elif isinstance(chances, Mapping):
        by_size = [exact(chances.get(k), f"chances[{k}]") for k in range(len(chances))]
    else:
        by_size = [exact(chance, "a chance") for chance in chances] if is_ordered(chances) else []
    if len(by_size) != n or min(by_size) < 0:
        raise InputError(f"chances must be one probability, or one for each number of other voters from 0 to {n - 1}")
    if (total := sum(map(mul, by_size, binomials(n - 1)))) != 1:
        raise InputError(f"over all coalitions of the others, the chances add up to {written(total)} and not to 1")
    values = _weighed(counting.swings_by_size(f, progress), *over_common_denominator(by_size))
    return _named(f, _enclosed(values, digits))


def index_values(index: str, f: BooleanFunction, digits: int | None, progress: bool) -> Sequence[Exact | Enclosure]:
    """One of the :data:`INDICES` of a checked rule, by position."""
    if digits is not None:
        digits = natural(digits, "digits", 1)
    rule = weighting_of(f)
    if rule is None or not _has_enclosure(index, rule):
        return _enclosed(_exact_values(index, f, progress), digits)

    if digits is not None:  # floating point comes after a quick exact count, and before a long one
        with suppress(LimitExceeded):
            return _enclosed(_exact_values(index, f, progress, _QUICK_WORK if rule.is_plain else MAX_WORK), digits)
    try:
        _require_bounds(index, rule)
        if digits is not None:
            return enclosures(_bounds(index, rule, progress), digits)
        # Should the exact count be refused, its message ends with what floating point can do.
        remark = "or pass digits=9, or --digits 9, for guaranteed digits of this very rule"
    except LimitExceeded as error:
        remark = str(error)
    try:
        return _enclosed(_exact_values(index, f, progress), digits)
    except LimitExceeded as error:
        raise LimitExceeded(remark if remark == str(error) else f"{error}; {remark}") from None


def _exact_values(index: str, f: BooleanFunction, progress: bool, limit: float = MAX_WORK) -> list[Exact]:
    n = f.arity
    if index == "nucleolus":
        from thelma_sym.voting.programs import nucleolus_of

        return nucleolus_of(f, progress)
    if index == "shapley-shubik":
        return _shares_of_orders(counting.swings_by_size(f, progress, limit))
    if index in _OF_CRITICAL_MEMBERS:
        # A coalition with c critical members gives each of them 1, or 1/c. The common denominator cancels.
        denominator = lcm(*range(1, n + 1))
        portions = [0, *(1 if index == "public-good" else denominator // c for c in range(1, n + 1))]
        counts = counting.critical_counts(f, only_minimal=index != "johnston", progress=progress)
        amounts = [sum(map(mul, row, portions)) for row in counts]
        return _shares(amounts, sum(amounts))
    winning, swings = counting.swings(f, progress, limit)
    totals = {"banzhaf": sum(swings), "absolute-banzhaf": 2 ** (n - 1), "prevent": winning, "initiate": 2**n - winning}
    return _shares(swings, totals[index])


def _has_enclosure(index: str, rule: Weighting) -> bool:
    """Whether :func:`_bounds` covers this index of this kind of rule."""
    if index == "shapley-shubik":
        return rule.is_by_size
    return index in ("banzhaf", "absolute-banzhaf") and rule.is_plain


def _require_bounds(index: str, rule: Weighting) -> None:
    """Refuse a rule that is too large for :func:`_bounds`, before any work."""
    plain, _, removed = rule.split()
    require_floats(plain.weights, plain.quotas[0], index == "shapley-shubik")
    if not rule.is_plain:
        cheapest_method(removed.items, removed.quotas)


def _bounds(index: str, rule: Weighting, progress: bool) -> list[tuple[Fraction, Fraction]]:
    """Bounds from floating point. A chance of a swing is linear in the rule, so exact corrections are just added."""
    plain, added, removed = rule.split()
    bounds = swing_chances(plain.weights, plain.quotas[0], index == "shapley-shubik", progress)
    if not rule.is_plain:
        gains, losses = (_shares_of_orders(counting.weighted_swings(part, progress)) for part in (added, removed))
        return [(low + gain - loss, high + gain - loss) for (low, high), gain, loss in zip(bounds, gains, losses)]
    if index != "banzhaf":
        return bounds
    least, most = map(sum, zip(*bounds))
    return [(low / most, high / least if least > 0 else Fraction(1)) for low, high in bounds]


def _enclosed(values: Sequence[Exact], digits: int | None) -> Sequence[Exact | Enclosure]:
    return values if digits is None else [Enclosure(value, value, digits) for value in values]


def _by_voter(index: str, rule: FunctionLike, digits: int | None, progress: bool) -> Power:
    f = as_rule(rule)
    return _named(f, index_values(index, f, digits, progress))


def _named(f: BooleanFunction, values: Iterable[Exact | Enclosure]) -> Power:
    return VariableDict.of(f.names, (value if isinstance(value, Enclosure) else outward(value) for value in values))


def _shares(amounts: Sequence[int], total: int) -> list[Exact]:
    shares = {amount: ratio(amount, total) for amount in set(amounts)}
    return [shares[amount] for amount in amounts]


def _weighed(counts: Sequence[Sequence[int]], factors: Sequence[int], total: int) -> list[Exact]:
    """For each voter, the sum of the counts times the factors, over the total. Voters of a kind may share one list."""
    distinct = {id(row): row for row in counts}
    sums = {key: sum(map(mul, row, factors)) for key, row in distinct.items()}
    return _shares([sums[id(row)] for row in counts], total)


def _shares_of_orders(swings_by_size: Sequence[Sequence[int]]) -> list[Exact]:
    """The Shapley-Shubik index. A swing of k others occurs in k! (n - 1 - k)! of the n! orders."""
    n = len(swings_by_size)
    orders = accumulate(range(1, n), lambda ways, k: ways * k // (n - k), initial=factorial(n - 1))
    return _weighed(swings_by_size, list(orders), factorial(n))
