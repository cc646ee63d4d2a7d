"""Geche's tolerance-matrix method: if the kernel of a function is a staircase, its shape gives the weights.

Seen from an anchor, a point has a *code*, whose bit p says whether it differs from the anchor in the variable in place
p. The places go to the variables in the order of how many points of a given set differ there. A staircase is the block
of the codes below 2**m, and for p = m, m + 1, ... a run of at most 2**m codes from 2**p on. It is a threshold set.

Source: Geche (2010), and for partial functions Geche, Polivko and Robotishin (1983).
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from thelma_sym._backend.tables import row_of
from thelma_sym.core import Function, FunctionLike, PartialFunction, ThresholdElement, as_function
from thelma_sym.core.inputs import bit, native
from thelma_sym.core.names import Names
from thelma_sym.errors import InputError
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize
from thelma_sym.tolerance.kernels import Kernel, kernel_value


def realize_by_tolerance(f: FunctionLike | Kernel) -> ThresholdElement | Obstruction:
    """The element of the tolerance-matrix method if the kernel of f is a staircase, and otherwise ``realize(f)``.

    f is total or partial, or a :class:`Kernel`: its value on its points, and the other value elsewhere. The weights are
    those of Thelma, and seldom the smallest.

    >>> realize_by_tolerance("11001000")
    ThresholdElement((-1, -4, -2), -2)
    >>> realize_by_tolerance("1x001x0x")
    ThresholdElement((-1, -2, -3), -1)
    """
    if isinstance(f := native(f), Kernel):
        listed, value = checked_kernel(f)
        element = kernel_element(*side_counts(listed, 1), value, listed.names)
        return element or realize(listed.completed(0) if value else ~listed.completed(0))
    value = kernel_value(f := as_function(f))
    return kernel_element(*side_counts(f, value), value, f.names) or realize(f)


def checked_kernel(kernel: Kernel) -> tuple[PartialFunction, int]:
    """The points of a kernel as the true points of a function, and the value on them."""
    value, listed = bit(kernel.value, "the value on the kernel"), PartialFunction.from_points(kernel.points, ())
    if not listed.size and not listed.arity:
        raise InputError("an empty kernel does not tell the number of variables; pass the constant function")
    return listed, value


def side_counts(f: Function, value: int) -> tuple[int, Sequence[int]]:
    """The number of points at which f has this value, and for each variable the number of those in which it is 1."""
    if not f.is_sparse:
        return f.sides[1 - value].form.ones()
    matrix, values = f.listed
    return f.count(value), matrix[values == value].sum(axis=0, dtype=int).tolist()


def kernel_element(
    size: int, ones: Sequence[int], value: int, names: Names, anchor: Sequence[int] = ()
) -> ThresholdElement | None:
    """The method's element, if it has one, that has ``value`` on just the set with these counts.

    A set of more than half the cube gives way to its complement. The anchor is by default the first that is possible.
    """
    if 2 * size > (rows := 1 << len(names)):
        return kernel_element(rows - size, [rows // 2 - count for count in ones], 1 - value, names)
    if not size:
        weights = tuple(range(1, len(names) + 1))
        return ThresholdElement.from_integers(weights, sum(weights) + 1 if value else 0, names)
    if not (staircase := as_staircase(size, ones)):
        return None
    element = ThresholdElement.from_integers(*staircase._replace(anchor=anchor or staircase.anchor).structure(), names)
    return element if value else ~element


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
