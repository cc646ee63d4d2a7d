"""Thelma's training rules. A training that does not succeed gives the empty list."""

from __future__ import annotations

from thelma_sym import core, learning
from thelma_sym._backend import tables
from thelma_sym._backend.numbers import NumberLike, natural
from thelma_sym.analysis import chow_parameters, is_monotone
from thelma_sym.core import FunctionLike
from thelma_sym.core.element import ElementLike
from thelma_sym.gap import state
from thelma_sym.gap.functions import boolean
from thelma_sym.gap.objects import ThresholdElement, numbered_element
from thelma_sym.gap.realization import Answer, answer
from thelma_sym.learning.rule import above
from thelma_sym.realization import realize

_Start = ThresholdElement | ElementLike
#: The rounds that Thelma allows Dertouzos's iteration.
_ROUNDS = 99


def ThresholdElementTraining(element: _Start, step: NumberLike, f: FunctionLike, max_iter: int) -> Answer:
    """The perceptron rule, from the given element, for at most ``max_iter`` passes."""
    return _perceptron(element, step, f, max_iter, batch=False)


def ThresholdElementBatchTraining(element: _Start, step: NumberLike, f: FunctionLike, max_iter: int) -> Answer:
    """The same, with the changes of a pass added at its end."""
    return _perceptron(element, step, f, max_iter, batch=True)


def WinnowAlgorithm(f: FunctionLike, step: NumberLike, max_iter: int) -> Answer:
    """Winnow, which sets the active weights to 0 on a false alarm. It makes ``max_iter - 1`` passes, or one."""
    return _winnow(f, step, max_iter, "eliminate")


def Winnow2Algorithm(f: FunctionLike, step: NumberLike, max_iter: int) -> Answer:
    """The same, but a false alarm divides the active weights by ``step``."""
    return _winnow(f, step, max_iter, "divide")


def STESynthesis(f: FunctionLike) -> Answer:
    """Dertouzos's method. Where that gives up on a threshold function, the element is that of ``realize``."""
    f, stream = boolean(f), state.current.get().stream
    tables.require_table(f.arity)
    *weights, bias = chow_parameters(f)
    # While some point is on the plane, Thelma adds a random 0 or 1 to each entry. It does so for any function.
    while _has_point_on_plane(start := core.ThresholdElement.from_bipolar(weights, bias)):
        *weights, bias = [entry + stream.draw(0, 1) for entry in (*weights, bias)]
    verdict = realize(f)
    return answer(verdict and (learning.dertouzos(f, start=start, max_rounds=_ROUNDS).element or verdict))


def _has_point_on_plane(element: core.ThresholdElement) -> bool:
    weights, threshold = element.integers
    return tables.from_weights(weights, threshold) != tables.from_weights(weights, threshold + 1)


def _perceptron(element: _Start, step: NumberLike, f: FunctionLike, max_iter: int, batch: bool) -> Answer:
    start, passes = numbered_element(element, "element"), natural(max_iter, "max_iter", 1)
    f, rate = boolean(f, start.arity), above(step, 0, "step")
    # A run that cannot succeed makes one pass only, which still checks its arguments.
    run = learning.perceptron(f, start=start, rate=rate, batch=batch, max_passes=passes if realize(f) else 1)
    return answer(run.element)


def _winnow(f: FunctionLike, step: NumberLike, max_iter: int, demotion: str) -> Answer:
    f, factor, passes = boolean(f), above(step, 1, "step"), max(1, natural(max_iter, "max_iter", 1) - 1)
    can_succeed = is_monotone(f) and realize(f)
    return answer(can_succeed and learning.winnow(f, factor=factor, demotion=demotion, max_passes=passes).element)
