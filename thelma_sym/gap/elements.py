"""Thelma's threshold elements, its operations on them, and its ways to find one. "No" is the empty list."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from thelma_sym import core, learning, tolerance
from thelma_sym._backend import points, tables
from thelma_sym._backend.numbers import NumberLike, natural, written
from thelma_sym.core import Function, FunctionLike, as_function
from thelma_sym.core.element import ElementLike, as_element
from thelma_sym.core.inputs import Points, bit
from thelma_sym.core.names import default_names, is_unnamed
from thelma_sym.errors import InputError
from thelma_sym.gap import state
from thelma_sym.gap.fields import digits
from thelma_sym.gap.functions import LogicFunction, boolean, realizes
from thelma_sym.gap.kernels import has_value, is_nested, matrix_of
from thelma_sym.gap.non_staircase import first_anchor, proposed_structure
from thelma_sym.gap.objects import GapObject, as_gap
from thelma_sym.gap.polynomials import is_polynomial
from thelma_sym.gap.values import List, list_text
from thelma_sym.inequality_systems.sample import MAX_ROWS
from thelma_sym.realization import realize
from thelma_sym.tolerance.kernels import kernel_value
from thelma_sym.tolerance.method import kernel_element
from thelma_sym.tolerance.staircases import as_staircase

#: Thelma's routes are followed on kernels of up to so many points, whose reduced kernels GAP could not hold.
MAX_SCANNED = 1 << 16
#: The passes that Thelma allows the perceptron on its last route.
_PASSES = 1000


class ThresholdElement(GapObject, wraps=(core.ThresholdElement,)):
    """The element that fires when ``w.x >= T``. ``==`` and ``<`` compare truth vectors of equal length.

    >>> ThresholdElement([1, 2], 3) == ThresholdElement([1, 1], 2)
    True
    """

    __slots__ = ()

    def __init__(self, weights: Iterable[NumberLike], threshold: NumberLike) -> None:
        self._value = core.ThresholdElement(weights, threshold)
        if not self._value.arity:
            raise InputError("a threshold element needs at least one weight")

    def _precedes(self, other: ThresholdElement) -> bool:
        return self._value.arity == other._value.arity and super()._precedes(other)

    def _parts(self) -> tuple[str, str]:
        *weights, threshold = map(written, self._value.exact)
        return list_text(weights), threshold

    def __repr__(self) -> str:
        return "< threshold element with weight vector {} and threshold {} >".format(*self._parts())

    def __str__(self) -> str:
        return "[{}, {}]".format(*self._parts())

    def display(self) -> str:
        heading = "Weight vector = {}, Threshold = {}.".format(*self._parts())
        return f"{heading}\nThreshold Element {realizes(self._value.function)}"

    def source(self) -> str:
        return "ThresholdElement({}, {})".format(*self._parts())


def numbered_element(value: ThresholdElement | ElementLike, what: str) -> core.ThresholdElement:
    """The element without its names, as Thelma knows variables only by their numbers."""
    element = as_element(value, what)
    return element if is_unnamed(element.names) else core.ThresholdElement(element.exact[:-1], element.exact[-1])


def element_or_no(answer: object) -> ThresholdElement | List:
    """Thelma's form of an element, or of a falsy answer."""
    return ThresholdElement.wrapping(answer) if answer else List()


def IsThresholdElement(value: object) -> bool:
    """Whether the value is a threshold element, of Thelma or of the library."""
    return isinstance(as_gap(value), ThresholdElement)


def OutputOfThresholdElement(element: ThresholdElement | ElementLike) -> LogicFunction:
    """The function that the element computes."""
    return LogicFunction.wrapping(numbered_element(element, "element").function)


def StructureOfThresholdElement(element: ThresholdElement | ElementLike) -> List:
    """``[weights, threshold]``."""
    own = numbered_element(element, "element")
    return List([List(own.weights), own.threshold])


def RandomThresholdElement(n: int, lo: int, hi: int, *, seed: int | None = None) -> ThresholdElement:
    """An element whose n weights and threshold are drawn from ``lo`` to ``hi``, from GAP's random stream.

    With ``seed``, it is the first element that GAP draws after a reset to that seed, and the stream stays as it is.

    >>> RandomThresholdElement(4, -10, 10, seed=1)
    < threshold element with weight vector [ -1, -3, -7, 0 ] and threshold 9 >
    """
    stream = state.current.get().stream if seed is None else state.RandomStream(seed)
    return ThresholdElement([stream.draw(lo, hi) for _ in default_names(natural(n, "n", 1))], stream.draw(lo, hi))


