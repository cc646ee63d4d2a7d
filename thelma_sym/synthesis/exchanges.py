"""Pairs of true points that cannot share an element, because they turn false when they exchange some variables.

The two false points have the same sum as the two true ones, so an element that fires on both true points fires on a
false one. Points are packed into integers, and a set of variables is a *mask* of bits. The search is not exhaustive.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from thelma_sym._backend import points
from thelma_sym._backend.budget import Budget
from thelma_sym.analysis.trades import find_exchanges
from thelma_sym.core.function import BooleanFunction

#: A table is searched with at most this many masks, which are all that matter up to 12 inputs.
_TABLE_MASKS = 4096
#: A formula is tried with this many random masks.
_RANDOM_MASKS = 256


class Exchanges:
    """The exchanges in a table of n inputs with these rows marked as false. Masks of few variables go first."""

    def __init__(self, is_false: np.ndarray, n: int, budget: Budget) -> None:
        self.n, self.budget, self._is_false = n, budget, is_false

    def false_neighbours(self, rows: np.ndarray) -> np.ndarray:
        """For each point, how many of its n neighbours are false."""
        return sum((self._is_false[rows ^ (1 << bit)] for bit in range(self.n)), np.zeros(len(rows), int))

    def between(self, row: int, others: np.ndarray) -> np.ndarray:
        """For each other point, a mask whose exchange with this point makes both false, or 0 if none was found."""
        masks = _small_masks(self.n)
        masks = masks[self._is_false[masks ^ row]]
        found, cells = find_exchanges(row, others, masks, self._is_false.take, (1 << 14) + 16 * len(others))
        self.budget.charge(60 + cells // 150)
        return found


class FormulaExchanges(Exchanges):
    """The exchanges of a function of any width, which is true at the false points, by evaluating its formula.

    ``kinds`` has a number for each variable, which is the same for variables that play the same part.
    """

    def __init__(self, false: BooleanFunction, kinds: np.ndarray, rng: np.random.Generator, budget: Budget):
        self.n, self.budget, self._false = false.arity, budget, false
        # Variables of one kind matter by their number, so each number of them is equally likely to be in a mask.
        chances = rng.random((_RANDOM_MASKS, kinds.max() + 1))[:, kinds]
        self._masks = points.to_rows(rng.random(chances.shape) < chances)

    def false_neighbours(self, rows: np.ndarray) -> np.ndarray:
        return np.zeros(len(rows), int)  # counting them would cost more than it helps

    def between(self, row: int, others: np.ndarray) -> np.ndarray:
        return find_exchanges(row, others, self._masks, self._evaluate)[0]

    def _evaluate(self, rows: np.ndarray) -> np.ndarray:
        self.budget.charge(10 * self.n + rows.size * self.n // 500)
        size = (self.n + 63) // 64 * 8
        if rows.dtype == object:
            octets = np.frombuffer(b"".join(row.to_bytes(size, "big") for row in rows.flat), np.uint8)
        else:
            octets = rows.astype(">u8").view(np.uint8)
        columns = np.unpackbits(octets.reshape(-1, size).T.copy(), axis=0)[-self.n :]
        return self._false.values_at(columns.T).reshape(rows.shape)


@cache
def _small_masks(n: int) -> np.ndarray:
    """The masks of fewest variables. An exchange or its complement takes at most half of them."""
    sizes = np.bitwise_count(np.arange(1 << n, dtype=np.int32))
    masks = sizes.argsort(kind="stable")[1 : _TABLE_MASKS + 1]
    return masks[sizes[masks] <= n // 2]
