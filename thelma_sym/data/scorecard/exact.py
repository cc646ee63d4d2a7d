"""The exact end of the search: integer weights for the proposed terms, or a forbidden structure.

A structure that some other term unbalances asks for that term. So the loop ends with an exact verdict even if floating
point proposed nothing at all.
"""

from __future__ import annotations

from contextlib import suppress

import numpy as np

from thelma_sym.core import PartialFunction, ThresholdElement
from thelma_sym.data.scorecard.boxes import Layout, grouped
from thelma_sym.data.scorecard.search import require_few
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize
from thelma_sym.realization.weights import minimal_element

_FEW = 40  # terms, up to which exact arithmetic also prunes them and seeks the least weights
_BUDGET = 300  # for the search for the least weights


def settled(layout: Layout, terms: list[int], is_pruned: bool) -> tuple[list[int], ThresholdElement] | dict[int, int]:
    """In exact arithmetic: these terms, with more if need be, and their weights; or a structure that no term breaks."""
    while True:
        matrix, answer = _realized(layout, terms)
        if isinstance(answer, ThresholdElement):
            break
        times, is_pruned = {}, False
        imbalance = np.zeros(layout.size + 1, object)
        for side, sign in ((answer.true_points, 1), (answer.false_points, -1)):
            for point, count in side.items():
                box = int(((matrix == point).all(axis=1) & (layout.is_positive == (sign > 0))).argmax())
                times[box] = count
                imbalance[layout.levels[:, box] + 1] += sign * count
        sums = imbalance.cumsum()
        if not (imbalance := abs(sums[layout.end] - sums[:-1])).any():
            return times
        terms = sorted([*terms, int(imbalance.argmax())])
        require_few(len(terms))
    for term in () if is_pruned or len(terms) > _FEW else terms:
        fewer = [other for other in terms if other != term]
        if isinstance((trial := _realized(layout, fewer))[1], ThresholdElement):
            terms, matrix, answer = fewer, trial[0], trial[1]
    if len(terms) <= _FEW:
        with suppress(LimitExceeded):
            answer = minimal_element(_function(layout, matrix), budget=_BUDGET)
    assert isinstance(answer, ThresholdElement)
    return terms, answer


def _realized(layout: Layout, terms: list[int]) -> tuple[np.ndarray, ThresholdElement | Obstruction]:
    matrix = np.empty((len(layout.is_positive), len(terms)), np.uint8)
    for i, term in enumerate(terms):
        matrix[:, i] = layout.holds([term], layout.levels)[0]
    box = grouped(matrix.T)[1]
    if len(both := np.intersect1d(box[layout.is_positive], box[~layout.is_positive])):
        point = tuple(matrix[(box == both[0]).argmax()].tolist())
        return matrix, Obstruction([point], [point])
    return matrix, realize(_function(layout, matrix))


def _function(layout: Layout, matrix: np.ndarray) -> PartialFunction:
    return PartialFunction.from_points(matrix[layout.is_positive], matrix[~layout.is_positive])
