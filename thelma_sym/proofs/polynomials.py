"""Polynomials that are symmetric within groups of variables, and their exact values.

A *profile* says how many variables of each group are 1. A *term* lists groups in ascending order, with repeats, and
stands for the sum of all monomials that take so many variables from each. Its value at a profile is a product of
binomial coefficients. With every variable alone in its group, profiles are points and terms are monomials.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, product
from math import comb, prod
from typing import TypeAlias

import numpy as np

from thelma_sym._backend.numbers import integer_type
from thelma_sym.core.coercion import Function
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.profiles import profile_values
from thelma_sym.errors import LimitExceeded

Term: TypeAlias = tuple[int, ...]
Groups: TypeAlias = Sequence[Sequence[int]]

#: The most terms that are listed. A program could not use more, and a checker takes seconds on them.
MAX_TERMS = 1 << 14
#: The values of terms at listed points are computed this many at a time (32 MB).
_VALUES_AT_ONCE = 1 << 22


def terms_up_to(degree: int, sizes: Sequence[int]) -> list[Term]:
    """The terms of groups of these sizes, by ascending degree, the constant first."""
    terms: list[Term] = [()]
    for term in terms:
        if len(term) < degree:
            terms += [(*term, g) for g in range(term[-1] if term else 0, len(sizes)) if term.count(g) < sizes[g]]
        if len(terms) > MAX_TERMS:
            raise LimitExceeded(f"a polynomial has at most {MAX_TERMS:,} terms, and degree {degree} has more here")
    return terms


def monomial_count(term: Term, sizes: Sequence[int]) -> int:
    """The number of monomials in a term, which is also its largest value."""
    return prod([comb(sizes[g], term.count(g)) for g in set(term) if sizes[g] > 1])


def first_monomial(term: Term, groups: Groups) -> tuple[int, ...]:
    """The variables of the monomial of a term that takes the first ones of each group."""
    return tuple([groups[g][place - term.index(g)] for place, g in enumerate(term)])


def monomials(term: Term, groups: Groups) -> list[tuple[int, ...]]:
    """The variables of each monomial of a term."""
    choices = [combinations(groups[g], power) for g, power in Counter(term).items()]
    return [sum(parts, ()) for parts in product(*choices)]


def term_values(terms: Sequence[Term], profiles: np.ndarray, largest: int) -> np.ndarray:
    """One row for each profile and one column for each term. ``largest`` bounds the values."""
    kind = integer_type(largest)
    if profiles.shape[1] < 63 and profiles.max(initial=0) <= 1 and all(len({*term}) == len(term) for term in terms):
        # The profiles are points, and a monomial is 1 where its mask lies within that of the point.
        masks = np.array([sum([1 << g for g in term]) for term in terms], np.int64)
        points = profiles @ (1 << np.arange(profiles.shape[1]))
        return ((points[:, None] & masks) == masks).astype(kind)
    known: dict[tuple[int, int], np.ndarray] = {}
    values: np.ndarray = np.ones((len(terms), len(profiles)), kind)
    for row, term in zip(values, terms):
        for g in set(term):
            if (key := (g, term.count(g))) not in known:
                counts = profiles[:, g]
                known[key] = np.array([comb(k, key[1]) for k in range(int(counts.max(initial=0)) + 1)], kind)[counts]
            row *= known[key]
    return values.T


class Profiles:
    """The profiles at which a function is defined, numbered from 0, and its values there."""

    def __init__(self, f: Function, groups: Groups) -> None:
        self.sizes = [len(group) for group in groups]
        self._listed: np.ndarray | None = None
        if isinstance(f, BooleanFunction):
            self.values = profile_values(f, groups).ravel()
        else:
            matrix, self.values = f.listed
            self._listed = np.zeros((len(matrix), len(groups)), np.int32)
            for g, group in enumerate(groups):
                self._listed[:, g] = matrix[:, group].sum(axis=1)

    def counts(self, chosen: np.ndarray) -> np.ndarray:
        """The profiles with these numbers, one a row."""
        if self._listed is not None:
            return self._listed[chosen]
        return np.column_stack(np.unravel_index(chosen, [size + 1 for size in self.sizes]))

    def evaluate(self, polynomial: Mapping[Term, int], headroom: int = 0) -> np.ndarray:
        """The value of a polynomial at every profile, in a type in which ``headroom`` can be added to it."""
        terms = [term for term, coefficient in polynomial.items() if coefficient]
        largest = headroom + 2 * sum(abs(polynomial[term]) * monomial_count(term, self.sizes) for term in terms)
        kind = integer_type(largest)
        if self._listed is not None:
            coefficients = np.array([polynomial[term] for term in terms], kind)
            step = _VALUES_AT_ONCE // (len(terms) + 1) + 1
            blocks = np.split(self._listed, range(step, len(self._listed), step))
            return np.concatenate([term_values(terms, block, largest) @ coefficients for block in blocks])
        # Along each group, the coefficients are the forward differences at 0 of the values (Newton's formula).
        powers = [tuple(map(term.count, range(len(self.sizes)))) for term in terms]
        values: np.ndarray = np.zeros([max(column) + 1 for column in zip([0] * len(self.sizes), *powers)], kind)
        for term, power in zip(terms, powers):
            values[power] = polynomial[term]
        for g, size in reversed(list(enumerate(self.sizes))):
            values = _from_differences(values, g, size)
        return values.ravel()


def _from_differences(differences: np.ndarray, axis: int, size: int) -> np.ndarray:
    """Along one axis, the values at 0 to ``size`` of the polynomial with these forward differences at 0."""
    *rest, top = differences.swapaxes(axis, 0)[:, None]
    values = np.repeat(top, size + 1 - len(rest), axis=0)
    for first in reversed(rest):
        values = np.concatenate((first, values))
        for k in range(1, len(values)):
            values[k] += values[k - 1]
    return values.swapaxes(0, axis)
