"""The base of every proof about a function, and of the devices that prove "yes" by computing it."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function, FunctionLike, as_function, in_order_of
from thelma_sym.core.function import BooleanFunction, Operand
from thelma_sym.core.inputs import Points
from thelma_sym.core.values import Logical, Named, Value

if TYPE_CHECKING:
    from sympy.logic.boolalg import Boolean


class Proof(Named, Value):
    """Evidence about a function of named variables, which can be checked without a solver."""

    @property
    @abstractmethod
    def statement(self) -> str:
        """What a successful :meth:`verify` shows, as a clause with all its conditions and no full stop."""

    def verify(self, f: FunctionLike) -> bool:
        """Whether this proves its claim about ``f``. No solver is involved.

        Variables are matched by name. Only inputs that were never named, as in a bare truth vector, match by position.
        """
        return self._holds_for(in_order_of(as_function(f), self.names))

    @abstractmethod
    def _holds_for(self, f: Function) -> bool:
        """Whether the proof is right about f, whose first variables are its own, in its own order."""


class Unit(Proof, Logical, Operand):
    """A device with named inputs and one output. ``&``, ``|`` and ``^`` combine its function with another."""

    @property
    @abstractmethod
    def function(self) -> BooleanFunction:
        """The Boolean function that it computes."""

    @abstractmethod
    def fires(self, points: Points) -> np.ndarray:
        """The output at each row of a matrix of 0 and 1, as an array of bool. A DataFrame is read by its labels."""

    def verify(self, f: FunctionLike) -> bool:
        """Whether it agrees with ``f`` wherever that is defined. No solver is involved.

        Variables are matched by name. Only inputs that were never named, as in a bare truth vector, match by position.
        ``f`` may have further variables.
        """
        return self._holds_for(as_function(f))

    def _holds_for(self, f: Function) -> bool:
        is_aligned = f.names == self.names
        places = [] if is_aligned else naming.places(self.names, f.names, subset=True)
        if f.is_sparse:
            matrix, values = f.listed
            return np.array_equal(self.fires(matrix if is_aligned else matrix[:, places]), values)
        own = self.function if is_aligned else self.function.rename([f.names[i] for i in places]).over(f.names)
        if isinstance(f, BooleanFunction):
            return own == f
        true, false = f.sides
        return true.implies(own) and false.implies(~own)

    def _sympy_(self) -> Boolean:
        # sympy reasons rightly only on logic, since to it an inequality is an unknown of its own.
        return self.function.pos() if self.function.is_tabular else self.function._sympy_()

    def _as_function(self) -> BooleanFunction:
        return self.function
