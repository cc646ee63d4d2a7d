"""What threshold elements and networks share: each computes a Boolean function, and can be checked against one."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any

import numpy as np

from thelma_sym.core import names as naming
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.named import Named
from thelma_sym.errors import InputError, brief


class Unit(Named):
    """A device with named inputs and one output. ``&``, ``|`` and ``^`` combine its function with another."""

    __slots__ = ()

    @property
    @abstractmethod
    def function(self) -> BooleanFunction:
        """The Boolean function that it computes."""

    @abstractmethod
    def fires(self, points: np.ndarray) -> np.ndarray:
        """The output at each row of a matrix of 0 and 1, as an array of bool."""

    def __and__(self, other: Any) -> BooleanFunction:
        return self.function.__and__(other)

    def __or__(self, other: Any) -> BooleanFunction:
        return self.function.__or__(other)

    def __xor__(self, other: Any) -> BooleanFunction:
        return self.function.__xor__(other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def verify(self, f: FunctionLike) -> bool:
        """Whether it agrees with ``f`` wherever that is defined. No solver is involved.

        Variables are matched by name, except that the default x1 ... xn match any n others by position.
        """
        f = as_function(f)
        names = naming.matched(self._names, f.names)
        if not set(names) <= set(f.names):
            raise InputError(f"the variables {brief(names)} are not among those of the function, {brief(f.names)}")
        if not isinstance(f, BooleanFunction) and f.arity > 12 and f.size << 4 < 1 << f.arity:
            place = {name: i for i, name in enumerate(f.names)}
            matrix, values = f.listed
            return np.array_equal(
                self.fires(matrix if names == f.names else matrix[:, [place[name] for name in names]]), values
            )
        own = (self.function if names == self._names else self.function.rename(names)).over(f.names)
        if isinstance(f, BooleanFunction):
            return own == f
        true, false = f.masks
        return own.bits & (true | false) == true
