"""All that is tried for one output gate, OR or AND, from the cheapest on."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

import numpy as np

from thelma_sym._backend import points
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.synthesis import constructions, exhaustive, grids, structure
from thelma_sym.synthesis.budget import FIRST, WORK, Budget
from thelma_sym.synthesis.conflicts import DECISIVE, Conflicts, facing
from thelma_sym.synthesis.problem import Problem
from thelma_sym.synthesis.search import Search

_BEFORE_EXHAUSTING = 40_000  # work; the search mostly ends sooner, and with a proof that is easier to read
_QUICK_INPUTS = range(7, 17)  # at which it pays to see first whether a normal form meets the bound
_CANDIDATES = 64  # points among which conflicts are sought without a table
_MAX_SEED = 1 << 26  # elements times points, for the search to start from a known network


class Attempt:
    """The smallest network and the highest bound so far for a function that is not threshold, under one gate."""

    def __init__(self, symmetry: grids.Symmetry, obstruction: Obstruction, output: str, effort: float) -> None:
        self.f, self.symmetry, self.output, self.value = (f := symmetry.f), symmetry, output, DECISIVE[output]
        self._work, self._first_work = WORK * effort, FIRST * WORK * max(1, effort)
        self._elements: list[ThresholdElement] | None = None
        self._proof = Conflicts(output, 2, tuple(facing(obstruction, output).true_points), (obstruction,), f.names)
        self._normal_form: list[ThresholdElement] | None = None
        self._search: Search | None = None

    @property
    def size(self) -> float:
        """The number of elements of the best network."""
        return min(inf if self._elements is None else len(self._elements), self._search.size if self._search else inf)

    @property
    def bound(self) -> int:
        """The proven least number of elements."""
        return max(self._proof.bound, self._search.bounding.bound if self._search else 0)

    def searches(self) -> Iterator[None]:
        """Search, with a pause after each small part of it, at which the caller may stop."""
        f = self.f
        if isinstance(f, BooleanFunction):
            self._offer(structure.written_elements(f, self.output))
        yield
        candidates = None
        if (grid := self.symmetry.grid) and (problem := grid.problem(self.value, Budget())):
            search = Search(problem)
            yield from search.start(self._first_work)
            yield from search.refine(self._work / 4 if grids.has_table(f) else self._work)
            self._offer(self._fitted(search))
            candidates = problem.inputs_at(np.resize(np.argsort(-search.covering.weights, kind="stable"), _CANDIDATES))
        yield
        if isinstance(f, BooleanFunction) and not grids.has_table(f):
            if candidates is None:
                candidates = grids.outermost(f, self.value, _CANDIDATES)
            found = structure.conflicts_among(f, self.output, self.symmetry.kinds, candidates)
            self._proof = max(self._proof, found, key=lambda proof: proof.bound)
            yield
        if problem := grids.plain_problem(f, self.value, Budget()):
            yield from self._searched(problem)

    def constructions(self) -> Iterator[None]:
        """The same for the networks that need no search."""
        f = self.f
        self._offer_normal_form(self._most)
        yield
        if grids.has_table(f) and not (self._search and self._search.size < inf):
            self._offer((yield from constructions.by_blocks(f, self.output, self._most)))
        yield
        if isinstance(f, BooleanFunction) and f.is_tabular and self.size < inf:
            self._offer(constructions.classical(f, self.output, self._most))

    def _searched(self, problem: Problem) -> Iterator[None]:
        search = self._search = Search(problem)
        with problem.budget.allowing(self._first_work):
            search.spread()
        yield
        if problem.trades and self.f.arity in _QUICK_INPUTS:
            self._offer_normal_form(self.bound)
        yield from search.start(self._first_work)
        if search.size == inf:
            self._offer_normal_form(_MAX_SEED // problem.size)
        if self._elements and len(self._elements) * len(problem.points) <= _MAX_SEED:
            sign = 2 * self.value - 1
            search.covering.offer(problem.halfspace([sign * w for w in e.integers[0]]) for e in self._elements)
        is_small = self.f.arity <= exhaustive.MAX_INPUTS
        yield from search.refine(_BEFORE_EXHAUSTING if is_small else self._work * max(1, len(problem.points) >> 17))
        if is_small and self.bound < self.size:
            search.exhaust()

    @property
    def _most(self) -> int:
        """The most elements that a better network can have."""
        return int(min(constructions.most_elements(self.f), self.size - 1))

    def _offer(self, elements: list[ThresholdElement] | None) -> None:
        if elements and len(elements) <= self._most:
            self._elements = elements

    def _offer_normal_form(self, most: int) -> None:
        if self._normal_form is None:
            self._normal_form = constructions.normal_form(self.f, self.output, min(self._most, most))
            self._offer(self._normal_form)

    def _fitted(self, search: Search) -> list[ThresholdElement]:
        return [element if self.value else ~element for element in search.elements(self._first_work)]

    def elements(self) -> list[ThresholdElement]:
        """The hidden elements of the best network. Of equally few, those that follow the structure of f win."""
        if self._elements is not None and len(self._elements) == self.size:
            return self._elements
        assert self._search is not None
        return self._fitted(self._search)

    def proof(self, enough: int) -> Conflicts:
        """The proof of the bound, or of one that is ``enough`` where more would only make the proof longer."""
        if self._search is None or self._search.bounding.bound < self._proof.bound:
            if self._proof.bound <= enough:
                return self._proof
            kept = self._proof.points[:enough]
            listed = tuple(o for o in self._proof.listed if set(kept) >= set(facing(o, self.output).true_points))
            return Conflicts(self.output, enough, kept, listed, self.f.names)
        problem, bounding = self._search.problem, self._search.bounding
        used = set(bounding.points)
        groups = {group: rows for group, rows in bounding.groups.items() if used.issuperset(group)}
        if bounding.points is bounding.apart:
            groups = {}
        listed = tuple(
            facing(problem.obstruction(rows, np.array(group)), self.output) for group, rows in groups.items()
        )
        chosen = points.to_tuples(problem.needed[bounding.points])
        return Conflicts(self.output, bounding.bound, chosen, listed, self.f.names)
