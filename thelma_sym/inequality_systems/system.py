"""The inequalities of a truth table, ``w.x >= T`` or ``w.x < T`` for each row.

Two selections of them are classroom proofs: those that an element violates, and those that add up to a contradiction.
"""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import Exact, Number, exact, written
from thelma_sym._backend.points import to_tuples
from thelma_sym._backend.tables import Point
from thelma_sym.core import BooleanFunction, Function, FunctionLike, PartialFunction, ThresholdElement, as_function
from thelma_sym.core.display import rebuilding
from thelma_sym.core.element import ElementLike
from thelma_sym.core.inputs import native
from thelma_sym.core.tabulated import HTML, Style, Tabulated
from thelma_sym.core.values import Keyed
from thelma_sym.errors import InputError, brief
from thelma_sym.inequality_systems.irredundant import essential_rows, rows_of
from thelma_sym.inequality_systems.notation import counted, inequality_text, relation, sign_text, unknowns
from thelma_sym.inequality_systems.sample import Sample, aligned, checked_strict
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize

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
    is_pruned = checked_choice(irredundant, (False, True), "irredundant")
    return Inequalities(essential_rows(as_function(f)) if is_pruned else f, strict)


class Inequalities(Tabulated, Sequence["Rel"], Keyed):
    """A sequence of sympy relations, one for each row of a function. Each is made when it is asked for."""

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
        return type(self), self._key()

    def __repr__(self) -> str:
        call = f"inequalities({self.f!r}{', strict=True' * self._strict})"
        return rebuilding(call, f"Inequalities of {counted(len(self), 'row')}")


def wrong_rows(f: FunctionLike, element: ElementLike, *, strict: bool = False) -> WrongRows:
    """The points at which an element, or a pair (weights, threshold), differs from f, each with its inequality.

    With ``strict``, a true row needs w.x > T, so that a point on the plane is wrong whatever its value.

    >>> dict(wrong_rows("a & ~b", ((6, 1.2), 4.5)))
    {(1, 1): w1 + w2 < T}
    """
    sample = Sample(f)
    f, element, strict = sample.f, aligned(element, sample.names, "element", rational=False), checked_strict(strict)
    too_low = _at_most(element) if strict else ~element
    if isinstance(f, BooleanFunction):
        wrong = PartialFunction(f.names, (too_low.function.bits & f.bits, element.function.bits & ~f.bits))
    else:
        matrix, values = sample.listed
        wrong = sample.selected(np.where(values, too_low.fires(matrix), element.fires(matrix)))
    return WrongRows(wrong, element, strict)


def _at_most(element: ThresholdElement) -> ThresholdElement:
    """The element that fires where w.x <= T."""
    *weights, threshold = (-number for number in element.numbers)
    return ThresholdElement(weights, threshold, element.names)


class WrongRows(Tabulated, Mapping[Point, "Rel"]):
    """A mapping from each wrong point to the sympy relation that the element violates there. It is falsy if empty."""

    __slots__ = ("_element", "_rows")

    def __init__(self, rows: PartialFunction, element: ElementLike, strict: bool = False) -> None:
        self._rows = Inequalities(rows, strict)
        self._element = aligned(element, self._rows.f.names, "element", rational=False)

    @property
    def element(self) -> ThresholdElement:
        """The proposed element."""
        return self._element

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Point]:
        return iter(self._rows.points)

    def __getitem__(self, point: Point) -> Rel:
        with suppress(InputError):
            if isinstance(point, tuple) and (value := self._rows.f(point)) is not None:
                return relation(tuple(map(int, point)), value, self._rows._strict)
        raise KeyError(point)

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return [*map(style.words, ("point", "value", "needs", "has"))], "rrll"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        (*weights, threshold), strict = self._element.numbers, self._rows._strict
        at_most = _at_most(self._element)
        number = written if style is HTML and not isinstance(threshold, Exact) else style.number
        for (point, value), cells in zip(map(self._rows._sample.row, indices), self._rows._lines(style, indices)):
            total = sum(compress(weights, point))
            sign = "=" if strict and self._element(point) and at_most(point) else sign_text(style, 1 - value, strict)
            yield [*cells, f"{number(total)} {sign} {number(threshold)}"]

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __reduce__(self) -> tuple[object, ...]:
        return WrongRows, (self._rows.f, self._element, self._rows._strict)

    def __repr__(self) -> str:
        call = f"wrong_rows({self._rows.f!r}, {self._element!r}{', strict=True' * self._rows._strict})"
        return rebuilding(call, counted(len(self), "wrong row"))


def contradiction(f: Obstruction | FunctionLike, *, strict: bool = False) -> Contradiction:
    """The inequalities of an obstruction, or of one for a function that is not threshold, with their two sums.

    With ``strict``, a true row needs w.x > T.

    >>> list(proof := contradiction("a ^ b")), proof.sums
    ([w2 >= T, w1 >= T, 0 < T, w1 + w2 < T], (w1 + w2 >= 2*T, w1 + w2 < 2*T))
    """
    proof = f if isinstance(f := native(f), Obstruction) else realize(f)
    if not isinstance(proof, Obstruction):
        raise InputError(f"f is threshold, so its inequalities have no contradiction: {brief(proof)} satisfies them")
    return Contradiction(proof, strict)


class Contradiction(Inequalities):
    """A sequence of sympy relations, those of true points first, that no weights satisfy together."""

    __slots__ = ("_obstruction",)

    def __init__(self, obstruction: Obstruction, strict: bool = False) -> None:
        if not isinstance(obstruction, Obstruction):
            raise InputError(f"obstruction must be an Obstruction, not {brief(obstruction)}")
        self._obstruction, self._sample, self._strict = obstruction, rows_of(obstruction), checked_strict(strict)
        if not obstruction.verify(self.f):
            raise InputError("the sides of the obstruction differ in their count or their sum, so it proves nothing")

    @property
    def obstruction(self) -> Obstruction:
        """The points behind the relations."""
        return self._obstruction

    @property
    def multipliers(self) -> tuple[Number, ...]:
        """How many times each relation is taken."""
        return *self._obstruction.true_points.values(), *self._obstruction.false_points.values()

    @property
    def sums(self) -> tuple[Rel, Rel]:
        """The sum of the relations of the true points, and the sum of those of the false points, its opposite."""
        true, false = (relation(self._total(), value, self._strict, self._obstruction.size) for value in (1, 0))
        return true, false

    def _total(self) -> list[int]:
        side = self._obstruction.true_points
        return [sum(map(operator.mul, column, side.values())) for column in zip(*side)]

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return [*map(style.words, ("point", "times", "inequality"))], "rrl"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        multipliers = self.multipliers
        for index, (point, _, inequality) in zip(indices, super()._lines(style, indices)):
            yield [point, style.number(exact(multipliers[index])), inequality]

    def _framed(self, style: Style, lines: list[list[str]]) -> list[list[str]]:
        true, false = (inequality_text(style, self._total(), v, self._strict, self._obstruction.size) for v in (1, 0))
        return [*lines, [*map(style.words, ("true", "sum")), true], [*map(style.words, ("false", "sum")), false]]

    def _key(self) -> tuple[object, ...]:
        return self._obstruction, self._strict

    def __repr__(self) -> str:
        call = f"contradiction({self._obstruction!r}{', strict=True' * self._strict})"
        return rebuilding(call, f"Contradiction of {counted(len(self), 'row')}")
