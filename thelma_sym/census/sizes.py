"""Checking the size and the options of a census."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from thelma_sym._backend.numbers import natural
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.realization.lookup import MAX_INPUTS


def checked_size(n: Any, limit: int = MAX_INPUTS, what: str = "the census") -> int:
    """A number of inputs within the limit."""
    if (n := natural(n, "n")) > limit:
        raise LimitExceeded(f"{what} goes up to {limit} inputs, and n is {brief(n)}")
    return n


def checked_choice(value: Any, choices: Collection[str], what: str) -> str:
    """One of the choices."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{what} must be one of {', '.join(map(repr, choices))}, not {brief(value)}")
    return value
