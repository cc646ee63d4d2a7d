"""Thelma's networks."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, Self

from thelma_sym import core
from thelma_sym.errors import InputError, brief
from thelma_sym.gap.objects.base import GapObject
from thelma_sym.gap.objects.element import ThresholdElement, numbered_element
from thelma_sym.gap.objects.function import realizes
from thelma_sym.gap.text import fail, list_text, view


class NeuralNetwork(GapObject, wraps=(core.Network,)):
    """Threshold elements under OR for ``true``, under AND for ``false``, or a single one for ``fail``.

    >>> NeuralNetwork([ThresholdElement([1, 1], 1), ThresholdElement([-1, -2], -2)], False)
    < neural network with 2 threshold elements on inner layer and conjunction on outer level >
    """

    __slots__ = ("_has_outer",)

    def __init__(self, elements: Iterable[Any], outer: Any) -> None:
        if not isinstance(elements, Iterable):
            raise InputError(f"elements must be a list of threshold elements, not {brief(elements)}")
        inner = [numbered_element(element, "each of elements") for element in elements]
        if not isinstance(outer, Hashable) or outer not in (True, False, fail):
            raise InputError(f"outer must be true for OR, false for AND, or fail for one element, not {brief(outer)}")
        if not inner or (outer is fail and len(inner) > 1):
            raise InputError(f"a network has one element with fail, and else at least one, not {len(inner)}")
        if len(widths := sorted({element.arity for element in inner})) > 1:
            raise InputError(f"all elements need the same number of weights, not {widths[0]} and {widths[1]}")
        self._value, self._has_outer = core.Network(inner, "or" if outer or outer is fail else "and"), outer is not fail

    @classmethod
    def wrapping(cls, value: Any, has_outer: bool | None = None) -> Self:
        """By default a single element under OR or AND has no outer layer."""
        if not value.elements:
            constant = core.ThresholdElement([0] * value.arity, 1 - value.output_element(()), value.names)
            value = core.Network([constant])
        wrapper = super().wrapping(value)
        is_needed = len(value.elements) > 1 or not isinstance(value.output, str)
        wrapper._has_outer = is_needed if has_outer is None else has_outer
        return wrapper

    def _inner(self) -> list[ThresholdElement]:
        return list(map(ThresholdElement.wrapping, self._value.elements))

    def _outer(self) -> str:
        gate = self._value.output
        if isinstance(gate, str):
            return "disjunction" if gate == "or" else "conjunction"
        return f"threshold element {ThresholdElement.wrapping(gate)}"

    def __repr__(self) -> str:
        if not self._has_outer:
            return "< neural network with one threshold element >"
        count, outer = len(self._value.elements), self._outer()
        return f"< neural network with {count} threshold elements on inner layer and {outer} on outer level >"

    def __str__(self) -> str:
        outer = f"Outer Layer: {self._outer()}" if self._has_outer else "No Outer Layer in the Neural Network"
        return f"Inner Layer:{list_text(map(str, self._inner()))}\n{outer}"

    def display(self) -> str:
        inner = list_text(map(str, self._inner()))
        outer = f"Outer Layer: {self._outer()}" if self._has_outer else "No Outer Layer"
        return f"Inner Layer:\n{inner}\n{outer}\nNeural Network {realizes(self._value.function)}"

    def source(self) -> str:
        if not isinstance(gate := self._value.output, str):
            raise InputError("Thelma's networks have only OR and AND as their output; synthesize one with such a gate")
        outer = view(gate == "or" if self._has_outer else fail)
        return f"NeuralNetwork({list_text(element.source() for element in self._inner())}, {outer})"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.wrapping, (self._value, self._has_outer)
