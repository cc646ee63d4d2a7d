"""The signs of polynomials in one symbol.

The k real roots of all the forms cut the line into 2k + 1 pieces: intervals, with the even numbers, and the roots
between them. Each form has one sign on each piece. It has that of its leading coefficient on the last, and changes it
at its roots of odd multiplicity. So only the order of the roots has to be decided, and that is done exactly.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cmp_to_key
from itertools import groupby

import sympy
from sympy import Expr
from sympy.logic.boolalg import Boolean

from thelma_sym._backend import algebraic
from thelma_sym._backend.algebraic_weights import Combinations
from thelma_sym._backend.budget import Budget
from thelma_sym.algebra.double_description import Vector
from thelma_sym.algebra.parameter_space import assumed_signs
from thelma_sym.core.real_numbers import split_term
from thelma_sym.errors import InputError, LimitExceeded, brief

#: The most roots, counted by the degrees of the forms. Each real one takes sympy a few milliseconds.
MAX_ROOTS = 20_000


class Line:
    """The range of one symbol. A form is a vector of coefficients for ``sums.terms``, of which the first is 1."""

    def __init__(self, symbol: sympy.Symbol, sums: Combinations) -> None:
        self.symbol, self.sums = symbol, sums
        #: Each term as a number and an exponent of the symbol.
        self.monomials: list[tuple[Expr, int]] = []
        for factor, powers in map(split_term, sums.terms):
            self.monomials.append((factor, int(powers[0].as_base_exp()[1]) if powers else 0))
        self.degree = max(power for _, power in self.monomials)
        for factor, _ in self.monomials:
            algebraic.require_real_algebraic(factor, "a weight")
            if factor != 1 and self.degree > 1:
                raise InputError(f"powers of {symbol} need rational coefficients throughout, unlike {brief(factor)}")

    def condition(self, true: list[Vector], false: list[Vector]) -> Boolean:
        """Where the ``true`` forms are at least 0 and the ``false`` ones are less."""
        # Of forms that differ only in their constant, the least true one and the greatest false one imply the others.
        true = list({form[1:]: form for form in sorted(true, reverse=True)}.values())
        false = list({form[1:]: form for form in sorted(false)}.values())
        roots, patterns = self._patterns(true + false)
        pieces = [piece for piece, pattern in patterns.items() if pattern == (1 << len(true)) - 1]
        return self._written(pieces, roots, patterns)

    def cases(self, forms: list[Vector]) -> Iterator[tuple[Boolean, list[Expr]]]:
        """The condition for each sign pattern, from left to right, and values of the terms that have it."""
        roots, patterns = self._patterns(forms)
        groups = defaultdict(list)
        for piece, pattern in patterns.items():
            groups[pattern].append(piece)
        for pieces in Budget.track(groups.values(), "Writing conditions"):
            value = _point_of(min(pieces, key=lambda piece: piece % 2), roots)
            yield self._written(pieces, roots, patterns), [factor * value**power for factor, power in self.monomials]

    def _patterns(self, forms: list[Vector]) -> tuple[list[Expr], dict[int, int]]:
        """The roots in order, and for each piece that the symbol may lie in, the forms that are at least 0, as bits."""
        if len(forms) * self.degree > MAX_ROOTS:
            raise LimitExceeded(f"the forms of w.x - T may have at most {MAX_ROOTS:,} roots; use fewer inputs")
        # At each root, the forms that vanish and those that change sign. 0 counts as one, for the assumptions.
        vanishing: defaultdict[Expr, int] = defaultdict(int, {sympy.S.Zero: 0})
        changing: defaultdict[Expr, int] = defaultdict(int)
        rightmost = 0
        for index, form in enumerate(Budget.track(forms, "Finding roots")):
            leading_sign, form_roots = self._roots(form)
            rightmost |= (leading_sign >= 0) << index
            for root, multiplicity in form_roots:
                vanishing[root] |= 1 << index
                changing[root] |= (multiplicity % 2) << index
        # Walk from right to left. One root may have been written in several ways.
        order = cmp_to_key(_compare)
        roots, found = [], [rightmost]
        for _, group in groupby(sorted(vanishing, key=order, reverse=True), order):
            spellings, right = list(group), found[-1]
            roots.append(min(spellings, key=sympy.count_ops))
            found.append(right | sum(vanishing[root] for root in spellings))
            found.append(right ^ sum(changing[root] for root in spellings))
        roots.reverse()
        origin, signs = 2 * roots.index(0) + 1, assumed_signs(self.symbol)
        return roots, {i: bits for i, bits in enumerate(found[::-1]) if (i > origin) - (i < origin) in signs}

    def _roots(self, form: Vector) -> tuple[int, list[tuple[Expr, int]]]:
        """The sign of a form's leading coefficient, and its real roots with their multiplicities."""
        coefficients = [sympy.S.Zero] * (self.degree + 2)
        for entry, (factor, power) in zip(form, self.monomials):
            coefficients[power] += entry * factor
        if self.degree <= 1:
            offset, slope = coefficients[:2]
            if slope_sign := algebraic.sign(slope):
                return slope_sign, [(-offset / slope, 1)]
            return algebraic.sign(offset), []
        polynomial = sympy.Poly(coefficients[::-1], sympy.Symbol("x"))
        return algebraic.sign(polynomial.LC()), polynomial.real_roots(multiple=False)

    def _written(self, pieces: list[int], roots: list[Expr], allowed: dict[int, int]) -> Boolean:
        """The condition that the symbol lies in one of the pieces, given that it lies in an allowed one."""
        spans = []
        chosen = set(pieces)
        starts = [piece for piece in pieces if piece - 1 not in chosen]
        ends = [piece for piece in pieces if piece + 1 not in chosen]
        for first, last in zip(starts, ends):
            bounds = []
            if first != next(iter(allowed)):
                bounds.append((roots[(first - 1) // 2], ">=" if first % 2 else ">"))
            if last != next(reversed(allowed)):
                bounds.append((roots[last // 2], "<=" if last % 2 else "<"))
            if first == last and first % 2:
                bounds = [(roots[first // 2], "==")]
            spans.append(sympy.And(*(sympy.Rel(self.symbol, *bound, evaluate=False) for bound in bounds)))
        return sympy.Or(*spans)


def _compare(first: Expr, second: Expr) -> int:
    """The sign of the difference. Enclosures, which are remembered, nearly always tell."""
    difference = algebraic.scaled(first, 64) - algebraic.scaled(second, 64)
    return difference if abs(difference) >= 2 else algebraic.sign(first - second)


def _point_of(piece: int, roots: list[Expr]) -> Expr:
    """The root that is this piece, or a rational in this interval."""
    if piece % 2:
        return roots[piece // 2]
    low = roots[piece // 2 - 1] if piece else roots[0] - 1
    high = roots[piece // 2] if piece < 2 * len(roots) else roots[-1] + 1
    precision = 4
    while algebraic.scaled(high, precision) - algebraic.scaled(low, precision) < 2:
        precision *= 2
    return sympy.Rational(algebraic.scaled(low, precision) + 1, 1 << precision)
