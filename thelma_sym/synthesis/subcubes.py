"""Confining an element to a subcube, by a penalty for leaving it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from thelma_sym.analysis.symmetry import Literal
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names


def on_subcube(
    weights: Iterable[tuple[int, int]], threshold: int, cube: Sequence[Literal], names: Names
) -> ThresholdElement:
    """The element that fires where the literals of ``cube`` are on and a weighted sum reaches the threshold.

    ``weights`` are pairs of a variable's position and its weight. Each literal that is off costs more than the other
    variables ever have to spare.

    >>> print(on_subcube([(0, 1), (1, 1)], 1, [(2, 0)], ("a", "b", "c")))
    a + b - 2*c >= 1
    """
    all_weights = [0] * len(names)
    for i, weight in weights:
        all_weights[i] = weight
    for i, value in cube:
        threshold, all_weights[i] = threshold - all_weights[i] * value, 0
    penalty = max(0, sum(weight for weight in all_weights if weight > 0) - threshold) + 1
    for i, value in cube:
        all_weights[i] = penalty if value else -penalty
        threshold += penalty * value
    return ThresholdElement.from_integers(tuple(all_weights), threshold, names)
