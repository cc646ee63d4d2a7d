"""The rows whose inequalities do not follow from those of the others.

A row follows from a set of others exactly when no element agrees with them and disagrees with it. For a threshold
function the rows that remain are the facets of the cone of solutions, so they are unique: they are its essential
points, or specifying set (Anthony, Brightwell and Shawe-Taylor, 1995).

The true points nearest to a solution's plane are essential, since a slight tilt cuts off any one of them alone: it is
a vertex of the cube. So are the nearest false points.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise, product

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.progress import with_progress
from thelma_sym.analysis.chow import chow_parameters
from thelma_sym.core.coercion import Function, as_partial
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.partial import PartialFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.inequality_systems.sample import Sample
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization import realize

MAX_TESTS = 1 << 14  # rows that need a linear program each
_TABLE_INPUTS = 22
_MOVERS = 64  # points a side


def border(f: Function) -> Sample:
    """Rows that have the same solutions as all rows of f, and include those nearest to any solution's plane."""
    if not isinstance(f, BooleanFunction):
        return Sample(f)
    verdict = realize(f)
    return _rows_of(verdict) if isinstance(verdict, Obstruction) else _unimplied(f)


def essential_rows(f: Function) -> PartialFunction:
    """Rows that have the same solutions as all rows of f, and of which none can be left out."""
    verdict = realize(f)
    if isinstance(verdict, Obstruction):
        sample = _rows_of(verdict)
        return _pruned(sample, list(range(sample.size)), range(sample.size))
    if isinstance(f, BooleanFunction):
        return _essential_in_table(f, verdict)
    sample = Sample(f)
    ranked, is_nearest = _ranked(sample, verdict)
    if f.arity <= _TABLE_INPUTS:
        ranked = _unmoved(f, sample, ranked)
    # The rows near the plane come first, as they imply the most.
    kept, doubtful = is_nearest.nonzero()[0].tolist(), []
    for row in _tested(ranked[~is_nearest[ranked]]):
        if _is_needed(sample, [*kept, row], row):
            kept.append(row)
            doubtful.append(row)
    return _pruned(sample, kept, doubtful)


def _rows_of(obstruction: Obstruction) -> Sample:
    sides = list(obstruction.true_points), list(obstruction.false_points)
    return Sample(PartialFunction.from_points(*sides, obstruction.names))


def _unimplied(f: BooleanFunction) -> Sample:
    """The rows of a threshold function that no simple move implies.

    Every solution gives a variable that matters a weight of the sign of its Chow parameter, and a larger weight to a
    larger parameter. So a true point that stays true after a move down is implied, and likewise a false one.
    """
    n, true, everything = f.arity, f.bits, tables.full(f.arity)
    chow, false, implied = chow_parameters(f)[:n], true ^ everything, 0

    def literal(i: int) -> tuple[int, int]:
        column, stride = tables.column(n, i), 1 << (n - 1 - i)
        return (column, stride) if chow[i] >= 0 else (column ^ everything, -stride)

    def imply(movable: int, distance: int) -> int:
        return movable & true & _shifted(true, distance) | _shifted(movable & false, -distance) & false

    for i in np.flatnonzero(chow).tolist():
        implied |= imply(*literal(i))
    for low, high in pairwise(sorted(set(map(abs, chow)))):
        for i, j in product(*([i for i in range(n) if abs(chow[i]) == size] for size in (high, low))):
            (stronger, down), (weaker, up) = literal(i), literal(j)
            implied |= imply(stronger ^ stronger & weaker, down - up)
    return Sample(PartialFunction(f.names, (true ^ true & implied, false ^ false & implied)))


def _shifted(bits: int, distance: int) -> int:
    return bits << distance if distance > 0 else bits >> -distance


def _essential_in_table(f: BooleanFunction, solution: ThresholdElement) -> PartialFunction:
    """Variables with equal Chow parameters are interchangeable, so one test serves all points that are alike."""
    sample, chow = _unimplied(f), np.array(chow_parameters(f)[:-1])
    active = sample.listed[0] ^ (chow < 0)
    kinds = np.zeros(sample.size, np.int64)
    for size in np.unique(abs(chow[chow != 0])):
        group = abs(chow) == size
        kinds = kinds * (group.sum() + 1) + active[:, group].sum(axis=1, dtype=np.int64)
    ranked, is_nearest = _ranked(sample, solution)
    essential = set(kinds[is_nearest].tolist())
    leaders = ranked[np.sort(np.unique(kinds[ranked], return_index=True)[1])]
    leaders = _unmoved(f, sample, leaders)
    for row in _tested(leaders[~np.isin(kinds[leaders], list(essential))]):
        if realize(BooleanFunction(f.names, f.bits ^ 1 << tables.row_of(sample.point(row)))):
            essential.add(kinds[row])
    return sample.selected(np.isin(kinds, list(essential)))


def _unmoved(f: Function, sample: Sample, positions: np.ndarray) -> np.ndarray:
    """Those of the positions whose rows no move between two of the first implies.

    In every solution the move from a true to a false point lowers the sum. So a true point that stays true after that
    move is implied, and so is a false point that stays false after the opposite one.
    """
    masks, rows, values = as_partial(f).masks, points.to_rows(sample.listed[0][positions]), sample.listed[1][positions]
    tabled = np.array([tables.to_array(mask, 1 << f.arity) for mask in masks[::-1]], bool)
    true, false = rows[values][:_MOVERS], rows[~values][:_MOVERS]
    for high, low in product(true, np.array_split(false, 1 + (len(rows) >> 15))):
        starts, changed = np.where(values[:, None], high, low), high ^ low
        can_move = (rows[:, None] ^ starts) & changed == 0
        kept = ~(can_move & tabled[values[:, None].view(np.uint8), rows[:, None] ^ changed]).any(axis=1)
        positions, rows, values = positions[kept], rows[kept], values[kept]
    return positions


def _ranked(sample: Sample, solution: ThresholdElement) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the rows by their distance from a solution's plane, and which are the nearest on their side."""
    (weights, threshold), values = solution.integers, sample.listed[1]
    distances = abs(points.dot(sample.extended, [*(2 * weight for weight in weights), 1 - 2 * threshold]))
    is_nearest = np.zeros(sample.size, bool)
    for side in filter(np.any, (values, ~values)):
        is_nearest |= side & (distances == distances[side].min())
    return np.argsort(distances, kind="stable"), is_nearest


def _pruned(sample: Sample, kept: list[int], doubtful: Iterable[int]) -> PartialFunction:
    for row in doubtful:
        if not _is_needed(sample, kept, row):
            kept.remove(row)
    return sample.selected(np.sort(np.array(kept, np.intp)))


def _is_needed(sample: Sample, rows: list[int], row: int) -> bool:
    matrix, values = sample.listed
    chosen = np.sort(rows)
    return bool(realize(PartialFunction(sample.names, listed=(matrix[chosen], values[chosen] ^ (chosen == row)))))


def _tested(rows: np.ndarray) -> Iterable[int]:
    if len(rows) > MAX_TESTS:
        raise LimitExceeded(
            f"an irredundant system tests at most {MAX_TESTS:,} rows, each by a linear program; f needs {len(rows):,}"
        )
    return with_progress(rows.tolist(), "Testing rows", show=len(rows) > 500)
