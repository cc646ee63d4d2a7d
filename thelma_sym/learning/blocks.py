"""A pass of the perceptron over listed points, a block of rows at a time.

The slack of a row is its weighted sum less its level, signed so that it is negative exactly when the row is wrong. An
update at x adds x.y, with the two signs, to the slack of each row y. So one product gives the slacks of a block. They
go into the lanes of one integer, the first row in the highest, so that a lane's top bit marks a wrong row. Each mistake
then costs one subtraction of a line of the block's Gram matrix.

The products use numpy's floating types for their speed, but only on whole numbers that these hold exactly.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from thelma_sym.inequality_systems.sample import Sample

#: A level that no run lives to reach.
FAR = 1 << 51
_ROWS = 256
_KEPT_LINES = 1 << 16
_KEPT_ENTRIES = 1 << 25


class Blocks:
    """The rows of a sample, each with the level that its sum must reach."""

    def __init__(self, sample: Sample, levels: np.ndarray) -> None:
        self.sample, values = sample, sample.listed[1]
        self.signs = 2 * values.view(np.int8) - 1
        # No run of mistakes in a block moves a slack by a quarter of a lane's range, so larger ones are cut to that.
        self.width = 16 if _ROWS * (sample.n + 1) < 1 << 14 else 32
        self.lane, self.quarter = np.dtype(f">u{self.width // 8}"), 1 << self.width - 2
        self.tops = self._packed(np.full(_ROWS, 2 * self.quarter))
        #: The value in a row's lane is this less the row's signed sum.
        self.bases = np.where(values, levels, 1 - levels) + (2.0 * self.quarter - 1)
        self.kept: dict[int, np.ndarray] = {}
        self.lines: dict[int, tuple[int, int]] = {}

    def wrong(self, counts: np.ndarray) -> np.ndarray:
        """The positions of the rows that these counts get wrong."""
        vector = self._vector(counts, 0)
        sums = np.concatenate([vector[:0], *(block.dot(vector) for _, block in self._blocks())])
        return (self.bases - sums >= 2 * self.quarter).nonzero()[0]

    def mistakes(self, counts: np.ndarray) -> list[int]:
        """The positions of the rows at which an online pass from these counts updates."""
        vector, lines, tops, width = self._vector(counts, self.sample.size), self.lines, self.tops, self.width
        rows: list[int] = []
        for first, block in self._blocks():
            values, end, known = self.bases[first : first + _ROWS] - block.dot(vector), first + len(block), len(rows)
            lanes = self._packed(np.minimum(np.maximum(values, self.quarter), 3 * self.quarter))
            while wrong := lanes & tops:
                rows.append(row := end - wrong.bit_length() // width)
                later, line = lines.get(row) or self._line(row, block[row - first :])
                lanes = (lanes & later) - line
            if len(rows) > known:
                vector += block.take(np.subtract(rows[known:], first), 0).sum(axis=0)
        return rows

    def _vector(self, counts: np.ndarray, updates: int) -> np.ndarray:
        """A copy of the counts, in 32 bits if their sums are still exact after so many updates."""
        return counts.astype(np.float32 if int(abs(counts).sum()) + updates * len(counts) < 1 << 24 else np.float64)

    def _blocks(self) -> Iterator[tuple[int, np.ndarray]]:
        """The position of each block, and its points with their signs."""
        for first in range(0, self.sample.size, _ROWS):
            if (block := self.kept.get(first)) is None:
                rows = slice(first, first + _ROWS)
                block = (self.sample.extended[rows].view(np.int8) * self.signs[rows, None]).astype(np.float32)
                if first * (self.sample.n + 1) < _KEPT_ENTRIES:
                    self.kept[first] = block
            yield first, block

    def _line(self, row: int, rest: np.ndarray) -> tuple[int, int]:
        """The mask of the lanes after a row, and what an update there takes from them."""
        later = (1 << self.width * (len(rest) - 1)) - 1
        entries = self._packed(rest[1:].dot(rest[0]).astype(np.int32))
        line = later, entries - 2 * (entries & self.tops)  # from two's complement
        if len(self.lines) < _KEPT_LINES:
            self.lines[row] = line
        return line

    def _packed(self, values: np.ndarray) -> int:
        return int.from_bytes(values.astype(self.lane).tobytes())
