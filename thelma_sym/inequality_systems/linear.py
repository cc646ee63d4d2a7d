"""Exact linear programs over the inequalities of a sample, whose rows join in as they are violated.

On a large program HiGHS proposes the optimal basis, which counts once its vertex and its dual have been solved for and
checked exactly. Otherwise the exact simplex method decides.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

import numpy as np

from thelma_sym._backend.lp import highs
from thelma_sym._backend.lp.simplex import Combination, Simplex
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.points import dot
from thelma_sym.inequality_systems.sample import Sample
from thelma_sym.realization.programs.separation import worst
from thelma_sym.realization.solver import EXACT_UNKNOWNS

_FLOAT_BITS = 900


class Optimum(NamedTuple):
    """The unknowns as numerators followed by their denominator; and whether the dual uses the row of a false point."""

    point: list[int]
    rests_on_false: bool


def minimize(
    sample: Sample, cost: Sequence[int], forms: Sequence[Sequence[int]], conditions: Sequence[Sequence[int]] = ()
) -> Optimum | None:
    """The unknowns z >= 0 of least cost, or None if there are none.

    A form is a list of coefficients of z, followed by a constant. ``forms`` has one for each weight, then one for the
    least sum at a true point, and one for the greatest sum at a false point. Each of ``conditions`` must be at least 0.
    """
    largest = [max(1, *map(abs, column)) for column in zip(*forms, *conditions)]
    kind = integer_type(len(forms) * max(largest))
    system, rows = _System(sample, np.array(forms, kind)), np.array(conditions, kind).reshape(-1, len(cost) + 1)
    if len(cost) > EXACT_UNKNOWNS and max(*largest, *cost).bit_length() < _FLOAT_BITS:
        proposer = _Scaled(cost, largest)
        rows = proposer.refine(np.concatenate((rows, system.wrong(proposer.point))), system.wrong)
        if proposer.is_solved:
            vertex = highs.exact_optimum(cost, rows[proposer.tight()], proposer.basic())
            if vertex and system.holds(vertex[0], conditions):
                return system.optimum(*vertex)
        elif highs.exact_refutation(rows[proposer.suspects()], proposer.basic()):
            return None
    simplex = Simplex(cost)
    while simplex.satisfy(rows):
        if not len(more := system.wrong(simplex.point)):
            return system.optimum(simplex.point, simplex.duals)
        rows = np.concatenate((rows, more))
    return None


class _System:
    """The rows of a sample in terms of the unknowns."""

    def __init__(self, sample: Sample, forms: np.ndarray) -> None:
        self.sample, self.forms = sample, forms
        self.entries = [(line, place, int(forms[line, place])) for line, place in np.argwhere(forms).tolist()]
        self.false_rows: set[tuple[int, ...]] = set()

    def wrong(self, point: list[int]) -> np.ndarray:
        """The rows with the least slack if any is violated, and else none."""
        (matrix, values), forms, evaluated = self.sample.listed, self.forms, [0] * len(self.forms)
        for line, place, entry in self.entries:
            evaluated[line] += entry * point[place]
        *weights, low, high = evaluated
        sums = dot(matrix, weights).astype(integer_type(sum(map(abs, evaluated))), copy=False)
        chosen = worst(np.where(values, sums - low, high - sums), max(32, len(point)))
        sides = matrix[chosen].astype(forms.dtype) @ forms[:-2]
        rows = np.where(values[chosen, None], sides - forms[-2], forms[-1] - sides)
        self.false_rows.update(map(tuple, rows[~values[chosen]].tolist()))
        return rows

    def holds(self, point: list[int], conditions: Sequence[Sequence[int]]) -> bool:
        return all(sum(map(mul, row, point)) >= 0 for row in conditions) and not len(self.wrong(point))

    def optimum(self, point: list[int], duals: Combination) -> Optimum:
        return Optimum(point, any(tuple(row) in self.false_rows for row, _ in duals))


class _Scaled(highs.Proposer):
    """HiGHS needs entries of about one size, and a positive factor on an unknown or on the cost changes no basis."""

    def __init__(self, cost: Sequence[int], largest: list[int]) -> None:
        scaled = np.array(cost, float) / np.array(largest[:-1], float)
        super().__init__(scaled / scaled.max())
        self.largest = largest

    def add(self, rows: np.ndarray) -> bool:
        if super().add(rows.astype(float) / np.array(self.largest, float)):
            top = max(self.largest) << 8
            self.point = [entry * top // size for entry, size in zip(self.point, self.largest)]
        return self.is_solved
