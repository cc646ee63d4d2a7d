"""Posing the covering problem of a function, on as few points as its structure allows.

Symmetry. If literals can be exchanged freely, the function depends only on its *profile*: how many literals of each
class are on. A cover of the profiles is a cover of the cube, though perhaps not the smallest.

Unateness. If lowering a coordinate keeps every false point false, a negative weight there can be replaced by 0, and
the half-space only grows. So that weight is at least 0, only the lowest true points have to be covered, and only the
highest false ones avoided. This loses nothing.
"""

from __future__ import annotations

from itertools import chain
from math import prod

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.budget import Budget
from thelma_sym.core.coercion import Function
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.partial import PartialFunction
from thelma_sym.core.profiles import MAX_PROFILES, profile_rows, profile_values
from thelma_sym.realization.programs.partial import ListedProgram
from thelma_sym.synthesis.exchanges import Exchanges
from thelma_sym.synthesis.problem import Classes, Problem, single_literals

#: The most points of a problem, after the reductions.
MAX_POINTS = 1 << 20


def has_table(f: Function) -> bool:
    """Whether f is best treated as a table, and not as a diagram or a list of points."""
    return 1 << f.arity <= MAX_PROFILES and not f.is_sparse


def profiles(f: Function, classes: Classes) -> tuple[np.ndarray, np.ndarray] | None:
    """Which profiles are true and which are false, as arrays with an axis for each class; None if they are too many."""
    shape, n = [len(literals) + 1 for literals in classes], f.arity
    if prod(shape) > MAX_PROFILES or (isinstance(f, PartialFunction) and not has_table(f)):
        return None
    groups, on = [[i for i, _ in literals] for literals in classes], [value for _, value in sorted(chain(*classes))]
    if isinstance(f, BooleanFunction):
        return (true := profile_values(f, groups, on)), ~true
    true, false = (tables.values_at(mask, n, profile_rows(n, groups, on)).view(bool) for mask in f.masks)
    return true.reshape(shape), false.reshape(shape)


def coordinates(marked: np.ndarray) -> np.ndarray:
    """The marked profiles as the rows of a matrix."""
    return np.array(marked.nonzero(), np.int16 if max(marked.shape) < 1 << 15 else np.int64).T


def profile_problem(f: Function, classes: Classes, budget: Budget) -> Problem | None:
    """The problem in which the literals of each class share a weight, unless it is too large."""
    if (found := profiles(f, classes)) is None:
        return None
    true, false = found
    lowest, highest, signs = true.copy(), false.copy(), {}
    for axis in range(len(classes)):
        lower, upper = ((slice(None),) * axis + (part,) for part in (slice(-1), slice(1, None)))
        signs[axis] = 0
        for sign, below, above in ((1, lower, upper), (-1, upper, lower)):
            if not signs[axis] and not (false[above] & ~false[below]).any():  # a step down keeps false points false
                signs[axis] = sign
                lowest[above] &= ~true[below]
                highest[below] &= ~false[above]
    if np.count_nonzero(lowest) + np.count_nonzero(highest) > MAX_POINTS:
        return None
    is_plain = len(classes) == f.arity
    exchanges = Exchanges(tables.from_array(false.ravel()), f.arity, budget) if is_plain else None
    return Problem(f.names, classes, signs, coordinates(lowest), coordinates(highest), budget, exchanges)


def plain_problem(f: Function, budget: Budget) -> Problem | None:
    """The problem with a weight for each variable, if f is a table or a list of points, and not too large."""
    if has_table(f):
        return profile_problem(f, single_literals(f.arity), budget)
    if not f.is_sparse or f.size > MAX_POINTS:
        return None
    assert isinstance(f, PartialFunction)
    matrix, values = f.listed
    signs = dict.fromkeys(ListedProgram(f).columns, 0)  # columns that repeat others need no weight
    return Problem(f.names, single_literals(f.arity), signs, matrix[values], matrix[~values], budget)
