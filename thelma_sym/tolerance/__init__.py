"""Geche's tolerance-matrix method, and the conditions on kernels."""

from thelma_sym.tolerance.kernels import (
    Kernel,
    kernel_has_opposites,
    kernel_is_closed,
    kernel_is_large_enough,
    kernel_of,
    reduced_kernels,
)
from thelma_sym.tolerance.method import realize_by_tolerance
from thelma_sym.tolerance.staircase_search import best_staircase

__all__ = [
    "Kernel",
    "best_staircase",
    "kernel_has_opposites",
    "kernel_is_closed",
    "kernel_is_large_enough",
    "kernel_of",
    "realize_by_tolerance",
    "reduced_kernels",
]
