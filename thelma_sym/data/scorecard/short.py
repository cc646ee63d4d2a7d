"""The search for a short card: at most so many terms, each with whole points of at most a given size.

The loss is that of logistic regression in which any label is wrong with a small probability (Copas, 1988), so that rows
far on the wrong side hardly pull. Every model that the search visits is rounded: its weights w are scaled by many
factors and rounded to points p, as in FasterRisk (Liu, Zhong, Li, Seltzer and Rudin, 2022). With the Hessian H, the
best multiple of p adds about (wHw - (pHw)² / pHp) / 2 to the loss, and this picks a few roundings. Each is tried with
three thresholds. Of all these cards, the one with the least cost is kept:

    loss + ridge penalty + 1.5 * mistakes + for each term (1 + the log of the number of cuts that it was chosen from).

The last part is the length of the card's description. At the end, terms that hardly lower the loss itself are pruned.
A card without a mistake comes before all others if its description is shorter than the list of the labels, since chance
then hardly explains it. Nothing is proved optimal.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.newton import LOGISTIC, Loss, Newton
from thelma_sym.data.scorecard.search import INTERCEPT_SHARE, Model, Search, ascending
from thelma_sym.data.scorecard.training import Boxes, Solution

# These were chosen by the accuracy on held-out rows of 13 other data sets, with the benchmark's results in view.
_WRONG_LABELS = 0.05  # the probability that a label is wrong
#: At most this share of the rarer class is put down to wrong labels. Otherwise they would explain all of a rare class.
_WRONG_SHARE = 0.2
_RIDGE = 1.0  # a standard normal prior on the log-odds of each term
_MISTAKE_COST = 1.5  # what a training row on the wrong side of the threshold adds to the loss
_EARNED_SHARE = 0.5  # of its description, by which a term must lower the loss or be pruned
_EXCHANGES = 12  # at an effort of 1
_ROUNDINGS = 6  # of each model
#: The search starts on this many boxes of each class, and ends with a few moves on all of them.
_SAMPLE = 4000
#: The risk must rise with the total, so its log-odds rise by at least this much for a point.
_LEAST_SLOPE = 1e-3


def _noisy_logistic(wrong: float) -> Loss:
    """The negated log-likelihood of a row's label, if any label is wrong with this probability."""

    def likelihood_at(margins: np.ndarray) -> np.ndarray:
        return 0.5 + (0.5 - wrong) * np.tanh(margins / 2)

    def derivatives(margins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        # The loss is not convex, so its expected curvature stands for the real one (Fisher scoring).
        likelihood = likelihood_at(margins)
        rise = (likelihood - wrong) * (1 - wrong - likelihood) / (1 - 2 * wrong)
        return rise / likelihood, rise**2 / (likelihood * (1 - likelihood))

    return Loss(lambda margins: -np.log(likelihood_at(margins)), derivatives)


@dataclass(order=True)
class _Rounding:
    """A model with its points and threshold. The lesser of two is the better card."""

    #: False only for a card that makes no mistake, and is shorter to describe than the labels are.
    is_flawed: bool
    cost: float
    model: Model = field(compare=False)
    points: np.ndarray = field(compare=False)
    threshold: float = field(compare=False)


class ShortSearch(Search):
    """The search within bounds."""

    def __init__(self, boxes: Boxes, max_terms: int, max_points: int, seed: int, budget: Budget) -> None:
        rarer_share = np.bincount(boxes.signs > 0, boxes.counts, 2).min() / boxes.counts.sum()
        loss = _noisy_logistic(np.clip(_WRONG_SHARE * rarer_share, 1e-9, _WRONG_LABELS))
        super().__init__(boxes, loss, _RIDGE, seed, budget)
        self.sample, self._max_terms, self._max_points = boxes.sampled(_SAMPLE), max_terms, max_points

    def best_card(self, effort: float, factors: np.ndarray) -> Solution:
        """The card of least cost that the search finds. ``factors`` are the class weights that the boxes include."""
        best = self._cheapest(self.fit([], np.zeros(1)), effort * _EXCHANGES)
        if len(self.sample) < len(self.boxes):
            self.sample = self.boxes
            best = self._cheapest(self.slid(self.with_terms(best, [])), 2 * effort)
        return self._with_risks(self._rounded(self._pruned(best)), factors)

    def _with_risks(self, card: _Rounding, factors: np.ndarray) -> Solution:
        """The card with risks by plain logistic regression on its totals, for the classes without their weights."""
        model, points, threshold = card.model, card.points, card.threshold
        counts = self.boxes.counts / factors[(self.boxes.signs > 0).astype(int)]
        rows = np.column_stack((model.signed[0], points @ model.signed[1:]))
        ridge = _RIDGE * np.array([INTERCEPT_SHARE, points @ points or 1])
        intercept, slope = Newton(rows, LOGISTIC, np.zeros(2), counts=counts, ridge=ridge).minimize().x
        # With the class weights the log-odds are higher by this much, and those must pass 0 at the threshold.
        shift = np.log(factors[1] / factors[0])
        if points.any():
            slope = max(slope, _LEAST_SLOPE)
            # A threshold that all totals reach, or none, may move without changing a class. It follows the risks.
            lowest, highest = points[points < 0].sum(), points[points > 0].sum()
            likely = np.floor(-(intercept + shift) / slope) + 1  # the least total whose odds are above 1
            if not lowest < threshold <= highest:
                threshold = min(likely, lowest) if threshold <= lowest else max(likely, highest + 1)
            intercept = _intercept_for(threshold, slope, intercept + shift) - shift
        else:
            threshold = intercept + shift <= 0
        return Solution(model.terms, points.tolist(), int(threshold), (f"{slope:.6g}", f"{intercept:.6g}"))

    def _cheapest(self, model: Model, exchanges: float) -> Model:
        """The model of the cheapest card on the way up to ``max_terms``, and on a walk from there."""
        best = self._rounded(model)
        while (room := self._max_terms - len(model.terms)) > 0:
            larger = self.grown(model, min(room, 1 + len(model.terms) // 8))
            if larger is None or larger.loss > model.loss - 0.01:  # no term is left that matters
                break
            model, best = larger, min(best, self._rounded(larger))
        size = len(model.terms)
        for _ in range(int(exchanges) if size else 0):
            model = self.exchanged(model, size)
            best = min(best, self._rounded(model))
        return best.model

    def _pruned(self, model: Model) -> Model:
        """The model without the terms that hardly lower the loss itself.

        The cost can favour such a term: two terms that say the same bear less ridge penalty than one, and where the
        odds are even, a cut saves some mistakes by chance.
        """
        path = [model]
        while path[-1].terms:
            path.append(self.slid(self.shrunk(path[-1])))
        if not self._rounded(model).is_flawed:
            return next(smaller for smaller in reversed(path) if not self._rounded(smaller).is_flawed)

        def charged_loss(model: Model) -> float:
            # Multiples of the weights undo the pull of the ridge penalty.
            losses = self.loss.value(np.outer([1, 1.25, 2, 4], model.margins)) @ self.sample.counts
            return losses.min() + _EARNED_SHARE * self._description_lengths(model).sum()

        return min(path, key=charged_loss)

    def _rounded(self, model: Model) -> _Rounding:
        """The cheapest card among the likeliest roundings of a model."""
        weights, hessian = model.weights[1:], model.hessian
        # The intercept follows each change of the weights, which leaves a reduced Hessian for the weights alone.
        following = hessian[0, 1:] / hessian[0, 0]
        reduced = hessian[1:, 1:] - np.outer(hessian[0, 1:], following)
        points = self._roundings(weights)
        agreements, norms = points @ reduced @ weights, ((points @ reduced) * points).sum(axis=1) + 1e-300
        # Each of the likeliest roundings is listed three times: with the threshold that it implies, and its neighbours.
        likeliest = ascending(-(agreements**2) / norms)[:_ROUNDINGS].repeat(3)
        points, slopes = points[likeliest], (agreements / norms)[likeliest].clip(1e-6)
        scaled = points * slopes[:, None]
        intercepts = model.weights[0] + (weights - scaled) @ following
        thresholds = np.floor(-intercepts / slopes) + np.resize([1, 0, 2], len(points))
        margins = np.column_stack((_intercept_for(thresholds, slopes, intercepts), scaled)) @ model.signed
        self.charge(margins.size, passes=2)
        costs = (self.loss.value(margins) + _MISTAKE_COST * (margins <= 0)) @ self.sample.counts
        lengths = (points != 0) @ self._description_lengths(model)
        costs = (costs + (_RIDGE * (scaled**2).sum(axis=1) / 2 + lengths)).astype(np.float32)
        is_flawless = (margins > 0).all(axis=1) & (lengths < np.log(2) * self.sample.counts.sum())
        best = np.lexsort((costs, ~is_flawless))[0]
        return _Rounding(not is_flawless[best], costs[best], model, points[best], thresholds[best])

    def _roundings(self, weights: np.ndarray) -> np.ndarray:
        """The distinct points that multiples of the weights round to. Large multiples are clipped to the bound."""
        bound = self._max_points
        multiples = np.outer(np.geomspace(1, 3 * bound, 50), weights / abs(weights).max(initial=1e-300))
        points = multiples.round().clip(-bound, bound).astype(np.int64)
        points //= np.gcd.reduce(points, axis=1, keepdims=True).clip(1)
        return points[np.append(True, np.diff(points, axis=0).any(axis=1))]

    def _description_lengths(self, model: Model) -> np.ndarray:
        """For each term 1, and for a cut also the log of the number of levels in its column."""
        sizes = np.diff(self.boxes.starts)[self.boxes.column[model.terms]]
        return 1 + np.log(sizes) * self.boxes.is_cut[model.terms]


def _intercept_for(threshold: Any, slope: Any, intercept: Any) -> Any:
    """The nearest intercept with which the odds pass 1 between ``threshold - 1`` and ``threshold``, for arrays too."""
    return np.clip(intercept, slope * (0.05 - threshold), slope * (0.95 - threshold))
