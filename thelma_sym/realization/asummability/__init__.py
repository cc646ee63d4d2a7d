"""Obstructions with the fewest points."""

from thelma_sym.realization.asummability.shortest import is_asummable, shortest_obstruction

__all__ = ["is_asummable", "shortest_obstruction"]
