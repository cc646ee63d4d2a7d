"""The threshold degree."""

from thelma_sym.realization.degree.least import threshold_degree
from thelma_sym.realization.degree.proofs import DegreeObstruction, ThresholdDegree

__all__ = ["DegreeObstruction", "ThresholdDegree", "threshold_degree"]
