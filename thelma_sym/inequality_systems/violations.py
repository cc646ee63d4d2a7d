"""The rows that a proposed element gets wrong."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.points import dot, to_tuples
from thelma_sym._backend.tables import Point
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.display import rebuilding
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.partial import PartialFunction
from thelma_sym.core.tabulated import Style, Tabulated
from thelma_sym.errors import InputError
from thelma_sym.inequality_systems.notation import counted, inequality_text, relation, sign_text
from thelma_sym.inequality_systems.sample import ElementLike, Sample, aligned, checked_strict

if TYPE_CHECKING:
    from sympy import Rel


def wrong_rows(f: FunctionLike, element: ElementLike, *, strict: bool = False) -> WrongRows:
    """The points at which an element, or a pair (weights, threshold), differs from f, each with its inequality.

    With ``strict``, a true row needs w.x > T, so that a point on the plane is wrong whatever its value.

    >>> dict(wrong_rows("a & ~b", ((6, 1.2), 4.5)))
    {(1, 1): w1 + w2 < T}
    """
    sample = Sample(f)
    f, element, strict = sample.f, aligned(element, sample.names, "element"), checked_strict(strict)
    weights, threshold = element.integers
    if isinstance(f, BooleanFunction):
        too_low, too_high = ~tables.from_weights(weights, threshold + strict), tables.from_weights(weights, threshold)
        return WrongRows(PartialFunction(f.names, (too_low & f.bits, too_high & ~f.bits)), element, strict)
    sums = dot(sample.listed[0], weights)
    is_wrong = np.where(sample.values, sums < threshold + strict, sums >= threshold)
    return WrongRows(sample.selected(is_wrong), element, strict)


class WrongRows(Tabulated, Mapping[Point, "Rel"]):
    """A mapping from each wrong point to the sympy relation that the element violates there. It is falsy if empty.

    >>> print(wrong_rows("a & ~b", ((6, 1.2), 4.5)))
    point  value  needs        has
       11      0  w1 + w2 < T  36/5 >= 9/2
    """

    __slots__ = ("_element", "_sample", "_strict")

    def __init__(self, rows: PartialFunction, element: ElementLike, strict: bool = False) -> None:
        self._sample, self._strict = Sample(rows), checked_strict(strict)
        self._element = aligned(element, self._sample.names, "element")
        self._sample.require_rows()

    @property
    def element(self) -> ThresholdElement:
        """The proposed element."""
        return self._element

    def __len__(self) -> int:
        return self._sample.size

    def __iter__(self) -> Iterator[Point]:
        return iter(to_tuples(self._sample.listed[0]))

    def __getitem__(self, point: Point) -> Rel:
        try:
            value = self._sample.f(point) if isinstance(point, tuple) else None
        except InputError:
            value = None
        if value is None:
            raise KeyError(point)
        return relation(tuple(map(int, point)), value, self._strict)

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return [*map(style.words, ("point", "value", "needs", "has"))], "rrll"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        *weights, threshold = self._element.exact
        for point, value in map(self._sample.row, indices):
            total = sum(compress(weights, point))
            sign = "=" if self._strict and total == threshold else sign_text(style, 1 - value, self._strict)
            found = f"{style.number(total)} {sign} {style.number(threshold)}"
            yield [style.point(point), str(value), inequality_text(style, point, value, self._strict), found]

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __reduce__(self) -> tuple[object, ...]:
        return WrongRows, (self._sample.f, self._element, self._strict)

    def __repr__(self) -> str:
        call = f"wrong_rows({self._sample.f!r}, {self._element!r}{', strict=True' * self._strict})"
        return rebuilding(call, counted(len(self), "wrong row"))
