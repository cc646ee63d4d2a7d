"""The rows that a proposed element gets wrong."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from typing import Any

from thelma_sym._backend import tables
from thelma_sym._backend.points import to_tuples
from thelma_sym._backend.tables import Point
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.display import rebuilding
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.partial import PartialFunction
from thelma_sym.errors import InputError
from thelma_sym.inequality_systems.notation import Style, Tabulated, counted, relation
from thelma_sym.inequality_systems.sample import Sample


def wrong_rows(f: FunctionLike, element: Any) -> WrongRows:
    """The points at which an element, or a pair (weights, threshold), differs from f, each with its inequality.

    >>> dict(wrong_rows("a & ~b", ((6, 1.2), 4.5)))
    {(1, 1): w1 + w2 < T}
    """
    sample = Sample(f)
    f, element = sample.f, sample.aligned(element, "element")
    if isinstance(f, BooleanFunction):
        wrong = f.bits ^ tables.from_weights(*element.integers)
        return WrongRows(PartialFunction(f.names, (wrong & f.bits, wrong & ~f.bits)), element)
    return WrongRows(sample.selected(element.fires(sample.listed[0]) != sample.listed[1]), element)


class WrongRows(Tabulated, Mapping[Point, Any]):
    """A mapping from each wrong point to the sympy relation that the element violates there. It is falsy if empty.

    >>> print(wrong_rows("a & ~b", ((6, 1.2), 4.5)))
    point  value  needs        has
       11      0  w1 + w2 < T  36/5 >= 9/2
    """

    __slots__ = ("_element", "_sample")

    def __init__(self, rows: PartialFunction, element: ThresholdElement) -> None:
        self._sample, self._element = Sample(rows), element
        self._sample.require_rows()

    @property
    def element(self) -> ThresholdElement:
        """The proposed element."""
        return self._element

    def __len__(self) -> int:
        return self._sample.size

    def __iter__(self) -> Iterator[Point]:
        return iter(to_tuples(self._sample.listed[0]))

    def __getitem__(self, point: Point) -> Any:
        try:
            value = self._sample.f(point) if isinstance(point, tuple) else None
        except InputError:
            value = None
        if value is None:
            raise KeyError(point)
        return relation(tuple(map(int, point)), value)

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return [*map(style.words, ("point", "value", "needs", "has"))], "rrll"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        *weights, threshold = self._element.exact
        for point, value in map(self._sample.row, indices):
            sides = style.number(sum(compress(weights, point))), style.number(threshold)
            found = f" {'<' if value else style.at_least} ".join(sides)
            yield [style.point(point), str(value), style.inequality(point, value), found]

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return WrongRows, (self._sample.f, self._element)

    def __repr__(self) -> str:
        return rebuilding(f"wrong_rows({self._sample.f!r}, {self._element!r})", counted(len(self), "wrong row"))
