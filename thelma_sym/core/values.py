"""The bases of the library's immutable values."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from thelma_sym.core.display import Displayed
from thelma_sym.core.names import Names, symbols_of

if TYPE_CHECKING:
    from sympy import Symbol


class Keyed(ABC):
    """A value that equals another of its kind with the same key."""

    __slots__ = ()

    @abstractmethod
    def _key(self) -> tuple[Hashable, ...]:
        """The parts that determine the value."""

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())


class Named(Displayed):
    """A value whose inputs have names."""

    __slots__ = ("_names",)
    _names: Names

    @property
    def names(self) -> Names:
        """The names of the variables."""
        return self._names

    @property
    def variables(self) -> tuple[Symbol, ...]:
        """The variables, as sympy symbols."""
        return symbols_of(self._names)

    @property
    def arity(self) -> int:
        """The number of variables."""
        return len(self._names)


class Wrapper:
    """An object of an interface that stands for a value of the library, and is accepted wherever that value is."""

    __slots__ = ()

    def to_library(self) -> Any:
        """The value that it stands for."""
        raise NotImplementedError
