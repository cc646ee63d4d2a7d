"""Thelma's four kinds of object."""

from thelma_sym.gap.objects.base import GapObject, as_gap, numbered
from thelma_sym.gap.objects.element import ThresholdElement, numbered_element
from thelma_sym.gap.objects.field_element import MVThresholdElement
from thelma_sym.gap.objects.function import LogicFunction
from thelma_sym.gap.objects.network import NeuralNetwork

__all__ = [
    "GapObject",
    "LogicFunction",
    "MVThresholdElement",
    "NeuralNetwork",
    "ThresholdElement",
    "as_gap",
    "numbered",
    "numbered_element",
]
