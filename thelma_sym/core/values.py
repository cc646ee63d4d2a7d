"""The bases of the library's immutable values."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from thelma_sym.core.display import Displayed
from thelma_sym.core.names import Names, symbols_of

if TYPE_CHECKING:
    from sympy import Symbol
    from sympy.logic.boolalg import Boolean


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


class Logical(Named):
    """A value that stands for a Boolean function, and that sympy's functions take as an expression."""

    __slots__ = ()

    @abstractmethod
    def _sympy_(self) -> Boolean:
        """What ``sympify`` makes of the value."""

    @property
    @abstractmethod
    def args(self) -> tuple[Boolean]:
        """The function as a product of sums, for ``sympy.satisfiable``.

        :meta private:
        """

    @property
    def free_symbols(self) -> set[Symbol]:
        """The variables as a set, under sympy's name for it."""
        return set(self.variables)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        # sympy.satisfiable does not sympify its argument. It takes all that is not an instance of a connective for one
        # unknown, and would call a contradiction satisfiable. To that module alone, the value is the Xor of its args.
        if sys._getframe(1).f_globals.get("__name__") == "sympy.assumptions.cnf":
            return sys.modules["sympy"].Xor
        return type(self)


class Wrapper:
    """An object of an interface that stands for a value of the library, and is accepted wherever that value is."""

    __slots__ = ()

    def to_library(self) -> Any:
        """The value that it stands for."""
        raise NotImplementedError
