"""Real weights for a set of terms, and estimates of what one term more or fewer would change. All in floating point.

Newton's method minimizes a convex loss of the margins plus a ridge penalty. Its quadratic model at the minimum ranks
the moves of the search without another fit. Adding a term gains about slope² / curvature, where the curvature is the
part that the terms in use leave unexplained (Rao's score test). Removing term i costs about w² / (H⁻¹)ᵢᵢ, the saliency
of Hassibi and Stork (1993).
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.newton import Loss, Newton
from thelma_sym.data.scorecard.training import Boxes

#: The measured microseconds of one pass over a matrix, such as a Newton step: by itself, and for each entry.
_PASS_COST, _ENTRY_COST = 100, 0.004
#: A margin above this is positive in spite of rounding errors.
_POSITIVE = 1e-6
#: Newton's method stops, and a cut stays where it is, when the loss would fall by less than this fraction.
_TOLERANCE = 0.02
#: The intercept bears this fraction of the penalty: enough to keep it finite, too little to favour a class.
_INTERCEPT_SHARE = 0.01


class Model(NamedTuple):
    """Terms with their best weights. The intercept comes first in ``weights``, ``signed`` and ``hessian``."""

    terms: list[int]
    weights: np.ndarray
    loss: float
    #: The total of each box in the sample, times the sign of its class.
    margins: np.ndarray
    #: For each term, its value on each box in the sample, times the sign of the box's class.
    signed: np.ndarray
    hessian: np.ndarray

    @property
    def separates(self) -> bool:
        """Whether every box in the sample is on the side of its class."""
        return bool(self.margins.min() > _POSITIVE)


class Regression:
    """Fits models to a sample of the boxes, which at first is all of them.

    ``shortlist`` is the number of new terms that get the full score test.
    """

    def __init__(self, boxes: Boxes, loss: Loss, penalty: float, shortlist: int, budget: Budget) -> None:
        self.boxes, self.loss, self.penalty, self.shortlist, self.budget = boxes, loss, penalty, shortlist, budget
        #: 1 or -1 for each term whose weight must have that sign, and else 0.
        self.directions = np.zeros(boxes.size, np.int8)
        self.sample, self.levels = np.arange(len(boxes.signs)), boxes.levels
        self.signs, self.counts = boxes.signs, boxes.counts

    def use_sample(self, sample: np.ndarray, counts: np.ndarray) -> None:
        """From now on fit to these boxes, each counted so many times. Earlier models must be fitted again."""
        self.sample, self.levels = sample, self.boxes.levels.take(sample, axis=1)
        self.signs, self.counts = self.boxes.signs[sample], counts

    def ridge(self, terms: list[int]) -> np.ndarray:
        """The penalty on the square of each weight."""
        return self.penalty * np.array([_INTERCEPT_SHARE] + [1] * len(terms))

    def fit(self, terms: list[int], start: np.ndarray, rival: float = np.inf) -> Model:
        """The best model of these terms, without those that take the wrong sign.

        Newton's method begins at the weights ``start``, and stops early if it cannot get below the loss ``rival``.
        """
        signed = np.vstack((self.signs, self.boxes.holds(terms, self.levels) * self.signs))
        newton = Newton(signed.T, self.loss, start, counts=self.counts, ridge=self.ridge(terms))
        newton.minimize(tolerance=_TOLERANCE, rival=rival)
        self.charge(signed.size, newton.steps)
        model = Model(terms, newton.x, newton.value, newton.margins, signed, newton.hessian)
        agreement = self.directions[terms] * newton.x[1:]
        return self.without(model, [int(agreement.argmin())], rival) if (agreement < 0).any() else model

    def with_terms(self, model: Model, terms: list[int]) -> Model:
        """The model with these terms as well."""
        return self.fit(model.terms + terms, np.append(model.weights, np.zeros(len(terms))))

    def without(self, model: Model, indices: list[int], rival: float = np.inf) -> Model:
        """The model without the terms at these indices. The others start by making up for them as the Hessian says."""
        is_kept = np.ones(len(model.weights), bool)
        is_kept[np.array(indices) + 1] = False
        hessian = model.hessian[is_kept]
        make_up = np.linalg.solve(hessian[:, is_kept], hessian[:, ~is_kept] @ model.weights[~is_kept])
        terms = [term for term, stays in zip(model.terms, is_kept[1:].tolist()) if stays]
        return self.fit(terms, (model.weights[is_kept] + make_up) / 2, rival)  # halved, since it tends to overshoot

    def least_salient(self, model: Model) -> list[int]:
        """The indices of the terms, from the one that would be missed least."""
        saliency = model.weights**2 / np.linalg.inv(model.hessian).diagonal()
        return ascending(saliency[1:]).tolist()

    def slid(self, model: Model) -> Model:
        """The model after each cut in turn has moved along its column to where its present weight does best."""
        boxes, margins, terms = self.boxes, model.margins, list(model.terms)
        for i in np.flatnonzero(boxes.is_cut[terms]).tolist():
            column, weight = boxes.column[terms[i]], model.weights[i + 1]
            first, end = int(boxes.starts[column]), int(boxes.end[terms[i]])
            off = margins - weight * model.signed[i + 1]
            on = off + weight * self.signs
            savings = self.counts * (self.loss.value(on) - self.loss.value(off))
            # gains[k] is the loss that is saved when the cut is switched off on the first k + 1 intervals.
            gains = np.bincount(self.levels[column] - first, savings, end - first)[: end - first - 1].cumsum()
            best = int(gains.astype(np.float32).argmax())
            is_better = gains[best] - gains[terms[i] - first - 1] > _TOLERANCE * min(model.loss, 10)
            if is_better and first + best + 1 not in terms:
                terms[i] = first + best + 1
                margins = np.where(boxes.holds([terms[i]], self.levels)[0], on, off)
        self.charge(model.signed.size, 1 + len(terms) // 4)
        return model if terms == model.terms else self.fit(terms, model.weights)

    def best_new_terms(self, model: Model, together: int = 0) -> list[int]:
        """New terms that would lower the loss, best first: each by itself, or at most so many that do it together."""
        # A box pulls its margin up by the negated slope of its loss. Boxes without curvature play no part.
        pulls, curvature = (self.counts * each for each in self.loss.derivatives(model.margins))
        active = np.flatnonzero(curvature)
        levels, signs = self.levels.take(active, axis=1), self.signs[active]
        pulls, curvature = pulls[active], curvature[active]
        terms = self._screened(model.terms, levels, pulls * signs, curvature, self.shortlist + 4 * together)
        old, new = model.signed[:, active], self.boxes.holds(terms, levels) * signs
        self.charge(levels.size + new.size, 3)
        # Each new term is regressed on the old ones, and is judged by the part that they leave.
        weighted = new * curvature
        shared = weighted @ old.T
        explained = np.linalg.solve(model.hessian, shared.T).T
        slopes = new @ pulls - explained @ (old @ pulls - self.ridge(model.terms) * model.weights)
        unexplained = np.maximum(weighted @ signs - (explained * shared).sum(axis=1), 0) + self.penalty
        slopes[slopes * self.directions[terms] < 0] = 0
        if not together:
            return terms[ascending(-(slopes**2) / unexplained)[: np.count_nonzero(slopes)]].tolist()
        # Forward selection: each choice is eliminated from the slopes and curvatures of the others.
        chosen, overlaps = [], weighted @ new.T - explained @ shared.T
        for _ in range(min(together, len(terms))):
            gains = slopes**2 / unexplained
            best = ascending(-gains)[0]
            if gains[best] < 1e-6 * model.loss:
                break
            chosen.append(int(terms[best]))
            factors = overlaps[best] / unexplained[best]
            slopes -= factors * slopes[best]
            unexplained = np.maximum(unexplained - factors * overlaps[best], self.penalty)
            overlaps = overlaps - np.outer(factors, overlaps[best])
            slopes[best], unexplained[best] = 0, np.inf
        return chosen

    def _screened(
        self, used: list[int], levels: np.ndarray, pulls: np.ndarray, masses: np.ndarray, count: int
    ) -> np.ndarray:
        """About ``count`` promising terms, by a score test that needs only one histogram of each column.

        It takes as explained only the cuts in use on the term's own column. So a cut is judged by how it splits the
        mass (the curvature) between its two neighbours in use, and a category by how it splits all the mass.
        """
        boxes, flat = self.boxes, levels.ravel()
        level_masses = np.bincount(flat, np.tile(masses, len(levels)), boxes.size)
        seen = np.flatnonzero(level_masses)
        # From here on a level is its index among those seen, and sums over levels are differences of running sums.
        mass_below = np.append(0, level_masses[seen].cumsum())
        pull_below = np.append(0, np.bincount(flat, np.tile(pulls, len(levels)), boxes.size)[seen].cumsum())
        ends, is_cut = np.searchsorted(seen, boxes.end[seen]), boxes.is_cut[seen]
        borders = np.sort(np.searchsorted(seen, np.append(boxes.starts, used)))
        next_border = np.searchsorted(borders, np.arange(len(seen)), "right")
        inside = mass_below[np.where(is_cut, np.minimum(borders[next_border], ends), ends)] - mass_below[:-1]
        outside = np.where(is_cut, mass_below[:-1] - mass_below[borders[next_border - 1]], masses.sum() - inside)
        slopes = pull_below[ends] - pull_below[:-1]
        scores = slopes**2 / (inside * outside / (inside + outside + 1e-12) + self.penalty)
        terms = np.where(is_cut, (np.append(-1, seen[:-1]) + seen + 1) // 2, seen)  # a cut lies midway in its gap
        is_barred = boxes.is_redundant.copy()
        is_barred[used] = True
        scores[(outside < 1e-9) | is_barred[terms] | (slopes * self.directions[terms] < 0)] = 0
        # The cuts on the flanks of a peak say nothing new, so they come last.
        scores[1:][is_cut[1:] & (scores[1:] < scores[:-1])] *= 1e-3
        scores[:-1][is_cut[:-1] & (scores[:-1] < scores[1:])] *= 1e-3
        best = np.flatnonzero(scores > 0)
        if len(best) > count:
            best = best[scores[best] >= np.partition(scores[best], -count)[-count]][: 4 * count]
        return terms[best]

    def charge(self, entries: int, passes: int) -> None:
        """Count the work of so many passes over a matrix."""
        self.budget.charge(passes * (_PASS_COST + int(_ENTRY_COST * entries)))


def ascending(values: np.ndarray) -> np.ndarray:
    """The order of the values. Single precision keeps rounding errors from breaking ties differently by machine."""
    return np.argsort(values.astype(np.float32), kind="stable")
