"""The two halves of a claim about the threshold degree: a polynomial, and an obstruction for one degree less.

Both may be written up to symmetry (Minsky and Papert, 1969). Averaging a sign-representing polynomial over the
exchanges of symmetric variables keeps its signs and does not raise its degree, so only such averages need be refuted.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from thelma_sym._backend.covers import require_terms
from thelma_sym._backend.numbers import exact, natural, over_common_denominator, written
from thelma_sym.core import inputs, symbolic
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function, FunctionLike, as_function, in_order_of
from thelma_sym.core.display import MAX_REPR, Displayed, latex_name, latex_sum, text_sum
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


class DegreeObstruction(Sides, Proof):
    """True and false points on which every monomial up to some degree has the same sum, with multipliers. It is falsy.

    A polynomial of that degree then has equal sums too, so it cannot be positive on one side and negative on the other.
    If there are groups of ``symmetric`` variables, a point stands for the average of its rearrangements within them.

    >>> DegreeObstruction({"01": 1, "10": 1}, {"00": 1, "11": 1}, 1).verify("a ^ b")
    True
    """

    __slots__ = ("_degree", "_symmetric")

    def __init__(
        self,
        true_points: SideLike,
        false_points: SideLike,
        degree: int,
        variables: Variables = None,
        symmetric: Symmetries = (),
    ) -> None:
        super().__init__(true_points, false_points, variables)
        self._degree, self._symmetric = natural(degree, "degree"), checked_groups(symmetric, self._names)

    @classmethod
    def of(cls, points: Sides, degree: int, symmetric: tuple[Names, ...] = ()) -> DegreeObstruction:
        """The quick constructor for the library's own results. It checks nothing.

        :meta private:
        """
        self = cls.from_counts(points._true, points._false, points.names)
        self._degree, self._symmetric = degree, symmetric
        return self

    @property
    def degree(self) -> int:
        """The degree that is ruled out, and with it every lower one."""
        return self._degree

    @property
    def symmetric(self) -> tuple[tuple[Symbol, ...], ...]:
        """The groups of variables over whose rearrangements each point is averaged."""
        return tuple(map(naming.symbols_of, self._symmetric))

    @property
    def statement(self) -> str:
        return f"the threshold degree is at least {self._degree + 1} and at most {self.arity}, the number of inputs"

    def _holds_for(self, f: Function) -> bool:
        groups = partition(self._names, self._symmetric)
        return self.are_points_of(f) and is_symmetric_in(f, groups) and self._is_balanced()

    def _is_balanced(self) -> bool:
        if not self._true:
            return False
        matrix, groups = np.array([*self._true, *self._false], np.int32), partition(self._names, self._symmetric)
        columns = [(len(group), matrix[:, group].sum(axis=1)) for group in groups]
        # A group with the same count in every point multiplies both sums alike, and can be left out.
        columns = [(size, counts) for size, counts in columns if counts.min() < counts.max()]
        sizes, profiles = [size for size, _ in columns], np.array([counts for _, counts in columns], np.int32)
        terms = polynomials.terms_up_to(self._degree, sizes)
        times, _ = over_common_denominator([*self._true.values(), *(-t for t in self._false.values())])
        largest = sum(map(abs, times)) * max(polynomials.monomial_count(term, sizes) for term in terms)
        values = polynomials.term_values(terms, profiles.reshape(len(sizes), len(matrix)).T, largest)
        return not (np.array(times, values.dtype) @ values).any()

    def __bool__(self) -> bool:
        return False

    def _arguments(self) -> tuple[Any, ...]:
        if self._symmetric:
            return self._degree, self._names, self._symmetric
        return (self._degree, self._names) if naming.variables_argument(self._names) else (self._degree,)

    def _conclusion(self) -> tuple[str, list[str]]:
        notes = [f"Average each point over the rearrangements of {naming.ranges(group)}." for group in self._symmetric]
        if not self._is_balanced():
            return "Not a proof: some monomial has different sums on the two sides.", notes
        return f"Not of degree {self._degree}: each monomial up to that degree has the same sum on both sides.", notes


class ThresholdDegree(int, Displayed):
    """The threshold degree, as an ``int`` that carries its proof.

    ``terms`` maps monomials, as tuples of variables, to integers. If there are groups of ``symmetric`` variables, a
    monomial stands for the sum of its distinct rearrangements within them.

    >>> claim = ThresholdDegree(1, {(): -1, ("a",): 2}, DegreeObstruction({"1": 1}, {"0": 1}, 0), ["a"])
    >>> claim == 1, claim.polynomial.as_expr(), claim.verify("a")
    (True, 2*a - 1, True)
    """

    _terms: dict[Term, int]
    _obstruction: DegreeObstruction | None
    _names: Names
    _symmetric: tuple[Names, ...]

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
        merged: dict[Term, int] = {}
        for monomial, value in terms.items():
            factors, coefficient = naming.checked_names(monomial), exact(value, "a coefficient")
            if not isinstance(coefficient, int) or not group_of.keys() >= set(factors):
                raise InputError(f"terms must map tuples of the variables to integers, unlike {brief(monomial)}")
            term = tuple(sorted(group_of[name] for name in factors))
            merged[term] = merged.get(term, 0) + coefficient
        return cls.of(natural(degree, "degree"), merged, obstruction, names, groups)

    @classmethod
    def of(
        cls,
        degree: int,
        terms: dict[Term, int],
        below: DegreeObstruction | None,
        names: Names,
        groups: tuple[Names, ...],
    ) -> ThresholdDegree:
        """The quick constructor, for terms in the groups of :func:`partition`. It checks nothing.

        :meta private:
        """
        self = int.__new__(cls, degree)
        kept = {term: terms[term] for term in sorted(sorted(terms), key=len, reverse=True) if terms[term]}
        vars(self).update(_terms=kept, _obstruction=below, _names=names, _symmetric=groups)
        return self

    @property
    def degree(self) -> int:
        """The degree as a plain ``int``."""
        return int(self)

    @property
    def obstruction(self) -> DegreeObstruction | None:
        """The proof that one degree less is not enough; None for degree 0."""
        return self._obstruction

    @property
    def names(self) -> Names:
        """The names of the variables."""
        return self._names

    @property
    def variables(self) -> tuple[Symbol, ...]:
        """The variables, as sympy symbols."""
        return naming.symbols_of(self._names)

    @property
    def symmetric(self) -> tuple[tuple[Symbol, ...], ...]:
        """The groups of variables that the polynomial treats alike."""
        return tuple(map(naming.symbols_of, self._symmetric))

    @property
    def terms(self) -> dict[Names, int]:
        """The polynomial up to symmetry: the coefficient of one monomial of each kind, as a tuple of names."""
        groups = partition(self._names, self._symmetric)
        return {
            tuple(self._names[i] for i in polynomials.first_monomial(term, groups)): coefficient
            for term, coefficient in self._terms.items()
        }

    def monomials(self) -> dict[tuple[int, ...], int]:
        """The polynomial written out: the coefficient of each monomial, as the ascending indices of its variables."""
        groups = partition(self._names, self._symmetric)
        require_terms(sum(polynomials.monomial_count(term, list(map(len, groups))) for term in self._terms))
        return {
            tuple(sorted(monomial)): coefficient
            for term, coefficient in self._terms.items()
            for monomial in polynomials.monomials(term, groups)
        }

    @property
    def polynomial(self) -> Poly:
        """A sympy Poly over the integers that is positive at true points and negative at false ones, on 0 and 1."""
        from sympy import ZZ, Poly

        generators = self.variables or symbolic.write_polynomial({}, (), None).gens
        coefficients = {tuple(int(i in m) for i in range(len(generators))): c for m, c in self.monomials().items()}
        return Poly.from_dict(coefficients, *generators, domain=ZZ)

    @property
    def statement(self) -> str:
        """What holds of a function for which :meth:`verify` is true."""
        return f"the threshold degree is {self}"

    def verify(self, f: FunctionLike) -> bool:
        """Whether the polynomial has this degree and the signs of f, and the obstruction rules out less."""
        f, below = in_order_of(as_function(f), self._names), self._obstruction
        groups = partition(self._names, self._symmetric)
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

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError("a ThresholdDegree is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return ThresholdDegree, (int(self), self.terms, self._obstruction, self._names, self._symmetric)

    def __str__(self) -> str:
        return str(int(self))

    def argument(self) -> str:
        """The polynomial and the obstruction, as text."""
        labels = ["*".join(monomial) or "1" for monomial in self.terms]
        polynomial = text_sum(self._terms.values(), labels).removesuffix("*1")
        groups = " and of ".join(f"{{{naming.ranges(group)}}}" for group in self._symmetric)
        start = f"With each term summed over its rearrangements of {groups}, this" if groups else "This"
        below = "" if self._obstruction is None else self._obstruction
        return f"{start} polynomial has the sign of the function: {polynomial}.\n{below}".strip()

    def __repr__(self) -> str:
        terms = ", ".join(f"{monomial!r}: {written(value)}" for monomial, value in self.terms.items())
        below, symmetric = repr(self._obstruction), f", {self._symmetric!r}" * bool(self._symmetric)
        variables = len(self._names) if naming.is_unnamed(self._names) else self._names
        text = f"ThresholdDegree({self}, {{{terms}}}, {below}, {variables!r}{symmetric})"
        if len(text) < MAX_REPR and not below.startswith("<"):
            return text
        return f"<ThresholdDegree {self} of {len(self._names)} variables>"

    def _latex(self, printer: Any = None) -> str:
        groups, labels = partition(self._names, self._symmetric), []
        for term, monomial in zip(self._terms, self.terms):
            label = r"\,".join(map(latex_name, monomial)) or r"\mathbf{1}"
            is_alone = polynomials.monomial_count(term, list(map(len, groups))) == 1
            labels.append(label if is_alone else rf"\sum_{{\mathrm{{sym}}}} {label}")
        return rf"\text{{degree }} {self}: \quad {latex_sum(self._terms.values(), labels)}"
