"""What a session of GAP remembers between calls: its random stream and its indeterminates.

GAP's generator is the Mersenne Twister, like Python's. Its seed s is the number whose little-endian bytes are the
decimal digits of s. A draw below d takes as many low bits of the next outputs as d has, until they are below d.
"""

from __future__ import annotations

import random
from contextvars import ContextVar
from typing import TextIO

from thelma_sym._backend.numbers import written
from thelma_sym.errors import InputError, brief
from thelma_sym.gap.values import integer


class RandomStream:
    """GAP's random numbers. A fresh GAP has the seed 1."""

    def __init__(self, seed: int = 1) -> None:
        self.reset(seed)

    def reset(self, seed: int) -> None:
        """Start again from a seed."""
        self._twister = random.Random(int.from_bytes(written(integer(seed, "seed")).encode(), "little"))

    def __repr__(self) -> str:
        return "<RandomSource in IsMersenneTwister>"

    def draw(self, low: int, high: int) -> int:
        """An integer from ``low`` to ``high``, both included."""
        low, high = integer(low, "the lower end"), integer(high, "the upper end")
        if low > high:
            raise InputError(f"there is no integer from {brief(low)} to {brief(high)} to draw")
        bits = (high - low + 1).bit_length()
        whole_outputs = -(-bits // 32)
        while (drawn := low + self._twister.getrandbits(32 * whole_outputs) % (1 << bits)) > high:
            pass
        return drawn


class State:
    """The stream, the number from 0 of each indeterminate by its name, and where text goes if not to stdout."""

    def __init__(self) -> None:
        self.stream = RandomStream()
        self.indeterminates: dict[str, int] = {}
        self.output: TextIO | None = None
        #: The line of a script that is being read or run, and the number of calls that are open there.
        self.line = self.depth = 0


#: A running script has a state of its own. All calls from Python share one.
current = ContextVar("gap", default=State())  # noqa: B039


def reset_random(seed: int = 1) -> None:
    """Restart the random stream, as ``Reset(GlobalMersenneTwister, seed)`` does in GAP."""
    current.get().stream.reset(seed)
