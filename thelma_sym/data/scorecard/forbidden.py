"""The proof that no scorecard fits: rows of the two classes that balance in every slice (Boros and Felici)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any, NamedTuple

from thelma_sym._backend.numbers import natural, written
from thelma_sym._backend.tables import Point
from thelma_sym.core.display import (
    MAX_REPR,
    html_lines,
    html_table,
    latex_lines,
    latex_table,
    latex_text,
    shortened,
    text_table,
)
from thelma_sym.core.names import checked_names
from thelma_sym.data.axis import Axis, checked_axes
from thelma_sym.data.cells import cell_text, literal, shown
from thelma_sym.data.table import as_table, checked_classes, labelled
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.proofs import Obstruction

MAX_ENTRIES = 1 << 24  # rows times levels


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
    >>> print(ForbiddenStructure([(0, 1, (1, 5)), (3, 1, (2, 7))], [(1, 1, (1, 7)), (2, 1, (2, 5))], axes))
    No scorecard fits, whatever the cuts: each value of each column occurs equally often in the two classes.
    class  row  times  u  v
    True     0      1  1  5
             3      1  2  7
    False    1      1  1  7
             2      1  2  5
    So any points give both classes the same total, yet the positive rows must score more.
    """

    __slots__ = ("_axes", "_classes", "_sides")

    def __init__(
        self,
        positive: Iterable[Any],
        negative: Iterable[Any],
        axes: Iterable[Axis],
        classes: tuple[Any, Any] = (False, True),
    ) -> None:
        self._axes, self._classes = checked_axes(axes), checked_classes(classes)
        self._sides = self._side(positive, "positive"), self._side(negative, "negative")
        *starts, width = accumulate((axis.size for axis in self._axes), initial=0)
        if width * sum(map(len, self._sides)) > MAX_ENTRIES:
            raise LimitExceeded(f"the rows of a forbidden structure times its levels are at most {MAX_ENTRIES:,}")
        self._names = checked_names([name for axis in self._axes for name in axis.levels])
        points: tuple[Counter[Point], Counter[Point]] = Counter(), Counter()
        for side, counts in zip(self._sides, points):
            for row in side:
                point = bytearray(width)
                for axis, start, value in zip(self._axes, starts, row.values):
                    if (level := axis.level(value)) is None:
                        raise InputError(f"row {row.position} has {brief(value)}, which is no level of {brief(axis)}")
                    point[start + level] = 1
                counts[tuple(point)] += row.times
        self._true, self._false = map(dict, points)

    def _side(self, rows: Any, what: str) -> tuple[WeightedRow, ...]:
        try:
            return tuple(
                WeightedRow(
                    natural(position, "the position of a row"),
                    natural(times, "a multiplicity", 1),
                    tuple(axis.cell(value) for axis, value in zip(self._axes, values, strict=True)),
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
        """The positive rows. A value is an int, a sympy Rational, a category, or None where it is missing."""
        return tuple(_converted(self._sides[0], shown))

    @property
    def negative(self) -> tuple[WeightedRow, ...]:
        """The negative rows."""
        return tuple(_converted(self._sides[1], shown))

    @property
    def exact(self) -> tuple[tuple[WeightedRow, ...], tuple[WeightedRow, ...]]:
        """The positive and the negative rows, with each number an int or a Fraction."""
        return self._sides

    @property
    def axes(self) -> tuple[Axis, ...]:
        """The levels on which the rows balance."""
        return self._axes

    @property
    def classes(self) -> tuple[Any, Any]:
        """The negative and the positive label."""
        return self._classes

    @property
    def holds_for_all_cuts(self) -> bool:
        """Whether the rows balance value by value, so that other cuts would not help."""
        return self._balances(lambda axis, value: value)

    def _is_balanced(self) -> bool:
        return self._balances(Axis.level)

    def _balances(self, slice_of: Callable[[Axis, Any], Any]) -> bool:
        weights: Counter[Any] = Counter()
        for side, sign in zip(self._sides, (1, -1)):
            for row in side:
                for entry in enumerate(map(slice_of, self._axes, row.values)):
                    weights[entry] += sign * row.times
        return bool(weights) and not any(weights.values())

    def verify(self, rows: Any = None, labels: Any = None) -> bool:
        """Whether the rows balance and, given the data, stand in it at their positions and with their classes.

        Given a partial function in place of the data, it checks what any obstruction does.
        """
        if labels is None:
            return self._is_balanced() if rows is None else super().verify(rows)
        found = labelled(labels, table := as_table(rows), self._classes[1])
        places = table.matched([axis.name for axis in self._axes], range(len(self._axes))).values()
        return self._is_balanced() and all(
            row.position < table.size
            and found[row.position] == is_positive
            and row.values == tuple(axis.cell(table.raw[j][row.position]) for axis, j in zip(self._axes, places))
            for side, is_positive in zip(self._sides, (True, False))
            for row in side
        )

    def _table(self) -> tuple[list[str], list[list[str]]]:
        by_line = all(row.line for side in self._sides for row in side)
        lines = [
            [f"{label}" * (i == 0), *map(written, (row.line or 0 if by_line else row.position, row.times))]
            + [cell_text(value) for value in row.values]
            for label, side in zip(self._classes[::-1], self._sides)
            for i, row in enumerate(side)
        ]
        return ["class", "line" if by_line else "row", "times", *(axis.name for axis in self._axes)], lines

    def _claims(self) -> list[str]:
        if not self._is_balanced():
            return ["Not a proof: the two classes do not balance."]
        reason = "So any points give both classes the same total, yet the positive rows must score more."
        scope, part = (", whatever the cuts", "value") if self.holds_for_all_cuts else (" these cuts", "interval")
        return [
            f"No scorecard fits{scope}: each {part} of each column occurs equally often in the two classes.",
            reason,
        ]

    def _key(self) -> tuple[Any, ...]:
        return *self._sides, self._axes, self._classes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ForbiddenStructure) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return ForbiddenStructure, self._key()

    def __repr__(self) -> str:
        if all(row.times < 10**MAX_REPR for side in self._sides for row in side):
            sides = ([row[: 4 if row.line else 3] for row in _converted(side, literal)] for side in self._sides)
            ending = f", classes={self._classes!r}" * (repr(self._classes) != "(False, True)")
            if len(text := f"ForbiddenStructure({', '.join(map(repr, sides))}, {list(self._axes)}{ending})") < MAX_REPR:
                return text
        return f"<ForbiddenStructure of {len(self._sides[0])} positive and {len(self._sides[1])} negative rows>"

    def __str__(self) -> str:
        (header, lines), (claim, *reason) = self._table(), self._claims()
        return "\n".join([claim, text_table(header, lines, "l" + "r" * (len(header) - 1)), *reason])

    def _repr_html_(self) -> str:
        (header, lines), claims = self._table(), self._claims()
        rows = [shortened(line, "…") for line in shortened(lines, ["…"])]
        return html_lines(claims[:1]) + html_table(shortened(header, "…"), rows) + html_lines(claims[1:])

    def _latex(self, printer: Any = None) -> str:
        header, lines = self._table()
        header, *lines = (shortened(list(map(latex_text, line)), r"\cdots", 16) for line in (header, *lines))
        table = latex_table(header, lines, "lrr|" + "r" * (len(header) - 3))
        return latex_lines([latex_text(self._claims()[0]), table])


def _converted(side: Iterable[WeightedRow], convert: Any) -> list[WeightedRow]:
    return [row._replace(values=tuple(map(convert, row.values))) for row in side]
