"""The separation program of a truth table: one row for each shift-minimal true and shift-maximal false point."""

from __future__ import annotations

from collections.abc import Sequence
from operator import gt

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp import Program, Refutation, Solver, most_violated
from thelma_sym._backend.lp.tableau import Tableau
from thelma_sym.analysis.shift_order import Ranking
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.regular import RegularProgram
from thelma_sym.realization.programs.separation import separation_rows

#: Where rows are generated, a round takes this many for each unknown (measured at 16 to 20 inputs).
_ROWS_PER_UNKNOWN = 6


class TableProgram(RegularProgram):
    """``true`` and ``false`` are the tables of the shift-extremal points. The rows of the true ones come first."""

    def __init__(self, names: Names, ranking: Ranking, true: int, false: int) -> None:
        n = len(names)
        numbers = tables.to_rows((false << (1 << n)) | true, n + 1)  # both tables in one pass; a high bit means false
        negated, prefixes = 0, [0]  # masks on a row number: the negated variables, and the strongest 0, 1, 2, ... ones
        for i in ranking.order:
            stride = 1 << (n - 1 - i)
            negated += 0 if ranking.active[i] else stride
            prefixes.append(prefixes[-1] + stride)
        counts = np.bitwise_count((numbers ^ negated)[:, None] & np.array([prefixes[end] for end in ranking.ends], int))
        super().__init__(names, ranking, separation_rows(counts, numbers < (1 << n)))
        self._true_count, self.largest_entry = true.bit_count(), n
        # Of two groups the stronger needs the larger weight, by at least the margin.
        self.floor = [*map(gt, ranking.strengths, [*ranking.strengths[1:], 0]), 0]

    def first_rows(self) -> np.ndarray:
        """All rows, or those of each side that the Chow parameters, taken as weights, put nearest the border."""
        if self.is_explicit:
            return self.rows
        sides = np.split(self.slack([*self.drops(self.ranking.strengths), 0, 0]), [self._true_count])
        nearest = [most_violated(side - side.max() - 1, _ROWS_PER_UNKNOWN * len(self.cost)) for side in sides]
        return self.rows[np.concatenate((nearest[0], nearest[1] + self._true_count))]

    def violated_rows(self, point: list[int]) -> np.ndarray:
        return self.rows[most_violated(self.slack(point), _ROWS_PER_UNKNOWN * len(self.cost))]

    def decide(self, budget: Budget | None = None) -> ThresholdElement | Obstruction:
        """The optimum of a small table is nearly always integral. Taking it as it is spares a seventh of the time."""
        tableau = Tableau(self, budget or Budget())
        if self.is_explicit and tableau.satisfy(self.rows):
            if unknowns := tableau.integer_solution(self.rows):
                return self.assembled(self.weights(unknowns), unknowns[-1])
        elif len(suspects := tableau.contradicting_rows(self.rows)):
            verdict = Solver(Program(self.cost, suspects), budget, lexicographic=True).solve()
            if isinstance(verdict, Refutation):
                return self.obstruction(verdict.rows)
        return super().decide(budget)

    def element(self, weights: Sequence[int]) -> ThresholdElement | None:
        sums = self.slack([*self.drops(weights), 0, 0])  # negated at the false points
        true, false = sums[: self._true_count], sums[self._true_count :]
        threshold = 1 - false.item(false.argmin())
        return self.assembled(weights, threshold) if true.item(true.argmin()) >= threshold else None
