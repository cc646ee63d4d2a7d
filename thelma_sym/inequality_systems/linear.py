"""Linear programs over the inequalities of a sample. A row joins the program when a candidate violates it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from thelma_sym._backend.lp import most_violated
from thelma_sym._backend.lp.program import LEAST_BATCH, largest_entry
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.points import dot
from thelma_sym.inequality_systems.sample import Sample


def row_oracle(sample: Sample, forms: Sequence[Sequence[int]]) -> Callable[[list[int]], np.ndarray]:
    """The oracle of a program that asks for ``w.x >= low`` at each true point, and ``w.x <= high`` at each false one.

    ``forms`` expresses the weights, then low and then high, each by its coefficients of the unknowns and a constant.
    """
    largest = largest_entry(expressions := np.array(forms, object))
    expressions = expressions.astype(integer_type(len(forms) * largest))
    matrix, values = sample.listed

    def violated_rows(point: list[int]) -> np.ndarray:
        *weights, low, high = evaluated = dot(expressions, point, largest).tolist()
        sums = dot(matrix, weights).astype(integer_type(sum(map(abs, evaluated))), copy=False)
        chosen = most_violated(np.where(values, sums - low, high - sums), max(LEAST_BATCH, len(point)))
        sides = matrix[chosen].astype(expressions.dtype) @ expressions[:-2]
        return np.where(values[chosen, None], sides - expressions[-2], expressions[-1] - sides)

    return violated_rows
