"""The two bounds of a claim that something is least. They are equal unless the search was cut short."""

from __future__ import annotations

from typing import TypeAlias

from thelma_sym._backend.numbers import natural, written
from thelma_sym.errors import InputError, brief

Bounds: TypeAlias = tuple[int, int]


def checked_bounds(bounds: Bounds) -> Bounds:
    """The bounds in an argument."""
    if not isinstance(bounds, (tuple, list)) or len(bounds) != 2:
        raise InputError(f"bounds must be a pair (lower, upper), not {brief(bounds)}")
    return natural(bounds[0], "the lower bound"), natural(bounds[1], "the upper bound")


def in_words(bounds: Bounds) -> str:
    """The number, or the two between which it lies."""
    lower, upper = map(written, bounds)
    return lower if lower == upper else f"at least {lower} and at most {upper}"
