"""The upper bound: a greedy cover by half-spaces, which a local search then makes smaller.

The local search is that with row weighting of Gao, Yao, Weise and Li (2015). It holds one half-space fewer than the
best cover. Each step drops the one that matters least, and takes from a pool of all so far one that holds an uncovered
point. Points that stay uncovered gain weight, so that later steps prefer them. Every few steps a new half-space is
grown from that point. It takes first the points that have been hard to cover and lie near that one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import inf

import numpy as np

from thelma_sym.core import ThresholdElement
from thelma_sym.synthesis.half_spaces import grown, trained_cover, with_small_weights
from thelma_sym.synthesis.problem import HalfSpace, Problem

#: The greedy cover is given up once the fraction of its work that is spent exceeds the fraction covered by this much.
_HEAD_START = 0.05
#: Weights up to this size are not worth a linear program that looks for smaller ones.
_SMALL_WEIGHT = 3


class Covering:
    """The search for a small cover of one problem. A half-space is known by its index in the pool."""

    def __init__(self, problem: Problem, rng: np.random.Generator) -> None:
        self.problem, self._rng = problem, rng
        self._best: list[int] = []
        self._chosen: list[int] = []  # the oldest first
        #: For each point, how hard it has been to cover, and how many chosen half-spaces hold it.
        self.weights, self.counts = np.ones(problem.size, np.int64), np.zeros(problem.size, np.int64)
        # For each point, the sum of the indices of those half-spaces. If there is just one, this is its index.
        self._index_sums = np.zeros(problem.size, np.int64)
        self._pool: list[HalfSpace] = []
        self._covered = np.zeros((4, problem.size), bool)  # a row for each of the pool, and room for more
        self._indices: dict[bytes, int] = {}
        self._steps, self._trained = 0, 1

    @property
    def size(self) -> float:
        """The number of half-spaces in the best cover."""
        return len(self._best) or inf

    def cover_greedily(self, work: float) -> Iterator[None]:
        """Grow each half-space from the most isolated point that is uncovered, with a pause before each.

        It gives up if the rate of progress shows that the work will not do, or if some point lies in no half-space,
        which can happen when literals share weights.
        """
        budget, spent = self.problem.budget, 0
        while not self._best and spent <= work * (np.count_nonzero(self.counts) / len(self.counts) + _HEAD_START):
            yield
            before = budget.spent
            with budget.allowing(work):
                if (index := self._grow(int(np.where(self.counts, -1, self.problem.isolation).argmax()))) is None:
                    return
                self._take(index)
            spent += budget.spent - before

    def offer(self, half_spaces: Iterable[HalfSpace]) -> None:
        """Add half-spaces to the pool. A whole cover completes an unfinished one, and is adopted if it is smaller."""
        indices = list(dict.fromkeys(map(self._add, half_spaces)))
        if not self._covered[indices].any(axis=0).all():
            return
        for index in sorted(indices, key=self._uncovered_count, reverse=True):
            if not self._best and self._uncovered_count(index):
                self._take(index)
        if len(indices) < self.size:
            for index in self._chosen[:]:
                self._drop(index)
            for index in indices:
                self._take(index)

    def improve(self) -> None:
        """One step of the local search. It grows a new half-space more often if the cover is small."""
        budget, period = self.problem.budget, 8 if len(self._chosen) > 5 else 2
        budget.charge(70 + (self.problem.size + len(self._pool)) // 40)
        self._steps += 1
        taken = dropped = self._least_needed(self._chosen[:-1] or self._chosen)  # the newest stays, unless it is alone
        self._drop(dropped)
        uncovered = (self.counts == 0).nonzero()[0]
        point = int(uncovered[self._rng.integers(len(uncovered))])
        try:
            if self._steps % period == 0:
                self._grow(point)
            holders = self._covered[: len(self._pool), point].nonzero()[0]
            holders = holders[holders != dropped] if len(holders) > 1 else holders
            budget.charge(len(holders) * len(uncovered) // 200)
            gains = self._covered[np.ix_(holders, uncovered)] @ self.weights[uncovered]
            ties = holders[gains == gains.max()]
            taken = int(ties[self._rng.integers(len(ties))])
        finally:  # if the budget runs out, the dropped one returns
            self._take(taken)
        self.weights[self.counts == 0] += 1

    def train(self) -> None:
        """Try a cover by k trained half-spaces. From call to call, k rises from 2 to one less than the best."""
        most = len(self._best) - 1
        self._trained = 2 if self._trained >= most else min(self._trained + 1 + self._trained // 3, most)
        self.offer(trained_cover(self.problem, self._trained, most, self._rng))

    def elements(self, work: float) -> list[ThresholdElement]:
        """The best cover. While the work lasts, each half-space gets small weights for the points that need it."""
        cover = {index: self._pool[index] for index in self._best}
        counts = sum((half_space.covered for half_space in cover.values()), np.zeros(self.problem.size, int))
        with self.problem.budget.allowing(work):
            for index in sorted(cover, key=lambda index: -sum(map(abs, cover[index].weights))):
                counts -= cover[index].covered
                if counts.all():
                    del cover[index]
                    continue
                if max(map(abs, cover[index].weights)) > _SMALL_WEIGHT:
                    cover[index] = with_small_weights(self.problem, counts == 0)
                counts += cover[index].covered
        ranked = sorted(cover.values(), key=lambda half_space: (-half_space.covered.sum(), half_space.weights))
        return list(map(self.problem.element, ranked))

    def _grow(self, seed: int) -> int | None:
        """Add a half-space that holds this point to the pool, and return its index; None if there is none."""
        problem = self.problem
        problem.budget.charge(50 + problem.size // 6)
        # Uncovered points go first, then those covered once, then the rest; within each kind, those of high merit.
        merit = self.weights * (1 + self._rng.random(problem.size) / 2) / (1 + problem.distances(seed))
        order = np.lexsort((-merit, np.minimum(self.counts, 2)))
        found = grown(problem, seed, order, self.weights * (self.counts == 0))
        return None if found is None else self._add(found)

    def _add(self, half_space: HalfSpace) -> int:
        index = self._indices.setdefault(np.packbits(half_space.covered).tobytes(), len(self._pool))
        if index == len(self._covered):
            self._covered = np.concatenate((self._covered, np.zeros_like(self._covered)))
        if index == len(self._pool):
            self._pool.append(half_space)
            self._covered[index] = half_space.covered
        return index

    def _take(self, index: int) -> None:
        """Choose a half-space. If that completes a cover, record it, and drop some until it is incomplete again."""
        self._chosen.append(index)
        self.counts += self._covered[index]
        self._index_sums[self._covered[index]] += index
        while self.counts.all():
            self._best = self._chosen[:]
            self._drop(self._least_needed(self._chosen))

    def _drop(self, index: int) -> None:
        self._chosen.remove(index)
        self.counts -= self._covered[index]
        self._index_sums[self._covered[index]] -= index

    def _uncovered_count(self, index: int) -> int:
        return int(np.count_nonzero(self._covered[index] & (self.counts == 0)))

    def _least_needed(self, indices: list[int]) -> int:
        """The one of these chosen half-spaces whose removal uncovers the least weight."""
        is_sole = self.counts == 1
        losses = np.bincount(self._index_sums[is_sole], self.weights[is_sole], len(self._pool))
        return indices[losses[indices].argmin()]
