"""Thelma's logic functions: Boolean, many-valued and of mixed radix."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import Any, Self

from thelma_sym._backend.numbers import natural
from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import InputError
from thelma_sym.fields.many_valued import ManyValuedFunction, as_many_valued, count_rows
from thelma_sym.gap.fields import digits
from thelma_sym.gap.objects.base import GapObject
from thelma_sym.gap.text import list_text, view

_TABLE_INPUTS = 4  # Display shows the table of an element or a network up to here


class LogicFunction(GapObject, wraps=(BooleanFunction, ManyValuedFunction)):
    """The function of n variables with these values. ``d`` is one radix, or n input radices and the output radix.

    >>> LogicFunction(2, 2, [0, 0, 0, 1]), LogicFunction(1, [3, 2], [0, 1, 1])
    (< Boolean function of 2 variables >, < logic function of 1 variables and dimension vector [ 3, 2 ]>)
    """

    __slots__ = ("_is_listed",)

    def __init__(self, n: int, d: int | Iterable[int], values: Any) -> None:
        n, values = natural(n, "n"), digits(values)
        self._is_listed = isinstance(d, Iterable)
        if self._is_listed or d != 2:
            *radices, levels = dimensions_of(d, n)
            self._value = ManyValuedFunction(values, radices, levels)
        else:
            self._value = BooleanFunction.from_table(values)
            if self._value.arity != n:
                raise InputError(f"there are {1 << self._value.arity} values, but {n} variables need 2**{n}: one a row")

    @classmethod
    def wrapping(cls, value: Any, is_listed: bool | None = None) -> Self:
        """With ``is_listed`` it shows its dimension vector; by default, if its radices differ."""
        wrapper = super().wrapping(value)
        is_mixed = isinstance(value, ManyValuedFunction) and len({*value.radices, value.levels}) > 1
        wrapper._is_listed = is_mixed if is_listed is None else is_listed
        return wrapper

    def to_library(self) -> BooleanFunction | ManyValuedFunction:
        """A BooleanFunction if every radix is 2, and else a ManyValuedFunction."""
        f = self._value
        return f.to_boolean() if isinstance(f, ManyValuedFunction) and f.is_boolean else f

    def _parts(self) -> tuple[int, str, str]:
        f = as_many_valued(self._value)
        return f.arity, view([*f.radices, f.levels] if self._is_listed else f.levels), list_text(map(str, f.values))

    def _title(self) -> str:
        f = self._value
        kind = "Boolean" if isinstance(f, BooleanFunction) or f.is_boolean else f"{f.levels}-valued logic"
        return f"{kind} function of {f.arity} variables"

    def __repr__(self) -> str:
        if not self._is_listed:
            return f"< {self._title()} >"
        f = self._value
        return f"< logic function of {f.arity} variables and dimension vector {view([*f.radices, f.levels])}>"

    def __str__(self) -> str:
        return "[{}, {},{}]".format(*self._parts())

    def display(self) -> str:
        f = as_many_valued(self._value)
        points = itertools.product(*(map(str, range(radix)) for radix in f.radices))
        rows = [f"{list_text(point)} || {value}" for point, value in zip(points, f.values)]
        return "\n".join(rows if self._is_listed else [f"{self._title()}.", *rows])

    def source(self) -> str:
        return "LogicFunction({}, {}, {})".format(*self._parts())

    def __reduce__(self) -> tuple[Any, ...]:
        return self.wrapping, (self._value, self._is_listed)


def dimensions_of(d: Any, n: int) -> list[Any]:
    """The radices of the n inputs and of the output, from one radix or a list."""
    if not isinstance(d, Iterable):
        count_rows([natural(d, "d, unless it is a list,", 2)] * min(n, 64))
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
