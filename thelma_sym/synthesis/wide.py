"""The covering problem of a function that has too many inputs for a table.

Only a sample of its points is listed. What is impossible for those is impossible for the function, so they give lower
bounds. Decision diagrams add the points that matter, each by a shortest path: for any weights, the heaviest false
point; and for any half-spaces, true points that they leave uncovered.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import compress, islice
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend import points
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.diagrams.building import Diagrams
from thelma_sym._backend.diagrams.form import Diagram
from thelma_sym._backend.formula import Formula
from thelma_sym.analysis.unateness import polarity
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.synthesis.exchanges import Exchanges
from thelma_sym.synthesis.problem import HalfSpace, Problem, single_literals

#: A set of points, as a diagram of oxidd.
Region: TypeAlias = Any

#: Listing extremal points stops at this many entries.
_MAX_ENTRIES = 1 << 17
#: Random weights are at most this large.
_RESOLUTION = 1 << 16


def outermost(f: BooleanFunction, value: int, most: int = _MAX_ENTRIES) -> tuple[np.ndarray, bool]:
    """Minimal true or maximal false points, once the variables that only lower f are negated; and if they are all."""
    most, falls = min(most, _MAX_ENTRIES // f.arity), np.array([polarity(f, name) == -1 for name in f.names])
    form = (f.negate_inputs(compress(f.names, falls)) if falls.any() else f).form
    found = np.array(list(islice(form.extremal(value), most + 1)), np.uint8) ^ falls
    return found[:most], len(found) <= most


def extremal_problem(f: Function, signs: dict[int, int], budget: Budget) -> Problem | None:
    """The problem on the minimal true and the maximal false points, if f is total and unate, and they are few."""
    if not isinstance(f, BooleanFunction) or not all(signs.values()):
        return None
    if (lowest := outermost(f, 1))[1] and (highest := outermost(f, 0))[1]:
        return Problem(f.names, single_literals(f.arity), signs, lowest[0], highest[0], budget)
    return None


class Regions:
    """The diagrams of the two sides of a function and of other sets of points, with their work charged to a budget."""

    def __init__(self, f: Function, budget: Budget) -> None:
        true, false = f.sides
        self.names, self.budget, self.order = f.names, budget, false.form.order
        #: The sign of each weight: 1 if lowering the variable keeps false points false, -1 if raising it does, else 0.
        self.signs = {i: {-1: 1, 0: 1, 1: -1, None: 0}[polarity(false, name)] for i, name in enumerate(f.names)}
        self._algebra = Diagrams([f.names[i] for i in self.order])
        self.true, self.false = self.of(true.formula), self.of(false.formula)

    def of(self, formula: Formula) -> Region:
        """Where a formula is true."""
        return self._charged(self._algebra.evaluate(formula), 10)

    def both(self, first: Region, second: Region) -> Region:
        """The intersection."""
        return self._charged(self._algebra.apply(lambda a, b: a & b, first, second), 1)

    def without(self, region: Region, others: Iterable[Region]) -> Region:
        """The points of a region that are in none of the others."""
        for other in others:
            region = self._charged(self._algebra.apply(lambda a, b: b.imp_strict(a), region, other), 1)
        return region

    def _charged(self, region: Region, steps_per_node: int) -> Region:
        self.budget.charge(10 + steps_per_node * region.node_count() // 4)
        return region

    def paths(self, region: Region) -> Diagram:
        """A region in the form that finds shortest paths."""
        return Diagram(self._charged(region, 10), self.order)

    def lightest(self, diagram: Diagram, weights: Sequence[int]) -> np.ndarray:
        """A point of least weight in a region that is not empty."""
        self.budget.charge(25 * len(weights) + len(diagram.graph.levels) // 50)
        found = diagram.lightest(weights, 1)
        assert found is not None
        return found[1][0]

    def random_weights(self, rng: np.random.Generator) -> np.ndarray:
        """Weights with the signs of the problem, so that the lightest true point is an extremal one."""
        signs = [sign or rng.choice((-1, 1)) for sign in self.signs.values()]
        return signs * rng.integers(1, _RESOLUTION, len(signs))


class SampledProblem(Problem):
    """The problem of covering a region. Its lists of points grow, and a half-space is right for all false points."""

    def __init__(
        self, regions: Regions, wanted: Region, count: int, exchanges: Exchanges, rng: np.random.Generator
    ) -> None:
        self.regions, self._rng, n = regions, rng, len(regions.names)
        self._wanted, self._false = regions.paths(wanted), regions.paths(regions.false)
        #: The half-spaces that were found to cover the whole region, if any.
        self.cover: list[ThresholdElement] = []
        sample = [regions.lightest(self._wanted, regions.random_weights(rng).tolist()) for _ in range(count)]
        true, false = np.unique(sample, axis=0), np.zeros((0, n), np.uint8)
        super().__init__(regions.names, single_literals(n), regions.signs, true, false, regions.budget, exchanges)

    @property
    def packed(self) -> np.ndarray:
        return points.to_rows(self.true)

    @property
    def isolation(self) -> np.ndarray:
        return np.zeros(self.size, int)

    def sums(self, weights: Sequence[int], room: int = 0) -> np.ndarray:
        heaviest = self.regions.lightest(self._false, [-weight for weight in weights])
        if not (self.false == heaviest).all(axis=1).any():
            self.points = np.vstack((self.points, heaviest))
        return self.sums_at(self.points, weights, room)

    def find_uncovered(self, half_spaces: Sequence[HalfSpace]) -> None:
        """Try the points that are lightest for random mixtures of the half-spaces, and then the exact remainder."""
        regions, elements = self.regions, list(map(self.element, half_spaces))
        directions = np.array([[w / max(1, *map(abs, weights)) for w in weights] for weights, _, _ in half_spaces])
        mixtures = [self._rng.dirichlet(np.ones(len(elements))) @ directions for _ in range(2 * len(elements))]
        tried = [(_RESOLUTION * 64 * mixture).astype(int) + regions.random_weights(self._rng) for mixture in mixtures]
        found = np.array([regions.lightest(self._wanted, weights.tolist()) for weights in tried])
        found = found[~np.any([element.fires(found) for element in elements], axis=0)]
        if not len(found):
            rest = regions.without(self._wanted.root, (regions.of(element.function.formula) for element in elements))
            if not rest.satisfiable():
                self.cover = elements
                return
            diagram = regions.paths(rest)
            found = np.array([regions.lightest(diagram, weights.tolist()) for weights in tried])
        found = np.unique(found, axis=0)
        found = found[~np.isin(points.keys(found), points.keys(self.true))]
        self.points = np.vstack((self.true, found, self.false))
        self.size += len(found)
