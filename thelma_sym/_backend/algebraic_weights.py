"""Inequalities on 0 and 1 with real algebraic weights: their values at points, and equivalent integer weights.

Scaled by 2**p and rounded, the weights give each sum up to a known error E. With the threshold lowered by E, all true
points fire, and so do the false points that miss the threshold by less than 2E. So p is raised until there are none.
That is shown by meeting in the middle (Horowitz and Sahni 1974), or else by a separation bound for all sums at once.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import lcm

import numpy as np
import sympy
from sympy import Expr

from thelma_sym._backend import algebraic
from thelma_sym._backend.points import dot
from thelma_sym.errors import LimitExceeded

#: The most different sums of half of the weights: those of 40 unrelated ones, which take a few seconds.
MAX_HALF_SUMS = 1 << 20
#: A separation bound gives the weights this many binary digits at most.
MAX_BOUND_PRECISION = 1 << 14
#: The most ties that are proved one by one. Each takes about a millisecond.
MAX_TIES = 10_000
#: A point is first evaluated to this many binary places, at which sums up to a few million still fit in int64.
_FIRST_PRECISION = 40


class Combinations:
    """Sums of sympy terms, as integer vectors of coefficients over one common denominator.

    A vector is packed into one integer, so that a sum of vectors is a sum of integers.
    """

    def __init__(self, expressions: Sequence[Expr]) -> None:
        parts = [expression.as_coefficients_dict() for expression in expressions]
        self.terms: list[Expr] = list(dict.fromkeys([sympy.S.One, *(term for part in parts for term in part)]))
        scale = lcm(*(sympy.Rational(coefficient).q for part in parts for coefficient in part.values()))
        self.vectors = [[int(part.get(term, 0) * scale) for term in self.terms] for part in parts]
        #: For each term, the most that its coefficient can be in size, in any sum of the expressions.
        self.reach = [sum(map(abs, column)) for column in zip(*self.vectors)]
        self.width = max(self.reach).bit_length() + 1
        self.packed = [sum(entry << (self.width * j) for j, entry in enumerate(vector)) for vector in self.vectors]

    def unpacked(self, packed: int) -> tuple[int, ...]:
        """The coefficients of a sum. Any higher digits are dropped."""
        half, vector = 1 << (self.width - 1), []
        for _ in self.terms:
            packed, digit = divmod(packed + half, 2 * half)
            vector.append(digit - half)
        return tuple(vector)

    def expression(self, vector: Sequence[int]) -> Expr:
        """The sum with these coefficients."""
        return sympy.Add(*(coefficient * term for coefficient, term in zip(vector, self.terms)))


def distinct_sums(numbers: Sequence[int], limit: int) -> set[int] | None:
    """The sums of all subsets, or None if there are more than ``limit`` different ones."""
    sums = {0}
    for number in numbers:
        sums.update([total + number for total in sums])
        if len(sums) > limit:
            return None
    return sums


def fires(weights: Sequence[Expr], threshold: Expr, points: np.ndarray) -> np.ndarray:
    """Whether ``w.x >= T`` at each row of a matrix."""
    sums = dot(points, [algebraic.scaled(weight, _FIRST_PRECISION) for weight in weights])
    bound, error = algebraic.scaled(threshold, _FIRST_PRECISION), len(weights) + 1
    outputs = sums > bound + error
    for row in np.flatnonzero(~outputs & (sums >= bound - error)):
        total = sympy.Add(*(weight for weight, value in zip(weights, points[row]) if value))
        outputs[row] = algebraic.sign(total - threshold) >= 0
    return outputs


def integer_structure(weights: Sequence[object], threshold: object) -> tuple[tuple[int, ...], int]:
    """Integer weights and a threshold that give the same output at every point."""
    sums = Combinations([*map(sympy.sympify, weights), -sympy.sympify(threshold)])
    # Each term is rounded once for all weights, so sums that are equal term by term stay equal.
    error = sum(sums.reach[1:])
    # The bound for a sum rests only on its terms and on the sizes of their coefficients.
    largest = [sympy.Mul(max(1, reach), term, evaluate=False) for reach, term in zip(sums.reach, sums.terms)]
    sure = algebraic.separation(sympy.Add(*largest, evaluate=False)) + (2 * error).bit_length()
    precision = min(len(weights), 2 * MAX_HALF_SUMS.bit_length()) + error.bit_length()
    while True:
        terms = [algebraic.scaled(term, min(precision, sure)) for term in sums.terms]
        *rounded, offset = (sum(c * term for c, term in zip(vector, terms)) for vector in sums.vectors)
        try:
            if precision >= sure or all(algebraic.sign(total) >= 0 for total in _near_ties(sums, terms, error)):
                return tuple(rounded), -offset - error
            precision *= 2
        except LimitExceeded:
            if sure > MAX_BOUND_PRECISION:
                raise
            precision = sure


def _near_ties(sums: Combinations, terms: Sequence[int], error: int) -> Iterator[Expr]:
    """The different values of ``w.x - T``, up to a positive factor, that rounding puts within ``error`` of zero."""
    # The high digits of a key are the rounded value, and the low ones are the exact coefficients.
    shift = sums.width * len(terms)
    *keys, start = (
        (sum(c * term for c, term in zip(vector, terms)) << shift) + packed
        for vector, packed in zip(sums.vectors, sums.packed)
    )
    keys.sort()  # equal weights then fall into one half, where they make few different sums
    refusal = LimitExceeded(
        f"these irrational weights have over {MAX_HALF_SUMS:,} different sums in one half of them, or over "
        f"{MAX_TIES:,} ties; the element can be evaluated at points, but for its function use rational weights"
    )
    left, right = (distinct_sums(half, MAX_HALF_SUMS) for half in (keys[len(keys) // 2 :], keys[: len(keys) // 2]))
    if left is None or right is None:
        raise refusal
    ascending, window, seen = sorted(right), (error + 1) << shift, set()
    for partial in left:
        index = bisect_left(ascending, -window - start - partial)
        while index < len(ascending) and (key := start + partial + ascending[index]) < window:
            index += 1
            if key not in seen:
                seen.add(key)
                if len(seen) > MAX_TIES:
                    raise refusal
                yield sums.expression(sums.unpacked(key))
