"""Searching straight from the weights, for a point that meets two linear inequalities.

This is dynamic programming for the knapsack problem. Going up from the last variable, a *state* keeps the best that the
remaining variables can do for both sums. Going down again, each variable is set to 0 if that still leaves a way.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import gcd, isqrt
from random import Random

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.tables import Point
from thelma_sym.errors import LimitExceeded

#: The knapsack tables that are held at one time have at most this many entries, which take 128 MB.
_TABLE_ENTRIES = 1 << 24
#: The sums of at most this many variables are listed at once, and a Pareto front has at most as many pairs.
_LISTED_VARIABLES = 22
#: The greedy choice is tried so many times: in turn without one more of the heaviest variables, and in a random order.
_GREEDY_TRIES = 128


def point_between(weights: Sequence[int], low: int, high: int) -> Point | None:
    """A point with ``low <= w.x <= high``, if there is one. Mostly a greedy choice finds it, with one exchange."""
    divisor = gcd(*weights) or 1
    if high // divisor * divisor < low:
        return None
    order = sorted((i for i, weight in enumerate(weights) if weight), key=lambda i: -abs(weights[i]))
    least = sum(weight for weight in weights if weight < 0)
    for attempt in range(min(2 * len(order), _GREEDY_TRIES)):
        chosen, total = set(), least
        for i in Random(attempt).sample(order, len(order)) if attempt % 2 else order[attempt // 2 :]:
            if total + abs(weights[i]) <= high:
                chosen.add(i)
                total += abs(weights[i])
        spare = [i for i in reversed(order) if i not in chosen]
        sizes = [abs(weights[i]) for i in spare]
        for i in list(chosen):
            rest = total - abs(weights[i])
            k = bisect_left(sizes, low - rest)  # the lightest spare variable that would do in place of i
            if total < low and k < len(sizes) and rest + sizes[k] <= high:
                chosen, total = chosen ^ {i, spare[k]}, rest + sizes[k]
        if low <= total <= high:
            return tuple(int((weight < 0) != (i in chosen)) for i, weight in enumerate(weights))
    return first_point(weights, low, [-weight for weight in weights], -high)


def first_point(first: Sequence[int], first_bound: int, second: Sequence[int], second_bound: int) -> Point | None:
    """The first point in row order at which two weighted sums both reach their bounds, if there is one."""
    n = len(first)
    one, other = sorted(((first, first_bound), (second, second_bound)), key=lambda side: _quota(*side))
    if any(sum(weight for weight in weights if weight > 0) < bound for weights, bound in (one, other)):
        return None
    if _fails_in_fractions(*one, *other):
        return None
    # A table is better if it is shorter than the sums of half the variables, and its checkpoints fit.
    if _quota(*one) <= min(1 << (n // 2), _TABLE_ENTRIES // (isqrt(n) + 1)):
        return _by_table(*one, *other)
    return _by_front(first, first_bound, second, second_bound)


def _fails_in_fractions(first: Sequence[int], first_bound: int, second: Sequence[int], second_bound: int) -> bool:
    """Whether some positive combination of the two inequalities holds at no point.

    The greedy rule for the fractional knapsack finds the best one: start where the second sum is largest, and give it
    up for the first sum at the best rates. The last rate that is needed says how to combine them.
    """
    reached = sum(a for a, b in zip(first, second) if b > 0 or (b == 0 and a > 0))
    conflicts = [(abs(a), abs(b)) for a, b in zip(first, second) if a * b < 0]
    for gain, loss in sorted(conflicts, key=lambda conflict: Fraction(conflict[1], conflict[0])):
        reached += gain
        if reached >= first_bound:
            most = sum(max(0, loss * a + gain * b) for a, b in zip(first, second))
            return most < loss * first_bound + gain * second_bound
    return False


def _quota(weights: Sequence[int], bound: int) -> int:
    """How far the bound lies above the least sum."""
    return max(0, bound - sum(weight for weight in weights if weight < 0))


def _by_table(first: Sequence[int], first_bound: int, second: Sequence[int], second_bound: int) -> Point | None:
    """The knapsack table: for each amount that the first sum must rise above its least, the most of the second."""
    n, quota = len(first), _quota(first, first_bound)
    far = 2 * sum(map(abs, second)) + abs(second_bound) + 1  # -far marks an amount that cannot be reached

    def extended(best: np.ndarray, i: int) -> np.ndarray:
        size = min(abs(first[i]), len(best))
        raised = np.concatenate((np.full(size, best[0], best.dtype), best[: len(best) - size]))
        zero, one = (raised, best) if first[i] < 0 else (best, raised)
        return np.maximum(zero, one + second[i])

    best = np.full(quota + 1, -far, integer_type(2 * far))
    best[0] = 0
    kept = {n: best}
    for i in reversed(range(n)):
        best = extended(best, i)
        _keep(kept, best, i, n)
    if best[quota] < second_bound:
        return None
    point = []
    for i, best in _descent(kept, extended, 0, n):
        quota += min(first[i], 0)  # what remains if the variable is 0
        value = int(best[max(0, quota)] < second_bound)
        quota -= first[i] * value
        second_bound -= second[i] * value
        point.append(value)
    return tuple(point)


def _by_front(first: Sequence[int], first_bound: int, second: Sequence[int], second_bound: int) -> Point | None:
    """Of the pairs of sums that the last variables can make, only those that no other pair beats in both matter.

    This Pareto front (Nemhauser and Ullmann, 1969) grows until listing the first variables is cheaper.
    """
    n, terms = len(first), np.array([first, second], object).T
    kind = integer_type(2 * (int(abs(terms).sum()) + abs(first_bound) + abs(second_bound)))
    terms, needed = terms.astype(kind), np.array([first_bound, second_bound], kind)
    # What the variables before each one leave to be made up, at the least and at the most.
    least = needed - np.cumsum([0 * needed, *np.maximum(terms, 0)], axis=0)
    most = needed - np.cumsum([0 * needed, *np.minimum(terms, 0)], axis=0)

    def extended(front: np.ndarray, i: int) -> np.ndarray:
        sums = np.minimum(np.concatenate((front, front + terms[i][:, None]), axis=1), most[i][:, None])
        sums = sums.compress((sums[0] >= least[i, 0]) & (sums[1] >= least[i, 1]), axis=1)
        sums = sums.take(np.argsort(sums[0], kind="stable"), axis=1)
        best_of_later = np.maximum.accumulate(sums[1, :0:-1])[::-1]  # the later pairs have larger first sums
        sums = sums.compress(np.append(sums[1, :-1] > best_of_later, True)[: sums.shape[1]], axis=1)
        if sums.shape[1] >= 1 << _LISTED_VARIABLES:
            raise LimitExceeded(
                f"comparing these weights needs more than {1 << _LISTED_VARIABLES:,} partial sums at a time"
            )
        return sums

    def reaches(front: np.ndarray, first_needed: np.ndarray, second_needed: np.ndarray) -> np.ndarray:
        index = np.searchsorted(front[0], first_needed)
        return (index < front.shape[1]) & (front[1, np.minimum(index, front.shape[1] - 1)] >= second_needed)

    head = n
    front: np.ndarray = np.zeros((2, 1), kind)
    kept = {n: front}
    while head > _LISTED_VARIABLES or front.shape[1] < (1 << head):
        if not front.shape[1]:
            return None
        head -= 1
        front = extended(front, head)
        _keep(kept, front, head, n)
    starts = [needed[k] - tables.subset_sums(terms[:head, k].tolist(), kind) for k in (0, 1)]
    if not (possible := reaches(front, *starts)).any():
        return None
    row = int(possible.argmax())
    point, left = list(tables.point_of(row, head)), np.array([starts[0][row], starts[1][row]], kind)
    for i, front in _descent(kept, extended, head, n):
        point.append(int(not reaches(front, *left)))
        left -= terms[i] * point[-1]
    return tuple(point)


def _keep(kept: dict[int, np.ndarray], state: np.ndarray, i: int, n: int) -> None:
    """Keep about one state in sqrt(n) as a checkpoint, from which the others can be made again."""
    if i % (isqrt(n) + 1) == 0:
        kept[i] = state


def _descent(
    kept: dict[int, np.ndarray], extended: Callable[[np.ndarray, int], np.ndarray], start: int, n: int
) -> Iterator[tuple[int, np.ndarray]]:
    """Each variable from ``start`` on, with the state of those after it. States that were not kept are made again."""
    for i in range(start, n):
        for j in reversed(range(i + 1, min(k for k in kept if k > i))):
            kept[j] = extended(kept[j + 1], j)
        yield i, kept.pop(i + 1)
