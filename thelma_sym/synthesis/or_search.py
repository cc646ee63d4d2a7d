"""The search for a small network under OR. It tries these methods in turn, until the network meets the bound.

1. The operands that the function is written with (:mod:`.operands`).
2. Linear equations that the false points satisfy (:mod:`.equations`).
3. A cover of the profiles of symmetric literals (:mod:`.problem` and :mod:`.covering`).
4. A search on decision diagrams, if there are many inputs (:mod:`.wide`).
5. A cover of the points themselves, if they can be listed.
6. A normal form, or a cover of each block of a large table.

The bound is the best that a :class:`~.lower_bound.LowerBound` proves on any of the plain problems along the way. The
methods are generators that pause after each small step, so that the caller can turn to the other gate, or stop.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from math import inf, prod
from typing import TypeAlias

import numpy as np

from thelma_sym._backend import covers, tables
from thelma_sym._backend.budget import Budget
from thelma_sym.core import BooleanFunction, Network, PartialFunction, ThresholdElement
from thelma_sym.core.coercion import Function
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.conflicts import Conflicts
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.synthesis import operands
from thelma_sym.synthesis.classical import on_subcube
from thelma_sym.synthesis.covering import Covering
from thelma_sym.synthesis.equations import elements_by_equation
from thelma_sym.synthesis.exchanges import FormulaExchanges
from thelma_sym.synthesis.lower_bound import LowerBound
from thelma_sym.synthesis.problem import Classes, Problem, has_table, problem_of, single_literals
from thelma_sym.synthesis.wide import SampledProblem

#: Kinds of step, each with its share of the work. A share of 0 leaves that kind out.
_Shares: TypeAlias = dict[Callable[[], object], int]

#: The steps that an effort of 1 allows for improving the network under one gate: a second or two.
WORK = 1_500_000
#: The first network may take this many times as much, whatever the effort.
FIRST_WORK = 5 * WORK
#: Up to this many inputs the search always runs to its end. Before that, each method gets a try of so many steps,
#: which is several times what most such functions need.
EXACT_INPUTS, _QUICK_WORK = 6, 100_000
#: Up to this many inputs a table is small enough to be searched point by point alone, without its diagram.
_SMALL_TABLE_INPUTS = 16
#: In trials, colouring settled covers of up to a dozen half-spaces, and never one of more than 40.
_SMALL_COVER, _LARGE_COVER = 12, 40
#: With fewer listed points of few variables training gains nothing, and with more it is slow.
_TRAINED_SIZES = range(256, 1 << 14)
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
#: A block has this many inputs, for which a greedy cover takes a tenth of a second, and a table at most 2**7 blocks.
_BLOCK_INPUTS, _MAX_FIXED_INPUTS = 10, 7
#: The most hidden elements of a network.
MAX_ELEMENTS = 1 << 15
#: Checking a network takes a table for each element, so the rows of all those tables are limited.
_MAX_CHECKED_ROWS = 1 << 33
#: So many elements are allowed at any width, since a wide network is checked on diagrams.
_ALWAYS_ALLOWED = 1 << 10


def most_elements(f: Function) -> int:
    """The size of the largest network that is returned."""
    return MAX_ELEMENTS if f.is_sparse else min(MAX_ELEMENTS, max(_ALWAYS_ALLOWED, _MAX_CHECKED_ROWS >> f.arity))


class OrSearch:
    """The smallest network and the highest bound so far, for a function that is not threshold.

    ``symmetry`` returns the classes of symmetric literals, which are not worth computing for every function.
    """

    def __init__(self, f: Function, symmetry: Callable[[], Classes], effort: float, seed: int, budget: Budget) -> None:
        self.f, self._symmetry, self._budget, self._rng = f, symmetry, budget, np.random.default_rng(seed)
        self._work, self._first_work = WORK * effort, FIRST_WORK * max(1, effort)
        self._elements: list[ThresholdElement] = []
        self._covering: Covering | None = None  # of the points themselves
        self._bounds: list[LowerBound] = []

    @property
    def size(self) -> float:
        """The number of elements of the best network."""
        return min(len(self._elements) or inf, self._covering.size if self._covering else inf)

    @property
    def bound(self) -> int:
        """The proven least number of elements."""
        return max([2, *(lower.bound for lower in self._bounds)])

    @property
    def most(self) -> int:
        """The most elements that a better network can have."""
        return int(min(most_elements(self.f), self.size - 1))

    def offer(self, elements: list[ThresholdElement] | None) -> None:
        """Keep a network if it is better."""
        if elements and len(elements) <= self.most:
            self._elements = elements

    def elements(self) -> list[ThresholdElement]:
        """The hidden elements of the best network. Of equally few, those that follow the structure of f win."""
        if self._covering and len(self._elements) != self.size:
            return self._covering.elements(self._first_work)
        return self._elements

    def proof(self, obstruction: Obstruction, enough: int) -> Conflicts:
        """The proof of the bound, which may be cut down to ``enough``. An obstruction alone proves a bound of 2."""
        for lower in self._bounds:
            if lower.bound == self.bound:
                return lower.proof(enough)
        return Conflicts("or", 2, tuple(obstruction.true_points), (obstruction,), self.f.names)

    def searches(self) -> Iterator[None]:
        """Run methods 1 to 5 of the list at the top of this module."""
        f = self.f
        parts = operands.operands_of(f) if isinstance(f, BooleanFunction) else []
        if written := operands.elements_for(parts, f.names, joining=False):
            self.offer(written)
            yield
            if not has_table(f):
                self._bound_by_private_points(written)
                yield
            self.offer(operands.elements_for(parts, f.names, joining=True))
            yield
        with suppress(LimitExceeded):  # a diagram is too large, so there is only what has been found without one
            if f.arity > EXACT_INPUTS and not f.is_sparse:
                self.offer(elements_by_equation(f, parts))
                yield
                yield from self._search_profiles()
            problem = problem_of(f, single_literals(f.arity), self._budget)
            if not f.is_sparse and (problem is None or (f.arity > _SMALL_TABLE_INPUTS and operands.inequalities(f))):
                yield from self._search_diagrams()
            if problem:
                yield from self._search_points(problem)

    def constructions(self) -> Iterator[None]:
        """Run method 6, which gives a network where the searches have found none or a poor one."""
        self.offer(normal_form(self.f, self.most))
        yield
        if has_table(self.f) and not (self._covering and self._covering.size < inf):
            self.offer(by_blocks(self.f, self.most, self._rng, self._budget))

    def _bound_by_private_points(self, elements: list[ThresholdElement]) -> None:
        """Seek a clique among points at which just one of the elements fires. This needs no diagram."""
        f, points = self.f, operands.private_points(elements, _PRIVATE_POINTS, self._rng)
        points = points[Network(elements).fires(points)]
        signs = np.sign(np.array([element.integers[0] for element in elements], object)).astype(int)
        kinds = np.unique(signs.T, axis=0, return_inverse=True)[1]
        exchanges = FormulaExchanges(f.sides[1], kinds, self._rng, self._budget)
        problem = Problem(f.names, single_literals(f.arity), {}, points, points[:0], self._budget, exchanges)
        self._bounds.append(lower := LowerBound(problem, self._rng))
        with self._budget.allowing(self._first_work):
            for _ in range(_CLIQUE_TRIES):
                lower.grow_clique()

    def _search_profiles(self) -> Iterator[None]:
        """Let symmetric literals share their weights, if that halves the number of points. It proves no bound."""
        classes = self._symmetry()
        is_smaller = 2 * prod(len(literals) + 1 for literals in classes) <= 1 << self.f.arity
        if is_smaller and (problem := problem_of(self.f, classes, self._budget)):
            upper, lower = Covering(problem, self._rng), LowerBound(problem, self._rng)
            yield from upper.cover_greedily(self._first_work)
            yield from self._improve(upper, lower, self._work / 4 if has_table(self.f) else self._work)
            self.offer(upper.elements(self._first_work))
            yield

    def _search_points(self, problem: Problem) -> Iterator[None]:
        """Search among all elements, for a function whose points that matter can be listed."""
        upper = self._covering = Covering(problem, self._rng)
        self._bounds.append(lower := LowerBound(problem, self._rng))
        must_finish = self.f.arity <= EXACT_INPUTS
        if problem.exchanges:
            with self._budget.allowing(self._first_work):
                lower.grow_clique()
            yield
            # For functions like parity, a normal form meets the bound at once.
            if EXACT_INPUTS < self.f.arity <= _SMALL_TABLE_INPUTS:
                self.offer(normal_form(self.f, self.bound))
            if lower.has_few_sets():
                yield from self._cover_exactly(upper, lower, _QUICK_WORK if must_finish else self._work / 2)
        yield from upper.cover_greedily(self._first_work)
        if upper.size == inf:
            self.offer(normal_form(self.f, min(self.most, _MAX_KNOWN_COVER // problem.size)))
        if len(self._elements) * len(problem.points) <= _MAX_KNOWN_COVER:
            upper.offer(problem.half_space(list(element.integers[0])) for element in self._elements)
        if must_finish:
            yield from self._improve(upper, lower, _QUICK_WORK)
            yield from self._cover_exactly(upper, lower, inf)
        work = inf if must_finish else self._work * max(1, len(problem.points) // _POINTS_PER_WORK)
        yield from self._improve(upper, lower, work)

    def _cover_exactly(self, upper: Covering, lower: LowerBound, work: float) -> Iterator[None]:
        """Close the gap by an exact set cover, if the sets are few. On some small covers the colouring is quicker."""
        by_sets, by_colouring = (lambda: upper.offer(lower.try_sets())), (lambda: upper.offer(lower.try_colouring()))
        if not lower.sets:
            with self._budget.allowing(work):
                lower.list_sets()
            yield
        if lower.sets:
            yield from self._take_turns(lambda: {by_sets: 1, by_colouring: int(upper.size <= _SMALL_COVER)}, work)

    def _improve(self, upper: Covering, lower: LowerBound, work: float) -> Iterator[None]:
        """Work on the cover and on the bound in turn. Colouring and training help only if the cover is small."""
        problem = upper.problem
        clique, colour = (lambda: lower.grow_clique(upper.weights)), (lambda: upper.offer(lower.try_colouring()))

        def shares() -> _Shares:
            is_small, is_large = upper.size <= _SMALL_COVER, upper.size > _LARGE_COVER
            if not max(2, lower.bound) < upper.size < inf:
                return {}
            if problem.is_high_dimensional:
                return {upper.improve: 2, upper.train: 0 if is_large else 8}
            return {
                upper.improve: 8,
                clique: 1 if problem.exchanges else 0,
                colour: 8 if is_small else 0 if is_large else 1,
                upper.train: 4 if problem.is_listed and problem.size in _TRAINED_SIZES and not is_large else 0,
            }

        return self._take_turns(shares, work)

    def _search_diagrams(self) -> Iterator[None]:
        """Search on the diagrams, by lifting the inequalities of f and by colouring a sample of its points."""
        sample = SampledProblem(self.f, self._symmetry(), self._rng, self._budget)
        self._bounds.append(lower := LowerBound(sample, self._rng))
        inequalities = operands.inequalities(self.f)
        lifted, is_lifting = sample.lifted_covers(inequalities, self.most), True

        def lift() -> None:
            nonlocal is_lifting
            self.offer(cover := next(lifted, None))
            is_lifting = cover is not None

        def colour() -> None:
            lower.try_colouring()
            self.offer(sample.cover)

        def shares() -> _Shares:
            covering: _Shares = {lift: 16 if is_lifting else 0, colour: 8 if lower.bound <= _LARGE_COVER else 0}
            return {lower.grow_clique: 1, **covering} if any(covering.values()) else {}

        scale = max(_LIFTING_SCALE if inequalities else 1, sample.node_count / _NODES_PER_WORK)
        # The work up to the first network does not shrink with the effort; only that on improving it does.
        first_work = max(self._first_work, WORK * scale)
        yield from self._take_turns(lambda: shares() if self.size == inf and is_lifting else {}, first_work)
        yield from self._take_turns(shares, self._work * scale)

    def _take_turns(self, shares: Callable[[], _Shares], work: float) -> Iterator[None]:
        """Each time, take the kind of step that is furthest behind its share of the work, until none has a share."""
        used: dict[Callable[[], object], float] = defaultdict(float)  # the work of each, divided by its share
        while work > 0 and (due := {step: share for step, share in shares().items() if share}):
            step, before = min(due, key=used.__getitem__), self._budget.spent
            with self._budget.allowing(work):
                step()
            work -= (spent := self._budget.spent - before)
            used[step] += (1 + spent) / due[step]
            yield


def normal_form(f: Function, most: int) -> list[ThresholdElement] | None:
    """An element for each term of an irredundant sum of products, if there are at most so many."""
    with suppress(LimitExceeded):
        if f.is_sparse:
            products = f.products(1)
        else:  # a table holds both sides in one form; of a diagram, only the true points are used
            true, false = f.sides
            allowed = false.form.side(0) if f.is_tabular else true.form.root
            products = covers.irredundant(true.form, true.form.root, allowed, most)
        return [on_subcube((), 0, product, f.names) for product in sorted(products)]
    return None


def by_blocks(f: Function, most: int, rng: np.random.Generator, budget: Budget) -> list[ThresholdElement] | None:
    """A greedy cover of each block of a large table. A block is f with all but the last few variables fixed."""
    fixed, elements = f.arity - _BLOCK_INPUTS, []
    if not 1 <= fixed <= _MAX_FIXED_INPUTS:
        return None

    @cache
    def cover(true: int, false: int) -> list[tuple[tuple[int, ...], int]]:
        if not true or not false:
            return [((), 0)] if true else []
        problem = problem_of(PartialFunction(f.names[fixed:], (true, false)), single_literals(_BLOCK_INPUTS), budget)
        assert problem is not None
        covering = Covering(problem, rng)
        for _ in covering.cover_greedily(inf):
            pass
        return [element.integers for element in covering.elements(inf)]

    for row in range(1 << fixed):
        block = cover(*((mask >> (row << _BLOCK_INPUTS)) & tables.full(_BLOCK_INPUTS) for mask in f.masks))
        cube = list(enumerate(tables.point_of(row, fixed)))
        elements += [on_subcube(enumerate(weights, fixed), threshold, cube, f.names) for weights, threshold in block]
        if len(elements) > most:
            return None
    return elements
