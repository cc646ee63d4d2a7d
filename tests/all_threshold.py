"""The smallest network of up to 6 inputs, as a set cover by all threshold functions that HiGHS solves.

Each threshold function is a positive one with some inputs negated, and there are 244,158 of those.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

import thelma_sym as ts
from thelma_sym._backend import points, tables

MAX_INPUTS = 6
_LARGEST_WEIGHT = 9  # that a threshold function of 6 inputs needs (Muroga, Toda and Kondo, 1962)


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


def by_integer_program(table):
    """The optimum under the better gate, from a cover by all threshold functions. It gives no weights and no proof."""
    import highspy

    masks, optima = ts.PartialFunction.from_table(table).masks, []
    for needed, barred in (masks, masks[::-1]):
        model = highspy.Highs()
        model.silent()
        matrix = np.array([tables.to_array(rows, 64) for rows in largest_sets(needed, barred).tolist()])
        taken = model.addBinaries(len(matrix))
        for row in tables.to_array(needed, 64).nonzero()[0]:
            model.addConstr(taken[matrix[:, row].nonzero()[0]].sum() >= 1)
        model.minimize(taken.sum())
        optima.append(round(model.getObjectiveValue()))
    return min(optima)
