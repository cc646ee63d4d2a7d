"""The point of a polytope that is nearest to the origin, by Wolfe's method (1976).

The current point is the nearest one in the affine hull of a few vertices, the *corral*, and lies inside their convex
hull. While some vertex is on the origin's side of the plane through it, that vertex joins; the point then moves towards
the new affine optimum, and a vertex leaves if its coefficient reaches 0. The distance falls each time, so this ends.
The method runs twice: with linear solves in floating point, and then with exact ones from the corral that was proposed.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from math import inf
from operator import mul

import numpy as np

from thelma_sym._backend.lp.exact import solution
from thelma_sym._backend.points import dot
from thelma_sym.errors import LimitExceeded

#: An exact solve of this size takes about a second.
MAX_DIMENSION = 256
#: The largest proposed coefficient is scaled to this, and all are rounded to integers.
_UNIT = 1 << 40
#: A vertex that leads the proposed point by less than this does so by a rounding error.
_TOLERANCE = 1e-9


def nearest_point(*matrices: np.ndarray) -> list[int]:
    """The shortest sum of one point from the convex hull of each matrix's rows, whose entries are -1, 0 and 1.

    >>> nearest_point(np.array([[1, 0], [0, 1]]), np.array([[1, 1]]))
    [3, 3, 2]
    """
    if min(matrices[0].shape[1], sum(map(len, matrices))) > MAX_DIMENSION:
        raise LimitExceeded(
            f"for an exact margin, f needs to have at most {MAX_DIMENSION} points or {MAX_DIMENSION - 1} variables"
        )
    first = np.array([sum(matrix[0] for matrix in matrices)], np.int64)
    proposed, _ = _wolfe(matrices, first, _rough_solution, _TOLERANCE)
    return _wolfe(matrices, proposed, solution)[1] or _wolfe(matrices, first, solution)[1]


def _wolfe(
    matrices: Sequence[np.ndarray],
    vertices: np.ndarray,
    solve: Callable[[np.ndarray, list[int]], list[int] | None],
    tolerance: float = 0,
) -> tuple[np.ndarray, list[int]]:
    """The last corral and its point, which is empty if the vertices to start from are affinely dependent.

    Coefficients are integers, and count in proportion to their sum.
    """
    coefficients, corral, point = [1] * len(vertices), vertices, list[int]()
    least_square: Fraction | float = inf
    while solved := solve(_gram(vertices) + 1, [1] * len(vertices)):
        goal = solved[:-1]  # the coefficients of the nearest point of the affine hull
        if falling := [(old, new) for old, new in zip(coefficients, goal) if new <= 0]:
            # Go towards the goal until the first coefficient reaches 0.
            ahead, behind = min(falling, key=lambda pair: pair[0] and Fraction(pair[0], pair[0] - pair[1]))
            moved = [ahead * new - behind * old for old, new in zip(coefficients, goal)]
            if not any(moved):  # only a rounding error turns away the vertex that has just joined
                break
            vertices, coefficients = vertices[[entry > 0 for entry in moved]], [entry for entry in moved if entry > 0]
            continue
        numerators, denominator = dot(vertices.T, goal, len(matrices)).tolist(), sum(goal)
        if (square := Fraction(sum(map(mul, numerators, numerators)), denominator**2)) >= least_square:
            break
        corral, point, least_square = vertices, [*numerators, denominator], square
        lowest = sum(matrix[dot(matrix, numerators).argmin()] for matrix in matrices)
        if square - Fraction(sum(map(mul, numerators, np.array(lowest).tolist())), denominator) <= tolerance:
            break
        vertices, coefficients = np.vstack((vertices, lowest)), [*goal, 0]
    return corral, point


def _gram(vertices: np.ndarray) -> np.ndarray:
    """The scalar products of the vertices. They are so small that floats, which are quicker, hold them exactly."""
    return (vertices.astype(float) @ vertices.T).astype(np.int64)


def _rough_solution(matrix: np.ndarray, sides: list[int]) -> list[int] | None:
    """Roughly a positive multiple of what :func:`solution` gives."""
    with suppress(np.linalg.LinAlgError):
        values = np.linalg.solve(matrix, sides)
        if 0 < values.sum() < inf:
            return [*(values * (_UNIT / abs(values).max())).astype(np.int64).tolist(), 1]
    return None
