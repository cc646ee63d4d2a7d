"""Power indices of voting rules.

A swing of a voter is a losing coalition that wins once the voter joins. Banzhaf (1965) counts all swings alike. Shapley
and Shubik (1954) count the orders of voting in which the voter tips the balance, so a swing of k members counts
k! (n - 1 - k)! times.
"""

from __future__ import annotations

from itertools import accumulate
from math import factorial
from typing import Any

from thelma_sym._backend.forms import Form
from thelma_sym._backend.numbers import Exact, Number, outward, ratio
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import InputError, brief


def banzhaf(rule: FunctionLike) -> dict[Any, Number]:
    """Each voter's share of all swings. The rule is an element or any monotone function.

    >>> banzhaf("2*a + b + c >= 3")
    {a: 3/5, b: 1/5, c: 1/5}
    """
    f = as_total(rule)
    return dict(zip(f.variables, map(outward, banzhaf_shares(f))))


def shapley_shubik(rule: FunctionLike) -> dict[Any, Number]:
    """The share of all orders of voting in which each voter decides. The rule is an element or any monotone function.

    >>> shapley_shubik("2*a + b + c >= 3")
    {a: 2/3, b: 1/6, c: 1/6}
    """
    f = as_total(rule)
    return dict(zip(f.variables, map(outward, shapley_shubik_shares(f))))


def banzhaf_shares(f: BooleanFunction) -> list[Exact]:
    """The Banzhaf index by position."""
    count, ones = _voting_form(f).ones()
    return _shares([2 * true - count for true in ones])


def shapley_shubik_shares(f: BooleanFunction) -> list[Exact]:
    """The Shapley-Shubik index by position."""
    swings, n = _voting_form(f).swings(), f.arity
    orders = list(accumulate(range(1, n), lambda ways, k: ways * k // (n - k), initial=factorial(max(0, n - 1))))
    distinct = {id(counts): counts for counts in swings}  # voters of one kind share a list
    totals = {key: sum(map(int.__mul__, counts, orders)) for key, counts in distinct.items()}
    return _shares([totals[id(counts)] for counts in swings])


def _voting_form(f: BooleanFunction) -> Form:
    form = f.form
    for i, name in enumerate(f.names):
        if form.exceeds({i: 0}) is not None:
            raise InputError(f"power needs a monotone rule, but a vote of {brief(name)} can turn a win into a loss")
    return form


def _shares(amounts: list[int]) -> list[Exact]:
    if not (total := sum(amounts)):
        raise InputError("the rule is constant, so no voter has any power to share")
    shares = {amount: ratio(amount, total) for amount in set(amounts)}
    return [shares[amount] for amount in amounts]
