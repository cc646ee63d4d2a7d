"""Thelma's ways to find an element or a network by its tolerance matrices."""

from __future__ import annotations

from typing import Any

import numpy as np

from thelma_sym import core, learning
from thelma_sym._backend import points, tables
from thelma_sym.core import Function, FunctionLike, PartialFunction, as_function
from thelma_sym.core.inputs import Points
from thelma_sym.errors import InputError
from thelma_sym.gap import state
from thelma_sym.gap.fields import digits
from thelma_sym.gap.functions import boolean
from thelma_sym.gap.kernels import has_value, is_nested, matrix_of
from thelma_sym.gap.non_staircase import first_anchor, proposed_structure
from thelma_sym.gap.objects import NeuralNetwork, ThresholdElement
from thelma_sym.gap.polynomials import is_polynomial
from thelma_sym.gap.values import List
from thelma_sym.inequality_systems.sample import MAX_ROWS
from thelma_sym.realization import realize
from thelma_sym.tolerance.kernels import Kernel, kernel_value
from thelma_sym.tolerance.method import checked_kernel, kernel_element, side_counts

#: An element, or the empty list for "no".
Answer = ThresholdElement | List
#: Thelma's routes are followed on kernels of up to so many points, whose reduced kernels GAP could not hold.
MAX_SCANNED = 1 << 16
#: The passes that Thelma allows the perceptron on its last route.
_PASSES = 1000


def BooleanFunctionBySTE(f: FunctionLike | Points, value: int | None = None) -> Answer:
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
        return answer(_element(boolean(given)))
    kernel: Any = matrix_of(given, "the kernel")
    listed, value = checked_kernel(Kernel(kernel, digits([value])[0]))
    total = listed.completed(0) if value else ~listed.completed(0)
    return answer(_element(total, kernel, value) if 2 * listed.size <= 1 << listed.arity else _element(total))


def PDBooleanFunctionBySTE(f: FunctionLike | Points, false_points: Points | None = None) -> Answer:
    """The same for a partial function: a string with x for the undefined rows, or its true and its false points.

    >>> PDBooleanFunctionBySTE("1x001x0x")
    < threshold element with weight vector [ -1, -2, -3 ] and threshold -1 >
    """
    given: Any = f
    if false_points is not None:
        false, true = matrix_of(false_points, "false_points"), matrix_of(given, "true_points")
        partial = PartialFunction.from_points(true, false)
        if not partial.arity:
            raise InputError("two empty lists of points do not tell the number of variables; pass a string of x")
        return answer(_element(partial, true if kernel_value(partial) else false))
    if isinstance(given, str) and not given.strip("01xX"):
        given = PartialFunction.from_table(given)
    elif isinstance(given, (str, list, tuple)) and not is_polynomial(given):
        given = as_function(digits(given))
    return answer(_element(given if isinstance(given, PartialFunction) else boolean(given)))


def answer(element: object) -> Answer:
    """Thelma's object for an element of the library, and the empty list for anything falsy."""
    return ThresholdElement.wrapping(element) if element else List()


def _element(f: Function, kernel: np.ndarray | None = None, value: int | None = None) -> core.ThresholdElement | None:
    """Thelma's element where that is right, and otherwise one that is, if there is any.

    The order of a given kernel decides between anchors. By default it is that of the rows.
    """
    value, anchor = kernel_value(f) if value is None else value, ()
    size, ones = side_counts(f, value)
    if kernel is not None and size:
        kernel = kernel[np.sort(np.unique(points.keys(kernel), return_index=True)[1])]
        anchor = first_anchor(kernel).tolist()
    if element := kernel_element(size, ones, value, f.names, anchor):
        return element
    if not isinstance(verdict := realize(f), core.ThresholdElement):
        return None
    if size > MAX_SCANNED or f.arity > tables.MAX_TABLE_INPUTS:
        return verdict
    if kernel is None:
        kernel = points.from_rows(tables.to_rows(f.masks[1 - value], f.arity), f.arity)
    return _by_routes(f, kernel, value) or verdict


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


def BooleanFunctionByNeuralNetwork(f: FunctionLike) -> NeuralNetwork:
    """The network from a cover of the kernel by staircases."""
    from thelma_sym.synthesis.classical import staircase_network

    element = _element(f := boolean(f))
    return NeuralNetwork.wrapping(core.Network([element]) if element else staircase_network(f))


def BooleanFunctionByNeuralNetworkDASG(f: FunctionLike) -> NeuralNetwork:
    """The network from splitting f on its binate variables, and on random ones where there are none."""
    from thelma_sym.synthesis.classical import dasg_network

    total, stream = boolean(f), state.current.get().stream
    if element := _element(total):
        return NeuralNetwork.wrapping(core.Network([element]))
    network = dasg_network(total, unate_element=_element, unate_variable=lambda: stream.draw(1, total.arity) - 1)
    return NeuralNetwork.wrapping(network)
