"""Threshold elements over finite fields, and their realization."""

from thelma_sym.core.field_element import FieldThresholdElement
from thelma_sym.core.field_number import FieldNumber
from thelma_sym.core.many_valued import ManyValuedFunction
from thelma_sym.realization.fields.search import NoFieldElement, realize_over_field

__all__ = ["FieldNumber", "FieldThresholdElement", "ManyValuedFunction", "NoFieldElement", "realize_over_field"]
