"""Finding k true rows and k false rows of a program that contradict each other.

All sums of k rows are formed on each side and then matched. Most sums need not be formed. Under any values of the
unknowns, the rows of a contradiction add up to at most 0. So take the values under which the worst row is least
negative: a row that is far above the worst, or several that are a little above it, cannot take part.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.lp import highs
from thelma_sym._backend.lp.simplex import Combination
from thelma_sym.errors import LimitExceeded

MAX_SUMS = 1 << 23  # on one side, when they are matched for equality
MAX_COMPARED = 1 << 19  # on one side, when they are matched for dominance
_MAX_WORK = 1 << 28  # points in all the sums that one search forms
_FEW = 4096  # sums that take less time to form than to rule out


class Sums:
    """The search among ``rows``. With ``is_exact`` they cancel entry by entry, and otherwise they may fall short."""

    def __init__(self, rows: np.ndarray, is_exact: bool) -> None:
        self._rows, self._is_exact = rows, is_exact
        self._sides = [(rows[:, -1] == last).nonzero()[0] for last in (0, -1)]
        self._excess, self._allowance = np.zeros(len(rows), np.int64), 0
        self._is_weighed, self._work = False, 0

    def contradiction(self, k: int) -> Combination | None:
        """k rows of each side, with repeats, whose sum has no positive entry."""
        longest = max(map(len, self._sides))
        if not self._is_weighed and longest**k > _FEW:
            self._weigh()
        reach = 8
        while True:  # the rows nearest the worst come first, since a contradiction tends to lie among them
            true, false = (self._multisets(side[:reach], k) for side in self._sides)
            for i, j in (self._equal if self._is_exact else self._dominated)(true, false):
                chosen = self._rows[[*true[i], *false[j]]]
                if (chosen.sum(axis=0) <= 0).all():
                    return [(row, 1) for row in chosen.tolist()]
            if reach >= longest:
                return None
            reach += max(1, 2 * reach // k)

    def _weigh(self) -> None:
        """Set each row's excess over the worst. Any values give a sound bound, so floating point may choose them."""
        self._is_weighed, rows = True, self._rows[:, :-1]
        d = rows.shape[1]
        scale = np.sum([rows[side].mean(axis=0) for side in self._sides], axis=0)
        proposer = highs.Proposer([0] * d + [1])
        more, values = np.array([[*scale, 0, -1]]), np.zeros(len(rows), np.int64)
        seen = np.zeros(len(rows), bool)
        while len(more) and proposer.add(more):
            *unknowns, worst, _ = proposer.point
            if int(abs(rows).max()) * sum(unknowns) >> 48:
                break
            values = rows @ np.array(unknowns, np.int64)
            low = ((values < -worst) & ~seen).nonzero()[0]
            low = low[np.argsort(values[low], kind="stable")[: 8 * d]]
            seen[low] = True
            more = np.column_stack((rows[low], np.ones(len(low), int), np.zeros(len(low), int)))
        for index, side in enumerate(self._sides):
            self._excess[side] = values[side] - values[side].min()
            self._allowance -= int(values[side].min())
            self._sides[index] = side[np.argsort(values[side], kind="stable")]

    def _multisets(self, side: np.ndarray, k: int) -> np.ndarray:
        """The choices of k rows of a side that stay within the allowance, one a line."""
        excess, limit = self._excess[side], MAX_SUMS if self._is_exact else MAX_COMPARED
        chosen, left = np.zeros((1, 0), np.int32), np.array([k * self._allowance])
        first = np.zeros(1, np.int64)
        for missing in range(k, 0, -1):
            counts = np.maximum(0, np.searchsorted(excess, left // missing, "right") - first)
            self._work += (int(counts.sum()) + _FEW) * (k - missing + 1)
            if counts.sum() > limit or self._work > _MAX_WORK:
                raise LimitExceeded(
                    f"no obstruction has fewer than {k} points a side, and there are too many sums of {k} points to "
                    "compare; realize gives an obstruction that need not be the shortest"
                )
            parents = np.repeat(np.arange(len(counts)), counts)
            first = np.arange(len(parents)) - (counts.cumsum() - counts - first)[parents]
            chosen = np.column_stack((chosen[parents], side[first].astype(np.int32)))
            left = left[parents] - excess[first]
        return chosen

    def _equal(self, true: np.ndarray, false: np.ndarray) -> Iterator[tuple[int, int]]:
        """The pairs whose sums have opposite linear hashes, which include all that cancel."""
        codes = np.random.default_rng(0).integers(1 << 63, size=self._rows.shape[1] - 1, dtype=np.uint64)
        hashes = self._rows[:, :-1].astype(np.uint64) @ codes
        wanted, offered = -_added(hashes, true), _added(hashes, false)
        first, second = np.sort(wanted), np.sort(offered)
        for common in first[second.searchsorted(first) < second.searchsorted(first, "right")]:
            for i in (wanted == common).nonzero()[0]:
                for j in (offered == common).nonzero()[0]:
                    yield i, j

    def _dominated(self, true: np.ndarray, false: np.ndarray) -> Iterator[tuple[int, int]]:
        """The pairs whose sum has no positive entry. A set of false sums is an integer with a bit for each."""
        if not len(true) or not len(false):
            return
        rows = self._rows[:, :-2].astype(np.int32)
        (low, lows), (high, highs) = (
            np.unique(sums, axis=0, return_index=True) for sums in (_added(rows, true), -_added(rows, false))
        )
        reaching = [
            {level: tables.from_array(column >= level) for level in np.unique(levels).tolist()}
            for column, levels in zip(high.T, low.T)
        ]
        runs = [(0, 0, len(low), (1 << len(high)) - 1)]  # true sums that agree so far, and the false sums that fit them
        while runs:
            place, start, end, fitting = runs.pop()
            if place == len(reaching):
                yield lows[start], highs[fitting.bit_length() - 1]
                continue
            column = low[start:end, place]
            while start < end:
                level = int(low[start, place])
                stop = end - len(column) + int(column.searchsorted(level, "right"))
                if narrowed := fitting & reaching[place][level]:
                    runs.append((place + 1, start, stop, narrowed))
                start = stop


def _added(values: np.ndarray, choices: np.ndarray) -> np.ndarray:
    total = values[choices[:, 0]]
    for column in choices.T[1:]:
        total += values[column]
    return total
