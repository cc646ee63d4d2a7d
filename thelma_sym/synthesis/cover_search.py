"""The search on one covering problem: the cover shrinks and the bound rises, until they meet or the work is spent.

Its methods are generators that pause after each small step, so that the caller can turn to another search, or stop.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import inf
from typing import TypeAlias

import numpy as np

from thelma_sym.synthesis.covering import Covering
from thelma_sym.synthesis.lower_bound import LowerBound
from thelma_sym.synthesis.problem import Problem

#: Kinds of step, each with its share of the work.
Shares: TypeAlias = dict[Callable[[], object], int]

#: The work in which most functions of 6 inputs are settled several times over.
QUICK_WORK = 100_000
#: The greedy cover is given up once the fraction of its work that is spent exceeds the fraction covered by this much.
_HEAD_START = 0.05
#: The colouring has settled covers of up to a dozen half-spaces, and none of more than 40.
_FEW, MANY = 12, 40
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

        def shares() -> Shares:
            # On a few functions with small covers, the colouring is far quicker.
            colouring_share = 1 if self.spent > QUICK_WORK and self.upper.size <= _FEW else 0
            return {self._try_sets: 1, self._colour: colouring_share} if self.is_open and self.lower.sets else {}

        if self.is_open and not self.lower.sets:
            self.run(self.lower.list_sets, work)
            yield
        yield from self.take_turns(shares, work)

    def cover_greedily(self, work: float) -> Iterator[None]:
        """Find a first cover, unless the rate of progress shows that the work will not do."""
        start, upper = self.spent, self.upper
        while upper.size == inf and not upper.is_hopeless:
            if self.spent - start > work * (upper.covered_fraction + _HEAD_START):
                return
            yield
            self.run(upper.extend, work)

    def improve(self, work: float) -> Iterator[None]:
        """Work on the cover and on the bound in turn."""
        return self.take_turns(lambda: self._shares() if self.is_open and self.upper.size < inf else {}, work)

    def take_turns(self, shares: Callable[[], Shares], work: float) -> Iterator[None]:
        """Each time, take the kind of step that is furthest behind its share of the work, until none has a share."""
        end = self.spent + work
        used: dict[Callable[[], object], float] = defaultdict(float)  # the work of each, divided by its share
        while self.spent < end and (due := {step: share for step, share in shares().items() if share}):
            step, before = min(due, key=used.__getitem__), self.spent
            self.run(step, end - self.spent)
            used[step] += (1 + self.spent - before) / due[step]
            yield

    def _shares(self) -> Shares:
        """The shares for :meth:`improve`. Colouring and training help only if the cover has few half-spaces."""
        problem, upper = self.problem, self.upper
        is_few, is_many = upper.size <= _FEW, upper.size > MANY
        if problem.is_high_dimensional:
            return {upper.improve: 2, upper.train: 0 if is_many else 8}
        can_train = problem.largest_class == 1 and problem.size in _TRAINED_SIZES
        is_worth_training = can_train and (is_few if problem.exchanges else not is_many)
        return {
            upper.improve: 8,
            self._grow_clique: 1 if problem.exchanges else 0,
            self._colour: 8 if is_few else 0 if is_many else 1,
            upper.train: 4 if is_worth_training else 0,
        }

    def _grow_clique(self) -> None:
        self.lower.grow_clique(self.upper.search.weights)

    def _try_sets(self) -> None:
        self.upper.offer(self.lower.try_sets())

    def _colour(self) -> None:
        self.upper.offer(self.lower.try_colouring())
