"""The lower bound: true points that cannot be divided among fewer half-spaces. Its search may find an optimal cover.

A *group* is a set of true points that no half-space holds. Exchanges give groups of two, and a clique of those needs a
half-space for each point. To get further, the points are shared out among k classes that hold no known group, and a
linear program tries each class. A class that fails yields a new group. This ends with a cover by k half-spaces, or with
the proof that no such classes exist. There are two ways to find the classes:

- If most pairs conflict, there are few maximal sets without a group, and an exact set cover chooses among them.
- Otherwise a SAT solver colours a few of the points, and the points that the half-spaces leave uncovered join them.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from thelma_sym._backend import points, set_cover, tables
from thelma_sym._backend.lp import Program, Refutation, Solver
from thelma_sym._backend.lp.program import evenly_spread
from thelma_sym.analysis.trades import crossing
from thelma_sym.core.function import BooleanFunction
from thelma_sym.proofs import conflicts_tree
from thelma_sym.proofs.conflicts import UNLISTED_INPUTS, UNLISTED_PAIRWISE_INPUTS, Conflicts
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization import lookup
from thelma_sym.realization.programs.separation import is_of_true_point
from thelma_sym.synthesis.colouring import Colouring, refutation
from thelma_sym.synthesis.half_spaces import separated
from thelma_sym.synthesis.problem import HalfSpace, Problem

#: A clique is sought among so many of the points, starting from about this share of the best one so far.
_CLIQUE_CANDIDATES, _KEPT_SHARE = 4096, 0.7
#: The limits of the exact set cover. A random table of 10 inputs has about 500 points, and 30 sets for each.
_MAX_POINTS, _SETS_PER_POINT = 640, 64
#: Nor may a point be free of conflict with more than so many others on average. In that table it is with about 60.
_MAX_COMPATIBLE = 100
#: With more sets than this, prices from a linear program save more nodes than they cost.
_BALANCED_SETS = 400


class _Evidence(NamedTuple):
    """A bound with the parts of its :class:`Conflicts`, in which a point is still its index in the problem."""

    bound: int
    points: list[int]
    groups: Sequence[tuple[int, ...]] = ()
    tree: conflicts_tree.Tree = None
    lemmas: tuple[tuple[int, ...], ...] = ()


class LowerBound:
    """The search for a proof that a plain problem needs many half-spaces."""

    def __init__(self, problem: Problem, rng: np.random.Generator) -> None:
        self.problem, self._rng = problem, rng
        self._best = _Evidence(1, [0])
        self._clique: list[int] = []
        self._groups: dict[tuple[int, ...], Refutation] = {}  # those that no exchange shows
        self._solved: dict[tuple[int, ...], HalfSpace] = {}
        #: The maximal sets without a known group, if they are few.
        self.sets: list[int] = []
        self._colouring: Colouring | None = None
        self._start = 0, 0  # the bound and the clique's size when the colouring began; it begins anew if one grows

    @property
    def bound(self) -> int:
        """No cover has fewer half-spaces."""
        return self._best.bound

    def _accept(self, evidence: _Evidence) -> None:
        """Keep the higher bound; and of equal ones, that with fewer points, whose proof is easier to read."""
        self._best = max(self._best, evidence, key=lambda evidence: (evidence.bound, -len(evidence.points)))

    def grow_clique(self, urgency: np.ndarray | float = 1) -> None:
        """Keep part of the best clique, and add greedily the most urgent and isolated points that conflict with it."""
        problem, isolation = self.problem, self.problem.isolation
        problem.budget.charge(100 + problem.size // 4)
        # Two points that have only false neighbours conflict: they can exchange any variable in which they differ.
        is_isolated = isolation == len(problem.names)
        # The first try goes in the order of the rows, which finds the regular patterns that chance would break up.
        noise = self._rng.random(problem.size) * bool(self._clique)
        order = np.argsort(-urgency * (1 + noise) * (1 + isolation), kind="stable")
        order = order[~is_isolated[order]][:_CLIQUE_CANDIDATES]
        clique = is_isolated.nonzero()[0].tolist()
        clique += [point for point in self._clique if not is_isolated[point] and self._rng.random() < _KEPT_SHARE]
        try:
            for point in clique:
                order = order[problem.conflicts(point, order)] if len(order) else order
            while len(order):
                clique.append(int(order[0]))
                order = order[problem.conflicts(clique[-1], order)]
        finally:  # it is a clique even if the budget has run out
            self._accept(_Evidence(len(clique), clique))
        self._clique = max(clique, self._clique, key=len)

    def has_few_sets(self) -> bool:
        """Whether so many pairs conflict that the maximal sets without such a pair are likely to be few."""
        problem, everyone = self.problem, np.arange(self.problem.size)
        if problem.size > _MAX_POINTS or len(problem.names) > UNLISTED_INPUTS:
            return False
        probes = evenly_spread(problem.size, 8).tolist()
        compatible = sum(np.count_nonzero(~problem.conflicts(point, everyone)) for point in probes) / len(probes)
        return compatible <= min(_MAX_COMPATIBLE, problem.size / 2 + 6)  # with a dozen points, any graph will do

    def list_sets(self) -> None:
        """List the maximal sets without a known group, unless they are too many."""
        problem, everyone = self.problem, np.arange(self.problem.size)
        conflicts = np.array([problem.conflicts(point, everyone) for point in range(problem.size)])
        compatible = ~(conflicts | conflicts.T | np.eye(problem.size, dtype=bool))
        cliques = conflicts_tree.maximal_cliques(list(map(tables.from_array, compatible)))
        sets = list(islice(cliques, _SETS_PER_POINT * problem.size + 1))
        problem.budget.charge(15 * len(sets))
        if len(sets) > _SETS_PER_POINT * problem.size:
            return
        self.sets = reduce(conflicts_tree.without_group, self._groups, sets)
        bound, tree = set_cover.priced_bound(self._set_matrix(), self._prices)
        self._accept(_Evidence(bound, everyone.tolist(), list(self._groups), tree))

    def try_sets(self) -> list[HalfSpace]:
        """Raise the bound, or try a cover by that many of the listed sets. Returns the half-spaces that it meets."""
        problem, matrix, known = self.problem, self._set_matrix(), len(self._groups)
        # Branching on many sets is costly, so first see that each set of a best fractional cover fits in a half-space.
        if len(matrix) > _BALANCED_SETS:
            found = [self._within(row) for row in matrix[self._prices(matrix)[1] > 0]]
            if len(self._groups) > known:
                return found
        chosen = set_cover.find_cover(matrix, self.bound, problem.budget, self._prices)
        if not isinstance(chosen, list):
            self._accept(_Evidence(self.bound + 1, list(range(problem.size)), list(self._groups), chosen))
            return []
        owners = matrix[chosen].argmax(axis=0)  # each point goes to the first set that holds it
        return [self._looked_up(matrix[index]) or self._within(owners == i) for i, index in enumerate(chosen)]

    def _within(self, chosen: np.ndarray) -> HalfSpace:
        return self._half_space(tuple(chosen.nonzero()[0].tolist()))

    def _looked_up(self, chosen: np.ndarray) -> HalfSpace | None:
        """A half-space for these points, if the catalogue has one that holds just them. That spares most programs."""
        problem, n = self.problem, len(self.problem.names)
        if n > lookup.MAX_INPUTS:
            return None
        rows = tables.from_rows(problem.packed[chosen], n)
        if (element := lookup.look_up(BooleanFunction.of(problem.names, rows))) is None:
            return None
        return problem.half_space(problem.weights((problem.directions * element.integers[0]).tolist()))

    def _set_matrix(self) -> np.ndarray:
        length = (self.problem.size + 7) // 8
        self.problem.budget.charge(len(self.sets) * (10 + length) // 50)
        octets = np.frombuffer(b"".join(bits.to_bytes(length, "little") for bits in self.sets), np.uint8)
        return np.unpackbits(octets.reshape(-1, length), 1, self.problem.size, "little").view(bool)

    def _prices(self, sets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The highest prices at which no set has a load above 1, and the share of each set in a fractional cover."""
        if len(sets) > _BALANCED_SETS:
            rows = np.ones((len(sets), sets.shape[1] + 1), np.int8)
            rows[:, :-1] = -sets.astype(np.int8)
            solver = Solver(Program([-1] * sets.shape[1], rows), self.problem.budget)
            if estimate := solver.estimate(0, 1):
                used = solver.rows[estimate.multipliers > 1e-6, :-1].astype(bool)
                shares = dict(zip(map(bytes, used), estimate.multipliers[estimate.multipliers > 1e-6]))
                return estimate.values.clip(0), np.array([shares.get(bytes(row), 0) for row in sets])
        return set_cover.balanced_prices(sets)

    def try_colouring(self) -> list[HalfSpace]:
        """Work on colouring the points with as many colours as the bound. Returns the half-spaces that it meets."""
        problem, colouring, known = self.problem, self._colouring, len(self._groups)
        # The points of a clique go first, since that fixes their colours.
        if colouring is None or self._start != (self.bound, len(self._clique)):
            earlier = colouring.positions if colouring else [0]
            colouring = Colouring(self.bound, problem.budget)
            self._add_points(colouring, [*self._clique, *earlier])
            self._colouring, self._start = colouring, (self.bound, len(self._clique))
        for group in sorted(self._groups.keys() - colouring.groups):
            self._add_points(colouring, group)
            colouring.forbid(group)
        verdict = colouring.solve()
        if verdict is False:
            self._prove(colouring)
        if not verdict:
            return []
        found = [self._half_space(members) for members in colouring.classes() if members]
        if len(self._groups) == known:
            problem.find_uncovered(found)
            # How far each point is from the nearest half-space, in units of that one's largest weight.
            shortfalls = [(t - problem.sums(w)[: problem.size]) / max(1, *map(abs, w)) for w, t, _ in found]
            gaps = np.array(shortfalls, float).min(axis=0)
            farthest = np.argsort(-gaps, kind="stable")[: 2 + len(colouring.positions) // 8]
            self._add_points(colouring, farthest[gaps[farthest] > 0].tolist())
        return found

    def _add_points(self, colouring: Colouring, newcomers: Sequence[int]) -> None:
        """Add the points that are new to the colouring, with their conflicts with earlier ones."""
        for point in newcomers:
            if point not in colouring.positions:
                earlier = np.array(list(colouring.positions), int)
                rivals = earlier[self.problem.conflicts(point, earlier)].tolist()
                self.problem.budget.charge(2 * colouring.k * len(rivals))
                colouring.add_point(point)
                for other in rivals:
                    colouring.forbid((point, other))

    def _prove(self, colouring: Colouring) -> None:
        """Refute the uncolourable points again, to get lemmas. With the clique listed first, fewer are needed."""
        core = list(dict.fromkeys([*(p for p in self._clique if p in colouring.positions), *colouring.core()]))
        position = {point: i for i, point in enumerate(core)}
        groups = [group for group in colouring.groups if all(point in position for point in group)]
        numbered = [[position[point] for point in group] for group in groups]
        lemmas = refutation(len(core), numbered, colouring.k, self.problem.budget)
        assert lemmas is not None
        self._accept(_Evidence(colouring.k + 1, core, groups, None, lemmas))

    def _half_space(self, members: tuple[int, ...]) -> HalfSpace:
        """A half-space for as many of the points as fit. Each failure gives a group, whose latest point is dropped."""
        while isinstance(found := self._solved.get(members) or separated(self.problem, np.array(members)), Refutation):
            latest = max(self._new_group(found, members), key=members.index)
            members = tuple(point for point in members if point != latest)
        self._solved[members] = found
        return found

    def _new_group(self, found: Refutation, members: Sequence[int]) -> tuple[int, ...]:
        """Record a minimal group among points that do not fit: leave out each in turn, if the rest still do not."""
        group = candidates = self._culprits(found, members)
        for point in candidates:
            others = [other for other in group if other != point]
            if point not in group or len(others) < 2:
                continue
            if isinstance(smaller := separated(self.problem, np.array(others)), Refutation):
                found, group = smaller, self._culprits(smaller, others)
        self._groups[group] = found
        self.sets = conflicts_tree.without_group(self.sets, group)
        self.problem.budget.charge(len(self.sets) // 2)
        return group

    def _culprits(self, found: Refutation, members: Sequence[int]) -> tuple[int, ...]:
        """The true points that a refutation needs."""
        self.problem.budget.charge(len(found.rows) * (10 + len(members) // 16))
        return tuple(sorted({self.problem.index_of(row, members) for row, _ in found.rows if is_of_true_point(row)}))

    def proof(self, enough: int) -> Conflicts:
        """The proof of the bound under OR. A clique whose pairs have to be listed is cut down to what is enough."""
        problem, n, (bound, chosen, groups, tree, lemmas) = self.problem, len(self.problem.names), self._best
        if not groups and n > UNLISTED_PAIRWISE_INPUTS:
            bound, chosen = min(bound, enough), chosen[:enough]
            groups = list(combinations(chosen, 2))
        listed = tuple(self._obstruction(group) for group in groups if group in self._groups or n > UNLISTED_INPUTS)
        return Conflicts("or", bound, points.to_tuples(problem.true[chosen]), listed, problem.names, tree, lemmas)

    def _obstruction(self, group: tuple[int, ...]) -> Obstruction:
        problem = self.problem
        if group in self._groups:
            return problem.obstruction(self._groups[group], group)
        mask = int(problem.exchange_masks(group[0], np.array(group[1:]))[0])
        exchanged = [i for i, bit in enumerate(tables.point_of(mask, len(problem.names))) if bit]
        first, second = points.to_tuples(problem.true[list(group)])
        return crossing(first, second, exchanged, problem.names)
