"""The proof that no scorecard fits: rows of the two classes that balance on every level (Boros and Felici, 2013)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, cast

import numpy as np

from thelma_sym._backend.numbers import natural
from thelma_sym._backend.tables import Point
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.display import literal, rebuilding
from thelma_sym.core.tabulated import Style
from thelma_sym.data.axis import Axis, checked_axes, columns_for
from thelma_sym.data.cells import Cell, Notation, category, is_missing
from thelma_sym.data.classes import Classes, checked_classes, positive_rows
from thelma_sym.data.table import Rows, as_table
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.proofs import Obstruction

#: The most rows times levels. As an obstruction, each row is a tuple with an entry for every level.
MAX_ENTRIES = 1 << 24


class WeightedRow(NamedTuple):
    """A row of the data: its position from 0, how many times it counts, its values, and its line if from a file."""

    position: int
    times: int
    values: tuple[Any, ...]
    line: int | None = None


class ForbiddenStructure(Obstruction):
    """Positive and negative rows, with multiplicities, that put equal weight on every level of every axis. It is falsy.

    Any points would give the two sides the same total, yet a scorecard needs the positive side to score more. As an
    :class:`Obstruction` it has one variable for each level.

    >>> axes = [Axis("u", [1.5]), Axis("v", [6])]
    >>> ForbiddenStructure([(0, 1, (1, 5)), (3, 1, (2, 7))], [(1, 1, (1, 7)), (2, 1, (2, 5))], axes).statement
    'the rows balance, so no scorecard classifies them'
    """

    def __init__(
        self,
        positive: Iterable[Sequence[object]],
        negative: Iterable[Sequence[object]],
        axes: Iterable[Axis],
        classes: Classes = (False, True),
    ) -> None:
        #: The levels on which the rows balance.
        self.axes = checked_axes(axes)
        #: The negative and the positive label.
        self.classes = checked_classes(classes)
        self._rows = self._checked_rows(positive, "positive"), self._checked_rows(negative, "negative")
        *starts, width = accumulate((axis.size for axis in self.axes), initial=0)
        if width * self._entry_count() > MAX_ENTRIES:
            raise LimitExceeded(f"the rows of a forbidden structure times its levels are at most {MAX_ENTRIES:,}")
        points = Counter[Point](), Counter[Point]()
        for side, counts in zip(self._rows, points):
            for row in side:
                point = bytearray(width)
                for axis, start, value in zip(self.axes, starts, row.values):
                    if (level := axis.level_of(value)) is None:
                        raise InputError(f"row {row.position} has {brief(value)}, which is no level of {brief(axis)}")
                    point[start + level] = 1
                counts[tuple(point)] += row.times
        self._has_lines = all(row.line for side in self._rows for row in side)
        super().__init__(*points, [name for axis in self.axes for name in axis.levels])

    def _checked_rows(self, rows: Any, what: str) -> tuple[WeightedRow, ...]:
        try:
            return tuple(
                WeightedRow(
                    natural(position, "the position of a row"),
                    natural(times, "a multiplicity", 1),
                    tuple(_stored(value, axis) for axis, value in zip(self.axes, values, strict=True)),
                    None if line is None else natural(line, "a line", 1),
                )
                for position, times, values, line in (WeightedRow(*row) for row in rows)
            )
        except InputError:
            raise
        except (TypeError, ValueError):
            raise InputError(f"{what} must list rows (position, times, values), with a value for each axis") from None

    @property
    def positive(self) -> tuple[WeightedRow, ...]:
        """The positive rows. A value is an int, a sympy Rational, a date, a category, or None where it is missing."""
        return self.converted(Notation.shown)[0]

    @property
    def negative(self) -> tuple[WeightedRow, ...]:
        """The negative rows."""
        return self.converted(Notation.shown)[1]

    def converted(self, convert: Callable[[Notation, Cell], object]) -> list[tuple[WeightedRow, ...]]:
        """The positive and the negative rows, with a method of its column's notation applied to each exact cell.

        :meta private:
        """
        notations = [axis.notation for axis in self.axes]
        return [
            tuple(row._replace(values=tuple(map(convert, notations, row.values))) for row in side)
            for side in self._rows
        ]

    @property
    def holds_for_all_cuts(self) -> bool:
        """Whether the rows balance value by value, so that other cuts would not help."""
        balances = Counter[tuple[int, Cell]]()
        for side, sign in zip(self._rows, (1, -1)):
            for row in side:
                balances.update(dict.fromkeys(enumerate(row.values), sign * row.times))
        return bool(balances) and not any(balances.values())

    @property
    def statement(self) -> str:
        if self.holds_for_all_cuts:
            return "the rows balance, so no scorecard classifies them"
        cuts = [name for axis in self.axes for name in axis.cumulative_levels[: len(axis.exact)]]
        allowed = f"with these cuts ({', '.join(cuts)})" if cuts else "without cuts"
        return f"the rows balance interval by interval, so no scorecard {allowed} classifies them"

    def verify(self, rows: Rows | FunctionLike | None = None, labels: Iterable[Hashable] | None = None) -> bool:
        """Whether the rows balance and, given the data, stand in it at their positions and with their classes.

        Given a partial function in place of the data, it checks what any obstruction does.
        """
        if labels is None:
            return self._is_balanced() if rows is None else super().verify(cast(FunctionLike, rows))
        is_positive = positive_rows(labels, table := as_table(cast(Rows, rows)), self.classes)
        own = [*self._rows[0], *self._rows[1]]
        if not self._is_balanced() or max(positions := [row.position for row in own]) >= table.size:
            return False
        columns = columns_for(self.axes, table.subset(np.array(positions)), range(len(self.axes))).values()
        return is_positive[positions].tolist() == [i < len(self._rows[0]) for i in range(len(own))] and all(
            _is_same_cell(axis, row.values[j], column.value(column.ranks[i]))
            for j, (axis, column) in enumerate(zip(self.axes, columns))
            for i, row in enumerate(own)
        )

    def _arguments(self) -> tuple[Any, ...]:
        return *self.converted(Notation.literal), self.axes, self.classes

    def _key(self) -> tuple[Any, ...]:
        return *self._rows, self.axes, self.classes

    def __repr__(self) -> str:
        positive, negative = ([row[: 4 if row.line else 3] for row in side] for side in self._arguments()[:2])
        ending = f", classes={self.classes!r}" if repr(self.classes) != "(False, True)" else ""
        return rebuilding(
            f"ForbiddenStructure({literal(positive)}, {literal(negative)}, {list(self.axes)}{ending})",
            f"ForbiddenStructure of {len(positive)} positive and {len(negative)} negative rows",
        )

    def _entry_count(self) -> int:
        return sum(map(len, self._rows))

    def _columns(self, style: Style) -> tuple[list[str], str]:
        header = ["class", "line" if self._has_lines else "row", "times", *(axis.name for axis in self.axes)]
        return list(map(style.words, header)), "lrr|" + "r" * len(self.axes)

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        positive, negative = self.converted(Notation.text)
        labels = {0: str(self.classes[1]), len(positive): str(self.classes[0])}
        for i, row in zip(indices, map((positive + negative).__getitem__, indices)):
            numbers = map(style.number, (row.line or 0 if self._has_lines else row.position, row.times))
            yield [style.words(labels.get(i, "")), *numbers, *map(style.words, row.values)]

    def _sentences(self) -> tuple[list[str], list[str]]:
        if not self._is_balanced():
            return ["Not a proof: the two classes do not balance."], []
        scope, part = (", whatever the cuts", "value") if self.holds_for_all_cuts else (" these cuts", "interval")
        return (
            [f"No scorecard fits{scope}: each {part} of each column occurs equally often in the two classes."],
            ["So any points give both classes the same total, yet the positive rows must score more."],
        )


def _stored(value: object, axis: Axis) -> Cell:
    if is_missing(value):
        return None
    return category(value) if axis.categories else axis.notation.exact(value, f"a value of {brief(axis.name)}")


def _is_same_cell(axis: Axis, stored: Cell, found: Cell) -> bool:
    """Whether two cells are equal, or are spellings of one category, as True and 1 are."""
    return axis.level_of(stored) == axis.level_of(found) if isinstance(found, str) else stored == found
