"""The upper bound: a greedy cover by half-spaces, which a local search then makes smaller.

The local search chooses among all the half-spaces so far. Every few steps a new one is grown from an uncovered point.
It takes first the points that have been hard to cover and lie near that one.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import inf

import numpy as np

from thelma_sym._backend.set_cover import LocalSearch
from thelma_sym.core.element import ThresholdElement
from thelma_sym.synthesis.half_spaces import grown, with_small_weights
from thelma_sym.synthesis.problem import HalfSpace, Problem
from thelma_sym.synthesis.training import fitted, trained_cover

#: Weights up to this size are not worth a linear program that looks for smaller ones.
_SMALL_WEIGHT = 3


class Covering:
    """The search for a small cover of one problem."""

    def __init__(self, problem: Problem, rng: np.random.Generator) -> None:
        self.problem, self.search = problem, LocalSearch(problem.size, rng, problem.budget)
        self._half_spaces: dict[int, HalfSpace] = {}  # by their indices in the search's pool
        self._rng, self._steps, self._trained = rng, 0, 1
        #: Whether some true point lies in no half-space, which can happen when literals share weights.
        self.is_hopeless = False

    @property
    def size(self) -> float:
        """The number of half-spaces in the best cover."""
        return inf if self.search.best is None else len(self.search.best)

    @property
    def covered_fraction(self) -> float:
        """The fraction of the points that the greedy cover holds so far."""
        return np.count_nonzero(self.search.counts) / self.problem.size

    def extend(self) -> None:
        """One step of the greedy cover, from the most isolated point that is uncovered."""
        index = self._grow(int(np.where(self.search.counts, -1, self.problem.isolation).argmax()))
        if index is None:
            self.is_hopeless = True
        else:
            self.search.take(index)

    def offer(self, half_spaces: Iterable[HalfSpace]) -> None:
        """Add half-spaces that were found in another way. They may be a whole cover."""
        self.search.offer([self._add(half_space) for half_space in half_spaces])

    def improve(self) -> None:
        """One step of the local search. Every few steps it grows a new half-space, more often if the cover is small."""
        self._steps += 1
        period = 8 if len(self.search.chosen) > 5 else 2
        self.search.step(self._grow if self._steps % period == 0 else None)

    def train(self) -> None:
        """Try a cover by k trained half-spaces. From call to call, k rises from 2 to one less than the best."""
        most = int(self.size) - 1
        self._trained = 2 if self._trained >= most else min(self._trained + 1 + self._trained // 3, most)
        self.offer(trained_cover(self.problem, self._trained, most, self._rng))

    def elements(self, work: float) -> list[ThresholdElement]:
        """The best cover. While the work lasts, each half-space gets small weights for the points that need it."""
        cover = {index: self._half_spaces[index] for index in self.search.best or ()}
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
        problem, counts, weights = self.problem, self.search.counts, self.search.weights
        problem.budget.charge(50 + problem.size // 6)
        if problem.is_high_dimensional:
            return self._add(fitted(problem, seed, weights * (counts == 0)))
        # Uncovered points go first, then those covered once, then the rest; within each kind, those of high merit.
        merit = weights * (1 + self._rng.random(problem.size) / 2) / (1 + problem.distances(seed))
        found = grown(problem, seed, np.lexsort((-merit, np.minimum(counts, 2))), counts == 0)
        return None if found is None else self._add(found)

    def _add(self, half_space: HalfSpace) -> int:
        index = self.search.add(half_space.covered)
        self._half_spaces.setdefault(index, half_space)
        return index
