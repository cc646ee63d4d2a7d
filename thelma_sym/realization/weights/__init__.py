"""The least weights of a threshold function."""

from thelma_sym.realization.weights.minimal import minimal_element, minimal_elements
from thelma_sym.realization.weights.rational import weight_bound

__all__ = ["minimal_element", "minimal_elements", "weight_bound"]
