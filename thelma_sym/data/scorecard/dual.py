"""The dual program: weights on the boxes under which the two classes balance on every level.

A solution other than zero is a forbidden structure, and a vertex is a minimal one. With each weight bounded by the
number of rows in its box, the program is the dual of the least total shortfall from a margin, which shows the rows to
set aside (Chinneck's heuristic for a largest feasible subsystem).
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import isqrt

import numpy as np

from thelma_sym._backend.lp.highs import Model
from thelma_sym.data.scorecard.levels import LevelPoints
from thelma_sym.errors import LimitExceeded
from thelma_sym.realization.trades import two_trade

MAX_LEVELS = 2000  # that hold both classes
_NEIGHBOURS = 400  # boxes a side among which a structure of four is sought
_LARGEST_PROGRAM = 10**6  # boxes times levels
_WORK = 2 * 10**8  # for setting fewer rows aside, at an effort of 1


def contested(levels: np.ndarray, is_positive: np.ndarray) -> np.ndarray:
    """The boxes that can be in a forbidden structure. A level with only one class cannot balance, so its boxes go."""
    boxes, size = np.arange(len(is_positive)), int(levels.max(initial=0)) + 1
    while len(boxes):
        here, sides = levels[:, boxes], is_positive[boxes]
        positive, negative = (np.bincount(here[:, side].ravel(), minlength=size) > 0 for side in (sides, ~sides))
        stays = (positive & negative)[here].all(axis=0)
        boxes = boxes[stays]
        if 1000 * (len(stays) - len(boxes)) < len(stays):  # what little more would go is left to the program
            break
    return boxes


def minimal_structure(levels: np.ndarray, is_positive: np.ndarray) -> dict[int, int] | None:
    """The multiplicity of each box of a minimal forbidden structure, checked exactly. None if it finds none."""
    boxes = contested(levels, is_positive)
    levels, is_positive = levels[:, boxes], is_positive[boxes]
    if not len(boxes):
        return None
    if (cross := _cross(levels, is_positive, 0)) is not None:
        return dict.fromkeys(boxes[cross].tolist(), 1)
    if len(np.unique(levels)) > MAX_LEVELS:
        return None
    support = LevelPoints(levels, is_positive).vertex()
    if len(support) > 4 and (cross := _cross(levels, is_positive, support[0])) is not None:
        return dict.fromkeys(boxes[cross].tolist(), 1)
    signed = _indicators(levels[:, support]) * np.where(is_positive[support], 1, -1)[:, None]
    if not len(support) or (times := _null_vector(signed.T, len(levels))) is None:
        return None
    totals = np.zeros(levels.max() + 1, object)
    for box, count in zip(support, times):
        totals[levels[:, box]] += count if is_positive[box] else -count
    return None if min(times) <= 0 or totals.any() else dict(zip(boxes[support].tolist(), times))


def _null_vector(matrix: np.ndarray, entries: int) -> list[int] | None:
    """A guess at the integer null vector of a matrix of nullity 1, with so many entries of 1 or -1 in each column.

    Wan's refinement gains 16 bits a step, with an exact residue, until there are enough to tell each fraction. Unlike
    exact elimination, it works in steps short enough for Ctrl-C.
    """
    rest, residue = matrix[:, 1:].astype(float), -matrix[:, 0].astype(float)  # whole numbers, far below 2**53
    try:
        inverse = np.linalg.inv(rest.T @ rest)
    except np.linalg.LinAlgError:
        return None
    bound = isqrt(entries ** matrix.shape[1]) + 1  # Hadamard's, on any minor
    digits, scale = np.zeros(rest.shape[1], object), 1
    while scale < bound * bound << 32:
        step = (inverse @ (residue @ rest) * 65536).round()
        if not (abs(step) < 2**44).all():
            return None
        digits, scale, residue = digits * 65536 + step.astype(np.int64), scale << 16, 65536 * residue - rest @ step
    first = 1
    for numerator in digits:
        first *= Fraction(numerator * first, scale).limit_denominator(max(1, bound // first)).denominator
    return [first, *((2 * numerator * first + scale) // (2 * scale) for numerator in digits)]


def outliers(levels: np.ndarray, is_positive: np.ndarray, counts: np.ndarray, effort: float, seed: int) -> np.ndarray:
    """Boxes, with few rows in all, without which the rest seem to have no forbidden structure."""
    boxes = contested(levels, is_positive)
    if not len(boxes):
        return boxes
    if (size := len(np.unique(levels[:, boxes]))) > MAX_LEVELS:
        raise LimitExceeded(
            f"rows are set aside when at most {MAX_LEVELS:,} values occur in both classes, and here {size:,} do; "
            "give coarser cuts"
        )
    counts = counts[boxes].astype(float)
    if size * len(boxes) > _LARGEST_PROGRAM:
        return boxes[_trimmed(LevelPoints(levels[:, boxes], is_positive[boxes]), counts)]
    dual = _Dual(levels[:, boxes], is_positive[boxes])
    attempts = _attempts(dual, counts, effort, np.random.default_rng(seed))
    return boxes[min(attempts, key=lambda aside: counts[aside].sum())]


def _trimmed(points: LevelPoints, counts: np.ndarray) -> np.ndarray:
    """The same heuristic as :func:`_cleared` on squared shortfalls, for a program too large for the simplex method."""
    kept, steps = counts.copy(), 8
    while not points.improve(kept, steps):
        shortfalls = np.where(kept > 0, points.shortfalls, 0).round(6)
        count = 1 + np.count_nonzero(shortfalls >= 1) // 5
        kept[np.lexsort((kept, -shortfalls))[:count]] = 0
        steps = 2 if count > 4 else 4
    return points.shortfalls > 1 - 1e-7


def _attempts(dual: _Dual, counts: np.ndarray, effort: float, generator: np.random.Generator) -> Iterator[np.ndarray]:
    """Sets to put aside. Each later attempt insists on one box that the best so far has set aside."""
    best, idle = _cleared(dual, counts), 0
    stop = dual.work + effort * _WORK
    yield (best := _restored(dual, counts, best, stop))
    while dual.work < stop and best.any() and idle < effort * min(60, 4 * best.sum()):
        bounds = counts * generator.uniform(0.5, 1.5, len(counts)) * np.where(best, generator.choice([0.05, 1]), 1)
        bounds[generator.choice(np.flatnonzero(best))] = 100 * counts.sum()
        yield (aside := _restored(dual, counts, _cleared(dual, bounds), stop))
        idle = 0 if counts[aside].sum() < counts[best].sum() else idle + 1
        best = aside if counts[aside].sum() <= counts[best].sum() else best


def _cleared(dual: _Dual, bounds: np.ndarray) -> np.ndarray:
    """Set aside the boxes that fall shortest, a part at a time, until none does."""
    aside = np.zeros(len(bounds), bool)
    while True:
        dual.solve(np.where(aside, 0, bounds))
        shortfalls = np.where(aside, 0, dual.shortfalls()).round(6)
        if not shortfalls.any() or shortfalls.max() <= 0:
            return aside
        count = 1 + np.count_nonzero(shortfalls > 1) // 4
        aside[np.lexsort((bounds, -shortfalls))[:count]] = True


def _restored(dual: _Dual, counts: np.ndarray, aside: np.ndarray, stop: float) -> np.ndarray:
    """Take back each box that completes no forbidden structure, the fullest first."""
    dual.solve(np.where(aside, 0.0, 1.0))
    shortfalls = dual.shortfalls().round(6)
    aside = aside & (shortfalls > 0.99)
    for box in sorted(np.flatnonzero(aside).tolist(), key=lambda box: (-counts[box], shortfalls[box])):
        if dual.work > stop:
            break
        aside[box] = False
        aside[box] = dual.solve(np.where(aside, 0.0, 1.0)).max() > 1e-7
    return aside


def _indicators(levels: np.ndarray) -> np.ndarray:
    """One line for each box, with a 1 for each of its levels among those that occur."""
    seen, places = np.unique(levels, return_inverse=True)
    matrix = np.zeros((levels.shape[1], len(seen)), np.int64)
    matrix[np.arange(levels.shape[1]), places.reshape(levels.shape)] = 1
    return matrix


def _cross(levels: np.ndarray, is_positive: np.ndarray, centre: int) -> np.ndarray | None:
    """Two boxes of each class that balance, among those most like ``centre``."""
    order = np.argsort((levels != levels[:, [centre]]).sum(axis=0), kind="stable")
    count = max(2, min(_NEIGHBOURS, int((1 << 21) / len(levels)) // _NEIGHBOURS))
    near = np.concatenate([order[is_positive[order] == side][:count] for side in (True, False)])
    matrix = _indicators(levels[:, near]).astype(np.uint8)
    trade = two_trade(matrix[is_positive[near]], matrix[~is_positive[near]], ())
    if trade is None:
        return None
    return near[[(matrix == point).all(axis=1).argmax() for point in (*trade.true_points, *trade.false_points)]]


class _Dual:
    """A warm HiGHS model that maximizes the total weight. It is sparse: a box has one entry for each column."""

    def __init__(self, levels: np.ndarray, is_positive: np.ndarray) -> None:
        seen, places = np.unique(levels, return_inverse=True)
        count, size, order = len(is_positive), len(seen), np.argsort(places, axis=None, kind="stable")
        self._model = Model(-np.ones(count), 1)
        self._model.add_entries(size, (places.ravel()[order], order % count, 2 * is_positive[order % count] - 1), 0, 0)
        self._step = count + places.size // 8 + size * size // 16 + 500  # the work of one iteration
        self.work = 0

    def solve(self, bounds: np.ndarray) -> np.ndarray:
        """The weights of the boxes, each at most its bound."""
        self._model.set_bounds(0, bounds)
        self._model.solve()
        self.work += (self._model.iterations + 40) * self._step
        return self._model.values

    def shortfalls(self) -> np.ndarray:
        """How far each box falls short of a margin of 1 under the best points. Above 1 it is on the wrong side."""
        return -self._model.reduced_costs
