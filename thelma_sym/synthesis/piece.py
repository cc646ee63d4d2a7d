"""The linear program of one half-space, which is kept solved while needed points join it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from thelma_sym._backend.lp.simplex import Combination, Simplex
from thelma_sym.core.element import ThresholdElement
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.separation import Program, worst
from thelma_sym.realization.solver import rounded, settle, solve
from thelma_sym.synthesis.problem import Halfspace, Problem


class Piece(Program):
    """The separation program of some needed points, the *members*, from all barred points, kept solved as they join.

    It is truthy while a half-space holds the members.
    """

    def __init__(self, problem: Problem, members: np.ndarray | None = None) -> None:
        self.problem, self.names, self.largest = problem, problem.names, problem.largest
        self.members = np.zeros(problem.size, bool) if members is None else members
        self.cost = [len(problem.kinds[kind]) for kind, _ in problem.unknowns] + [0, 0]
        self._rows = problem.first_rows
        self._simplex: Simplex | None = None
        #: For each needed point, how far the present solution is above its threshold there.
        self.excess = self._sums = np.zeros(0, int)

    def joined(self, newcomers: Sequence[int] | np.ndarray) -> Piece:
        """The piece with more members."""
        newcomers = np.asarray(newcomers)
        piece = Piece(self.problem, self.members.copy())
        piece.members[newcomers] = True
        simplex = Simplex(self.cost) if self._simplex is None else self._simplex.copy()
        rows = np.concatenate((self._rows, self.problem.rows(newcomers[: 4 * len(self.cost)])))
        simplex.meter, piece._simplex = self.problem.budget.charge, simplex
        self.problem.budget.charge(60)
        piece._rows = settle(piece, simplex, rows)
        return piece

    def __bool__(self) -> bool:
        return not self.refutation

    @property
    def refutation(self) -> Combination:
        """Rows that contradict each other, or none."""
        return [] if self._simplex is None else self._simplex.refutation

    def culprits(self) -> list[int]:
        """The members that the refutation needs."""
        members = self.members.nonzero()[0]
        self.problem.budget.charge(len(self.refutation) * (10 + len(members) // 16))
        return sorted({self.problem.position(row, members) for row, _ in self.refutation if not row[-1]})

    def halfspace(self) -> Halfspace:
        """The present solution."""
        assert self._simplex is not None
        return self.problem.halfspace(self.weights(self._simplex.point), self._sums)

    def lightest(self) -> Halfspace:
        """A half-space with small integer weights for the members, who are known to fit in one."""
        members = self.members.nonzero()[0]
        if self.problem.is_wide:
            self.problem.budget.charge(len(self.cost) ** 2 * (len(self.cost) + len(members)) // 200)
            found: object = solve(self)
            piece = self
        else:
            piece = self.joined(members)
            assert piece._simplex is not None
            found = rounded(piece, piece._simplex.point)
        assert found, "an exact solution is among the roundings"
        return piece._accepted

    def wrong(self, point: Sequence[int]) -> np.ndarray:
        problem, threshold, margin = self.problem, point[-3] - point[-2], point[-1]
        self._sums = problem.sums(self.weights(point), abs(threshold) + margin)
        slack = self._sums - threshold
        self.excess = slack[: problem.size].copy()
        slack[problem.size :] = -margin - slack[problem.size :]
        slack[: problem.size] *= self.members
        if slack.min() >= 0:
            return self._rows[:0]
        violated = (slack < 0).nonzero()[0]
        if (barred := violated[violated >= problem.size]).size > len(self.cost):
            # Of many barred points, those nearest a member are the ones that will bind.
            centre = problem.points[self.members.argmax()]
            nearness = abs(problem.points[barred[:4096]] - centre).sum(axis=1)
            near = barred[nearness.argsort(kind="stable")[: len(self.cost)]]
            return problem.rows(np.union1d(near, violated[worst(slack[violated], len(self.cost) // 2)]))
        return problem.rows(violated[worst(slack[violated], 2 * len(self.cost))])

    def weights(self, unknowns: Sequence[int]) -> list[int]:
        """The weight of each kind."""
        weights = [0] * len(self.problem.kinds)
        for (kind, sign), value in zip(self.problem.unknowns, unknowns):
            weights[kind] += sign * value
        return weights

    def element(self, weights: Sequence[int]) -> ThresholdElement | None:
        self._accepted = found = self.problem.halfspace(list(weights))
        return self.problem.element(weights, found.threshold) if found.covered[self.members].all() else None

    def obstruction(self, refutation: Combination) -> Obstruction:
        return self.problem.obstruction(refutation, self.members.nonzero()[0])
