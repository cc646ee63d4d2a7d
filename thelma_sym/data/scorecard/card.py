"""Scorecards: points for each level of each column, and a threshold for their total."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

import numpy as np

from thelma_sym._backend.numbers import Number, exact, integer_type, natural, written
from thelma_sym.core import PartialFunction, ThresholdElement, symbolic
from thelma_sym.core.display import (
    MAX_REPR,
    Displayed,
    html_lines,
    html_table,
    latex_lines,
    latex_number,
    latex_table,
    latex_text,
    one_line,
    shortened,
    text_table,
)
from thelma_sym.core.keyed import Keyed
from thelma_sym.core.names import symbols_of
from thelma_sym.data.axis import Axis, Cut, checked_axes, cuts_of, latex_condition
from thelma_sym.data.cells import bounded
from thelma_sym.data.encoding import encoded, located
from thelma_sym.data.table import as_table, checked_classes, labelled
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs import Certificate

_HEADER = ("column", "condition", "points")


class Scorecard(Displayed, Keyed):
    """A row scores the points of its level on each axis, and is positive when the total reaches the threshold.

    ``classes`` are the negative and the positive label. It is truthy, as the "yes" of :func:`fit`.

    >>> card = Scorecard([Axis("age", [60]), Axis("smoker", categories=["no", "yes"])], [(0, 2), (0, 1)], 2)
    >>> print(card)
    column  condition     points
    age     age < 60           0
            age >= 60          2
    smoker  smoker = no        0
            smoker = yes       1
    Predict True if the total is at least 2, and else False.
    >>> card.predict([(71, "no"), (35, "yes")])
    [True, False]
    """

    __slots__ = ("_axes", "_classes", "_points", "_set_aside", "_threshold")

    def __init__(
        self,
        axes: Iterable[Axis],
        points: Iterable[Iterable[Number]],
        threshold: Number,
        classes: tuple[Any, Any] = (False, True),
        set_aside: Iterable[int] = (),
    ) -> None:
        self._axes, self._classes = checked_axes(axes), checked_classes(classes)
        try:
            self._points = tuple(tuple(_whole(value, "each of the points") for value in each) for each in points)
            self._set_aside = tuple(sorted({natural(row, "a row that is set aside") for row in set_aside}))
        except TypeError:
            raise InputError(
                "points must have a list of integers for each axis, and set_aside must be a list"
            ) from None
        self._threshold = _whole(threshold, "the threshold")
        if (sizes := [axis.size for axis in self._axes]) != list(map(len, self._points)):
            raise InputError(f"points must have one integer for each level, and the axes have {brief(sizes)} levels")

    @property
    def axes(self) -> tuple[Axis, ...]:
        """The levels of each column. A column that plays no part has one level."""
        return self._axes

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns."""
        return tuple(axis.name for axis in self._axes)

    @property
    def cuts(self) -> tuple[Cut, ...]:
        """All the cuts, as pairs (column, value)."""
        return cuts_of(self._axes)

    @property
    def points(self) -> tuple[tuple[int, ...], ...]:
        """For each axis, the points of each of its levels."""
        return self._points

    @property
    def threshold(self) -> int:
        """The least total of a positive row."""
        return self._threshold

    @property
    def classes(self) -> tuple[Any, Any]:
        """The negative and the positive label."""
        return self._classes

    @property
    def set_aside(self) -> tuple[int, ...]:
        """The positions of the rows that :func:`fit` set aside: those of its rows that the card gets wrong."""
        return self._set_aside

    @property
    def element(self) -> ThresholdElement:
        """The card as a threshold element, with one variable for each level."""
        names = [name for axis in self._axes for name in axis.levels]
        return ThresholdElement(chain.from_iterable(self._points), self._threshold, names)

    @property
    def expr(self) -> Any:
        """The rule as a sympy inequality. A column of numbers is a symbol; a category or "missing" is a 0/1 symbol.

        >>> Scorecard([Axis("x", [2.5])], [(0, 3)], 1).expr
        Piecewise((0, x < 5/2), (3, True)) >= 1
        """
        from sympy import Add, Piecewise, Symbol

        terms = []
        for axis, points in zip(self._axes, self._points):
            if len(set(points)) == 1:
                terms.append(points[0])
            elif axis.categories:
                terms += [value * Symbol(name) for name, value in zip(axis.levels, points)]
            else:
                conditions = [*(x < cut for x in symbols_of([axis.name]) for cut in axis.cuts), True]
                known = Piecewise(*zip(points, conditions), evaluate=not axis.cuts)
                missing = Symbol(axis.levels[-1]) if axis.missing else 0
                terms.append((1 - missing) * known + missing * points[-1])
        return symbolic.write_inequality([1], self._threshold, [Add(*terms)])

    def scores(self, rows: Any) -> list[int | None]:
        """The total of each row, or None if it has a category or a missing value for which the card has no points."""
        low, high = self._totals(rows)
        return np.where(low == high, low, None).tolist()  # type: ignore[call-overload]

    def predict(self, rows: Any) -> list[Any]:
        """The class of each row. It is None if that depends on a value for which the card has no points.

        Columns go by name in a frame or a mapping, and by position otherwise.
        """
        low, high = self._totals(rows)
        choices = (self._classes[0], None, self._classes[1])
        return [choices[i] for i in ((low >= self._threshold).astype(int) + (high >= self._threshold)).tolist()]

    def __call__(self, *row: Any) -> Any:
        """The class of one row, given as arguments, as one sequence, or as a mapping from columns."""
        is_whole = len(row) == 1 and isinstance(row[0], Iterable) and not isinstance(row[0], str)
        one = row[0] if is_whole else row
        return self.predict([dict(one.items()) if hasattr(one, "items") and not isinstance(one, Mapping) else one])[0]

    def mistakes(self, rows: Any, labels: Any) -> tuple[int, ...]:
        """The positions of the rows that the card gets wrong or cannot decide."""
        is_positive = labelled(labels, table := as_table(rows), self._classes[1])
        low, high = self._totals(table)
        return tuple(np.flatnonzero(np.where(is_positive, low < self._threshold, high >= self._threshold)).tolist())

    def verify(self, rows: Any, labels: Any) -> bool:
        """Whether the card gets every row right, but for those set aside. It takes only comparison and addition."""
        return set(self.mistakes(rows, labels)) <= set(self._set_aside)

    def certificate(self, rows: Any, labels: Any) -> Certificate:
        """The partial function of the rows that are not set aside, with :attr:`element` as its proof, to save."""
        is_positive = labelled(labels, table := as_table(rows), self._classes[1])
        found = located(self._axes, table, self._used())
        matrix = encoded(self._axes, [found.get(i, np.zeros(table.size, int)) for i in range(len(self._axes))])
        is_kept, element = ~np.isin(np.arange(table.size), self._set_aside), self.element
        sides = matrix[is_kept & is_positive], matrix[is_kept & ~is_positive]
        return Certificate(PartialFunction.from_points(*sides, element.names), element)

    def _totals(self, rows: Any) -> tuple[np.ndarray, np.ndarray]:
        """The least and the greatest total that each row can have."""
        table, used = as_table(rows), self._used()
        kind = integer_type(sum(max(map(abs, points)) for points in self._points) + abs(self._threshold))
        base = sum(points[0] for points in self._points) - sum(self._points[i][0] for i in used)
        low, high = np.full(table.size, base, kind), np.full(table.size, base, kind)
        for i, levels in located(self._axes, table, used).items():
            low += np.array([*self._points[i], min(self._points[i])], kind)[levels]
            high += np.array([*self._points[i], max(self._points[i])], kind)[levels]
        return low, high

    def _used(self) -> list[int]:
        return [i for i, points in enumerate(self._points) if min(points) < max(points)]

    def _lines(self) -> list[list[str]]:
        """The rows of the table. Categories with equal points share one."""
        lines = []
        for axis, points in zip(self._axes, self._points):
            entries = list(zip(axis.levels, points)) if any(points) else []
            groups: dict[int, list[str]] = {}
            for name, value in zip(axis.categories if entries else (), points):
                groups.setdefault(value, []).append(name)
            entries[: len(axis.categories)] = [
                (f"{axis.name} = {names[0]}" if len(names) == 1 else f"{axis.name} in {{{', '.join(names)}}}", value)
                for value, names in sorted(groups.items())
            ]
            lines += [[axis.name * (i == 0), text, written(value)] for i, (text, value) in enumerate(entries)]
        return lines

    def _rule(self) -> list[str]:
        negative, positive = self._classes
        rule = [f"Predict {positive} if the total is at least {written(self._threshold)}, and else {negative}."]
        count = len(self._set_aside)
        return [one_line(rule[0]), *[f"{count} row{' is' if count == 1 else 's are'} set aside."] * (count > 0)]

    def _key(self) -> tuple[Any, ...]:
        return self._axes, self._points, self._threshold, self._classes, self._set_aside

    def __reduce__(self) -> tuple[Any, ...]:
        return Scorecard, self._key()

    def __repr__(self) -> str:
        ending = f", classes={self._classes!r}" * (repr(self._classes) != "(False, True)")
        ending += f", set_aside={self._set_aside}" * bool(self._set_aside)
        text = f"Scorecard({list(self._axes)}, {list(self._points)}, {self._threshold}{ending})"
        if len(text) < MAX_REPR:
            return text
        return f"<Scorecard: {sum(len(axis.exact) for axis in self._axes)} cuts, {len(self._used())} columns in use>"

    def __str__(self) -> str:
        return "\n".join([text_table(_HEADER, self._lines(), "llr"), *self._rule()])

    def _repr_html_(self) -> str:
        return html_table(_HEADER, shortened(self._lines(), ["…"] * 3, 100)) + html_lines(self._rule())

    def _latex(self, printer: Any = None) -> str:
        lines = [
            [latex_text(name), latex_condition(text), latex_number(exact(points))]
            for name, text, points in self._lines()
        ]
        table = latex_table(list(map(latex_text, _HEADER)), lines, "llr")
        return latex_lines([table, *map(latex_text, self._rule())])


def _whole(value: Any, what: str) -> int:
    if not isinstance(number := bounded(value, what), int):
        raise InputError(f"{what} must be an integer, not {brief(value)}")
    return number
