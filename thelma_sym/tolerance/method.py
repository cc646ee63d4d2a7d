"""Geche's tolerance-matrix method: if the kernel of a function is a staircase, its shape gives the weights.

Source: Geche (2010), and for partial functions Geche, Polivko and Robotishin (1983).
"""

from __future__ import annotations

from collections.abc import Sequence

from thelma_sym._backend import tables
from thelma_sym._backend.tables import Point
from thelma_sym.core import BooleanFunction, FunctionLike, PartialFunction, ThresholdElement, as_function
from thelma_sym.core.inputs import bit, native
from thelma_sym.core.names import Names
from thelma_sym.errors import InputError
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize
from thelma_sym.tolerance.kernels import Kernel, kernel_indicator, kernel_value
from thelma_sym.tolerance.staircase_search import greedy_cover
from thelma_sym.tolerance.staircases import as_staircase


def realize_by_tolerance(f: FunctionLike | Kernel) -> ThresholdElement | Obstruction:
    """The element of the tolerance-matrix method if the kernel of f is a staircase, and otherwise ``realize(f)``.

    f is total or partial, or a :class:`Kernel`: its value on its points, and the other value elsewhere. The weights are
    those of Thelma, and seldom the smallest.

    >>> realize_by_tolerance("11001000")
    ThresholdElement((-1, -4, -2), -2)
    >>> realize_by_tolerance("1x001x0x")
    ThresholdElement((-1, -2, -3), -1)
    """
    if isinstance(f := native(f), Kernel):
        return _realize_kernel(f)
    f = as_function(f)
    if isinstance(f, BooleanFunction):
        return total_element(*f.form.ones(), f.names) or realize(f)
    value = kernel_value(f)
    if f.is_sparse:
        matrix, values = f.listed
        ones = matrix[values == value].sum(axis=0, dtype=int).tolist()
    else:
        ones = f.sides[1 - value].form.ones()[1]
    return kernel_element(f.count(value), ones, value, f.names) or realize(f)


def best_staircase(f: FunctionLike | Kernel) -> tuple[Point, ...]:
    """The largest staircase in the kernel of f, from its anchor on. Takes a function or a :class:`Kernel`.

    >>> best_staircase("a & b ^ c")
    ((0, 0, 1), (1, 0, 1), (0, 1, 1))
    """
    kernel = kernel_indicator(f)
    staircase = next(greedy_cover(kernel.bits, kernel.arity), None)
    return tuple(tables.point_of(row, kernel.arity) for row in staircase.rows()) if staircase else ()


def _realize_kernel(kernel: Kernel) -> ThresholdElement | Obstruction:
    value, listed = bit(kernel.value, "the value on the kernel"), PartialFunction.from_points(kernel.points, ())
    if not listed.size and not listed.arity:
        raise InputError("an empty kernel does not tell the number of variables; pass the constant function")
    ones = listed.listed[0].sum(axis=0, dtype=int).tolist()
    if 2 * listed.size <= 1 << listed.arity and (element := kernel_element(listed.size, ones, value, listed.names)):
        return element
    return realize_by_tolerance(listed.completed(0) if value else ~listed.completed(0))


def total_element(true: int, ones: Sequence[int], names: Names) -> ThresholdElement | None:
    """The method's element, if it has one, for the total function with these counts of true points."""
    if 2 * true <= 1 << len(names):
        return kernel_element(true, ones, 1, names)
    half = (1 << len(names)) // 2
    return kernel_element((1 << len(names)) - true, [half - count for count in ones], 0, names)


def kernel_element(size: int, ones: Sequence[int], value: int, names: Names) -> ThresholdElement | None:
    """The method's element, if it has one, that has ``value`` on just the kernel with these counts."""
    if not size:
        weights = tuple(range(1, len(names) + 1))
        return ThresholdElement.from_integers(weights, sum(weights) + 1 if value else 0, names)
    staircase = as_staircase(size, ones)
    if staircase is None:
        return None
    element = ThresholdElement.from_integers(*staircase.structure(), names)
    return element if value else ~element
