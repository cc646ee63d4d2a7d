"""The proof that a function is not threshold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import compress
from types import MappingProxyType
from typing import Any

from thelma_sym._backend.numbers import natural, written
from thelma_sym._backend.tables import Point
from thelma_sym.core import inputs
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.display import (
    MAX_REPR,
    latex_lines,
    latex_name,
    latex_number,
    latex_table,
    latex_text,
    shortened,
    text_table,
)
from thelma_sym.core.function import Variables
from thelma_sym.core.named import Named
from thelma_sym.core.names import Names
from thelma_sym.errors import InputError, brief


class Obstruction(Named):
    """Equally many true and false points, with multiplicities, whose sums are equal. It is falsy.

    Weights would give the two sums the same value, yet put one at or above kT and the other below it. Each side is a
    mapping from point to multiplicity, or a list of points.

    >>> print(Obstruction(["01", "10"], ["00", "11"], variables="a b"))
    Not threshold: 2 true points and 2 false points have the same sum.
           times  a  b
    true       1  0  1
               1  1  0
    false      1  0  0
               1  1  1
    sum        2  1  1
    Any weights w and threshold T would need w.sum >= 2*T and w.sum < 2*T.
    """

    __slots__ = ("_false", "_true")

    def __init__(self, true_points: Any, false_points: Any, variables: Variables = None) -> None:
        self._true, self._false = _side(true_points, "true_points"), _side(false_points, "false_points")
        self._names = inputs.point_names((*self._true, *self._false), variables)

    @staticmethod
    def from_counts(true_points: dict[Point, int], false_points: dict[Point, int], names: Names) -> Obstruction:
        """The quick constructor for the library's own results. It checks nothing.

        :meta private:
        """
        obstruction = object.__new__(Obstruction)
        obstruction._true, obstruction._false, obstruction._names = true_points, false_points, names
        return obstruction

    @property
    def true_points(self) -> Mapping[Point, int]:
        """The true points in row order, each with its multiplicity."""
        return MappingProxyType(dict(sorted(self._true.items())))

    @property
    def false_points(self) -> Mapping[Point, int]:
        """The false points in row order, each with its multiplicity."""
        return MappingProxyType(dict(sorted(self._false.items())))

    @property
    def size(self) -> int:
        """The number of points on a side, counted with multiplicity."""
        return sum(self._true.values())

    def verify(self, f: FunctionLike) -> bool:
        """Whether the sides balance, and ``f`` is true on one and false on the other. This takes only addition."""
        f = as_function(f)
        names = naming.matched(self._names, f.names)
        if set(names) != set(f.names):
            raise InputError(f"the variables {brief(names)} are not those of the function, {brief(f.names)}")
        return self._is_balanced() and all(
            f(point if names == f.names else dict(zip(names, point))) == value
            for side, value in ((self._true, 1), (self._false, 0))
            for point in side
        )

    def _is_balanced(self) -> bool:
        return bool(self._true) and _total(self._true) == _total(self._false)

    def __bool__(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Obstruction):
            return NotImplemented
        return (self._true, self._false, self._names) == (other._true, other._false, other._names)

    def __hash__(self) -> int:
        return hash((frozenset(self._true.items()), frozenset(self._false.items()), self._names))

    def __reduce__(self) -> tuple[Any, ...]:
        return Obstruction, (self._true, self._false, self._names)

    def __repr__(self) -> str:
        sides = (
            "{" + ", ".join(f"{point}: {written(times)}" for point, times in side.items()) + "}"
            for side in (self.true_points, self.false_points)
        )
        text = f"Obstruction({', '.join(sides)}{naming.variables_argument(self._names)})"
        if len(text) < MAX_REPR:
            return text
        return f"<Obstruction of {len(self._names)} variables: {len(self._true) + len(self._false)} distinct points>"

    def _layout(self) -> tuple[list[int], list[str], list[tuple[str, list[int]]]]:
        """The variables to show, notes on those that a wide table leaves out, and the labelled rows of numbers."""
        shown, notes = list(range(len(self._names))), []
        if len(shown) > 16:
            seen = [set(values) for values in zip(*self._true, *self._false)]
            shown = [i for i in shown if len(seen[i]) > 1]
            ones = [name for name, values in zip(self._names, seen) if values == {1}]
            notes += [f"These are 1 in every point: {naming.ranges(ones)}."] if ones else []
            notes += ["The other variables are 0 in every point."] if {0} in seen else []
        rows = [
            (label * (index == 0), [times, *(point[i] for i in shown)])
            for label, side in (("true", self.true_points), ("false", self.false_points))
            for index, (point, times) in enumerate(side.items())
        ]
        if self._is_balanced():
            total = _total(self._true)
            rows.append(("sum", [total[0], *(total[i + 1] for i in shown)]))
        return shown, notes, rows

    def __str__(self) -> str:
        shown, notes, rows = self._layout()
        cells = [[label, *map(written, numbers)] for label, numbers in rows]
        table = text_table(["", "times", *(self._names[i] for i in shown)], cells, "l" + "r" * (len(shown) + 1))
        if not self._is_balanced():
            return "\n".join(["Not a proof: the two sides do not have the same count and sum.", table, *notes])
        k = written(self.size)
        claim = f"Not threshold: {k} true points and {k} false points have the same sum."
        return "\n".join(
            [claim, table, *notes, f"Any weights w and threshold T would need w.sum >= {k}*T and w.sum < {k}*T."]
        )

    def _latex(self, printer: Any = None) -> str:
        shown, notes, rows = self._layout()
        header = shortened(["", r"\times", *(latex_name(self._names[i]) for i in shown)], r"\cdots", 20)
        cells = [
            shortened(
                [r"\hline " * (label in ("false", "sum")) + rf"\text{{{label}}}", *map(latex_number, numbers)],
                r"\cdots",
                20,
            )
            for label, numbers in rows
        ]
        claim = "Not threshold: both sides have the same count and sum." if self._is_balanced() else "Not a proof."
        table = latex_table(header, cells, "lr|" + "r" * (len(header) - 2))
        return latex_lines([latex_text(claim), table, *map(latex_text, notes)])


def _side(points: Any, what: str) -> dict[Point, int]:
    if isinstance(points, str) or not isinstance(points, Iterable):
        raise InputError(f"{what} must map points to multiplicities, or list points, not be {brief(points)}")
    counts: Counter[Point] = Counter()
    for point, times in points.items() if isinstance(points, Mapping) else ((point, 1) for point in points):
        counts[inputs.checked_point(point)] += natural(times, f"a multiplicity in {what}", 1)
    return dict(counts)


def _total(side: Mapping[Point, int]) -> list[int]:
    """The count of a side, followed by its sum."""
    return [sum(side.values()), *(sum(compress(side.values(), column)) for column in zip(*side))]
