"""Half-spaces that hold given true points and no false point.

Whether one exists is a linear program. It is kept solved while points join it one by one, and the half-space grows.
For listed points of many variables that would take too many pivots. There, training in floating point proposes the
weights, and what the rounded weights cover is found exactly.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.lp import Program, Refutation, Solver, most_violated
from thelma_sym._backend.lp.descent import adam
from thelma_sym._backend.lp.newton import SQUARED_HINGE, Newton
from thelma_sym._backend.lp.program import roundings
from thelma_sym.synthesis.problem import HalfSpace, Problem

#: A half-space is grown from the first so many points in order, and an even sample of about as many of the others.
_SHORTLIST = 2048
#: Members start as rows of the program, up to so many for each unknown. The others get rows once they are violated.
_FIRST_MEMBERS = 8
#: This only ends a fit that goes on giving up points; its rounded weights are checked in any case.
_MAX_NEWTON_STEPS = 100
#: The penalty on the size of the weights, which only has to keep them finite.
_RIDGE = 1 / 4096
#: The steps of Adam; chosen on planted networks.
_ADAM_STEPS = 600


class _Separation(Program):
    """The linear program that separates some true points, the *members*, from all the false points."""

    def __init__(self, problem: Problem, members: np.ndarray) -> None:
        rows = np.concatenate((problem.first_rows, problem.rows(members[: _FIRST_MEMBERS * len(problem.cost)])))
        super().__init__(problem.cost, rows, free=problem.free, oracle=self._violated)
        self.problem, self.is_member = problem, np.zeros(problem.size, bool)
        self.is_member[members] = True
        #: Which true points the last solution holds.
        self.holds = self.is_member

    def _violated(self, point: list[int]) -> np.ndarray:
        problem, size, (*unknowns, threshold, margin) = self.problem, self.problem.size, point
        slack = problem.sums(problem.weights(unknowns), abs(threshold) + margin) - threshold
        self.holds = slack[:size] >= 0
        slack[:size] *= self.is_member
        slack[size:] = -margin - slack[size:]
        if not len(violated := (slack < 0).nonzero()[0]):
            return self.rows[:0]
        count, false = 2 * len(self.cost), violated[violated >= size][:_SHORTLIST]
        if len(false) <= count:
            return problem.rows(violated[most_violated(slack[violated], 2 * count)])
        # Of many false points, those nearest a member are the ones that will bind.
        distances = abs(problem.points[false] - problem.points[self.is_member.argmax()]).sum(axis=1)
        nearest = false[distances.argsort(kind="stable")[:count]]
        return problem.rows(np.union1d(nearest, violated[most_violated(slack[violated], count // 2)]))

    def rounded(self, point: list[int]) -> HalfSpace | None:
        """The first of the roundings of ever larger multiples of a solution that holds the members."""
        problem = self.problem
        for unknowns in roundings(point[:-2], point[-1], 2 * len(problem.names) + 2):
            if (found := problem.half_space(problem.weights(unknowns))).covered[self.is_member].all():
                return found
        return None


def separated(problem: Problem, members: np.ndarray) -> HalfSpace | Refutation:
    """A half-space with small integer weights for the true points with these indices, or the proof that none exists."""
    problem.budget.charge(60)
    program = _Separation(problem, members)
    return Solver(program, problem.budget).find(program.rounded)


def with_small_weights(problem: Problem, is_member: np.ndarray) -> HalfSpace:
    """The same for marked points that are known to fit in a half-space."""
    found = separated(problem, is_member.nonzero()[0])
    assert isinstance(found, HalfSpace)
    return found


def grown(problem: Problem, seed: int, order: np.ndarray, urgency: np.ndarray) -> HalfSpace | None:
    """A half-space that holds the seed, if there is one, and then each point in ``order`` that can still join.

    It stops after a number of failures to join that grows with the dimension. The failure of a point that has no
    urgency counts four times. The weights may be large.
    """
    if problem.is_high_dimensional:
        return _fitted(problem, seed, urgency)
    program = _Separation(problem, np.array([seed]))
    solver = Solver(program, problem.budget, lexicographic=True)
    if isinstance(best := solver.solve(), Refutation):
        return None
    failures_left, holds = 2 * len(problem.classes) + 6, program.holds
    if len(order) > 2 * _SHORTLIST:
        order = np.concatenate((order[:_SHORTLIST], order[_SHORTLIST :: len(order) // _SHORTLIST]))
    order = order[~problem.conflicts(seed, order)]
    while failures_left > 0 and not (is_inside := holds[order]).all():
        first = int(is_inside.argmin())
        program.is_member[order[:first]] = True
        point, order = int(order[first]), order[first + 1 :]
        problem.budget.charge(40 + len(order) // 100)
        if problem.conflicts(point, program.is_member.nonzero()[0]).any():
            continue
        program.is_member[point] = True
        trial = solver.branch(problem.rows(np.array([point])))
        if isinstance(result := trial.solve(), Refutation):
            program.is_member[point] = False
            failures_left -= 1 if urgency[point] else 4
        else:
            solver, best, holds, order = trial, result, program.holds, order[~problem.conflicts(point, order)]
    return problem.half_space(problem.weights(best.point))


def _signed_rows(problem: Problem) -> np.ndarray:
    """A row of -1 and 1 for each point, whose product with a separating direction is positive."""
    rows = np.ones((len(problem.points), len(problem.cost)))
    rows[:, :-1] = (2 * problem.points[:, problem.columns] - 1) * problem.directions
    rows[problem.size :] *= -1
    return rows


def _fitted(problem: Problem, seed: int, urgency: np.ndarray) -> HalfSpace:
    """A half-space that holds the seed and, of the points with a positive urgency, as many as it can.

    Newton's method minimizes the squared hinge loss. The points that miss by most are given up until the rest fit.
    """
    rows = _signed_rows(problem)
    # A false point counts as much as the most urgent true one, and the seed four times that.
    counts = np.concatenate((np.ceil(4 * urgency / urgency.max()), np.full(len(rows) - problem.size, 4)))
    counts[seed] = 16
    newton, d = Newton(rows, SQUARED_HINGE, np.zeros(rows.shape[1]), counts=counts, ridge=_RIDGE), rows.shape[1]
    for _ in range(_MAX_NEWTON_STEPS):
        loss, active = newton.value, int(np.count_nonzero(counts[newton.margins < 1]))
        problem.budget.charge(200 + rows.size // 300 + d * d * (active + d) // 15_000)
        newton.step()
        if not (missed := int(np.count_nonzero(counts[newton.margins < 0.5]))):
            break
        if newton.value > 0.9 * loss:  # the loss has stopped falling, so some points have to go
            wanted = np.setdiff1d(counts[: problem.size].nonzero()[0], [seed], assume_unique=True)
            worst_first = wanted[newton.margins[wanted].argsort(kind="stable")]
            counts[worst_first[: 1 + min(missed // 10, len(wanted) // 5)]] = 0
    found = problem.half_space(problem.weights(np.rint(4 * d * newton.x).astype(int).tolist()))
    if found.covered[seed]:
        return found
    # Weights that point at the seed always cut it off from the false points.
    return problem.half_space(problem.weights(rows[seed].astype(int).tolist()))


def trained_cover(problem: Problem, k: int, most: int, rng: np.random.Generator) -> list[HalfSpace]:
    """At most so many half-spaces, fitted to the points of k logistic units that were trained together under OR."""
    size, rows = problem.size, _signed_rows(problem).astype(np.float32)

    def downhill(weights: np.ndarray) -> np.ndarray:
        problem.budget.charge(50 + len(rows) * (k * (200 + rows.shape[1]) + 10 * rows.shape[1]) // 20_000)
        # The odds of a true point add up over the units, and each unit has to reject each false point.
        odds = np.exp(np.clip(weights @ rows.T, -30, 30))
        total = odds[:, :size].sum(axis=0)
        return np.hstack((odds[:, :size] / (total * (1 + total)), 1 / (1 + odds[:, size:]))) @ rows

    start = rng.standard_normal((k, rows.shape[1]), np.float32) / np.float32(rows.shape[1] ** 0.5)
    weights = adam(downhill, start, _ADAM_STEPS)
    owners, left = (weights @ rows[:size].T).argmax(axis=0), np.ones(size, bool)
    found: list[HalfSpace] = []
    for unit in range(k + 2):  # two more half-spaces may take what the units leave
        part = left & (owners == unit) if unit < k else left
        if part.any() and len(found) < most:
            found.append(_fitted(problem, int(part.argmax()), part))
            left = left & ~found[-1].covered
    return found
