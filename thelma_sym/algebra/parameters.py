"""Elements whose weights and threshold hold symbols.

At each input, ``w.x - T`` is a form in the symbols, and the element fires where that form is at least 0. So a function
asks for a sign of each form, and the cases are the sign patterns that occur. One symbol ranges over a line, which the
roots of the forms cut into pieces. Several range over a space, which linear forms cut into polyhedra.
"""

from __future__ import annotations

from collections import defaultdict
from math import inf
from typing import TYPE_CHECKING, TypeAlias

from thelma_sym._backend import points
from thelma_sym._backend.diagrams.form import diagram_of
from thelma_sym._backend.numbers import NumberLike
from thelma_sym.core import inputs
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement, Weights
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names, Variables
from thelma_sym.core.real_numbers import real_number, without_floats
from thelma_sym.errors import InputError, LimitExceeded, brief

if TYPE_CHECKING:
    from sympy import Expr
    from sympy.logic.boolalg import Boolean

    from thelma_sym.algebra.parameter_line import Line
    from thelma_sym.algebra.parameter_space import Space

#: Weights and a threshold that may hold sympy symbols.
Structure: TypeAlias = tuple[Weights, NumberLike] | ThresholdElement

#: The most different values of ``w.x - T``: those of 16 unrelated weights.
MAX_FORMS = 1 << 16
#: The most partial sums that are held while the points of a function are walked. They take a few seconds.
MAX_PARTIAL_SUMS = 1 << 22
#: The highest degree in one symbol. Isolating the roots of one such form takes some hundredths of a second.
MAX_DEGREE = 64
_TOO_MANY_FORMS = f"w.x may take at most {MAX_FORMS:,} different forms; make more of the weights equal"


def conditions(f: FunctionLike, structure: Structure) -> Boolean:
    """The exact condition on the symbols in (weights, T) under which that element computes f. No part is redundant.

    Any number of symbols may occur linearly, or one in polynomials. They range over the reals, or over the half that
    an assumption such as ``positive`` allows. The weights of a dict or a Series are matched with the variables by name.

    >>> from sympy.abc import t
    >>> conditions("a & b", ([1, 1], t))
    (t <= 2) & (t > 1)
    """
    f = as_function(f)
    expressions, names = _expressions(structure, None)
    domain = _domain(expressions)
    *packed, start = domain.sums.packed
    weights = [0] * f.arity
    for place, weight in zip(naming.places(names, f.names, subset=not naming.is_unnamed(names)), packed):
        weights[place] = weight
    if f.is_sparse:
        matrix, values = f.listed
        sides = [set(points.dot(matrix[side], weights).tolist()) for side in (values, ~values)]
    else:
        sides = [_sums_at_true_points(side, weights) for side in f.sides]
    if len(sides[0]) + len(sides[1]) > MAX_FORMS:
        raise LimitExceeded(_TOO_MANY_FORMS)
    return domain.condition(*([domain.sums.unpacked(start + total) for total in sorted(side)] for side in sides))


def cases(structure: Structure, variables: Variables = None) -> list[tuple[Boolean, BooleanFunction]]:
    """Each function that (weights, T) can compute, once, after the condition on the symbols under which it does.

    The conditions partition the range of the symbols, which is as in :func:`conditions`.

    >>> from sympy.abc import t
    >>> [(condition, f.sop()) for condition, f in cases(([t, 1], 2), "a b")]
    [(t < 1, False), ((t >= 1) & (t < 2), a & b), (t >= 2, a)]
    """
    from thelma_sym._backend.algebraic_weights import distinct_sums

    expressions, names = _expressions(structure, variables)
    domain = _domain(expressions)
    *packed, start = domain.sums.packed
    if (totals := distinct_sums(packed, MAX_FORMS)) is None:
        raise LimitExceeded(_TOO_MANY_FORMS)
    found = []
    for condition, terms in domain.cases([domain.sums.unpacked(start + total) for total in sorted(totals)]):
        *weights, offset = (sum(c * term for c, term in zip(vector, terms)) for vector in domain.sums.vectors)
        found.append((condition, ThresholdElement(weights, -offset, names).function))
    return found


