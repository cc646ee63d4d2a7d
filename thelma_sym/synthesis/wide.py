"""The covering problem of a function that has too many inputs for a table.

Only a sample of its points is listed. What is impossible for those is impossible for the function, so they give lower
bounds. Decision diagrams add the points that matter, each by a shortest path: for any weights, the heaviest false
point; and for any half-spaces, true points that they leave uncovered. A *region* is the diagram of a set of points.

Elements with large weights come from the inequalities that the function is written with. From an uncovered true point,
one is made in two steps. *Expand* (as in Espresso: Brayton et al., 1984) starts from the product of an inequality with
all the literals of the point, and drops literals for as long as the product holds no false point. The product is a
threshold function, with a penalty for each literal that is off. *Lifting* (Padberg, 1973) then lowers one penalty after
another as far as the false points allow.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend import points
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.diagrams.building import Diagrams
from thelma_sym._backend.diagrams.form import Diagram, diagram_of
from thelma_sym._backend.formula import Formula, constant, sum_of_products
from thelma_sym._backend.set_cover import smallest_cover
from thelma_sym.analysis.unateness import polarity
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.synthesis.classical import on_subcube
from thelma_sym.synthesis.exchanges import FormulaExchanges
from thelma_sym.synthesis.operands import MAX_ATOMS, element_for, negation
from thelma_sym.synthesis.problem import Classes, HalfSpace, Problem, single_literals

if TYPE_CHECKING:
    from oxidd.bdd import BDDFunction as Region

#: Random weights are at most this large, which makes ties rare.
_RESOLUTION = 1 << 16
#: A sample starts with the lightest true points for so many random weights.
_FIRST_SAMPLE = 32
#: The sign of a weight is opposite to the polarity of the false points in its variable. If that is binate, it is free.
_SIGN_BY_POLARITY = {-1: 1, 0: 1, 1: -1, None: 0}


class SampledProblem(Problem):
    """A problem whose lists of points grow. Each half-space that it makes is right for all the false points."""

    def __init__(self, f: Function, classes: Classes, rng: np.random.Generator, budget: Budget) -> None:
        true, false = f.sides[0], negation(f).sides[0]
        signs = {i: _SIGN_BY_POLARITY[polarity(false, name)] for i, name in enumerate(f.names)}
        kind_of = {i: kind for kind, literals in enumerate(classes) for i, _ in literals}
        kinds = np.array([kind_of[i] for i in range(f.arity)])
        nothing, exchanges = np.zeros((0, f.arity), np.uint8), FormulaExchanges(false, kinds, rng, budget)
        super().__init__(f.names, single_literals(f.arity), signs, nothing, nothing, budget, exchanges)
        self._rng, self._order = rng, (diagram_of(false.formula, f.names) if f.is_tabular else false.form).order
        self._algebra = Diagrams([f.names[i] for i in self._order])
        self._true_region, self._false_region = self._region(true.formula), self._region(false.formula)
        self.node_count = self._algebra.size(self._false_region)
        self._true_paths, self._false_paths = self._paths(self._true_region), self._paths(self._false_region)
        self._list_true([self._lightest(self._true_paths, self._random_weights()) for _ in range(_FIRST_SAMPLE)])
        #: Elements that were found to cover all the true points, if any.
        self.cover: list[ThresholdElement] = []

    def sums(self, weights: Sequence[int], room: int = 0) -> np.ndarray:
        heaviest = self._lightest(self._false_paths, [-weight for weight in weights])
        if not (self.points[self.size :] == heaviest).all(axis=1).any():
            self.points = np.vstack((self.points, heaviest))
        return super().sums(weights, room)

    def find_uncovered(self, half_spaces: Sequence[HalfSpace]) -> None:
        """Try the points that are lightest for random mixtures of the half-spaces, and then the exact remainder."""
        elements = list(map(self.element, half_spaces))
        directions = np.array([[w / max(1, *map(abs, weights)) for w in weights] for weights, _, _ in half_spaces])
        mixtures = self._rng.dirichlet(np.ones(len(elements)), 2 * len(elements)) @ directions
        trials = [((64 * _RESOLUTION * mixture).astype(int) + self._random_weights()).tolist() for mixture in mixtures]
        found = [self._lightest(self._true_paths, weights) for weights in trials]
        if not (found := [point for point in found if not any(element(point) for element in elements)]):
            rest = self._without(self._true_region, (self._region(element.function.formula) for element in elements))
            if not rest.satisfiable():
                self.cover = elements
                return
            paths = self._paths(rest)
            found = [self._lightest(paths, weights) for weights in trials]
        self._list_true(found)

    def lifted_covers(self, written: list[Formula], most: int) -> Iterator[list[ThresholdElement]]:
        """Ever smaller covers by at most so many lifted inequalities. An empty list is a pause between two steps.

        A true point that is uncovered becomes a *seed*. Each inequality that holds there is lifted into the *pool*, and
        the best of them joins the cover. Once that is complete, a set cover chooses the fewest elements of the pool
        that hold all seeds, and completing starts again from those. It ends when they are too many.
        """
        sides = [side for node in written[:MAX_ATOMS] for side in (node, ~node)]
        sides += [constant(1)] if sides else []  # which gives products of literals alone
        inequalities: dict[ThresholdElement, Region] = {}  # each with the false points at which it holds
        for element in (element_for(side, self.names) for side in sides):
            if element and all(sign * weight >= 0 for sign, weight in zip(self.signs.values(), element.integers[0])):
                inequalities[element] = self._within(self._false_region, element.function.formula)
        pool: dict[ThresholdElement, Region] = {}
        seeds: list[np.ndarray] = []
        cover: list[ThresholdElement] = []
        while len(cover) <= most:
            rest = self._without(self._true_region, map(pool.__getitem__, cover))
            while rest.satisfiable():
                yield []
                seeds.append(seed := self._lightest(self._paths(rest), self._random_weights()))
                self._list_true([seed])
                made = [self._lifted(*item, seed) for item in inequalities.items() if item[0](seed)]
                if not made or len(cover) > 2 * most:
                    return
                pool |= {element: self._region(element.function.formula) for element in made if element not in pool}
                remainders = {element: self._without(rest, [pool[element]]) for element in made}
                cover.append(min(made, key=lambda element: Diagram(remainders[element], self._order).count()))
                rest = remainders[cover[-1]]
            if len(cover) <= most:
                most = len(cover) - 1
                yield cover
            elements, sets = list(pool), np.array([element.fires(np.array(seeds)) for element in pool])
            cover = [elements[index] for index in smallest_cover(sets, self.budget)]

    def _lifted(self, inequality: ThresholdElement, false_points: Region, point: np.ndarray) -> ThresholdElement:
        """The element for an inequality that holds at a true point. The literals of least weight are dropped first."""
        original, threshold = inequality.integers
        cube = sorted(enumerate(point.tolist()), key=lambda literal: (abs(original[literal[0]]), -literal[0]))
        for literal in cube[:]:
            larger = [other for other in cube if other != literal]
            if not self._within(false_points, sum_of_products([larger], self.names)).satisfiable():
                cube = larger
        start, threshold = on_subcube(enumerate(original), threshold, cube, self.names).integers
        weights = list(start)
        for i, value in cube:
            # The heaviest false point at which the literal is off; a reward for that outweighs all else.
            direction, costs = 1 - 2 * value, [-weight for weight in weights]
            costs[i] = -direction * (sum(map(abs, weights)) + 1)
            heaviest = self._lightest(self._false_paths, costs).tolist()
            slack = threshold - 1 - sum(weight * x for weight, x in zip(weights, heaviest))
            weights[i] += direction * slack
            threshold -= value * slack
        return ThresholdElement.from_integers(tuple(weights), threshold, self.names)

    def _region(self, formula: Formula) -> Region:
        return self._charged(self._algebra.evaluate(formula), 3)

    def _within(self, region: Region, formula: Formula) -> Region:
        return self._charged(self._algebra.apply(operator.and_, region, self._region(formula)), 1)

    def _without(self, region: Region, others: Iterable[Region]) -> Region:
        for other in others:
            region = self._charged(self._algebra.apply(type(other).imp_strict, other, region), 1)
        return region

    def _list_true(self, found: Sequence[np.ndarray]) -> None:
        new = np.unique(found, axis=0)
        new = new[~np.isin(points.keys(new), points.keys(self.true))]
        self.points, self.size = np.vstack((self.true, new, self.points[self.size :])), self.size + len(new)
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
