"""How a function depends on each variable alone: its direction and its influence."""

from __future__ import annotations

from typing import Any

from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.names import Variable, position
from thelma_sym.kernel.forms import Form


def polarity(f: FunctionLike, variable: Variable) -> int | None:
    """1 if raising ``variable`` only raises f, -1 if it only lowers f, 0 if it does neither, None if it does both.

    >>> [polarity("a & ~b & (c ^ d) & (e | ~e)", name) for name in "abce"]
    [1, -1, None, 0]
    """
    f = as_total(f)
    return _polarity(f.form, position(f.names, variable))


def is_unate(f: FunctionLike, variable: Variable | None = None) -> bool:
    """Whether raising ``variable`` can only raise f, or only lower it. With no variable: whether that holds for each.

    >>> is_unate("a & (b ^ c)", "a"), is_unate("a & (b ^ c)")
    (True, False)
    """
    if variable is not None:
        return polarity(f, variable) is not None
    form = as_total(f).form
    return all(_polarity(form, i) is not None for i in range(form.n))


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


def essential_variables(f: FunctionLike) -> tuple[Any, ...]:
    """The variables that have any influence.

    >>> essential_variables("a & (b | ~b)")
    (a,)
    """
    f = as_total(f)
    return tuple(variable for i, variable in enumerate(f.variables) if _polarity(f.form, i) != 0)


def _polarity(form: Form, i: int) -> int | None:
    rises, falls = (form.exceeds({i: value}) is not None for value in (1, 0))
    return None if rises and falls else rises - falls
