"""The separation program of a decision diagram.

The true point that a candidate weighs least, and the false point that it weighs most, are a shortest and a longest
path. Symmetric variables share an unknown, so the size of the program follows the kinds of variable.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from thelma_sym._backend.diagrams.form import Diagram
from thelma_sym._backend.diagrams.graph import Graph
from thelma_sym._backend.lp import Combination
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.points import dot
from thelma_sym.analysis.shift_order import Ranking, broken_link
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.regular import RegularProgram
from thelma_sym.realization.programs.separation import separation_rows

#: The first candidate is the Chow parameters, cut to this many bits so that its paths are found in int64.
_FIRST_BITS = 40


class PathProgram(RegularProgram):
    """Rows come from paths as candidates call for them. A variable weighs its group's weight times its own size."""

    def __init__(self, names: Names, ranking: Ranking, paths: Diagram | Graph, sizes: Sequence[int] = ()) -> None:
        super().__init__(names, ranking)
        self._paths, self._sizes, self.is_explicit = paths, sizes or [1] * len(names), False
        self._ranked_sizes = np.array([self._sizes[i] for i in ranking.order], integer_type(self.feature_sum))
        self._last_of_groups = [end - 1 for end in ranking.ends]
        self.cost = [*self._ranked_sizes.cumsum()[self._last_of_groups].tolist(), 0]

    @property
    def feature_sum(self) -> int:
        return sum(self._sizes)

    def signed_weights(self, weights: Sequence[int]) -> list[int]:
        return [weight * size for weight, size in zip(super().signed_weights(weights), self._sizes)]

    def first_rows(self) -> np.ndarray:
        shift = max(0, max(self.ranking.strengths, default=0).bit_length() - _FIRST_BITS)
        return self._rows_near([(strength >> shift) + 1 for strength in self.ranking.strengths])

    def violated_rows(self, point: list[int]) -> np.ndarray:
        rows = self._rows_near(self.weights(point[:-1]))
        return rows[dot(rows, point, self.feature_sum) < 0]

    def element(self, weights: Sequence[int]) -> ThresholdElement | None:
        (lowest_true, _), (negated_highest_false, _) = self._nearest(weights, variants=False)
        if lowest_true + negated_highest_false <= 0:
            return None
        return ThresholdElement.from_integers(
            tuple(self.signed_weights(weights)), 1 - negated_highest_false, self.names
        )

    def _nearest(self, weights: Sequence[int], variants: bool) -> tuple[tuple[int, np.ndarray], tuple[int, np.ndarray]]:
        signed = self.signed_weights(weights)
        true = self._paths.lightest(signed, 1, variants)
        false = self._paths.lightest([-weight for weight in signed], 0, variants)
        assert true and false, "the function is not constant"
        return true, false

    def _rows_near(self, weights: Sequence[int]) -> np.ndarray:
        """The distinct rows of the lightest true points and the heaviest false points."""
        (_, true), (_, false) = self._nearest(weights, variants=True)
        is_on = (np.concatenate((true, false)) == np.array(self.ranking.active, np.uint8))[:, self.ranking.order]
        counts = (is_on * self._ranked_sizes).cumsum(axis=1)[:, self._last_of_groups]
        rows = separation_rows(counts, np.arange(len(counts)) < len(true))
        return rows if rows.dtype == object else np.unique(rows, axis=0)


class DiagramProgram(PathProgram):
    """The program of the whole diagram of a function."""

    def __init__(self, names: Names, ranking: Ranking, diagram: Diagram) -> None:
        super().__init__(names, ranking, diagram)
        self.diagram = diagram

    def obstruction(self, refutation: Combination) -> Obstruction:
        # Testing regularity takes a pass over the diagram for each variable, so it waits until there is no element.
        trade = irregularity(self.diagram, self.ranking, self.ranking.order, self.names)
        return super().obstruction(refutation) if trade is None else trade


def irregularity(diagram: Diagram, ranking: Ranking, variables: Sequence[int], names: Names) -> Obstruction | None:
    """The trade that arises if a shift down raises the function, among these variables in the order of the ranking."""
    for rank in reversed(range(len(variables))):
        link = {i: ranking.active[i] ^ is_weaker for is_weaker, i in enumerate(variables[rank : rank + 2])}
        if (trade := broken_link(diagram, link, names)) is not None:
            return trade
    return None
