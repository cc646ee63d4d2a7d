"""The updates of a run. None is stored: the rule is run again for those that are asked for."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

from thelma_sym.core.display import (
    MAX_SHOWN,
    Displayed,
    html_table,
    latex_name,
    latex_number,
    latex_table,
    shortened,
    text_table,
)
from thelma_sym.core.element import ThresholdElement
from thelma_sym.kernel.numbers import Exact, Number, natural, written
from thelma_sym.kernel.tables import Point
from thelma_sym.learning.notation import brief_number, latex_point, rebuilding, text_point, unknown_names
from thelma_sym.learning.rule import Recipe, Rule

_PAGE = 2048  # updates kept after indexing, so that a loop over the indices does not repeat the run for each
_PRINTED = 200
_COLUMNS = 20


@dataclass(frozen=True, slots=True)
class Update(Displayed):
    """One update, with the weights that it left.

    >>> from thelma_sym import perceptron
    >>> update = perceptron("a & b").history[0]
    >>> update.pass_number, update.point, update.target, update.weights, update.threshold
    (1, (0, 0), 0, (0, 0), 1)
    """

    #: The pass, counted from 1.
    pass_number: int
    #: The point that caused it, or None if all points did together.
    point: Point | None
    #: The wanted output at that point.
    target: int | None
    #: The element after the update.
    element: ThresholdElement

    @property
    def weights(self) -> tuple[Number, ...]:
        """The weights after the update."""
        return self.element.weights

    @property
    def threshold(self) -> Number:
        """The threshold after the update."""
        return self.element.threshold

    def _latex(self, printer: Any = None) -> str:
        cause = "" if self.point is None else rf"\text{{ at }} {latex_point(self.point)}"
        return rf"\text{{pass {self.pass_number}}}{cause}: \quad {self.element._latex()}"


class History(Displayed, Sequence[Update]):
    """The sequence of the updates of a run. It prints as a table, whose first line is the start.

    >>> from thelma_sym import perceptron
    >>> print(perceptron("~a").history)
    update  pass  point  target  w1  T
         0                        0  0
         1     1      1       0  -1  1
         2     2      0       1  -1  0
    """

    __slots__ = ("_length", "_page", "_recipe")

    def __init__(self, recipe: Recipe, length: int) -> None:
        self._recipe, self._length = recipe, length
        self._page: tuple[int, tuple[Update, ...]] = -1, ()

    @property
    def recipe(self) -> Recipe:
        """The call that made the run.

        :meta private:
        """
        return self._recipe

    @property
    def start(self) -> ThresholdElement:
        """The element before the first update."""
        return self._recipe.rule().element()

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Update]:
        return self._at(range(self._length))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            chosen = range(self._length)[index]
            return tuple(self._at(chosen)) if chosen.step > 0 else tuple(self._at(chosen[::-1]))[::-1]
        if not -self._length <= operator.index(index) < self._length:
            raise IndexError(f"the history has {self._length} updates, and none at index {index}")
        number, place = divmod(index % self._length, _PAGE)
        if (page := self._page)[0] != number:
            page = self._page = number, self[number * _PAGE : (number + 1) * _PAGE]
        return page[1][place]

    def _at(self, indices: Iterable[int]) -> Iterator[Update]:
        """The updates at ascending indices."""
        rule, done = self._recipe.rule(), 0
        steps, sample = _steps(rule), rule.sample
        for index in indices:
            number, row = next(islice(steps, index - done, None))
            done = index + 1
            point, target = (None, None) if row is None else (sample.point(row), int(sample.listed[1][row]))
            yield Update(number, point, target, rule.element())

    def _cells(self, limit: int, number: Callable[[Exact], str], point: Callable[[Point], str], gap: str) -> Any:
        indices = range(self._length)
        shown = indices if self._length < limit else [*indices[: limit - limit // 4 - 2], *indices[-(limit // 4) :]]
        rows = [["0", "", "", "", *map(number, self.start.exact)]]
        for previous, index, update in zip([-1, *shown], shown, self._at(shown)):
            rows += [[gap]] * (index > previous + 1)
            cause = ["", ""] if update.point is None else [point(update.point), str(update.target)]
            rows.append([str(index + 1), str(update.pass_number), *cause, *map(number, update.element.exact)])
        return rows

    def _header(self) -> list[str]:
        return ["update", "pass", "point", "target", *unknown_names(self._recipe.f.arity)]

    def table(self, limit: int | None = None) -> str:
        """The table as text: all of it, or at most ``limit`` lines from its two ends."""
        limit = self._length + 1 if limit is None else natural(limit, "limit", 4)
        return text_table(self._header(), self._cells(limit, written, text_point, "..."))

    def __str__(self) -> str:
        return self.table(_PRINTED)

    def _repr_html_(self) -> str:
        rows = self._cells(MAX_SHOWN, brief_number, lambda point: "".join(shortened(text_point(point), "…")), "⋮")
        return html_table(shortened(self._header(), "…", _COLUMNS), (shortened(row, "…", _COLUMNS) for row in rows))

    def _latex(self, printer: Any = None) -> str:
        header = shortened([*map(latex_name, self._header())], r"\cdots", _COLUMNS)
        rows = self._cells(MAX_SHOWN, latex_number, latex_point, r"\vdots")
        return latex_table(
            header, [shortened(row, r"\cdots", _COLUMNS) for row in rows], "rrcc|".ljust(len(header) + 1, "r")
        )

    def __eq__(self, other: object) -> bool:
        return self._recipe == other._recipe if isinstance(other, History) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._recipe)

    def __reduce__(self) -> tuple[Any, ...]:
        return History, (self._recipe, self._length)

    def __repr__(self) -> str:
        return rebuilding(f"{self._recipe!r}.history", f"History of {self._length} updates")


def _steps(rule: Rule) -> Iterator[tuple[int, int | None]]:
    for number in count(1):
        for row in rule.steps():
            yield number, row
