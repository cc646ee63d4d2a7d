"""The least sum of |w| over the rationals. The dual solution of the separation program is the proof."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import gcd

import numpy as np

from thelma_sym._backend.lp import Refutation, Solver
from thelma_sym._backend.lp.program import LEAST_BATCH
from thelma_sym._backend.numbers import Exact, ratio
from thelma_sym._backend.points import dot
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.shift_order import Ranking
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.proofs.obstruction import Obstruction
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
    solver, first_count = Solver(program), 3 * len(program.cost) // 2
    if isinstance(program, ListedProgram) and len(program.matrix) > 2 * max(LEAST_BATCH, first_count):
        # The points nearest the border of any element are the ones that bind, give or take a few.
        if isinstance(verdict := program.decide(), Obstruction):
            return verdict
        heights = dot(program.matrix, [verdict.weights[i] for i in program.columns]) - verdict.threshold
        nearest = np.argsort(np.where(program.values, heights, -1 - heights))[:first_count]
        program.is_explicit = False
        solver.rows = separation_rows(program.matrix[nearest], program.values[nearest])
    if isinstance(optimum := solver.solve(), Refutation):
        return program.obstruction(optimum.rows)
    *unknowns, denominator = optimum.point
    true: dict[Point, Exact] = defaultdict(int)
    false: dict[Point, Exact] = defaultdict(int)
    for row, times in optimum.duals:
        side, features = true if is_of_true_point(row) else false, [abs(entry) for entry in row[:-2]]
        if isinstance(program, PartialProgram):
            side[program.completed(features)] += ratio(times, denominator)
        else:
            for point, share in _rotations(program.ranking, features):
                side[point] += share * Fraction(times, denominator)
    if isinstance(program, PartialProgram):
        weights, threshold = program.all_weights(unknowns[:-1]), unknowns[-1]
    else:
        weights, threshold = program.assembled(program.weights(unknowns), unknowns[-1]).integers
    rational = [ratio(weight, denominator) for weight in weights]
    return WeightBound(true, false, ThresholdElement(rational, ratio(threshold, denominator), program.names))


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
