"""The local search over sets of terms, which serves both the exact :func:`fit` and the one within bounds.

Choosing the best terms is NP-hard. The search adds the terms that promise most, as in stepwise regression, and then
exchanges terms by simulated annealing. An exchange adds a few promising terms, drops as many of the least salient, and
slides each cut to its best place.
"""

from __future__ import annotations

import random
from collections.abc import Iterator

import numpy as np

from thelma_sym.data.scorecard.regression import Model, Regression

#: An exchange adds from 1 to this many terms, each of which is on average this far down the list of the best.
_MOST_EXCHANGED, _MEAN_RANK = 4, 3


class Search:
    """The moves of the search. The same seed gives the same moves."""

    #: Whether to rank the new terms again after each addition, and to try the three least salient when one has to go.
    is_careful = False

    def __init__(self, regression: Regression, seed: int) -> None:
        self.regression, self._random = regression, random.Random(seed)

    def grown(self, model: Model, count: int) -> Model | None:
        """The model with up to so many more terms, or None if no term would help."""
        terms = self.regression.best_new_terms(model, together=count)
        return self.regression.slid(self.regression.with_terms(model, terms)) if terms else None

    def shrunk(self, model: Model, spared: int | None = None) -> Model:
        """The best of a few models with one term fewer, in which the term ``spared`` stays."""
        found: list[Model] = []
        indices = [i for i in self.regression.least_salient(model) if model.terms[i] != spared]
        for index in indices[: 3 if self.is_careful else 1]:
            rival = min((other.loss for other in found), default=np.inf)
            found.append(self.regression.without(model, [index], rival))
        return min(found, key=lambda other: np.float32(other.loss).item())

    def annealed(self, model: Model, size: int, exchanges: float) -> Iterator[Model]:
        """The result of each exchange on a walk among models of up to ``size`` terms, which starts at ``model``."""
        step, ranked = 0, None
        while (step := step + 1) <= exchanges:
            ranked = ranked or self.regression.best_new_terms(model)
            yield (other := self._exchanged(model, ranked, size))
            if len(model.margins) != len(self.regression.sample):  # the caller has enlarged the sample
                model, ranked = self.regression.with_terms(other, []), None
            elif other.loss < model.loss + self.temperature(model, step) * self._random.expovariate(1):
                model, ranked = other, ranked if set(other.terms) == set(model.terms) else None

    def temperature(self, model: Model, step: int) -> float:
        """The mean rise of the loss that the walk accepts at this step."""
        raise NotImplementedError

    def _exchanged(self, model: Model, ranked: list[int], size: int) -> Model:
        """The model after one exchange. ``ranked`` are its best new terms."""
        regression, count = self.regression, self._random.randint(1, _MOST_EXCHANGED)
        for turn, batch in enumerate([1] * count if self.is_careful else [count]):
            ranked = regression.best_new_terms(model) if turn else ranked
            ranks = {int(self._random.expovariate(1 / _MEAN_RANK)) for _ in range(batch)}
            model = regression.with_terms(model, [term for rank, term in enumerate(ranked) if rank in ranks])
        model = regression.slid(model)
        newcomer = model.terms[size] if len(model.terms) > size else None  # it stays, so that the walk moves on
        while len(model.terms) > size:
            model = self.shrunk(model, newcomer)
        return regression.slid(model)
