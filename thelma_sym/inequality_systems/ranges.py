"""The values that remain for one unknown once others are chosen.

If there is a solution, the ends of the range are those under the closed inequalities, and each is one linear program.
An end belongs to the range if choosing it leaves a solution. Strict inequalities are no obstacle there: the solutions
form a cone, so the chosen values may be scaled by any factor from 1 up, and a strict inequality may ask for a gap of 1.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from thelma_sym._backend.lp import Optimum, Program, Solver
from thelma_sym._backend.numbers import Exact, Number, exact, outward, over_common_denominator
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.names import Variable, name_of, ranges
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.inequality_systems.irredundant import border
from thelma_sym.inequality_systems.linear import row_oracle
from thelma_sym.inequality_systems.notation import unknown_names
from thelma_sym.inequality_systems.sample import Sample, checked_strict

if TYPE_CHECKING:
    import sympy

#: The unknowns without a value. Confirming a vertex of so many takes seconds.
MAX_FREE = 256


def weight_range(
    f: FunctionLike, unknown: Variable, given: Mapping[Variable, Number] | None = None, *, strict: bool = False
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

    f, strict = as_function(f), checked_strict(strict)
    indices = {name: i for i, name in enumerate(unknown_names(f.arity))}
    index, chosen = _index(unknown, indices), _chosen({} if given is None else given, indices)
    if index in chosen:
        raise InputError(f"{name_of(unknown)} is the unknown, and is also in given; remove it from there")
    if len(indices) - len(chosen) > MAX_FREE:
        raise LimitExceeded(f"a range allows at most {MAX_FREE} unknowns without a value; put more of them in given")
    sample = border(f)
    if not _is_solvable(sample, chosen, true_gap=int(strict), false_gap=1):
        return EmptySet
    ends, is_open = [], []
    for direction in (-1, 1):
        end = _farthest(sample, chosen, index, direction)
        ends.append(direction * oo if end is None else outward(end))
        is_open.append(strict or end is None or not _is_solvable(sample, chosen | {index: end}, 0, 1))
    return Interval(*ends, *is_open)


def _index(unknown: Variable, indices: dict[str, int]) -> int:
    if (name := name_of(unknown)) not in indices:
        raise InputError(f"{brief(name)} is not one of the unknowns, which are {ranges(indices)}")
    return indices[name]


def _chosen(given: Mapping[Variable, Number], indices: dict[str, int]) -> dict[int, Exact]:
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


def _is_solvable(sample: Sample, chosen: dict[int, Exact], true_gap: int, false_gap: int) -> bool:
    """Whether there is a solution with these gaps in which the chosen values are scaled by 1 plus a further unknown."""
    *weights, threshold = ([*form, form[-1]] for form in _forms(sample.n, chosen)[0])
    low, high = [*threshold[:-1], threshold[-1] + true_gap], [*threshold[:-1], threshold[-1] - false_gap]
    free = range(sample.n + 1 - len(chosen))
    cost = [*[1] * len(free), max(1, *(abs(form[-1]) for form in (*weights, threshold)))]
    program = Program(cost, free=free, absolute=True, oracle=row_oracle(sample, [*weights, low, high]))
    return bool(Solver(program).solve())


def _farthest(sample: Sample, chosen: dict[int, Exact], index: int, direction: int) -> Exact | None:
    """The end of the range in one direction under the closed inequalities, or None if it has none."""
    if _is_solvable(sample, dict.fromkeys(chosen, 0) | {index: direction}, 0, 0):
        return None  # that solution can be added to any other, again and again
    forms, scale = _forms(sample.n, chosen)
    cost = [-direction * coefficient for coefficient in forms[index][:-1]]
    optimum = Solver(Program(cost, free=range(len(cost)), oracle=row_oracle(sample, [*forms, forms[-1]]))).solve()
    assert isinstance(optimum, Optimum), "there is a solution"
    return -direction * optimum.value / scale
