"""Checks of the options that many functions share, so that each means the same everywhere."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from contextlib import suppress
from math import inf
from numbers import Real
from typing import TypeVar

from thelma_sym._backend.numbers import natural
from thelma_sym.errors import InputError, brief

Choice = TypeVar("Choice")


def checked_choice(value: object, choices: Collection[Choice], what: str) -> Choice:
    """The one of the ``choices`` that ``value`` names. Text may have any letter case, and the choices are in lower."""
    wanted = value.lower() if isinstance(value, str) else value
    for choice in choices:
        if isinstance(wanted, Hashable) and wanted == choice:
            return choice
    raise InputError(f"{what} must be {' or '.join(map(repr, choices))}, not {brief(value)}")


def checked_effort(effort: object) -> float:
    """The factor on the work of a search: 1 is the usual work, and 0 takes the first answer that is found."""
    with suppress(OverflowError):
        if isinstance(effort, Real) and not isinstance(effort, bool) and 0 <= float(effort) < inf:
            return float(effort)
    raise InputError(f"effort must be a finite number that is at least 0, not {brief(effort)}")


def checked_seed(seed: object) -> int:
    """The seed of a search's random choices. The same seed gives the same answer."""
    return natural(seed, "seed")
