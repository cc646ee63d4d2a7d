"""Thelma's operations on threshold elements over finite fields."""

from __future__ import annotations

from typing import Any

from thelma_sym.core.inputs import native
from thelma_sym.errors import InputError, brief
from thelma_sym.fields import realize_over_field
from thelma_sym.fields.many_valued import ManyValuedFunction
from thelma_sym.gap.fields import GF
from thelma_sym.gap.functions import boolean
from thelma_sym.gap.objects import LogicFunction, MVThresholdElement, as_gap
from thelma_sym.gap.text import List


def IsMVThresholdElement(value: Any) -> bool:
    """Whether the value is an element over a finite field, of Thelma or of the library.

    >>> IsMVThresholdElement(MVThresholdElement([[1, 1], 4], 2, GF(5)))
    True
    """
    return isinstance(as_gap(value), MVThresholdElement)


def OutputOfMVThresholdElement(element: Any) -> LogicFunction:
    """The function that the element computes.

    >>> print(OutputOfMVThresholdElement(MVThresholdElement([[1, 1], 4], 2, GF(5))))
    [2, [ 2, 2, 2 ],[ 0, 1, 1, 0 ]]
    """
    return LogicFunction.wrapping(_checked(element).to_library().function, is_listed=True)


def StructureOfMVThresholdElement(element: Any) -> List:
    """``[weights, threshold]``, as elements of the field.

    >>> StructureOfMVThresholdElement(MVThresholdElement([[1, 1], 4], 2, GF(5)))
    [ [ Z(5)^0, Z(5)^0 ], Z(5)^2 ]
    """
    weights, threshold = _checked(element).structure()
    return List([List(weights), threshold])


def MVBooleanFunctionBySTE(f: Any, domain: GF) -> MVThresholdElement | List:
    """An element over the field that computes f, or the empty list.

    >>> print(MVBooleanFunctionBySTE("0110", GF(5)), MVBooleanFunctionBySTE("0110", GF(3)))
    [[ 4, 4 ], 4] [  ]
    """
    f = native(f)
    element = realize_over_field(f if isinstance(f, ManyValuedFunction) else boolean(f), native(domain))
    return MVThresholdElement.wrapping(element) if element else List()


def _checked(element: Any) -> MVThresholdElement:
    if not IsMVThresholdElement(element):
        raise InputError(f"element must be an MVThresholdElement, not {brief(element)}")
    return as_gap(element)
