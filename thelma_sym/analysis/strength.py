"""Comparing variables: symmetry, the strength order and regularity.

Variable a is at least as strong as b when moving a 1 from b to a never lowers the function. Then a is 1 in at least as
many true points as b, and in equally many only if the two are symmetric. So those counts propose the order, and
comparing neighbours confirms it (Winder, 1962).
"""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from thelma_sym._backend.evaluation import Columns
from thelma_sym._backend.forms import Form
from thelma_sym._backend.tables import Point
from thelma_sym._backend.weighted import Weighted
from thelma_sym.analysis.unateness import is_monotone
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Variable, position

_FEW = 30  # more candidates are worth sifting with the witness against one of them


def compare_strength(f: FunctionLike, first: Variable, second: Variable) -> int | None:
    """1 if ``first`` is the stronger variable, -1 if ``second`` is, 0 if they are symmetric, None if incomparable.

    >>> compare_strength("a & (b | c)", "a", "b"), compare_strength("a & b | c & d", "a", "c")
    (1, None)
    """
    f = as_total(f)
    i, j = position(f.names, first), position(f.names, second)
    stronger, weaker = i != j and _beats(f.form, i, j), i != j and _beats(f.form, j, i)
    return None if stronger and weaker else stronger - weaker


def symmetric_variables(f: FunctionLike) -> tuple[tuple[Any, ...], ...]:
    """The variables, grouped so that two can be exchanged without changing f exactly when they share a group.

    >>> symmetric_variables("a & (b | c)")
    ((a,), (b, c))
    """
    f = as_total(f)
    variables = f.variables
    return tuple(tuple(variables[i] for i in group) for group in symmetry_classes(f))


def is_symmetric(f: FunctionLike) -> bool:
    """Whether f depends only on how many of its inputs are 1.

    >>> is_symmetric("a ^ b ^ c")
    True
    """
    form = as_total(f).form
    return len(set(form.ones()[1])) <= 1 and not any(_beats(form, i, j) for i, j in pairwise(range(form.n)))


def strength_order(f: FunctionLike) -> tuple[tuple[Any, ...], ...] | None:
    """The groups of symmetric variables from the strongest down, or None if some two variables are incomparable.

    >>> strength_order("(a | b) & c"), strength_order("a & b | c & d")
    (((c,), (a, b)), None)
    """
    f = as_total(f)
    groups, variables = _ranked(f.form), f.variables
    return None if groups is None else tuple(tuple(variables[i] for i in group) for group in groups)


def is_regular(f: FunctionLike) -> bool:
    """Whether f is monotone and every two variables are comparable, so that some order of them has x1 >= x2 >= ...

    >>> is_regular("(a | b) & c"), is_regular("a & b | c & d")
    (True, False)
    """
    f = as_total(f)
    return is_monotone(f) and (isinstance(f.form, Weighted) or _ranked(f.form) is not None)


def symmetry_classes(f: BooleanFunction) -> list[list[int]]:
    """The positions of the variables, grouped by symmetry."""
    alike: dict[int, list[int]] = {}
    for i, count in enumerate(f.form.ones()[1]):
        alike.setdefault(count, []).append(i)
    groups = []
    for rest in alike.values():
        while rest:
            group, candidates = rest[:1], rest[:0:-1]
            while candidates:
                j = candidates.pop()
                if (witness := f.form.exceeds({group[-1]: 1, j: 0})) is None:
                    group.append(j)
                elif len(candidates) > _FEW:
                    candidates = _unrefuted(f, witness, group[-1], candidates)
            groups.append(group)
            rest = sorted(set(rest).difference(group))
    return sorted(groups)


def _unrefuted(f: BooleanFunction, true: Point, i: int, candidates: list[int]) -> list[int]:
    """The candidates whose exchange with variable i, which is 1 in this true point, leaves the point true."""
    everywhere = (1 << len(candidates)) - 1
    columns = [everywhere * value for value in true]
    for place, j in enumerate(candidates):
        if not true[j]:
            columns[j] = 1 << place
            columns[i] ^= 1 << place
    values = Columns(len(candidates), dict(zip(f.names, columns))).evaluate(f.formula)
    return [j for place, j in enumerate(candidates) if values >> place & 1]


def _ranked(form: Form) -> list[list[int]] | None:
    ones = form.ones()[1]
    order = sorted(range(form.n), key=lambda i: -ones[i])
    if any(_beats(form, weaker, stronger) for stronger, weaker in pairwise(order)):
        return None
    groups: dict[int, list[int]] = {}
    for i in order:
        groups.setdefault(ones[i], []).append(i)
    return list(groups.values())


def _beats(form: Form, i: int, j: int) -> bool:
    """Whether moving a 1 from variable i to variable j ever lowers the function."""
    return form.exceeds({i: 1, j: 0}) is not None
