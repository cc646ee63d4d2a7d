"""The inequalities of a truth table: ``w.x >= T`` for a true row, and ``w.x < T`` for a false one."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.points import to_tuples
from thelma_sym._backend.tables import Point
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.display import rebuilding
from thelma_sym.core.tabulated import Style, Tabulated
from thelma_sym.core.values import Keyed
from thelma_sym.inequality_systems.irredundant import essential_rows
from thelma_sym.inequality_systems.notation import counted, inequality_text, relation, unknowns
from thelma_sym.inequality_systems.sample import Sample, checked_strict

if TYPE_CHECKING:
    from sympy import Rel, Symbol


def inequalities(f: FunctionLike, *, irredundant: bool = False, strict: bool = False) -> Inequalities:
    """The sympy relations in w1 ... wn and T that the weights of f must satisfy, one for each defined row.

    With ``irredundant``, only the rows that do not follow from the others; they have the same solutions. If f is not
    threshold, these contradict each other, and no fewer of them do. With ``strict``, a true row needs w.x > T.

    >>> list(inequalities("a & b"))
    [0 < T, w2 < T, w1 < T, w1 + w2 >= T]
    >>> list(inequalities("a & b", irredundant=True))
    [w2 < T, w1 < T, w1 + w2 >= T]
    """
    f = as_function(f)
    return Inequalities(
        essential_rows(f) if checked_choice(irredundant, (False, True), "irredundant") else f, strict=strict
    )


class Inequalities(Tabulated, Sequence["Rel"], Keyed):
    """A sequence of sympy relations, one for each row of a function. Each is made when it is asked for.

    >>> print(inequalities("0x10"))
    point  value  inequality
       00      0  0 < T
       10      1  w1 >= T
       11      0  w1 + w2 < T
    """

    __slots__ = ("_sample", "_strict")

    def __init__(self, f: FunctionLike, strict: bool = False) -> None:
        self._sample, self._strict = Sample(f), checked_strict(strict)
        self._sample.require_rows()

    @property
    def f(self) -> Function:
        """The function whose defined rows these are."""
        return self._sample.f

    @property
    def points(self) -> tuple[Point, ...]:
        """The point of each relation."""
        return to_tuples(self._sample.listed[0])

    @property
    def unknowns(self) -> tuple[Symbol, ...]:
        """The sympy symbols w1 ... wn and T."""
        return unknowns(self._sample.n)

    def __len__(self) -> int:
        return self._sample.size

    def __getitem__(self, index: int | slice) -> Rel | tuple[Rel, ...]:
        if isinstance(index, slice):
            return tuple(map(self.__getitem__, range(len(self))[index]))
        return relation(*self._sample.row(operator.index(index)), self._strict)

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return [*map(style.words, ("point", "value", "inequality"))], "rrl"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        for point, value in map(self._sample.row, indices):
            yield [style.point(point), str(value), inequality_text(style, point, value, self._strict)]

    def _key(self) -> tuple[object, ...]:
        return self.f, self._strict

    def __reduce__(self) -> tuple[object, ...]:
        return Inequalities, self._key()

    def __repr__(self) -> str:
        return rebuilding(
            f"inequalities({self.f!r}{', strict=True' * self._strict})", f"Inequalities of {counted(len(self), 'row')}"
        )
