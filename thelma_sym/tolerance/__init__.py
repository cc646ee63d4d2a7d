"""Geche's tolerance-matrix method, and the conditions on kernels."""

from thelma_sym.tolerance.kernels import (
    Kernel,
    kernel_has_opposites,
    kernel_is_closed,
    kernel_is_large_enough,
    kernel_of,
    reduced_kernels,
)
from thelma_sym.tolerance.method import best_staircase, realize_by_tolerance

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
