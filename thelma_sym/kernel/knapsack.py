"""Counting and searching straight from the weights of ``w.x >= T``, with no table and no diagram.

The number of subsets of each weight is a coefficient of the product of the 1 + z^w, which flint multiplies in a
balanced tree. Leaving one factor out is a division, and needs only every w-th coefficient. When the weights are huge,
the sums of the two halves of the variables meet in the middle instead (Horowitz and Sahni, 1974).
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import comb
from typing import Any

import numpy as np

from thelma_sym.errors import LimitExceeded
from thelma_sym.kernel import tables
from thelma_sym.kernel.numbers import integer_type
from thelma_sym.kernel.tables import Point

MAX_PRODUCT_BITS = 1 << 31
MAX_HALF = 22  # variables whose sums are listed at once


def count_swings(sizes: Sequence[int], quota: int) -> tuple[int, dict[int, int]]:
    """For positive sizes: how many subsets reach the quota, and for each size the swings of one that has it."""
    n, mirrored = len(sizes), sum(sizes) + 1 - quota
    if mirrored < quota:  # the dual rule has the same swings, and a shorter product
        count, swings = count_swings(sizes, mirrored)
        return (1 << n) - count, swings
    if quota <= 0:
        return 1 << n, dict.fromkeys(sizes, 0)
    if n <= 2 * MAX_HALF and quota > 1 << n // 2:
        return _meet(sizes, quota)
    below = _running_sums(sizes, quota, 0)
    return (1 << n) - int(below[-1]), {size: _window(below, size, 0) for size in set(sizes)}


def swings_by_size(sizes: Sequence[int], quota: int) -> dict[int, list[int]]:
    """For each size, its swings by the number of other members. Each count has its own lane of one long integer."""
    n, mirrored = len(sizes), sum(sizes) + 1 - quota
    if mirrored < quota:
        return {size: counts[::-1] for size, counts in swings_by_size(sizes, mirrored).items()}
    if quota <= 0:
        return {size: [0] * n for size in sizes}
    lane = n // 8 + 1
    below, found = _running_sums(sizes, quota, 8 * lane), {}
    for size in set(sizes):
        packed = _window(below, size, 8 * lane).to_bytes(n * lane, "little")
        found[size] = [int.from_bytes(packed[k * lane : (k + 1) * lane], "little") for k in range(n)]
    return found


def _running_sums(sizes: Sequence[int], quota: int, shift: int) -> list[Any]:
    """For each s below the quota, the subsets of weight at most s, one of k members counting ``1 << shift * k``."""
    from flint import fmpz_poly

    if quota * (len(sizes) * (shift + 1) + 64) > MAX_PRODUCT_BITS:
        raise LimitExceeded(f"counting from these weights needs a polynomial of more than {MAX_PRODUCT_BITS >> 23} MB")
    factors = []
    for size, times in sorted(Counter(sizes).items()):
        factors.append(factor := fmpz_poly())
        for k in reversed(range(min(times, (quota - 1) // size) + 1)):
            factor[k * size] = comb(times, k) << shift * k
    while len(factors) > 1:
        factors.sort(key=lambda factor: -factor.length() * factor.height_bits())
        factors.append(factors.pop().mul_low(factors.pop(), quota))
    counts = factors[0].coeffs()
    return list(accumulate(counts + [0] * (quota - len(counts))))


def _window(below: Sequence[Any], size: int, shift: int) -> int:
    """The subsets of the others that fall short of the quota by at most ``size``."""
    lower = upper = 0
    for total in below[(len(below) - 1) % size :: size]:
        lower, upper = upper, total - (upper << shift)
    return int(upper - lower)


def _meet(sizes: Sequence[int], quota: int) -> tuple[int, dict[int, int]]:
    kind, middle = integer_type(2 * sum(sizes)), len(sizes) // 2
    halves = sizes[:middle], sizes[middle:]
    sums = [tables.subset_sums(half, kind) for half in halves]
    orders = [np.argsort(side, kind="stable") for side in sums]
    ranked = [side[order] for side, order in zip(sums, orders)]
    count, swings = 0, {}
    for half, order, own, other in zip(halves, orders, ranked, ranked[::-1]):
        partners = np.empty(len(own), np.int64)
        partners[order] = len(other) - np.searchsorted(other, quota - own)
        count = int(partners.sum())
        for size in half:
            low, high = partners.reshape(2, -1)
            swings[size], partners = int(high.sum() - low.sum()), low + high
    return count, swings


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
