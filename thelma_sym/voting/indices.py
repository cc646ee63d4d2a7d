"""Power indices. Each takes a voting rule, which is any monotone function, and gives a value for each voter.

The values are exact. With ``digits`` each is an :class:`Enclosure` of so many guaranteed digits, which for the indices
of Banzhaf and of Shapley and Shubik reaches much larger bodies. counting.py defines swings and critical members.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import factorial, lcm
from operator import mul
from typing import Any, TypeAlias, TypeVar

from thelma_sym._backend.numbers import Exact, Number, NumberLike, exact, natural, outward, ratio, written
from thelma_sym._backend.subset_counts import MAX_WORK
from thelma_sym._backend.swing_counts import binomials
from thelma_sym.core import BooleanFunction
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.names import VariableDict
from thelma_sym.errors import InputError, LimitExceeded
from thelma_sym.voting import counting
from thelma_sym.voting.enclosure import Enclosure, enclosures, require_floats, swing_chances
from thelma_sym.voting.weighting import as_rule, weighting_of

Factor = TypeVar("Factor", bound=Exact)
Power: TypeAlias = "VariableDict[Number | Enclosure]"
#: With ``digits``, an exact count is still preferred if it takes at most this many steps, about a second.
_QUICK_WORK = 1_000_000
#: The indices that are chances of a swing, and so have enclosures in floating point.
_ENCLOSED = ("banzhaf", "absolute-banzhaf", "shapley-shubik")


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
        by_size = [p**k * (1 - p) ** (n - 1 - k) for k in range(n)]
    else:
        by_size = [exact(chance, "a chance") for chance in chances]
    if len(by_size) != n or min(by_size) < 0:
        raise InputError(f"chances must be one probability, or one for each number of other voters from 0 to {n - 1}")
    if (total := sum(map(mul, by_size, binomials(n - 1)))) != 1:
        raise InputError(f"over all coalitions of the others, the chances add up to {written(total)} and not to 1")
    return _named(f, _enclosed(_weighed(counting.swings_by_size(f, progress), by_size), digits))


def index_values(index: str, f: BooleanFunction, digits: int | None, progress: bool) -> Sequence[Exact | Enclosure]:
    """One of the :data:`INDICES` of a checked rule, by position."""
    if digits is not None:
        natural(digits, "digits", 1)
    rule, integrated = weighting_of(f), index == "shapley-shubik"
    cure = ""
    if rule is not None and rule.is_plain and index in _ENCLOSED:
        try:
            if digits is None:
                require_floats(rule.weights, rule.quotas[0], integrated)
                cure = "; or pass digits=9, or --digits 9, for guaranteed digits of this very rule"
            else:
                with suppress(LimitExceeded):
                    return _enclosed(INDICES[index](f, progress, _QUICK_WORK), digits)
                bounds = swing_chances(rule.weights, rule.quotas[0], integrated, progress)
                return enclosures(_shares_of_bounds(bounds) if index == "banzhaf" else bounds, digits)
        except LimitExceeded as error:
            cure = f"; {error}"
    try:
        return _enclosed(INDICES[index](f, progress, MAX_WORK), digits)
    except LimitExceeded as error:
        raise LimitExceeded(f"{error}{cure}") from None


def _enclosed(values: Sequence[Exact], digits: int | None) -> Sequence[Exact | Enclosure]:
    return values if digits is None else [Enclosure(value, value, digits) for value in values]


def _by_voter(index: str, rule: FunctionLike, digits: int | None, progress: bool) -> Power:
    f = as_rule(rule)
    return _named(f, index_values(index, f, digits, progress))


def _named(f: BooleanFunction, values: Iterable[Exact | Enclosure]) -> Power:
    return VariableDict.of(f.names, (value if isinstance(value, Enclosure) else outward(value) for value in values))


def _shares(amounts: Sequence[int], total: int | None = None) -> list[Exact]:
    """Each amount as a share of the total, which by default is their sum."""
    total = sum(amounts) if total is None else total
    shares = {amount: ratio(amount, total) for amount in set(amounts)}
    return [shares[amount] for amount in amounts]


def _shares_of_bounds(bounds: Sequence[tuple[Fraction, Fraction]]) -> list[tuple[Fraction, Fraction]]:
    least, most = map(sum, zip(*bounds))
    return [(lower / most, upper / least if least > 0 else Fraction(1)) for lower, upper in bounds]


def _weighed(counts: Sequence[Sequence[int]], factors: Sequence[Factor]) -> list[Factor]:
    """For each voter, the sum of the counts times the factors. Voters of one kind often share one list."""
    distinct = {id(row): row for row in counts}
    sums: dict[int, Any] = {key: sum(map(mul, row, factors)) for key, row in distinct.items()}
    return [sums[id(row)] for row in counts]


def _from_swings(total: Callable[[int, int], int | None]) -> Callable[[BooleanFunction, bool, float], list[Exact]]:
    """The index that divides swings by a ``total``, which depends on the numbers of winning and of all coalitions."""

    def index(f: BooleanFunction, progress: bool, limit: float) -> list[Exact]:
        winning, swings = counting.swings(f, progress, limit)
        return _shares(swings, total(winning, 1 << f.arity))

    return index


def _from_critical(only_minimal: bool, divided: bool) -> Callable[[BooleanFunction, bool, float], list[Exact]]:
    """The index in which each coalition gives its critical members 1 each, or divides 1 among them."""

    def index(f: BooleanFunction, progress: bool, limit: float) -> list[Exact]:
        whole = lcm(*range(1, f.arity + 1))
        portions = [0, *(whole // count if divided else 1 for count in range(1, f.arity + 1))]
        return _shares(_weighed(counting.critical_counts(f, only_minimal, progress).tolist(), portions))

    return index


def _shapley_shubik(f: BooleanFunction, progress: bool, limit: float) -> list[Exact]:
    """A swing of k others occurs in k! (n - 1 - k)! orders."""
    counts, n = counting.swings_by_size(f, progress, limit), f.arity
    orders = accumulate(range(1, n), lambda ways, k: ways * k // (n - k), initial=factorial(n - 1))
    return _shares(_weighed(counts, list(orders)))


def _nucleolus(f: BooleanFunction, progress: bool, limit: float) -> list[Exact]:
    from thelma_sym.voting.programs import nucleolus_of

    return nucleolus_of(f, progress)


#: The exact value of each index, by its name on the command line.
INDICES = {
    "banzhaf": _from_swings(lambda winning, coalitions: None),
    "shapley-shubik": _shapley_shubik,
    "absolute-banzhaf": _from_swings(lambda winning, coalitions: coalitions // 2),
    "prevent": _from_swings(lambda winning, coalitions: winning),
    "initiate": _from_swings(lambda winning, coalitions: coalitions - winning),
    "deegan-packel": _from_critical(only_minimal=True, divided=True),
    "public-good": _from_critical(only_minimal=True, divided=False),
    "johnston": _from_critical(only_minimal=False, divided=True),
    "nucleolus": _nucleolus,
}
