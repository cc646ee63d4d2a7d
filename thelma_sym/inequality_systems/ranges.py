"""The values that remain for one unknown once others are chosen.

The solutions form a cone, so the chosen values may be scaled by any positive factor, and a strict inequality may ask
for a gap of 1. If there is a solution, the ends of the range are those under the closed inequalities. An end beyond 0
is the reciprocal of the least factor at which the unknown can be 1, or -1 (Charnes and Cooper 1962). An end belongs to
the range if choosing it leaves a solution, which cannot be if its proof rests on the strict inequality of a false row.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.lp import Optimum, Program, Solver
from thelma_sym._backend.numbers import Exact, NumberLike, exact, integer_type, outward, over_common_denominator
from thelma_sym.core import FunctionLike, as_function
from thelma_sym.core.names import Variable, name_of, ranges
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.inequality_systems.irredundant import border
from thelma_sym.inequality_systems.sample import Sample, row_oracle, unknown_names

if TYPE_CHECKING:
    import sympy

#: The unknowns without a value. Confirming a vertex of so many takes seconds.
MAX_FREE = 256


def weight_range(
    f: FunctionLike, unknown: Variable, given: Mapping[Variable, NumberLike] | None = None, *, strict: bool = False
) -> sympy.Set:
    """The sympy set of the values of ``unknown`` with which the ``given`` values extend to an element that realizes f.

    The unknowns are w1 ... wn and T, as names or symbols. The result is an interval, one point, or the empty set. With
    ``strict``, a true row needs w.x > T.

    >>> weight_range("0100", "w1", given={"T": 7, "w2": 10})
    Interval.open(-oo, -3)
    >>> weight_range("0100", "w2", given={"T": 7}), weight_range("0100", "w2", given={"T": 7}, strict=True)
    (Interval(7, oo), Interval.open(7, oo))
    """
    from sympy import EmptySet, Interval, oo

    f, strict = as_function(f), checked_choice(strict, (False, True), "strict")
    indices = {name: i for i, name in enumerate(unknown_names(f.arity))}
    index, chosen = _index(unknown, indices), _chosen({} if given is None else given, indices)
    if index in chosen:
        raise InputError(f"{name_of(unknown)} is the unknown, and is also in given; remove it from there")
    if len(indices) - len(chosen) > MAX_FREE:
        raise LimitExceeded(f"a range allows at most {MAX_FREE} unknowns without a value; put more of them in given")
    sample = border(f)
    if not _is_solvable(sample, chosen, strict):
        return EmptySet
    ends, is_open = [], []
    for direction in (-1, 1):
        end, rests_on_false = _farthest(sample, chosen, index, direction)
        ends.append(direction * oo if end is None else outward(end))
        may_belong = not strict and not rests_on_false
        is_open.append(not (may_belong and end is not None and _is_solvable(sample, chosen | {index: end}, strict)))
    return Interval(*ends, *is_open)


def _index(unknown: Variable, indices: dict[str, int]) -> int:
    if (name := name_of(unknown)) not in indices:
        raise InputError(f"{brief(name)} is not one of the unknowns, which are {ranges(indices)}")
    return indices[name]


def _chosen(given: Mapping[Variable, NumberLike], indices: dict[str, int]) -> dict[int, Exact]:
    if not isinstance(given, Mapping):
        raise InputError(f"given must map unknowns to numbers, as in {{'T': 7}}, not be {brief(given)}")
    chosen = {_index(name, indices): exact(value, f"the given {name_of(name)}") for name, value in given.items()}
    if len(chosen) < len(given):
        raise InputError("given has an unknown both as a name and as a symbol; keep one")
    return chosen


def _forms(n: int, chosen: dict[int, Exact]) -> tuple[list[list[int]], int]:
    """The weights and T in terms of the free unknowns and a constant, all times the common denominator; and that."""
    free = [i for i in range(n + 1) if i not in chosen]
    numerators, scale = over_common_denominator(chosen.values())
    constants = dict(zip(chosen, numerators))
    return [[*(int(i == j) for j in free), constants.get(i, 0)] for i in range(n + 1)], scale


def _is_solvable(sample: Sample, chosen: dict[int, Exact], strict: bool) -> bool:
    """Whether some element with the chosen values realizes the function. The last unknown is the factor on them."""
    *weights, threshold = forms = _forms(sample.n, chosen)[0]
    free, size = range(len(threshold) - 1), max(1, *(abs(form[-1]) for form in forms))
    oracle = row_oracle(sample, [*([*form, 0] for form in weights), [*threshold, int(strict)], [*threshold, -1]])
    factor_is_positive = np.array([[*[0] * len(free), size, -1]], integer_type(size))
    program = Program([1] * len(free) + [size], factor_is_positive, free=free, oracle=oracle)
    return bool(Solver(program).solve())


def _farthest(sample: Sample, chosen: dict[int, Exact], index: int, direction: int) -> tuple[Exact | None, bool]:
    """The end of the range in one direction, or None if it has none; and whether its proof rests on a false row."""
    forms, scale = _forms(sample.n, chosen | {index: 0})
    # The last unknown is the factor on the chosen values, while the unknown in question is 1 or -1.
    if least := _least_last(sample, [[*form, direction * (i == index)] for i, form in enumerate(forms)]):
        factor, rests_on_false = least
        return direction / (factor * scale) if factor else None, rests_on_false
    # The range does not pass 0 in this direction. The last unknown is now its distance from 0.
    least = _least_last(sample, [[*form[:-1], -direction * (i == index), form[-1]] for i, form in enumerate(forms)])
    assert least is not None, "there is a solution"
    distance, rests_on_false = least
    return -direction * distance / scale, rests_on_false


def _least_last(sample: Sample, forms: list[list[int]]) -> tuple[Fraction, bool] | None:
    """The least value from 0 up of the last unknown under the closed inequalities, and if a false row forces it."""
    # A first unknown is the gap that the false rows keep. It may be 0, and tells those rows from the others in a proof.
    oracle = row_oracle(sample, [*([0, *form] for form in forms), [-1, *forms[-1]]])
    cost = [*[0] * (len(forms[0]) - 1), 1]
    result = Solver(Program(cost, free=range(1, len(cost) - 1), oracle=oracle)).solve()
    return (result.value, any(row[0] for row, _ in result.duals)) if isinstance(result, Optimum) else None
