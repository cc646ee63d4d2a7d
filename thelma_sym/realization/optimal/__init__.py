"""The best that can be had: least weights, least degree, shortest obstructions."""

from thelma_sym.realization.optimal.asummability import is_asummable, shortest_obstruction
from thelma_sym.realization.optimal.degree import threshold_degree
from thelma_sym.realization.optimal.degree_proofs import DegreeObstruction, ThresholdDegree
from thelma_sym.realization.optimal.minimal import minimal_element, minimal_elements
from thelma_sym.realization.optimal.relaxation import WeightBound, weight_bound

__all__ = [
    "DegreeObstruction",
    "ThresholdDegree",
    "WeightBound",
    "is_asummable",
    "minimal_element",
    "minimal_elements",
    "shortest_obstruction",
    "threshold_degree",
    "weight_bound",
]
