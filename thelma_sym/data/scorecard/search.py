"""The local search over sets of terms, which serves both the exact :func:`fit` and the one within bounds.

Choosing the best terms is NP-hard. The search adds the terms that promise most, as in stepwise regression, and then
walks from set to set by random exchanges. An exchange adds a few promising terms, drops as many of the least salient,
and slides each cut to its best place. All this is in floating point.

For a set of terms, Newton's method minimizes a convex loss of the margins plus a ridge penalty. Its quadratic model at
the minimum ranks the moves without another fit. Adding a term gains about slope² / curvature, where the curvature is
the part that the terms in use leave unexplained (Rao's score test). Removing term i costs about w² / (H⁻¹)ᵢᵢ, the
saliency of Hassibi and Stork (1993).
"""

from __future__ import annotations

import random
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.newton import Loss, Newton
from thelma_sym.data.scorecard.training import Boxes

#: The measured microseconds of one pass over a matrix, such as a Newton step: by itself, and for each entry.
_PASS_COST, _ENTRY_COST = 100, 0.004
#: Newton's method stops, and a cut stays where it is, when the loss would fall by less than this fraction.
_TOLERANCE = 0.02
#: The intercept bears this fraction of the penalty: enough to keep it finite, too little to favour a class.
INTERCEPT_SHARE = 0.01
#: An exchange adds from 1 to this many terms, each of which is on average this far down the list of the best.
_MOST_EXCHANGED, _MEAN_RANK = 4, 3


@dataclass(frozen=True)
class Model:
    """Terms with their best weights on a sample. The intercept is first in ``weights``, ``signed`` and ``hessian``."""

    terms: list[int]
    weights: np.ndarray
    loss: float
    sample: Boxes
    #: The total of each box, times the sign of its class.
    margins: np.ndarray
    #: For each term, its value on each box, times the sign of the box's class.
    signed: np.ndarray
    hessian: np.ndarray

    @cached_property
    def inverse(self) -> np.ndarray:
        """The inverse of the Hessian."""
        return np.linalg.inv(self.hessian)

    def least_salient(self) -> list[int]:
        """The indices of the terms, from the one that would be missed least."""
        return ascending((self.weights**2 / self.inverse.diagonal())[1:]).tolist()


