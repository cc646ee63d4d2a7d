"""The search on one covering problem: the cover shrinks and the bound rises, until they meet or the work is spent.

Its methods are generators that pause after each small step, so that the caller can turn to another search, or stop.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import inf

import numpy as np

from thelma_sym.synthesis.covering import Covering
from thelma_sym.synthesis.lower_bound import LowerBound
from thelma_sym.synthesis.problem import Problem

#: The greedy cover is given up once its share of the work exceeds its share of the points by this much.
_HEAD_START = 0.05
#: The colouring has settled covers of up to a dozen half-spaces, and none of more than 40.
_FEW, _MANY = 12, 40
#: With fewer true points training gains nothing, and with more it is slow.
_TRAINED_SIZES = range(256, 1 << 14)


class CoverSearch:
    """The best cover and the best bound so far, for a problem that needs at least two half-spaces."""

    def __init__(self, problem: Problem, rng: np.random.Generator) -> None:
        self.problem, self.upper, self.lower = problem, Covering(problem, rng), LowerBound(problem, rng)
        #: The work that this search has done. Others charge the same budget while it pauses.
        self.spent = 0

    @property
    def is_open(self) -> bool:
        """Whether a smaller cover may exist."""
        return max(2, self.lower.bound) < self.upper.size

    def run(self, step: Callable[[], object], work: float) -> None:
        """Take a step, which is cut short if it needs more than so much work."""
        budget, before = self.problem.budget, self.problem.budget.spent
        with budget.allowing(work):
            step()
        self.spent += budget.spent - before

    def solve_exactly(self, work: float) -> Iterator[None]:
        """Close the gap by an exact set cover, if the sets are few and the work is enough."""
        end = self.spent + work
        self.run(self.lower.list_sets, work)
        while self.lower.sets and self.is_open and self.spent < end:
            yield
            self.run(lambda: self.upper.offer(self.lower.try_sets()), end - self.spent)

    def cover_greedily(self, work: float) -> Iterator[None]:
        """Find a first cover, unless the rate of progress shows that the work will not do."""
        start, upper = self.spent, self.upper
        while upper.size == inf and not upper.is_hopeless and self.spent - start <= work * (upper.share + _HEAD_START):
            yield
            self.run(upper.extend, work)

    def improve(self, work: float) -> Iterator[None]:
        """Take the kinds of step in turn, each time the one that is furthest behind its share of the work."""
        end = self.spent + work
        used: dict[Callable[[], None], float] = defaultdict(float)  # the work of each, divided by its share
        while self.is_open and self.upper.size < inf and self.spent < end:
            yield
            shares = {step: share for step, share in self._shares().items() if share}
            step, before = min(shares, key=used.__getitem__), self.spent
            self.run(step, end - self.spent)
            used[step] += (self.spent - before) / shares[step]

    def _shares(self) -> dict[Callable[[], None], int]:
        """Colouring and training settle covers of few half-spaces, and are of no use on those of many."""
        problem, upper = self.problem, self.upper
        is_few, is_many = upper.size <= _FEW, upper.size > _MANY
        if problem.is_high_dimensional:
            return {upper.improve: 2, upper.train: 0 if is_many else 8}
        can_train = problem.largest_class == 1 and problem.size in _TRAINED_SIZES
        return {
            upper.improve: 8,
            self._grow_clique: 1 if problem.exchanges else 0,
            self._colour: 8 if is_few else 0 if is_many else 1,
            upper.train: 4 if can_train and (is_few if problem.exchanges else not is_many) else 0,
        }

    def _grow_clique(self) -> None:
        self.lower.grow_clique(self.upper.search.weights)

    def _colour(self) -> None:
        self.upper.offer(self.lower.try_colouring())
