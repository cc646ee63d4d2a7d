"""Equality and hashing for values that are determined by a tuple of their parts."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any


class Keyed(ABC):
    """A value that equals another of its kind with the same key."""

    __slots__ = ()

    @abstractmethod
    def _key(self) -> tuple[Any, ...]:
        """The parts that determine the value."""

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())
