"""Exact linear programs over the inequalities of a sample, whose rows join in as they are violated."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from thelma_sym.kernel.numbers import integer_type
from thelma_sym.kernel.points import dot
from thelma_sym.kernel.simplex import Simplex
from thelma_sym.learning.sample import Sample
from thelma_sym.realization.program import worst


def minimize(
    sample: Sample, cost: Sequence[int], forms: Sequence[Sequence[int]], conditions: Sequence[Sequence[int]] = ()
) -> list[int] | None:
    """The unknowns z >= 0 of least cost, as numerators and their denominator; or None if there are none.

    A form is a list of coefficients of z, followed by a constant. ``forms`` has one for each weight, then one for the
    least sum at a true point, and one for the greatest sum at a false point. Each of ``conditions`` must be at least 0.
    """
    matrix, values = sample.listed
    kind = integer_type(sum(max(map(abs, form)) for form in (*forms, *conditions)))
    table, rows = np.array(forms, kind), np.array(conditions, kind).reshape(-1, len(cost) + 1)
    simplex, lines, places = Simplex(cost), *table.nonzero()
    while simplex.satisfy(rows):
        point, evaluated = simplex.point, [0] * len(forms)
        for line, place in zip(lines.tolist(), places.tolist()):
            evaluated[line] += forms[line][place] * point[place]
        *weights, low, high = evaluated
        sums = dot(matrix, weights).astype(integer_type(sum(map(abs, evaluated))), copy=False)
        chosen = worst(np.where(values, sums - low, high - sums), max(32, len(cost)))
        if not len(chosen):
            return point
        sides = matrix[chosen].astype(kind) @ table[:-2]
        rows = np.concatenate((rows, np.where(values[chosen, None], sides - table[-2], table[-1] - sides)))
    return None
