"""Searching straight from the weights, for a point that meets two linear inequalities."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from thelma_sym.errors import LimitExceeded
from thelma_sym.kernel import tables
from thelma_sym.kernel.knapsack import MAX_HALF
from thelma_sym.kernel.numbers import integer_type
from thelma_sym.kernel.tables import Point


def first_point(first: Sequence[int], first_bound: int, second: Sequence[int], second_bound: int) -> Point | None:
    """The first point in row order at which two weighted sums both reach their bounds, if there is one.

    Of the pairs of sums that the last variables can make, only those that no other pair beats in both matter: their
    *front* (Nemhauser and Ullmann, 1969). It grows from the last variable up, until listing the first ones is cheaper.
    """
    n, terms = len(first), np.array([first, second], object).T
    kind = integer_type(2 * (int(abs(terms).sum()) + abs(first_bound) + abs(second_bound)))
    terms, needed = terms.astype(kind), np.array([first_bound, second_bound], kind)
    # What the variables before each place leave to be made up, at the least and at the most.
    least, most = (needed - np.cumsum([0 * needed, *clip(terms, 0)], axis=0) for clip in (np.maximum, np.minimum))

    def widened(front: np.ndarray, i: int) -> np.ndarray:
        sums = np.minimum(np.concatenate((front, front + terms[i][:, None]), axis=1), most[i][:, None])
        sums = sums[:, (sums[0] >= least[i, 0]) & (sums[1] >= least[i, 1])]
        sums = sums[:, np.argsort(sums[0], kind="stable")]
        sums = sums[:, np.append(sums[1, :-1] > np.maximum.accumulate(sums[1, :0:-1])[::-1], True)[: sums.shape[1]]]
        if sums.shape[1] >> MAX_HALF:
            raise LimitExceeded(f"comparing these weights needs more than {1 << MAX_HALF:,} partial sums at a time")
        return sums

    def reaches(front: np.ndarray, first_needed: Any, second_needed: Any) -> Any:
        place = np.searchsorted(front[0], first_needed)
        return (place < front.shape[1]) & (front[1, np.minimum(place, front.shape[1] - 1)] >= second_needed)

    # Only every so-many fronts are kept, and those between are made again on the way down.
    stride, head = int(n**0.5) + 1, n
    front: np.ndarray = np.zeros((2, 1), kind)
    kept = {n: front}
    while head > MAX_HALF or front.shape[1] < 1 << head:
        if not front.shape[1]:
            return None
        head -= 1
        front = widened(front, head)
        if head % stride == 0:
            kept[head] = front
    starts = [needed[k] - tables.subset_sums(terms[:head, k].tolist(), kind) for k in (0, 1)]
    if not (possible := reaches(front, *starts)).any():
        return None
    row = int(possible.argmax())
    point, left = list(tables.point_of(row, head)), np.array([starts[0][row], starts[1][row]], kind)
    for i in range(head, n):
        for j in reversed(range(i + 1, min(place for place in kept if place > i))):
            kept[j] = widened(kept[j + 1], j)
        point.append(int(not reaches(kept.pop(i + 1), *left)))
        left -= terms[i] * point[-1]
    return tuple(point)
