"""The values that remain for one unknown once others are chosen.

The solutions form a cone, so the chosen values may be scaled by any positive factor, and a strict inequality may ask
for a gap of 1. From one solution, the farthest step of the unknown is the reciprocal of the least factor at which a
step of 1 is possible (Charnes and Cooper, 1962). An end belongs to the interval if choosing it leaves a solution.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.names import Variable, name_of, ranges
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.kernel.numbers import Exact, Number, exact, outward, over_common_denominator
from thelma_sym.learning.irredundant import border
from thelma_sym.learning.linear import minimize
from thelma_sym.learning.notation import unknown_names
from thelma_sym.learning.sample import Sample

MAX_FREE = 256


def weight_range(f: FunctionLike, unknown: Variable, given: Mapping[Variable, Number] | None = None) -> Any:
    """The sympy set of the values of ``unknown`` with which the ``given`` values extend to an element that realizes f.

    The unknowns are w1 ... wn and T, as names or symbols. The result is an interval, one point, or the empty set.

    >>> weight_range("0100", "w1", given={"T": 7, "w2": 10})
    Interval.open(-oo, -3)
    >>> weight_range("a & b", "T", given={"w1": 2, "w2": "1/2"})
    Interval.Lopen(2, 5/2)
    """
    from sympy import EmptySet, Interval, oo

    f = as_function(f)
    places = {name: i for i, name in enumerate(unknown_names(f.arity))}
    place, chosen = _place(unknown, places), _chosen({} if given is None else given, places)
    if place in chosen:
        raise InputError(f"{name_of(unknown)} is the unknown, and is also in given; remove it from there")
    if len(places) - len(chosen) > MAX_FREE:
        raise LimitExceeded(f"a range allows at most {MAX_FREE} unknowns without a value; put more of them in given")
    sample = border(f)
    if (solution := _solution(sample, chosen)) is None:
        return EmptySet
    ends, is_open = [], []
    for direction in (-1, 1):
        step = _farthest(sample, chosen | {place: solution[place]}, place, direction)
        end = solution[place] + direction * (step or 0)
        ends.append(direction * oo if step is None else outward(end))
        is_open.append(step is None or _solution(sample, chosen | {place: end}) is None)
    return Interval(*ends, *is_open)


def _place(unknown: Variable, places: dict[str, int]) -> int:
    if (name := name_of(unknown)) not in places:
        raise InputError(f"{brief(name)} is not one of the unknowns, which are {ranges(places)}")
    return places[name]


def _chosen(given: Any, places: dict[str, int]) -> dict[int, Exact]:
    if not isinstance(given, Mapping):
        raise InputError(f"given must map unknowns to numbers, as in {{'T': 7}}, not be {brief(given)}")
    chosen = {_place(name, places): exact(value, f"the given {name_of(name)}") for name, value in given.items()}
    if len(chosen) < len(given):
        raise InputError("given has an unknown both as a name and as a symbol; keep one")
    return chosen


def _forms(n: int, chosen: dict[int, Exact]) -> tuple[list[list[int]], int]:
    """The weights and T in terms of the two parts of each free unknown and the factor; and the common denominator."""
    free = [i for i in range(n + 1) if i not in chosen]
    forms = [[0] * (2 * len(free) + 2) for _ in range(n + 1)]
    for k, i in enumerate(free):
        forms[i][2 * k : 2 * k + 2] = 1, -1
    numerators, scale = over_common_denominator(chosen.values())
    for i, numerator in zip(chosen, numerators):
        forms[i][-2] = numerator
    return forms, scale


def _solution(sample: Sample, chosen: dict[int, Exact]) -> list[Fraction] | None:
    """Weights and a threshold that realize the function with the chosen values, if there are any."""
    forms, scale = _forms(sample.n, chosen)
    d = len(forms[0]) - 1
    point = minimize(sample, [1] * d, [*forms, [*forms[-1][:-1], -1]], [[0] * (d - 1) + [1, -1]])
    if point is None:
        return None
    return [Fraction(sum(a * z for a, z in zip(form, point)), point[-2] * scale) for form in forms]


def _farthest(sample: Sample, chosen: dict[int, Exact], place: int, direction: int) -> Exact | None:
    """How far one chosen value can move before even the closed inequalities fail; None if without end."""
    forms, scale = _forms(sample.n, chosen)
    forms[place][-1] = direction
    point = minimize(sample, [0] * (len(forms[0]) - 2) + [1], [*forms, forms[-1]])
    if point is None:
        return 0
    return Fraction(point[-1], point[-2] * scale) if point[-2] else None
