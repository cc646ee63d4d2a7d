"""The signs of linear forms in several symbols.

A point p of the space is the ray through (1, p), so each form is a half-space through the origin and each sign pattern
is a cone. The cases come from cutting the space by one form after another, and keeping the parts that are not empty.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from math import gcd

import numpy as np
import sympy
from sympy.logic.boolalg import Boolean

from thelma_sym._backend.algebraic_weights import Combinations
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.numbers import integer_type
from thelma_sym.algebra.double_description import Cone, HalfSpace, Vector, negated
from thelma_sym.errors import InputError, LimitExceeded, brief

#: The most cases. Writing their conditions in sympy takes about a millisecond each.
MAX_CASES = 20_000
#: The most steps of double description, which take some ten seconds.
MAX_STEPS = 10_000_000
_REFUSAL = f"cutting the space of the symbols would take over {MAX_STEPS:,} steps; use fewer symbols or fewer inputs"


def assumed_signs(symbol: sympy.Symbol) -> set[int]:
    """The signs that the assumptions on a symbol allow."""
    answers = {-1: symbol.is_negative, 0: symbol.is_zero, 1: symbol.is_positive}
    return {sign for sign, answer in answers.items() if answer is not False}


class Space:
    """The range of several symbols. A form is a vector of coefficients for ``sums.terms``, of which the first is 1."""

    def __init__(self, symbols: Sequence[sympy.Symbol], sums: Combinations) -> None:
        self.sums, self.relation = sums, cache(self._relation)
        for term in sums.terms[1:]:
            if term not in symbols:
                raise InputError(f"with several symbols all coefficients must be rational, unlike in {brief(term)}")
        self.start = Cone.whole(len(sums.terms))
        self.given = []
        for axis, signs in zip(self.start.lines, map(assumed_signs, sums.terms)):
            if -1 not in signs:
                self.given.append(HalfSpace(axis, 0 not in signs))
            if 1 not in signs:
                self.given.append(HalfSpace(negated(axis), 0 not in signs))
        for half_space in self.given:
            self.start = self.start.cut(half_space, Budget())

    def condition(self, true: list[Vector], false: list[Vector]) -> Boolean:
        """Where the ``true`` forms are at least 0 and the ``false`` ones are less."""
        waiting = [HalfSpace(form, False) for form in true] + [HalfSpace(negated(form), True) for form in false]
        cone = self.start
        with Budget(MAX_STEPS, _REFUSAL, progress=True, label="Cutting") as budget:
            while waiting and not cone.is_empty:
                waiting = _deepest_last(waiting, cone, budget)
                cone = cone.cut(waiting.pop(), budget) if waiting else cone
        return sympy.false if cone.is_empty else self._written(cone)

    def cases(self, forms: list[Vector]) -> Iterator[tuple[Boolean, Vector]]:
        """The condition for each sign pattern, and values of the terms that have it, up to a positive factor."""
        cells = [self.start]
        with Budget(MAX_STEPS, _REFUSAL, progress=True, label="Cutting") as budget:
            for form in forms:
                sides = HalfSpace(negated(form), True), HalfSpace(form, False)
                parts = (cell.cut(side, budget) for cell in cells for side in sides)
                cells = [part for part in parts if not part.is_empty]
                if len(cells) > MAX_CASES:
                    raise LimitExceeded(f"at most {MAX_CASES:,} cases are listed; use fewer symbols or fewer inputs")
        for cell in Budget.track(cells, "Writing conditions"):
            yield self._written(cell), tuple(map(sum, zip(*cell.rays)))  # the sum of its rays lies inside a cone

    def _written(self, cone: Cone) -> Boolean:
        equations, inequalities = cone.irredundant(self.given)
        relations = [self.relation(normal, ">" if strict else ">=") for normal, strict in inequalities]
        return sympy.And(*(self.relation(normal, "==") for normal in equations), *relations)

    def _relation(self, form: Vector, relation: str) -> Boolean:
        """``form`` against 0, with each term on the side where it is positive."""
        divisor = gcd(*form)
        left, right = (self.sums.expression([max(0, sign * c // divisor) for c in form]) for sign in (1, -1))
        return sympy.Rel(left, right, relation, evaluate=False).canonical


def _deepest_last(half_spaces: list[HalfSpace], cone: Cone, budget: Budget) -> list[HalfSpace]:
    """The half-spaces that do not hold the whole cone, ending with the one that cuts deepest.

    Taking that one next keeps the cones on the way small.
    """
    generators = [*cone.rays, *cone.lines, *map(negated, cone.lines)]
    normals = [half_space.normal for half_space in half_spaces]
    budget.charge(len(normals) * (2 + len(generators) // 32))
    largest = max(max(map(abs, vector)) for vector in (*generators, *normals))
    kind = integer_type(len(normals[0]) * largest**2)
    values = np.array(normals, kind) @ np.array(generators, kind).T
    sizes = np.array([sum(map(abs, generator)) for generator in generators], kind)
    is_cutting = values.min(axis=1) < np.array([half_space.strict for half_space in half_spaces], int)
    depths = (np.minimum(values, 0) * 1024 // sizes).sum(axis=1)
    return [half_spaces[i] for i in np.argsort(-depths, kind="stable") if is_cutting[i]]
