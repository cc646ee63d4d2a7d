"""Geche's tolerance-matrix method, and the conditions on kernels."""

from thelma_sym.realization.tolerance.conditions import kernel_has_opposites, kernel_is_closed, kernel_is_large_enough
from thelma_sym.realization.tolerance.method import best_staircase, realize_by_tolerance

__all__ = [
    "best_staircase",
    "kernel_has_opposites",
    "kernel_is_closed",
    "kernel_is_large_enough",
    "realize_by_tolerance",
]
