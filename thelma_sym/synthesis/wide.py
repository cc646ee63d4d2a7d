"""The covering problem of a function that has too many inputs for a table.

Only a sample of its points is listed. What is impossible for those is impossible for the function, so they give lower
bounds. Decision diagrams add the points that matter, each by a shortest path: for any weights, the heaviest false
point; and for any half-spaces, true points that they leave uncovered. A *region* is the diagram of a set of points.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend import points
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.diagrams.building import Diagrams
from thelma_sym._backend.diagrams.form import Diagram, diagram_of
from thelma_sym._backend.formula import Formula
from thelma_sym.analysis.unateness import polarity
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.synthesis.exchanges import FormulaExchanges
from thelma_sym.synthesis.operands import negation
from thelma_sym.synthesis.problem import Classes, HalfSpace, Problem, single_literals

if TYPE_CHECKING:
    from oxidd.bdd import BDDFunction as Region

#: Random weights are at most this large.
_RESOLUTION = 1 << 16
#: A sample starts with the lightest true points for so many random weights.
_FIRST_SAMPLE = 32


class SampledProblem(Problem):
    """A problem whose lists of points grow. Each half-space that it makes is right for all the false points."""

    def __init__(self, f: Function, classes: Classes, rng: np.random.Generator, budget: Budget) -> None:
        true, false = f.sides[0], negation(f).sides[0]
        # A weight is at least 0 if lowering its variable keeps false points false, and at most 0 if raising it does.
        signs = {i: {-1: 1, 0: 1, 1: -1, None: 0}[polarity(false, name)] for i, name in enumerate(f.names)}
        kind_of = {i: kind for kind, literals in enumerate(classes) for i, _ in literals}
        kinds = np.array([kind_of[i] for i in range(f.arity)])
        nothing, exchanges = np.zeros((0, f.arity), np.uint8), FormulaExchanges(false, kinds, rng, budget)
        super().__init__(f.names, single_literals(f.arity), signs, nothing, nothing, budget, exchanges)
        self._rng, self._order = rng, (diagram_of(false.formula, f.names) if f.is_tabular else false.form).order
        self._algebra = Diagrams([f.names[i] for i in self._order])
        self.true_region, self.false_region = self.region(true.formula), self.region(false.formula)
        self.node_count = self._algebra.size(self.false_region)
        self._true_paths, self._false_paths = self._paths(self.true_region), self._paths(self.false_region)
        self._list_true([self._lightest(self._true_paths, self._random_weights()) for _ in range(_FIRST_SAMPLE)])
        #: Elements that were found to cover all the true points, if any.
        self.cover: list[ThresholdElement] = []

    def region(self, formula: Formula) -> Region:
        """Where a formula is true."""
        return self._charged(self._algebra.evaluate(formula), 3)

    def both(self, first: Region, second: Region) -> Region:
        """The intersection."""
        return self._charged(self._algebra.apply(operator.and_, first, second), 1)

    def without(self, region: Region, other: Region) -> Region:
        """The difference."""
        return self._charged(self._algebra.apply(type(other).imp_strict, other, region), 1)

    def count(self, region: Region) -> int:
        """The number of points."""
        return Diagram(region, self._order).count()

    def random_point(self, region: Region) -> np.ndarray:
        """An extremal point of a region of true points that is not empty. It joins the sample."""
        self._list_true([point := self._lightest(self._paths(region), self._random_weights())])
        return point

    def heaviest_false_point(self, weights: Sequence[int]) -> np.ndarray:
        """A false point of the greatest weight."""
        return self._lightest(self._false_paths, [-weight for weight in weights])

    def sums(self, weights: Sequence[int], room: int = 0) -> np.ndarray:
        heaviest = self.heaviest_false_point(weights)
        if not (self.false == heaviest).all(axis=1).any():
            self.points = np.vstack((self.points, heaviest))
        return self.sums_at(self.points, weights, room)

    def find_uncovered(self, half_spaces: Sequence[HalfSpace]) -> None:
        """Try the points that are lightest for random mixtures of the half-spaces, and then the exact remainder."""
        elements = list(map(self.element, half_spaces))
        directions = np.array([[w / max(1, *map(abs, weights)) for w in weights] for weights, _, _ in half_spaces])
        mixtures = self._rng.dirichlet(np.ones(len(elements)), 2 * len(elements)) @ directions
        trials = [((64 * _RESOLUTION * mixture).astype(int) + self._random_weights()).tolist() for mixture in mixtures]
        found = [self._lightest(self._true_paths, weights) for weights in trials]
        if not (found := [point for point in found if not any(element(point) for element in elements)]):
            rest = reduce(self.without, (self.region(e.function.formula) for e in elements), self.true_region)
            if not rest.satisfiable():
                self.cover = elements
                return
            paths = self._paths(rest)
            found = [self._lightest(paths, weights) for weights in trials]
        self._list_true(found)

    def _list_true(self, found: Sequence[np.ndarray]) -> None:
        new = np.unique(found, axis=0)
        new = new[~np.isin(points.keys(new), points.keys(self.true))]
        self.points, self.size = np.vstack((self.true, new, self.false)), self.size + len(new)
        self.packed, self.isolation = points.to_rows(self.true), np.zeros(self.size, int)

    def _charged(self, region: Region, steps_per_node: int) -> Region:
        self.budget.charge(10 + steps_per_node * self._algebra.size(region))
        return region

    def _paths(self, region: Region) -> Diagram:
        return Diagram(self._charged(region, 3), self._order)

    def _lightest(self, paths: Diagram, weights: Sequence[int]) -> np.ndarray:
        self.budget.charge(25 * len(weights) + len(paths.graph.levels) // 50)
        found = paths.lightest(weights, 1)
        assert found is not None
        return found[1][0]

    def _random_weights(self) -> list[int]:
        """Weights with the signs of the problem, for which the lightest true point is an extremal one."""
        signs = [sign or self._rng.choice((-1, 1)) for sign in self.signs.values()]
        return (self._rng.integers(1, _RESOLUTION, len(signs)) * signs).tolist()
