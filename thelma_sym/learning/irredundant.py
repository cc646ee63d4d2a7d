"""The rows whose inequalities do not follow from those of the others.

A row follows from a set of others exactly when no element agrees with them and disagrees with it. For a threshold
function the rows that remain are the facets of the cone of solutions, so they are unique: they are its essential
points, or specifying set (Anthony, Brightwell and Shawe-Taylor, 1995).
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable
from itertools import pairwise, product

import numpy as np

from thelma_sym.analysis.chow import chow_parameters
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.obstruction import Obstruction
from thelma_sym.core.partial import PartialFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.kernel import points, tables
from thelma_sym.kernel.progress import with_progress
from thelma_sym.learning.sample import Sample
from thelma_sym.realization import realize

MAX_TESTS = 1 << 14  # rows that need a linear program each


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
        return _pruned(sample, list(range(sample.size)))
    if isinstance(f, BooleanFunction):
        return _essential_in_table(f)
    sample = Sample(f)
    return _pruned(sample, _gathered(sample, verdict))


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


def _essential_in_table(f: BooleanFunction) -> PartialFunction:
    """Variables with equal Chow parameters are interchangeable, so one test serves all points that are alike."""
    sample, chow = _unimplied(f), np.array(chow_parameters(f)[:-1])
    active = sample.listed[0] ^ (chow < 0)
    kinds = np.zeros(sample.size, np.int64)
    for size in np.unique(abs(chow[chow != 0])):
        group = abs(chow) == size
        kinds = kinds * (group.sum() + 1) + active[:, group].sum(axis=1, dtype=np.int64)
    _, first, kind = np.unique(kinds, return_index=True, return_inverse=True)
    flipped = (BooleanFunction(f.names, f.bits ^ 1 << tables.row_of(sample.point(row))) for row in _tested(first))
    return sample.selected(np.array([bool(realize(g)) for g in flipped], bool)[kind])


def _gathered(sample: Sample, solution: ThresholdElement) -> list[int]:
    """Rows that imply all others. Those nearest to a solution's plane come first, as they imply the most."""
    weights, threshold = solution.integers
    distances = abs(points.dot(sample.extended, [*(2 * weight for weight in weights), 1 - 2 * threshold]))
    kept: list[int] = []
    for row in _tested(np.argsort(distances, kind="stable")):
        insort(kept, row)
        if not _is_needed(sample, kept, row):
            kept.remove(row)
    return kept


def _pruned(sample: Sample, kept: list[int]) -> PartialFunction:
    for row in kept.copy():
        if not _is_needed(sample, kept, row):
            kept.remove(row)
    return sample.selected(np.array(kept, np.intp))


def _is_needed(sample: Sample, rows: list[int], row: int) -> bool:
    matrix, values = sample.listed
    chosen = np.array(rows)
    return bool(realize(PartialFunction(sample.names, listed=(matrix[chosen], values[chosen] ^ (chosen == row)))))


def _tested(rows: np.ndarray) -> Iterable[int]:
    if len(rows) > MAX_TESTS:
        raise LimitExceeded(
            f"an irredundant system tests at most {MAX_TESTS:,} rows, each by a linear program; f needs {len(rows):,}"
        )
    return with_progress(rows.tolist(), "Testing rows", show=len(rows) > 500)
