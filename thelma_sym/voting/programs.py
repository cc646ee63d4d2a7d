"""The linear programs on a voting rule: the nucleolus, and rough weights.

Voters of one kind share an unknown, so a coalition is its *profile*, the number of its members of each kind. The rows
are generated as they are needed, by shortest paths in the rule's decision diagram.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp import Optimum, Program, Solver
from thelma_sym._backend.numbers import Exact
from thelma_sym._backend.subset_counts import MAX_WORK
from thelma_sym.core import BooleanFunction
from thelma_sym.voting.counting import kinds_of, table_or_diagram, wins_of_family


class _Diagram:
    """The rule's diagram, with a node on every level of every path."""

    def __init__(self, f: BooleanFunction, budget: Budget) -> None:
        form, self.kinds, self.budget = table_or_diagram(f), kinds_of(f), budget
        kind_of = {i: g for g, kind in enumerate(self.kinds) for i in kind}
        self.levels: list[tuple[int, np.ndarray]] = []  # the kind of voter, and each node's children for no and yes
        nodes = {form.root: 0}
        for level, i in enumerate(form.order):
            below: dict[object, int] = {}
            children = [[below.setdefault(half, len(below)) for half in form.split(node, level)] for node in nodes]
            self.levels.append((kind_of[i], np.array(children).T))
            nodes = below
            budget.charge(10 * len(nodes))
        self.wins = np.array([node == form.constant(1, f.arity) for node in nodes])

    def cheapest(self, wins: bool, prices: Sequence[int], labels: Sequence[int]) -> list[list[int]]:
        """The profile of a cheapest winning or losing coalition, and of a cheapest one with another sum of labels.

        A path is one integer, with its price above the digits of its profile. Each node keeps two paths to the leaf.
        """
        base = 1 + max(map(len, self.kinds))
        unit = base ** len(self.kinds)
        no_path = 4 * unit * (1 + sum(abs(price) * len(kind) for price, kind in zip(prices, self.kinds)))
        paths = np.full((2, len(self.wins)), no_path, object)
        paths[0, self.wins == wins] = 0
        sums = np.zeros(paths.shape, object)
        for g, (no, yes) in reversed(self.levels):
            self.budget.charge(2 * len(no) + 30)
            paths = np.concatenate((paths[:, no], paths[:, yes] + (prices[g] * unit + base**g)))
            sums = np.concatenate((sums[:, no], sums[:, yes] + labels[g]))
            nodes = np.arange(len(no))
            best = paths.argmin(axis=0)
            others = np.where(sums == sums[best, nodes], no_path, paths)
            second = others.argmin(axis=0)
            paths, sums = np.array([paths[best, nodes], others[second, nodes]]), sums[[best, second], nodes]
        found = [path for path in paths[:, 0] if 2 * path < no_path]
        return [[path // base**g % base for g in range(len(self.kinds))] for path in found]


def nucleolus_of(f: BooleanFunction, progress: bool) -> list[Exact]:
    """The nucleolus by a sequence of programs (Maschler, Peleg and Shapley, 1979).

    Each program makes the least payment y to a winning coalition as large as it can. The coalitions with a positive
    multiplier get exactly y in every optimum, so they become equations. Later programs leave out each coalition whose
    payment the equations fix. Of the losing coalitions only single voters matter, and those count as paid 1 more.
    The unknown is z = 2 - y, which is never negative and is minimized.
    """
    alone: list[Exact] = wins_of_family(f, np.equal).astype(int).tolist()
    if sum(alone) == 1:
        return alone  # the only division that gives this voter what it can get alone
    refusal = f"the nucleolus of this rule takes over {MAX_WORK:,} steps, which is the limit"
    with Budget(MAX_WORK, refusal, progress=progress, label="nucleolus", expected=np.inf) as budget:
        diagram = _Diagram(f, budget)
        d = len(diagram.kinds)
        # A row has a coefficient for each kind, one for z, and a constant.
        equations = [[*map(len, diagram.kinds), 0, -1]]
        rows = [[*(int(g == h) for h in range(d)), 1, -1] for g in range(d)]
        shares: list[Fraction] = [Fraction(1, f.arity)]
        while any(labels := _labels([equation[:d] for equation in equations], f.arity)):

            def underpaid(point: list[int], labels: list[int] = labels) -> np.ndarray:
                found = [[*profile, 1, -2] for profile in diagram.cheapest(True, point[:d], labels)]
                return _matrix([row for row in found if _dot(row, labels) and _dot(row, point) < 0], d)

            rows = [row for row in rows if _dot(row, labels)]
            program = Program([0] * d + [1], _matrix(rows, d), equalities=_matrix(equations, d), oracle=underpaid)
            solver = Solver(program, budget)
            optimum = solver.solve()
            assert isinstance(optimum, Optimum)
            *shares, z = optimum.values
            for *profile, is_payment, constant in (row for row, _ in optimum.duals):
                if is_payment:
                    value = -z - constant
                    equations.append([*(count * value.denominator for count in profile), 0, -value.numerator])
            rows = solver.rows.tolist()
    share_of = {i: share for kind, share in zip(diagram.kinds, shares) for i in kind}
    return [share_of[i] for i in range(f.arity)]


def has_rough_weights(f: BooleanFunction) -> bool:
    """Whether some weights with sum 1 put every winning coalition at or above a quota, and every other at or below."""
    budget = Budget(MAX_WORK, f"deciding this takes over {MAX_WORK:,} steps, the limit")
    diagram = _Diagram(f, budget)
    d = len(diagram.kinds)

    def misplaced(point: list[int]) -> np.ndarray:
        (lightest,) = diagram.cheapest(True, point[:d], [0] * d)
        (heaviest,) = diagram.cheapest(False, [-weight for weight in point[:d]], [0] * d)
        rows = [*lightest, -1, 0], [*(-count for count in heaviest), 1, 0]
        return _matrix([row for row in rows if _dot(row, point) < 0], d)

    total = _matrix([[*map(len, diagram.kinds), 0, -1]], d)
    return bool(Solver(Program([0] * d + [1], equalities=total, oracle=misplaced), budget).solve())


def _labels(profiles: list[list[int]], n: int) -> list[int]:
    """A number for each kind, such that a coalition's sum is 0 exactly if its profile is in the span of these.

    They hold a basis of the orthogonal complement, as digits that are wide enough for sums over n voters.
    """
    from flint import fmpz_mat

    basis, nullity = fmpz_mat(profiles).nullspace()
    digits = [list(map(int, row[:nullity])) for row in basis.tolist()]
    base = 2 * n * max((abs(digit) for row in digits for digit in row), default=0) + 1
    return [sum(digit * base**j for j, digit in enumerate(row)) for row in digits]


def _dot(row: Sequence[int], values: Sequence[int]) -> int:
    """The product of the values with as many of the first entries of a row."""
    return sum(entry * value for entry, value in zip(row, values))


def _matrix(rows: Sequence[Sequence[int]], kinds: int) -> np.ndarray:
    return np.array(rows, object).reshape(len(rows), kinds + 2)
