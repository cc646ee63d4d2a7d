"""The two halves of a claim about the threshold degree: a polynomial, and an obstruction for one degree less.

Both may be written up to symmetry (Minsky and Papert, 1969). Averaging a sign-representing polynomial over the
exchanges of symmetric variables keeps its signs and does not raise its degree, so only such averages need be refuted.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from math import gcd
from typing import TYPE_CHECKING, Any

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.covers import require_terms
from thelma_sym._backend.numbers import Exact, exact, natural, over_common_denominator
from thelma_sym._backend.tables import Point
from thelma_sym.core import inputs, symbolic
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function
from thelma_sym.core.display import latex_name, latex_sum, text_sum
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names, Variable, Variables
from thelma_sym.core.proof import Proof
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs import polynomials
from thelma_sym.proofs.polynomials import Term
from thelma_sym.proofs.sides import SideLike, Sides
from thelma_sym.proofs.symmetry import Symmetries, checked_groups, is_symmetric_in, partition

if TYPE_CHECKING:
    from sympy import Poly, Symbol


class _UpToSymmetry(Proof):
    """A proof that is written up to the exchange of the variables within some groups."""

    _symmetric: tuple[Names, ...] = ()

    @property
    def symmetric(self) -> tuple[tuple[Symbol, ...], ...]:
        """The groups of variables over whose rearrangements each point is averaged, or each monomial summed."""
        return tuple(map(naming.symbols_of, self._symmetric))

    @cached_property
    def _groups(self) -> list[list[int]]:
        return partition(self.names, self._symmetric)


class DegreeObstruction(Sides, _UpToSymmetry):
    """True and false points on which every monomial up to some degree has the same sum, with multipliers. It is falsy.

    A polynomial of that degree then has equal sums too, so it cannot be positive on one side and negative on the other.
    If there are groups of ``symmetric`` variables, a point stands for the average of its rearrangements within them.

    >>> DegreeObstruction({"01": 1, "10": 1}, {"00": 1, "11": 1}, 1).verify("a ^ b")
    True
    """

    def __init__(
        self,
        true_points: SideLike,
        false_points: SideLike,
        degree: int,
        variables: Variables = None,
        symmetric: Symmetries = (),
    ) -> None:
        super().__init__(true_points, false_points, variables)
        #: The degree that is ruled out, and with it every lower one.
        self.degree = natural(degree, "degree")
        self._symmetric = checked_groups(symmetric, self.names)

    @property
    def statement(self) -> str:
        return f"the threshold degree is at least {self.degree + 1} and at most {self.arity}, the number of inputs"

    def written_out(self, budget: Budget | None = None) -> DegreeObstruction:
        """The same without symmetry, in least integers: the rearrangements of a point share its multiplier.

        :meta private:
        """
        shares: dict[Point, Exact] = defaultdict(int)
        for side, sign in ((self._true, 1), (self._false, -1)):
            for point, times in side.items():
                # The ones of the rearrangements are the monomials of a term.
                term = tuple(g for g, group in enumerate(self._groups) for i in group if point[i])
                count = polynomials.monomial_count(term, list(map(len, self._groups)))
                (budget or Budget()).charge(self.arity * count)
                for ones in map(set, polynomials.monomials(term, self._groups)):
                    shares[tuple([int(i in ones) for i in range(self.arity)])] += Fraction(sign * times, count)
        whole, _ = over_common_denominator(shares.values())
        divisor = gcd(*whole)
        true, false = ({p: k * sign // divisor for p, k in zip(shares, whole) if k * sign > 0} for sign in (1, -1))
        return self.from_counts(true, false, self.names, degree=self.degree)

    def _holds_for(self, f: Function) -> bool:
        return self.are_points_of(f) and is_symmetric_in(f, self._groups) and self._is_balanced()

    def _is_balanced(self) -> bool:
        if not self._true:
            return False
        profiles = polynomials.profiles_of(np.array([*self._true, *self._false], np.uint8), self._groups)
        # A group with the same count in every point multiplies both sums alike, and can be left out.
        varying = np.flatnonzero((profiles != profiles[0]).any(axis=0))
        sizes = [len(self._groups[g]) for g in varying]
        terms = polynomials.terms_up_to(self.degree, sizes)
        times, _ = over_common_denominator([*self._true.values(), *(-t for t in self._false.values())])
        largest = sum(map(abs, times)) * max(polynomials.monomial_count(term, sizes) for term in terms)
        values = polynomials.term_values(terms, profiles[:, varying], largest)
        return not (np.array(times, values.dtype) @ values).any()

    def __bool__(self) -> bool:
        return False

    def _further_arguments(self) -> tuple[Any, ...]:
        if self._symmetric:
            return self.degree, self.names, self._symmetric
        # ``repr`` shows a copy of the names by position.
        return (self.degree,) if naming.is_unnamed(self.names) else (self.degree, (*self.names,))

    def _conclusion(self) -> tuple[str, list[str]]:
        notes = [f"Average each point over the rearrangements of {naming.ranges(group)}." for group in self._symmetric]
        if not self._is_balanced():
            return "Not a proof: some monomial has different sums on the two sides.", notes
        return f"Not of degree {self.degree}: each monomial up to that degree has the same sum on both sides.", notes


class ThresholdDegree(int, _UpToSymmetry):
    """The threshold degree, as an ``int`` that carries its proof.

    ``terms`` maps monomials, as tuples of variables, to integers. If there are groups of ``symmetric`` variables, a
    monomial stands for the sum of its distinct rearrangements within them.

    >>> claim = ThresholdDegree(1, {(): -1, ("a",): 2}, DegreeObstruction({"1": 1}, {"0": 1}, 0), ["a"])
    >>> claim == 1, claim.polynomial.as_expr(), claim.verify("a")
    (True, 2*a - 1, True)
    """

    #: The proof that one degree less is not enough; None for degree 0.
    obstruction: DegreeObstruction | None
    _terms: dict[Term, int]

    def __new__(
        cls,
        degree: int,
        terms: Mapping[tuple[Variable, ...], int],
        obstruction: DegreeObstruction | None,
        variables: int | Iterable[Variable],
        symmetric: Symmetries = (),
    ) -> ThresholdDegree:
        if not isinstance(terms, Mapping) or not isinstance(obstruction, DegreeObstruction | None):
            raise InputError("terms must map monomials to integers, and obstruction be a DegreeObstruction or None")
        names = inputs.counted_names(variables)
        groups = checked_groups(symmetric, names)
        group_of = {names[i]: g for g, group in enumerate(partition(names, groups)) for i in group}
        merged: dict[Term, int] = defaultdict(int)
        for monomial, value in terms.items():
            factors, coefficient = naming.checked_names(monomial), exact(value, "a coefficient")
            if not isinstance(coefficient, int) or not group_of.keys() >= set(factors):
                raise InputError(f"terms must map tuples of the variables to integers, unlike {brief(monomial)}")
            merged[tuple(sorted(group_of[name] for name in factors))] += coefficient
        self = super().__new__(cls, natural(degree, "degree"))
        vars(self).update(obstruction=obstruction, names=names, _symmetric=groups)
        self._terms = {term: merged[term] for term in sorted(sorted(merged), key=len, reverse=True) if merged[term]}
        return self

    @property
    def degree(self) -> int:
        """The degree as a plain ``int``."""
        return int(self)

    @property
    def terms(self) -> dict[Names, int]:
        """The polynomial up to symmetry: the coefficient of one monomial of each kind, as a tuple of names."""
        return {
            tuple(self.names[i] for i in polynomials.first_monomial(term, self._groups)): coefficient
            for term, coefficient in self._terms.items()
        }

    def monomials(self) -> dict[tuple[int, ...], int]:
        """The polynomial written out: the coefficient of each monomial, as the ascending indices of its variables."""
        require_terms(sum(self._monomial_counts()))
        return {
            tuple(sorted(monomial)): coefficient
            for term, coefficient in self._terms.items()
            for monomial in polynomials.monomials(term, self._groups)
        }

    def _monomial_counts(self) -> list[int]:
        sizes = list(map(len, self._groups))
        return [polynomials.monomial_count(term, sizes) for term in self._terms]

    @property
    def polynomial(self) -> Poly:
        """A sympy Poly over the integers that is positive at true points and negative at false ones, on 0 and 1."""
        from sympy import ZZ, Poly

        generators = self.variables or symbolic.write_polynomial({}, (), None).gens
        coefficients = {tuple(int(i in m) for i in range(len(generators))): c for m, c in self.monomials().items()}
        return Poly.from_dict(coefficients, *generators, domain=ZZ)

    @property
    def statement(self) -> str:
        return f"the threshold degree is {self}"

    def _holds_for(self, f: Function) -> bool:
        """Whether the polynomial has this degree and the signs of f, and the obstruction rules out less."""
        below, groups = self.obstruction, self._groups
        if self and not (below is not None and below.degree >= self - 1 and below.verify(f)):
            return False
        if any(len(term) > self for term in self._terms) or not is_symmetric_in(f, groups):
            return False
        if self <= 1:  # as an element, at any width: it is at least 1 exactly where it is at least 0
            weight = {i: self._terms.get((g,), 0) for g, group in enumerate(groups) for i in group}
            weights, constant = tuple(weight[i] for i in range(f.arity)), self._terms.get((), 0)
            return all(ThresholdElement.from_integers(weights, least - constant, f.names).verify(f) for least in (0, 1))
        profiles = polynomials.Profiles(f, groups)
        values = profiles.evaluate(self._terms)
        return bool(np.where(profiles.values, values > 0, values < 0).all())

    def _arguments(self) -> tuple[Any, ...]:
        variables = self.arity if naming.is_unnamed(self.names) else (*self.names,)
        return int(self), self.terms, self.obstruction, variables, *([self._symmetric] if self._symmetric else [])

    def _summary(self) -> str:
        return f"ThresholdDegree {self} of {self.arity} variables"

    __repr__ = Proof.__repr__

    def __str__(self) -> str:
        return str(int(self))

    def argument(self) -> str:
        """The polynomial and the obstruction, as text."""
        labels = ["*".join(monomial) or "1" for monomial in self.terms]
        polynomial = text_sum(self._terms.values(), labels).removesuffix("*1")
        groups = " and of ".join(f"{{{naming.ranges(group)}}}" for group in self._symmetric)
        start = f"With each term summed over its rearrangements of {groups}, this" if groups else "This"
        below = "" if self.obstruction is None else self.obstruction
        return f"{start} polynomial has the sign of the function: {polynomial}.\n{below}".strip()

    def _latex(self, printer: object = None) -> str:
        labels = []
        for monomial, count in zip(self.terms, self._monomial_counts()):
            label = r"\,".join(map(latex_name, monomial)) or r"\mathbf{1}"
            labels.append(label if count == 1 else rf"\sum_{{\mathrm{{sym}}}} {label}")
        return rf"\text{{degree }} {self}: \quad {latex_sum(self._terms.values(), labels)}"
