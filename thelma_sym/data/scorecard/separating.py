"""The search for few terms that separate all the boxes: grow, prune, and then anneal to do with one term fewer.

The loss is the cubed shortfall from a margin of 1, which only a separating model brings near 0. At its minimum the
squared shortfalls weigh the boxes so that the classes balance on every term in use. They are a forbidden structure for
these terms, and the most promising new term is the one that unbalances it most. The result is only a proposal.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.newton import CUBED_HINGE
from thelma_sym.data.scorecard.regression import Model, Regression
from thelma_sym.data.scorecard.search import Search
from thelma_sym.data.scorecard.training import Boxes
from thelma_sym.errors import LimitExceeded

#: The most terms, and the most terms times boxes in the sample. At either a Newton step takes about a second.
MAX_TERMS, MAX_ENTRIES = 1000, 1 << 25
REMEDY = "bounds such as max_terms=5 and max_points=5 (--max-terms, --max-points) give a short card with some mistakes"
#: The boxes of each class in the first sample. Others join when a model that separates the sample gets them wrong.
_SAMPLE = 1024
#: The ridge penalty starts small, and falls to the second value while it is what keeps the boxes from separating.
_FIRST_PENALTY, _LEAST_PENALTY = 1e-5, 1e-9
#: With more terms than this, the search adds them in larger batches and looks out for noise.
_MANY_TERMS = 150
#: At an effort of 1: the microseconds for pruning and again for annealing, and the exchanges for each term.
_WORK, _PATIENCE = 2_500_000, 8


def require_few(terms: int, boxes: int = 0) -> None:
    """Give up if so many terms do not yet separate so many boxes."""
    if terms > MAX_TERMS or terms * boxes > MAX_ENTRIES:
        limit = min(MAX_TERMS, MAX_ENTRIES // max(1, boxes))
        raise LimitExceeded(f"the limit of {limit:,} cuts and categories is passed, and rows are still wrong; {REMEDY}")


class SeparatingSearch(Search):
    """The search, with the ``best`` model so far."""

    is_careful = True  # near separation the quadratic model of the loss is only a rough guide

    def __init__(self, boxes: Boxes, seed: int, budget: Budget) -> None:
        super().__init__(Regression(boxes, CUBED_HINGE, _FIRST_PENALTY, shortlist=96, budget=budget), seed)
        self._boxes, self._budget, generator = boxes, budget, np.random.default_rng(0)
        sides = np.flatnonzero(boxes.is_positive), np.flatnonzero(~boxes.is_positive)
        sample = np.sort(np.concatenate([generator.permutation(side)[:_SAMPLE] for side in sides]))
        self.regression.use_sample(sample, np.ones(len(sample)))
        self.best = self.regression.fit([], np.zeros(1))

    def grow(self, limit: float = np.inf) -> bool:
        """Add terms until they seem to separate the boxes. False if no term helps, or ``limit`` terms do not do."""
        regression = self.regression
        while not (model := self.best).separates:
            if (count := len(model.terms)) >= limit:
                return False
            require_few(count, len(model.margins))
            self._budget.report(f"{count} terms so far")
            # If the penalty is most of the loss, it is the size of the weights that is in the way, not a lack of terms.
            is_held_back = regression.penalty * (model.weights @ model.weights) > 1.5 * model.loss
            larger = None if is_held_back else self.grown(model, 1 + count // (24 if count < _MANY_TERMS else 8))
            if larger is None:
                if regression.penalty < 2 * _LEAST_PENALTY:
                    return False
                regression.penalty /= 10
                larger = regression.with_terms(model, [])
            self.best = self._confirmed(larger)
        return True

    def reduce(self, effort: float) -> None:
        """Look for fewer terms that separate, then for categories in place of cuts, and then for smaller weights."""
        with self._budget.allowing(max(1, effort) * _WORK):
            self._prune()
        with self._budget.allowing(effort * _WORK):
            while len(self.best.terms) > 1 and self._do_with_one_fewer(effort):
                pass
        with self._budget.allowing(max(1, effort) * _WORK / 6):
            self._replace_cuts()
        with self._budget.allowing(effort * _WORK / 6):
            self._polish(effort / 6)

    def temperature(self, model: Model, step: int) -> float:
        """A few times the loss for each term. It rises with the steps, so that the walk leaves a trap."""
        return min(5, 2 + step / 10) * model.loss / max(10, len(model.terms))

    def _prune(self) -> None:
        """Try to do without each term, the least salient first."""
        tried = set[int]()
        while not tried.issuperset((model := self._current()).terms):
            index = next(i for i in self.regression.least_salient(model) if model.terms[i] not in tried)
            tried.add(model.terms[index])
            self._adopt(self.regression.without(model, [index], rival=model.loss + 1))

    def _do_with_one_fewer(self, effort: float) -> bool:
        """Drop a term, and exchange the others until they separate again. Whether they do."""
        start = self.regression.slid(self.shrunk(self._current()))
        if self._adopt(start):
            return True
        start = self.regression.with_terms(start, [])  # the attempt may have enlarged the sample
        return any(map(self._adopt, self.annealed(start, len(start.terms), self._exchanges(effort))))

    def _replace_cuts(self) -> None:
        """Give up each cut that one or two categories or missing values can replace."""
        regression, is_cut, before = self.regression, self._boxes.is_cut, self.best.terms
        for cut in [] if is_cut.all() else [term for term in before if is_cut[term]]:
            model = regression.without(self._current(), [self.best.terms.index(cut)])
            for _ in range(2):
                if not model.separates:
                    others = [term for term in regression.best_new_terms(model) if not is_cut[term]]
                    model = regression.with_terms(model, others[:1])
            self._adopt(model)
        if self.best.terms != before:
            self._prune()

    def _polish(self, effort: float) -> None:
        """Among separating models the loss is mostly the penalty, so a lower one means smaller weights."""
        is_cut = self._boxes.is_cut
        for model in self.annealed(self._current(), len(self.best.terms), self._exchanges(effort)):
            if (is_cut[model.terms].sum(), model.loss) < (is_cut[self.best.terms].sum(), self.best.loss):
                self._adopt(model)

    def _exchanges(self, effort: float) -> float:
        """How long to anneal. Few levels, or categories alone, leave little to choose from."""
        has_cuts = self._boxes.is_cut[self.best.terms].any()
        return effort * len(self.best.terms) * min(self._boxes.size / 10, _PATIENCE if has_cuts else 1)

    def _current(self) -> Model:
        """The best model, on the present sample."""
        if len(self.best.margins) != len(self.regression.sample):
            self.best = self.regression.with_terms(self.best, [])
        return self.best

    def _adopt(self, model: Model) -> bool:
        """Make a model the best one if it separates all the boxes, and say whether it does."""
        if (model := self._confirmed(model)).separates:
            self.best = model
            self._budget.report(f"{len(model.terms)} terms suffice")
        return model.separates

    def _confirmed(self, model: Model) -> Model:
        """The model, fitted again to larger samples until it fails on one or separates all the boxes."""
        boxes, regression = self._boxes, self.regression
        while model.separates and (unseen := len(boxes.signs) - len(sample := regression.sample)):
            margins = (model.weights[0] + model.weights[1:] @ boxes.holds(model.terms, boxes.levels)) * boxes.signs
            regression.charge(len(margins) * len(model.terms), passes=1)
            margins[sample] = np.inf
            if not (wrong := np.count_nonzero(margins < 1e-6)):
                break
            # A model that does no better than chance off its sample has learnt noise, at so many terms for each box.
            forecast = len(model.terms) * len(margins) // len(sample)
            if wrong > 0.4 * unseen and len(model.terms) > _MANY_TERMS and forecast > 1.5 * MAX_TERMS:
                raise LimitExceeded(
                    f"the classes look like noise: the search would take about {round(forecast, -2):,} cuts and "
                    f"categories, and the limit is {MAX_TERMS:,}; {REMEDY}"
                )
            near = np.flatnonzero(margins < 0.5)
            sample = np.union1d(sample, near[:: 1 + 2 * len(near) // len(sample)])  # it grows by half at most
            regression.use_sample(sample, np.ones(len(sample)))
            model = regression.with_terms(model, [])
        return model
