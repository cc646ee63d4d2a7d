"""Voting rules as statutes write them. Each is an ordinary element or function, so rules combine with & and |."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import ceil, floor
from typing import TYPE_CHECKING, Any

from thelma_sym._backend.formula import Formula, variable
from thelma_sym._backend.numbers import Exact, NumberLike, exact, is_rational, over_common_denominator, ratio, written
from thelma_sym.core import BooleanFunction, ThresholdElement, inputs
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.names import Names, Variable, Variables, checked_names, default_names, name_of, position
from thelma_sym.core.real_numbers import real_number
from thelma_sym.errors import InputError, brief

if TYPE_CHECKING:
    from sympy import Expr

Weights = Mapping[Variable, NumberLike] | Iterable[NumberLike]
#: A quota among conditions, which ends at a bracket or a connective.
_QUOTA = r"[>≥][^&|()]+?(?=\s+(?:and|or)\b|[&|()]|$)"


def weighted_rule(weights: Weights, quota: NumberLike, voters: Variables = None) -> ThresholdElement:
    """The rule under which a coalition wins if its weights reach the quota. A dict or a Series names the voters.

    The quota is a weight, or a share of all weight such as "65%" or "2/3". With ">" before it, it must be exceeded.

    >>> print(weighted_rule({"a": 30, "b": 20, "c": 10}, "> 50%"))
    30*a + 20*b + 10*c >= 31
    """
    entries, names = inputs.by_name(weights, voters, "weights")
    relation, amount = _relation_and_amount(quota)
    are_percentages = all(isinstance(entry, str) and entry.endswith("%") for entry in entries)
    numbers = [
        real_number(entry[:-1] if are_percentages else entry, f"the weight of {brief(name)}")
        for name, entry in zip(names, entries)
    ]
    if not numbers or any(number < 0 for number in numbers):
        raise InputError(f"a voting rule needs voters with weights of at least 0, not {brief(entries)}")
    if are_percentages and amount.endswith("%") and not 99 <= sum(numbers) <= 101:  # one point is left for rounding
        raise InputError(
            f"the weights add up to {float(sum(numbers)):g}%, so the quota {amount} may be a share of that or of "
            "100%; leave out the sign % in the weights for the first, or in the quota for the second"
        )
    needed = _quota_as_weight(amount, numbers)
    if not all(map(is_rational, (*numbers, needed))):
        if relation == ">":
            return ~ThresholdElement([-number for number in numbers], -needed, names)
        return ThresholdElement(numbers, needed, names)
    scale = over_common_denominator(numbers)[1]  # every coalition weighs a multiple of 1 / scale
    units = needed * scale
    return ThresholdElement(numbers, ratio(floor(units) + 1 if relation == ">" else ceil(units), scale), names)


def head_count(voters: Iterable[Variable], quota: NumberLike) -> ThresholdElement:
    """The rule of one vote for each voter. ``voters`` may also be a dict, a Series or a DataFrame of their weights.

    >>> print(head_count("a b c", "2/3"))
    a + b + c >= 2
    """
    listed: Any = voters
    if hasattr(listed, "iloc") and listed.empty:
        listed = listed.index
    elif hasattr(listed, "iloc"):  # pandas has a row for each voter; a Series may also hold the names as its values
        column = listed.iloc[:, 0] if listed.ndim == 2 else listed
        listed = inputs.labels(column) or (default_names(len(column)) if column.dtype.kind in "iuf" else column)
    names = checked_names(listed)
    return weighted_rule([1] * len(names), quota, names)


def joint_rule(conditions: str, weightings: Mapping[str, Weights]) -> BooleanFunction:
    """Quotas for several weightings of the same voters, joined by ``&`` and ``|``. ``members`` counts heads.

    ``weightings`` has the weights by their name, as a dict or as the columns of a DataFrame.

    >>> joint_rule("people >= 50% & members >= 2", {"people": {"a": 6, "b": 3, "c": 1}}).sop()
    (a & b) | (a & c)
    """
    if not isinstance(conditions, str):
        raise InputError(f"conditions must be text such as 'members >= 55%', not {brief(conditions)}")
    if not hasattr(weightings, "items") or not (given := list(weightings.items())):
        raise InputError(f"weightings must give the voters' weights under a name, not be {brief(weightings)}")
    by_title = {str(title).lower(): weights for title, weights in given}
    if len(by_title) < len(given):
        raise InputError(f"the weightings {brief([title for title, _ in given])} must differ in more than letter case")
    labelled = [weights for weights in by_title.values() if inputs.labels(weights) is not None]
    names = inputs.by_name(labelled[0] if labelled else given[0][1], None, "weights")[1]
    known = {"members": [1] * len(names)} | by_title
    parts: dict[str, Formula] = {}

    def stand_in(condition: re.Match[str]) -> str:
        parts[key := f"q{len(parts)}"] = weighted_rule(known[condition[1]], condition[2], names).function.formula
        return key

    # Each condition becomes a variable, and the one parser reads the logic that is left.
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, known))})\s*({_QUOTA})")
    if not re.fullmatch(r"(?:and|or|[&|()\s])*", pattern.sub(" ", text := conditions.lower())):
        raise InputError(
            f"{brief(conditions)} must join conditions such as 'members >= 55%' by & and |; "
            f"the weightings are {brief(list(known))}"
        )
    return BooleanFunction.of(names, BooleanFunction.from_expr(pattern.sub(stand_in, text)).formula.substituted(parts))


def with_veto(rule: FunctionLike, voters: Iterable[Variable]) -> BooleanFunction:
    """The rule under which a winning coalition also needs each of these voters."""
    f = as_total(rule)
    return BooleanFunction.of(f.names, Formula("and", [f.formula, *map(variable, _voters(f.names, voters))]))


def with_blocs(rule: FunctionLike, blocs: Mapping[Variable, Iterable[Variable]]) -> BooleanFunction:
    """The rule in which the members of each bloc always vote alike, as one voter with the bloc's name.

    >>> with_blocs("a + b + c + d >= 3", {"ab": ["a", "b"]}).sop()
    (ab & c) | (ab & d)
    """
    if not hasattr(blocs, "items"):
        raise InputError(f"blocs must map the name of each bloc to its members, not be {brief(blocs)}")
    f, bloc_of = as_total(rule), {}
    for bloc, members in blocs.items():
        for member in _voters(f.names, members):
            if member in bloc_of:
                raise InputError(f"{brief(member)} is in two blocs; a voter can be in only one")
            bloc_of[member] = name_of(bloc)
    if taken := set(bloc_of.values()) & (set(f.names) - set(bloc_of)):
        raise InputError(f"the bloc {brief(min(taken))} has the name of another voter; choose another")
    names = tuple(dict.fromkeys(bloc_of.get(name, name) for name in f.names))
    return BooleanFunction.of(names, f.formula.substituted({old: variable(new) for old, new in bloc_of.items()}))


def _voters(names: Names, chosen: Iterable[Variable]) -> list[str]:
    """Some of the names. One string is a whole name if there is such a voter, and else a list."""
    is_one = isinstance(chosen, str) and chosen in names
    listed = [chosen] if is_one else sorted(chosen, key=str) if isinstance(chosen, (set, frozenset)) else chosen
    return [names[position(names, name)] for name in checked_names(listed)]


def _relation_and_amount(quota: NumberLike) -> tuple[str, str]:
    """A quota as text, in two parts: ">", ">=" or nothing, and the rest. A fraction keeps its stroke."""
    text = (written(quota) if isinstance(quota, (int, Fraction)) else str(quota)).strip()
    relation = next(sign for sign in (">=", "≥", ">", "") if text.startswith(sign))
    return relation, text.removeprefix(relation).strip()


def _quota_as_weight(text: str, weights: list[Exact | Expr]) -> Exact | Expr:
    """Between 0 and 1, a quota is a weight if all weights are below 1. A fraction is a share if none is."""
    if text.endswith("%"):
        if not 0 <= (percent := exact(text[:-1], "the quota")) <= 100:
            raise InputError(f"the quota {brief(text)} is not between 0% and 100%")
        return sum(weights) * Fraction(percent, 100)
    quota = real_number(text, "the quota")
    is_fraction = is_rational(quota) and "/" in text
    may_be_share = 0 < quota < 1 or (is_fraction and quota == 1)  # such as 5/5
    if not may_be_share or all(weight < 1 for weight in weights):
        return quota
    if is_fraction and not any(0 < weight < 1 for weight in weights):
        return quota * sum(weights)
    if not is_rational(quota):
        cure = "multiply it by the sum of the weights for the share, or scale the weights and the quota up"
    else:
        # A long decimal is most likely a rounded fraction, and 66.67% would shut out a coalition with just two thirds.
        is_short = (quota * 10**6).denominator == 1
        share = f"{float(100 * quota):g}" if is_short else written(100 * Fraction(quota).limit_denominator())
        cure = f"write {share}% for the share, or scale the weights and the quota to whole numbers"
    raise InputError(f"the quota {text} may be a weight or a share of all weight; {cure}")
