"""The separation program of a partial function.

Nothing is known about signs or order, so each weight, and the threshold, is the difference of two unknowns.
"""

from __future__ import annotations

from abc import abstractmethod
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.lp import highs, newton
from thelma_sym._backend.lp.simplex import Combination
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.tables import Point
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.partial import PartialFunction
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.separation import Program, worst
from thelma_sym.realization.trades import reduced, two_trade

_ALL_AT_ONCE = 256  # rows; with more, the pivots run on a selection
_FEW = 32  # points; with fewer, nothing is quicker than the exact method
_LISTED = 1 << 17  # points; a denser table answers faster as a table
_TRADERS = 256  # points a side among which a short obstruction is sought


def partial_program(f: PartialFunction, grouped: bool = True) -> SignedProgram | Obstruction:
    """The program of a partial function that has both true and false points, or an obstruction if one is at hand."""
    if f.size > _LISTED and f.size << 6 > 1 << f.arity:
        return MaskProgram(f)
    # Two random pairs of points have the same sum with probability (3/8)**n, so in few variables a sample has many.
    sample = int(2 * (8 / 3) ** (min(f.arity, 99) / 4))
    if f.size >= max(_FEW, sample) and sample <= _TRADERS // 2 and (trade := _sampled_trade(f, sample)) is not None:
        return trade
    return ListedProgram(f, grouped)


def _sampled_trade(f: PartialFunction, limit: int) -> Obstruction | None:
    matrix, values = f.listed
    true, false = (matrix[_spaced(side.nonzero()[0], limit)] for side in (values, ~values))
    return two_trade(true, false, f.names)


class SignedProgram(Program):
    """The unknowns are the positive parts of the weights of ``columns``, their negative parts, and the two of T."""

    largest = 1

    def __init__(self, f: PartialFunction, columns: list[int]) -> None:
        self.f, self.names, self.columns = f, f.names, columns
        self.cost = [1] * (2 * len(columns)) + [0, 0]

    @abstractmethod
    def _sample(self, weights: Sequence[int], threshold: int, margin: int) -> tuple[np.ndarray, np.ndarray]:
        """Points, on ``columns``, and their values: all, or at least some of those that the candidate gets wrong."""

    @abstractmethod
    def completed(self, entries: Sequence[int]) -> Point:
        """The defined point that has these entries on ``columns``."""

    def rows(self, matrix: np.ndarray, values: np.ndarray) -> np.ndarray:
        """The rows of points on ``columns``."""
        sign = 2 * values.astype(np.int64)[:, None] - 1
        signed = matrix * sign
        return np.concatenate((signed, -signed, -sign, sign, np.minimum(sign, 0)), axis=1)

    def weights(self, unknowns: Sequence[int]) -> list[int]:
        """The weight of each of ``columns``."""
        d = len(self.columns)
        return [plus - minus for plus, minus in zip(unknowns[:d], unknowns[d : 2 * d])]

    def wrong(self, point: Sequence[int]) -> np.ndarray:
        weights, threshold, margin = self.weights(point), point[-3] - point[-2], point[-1]
        matrix, values = self._sample(weights, threshold, margin)
        kind = integer_type(sum(map(abs, weights)) + abs(threshold) + margin)
        excess = points.dot(matrix, weights).astype(kind, copy=False) - threshold
        chosen = worst(np.where(values, excess, -margin - excess), max(32, len(self.columns)))
        return self.rows(matrix[chosen], values[chosen])

    def spread(self, weights: Sequence[int]) -> tuple[int, ...]:
        """The weight of each variable, from those of ``columns``."""
        given = dict(zip(self.columns, weights))
        return tuple(given.get(i, 0) for i in range(len(self.names)))

    def obstruction(self, refutation: Combination) -> Obstruction:
        sides: tuple[Counter[Point], Counter[Point]] = Counter(), Counter()
        for row, times in refutation:
            sides[row[-1] < 0][self.completed(list(map(abs, row[: len(self.columns)])))] += times
        return reduced(*sides, self.names)


