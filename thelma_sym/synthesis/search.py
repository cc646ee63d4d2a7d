"""The search on one problem: the cover comes down and the bound goes up, until they meet or the work is spent."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from math import inf

import numpy as np

from thelma_sym._backend import tables
from thelma_sym.core.element import ThresholdElement
from thelma_sym.synthesis import exhaustive
from thelma_sym.synthesis.bounding import Bounding
from thelma_sym.synthesis.covering import Covering
from thelma_sym.synthesis.fitting import fitted, shared_out
from thelma_sym.synthesis.piece import Piece
from thelma_sym.synthesis.problem import Halfspace, Problem

_TURN = 500  # work for each share
_TRAINED = range(256, 1 << 14)  # needed points: with fewer, training gains nothing, and with more it is slow
_HEAD_START = 0.05  # of the work for the first cover


class Search:
    """The best cover and the best bound so far for one problem. Its course depends on nothing else."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.covering, self.bounding = problem, Covering(problem), Bounding(problem)
        self._k, self._noise = 1, np.random.RandomState(0)

    @property
    def size(self) -> float:
        """The number of half-spaces in the best cover."""
        return inf if self.covering.best is None else len(self.covering.best)

    def start(self, work: float) -> Iterator[None]:
        """Find a first cover, unless the rate of progress shows that the work will not do."""
        budget = self.problem.budget
        with budget.allowing(work):
            start = budget.spent
            while self.covering.best is None and not self.covering.is_hopeless:
                yield
                if budget.spent - start > work * (self.covering.extend() + _HEAD_START):
                    return

    def refine(self, work: float) -> Iterator[None]:
        """In each turn, do a little of the kind of work that is furthest behind its share.

        The problem is known to need at least two half-spaces.
        """
        budget = self.problem.budget
        spent: Counter[Callable[[], None]] = Counter()
        with budget.allowing(work):
            while self._is_open:
                yield
                shares = {job: share for job, share in self._shares().items() if share}
                job, start = min(shares, key=lambda job: spent[job] / shares[job]), budget.spent
                while budget.spent < start + _TURN * shares[job] and self._is_open:
                    job()
                spent[job] += budget.spent - start

    def _shares(self) -> dict[Callable[[], None], int]:
        """Colouring and training settle covers of few half-spaces, and are of no use on those of many."""
        problem, is_few, is_many = self.problem, self.size <= 12, self.size > 40
        if problem.is_wide:
            return {self.covering.step: 2, self._train: 0 if is_many else 8}
        can_train = problem.largest == 1 and problem.size in _TRAINED and (is_few if problem.trades else not is_many)
        return {
            self.covering.step: 8,
            self.spread: 1 if problem.trades else 0,
            self._decide: 8 if is_few else 0 if is_many else 1,
            self._train: 4 if can_train else 0,
        }

    @property
    def _is_open(self) -> bool:
        return max(2, self.bounding.bound) < self.size < inf

    def exhaust(self) -> None:
        """Make the cover and the bound meet, for a plain problem of up to 6 inputs."""
        problem, rows = self.problem, self.problem.table_rows
        assert problem.trades is not None
        needed = tables.from_rows(rows, exhaustive.MAX_INPUTS)
        sets = exhaustive.largest_sets(needed, tables.from_array(problem.trades.is_barred))
        while self.bounding.bound < self.size:
            if (cover := exhaustive.cover(needed, sets, int(self.size) - 1)) is None:
                self.bounding.bound, self.bounding.points = int(self.size), list(range(problem.size))
            else:
                parts = (tables.values_at(part, exhaustive.MAX_INPUTS, rows).nonzero()[0] for part in cover)
                self.covering.offer(Piece(problem).joined(part).halfspace() for part in parts)

    def spread(self) -> None:
        """Look for more points that clash in pairs."""
        self.bounding.spread(self.covering.weights)

    def _train(self) -> None:
        """Try a cover by k, for k rising from 2 to one less than the best and starting again."""
        problem = self.problem
        self._k = 2 if self._k >= self.size - 1 else min(self._k + 1 + self._k // 3, int(self.size) - 1)
        parts, left = shared_out(problem, self._k, self._noise), np.ones(problem.size, bool)
        found: list[Halfspace] = []
        while left.any() and len(found) < min(self.size - 1, self._k + 2):
            part = parts.pop() & left if parts else left
            if part.any():
                found.append(fitted(problem, int(part.argmax()), part))
                left &= ~found[-1].covered
        self.covering.offer(found)

    def _decide(self) -> None:
        if found := self.bounding.step():
            self.covering.offer(found)

    def elements(self, work: float) -> list[ThresholdElement]:
        """The best cover with small weights: each half-space in turn is refitted to the points that need it."""
        problem, cover = self.problem, list(self.covering.best or ())
        count = sum((halfspace.covered for halfspace in cover), np.zeros(problem.size, int))
        kept = dict(enumerate(cover))
        with problem.budget.allowing(work):
            for index in sorted(kept, key=lambda index: -sum(map(abs, cover[index].weights))):
                count -= cover[index].covered
                if count.all():
                    del kept[index]
                else:
                    kept[index] = Piece(problem, count == 0).lightest()
                    count += kept[index].covered
        ranked = sorted(kept.values(), key=lambda halfspace: (-halfspace.covered.sum(), halfspace.weights))
        return [problem.element(weights, threshold) for weights, threshold, _ in ranked]
