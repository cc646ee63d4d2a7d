"""How a card shows: as the points of every level, or, if it has risks, as a form that can be filled in by hand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, cast

from thelma_sym._backend.numbers import written
from thelma_sym.core.tabulated import Style, Tabulated
from thelma_sym.data.axis import condition_in

if TYPE_CHECKING:
    from thelma_sym.data.scorecard.card import Scorecard

#: The most totals on a form. Of more, evenly spaced ones are listed.
_MOST_TOTALS = 60
_BLANK = "_____"


class PrintedCard(Tabulated):
    """The table of a :class:`Scorecard`. An entry is a column, a condition and its points."""

    @cached_property
    def _entries(self) -> list[tuple[str, str, int]]:
        card = cast("Scorecard", self)
        if card.log_odds:
            return [("", condition, points) for condition, points in card.terms.items()]
        entries = []
        for axis, points in ((axis, points) for axis, points in zip(card.axes, card.points) if any(points)):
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
        if cast("Scorecard", self).log_odds:
            return list(map(style.words, ("condition", "points", "score"))), "lrr"
        return list(map(style.words, ("column", "condition", "points"))), "llr"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        for column, condition, points in map(self._entries.__getitem__, indices):
            cells = [condition_in(style, condition), style.number(points)]
            yield [*cells, style.words(_BLANK)] if cast("Scorecard", self).log_odds else [style.words(column), *cells]

    def _framed(self, style: Style, lines: list[list[str]]) -> list[list[str]]:
        card = cast("Scorecard", self)
        if risks := list(card.risks.items()):
            lines += [[style.rule + style.words("total"), "", style.words(_BLANK)], [""]]
            lines += [list(map(style.words, ("total", "risk", "class")))]
            for total, risk in risks[:: 1 + len(risks) // _MOST_TOTALS]:
                percent = "<0.1%" if risk < 0.001 else ">99.9%" if risk > 0.999 else f"{risk:.1%}"
                lines += [
                    [style.number(total), style.words(percent), style.words(f"{card.classes[total >= card.threshold]}")]
                ]
        return lines

    def _sentences(self) -> tuple[list[str], list[str]]:
        card = cast("Scorecard", self)
        (negative, positive), count = card.classes, len(card.set_aside)
        rule = f"Predict {positive} if the total is at least {written(card.threshold)}, and else {negative}."
        if not card.log_odds:
            return [], [rule, f"{count} row{' is' if count == 1 else 's are'} set aside."] if count else [rule]
        return ["Score the points of each condition that holds, and add them up."], [
            rule,
            f"The risk is an estimate of the probability of {positive}.",
            f"The card gets {count} of its training rows wrong.",
        ]

    def table(self, limit: int | None = None) -> str:
        """The whole table as text, since a card with a gap cannot be used."""
        return super().table()
