"""The point of a polytope that is nearest to the origin, by Wolfe's method (1976) in rational arithmetic.

The current point is the nearest one in the affine hull of a few vertices, and lies inside their convex hull. While
some vertex is on the origin's side of the plane through it, that vertex joins; the point then moves towards the new
affine optimum, and vertices whose share reaches 0 leave. The distance falls each time, so no set of vertices recurs.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import mul

from thelma_sym.errors import LimitExceeded

MAX_DIMENSION = 256


def nearest_point(lowest: Callable[[list[int]], list[int]], dimension: int) -> tuple[list[int], int]:
    """The numerators and the denominator of the point. ``lowest(w)`` is an integer vertex with the least ``w.x``.

    >>> nearest_point(lambda w: min([2, 0], [0, 1], key=lambda x: sum(map(mul, w, x))), 2)
    ([2, 4], 5)
    """
    from flint import fmpq, fmpq_mat, fmpz_mat

    if dimension > MAX_DIMENSION:
        raise LimitExceeded(f"an exact margin has at most {MAX_DIMENSION - 1} variables, and f has more")
    point, denominator = lowest([0] * dimension), 1
    vertices, shares = [point], [fmpq(1)]
    while sum(map(mul, point, vertex := lowest(point))) * denominator < sum(map(mul, point, point)):
        vertices.append(vertex)
        shares.append(fmpq(0))
        while True:
            lifted = fmpz_mat([[*vertex, 1] for vertex in vertices])
            goal = (lifted * lifted.transpose()).solve(fmpz_mat([[1]] * len(vertices))).entries()
            total = sum(goal)
            goal = [share / total for share in goal]
            if min(goal) > 0:
                break
            part = min(old / (old - new) for old, new in zip(shares, goal) if new <= 0)
            shares = [old + part * (new - old) for old, new in zip(shares, goal)]
            vertices, shares = [v for v, share in zip(vertices, shares) if share], [share for share in shares if share]
        shares = goal
        numerators, scale = (fmpq_mat([shares]) * fmpz_mat(vertices)).numer_denom()
        point, denominator = list(map(int, numerators.entries())), int(scale)
    return point, denominator
