"""Scorecards: points for each level of each column, and a threshold for their total."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend.numbers import Exact, NumberLike, integer_type, natural, written
from thelma_sym.core import PartialFunction, ThresholdElement, symbolic
from thelma_sym.core.display import rebuilding
from thelma_sym.core.names import Names, symbols_of
from thelma_sym.core.tabulated import Style, Tabulated
from thelma_sym.data.axis import Axis, Cut, checked_axes, condition_in, cuts_of, encoded, located
from thelma_sym.data.cells import bounded, decimal_text
from thelma_sym.data.classes import Classes, checked_classes, positive_rows
from thelma_sym.data.table import Rows, Table, as_table, row_table
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.proofs import Certificate

if TYPE_CHECKING:
    from sympy.logic.boolalg import Boolean

#: The widest range of totals of a card that lists their risks.
MAX_TOTALS = 1_000_000
#: A form lists about so many totals at most, evenly spaced, and leaves this blank for a score.
_TOTALS_SHOWN, _BLANK = 60, "_____"
#: Beyond these log-odds a risk is 0 or 1 in floating point.
_CERTAIN = 100


@dataclass(frozen=True, init=False, repr=False)
class Scorecard(Tabulated):
    """A row scores the points of its level on each axis, and is positive when the total reaches the threshold.

    It is truthy, as the "yes" of :func:`fit`. With ``log_odds`` it gives risks, and prints as a form to fill in.

    >>> card = Scorecard([Axis("age", [60]), Axis("smoker", categories=["no", "yes"])], [(0, 2), (0, 1)], 2)
    >>> card.predict([(71, "no"), (35, "yes")])
    [True, False]
    """

    #: The levels of each column. A column that plays no part has one level.
    axes: tuple[Axis, ...]
    #: For each axis, the points of each of its levels.
    points: tuple[tuple[int, ...], ...]
    #: The least total of a positive row.
    threshold: int
    #: The negative and the positive label.
    classes: Classes
    #: The positions of the training rows that the card gets wrong.
    set_aside: tuple[int, ...]
    #: A slope and an intercept: the log-odds of the positive class are estimated as ``slope * total + intercept``.
    log_odds: tuple[Exact, Exact] | None

    def __init__(
        self,
        axes: Iterable[Axis],
        points: Iterable[Iterable[NumberLike]],
        threshold: NumberLike,
        classes: Classes = (False, True),
        set_aside: Iterable[int] = (),
        log_odds: Iterable[NumberLike] | None = None,
    ) -> None:
        axes = checked_axes(axes)
        try:
            whole = tuple(tuple(_whole(value, "each of the points") for value in own) for own in points)
            wrong = tuple(sorted({natural(row, "a row that is set aside") for row in set_aside}))
            line = None if log_odds is None else tuple(bounded(x, "each of log_odds", 100) for x in log_odds)
        except TypeError:
            raise InputError("points must have a list for each axis; set_aside and log_odds must be lists") from None
        if (sizes := [axis.size for axis in axes]) != list(map(len, whole)):
            raise InputError(f"points must have one integer for each level, and the axes have {brief(sizes)} levels")
        if line is not None and len(line) != 2:
            raise InputError(f"log_odds must be a slope and an intercept, not {brief(log_odds)}")
        if line is not None and sum(max(0, *own) - min(0, *own) for own in whole) > MAX_TOTALS:
            raise LimitExceeded(f"the totals of a card with risks span at most {MAX_TOTALS:,}; leave out log_odds")
        vars(self).update(axes=axes, points=whole, threshold=_whole(threshold, "the threshold"))
        vars(self).update(classes=checked_classes(classes), set_aside=wrong, log_odds=line)

    @property
    def columns(self) -> Names:
        """The names of the columns."""
        return tuple(axis.name for axis in self.axes)

    @property
    def used(self) -> list[int]:
        """The positions of the columns that play a part."""
        return [i for i, points in enumerate(self.points) if min(points) < max(points)]

    @property
    def cuts(self) -> tuple[Cut, ...]:
        """All the cuts, as pairs (column, value)."""
        return cuts_of(self.axes)

    @property
    def terms(self) -> dict[str, int]:
        """The points of each cut, category and missing value that has any. A row scores those that hold for it."""
        terms: dict[str, int] = {}
        for axis, points in zip(self.axes, self.points):
            if axis.categories:
                terms.update(zip(axis.levels, points))
            else:  # any value scores the points of the first interval, and then the step at each cut that it reaches
                intervals, missing = points[: len(axis.exact) + 1], points[len(axis.exact) + 1 :]
                steps = [high - low for low, high in pairwise(intervals)]
                terms[f"{axis.name} known"] = intervals[0]
                terms.update(zip(axis.cumulative_levels, [*steps, *missing]))
        return {condition: points for condition, points in terms.items() if points}

    @property
    def risks(self) -> dict[int, float]:
        """The estimated probability of the positive class at each total that can occur. Empty without ``log_odds``."""
        if self.log_odds is None:
            return {}
        totals = {0}
        for points in self.points:
            totals = {total + value for total in totals for value in set(points)}
        return {total: self.risk_at(total) for total in sorted(totals)}

    def risk_at(self, total: int) -> float:
        """The estimated probability of the positive class for a row with this total."""
        if self.log_odds is None:
            raise InputError("this card has no risks; fit gives them with max_terms and max_points")
        slope, intercept = self.log_odds
        log_odds = slope * bounded(total, "a total") + intercept
        return (1 + math.tanh(max(-_CERTAIN, min(log_odds, _CERTAIN)) / 2)) / 2

    @property
    def element(self) -> ThresholdElement:
        """The card as a threshold element, with one variable for each level."""
        names = [name for axis in self.axes for name in axis.levels]
        return ThresholdElement(chain.from_iterable(self.points), self.threshold, names)

    @property
    def expr(self) -> Boolean:
        """The rule as a sympy inequality. A column of numbers is a symbol; a category or "missing" is a 0/1 symbol.

        >>> Scorecard([Axis("x", [2.5])], [(0, 3)], 1).expr
        Piecewise((0, x < 5/2), (3, True)) >= 1
        """
        from sympy import Add, Piecewise, Symbol

        used = [self.axes[i] for i in self.used]
        indicators = {name for axis in used for name in axis.cumulative_levels[len(axis.exact) :]}
        if clashes := [axis.name for axis in used if axis.exact and axis.name in indicators]:
            raise InputError(f"one symbol would stand for the column {brief(clashes[0])} and for a level; rename it")
        terms = []
        for axis, points in zip(self.axes, self.points):
            if len(set(points)) == 1:
                terms.append(points[0])
            elif axis.categories:
                terms += [value * Symbol(name) for name, value in zip(axis.levels, points)]
            else:
                conditions = [*(x < cut for x in symbols_of([axis.name]) for cut in axis.exact), True]
                known = Piecewise(*zip(points, conditions), evaluate=not axis.exact)
                missing = Symbol(axis.levels[-1]) if axis.missing else 0
                terms.append((1 - missing) * known + missing * points[-1])
        return symbolic.write_inequality([1], self.threshold, [Add(*terms)])

    def scores(self, rows: Rows, unknown: int | None = None) -> list[int | None]:
        """The total of each row. A value that has no level scores ``unknown``; by default it makes the total None."""
        low, high = self._totals(as_table(rows), None if unknown is None else _whole(unknown, "unknown"))
        return [least if least == most else None for least, most in zip(low.tolist(), high.tolist())]

    def predict(self, rows: Rows) -> list[Hashable]:
        """The class of each row. It is None if that depends on a value for which the card has no points.

        Columns go by name in a frame or a mapping, and by position otherwise.
        """
        low, high = self._totals(as_table(rows))
        negative, positive = self.classes
        return [
            positive if least >= self.threshold else negative if most < self.threshold else None
            for least, most in zip(low.tolist(), high.tolist())
        ]

    def __call__(self, *row: object) -> Hashable:
        """The class of one row, given as arguments, as one sequence, or as a mapping from columns."""
        is_whole = len(row) == 1 and isinstance(row[0], (Iterable, np.void)) and not isinstance(row[0], str)
        return self.predict(row_table(row[0] if is_whole else row))[0]

    def mistakes(self, rows: Rows, labels: Iterable[Hashable]) -> tuple[int, ...]:
        """The positions of the rows that the card gets wrong or cannot decide."""
        is_positive = positive_rows(labels, table := as_table(rows), self.classes)
        low, high = self._totals(table)
        return tuple(np.flatnonzero(np.where(is_positive, low < self.threshold, high >= self.threshold)).tolist())

    def verify(self, rows: Rows, labels: Iterable[Hashable]) -> bool:
        """Whether the card gets every row right, but for those set aside. It takes only comparison and addition."""
        return set(self.mistakes(rows, labels)) <= set(self.set_aside)

    def certificate(self, rows: Rows, labels: Iterable[Hashable]) -> CardCertificate:
        """The partial function of the rows that are not set aside, with :attr:`element` as its proof, to save."""
        is_positive = positive_rows(labels, table := as_table(rows), self.classes)
        matrix = encoded(self.axes, located(self.axes, table, self.used))
        is_kept, element = ~np.isin(np.arange(table.size), self.set_aside), self.element
        sides = matrix[is_kept & is_positive], matrix[is_kept & ~is_positive]
        return CardCertificate(PartialFunction.from_points(*sides, element.names), element, self)

    def _totals(self, table: Table, unknown: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The least and the greatest total that each row can have."""
        kind = integer_type(sum(max(map(abs, (*own, unknown or 0))) for own in self.points) + abs(self.threshold))
        fixed = sum(points[0] for points in self.points if min(points) == max(points))
        low, high = np.full((2, table.size), fixed, kind)
        levels = located(self.axes, table, self.used)
        for i in self.used:
            own = self.points[i]  # a value without a level has the level -1, which takes the entry added here
            low += np.array([*own, min(own) if unknown is None else unknown], kind)[levels[i]]
            high += np.array([*own, max(own) if unknown is None else unknown], kind)[levels[i]]
        return low, high

    def __repr__(self) -> str:
        ending = f", classes={self.classes!r}" if repr(self.classes) != "(False, True)" else ""
        ending += f", set_aside={self.set_aside}" if self.set_aside else ""
        ending += f", log_odds={tuple(map(decimal_text, self.log_odds))}" if self.log_odds else ""
        return rebuilding(
            f"Scorecard({list(self.axes)}, {list(self.points)}, {self.threshold}{ending})",
            f"Scorecard: {sum(len(axis.exact) for axis in self.axes)} cuts, {len(self.used)} columns in use",
        )

    @cached_property
    def _entries(self) -> list[tuple[str, str, int]]:
        """The column, the condition and the points of each line: the terms of a form, or else every level."""
        if self.log_odds:
            return [("", condition, points) for condition, points in self.terms.items()]
        entries = []
        for axis, points in ((axis, points) for axis, points in zip(self.axes, self.points) if any(points)):
            groups: dict[int, list[str]] = {}  # categories with equal points share a line
            for category, value in zip(axis.categories, points):
                groups.setdefault(value, []).append(category)
            lines = [
                (f"{axis.name} = {names[0]}" if len(names) == 1 else f"{axis.name} in {{{', '.join(names)}}}", value)
                for value, names in sorted(groups.items())
            ]
            lines += list(zip(axis.levels, points))[len(axis.categories) :]
            entries += [(axis.name if i == 0 else "", *line) for i, line in enumerate(lines)]
        return entries

    def _entry_count(self) -> int:
        return len(self._entries)

    def _columns(self, style: Style) -> tuple[list[str], str]:
        if self.log_odds:
            return list(map(style.words, ("condition", "points", "score"))), "lrr"
        return list(map(style.words, ("column", "condition", "points"))), "llr"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        for column, condition, points in map(self._entries.__getitem__, indices):
            cells = [condition_in(style, condition), style.number(points)]
            yield [*cells, style.words(_BLANK)] if self.log_odds else [style.words(column), *cells]

    def _framed(self, style: Style, lines: list[list[str]]) -> list[list[str]]:
        if not (risks := list(self.risks.items())):
            return lines
        # A form goes on with a blank for the total, and with a second table of the risk and the class at each total.
        lines += [[style.rule + style.words("total"), "", style.words(_BLANK)], [""]]
        lines.append(list(map(style.words, ("total", "risk", "class"))))
        for total, risk in risks[:: math.ceil(len(risks) / _TOTALS_SHOWN)]:
            percent = "<0.1%" if risk < 0.001 else ">99.9%" if risk > 0.999 else f"{risk:.1%}"
            label = str(self.classes[total >= self.threshold])
            lines.append([style.number(total), style.words(percent), style.words(label)])
        return lines

    def _sentences(self) -> tuple[list[str], list[str]]:
        (negative, positive), count = self.classes, len(self.set_aside)
        rule = f"Predict {positive} if the total is at least {written(self.threshold)}, and else {negative}."
        if not self.log_odds:
            return [], [rule, f"{count} row{' is' if count == 1 else 's are'} set aside."] if count else [rule]
        return ["Score the points of each condition that holds, and add them up."], [
            rule,
            f"The risk is an estimate of the probability of {positive}.",
            f"The card gets {count} of its training rows wrong.",
        ]

    def table(self, limit: int | None = None) -> str:
        """The whole table as text, since a card with a gap cannot be used."""
        return super().table()


@dataclass(frozen=True, repr=False)
class CardCertificate(Certificate):
    """The certificate of a card's element. It carries the card, so that it can be checked against the data too."""

    scorecard: Scorecard

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.scorecard, Scorecard) or self.proof != self.scorecard.element:
            raise InputError("the proof must be the element of the scorecard that comes with it")

    def __repr__(self) -> str:
        return f"<CardCertificate of {self.function.arity} variables>"


def _whole(value: object, what: str) -> int:
    if not isinstance(number := bounded(value, what), int):
        raise InputError(f"{what} must be an integer, not {brief(value)}")
    return number
