"""What all values over named variables share."""

from __future__ import annotations

from typing import Any

from thelma_sym.core.display import Displayed
from thelma_sym.core.names import Names, symbols_of


class Named(Displayed):
    """A value whose inputs have names."""

    __slots__ = ("_names",)
    _names: Names

    @property
    def names(self) -> Names:
        """The names of the variables."""
        return self._names

    @property
    def variables(self) -> tuple[Any, ...]:
        """The variables, as sympy symbols."""
        return symbols_of(self._names)

    @property
    def arity(self) -> int:
        """The number of variables."""
        return len(self._names)
