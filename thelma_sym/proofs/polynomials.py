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
from thelma_sym.core.coercion import Function, as_total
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


def profiles_of(points: np.ndarray, groups: Groups) -> np.ndarray:
    """The profile of each row of a matrix."""
    profiles = np.zeros((len(points), len(groups)), np.int32)
    for g, group in enumerate(groups):
        profiles[:, g] = points[:, group].sum(axis=1)
    return profiles


def term_values(terms: Sequence[Term], profiles: np.ndarray, largest: int) -> np.ndarray:
    """One row for each profile and one column for each term. ``largest`` bounds the values."""
    kind = integer_type(largest)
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
        if f.is_total:
            self.values = profile_values(as_total(f), groups).ravel()
        else:
            matrix, self.values = f.listed
            self._listed = profiles_of(matrix, groups)

    def counts(self, chosen: np.ndarray) -> np.ndarray:
        """The profiles with these numbers, one a row."""
        if self._listed is not None:
            return self._listed[chosen]
        return np.column_stack(np.unravel_index(chosen, [size + 1 for size in self.sizes]))

    def evaluate(self, polynomial: Mapping[Term, int]) -> np.ndarray:
        """The value of a polynomial at every profile."""
        terms = [term for term, coefficient in polynomial.items() if coefficient]
        largest = 2 * sum(abs(polynomial[term]) * monomial_count(term, self.sizes) for term in terms)
        coefficients = np.array([polynomial[term] for term in terms], integer_type(largest))
        if self._listed is not None:
            step = _VALUES_AT_ONCE // (len(terms) + 1) + 1
            blocks = np.split(self._listed, range(step, len(self._listed), step))
            return np.concatenate([term_values(terms, block, largest) @ coefficients for block in blocks])
        # The coefficients fill an array with an axis for each group. Binomials turn the powers on an axis into counts.
        powers = [[term.count(g) for term in terms] for g in range(len(self.sizes))]
        axes = [sorted({0, *column}) for column in powers]
        values = np.zeros(list(map(len, axes)), coefficients.dtype)
        values[tuple(map(np.searchsorted, axes, powers))] = coefficients
        for size, axis in zip(self.sizes, axes):
            binomials = np.array([[comb(k, power) for k in range(size + 1)] for power in axis], values.dtype)
            values = values.reshape(len(axis), -1).T @ binomials  # the first axis becomes the last
        return values.ravel()
