"""Colouring points with k colours so that no colour holds a whole group, by a SAT solver.

Points and groups may arrive between calls. The solver runs in short slices, so that it can be charged and interrupted.
The formula is the one that :mod:`thelma_sym.proofs.clauses` checks.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from thelma_sym._backend.budget import Budget
from thelma_sym.proofs.clauses import colouring_clauses, group_clauses, has_colour, point_clause

if TYPE_CHECKING:
    from pysat.solvers import Solver

#: The propagations of one slice, which take a few hundredths of a second.
_SLICE = 200_000


def _run(solver: Solver, assumptions: list[int], budget: Budget) -> bool | None:
    """One slice of work: whether the formula has a solution, or None if that is still open."""
    before = solver.accum_stats()
    solver.prop_budget(_SLICE)
    verdict: bool | None = solver.solve_limited(assumptions, expect_interrupt=True)
    done = {name: count - before[name] for name, count in solver.accum_stats().items()}
    # The checker will go through the lemma of each conflict, so a conflict costs more than its own time.
    budget.charge(20 + solver.nof_vars() // 4 + done["propagations"] // 3 + 40 * done["conflicts"])
    return verdict


def refutation(
    size: int, groups: Iterable[Sequence[int]], k: int, budget: Budget
) -> tuple[tuple[int, ...], ...] | None:
    """The lemmas which show that so many points have no colouring, or None if they have one."""
    from pysat.solvers import Glucose3

    with Glucose3(colouring_clauses(size, groups, k), with_proof=True) as solver:
        while (verdict := _run(solver, [], budget)) is None:
            pass
        # A line of the solver's proof is a lemma that ends in 0, or after a "d" a clause that it forgets.
        lines = [line.split() for line in solver.get_proof() or () if not line.startswith("d")]
    return None if verdict else tuple(tuple(map(int, line[:-1])) for line in lines if len(line) > 1)


class Colouring:
    """The formula for k colours and the points so far.

    Each point has one more variable, which switches its clause on, so that a failure names the points that caused it.
    It is numbered as colour k.
    """

    def __init__(self, k: int, budget: Budget) -> None:
        from pysat.solvers import Minisat22

        self.k, self._budget, self._solver = k, budget, Minisat22()
        #: The position of each point in the order of arrival, and the groups so far.
        self.positions: dict[int, int] = {}
        self.groups: list[tuple[int, ...]] = []

    def add_point(self, point: int) -> None:
        """Demand a colour for a point."""
        position = self.positions[point] = len(self.positions)
        self._solver.add_clause([-self._variable(point, self.k), *point_clause(position, self.k + 1)[: self.k]])

    def forbid(self, group: tuple[int, ...]) -> None:
        """Keep a group of points from sharing a colour."""
        self.groups.append(group)
        self._solver.append_formula(group_clauses([self.positions[point] for point in group], self.k + 1)[: self.k])

    def solve(self) -> bool | None:
        """One slice of work: whether there is a colouring, or None if that is still open."""
        return _run(self._solver, [self._variable(point, self.k) for point in self.positions], self._budget)

    def classes(self) -> list[tuple[int, ...]]:
        """After a yes: the points of each colour."""
        true = set(self._solver.get_model())
        colours = {p: next(c for c in range(self.k) if self._variable(p, c) in true) for p in self.positions}
        return [tuple(point for point in colours if colours[point] == colour) for colour in range(self.k)]

    def core(self) -> list[int]:
        """After a no: points that cannot be coloured."""
        used = set(self._solver.get_core())
        return [point for point in self.positions if self._variable(point, self.k) in used]

    def _variable(self, point: int, colour: int) -> int:
        return has_colour(self.positions[point], colour, self.k + 1)
