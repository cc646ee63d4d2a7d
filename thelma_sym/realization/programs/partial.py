"""The separation program of a partial function. Nothing is known about signs or order, so every weight is free."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.lp import Combination
from thelma_sym._backend.lp.program import evenly_spread
from thelma_sym._backend.tables import Point
from thelma_sym._backend.terms import Terms
from thelma_sym.analysis.trades import reduced, trade_among
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.core.partial import PartialFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.probing import probed_trade
from thelma_sym.realization.programs.separation import Separation, constant_element, is_of_true_point, separation_rows

#: With up to this many points, or min(2 n, 50) a variable, generating rows costs more than it spares.
_POINTS_AT_ONCE = 300
#: The rows that are held at once have at most this many entries. They are kept in some five copies of 8 bytes each.
_MAX_ENTRIES = 1 << 26
#: A table with more defined points than this answers faster as a table than as a list.
_MOST_LISTED = 1 << 17
#: A trade of two points a side is sought among at most this many of each side, which takes 0.2 ms.
_TRADERS = 48
#: Where any points will do to choose from, so many are looked at.
_SAMPLE = 4096


def partial_program(f: PartialFunction, grouped: bool = True) -> PartialProgram | ThresholdElement | Obstruction:
    """The program of a partial function, or the verdict if a side is empty or an obstruction is at hand."""
    if not f.is_tabular and not f.is_sparse:
        return _formula_program(f)
    if not f.count(1) or not f.count(0):
        return constant_element(f.count(1) > 0, f.names)
    if f.is_tabular and f.size > _MOST_LISTED:
        return MaskProgram(f)
    return ListedProgram(f, grouped)


def _formula_program(f: PartialFunction) -> FormulaProgram | ThresholdElement | Obstruction:
    if (trade := probed_trade(f)) is not None:
        return trade
    program = FormulaProgram(f)
    _, values = program.suspects([0] * (f.arity + 2))
    return program if values.any() and not values.all() else constant_element(bool(values.any()), f.names)


def _some(indices: np.ndarray, count: int) -> np.ndarray:
    return indices[evenly_spread(len(indices), count)]


class PartialProgram(Separation):
    """The unknowns are the weights of the variables in ``columns``, and T. The other variables get no weight."""

    def __init__(self, names: Names, columns: list[int] | None = None) -> None:
        self.columns = list(range(len(names))) if columns is None else columns
        super().__init__(names, [1] * len(self.columns) + [0], free=range(len(self.columns) + 1))

    def completed(self, entries: Sequence[int]) -> Point:
        """The defined point that has these entries on ``columns``."""
        return tuple(entries)

    def all_weights(self, weights: Sequence[int]) -> tuple[int, ...]:
        """The weight of each variable, from those of ``columns``."""
        given = dict(zip(self.columns, weights))
        return tuple(given.get(i, 0) for i in range(len(self.names)))

    def assembled(self, weights: Sequence[int], threshold: int) -> ThresholdElement:
        return ThresholdElement.from_integers(self.all_weights(weights), threshold, self.names)

    def obstruction(self, refutation: Combination) -> Obstruction:
        true, false = Counter[Point](), Counter[Point]()
        for row, times in refutation:
            (true if is_of_true_point(row) else false)[self.completed(list(map(abs, row[:-2])))] += times
        return reduced(true, false, self.names)


class ListedProgram(PartialProgram):
    """Points in a matrix. Grouped, a column that is constant, or repeats or negates an earlier one, gets no weight."""

    def __init__(self, f: PartialFunction, grouped: bool = True) -> None:
        self._points, self.values = f.listed
        super().__init__(f.names, _distinct_columns(self._points) if grouped else None)
        self.matrix = self._points if len(self.columns) == f.arity else self._points[:, self.columns]
        count, n = self.matrix.shape
        if min(count, 4 * n) * n > _MAX_ENTRIES:
            raise LimitExceeded(
                f"the program for {count:,} points of {n:,} variables has more than {_MAX_ENTRIES:,} entries, which is "
                f"the limit; take at most {_MAX_ENTRIES // n:,} of the points, or fewer variables"
            )
        self.is_explicit = count <= max(_POINTS_AT_ONCE, min(2 * n, 50) * n) and 4 * count * n <= _MAX_ENTRIES

    def first_rows(self) -> np.ndarray:
        if self.is_explicit:
            return separation_rows(self.matrix, self.values)
        chosen = np.concatenate([_some(side.nonzero()[0], 2 * len(self.cost)) for side in (self.values, ~self.values)])
        return separation_rows(self.matrix[chosen], self.values[chosen])

    def suspects(self, point: list[int]) -> tuple[np.ndarray, np.ndarray]:
        return self.matrix, self.values

    def completed(self, entries: Sequence[int]) -> Point:
        if len(self.columns) == len(self.names):
            return tuple(entries)
        index = (self.matrix == np.array(entries, np.uint8)).all(axis=1).argmax()
        return tuple(self._points[index].tolist())

    def short_obstruction(self) -> Obstruction | None:
        """A trade of two points a side among the points nearest the plane midway between the means of the sides."""
        matrix, values = self._points, self.values
        sides = matrix[_some(values.nonzero()[0], _SAMPLE)], matrix[_some((~values).nonzero()[0], _SAMPLE)]
        if len(matrix) > 2 * _TRADERS:
            true_mean, false_mean = (np.full(len(side), 1 / len(side)) @ side for side in sides)
            normal = true_mean - false_mean
            distances = [abs(side @ normal - normal @ (true_mean + false_mean) / 2) for side in sides]
            sides = sides[0][distances[0].argsort()[:_TRADERS]], sides[1][distances[1].argsort()[:_TRADERS]]
        return trade_among(*sides, self.names)


def _distinct_columns(matrix: np.ndarray) -> list[int]:
    """The columns that are not constant, and neither repeat nor negate an earlier one."""
    patterns = np.packbits(matrix ^ matrix[0], axis=0).T
    first = {pattern.tobytes(): i for i, pattern in reversed(list(enumerate(patterns)))}
    first.pop(bytes(patterns.shape[1]), None)
    return sorted(first.values())


class FormulaProgram(PartialProgram):
    """Two formulas. The suspects are the lightest true points and the heaviest false points."""

    def __init__(self, f: PartialFunction) -> None:
        super().__init__(f.names)
        self.true, self.false = (Terms(side.formula, f.names) for side in f.sides)

    def suspects(self, point: list[int]) -> tuple[np.ndarray, np.ndarray]:
        true, false = self.true.lightest(point[:-2]), self.false.lightest([-weight for weight in point[:-2]])
        return np.concatenate((true, false)), np.arange(len(true) + len(false)) < len(true)


class MaskProgram(PartialProgram):
    """Points in two packed tables, too many to list. A candidate's own table shows which it gets wrong."""

    def __init__(self, f: PartialFunction) -> None:
        super().__init__(f.names)
        self._masks = f.masks

    def suspects(self, point: list[int]) -> tuple[np.ndarray, np.ndarray]:
        *weights, threshold, margin = point
        (true, false), n = self._masks, len(self.names)
        wrong = true ^ (true & tables.from_weights(weights, threshold))
        wrong |= false & tables.from_weights(weights, threshold - margin + 1)
        # Take the lowest wrong row from each of some words of 64 rows.
        words = tables.to_words(wrong, n)
        chosen = _some(words.nonzero()[0], _SAMPLE)
        lowest_bits = np.bitwise_count((words[chosen] - np.uint64(1)) & ~words[chosen])
        rows = (chosen << 6) | lowest_bits
        return points.from_rows(rows, n), tables.values_at(true, n, rows)

    def least_threshold(self, weights: Sequence[int]) -> int | None:
        true, false = self._masks
        sums = range(sum(w for w in weights if w < 0), sum(w for w in weights if w > 0) + 2)
        # Bisection finds the least threshold that no false point reaches.
        threshold = sums[bisect_left(sums, True, key=lambda level: not (false & tables.from_weights(weights, level)))]
        return threshold if (true & tables.from_weights(weights, threshold)) == true else None
