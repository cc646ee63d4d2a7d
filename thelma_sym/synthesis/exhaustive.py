"""The smallest cover for up to 6 inputs, from a list of all threshold functions.

Each is a positive one with some inputs negated, and there are 244,158 of those, so a table of 64 bits can be compared
with all 15 million in a moment. The largest that avoid the barred rows are the sets of a covering problem. Branch and
bound solves it. HiGHS proposes a price for each row; rounded down to integers, the prices bound the cover exactly: it
takes at least their total divided by the most that one set holds.
"""

from __future__ import annotations

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.lp.highs import Model

MAX_INPUTS = 6
_LARGEST_WEIGHT = 9  # that a threshold function of 6 inputs needs (Muroga, Toda and Kondo, 1962)
_SCALE = 1 << 30


def _bits(words: np.ndarray) -> np.ndarray:
    return np.unpackbits(words.astype("<u8").view(np.uint8), bitorder="little").reshape(-1, 64)


@cache
def positive_tables() -> np.ndarray:
    """The tables of all positive threshold functions of 6 inputs, except the constant 0."""
    n = MAX_INPUTS
    weights = np.array(list(combinations_with_replacement(range(_LARGEST_WEIGHT + 1), n)))
    sums = (weights @ points.from_rows(np.arange(64), n).T).astype(np.uint8, order="C")
    levels = np.arange(sums.max() + 1, dtype=np.uint8)[:, None, None]
    found = _distinct(np.packbits(sums >= levels, axis=2, bitorder="little").view("<u8").ravel())[1:]
    for last in range(1, n):
        # Every order of the variables up to the last is an order of those before it, with the last moved forward.
        orders = [found]
        for i in reversed(range(last)):
            distance = np.uint64(1 << (n - 2 - i))
            moved = (orders[-1] ^ orders[-1] >> distance) & np.uint64(tables.column(n, i + 1) & ~tables.column(n, i))
            orders.append(orders[-1] ^ (moved | moved << distance))
        found = _distinct(np.concatenate(orders))
    return found


def _distinct(words: np.ndarray) -> np.ndarray:
    words = np.sort(words)
    return words[np.concatenate(([True], words[1:] != words[:-1]))[: len(words)]]


def _maximal(sets: np.ndarray) -> np.ndarray:
    """The sets that lie in no other, the largest first."""
    sets = _distinct(sets)
    sets, kept = sets[np.argsort(64 - np.bitwise_count(sets), kind="stable")], [sets[:0]]
    while len(sets):
        sizes = np.bitwise_count(sets[:256])
        kept.append(top := sets[: min(np.count_nonzero(sizes == sizes[0]), 1 + (1 << 20) // len(sets))])
        sets = sets[(sets & ~top[:, None]).all(axis=0)]
    return np.concatenate(kept)


def largest_sets(needed: int, barred: int) -> np.ndarray:
    """The largest sets of needed rows on which an element of 6 inputs can fire without firing on a barred row.

    A table of fewer inputs serves as it is: it leaves the other rows undefined.
    """
    n, positive, found = MAX_INPUTS, positive_tables(), []
    for negated in range(64):
        flips = [i for i in range(n) if negated >> i & 1]
        seen = barred
        for i in flips:
            seen = tables.flip(seen, n, i)
        if not seen >> 63:
            sets = positive[positive & np.uint64(seen) == 0]
            for i in flips:
                high, stride = sets & np.uint64(tables.column(n, i)), np.uint64(1 << (n - 1 - i))
                sets = high >> stride | (sets ^ high) << stride
            found.append(_maximal(sets & np.uint64(needed)))
    return _maximal(np.concatenate(found))


def _relaxed(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Integer prices of the rows, and how much of each set a fractional cover takes. The matrix has a line a set."""
    used = matrix.any(axis=0)
    model = Model(np.full(64, -1), np.where(used, 1, 0))
    chosen, more = np.zeros(0, int), np.unique(matrix.argmax(axis=0))
    while len(more):
        model.add_rows(matrix[more], -np.inf, 1)
        model.solve()
        chosen = np.concatenate((chosen, more))
        prices = (np.nan_to_num(model.values).clip(0, 1) * _SCALE).astype(np.int64) * used
        loads = matrix @ prices
        loads[chosen] = 0
        more = np.argsort(-loads, kind="stable")[:100]
        more = more[loads[more] > _SCALE + 1000]
    shares = np.zeros(len(matrix))
    shares[chosen] = np.abs(model.prices)
    return prices, shares


def cover(left: int, sets: np.ndarray, most: int) -> list[int] | None:
    """At most so many of the sets that together hold the rows ``left``, or None if there are no such."""
    if not left:
        return []
    parts = sets & np.uint64(left)
    if most < 1 or int(np.bitwise_or.reduce(parts)) != left:
        return None
    parts = _maximal(parts)
    if most * int(parts[0]).bit_count() < left.bit_count():
        return None
    if parts[0] == left:
        return [left]
    matrix = _bits(parts)
    prices, shares = _relaxed(matrix)
    loads = matrix @ prices
    # A set is of use only if the others, at their fullest, can hold the rest of the total price.
    useful = loads + (most - 1) * loads.max() >= prices.sum()
    parts, matrix, shares, loads = parts[useful], matrix[useful], shares[useful], loads[useful]
    row = np.where(tables.to_array(left, 64), matrix.sum(axis=0), len(parts) + 1).argmin()
    allowed = np.ones(len(parts), bool)
    for index in sorted(matrix[:, row].nonzero()[0], key=lambda index: (-shares[index], -loads[index])):
        allowed[index] = False
        if (rest := cover(left & ~int(parts[index]), parts[allowed], most - 1)) is not None:
            return [int(parts[index]), *rest]
    return None
