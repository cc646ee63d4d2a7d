"""The fraction-free dual simplex method on thousands of tiny programs in step.

With a dozen unknowns the interpreter would take all the time of a single program, so each pivot here is one numpy
operation on all of them. The programs choose their rows from one shared matrix. A row ``(a, b)`` says ``a.x + b >= 0``.

A *frame* is a basis of rows, written as the cone that they bound: its edges, and then its vertex, each with a last
entry that is 0 for an edge and the common denominator for the vertex. Every solution lies in the cone. So if the vertex
violates a row and no edge raises that row, there is no solution. Floating point only picks the row and the edge to
exchange; a poor pick could cost steps, and could not make a frame or a refutation wrong.
"""

from __future__ import annotations

import numpy as np

#: OpenBLAS starts threads for a larger matrix product, which is several times slower when every core has a worker.
_PRODUCTS_AT_ONCE = 1 << 18


def solve_in_step(
    rows: np.ndarray, chosen: np.ndarray, frames: np.ndarray, cost: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Minimize the cost in each program. Returns the indices of those that were not refuted, and their last frames.

    ``chosen`` is indexed by program and row. ``frames`` is indexed by edge, unknown and program, and no edge of it
    lowers the cost. A caller that relies on a last vertex checks it in integers.
    """
    rough_rows, columns = rows.T.astype(np.float32, order="C"), np.ascontiguousarray(rows.T)
    unsolved, solved, last_frames = np.arange(len(chosen)), [], []
    while True:
        worst = _most_violated(frames[-1].T.astype(np.float32), rough_rows, chosen, unsolved)
        rates = np.einsum("eub,ub->eb", frames, columns.take(worst, axis=1))
        is_solved = (rates[-1] >= 0) | ~chosen[unsolved, worst]
        solved.append(unsolved[is_solved])
        last_frames.append(frames.compress(is_solved, axis=2))
        going_on = np.flatnonzero(~is_solved & (rates[:-1].max(axis=0) > 0))
        if not len(going_on):
            return np.concatenate(solved), np.concatenate(last_frames, axis=2)
        unsolved = unsolved[going_on]
        frames = _pivoted(frames.take(going_on, axis=2), rates.take(going_on, axis=1), cost)


def _most_violated(vertices: np.ndarray, columns: np.ndarray, chosen: np.ndarray, programs: np.ndarray) -> np.ndarray:
    """For the vertex of each of these programs, its most violated row; or any row, if it violates none of its own."""
    worst, step = np.empty(len(vertices), np.intp), max(1, _PRODUCTS_AT_ONCE // columns.size)
    for start in range(0, len(vertices), step):
        block = slice(start, start + step)
        slack = vertices[block] @ columns
        slack *= chosen.take(programs[block], axis=0)
        slack.argmin(axis=1, out=worst[block])
    return worst


def _pivoted(frames: np.ndarray, rates: np.ndarray, cost: np.ndarray) -> np.ndarray:
    """The frames after a violated row enters. ``rates`` are the row's values on the edges and on the vertex."""
    if max(int(frames.max()), -int(frames.min())) * int(abs(rates).max()) >= 1 << 29:
        frames, rates = frames.astype(np.int64), rates.astype(np.int64)
    gains, each = rates[:-1], np.arange(frames.shape[2])
    prices = np.einsum("eub,u->eb", frames[:-1, :-1], cost) / np.maximum(gains, 1)
    leaving = np.where(gains > 0, prices, np.inf).argmin(axis=0)
    pivot, edge, denominator = rates[leaving, each], frames[leaving, :, each].T.copy(), frames[-1, -1].copy()
    rates[leaving, each] = pivot - denominator  # so that the leaving edge stays as it is
    frames *= pivot
    frames -= rates[:, None] * edge
    frames //= denominator  # exact, by Sylvester's identity (Bareiss 1968)
    return frames
