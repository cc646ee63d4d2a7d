"""A pass of the online perceptron over a truth table, 128 rows at a time.

One integer holds the sums of a block of rows in lanes of 32 bits, the first row in the highest lane. The sums are
biased so that the top bit of a lane is the output. An update at x adds x.y to the sum of each row y, and since all
blocks agree in the last variables, that is one addition from a short table. The next mistake is then the highest
bit in which the outputs differ from the wanted ones.
"""

from __future__ import annotations

from functools import cache
from itertools import compress, product
from operator import mul

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym.core.coercion import as_partial
from thelma_sym.inequality_systems.sample import Sample

_LOW = 7  # the variables that change within a block
_TOP = 1 << 31
_ROOM = 1 << 29  # for a sum, and for a level


class Lanes:
    """The rows of a function in blocks, each row with the level that its sum must reach."""

    @staticmethod
    def suit(sample: Sample) -> bool:
        """Whether the rows come in row order, and fill enough of the table."""
        return sample.order is None and sample.n <= 22 and sample.size << 3 >= 1 << sample.n

    def __init__(self, sample: Sample, levels: np.ndarray) -> None:
        n, low = sample.n, min(sample.n, _LOW)
        self.high, self.growth = n - low, sample.size * (n + 1)
        self.ones, self.columns = _columns(low)
        true, false = (tables.to_array(mask, 1 << n).astype(np.uint32) << 31 for mask in as_partial(sample.f).masks)
        defined = true | false
        self.positions = None if sample.size == 1 << n else np.cumsum(defined >> 31) - 1
        biases = np.full(1 << n, _TOP)
        biases[defined != 0] -= np.clip(levels, -2 * _ROOM, 2 * _ROOM)
        packed = [_packed(lanes, low) for lanes in (biases, true, defined)]
        moves = [bias - before for before, bias in zip([0, *packed[0]], packed[0])]
        self.blocks = [
            (head, move, wanted, care, _updates(low, sum(head) + 1), (number + 1) << low)
            for number, (head, move, wanted, care) in enumerate(
                zip(product((0, 1), repeat=self.high), moves, *packed[1:])
            )
        ]

    def hold(self, counts: list[int]) -> bool:
        """Whether no sum can outgrow its lane in a pass from these counts."""
        return sum(map(abs, counts)) + self.growth < _ROOM

    def mistakes(self, counts: list[int]) -> list[int] | np.ndarray:
        """The positions of the rows at which a pass from these counts updates."""
        ones, heads, places = self.ones, counts[: self.high], range(self.high)
        sums, offset = sum(map(mul, counts[self.high :], self.columns)), 0
        rows: list[int] = []
        for head, move, wanted, care, updates, end in self.blocks:
            # The lanes carry over from the block before, but for the share of the first variables and the levels.
            change = sum(compress(heads, head)) - offset
            offset += change
            sums += change * ones + move if move else change * ones
            if wrong := (sums ^ wanted) & care:
                net = 0
                while wrong:
                    lane = wrong.bit_length() >> 5
                    update, top, later = updates[lane]
                    if wanted & top:
                        sums += update
                        net += 1
                    else:
                        sums -= update
                        net -= 1
                    rows.append(end - lane)
                    wrong = later & care & (sums ^ wanted)
                if net:
                    for i in compress(places, head):
                        heads[i] += net
                        offset += net
        return rows if self.positions is None else self.positions[rows]


def _packed(lanes: np.ndarray, low: int) -> list[int]:
    data, size = lanes.astype(">u4").tobytes(), 4 << low
    return [int.from_bytes(data[start : start + size]) for start in range(0, len(data), size)]


@cache
def _columns(low: int) -> tuple[int, list[int]]:
    """A 1 in every lane; and the values of each of the last variables, followed by that of the constant input."""
    ones = _packed(np.ones(1 << low), low)[0]
    return ones, [*_packed(points.from_rows(np.arange(1 << low), low).T, low), ones]


@cache
def _updates(low: int, shared: int) -> dict[int, tuple[int, int, int]]:
    """By lane, counted from 1 at the low end: the change of the sums, its top bit, and the mask of the later lanes.

    ``shared`` is the number of other inputs that are 1 throughout the block.
    """
    ones, columns = _columns(low)
    return {
        lane: (sum(compress(columns, point), shared * ones), 1 << 32 * lane - 1, (1 << 32 * (lane - 1)) - 1)
        for lane, point in enumerate(product((1, 0), repeat=low), 1)
    }
