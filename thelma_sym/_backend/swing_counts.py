"""Counting straight from the weights of ``w.x >= T``, with no table and no diagram.

The number of subsets of each weight is a coefficient of the product of the 1 + z^w, which flint multiplies in a
balanced tree for as long as that is quick. Each further factor is a shift and an addition. Leaving one factor out is a
division, and needs only every w-th coefficient. When the weights are huge, the sums of the two halves of the variables
meet in the middle instead (Horowitz and Sahni, 1974).

An array of counts has a row for each digit of 32 bits. The words have 64, so carries can wait for ``_LAZY`` additions.
"""

from __future__ import annotations

import operator
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import prod
from typing import Any

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.numbers import integer_type
from thelma_sym.errors import LimitExceeded

MAX_COUNT_BITS = 1 << 32
MAX_HALF = 22  # variables whose sums are listed at once
_QUICK_BITS = 1 << 25  # flint cannot be interrupted, so it gets no larger product
_LAZY = 28
_MAKE_UPS = 1 << 21  # ways to say how many of each size a subset has, that are quick to list
_CROWD = 25  # voters of each size, from which on it pays to take them together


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
    _require_bits(quota * (n + 512))
    if n > _CROWD * len(set(sizes)):
        return _by_kinds(Counter(sizes), quota)
    below = _running_sums(sorted(sizes), quota)
    swings = {}
    for size in set(sizes):
        # Dividing by 1 + z^size leaves an alternating sum, and the swings are the difference of two of them.
        steps = below[:, ::-size]
        swings[size] = _number(2 * (steps[:, ::2].sum(axis=1) - steps[:, 1::2].sum(axis=1)) - steps[:, 0])
    return (1 << n) - _number(below[:, -1]), swings


