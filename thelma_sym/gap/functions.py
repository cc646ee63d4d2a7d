"""Thelma's logic functions, Boolean or many-valued, and its operations on them. Variables count from 1."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import Any

from thelma_sym import analysis
from thelma_sym._backend.numbers import natural
from thelma_sym.core import BooleanFunction
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.inputs import bit, native
from thelma_sym.errors import InputError
from thelma_sym.fields.many_valued import ManyValuedFunction, as_many_valued, checked_shape
from thelma_sym.fields.number import FieldLike
from thelma_sym.gap.fields import digits
from thelma_sym.gap.objects import GapObject, as_gap, numbered
from thelma_sym.gap.polynomials import is_polynomial, polynomial_function
from thelma_sym.gap.values import List, list_text, view

#: Thelma displays the table of an element or a network of up to so many inputs.
_TABLE_INPUTS = 4


class LogicFunction(GapObject, wraps=(BooleanFunction, ManyValuedFunction)):
    """The function of n variables with these values. ``d`` is one radix, or n input radices and the output radix.

    >>> LogicFunction(2, 2, [0, 0, 0, 1]), LogicFunction(1, [3, 2], [0, 1, 1])
    (< Boolean function of 2 variables >, < logic function of 1 variables and dimension vector [ 3, 2 ]>)
    """

    #: Whether ``d`` was a list. That then shows even where one radix would do.
    __slots__ = ("_shows_shape",)

    def __init__(self, n: int, d: int | Iterable[int], values: Iterable[FieldLike] | str) -> None:
        n, self._shows_shape = natural(n, "the number of variables", 1), isinstance(d, Iterable)
        if self._shows_shape or d != 2:
            *radices, levels = dimensions_of(d, n)
            self._value = ManyValuedFunction(digits(values), radices, levels)
        else:
            self._value = BooleanFunction.from_table(digits(values))
            if self._value.arity != n:
                raise InputError(f"there are {1 << self._value.arity} values, but {n} variables need 2**{n}: one a row")

    def to_library(self) -> BooleanFunction | ManyValuedFunction:
        """A BooleanFunction if every radix is 2, and else a ManyValuedFunction."""
        f = self._value
        return f.to_boolean() if isinstance(f, ManyValuedFunction) and f.is_boolean else f

    def _dimensions(self) -> int | list[int]:
        """One radix, or the dimension vector."""
        radices = [2] if isinstance(f := self._value, BooleanFunction) else [*f.radices, f.levels]
        return radices if getattr(self, "_shows_shape", False) or len(set(radices)) > 1 else radices[0]

    def _title(self) -> str:
        n, d = self._value.arity, self._dimensions()
        if isinstance(d, list):
            return f"logic function of {n} variables and dimension vector {view(d)}"
        return f"{'Boolean' if d == 2 else f'{d}-valued logic'} function of {n} variables"

    def _parts(self) -> tuple[int, str, str]:
        return self._value.arity, view(self._dimensions()), list_text(map(str, as_many_valued(self._value).values))

    def __repr__(self) -> str:
        return f"< {self._title()}>" if isinstance(self._dimensions(), list) else f"< {self._title()} >"

    def __str__(self) -> str:
        return "[{}, {},{}]".format(*self._parts())

    def display(self) -> str:
        f = as_many_valued(self._value)
        points = itertools.product(*(map(str, range(radix)) for radix in f.radices))
        rows = [f"{list_text(point)} || {value}" for point, value in zip(points, f.values)]
        return "\n".join(rows if isinstance(self._dimensions(), list) else [f"{self._title()}.", *rows])

    def source(self) -> str:
        return "LogicFunction({}, {}, {})".format(*self._parts())


def dimensions_of(d: int | Iterable[int], n: int) -> list[int]:
    """The radices of the n inputs and of the output, from one radix or a list."""
    if not isinstance(d, Iterable):
        checked_shape([natural(d, "d, unless it is a list,", 2)] * min(n, 64))  # before a huge n makes a huge list
        return [d] * (n + 1)
    if len(dimensions := list(d)) != n + 1:
        raise InputError(f"d has {len(dimensions)} radices; it needs one for each of {n} inputs and one for the output")
    return dimensions


def realizes(f: BooleanFunction) -> str:
    """The end of the display of an element or a network: a small table, and the rows of the kernel."""
    lines = ["realizes the function f :"]
    if f.arity <= _TABLE_INPUTS:
        lines.append(LogicFunction.wrapping(f).display())
    true = f.count()
    if true in (0, 1 << f.arity):
        lines.append(f"Function = {int(true > 0)}")
    else:
        label, kernel = ("Sum of Products", f) if 2 * true <= 1 << f.arity else ("Product of Sums", ~f)
        lines.append(f"{label}:{list_text(map(str, kernel.minterms()))}")
    return "\n".join(lines)


def boolean(f: Any, n: int | None = None) -> BooleanFunction:
    """The function of a LogicFunction, a string of 0 and 1, a polynomial, or anything that the library takes.

    A polynomial has n inputs, and by default those that occur in it. In text too, ``+`` is addition modulo 2.
    """
    if is_polynomial(f):
        return polynomial_function(f, n)
    f = native(f)
    return numbered(f.to_boolean() if isinstance(f, ManyValuedFunction) else as_total(digits(f)))


def IsLogicFunction(value: object) -> bool:
    """Whether the value is a function, of Thelma or of the library."""
    return isinstance(as_gap(value), LogicFunction)


def PolynomialToBooleanFunction(polynomial: FunctionLike, n: int) -> LogicFunction:
    """The function of n variables that a polynomial over GF(2) computes.

    If all its indeterminates are among the first n created, each keeps its place. Otherwise they come first, in order.

    >>> print(PolynomialToBooleanFunction("p + q", 2))
    [2, 2,[ 0, 1, 1, 0 ]]
    """
    return LogicFunction.wrapping(polynomial_function(polynomial, natural(n, "the number of variables", 1)))


def IsUnateInVariable(f: FunctionLike, i: int) -> bool:
    """Whether raising variable i can only raise f, or only lower it."""
    return analysis.is_unate(*_with_variable(f, i))


def IsUnateBooleanFunction(f: FunctionLike) -> bool:
    """Whether f is unate in each variable."""
    return analysis.is_unate(boolean(f))


def InfluenceOfVariable(f: FunctionLike, i: int) -> int:
    """The number of edges of the cube along variable i on which f changes."""
    return analysis.influence(*_with_variable(f, i))


def SelfDualExtensionOfBooleanFunction(f: FunctionLike) -> LogicFunction:
    """The function with a new last variable that gives f at 0, and the dual of f at 1."""
    return LogicFunction.wrapping(analysis.self_dual_extension(boolean(f)))


def SplitBooleanFunction(f: FunctionLike, i: int, by_or: bool) -> List:
    """f kept where variable i is 0, and f kept where it is 1. The other half is 0 if ``by_or``, and else 1."""
    halves = analysis.shannon_split(*_with_variable(f, i), "or" if bit(by_or, "by_or") else "and")
    return List(map(LogicFunction.wrapping, halves))


def CharacteristicVectorOfFunction(f: FunctionLike) -> List:
    """The n + 1 Chow parameters, as absolute values in descending order."""
    return List(analysis.characteristic_vector(boolean(f)))


def IsCharacteristicVectorOfSTE(vector: Iterable[int]) -> bool:
    """Whether a vector is the characteristic vector of a threshold function, and so also in descending order."""
    from thelma_sym.census import is_characteristic_vector

    entries = list(vector) if isinstance(vector, Iterable) else vector
    return bool(is_characteristic_vector(entries)) and entries == sorted(map(abs, entries), reverse=True)


def _with_variable(f: FunctionLike, i: int) -> tuple[BooleanFunction, str]:
    f = boolean(f)
    if natural(i, "the number of a variable", 1) > f.arity:
        raise InputError(f"there is no variable {i}: they are numbered from 1 to {f.arity}")
    return f, f.names[i - 1]
