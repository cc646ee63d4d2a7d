"""The search for a short card: at most so many terms, each with whole points of at most a given size.

The loss is that of logistic regression, whose minimum carries over to new rows even when some labels are wrong. Every
model that the search visits is rounded. Its weights w are scaled by many factors and rounded to points p, as Liu,
Zhong, Li, Seltzer and Rudin (2022) do. With the Hessian H, the best multiple of p loses about
(wHw - (pHw)² / pHp) / 2, which picks a few roundings. Of all these, the card with the least cost is kept:

    logistic loss + ridge penalty + 2 * mistakes + for each term (1 + the log of the cuts that it was chosen from).

The last part is the length of the card's description, so a term must earn its place. Nothing is proved optimal.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.convex import LOGISTIC, Newton
from thelma_sym.data.scorecard.boxes import Boxes
from thelma_sym.data.scorecard.regression import Model, Regression
from thelma_sym.data.scorecard.search import Search

# The first five were chosen by the accuracy on held-out rows of 13 data sets, none of which is in the benchmark.
_RIDGE = 1.0  # a standard normal prior on the log-odds of each term
_MISTAKE_COST = 2.0
_EXCHANGES = 10  # at an effort of 1
_ROUNDINGS = 4  # of each model
_TEMPERATURE = 2.0
#: The search starts on this many boxes of each class, and ends with a few moves on all of them.
_SAMPLE = 4000


class ShortCard(NamedTuple):
    """Terms with their points. The log-odds of the positive class are ``slope * total + intercept``."""

    terms: list[int]
    points: list[int]
    slope: float
    intercept: float


class ShortSearch(Search):
    """The search within bounds. ``directions`` has the required sign of each term's points, or 0."""

    def __init__(
        self, boxes: Boxes, max_terms: int, max_points: int, directions: np.ndarray, seed: int, budget: Budget
    ) -> None:
        super().__init__(Regression(boxes, LOGISTIC, _RIDGE, shortlist=16, budget=budget), seed)
        self.regression.directions = directions
        self._boxes, self._max_terms, self._max_points = boxes, max_terms, max_points

    def best_card(self, effort: float) -> ShortCard:
        """The card of least cost among those that the search finds."""
        regression, boxes = self.regression, self._boxes
        regression.use_sample(*_priority_sample(boxes))
        model, points = self._cheapest(regression.fit([], np.zeros(1)), effort * _EXCHANGES)
        if len(regression.sample) < len(boxes.signs):
            regression.use_sample(np.arange(len(boxes.signs)), boxes.counts)
            model, points = self._cheapest(regression.slid(regression.with_terms(model, [])), effort)
        points //= np.gcd.reduce(points) or 1
        rows = np.column_stack((model.signed[0], points @ model.signed[1:]))
        ridge = regression.ridge([0]) * [1, points @ points or 1]
        intercept, slope = Newton(rows, LOGISTIC, np.zeros(2), counts=regression.counts, ridge=ridge).minimize().x
        return ShortCard(model.terms, points.tolist(), slope, intercept)

    def temperature(self, model: Model, step: int) -> float:
        """About the rise of the loss that chance alone explains."""
        return _TEMPERATURE

    def _cheapest(self, start: Model, exchanges: float) -> tuple[Model, np.ndarray]:
        _, points, model = min(map(self._rounded, self._visited(start, exchanges)), key=lambda found: found[0])
        return model, points

    def _visited(self, model: Model, exchanges: float) -> Iterator[Model]:
        """The models on the way up to ``max_terms``, those of the annealing, and smaller ones of the best."""
        yield model
        while (room := self._max_terms - len(model.terms)) > 0:
            larger = self.grown(model, min(room, 1 + len(model.terms) // 8))
            if larger is None or larger.loss > model.loss - 0.01:  # no term is left that matters
                break
            yield (model := larger)
        for other in self.annealed(model, len(model.terms), exchanges if model.terms else 0):
            yield other
            model = other if other.loss < model.loss else model
        while len(model.terms) > 1:
            smaller = self.regression.slid(self.shrunk(model))
            if smaller.loss > model.loss + 2 * self._description_lengths(model).max():
                return
            yield (model := smaller)

    def _rounded(self, model: Model) -> tuple[float, np.ndarray, Model]:
        """The cost and the points of the best rounding of a model, and the model."""
        regression, weights, hessian = self.regression, model.weights[1:], model.hessian
        # The intercept follows each change of the weights, which leaves this Hessian for the weights alone.
        following = hessian[0, 1:] / hessian[0, 0]
        reduced = hessian[1:, 1:] - np.outer(hessian[0, 1:], following)
        points = self._roundings(weights)
        agreements, norms = points @ reduced @ weights, ((points @ reduced) * points).sum(axis=1) + 1e-300
        best = np.argsort(-(agreements**2 / norms).astype(np.float32), kind="stable")[:_ROUNDINGS]
        points, scaled = points[best], points[best] * (agreements / norms)[best, None].clip(0)
        margins = np.column_stack((model.weights[0] + (weights - scaled) @ following, scaled)) @ model.signed
        costs = (LOGISTIC.value(margins) + _MISTAKE_COST * (margins <= 0)) @ regression.counts
        costs += _RIDGE * (scaled**2).sum(axis=1) / 2 + (points != 0) @ self._description_lengths(model)
        costs = costs.astype(np.float32)
        return costs.min(), points[costs.argmin()], model

    def _roundings(self, weights: np.ndarray) -> np.ndarray:
        """The distinct points that multiples of the weights round to. Large multiples are clipped to the bound."""
        bound = self._max_points
        multiples = np.outer(np.geomspace(1, 3 * bound, 50), weights / abs(weights).max(initial=1e-300))
        points = multiples.round().clip(-bound, bound).astype(np.int64)
        return points[np.append(True, np.diff(points, axis=0).any(axis=1))]

    def _description_lengths(self, model: Model) -> np.ndarray:
        sizes = np.diff(self._boxes.starts)[self._boxes.column[model.terms]]
        return 1 + np.log(sizes) * self._boxes.is_cut[model.terms]


def _priority_sample(boxes: Boxes) -> tuple[np.ndarray, np.ndarray]:
    """Some boxes of each class, with counts that make every sum unbiased (Duffield, Lund and Thorup, 2007)."""
    priorities = boxes.counts / (1 - np.random.default_rng(0).random(len(boxes.counts)))
    cutoffs = np.zeros(len(priorities))
    for side in (boxes.is_positive, ~boxes.is_positive):
        if np.count_nonzero(side) > _SAMPLE:
            cutoffs[side] = np.sort(priorities[side])[-_SAMPLE - 1]
    sample = np.flatnonzero(priorities > cutoffs)
    return sample, np.maximum(boxes.counts, cutoffs)[sample]
