"""The values that remain for one unknown once others are chosen.

The solutions form a cone, so the chosen values may be scaled by any positive factor, and a strict inequality may ask
for a gap of 1. If there is a solution, the ends are those under the closed inequalities. An end beyond 0 is the
reciprocal of the least factor at which the unknown can be 1, or -1 (Charnes and Cooper, 1962). An end belongs to the
interval if choosing it leaves a solution, which cannot be if its proof rests on a strict inequality.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from thelma_sym._backend.numbers import Exact, Number, exact, outward, over_common_denominator
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.names import Variable, name_of, ranges
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.inequality_systems.irredundant import border
from thelma_sym.inequality_systems.linear import minimize
from thelma_sym.inequality_systems.notation import unknown_names
from thelma_sym.inequality_systems.sample import Sample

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
    if not _is_solvable(sample, chosen):
        return EmptySet
    ends, is_open = [], []
    for direction in (-1, 1):
        end, is_strict = _farthest(sample, chosen, place, direction)
        ends.append(direction * oo if end is None else outward(end))
        is_open.append(end is None or is_strict or not _is_solvable(sample, chosen | {place: end}))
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


def _is_solvable(sample: Sample, chosen: dict[int, Exact]) -> bool:
    """Whether some element with the chosen values realizes the function."""
    forms, _ = _forms(sample.n, chosen)
    d, size = len(forms[0]) - 1, max(1, *(abs(form[-2]) for form in forms))
    factor_is_positive = [0] * (d - 1) + [size, -1]
    cost = [1] * (d - 1) + [size]
    return minimize(sample, cost, [*forms, [*forms[-1][:-1], -1]], [factor_is_positive]) is not None


def _farthest(sample: Sample, chosen: dict[int, Exact], place: int, direction: int) -> tuple[Exact | None, bool]:
    """The end of the range in one direction, or None if it has none; and whether it is known not to be reached."""
    forms, scale = _forms(sample.n, chosen | {place: 0})
    d = len(forms[0]) - 1
    forms[place][-1] = direction
    if beyond := minimize(sample, [0] * (d - 1) + [1], [*forms, forms[-1]]):
        *_, factor, denominator = beyond.point
        return direction * Fraction(denominator, factor * scale) if factor else None, beyond.rests_on_false
    # The end is short of 0. So the chosen values become the constants, and the factor's place goes to the distance.
    for form in forms:
        form[-2:] = 0, form[-2]
    forms[place][-2] = -direction
    short = minimize(sample, [0] * (d - 1) + [1], [*forms, forms[-1]])
    assert short is not None, "a solution is among the candidates"
    return -direction * Fraction(short.point[-2], short.point[-1] * scale), short.rests_on_false
