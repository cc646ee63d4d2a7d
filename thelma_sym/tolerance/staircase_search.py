"""The largest staircase in a set of points, and the greedy cover by such staircases.

Each staircase that is taken changes the order of the places, so all anchors compete anew. An anchor whose neighbours in
the first d places are present, but not the next, has at most 2**d points, and just d + 1 if it is the corner of no
square. That *depth* is found for all anchors at once, one bit an anchor, and only the deepest are measured.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from thelma_sym._backend import tables
from thelma_sym.errors import LimitExceeded
from thelma_sym.tolerance.staircase_sizes import Literal, block_and_reaches, staircase_size, staircase_sizes
from thelma_sym.tolerance.staircases import Staircase

MAX_POINTS = 1 << 16
_UNSIFTED = 32  # points; so few are all measured
_ONE_AT_A_TIME = 48  # anchors


def greedy_cover(bits: int, n: int) -> Iterator[Staircase]:
    """The largest staircase in the true rows, then the largest in the rest, and so on. The first anchor wins a tie."""
    size, ones = tables.ones(bits, n)
    if size > MAX_POINTS:
        raise LimitExceeded(f"staircases are sought in at most {MAX_POINTS:,} points, and this kernel has {size:,}")
    # Literal 2*i + v gives variable i the value v, and so many points differ from it.
    points, away = _Points(tables.to_rows(bits, n), n), [count for true in ones for count in (true, size - true)]
    while points.edges:
        staircase = points.best(sorted(range(2 * n), key=away.__getitem__, reverse=True))
        yield staircase
        points.remove(staircase.rows())
        taken, ones = staircase.counts()
        for i, count in enumerate(ones):
            away[2 * i] -= count
            away[2 * i + 1] -= taken - count
    for row in reversed(points.left):
        yield Staircase(tables.point_of(row, n), range(n), 0, ())


class _Points:
    """The points that are left, as row numbers, and for each the strides that lead to a neighbour among them."""

    def __init__(self, rows: np.ndarray, n: int) -> None:
        self.n, self.rows, self.left = n, rows, dict.fromkeys(rows[::-1].tolist())
        self.literals = [(1 << place, value << place) for place in reversed(range(n)) for value in (0, 1)]
        strides, self.links = 1 << np.arange(n), np.zeros(1 << n, np.int32)
        self.links[rows] = 1
        self.links[rows] = self.links[rows[:, None] ^ strides] @ strides
        self.edges = int(np.bitwise_count(self.links[rows]).sum()) // 2
        self.sieve: _Sieve | None = None

    def best(self, order: list[int]) -> Staircase:
        """The largest staircase, when the literals take the places in this order."""
        literals = [self.literals[k] for k in order]
        anchor = self._sifted(order, literals) if len(self.left) > _UNSIFTED else self._winner([*self.left], literals)
        block, reaches = block_and_reaches(self.links.data, anchor, literals)
        strides = [stride for stride, bit in literals if anchor & stride == bit]
        runs = [sum([bool(reach & stride) for reach in reaches]) for stride in strides[block : reaches[0].bit_count()]]
        runs = runs[: runs.index(0)] if 0 in runs else runs
        places = [self.n - stride.bit_length() for stride in strides]
        return Staircase(tables.point_of(anchor, self.n), places, block, runs)

    def remove(self, rows: list[int]) -> None:
        links, sieve = self.links.data, self.sieve
        if sieve and 3 * (sieve.count - len(rows)) < 2 * len(sieve.rows):
            sieve = self.sieve = None  # a new one is shorter
        for row in rows:
            del self.left[row]
            rest, links[row] = links[row], 0
            self.edges -= rest.bit_count()
            if sieve:
                sieve.remove(row, rest)
            while rest:
                rest ^= (stride := rest & -rest)
                links[row ^ stride] ^= stride

    def _sifted(self, order: list[int], literals: list[Literal]) -> int:
        sieve = self.sieve = self.sieve or _Sieve(self.links, self.rows, self.literals)
        depth, deepest = _greatest(digits := sieve.depths(order))
        if not depth:
            return self._first()
        first = sieve.first(deepest)
        if depth == 1:
            return first
        size = staircase_size(self.links.data, first, literals)
        rivals = _at_least(digits, (size - 1).bit_length()) & sieve.in_squares
        return self._winner(sieve.listed(rivals | 1 << sieve.places[first]), literals) if rivals else first

    def _first(self) -> int:
        row, _ = self.left.popitem()  # unlike a look at the end, this does not walk over the deleted keys again
        self.left[row] = None
        return row

    def _winner(self, descending: list[int] | np.ndarray, literals: list[Literal]) -> int:
        anchors, links = np.asarray(descending)[::-1], self.links.data
        if len(anchors) <= _ONE_AT_A_TIME:
            return max(anchors.tolist(), key=lambda row: staircase_size(links, row, literals))
        return anchors.item(staircase_sizes(self.links, anchors, literals).argmax())


class _Sieve:
    """The points that have a neighbour. A set of them is an integer, with the first point in the highest bit."""

    def __init__(self, links: np.ndarray, rows: np.ndarray, literals: list[Literal]) -> None:
        self.rows = rows = rows[links[rows] != 0][::-1].copy()
        self.places, own = dict(zip(rows.tolist(), range(len(rows)))), links[rows]
        self.count, self.alive = len(rows), (1 << len(rows)) - 1
        squares = [(own & stride != 0) & (own & links[rows ^ stride] != stride) for stride, _ in literals[::2]]
        self.in_squares = tables.from_array(np.any(squares, axis=0))
        #: By literal: the points that have it, and those that do not or else have their neighbour along it.
        self.having = [tables.from_array(rows & stride == bit) for stride, bit in literals]
        self.passing = [tables.from_array((rows ^ bit | own) & stride != 0) for stride, bit in literals]

    def remove(self, row: int, links: int) -> None:
        places, passing, top = self.places, self.passing, len(self.passing)
        if row in places:
            self.alive ^= 1 << places[row]
            self.count -= 1
        while links:
            links ^= (stride := links & -links)
            passing[top - 2 * stride.bit_length() + (not row & stride)] ^= 1 << places[row ^ stride]

    def depths(self, order: list[int]) -> list[int]:
        """The depths in binary: for each digit, from the lowest, the points that have a 1 there."""
        alive = self.alive
        digits: list[int] = []
        for k in order:
            if not (alive := alive & self.passing[k]):
                break
            carry = alive & self.having[k]
            for place, digit in enumerate(digits):
                digits[place] = digit ^ carry
                if not (carry := carry & digit):
                    break
            if carry:
                digits.append(carry)
        return digits

    def first(self, points: int) -> int:
        return self.rows.item(points.bit_length() - 1)

    def listed(self, points: int) -> np.ndarray:
        return self.rows[tables.to_array(points, len(self.rows)).view(bool).nonzero()[0]]


def _greatest(digits: list[int]) -> tuple[int, int]:
    """The greatest of the numbers with these binary digits, and the points that have it."""
    value, points = 0, -1
    for digit in reversed(digits):
        higher = points & digit
        value, points = 2 * value + bool(higher), higher or points
    return value, points


def _at_least(digits: list[int], value: int) -> int:
    """The points whose number is at least this positive value."""
    points = -1
    for place, digit in enumerate(digits):
        points = points & digit if value >> place & 1 else points | digit
    return points