class ListedProgram(SignedProgram):
    """Points in a matrix. Grouped, a column that is constant, or repeats or negates an earlier one, gets no weight."""

    def __init__(self, f: PartialFunction, grouped: bool = True) -> None:
        matrix, self.values = f.listed
        patterns = np.packbits(matrix ^ matrix[0], axis=0).T
        first = {pattern.tobytes(): i for i, pattern in reversed(list(enumerate(patterns)))}
        first.pop(bytes(patterns.shape[1]), None)
        super().__init__(f, sorted(first.values()) if grouped else list(range(f.arity)))
        self.matrix = matrix if len(self.columns) == f.arity else matrix[:, self.columns]
        self.is_explicit = len(matrix) <= _ALL_AT_ONCE

    def guess(self) -> list[int] | None:
        # A linear program is quicker on few variables, and on very many points, of which it needs only a few.
        count, n = self.matrix.shape
        if n < 12 or count > 200 * n or count * n > 1 << 24:
            return None
        if (weights := newton.separating_weights(self.matrix, self.values)) is None:
            return None
        return highs.as_point(np.concatenate((weights, -weights, [0, 0])))

    def first_rows(self) -> np.ndarray:
        if self.is_explicit:
            return self.rows(self.matrix, self.values)
        chosen = np.concatenate([_spaced(side.nonzero()[0], len(self.columns)) for side in (self.values, ~self.values)])
        return self.rows(self.matrix[chosen], self.values[chosen])

    def _sample(self, weights: Sequence[int], threshold: int, margin: int) -> tuple[np.ndarray, np.ndarray]:
        return self.matrix, self.values

    def element(self, weights: Sequence[int]) -> ThresholdElement | None:
        sums = points.dot(self.matrix, weights)
        threshold = int(sums[~self.values].max()) + 1
        if sums[self.values].min() < threshold:
            return None
        return ThresholdElement.from_integers(self.spread(weights), threshold, self.names)

    def completed(self, entries: Sequence[int]) -> Point:
        if len(self.columns) == len(self.names):
            return tuple(entries)
        return tuple(self.f.listed[0][(self.matrix == np.array(entries, np.uint8)).all(axis=1).argmax()].tolist())

    def obstruction(self, refutation: Combination) -> Obstruction:
        found = super().obstruction(refutation)
        short = None if found.size == 2 else _sampled_trade(self.f, _TRADERS)
        return found if short is None else short


class MaskProgram(SignedProgram):
    """Points in two packed tables, too many to list. A candidate's own table shows which it gets wrong."""

    def __init__(self, f: PartialFunction) -> None:
        super().__init__(f, list(range(f.arity)))

    def _sample(self, weights: Sequence[int], threshold: int, margin: int) -> tuple[np.ndarray, np.ndarray]:
        (true, false), n = self.f.masks, self.f.arity
        wrong = true ^ true & tables.from_weights(weights, threshold)
        wrong |= false & tables.from_weights(weights, threshold - margin + 1)
        words = tables.to_words(wrong, n)
        chosen = _spaced(words.nonzero()[0], 4096)
        rows = chosen << 6 | np.bitwise_count(words[chosen] - np.uint64(1) & ~words[chosen])
        return points.from_rows(rows, n), tables.values_at(true, n, rows)

    def element(self, weights: Sequence[int]) -> ThresholdElement | None:
        true, false = self.f.masks
        sums = range(sum(w for w in weights if w < 0), sum(w for w in weights if w > 0) + 2)
        threshold = sums[bisect_left(sums, True, key=lambda level: not false & tables.from_weights(weights, level))]
        if true & tables.from_weights(weights, threshold) != true:
            return None
        return ThresholdElement.from_integers(tuple(weights), threshold, self.names)

    def completed(self, entries: Sequence[int]) -> Point:
        return tuple(entries)


def _spaced(positions: np.ndarray, limit: int) -> np.ndarray:
    """At most ``limit`` of the positions, evenly spread."""
    return positions if len(positions) <= limit else positions[np.arange(limit) * len(positions) // limit]
