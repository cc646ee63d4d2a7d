"""The exact answer for some boxes: few terms with integer points that separate them, or a forbidden structure.

The search grows a set of terms, prunes it, and anneals to do with one term fewer. Its loss is the cubed
shortfall from a margin of 1, which only a separating model brings near 0. At its minimum the squared shortfalls make
the classes balance on every term in use, and the most promising new term is the one that unbalances them most.

The search only proposes, and :func:`realize` decides whether the terms suffice. If not, its obstruction balances on
those terms. Either it balances on every other term too and is a forbidden structure, or it names a term to add. So the
loop ends with an exact verdict even if floating point proposed nothing at all.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.newton import CUBED_HINGE
from thelma_sym._backend.points import keys
from thelma_sym.core import PartialFunction, ThresholdElement
from thelma_sym.data.scorecard.dual import minimal_structure
from thelma_sym.data.scorecard.search import Model, Search
from thelma_sym.data.scorecard.training import REMEDY, Boxes, Multiplicities, Solution
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize
from thelma_sym.realization.weights import minimal_element

#: The most terms, and the most terms times boxes in the sample. At either a Newton step takes about a second.
MAX_TERMS, MAX_ENTRIES = 1000, 1 << 25
#: The boxes of each class in the first sample. Others join when a model that separates the sample gets them wrong.
_SAMPLE = 1024
#: A margin above this is positive in spite of rounding errors.
_POSITIVE = 1e-6
#: The ridge penalty starts small, and falls to the second value while it is what keeps the boxes from separating.
_FIRST_PENALTY, _LEAST_PENALTY = 1e-5, 1e-9
#: If so many terms do not separate the boxes, it is time to ask the dual program whether any number would.
_TERMS_BEFORE_DUAL = 48
#: With more terms than this, the search adds them in larger batches and looks out for noise.
_MANY_TERMS = 150
#: It gives up on a model that gets this share of the other boxes wrong. Chance would get one half wrong.
_NEAR_CHANCE = 0.4
#: At an effort of 1: the microseconds for pruning and again for annealing, and the exchanges for each term.
_WORK, _PATIENCE = 2_500_000, 8
#: Up to so many terms, exact arithmetic also seeks the least weights, with this budget.
_FEW_TERMS, _MINIMAL_BUDGET = 40, 300


def separate(boxes: Boxes, effort: float, seed: int, budget: Budget) -> Solution | Multiplicities:
    """Few terms that separate the boxes, with small points; or a structure that shows that no terms do."""
    if len(set(boxes.signs)) < 2:
        return Solution([], (), int(1 not in boxes.signs))
    # The boxes are sorted by their levels, so two that differ only in their class are neighbours.
    if (is_twin := (boxes.levels[:, 1:] == boxes.levels[:, :-1]).all(axis=0)).any():
        return {int(is_twin.argmax()): 1, int(is_twin.argmax()) + 1: 1}
    search = SeparatingSearch(boxes, seed, budget)
    if not search.grow(_TERMS_BEFORE_DUAL) and (structure := minimal_structure(boxes, budget)):
        return structure
    if search.grow():
        search.reduce(effort)
    return _decided(boxes, sorted(search.best.terms))


def _decided(boxes: Boxes, terms: list[int]) -> Solution | Multiplicities:
    """The exact verdict. While boxes balance on the terms but not on every level, the most unbalanced term joins."""
    while not isinstance(answer := _realized(boxes, terms), Solution):
        balances = np.zeros(boxes.size, object)
        for box, times in answer.items():
            balances[boxes.levels[:, box]] += times * int(boxes.signs[box])
        if not (imbalances := abs(boxes.by_term(balances))).any():
            break
        terms = sorted([*terms, int(imbalances.argmax())])
        _require_few(len(terms))
    return answer


def _realized(boxes: Boxes, terms: list[int]) -> Solution | Multiplicities:
    """Small points for these terms that separate the boxes, or boxes that balance on these terms."""
    points = np.ascontiguousarray(boxes.holds(terms).T, np.uint8)
    sides = np.flatnonzero(boxes.signs > 0), np.flatnonzero(boxes.signs < 0)
    true, false = points[sides[0]], points[sides[1]]
    both, *firsts = np.intersect1d(keys(true), keys(false), return_indices=True)
    if len(both):
        return {int(side[first[0]]): 1 for side, first in zip(sides, firsts)}
    if isinstance(answer := realize(f := PartialFunction.from_points(true, false)), Obstruction):
        multiplicities = {**answer.true_points, **answer.false_points}
        return {int((points == point).all(axis=1).argmax()): times for point, times in multiplicities.items()}
    if len(terms) <= _FEW_TERMS:
        with suppress(LimitExceeded):
            answer = cast(ThresholdElement, minimal_element(f, budget=_MINIMAL_BUDGET))
    return Solution(terms, *answer.integers)


def _require_few(terms: int, boxes: int = 0) -> None:
    """Give up if so many terms do not yet separate so many boxes."""
    if terms > (limit := min(MAX_TERMS, MAX_ENTRIES // max(1, boxes))):
        raise LimitExceeded(f"the limit of {limit:,} cuts and categories is passed, and rows are still wrong; {REMEDY}")


class SeparatingSearch(Search):
    """The search, with the ``best`` model so far."""

    shortlist, is_careful = 96, True  # near separation the quadratic model of the loss is only a rough guide

    def __init__(self, boxes: Boxes, seed: int, budget: Budget) -> None:
        super().__init__(boxes, CUBED_HINGE, _FIRST_PENALTY, seed, budget)
        self.sample = boxes.subset(boxes.sampled(_SAMPLE).numbers)
        self.best = self.fit([], np.zeros(1))

    def grow(self, limit: float = np.inf) -> bool:
        """Add terms until they seem to separate the boxes. False if no term helps, or ``limit`` terms do not do."""
        while not _separates(model := self.best):
            if (count := len(model.terms)) >= limit:
                return False
            _require_few(count, len(self.sample))
            self.budget.report(f"{count} terms so far")
            # If the penalty is most of the loss, it is the size of the weights that is in the way, not a lack of terms.
            is_held_back = self.penalty * (model.weights @ model.weights) / 2 > 0.75 * model.loss
            batch = 1 + count // (24 if count < _MANY_TERMS else 8)
            larger = None if is_held_back else self.grown(model, batch)
            if larger is None:
                if self.penalty < 2 * _LEAST_PENALTY:
                    return False
                self.penalty /= 10
                larger = self.with_terms(model, [])
            self.best = self._confirmed(larger)
        return True

    def reduce(self, effort: float) -> None:
        """Look for fewer terms that separate, then for categories in place of cuts, and then for smaller weights."""
        with self.budget.allowing(max(1, effort) * _WORK):
            self._prune()
        with self.budget.allowing(effort * _WORK):
            while len(self.best.terms) > 1:  # drop a term, and exchange the others until they separate again
                start = self.slid(self.shrunk(self.best))
                if not self._adopt(start) and not any(map(self._adopt, self._annealed(start, effort))):
                    break
        with self.budget.allowing(max(1, effort) * _WORK / 6):
            self._replace_cuts()
        with self.budget.allowing(effort * _WORK / 6):
            # Among separating models the loss is mostly the penalty, so a lower one means smaller weights.
            is_cut = self.boxes.is_cut
            for model in self._annealed(self.best, effort / 6):
                if (is_cut[model.terms].sum(), model.loss) < (is_cut[self.best.terms].sum(), self.best.loss):
                    self._adopt(model)

    def _annealed(self, model: Model, effort: float) -> Iterator[Model]:
        """The result of each exchange on a walk from a model, by simulated annealing."""
        # Few levels, or categories alone, leave little to choose from.
        patience = min(self.boxes.size / 10, _PATIENCE if self.boxes.is_cut[self.best.terms].any() else 1)
        size = len(model.terms)
        for step in range(1, int(effort * len(self.best.terms) * patience) + 1):
            yield (other := self.exchanged(model, size))
            # The temperature is a few times the loss for each term. It rises, so that the walk leaves a trap.
            temperature = min(5, 2 + step / 10) * model.loss / max(10, len(model.terms))
            if model.sample is not self.sample or other.loss < model.loss + temperature * self.random.expovariate(1):
                model = other

    def _prune(self) -> None:
        """Try to do without each term, the least salient first."""
        tried = set[int]()
        while not tried.issuperset((model := self.best).terms):
            index = next(i for i in model.least_salient() if model.terms[i] not in tried)
            tried.add(model.terms[index])
            self._adopt(self.without(model, index, rival=model.loss + 1))

    def _replace_cuts(self) -> None:
        """Give up each cut that one or two categories or missing values can replace."""
        is_cut, before = self.boxes.is_cut, self.best.terms
        for cut in [] if is_cut.all() else [term for term in before if is_cut[term]]:
            model = self.without(self.best, self.best.terms.index(cut))
            for _ in range(2):
                if not _separates(model):
                    others = [term for term in self.best_new_terms(model) if not is_cut[term]]
                    model = self.with_terms(model, others[:1])
            self._adopt(model)
        if self.best.terms != before:
            self._prune()

    def _adopt(self, model: Model) -> bool:
        """Make a model the best one if it separates all the boxes, and say whether it does."""
        if _separates(model := self._confirmed(model)):
            self.best = model
            self.budget.report(f"{len(model.terms)} terms suffice")
        return self.best is model

    def _confirmed(self, model: Model) -> Model:
        """The model, fitted again to larger samples until it fails on one or separates all the boxes."""
        boxes = self.boxes
        while _separates(model) and len(self.sample) < len(boxes):
            sample, unseen = self.sample.numbers, len(boxes) - len(self.sample)
            margins = (model.weights[0] + model.weights[1:] @ boxes.holds(model.terms)) * boxes.signs
            self.charge(len(margins) * len(model.terms), passes=1)
            margins[sample] = np.inf
            if not (wrong := np.count_nonzero(margins < _POSITIVE)):
                break
            # A model that does no better than chance off its sample has learnt noise, at so many terms for each box.
            forecast = len(model.terms) * len(margins) // len(sample)
            if wrong > _NEAR_CHANCE * unseen and len(model.terms) > _MANY_TERMS and forecast > 1.5 * MAX_TERMS:
                raise LimitExceeded(
                    f"the classes look like noise: the search would take about {round(forecast, -2):,} cuts and "
                    f"categories, and the limit is {MAX_TERMS:,}; {REMEDY}"
                )
            # The boxes that are wrong or nearly so join the sample, thinned so that it grows by half at most.
            near = np.flatnonzero(margins < 0.5)
            self.sample = boxes.subset(np.union1d(sample, near[:: 1 + 2 * len(near) // len(sample)]))
            model = self.with_terms(model, [])
        return model


def _separates(model: Model) -> bool:
    return bool(model.margins.min() > _POSITIVE)
