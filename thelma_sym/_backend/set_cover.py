"""Set cover: the fewest of some sets that together hold every point. Sets are the rows of a Boolean matrix.

The method is branch and bound on the dual of the linear relaxation. Give each point a *price*, and call the total
price of a set its *load*. Then k sets hold at most k times the greatest load. So a set is of use only if it and k - 1
of the heaviest reach the total price, and the search branches on the useful sets that hold one point. Floating point
proposes the prices, and they are rounded to integers before they count.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from thelma_sym._backend.budget import Budget

#: The proof that so many sets are too few: the prices of the points that are left; one of those points; and for each
#: useful set that holds it, the points of that set with the proof for the rest. None says that no set may be taken.
Tree: TypeAlias = "tuple[tuple[int, ...], int, tuple[tuple[tuple[int, ...], Tree], ...]] | None"
#: From a matrix of sets, a price for each point and a merit for each set. The search tries sets of high merit first.
Pricing: TypeAlias = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]

#: Rounding the prices down loses less than one part in this many of a set's load.
_PRICE_RESOLUTION = 64
#: Rounds of :func:`balanced_prices`. On covers of 32 to 64 points, more rounds cost more than the nodes that they save.
_BALANCING_ROUNDS = 8


def balanced_prices(sets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Prices by multiplicative updates, without a linear program: a point gets cheaper if the heaviest sets hold it."""
    matrix = sets.astype(float)
    prices = 1 / matrix.sum(axis=0)
    for sharpness in range(_BALANCING_ROUNDS, 2 * _BALANCING_ROUNDS):
        loads = matrix @ prices
        supply = np.exp(sharpness * loads / loads.max()) @ matrix
        relative_supply = supply * (prices.sum() / (supply @ prices))
        prices *= relative_supply ** (-2 / sharpness)
    return prices, matrix @ prices


def find_cover(
    sets: np.ndarray, most: int, budget: Budget | None = None, pricing: Pricing = balanced_prices
) -> list[int] | Tree:
    """The indices of at most so many sets that hold every point, or else the proof that there are none.

    >>> triangle = np.array([[1, 1, 0], [0, 1, 1], [1, 0, 1]], bool)
    >>> find_cover(triangle, 2), find_cover(triangle, 1)
    ([0, 1], ((96, 96, 96), 0, ()))
    """
    budget = budget or Budget()

    def search(matrix: np.ndarray, indices: np.ndarray, left: np.ndarray, most: int) -> list[int] | Tree:
        """``matrix`` has the rows ``indices`` and the columns ``left`` of ``sets``."""
        if not len(left):
            return []
        if most == 0:
            return None
        budget.charge(200 + matrix.size // 50)
        if not (is_held := matrix.any(axis=0)).all():
            return (0,) * len(left), int(left[is_held.argmin()]), ()
        prices, merits = _integer_prices(matrix, pricing)
        loads = matrix @ prices
        is_useful = loads + (most - 1) * loads.max() >= prices.sum()
        column = matrix[is_useful].sum(axis=0).argmin()
        holders = (is_useful & matrix[:, column]).nonzero()[0]
        branches = []
        for row in holders[np.lexsort((-matrix[holders].sum(axis=1), -merits[holders]))]:
            if is_useful[row]:
                rest = matrix[:, ~matrix[row]]
                is_useful &= rest.any(axis=1)  # this branch also settles every set that lies within its own
                found = search(rest[is_useful], indices[is_useful], left[~matrix[row]], most - 1)
                if isinstance(found, list):
                    return [int(indices[row]), *found]
                branches.append((tuple(left[matrix[row]].tolist()), found))
        return tuple(prices.tolist()), int(left[column]), tuple(branches)

    return search(sets, np.arange(len(sets)), np.arange(sets.shape[1]), most)


def priced_bound(sets: np.ndarray, pricing: Pricing = balanced_prices) -> tuple[int, Tree]:
    """The lower bound that prices give without branching, and the proof that one set fewer is too few."""
    prices = _integer_prices(sets, pricing)[0]
    total, greatest_load = int(prices.sum()), int((sets @ prices).max())
    return (total + greatest_load - 1) // greatest_load, (tuple(prices.tolist()), 0, ())


def _integer_prices(sets: np.ndarray, pricing: Pricing) -> tuple[np.ndarray, np.ndarray]:
    prices, merits = pricing(sets)
    return (prices * (_PRICE_RESOLUTION * len(prices) / (sets @ prices).max())).astype(np.int64), merits


def smallest_cover(sets: np.ndarray, budget: Budget | None = None) -> list[int]:
    """The indices of the fewest sets that hold every point. Each point is in some set."""
    most = priced_bound(sets)[0]
    while not isinstance(found := find_cover(sets, most, budget), list):
        most += 1
    return found
