"""Counting the subsets that weigh less than a quota: the one count behind every power index.

Each item has a weight and a *mark*, both whole numbers. Subsets are counted by the sum of their marks, and each such
sum has its own quota. Marks of 1 count by size, which also expresses a double majority. Marks of 0 give one plain
count. There are three methods, and the cheapest one is taken.

- The counts are the coefficients of the product of the 1 + y^mark z^weight (Mann and Shapley, 1962). Leaving one item
  out is a division, and so an alternating sum. The table is filled in machine words, once for each of a few moduli.
- For few items of huge weights, the sums of two halves meet in the middle (Klinz and Woeginger, 2005).
- For a plain count of thousands of items of a few kinds, the derivative of the product gives a recurrence.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from math import gcd, inf, prod
from operator import mul
from typing import Any

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.numbers import integer_type
from thelma_sym.errors import LimitExceeded

#: A weight and a mark.
Item = tuple[int, int]

#: The limits: about two minutes of work, a table of 2 GB, and halves of four million subsets.
MAX_WORK, MAX_CELLS, MAX_HALF = 120_000_000, 1 << 28, 22
#: A residue of 35 bits may double 28 times, or be summed over MAX_CELLS cells, before it overflows a signed word.
_MODULUS_BITS, _DOUBLINGS = 35, 28
#: One modulus is free, as machine words wrap round by themselves.
_WORD = 1 << 64
#: Measured costs: a step of work is about one call of numpy, the addition of 800 cells, or 25 binary searches.
_CELLS_PER_STEP, _SEARCHES_PER_STEP = 800, 25
#: Planning a table takes about so many calls of numpy for each item.
_PLANNING_STEPS = 20
#: Rows that are shorter than this hold several moduli side by side, to save calls of numpy.
_SHORT_ROW = 1 << 13
#: So many words stay in the processor's cache. Working by such blocks also spares arrays as large as the table.
_BLOCK = 1 << 15
#: The recurrence holds about quota * items bits. This is 512 MB.
_MAX_BITS = 1 << 32


@dataclass(frozen=True)
class SubsetCounts:
    """Numbers of subsets, in arrays of Python integers that are indexed by the sum of the marks."""

    total: np.ndarray
    #: For each kind of item, the subsets that leave out one given item of that kind.
    without: dict[Item, np.ndarray]

    def containing(self, item: Item) -> np.ndarray:
        """The subsets that hold one given item of this kind."""
        return self.total - self.without[item]

    @cached_property
    def swings(self) -> dict[Item, np.ndarray]:
        """For each kind of item, the light subsets of the others, less those that are light with this item."""
        return {
            item: light - np.append(self.containing(item)[item[1] :], np.zeros(item[1], object))
            for item, light in self.without.items()
        }


@lru_cache(maxsize=2)  # several indices of one rule share a count
def count_light(
    items: tuple[Item, ...], quotas: tuple[int, ...], limit: float = MAX_WORK, progress: bool = False
) -> SubsetCounts:
    """The subsets that weigh less than ``quotas[m]``, where m is the sum of their marks.

    ``limit`` is the share of MAX_WORK that this count may take. Past it, LimitExceeded is raised before the work.

    >>> count_light(((2, 1), (1, 1), (1, 1)), (3, 3, 3, 3)).total.tolist()
    [1, 3, 1, 0]
    """
    if nulls := items.count((0, 0)):  # each of these only doubles the counts
        found = count_light(tuple(filter(any, items)), quotas, limit, progress)
        without = {item: counts << nulls for item, counts in found.without.items()}
        return SubsetCounts(found.total << nulls, without | {(0, 0): found.total << (nulls - 1)})
    method, is_dual = cheapest_method(items, quotas, limit)
    with Budget(progress=progress, label="counting", expected=method.work) as budget:
        found = method.count(budget)
    if is_dual:
        found = SubsetCounts(-found.total[::-1], {item: -found.containing(item)[::-1] for item in found.without})
    # The dual count is taken away from the number of all subsets, which is also the answer where all are light.
    is_whole = np.array(quotas, object) > (0 if is_dual else sum(weight for weight, _ in items))
    if not is_whole.any():
        return found
    every = _by_marks(items)
    others = {mark: _divided(every, mark) * is_whole for mark in {mark for _, mark in items}}
    without = {item: counts + others[item[1]] for item, counts in found.without.items()}
    return SubsetCounts(found.total + every * is_whole, without)


def cheapest_method(
    items: Sequence[Item], quotas: Sequence[int], limit: float = MAX_WORK
) -> tuple[_Halves | _Recurrence | _Table, bool]:
    """The method for :func:`count_light`, and whether it counts the dual problem. It refuses what passes a limit."""
    items, weight = sorted(items), sum(weight for weight, _ in items)
    # Where every subset is light, or none, the weights need not be looked at.
    bounds = np.array([quota if 0 < quota <= weight else 0 for quota in quotas], integer_type(2 * weight + 2))
    # A subset is light exactly if its complement is not light in the dual problem, whose quotas may be far smaller.
    dual_bounds = np.where(bounds > 0, weight + 1 - bounds, 0)[::-1]
    methods: list[_Halves | _Recurrence | _Table] = [_Halves(items, bounds)]
    methods += _Recurrence(items, bounds), _Recurrence(items, dual_bounds)
    rival = min(method.work for method in methods)
    direct, dual = _Table(items, bounds, rival), _Table(items, dual_bounds, rival)
    method = min([*methods, direct, dual], key=lambda method: method.work)
    if method.work > limit:
        too_large = min(direct.cells, dual.cells) > MAX_CELLS
        excess = f"{MAX_CELLS:,} cells in a table" if too_large else f"{MAX_WORK:,} steps of work"
        raise LimitExceeded(
            f"an exact count with these {len(items):,} weights would pass the limit of {excess}; "
            "weights that are rounded to fewer digits give a nearby rule that needs less"
        )
    return method, method.quotas is dual_bounds


def binomials(m: int, y: Any = 1) -> list[Any]:
    """The terms of ``(1 + y)**m``. With y = 1, the numbers of subsets of m things that have 0, 1, ..., m members."""
    return list(accumulate(range(m), lambda term, j: term * y * (m - j) // (j + 1), initial=y**0))


def _by_marks(items: Sequence[Item]) -> np.ndarray:
    """The number of all subsets with each sum of marks."""
    counts = np.zeros(sum(mark for _, mark in items) + 1, object)
    counts[0] = 1
    for _, mark in items:
        counts[mark:] = counts[mark:] + counts[: len(counts) - mark]
    return counts


def _divided(counts: np.ndarray, mark: int) -> np.ndarray:
    """The same without one item of this mark: the quotient by 1 + y^mark."""
    if not mark:
        return counts // 2
    quotient = counts.tolist()
    for m in range(mark, len(quotient)):
        quotient[m] -= quotient[m - mark]
    return np.array(quotient, object)


class _Table:
    """The table of subsets by mark and weight, in one flat array. A row holds only the band that subsets can reach."""

    def __init__(self, items: Sequence[Item], quotas: np.ndarray, rival: float) -> None:
        """Plan the count, unless planning, or the mere number of additions, takes more work than the ``rival``."""
        self.items, self.quotas, self.moduli = items, quotas, _moduli(len(items))
        self.kinds = list(dict.fromkeys(items))
        self.work, self.cells = inf, (inf if quotas.dtype == object else 0)
        fewest_additions = len(items) * len(quotas) // 8
        is_too_slow = _PLANNING_STEPS * len(items) > rival or fewest_additions > min(rival, MAX_WORK / len(self.moduli))
        if self.cells > MAX_CELLS or is_too_slow:
            return
        #: For each row, the weight of its first cell, and its number of cells.
        self.low, self.lengths, moves = _bands(items, quotas)
        self.cells = self.lengths.sum(dtype=float)
        if self.cells > MAX_CELLS:
            return
        self.starts = np.cumsum(self.lengths + 1) - self.lengths  # an empty cell stands before each row
        origins = self.starts - self.low
        #: For each item, the first source cell, the first target cell and the length of each of its additions.
        self.additions = [
            np.array([origins[rows] + low, origins[rows + mark] + low + weight, lengths])
            for (weight, mark), (rows, low, lengths) in zip(items, moves)
        ]
        #: The rows that have light subsets.
        self.rows = np.flatnonzero(quotas > self.low)
        self.costs = [len(rows) + int(lengths.sum()) // _CELLS_PER_STEP for rows, _, lengths in moves]
        self._last_row, self._highest_quota = int(self.rows.max(initial=0)), int(quotas[self.rows].max(initial=0))
        self._longest = int(self.lengths.max())
        terms = len(self.rows) * sum(map(self._term_count, self.kinds))
        # Summing and reducing a cell was measured to cost about 6 additions, and looking up a term about 8.
        self.work = (sum(self.costs) + (6 * self.cells + 8 * terms) // _CELLS_PER_STEP) * len(self.moduli)

    def count(self, budget: Budget) -> SubsetCounts:
        """Fill the table for each modulus, and read the counts off the running sums of its rows."""
        combined, product = np.zeros((1 + len(self.kinds), len(self.quotas)), object), prod(self.moduli)
        together = max(1, int(min(_SHORT_ROW // self._longest, MAX_CELLS // self.cells)))
        for first in range(0, len(self.moduli), together):
            moduli = self.moduli[first : first + together]
            table = self._filled(moduli, budget)
            for start, length in zip(self.starts.tolist(), self.lengths.tolist()):
                np.cumsum(table[start : start + length], axis=0, out=table[start : start + length])
            _reduce(table, moduli)
            # By the Chinese remainder theorem, each of these is 1 for its own modulus and 0 for the others.
            units = np.array([product // m * pow(product // m, -1, m) for m in moduli], object)
            for counts, left_out in zip(combined, (None, *self.kinds)):
                counts[self.rows] += self._light(table, left_out).astype(object).dot(units)
            del table  # before the next one is made
        total, *without = combined % product
        return SubsetCounts(total, dict(zip(self.kinds, without)))

    def _filled(self, moduli: Sequence[int], budget: Budget) -> np.ndarray:
        """For each cell, the number of subsets with its mark and its weight, in a column for each modulus.

        The cells lie in memory from the last to the first, as numpy can then add a row to itself without a copy.
        """
        width, end = len(moduli), int(self.starts[-1] + self.lengths[-1]) * len(moduli)
        memory = np.zeros(end, np.int64)
        table = memory.reshape(-1, width)
        table[-1 - self.starts[0]] = 1
        for step, additions in enumerate(self.additions, 1):
            for source, target, length in zip(*(additions * width).tolist()):
                targets = memory[end - target - length : end - target]
                targets += memory[end - source - length : end - source]
            if step > _MODULUS_BITS and (step % _DOUBLINGS == 0 or step == len(self.items)):
                _reduce(table, moduli)
            budget.charge(self.costs[step - 1] * width)
        return table[::-1]

    def _light(self, running_sums: np.ndarray, left_out: Item | None) -> np.ndarray:
        """For each of ``rows`` and each modulus, the light subsets; with ``left_out``, those without that item.

        Dividing by 1 + y^mark z^weight gives an alternating sum, whose term j lies j marks and j weights back.
        """
        weight, mark = left_out or (0, 0)
        rows, count = self.rows, self._term_count(left_out) if left_out else 1
        quotas = self.quotas[rows]
        if weight and not mark:  # the terms past the end of a row are equal, and cancel in pairs
            beyond = np.maximum(quotas - self.low[rows] - self.lengths[rows], 0)
            quotas = quotas - beyond // (2 * weight) * (2 * weight)
        found = np.zeros((running_sums.shape[1], len(rows)), np.int64)
        step = 2 * (_BLOCK // (len(rows) + 1) + 1)  # even, so that each block starts with a positive term
        for first in range(0, count, step):
            j = np.arange(first, min(count, first + step))
            row, quota = np.maximum(rows[:, None] - j * mark, -1), quotas[:, None] - j * weight
            cells = self.starts[row] - 1 + np.clip(quota - self.low[row], 0, self.lengths[row])
            cells[row < 0] = 0
            for sums, column in zip(found, running_sums.T):
                terms = column[cells]
                sums += terms[:, ::2].sum(axis=1) - terms[:, 1::2].sum(axis=1)
        return found.T

    def _term_count(self, left_out: Item) -> int:
        """After so many terms, the sum of :meth:`_light` has left the table in every row."""
        weight, mark = left_out
        by_weight = self._highest_quota // weight + 1 if weight else inf
        by_cells = self._last_row // mark + 1 if mark else self._longest // weight + 3
        return int(min(by_weight, by_cells))


def _bands(items: Sequence[Item], quotas: np.ndarray) -> tuple[np.ndarray, np.ndarray, list[tuple[np.ndarray, ...]]]:
    """For each sum of marks, the least weight that matters and the number of weights from there on; and the moves.

    An item's move is the rows that it extends, from the last to the first, each with its band at that time.
    """
    # A row is needed up to its own quota, and up to that of every row that grows out of it.
    ends, marks = quotas.tolist(), {mark for _, mark in items}
    for m in reversed(range(len(ends))):
        ends[m] = max([ends[m], *(ends[m + mark] for mark in marks if m + mark < len(ends))])
    end = np.array(ends)
    lightest, heaviest = np.full(len(end), max(ends)), np.full(len(end), -1)
    lightest[0] = heaviest[0] = 0
    moves: list[tuple[np.ndarray, ...]] = []
    for weight, mark in items:
        top = np.minimum(heaviest[: len(end) - mark], end[mark:] - 1 - weight)
        rows = np.flatnonzero(top >= lightest[: len(top)])[::-1]
        low, top = lightest[rows], top[rows]
        moves.append((rows, low, top - low + 1))
        lightest[rows + mark] = np.minimum(lightest[rows + mark], low + weight)
        heaviest[rows + mark] = np.maximum(heaviest[rows + mark], top + weight)
    return lightest, np.maximum(heaviest - lightest + 1, 0), moves


def _moduli(bits: int) -> list[int]:
    """Coprime moduli whose product exceeds 2^bits."""
    moduli, product, candidate = [_WORD], _WORD, (1 << _MODULUS_BITS) - 1
    while product <= 1 << bits:
        if gcd(candidate, product) == 1:
            moduli.append(candidate)
            product *= candidate
        candidate -= 2
    return moduli


def _reduce(table: np.ndarray, moduli: Sequence[int]) -> None:
    """Reduce each column by its modulus, in place. numpy divides by a scalar much faster than it takes a remainder."""
    for column, modulus in zip(table.T, moduli):
        if modulus != _WORD:
            for block in np.array_split(column, len(column) // _BLOCK + 1):
                multiples = block // modulus
                multiples *= modulus  # a second temporary array would double the time of a large count
                block -= multiples


class _Halves:
    """The subsets of two halves of the items. A binary search finds the partners of each in the other half."""

    def __init__(self, items: Sequence[Item], quotas: np.ndarray) -> None:
        self.halves = items[: len(items) // 2], items[len(items) // 2 :]
        self.quotas, self.work = quotas, inf
        if len(items) <= 2 * MAX_HALF:
            one, other = (int(np.count_nonzero(_by_marks(half))) for half in self.halves)
            searches = (one + other) << len(self.halves[1])
            self.work = 10 * one * other + searches * (10 if quotas.dtype == object else 1) // _SEARCHES_PER_STEP

    def count(self, budget: Budget) -> SubsetCounts:
        groups = [self._groups(half) for half in self.halves]
        without: dict[Item, np.ndarray] = {}
        for half, own, other in zip(self.halves, groups, groups[::-1]):
            # Row i counts the subsets without item i of this half, and the last row counts them all.
            counts = np.zeros((len(half) + 1, len(self.quotas)), np.int64)
            for mark, (subsets, sums) in own.items():
                partners = np.array([np.searchsorted(other[m][1], self.quotas[mark + m] - sums) for m in other])
                is_absent = 1 - points.from_rows(2 * subsets, len(half) + 1)
                counts[:, mark + np.array(list(other))] += np.einsum("si,ms->im", is_absent, partners)
                budget.charge(int(self.work) * len(subsets) >> (len(half) + 1))
            without |= dict(zip(half, counts.astype(object)))
        return SubsetCounts(counts[-1].astype(object), without)

    def _groups(self, half: Sequence[Item]) -> dict[int, tuple[np.ndarray, np.ndarray]]:
        """For each sum of marks, the subsets as row numbers, and their weights, from the lightest up."""
        sums = tables.subset_sums([weight for weight, _ in half], object if self.quotas.dtype == object else np.int64)
        marks = tables.subset_sums([mark for _, mark in half], np.int64)
        order = np.lexsort((sums, marks))
        parts = np.split(order, np.flatnonzero(np.diff(marks[order])) + 1)
        return {int(marks[part[0]]): (part, sums[part]) for part in parts}


class _Recurrence:
    """Summed over the subsets of weight s, the members' weights make s times their number.

    Those with a given member of weight w are the subsets of the others that weigh s - w, so the last w counts of the
    others are kept. At the quota they add up to that member's swings.
    """

    def __init__(self, items: Sequence[Item], quotas: np.ndarray) -> None:
        self.times, self.quotas, self.quota = Counter(items), quotas, int(quotas[0])
        self.cost = 1 + len(self.times) // 4  # measured, in steps for each s
        self.work = self.cost * self.quota if len(quotas) == 1 and self.quota * len(items) <= _MAX_BITS else inf

    def count(self, budget: Budget) -> SubsetCounts:
        others = [deque([0] * min(weight, self.quota), min(weight, self.quota)) for weight, _ in self.times]
        weight_of_kind, light = [weight * times for (weight, _), times in self.times.items()], 0
        for s in range(self.quota):
            with_member = [counts[0] for counts in others]
            count = sum(map(mul, weight_of_kind, with_member)) // s if s else 1
            for counts, used in zip(others, with_member):
                counts.append(count - used)
            light += count
            budget.charge(self.cost)
        without = [np.array([(light + sum(swings)) // 2], object) for swings in others]
        return SubsetCounts(np.array([light], object), dict(zip(self.times, without)))
