"""Posing the covering problem of a function, on as few points as its structure allows.

Symmetry. If literals can be exchanged freely, the function depends only on how many of each kind are 1. Its values then
fill a small grid, and a cover of the grid is a cover of the cube, though perhaps not the smallest.

Unateness. If lowering a coordinate keeps every barred point barred, a negative weight there can be replaced by 0, and
the half-space only grows. So that weight is at least 0, only the lowest needed points have to be covered, and only the
highest barred ones avoided. This loses nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, compress, islice
from math import prod
from typing import NamedTuple

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.forms import Form, Table
from thelma_sym.analysis.profiles import MAX_PROFILES, profile_rows, profile_values
from thelma_sym.analysis.unateness import polarity
from thelma_sym.core.coercion import Function
from thelma_sym.core.defined import ALWAYS_TABLE
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names
from thelma_sym.core.partial import PartialFunction
from thelma_sym.realization.programs.points import ListedProgram
from thelma_sym.synthesis.budget import Budget
from thelma_sym.synthesis.problem import Kind, Problem
from thelma_sym.synthesis.trades import Trades

MAX_POINTS = 1 << 20  # needed and barred together, after the reductions
MAX_EXTREMAL = 1 << 17  # entries of the extremal points on each side, for a function without a table
_UNDEFINED = -1


class Grid(NamedTuple):
    """The value of a function, or -1, for each count of the literals of each kind."""

    names: Names
    kinds: Sequence[Kind]
    values: np.ndarray

    def problem(self, value: int, budget: Budget) -> Problem | None:
        """The problem of covering the cells with this value, unless it is too large."""
        shape, needed, barred = self.values.shape, self.values == value, self.values == 1 - value
        lowest, highest, signs = needed.copy(), barred.copy(), []
        for axis, length in enumerate(shape):
            need, bar, low, high = (
                a.reshape(prod(shape[:axis]), length, -1) for a in (needed, barred, lowest, highest)
            )
            # A sign is of use only if some step in its direction leaves the barred points.
            steps = {1: (np.s_[:, :-1], np.s_[:, 1:]), -1: (np.s_[:, 1:], np.s_[:, :-1])}
            useless = [sign for sign, (below, above) in steps.items() if not (bar[below] > bar[above]).any()]
            signs.append([sign for sign in steps if sign not in useless])
            if useless:
                below, above = steps[-useless[-1]]
                low[above] &= ~need[below]
                high[below] &= ~bar[above]
        if np.count_nonzero(lowest) + np.count_nonzero(highest) > MAX_POINTS:
            return None
        is_plain = all(kind == [(i, 1)] for i, kind in enumerate(self.kinds)) and len(shape) == len(self.names)
        trades = Trades(tables.from_array(barred.ravel()), len(shape)) if is_plain else None
        return Problem(self.names, self.kinds, signs, self.cells(lowest), self.cells(highest), budget, trades)

    def cells(self, chosen: np.ndarray) -> np.ndarray:
        """The coordinates of the marked cells, as a matrix."""
        places, matrix = chosen.ravel().nonzero()[0], np.empty((np.count_nonzero(chosen), chosen.ndim), np.int16)
        for axis in reversed(range(chosen.ndim)):
            places, matrix[:, axis] = np.divmod(places, chosen.shape[axis])
        return matrix


def has_table(f: Function) -> bool:
    """Whether f is best treated as a table, and not as a diagram or a list of points."""
    if isinstance(f, BooleanFunction):
        return 1 << f.arity <= MAX_PROFILES
    return f.arity <= 12 or (f.arity <= ALWAYS_TABLE and f.size << 4 >= 1 << f.arity)


def singles(n: int) -> list[Kind]:
    """The kinds of a plain problem."""
    return [[(i, 1)] for i in range(n)]


def kinds_of(f: Function) -> list[Kind]:
    """The literals grouped by symmetry, negation allowed. Variables that do not matter are left out."""
    if isinstance(f, PartialFunction) and not has_table(f):
        return singles(f.arity)
    forms: list[Form] = [f.form] if isinstance(f, BooleanFunction) else [Table(mask, f.arity) for mask in f.masks]

    def is_invariant(setting: dict[int, int]) -> bool:
        opposite = {i: 1 - value for i, value in setting.items()}
        return all(form.exceeds(side) is None for form in forms for side in (setting, opposite))

    count, ones = forms[0].ones()
    kinds: list[list[tuple[int, int]]] = []
    alike: dict[int, list[list[tuple[int, int]]]] = {}
    for i in range(f.arity):
        if not (strength := abs(2 * ones[i] - count)) and is_invariant({i: 1}):
            continue
        for kind, active in ((kind, active) for kind in alike.setdefault(strength, [])[::-1] for active in (1, 0)):
            if is_invariant({kind[-1][0]: kind[-1][1], i: 1 - active}):
                kind.append((i, active))
                break
        else:
            kinds.append([(i, 1)])
            alike[strength].append(kinds[-1])
    return list(kinds)


def grid_of(f: Function, kinds: Sequence[Kind]) -> Grid | None:
    """The grid of f for kinds of symmetric literals, unless it is too large. Other variables are held at 0."""
    shape, n = [len(kind) + 1 for kind in kinds], f.arity
    if prod(shape) > MAX_PROFILES or (isinstance(f, PartialFunction) and not has_table(f)):
        return None
    groups, given = [[i for i, _ in kind] for kind in kinds], dict(chain(*kinds))
    active = [given.get(i, 1) for i in range(n)]
    if isinstance(f, BooleanFunction):
        return Grid(f.names, kinds, profile_values(f, groups, active).view(np.int8))
    true, false = (tables.values_at(mask, n, profile_rows(n, groups, active)) for mask in f.masks)
    return Grid(f.names, kinds, (2 * true.view(np.int8) + false + _UNDEFINED).astype(np.int8).reshape(shape))


class Symmetry:
    """The kinds of symmetric literals of a function, and its grid."""

    def __init__(self, f: Function) -> None:
        self.f, self.kinds = f, kinds_of(f)

    @cached_property
    def grid(self) -> Grid | None:
        """The grid, if it is small enough, and at most half as large as the table."""
        is_smaller = 2 * prod(len(kind) + 1 for kind in self.kinds) <= 1 << self.f.arity
        return grid_of(self.f, self.kinds) if is_smaller else None


def plain_problem(f: Function, value: int, budget: Budget) -> Problem | None:
    """The problem of covering the points where f has this value, with a weight for each variable, unless too large."""
    kinds = singles(f.arity)
    if has_table(f):
        grid = grid_of(f, kinds)
        return grid and grid.problem(value, budget)
    if isinstance(f, PartialFunction):
        if f.size > MAX_POINTS:
            return None
        (matrix, values), used = f.listed, set(ListedProgram(f).columns)
        signs: list[tuple[int, ...]] = [(1, -1) if i in used else () for i in range(f.arity)]
        return Problem(f.names, kinds, signs, matrix[values == value], matrix[values != value], budget)
    directions = [polarity(f, name) for name in f.names]
    if None in directions:
        return None
    most, sides = MAX_EXTREMAL // f.arity, []
    for side in (value, 1 - value):
        sides.append(outermost(f, side, most + 1))
        if len(sides[-1]) > most:
            return None
    signs = [(direction * (2 * value - 1),) if direction else () for direction in directions]
    return Problem(f.names, kinds, signs, sides[0], sides[1], budget)


def outermost(f: BooleanFunction, value: int, most: int) -> np.ndarray:
    """At most so many minimal true points, or maximal false ones, once the variables that only lower f are negated."""
    falls = np.array([polarity(f, name) == -1 for name in f.names])
    form = (f.negate_inputs(compress(f.names, falls)) if falls.any() else f).form
    return np.array(list(islice(form.extremal(value), most)), np.uint8) ^ falls
