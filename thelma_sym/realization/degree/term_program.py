"""The separation program of a function on the terms up to one degree, whose values take the place of the inputs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from thelma_sym._backend.lp import Combination, most_violated
from thelma_sym._backend.lp.program import LEAST_BATCH
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.trades import reduced
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import default_names
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.proofs.polynomials import Profiles, monomial_count, term_values, terms_up_to
from thelma_sym.realization.programs.separation import SignedSeparation, is_of_true_point, separation_rows

#: The most entries of a program: its terms times the rows that can bind. That admits 1,024 terms, and takes minutes.
MAX_ENTRIES = 1 << 22
#: Random rows stop being separable at two for each term (Cover, 1965). Twice that many are taken at once.
_ROWS_PER_TERM = 4
#: So few rows cost less than one round of generating them.
_FEW_ROWS = 256


class TermProgram(SignedSeparation):
    """An element has a weight for each of ``terms``. The points of an obstruction are profiles."""

    def __init__(self, profiles: Profiles, degree: int) -> None:
        self.profiles, self.terms = profiles, terms_up_to(degree, profiles.sizes)[1:]
        count, rows = len(self.terms), len(profiles.values)
        if count * min(rows, _ROWS_PER_TERM * count) > MAX_ENTRIES:
            raise LimitExceeded(
                f"the program for degree {degree}, of {count:,} terms, has more than the {MAX_ENTRIES:,} entries that "
                "are allowed"
            )
        self._largest_values = [monomial_count(term, profiles.sizes) for term in self.terms]
        is_explicit = rows <= max(_FEW_ROWS, _ROWS_PER_TERM * count)
        super().__init__(default_names(count), count, self._rows_of(np.arange(rows)) if is_explicit else None)
        self.is_explicit = is_explicit

    @property
    def feature_sum(self) -> int:
        return sum(self._largest_values)

    def _rows_of(self, chosen: np.ndarray) -> np.ndarray:
        values = term_values(self.terms, self.profiles.counts(chosen), max(self._largest_values))
        return separation_rows(values, self.profiles.values[chosen])

    def first_rows(self) -> np.ndarray:
        if self.is_explicit:
            return self.rows
        # Evenly spaced profiles would share their last counts, so the first rows are a seeded random choice.
        count = (_ROWS_PER_TERM - 1) * len(self.terms)
        return self._rows_of(np.random.default_rng(0).choice(len(self.profiles.values), count, replace=False))

    def violated_rows(self, point: list[int]) -> np.ndarray:
        *weights, threshold, margin = point
        polynomial = {(): -threshold, **dict(zip(self.terms, weights))}
        values = self.profiles.evaluate(polynomial, headroom=margin)
        slack = np.where(self.profiles.values, values, -margin - values)
        return self._rows_of(most_violated(slack, max(LEAST_BATCH, len(self.terms))))

    def element(self, weights: Sequence[int]) -> ThresholdElement | None:
        is_true = self.profiles.values
        if self.is_explicit:
            sums = self.slack([*weights, 0, 0]) * np.where(is_true, 1, -1)
        else:
            sums = self.profiles.evaluate(dict(zip(self.terms, weights)))
        threshold = int(sums[~is_true].max()) + 1
        if sums[is_true].min() < threshold:
            return None
        return ThresholdElement.from_integers(tuple(weights), threshold, self.names)

    def obstruction(self, refutation: Combination) -> Obstruction:
        """The terms of degree 1 come first in a row, and are its profile."""
        count, true, false = len(self.profiles.sizes), Counter[Point](), Counter[Point]()
        for row, times in refutation:
            (true if is_of_true_point(row) else false)[tuple(map(abs, row[:count]))] += times
        return reduced(true, false, self.names[:count])