def swings_by_size(sizes: Sequence[int], quota: int) -> dict[int, list[int]]:
    """For each size, its swings by the number of other members."""
    n, mirrored = len(sizes), sum(sizes) + 1 - quota
    if mirrored < quota:
        return {size: counts[::-1] for size, counts in swings_by_size(sizes, mirrored).items()}
    if quota <= 0:
        return {size: [0] * n for size in set(sizes)}
    times = Counter(sizes)
    (common, most), *rest = times.most_common()
    work = len(times) * prod(m + 1 for _, m in rest) * min(most, max(sizes) // common + 1)
    if work <= min(_MAKE_UPS, n * n * quota // 64, 1 << n // 2):
        return {size: _by_make_up(times - Counter([size]), common, quota - size, quota) for size in times}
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


def _by_kinds(times: Mapping[int, int], quota: int) -> tuple[int, dict[int, int]]:
    """:func:`count_swings` for many voters of few sizes, by the derivative of the product.

    Summed over the subsets of weight s, the members' sizes make s times their number. Those with a given member are
    the subsets of the others that weigh less by its size, and the latest of these counts are its swings.
    """
    others = {size: deque([0] * min(size, quota), maxlen=min(size, quota)) for size in times}
    shares, short = [size * times[size] for size in times], 0
    for total in range(quota):
        with_one = [latest[0] for latest in others.values()]
        count = sum(map(operator.mul, shares, with_one)) // total if total else 1
        for latest, used in zip(others.values(), with_one):
            latest.append(count - used)
        short += count
    return (1 << sum(times.values())) - short, {size: sum(latest) for size, latest in others.items()}


def _by_make_up(times: Counter[int], common: int, low: int, high: int) -> list[int]:
    """The subsets that weigh from ``low`` to below ``high``, by their number of members.

    It lists how many there are of each size but the ``common`` one, whose number the window then all but fixes.
    """
    make_ups = [(0, 0, 1)]
    for size in times.keys() - {common}:
        choices = list(enumerate(_binomials(times[size])))
        make_ups = [(k + j, weight + j * size, ways * more) for k, weight, ways in make_ups for j, more in choices]
    found, last = [0] * (times.total() + 1), _binomials(times[common])
    for k, weight, ways in make_ups:
        for j in range(max(0, -((weight - low) // common)), min(len(last), -((weight - high) // common))):
            found[k + j] += ways * last[j]
    return found


def _binomials(m: int) -> list[int]:
    """The number of subsets of m things that have 0, 1, ..., m members."""
    return list(accumulate(range(m), lambda ways, j: ways * (m - j) // (j + 1), initial=1))


def _running_sums(sizes: Sequence[int], quota: int) -> np.ndarray:
    """For ascending sizes and each s below the quota, the number of subsets of weight at most s."""
    totals = [0, *accumulate(sizes)]
    lengths = [min(total + 1, quota) for total in totals]
    head = bisect_left(range(1, len(totals)), _QUICK_BITS, key=lambda j: lengths[j] * (j + 1024))
    counts = np.zeros((len(sizes) // 32 + 1, quota), np.int64)
    packed = b"".join(int(count).to_bytes(4 * len(counts), "little") for count in _product(sizes[:head], quota))
    known = np.frombuffer(packed, "<u4").reshape(-1, len(counts)).T
    counts[:, : known.shape[1]] = known
    spare = np.empty(quota, np.int64)
    for start in range(head, len(sizes), _LAZY):
        end = min(start + _LAZY, len(sizes))
        for digit in counts[: start // 32 + 1]:  # one at a time, to stay in the cache
            for size, length in zip(sizes[start:end], lengths[start + 1 : end + 1]):
                moved = max(0, length - size)
                spare[:moved] = digit[:moved]
                digit[size:length] += spare[:moved]
        _carry(counts[: end // 32 + 1, : lengths[end]])
    for digit in counts:
        digit.cumsum(out=digit)
    return _carry(counts)


def _product(sizes: Sequence[int], length: int) -> list[Any]:
    """The first coefficients of the product of the 1 + z^size."""
    from flint import fmpz_poly

    factors = [fmpz_poly([1])]
    for size, times in Counter(sizes).items():
        factors.append(factor := fmpz_poly())
        for k, binomial in enumerate(fmpz_poly([1, 1]).pow_trunc(times, (length - 1) // size + 1).coeffs()):
            factor[k * size] = binomial
    while len(factors) > 1:
        factors.sort(key=lambda factor: -factor.length() * factor.height_bits())
        factors.append(factors.pop().mul_low(factors.pop(), length))
    return factors[0].coeffs()


def _running_sums_by_size(sizes: Sequence[int], quota: int) -> list[int]:
    """The same with the subsets of k members in lane k of a long integer.

    The subsets of k members weigh at least as much as the first k and at most as much as the latest k. That band is a
    small part of the table, which a product of polynomials could not exploit.
    """
    totals = [0, *accumulate(sizes)]
    most, digits = bisect_left(totals, quota) - 1, len(sizes) // 32 + 1
    _require_bits((most + 1) * quota * digits * 32)
    bands = [np.ones((1, 1), np.int64)]
    for start in range(0, len(sizes), _LAZY):
        # The bands grow to the room that these steps need. Their digits lie side by side, so a step is one slice.
        end, used = min(start + _LAZY, len(sizes)), start // 32 + 1
        bands += [bands[0][:0]] * (min(end, most) + 1 - len(bands))
        for k, band in enumerate(bands):
            bands[k] = np.zeros((min(totals[end] - totals[end - k] + 1, quota) - totals[k], used), np.int64)
            _carry(_filled(bands[k], band).T)
        for j, size in enumerate(sizes[start:end], start):
            for k in reversed(range(min(j + 1, most))):
                offset = size - sizes[k]
                width = max(0, min(totals[j] - totals[j - k] - totals[k] + 1, len(bands[k + 1]) - offset))
                bands[k + 1][offset : offset + width] += bands[k][:width]
    below = np.zeros((quota, most + 1, digits), "<u4")
    for k in reversed(range(most + 1)):
        band = _filled(np.zeros((quota - totals[k], digits), np.int64), bands.pop())
        below[totals[k] :, k] = _carry(_carry(band.T).cumsum(axis=1)).T
    return [int.from_bytes(line.tobytes(), "little") for line in below]


def _filled(room: np.ndarray, band: np.ndarray) -> np.ndarray:
    room[: len(band), : band.shape[1]] = band
    return room


def _carry(counts: np.ndarray) -> np.ndarray:
    for low, high in pairwise(counts):
        high += low >> 32
        low &= 0xFFFFFFFF
    return counts


def _number(digits: np.ndarray) -> int:
    return sum(digit << 32 * place for place, digit in enumerate(digits.tolist()))


def _window(below: Sequence[int], size: int, shift: int) -> int:
    """The subsets of the others that fall short of the quota by at most ``size``, in lanes of ``shift`` bits."""
    lower = upper = 0
    for total in below[(len(below) - 1) % size :: size]:
        lower, upper = upper, total - (upper << shift)
    return upper - lower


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
