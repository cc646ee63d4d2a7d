"""The rows whose inequalities do not follow from those of the others.

A row follows from a set of others exactly when no element agrees with them and disagrees with it. For a threshold
function the rows that remain are the facets of the cone of solutions, so they are unique: they are its essential
points, or specifying set (Anthony, Brightwell and Shawe-Taylor, 1995).

The true points nearest to a solution's plane are essential, since a slight tilt cuts off any one of them alone: it is
a vertex of the cube. So are the nearest false points. In a table, only shift-extremal points can be essential.
"""

from __future__ import annotations

from itertools import product

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.budget import Budget
from thelma_sym.analysis.shift_order import Ranking, shift_extremal_tables, with_symmetric_images
from thelma_sym.core import BooleanFunction, Function, PartialFunction, ThresholdElement
from thelma_sym.errors import LimitExceeded
from thelma_sym.inequality_systems.sample import Sample
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize

#: The rows that need a linear program each. So many take about a minute.
MAX_TESTS = 1 << 14
#: Up to so many inputs, a partial function is tabulated in order to try moves on it.
_TABLE_INPUTS = 22
#: Moves are tried between so many true and as many false points nearest to the plane. Farther ones add little.
_MOVE_ENDS = 64


def points_of(obstruction: Obstruction) -> PartialFunction:
    """The function that is defined only at the points of an obstruction."""
    return PartialFunction.from_points(list(obstruction.true_points), list(obstruction.false_points), obstruction.names)


def border(f: Function) -> Sample:
    """Rows that have the same solutions as all rows of f, and include those nearest to any solution's plane."""
    if not isinstance(f, BooleanFunction):
        return Sample(f)
    verdict = realize(f)
    return Sample(points_of(verdict) if isinstance(verdict, Obstruction) else _with_images(f, _shift_extremal(f)))


def essential_rows(f: Function) -> PartialFunction:
    """Rows that have the same solutions as all rows of f, and of which none can be left out."""
    if isinstance(verdict := realize(f), Obstruction):
        sample = Sample(points_of(verdict))
        return _pruned(sample, [], list(range(sample.size)))
    sample = Sample(_restricted(f, _shift_extremal(f)) if isinstance(f, BooleanFunction) else f)
    ranked, is_nearest = _ranked(sample, verdict)
    if isinstance(f, BooleanFunction) or f.arity <= _TABLE_INPUTS:
        ranked = _not_implied_by_moves(f, sample, ranked)
    essential, doubtful = is_nearest.nonzero()[0].tolist(), ranked[~is_nearest[ranked]].tolist()
    if len(doubtful) > MAX_TESTS:
        raise LimitExceeded(
            f"an irredundant system tests at most {MAX_TESTS:,} rows, each by a linear program, and f needs "
            f"{len(doubtful):,}; list fewer points, or leave out irredundant"
        )
    tested = Budget.track(doubtful, "Testing rows")
    if isinstance(f, BooleanFunction):
        # A point is essential if f stays threshold when it alone changes. One test serves all its symmetric images.
        rows = points.to_rows(sample.listed[0]).tolist()
        essential += [row for row in tested if realize(BooleanFunction(f.names, f.bits ^ (1 << rows[row])))]
        return _with_images(f, tables.from_rows([rows[row] for row in essential], f.arity))
    kept: list[int] = []
    for row in tested:  # the rows near the plane come first, as they imply the most
        if _is_needed(sample, essential + kept, row):
            kept.append(row)
    return _pruned(sample, essential, kept)


def _shift_extremal(f: BooleanFunction) -> int:
    """The table of the shift-extremal points of a threshold function, which stand for their symmetric images."""
    sides = shift_extremal_tables(f.bits, f.names, Ranking(*f.form.ones()))
    assert not isinstance(sides, Obstruction), "a threshold function is regular"
    return sides[0] | sides[1]


def _restricted(f: BooleanFunction, rows: int) -> PartialFunction:
    """f on the rows that are the bits of a table."""
    return PartialFunction(f.names, (rows & f.bits, rows & ~f.bits))


def _with_images(f: BooleanFunction, rows: int) -> PartialFunction:
    """f on those rows and on their images under its symmetries."""
    return _restricted(f, with_symmetric_images(rows, f.arity, Ranking(*f.form.ones())))


def _not_implied_by_moves(f: Function, sample: Sample, positions: np.ndarray) -> np.ndarray:
    """Those of the positions whose rows are not implied by a move between two rows near the plane.

    In every solution the move from a true to a false point lowers the sum. So a true point that stays true after that
    move is implied, and so is a false point that stays false after the opposite one.
    """
    masks, rows, values = f.masks, points.to_rows(sample.listed[0][positions]), sample.listed[1][positions]
    has_value = np.array([tables.to_array(mask, 1 << f.arity) for mask in masks[::-1]], bool)
    true, false = rows[values][:_MOVE_ENDS], rows[~values][:_MOVE_ENDS]
    parts = np.array_split(false, 1 + len(rows) // 2**15)  # this keeps the arrays below at some millions of entries
    for high, low in product(true, parts):
        # A row can make the move if it agrees with the start of the move in the variables that change.
        starts, changed = np.where(values[:, None], high, low), high ^ low
        can_move = ((rows[:, None] ^ starts) & changed) == 0
        kept = ~(can_move & has_value[values[:, None].view(np.uint8), rows[:, None] ^ changed]).any(axis=1)
        positions, rows, values = positions[kept], rows[kept], values[kept]
    return positions


def _ranked(sample: Sample, solution: ThresholdElement) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the rows by their distance from a solution's plane, and which are the nearest on their side."""
    (weights, threshold), values = solution.integers, sample.listed[1]
    distances = points.dot(sample.signed, [*(2 * weight for weight in weights), 1 - 2 * threshold])
    is_nearest = np.zeros(sample.size, bool)
    for side in filter(np.any, (values, ~values)):
        is_nearest |= side & (distances == distances[side].min())
    return np.argsort(distances, kind="stable"), is_nearest


def _pruned(sample: Sample, essential: list[int], doubtful: list[int]) -> PartialFunction:
    """The essential rows, and each doubtful one that does not follow from the rows that are still there."""
    for row in list(doubtful):
        doubtful.remove(row)
        if _is_needed(sample, essential + doubtful, row):
            essential.append(row)
    return sample.selected(np.array(sorted(essential), np.intp))


def _is_needed(sample: Sample, others: list[int], row: int) -> bool:
    """Whether some element disagrees with the row and agrees with the others."""
    (matrix, values), chosen = sample.listed, np.sort([*others, row])
    return bool(realize(PartialFunction.of_listed(sample.names, matrix[chosen], values[chosen] ^ (chosen == row))))
