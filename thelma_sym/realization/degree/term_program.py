"""The separation program of a function on the terms up to one degree.

Small programs go straight to the exact simplex method. On large ones least squares propose a polynomial or a
refutation, and failing that HiGHS does. Either counts only once exact arithmetic has confirmed it.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from thelma_sym._backend import points
from thelma_sym._backend.lp.highs import exact_refutation
from thelma_sym._backend.lp.newton import cancelling, improved
from thelma_sym._backend.lp.simplex import Combination, Simplex
from thelma_sym._backend.tables import Point
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import default_names
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.degree import products
from thelma_sym.realization.degree.products import Sample
from thelma_sym.realization.programs.separation import Program, worst
from thelma_sym.realization.solver import EXACT_UNKNOWNS, settle
from thelma_sym.realization.weights.linear import proposed_verdict

MAX_ENTRIES = 1 << 22  # terms times the profiles that can bind
MAX_EXACT_TERMS = 512
_ALL_AT_ONCE = 4  # profiles a term; with more, rows are added as they are needed
_ROUNDS = 60  # of adding rows for least squares
_SCALE = 1 << 24


class TermProgram(Program):
    """The unknowns are the positive parts of the coefficients, their negative parts, and the two of a threshold."""

    def __init__(self, sample: Sample, degree: int) -> None:
        self.sample, self.terms = sample, products.terms_up_to(degree, sample.sizes)[1:]
        count, profiles = len(self.terms), len(sample.values)
        if count * min(profiles, _ALL_AT_ONCE * count) > MAX_ENTRIES:
            raise LimitExceeded(
                f"the threshold degree is at least {degree}, and the program for that degree, of {count:,} terms, "
                f"has more than the {MAX_ENTRIES:,} entries that are allowed"
            )
        self.names, self.cost = default_names(count), [1] * (2 * count) + [0, 0]
        self.largest = max(products.monomial_count(term, sample.sizes) for term in self.terms)
        self.is_explicit = profiles <= max(256, _ALL_AT_ONCE * count)
        #: Whether no degree has more terms. There is then an element.
        self.is_complete = degree >= sum(sample.sizes)
        self._signed = np.array([*range(count), -2])  # the unknowns that suffice if they may be negative
        self._is_proposed = len(self.cost) > EXACT_UNKNOWNS and self.largest < 1 << 24

    @property
    def is_easily_solved(self) -> bool:
        """Whether the first method finds an element. If not, there is probably none."""
        return bool(self._fitted[0] if self._is_proposed else self.solved)

    @cached_property
    def solved(self) -> ThresholdElement | Obstruction:
        """An element on the terms, or an obstruction whose points are profiles."""
        if self._is_proposed:
            element, rows, vector = self._fitted
            if element:
                return element
            if refutation := exact_refutation(rows[cancelling(rows[:, self._signed], vector)], self._signed):
                return self.obstruction(refutation)
            point, refutation = proposed_verdict(self, rows)
            if refutation:
                return self.obstruction(refutation)
            if element := self._rounded(point):
                return element
        else:
            rows = self.first_rows()
        if len(self.terms) > MAX_EXACT_TERMS:
            raise LimitExceeded(
                f"floating point has proposed nothing usable for {len(self.terms):,} terms of degree up to "
                f"{len(self.terms[-1])}, and the exact method takes at most {MAX_EXACT_TERMS}"
            )
        settle(self, simplex := Simplex(self.cost), rows)
        if simplex.refutation:
            return self.obstruction(simplex.refutation)
        element = self._rounded(simplex.point)
        assert element is not None, "the numerators themselves are among the roundings"
        return element

    @cached_property
    def _fitted(self) -> tuple[ThresholdElement | None, np.ndarray, np.ndarray]:
        """The element that least squares propose, if it is right; the rows that they were given; and their solution."""
        rows, vector = self.first_rows(), np.zeros(len(self._signed))
        for _ in range(_ROUNDS):
            vector = improved(lines := rows[:, self._signed].astype(float), vector)
            if not (lines @ vector).min() >= 0.5:
                break
            *weights, constant = (round(entry * _SCALE) for entry in vector.tolist())
            point = [*weights, *[0] * len(weights), 0, constant - _SCALE // 8, _SCALE // 4]
            # A quarter of the margin, centred, is enough to round from.
            if self.is_explicit or not len(more := self.wrong(point)):
                return self._rounded(point), rows, vector
            rows = np.concatenate((rows, more))
        return None, rows, vector

    def _rounded(self, point: Sequence[int]) -> ThresholdElement | None:
        weights, denominator, scale = self.weights(point), point[-1], 1
        while scale < denominator:
            if element := self.element([(2 * scale * w + denominator) // (2 * denominator) for w in weights]):
                return element
            scale += 1 + scale // 2
        return self.element(weights)

    def _values(self, chosen: np.ndarray) -> np.ndarray:
        return products.term_values(self.terms, self.sample.profiles(chosen), self.largest)

    @cached_property
    def _matrix(self) -> np.ndarray:
        return self._values(np.arange(len(self.sample.values)))

    def _rows(self, chosen: np.ndarray) -> np.ndarray:
        sign = 2 * self.sample.values[chosen, None].astype(np.int64) - 1
        signed = (self._matrix[chosen] if self.is_explicit else self._values(chosen)) * sign
        return np.concatenate((signed, -signed, -sign, sign, np.minimum(sign, 0)), axis=1)

    def first_rows(self) -> np.ndarray:
        count = len(self.sample.values)
        if self.is_explicit:
            return self._rows(np.arange(count))
        return self._rows(np.random.default_rng(0).choice(count, 3 * len(self.terms), replace=False))

    def wrong(self, point: Sequence[int]) -> np.ndarray:
        margin, constant = point[-1], point[-2] - point[-3]
        twice = {term: 2 * weight for term, weight in zip(self.terms, self.weights(point))}
        values = self.sample.evaluate({(): 2 * constant + margin} | twice)
        slack = np.where(self.sample.values, values, -values)
        if slack.dtype != object and margin >> 61:
            slack = slack.astype(object)
        return self._rows(worst(slack - margin, max(32, len(self.terms))))

    def weights(self, unknowns: Sequence[int]) -> list[int]:
        count = len(self.terms)
        return [plus - minus for plus, minus in zip(unknowns[:count], unknowns[count : 2 * count])]

    def element(self, weights: Sequence[int]) -> ThresholdElement | None:
        values = self.sample.values
        if self.is_explicit:
            sums = points.dot(self._matrix, weights, self.largest)
        else:
            sums = self.sample.evaluate(dict(zip(self.terms, weights)))
        threshold = int(sums[~values].max()) + 1
        if sums[values].min() < threshold:
            return None
        return ThresholdElement.from_integers(tuple(weights), threshold, self.names)

    def obstruction(self, refutation: Combination) -> Obstruction:
        """The terms of degree 1 come first in a row, and are its profile."""
        count, sides = len(self.sample.sizes), [dict[Point, int](), dict[Point, int]()]
        for row, times in refutation:
            side, profile = sides[row[-1] < 0], tuple(abs(entry) for entry in row[:count])
            side[profile] = side.get(profile, 0) + times
        return Obstruction.from_counts(sides[0], sides[1], self.names[:count])
