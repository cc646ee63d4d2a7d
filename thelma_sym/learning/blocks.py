"""A pass of the perceptron over listed points, a block of rows at a time.

The slack of a row is its weighted sum less its level, signed so that it is negative exactly when the row is wrong. An
update at x adds x.y, with the two signs, to the slack of each row y. So one product gives the slacks of a block, and
each mistake in it costs one addition of a line of the block's Gram matrix.
"""

from __future__ import annotations

import sys
from functools import cached_property

import numpy as np

from thelma_sym.learning.sample import Sample

#: A level that no run lives to reach. Below it, the top byte of a slack is 255 exactly when the slack is negative.
FAR = 1 << 54
_ROWS = 256
_KEPT = 1 << 14  # lines of Gram matrices
_ENTRIES = 1 << 22  # in one product
_TOP_BYTES = slice(7 if sys.byteorder == "little" else 0, None, 8)


class Blocks:
    """The rows of a sample, each with the level that its sum must reach."""

    def __init__(self, sample: Sample, levels: np.ndarray) -> None:
        self.sample, values = sample, sample.listed[1]
        self.signs = 2 * values.view(np.int8) - 1
        self.needs = np.where(values, levels, 1 - levels)
        self.lines: dict[int, np.ndarray] = {}

    @cached_property
    def _columns(self) -> np.ndarray:
        return np.multiply(self.sample.extended.view(np.int8).T, self.signs, order="C")

    @cached_property
    def _words(self) -> np.ndarray:
        """The points, 64 variables to a word, one point a column."""
        packed = np.packbits(self.sample.extended, axis=1)
        return np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64).T.copy()

    def _slacks(self, rows: slice, counts: np.ndarray) -> np.ndarray:
        return np.einsum("ji,j->i", self._columns[:, rows], counts) - self.needs[rows]

    def _narrowed(self, counts: np.ndarray, updates: int) -> np.ndarray:
        """A copy of the counts, in 32 bits if their sums still fit after so many updates."""
        return counts.astype(np.int32 if int(abs(counts).sum()) + updates * len(counts) < 1 << 31 else np.int64)

    def wrong(self, counts: np.ndarray) -> np.ndarray:
        """The positions of the rows that these counts get wrong."""
        counts, step = self._narrowed(counts, 0), 1 + _ENTRIES // len(counts)
        starts = range(0, self.sample.size or 1, step)
        return np.concatenate([self._slacks(slice(row, row + step), counts) < 0 for row in starts]).nonzero()[0]

    def mistakes(self, counts: np.ndarray) -> list[int]:
        """The positions of the rows at which an online pass from these counts updates."""
        counts, lines = self._narrowed(counts, self.sample.size), self.lines
        rows: list[int] = []
        for first in range(0, self.sample.size, _ROWS):
            block, known = slice(first, first + _ROWS), len(rows)
            memory = bytearray(self._slacks(block, counts).data)
            slacks, place = np.frombuffer(memory, np.int64), -1
            while (place := memory[_TOP_BYTES].find(255, place + 1)) >= 0:
                rows.append(row := first + place)
                slacks += lines[row] if row in lines else self._line(block, row)
            if chosen := rows[known:]:
                counts += self.signs.take(chosen).dot(self.sample.extended.take(chosen, 0).astype(counts.dtype))
        return rows

    def _line(self, block: slice, row: int) -> np.ndarray:
        line = np.bitwise_count(self._words[:, block] & self._words[:, row, None]).sum(axis=0, dtype=np.int64)
        line *= self.signs[block] * self.signs[row]
        if len(self.lines) < _KEPT:
            self.lines[row] = line
        return line
