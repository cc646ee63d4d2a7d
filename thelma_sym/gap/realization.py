"""Thelma's ways to find an element or a network: its tolerance matrices and its training rules.

"No", and a training that does not succeed, give the empty list.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from thelma_sym import core, learning
from thelma_sym._backend import points, tables
from thelma_sym._backend.numbers import NumberLike, natural
from thelma_sym.analysis import chow_parameters, is_monotone
from thelma_sym.core import Function, FunctionLike, PartialFunction, as_function
from thelma_sym.core.element import ElementLike
from thelma_sym.core.inputs import Points
from thelma_sym.errors import InputError
from thelma_sym.gap import state
from thelma_sym.gap.fields import digits
from thelma_sym.gap.functions import boolean, has_value, is_nested, matrix_of
from thelma_sym.gap.non_staircase import first_anchor, proposed_structure
from thelma_sym.gap.objects import NeuralNetwork, ThresholdElement, numbered_element
from thelma_sym.gap.polynomials import is_polynomial
from thelma_sym.gap.values import List
from thelma_sym.inequality_systems.sample import MAX_ROWS
from thelma_sym.learning.rule import above
from thelma_sym.realization import realize
from thelma_sym.tolerance.kernels import Kernel, kernel_value
from thelma_sym.tolerance.method import checked_kernel, kernel_element, side_counts

_Start = ThresholdElement | ElementLike
_Answer = ThresholdElement | List
#: Thelma's routes are followed on kernels of up to so many points, whose reduced kernels GAP could not hold.
MAX_SCANNED = 1 << 16
#: The passes that Thelma allows the perceptron on its last route, and the rounds that it allows Dertouzos's iteration.
_PASSES, _ROUNDS = 1000, 99


def BooleanFunctionBySTE(f: FunctionLike | Points, value: int | None = None) -> _Answer:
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
        return _answer(_element(boolean(given)))
    kernel: Any = matrix_of(given, "the kernel")
    listed, value = checked_kernel(Kernel(kernel, digits([value])[0]))
    total = listed.completed(0) if value else ~listed.completed(0)
    return _answer(_element(total, kernel, value) if 2 * listed.size <= 1 << listed.arity else _element(total))


def PDBooleanFunctionBySTE(f: FunctionLike | Points, false_points: Points | None = None) -> _Answer:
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
        return _answer(_element(partial, true if kernel_value(partial) else false))
    if isinstance(given, str) and not given.strip("01xX"):
        given = PartialFunction.from_table(given)
    elif isinstance(given, (str, list, tuple)) and not is_polynomial(given):
        given = as_function(digits(given))
    return _answer(_element(given if isinstance(given, PartialFunction) else boolean(given)))


def _answer(element: object) -> _Answer:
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


def ThresholdElementTraining(element: _Start, step: NumberLike, f: FunctionLike, max_iter: int) -> _Answer:
    """The perceptron rule, from the given element, for at most ``max_iter`` passes."""
    return _perceptron(element, step, f, max_iter, batch=False)


def ThresholdElementBatchTraining(element: _Start, step: NumberLike, f: FunctionLike, max_iter: int) -> _Answer:
    """The same, with the changes of a pass added at its end."""
    return _perceptron(element, step, f, max_iter, batch=True)


def WinnowAlgorithm(f: FunctionLike, step: NumberLike, max_iter: int) -> _Answer:
    """Winnow, which sets the active weights to 0 on a false alarm. It makes ``max_iter - 1`` passes, or one."""
    return _winnow(f, step, max_iter, "eliminate")


def Winnow2Algorithm(f: FunctionLike, step: NumberLike, max_iter: int) -> _Answer:
    """The same, but a false alarm divides the active weights by ``step``."""
    return _winnow(f, step, max_iter, "divide")


def STESynthesis(f: FunctionLike) -> _Answer:
    """Dertouzos's method. Where that gives up on a threshold function, the element is that of ``realize``."""
    f, stream = boolean(f), state.current.get().stream
    tables.require_table(f.arity)
    *weights, bias = chow_parameters(f)
    # While some point is on the plane, Thelma adds a random 0 or 1 to each entry. It does so for any function.
    while _has_point_on_plane(start := core.ThresholdElement.from_bipolar(weights, bias)):
        *weights, bias = [entry + stream.draw(0, 1) for entry in (*weights, bias)]
    verdict = realize(f)
    return _answer(verdict and (learning.dertouzos(f, start=start, max_rounds=_ROUNDS).element or verdict))


def _has_point_on_plane(element: core.ThresholdElement) -> bool:
    weights, threshold = element.integers
    return tables.from_weights(weights, threshold) != tables.from_weights(weights, threshold + 1)


def _perceptron(element: _Start, step: NumberLike, f: FunctionLike, max_iter: int, batch: bool) -> _Answer:
    start, passes = numbered_element(element, "element"), natural(max_iter, "max_iter", 1)
    f, rate = boolean(f, start.arity), above(step, 0, "step")
    # A run that cannot succeed makes one pass only, which still checks its arguments.
    run = learning.perceptron(f, start=start, rate=rate, batch=batch, max_passes=passes if realize(f) else 1)
    return _answer(run.element)


def _winnow(f: FunctionLike, step: NumberLike, max_iter: int, demotion: str) -> _Answer:
    f, factor, passes = boolean(f), above(step, 1, "step"), max(1, natural(max_iter, "max_iter", 1) - 1)
    can_succeed = is_monotone(f) and realize(f)
    return _answer(can_succeed and learning.winnow(f, factor=factor, demotion=demotion, max_passes=passes).element)
