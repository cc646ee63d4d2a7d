"""Exact linear algebra by flint, and with it the confirmation of what floating point proposes.

A proposal is only a choice of rows and columns. The numbers are computed here, and checked against the definition of
an optimum or a refutation, so a wrong proposal costs time and nothing else.
"""

from __future__ import annotations

from fractions import Fraction
from math import gcd, lcm, log

import numpy as np

from thelma_sym._backend.lp.program import Optimum, Program, Refutation, combination_of, largest_entry
from thelma_sym._backend.points import dot

#: flint solves for up to so many unknowns. On 2,000 its one call would hold back Ctrl-C for over 4 seconds.
_FLINT_UNKNOWNS = 600
#: The bits that one step of iterative refinement gains, well within the precision of a float.
_STEP_BITS = 16


def solution(matrix: np.ndarray, sides: list[int]) -> list[int] | None:
    """The numerators of the x with ``matrix.x = sides``, then their positive denominator; None if it is singular.

    >>> solution(np.array([[2, 1], [1, 2]]), [1, 0])
    [2, -1, 3]
    """
    from flint import fmpz_mat

    try:
        numerators, denominator = fmpz_mat(matrix.tolist()).solve(fmpz_mat(len(sides), 1, sides)).numer_denom()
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
    vector = _refined_null_vector(matrix) if width > _FLINT_UNKNOWNS and largest_entry(matrix) == 1 else None
    if vector is None and width == height + 1:
        # Solving a square system is several times quicker than a null space. The denominator is the last entry.
        vector = solution(matrix[:, :-1], (-matrix[:, -1]).tolist())
    if vector is None:
        kernel, nullity = fmpz_mat(height, width, matrix.ravel().tolist()).nullspace()
        if not nullity:
            return None
        vector = [int(kernel[i, 0]) for i in range(width)]
    divisor = gcd(*vector) * (1 if max(vector) > 0 else -1)
    return [entry // divisor for entry in vector]


def _refined_null_vector(matrix: np.ndarray) -> list[int] | None:
    """The same by iterative refinement (Wan, 2006), checked in integers; or None if floats are too coarse."""
    columns, residual = matrix[:, :-1].astype(float), -matrix[:, -1].astype(float)
    sign, log_determinant = np.linalg.slogdet(gram := columns.T @ columns)
    if sign <= 0:
        return None
    # The common denominator is at most the root of that determinant, and twice its bits identify each fraction.
    steps, inverse = int(log_determinant / log(2) / _STEP_BITS) + 4, np.linalg.inv(gram) @ columns.T
    scaled, scale = np.zeros(len(gram), object), 1 << (steps * _STEP_BITS)
    for _ in range(steps):
        digits = (inverse @ residual * 2**_STEP_BITS).round()
        if not abs(digits).max() < 2**40:  # below this, the residual is exact in floating point
            return None
        residual = residual * 2**_STEP_BITS - columns @ digits
        scaled = (scaled << _STEP_BITS) + digits.astype(np.int64).astype(object)
    denominator, largest = 1, 2 << int(log_determinant / log(4) + 1)
    for entry in scaled:
        denominator *= Fraction(entry * denominator, scale).limit_denominator(largest // denominator).denominator
    vector = [*((scaled * denominator + scale // 2) // scale), denominator]
    return None if dot(matrix, vector).any() else vector


def confirmed_refutation(program: Program, rows: np.ndarray, cancelled: np.ndarray) -> Refutation | None:
    """The refutation by these rows whose sum is 0 in the ``cancelled`` columns of the standard form, if any."""
    columns = program.standard_rows(rows).T
    if not len(rows) or (multipliers := null_vector(columns[cancelled])) is None:
        return None
    *coefficients, constant = dot(columns, multipliers, largest_entry(rows)).tolist()
    if min(multipliers) < 0 or constant >= 0 or max(coefficients, default=0) > 0:
        return None
    return Refutation(combination_of(rows, multipliers))


def confirmed_optimum(program: Program, rows: np.ndarray, basic: np.ndarray) -> Optimum | None:
    """The vertex at which these rows bind, if it is the optimum under them.

    Of the unknowns of the standard form, only the ``basic`` ones may differ from 0.
    """
    if len(rows) != len(basic):
        return None
    cost, columns = program.standard_cost(), program.standard_rows(rows).T
    primal = solution(columns[basic].T, (-columns[-1]).tolist())
    dual = solution(columns[basic], [cost[j] for j in basic])
    if primal is None or dual is None or min(*primal, *dual) < 0:
        return None
    denominator = lcm(primal[-1], dual[-1])
    values, multipliers = ([x * (denominator // found[-1]) for x in found[:-1]] for found in (primal, dual))
    coefficients = dot(columns, multipliers, largest_entry(rows)).tolist()
    if any(coefficient > denominator * price for coefficient, price in zip(coefficients, cost)):
        return None
    value_of = dict(zip(basic.tolist(), values))
    point = [value_of.get(j, 0) for j in range(len(cost))] + [denominator]
    return Optimum(program.from_standard(point), combination_of(rows, multipliers))
