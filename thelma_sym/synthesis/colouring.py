"""Whether points can be split into k colours so that no colour holds a whole forbidden group, by a SAT solver.

Points and groups may arrive between calls. The solver runs in short slices, so that it can be charged and interrupted.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from thelma_sym.synthesis.budget import Budget

_SLICE = 200_000  # propagations


class Colouring:
    """k colours. The points of ``apart``, of which no two may share a colour, get the first colours in turn."""

    def __init__(self, k: int, apart: Sequence[int], budget: Budget) -> None:
        from pysat.solvers import Minisat22

        self.k, self.apart, self._budget = k, apart, budget
        self._solver, self._charged = Minisat22(), 0
        # The variable that switches a point on. Those of its colours follow.
        self._switch: dict[int, int] = {}

    def __contains__(self, point: int) -> bool:
        return point in self._switch

    @property
    def points(self) -> list[int]:
        """The points so far."""
        return list(self._switch)

    def add_point(self, point: int) -> None:
        """Demand a colour for a point."""
        place = len(self._switch)
        switch = self._switch[point] = 1 + place * (self.k + 1)
        # Colours can be renamed in the order in which they first appear.
        colours = [place] if place < len(self.apart) else range(place + 1)
        self._solver.add_clause([-switch, *(switch + 1 + colour for colour in colours if colour < self.k)])

    def forbid(self, groups: Iterable[Sequence[int]]) -> None:
        """Keep each group of points from sharing a colour."""
        clauses = [[-self._switch[point] - c for point in group] for group in groups for c in range(1, self.k + 1)]
        self._solver.append_formula(clauses)
        self._budget.spent += 2 * len(clauses)

    def prefer(self, colours: dict[int, int]) -> None:
        """Try these colours first."""
        self._solver.set_phases(
            [
                (self._switch[p] + 1 + c) * (1 if c == colour else -1)
                for p, colour in colours.items()
                for c in range(self.k)
            ]
        )
        self._budget.spent += len(colours) * self.k // 4

    def solve(self) -> bool | None:
        """One slice of work: whether there is a colouring, or None if that is still open."""
        self._solver.prop_budget(_SLICE)
        verdict = self._solver.solve_limited(list(self._switch.values()), expect_interrupt=True)
        statistics = self._solver.accum_stats()
        work = statistics["propagations"] // 3 + 12 * statistics["conflicts"]
        self._budget.spent += work - self._charged + 20 + len(self._switch) * self.k // 4
        self._charged = work
        return verdict

    def classes(self) -> list[list[int]]:
        """After a yes: the points of each colour."""
        true = set(self._solver.get_model())
        classes: list[list[int]] = [[] for _ in range(self.k)]
        for point, switch in self._switch.items():
            classes[next(c for c in range(self.k) if switch + 1 + c in true)].append(point)
        return classes

    def core(self) -> list[int]:
        """After a no: points that cannot be coloured, those of ``apart`` first."""
        used = set(self._solver.get_core())
        return [point for point, switch in self._switch.items() if switch in used or point in self.apart]
