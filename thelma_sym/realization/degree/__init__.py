"""The threshold degree."""

from thelma_sym.realization.degree.least import threshold_degree

__all__ = ["threshold_degree"]
