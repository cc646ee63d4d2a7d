"""Thelma's operations on threshold elements, and its ways to find one. "No" is the empty list."""

from __future__ import annotations

import itertools
from typing import Any

from thelma_sym import core
from thelma_sym._backend.numbers import natural
from thelma_sym.core.coercion import as_function
from thelma_sym.core.inputs import native
from thelma_sym.core.partial import PartialFunction
from thelma_sym.errors import InputError
from thelma_sym.gap.fields import digits
from thelma_sym.gap.functions import boolean
from thelma_sym.gap.kernels import has_value, is_nested, matrix_of
from thelma_sym.gap.objects import LogicFunction, ThresholdElement, as_gap, numbered_element
from thelma_sym.gap.text import List
from thelma_sym.tolerance import Kernel, realize_by_tolerance

_seeds = itertools.count()


def IsThresholdElement(value: Any) -> bool:
    """Whether the value is a threshold element, of Thelma or of the library.

    >>> IsThresholdElement(ThresholdElement([1, 2], 3)), IsThresholdElement([[1, 2], 3])
    (True, False)
    """
    return isinstance(as_gap(value), ThresholdElement)


def OutputOfThresholdElement(element: Any) -> LogicFunction:
    """The function that the element computes.

    >>> print(OutputOfThresholdElement(ThresholdElement([1, 2], 3)))
    [2, 2,[ 0, 0, 0, 1 ]]
    """
    return LogicFunction.wrapping(numbered_element(element, "element").function)


def StructureOfThresholdElement(element: Any) -> List:
    """``[weights, threshold]``.

    >>> StructureOfThresholdElement(ThresholdElement([0.5, 2], 3))
    [ [ 1/2, 2 ], 3 ]
    """
    element = numbered_element(element, "element")
    return List([List(element.weights), element.threshold])


def RandomThresholdElement(n: int, lo: int, hi: int, *, seed: int | None = None) -> ThresholdElement:
    """An element whose n weights and threshold are uniform integers from ``lo`` to ``hi``.

    As in GAP, each call gives a new one, and each session the same sequence. A ``seed`` picks one for good.

    >>> RandomThresholdElement(2, 5, 5)
    < threshold element with weight vector [ 5, 5 ] and threshold 5 >
    """
    seed = next(_seeds) if seed is None else seed
    return ThresholdElement.wrapping(core.ThresholdElement.random(natural(n, "n"), lo, hi, seed=seed))


def BooleanFunctionBySTE(f: Any, value: int | None = None) -> ThresholdElement | List:
    """The element of the tolerance-matrix method for a function, or for a kernel and the value on it.

    >>> BooleanFunctionBySTE("11001000")
    < threshold element with weight vector [ -1, -4, -2 ] and threshold -2 >
    >>> BooleanFunctionBySTE([[0, 1], [1, 0]], 1)
    [  ]
    """
    if value is None and has_value(f):
        f, value = f
    elif value is None and is_nested(f):
        raise InputError("a kernel needs the value on it: BooleanFunctionBySTE(kernel, value), with 1 or 0")
    if value is None:
        return element_or_no(realize_by_tolerance(boolean(f)))
    kernel = Kernel(matrix_of(f, "the kernel"), digits([value])[0])  # type: ignore[arg-type]
    return element_or_no(realize_by_tolerance(kernel))


def PDBooleanFunctionBySTE(f: Any, false_points: Any = None) -> ThresholdElement | List:
    """The same for a partial function: a string with x for the undefined rows, or its true and its false points.

    >>> PDBooleanFunctionBySTE("1x001x0x")
    < threshold element with weight vector [ -1, -2, -3 ] and threshold -1 >
    """
    if false_points is not None:
        f = PartialFunction.from_points(matrix_of(f, "true_points"), matrix_of(false_points, "false_points"))
    elif isinstance(f, str) and not f.strip("01xX"):
        f = PartialFunction.from_table(f)
    elif isinstance(f, (str, list, tuple)):
        f = as_function(digits(f))
    return element_or_no(realize_by_tolerance(f if isinstance(native(f), PartialFunction) else boolean(f)))


def element_or_no(answer: Any) -> ThresholdElement | List:
    """Thelma's form of an element, or of a falsy answer."""
    return ThresholdElement.wrapping(answer) if answer else List()
