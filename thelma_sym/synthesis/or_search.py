"""The search for a small network under OR: the methods in the order in which they are tried, cheapest first."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from math import inf, prod

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.conflicts import Conflicts
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.synthesis import constructions, operands, reduction, wide
from thelma_sym.synthesis.cover_search import CoverSearch
from thelma_sym.synthesis.equations import elements_by_equation
from thelma_sym.synthesis.lower_bound import LowerBound
from thelma_sym.synthesis.problem import Classes, Problem
from thelma_sym.synthesis.wide_search import WideSearch

#: The steps that an effort of 1 allows for improving the network under one gate: a second or two.
WORK = 1_500_000
#: The first network may take this many times as much, whatever the effort.
FIRST_WORK = 5 * WORK
#: Up to this many inputs the exact set cover always runs to its end.
EXACT_INPUTS = 6
#: The local search starts from a known network if its elements times the points are at most so many.
_MAX_KNOWN_COVER = 1 << 26
#: A clique among sampled points is sought this many times, before any work that costs more.
_CLIQUE_TRIES = 4


class OrSearch:
    """The smallest network and the highest bound so far, for a function that has this obstruction.

    ``symmetry`` returns the classes of symmetric literals, which are not worth computing for every function.
    """

    def __init__(
        self,
        f: Function,
        obstruction: Obstruction,
        symmetry: Callable[[], Classes],
        effort: float,
        seed: int,
        budget: Budget,
    ) -> None:
        self.f, self._obstruction, self._symmetry, self._budget = f, obstruction, symmetry, budget
        self._work, self._first_work = WORK * effort, FIRST_WORK * max(1, effort)
        self._rng = np.random.default_rng(seed)
        self._elements: list[ThresholdElement] | None = None
        self._search: CoverSearch | None = None
        self._bounds: list[LowerBound] = []

    @property
    def size(self) -> float:
        """The number of elements of the best network."""
        return min(len(self._elements or ()) or inf, self._search.upper.size if self._search else inf)

    @property
    def bound(self) -> int:
        """The proven least number of elements."""
        return max([2, *(lower.bound for lower in self._bounds)])

    def searches(self) -> Iterator[None]:
        """Look for a network and a bound, with a pause after each small step, at which the caller may stop."""
        f = self.f
        if isinstance(f, BooleanFunction):
            self.offer(operands.written_elements(f))
            yield
        with suppress(LimitExceeded):  # a diagram is too large, so there is only what has been found without one
            if f.arity > EXACT_INPUTS and not f.is_sparse:
                self.offer(elements_by_equation(f, self._elements))
                yield
                yield from self._search_profiles()
            if problem := reduction.plain_problem(f, self._budget):
                yield from self._search_points(problem)
            elif not f.is_sparse:
                yield from self._search_wide()

    def _search_profiles(self) -> Iterator[None]:
        """Let symmetric literals share their weights, if that halves the number of points. It proves no bound."""
        classes = self._symmetry()
        is_smaller = 2 * prod(len(literals) + 1 for literals in classes) <= 1 << self.f.arity
        if is_smaller and (problem := reduction.profile_problem(self.f, classes, self._budget)):
            search = CoverSearch(problem, self._rng)
            yield from search.cover_greedily(self._first_work)
            yield from search.improve(self._work / 4 if reduction.has_table(self.f) else self._work)
            self.offer(search.upper.elements(self._first_work))
            yield

    def _search_points(self, problem: Problem) -> Iterator[None]:
        """Search among all elements, for a function whose points that matter can be listed."""
        search = self._search = CoverSearch(problem, self._rng)
        self._bounds.append(search.lower)
        if problem.exchanges:
            search.run(search.lower.grow_clique, self._first_work)
            yield
            if EXACT_INPUTS < self.f.arity <= 16:  # for functions like parity, a normal form meets the bound at once
                self.offer(constructions.normal_form(self.f, self.bound))
            yield from search.solve_exactly(inf if self.f.arity <= EXACT_INPUTS else self._work / 2)
        yield from search.cover_greedily(self._first_work)
        if search.upper.size == inf:
            self.offer(constructions.normal_form(self.f, min(self.most, _MAX_KNOWN_COVER // problem.size)))
        if self._elements and len(self._elements) * len(problem.points) <= _MAX_KNOWN_COVER:
            search.upper.offer(problem.half_space(list(element.integers[0])) for element in self._elements)
        yield from search.improve(self._work * max(1, len(problem.points) >> 17))  # steps on huge tables cost more

    def _search_wide(self) -> Iterator[None]:
        """Search on the diagrams of a function whose points are too many to list."""
        f, search = self.f, WideSearch(self.f, self._symmetry(), self._rng, self._budget)
        self._bounds.append(search.lower)
        for _ in range(_CLIQUE_TRIES):
            search.lower.grow_clique()
            yield
        if problem := wide.extremal_problem(f, search.regions.signs, self._budget):
            yield from self._search_points(problem)
            return
        covers = search.by_implicants(self.most, self._first_work, self._work), search.by_colouring(self._work)
        for cover in chain(*covers):
            self.offer(cover)
            yield

    def constructions(self) -> Iterator[None]:
        """The same for the networks that need no search."""
        self.offer(constructions.normal_form(self.f, self.most))
        yield
        if reduction.has_table(self.f) and not (self._search and self._search.upper.size < inf):
            self.offer(constructions.by_blocks(self.f, self.most, self._rng, self._budget))

    @property
    def most(self) -> int:
        """The most elements that a better network can have."""
        return int(min(constructions.most_elements(self.f), self.size - 1))

    def offer(self, elements: list[ThresholdElement] | None) -> None:
        """Keep a network if it is better."""
        if elements and len(elements) <= self.most:
            self._elements = elements

    def elements(self) -> list[ThresholdElement]:
        """The hidden elements of the best network. Of equally few, those that follow the structure of f win."""
        if self._elements and len(self._elements) == self.size:
            return self._elements
        assert self._search is not None
        return self._search.upper.elements(self._first_work)

    def proof(self) -> Conflicts:
        """The proof of the bound. That one element is too few follows from the obstruction."""
        for lower in self._bounds:
            if lower.bound == self.bound:
                return lower.proof()
        return Conflicts("or", 2, tuple(self._obstruction.true_points), (self._obstruction,), self.f.names)
