"""Enumerating and counting threshold functions."""

from thelma_sym.census.batch import is_threshold_many
from thelma_sym.census.classes import canonical_form, threshold_classes, threshold_functions
from thelma_sym.census.counting import Census, count_threshold_functions, take_census
from thelma_sym.census.parts import CensusPart, census_part, count_parts, map_parts
from thelma_sym.census.reconstruction import from_chow_parameters, is_characteristic_vector
from thelma_sym.census.regular import regular_functions

__all__ = [
    "Census",
    "CensusPart",
    "canonical_form",
    "census_part",
    "count_parts",
    "count_threshold_functions",
    "from_chow_parameters",
    "is_characteristic_vector",
    "is_threshold_many",
    "map_parts",
    "regular_functions",
    "take_census",
    "threshold_classes",
    "threshold_functions",
]
