"""Checking the size of a census."""

from __future__ import annotations

from thelma_sym._backend.numbers import natural
from thelma_sym.errors import LimitExceeded, brief
from thelma_sym.realization.lookup import MAX_INPUTS


def checked_size(n: int, limit: int = MAX_INPUTS, what: str = "the census") -> int:
    """A number of inputs within the limit."""
    if (n := natural(n, "n")) > limit:
        raise LimitExceeded(f"{what} goes up to {limit} inputs, and n is {brief(n)}")
    return n
