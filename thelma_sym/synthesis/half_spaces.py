"""Half-spaces that hold given true points and no false point.

Whether one exists is a linear program. It is kept solved while points join it one by one, and the half-space grows.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from thelma_sym._backend.lp import Optimum, Program, Refutation, Solver, most_violated
from thelma_sym._backend.lp.rounding import roundings
from thelma_sym.realization.programs.separation import is_of_true_point
from thelma_sym.synthesis.problem import HalfSpace, Problem

#: A half-space is grown from the first so many points in order, and an even sample of about as many of the others.
_SHORTLIST = 2048
#: Members start as rows of the program, up to so many for each unknown. The others get rows once they are violated.
_FIRST_MEMBERS = 8


class Separator(Program):
    """The linear program that separates some true points, the *members*, from all the false points."""

    def __init__(self, problem: Problem, members: np.ndarray) -> None:
        super().__init__(problem.cost, problem.first_rows, free=problem.free, absolute=True)
        self.problem, self.members, self.is_explicit = problem, members, False
        #: ``w.x`` at every point, and how far each true point is above the threshold, for the last solution.
        self.sums = self.excess = np.zeros(0, int)
        self._solver: Solver | None = None
        self._result: Optimum | Refutation | None = None

    @classmethod
    def of(cls, problem: Problem, members: Sequence[int] | np.ndarray) -> Separator:
        """The solved program for the points with these indices."""
        return cls(problem, np.zeros(problem.size, bool)).joined(members)

    def joined(self, newcomers: Sequence[int] | np.ndarray) -> Separator:
        """The solved program with more members. The pivots go on from where this one ended."""
        problem, newcomers = self.problem, np.asarray(newcomers)
        problem.budget.charge(60)
        larger = Separator(problem, self.members.copy())
        larger.members[newcomers] = True
        solver = self._solver or Solver(larger, problem.budget, lexicographic=True)
        larger._solver = solver.branch(problem.rows(newcomers[: _FIRST_MEMBERS * len(self.cost)]), larger)
        larger._result = larger._solver.solve()
        return larger

    @property
    def is_feasible(self) -> bool:
        """Whether a half-space holds the members."""
        return isinstance(self._result, Optimum)

    def first_rows(self) -> np.ndarray:
        return self.rows

    def violated_rows(self, point: list[int]) -> np.ndarray:
        problem, size, (*unknowns, threshold, margin) = self.problem, self.problem.size, point
        self.sums = problem.sums(problem.weights(unknowns), abs(threshold) + margin)
        slack = self.sums - threshold
        self.excess = slack[:size].copy()
        slack[:size] *= self.members
        slack[size:] = -margin - slack[size:]
        if not len(violated := (slack < 0).nonzero()[0]):
            return self.rows[:0]
        count, false = 2 * len(self.cost), violated[violated >= size][:_SHORTLIST]
        if len(false) <= count:
            return problem.rows(violated[most_violated(slack[violated], 2 * count)])
        # Of many false points, those nearest a member are the ones that will bind.
        distances = abs(problem.points[false] - problem.points[self.members.argmax()]).sum(axis=1)
        nearest = false[distances.argsort(kind="stable")[:count]]
        return problem.rows(np.union1d(nearest, violated[most_violated(slack[violated], count // 2)]))

    @property
    def refutation(self) -> Refutation:
        """The proof that no half-space holds the members."""
        assert isinstance(self._result, Refutation)
        return self._result

    def culprits(self) -> list[int]:
        """The members that the refutation needs."""
        members, rows = self.members.nonzero()[0], self.refutation.rows
        self.problem.budget.charge(len(rows) * (10 + len(members) // 16))
        return sorted({self.problem.index_of(row, members) for row, _ in rows if is_of_true_point(row)})

    def half_space(self) -> HalfSpace:
        """The solution, whose weights may be large."""
        assert isinstance(self._result, Optimum)
        return self.problem.half_space(self.problem.weights(self._result.point), self.sums)

    def with_small_weights(self) -> HalfSpace:
        """A rounding of the solution."""
        assert isinstance(self._result, Optimum)
        return self.rounded(self._result.point) or self.half_space()

    def rounded(self, point: list[int]) -> HalfSpace | None:
        """The first of the roundings of ever larger multiples of a solution that holds the members."""
        problem = self.problem
        for unknowns in roundings(point[:-2], point[-1], 2 * len(problem.names) + 2):
            if (found := problem.half_space(problem.weights(unknowns))).covered[self.members].all():
                return found
        return None


def with_small_weights(problem: Problem, members: np.ndarray) -> HalfSpace:
    """A half-space with small integer weights for the marked points, which are known to fit in one."""
    program = Separator(problem, members)
    solver = Solver(program, problem.budget)
    solver.add(problem.rows(members.nonzero()[0][: _FIRST_MEMBERS * len(problem.cost)]))
    found = solver.find(program.rounded)
    assert isinstance(found, HalfSpace)
    return found


def grown(problem: Problem, seed: int, order: np.ndarray, is_urgent: np.ndarray) -> HalfSpace | None:
    """A half-space that holds the seed, if there is one, and then each point in ``order`` that can still join.

    It stops after a number of failures to join that grows with the dimension. The failure of a point that is not urgent
    counts four times.
    """
    if not (separator := Separator.of(problem, [seed])).is_feasible:
        return None
    failures_left = 2 * len(problem.classes) + 6
    if len(order) > 2 * _SHORTLIST:
        order = np.concatenate((order[:_SHORTLIST], order[_SHORTLIST :: len(order) // _SHORTLIST]))
    order = order[~problem.conflicts(seed, order)]
    while failures_left > 0 and (is_outside := separator.excess[order] < 0).any():
        first = int(is_outside.argmax())
        separator.members[order[:first]] = True  # the half-space holds these already
        point, order = int(order[first]), order[first + 1 :]
        problem.budget.charge(20 + len(order) // 100)
        if problem.conflicts(point, separator.members.nonzero()[0]).any():
            continue
        if (larger := separator.joined([point])).is_feasible:
            separator, order = larger, order[~problem.conflicts(point, order)]
        else:
            failures_left -= 1 if is_urgent[point] else 4
    return separator.half_space()
