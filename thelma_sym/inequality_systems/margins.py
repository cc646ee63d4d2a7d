"""Margins: the Euclidean distance from a separating plane to the nearest point, on the cube of 0 and 1.

The widest margin is half the distance between the convex hulls of the true and of the false points.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend.lp.nearest import nearest_point
from thelma_sym._backend.numbers import over_common_denominator
from thelma_sym._backend.points import dot
from thelma_sym.core import FunctionLike, ThresholdElement, as_function
from thelma_sym.core.element import ElementLike
from thelma_sym.errors import InputError
from thelma_sym.inequality_systems.irredundant import border
from thelma_sym.inequality_systems.sample import Sample, aligned
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize

if TYPE_CHECKING:
    import sympy

#: Past so many bits, sympy takes seconds to look for square factors.
_SIMPLIFIED_BITS = 4000


def margin(f: FunctionLike, element: ElementLike | None = None) -> sympy.Expr:
    """The widest margin of any element that realizes f, as an exact sympy number: 0 if none does, oo for a constant.

    With ``element``, the least distance of a point from that element's plane, negative for a point on the wrong side.

    >>> margin("a & b"), margin("a & b", ((2, 1), "5/2"))
    (sqrt(2)/4, sqrt(5)/10)
    """
    from sympy import Integer, Rational, oo

    f = as_function(f)
    if element is None:
        if not f.count(1) or not f.count(0):
            return oo
        *point, denominator = _between_hulls(border(f))
        return _root(sum(entry * entry for entry in point)) / Integer(2 * denominator)
    sample = Sample(f)
    (*weights, threshold), _ = over_common_denominator(aligned(element, sample.names, "element").exact)
    if not any(weights):
        raise InputError("element has only weights of 0, and so no plane to measure from")
    if not sample.size:
        return oo
    square = sum(weight * weight for weight in weights)
    return Rational(int(dot(sample.signed, [*weights, -threshold]).min()), square) * _root(square)


def widest_element(f: FunctionLike) -> ThresholdElement | Obstruction:
    """The element with the widest margin, in coprime integers, or an obstruction: the exact support vector machine.

    >>> print(widest_element("a & (b | c)"))
    4*a + 2*b + 2*c >= 5
    """
    f = as_function(f)
    if not f.count(1) or not f.count(0):
        return realize(f)
    sample = border(f)
    *weights, _ = _between_hulls(sample)
    if not any(weights):
        return realize(f)
    sums, values = dot(sample.listed[0], weights), sample.listed[1]
    middle = int(sums[values].min()) + int(sums[~values].max())
    return ThresholdElement.from_integers(tuple(2 * w for w in weights), middle, f.names).scaled_to_integers()


def _between_hulls(sample: Sample) -> list[int]:
    """The shortest vector from the hull of the false points to that of the true points, and its denominator."""
    matrix, values = sample.listed
    return nearest_point(matrix[values].astype(np.int8), -matrix[~values].astype(np.int8))


def _root(square: int) -> sympy.Expr:
    """A square root. Simplifying that of a long integer would mean factoring it."""
    from sympy import Pow, S, sqrt

    return sqrt(square) if square.bit_length() < _SIMPLIFIED_BITS else Pow(square, S.Half, evaluate=False)
