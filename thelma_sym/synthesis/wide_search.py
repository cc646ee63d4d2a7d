"""The search for a function that has too many inputs for a table, on its decision diagrams.

The lower bound comes from a sample of the points, which grows by the points that defeat each attempt at a cover. That
finds a cover too if the elements have small weights. Large weights are better taken from the inequalities that the
function is written with. So the first cover is by their products with literals, and then all that the products with
large weights leave is covered anew, from a sample.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.synthesis.exchanges import FormulaExchanges
from thelma_sym.synthesis.implicants import Implicants
from thelma_sym.synthesis.lower_bound import LowerBound
from thelma_sym.synthesis.problem import Classes
from thelma_sym.synthesis.wide import Regions, SampledProblem

#: Each stage may work in proportion to the diagram, and gets the usual work for every so many nodes.
_NODES_PER_WORK = 2000
#: The true points that a sample starts with.
_FIRST_SAMPLE = 64


class WideSearch:
    """The stages of the search. ``lower`` has the bound."""

    def __init__(self, f: Function, classes: Classes, rng: np.random.Generator, budget: Budget) -> None:
        self._f, self._rng, self._budget = f, rng, budget
        self._exchanges = FormulaExchanges(f.sides[1], classes, rng, budget)
        self.regions = regions = Regions(f, budget)
        self._sample = SampledProblem(regions, regions.true, _FIRST_SAMPLE, self._exchanges, rng)
        self.lower = LowerBound(self._sample, rng)
        #: The factor on the work of a stage.
        self.scale = max(1, regions.false.node_count() / _NODES_PER_WORK)

    def by_implicants(self, most: int, first_work: float, work: float) -> Iterator[list[ThresholdElement]]:
        """Ever smaller covers, of at most so many elements."""
        regions = self.regions
        implicants = Implicants(self._f.sides[0].formula, regions, self._rng)
        with self._budget.allowing(first_work * self.scale):
            implicants.search(most)
        yield list(implicants.best)
        # A diagram of more than n**2 nodes is the sign of large weights.
        kept = {
            element: region for element, region in implicants.best.items() if region.node_count() > self._f.arity**2
        }
        if kept and (rest := regions.without(regions.true, kept.values())).satisfiable():
            sample = SampledProblem(regions, rest, _FIRST_SAMPLE // 4, self._exchanges, self._rng)
            lower, room = LowerBound(sample, self._rng), len(implicants.best) - len(kept)
            for cover in self._colourings(sample, lower, work, lambda: lower.bound < room):
                yield cover and [*kept, *cover]

    def by_colouring(self, work: float) -> Iterator[list[ThresholdElement]]:
        """Raise the bound, with a pause after each step. If a cover meets the bound, that comes last."""
        return self._colourings(self._sample, self.lower, work, lambda: True)

    def _colourings(
        self, sample: SampledProblem, lower: LowerBound, work: float, is_worthwhile: Callable[[], bool]
    ) -> Iterator[list[ThresholdElement]]:
        left = work * self.scale
        while left > 0 and not sample.cover and is_worthwhile():
            before = self._budget.spent
            with self._budget.allowing(left):
                lower.try_colouring()
            left -= self._budget.spent - before
            yield sample.cover
