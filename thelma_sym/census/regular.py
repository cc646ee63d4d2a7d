"""Regular functions with x1 >= x2 >= ... >= xn: the sets of points that are closed upwards in the shift order.

A point rises in that order when a 1 moves to the variable before, or the last variable turns 1. The highest open row
is either true, or false together with all below it, and neither choice can fail, so the search has no dead ends.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from thelma_sym._backend import tables
from thelma_sym.census.sizes import checked_size
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import default_names


def regular_functions(n: int) -> Iterator[BooleanFunction]:
    """The monotone functions of n inputs, up to 8, in which each variable is at least as strong as the next, lazily.

    Up to 5 inputs they are all threshold.

    >>> [f.table for f in regular_functions(2)]
    ['0000', '0001', '0011', '0111', '1111']
    """
    names = default_names(n := checked_size(n, what="the list of regular functions"))
    return (BooleanFunction.of(names, bits) for bits in _completions(tables.full(n), _below(n)))


def count_regular(n: int) -> int:
    """The number of regular functions. Branches of the search that leave the same rows open are counted once."""
    below = _below(n)
    ways: list[dict[int, int]] = [*({} for _ in below), {tables.full(n): 1}]  # by the highest open row
    for row in reversed(range(1 << n)):
        for undecided, count in ways.pop().items():
            for rest in (undecided ^ (1 << row), undecided & ~below[row]):
                level = ways[rest.bit_length()]
                level[rest] = level.get(rest, 0) + count
    return ways[0][0]


def _completions(undecided: int, below: tuple[int, ...]) -> Iterator[int]:
    """Every way to decide the open rows."""
    stack = [(0, undecided)]
    while stack:
        true, undecided = stack.pop()
        while undecided:
            row = undecided.bit_length() - 1
            stack.append((true | (1 << row), undecided ^ (1 << row)))
            undecided &= ~below[row]
        yield true


@cache
def _below(n: int) -> tuple[int, ...]:
    """For each row, the rows at or below it in the shift order."""
    below: list[int] = []
    for row in range(1 << n):
        rows = 1 << row
        for bit in (1 << place for place in range(n)):
            if row & bit and not row & (bit >> 1):
                rows |= below[(row ^ bit) | (bit >> 1)]
        below.append(rows)
    return tuple(below)
