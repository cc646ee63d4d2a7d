"""The least sum of |w| over the rationals. The dual solution of the separation program is the proof."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import gcd

import numpy as np

from thelma_sym._backend.lp import Optimum, Refutation, Solver
from thelma_sym._backend.lp.program import LEAST_BATCH
from thelma_sym._backend.numbers import Exact, ratio
from thelma_sym._backend.points import dot
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.shift_order import Ranking
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.proofs.sides import Counts
from thelma_sym.proofs.weight_bound import WeightBound
from thelma_sym.realization.programs.choice import pose
from thelma_sym.realization.programs.partial import ListedProgram, PartialProgram
from thelma_sym.realization.programs.regular import RegularProgram
from thelma_sym.realization.programs.separation import is_of_true_point, separation_rows


def weight_bound(f: FunctionLike) -> WeightBound | Obstruction:
    """The exact optimum of the linear relaxation of :func:`minimal_element`, with its proof; or the obstruction.

    >>> f = ThresholdElement((29, 25, 19, 15, 12, 8, 3, 3), 53)
    >>> bound = weight_bound(f)
    >>> bound.value, bound.element.weights, bound.verify(f)
    (57, (29/2, 25/2, 19/2, 15/2, 6, 4, 3/2, 3/2), True)
    """
    program = pose(as_function(f))
    if isinstance(program, ThresholdElement | Obstruction):
        return program if isinstance(program, Obstruction) else WeightBound({}, {}, program)
    assert isinstance(program, RegularProgram | PartialProgram)
    solver = Solver(program)
    first_count = 3 * len(program.cost) // 2
    if isinstance(program, ListedProgram) and len(program.matrix) > 2 * max(LEAST_BATCH, first_count):
        # One point binds for each unknown. Those nearest the border of any element are the ones, give or take a few.
        if isinstance(verdict := program.decide(), Obstruction):
            return verdict
        program.is_explicit, solver.rows = False, _nearest_rows(program, verdict, first_count)
    if isinstance(optimum := solver.solve(), Refutation):
        return program.obstruction(optimum.rows)
    *unknowns, denominator = optimum.point
    weights, threshold = program.assembled(program.weights(unknowns), unknowns[-1]).integers
    element = ThresholdElement([ratio(w, denominator) for w in weights], ratio(threshold, denominator), program.names)
    return WeightBound(*_dual_points(program, optimum), element)


def _nearest_rows(program: ListedProgram, element: ThresholdElement, count: int) -> np.ndarray:
    """The rows of so many points, at which the element comes nearest to being wrong."""
    heights = dot(program.matrix, [element.integers[0][i] for i in program.columns]) - element.integers[1]
    nearest = np.argsort(np.where(program.values, heights, -1 - heights))[:count]
    return separation_rows(program.matrix[nearest], program.values[nearest])


def _dual_points(program: RegularProgram | PartialProgram, optimum: Optimum) -> tuple[Counts, Counts]:
    """The multipliers of the optimum, on true points and on false points."""
    true, false = defaultdict[Point, Exact](int), defaultdict[Point, Exact](int)
    for row, times in optimum.duals:
        side, features = true if is_of_true_point(row) else false, [abs(entry) for entry in row[:-2]]
        multiplier = ratio(times, optimum.point[-1])
        if isinstance(program, PartialProgram):
            side[program.completed(features)] += multiplier
        else:
            for point, share in _rotations(program.ranking, features):
                side[point] += share * multiplier
    return true, false


def _rotations(ranking: Ranking, prefix_counts: list[int]) -> Iterator[tuple[Point, Fraction]]:
    """A mixture of points with these prefix counts, in which the literals of a group are on equally often.

    Arrange each group in a circle, and switch on a run of neighbours. Moving the run on by its own length covers the
    circle evenly after some number of steps, the group's period. A point of the mixture belongs to each stretch of the
    interval from 0 to 1 in which no group takes a step, and its share is the length of that stretch.
    """
    groups, counts = ranking.groups, [after - before for before, after in pairwise([0, *prefix_counts])]
    periods = [len(group) // gcd(len(group), count) for group, count in zip(groups, counts)]
    moments = sorted({Fraction(step, period) for period in {1, *periods} for step in range(period + 1)})
    for now, later in pairwise(moments):
        point = [1 - value for value in ranking.active]
        for group, count, period in zip(groups, counts, periods):
            start = int(now * period) * count
            for index in range(start, start + count):
                point[group[index % len(group)]] ^= 1
        yield tuple(point), later - now
