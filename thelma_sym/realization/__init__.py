"""Finding the weights of one element, or proving that there are none."""

from thelma_sym.realization.decision import is_threshold, realize

__all__ = ["is_threshold", "realize"]
