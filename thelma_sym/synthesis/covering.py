"""Finding a small cover: half-spaces grown point by point, and a local search that chooses among them.

The search holds one half-space fewer than the best cover known. Each step gives up the one that matters least and takes
one that holds an uncovered point, from the pool of all so far or newly grown. Points that stay uncovered gain weight,
so they come first in the next growth (row weighting: Gao, Yao, Weise and Li, 2015).
"""

from __future__ import annotations

import random
from collections.abc import Iterable

import numpy as np

from thelma_sym.synthesis.fitting import fitted
from thelma_sym.synthesis.piece import Piece
from thelma_sym.synthesis.problem import Halfspace, Problem

_GROW_EVERY = 8  # steps; a cover of few half-spaces has more use for new ones
_SHORTLIST = 2048
_REFUSALS = 6  # that a growth puts up with, and two more for each weight


def grown(problem: Problem, seed: int, order: np.ndarray, urgent: np.ndarray) -> Halfspace | None:
    """A half-space that holds the seed, if there is one, and then each point in ``order`` that can still join.

    A point that is not ``urgent`` gets less patience.
    """
    piece = Piece(problem).joined([seed])
    if not piece:
        return None
    patience = 2 * len(problem.kinds) + _REFUSALS
    if len(order) > 2 * _SHORTLIST:
        # The first points fix a small half-space, and a sample of the others a large one.
        order = np.concatenate((order[:_SHORTLIST], order[_SHORTLIST :: len(order) // _SHORTLIST]))
    order = order[~problem.clashes(seed, order)]
    while patience > 0 and (outside := piece.excess[order] < 0).any():
        first = int(outside.argmax())
        piece.members[order[:first]] = True
        point, order = int(order[first]), order[first + 1 :]
        problem.budget.charge(20 + len(order) // 100)
        if problem.clashes(point, piece.members.nonzero()[0]).any():
            continue
        if larger := piece.joined([point]):
            piece, order = larger, order[~problem.clashes(point, order)]
        else:
            patience -= 1 if urgent[point] else 4
    return piece.halfspace()


class Covering:
    """The state of the local search. ``best`` is the smallest cover so far, or None."""

    def __init__(self, problem: Problem) -> None:
        self.problem, size = problem, problem.size
        self.best: list[Halfspace] | None = None
        #: Whether some needed point is in no half-space, as happens on a grid.
        self.is_hopeless = False
        #: How hard each point has been to cover.
        self.weights = np.ones(size, np.int64)
        self._random, self._noise = random.Random(0), np.random.RandomState(0)
        self._pool: list[Halfspace] = []
        self._known: dict[bytes, int] = {}
        self._matrix = np.zeros((4, size), bool)
        self._chosen: list[int] = []  # the oldest first
        # For each point, how many chosen half-spaces hold it, and the sum of their numbers, which names a sole one.
        self._count, self._owners = np.zeros(size, np.int64), np.zeros(size, np.int64)
        self._steps = 0

    def extend(self) -> float:
        """One step of the first, greedy cover: grow from the hardest uncovered point. Returns the share covered."""
        index = self._grow(int(np.where(self._count, -1, self.problem.hardness).argmax()))
        if index is None:
            self.is_hopeless = True
            return 0
        self._choose(index)
        share = np.count_nonzero(self._count) / self.problem.size
        self._record()
        return share

    def offer(self, halfspaces: Iterable[Halfspace]) -> None:
        """Add half-spaces to the pool, and go on from them if they are a better cover, or finish the first one."""
        indices = list(dict.fromkeys(map(self._pooled, halfspaces)))
        if not self._matrix[indices].any(axis=0).all():
            return
        if self.best is None and self._chosen:
            for index in sorted(indices, key=lambda index: -np.count_nonzero(self._matrix[index] > self._count)):
                if (self._matrix[index] > self._count).any():
                    self._choose(index)
            self._record()
        if self.best is None or len(indices) < len(self.best):
            for index in self._chosen[:]:
                self._give_up(index)
            for index in indices:
                self._choose(index)
            self._record()

    def step(self) -> None:
        """Exchange one half-space for another."""
        self.problem.budget.charge(70 + (self.problem.size + len(self._pool)) // 40)
        self._steps += 1
        dropped = self._least_needed(self._chosen[:-1] or self._chosen)
        self._give_up(dropped)
        uncovered = (self._count == 0).nonzero()[0]
        point = int(uncovered[self._random.randrange(len(uncovered))])
        if self._steps % (_GROW_EVERY if len(self._chosen) > 4 else 2) == 0:
            self._grow(point)
        holders = self._matrix[: len(self._pool), point].nonzero()[0]
        holders = holders[holders != dropped] if len(holders) > 1 else holders
        self.problem.budget.charge(len(holders) * len(uncovered) // 200)
        gains = self._matrix[np.ix_(holders, uncovered)] @ self.weights[uncovered]
        ties = holders[gains == gains.max()]
        self._choose(int(ties[self._random.randrange(len(ties))]))
        self.weights[self._count == 0] += 1
        self._record()

    def _grow(self, seed: int) -> int | None:
        problem, urgent = self.problem, self._count == 0
        problem.budget.charge(50 + problem.size // 6)
        distance = problem.distances(seed)
        merit = self.weights * (1 + self._noise.random_sample(problem.size) / 2) / (1 + distance)
        order = np.lexsort((-merit, np.minimum(self._count, 2)))
        found = fitted(problem, seed, self.weights * urgent) if problem.is_wide else grown(problem, seed, order, urgent)
        return None if found is None else self._pooled(found)

    def _pooled(self, halfspace: Halfspace) -> int:
        index = self._known.setdefault(np.packbits(halfspace.covered).tobytes(), len(self._pool))
        if index == len(self._pool):
            if index == len(self._matrix):
                self._matrix = np.concatenate((self._matrix, np.zeros_like(self._matrix)))
            self._matrix[index] = halfspace.covered
            self._pool.append(halfspace)
        return index

    def _choose(self, index: int) -> None:
        self._chosen.append(index)
        self._count += self._matrix[index]
        self._owners[self._matrix[index]] += index

    def _give_up(self, index: int) -> None:
        self._chosen.remove(index)
        self._count -= self._matrix[index]
        self._owners[self._matrix[index]] -= index

    def _least_needed(self, indices: list[int]) -> int:
        sole = self._count == 1
        losses = np.bincount(self._owners[sole], self.weights[sole], len(self._pool))
        return indices[losses[indices].argmin()]

    def _record(self) -> None:
        while self._count.all():
            self.best = [self._pool[index] for index in self._chosen]
            self._give_up(self._least_needed(self._chosen))
