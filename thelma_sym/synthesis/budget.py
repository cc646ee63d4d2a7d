"""Counting work, so that a search stops at the same place on every machine."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

#: The work that an effort of 1 allows for improving the network under one gate.
WORK = 1_500_000
#: Its first network may take this many times as much.
FIRST = 5


class _Exhausted(Exception):
    """The work has run out in the middle of a step."""


class Budget:
    """A count of work. Each step is charged by its size, in units of about a microsecond."""

    def __init__(self) -> None:
        self.spent, self._limit = 0, inf

    def charge(self, work: int) -> None:
        """Count work, and leave the block of :meth:`allowing` if that was too much."""
        self.spent += work
        if self.spent > self._limit:
            raise _Exhausted

    @contextmanager
    def allowing(self, work: float) -> Iterator[None]:
        """A block that ends early, and quietly, once it has taken so much work. Blocks do not nest."""
        self._limit = self.spent + work
        try:
            with suppress(_Exhausted):
                yield
        finally:
            self._limit = inf
