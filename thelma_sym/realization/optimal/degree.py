"""The least degree of a polynomial that has the sign of a function.

Such a polynomial is a threshold element on the monomials, so each degree is one separation program, and its refutation
is the obstruction. Symmetric variables share their coefficients. A function with one kind of variable needs no program:
its degree is the number of times that it changes as the ones increase (Minsky and Papert, 1969).
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import gcd, prod
from typing import TypeAlias

import numpy as np

from thelma_sym.analysis.strength import symmetry_classes
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names, default_names
from thelma_sym.core.obstruction import Obstruction
from thelma_sym.errors import LimitExceeded
from thelma_sym.kernel import highs
from thelma_sym.kernel.numbers import Exact, over_common_denominator
from thelma_sym.kernel.simplex import Combination, Simplex
from thelma_sym.kernel.tables import Point
from thelma_sym.realization.decision import realize
from thelma_sym.realization.optimal import products
from thelma_sym.realization.optimal.degree_proofs import DegreeObstruction, ThresholdDegree
from thelma_sym.realization.optimal.linear import proposal
from thelma_sym.realization.optimal.products import Groups, Sample, Term
from thelma_sym.realization.program import Program, worst
from thelma_sym.realization.solver import EXACT_UNKNOWNS, settle

#: True profiles and false profiles with multipliers.
Balance: TypeAlias = list[Mapping[Point, Exact]]

MAX_ENTRIES = 1 << 22  # terms times the profiles that can bind
_ALL_AT_ONCE = 4  # profiles a term; with more, rows are added as they are needed
_WRITTEN_OUT = 256  # points; a longer obstruction is given up to symmetry


def threshold_degree(f: FunctionLike) -> ThresholdDegree:
    """The least degree of a polynomial that is positive at the true points of f and negative at its false points.

    The result is an ``int`` that also has the ``polynomial``, and the ``obstruction`` for one degree less.

    >>> d = threshold_degree("a ^ b")
    >>> d == 2, d.polynomial.as_expr()
    (True, -4*a*b + 2*a + 2*b - 1)
    >>> d.obstruction
    DegreeObstruction({(0, 1): 1, (1, 0): 1}, {(0, 0): 1, (1, 1): 1}, 1, ('a', 'b'))
    """
    f = as_function(f)
    if not isinstance(f, BooleanFunction) and f.size == 1 << f.arity:
        f = f.completed(0)
    linear = realize(f)
    if isinstance(linear, ThresholdElement):
        return _linear_degree(f, linear)
    classes = symmetry_classes(f.form) if isinstance(f, BooleanFunction) else [[i] for i in range(f.arity)]
    groups = [group for group in classes if not isinstance(f, BooleanFunction) or f.form.influence(group[0])]
    sample = Sample(f, groups)
    weights, balance = _by_sign_changes(sample.values.tolist()) if len(groups) == 1 else _by_programs(sample)
    highest_false = int(sample.evaluate(weights)[~sample.values].max())
    polynomial = {term: 2 * weight for term, weight in weights.items()} | {(): -2 * highest_false - 1}
    degree, names = max(map(len, polynomial)), f.names
    if degree == 2:
        below = DegreeObstruction(linear.true_points, linear.false_points, 1, names)
    else:
        below = _obstruction(balance, degree - 1, groups, names)
    terms = {
        tuple(names[groups[g][term[:k].count(g)]] for k, g in enumerate(term)): c for term, c in polynomial.items()
    }
    return ThresholdDegree(degree, terms, below, names, [[names[i] for i in group] for group in classes])


def _linear_degree(f: Function, element: ThresholdElement) -> ThresholdDegree:
    weights, threshold = element.integers
    terms = {(): 1 - 2 * threshold} | {(name,): 2 * weight for name, weight in zip(f.names, weights)}
    if not any(weights):
        return ThresholdDegree(0, terms, None, f.names)
    true, false = ([int(weight * sign > 0) for weight in weights] for sign in (1, -1))
    if not isinstance(f, BooleanFunction):
        matrix, values = f.listed
        true, false = matrix[values.argmax()].tolist(), matrix[values.argmin()].tolist()
    return ThresholdDegree(1, terms, DegreeObstruction({tuple(true): 1}, {tuple(false): 1}, 0, f.names), f.names)


def _by_sign_changes(values: list[bool]) -> tuple[dict[Term, int], Balance]:
    """A root in each change; and a divided difference over one count of each run, which cancels every lower degree."""
    changes = [k for k in range(1, len(values)) if values[k] != values[k - 1]]
    row = [(2 * values[-1] - 1) * prod(2 * (k - change) + 1 for change in changes) for k in range(len(changes) + 1)]
    differences = []
    while row := [after - before for before, after in pairwise(row)]:
        differences.append(row[0])
    divisor, counts = gcd(*differences), [changes[0] - 1, *changes]
    shares = {k: Fraction(1, abs(prod(k - other for other in counts if other != k))) for k in counts}
    weights = {(0,) * power: difference // divisor for power, difference in enumerate(differences, 1)}
    return weights, [{(k,): shares[k] for k in counts if values[k] == side} for side in (True, False)]


def _by_programs(sample: Sample) -> tuple[dict[Term, int], Balance]:
    """Weights for the terms of the least degree from 2 up, and what refuted the degree before, if that was tried."""
    degree, balance = 2, Balance()
    while isinstance(found := (program := _TermProgram(sample, degree)).solved(), Obstruction):
        degree, balance = degree + 1, [found.true_points, found.false_points]
    return {term: weight for term, weight in zip(program.terms, found.weights) if weight}, balance


class _TermProgram(Program):
    """The unknowns are the positive parts of the coefficients, their negative parts, and the two of a threshold."""

    def __init__(self, sample: Sample, degree: int) -> None:
        self.sample, self.terms = sample, products.terms_up_to(degree, sample.sizes)[1:]
        count, profiles = len(self.terms), len(sample.values)
        if count * min(profiles, _ALL_AT_ONCE * count) > MAX_ENTRIES:
            raise LimitExceeded(
                f"the threshold degree is at least {degree}, and the program for that degree, of {count:,} terms, "
                f"has more than the {MAX_ENTRIES:,} entries that are allowed"
            )
        self.names, self.cost = default_names(count), [1] * (2 * count) + [0, 0]
        self.largest = max(products.monomial_count(term, sample.sizes) for term in self.terms)
        self.is_explicit = profiles <= max(256, _ALL_AT_ONCE * count)

    def solved(self) -> ThresholdElement | Obstruction:
        """An element on the terms, or an obstruction whose points are profiles."""
        rows = self.first_rows()
        if len(self.cost) > EXACT_UNKNOWNS and self.largest < 1 << 24:
            proposer, rows = proposal(self, self.cost, rows)
            if refutation := highs.exact_refutation(rows[proposer.suspects()], proposer.basic()):
                return self.obstruction(refutation)
            if element := self._rounded(proposer.point):
                return element
        settle(self, simplex := Simplex(self.cost), rows)
        if simplex.refutation:
            return self.obstruction(simplex.refutation)
        element = self._rounded(simplex.point)
        assert element is not None, "the numerators themselves are among the roundings"
        return element

    def _rounded(self, point: Sequence[int]) -> ThresholdElement | None:
        weights, denominator, scale = self.weights(point), point[-1], 1
        while scale < denominator:
            if element := self.element([(2 * scale * w + denominator) // (2 * denominator) for w in weights]):
                return element
            scale += 1 + scale // 2
        return self.element(weights)

    def _rows(self, chosen: np.ndarray) -> np.ndarray:
        sign = 2 * self.sample.values[chosen, None].astype(np.int64) - 1
        signed = products.term_values(self.terms, self.sample.profiles(chosen), self.largest) * sign
        return np.concatenate((signed, -signed, -sign, sign, np.minimum(sign, 0)), axis=1)

    def first_rows(self) -> np.ndarray:
        count = len(self.sample.values)
        drawn = np.arange(count) if self.is_explicit else np.random.default_rng(0).choice(count, len(self.terms), False)
        return self._rows(drawn)

    def wrong(self, point: Sequence[int]) -> np.ndarray:
        margin, constant = point[-1], point[-2] - point[-3]
        twice = {term: 2 * weight for term, weight in zip(self.terms, self.weights(point))}
        values = self.sample.evaluate({(): 2 * constant + margin} | twice)
        slack = np.where(self.sample.values, values, -values)
        if slack.dtype != object and margin >> 61:
            slack = slack.astype(object)
        return self._rows(worst(slack - margin, max(32, len(self.terms))))

    def weights(self, unknowns: Sequence[int]) -> list[int]:
        count = len(self.terms)
        return [plus - minus for plus, minus in zip(unknowns[:count], unknowns[count : 2 * count])]

    def element(self, weights: Sequence[int]) -> ThresholdElement | None:
        sums, values = self.sample.evaluate(dict(zip(self.terms, weights))), self.sample.values
        threshold = int(sums[~values].max()) + 1
        if sums[values].min() < threshold:
            return None
        return ThresholdElement.from_integers(tuple(weights), threshold, self.names)

    def obstruction(self, refutation: Combination) -> Obstruction:
        """The terms of degree 1 come first in a row, and are its profile."""
        count, sides = len(self.sample.sizes), [dict[Point, int](), dict[Point, int]()]
        for row, times in refutation:
            side, profile = sides[row[-1] < 0], tuple(abs(entry) for entry in row[:count])
            side[profile] = side.get(profile, 0) + times
        return Obstruction.from_counts(sides[0], sides[1], self.names[:count])


def _obstruction(balance: Balance, degree: int, groups: Groups, names: Names) -> DegreeObstruction:
    """The obstruction on points: all those of each profile if they are few, and else one of each."""
    sizes, sides = list(map(len, groups)), [dict[Point, Exact](), dict[Point, Exact]()]
    terms = {p: tuple(g for g, count in enumerate(p) for _ in range(count)) for side in balance for p in side}
    is_short = sum(products.monomial_count(term, sizes) for term in terms.values()) <= _WRITTEN_OUT
    for side, profiles in zip(sides, balance):
        for profile, times in profiles.items():
            first = tuple(i for group, count in zip(groups, profile) for i in group[:count])
            orbit = products.monomials(terms[profile], groups) if is_short else [first]
            for ones in map(set, orbit):
                side[tuple(int(i in ones) for i in range(len(names)))] = Fraction(times, len(orbit))
    whole, _ = over_common_denominator(times for side in sides for times in side.values())
    divisor, numbers = gcd(*whole), iter(whole)
    true, false = ({point: next(numbers) // divisor for point in side} for side in sides)
    return DegreeObstruction(true, false, degree, names, [[names[i] for i in g] for g in groups if not is_short])