class Search:
    """The moves of the search. They fit models to ``sample``, and the same seed gives the same moves."""

    #: The number of new terms that get the full score test.
    shortlist = 16
    #: Whether to rank the new terms again after each addition, and to try the three least salient when one has to go.
    is_careful = False

    def __init__(self, boxes: Boxes, loss: Loss, penalty: float, seed: int, budget: Budget) -> None:
        self.boxes, self.loss, self.penalty, self.budget = boxes, loss, penalty, budget
        self.sample, self.random = boxes, random.Random(seed)

    def fit(self, terms: list[int], start: np.ndarray, rival: float = np.inf) -> Model:
        """The best model of these terms, without those that take the wrong sign.

        Newton's method begins at the weights ``start``, and stops early if it cannot get below the loss ``rival``.
        """
        sample = self.sample
        signed = np.vstack((sample.signs, sample.holds(terms) * sample.signs))
        newton = Newton(signed.T, self.loss, start, counts=sample.counts, ridge=self._ridge(terms))
        newton.minimize(tolerance=_TOLERANCE, rival=rival)
        self.charge(signed.size, newton.steps)
        model = Model(terms, newton.x, newton.value, sample, newton.margins, signed, newton.hessian)
        agreement = sample.directions[terms] * newton.x[1:]
        return self.without(model, int(agreement.argmin()), rival) if (agreement < 0).any() else model

    def with_terms(self, model: Model, terms: list[int]) -> Model:
        """The model with these terms as well."""
        return self.fit(model.terms + terms, np.append(model.weights, np.zeros(len(terms))))

    def without(self, model: Model, index: int, rival: float = np.inf) -> Model:
        """The model without the term at this index. The others start by making up for it as the Hessian says."""
        following = model.inverse[index + 1] / model.inverse[index + 1, index + 1]
        start = np.delete(model.weights - model.weights[index + 1] * following, index + 1)
        return self.fit(model.terms[:index] + model.terms[index + 1 :], start / 2, rival)  # it tends to overshoot

    def grown(self, model: Model, count: int) -> Model | None:
        """The model with up to so many more terms, or None if no term would help."""
        terms = self.best_new_terms(model, together=count)
        return self.slid(self.with_terms(model, terms)) if terms else None

    def shrunk(self, model: Model, spared: int | None = None) -> Model:
        """The best of a few models with one term fewer, in which the term ``spared`` stays."""
        found: list[Model] = []
        indices = [i for i in model.least_salient() if model.terms[i] != spared]
        for index in indices[: 3 if self.is_careful else 1]:
            found.append(self.without(model, index, rival=min((other.loss for other in found), default=np.inf)))
        return min(found, key=lambda other: np.float32(other.loss).item())

    def slid(self, model: Model) -> Model:
        """The model after each cut in turn has moved along its column to where its present weight does best."""
        boxes, margins, terms = model.sample, model.margins, list(model.terms)
        for i in np.flatnonzero(boxes.is_cut[terms]).tolist():
            column, weight = boxes.column[terms[i]], model.weights[i + 1]
            first, end = int(boxes.starts[column]), int(boxes.end[terms[i]])
            off = margins - weight * model.signed[i + 1]
            on = off + weight * boxes.signs
            savings = boxes.counts * (self.loss.value(on) - self.loss.value(off))
            # gains[k] is the loss that is saved when the cut is switched off on the first k + 1 intervals.
            gains = np.bincount(boxes.levels[column] - first, savings, end - first)[: end - first - 1].cumsum()
            best = int(gains.astype(np.float32).argmax())
            is_better = gains[best] - gains[terms[i] - first - 1] > _TOLERANCE * min(model.loss, 10)
            if is_better and first + best + 1 not in terms:
                terms[i] = first + best + 1
                margins = np.where(boxes.holds([terms[i]])[0], on, off)
        self.charge(model.signed.size, 1 + len(terms) // 4)
        return model if terms == model.terms else self.fit(terms, model.weights)

    def exchanged(self, model: Model, size: int) -> Model:
        """The model after one random exchange, which leaves at most ``size`` terms."""
        count = self.random.randint(1, _MOST_EXCHANGED)
        for batch in [1] * count if self.is_careful else [count]:
            ranks = {int(self.random.expovariate(1 / _MEAN_RANK)) for _ in range(batch)}
            ranked = self.best_new_terms(model)
            model = self.with_terms(model, [term for rank, term in enumerate(ranked) if rank in ranks])
        model = self.slid(model)
        newcomer = model.terms[size] if len(model.terms) > size else None  # it stays, so that the walk moves on
        while len(model.terms) > size:
            model = self.shrunk(model, newcomer)
        return self.slid(model)

    def best_new_terms(self, model: Model, together: int = 0) -> list[int]:
        """New terms that would lower the loss, best first: each by itself, or at most so many that do it together."""
        # A box pulls its margin up by the negated slope of its loss. Boxes without curvature play no part.
        pulls, curvature = (model.sample.counts * each for each in self.loss.derivatives(model.margins))
        active = np.flatnonzero(curvature)
        pulls, curvature = pulls[active], curvature[active]
        boxes = model.sample.subset(active, curvature)
        terms = self._screened(boxes, pulls * boxes.signs, model.terms, self.shortlist + 4 * together)
        old, new = model.signed[:, active], boxes.holds(terms) * boxes.signs
        self.charge(boxes.levels.size + new.size, 3)
        # Each new term is regressed on the old ones, and is judged by the part that they leave.
        weighted = new * curvature
        shared = weighted @ old.T
        explained = np.linalg.solve(model.hessian, shared.T).T
        slopes = new @ pulls - explained @ (old @ pulls - self._ridge(model.terms) * model.weights)
        unexplained = np.maximum(weighted @ boxes.signs - (explained * shared).sum(axis=1), 0) + self.penalty
        slopes[slopes * boxes.directions[terms] < 0] = 0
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

    def _screened(self, boxes: Boxes, pulls: np.ndarray, used: list[int], count: int) -> np.ndarray:
        """About ``count`` promising terms, by a score test that needs only one histogram of each column.

        It ignores the terms in use, and judges a term by how it splits the mass (the counts of the boxes): a cut that
        of the intervals of its column, and a category all of it.
        """
        level_masses = boxes.by_level(boxes.counts)
        seen, masses = np.flatnonzero(level_masses), boxes.by_term(level_masses)
        inside, slopes, is_cut = masses[seen], boxes.by_term(boxes.by_level(pulls))[seen], boxes.is_cut[seen]
        outside = np.where(is_cut, masses[boxes.starts[boxes.column[seen]]], boxes.counts.sum()) - inside
        scores = slopes**2 / (inside * outside / (inside + outside + 1e-12) + self.penalty)
        terms = np.where(is_cut, (np.append(-1, seen[:-1]) + seen + 1) // 2, seen)  # a cut lies midway in its gap
        is_barred = boxes.is_redundant.copy()
        is_barred[used] = True
        scores[(outside < 1e-9) | is_barred[terms] | (slopes * boxes.directions[terms] < 0)] = 0
        # The cuts on the flanks of a peak say nothing new, so they come last.
        scores[1:][is_cut[1:] & (scores[1:] < scores[:-1])] *= 1e-3
        scores[:-1][is_cut[:-1] & (scores[:-1] < scores[1:])] *= 1e-3
        best = np.flatnonzero(scores > 0)
        if len(best) > count:
            best = best[scores[best] >= np.partition(scores[best], -count)[-count]][: 4 * count]
        return terms[best]

    def _ridge(self, terms: list[int]) -> np.ndarray:
        """The penalty on the square of each weight."""
        return self.penalty * np.array([INTERCEPT_SHARE] + [1] * len(terms))

    def charge(self, entries: int, passes: int) -> None:
        """Count the work of so many passes over a matrix."""
        self.budget.charge(passes * (_PASS_COST + int(_ENTRY_COST * entries)))


def ascending(values: np.ndarray) -> np.ndarray:
    """The order of the values. Single precision keeps rounding errors from breaking ties differently by machine."""
    return np.argsort(values.astype(np.float32), kind="stable")
