"""Covering a function that is written with inequalities by products of one inequality and some literals.

Such a product is a threshold function. From an uncovered true point, Espresso's step *expand* (Brayton et al., 1984)
drops literals for as long as the product holds no false point. A set cover then chooses the fewest products for the
points that have been expanded so far. If those leave other points uncovered, these are expanded in turn.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from thelma_sym._backend.formula import Formula, sum_of_products
from thelma_sym._backend.set_cover import smallest_cover
from thelma_sym.analysis.symmetry import Literal
from thelma_sym.core.element import ThresholdElement
from thelma_sym.synthesis.operands import MAX_ATOMS, element_for, is_inequality
from thelma_sym.synthesis.subcubes import on_subcube
from thelma_sym.synthesis.wide import Region, Regions


class Implicants:
    """The products so far, and ``best``, the fewest that cover the function."""

    def __init__(self, formula: Formula, regions: Regions, rng: np.random.Generator) -> None:
        self.regions, self._rng = regions, rng
        self.best: dict[ThresholdElement, Region] = {}
        self._pool: dict[ThresholdElement, Region] = {}
        self._points: list[np.ndarray] = []
        self._inequalities: dict[ThresholdElement, Region] = {}  # each with the false points at which it holds
        written = [node for node in formula.nodes() if is_inequality(node)][:MAX_ATOMS]
        for element in dict.fromkeys(element_for(side, regions.names) for node in written for side in (node, ~node)):
            if element and all(sign * weight >= 0 for sign, weight in zip(regions.signs.values(), element.integers[0])):
                self._inequalities[element] = regions.both(regions.of(element.function.formula), regions.false)

    def search(self, most: int) -> None:
        """Improve ``best`` until the expanded points have no smaller cover. It has at most so many products."""
        regions, chosen = self.regions, []
        while self._inequalities and len(chosen) < (len(self.best) or most + 1):
            rest, cover = regions.without(regions.true, (self._pool[element] for element in chosen)), chosen
            while rest.satisfiable() and len(cover) <= most:
                point = regions.lightest(regions.paths(rest), regions.random_weights(self._rng).tolist())
                self._points.append(point)
                products = dict(self._expansions(point))
                if not products:
                    return
                self._pool |= products
                remainders = {element: regions.without(rest, [region]) for element, region in products.items()}
                cover.append(min(remainders, key=lambda element: remainders[element].sat_count(len(regions.names))))
                rest = remainders[cover[-1]]
            if len(cover) < (len(self.best) or most + 1):
                self.best = {element: self._pool[element] for element in cover}
            pool, matrix = list(self._pool), np.array(self._points)
            sets = np.array([element.fires(matrix) for element in pool])
            chosen = [pool[index] for index in smallest_cover(sets, regions.budget)]

    def _expansions(self, point: np.ndarray) -> Iterator[tuple[ThresholdElement, Region]]:
        """A product for each inequality that holds at the point. The literals of least weight are dropped first."""
        regions = self.regions
        for element, false_points in self._inequalities.items():
            if element.fires(point[None])[0]:
                weights, threshold = element.integers
                cube: list[Literal] = list(enumerate(point.tolist()))
                for literal in sorted(cube, key=lambda literal: (abs(weights[literal[0]]), -literal[0])):
                    larger = [other for other in cube if other != literal]
                    if not regions.both(
                        false_points, regions.of(sum_of_products([larger], regions.names))
                    ).satisfiable():
                        cube = larger
                # A literal against the sign of its variable only has to be assumed: the product then grows.
                assumed = {i: value for i, value in cube if regions.signs[i] == 1 - 2 * value}
                threshold -= sum(weights[i] * value for i, value in assumed.items())
                terms = [(i, weight) for i, weight in enumerate(weights) if i not in assumed]
                product = on_subcube(terms, threshold, [(i, on) for i, on in cube if i not in assumed], regions.names)
                yield product, self._pool[product] if product in self._pool else regions.of(product.function.formula)
