"""A linear program in integers, the two exact answers to it, and the rounding of its points.

A *row* ``(a_1, ..., a_d, a_0)`` says ``a.x + a_0 >= 0``. A *point* lists the numerators of the unknowns, followed by
their positive common denominator. So a point satisfies a row exactly if their scalar product is at least 0.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd
from typing import TypeAlias

import numpy as np

from thelma_sym._backend.points import dot

#: Rows with positive multipliers. The rows of ``x >= 0`` are left out: they make up whatever the sum lacks.
Combination: TypeAlias = list[tuple[list[int], int]]

#: Up to this many rows, pivoting on all of them is quicker than generating the ones that matter (measured on tables).
ROWS_AT_ONCE = 700
#: A round of row generation adds at least this many rows, since it has a fixed cost of about as many.
LEAST_BATCH = 32
#: A proposal is kept to this many binary places, which is about the tolerance of the methods that propose.
FRACTION_BITS = 24


@dataclass(frozen=True)
class Optimum:
    """A point of least cost, with the proof that no point costs less. It is truthy.

    Divided by the point's denominator, the rows of ``duals`` add up to a row that has no coefficient above the cost,
    and at a free unknown none below the negative of the cost. Its constant is the negative of the least cost.
    """

    point: list[int]
    duals: Combination

    @property
    def numerator(self) -> int:
        """The least cost, times the denominator of the point."""
        return -sum([row[-1] * times for row, times in self.duals])

    @property
    def value(self) -> Fraction:
        """The least cost."""
        return Fraction(self.numerator, self.point[-1])

    @property
    def values(self) -> list[Fraction]:
        """The unknowns."""
        return [Fraction(numerator, self.point[-1]) for numerator in self.point[:-1]]


@dataclass(frozen=True)
class Refutation:
    """A proof that a program has no solution (Farkas's lemma). It is falsy.

    The sum of the rows has a negative constant, no positive coefficient, and 0 at each free unknown.
    """

    rows: Combination

    def __bool__(self) -> bool:
        return False


class Program:
    """Minimize ``cost.x`` under ``rows``, ``equalities``, the rows of an oracle, and ``x >= 0`` except at ``free``.

    No cost is negative, and that of a free unknown applies to its absolute value. ``oracle`` is for rows that are too
    many to list: it takes a point, and returns no rows if the point satisfies them all, and else rows of which at least
    one is violated. A subclass may instead override :meth:`violated_rows` and set :attr:`is_explicit` to false.
    """

    #: Lower bounds on the unknowns that follow from the rows, if any are known. They give floating point a start.
    floor: Sequence[int] | None = None

    def __init__(
        self,
        cost: Sequence[int],
        rows: np.ndarray | None = None,
        *,
        equalities: np.ndarray | None = None,
        free: Sequence[int] = (),
        oracle: Callable[[list[int]], np.ndarray] | None = None,
    ) -> None:
        self.cost, self.free, self._oracle = list(cost), list(free), oracle
        self.rows = np.empty((0, len(cost) + 1), np.int64) if rows is None else rows
        if equalities is not None:
            self.rows = np.concatenate((equalities, -equalities, self.rows))
        #: Whether :meth:`first_rows` are all the rows.
        self.is_explicit = oracle is None and len(self.rows) <= max(ROWS_AT_ONCE, 4 * len(cost))

    def first_rows(self) -> np.ndarray:
        """The rows to start from. Unless :meth:`violated_rows` generates the listed rows, these must include them."""
        if self.is_explicit or self._oracle:
            return self.rows
        count = min(len(self.rows), max(LEAST_BATCH, 2 * len(self.cost)))
        return self.rows[evenly_spread(len(self.rows), count)]

    def violated_rows(self, point: list[int]) -> np.ndarray:
        """Rows beyond the first ones: none if the point satisfies them all, and else at least one that it violates."""
        if self._oracle:
            return self._oracle(point)
        slack = dot(self.rows, point, largest_entry(self.rows))
        return self.rows[most_violated(slack, max(LEAST_BATCH, len(self.cost)))]

    # The simplex method needs every unknown to be at least 0. In this *standard form* a free unknown is the difference
    # of two: its positive part keeps its column, and its negative part gets a new one before the constant.

    def standard_cost(self) -> list[int]:
        """The cost in standard form."""
        return self.cost + [self.cost[j] for j in self.free]

    def standard_rows(self, rows: np.ndarray) -> np.ndarray:
        """Rows in standard form."""
        if not self.free:
            return rows
        return np.concatenate((rows[:, :-1], -rows[:, self.free], rows[:, -1:]), axis=1)

    def from_standard(self, point: list[int]) -> list[int]:
        """The point that a point of the standard form stands for."""
        d = len(self.cost)
        own = point[:d] + point[-1:]
        for j, negative_part in zip(self.free, point[d:]):
            own[j] -= negative_part
        return own


def combination_of(rows: Iterable[np.ndarray | None], multipliers: Iterable[int]) -> Combination:
    """The rows whose multipliers are not 0. None stands for a row of ``x >= 0``."""
    return [(row.tolist(), times) for row, times in zip(rows, multipliers) if times and row is not None]


def largest_entry(rows: np.ndarray) -> int:
    """A positive bound on the size of the entries."""
    return max(int(rows.max(initial=1)), -int(rows.min(initial=0)))


def evenly_spread(length: int, count: int) -> np.ndarray:
    """At most ``count`` of the indices below ``length``, at equal distances."""
    return np.arange(length) if length <= count else np.arange(count) * length // count


def most_violated(slack: np.ndarray, count: int) -> np.ndarray:
    """The indices of the ``count`` smallest slacks if any is negative, and else none.

    Rows that only just hold come along with the violated ones, since they are likely to be needed next.

    >>> most_violated(np.array([5, -1, 0, 7]), 2).tolist()
    [1, 2]
    """
    if not len(slack) or slack.min() >= 0:
        return np.zeros(0, int)
    if len(slack) <= count:
        return np.arange(len(slack))
    if slack.dtype == object:  # floats sort faster; a shift keeps them below 2**1024, and keeps negative ones negative
        slack = (slack >> max(0, largest_entry(slack).bit_length() - 1000)).astype(float)
    cutoff = np.partition(slack, count - 1)[count - 1]
    below, tied = (slack < cutoff).nonzero()[0], (slack == cutoff).nonzero()[0]
    return np.concatenate((below, tied[evenly_spread(len(tied), count - len(below))]))


def as_point(values: np.ndarray) -> list[int]:
    """Floating-point unknowns as numerators, followed by their denominator."""
    denominator = 1 << FRACTION_BITS
    return [round(value * denominator) for value in values.tolist()] + [denominator]


def roundings(numerators: Sequence[int], denominator: int, reach: int) -> Iterator[list[int]]:
    """The integer vectors nearest to ever larger multiples of a rational vector, from 1 to just past ``reach``.

    The multiples grow by an eighth at a time. They end early at one that needs no rounding.

    >>> list(roundings([3, 2], 2, 100))
    [[2, 1], [2, 2], [3, 2]]
    """
    exact_eighths = 8 * (denominator // gcd(denominator, *numerators))
    eighths, previous = 8, None
    while True:
        vector = [(numerator * eighths + 4 * denominator) // (8 * denominator) for numerator in numerators]
        if vector != previous:
            yield vector
        if eighths == exact_eighths or eighths > 8 * reach:
            return
        eighths, previous = min(eighths + 1 + eighths // 8, exact_eighths), vector
