"""The two halves of a claim about the threshold degree: a polynomial, and an obstruction for one degree less.

Both may be written up to symmetry (Minsky and Papert, 1969). Averaging a sign-representing polynomial over the
exchanges of symmetric variables keeps its signs and does not raise its degree, so only such averages need be refuted.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, NoReturn

import numpy as np

from thelma_sym._backend.covers import require_terms
from thelma_sym._backend.numbers import Number, exact, natural, over_common_denominator, written
from thelma_sym.core import names as naming
from thelma_sym.core import symbolic
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.display import (
    MAX_REPR,
    Displayed,
    latex_lines,
    latex_name,
    latex_sum,
    latex_text,
    one_line,
    shortened,
)
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction, Variables
from thelma_sym.core.names import Names, Variable
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs.sides import Sides, places_in
from thelma_sym.realization.degree import products
from thelma_sym.realization.degree.products import Groups, Term

Symmetries = Iterable[Iterable[Variable]]


class DegreeObstruction(Sides):
    """True and false points on which every monomial up to some degree has the same sum, with multipliers. It is falsy.

    A polynomial of that degree then has equal sums too, so it cannot be positive on one side and negative on the other.
    If there are groups of ``symmetric`` variables, a point stands for the average of its rearrangements within them.

    >>> DegreeObstruction({"01": 1, "10": 1}, {"00": 1, "11": 1}, 1).verify("a ^ b")
    True
    """

    __slots__ = ("_degree", "_symmetric")

    def __init__(
        self,
        true_points: Mapping[Any, Number],
        false_points: Mapping[Any, Number],
        degree: int,
        variables: Variables = None,
        symmetric: Symmetries = (),
    ) -> None:
        super().__init__(true_points, false_points, variables)
        self._degree, self._symmetric = natural(degree, "degree"), _checked(symmetric, self._names)

    @property
    def degree(self) -> int:
        """The degree that is ruled out, and with it every lower one."""
        return self._degree

    @property
    def symmetric(self) -> tuple[tuple[Any, ...], ...]:
        """The groups of variables over whose rearrangements each point is averaged."""
        return tuple(map(naming.symbols_of, self._symmetric))

    def verify(self, f: FunctionLike) -> bool:
        """Whether the sides balance, and f is true on one and false on the other. No solver is used."""
        f = as_function(f)
        groups = _placed(f, self._names, self._symmetric)
        return self._are_sides_of(f) and _is_symmetric(f, groups) and self._is_balanced()

    def _is_balanced(self) -> bool:
        if not self._true:
            return False
        matrix, groups = np.array([*self._true, *self._false], np.int32), _partition(self._names, self._symmetric)
        columns = [(len(group), matrix[:, group].sum(axis=1)) for group in groups]
        columns = [(size, counts) for size, counts in columns if counts.min() < counts.max()]
        sizes, profiles = [size for size, _ in columns], np.array([counts for _, counts in columns], np.int32)
        terms = products.terms_up_to(self._degree, sizes)
        times, _ = over_common_denominator([*self._true.values(), *(-t for t in self._false.values())])
        largest = sum(map(abs, times)) * max(products.monomial_count(term, sizes) for term in terms)
        values = products.term_values(terms, profiles.reshape(len(sizes), len(matrix)).T, largest)
        return not (np.array(times, values.dtype) @ values).any()

    def __bool__(self) -> bool:
        return False

    def _arguments(self) -> tuple[Any, ...]:
        if self._symmetric:
            return self._degree, self._names, self._symmetric
        return (self._degree, self._names) if naming.variables_argument(self._names) else (self._degree,)

    def _summary(self) -> str:
        count = len(self._true) + len(self._false)
        return f"<DegreeObstruction for degree {self._degree} of {len(self._names)} variables: {count} points>"

    def _remarks(self) -> list[str]:
        claim = f"Not of degree {self._degree}: each monomial up to that degree has the same sum on both sides."
        notes = [f"Average each point over the rearrangements of {naming.ranges(group)}." for group in self._symmetric]
        heading = claim if self._is_balanced() else "Not a proof: some monomial has different sums on the two sides."
        return [heading, *map(one_line, notes)]

    def __str__(self) -> str:
        heading, *notes = self._remarks()
        return "\n".join([heading, self._text_table(), *notes])

    def _latex(self, printer: Any = None) -> str:
        heading, *notes = map(latex_text, shortened(self._remarks(), "…", 8))
        return latex_lines([heading, super()._latex(), *notes])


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
        variables: Iterable[Variable],
        symmetric: Symmetries = (),
    ) -> ThresholdDegree:
        if not isinstance(terms, Mapping) or not isinstance(obstruction, DegreeObstruction | None):
            raise InputError("terms must map monomials to integers, and obstruction be a DegreeObstruction or None")
        self, names = super().__new__(cls, natural(degree, "degree")), naming.checked_names(variables)
        groups = _checked(symmetric, names)
        group_of = {names[i]: g for g, group in enumerate(_partition(names, groups)) for i in group}
        merged: dict[Term, int] = {}
        for monomial, value in terms.items():
            factors, coefficient = naming.checked_names(monomial), exact(value, "a coefficient")
            if not isinstance(coefficient, int) or not group_of.keys() >= set(factors):
                raise InputError(f"terms must map tuples of the variables to integers, unlike {brief(monomial)}")
            term = tuple(sorted(group_of[name] for name in factors))
            merged[term] = merged.get(term, 0) + coefficient
        kept = {term: merged[term] for term in sorted(merged, key=lambda term: (-len(term), term)) if merged[term]}
        vars(self).update(_terms=kept, _obstruction=obstruction, _names=names, _symmetric=groups)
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
    def variables(self) -> tuple[Any, ...]:
        """The variables, as sympy symbols."""
        return naming.symbols_of(self._names)

    @property
    def symmetric(self) -> tuple[tuple[Any, ...], ...]:
        """The groups of variables that the polynomial treats alike."""
        return tuple(map(naming.symbols_of, self._symmetric))

    @property
    def terms(self) -> dict[Names, int]:
        """The polynomial up to symmetry: the coefficient of one monomial of each kind, as a tuple of names."""
        groups = _partition(self._names, self._symmetric)
        return {
            tuple(self._names[groups[g][term[:place].count(g)]] for place, g in enumerate(term)): coefficient
            for term, coefficient in self._terms.items()
        }

    @property
    def polynomial(self) -> Any:
        """A sympy Poly over the integers that is positive at true points and negative at false ones, on 0 and 1."""
        from sympy import ZZ, Poly

        groups = _partition(self._names, self._symmetric)
        require_terms(sum(products.monomial_count(term, list(map(len, groups))) for term in self._terms))
        generators = self.variables or symbolic.write_polynomial([], ()).gens
        coefficients = {}
        for term, coefficient in self._terms.items():
            for monomial in map(set, products.monomials(term, groups)):
                coefficients[tuple(int(i in monomial) for i in range(len(generators)))] = coefficient
        return Poly.from_dict(coefficients, *generators, domain=ZZ)

    def verify(self, f: FunctionLike) -> bool:
        """Whether the polynomial has this degree and the signs of f, and the obstruction rules out less."""
        f, below = as_function(f), self._obstruction
        groups = _placed(f, self._names, self._symmetric)
        if self and not (below is not None and below.degree >= self - 1 and below.verify(f)):
            return False
        if any(len(term) > self for term in self._terms) or not _is_symmetric(f, groups):
            return False
        if self <= 1:
            weight = {i: self._terms.get((g,), 0) for g, group in enumerate(groups) for i in group}
            weights, constant = tuple(weight[i] for i in range(f.arity)), self._terms.get((), 0)
            return all(ThresholdElement.from_integers(weights, least - constant, f.names).verify(f) for least in (0, 1))
        sample = products.Sample(f, groups)
        values = sample.evaluate(self._terms)
        return bool(np.where(sample.values, values > 0, values < 0).all())

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError("a ThresholdDegree is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return ThresholdDegree, (int(self), self.terms, self._obstruction, self._names, self._symmetric)

    def __str__(self) -> str:
        return str(int(self))

    def __repr__(self) -> str:
        terms = ", ".join(f"{monomial!r}: {written(value)}" for monomial, value in self.terms.items())
        below, symmetric = repr(self._obstruction), f", {self._symmetric!r}" * bool(self._symmetric)
        text = f"ThresholdDegree({self}, {{{terms}}}, {below}, {self._names!r}{symmetric})"
        if len(text) < MAX_REPR and not below.startswith("<"):
            return text
        return f"<ThresholdDegree {self} of {len(self._names)} variables>"

    def _latex(self, printer: Any = None) -> str:
        groups, labels = _partition(self._names, self._symmetric), []
        for term, monomial in zip(self._terms, self.terms):
            label = r"\,".join(map(latex_name, monomial)) or r"\mathbf{1}"
            is_alone = products.monomial_count(term, list(map(len, groups))) == 1
            labels.append(label if is_alone else rf"\sum_{{\mathrm{{sym}}}} {label}")
        return rf"\text{{degree }} {self}: \quad {latex_sum(self._terms.values(), labels)}"


def _checked(symmetric: Symmetries, names: Names) -> tuple[Names, ...]:
    if isinstance(symmetric, str) or not isinstance(symmetric, Iterable):
        raise InputError(f"symmetric must be a list of groups of variables, not {brief(symmetric)}")
    groups = tuple(group for group in map(naming.checked_names, symmetric) if len(group) > 1)
    if len(set(names).intersection(name for group in groups for name in group)) < sum(map(len, groups)):
        raise InputError(f"symmetric must list disjoint groups of the variables {brief(names)}")
    return groups


def _partition(names: Names, symmetric: tuple[Names, ...]) -> list[list[int]]:
    """The positions of the variables by group, with each of the others alone."""
    place = {name: i for i, name in enumerate(names)}
    groups = [[place.pop(name) for name in group] for group in symmetric]
    return sorted([*groups, *([i] for i in place.values())])


def _placed(f: Function, names: Names, symmetric: tuple[Names, ...]) -> list[list[int]]:
    places = places_in(f, names)
    return [[places[i] for i in group] for group in _partition(names, symmetric)]


def _is_symmetric(f: Function, groups: Groups) -> bool:
    pairs = [pair for group in groups for pair in pairwise(group)]
    if not pairs:
        return True
    if not isinstance(f, BooleanFunction) and f.size < 1 << f.arity:
        return False
    form = (f if isinstance(f, BooleanFunction) else f.completed(0)).form
    return all(form.exceeds({i: value, j: 1 - value}) is None for i, j in pairs for value in (0, 1))
