"""The largest staircase in a set of points, and the greedy cover by such staircases (Geche 2010).

Each staircase that is taken changes the order of the places, so all anchors compete anew. The *depth* of an anchor is
the number of leading places along which it has a neighbour in the set. Its staircase has at most 2**depth points, so
only the deepest anchors need measuring.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym.core import FunctionLike
from thelma_sym.errors import LimitExceeded
from thelma_sym.tolerance.kernels import Kernel, kernel_indicator
from thelma_sym.tolerance.method import Staircase

#: The largest kernel that is searched. The work is quadratic, and takes seconds here.
MAX_POINTS = 1 << 16
#: The cells of one array of blocks. More anchors than fit are measured in parts, which bounds the memory.
_CELLS = 1 << 21
#: The inputs for which a table of all 3**n subcubes can pay, and how many are tabled in the time that a point takes.
_SUBCUBE_INPUTS, _SUBCUBES_PER_POINT = range(12, 18), 4


def best_staircase(f: FunctionLike | Kernel) -> tuple[tables.Point, ...]:
    """The largest staircase in the kernel of f, from its anchor on. Takes a function or a :class:`Kernel`.

    >>> best_staircase("a & b ^ c")
    ((0, 0, 1), (1, 0, 1), (0, 1, 1))
    """
    kernel = kernel_indicator(f)
    staircase = next(greedy_cover(kernel.bits, kernel.arity), None)
    return tuple(tables.point_of(row, kernel.arity) for row in staircase.rows()) if staircase else ()


def greedy_cover(bits: int, n: int) -> Iterator[Staircase]:
    """The largest staircase in the true rows, then the largest in the rest, and so on. The first anchor wins a tie."""
    if (size := bits.bit_count()) > MAX_POINTS:
        raise LimitExceeded(
            f"staircases are sought in at most {MAX_POINTS:,} points, and this kernel has {size:,}; use synthesize"
        )
    left = _PointSet(bits, n)
    while any(left.with_neighbour):
        staircase = left.largest_staircase()
        yield staircase
        left.remove(staircase)
    for row in left.rows_of(left.members).tolist():
        yield Staircase(tables.point_of(row, n), range(n), 0, ())


class _PointSet:
    """The points that are left. A subset of them is an integer, whose bit k stands for ``rows[k]``."""

    def __init__(self, bits: int, n: int) -> None:
        self.n, self.rows = n, tables.to_rows(bits, n)
        self.index = {row: k for k, row in enumerate(self.rows.tolist())}
        self.size, self.ones = tables.ones(bits, n)
        self.strides = [1 << (n - 1 - i) for i in range(n)]
        #: By row number, the strides that lead from a point of the set to another, as the bits of a number.
        self.links = np.zeros(1 << n, np.int32)
        self.links[self.rows] = 1
        linked = self.links[self.rows[:, None] ^ np.array(self.strides, int)]
        self.links[self.rows] = linked @ np.array(self.strides, int)
        self.members = (1 << self.size) - 1
        #: For each variable, the points that have a neighbour along it, and the points in which it is 1.
        self.with_neighbour = [tables.from_array(column) for column in linked.T]
        self.with_one = [tables.from_array(column) for column in points.from_rows(self.rows, n).T]

    def rows_of(self, subset: int) -> np.ndarray:
        return self.rows[tables.to_array(subset, len(self.rows)).view(bool)]

    def remove(self, staircase: Staircase) -> None:
        for row in staircase.rows():
            bit, links = 1 << self.index.pop(row), self.links.item(row)
            self.members ^= bit
            self.links[row] = 0
            for i, stride in enumerate(self.strides):
                if links & stride:
                    self.links[row ^ stride] ^= stride
                    self.with_neighbour[i] ^= bit | (1 << self.index[row ^ stride])
        size, ones = staircase.counts()
        self.size, self.ones = self.size - size, [before - taken for before, taken in zip(self.ones, ones)]

    def largest_staircase(self) -> Staircase:
        # The places of an anchor are its own literals, in the order of how many points differ from each.
        differing = {
            (i, value): self.size - ones if value else ones for i, ones in enumerate(self.ones) for value in (0, 1)
        }
        literals = sorted(differing, key=differing.__getitem__, reverse=True)
        deep = self._by_depth(literals)
        # Measure the first of the deepest anchors. Unless it has all that its depth allows, measure its rivals too.
        first = self.rows.item((deep[-1] & -deep[-1]).bit_length() - 1)
        staircase = self._staircase_at(first, literals)
        depth_needed = (staircase.size - 1).bit_length()
        if staircase.size == 1 << (len(deep) - 1):
            return staircase
        rivals = self.rows_of(deep[depth_needed])
        winner = rivals.item(self._sizes(rivals, literals, staircase.size).argmax())
        return staircase if winner == first else self._staircase_at(winner, literals)

    def _by_depth(self, literals: list[tuple[int, int]]) -> list[int]:
        """For d = 0, 1, ... the anchors of depth at least d, as long as there are any.

        All anchors go through their places together. One is *unbroken* until it comes to a place with no neighbour.
        """
        unbroken, deep = self.members, [self.members]
        for i, value in literals:
            having = unbroken & (self.with_one[i] if value else ~self.with_one[i])
            advancing = having & self.with_neighbour[i]
            unbroken ^= having ^ advancing
            deepest = deep[-1] & advancing
            for depth in reversed(range(1, len(deep))):
                deep[depth] |= deep[depth - 1] & advancing
            if deepest:
                deep.append(deepest)
            if not unbroken:
                break
        return deep

    def _staircase_at(self, anchor: int, literals: list[tuple[int, int]]) -> Staircase:
        """The staircase of one anchor, by its definition."""
        point = tables.point_of(anchor, self.n)
        order = [i for i, value in literals if point[i] == value]
        block = [anchor]
        runs: list[int] = []
        for i in order:
            beyond = [row ^ self.strides[i] for row in block]
            run = next((k for k, row in enumerate(beyond) if row not in self.index), len(block))
            if not run:
                break
            if run == len(block) and not runs:
                block += beyond
            else:
                runs.append(run)
        return Staircase(point, order, len(block).bit_length() - 1, runs)

    def _sizes(self, anchors: np.ndarray, literals: list[tuple[int, int]], typical_size: int) -> np.ndarray:
        """The sizes of the staircases of many anchors at once. One that cannot win may come out too small."""
        strides = np.array([self.strides[i] for i, _ in literals], np.int32)
        is_own = (anchors[:, None] & strides != 0) == np.array([value for _, value in literals], bool)
        places = np.broadcast_to(strides, is_own.shape)[is_own].reshape(-1, self.n).T
        if self.n in _SUBCUBE_INPUTS and len(anchors) * typical_size * _SUBCUBES_PER_POINT > 3**self.n:
            return _sizes_by_subcubes(self.links != 0, anchors, places)
        leading = (places * np.logical_and.accumulate(places & self.links[anchors])).sum(axis=0, dtype=np.int32)
        return self._sizes_from(anchors[None].astype(np.int32), leading, places)

    def _sizes_from(self, blocks: np.ndarray, unbroken: np.ndarray, places: np.ndarray) -> np.ndarray:
        """The sizes for anchors that have these blocks, one a column, and runs at most along the strides ``unbroken``.

        Going through a block in the order of its codes, the AND of the links so far names the runs that still go on.
        """
        if blocks.size > _CELLS:
            halves = np.array_split(np.arange(len(unbroken)), 2)
            return np.concatenate([self._sizes_from(blocks[:, k], unbroken[k], places[:, k]) for k in halves])
        running = np.bitwise_and.accumulate(self.links[blocks] & unbroken)
        sizes = len(blocks) + np.bitwise_count(running).sum(axis=0, dtype=int)
        if len(places) and len(doubling := (running[-1] & places[0]).nonzero()[0]):
            blocks, stride = blocks[:, doubling], places[0, doubling]
            doubled = np.concatenate((blocks, blocks ^ stride))
            sizes[doubling] = self._sizes_from(doubled, unbroken[doubling] ^ stride, places[1:, doubling])
        return sizes


def _sizes_by_subcubes(is_present: np.ndarray, anchors: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The same sizes, however large, from a table of the subcubes that lie in the set. ``places`` has their strides.

    A run is one subcube for each binary digit 1 of its length, so that length is found digit by digit from the top.
    """
    n = len(places)
    for place in range(n):  # a subcube has a number in base 3, in which the digit 2 marks a free variable
        halves = is_present.reshape(-1, 2, 3**place)
        is_present = np.concatenate((halves, halves[:, :1] & halves[:, 1:]), axis=1).ravel()
    ternary = tables.subset_sums([3**place for place in reversed(range(n))], np.int64)
    free_below = np.bitwise_or.accumulate(places) ^ places

    def run_lengths(k: np.ndarray, starts: np.ndarray, longest: np.ndarray) -> np.ndarray:
        lengths = np.zeros(len(k), np.int64)
        for place in reversed(range(int(longest.max(initial=0)).bit_length())):
            free = free_below[place, k]
            fits = is_present[ternary[starts & ~free] + 2 * ternary[free]] & (lengths + (1 << place) <= longest)
            lengths, starts = lengths + fits * (1 << place), starts ^ (fits * places[place, k])
        return lengths

    # The codes from 0 on are the block and its first run. An anchor drops out when a run is empty, or it cannot win.
    sizes = run_lengths(np.arange(len(anchors)), anchors, np.full(len(anchors), (1 << n) - 1))
    blocks = 1 << (np.frexp(sizes)[1] - 1)
    goes_on = (sizes > blocks) & (blocks * n >= sizes.max())
    for place in range(1, n):
        k = (goes_on & (blocks < 1 << place)).nonzero()[0]
        runs = run_lengths(k, anchors[k] ^ places[place, k], blocks[k])
        sizes[k], goes_on[k] = sizes[k] + runs, runs > 0
    return sizes
