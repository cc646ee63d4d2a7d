"""What the dual proofs share: true points and false points, each with a positive multiplier."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from thelma_sym._backend.numbers import Exact, Number, exact, outward, written
from thelma_sym._backend.tables import Point
from thelma_sym.core import inputs
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function
from thelma_sym.core.display import MAX_REPR, latex_name, latex_number, latex_table, shortened, text_table
from thelma_sym.core.function import Variables
from thelma_sym.core.keyed import Keyed
from thelma_sym.core.named import Named
from thelma_sym.core.names import Names
from thelma_sym.errors import InputError, brief


class Sides(Named, Keyed):
    """Two mappings from points to multipliers, over named variables."""

    __slots__ = ("_false", "_true")

    def __init__(
        self, true_points: Mapping[Any, Number], false_points: Mapping[Any, Number], variables: Variables
    ) -> None:
        self._true, self._false = _side(true_points, "true_points"), _side(false_points, "false_points")
        self._names = inputs.point_names((*self._true, *self._false), variables)

    @abstractmethod
    def _arguments(self) -> tuple[Any, ...]:
        """What the constructor takes after the two sides."""

    @abstractmethod
    def _summary(self) -> str:
        """The ``repr`` of a large value."""

    @property
    def true_points(self) -> Mapping[Point, Number]:
        """The true points in row order, each with its multiplier."""
        return MappingProxyType({point: outward(times) for point, times in self._true.items()})

    @property
    def false_points(self) -> Mapping[Point, Number]:
        """The false points in row order, each with its multiplier."""
        return MappingProxyType({point: outward(times) for point, times in self._false.items()})

    def _are_sides_of(self, f: Function) -> bool:
        places = places_in(f, self._names)
        order = sorted(range(len(places)), key=places.__getitem__)
        return all(
            f([point[i] for i in order]) == value
            for side, value in ((self._true, 1), (self._false, 0))
            for point in side
        )

    def _key(self) -> tuple[Any, ...]:
        return tuple(self._true.items()), tuple(self._false.items()), self._arguments()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._true, self._false, *self._arguments())

    def __repr__(self) -> str:
        sides = [
            "{" + ", ".join(f"{point}: {literal(times)}" for point, times in side.items()) + "}"
            for side in (self._true, self._false)
        ]
        text = f"{type(self).__name__}({', '.join([*sides, *map(repr, self._arguments())])})"
        return text if len(text) < MAX_REPR and "<Threshold" not in text else self._summary()

    def _rows(self) -> list[tuple[str, Sequence[Exact]]]:
        return [
            (label * (index == 0), (times, *point))
            for label, side in (("true", self._true), ("false", self._false))
            for index, (point, times) in enumerate(side.items())
        ]

    def _text_table(self) -> str:
        cells = [[label, *map(written, numbers)] for label, numbers in self._rows()]
        return text_table(["", "times", *self._names], cells, "l" + "r" * (len(self._names) + 1))

    def _latex(self, printer: Any = None) -> str:
        header = ["", *shortened([r"\times", *map(latex_name, self._names)], r"\cdots", 19)]
        cells = [
            [
                r"\hline " * (label not in ("", "true")) + rf"\text{{{label}}}",
                *(r"\cdots" if x is None else latex_number(x) for x in shortened([*numbers], None, 19)),
            ]
            for label, numbers in self._rows()
        ]
        return latex_table(header, cells, "lr|" + "r" * (len(header) - 2))


def places_in(f: Function, names: Names) -> list[int]:
    """The position in f of each of the variables of a proof."""
    names = naming.matched(names, f.names)
    if set(names) != set(f.names):
        raise InputError(f"the variables {brief(names)} are not those of the function, {brief(f.names)}")
    place = {name: i for i, name in enumerate(f.names)}
    return [place[name] for name in names]


def literal(number: Exact) -> str:
    """A number as a constructor takes it."""
    return written(number) if number.denominator == 1 else repr(written(number))


def _side(points: Mapping[Any, Number], what: str) -> dict[Point, Exact]:
    if not isinstance(points, Mapping):
        raise InputError(f"{what} must map points to multipliers, not be {brief(points)}")
    side = {inputs.checked_point(point): exact(times, f"a multiplier in {what}") for point, times in points.items()}
    if len(side) < len(points) or any(times <= 0 for times in side.values()):
        raise InputError(f"{what} must list each point once, with a positive multiplier")
    return dict(sorted(side.items()))
