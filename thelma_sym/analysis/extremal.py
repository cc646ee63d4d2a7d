"""The border of a function: its extremal points and its prime implicants. All come lazily."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress
from typing import TYPE_CHECKING

from thelma_sym._backend import covers
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.unateness import polarities
from thelma_sym.core.coercion import FunctionLike, as_total

if TYPE_CHECKING:
    from sympy import Symbol


def minimal_true_points(f: FunctionLike) -> Iterator[Point]:
    """The true points with no other true point below them. For a voting rule: the minimal winning coalitions.

    >>> list(minimal_true_points("a & (b | c)"))
    [(1, 0, 1), (1, 1, 0)]
    """
    return as_total(f).form.extremal(1)


def maximal_false_points(f: FunctionLike) -> Iterator[Point]:
    """The false points with no other false point above them.

    >>> list(maximal_false_points("a & (b | c)"))
    [(0, 1, 1), (1, 0, 0)]
    """
    return as_total(f).form.extremal(0)


def prime_implicants(f: FunctionLike) -> Iterator[dict[Symbol, int]]:
    """The products that imply f and cannot lose a literal, each as a mapping from variable to 0 or 1.

    >>> list(prime_implicants("a & (b | ~c)"))
    [{a: 1, c: 0}, {a: 1, b: 1}]
    """
    f = as_total(f)
    form, variables, signs = f.form, f.variables, list(polarities(f.form))
    if None not in signs:  # the primes of a unate function are its minimal true points, which take no search
        negated = [name for name, sign in zip(f.names, signs) if sign == -1]
        monotone = f.negate_inputs(negated) if negated else f
        literals = [(variable, int(sign == 1)) for variable, sign in zip(variables, signs)]
        return (dict(compress(literals, point)) for point in minimal_true_points(monotone))
    return ({variables[i]: value for i, value in sorted(product)} for product in covers.primes(form, form.root))
