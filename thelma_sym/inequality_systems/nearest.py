"""The point of a polytope that is nearest to the origin, by Wolfe's method (1976) in rational arithmetic.

The current point is the nearest one in the affine hull of a few vertices, and lies inside their convex hull. While
some vertex is on the origin's side of the plane through it, that vertex joins; the point then moves towards the new
affine optimum, and a vertex leaves if its coefficient reaches 0. The distance falls each time, so the method ends.
On a large polytope the method runs in floating point first, and the exact run starts from the vertices that it ends on.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import mul
from typing import Any, TypeAlias

import numpy as np

from thelma_sym.errors import LimitExceeded

#: An exact solve of this size takes about a second.
MAX_DIMENSION = 256
#: Up to this dimension, a proposal in floating point saves no time.
_EXACT_DIMENSION = 8
#: The steps in floating point for each dimension, after which the exact run takes over anyway.
_STEPS = 100
#: The length to which a direction in floating point is scaled before it is rounded to integers.
_UNIT = 1 << 40
#: In floating point, a squared distance below the first counts as 0, and a relative gain below the second as none.
_ZERO, _LEAST_GAIN = 1e-20, 1e-7

_Vertices: TypeAlias = list[list[int]]


def nearest_point(lowest: Callable[[list[int]], list[int]], dimension: int, points: int) -> tuple[list[int], int]:
    """The numerators and the denominator of the point. ``lowest(w)`` is an integer vertex with the least ``w.x``.

    ``points`` is the number of points that the vertices are made from, which also bounds the dimension.

    >>> nearest_point(lambda w: min([2, 0], [0, 1], key=lambda x: sum(map(mul, w, x))), 2, 2)
    ([2, 4], 5)
    """
    from flint import fmpq, fmpq_mat, fmpz_mat

    if min(dimension, points) > MAX_DIMENSION:
        raise LimitExceeded(
            f"for an exact margin, f needs to have at most {MAX_DIMENSION} points or {MAX_DIMENSION - 1} variables"
        )
    vertices, coefficients = [lowest([0] * dimension)], [fmpq(1)]
    if dimension > _EXACT_DIMENSION:
        proposed = _proposed(lowest, vertices)
        if fmpz_mat([[*vertex, 1] for vertex in proposed]).rank() == len(proposed):
            vertices, coefficients = proposed, [fmpq(1, len(proposed))] * len(proposed)
    while True:
        vertices, coefficients = _descended(vertices, coefficients, _exact_coefficients)
        numerators, scale = (fmpq_mat([coefficients]) * fmpz_mat(vertices)).numer_denom()
        point, denominator = list(map(int, numerators.entries())), int(scale)
        if sum(map(mul, point, vertex := lowest(point))) * denominator >= sum(map(mul, point, point)):
            return point, denominator
        vertices, coefficients = [*vertices, vertex], [*coefficients, fmpq(0)]


def _proposed(lowest: Callable[[list[int]], list[int]], first: _Vertices) -> _Vertices:
    """The vertices on which the method ends in floating point."""
    vertices, coefficients, square = [np.array(first[0], float)], [1.0], np.inf
    for _ in range(_STEPS * len(first[0])):
        point = np.dot(coefficients, vertices)
        square, earlier = point @ point, square
        if not _ZERO < square < earlier:
            break
        vertex = np.array(lowest((point * (_UNIT / square**0.5)).astype(np.int64).tolist()), float)
        if point @ vertex > square * (1 - _LEAST_GAIN):
            break
        try:
            vertices, coefficients = _descended([*vertices, vertex], [*coefficients, 0.0], _rough_coefficients)
        except (np.linalg.LinAlgError, ArithmeticError):
            break
    return np.array(vertices, int).tolist()


def _descended(
    vertices: list[Any], coefficients: list[Any], solved: Callable[[Any], list[Any]]
) -> tuple[Any, list[Any]]:
    """The vertices that stay, and their coefficients, when the point has moved as near as their affine hull allows."""
    while True:
        goal = solved(vertices)
        total = sum(goal)
        goal = [coefficient / total for coefficient in goal]
        if min(goal) > 0:
            return vertices, goal
        part, leaving = min(
            (old / (old - new), i) for i, (old, new) in enumerate(zip(coefficients, goal)) if not new > 0
        )
        coefficients = [old + part * (new - old) for old, new in zip(coefficients, goal)]
        kept = [i for i, coefficient in enumerate(coefficients) if coefficient > 0 and i != leaving]
        vertices, coefficients = [vertices[i] for i in kept], [coefficients[i] for i in kept]


def _exact_coefficients(vertices: _Vertices) -> list[Any]:
    """A multiple of the coefficients of the nearest point of the affine hull."""
    from flint import fmpz_mat

    lifted = fmpz_mat([[*vertex, 1] for vertex in vertices])
    return (lifted * lifted.transpose()).solve(fmpz_mat([[1]] * len(vertices))).entries()


def _rough_coefficients(vertices: list[np.ndarray]) -> list[float]:
    matrix = np.array(vertices)
    return np.linalg.solve(matrix @ matrix.T + 1, np.ones(len(matrix))).tolist()
