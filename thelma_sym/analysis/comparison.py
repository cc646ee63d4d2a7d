"""Whether two things behave alike, and where they do not."""

from __future__ import annotations

from thelma_sym._backend import form_choice
from thelma_sym._backend.forms import Table
from thelma_sym._backend.tables import Point
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import VariableDict


def equivalent(x: FunctionLike, y: FunctionLike) -> bool:
    """Whether two functions, elements or networks have the same value at every input.

    Variables are matched by name. Only inputs that were never named, as in a bare truth vector, match by position.

    >>> equivalent("2*a + 2*b + 2.5*c >= 4", "a & b | a & c | b & c"), equivalent("x1", "x2")
    (True, False)
    """
    f, g = _matched(x, y)
    names = naming.union(f.names, g.names)
    return f.over(names) == g.over(names)


def distinguishing_point(x: FunctionLike, y: FunctionLike) -> Point | VariableDict[int] | None:
    """The first input in row order at which the two differ, or None. Its variables are those of ``x ^ y``.

    If one of the two lists its variables in another order than that, the point is a dict that names them.

    >>> distinguishing_point("2*a + b + c >= 3", "a + b + c >= 2")
    (0, 1, 1)
    >>> distinguishing_point(BooleanFunction.from_expr("a", "b a"), "a | b")
    {a: 0, b: 1}
    """
    f, g = _matched(x, y)
    names = naming.union(f.names, g.names)
    place = {name: i for i, name in enumerate(names)}
    is_one_order = all(list(own) == sorted(own, key=place.__getitem__) for own in (f.names, g.names))
    f, g = f.over(names), g.over(names)
    if f.is_tabular or g.is_tabular:
        point = Table(f.bits ^ g.bits, f.arity).first()
    else:
        point = form_choice.first_difference(f.formula, g.formula, names)
    return point if point is None or is_one_order else VariableDict.of(names, point)


def _matched(x: FunctionLike, y: FunctionLike) -> tuple[BooleanFunction, BooleanFunction]:
    """The two functions, with the variables of the second called as those of the first that they match."""
    f, g = as_total(x), as_total(y)
    names = naming.matched(g.names, f.names)
    return f, (g if names == g.names else g.rename(names))
