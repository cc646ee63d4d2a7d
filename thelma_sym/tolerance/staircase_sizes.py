"""The size of the staircase at one anchor, or at many.

``links`` has, for each row of the cube, the strides that lead to a neighbour in the set. Going through the block in the
order of the codes, the AND of the links so far names the places whose runs are still unbroken. So a size costs one
look-up for each point of the block. Where many anchors have large blocks that would be quadratic, and a table of all
the subcubes in the set is asked instead.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from thelma_sym._backend import tables

#: A stride in the row numbers and an anchor's bit there. The literals that an anchor has take its places, in order.
Literal: TypeAlias = tuple[int, int]

_SUBCUBE_INPUTS = 17  # the table of subcubes has 3**n bytes
_LOOKUPS = 1 << 21  # at a time


def block_and_reaches(links: Sequence[int], anchor: int, literals: list[Literal]) -> tuple[int, list[int]]:
    """The m of the block; and for each of its points, the places that the staircase reaches from it, as strides."""
    own, places, unbroken = links[anchor], [], 0
    for stride, bit in literals:
        if anchor & stride == bit:
            if not own & stride:
                break
            places.append(stride)
            unbroken |= stride
    block, reaches = [anchor], [unbroken]
    for stride in places:
        if not unbroken & stride:
            break
        beyond = [row ^ stride for row in block]
        reaches += [unbroken := unbroken & links[row] for row in beyond]
        block += beyond
    return len(block).bit_length() - 1, reaches


def staircase_size(links: Sequence[int], anchor: int, literals: list[Literal]) -> int:
    """The number of points in the staircase of an anchor."""
    m, reaches = block_and_reaches(links, anchor, literals)
    return sum(map(int.bit_count, reaches)) - (m - 1 << m)


def staircase_sizes(links: np.ndarray, anchors: np.ndarray, literals: list[Literal]) -> np.ndarray:
    """The same for many anchors, in rounds of doubling length, which most anchors leave early."""
    n, anchors = len(literals) // 2, anchors.astype(np.int32)
    strides, bits = np.array(literals, np.int32).T
    places = strides.take((anchors[:, None] & strides == bits).ravel().nonzero()[0] % (2 * n)).reshape(-1, n).T.copy()
    unbroken = (places * np.logical_and.accumulate(places & links.take(anchors))).sum(axis=0, dtype=np.int32)
    totals = np.bitwise_count(unbroken).astype(np.int64)
    sizes = totals + 1
    pending = [(np.arange(len(anchors)), anchors[None], unbroken, totals)]
    while pending:
        alive, block, unbroken, totals = pending.pop()
        m = len(block).bit_length() - 1
        going = (places[min(m, n - 1)].take(alive) & unbroken).nonzero()[0]
        if m == n or not len(going):
            continue
        if len(going) << m > _LOOKUPS and n <= _SUBCUBE_INPUTS:
            alive = alive[going]
            sizes[alive] = _Subcubes(links != 0, n).sizes(anchors[alive], places[:, alive])
        elif len(going) << m > _LOOKUPS and len(going) > 1:
            pending += [(alive[k], block[:, k], unbroken[k], totals[k]) for k in np.array_split(going, 2)]
        else:
            alive, block = alive.take(going), block.take(going, 1)
            beyond = block ^ places[m].take(alive)
            reaches = np.bitwise_and.accumulate(links.take(beyond) & unbroken.take(going))
            totals = totals.take(going) + np.bitwise_count(reaches).sum(axis=0, dtype=np.int64)
            sizes[alive] = totals - (m << m + 1)
            pending.append((alive, np.concatenate((block, beyond)), reaches[-1], totals))
    return sizes


class _Subcubes:
    """Whether each subcube is present, by its number in base 3, where the digit 2 marks a free variable."""

    def __init__(self, present: np.ndarray, n: int) -> None:
        for place in range(n):
            halves = present.reshape(-1, 2, 3**place)
            present = np.concatenate((halves, halves[:, :1] & halves[:, 1:]), axis=1)
        self.present = present.ravel()
        self.ternary = tables.subset_sums([3**place for place in reversed(range(n))], np.int64)

    def sizes(self, anchors: np.ndarray, places: np.ndarray) -> np.ndarray:
        """The sizes at anchors that have a block; too small for some that cannot be the largest."""
        n = len(places)
        sizes = self._runs(anchors, places, np.full(len(anchors), n))
        blocks = np.frexp(sizes)[1].astype(np.int64) - 1
        going = (sizes & sizes - 1 > 0) & ((n - blocks + 1) << blocks > sizes.max())
        for place in range(1, n):
            chosen = (going & (blocks < place)).nonzero()[0]
            runs = self._runs(anchors[chosen] ^ places[place, chosen], places[:, chosen], blocks[chosen])
            sizes[chosen] += runs
            going[chosen] = runs > 0
        return sizes

    def _runs(self, starts: np.ndarray, places: np.ndarray, limits: np.ndarray) -> np.ndarray:
        """How many codes in a row, up to 2**limit, are present from each start on: digit by digit from the top."""
        free = np.bitwise_or.accumulate([np.zeros_like(starts), *places[: limits.max(initial=0)]])
        lengths = np.zeros(len(starts), np.int64)
        for place in reversed(range(len(free))):
            found = self.present[self.ternary[starts & ~free[place]] + 2 * self.ternary[free[place]]]
            found &= lengths + (1 << place) <= 1 << limits
            lengths += found * (1 << place)
            if place + 1 < len(free):
                starts = starts ^ found * places[place]
        return lengths
