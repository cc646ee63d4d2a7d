"""Thelma's threshold elements over finite fields, and its operations on them.

A digit stands for a root of unity. The library numbers those by their logarithms, and Thelma in GAP's order, which has
the elements of a subfield first. The two agree over a prime field.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from thelma_sym.core.inputs import native
from thelma_sym.errors import InputError, brief
from thelma_sym.fields import FieldThresholdElement, ManyValuedFunction, realize_over_field
from thelma_sym.fields.logarithms import field
from thelma_sym.fields.many_valued import ManyValuedLike, as_many_valued, checked_shape
from thelma_sym.fields.number import FieldLike, log_in
from thelma_sym.gap.fields import FFE, GF
from thelma_sym.gap.functions import boolean
from thelma_sym.gap.objects import GapObject, LogicFunction, as_gap, dimensions_of
from thelma_sym.gap.values import Fail, List, fail, list_text, view


class MVThresholdElement(GapObject, wraps=(FieldThresholdElement,)):
    """The element with the structure ``[w, T]`` over a finite field. ``d`` is as for :class:`LogicFunction`.

    >>> MVThresholdElement([[1, 1], 4], 2, GF(5))
    < multivalued threshold element over GF(5) with structure [[ 1, 1 ], 4] and dimension vector [ 2, 2, 2 ] >
    """

    __slots__ = ("_dimensions", "_domain", "_structure")

    def __init__(
        self, structure: Sequence[Iterable[FieldLike] | FieldLike], d: int | Iterable[int], domain: GF
    ) -> None:
        if not isinstance(structure, (list, tuple)) or len(structure) != 2 or not isinstance(structure[0], Iterable):
            raise InputError(f"structure must be a pair [weights, threshold], not {brief(structure)}")
        within = field(native(domain))
        entries: list[Any] = [*structure[0], structure[1]]
        logs = [log_in(within, x, "each entry of structure") for x in entries]
        *weights, threshold = (FFE.from_log(within, log) for log in logs)
        *given_radices, given_levels = dimensions_of(d, len(weights))
        radices, levels = checked_shape(given_radices, given_levels)
        within.roots(levels)  # this refuses levels that do not divide the number of units
        self._structure, self._dimensions, self._domain = (weights, threshold), [*radices, levels], GF(within.order)
        # As in Thelma, a structure may have a sum of zero. It then defines no function, and no value of the library.
        has_zero = within.sums(logs[:-1], logs[-1], radices).max() == within.zero
        self._value = None if has_zero else FieldThresholdElement(weights, threshold, within.order, radices, levels)

    @classmethod
    def wrapping(cls, value: Any) -> MVThresholdElement:
        wrapper = cls((value.weights, value.threshold), [*value.function.radices, value.function.levels], value.order)
        wrapper._value = value
        return wrapper

    def to_library(self) -> FieldThresholdElement:
        *radices, levels = self._dimensions
        return self._value or FieldThresholdElement(*self._structure, len(self._domain), radices, levels)

    def _text(self, number: FFE) -> str:
        """Thelma writes the elements of a prime field as integers."""
        return str(int(number) if field(len(self._domain)).degree == 1 else number)

    def _parts(self) -> tuple[str, str, GF]:
        weights, threshold = self._structure
        return f"[{list_text(map(self._text, weights))}, {self._text(threshold)}]", view(self._dimensions), self._domain

    def __repr__(self) -> str:
        details = "over {2} with structure {0} and dimension vector {1}".format(*self._parts())
        return f"< multivalued threshold element {details} >"

    def __str__(self) -> str:
        return "[{}, {}, {}]".format(*self._parts())

    def display(self) -> str:
        order = len(self._domain)
        *inputs, outputs = ([*map(self._text, sorted(_roots(order, radix)))] for radix in self._dimensions)
        table = zip(itertools.product(*inputs), _renumbered(self.to_library().function, order).values)
        rows = (f"{list_text(point)}  ||  {outputs[value]}" for point, value in table)
        heading = "Structure vector = {}\nDimension vector = [{}]\nField: {}".format(*self._parts())
        return "\n".join([heading, "Multi-Valued Threshold Element realizes the function f :", *rows])

    def _arguments(self) -> tuple[str, str, str]:
        return view(self._structure), view(self._dimensions), view(self._domain)


def IsMVThresholdElement(value: object) -> bool:
    """Whether the value is an element over a finite field, of Thelma or of the library."""
    return isinstance(as_gap(value), MVThresholdElement)


def OutputOfMVThresholdElement(element: MVThresholdElement | FieldThresholdElement) -> LogicFunction | Fail:
    """The function that the element computes, or ``fail`` if one of its sums is zero."""
    if not (own := _checked(element)._value):
        return fail
    f = _renumbered(own.function, own.order)
    return LogicFunction(f.arity, [*f.radices, f.levels], f.array.ravel())


def StructureOfMVThresholdElement(element: MVThresholdElement | FieldThresholdElement) -> List:
    """``[weights, threshold]``, as elements of the field."""
    weights, threshold = _checked(element)._structure
    return List([List(weights), threshold])


def MVBooleanFunctionBySTE(f: ManyValuedLike, domain: GF) -> MVThresholdElement | List:
    """An element over the field that computes f, or the empty list."""
    order = field(native(domain)).order
    table = as_many_valued(f if isinstance(native(f), ManyValuedFunction) else boolean(f))
    element = realize_over_field(_renumbered(table, order, to_library=True), order)
    return MVThresholdElement.wrapping(element) if element else List()


def _checked(element: object) -> MVThresholdElement:
    if not IsMVThresholdElement(element):
        raise InputError(f"element must be an MVThresholdElement, not {brief(element)}")
    return as_gap(element)


def _roots(order: int, radix: int) -> list[FFE]:
    return [FFE(order, log) for log in field(order).roots(radix).tolist()]


def _renumbered(f: ManyValuedFunction, order: int, to_library: bool = False) -> ManyValuedFunction:
    """The function with Thelma's digits in place of the library's, or the reverse."""
    digits = [np.argsort(np.array(_roots(order, radix), object)) for radix in (*f.radices, f.levels)]
    *inputs, outputs = map(np.argsort, digits) if to_library else digits
    return ManyValuedFunction(np.argsort(outputs)[f.array[np.ix_(*inputs)]].ravel(), f.radices, f.levels, f.names)
