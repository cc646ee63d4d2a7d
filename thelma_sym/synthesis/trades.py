"""Pairs of points that cannot share an element, found by looking rows up in a table.

Two points p and q have the same sum as the two that result when they exchange the variables in some mask. If both of
those are barred, an element that fires on p and q fires on a barred point. The work grows with the number of masks, so
those that change few variables go first, and each round goes on with just the points that are still open.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from thelma_sym._backend import tables

_FIRST_MASKS = 8
_BALL = 4096  # masks that a limited search tries
_FEWEST_CELLS, _MOST_CELLS = 1 << 13, 1 << 22  # of a round: pairs of a point and a mask


class Trades:
    """The barred rows of a table of n inputs."""

    def __init__(self, barred: int, n: int) -> None:
        self.n = n
        self.is_barred = tables.to_array(barred, 1 << n).view(bool)
        self.rows = self.is_barred.nonzero()[0].astype(np.int32)

    def barred_neighbours(self, rows: np.ndarray) -> np.ndarray:
        """For each row, how many of its n neighbours are barred."""
        return sum((self.is_barred[rows ^ 1 << place] for place in range(self.n)), np.zeros(len(rows), int))

    def masks(self, row: int, others: np.ndarray, cells: float = np.inf) -> tuple[np.ndarray, int]:
        """For each other row, a mask whose exchange with ``row`` bars both, or 0; and the number of cells looked at.

        The search ends after about ``cells`` cells. Without that limit, 0 means that there is no such mask.
        """
        found, others = np.zeros(len(others), np.int32), others.astype(np.int32)
        if cells < np.inf and len(self.rows) > _BALL // 4:
            masks = _ball(self.n)[self.is_barred.take(_ball(self.n) ^ row)]
        else:
            masks = _by_size(self.rows ^ row, self.n)
        alive, start, used = np.arange(len(others)), 0, 0
        while len(alive) and start < len(masks) and used < cells:
            count = max(1, min(max(_FIRST_MASKS, start, _FEWEST_CELLS // len(alive)), _MOST_CELLS // len(alive)))
            tried, rows = masks[start : start + count, None], others[alive]
            hits = (self.is_barred.take(rows ^ tried) & ((rows ^ ~row) & tried == 0)) * tried
            found[alive] = best = hits.max(axis=0)
            alive, start, used = alive[best == 0], start + count, used + hits.size
        return found, used + min(_BALL, len(self.rows))


def _by_size(masks: np.ndarray, n: int) -> np.ndarray:
    """The masks of at most half the variables, the smallest first. A trade has one such, as it has two masks."""
    sizes = np.bitwise_count(masks)
    near = (sizes <= n // 2).nonzero()[0]
    return masks[near[sizes[near].argsort(kind="stable")]]


@cache
def _ball(n: int) -> np.ndarray:
    return _by_size(np.arange(1 << n, dtype=np.int32), n)[:_BALL].copy()
