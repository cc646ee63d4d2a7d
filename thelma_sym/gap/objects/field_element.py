"""Thelma's threshold elements over finite fields."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import Any

from thelma_sym.core.inputs import native
from thelma_sym.errors import InputError, brief
from thelma_sym.fields.element import FieldThresholdElement
from thelma_sym.fields.logarithms import field
from thelma_sym.gap.fields import FFE, GF
from thelma_sym.gap.objects.base import GapObject
from thelma_sym.gap.objects.function import dimensions_of
from thelma_sym.gap.text import list_text, view


class MVThresholdElement(GapObject, wraps=(FieldThresholdElement,)):
    """The element with the structure ``[w, T]`` over a finite field. ``d`` is as for :class:`LogicFunction`.

    >>> print(MVThresholdElement([[1, 1], 4], 2, GF(5)))
    [[ 1, 1 ], 4]
    """

    __slots__ = ()

    def __init__(self, structure: Any, d: int | Iterable[int], domain: GF) -> None:
        if not isinstance(structure, (list, tuple)) or len(structure) != 2 or not isinstance(structure[0], Iterable):
            raise InputError(f"structure must be a pair [weights, threshold], not {brief(structure)}")
        weights = list(structure[0])
        *radices, levels = dimensions_of(d, len(weights))
        self._value = FieldThresholdElement(weights, structure[1], native(domain), radices, levels)

    def structure(self) -> tuple[list[FFE], FFE]:
        """The weights and the threshold."""
        *weights, threshold = (FFE(x.order, x.exponent) for x in (*self._value.weights, self._value.threshold))
        return weights, threshold

    def _text(self, number: FFE) -> str:
        """Thelma writes the elements of a prime field as integers."""
        return str(int(number) if field(self._value.order).degree == 1 else number)

    def _parts(self) -> tuple[GF, str, str]:
        f = self._value.function
        return GF(self._value.order), str(self), view([*f.radices, f.levels])

    def __repr__(self) -> str:
        return "< multivalued threshold element over {} with structure {} and dimension vector {} >".format(
            *self._parts()
        )

    def __str__(self) -> str:
        weights, threshold = self.structure()
        return f"[{list_text(map(self._text, weights))}, {self._text(threshold)}]"

    def display(self) -> str:
        f, order = self._value.function, self._value.order
        *inputs, outputs = (
            [self._text(FFE(order, digit * (order - 1) // radix)) for digit in range(radix)]
            for radix in (*f.radices, f.levels)
        )
        rows = (
            f"{list_text(point)}  ||  {outputs[value]}" for point, value in zip(itertools.product(*inputs), f.values)
        )
        heading = "Structure vector = {1}\nDimension vector = [{2}]\nField: {0}".format(*self._parts())
        return "\n".join([heading, "Multi-Valued Threshold Element realizes the function f :", *rows])

    def source(self) -> str:
        domain, _, dimensions = self._parts()
        return f"MVThresholdElement({view(self.structure())}, {dimensions}, {domain})"
