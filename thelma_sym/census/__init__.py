"""Enumerating and counting threshold functions."""

from thelma_sym.census.batch import is_threshold_many
from thelma_sym.census.classes import canonical_form, threshold_classes, threshold_functions
from thelma_sym.census.counting import count_threshold_functions
from thelma_sym.census.reconstruction import from_chow_parameters, is_characteristic_vector
from thelma_sym.census.regular import regular_functions

__all__ = [
    "canonical_form",
    "count_threshold_functions",
    "from_chow_parameters",
    "is_characteristic_vector",
    "is_threshold_many",
    "regular_functions",
    "threshold_classes",
    "threshold_functions",
]
