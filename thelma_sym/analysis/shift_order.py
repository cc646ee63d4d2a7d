"""The shift order, and the points on the border of a function in that order (Winder 1961, Muroga 1971).

Rank the literals from the strongest down. A *shift down* moves a 1 to the next weaker literal, or drops it from the
weakest. A function is regular in this ranking if no shift down raises it, as is every threshold function. It is then
fixed by its *shift-minimal* true points, which every shift down makes false, and equally by its *shift-maximal* false
points. They are few: some hundreds of the 65,536 points at 16 inputs.

Only one ranking can work, that of the Chow parameters. Literals with equal parameters are then symmetric, and a point
matters only through its *profile*: how many literals of each such group are on.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.forms import Form, Table
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.symmetry import Literal
from thelma_sym.analysis.trades import crossing
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names
from thelma_sym.core.profiles import MAX_PROFILES, profile_values
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs.obstruction import Obstruction


class ShiftExtremalPoints(NamedTuple):
    """The shift-minimal true points and the shift-maximal false points of a function, each in row order."""

    true_points: tuple[Point, ...]
    false_points: tuple[Point, ...]


def shift_extremal_points(f: FunctionLike) -> ShiftExtremalPoints:
    """The true points that every shift down makes false, and the false points that every shift up makes true.

    f must be regular once the variables that only lower it are negated. Of two symmetric variables the earlier counts
    as the stronger, so each point stands for all that arise from it by exchanging symmetric variables.

    >>> shift_extremal_points("3*a + 2*b + c + d >= 4")
    ShiftExtremalPoints(true_points=((0, 1, 1, 1), (1, 0, 0, 1)), false_points=((0, 1, 1, 0), (1, 0, 0, 0)))
    """
    f = as_total(f)
    ranking = Ranking(*f.form.ones())
    for place in range(f.arity):
        if broken_link(f.form, link := ranking.link(place), f.names) is not None:
            culprits = " and ".join(brief(f.names[i]) for i in link)
            raise InputError(f"f has no shift order, as it is not regular in {culprits}; realize gives the proof")
    sides = []
    for value, profiles in zip((1, 0), shift_extremal_profiles(f, ranking)):
        # A true point has the weakest literals of each group and no dummy; a false point the strongest and all dummies.
        is_on = np.full((len(profiles), f.arity), not value)
        for group, counts in zip(ranking.groups, profiles.T):
            is_on[:, group[::-1] if value else group] = np.arange(len(group)) < counts[:, None]
        sides.append(tuple(sorted(map(tuple, (is_on == ranking.active).astype(int).tolist()))))
    return ShiftExtremalPoints(*sides)


class Ranking:
    """The literals of a function from the strongest down, as its Chow parameters propose them.

    ``count`` is the number of true points, and ``ones`` says for each variable in how many of them it is 1.
    """

    __slots__ = ("active", "count", "ends", "order", "strengths")

    def __init__(self, count: int, ones: Sequence[int], grouped: bool = True) -> None:
        self.count = count
        #: For each variable, the value that favours the function.
        self.active = [1 if 2 * true >= count else 0 for true in ones]
        sizes = [abs(2 * true - count) for true in ones]
        #: The variables from the strongest down. Those with a parameter of 0 come last.
        self.order = sorted(range(len(ones)), key=sizes.__getitem__, reverse=True)
        #: Where in ``order`` each group of equal, positive strength ends. Without ``grouped``, each variable is alone.
        self.ends: list[int] = []
        #: The strength of each group.
        self.strengths: list[int] = []
        previous = 0
        for end, i in enumerate(self.order, 1):
            if not (size := sizes[i]):
                break
            if grouped and size == previous:
                self.ends[-1] = end
            else:
                self.ends.append(end)
                self.strengths.append(size)
            previous = size

    @property
    def literals(self) -> list[Literal]:
        """The literals from the strongest down."""
        return [(i, self.active[i]) for i in self.order]

    @property
    def groups(self) -> list[list[int]]:
        """The variables of each group."""
        return [self.order[start:end] for start, end in pairwise([0, *self.ends])]

    def link(self, place: int) -> dict[int, int]:
        """The assignment whose negation is the shift down from this place of the order."""
        i = self.order[place]
        if place + 1 == len(self.order):
            return {i: self.active[i]}
        j = self.order[place + 1]
        return {i: self.active[i], j: 1 - self.active[j]}


def broken_link(form: Form, link: dict[int, int], names: Names) -> Obstruction | None:
    """The obstruction if this shift down raises f somewhere. By the Chow order it then lowers f somewhere else."""
    raised = form.exceeds({i: 1 - value for i, value in link.items()})
    if raised is None:
        return None
    lowered = form.exceeds(link)
    assert lowered is not None
    return crossing(raised, lowered, list(link), names)


def shift_extremal_tables(bits: int, names: Names, ranking: Ranking) -> tuple[int, int] | Obstruction:
    """The tables of the shift-minimal true points and the shift-maximal false points, or the proof of irregularity.

    A shift changes the row number by the same distance wherever it applies, so it moves all of a table at once.
    """
    n = len(names)
    if n > tables.CACHED_INPUTS:
        return _shift_extremal_words(bits, names, ranking)
    everything, columns, active = tables.full(n), tables.columns(n), ranking.active
    implied = 0  # the true rows with a true row one shift below, and the false rows with a false row one shift above
    weaker_is_on = weaker_stride = 0
    for i in reversed(ranking.order):
        is_on, stride = columns[i], 1 << (n - 1 - i)
        if not active[i]:
            is_on, stride = is_on ^ everything, -stride
        upper, distance = is_on ^ (is_on & weaker_is_on), stride - weaker_stride  # the rows that can shift down
        true_upper = bits & upper
        if distance > 0:
            above_true, below_false = (bits << distance) & upper, (upper ^ true_upper) >> distance
        else:
            above_true, below_false = (bits >> -distance) & upper, (upper ^ true_upper) << -distance
        if (above_true | true_upper) != true_upper:  # a false row lies above a true one
            return _irregularity(bits, ranking.link(ranking.order.index(i)), names)
        implied |= above_true | below_false
        weaker_is_on, weaker_stride = is_on, stride
    extremal = implied ^ everything
    true = extremal & bits
    return true, extremal ^ true


def _shift_extremal_words(bits: int, names: Names, ranking: Ranking) -> tuple[int, int] | Obstruction:
    """The same on arrays of words, which need no masks. At 28 inputs that is four times as quick."""
    n = len(names)
    true = tables.to_words(bits, n)
    false, implied = ~true, np.zeros_like(true)
    for link in map(ranking.link, reversed(range(n))):
        above_true, below_false = true, false
        for i, value in link.items():
            above_true, below_false = tables.moved(above_true, n, i, value), tables.moved(below_false, n, i, 1 - value)
        if (above_true & false).any():
            return _irregularity(bits, link, names)
        implied |= above_true | below_false
    return tables.from_words(true & ~implied), tables.from_words(false & ~implied)


def _irregularity(bits: int, link: dict[int, int], names: Names) -> Obstruction:
    obstruction = broken_link(Table(bits, len(names)), link, names)
    assert obstruction is not None
    return obstruction


def with_symmetric_images(bits: int, n: int, ranking: Ranking) -> int:
    """The rows of a table, and all that arise from them by exchanging literals of a group and by negating dummies."""
    for group in ranking.groups:
        # Every permutation is a product of exchanges of neighbours, some of those that a bubble sort makes.
        for end in range(len(group), 1, -1):
            for pair in pairwise(group[:end]):
                for i, j in (pair, pair[::-1]):
                    bits |= tables.moved(tables.moved(bits, n, i, ranking.active[i]), n, j, 1 - ranking.active[j])
    for dummy in ranking.order[max(ranking.ends, default=0) :]:
        bits |= tables.flip(bits, n, dummy)
    return bits


def shift_extremal_profiles(f: BooleanFunction, ranking: Ranking) -> tuple[np.ndarray, np.ndarray]:
    """The profiles of the shift-minimal true and the shift-maximal false points of a regular function of any width."""
    if f.arity <= tables.MAX_TABLE_INPUTS and prod(len(group) + 1 for group in ranking.groups) > MAX_PROFILES:
        found = shift_extremal_tables(f.bits, f.names, ranking)
        assert not isinstance(found, Obstruction)
        is_on = [points.from_rows(tables.to_rows(side, f.arity), f.arity) == ranking.active for side in found]
        true, false = (np.column_stack([side[:, group].sum(axis=1) for group in ranking.groups]) for side in is_on)
        return true, false
    values = profile_values(f, ranking.groups, ranking.active)
    implied = np.zeros_like(values)
    fewer, more = slice(None, -1), slice(1, None)
    for group in range(values.ndim):
        # The shift down takes a literal from this group and gives one to the next, if there is a next.
        before = (slice(None),) * group
        upper, lower = (*before, more, fewer)[: values.ndim], (*before, fewer, more)[: values.ndim]
        implied[upper] |= values[lower]
        implied[lower] |= ~values[upper]
    return np.argwhere(values & ~implied), np.argwhere(~values & ~implied)
