"""The point of a polytope that is nearest to the origin, by Wolfe's method (1976) in rational arithmetic.

The current point is the nearest one in the affine hull of a few vertices, and lies inside their convex hull. While
some vertex is on the origin's side of the plane through it, that vertex joins; the point then moves towards the new
affine optimum, and vertices whose share reaches 0 leave. The distance falls each time, so no set of vertices recurs.
On a large polytope the method runs in floating point first, and the exact run starts from the vertices that it ends on.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import mul
from typing import Any, TypeAlias

import numpy as np

from thelma_sym.errors import LimitExceeded

MAX_DIMENSION = 256
_EXACT_DIMENSION = 8  # up to here a proposal saves nothing
_STEPS = 100  # in floating point, for each dimension
_UNIT = 1 << 40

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
    vertices, shares = [lowest([0] * dimension)], [fmpq(1)]
    if dimension > _EXACT_DIMENSION:
        proposed = _proposed(lowest, vertices)
        if fmpz_mat([[*vertex, 1] for vertex in proposed]).rank() == len(proposed):
            vertices, shares = proposed, [fmpq(1, len(proposed))] * len(proposed)
    while True:
        vertices, shares = _descended(vertices, shares, _exact_shares)
        numerators, scale = (fmpq_mat([shares]) * fmpz_mat(vertices)).numer_denom()
        point, denominator = list(map(int, numerators.entries())), int(scale)
        if sum(map(mul, point, vertex := lowest(point))) * denominator >= sum(map(mul, point, point)):
            return point, denominator
        vertices, shares = [*vertices, vertex], [*shares, fmpq(0)]


def _proposed(lowest: Callable[[list[int]], list[int]], first: _Vertices) -> _Vertices:
    """The vertices on which the method ends in floating point."""
    vertices, shares, square = [np.array(first[0], float)], [1.0], np.inf
    for _ in range(_STEPS * len(first[0])):
        point = np.dot(shares, vertices)
        square, earlier = point @ point, square
        if not 1e-20 < square < earlier:
            break
        vertex = np.array(lowest((point * (_UNIT / square**0.5)).astype(np.int64).tolist()), float)
        if point @ vertex > square * (1 - 1e-7):
            break
        try:
            vertices, shares = _descended([*vertices, vertex], [*shares, 0.0], _rough_shares)
        except (np.linalg.LinAlgError, ArithmeticError):
            break
    return np.array(vertices, int).tolist()


def _descended(vertices: list[Any], shares: list[Any], solved: Callable[[Any], list[Any]]) -> tuple[Any, list[Any]]:
    """The vertices that stay, and their shares, when the point has moved as near as their affine hull allows."""
    while True:
        goal = solved(vertices)
        total = sum(goal)
        goal = [share / total for share in goal]
        if min(goal) > 0:
            return vertices, goal
        part, leaving = min((old / (old - new), i) for i, (old, new) in enumerate(zip(shares, goal)) if not new > 0)
        shares = [old + part * (new - old) for old, new in zip(shares, goal)]
        kept = [i for i, share in enumerate(shares) if share > 0 and i != leaving]
        vertices, shares = [vertices[i] for i in kept], [shares[i] for i in kept]


def _exact_shares(vertices: _Vertices) -> list[Any]:
    """A multiple of the shares of the nearest point of the affine hull."""
    from flint import fmpz_mat

    lifted = fmpz_mat([[*vertex, 1] for vertex in vertices])
    return (lifted * lifted.transpose()).solve(fmpz_mat([[1]] * len(vertices))).entries()


def _rough_shares(vertices: list[np.ndarray]) -> list[float]:
    matrix = np.array(vertices)
    return np.linalg.solve(matrix @ matrix.T + 1, np.ones(len(matrix))).tolist()
