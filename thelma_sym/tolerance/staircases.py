"""Staircases: the sets of points that Geche's tolerance matrices describe (Geche 2010).

Seen from an anchor, a point has a *code*, whose bit p says whether it differs from the anchor in the variable in place
p. The places go to the variables in the order of how many points of a given set differ there. A staircase is the block
of the codes below 2**m, and for p = m, m + 1, ... a run of at most 2**m codes from 2**p on. It is a threshold set.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from thelma_sym._backend.tables import row_of


class Staircase(NamedTuple):
    """The anchor as a point, the variable in each place, the m of the block, and the lengths of the runs."""

    anchor: Sequence[int]
    order: Sequence[int]
    block: int
    runs: Sequence[int]

    @property
    def size(self) -> int:
        """The number of points."""
        return (1 << self.block) + sum(self.runs)

    def counts(self) -> tuple[int, list[int]]:
        """The number of points, and for each variable the number of those in which it is 1."""
        size, lengths = self.size, (1 << self.block, *self.runs)
        in_block = [sum(_with_bit(length, place) for length in lengths) for place in range(self.block)]
        ones = [size * value for value in self.anchor]
        for i, differing in zip(self.order, (*in_block, *self.runs)):
            ones[i] = size - differing if self.anchor[i] else differing
        return size, ones

    def rows(self) -> list[int]:
        """The row numbers of the points, in the order of their codes."""
        strides = [1 << (len(self.order) - 1 - i) for i in self.order[: self.block + len(self.runs)]]
        block = [row_of(self.anchor)]
        for stride in strides[: self.block]:
            block += [row ^ stride for row in block]
        return block + [row ^ stride for stride, run in zip(strides[self.block :], self.runs) for row in block[:run]]

    def structure(self) -> tuple[tuple[int, ...], int]:
        """Weights and a threshold that fire on just these points, if the runs never grow longer.

        Leaving the anchor costs something in each place, and the staircase is what a budget can pay for.
        """
        n, height = len(self.order), 1 << self.block
        costs = [1 << place for place in range(self.block)]
        if not self.block:
            budget, costs = 0, list(range(1, n + 1))
        elif not self.runs:
            budget = height - 1
            costs += [height] + [height + 1] * n
        else:
            budget = height + self.runs[0] - 1
            costs += [budget - run + 1 for run in self.runs] + [2 * height] * (len(self.runs) == 1) + [budget + 1] * n
        return structure_from_costs(self.anchor, self.order, costs, budget)


def structure_from_costs(
    anchor: Sequence[int], order: Sequence[int], costs: Sequence[int], budget: int
) -> tuple[tuple[int, ...], int]:
    """The weights and the threshold that fire where leaving the anchor costs at most the budget."""
    weights = [0] * len(anchor)
    for i, cost in zip(order, costs):
        weights[i] = cost if anchor[i] else -cost
    return tuple(weights), sum(compress(weights, anchor)) - budget


def as_staircase(size: int, ones: Sequence[int]) -> Staircase | None:
    """The set with these counts as a staircase from its first possible anchor, if it is one.

    The set is not empty, and at most half the cube. A staircase is closed towards its anchor, so the anchor has each
    variable's commoner value, and the counts then leave one shape. By Chow's theorem a set that has the counts of that
    shape is that shape, so no point is looked at.
    """
    if size == 1:
        return Staircase(ones, range(len(ones)), 0, ())
    away = [count if 2 * count < size else size - count for count in ones]
    order = sorted(range(len(ones)), key=away.__getitem__, reverse=True)
    block = 0
    while away[order[block]] >> block:
        block += 1
    runs = [away[i] for i in order[block:] if away[i]]
    if (1 << block) + sum(runs) != size:
        return None
    staircase = Staircase([int(2 * count > size) for count in ones], order, block, runs)
    return staircase if staircase.counts()[1] == list(ones) else None


def _with_bit(length: int, place: int) -> int:
    """How many of the numbers below ``length`` have a 1 in this place."""
    half = 1 << place
    periods, rest = divmod(length, 2 * half)
    return periods * half + max(0, rest - half)
