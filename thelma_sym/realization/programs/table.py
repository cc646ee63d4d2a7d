"""The separation program of a truth table.

The shifts that test regularity also mark every true point that stays true when a 1 moves one place down the order, and
every false point that stays false when a 1 moves up. The unmarked points, a few hundred of 65,536 at 16 inputs, imply
all the others.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.forms import Table
from thelma_sym._backend.lp import highs, tableau
from thelma_sym._backend.numbers import integer_type
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.regular import OrderedProgram, Ranking, broken_link
from thelma_sym.realization.programs.separation import worst

_ALL_AT_ONCE = 700  # rows; with more, the pivots run on a selection


def table_program(bits: int, names: Names, ranking: Ranking) -> TableProgram | Obstruction:
    """The program of a table that is not constant, or an obstruction if it is not regular."""
    n, order, active = len(names), ranking.order, ranking.active
    if n > tables.CACHED_INPUTS:
        return _large_table_program(bits, names, ranking)
    everything, columns = tables.full(n), tables.columns(n)
    implied = 0
    weaker, step = 0, 0
    for place in reversed(range(n)):
        i = order[place]
        literal, stride = columns[i], 1 << (n - 1 - i)
        if not active[i]:
            literal, stride = literal ^ everything, -stride
        movable, distance = literal ^ literal & weaker, stride - step
        before = bits & movable
        after = (bits << distance if distance > 0 else bits >> -distance) & movable
        if after | before != before:
            obstruction = broken_link(Table(bits, n), ranking.link(place), names)
            assert obstruction is not None
            return obstruction
        still_false = movable ^ before
        implied |= after | (still_false >> distance if distance > 0 else still_false << -distance)
        weaker, step = literal, stride
    kept = implied ^ everything
    true = kept & bits
    return TableProgram(names, ranking, true, kept ^ true)


def _large_table_program(bits: int, names: Names, ranking: Ranking) -> TableProgram | Obstruction:
    """The same on words, which need no masks."""
    n = len(names)
    true = tables.to_words(bits, n)
    false, implied = ~true, np.zeros_like(true)
    for place in reversed(range(n)):
        raised, lowered = true, false
        for i, value in ranking.link(place).items():
            raised, lowered = tables.moved(raised, n, i, value), tables.moved(lowered, n, i, 1 - value)
        if (raised & false).any():
            obstruction = broken_link(Table(bits, n), ranking.link(place), names)
            assert obstruction is not None
            return obstruction
        implied |= raised
        implied |= lowered
    return TableProgram(names, ranking, tables.packed(true & ~implied), tables.packed(false & ~implied))


class TableProgram(OrderedProgram):
    """The rows of the shift-minimal true points, followed by those of the shift-maximal false points."""

    def __init__(self, names: Names, ranking: Ranking, true: int, false: int) -> None:
        super().__init__(names, ranking)
        n = len(names)
        rows = tables.to_rows(false << (1 << n) | true, n + 1)  # both tables in one pass, with a high bit for false
        self.true_count = int(rows.searchsorted(1 << n))
        strides = [1 << (n - 1 - i) for i in ranking.order]
        negated = sum([stride for stride, i in zip(strides, ranking.order) if not ranking.active[i]])
        prefixes = [0, *accumulate(strides)]
        literals = rows ^ negated
        self.matrix = self.signed(
            np.bitwise_count(literals[:, None] & [prefixes[end] for end in ranking.ends]), self.true_count
        )
        self.is_explicit = len(self.matrix) <= _ALL_AT_ONCE

    def guess(self) -> list[int] | None:
        if not self.is_explicit:
            return None
        # Of two groups the stronger needs the larger weight, by at least the margin.
        floor = [*map(bool, self.drops(self.ranking.strengths)), 0]
        found = tableau.proposed_optimum(self.cost, self.matrix, floor)
        return None if found is None else highs.as_point(found)

    def first_rows(self) -> np.ndarray:
        if self.is_explicit:
            return self.matrix
        slack = self._values([*self.drops(self.ranking.strengths), 0, 0])
        sides = np.split(slack, [self.true_count])
        nearest = [worst(side - side.max() - 1, 6 * len(self.cost)) for side in sides]
        return self.matrix[np.concatenate((nearest[0], nearest[1] + self.true_count))]

    def wrong(self, point: Sequence[int]) -> np.ndarray:
        return self.matrix[worst(self._values(point), 6 * len(self.cost))]

    def element(self, weights: Sequence[int]) -> ThresholdElement | None:
        values = self._values([*self.drops(weights), 0, 0])
        lowest_true, highest_false = np.minimum.reduceat(values, [0, self.true_count]).tolist()
        return self.assembled(weights, 1 - highest_false) if lowest_true + highest_false > 0 else None

    def _values(self, point: Sequence[int]) -> np.ndarray:
        return self.matrix.dot(np.array(point, integer_type(2 * self.largest * sum(point))))