def _expressions(structure: Structure, variables: Variables) -> tuple[list[Expr], Names]:
    """The weights followed by minus the threshold, and the variables."""
    import sympy

    if isinstance(structure, ThresholdElement):
        by_name = dict(zip(structure.names, structure.weights))
        structure = structure.weights if naming.is_unnamed(structure.names) else by_name, structure.threshold
    if not isinstance(structure, (tuple, list)) or len(structure) != 2:
        raise InputError(f"expected a pair (weights, threshold), not {brief(structure)}")
    weights, names = inputs.by_name(structure[0], variables, "weights")
    *expressions, threshold = (
        without_floats(value.as_expr()) if hasattr(value, "as_expr") else sympy.S(real_number(value, "a weight"))
        for value in (*weights, structure[1])
    )
    return [*expressions, -threshold], names


def _domain(expressions: list[Expr]) -> Line | Space:
    """The range of the symbols, if they occur in a way that can be decided."""
    import sympy

    from thelma_sym._backend.algebraic_weights import Combinations
    from thelma_sym.algebra.parameter_line import Line
    from thelma_sym.algebra.parameter_space import Space

    # An indexed symbol counts as one, although sympy finds its base among the free symbols too.
    found = set().union(*(expression.free_symbols for expression in expressions))
    symbols = list(found - {x.base.label for x in found if isinstance(x, sympy.Indexed)})
    if len(set(map(str, symbols))) < len(symbols):
        raise InputError(f"two different symbols among {brief(symbols)} have one name; give each its own")
    if unreal := [symbol for symbol in symbols if symbol.is_real is False]:
        raise InputError(f"weights are real, and {brief(unreal[0])} is assumed not to be")
    for expression in expressions:
        if expression.has(sympy.oo, -sympy.oo, sympy.zoo, sympy.nan):
            raise InputError(f"weights and thresholds must be finite, unlike {brief(expression)}")
        degree = _degree(expression)
        if degree == inf:
            raise InputError(f"weights must be polynomials in their symbols, and {brief(expression)} is not one")
        if degree > 1 and len(symbols) > 1:
            raise InputError(
                f"several symbols must occur linearly, unlike in {brief(expression)}; only one may have powers"
            )
        if degree > MAX_DEGREE:
            raise LimitExceeded(f"a weight has at most the degree {MAX_DEGREE}, unlike {brief(expression)}")
    sums = Combinations([expression.expand() for expression in expressions])
    return Space(symbols, sums) if len(symbols) > 1 else Line(symbols[0] if symbols else sympy.Dummy(), sums)


def _degree(expression: Expr) -> float:
    """The total degree as written, found without multiplying out. It is infinite for what is no polynomial.

    sympy's ``is_polynomial`` would take the x inside a ``CRootOf`` for a parameter of that name.
    """
    if not expression.free_symbols:
        return 0
    if expression.is_Add or expression.is_Mul:
        return (max if expression.is_Add else sum)(map(_degree, expression.args))
    if expression.is_Pow and expression.exp.is_Integer and expression.exp > 0:
        return _degree(expression.base) * int(expression.exp)
    return 1 if expression.is_symbol else inf


def _sums_at_true_points(f: BooleanFunction, weights: list[int]) -> set[int]:
    """The different values of ``w.x`` where f is true. Inputs that leave the same subfunction are walked together."""
    form = f.form if f.is_tabular else diagram_of(f.formula, f.names)
    reached, held = {form.root: {0}}, 0
    for level, i in enumerate(form.order):
        below: defaultdict[object, set[int]] = defaultdict(set)
        for part, sums in reached.items():
            low, high = form.split(part, level)
            below[low] |= sums
            below[high].update([total + weights[i] for total in sums])
        below.pop(form.constant(0, level + 1), None)
        if (held := held + sum(map(len, below.values()))) > MAX_PARTIAL_SUMS:
            raise LimitExceeded(f"at most {MAX_PARTIAL_SUMS:,} partial sums are formed; make more of the weights equal")
        reached = below
    return reached.get(form.constant(1, f.arity), set())
