"""The largest staircase in a set of points, and the greedy cover by such staircases.

Every point is tried as the anchor: one at a time in a small set, and all at once in a large one. There the codes are
looked up in rounds of doubling length, which most anchors leave early. Where many anchors have large blocks that would
be quadratic, and a table of all the subcubes in the set answers for a whole round instead.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from thelma_sym.errors import LimitExceeded
from thelma_sym.kernel import tables
from thelma_sym.kernel.staircases import Staircase

MAX_POINTS = 1 << 16
_ONE_AT_A_TIME = 200  # points
_SUBCUBE_INPUTS = 17  # the table of subcubes has 3**n bytes
_LOOKUPS = 1 << 21  # at a time


def greedy_cover(bits: int, n: int) -> Iterator[Staircase]:
    """The largest staircase in the true rows, then the largest in the rest, and so on. The first anchor wins a tie."""
    size, ones = tables.ones(bits, n)
    if size > MAX_POINTS:
        raise LimitExceeded(f"staircases are sought in at most {MAX_POINTS:,} points, and this kernel has {size:,}")
    rows, present = tables.to_rows(bits, n), tables.to_array(bits, 1 << n).view(bool)
    left = dict.fromkeys(rows.tolist())
    has_edges, edges_known = True, False
    while left:
        # The literals (variable, stride, the anchor's bit there), in the order in which they take the places.
        away = [count for true in ones for count in (true, size - true)]
        literals = [
            (k >> 1, 1 << (n - 1 - (k >> 1)), (k & 1) << (n - 1 - (k >> 1)))
            for k in sorted(range(2 * n), key=away.__getitem__, reverse=True)
        ]
        if not has_edges:
            anchor = int(rows[len(rows) - size])
        elif size > _ONE_AT_A_TIME:
            rows = rows[present[rows]]
            anchor = int(rows[_Climb(present, rows, literals).sizes().argmax()])
        else:
            anchor = max(left, key=lambda row: sum(_lengths(left, row, literals)))
        first, *later = _lengths(left, anchor, literals) if has_edges else [1]
        block = first.bit_length() - 1
        order = [i for i, stride, bit in literals if anchor & stride == bit]
        runs = [first - (1 << block), *later] if first > 1 << block else []
        staircase = Staircase(tables.point_of(anchor, n), order, block, runs)
        yield staircase
        for row in staircase.rows():
            del left[row]
            present[row] = False
        taken, taken_ones = staircase.counts()
        size, ones = size - taken, [count - gone for count, gone in zip(ones, taken_ones)]
        if has_edges and taken == 1 and size > _ONE_AT_A_TIME and not edges_known:
            rows = rows[present[rows]]
            has_edges = any(present[rows ^ 1 << place].any() for place in range(n))
        edges_known = taken == 1


def _lengths(present: dict[int, None], anchor: int, literals: list[tuple[int, int, int]]) -> list[int]:
    """The length of the run of codes from 0, which is the block and the first run, and those of the later runs."""
    block = [anchor]
    lengths: list[int] = []
    for _, stride, bit in literals:
        if anchor & stride != bit:
            continue
        run = 0
        for row in block:
            if row ^ stride not in present:
                break
            run += 1
        if lengths:
            lengths.append(run)
        elif run == len(block):
            block += [row ^ stride for row in block]
        else:
            lengths.append(len(block) + run)
        if not run:
            break
    return [length for length in lengths if length] or [len(block)]


class _Climb:
    """:func:`_lengths` for all anchors at once."""

    def __init__(self, present: np.ndarray, anchors: np.ndarray, literals: list[tuple[int, int, int]]) -> None:
        self.present, self.anchors, self.n = present, anchors, len(literals) // 2
        self.strides = np.array([stride for _, stride, _ in literals])
        # Bit k of an anchor's queue says that it has literal k, so the lowest bit names the variable in the next place.
        steps, start = [0] * self.n, 0
        for k, (i, _, bit) in enumerate(literals):
            steps[i] += 1 << k if bit else -1 << k
            start += 0 if bit else 1 << k
        half = self.n // 2
        high, low = tables.subset_sums(steps[:-half], np.int64) + start, tables.subset_sums(steps[-half:], np.int64)
        self.queues = high[anchors >> half] + low[anchors & (1 << half) - 1]

    def sizes(self) -> np.ndarray:
        """The number of points in the staircase of each anchor."""
        sizes = self._runs(self.anchors, self.queues, self.n)
        alive = (sizes & sizes - 1).nonzero()[0]
        blocks = np.frexp(sizes[alive])[1] - 1
        hopeful = (self.n - blocks + 1) << blocks > sizes.max()
        alive, blocks = alive[hopeful], blocks[hopeful]
        rest = self.queues[alive]
        for place in range(blocks.max(initial=0) + 1):
            rest &= rest - (blocks >= place)
        while (going := rest != 0).any():
            alive, blocks, rest = alive[going], blocks[going], rest[going]
            runs = self._runs(self.anchors[alive] ^ self._next(rest), self.queues[alive], blocks)
            sizes[alive] += runs
            rest = (rest & rest - 1) * (runs > 0)
        return sizes

    def _next(self, queues: np.ndarray) -> np.ndarray:
        return self.strides[np.bitwise_count(queues ^ queues - 1) - 1]

    def _runs(self, starts: np.ndarray, queues: np.ndarray, places: np.ndarray | int) -> np.ndarray:
        """How many codes in a row are present from each start on, in so many of the first places of its queue."""
        lengths, limits = self.present[starts].astype(np.int64), np.broadcast_to(places, len(starts))
        alive = lengths.nonzero()[0]
        pending = [(alive, starts[None, alive], queues[alive])]
        while pending:
            alive, block, rest = pending.pop()
            if not len(alive):
                continue
            if block.size > _LOOKUPS >> 2 and self.n <= _SUBCUBE_INPUTS:
                lengths[alive] = self._runs_by_subcubes(starts[alive], queues[alive], limits[alive])
            elif block.size > _LOOKUPS:
                half = len(alive) // 2
                pending += [(alive[part], block[:, part], rest[part]) for part in (slice(half), slice(half, None))]
            else:
                beyond = block ^ self._next(rest)
                found = self.present[beyond]
                whole = found.all(axis=0)
                if len(block) > 1:
                    lengths[alive] += found.argmin(axis=0)
                kept = whole.nonzero()[0]
                lengths[alive[kept]] = 2 * len(block)
                kept = kept[limits[alive[kept]] >= len(block).bit_length() + 1]
                rest = rest[kept]
                pending.append((alive[kept], np.concatenate((block[:, kept], beyond[:, kept])), rest & rest - 1))
        return lengths

    @cached_property
    def _subcubes(self) -> np.ndarray:
        """Whether each subcube is present, by its number in base 3, where the digit 2 marks a free variable."""
        table = self.present
        for place in range(self.n):
            halves = table.reshape(-1, 2, 3**place)
            table = np.concatenate((halves, halves[:, :1] & halves[:, 1:]), axis=1)
        return table.ravel()

    def _runs_by_subcubes(self, starts: np.ndarray, queues: np.ndarray, limits: np.ndarray) -> np.ndarray:
        """The same lengths, found one binary digit at a time from the top."""
        ternary = tables.subset_sums([3**place for place in reversed(range(self.n))], np.int64)
        free = [np.zeros_like(starts)]
        for _ in range(limits.max()):
            free.append(free[-1] | self._next(queues))
            queues = queues & queues - 1
        lengths = np.zeros_like(starts)
        for place in reversed(range(len(free))):
            found = self._subcubes[ternary[starts & ~free[place]] + 2 * ternary[free[place]]]
            found &= lengths + (1 << place) <= 1 << limits.astype(np.int64)
            lengths += found * (1 << place)
            if place + 1 < len(free):
                starts = starts ^ found * (free[place + 1] ^ free[place])
        return lengths
