"""Counting the subsets that weigh less than a quota: the one count behind every power index.

Each item has a weight and a *mark*, whole numbers that are not both 0. Subsets are counted by the sum of their marks,
and each such sum has its own quota. Marks of 1 count by size, which also expresses a double majority. Marks of 0 give
one plain count. There are two methods, and the cheaper one is taken.

- The counts are the coefficients of the product of the 1 + y^mark z^weight (Mann and Shapley, 1962). Leaving one item
  out is a division, and so an alternating sum. The table is filled in machine words, once for each of a few moduli.
- For few items of huge weights, the sums of two halves meet in the middle (Klinz and Woeginger, 2005).
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import gcd, inf, prod
from typing import NamedTuple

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


class SubsetCounts(NamedTuple):
    """Numbers of subsets, in arrays of Python integers that are indexed by the sum of the marks."""

    total: np.ndarray
    #: For each kind of item, the subsets that leave out one given item of that kind.
    without: dict[Item, np.ndarray]

    def containing(self, item: Item) -> np.ndarray:
        """The subsets that hold one given item of this kind."""
        return self.total - self.without[item]

    def swings(self, item: Item) -> np.ndarray:
        """The subsets of the others that are light, but not with this item. No subset may turn light by growing."""
        still_light = np.append(self.containing(item)[item[1] :], np.zeros(item[1], object))
        return self.without[item] - still_light


@lru_cache(maxsize=2)  # several indices of one rule share a count
def count_light(
    items: tuple[Item, ...], quotas: tuple[int, ...], limit: float = MAX_WORK, progress: bool = False
) -> SubsetCounts:
    """The subsets that weigh less than ``quotas[m]``, where m is the sum of their marks.

    ``limit`` is the share of MAX_WORK that this count may take. Past it, LimitExceeded is raised before the work.

    >>> count_light(((2, 1), (1, 1), (1, 1)), (3, 3, 3, 3)).total.tolist()
    [1, 3, 1, 0]
    """
    items, weight = tuple(sorted(items)), sum(weight for weight, _ in items)
    bounds = np.array([min(max(quota, 0), weight + 1) for quota in quotas], integer_type(2 * weight + 2))
    halves = _Halves(items, bounds)
    # A subset is light exactly if its complement is not light in the dual problem, whose table may be far smaller.
    direct, dual = _Table(items, bounds, halves.work), _Table(items, weight + 1 - bounds[::-1], halves.work)
    methods: list[_Halves | _Table] = [halves, direct, dual]
    method = min(methods, key=lambda method: method.work)
    if method.work > limit:
        too_large = min(direct.cells, dual.cells) > MAX_CELLS
        excess = f"{MAX_CELLS:,} cells in a table" if too_large else f"{MAX_WORK:,} steps of work"
        raise LimitExceeded(
            f"an exact count with these {len(items):,} weights would pass the limit of {excess}; "
            "weights that are rounded to fewer digits give a nearby rule that needs less"
        )
    with Budget(progress=progress, label="counting", expected=method.work) as budget:
        found = method.count(budget)
    if method is not dual:
        return found
    marks = [mark for _, mark in items]
    others = {mark: _by_marks(marks, left_out=marks.index(mark)) for mark in set(marks)}
    without = {item: others[item[1]] - found.containing(item)[::-1] for item in found.without}
    return SubsetCounts(_by_marks(marks) - found.total[::-1], without)


def _by_marks(marks: Sequence[int], left_out: int | None = None) -> np.ndarray:
    """The number of all subsets with each sum of marks."""
    counts = np.zeros(sum(marks) + 1, object)
    counts[0] = 1
    for i, mark in enumerate(marks):
        if i != left_out:
            counts[mark:] = counts[mark:] + counts[: len(counts) - mark]
    return counts


class _Table:
    """The table of subsets by mark and weight, in one flat array. A row holds only the band that subsets can reach."""

    def __init__(self, items: Sequence[Item], quotas: np.ndarray, rival: float) -> None:
        """Plan the additions, unless their mere number takes more work than the ``rival`` method."""
        self.items, self.quotas, self.moduli = items, quotas, _moduli(len(items))
        self.work, self.cells = inf, (inf if quotas.dtype == object else 0)
        if self.cells or len(items) * len(quotas) * len(self.moduli) // 8 > min(rival, MAX_WORK):
            return
        # A row is needed up to its own quota, and up to that of every row that grows out of it.
        ends, marks = quotas.tolist(), {mark for _, mark in items}
        for m in reversed(range(len(ends))):
            ends[m] = max([ends[m], *(ends[m + mark] for mark in marks if m + mark < len(ends))])
        end = np.array(ends)
        self.low, self.high = np.full(len(end), max(ends)), np.full(len(end), -1)
        self.low[0] = self.high[0] = 0
        self.moves = []  # for each item, the rows that it extends, and the lightest and heaviest cell of each
        for weight, mark in items:
            top = np.minimum(self.high[: len(end) - mark], end[mark:] - 1 - weight)
            rows = np.flatnonzero(top >= self.low[: len(top)])[::-1]
            self.moves.append((rows, low := self.low[rows], top := top[rows]))
            self.low[rows + mark] = np.minimum(self.low[rows + mark], low + weight)
            self.high[rows + mark] = np.maximum(self.high[rows + mark], top + weight)
        self.lengths = np.maximum(self.high - self.low + 1, 0)
        self.cells = self.lengths.sum(dtype=float)
        if self.cells <= MAX_CELLS:
            self.costs = [len(rows) + int((top - low).sum()) // _CELLS_PER_STEP for rows, low, top in self.moves]
            self.costs[-1:] = [sum(self.costs[-1:]) + 6 * int(self.cells) // _CELLS_PER_STEP]  # with the running sums
            self.work = sum(self.costs) * len(self.moduli)

    def count(self, budget: Budget) -> SubsetCounts:
        starts = np.cumsum(self.lengths + 1) - self.lengths  # an empty cell stands before each row
        kinds = list(dict.fromkeys(self.items))
        lookups = [self._lookups(starts, item) for item in (None, *kinds)]
        combined, product = np.zeros((len(lookups), len(self.quotas)), object), prod(self.moduli)
        for modulus in self.moduli:
            running_sums = self._running_sums(starts, modulus, budget)
            residues = np.zeros(combined.shape, np.int64)
            for found, (rows, cells) in zip(residues, lookups):
                terms = _reduced(running_sums[cells], modulus)
                found[rows] = terms[:, ::2].sum(axis=1) - terms[:, 1::2].sum(axis=1)
            cofactor = product // modulus  # the Chinese remainder theorem
            combined += residues.astype(object) * (cofactor * pow(cofactor, -1, modulus))
            del running_sums
        total, *without = combined % product
        return SubsetCounts(total, dict(zip(kinds, without)))

    def _running_sums(self, starts: np.ndarray, modulus: int, budget: Budget) -> np.ndarray:
        """For each cell, the number of subsets with its mark and at most its weight."""
        table, origins = np.zeros(starts[-1] + self.lengths[-1], np.int64), starts - self.low
        table[starts[0]] = 1
        for step, ((weight, mark), (rows, low, top)) in enumerate(zip(self.items, self.moves)):
            sources, targets = origins[rows] + low, origins[rows + mark] + low + weight
            for source, target, length in zip(sources.tolist(), targets.tolist(), (top - low + 1).tolist()):
                table[target : target + length] += table[source : source + length]
            if step > _MODULUS_BITS and step % _DOUBLINGS == 0:
                _reduced(table, modulus)
            budget.charge(self.costs[step])
        _reduced(table, modulus)
        for start, length in zip(starts.tolist(), self.lengths.tolist()):
            np.cumsum(table[start : start + length], out=table[start : start + length])
        return table

    def _lookups(self, starts: np.ndarray, left_out: Item | None) -> tuple[np.ndarray, np.ndarray]:
        """The rows that have light subsets, and for each the running sums whose alternating sum counts them."""
        weight, mark = left_out or (0, 0)
        rows = np.flatnonzero(self.quotas > self.low)
        last_row, last_weight = rows.max(initial=0), self.quotas[rows].max(initial=0)
        most = min(last_row // mark if mark else inf, last_weight // weight if weight else inf)
        times = np.arange(most + 1 if left_out else 1)
        row, quota = rows[:, None] - times * mark, self.quotas[rows, None] - times * weight
        inside = np.maximum(row, 0)
        cells = starts[inside] - 1 + np.clip(quota - self.low[inside], 0, self.lengths[inside])
        return rows, np.where(row >= 0, cells, 0).astype(np.int32)


def _moduli(bits: int) -> list[int]:
    """Coprime moduli whose product exceeds 2^bits."""
    moduli, product, candidate = [_WORD], _WORD, (1 << _MODULUS_BITS) - 1
    while product <= 1 << bits:
        if gcd(candidate, product) == 1:
            moduli.append(candidate)
            product *= candidate
        candidate -= 2
    return moduli


def _reduced(cells: np.ndarray, modulus: int) -> np.ndarray:
    """Reduce in place, by blocks that stay in the cache. numpy divides by a scalar much faster than it takes a rest."""
    if modulus != _WORD:
        for block in np.array_split(cells, (cells.size >> 16) + 1) if cells.ndim == 1 else [cells]:
            block -= block // modulus * modulus
    return cells


class _Halves:
    """The subsets of two halves of the items. A binary search finds the partners of each in the other half."""

    def __init__(self, items: Sequence[Item], quotas: np.ndarray) -> None:
        self.halves, self.quotas, self.work = (items[: len(items) // 2], items[len(items) // 2 :]), quotas, inf
        if len(items) <= 2 * MAX_HALF:
            one, other = (int(np.count_nonzero(_by_marks([mark for _, mark in half]))) for half in self.halves)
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
