"""The exact answer for some boxes: terms with integer weights that separate them, or a forbidden structure.

Floating point proposes terms, and :func:`realize` decides whether they suffice. If not, its obstruction balances on
those terms. Either it balances on every other term too and is a forbidden structure, or it names a term to add. So the
loop ends with an exact verdict even if floating point proposed nothing at all.
"""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym.core import PartialFunction, ThresholdElement
from thelma_sym.data.encoding import grouped
from thelma_sym.data.scorecard.dual import minimal_structure
from thelma_sym.data.scorecard.separating import SeparatingSearch, require_few
from thelma_sym.data.scorecard.training import Boxes
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize
from thelma_sym.realization.weights import minimal_element

#: A forbidden structure, as the multiplicity of each of its boxes.
Multiplicities: TypeAlias = dict[int, int]

#: If so many terms do not separate the boxes, it is time to ask the dual program whether any number would.
_TERMS_BEFORE_DUAL = 48
#: Up to so many terms, exact arithmetic also seeks the least weights, with this budget.
_FEW_TERMS, _MINIMAL_BUDGET = 40, 300


class Separation(NamedTuple):
    """Terms whose weights add up to at least the threshold on the positive boxes, and on no others."""

    terms: list[int]
    weights: tuple[int, ...]
    threshold: int


def separate(boxes: Boxes, effort: float, seed: int, budget: Budget) -> Separation | Multiplicities:
    """Few terms that separate the boxes, with small weights; or a structure that shows that no terms do."""
    if boxes.is_positive.all() or not boxes.is_positive.any():
        return Separation([], (), int(not boxes.is_positive.any()))
    # The boxes are sorted by their levels, so two that differ only in their class are neighbours.
    if (is_twin := (boxes.levels[:, 1:] == boxes.levels[:, :-1]).all(axis=0)).any():
        return {int(is_twin.argmax()): 1, int(is_twin.argmax()) + 1: 1}
    search = SeparatingSearch(boxes, seed, budget)
    if not (is_found := search.grow(_TERMS_BEFORE_DUAL)):
        if structure := minimal_structure(boxes.levels, boxes.is_positive, budget):
            return structure
        is_found = search.grow()
    if is_found:
        search.reduce(effort)
    return _decided(boxes, sorted(search.best.terms))


def _decided(boxes: Boxes, terms: list[int]) -> Separation | Multiplicities:
    """In exact arithmetic: these terms, with more if need be, and their weights; or a structure that no term breaks."""
    while isinstance(answer := _realized(boxes, terms), dict):
        # The imbalance of a term is the sum of the balances of the levels on which it holds.
        balances = np.zeros(boxes.size + 1, object)
        for box, times in answer.items():
            balances[boxes.levels[:, box] + 1] += times if boxes.is_positive[box] else -times
        below = balances.cumsum()
        if not (imbalances := abs(below[boxes.end] - below[:-1])).any():
            return answer
        terms = sorted([*terms, int(imbalances.argmax())])
        require_few(len(terms))
    if len(terms) <= _FEW_TERMS:
        with suppress(LimitExceeded):
            least = minimal_element(_function(boxes, _points(boxes, terms)), budget=_MINIMAL_BUDGET)
            answer = cast(ThresholdElement, least)
    return Separation(terms, *answer.integers)


def _realized(boxes: Boxes, terms: list[int]) -> ThresholdElement | Multiplicities:
    """The element that separates the boxes by these terms, or boxes that balance on these terms."""
    points = _points(boxes, terms)
    group = grouped(points.T, len(points))[1]
    sides = np.flatnonzero(boxes.is_positive), np.flatnonzero(~boxes.is_positive)
    both, *firsts = np.intersect1d(group[sides[0]], group[sides[1]], return_indices=True)
    if len(both):
        return {int(side[first[0]]): 1 for side, first in zip(sides, firsts)}
    if not isinstance(answer := realize(_function(boxes, points)), Obstruction):
        return answer
    multiplicities = {**answer.true_points, **answer.false_points}
    return {int((points == point).all(axis=1).argmax()): times for point, times in multiplicities.items()}


def _points(boxes: Boxes, terms: list[int]) -> np.ndarray:
    return np.ascontiguousarray(boxes.holds(terms, boxes.levels).T, np.uint8)


def _function(boxes: Boxes, points: np.ndarray) -> PartialFunction:
    return PartialFunction.from_points(points[boxes.is_positive], points[~boxes.is_positive])
