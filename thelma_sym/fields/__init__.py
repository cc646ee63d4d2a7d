"""Threshold elements over finite fields, and their realization."""

from thelma_sym.fields.element import FieldThresholdElement
from thelma_sym.fields.many_valued import ManyValuedFunction
from thelma_sym.fields.number import FieldNumber
from thelma_sym.fields.search import NoFieldElement, realize_over_field

__all__ = ["FieldNumber", "FieldThresholdElement", "ManyValuedFunction", "NoFieldElement", "realize_over_field"]
