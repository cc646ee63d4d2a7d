"""True points and false points with multipliers, of which every proof of a "no" or a "least" is made.

Each point is an inequality on the weights, and the multipliers say how often to add it (Farkas's lemma).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from types import MappingProxyType
from typing import Any, Self, TypeAlias

import numpy as np

from thelma_sym._backend import points
from thelma_sym._backend.numbers import Exact, Number, NumberLike, exact, outward, over_common_denominator, ratio
from thelma_sym._backend.tables import Point
from thelma_sym.core import inputs
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function
from thelma_sym.core.display import one_line
from thelma_sym.core.inputs import PointLike
from thelma_sym.core.names import Names, Variables
from thelma_sym.core.tabulated import Style, Tabulated
from thelma_sym.core.values import Named, Value
from thelma_sym.errors import InputError, brief

#: A mapping from points to multipliers, or a list of points that count once each.
SideLike: TypeAlias = Mapping[Point, NumberLike] | Mapping[str, NumberLike] | Iterable[PointLike]
#: Points with their multipliers, in the library's own numbers.
Counts: TypeAlias = Mapping[Point, Exact]

#: A table of more variables than this leaves out those that are the same in every point.
_ALL_COLUMNS = 16


class Sides(Tabulated, Named, Value):
    """Two sets of points over named variables, each point with a positive multiplier.

    >>> Sides({"11": 2}, ["01", "10"]).difference()
    [0, 1, 1]
    """

    def __init__(self, true_points: SideLike, false_points: SideLike, variables: Variables = None) -> None:
        self._true = self._checked_side(true_points, "true_points")
        self._false = self._checked_side(false_points, "false_points")
        self.names = inputs.point_names((*self._true, *self._false), variables)

    @classmethod
    def from_counts(cls, true: Counts, false: Counts, names: Names, **attributes: object) -> Self:
        """The quick constructor for the library's own results. It checks nothing.

        :meta private:
        """
        return cls.unchecked(_true=true, _false=false, names=names, **attributes)

    def _checked_side(self, given_side: SideLike, what: str) -> dict[Point, Exact]:
        if isinstance(given_side, str) or not isinstance(given_side, Iterable):
            raise InputError(f"{what} must map points to multipliers, or list points, not be {brief(given_side)}")
        side: dict[Point, Exact] = {}
        pairs = given_side.items() if isinstance(given_side, Mapping) else ((point, 1) for point in given_side)
        for given, times in pairs:
            point = inputs.checked_point(given)
            side[point] = side.get(point, 0) + self._checked_multiplier(times, what)
        return side

    def _checked_multiplier(self, times: NumberLike, what: str) -> Exact:
        if (multiplier := exact(times, f"a multiplier in {what}")) <= 0:
            raise InputError(f"{what} must give each point a positive multiplier, not {brief(times)}")
        return multiplier

    @property
    def true_points(self) -> Mapping[Point, Number]:
        """The true points in row order, each with its multiplier."""
        return MappingProxyType({point: outward(times) for point, times in sorted(self._true.items())})

    @property
    def false_points(self) -> Mapping[Point, Number]:
        """The false points in row order, each with its multiplier."""
        return MappingProxyType({point: outward(times) for point, times in sorted(self._false.items())})

    def count(self, value: int = 1) -> Exact:
        """The sum of the multipliers of the true points, or of the false ones."""
        return sum((self._true if value else self._false).values())

    @property
    def is_whole(self) -> bool:
        """Whether all multipliers are integers."""
        return all(times.denominator == 1 for side in (self._true, self._false) for times in side.values())

    def are_points_of(self, f: Function) -> bool:
        """Whether f, whose variables are in the same order, is true at the true points and false at the false ones."""
        if f.is_sparse and f.size and self._entry_count():  # one search among the listed points serves for all
            (matrix, values), wanted = f.listed, points.keys(np.array([*self._true, *self._false], np.uint8))
            found = (keys := points.keys(matrix)).searchsorted(wanted).clip(max=f.size - 1)
            is_true = np.arange(len(wanted)) < len(self._true)
            return np.array_equal(keys[found], wanted) and np.array_equal(values[found], is_true)
        return all(f(point) == 1 for point in self._true) and all(f(point) == 0 for point in self._false)

    def difference(self) -> list[Exact]:
        """The true side less the false side: the sum of the multipliers, and then the weighted sum of each variable."""
        multipliers, denominator = over_common_denominator([*self._true.values(), *(-t for t in self._false.values())])
        columns = list(zip(*self._true, *self._false)) or [()] * self.arity
        totals = [sum(multipliers)] + [sum(compress(multipliers, column)) for column in columns]
        return [*totals] if denominator == 1 else [ratio(total, denominator) for total in totals]

    def _further_arguments(self) -> tuple[Any, ...]:
        """What the constructor takes after the two sides."""
        return (self.names,)

    def _arguments(self) -> tuple[Any, ...]:
        return dict(sorted(self._true.items())), dict(sorted(self._false.items())), *self._further_arguments()

    def _key(self) -> tuple[Any, ...]:
        return frozenset(self._true.items()), frozenset(self._false.items()), self._further_arguments()

    def _summary(self) -> str:
        return f"{super()._summary()}: {self._entry_count()} distinct points"

    # The table has a row for each point. A subclass adds what follows from them through the next two methods.

    def _conclusion(self) -> tuple[str, list[str]]:
        """The sentence above the table, if any, and those below it."""
        return "", []

    def _total(self) -> tuple[str, list[Exact]] | None:
        """The label and the numbers of a row under the points."""
        return None

    def _entry_count(self) -> int:
        return len(self._true) + len(self._false)

    def _constant_columns(self) -> dict[int, int]:
        """The variables that a wide table leaves out, with their values."""
        columns = zip(*self._true, *self._false) if self.arity > _ALL_COLUMNS else ()
        return {i: column[0] for i, column in enumerate(columns) if len(set(column)) == 1}

    def _columns(self, style: Style) -> tuple[list[str], str]:
        left_out = self._constant_columns()
        names = [style.name(name) for i, name in enumerate(self.names) if i not in left_out]
        return ["", style.words("times"), *names], "lr|" + "r" * len(names)

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        entries, left_out = sorted(self._true.items()) + sorted(self._false.items()), self._constant_columns()
        first_false = next((index for index in indices if index >= len(self._true)), -1)
        labels = {0: style.words("true"), first_false: style.rule + style.words("false")}
        rows = [(labels.get(index, ""), [entries[index][1], *entries[index][0]]) for index in indices]
        if total := self._total():
            rows.append((style.rule + style.words(total[0]), total[1]))
        for label, numbers in rows:
            yield [label, *(style.number(number) for i, number in enumerate(numbers, -1) if i not in left_out)]

    def _sentences(self) -> tuple[list[str], list[str]]:
        (heading, closing), left_out, notes = self._conclusion(), self._constant_columns(), []
        if always_on := [self.names[i] for i, value in left_out.items() if value]:
            notes.append(f"These are 1 in every point: {naming.ranges(always_on)}.")
        if 0 in left_out.values():
            notes.append("The other variables are 0 in every point.")
        return [heading] if heading else [], notes + closing

    def __str__(self) -> str:
        """The whole table, since a proof with a gap cannot be checked."""
        above, below = self._sentences()
        return "\n".join([*map(one_line, above), self.table(), *map(one_line, below)])
