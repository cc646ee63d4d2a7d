"""Voting rules as statutes write them. Each is an ordinary element or function, so rules combine with & and |."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import ceil, floor
from typing import Any

from thelma_sym._backend.formula import Formula, variable
from thelma_sym._backend.numbers import Exact, NumberLike, exact, over_common_denominator, ratio, written
from thelma_sym.core import BooleanFunction, ThresholdElement, inputs
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.names import Names, Variable, Variables, checked_names, default_names, name_of, position
from thelma_sym.errors import InputError, brief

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
    text = written(quota) if isinstance(quota, Fraction) else str(quota)
    relation, amount = re.fullmatch(r"(?s)\s*(>=|≥|>|)\s*(.*?)\s*", text).groups()  # type: ignore[union-attr]
    if entries and all(isinstance(entry, str) and entry.endswith("%") for entry in entries):
        entries = [exact(entry[:-1], "a weight") for entry in entries]
        if amount.endswith("%") and abs(sum(entries) - 100) > 1:  # one point is left for rounding
            raise InputError(
                f"the weights add up to {float(sum(entries)):g}%, so the quota {amount} may be a share of that or of "
                "100%; leave out the sign % in the weights for the first, or in the quota for the second"
            )
    if any(getattr(number, "is_rational", None) is False for number in (*entries, quota)):  # such as square roots
        needed = _quota_as_weight(amount, entries) if isinstance(quota, str) else quota
        if relation == ">":
            return ~ThresholdElement([-entry for entry in entries], -needed, names)  # type: ignore[operator]
        return ThresholdElement(entries, needed, names)
    numbers = [exact(entry, f"the weight of {brief(name)}") for name, entry in zip(names, entries)]
    if not numbers or min(numbers) < 0:
        raise InputError(f"a voting rule needs voters with weights of at least 0, not {brief(entries)}")
    scale = over_common_denominator(numbers)[1]  # every coalition weighs a multiple of 1 / scale
    units = _quota_as_weight(amount, numbers) * scale
    return ThresholdElement(numbers, ratio(floor(units) + 1 if relation == ">" else ceil(units), scale), names)


def head_count(voters: Iterable[Variable], quota: NumberLike) -> ThresholdElement:
    """The rule of one vote for each voter. ``voters`` may also be a dict, a Series or a DataFrame of their weights.

    >>> print(head_count("a b c", "2/3"))
    a + b + c >= 2
    """
    listed: Any = voters
    if hasattr(listed, "iloc"):  # pandas has a row for each voter; a Series may also hold the names as its values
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
    if not (weightings := dict(weightings)):
        raise InputError("weightings is empty; give the voters' weights under a name")
    leading = max(weightings.values(), key=lambda weights: inputs.labels(weights) is not None)  # the first with names
    names = inputs.by_name(leading, None, "weights")[1]
    known = {"members": [1] * len(names)} | {str(name).lower(): weights for name, weights in weightings.items()}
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


def _quota_as_weight(text: str, weights: list[Exact]) -> Exact:
    """Between 0 and 1, a quota is a weight if all weights are below 1. A fraction is a share if none is."""
    if text.endswith("%"):
        if not 0 <= (percent := exact(text[:-1], "the quota")) <= 100:
            raise InputError(f"the quota {brief(text)} is not between 0% and 100%")
        return sum(weights) * Fraction(percent, 100)
    quota = exact(text, "the quota")
    if not 0 < quota < 1 or max(weights) < 1:
        return quota
    if "/" in text and min(filter(None, weights)) >= 1:
        return quota * sum(weights)
    # A long decimal is most likely a rounded fraction, and 66.67% would shut out a coalition with just two thirds.
    is_short_decimal = (quota * 10**6).denominator == 1
    percent_text = f"{float(100 * quota):g}" if is_short_decimal else written(100 * Fraction(quota).limit_denominator())
    raise InputError(
        f"the quota {text} may be a weight or a share of all weight; write {percent_text}% for the share, "
        "or scale the weights and the quota to whole numbers"
    )
