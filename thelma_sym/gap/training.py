"""Thelma's five training rules. Each gives the trained element, or the empty list if training does not succeed."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from thelma_sym import learning
from thelma_sym._backend.numbers import NumberLike, natural
from thelma_sym.analysis import is_monotone
from thelma_sym.gap.elements import element_or_no
from thelma_sym.gap.functions import boolean
from thelma_sym.gap.objects import ThresholdElement, numbered_element
from thelma_sym.gap.text import List
from thelma_sym.learning.rule import above
from thelma_sym.realization import realize

_ROUNDS = 99
_FEW_PASSES = 10


def ThresholdElementTraining(element: Any, step: NumberLike, f: Any, max_iter: int) -> ThresholdElement | List:
    """The perceptron rule, from the given element, for at most ``max_iter`` passes.

    >>> print(ThresholdElementTraining(ThresholdElement([0, -1], 0), 1, "0001", 100))
    [[ 2, 1 ], 3]
    """
    return _perceptron(element, step, f, max_iter, batch=False)


def ThresholdElementBatchTraining(element: Any, step: NumberLike, f: Any, max_iter: int) -> ThresholdElement | List:
    """The same, with the changes of a pass added at its end.

    >>> print(ThresholdElementBatchTraining(ThresholdElement([0, 2], 2), 1, "0001", 100))
    [[ 2, 2 ], 3]
    """
    return _perceptron(element, step, f, max_iter, batch=True)


def WinnowAlgorithm(f: Any, step: NumberLike, max_iter: int) -> ThresholdElement | List:
    """Winnow, which sets the active weights to 0 on a false alarm. It makes ``max_iter - 1`` passes, and at least one.

    >>> print(WinnowAlgorithm("0111", 2, 100), WinnowAlgorithm("0001", 2, 100))
    [[ 1, 1 ], 1] [  ]
    """
    return _winnow(f, step, max_iter, "eliminate")


def Winnow2Algorithm(f: Any, step: NumberLike, max_iter: int) -> ThresholdElement | List:
    """The same, but a false alarm divides the active weights by ``step``.

    >>> print(Winnow2Algorithm("0001", 2, 100))
    [[ 1/2, 1/2 ], 1]
    """
    return _winnow(f, step, max_iter, "divide")


def STESynthesis(f: Any) -> ThresholdElement | List:
    """Dertouzos's method. Where that gives up on a threshold function, the element is that of ``realize``.

    >>> print(STESynthesis("0111"))
    [[ 2, 2 ], 1]
    """
    f = boolean(f)
    verdict = realize(f)
    return element_or_no(verdict and (learning.dertouzos(f, max_rounds=_ROUNDS).element or verdict))


def _perceptron(element: Any, step: NumberLike, f: Any, max_iter: int, batch: bool) -> ThresholdElement | List:
    start, passes = numbered_element(element, "element"), natural(max_iter, "max_iter", 1)
    f, rate = boolean(f, start.arity), above(step, 0, "step")
    rule = partial(learning.perceptron, f, start=start, rate=rate, batch=batch)
    return _trained(rule, passes, lambda: bool(realize(f)))


def _winnow(f: Any, step: NumberLike, max_iter: int, demotion: str) -> ThresholdElement | List:
    f, passes = boolean(f), max(1, natural(max_iter, "max_iter", 1) - 1)
    rule = partial(learning.winnow, f, factor=above(step, 1, "step"), demotion=demotion)
    return _trained(rule, passes, lambda: is_monotone(f) and bool(realize(f)))


def _trained(
    rule: Callable[..., learning.Run], passes: int, can_succeed: Callable[[], bool]
) -> ThresholdElement | List:
    """A long run is made only if it can succeed. Otherwise one pass checks the arguments, and fails."""
    return element_or_no(rule(max_passes=passes if passes <= _FEW_PASSES or can_succeed() else 1).element)
