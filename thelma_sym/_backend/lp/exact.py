"""Exact linear algebra by flint, and with it the confirmation of what floating point proposes.

A proposal is only a choice of rows and columns. The numbers are computed here, and checked against the definition of
an optimum or a refutation, so a wrong proposal costs time and nothing else.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd, lcm

import numpy as np

from thelma_sym._backend.lp.program import Combination, largest_entry
from thelma_sym._backend.points import dot


def solution(matrix: np.ndarray, sides: Sequence[int]) -> list[int] | None:
    """The numerators of the x with ``matrix.x = sides``, then their positive denominator; None if it is singular.

    >>> solution(np.array([[2, 1], [1, 2]]), [1, 0])
    [2, -1, 3]
    """
    from flint import fmpz_mat

    if not len(sides):
        return [1]
    try:
        numerators, denominator = fmpz_mat(matrix.tolist()).solve(fmpz_mat(len(sides), 1, list(sides))).numer_denom()
    except ZeroDivisionError:
        return None
    return [*map(int, numerators.entries()), int(denominator)]


def null_vector(matrix: np.ndarray) -> list[int] | None:
    """An x with ``matrix.x = 0``, with no common factor and with a positive entry; None if only 0 solves that.

    >>> null_vector(np.array([[2, -1, 0], [0, 1, -2]]))
    [1, 2, 1]
    """
    from flint import fmpz_mat

    height, width = matrix.shape
    # Solving a square system is several times quicker than a null space. The denominator is the missing last entry.
    vector = solution(matrix[:, :-1], (-matrix[:, -1]).tolist()) if width == height + 1 else None
    if vector is None:
        kernel, nullity = fmpz_mat(height, width, matrix.ravel().tolist()).nullspace()
        if not nullity:
            return None
        vector = [int(kernel[i, 0]) for i in range(width)]
    divisor = gcd(*vector) * (1 if max(vector) > 0 else -1)
    return [entry // divisor for entry in vector]


def confirmed_refutation(rows: np.ndarray, cancelled: np.ndarray) -> Combination | None:
    """The refutation by rows in standard form whose sum is 0 in the ``cancelled`` columns, if there is one."""
    if not len(rows) or (multipliers := null_vector(rows[:, cancelled].T)) is None:
        return None
    *coefficients, constant = dot(rows.T, multipliers, largest_entry(rows)).tolist()
    if min(multipliers) < 0 or constant >= 0 or max(coefficients, default=0) > 0:
        return None
    return [(row, times) for row, times in zip(rows.tolist(), multipliers) if times]


def confirmed_optimum(cost: Sequence[int], rows: np.ndarray, basic: np.ndarray) -> tuple[list[int], Combination] | None:
    """The vertex at which the rows bind and only the ``basic`` unknowns are not 0, and its duals.

    The rows are in standard form. The result is None unless that vertex is the optimum under these rows.
    """
    if len(rows) != len(basic):
        return None
    primal = solution(rows[:, basic], (-rows[:, -1]).tolist())
    dual = solution(rows[:, basic].T, [cost[j] for j in basic])
    if primal is None or dual is None or min(*primal, *dual) < 0:
        return None
    denominator = lcm(primal[-1], dual[-1])
    values, multipliers = ([x * (denominator // found[-1]) for x in found[:-1]] for found in (primal, dual))
    coefficients = dot(rows.T, multipliers, largest_entry(rows)).tolist()
    if any(coefficient > denominator * price for coefficient, price in zip(coefficients, cost)):
        return None
    value_of = dict(zip(basic.tolist(), values))
    point = [value_of.get(j, 0) for j in range(len(cost))] + [denominator]
    return point, [(row, times) for row, times in zip(rows.tolist(), multipliers) if times]
