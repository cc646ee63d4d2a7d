"""Trades: k true points and k false points with the same sum.

No threshold element fires on the first and not on the second, as both have the same total weight. A function without
trades of up to k points a side is called k-asummable (Elgot 1961). There are two ways to find one: among given points,
by matching the sums of the two sides; and for two given points, by exchanging variables between them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import gcd, inf

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.symmetry import Literal
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction

#: The base of the linear hash: 2**64 over the golden ratio, which is odd and has powers that look random.
_HASH_BASE = 0x9E3779B97F4A7C15
#: A round of :func:`find_exchanges` has enough cells to repay numpy's overhead, and few enough to fit in the cache.
_FEWEST_CELLS, _MOST_CELLS = 1 << 13, 1 << 22


def reduced(true: Mapping[Point, int], false: Mapping[Point, int], names: Names) -> Obstruction:
    """The obstruction with these sides, without a common factor of the multiplicities."""
    divisor = gcd(*true.values(), *false.values())
    sides = [{point: times // divisor for point, times in side.items() if times} for side in (true, false)]
    return Obstruction.from_counts(sides[0], sides[1], names)


def crossing(first: Point, second: Point, exchanged: Sequence[int], names: Names) -> Obstruction:
    """The trade of two true points that both turn false when they exchange the values of these variables."""
    one, other = list(first), list(second)
    for i in exchanged:
        one[i], other[i] = other[i], one[i]
    return Obstruction.from_counts({first: 1, second: 1}, {tuple(one): 1, tuple(other): 1}, names)


def equalized(true: Counter[Point], false: Counter[Point], literals: Sequence[Literal], names: Names) -> Obstruction:
    """The trade that results from shifting false points down and true points up until their sums are equal.

    The sides have equally many points, and in no prefix of ``literals`` do the true points have more literals on than
    the false. So at the first literal where the sums differ, the true side is short. If it has a surplus at a later
    literal, some point can move a 1 between the two. If it has none, a false point switches the literal off.
    """
    true, false = Counter(true), Counter(false)
    sums = [np.array(list(side.values()), object) @ np.array(list(side), object) for side in (true, false)]
    gaps = [(sums[1][i] - sums[0][i]) * (1 if on else -1) for i, on in literals]
    for short, (i, on) in enumerate(literals):
        while gaps[short]:
            surplus = next((later for later in range(short, len(gaps)) if gaps[later] < 0), None)
            upper, most = {i: on}, gaps[short]  # the values of a point that can make this shift down
            if surplus is not None:
                upper[literals[surplus][0]] = 1 - literals[surplus][1]
                most = min(most, -gaps[surplus])
            side, point = next(
                (side, point)
                for side, is_lowered in ((false, True), (true, False))
                for point, times in side.items()
                if times and all((point[j] == value) == is_lowered for j, value in upper.items())
            )
            moved = min(side[point], most)
            side[point] -= moved
            side[tuple(1 - value if j in upper else value for j, value in enumerate(point))] += moved
            gaps[short] -= moved
            if surplus is not None:
                gaps[surplus] += moved
    return reduced(true, false, names)


def find_exchanges(
    row: int,
    others: np.ndarray,
    masks: np.ndarray,
    is_barred: Callable[[np.ndarray], np.ndarray],
    most_cells: float = inf,
) -> tuple[np.ndarray, int]:
    """For each other row, a mask of variables whose exchange with ``row`` makes both barred, or else 0.

    The masks are tried in order, in rounds that go on with the rows that are still open. A cell is one mask on one
    row. The search ends after about ``most_cells`` of them, and their number is returned too.
    """
    found, open_rows = np.zeros_like(others), np.arange(len(others))
    start = cells = 0
    while len(open_rows) and start < len(masks) and cells < most_cells:
        count = max(1, min(max(start, _FEWEST_CELLS // len(open_rows)), _MOST_CELLS // len(open_rows)))
        rows = others[open_rows]
        changes = masks[start : start + count, None] & (rows ^ row)
        works = is_barred(rows ^ changes) & is_barred(row ^ changes)
        found[open_rows] = best = (changes * works).max(axis=0)
        open_rows, start, cells = open_rows[best == 0], start + count, cells + changes.size
    return found, cells


def trade_among(true: np.ndarray, false: np.ndarray, names: Names, k: int = 2) -> Obstruction | None:
    """A trade of k points a side among the rows of two matrices of 0 and 1, if there is one."""
    if (found := find_trade(true, false, k)) is None:
        return None
    sides = [Counter(map(tuple, side[chosen].tolist())) for side, chosen in zip((true, false), found)]
    return reduced(sides[0], sides[1], names)


def find_trade(
    true: np.ndarray,
    false: np.ndarray,
    k: int = 2,
    dominated: bool = False,
    scores: tuple[np.ndarray, np.ndarray] | None = None,
    budget: Budget | None = None,
) -> tuple[list[int], list[int]] | None:
    """The indices of k rows of each integer matrix, with repeats, whose sums are equal; or None if there are none.

    With ``dominated``, the true sum may fall short of the false sum in any column.

    ``scores`` are the two matrices times any weights, which with ``dominated`` are at least 0. The true rows of a trade
    score no more than its false rows. So a row that scores far above the lowest true one, or far below the highest
    false one, cannot take part, and weights that nearly separate the sides leave few sums to form. Each is charged
    to the budget before it is formed.
    """
    if not len(true) or not len(false):
        return None
    budget = budget or Budget()
    true_scores, false_scores = scores or (np.zeros(len(true), int), np.zeros(len(false), int))
    excesses = true_scores - true_scores.min(), false_scores.max() - false_scores
    allowed = k * int(false_scores.max() - true_scores.min())
    orders = [np.argsort(excess, kind="stable") for excess in excesses]
    longest = max(len(true), len(false))
    reach = longest if scores is None else 8  # a trade tends to lie among the rows nearest the border
    while True:
        choices = [
            order[_multisets(excess[order[:reach]], k, allowed, budget)] for excess, order in zip(excesses, orders)
        ]
        for i, j in (_dominated_sums if dominated else _equal_sums)(true, false, *choices):
            return choices[0][i].tolist(), choices[1][j].tolist()
        if reach >= longest:
            return None
        reach += max(1, 2 * reach // k)  # about e**2 times as many sums


def _multisets(excess: np.ndarray, k: int, allowed: int, budget: Budget) -> np.ndarray:
    """The choices of k indices, with repeats, whose ascending ``excess`` adds up to at most ``allowed``; one a row."""
    chosen, last, left = np.zeros((1, 0), np.int32), np.zeros(1, np.int64), np.array([allowed])
    for missing in range(k, 0, -1):
        # Each choice goes on with every index from its last one on that the missing ones can all afford.
        counts = np.maximum(0, np.searchsorted(excess, left // missing, "right") - last)
        budget.charge(int(counts.sum()))
        parents = np.repeat(np.arange(len(counts)), counts)
        last = np.arange(len(parents)) - (counts.cumsum() - counts - last)[parents]
        chosen = np.column_stack((chosen[parents], last.astype(np.int32)))
        left = left[parents] - excess[last]
    return chosen


def _sums(rows: np.ndarray, choices: np.ndarray) -> np.ndarray:
    total = rows[choices[:, 0]]
    for column in choices.T[1:]:
        total += rows[column]
    return total


def _equal_sums(
    true: np.ndarray, false: np.ndarray, true_choices: np.ndarray, false_choices: np.ndarray
) -> Iterator[tuple[int, int]]:
    """The pairs of choices with equal sums. A linear hash proposes them, since equal sums have equal hashes."""
    codes = np.full(true.shape[1], _HASH_BASE, np.uint64).cumprod()
    true_hashes = _sums(true.astype(np.uint64) @ codes, true_choices)
    false_hashes = _sums(false.astype(np.uint64) @ codes, false_choices)
    wanted, offered = np.sort(true_hashes), np.sort(false_hashes)
    for common in wanted[offered.searchsorted(wanted) < offered.searchsorted(wanted, "right")]:
        for i in np.flatnonzero(true_hashes == common).tolist():
            for j in np.flatnonzero(false_hashes == common).tolist():
                if np.array_equal(true[true_choices[i]].sum(axis=0), false[false_choices[j]].sum(axis=0)):
                    yield i, j


def _dominated_sums(
    true: np.ndarray, false: np.ndarray, true_choices: np.ndarray, false_choices: np.ndarray
) -> Iterator[tuple[int, int]]:
    """Pairs of choices in which no column of the true sum exceeds that of the false sum, if there are any.

    For each true sum, its columns narrow the set of false sums that fit, which is held as the bits of an integer.
    """
    if not len(true_choices) or not len(false_choices):
        return
    low, low_choice = np.unique(_sums(true.astype(np.int32), true_choices), axis=0, return_index=True)
    high, high_choice = np.unique(_sums(false.astype(np.int32), false_choices), axis=0, return_index=True)
    at_least = [
        {value: tables.from_array(column >= value) for value in np.unique(values).tolist()}
        for column, values in zip(high.T, low.T)
    ]
    everything = (1 << len(high)) - 1
    for sums, choice in zip(low, low_choice):
        fitting = everything
        for sets, value in zip(at_least, sums.tolist()):
            if not (fitting := fitting & sets[value]):
                break
        else:
            yield choice, high_choice[fitting.bit_length() - 1]