def BooleanFunctionBySTE(f: FunctionLike | Points, value: int | None = None) -> ThresholdElement | List:
    """The element of the tolerance-matrix method for a function, or for a kernel and the value on it.

    >>> BooleanFunctionBySTE("11001000"), BooleanFunctionBySTE([[0, 1], [1, 0]], 1)
    (< threshold element with weight vector [ -1, -4, -2 ] and threshold -2 >, [  ])
    """
    given: Any = f
    if value is None and has_value(given):
        given, value = given
    if value is None:
        if is_nested(given):
            raise InputError("a kernel needs the value on it: BooleanFunctionBySTE(kernel, value), with 1 or 0")
        return element_or_no(thelma_element(boolean(given)))
    kernel, value = matrix_of(given, "the kernel"), bit(digits([value])[0], "the value on the kernel")
    if not kernel.shape[1]:
        raise InputError("an empty kernel does not tell the number of variables; pass the constant function")
    indicator = core.PartialFunction.from_points(kernel, ()).completed(0)
    total = indicator if value else ~indicator
    is_smaller = 2 * indicator.count() <= 1 << indicator.arity
    return element_or_no(_for_kernel(total, _distinct(kernel), value) if is_smaller else thelma_element(total))


def PDBooleanFunctionBySTE(f: FunctionLike | Points, false_points: Points | None = None) -> ThresholdElement | List:
    """The same for a partial function: a string with x for the undefined rows, or its true and its false points.

    >>> PDBooleanFunctionBySTE("1x001x0x")
    < threshold element with weight vector [ -1, -2, -3 ] and threshold -1 >
    """
    given: Any = f
    if false_points is not None:
        sides = matrix_of(false_points, "false_points"), matrix_of(given, "true_points")
        partial = core.PartialFunction.from_points(sides[1], sides[0])
        value = kernel_value(partial)
        return element_or_no(_for_kernel(partial, _distinct(sides[value]).reshape(-1, partial.arity), value))
    if isinstance(given, str) and not given.strip("01xX"):
        given = core.PartialFunction.from_table(given)
    elif isinstance(given, (str, list, tuple)) and not is_polynomial(given):
        given = as_function(digits(given))
    return element_or_no(thelma_element(given if isinstance(given, core.PartialFunction) else boolean(given)))


def thelma_element(f: Function) -> core.ThresholdElement | None:
    """Thelma's element where that is right, and otherwise one that is, if there is any."""
    element = tolerance.realize_by_tolerance(f)
    if not isinstance(element, core.ThresholdElement):
        return None
    value = kernel_value(f)
    kernel = f.sides[1 - value]
    if not 0 < kernel.count() <= MAX_SCANNED or f.arity > tables.MAX_TABLE_INPUTS or as_staircase(*kernel.form.ones()):
        return element
    return _by_routes(f, points.from_rows(tables.to_rows(kernel.bits, f.arity), f.arity), value) or element


def _for_kernel(f: Function, kernel: np.ndarray, value: int) -> core.ThresholdElement | None:
    """The same for a kernel in a given order, which decides between anchors."""
    size, ones = len(kernel), kernel.sum(axis=0, dtype=int)
    if not size:
        return kernel_element(0, ones.tolist(), value, f.names)
    if staircase := as_staircase(size, ones.tolist()):
        element = core.ThresholdElement(*staircase._replace(anchor=first_anchor(kernel).tolist()).structure())
        return element if value else ~element
    if not isinstance(verdict := realize(f), core.ThresholdElement):
        return None
    return (size <= MAX_SCANNED and f.arity <= tables.MAX_TABLE_INPUTS and _by_routes(f, kernel, value)) or verdict


def _by_routes(f: Function, kernel: np.ndarray, value: int) -> core.ThresholdElement | None:
    """Thelma's element for a threshold function whose kernel is no staircase, unless it has none or a wrong one."""
    try:
        weights, threshold, needs_training = proposed_structure(kernel)
    except IndexError:
        return None
    element = core.ThresholdElement(weights, threshold)
    element = element if value else ~element
    if not needs_training:
        return element if element.verify(f) else None
    total = f.completed(1 - value)
    can_train = total.size <= MAX_ROWS and realize(total)
    return learning.perceptron(total, start=element, max_passes=_PASSES).element if can_train else None


def _distinct(kernel: np.ndarray) -> np.ndarray:
    return kernel[np.sort(np.unique(points.keys(kernel), return_index=True)[1])]
