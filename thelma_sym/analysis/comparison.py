"""Whether two things behave alike, and where they do not."""

from __future__ import annotations

from thelma_sym._backend import form_choice
from thelma_sym._backend.forms import Table
from thelma_sym._backend.tables import Point
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.function import BooleanFunction


def equivalent(x: FunctionLike, y: FunctionLike) -> bool:
    """Whether two functions, elements or networks have the same value at every input.

    Variables are matched by name, except that the default x1 ... xn match any n others by position.

    >>> equivalent("2*a + 2*b + 2.5*c >= 4", "a & b | a & c | b & c")
    True
    """
    f, g = _aligned(x, y)
    return f == g


def distinguishing_point(x: FunctionLike, y: FunctionLike) -> Point | None:
    """The first input in row order at which the two differ, or None. Its variables are those of ``x ^ y``.

    >>> distinguishing_point("2*a + b + c >= 3", "a + b + c >= 2")
    (0, 1, 1)
    """
    f, g = _aligned(x, y)
    if f.is_tabular or g.is_tabular:
        return Table(f.bits ^ g.bits, f.arity).first()
    return form_choice.first_difference(f.formula, g.formula, f.names)


def _aligned(x: FunctionLike, y: FunctionLike) -> tuple[BooleanFunction, BooleanFunction]:
    f, g = as_total(x), as_total(y)
    if naming.matched(g.names, f.names) != g.names:
        g = g.rename(f.names)
    names = naming.union(f.names, g.names)
    return f.over(names), g.over(names)
