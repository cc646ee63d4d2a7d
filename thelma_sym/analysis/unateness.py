"""How a function depends on each variable alone: its direction and its influence."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from thelma_sym._backend.forms import Form
from thelma_sym._backend.weighted import Weighted
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.names import Variable, position

if TYPE_CHECKING:
    from sympy import Symbol


def polarity(f: FunctionLike, variable: Variable) -> int | None:
    """1 if raising ``variable`` only raises f, -1 if it only lowers f, 0 if it does neither, None if it does both.

    >>> [polarity("a & ~b & (c ^ d) & (e | ~e)", name) for name in "abce"]
    [1, -1, None, 0]
    """
    f = as_total(f)
    i = position(f.names, variable)
    rises, falls = (f.form.exceeds({i: value}) is not None for value in (1, 0))
    return None if rises and falls else rises - falls


def is_unate(f: FunctionLike, variable: Variable | None = None) -> bool:
    """Whether raising ``variable`` can only raise f, or only lower it. With no variable: whether that holds for each.

    >>> is_unate("a & (b ^ c)", "a"), is_unate("a & (b ^ c)")
    (True, False)
    """
    if variable is not None:
        return polarity(f, variable) is not None
    form = as_total(f).form
    return isinstance(form, Weighted) or None not in polarities(form)


def is_monotone(f: FunctionLike) -> bool:
    """Whether raising a variable never lowers f.

    >>> is_monotone("a & (b | c)"), is_monotone("a & ~b")
    (True, False)
    """
    form = as_total(f).form
    return all(form.exceeds({i: 0}) is None for i in range(form.n))


def influence(f: FunctionLike, variable: Variable) -> int:
    """The number of edges of the cube along ``variable`` on which f changes. Of 2**(n-1) edges, these are its swings.

    >>> influence("a & (b | c)", "a")
    3
    """
    f = as_total(f)
    return f.form.influence(position(f.names, variable))


def essential_variables(f: FunctionLike) -> tuple[Symbol, ...]:
    """The variables that have any influence.

    >>> essential_variables("a & (b | ~b)")
    (a,)
    """
    f = as_total(f)
    return tuple(variable for variable, sign in zip(f.variables, polarities(f.form)) if sign != 0)


def polarities(form: Form) -> Iterator[int | None]:
    """The polarity of each variable. Its Chow parameter leaves only one direction to rule out."""
    if isinstance(form, Weighted):
        yield from ((weight > 0) - (weight < 0) for weight in form.essential_weights)
        return
    count, ones = form.ones()
    for i, true in enumerate(ones):
        sign = (2 * true > count) - (2 * true < count)
        yield sign if form.exceeds({i: int(sign < 0)}) is None else None
