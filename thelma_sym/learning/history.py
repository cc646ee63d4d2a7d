"""The updates of a run. None is stored: the rule is run again for those that are asked for."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

from thelma_sym._backend.numbers import Number
from thelma_sym._backend.tables import Point
from thelma_sym.core.display import Displayed, rebuilding
from thelma_sym.core.element import ThresholdElement
from thelma_sym.inequality_systems.notation import LATEX, Style, Tabulated, unknown_names
from thelma_sym.learning.rule import Recipe, Rule

_PAGE = 2048  # updates kept after indexing, so that a loop over the indices does not repeat the run for each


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

    def __repr__(self) -> str:
        call = f"Update({self.pass_number}, {self.point}, {self.target}, {self.element!r})"
        return rebuilding(call, f"Update of {self.element.arity} variables in pass {self.pass_number}")

    def _latex(self, printer: Any = None) -> str:
        cause = "" if self.point is None else rf"\text{{ at }} {LATEX.point(self.point)}"
        return rf"\text{{pass {self.pass_number}}}{cause}: \quad {self.element._latex()}"


class History(Tabulated, Sequence[Update]):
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
            point, target = (None, None) if row is None else sample.row(row)
            yield Update(number, point, target, rule.element())

    def _columns(self, style: Style) -> tuple[list[str], str]:
        header = [*map(style.name, ("update", "pass", "point", "target", *unknown_names(self._recipe.f.arity)))]
        return header, "r" * len(header)

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        for index, update in zip(indices, self._at(indices)):
            cause = ["", ""] if update.point is None else [style.point(update.point), str(update.target)]
            yield [str(index + 1), str(update.pass_number), *cause, *map(style.number, update.element.exact)]

    def _framed(self, style: Style, lines: list[list[str]]) -> list[list[str]]:
        return [["0", "", "", "", *map(style.number, self.start.exact)], *lines]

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
