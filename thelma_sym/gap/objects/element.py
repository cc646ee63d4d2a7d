"""Thelma's threshold elements."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from thelma_sym import core
from thelma_sym._backend.numbers import written
from thelma_sym.core.element import as_element
from thelma_sym.core.names import default_names
from thelma_sym.gap.objects.base import GapObject
from thelma_sym.gap.objects.function import realizes
from thelma_sym.gap.text import list_text


class ThresholdElement(GapObject, wraps=(core.ThresholdElement,)):
    """The element that fires when ``w.x >= T``. ``==`` and ``<`` compare truth vectors.

    >>> ThresholdElement([1, 2], 3) == ThresholdElement([1, 1], 2)
    True
    """

    __slots__ = ()

    def __init__(self, weights: Iterable[Any], threshold: Any) -> None:
        self._value = core.ThresholdElement(weights, threshold)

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


def numbered_element(value: Any, what: str) -> core.ThresholdElement:
    """The element on x1 ... xn, as Thelma knows variables only by their places."""
    element = as_element(value, what)
    if element.names == default_names(element.arity):
        return element
    return core.ThresholdElement(element.exact[:-1], element.exact[-1])
