"""Whether two things behave alike, and where they do not."""

from __future__ import annotations

from thelma_sym._backend import formula_comparison
from thelma_sym._backend.forms import Table
from thelma_sym._backend.tables import Point
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.function import matched_pair
from thelma_sym.core.names import VariableDict


def equivalent(x: FunctionLike, y: FunctionLike) -> bool:
    """Whether two functions, elements or networks have the same value at every input.

    Variables are matched by name. Only inputs that were never named, as in a bare truth vector, match by position.

    >>> equivalent("2*a + 2*b + 2.5*c >= 4", "a & b | a & c | b & c"), equivalent("x1", "x2")
    (True, False)
    """
    f, g = matched_pair(as_total(x), as_total(y))
    return f == g


def distinguishing_point(x: FunctionLike, y: FunctionLike) -> Point | VariableDict[int] | None:
    """The first input in row order at which the two differ, or None. Its variables are those of ``x ^ y``.

    If one of the two lists its variables in another order than that, the point is a dict that names them.

    >>> distinguishing_point("2*a + b + c >= 3", "a + b + c >= 2")
    (0, 1, 1)
    >>> distinguishing_point(as_total("a").over("b a"), "a | b")
    {a: 0, b: 1}
    """
    f, g = as_total(x), as_total(y)
    orders = f.names, naming.matched(g.names, f.names)
    f, g = matched_pair(f, g)
    place = {name: i for i, name in enumerate(f.names)}
    is_one_order = all(list(order) == sorted(order, key=place.__getitem__) for order in orders)
    if f.is_tabular or g.is_tabular:
        point = Table(f.bits ^ g.bits, f.arity).first()
    else:
        point = formula_comparison.first_difference(f.formula, g.formula, f.names)
    return point if point is None or is_one_order else VariableDict.of(f.names, point)
