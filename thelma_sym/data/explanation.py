"""Exact reasons for one decision of a threshold element or a scorecard.

Each input adds to the total by itself. So fixing an input, or changing it, moves the worst total by an amount that does
not depend on the others, and the fewest inputs that move it far enough are those that move it most. Sorting finds them
at any width (Marques-Silva, Gerspacher, Cooper, Ignatiev and Narodytska, 2020).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate

from thelma_sym._backend.tables import Point
from thelma_sym.core import inputs
from thelma_sym.core.element import ThresholdElement, as_element
from thelma_sym.core.names import VariableDict, is_unnamed
from thelma_sym.data.scorecard.card import Scorecard
from thelma_sym.data.table import row_table
from thelma_sym.errors import InputError

_RULE = "the rule, unless it is a Scorecard,"


class Explanation(dict[str, object]):
    """Values by column. ``conditions`` has the condition that matters for each column that the explanation is about."""

    def __init__(self, values: Mapping[str, object], conditions: Mapping[str, str]) -> None:
        if not isinstance(values, Mapping) or not isinstance(conditions, Mapping):
            raise InputError("the values and the conditions of an explanation must be mappings from columns")
        super().__init__(values)
        self.conditions = dict(conditions)

    def __str__(self) -> str:
        return " and ".join(self.conditions.values()) or "always"


def conditions_of(card: Scorecard, levels: Mapping[int, int]) -> dict[str, str]:
    """The condition for each column, from the level for each position of a column."""
    return {card.axes[i].name: card.axes[i].levels[level] for i, level in levels.items()}


class Decision:
    """The decision of a rule on a row that has these ``levels``, of which -1 is unknown.

    The points are negated for a negative decision, so that in either case more points support it.
    """

    def __init__(self, rule: ThresholdElement | Scorecard, levels: Sequence[int]) -> None:
        if isinstance(rule, Scorecard):
            points, threshold = rule.points, rule.threshold
            self._missing = [axis.level_of(None) for axis in rule.axes]
        else:
            points, threshold = tuple((0, weight) for weight in rule.integers[0]), rule.integers[1]
            self._missing = [None] * len(points)
        self._levels, self._points, self._threshold = levels, points, threshold
        if sum(self._scored(min)) < threshold:
            self._points, self._threshold = tuple(tuple(-value for value in own) for own in points), 1 - threshold
        if sum(self._scored(min)) < self._threshold:
            raise InputError("the card does not decide this row, as it has no points for one of its values")

    def reason(self) -> dict[int, int]:
        """The levels of the fewest inputs that force the decision, whatever the others are."""
        least = [min(own) for own in self._points]
        gains = [value - low for value, low in zip(self._scored(min), least)]
        return {i: self._levels[i] for i in _fewest(gains, self._threshold - sum(least)) or ()}

    def changes(self) -> dict[int, int] | None:
        """New levels for the fewest inputs that reverse the decision, or None if none do.

        Each is as near to the old one as the others allow. No value becomes missing if as few changes do without.
        """
        present = self._scored(max)
        needed = sum(present) - self._threshold + 1
        every = [dict(enumerate(own)) for own in self._points]
        usual = [{k: v for k, v in own.items() if k != last} for own, last in zip(every, self._missing)]
        plans = []
        for choices in (usual, every):
            losses = [value - min(own.values()) for value, own in zip(present, choices)]
            if (chosen := _fewest(losses, needed)) is not None:
                plans.append((chosen, losses, choices))
        if not plans:
            return None
        chosen, losses, choices = min(plans, key=lambda plan: len(plan[0]))
        # At their worst levels the chosen inputs lose more than is needed. Each spends what is spare on staying near.
        spare, changes = sum(losses[i] for i in chosen) - needed, {}
        for i in chosen:
            least = present[i] - losses[i]
            enough = [level for level, value in choices[i].items() if value - least <= spare]
            old = max(0, self._levels[i])
            changes[i] = min(enough, key=lambda level: (level == self._missing[i], abs(level - old)))
            spare -= choices[i][changes[i]] - least
        return changes

    def _scored(self, for_unknown: Callable[[Sequence[int]], int]) -> list[int]:
        """The points of each input. An unknown level takes the least or the greatest points of its input."""
        return [for_unknown(own) if level < 0 else own[level] for own, level in zip(self._points, self._levels)]


def _fewest(amounts: Sequence[int], needed: int) -> list[int] | None:
    """The positions, in order, of the fewest amounts that add up to ``needed`` or more; None if all fall short."""
    order = sorted(range(len(amounts)), key=lambda i: -amounts[i])
    for count, total in enumerate(accumulate((amounts[i] for i in order), initial=0)):
        if total >= needed:
            return sorted(order[:count])
    return None


def sufficient_reason(rule: ThresholdElement | Scorecard, x: Iterable[object]) -> VariableDict[int] | Explanation:
    """A smallest set of the values in ``x`` that forces the decision, whatever the other inputs are.

    For a card it is an :class:`Explanation`, which also has the conditions that those values meet.

    >>> sufficient_reason(ThresholdElement((3, 2, 1, 1), 4, "a b c d"), (1, 0, 1, 1))
    {a: 1, c: 1}
    """
    if not isinstance(rule, Scorecard):
        element = as_element(rule, _RULE)
        fixed = Decision(element, inputs.called_point((x,), element.names)).reason()
        return VariableDict.of([element.names[i] for i in fixed], fixed.values())
    values, levels = _read_row(rule, x)
    conditions = conditions_of(rule, Decision(rule, levels).reason())
    return Explanation({name: values[name] for name in conditions}, conditions)


def counterfactual(rule: ThresholdElement | Scorecard, x: Iterable[object]) -> Point | Explanation | None:
    """An input with the other decision that differs from ``x`` in the fewest places, or None if there is none.

    For a card it is an :class:`Explanation`: the changed row, with the conditions that the changed columns now meet.

    >>> counterfactual(ThresholdElement((3, 2, 1, 1), 4), (1, 0, 1, 1))
    (0, 0, 1, 1)
    """
    if not isinstance(rule, Scorecard):
        element = as_element(rule, _RULE)
        changes = Decision(element, point := inputs.called_point((x,), element.names)).changes()
        return None if changes is None else tuple(changes.get(i, value) for i, value in enumerate(point))
    values, levels = _read_row(rule, x)
    if (changes := Decision(rule, levels).changes()) is None:
        return None
    changed = {rule.axes[i].name: rule.axes[i].example(level) for i, level in changes.items()}
    return Explanation(values | changed, conditions_of(rule, changes))


def _read_row(card: Scorecard, row: Iterable[object]) -> tuple[dict[str, object], list[int]]:
    """The values of a row under the card's names, and its level on each axis."""
    table, used = row_table(row), card.used
    positions, values = table.matched(card.columns, used), [column[0] for column in table.raw]
    is_by_name = all(card.axes[i].name == table.names[j] for i, j in positions.items()) and not is_unnamed(table.names)
    levels = [axis.level(values[positions[i]]) if i in positions else 0 for i, axis in enumerate(card.axes)]
    return dict(zip(table.names if is_by_name else card.columns, values)), [-1 if k is None else k for k in levels]
