"""The inequalities of a truth table, ``w.x >= T`` or ``w.x < T`` for each row.

Two selections of them are classroom proofs: those that an element violates, and those that add up to a contradiction.
"""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import Exact, Number, exact, written
from thelma_sym._backend.points import to_tuples
from thelma_sym._backend.tables import Point
from thelma_sym.core import BooleanFunction, FunctionLike, PartialFunction, ThresholdElement, as_function
from thelma_sym.core.display import counted, rebuilding
from thelma_sym.core.element import ElementLike
from thelma_sym.core.inputs import native
from thelma_sym.core.names import symbols_of
from thelma_sym.core.tabulated import HTML, TEXT, Style, Tabulated
from thelma_sym.core.values import Value
from thelma_sym.errors import InputError, brief
from thelma_sym.inequality_systems.irredundant import essential_rows, points_of
from thelma_sym.inequality_systems.sample import Sample, aligned, unknown_names
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize

if TYPE_CHECKING:
    from sympy import Rel, Symbol


class _Rows(Tabulated, Value):
    """Some rows of a function, each with its inequality. ``repr`` is a call of the function ``_maker``."""

    _maker: str

    def __init__(self, sample: Sample, strict: bool) -> None:
        self._sample, self._strict = sample, checked_choice(strict, (False, True), "strict")
        sample.require_rows()

    def __len__(self) -> int:
        return self._sample.size

    @cached_property
    def unknowns(self) -> tuple[Symbol, ...]:
        """The sympy symbols w1 ... wn and T."""
        return symbols_of(unknown_names(self._sample.n))

    def _sign(self, style: Style, value: int) -> str:
        """How the sum of a row of this value must compare with T."""
        return "<" if not value else ">" if self._strict else style.at_least

    def _relation(self, counts: Sequence[int], value: int, times: int = 1) -> Rel:
        """The sympy relation of a row, or of the sum of so many rows of one value."""
        from sympy import Add, Rel

        *weights, threshold = self.unknowns
        left = Add(*(count * weight for count, weight in zip(counts, weights) if count))
        return Rel(left, times * threshold, self._sign(TEXT, value), evaluate=False)

    def _cell(self, style: Style, counts: Sequence[int], value: int, times: int = 1) -> str:
        """The same relation as text."""
        left = style.terms(counts, map(style.name, unknown_names(len(counts))))
        return f"{left} {self._sign(style, value)} {style.terms([times], 'T')}"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        for row in indices:
            point, value = self._sample.point(row), int(self._sample.values[row])
            yield [style.point(point), str(value), self._cell(style, point, value)]

    def _summary(self) -> str:
        return f"{type(self).__name__} of {counted(len(self), 'row')}"

    def __repr__(self) -> str:
        arguments = ", ".join(map(repr, self._arguments()[:-1])) + ", strict=True" * self._strict
        return rebuilding(f"{self._maker}({arguments})", self._summary())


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


class Inequalities(_Rows, Sequence["Rel"]):
    """A sequence of sympy relations, one for each row of a function. Each is made when it is asked for."""

    __match_args__, _maker = ("f", "_strict"), "inequalities"

    def __init__(self, f: FunctionLike, strict: bool = False) -> None:
        super().__init__(Sample(f), strict)
        #: The function whose defined rows these are.
        self.f = self._sample.f

    @property
    def points(self) -> tuple[Point, ...]:
        """The point of each relation."""
        return to_tuples(self._sample.listed[0])

    def __getitem__(self, index: int | slice) -> Rel | tuple[Rel, ...]:
        if isinstance(index, slice):
            return tuple(map(self.__getitem__, range(len(self))[index]))
        return self._relation(self._sample.point(row := operator.index(index)), self._sample.values[row])

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return [*map(style.words, ("point", "value", "inequality"))], "rrl"


def wrong_rows(f: FunctionLike, element: ElementLike, *, strict: bool = False) -> WrongRows:
    """The points at which an element, or a pair (weights, threshold), differs from f, each with its inequality.

    With ``strict``, a true row needs w.x > T, so that a point on the plane is wrong whatever its value.

    >>> dict(wrong_rows("a & ~b", ((6, 1.2), 4.5)))
    {(1, 1): w1 + w2 < T}
    """
    sample = Sample(f)
    f, element = sample.f, aligned(element, sample.names, "element")
    too_low = _at_most(element) if checked_choice(strict, (False, True), "strict") else ~element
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


class WrongRows(Mapping[Point, "Rel"], _Rows):
    """A mapping from each wrong point to the sympy relation that the element violates there. It is falsy if empty."""

    __match_args__, _maker = ("_f", "element", "_strict"), "wrong_rows"
    __len__ = _Rows.__len__

    def __init__(self, rows: PartialFunction, element: ElementLike, strict: bool = False) -> None:
        super().__init__(Sample(rows), strict)
        self._f = self._sample.f
        #: The proposed element.
        self.element = aligned(element, self._f.names, "element")

    def __iter__(self) -> Iterator[Point]:
        return iter(to_tuples(self._sample.listed[0]))

    def __getitem__(self, point: Point) -> Rel:
        with suppress(InputError):
            if isinstance(point, tuple) and (value := self._f(point)) is not None:
                return self._relation(tuple(map(int, point)), value)
        raise KeyError(point)

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return [*map(style.words, ("point", "value", "needs", "has"))], "rrll"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        (*weights, threshold), at_most = self.element.numbers, _at_most(self.element)
        number = written if style is HTML and not isinstance(threshold, Exact) else style.number
        for row, cells in zip(indices, super()._lines(style, indices)):
            point = self._sample.point(row)
            is_on_plane = self._strict and self.element(point) and at_most(point)
            sign = "=" if is_on_plane else self._sign(style, not self._sample.values[row])
            yield [*cells, f"{number(sum(compress(weights, point)))} {sign} {number(threshold)}"]

    def _summary(self) -> str:
        return counted(len(self), "wrong row")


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

    __match_args__, _maker = ("obstruction", "_strict"), "contradiction"

    def __init__(self, obstruction: Obstruction, strict: bool = False) -> None:
        if not isinstance(obstruction, Obstruction):
            raise InputError(f"obstruction must be an Obstruction, not {brief(obstruction)}")
        true, false = obstruction.true_points, obstruction.false_points
        super().__init__(points_of(obstruction), strict)
        if not obstruction.verify(self.f):
            raise InputError("the sides of the obstruction differ in their count or their sum, so it proves nothing")
        #: The points behind the relations.
        self.obstruction = obstruction
        #: How many times each relation is taken.
        self.multipliers: tuple[Number, ...] = (*true.values(), *false.values())
        self._sample = Sample(self.f, [*true, *false])
        self._total = [sum(map(operator.mul, column, true.values())) for column in zip(*true)]

    @property
    def sums(self) -> tuple[Rel, Rel]:
        """The sum of the relations of the true points, and the sum of those of the false points, its opposite."""
        true, false = (self._relation(self._total, value, self.obstruction.size) for value in (1, 0))
        return true, false

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return [*map(style.words, ("point", "times", "inequality"))], "rrl"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        for index, (point, _, inequality) in zip(indices, super()._lines(style, indices)):
            yield [point, style.number(exact(self.multipliers[index])), inequality]

    def _framed(self, style: Style, lines: list[list[str]]) -> list[list[str]]:
        true, false = (self._cell(style, self._total, value, self.obstruction.size) for value in (1, 0))
        return [*lines, [*map(style.words, ("true", "sum")), true], [*map(style.words, ("false", "sum")), false]]
