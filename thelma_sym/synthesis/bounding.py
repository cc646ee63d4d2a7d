"""Proving that a cover cannot be smaller, or finding the one that is.

Points of which no two fit in one half-space need one each. Past that, k half-spaces colour the needed points so that no
colour holds all the needed points of an obstruction. A SAT solver colours the points that have mattered so far, and
exact linear programs try each colour. Each failure is a new forbidden group, and each point left uncovered joins the
colouring. This ends with a cover by k, or with no colouring, which proves that there is none.
"""

from __future__ import annotations

import random

import numpy as np

from thelma_sym._backend.lp.simplex import Combination
from thelma_sym.synthesis.colouring import Colouring
from thelma_sym.synthesis.piece import Piece
from thelma_sym.synthesis.problem import Halfspace, Problem

_SHORTLIST = 4096  # points among which to seek those that clash


class Bounding:
    """The state of the proof: ``points`` cannot be covered by fewer than ``bound`` half-spaces."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.bound = problem, 1
        self.points = [0]
        #: Points that clash in pairs.
        self.apart = [0]
        #: Sets of points that no half-space holds, each with the rows that show it.
        self.groups: dict[tuple[int, ...], Combination] = {}
        self._random, self._is_tried = random.Random(0), False
        self._colouring: Colouring | None = None
        self._active: list[int] = []
        self._solved: dict[tuple[int, ...], Piece] = {}

    def spread(self, hardness: np.ndarray) -> None:
        """Look for more points that clash in pairs: keep some of the best set, and add the hardest points that fit."""
        problem, trades = self.problem, self.problem.trades
        if trades is None:
            return
        neighbours = problem.hardness
        # Two points that have only barred neighbours clash: they can exchange any one variable in which they differ.
        chosen = (neighbours == trades.n).nonzero()[0].tolist()
        self._accept(chosen[:])
        problem.budget.charge(100 + problem.size // 4)
        noise = np.random.RandomState(self._random.getrandbits(32)).random_sample(problem.size)
        # The first try goes in the order of the rows, which finds the regular patterns that chance would break up.
        noise *= self._is_tried
        self._is_tried = True
        order = np.argsort(-hardness * (1 + noise) * (1 + neighbours), kind="stable")
        order = order[neighbours[order] < trades.n][:_SHORTLIST]
        kept = [point for point in self.apart if neighbours[point] < trades.n and self._random.random() < 0.7]
        for point in chosen + kept:
            order = order[problem.clashes(point, order)] if len(order) else order
        chosen += kept
        while len(order):
            chosen.append(int(order[0]))
            problem.budget.charge(5)
            order = order[problem.clashes(chosen[-1], order)]
            self._accept(chosen[:])

    def _accept(self, apart: list[int]) -> None:
        if len(apart) >= len(self.apart):
            self.apart = apart
            if len(apart) >= self.bound:
                self.bound, self.points = len(apart), apart

    def step(self) -> list[Halfspace]:
        """Work on whether ``bound`` half-spaces suffice. Returns any that it came across; at last, a whole cover."""
        colouring = self._colouring
        if colouring is None or colouring.k != self.bound:
            colouring = self._colouring = Colouring(self.bound, self.apart, self.problem.budget)
            self._activate([*self.apart, *self._active])
            colouring.forbid(self.groups)
        verdict = colouring.solve()
        if verdict is False:
            self.bound, self.points = colouring.k + 1, colouring.core()
        self.problem.budget.charge(0)
        if not verdict:
            return []
        classes = [tuple(members) for members in colouring.classes() if members]
        pieces = [self._solved.get(members) or self._fitted(members) for members in classes]
        self._solved = {
            members: piece for members, piece in zip(classes, pieces) if piece.members.sum() == len(members)
        }
        found = [piece.halfspace() for piece in pieces]
        covered = np.logical_or.reduce([halfspace.covered for halfspace in found])
        if len(self._solved) == len(classes) and not covered.all():
            # How far each point is from each half-space, in units of that one's weights.
            scales = [max(1, *map(abs, halfspace.weights)) for halfspace in found]
            gaps = np.array([-piece.excess.astype(float) / scale for piece, scale in zip(pieces, scales)])
            farthest = np.argsort(-gaps.min(axis=0), kind="stable")
            newcomers = farthest[~covered[farthest]][: 2 + len(self._active) // 8].tolist()
            self._activate(newcomers)
            colours = {point: colour for colour, members in enumerate(classes) for point in members}
            colouring.prefer(colours | {point: int(gaps[:, point].argmin()) for point in newcomers})
        return found

    def _activate(self, newcomers: list[int]) -> None:
        colouring = self._colouring
        assert colouring is not None
        for point in newcomers:
            if point not in colouring:
                earlier = np.array(colouring.points, int)
                clashing = earlier[self.problem.clashes(point, earlier)].tolist()
                colouring.add_point(point)
                colouring.forbid((point, other) for other in clashing)
        self._active = colouring.points

    def _fitted(self, members: tuple[int, ...]) -> Piece:
        """A piece with as many of the points as fit. Each that has to go leaves a forbidden group behind."""
        rest = list(members)
        while not (piece := Piece(self.problem).joined(rest)):
            group = piece.culprits()
            for point in group[:]:
                others = [other for other in group if other != point]
                if point in group and len(others) > 1 and not (smaller := Piece(self.problem).joined(others)):
                    piece, group = smaller, smaller.culprits()
            self.groups[tuple(group)] = piece.refutation
            assert self._colouring is not None
            self._colouring.forbid([group])
            rest.remove(max(group, key=rest.index))
        return piece
