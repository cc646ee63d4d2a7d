"""Counting straight from the weights of ``w.x >= T``, with no table and no diagram.

The number of subsets of each weight is a coefficient of the product of the 1 + z^w, which flint multiplies in a
balanced tree. Leaving one factor out is a division, and needs only every w-th coefficient. When the weights are huge,
the sums of the two halves of the variables meet in the middle instead (Horowitz and Sahni, 1974).
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import comb
from typing import Any

import numpy as np

from thelma_sym.errors import LimitExceeded
from thelma_sym.kernel import points, tables
from thelma_sym.kernel.numbers import integer_type

MAX_COUNT_BITS = 1 << 32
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
    below = _running_sums(sizes, quota)
    return (1 << n) - int(below[-1]), {size: _window(below, size, 0) for size in set(sizes)}


def swings_by_size(sizes: Sequence[int], quota: int) -> dict[int, list[int]]:
    """For each size, its swings by the number of other members."""
    n, mirrored = len(sizes), sum(sizes) + 1 - quota
    if mirrored < quota:
        return {size: counts[::-1] for size, counts in swings_by_size(sizes, mirrored).items()}
    if quota <= 0:
        return {size: [0] * n for size in sizes}
    if n <= 2 * MAX_HALF and quota > 1 << n // 2:
        return _meet_by_size(sizes, quota)
    lane = 4 * (n // 32 + 1)
    below, found = _running_sums_by_size(sorted(sizes), quota), {}
    for size in set(sizes):
        packed = _window(below, size, 8 * lane).to_bytes(n * lane, "little")
        found[size] = [int.from_bytes(packed[k * lane : (k + 1) * lane], "little") for k in range(n)]
    return found


def _require_bits(bits: int) -> None:
    if bits > MAX_COUNT_BITS:
        raise LimitExceeded(f"counting from these weights needs more than {MAX_COUNT_BITS >> 23} MB of coefficients")


def _running_sums(sizes: Sequence[int], quota: int) -> list[Any]:
    """For each s below the quota, the number of subsets of weight at most s."""
    from flint import fmpz_poly

    _require_bits(quota * (len(sizes) + 512))
    factors = []
    for size, times in sorted(Counter(sizes).items()):
        factors.append(factor := fmpz_poly())
        for k in reversed(range(min(times, (quota - 1) // size) + 1)):
            factor[k * size] = comb(times, k)
    while len(factors) > 1:
        factors.sort(key=lambda factor: -factor.length() * factor.height_bits())
        factors.append(factors.pop().mul_low(factors.pop(), quota))
    counts = factors[0].coeffs()
    return list(accumulate(counts + [0] * (quota - len(counts))))


def _running_sums_by_size(sizes: Sequence[int], quota: int) -> list[int]:
    """The same for ascending sizes, with the subsets of k members in lane k of a long integer.

    The subsets of k members weigh at least as much as the first k and at most as much as the latest k. That band is a
    small part of the table, which a product of polynomials could not exploit. A count is held as digits of 32 bits in
    words of 64, so that carries can wait.
    """
    totals = [0, *accumulate(sizes)]
    most, digits = bisect_left(totals, quota) - 1, len(sizes) // 32 + 1
    _require_bits((most + 1) * quota * digits * 32)
    bands = [np.zeros((quota - least, digits), np.uint64) for least in totals[: most + 1]]
    bands[0][0, 0] = 1
    for j, size in enumerate(sizes):
        for k in reversed(range(min(j + 1, most))):
            offset = size - sizes[k]
            width = max(0, min(totals[j] - totals[j - k] - totals[k] + 1, len(bands[k + 1]) - offset))
            bands[k + 1][offset : offset + width] += bands[k][:width]
        if j % 28 == 27:
            for band in bands:
                _carry(band)
    below = np.zeros((quota, most + 1, digits), "<u4")
    for k in reversed(range(most + 1)):
        below[totals[k] :, k] = _carry(_carry(bands.pop()).cumsum(axis=0))
    return [int.from_bytes(line.tobytes(), "little") for line in below]


def _carry(counts: np.ndarray) -> np.ndarray:
    for place in range(counts.shape[1] - 1):
        counts[:, place + 1] += counts[:, place] >> 32
    counts &= 0xFFFFFFFF
    return counts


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


def _meet_by_size(sizes: Sequence[int], quota: int) -> dict[int, list[int]]:
    n, kind = len(sizes), integer_type(2 * sum(sizes))
    halves = sizes[: n // 2], sizes[n // 2 :]
    sums = [tables.subset_sums(half, kind) for half in halves]
    orders = [np.argsort(side, kind="stable") for side in sums]
    found: dict[int, list[int]] = {}
    for own, other in ((0, 1), (1, 0)):
        m, rest = len(halves[own]), len(halves[other])
        # Row r: of the r heaviest subsets of the other half, how many have 0, 1, 2, ... members.
        heaviest = np.zeros((len(sums[other]) + 1, rest + 1), np.int32)
        heaviest[np.arange(1, len(heaviest)), np.bitwise_count(orders[other][::-1])] = 1
        heaviest.cumsum(axis=0, out=heaviest)
        partners = len(sums[other]) - np.searchsorted(sums[other][orders[other]], quota - sums[own][orders[own]])
        # Row i: the winning coalitions with variable i, by their size. The last row has all of them.
        wins, members = np.zeros((m + 1, n + 1), np.int64), np.bitwise_count(orders[own])
        for k in range(m + 1):
            chosen = (members == k).nonzero()[0]
            for part in np.array_split(chosen, len(chosen) // 4096 + 1):
                wins[:, k : k + rest + 1] += np.einsum(
                    "pi,pb->ib", points.from_rows(2 * orders[own][part] + 1, m + 1), heaviest[partners[part]], dtype=int
                )
        found |= dict(zip(halves[own], (wins[:m, 1:] - (wins[m] - wins[:m])[:, :-1]).tolist()))
    return found
