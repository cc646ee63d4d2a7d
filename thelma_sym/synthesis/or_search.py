"""The search for a small network under OR. It tries these methods in turn, until the network meets the bound.

1. The operands that the function is written with (:mod:`.operands`).
2. Linear equations that the false points satisfy (:mod:`.equations`).
3. A cover of the profiles of symmetric literals (:mod:`.reduction`).
4. A search on decision diagrams, if there are many inputs (:mod:`.wide` and :mod:`.implicants`).
5. A cover of the points themselves, if they can be listed (:mod:`.cover_search`).
6. A normal form, or a cover of each block of a large table (:mod:`.constructions`).

The bound is the best that a :class:`~.lower_bound.LowerBound` proves on any of the plain problems along the way.
"""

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
from thelma_sym.core.network import Network
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.conflicts import Conflicts
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.synthesis import constructions, operands, reduction, wide
from thelma_sym.synthesis.cover_search import MANY, QUICK_WORK, CoverSearch, Shares
from thelma_sym.synthesis.equations import elements_by_equation
from thelma_sym.synthesis.exchanges import FormulaExchanges
from thelma_sym.synthesis.implicants import lifted_covers
from thelma_sym.synthesis.lower_bound import LowerBound
from thelma_sym.synthesis.problem import Classes, Problem, single_literals

#: The steps that an effort of 1 allows for improving the network under one gate: a second or two.
WORK = 1_500_000
#: The first network may take this many times as much, whatever the effort.
FIRST_WORK = 5 * WORK
#: Up to this many inputs the search always runs to its end.
EXACT_INPUTS = 6
#: Up to this many inputs, any function of a table has few enough points for the search on them.
_FEW_INPUTS = 16
#: The local search starts from a known network if its elements times the points are at most so many.
_MAX_KNOWN_COVER = 1 << 26
#: Steps on a huge table cost more, so the usual work is allowed for every so many points.
_POINTS_PER_WORK = 1 << 17
#: On diagrams, the work grows with their size: the usual work is allowed for every so many nodes.
_NODES_PER_WORK = 1000
#: Lifting takes about this many times the usual work to settle a voting rule, however small its diagram is.
_LIFTING_SCALE = 5
#: The first clique of a wide function is sought among so many points, in so many tries.
_PRIVATE_POINTS, _CLIQUE_TRIES = 64, 20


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
        parts = operands.operands_of(f) if isinstance(f, BooleanFunction) else []
        if written := operands.elements_for(parts, f.names, joining=False):
            self.offer(written)
            yield
            if not reduction.has_table(f):
                self._bound_by_private_points(written)
                yield
            self.offer(operands.elements_for(parts, f.names, joining=True))
            yield
        with suppress(LimitExceeded):  # a diagram is too large, so there is only what has been found without one
            if f.arity > EXACT_INPUTS and not f.is_sparse:
                self.offer(elements_by_equation(f, parts))
                yield
                yield from self._search_profiles()
            problem = reduction.plain_problem(f, self._budget)
            if not f.is_sparse and (problem is None or (f.arity > _FEW_INPUTS and operands.inequalities(f))):
                yield from self._search_diagrams()
            if problem:
                yield from self._search_points(problem)

    def _bound_by_private_points(self, elements: list[ThresholdElement]) -> None:
        """Seek a clique among points at which just one of the elements fires. This needs no diagram."""
        f, points = self.f, operands.private_points(elements, _PRIVATE_POINTS, self._rng)
        points = points[Network(elements).fires(points)]
        signs = np.sign(np.array([element.integers[0] for element in elements], object)).astype(int)
        exchanges = FormulaExchanges(
            f.sides[1], np.unique(signs.T, axis=0, return_inverse=True)[1], self._rng, self._budget
        )
        problem = Problem(f.names, single_literals(f.arity), {}, points, points[:0], self._budget, exchanges)
        self._bounds.append(lower := LowerBound(problem, self._rng))
        with self._budget.allowing(self._first_work):
            for _ in range(_CLIQUE_TRIES):
                lower.grow_clique()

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
        is_exact = self.f.arity <= EXACT_INPUTS
        if problem.exchanges:
            search.run(search.lower.grow_clique, self._first_work)
            yield
            # For functions like parity, a normal form meets the bound at once.
            if EXACT_INPUTS < self.f.arity <= _FEW_INPUTS:
                self.offer(constructions.normal_form(self.f, self.bound))
            if search.lower.has_few_sets():
                yield from search.solve_exactly(QUICK_WORK if is_exact else self._work / 2)
        yield from search.cover_greedily(self._first_work)
        if search.upper.size == inf:
            self.offer(constructions.normal_form(self.f, min(self.most, _MAX_KNOWN_COVER // problem.size)))
        if self._elements and len(self._elements) * len(problem.points) <= _MAX_KNOWN_COVER:
            search.upper.offer(problem.half_space(list(element.integers[0])) for element in self._elements)
        if is_exact:
            yield from chain(search.improve(QUICK_WORK), search.solve_exactly(inf), search.improve(inf))
        else:
            yield from search.improve(self._work * max(1, len(problem.points) // _POINTS_PER_WORK))

    def _search_diagrams(self) -> Iterator[None]:
        """Search on the diagrams, by lifting the inequalities of f and by colouring a sample of its points."""
        sample = wide.SampledProblem(self.f, self._symmetry(), self._rng, self._budget)
        search = CoverSearch(sample, self._rng)
        self._bounds.append(lower := search.lower)
        covers = lifted_covers(inequalities := operands.inequalities(self.f), sample, self.most)

        def lift() -> None:
            if (cover := next(covers, None)) is None:
                del shares[lift]
            self.offer(cover)

        def colour() -> None:
            if lower.bound > MANY:
                del shares[colour]
                return
            lower.try_colouring()
            self.offer(sample.cover)

        shares: Shares = {lower.grow_clique: 1, lift: 16, colour: 8}
        scale = max(_LIFTING_SCALE if inequalities else 1, sample.node_count / _NODES_PER_WORK)
        first_work = max(self._first_work, WORK * scale)

        def until_first_network() -> Shares:
            return shares if self.size == inf and lift in shares else {}

        def until_settled() -> Shares:
            return shares if (lift in shares or colour in shares) and not sample.cover else {}

        yield from search.take_turns(until_first_network, first_work)
        yield from search.take_turns(until_settled, self._work * scale)

    def constructions(self) -> Iterator[None]:
        """Offer the networks that need no search, with a pause between them as in :meth:`searches`."""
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

    def proof(self, enough: int) -> Conflicts:
        """The proof of the bound, which may be cut down to ``enough``. The obstruction alone proves a bound of 2."""
        for lower in self._bounds:
            if lower.bound == self.bound:
                return lower.proof(enough)
        return Conflicts("or", 2, tuple(self._obstruction.true_points), (self._obstruction,), self.f.names)
