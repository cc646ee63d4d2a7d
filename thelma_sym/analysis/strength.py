"""The order of strength among the variables of a function.

Variable a is at least as strong as b when moving a 1 from b to a never lowers the function. Then a is 1 in at least as
many true points as b, and in equally many only if the two are symmetric. So those counts propose the order, and
comparing neighbours confirms it (Winder 1961).
"""

from __future__ import annotations

from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from thelma_sym._backend.forms import Form
from thelma_sym._backend.weighted import Weighted
from thelma_sym.analysis.unateness import is_monotone
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.names import Variable, position

if TYPE_CHECKING:
    from sympy import Symbol


def compare_strength(f: FunctionLike, first: Variable, second: Variable) -> int | None:
    """1 if ``first`` is the stronger variable, -1 if ``second`` is, 0 if they are symmetric, None if incomparable.

    >>> compare_strength("a & (b | c)", "a", "b"), compare_strength("a & b | c & d", "a", "c")
    (1, None)
    """
    f = as_total(f)
    i, j = position(f.names, first), position(f.names, second)
    if i == j:
        return 0
    stronger, weaker = (f.form.exceeds({i: value, j: 1 - value}) is not None for value in (1, 0))
    return None if stronger and weaker else stronger - weaker


def strength_order(f: FunctionLike) -> tuple[tuple[Symbol, ...], ...] | None:
    """The groups of symmetric variables from the strongest down, or None if some two variables are incomparable.

    >>> strength_order("(a | b) & c"), strength_order("a & b | c & d")
    (((c,), (a, b)), None)
    """
    f = as_total(f)
    groups, variables = _by_strength(f.form), f.variables
    return None if groups is None else tuple(tuple(variables[i] for i in group) for group in groups)


def is_regular(f: FunctionLike) -> bool:
    """Whether f is monotone and every two variables are comparable, so that some order of them has x1 >= x2 >= ...

    >>> is_regular("(a | b) & c"), is_regular("a & b | c & d")
    (True, False)
    """
    f = as_total(f)
    return is_monotone(f) and (isinstance(f.form, Weighted) or _by_strength(f.form) is not None)


def _by_strength(form: Form) -> list[list[int]] | None:
    """:func:`strength_order` by position."""
    ones = form.ones()[1]
    order = sorted(range(form.n), key=ones.__getitem__, reverse=True)
    if any(form.exceeds({weaker: 1, stronger: 0}) is not None for stronger, weaker in pairwise(order)):
        return None
    return [list(group) for _, group in groupby(order, ones.__getitem__)]
