"""Covering a function that is written with inequalities, by elements that keep most of an inequality's weights.

From an uncovered true point, an element is made in two steps. *Expand* (as in Espresso: Brayton et al., 1984) starts
from the product of an inequality with all the literals of the point, and drops literals for as long as the product
holds no false point. The product is a threshold function, with a penalty for each literal that is off. *Lifting*
(Padberg, 1973) then lowers one penalty after another as far as the false points allow.

A set cover chooses the fewest elements for the points so far. If those leave other points uncovered, it goes on there.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend.formula import Formula, constant, sum_of_products
from thelma_sym._backend.set_cover import smallest_cover
from thelma_sym.core.element import ThresholdElement
from thelma_sym.synthesis.operands import MAX_ATOMS, element_for
from thelma_sym.synthesis.subcubes import on_subcube
from thelma_sym.synthesis.wide import SampledProblem

if TYPE_CHECKING:
    from oxidd.bdd import BDDFunction as Region


def lifted_covers(written: list[Formula], sample: SampledProblem, most: int) -> Iterator[list[ThresholdElement]]:
    """Ever smaller covers, of at most so many elements, until the points so far have no smaller one.

    An empty list is a pause between two steps.
    """
    sides = [side for node in written[:MAX_ATOMS] for side in (node, ~node)]
    sides += [constant(1)] if sides else []  # which gives products of literals alone
    inequalities: dict[ThresholdElement, Region] = {}  # each with the false points at which it holds
    for element in (element_for(side, sample.names) for side in sides):
        if element and all(sign * weight >= 0 for sign, weight in zip(sample.signs.values(), element.integers[0])):
            inequalities[element] = sample.both(sample.region(element.function.formula), sample.false_region)
    pool: dict[ThresholdElement, Region] = {}
    points: list[np.ndarray] = []
    cover: list[ThresholdElement] = []
    while len(cover) <= most:
        rest = reduce(sample.without, map(pool.__getitem__, cover), sample.true_region)
        while rest.satisfiable():
            yield []
            points.append(point := sample.random_point(rest))
            made = [_lifted(sample, *item, point) for item in inequalities.items() if item[0](point)]
            if not made or len(cover) > 2 * most:
                return
            pool |= {element: sample.region(element.function.formula) for element in made if element not in pool}
            remainders = {element: sample.without(rest, pool[element]) for element in made}
            cover.append(min(made, key=lambda element: sample.count(remainders[element])))
            rest = remainders[cover[-1]]
        if len(cover) <= most:
            most = len(cover) - 1
            yield cover
        elements, sets = list(pool), np.array([element.fires(np.array(points)) for element in pool])
        cover = [elements[index] for index in smallest_cover(sets, sample.budget)]


def _lifted(
    sample: SampledProblem, inequality: ThresholdElement, false_points: Region, point: np.ndarray
) -> ThresholdElement:
    """The element for an inequality that holds at a true point. The literals of least weight are dropped first."""
    original, threshold = inequality.integers
    cube = sorted(enumerate(point.tolist()), key=lambda literal: (abs(original[literal[0]]), -literal[0]))
    for literal in cube[:]:
        larger = [other for other in cube if other != literal]
        if not sample.both(false_points, sample.region(sum_of_products([larger], sample.names))).satisfiable():
            cube = larger
    start, threshold = on_subcube(enumerate(original), threshold, cube, sample.names).integers
    weights = list(start)
    for i, value in cube:
        # The heaviest false point at which the literal is off; a reward for that outweighs all else.
        direction, rewarded = 1 - 2 * value, weights[:]
        rewarded[i] = direction * (sum(map(abs, weights)) + 1)
        heaviest = sample.heaviest_false_point(rewarded).tolist()
        slack = threshold - 1 - sum(weight * x for weight, x in zip(weights, heaviest))
        weights[i] += direction * slack
        threshold -= value * slack
    return ThresholdElement.from_integers(tuple(weights), threshold, sample.names)
