"""The distinct orders of values that may repeat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from math import factorial, prod


def arrangement_count(values: Sequence[int]) -> int:
    """The number of distinct orders."""
    return factorial(len(values)) // prod(map(factorial, Counter(values).values()))


def arrangements(values: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The distinct orders, in descending lexicographic order.

    >>> list(arrangements([2, 1, 1]))
    [(2, 1, 1), (1, 2, 1), (1, 1, 2)]
    """
    order = sorted(values, reverse=True)
    while True:
        yield tuple(order)
        i, j = len(order) - 2, len(order) - 1
        while i >= 0 and order[i] <= order[i + 1]:
            i -= 1
        if i < 0:
            return
        while order[j] >= order[i]:
            j -= 1
        order[i], order[j] = order[j], order[i]
        order[i + 1 :] = order[:i:-1]
