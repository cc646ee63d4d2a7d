"""The separation program of a decision diagram.

The true point that a candidate weighs least, and the false point that it weighs most, are a shortest and a longest
path. Symmetric variables share an unknown, so the size of the program follows the kinds of variable.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from thelma_sym._backend.lp import Combination
from thelma_sym._backend.points import dot
from thelma_sym.analysis.shift_order import Ranking, broken_link
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.regular import RegularProgram
from thelma_sym.realization.programs.separation import separation_rows


class DiagramProgram(RegularProgram):
    """Rows come from paths in the diagram as candidates call for them."""

    def __init__(self, names: Names, ranking: Ranking, diagram: Any) -> None:
        super().__init__(names, ranking)
        self.diagram, self.is_explicit = diagram, False

    def _nearest(self, weights: Sequence[int], variants: bool) -> tuple[tuple[int, np.ndarray], tuple[int, np.ndarray]]:
        signed = self.signed_weights(weights)
        true, false = (
            self.diagram.lightest(signed, 1, variants),
            self.diagram.lightest([-w for w in signed], 0, variants),
        )
        assert true and false
        return true, false

    def _rows_near(self, weights: Sequence[int]) -> np.ndarray:
        (_, true), (_, false) = self._nearest(weights, True)
        literals = (np.concatenate((true, false)) == np.array(self.ranking.active, np.uint8))[:, self.ranking.order]
        profiles = literals.cumsum(axis=1, dtype=np.int32)[:, [end - 1 for end in self.ranking.ends]]
        return np.unique(separation_rows(profiles, np.arange(len(profiles)) < len(true)), axis=0)

    def first_rows(self) -> np.ndarray:
        shift = max(0, max(self.ranking.strengths, default=0).bit_length() - 40)
        return self._rows_near([(strength >> shift) + 1 for strength in self.ranking.strengths])

    def violated_rows(self, point: list[int]) -> np.ndarray:
        rows = self._rows_near(self.weights(point[:-1]))
        return rows[dot(rows, point, self.largest) < 0]

    def element(self, weights: Sequence[int]) -> ThresholdElement | None:
        (lowest_true, _), (highest_false, _) = self._nearest(weights, False)
        if lowest_true + highest_false <= 0:
            return None
        return ThresholdElement.from_integers(tuple(self.signed_weights(weights)), 1 - highest_false, self.names)

    def obstruction(self, refutation: Combination) -> Obstruction:
        # Testing regularity takes a pass over the diagram for each variable, so it waits until there is no element.
        for place in reversed(range(len(self.names))):
            if (obstruction := broken_link(self.diagram, self.ranking.link(place), self.names)) is not None:
                return obstruction
        return super().obstruction(refutation)
