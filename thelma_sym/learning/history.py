"""The updates of a run. None is stored: the rule is run again for those that are asked for."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count, islice
from typing import overload

from thelma_sym._backend.numbers import Number, exact, outward, written
from thelma_sym.core import ThresholdElement
from thelma_sym.core.display import Displayed, latex_name, latex_number, latex_sum, rebuilding, text_sum
from thelma_sym.core.tabulated import LATEX, Style, Tabulated
from thelma_sym.inequality_systems.notation import unknown_names, vector_text
from thelma_sym.learning.real_points import RealSample
from thelma_sym.learning.rule import Cause, Recipe, Rule

#: The updates that are kept after indexing, so that a loop over the indices does not repeat the run for each.
_PAGE = 2048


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
    point: tuple[Number, ...] | None
    #: The wanted output at that point; without a teacher, the unit's own.
    target: Number | None
    #: An element with the outputs of the unit after the update.
    element: ThresholdElement
    #: The unit's T if it fires on w.x > T. That of ``element`` is then a little higher.
    strict_threshold: Number | None = None

    @property
    def weights(self) -> tuple[Number, ...]:
        """The weights after the update."""
        return self.element.weights

    @property
    def threshold(self) -> Number:
        """The threshold after the update."""
        return self.element.threshold if self.strict_threshold is None else self.strict_threshold

    def __repr__(self) -> str:
        strict = "" if self.strict_threshold is None else f", {self.strict_threshold}"
        call = f"Update({self.pass_number}, {self.point}, {self.target}, {self.element!r}{strict})"
        return rebuilding(call, f"Update of {self.element.arity} variables in pass {self.pass_number}")

    def _latex(self, printer: object = None) -> str:
        cause = "" if self.point is None else rf"\text{{ at }} {vector_text(LATEX, self.point)}"
        return rf"\text{{pass {self.pass_number}}}{cause}: \quad {firing_latex(self.element, self.strict_threshold)}"


@dataclass(frozen=True, repr=False)
class History(Tabulated, Sequence[Update]):
    """The sequence of the updates of a run. It prints as a table, whose first line is the start."""

    _recipe: Recipe
    _length: int
    #: The page of updates that was last indexed, by its number.
    _page: dict[int, tuple[Update, ...]] = field(default_factory=dict, compare=False)

    @property
    def start(self) -> ThresholdElement:
        """The weights and the threshold before the first update."""
        return self._recipe.rule().structure()

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Update]:
        return self._at(range(self._length))

    @overload
    def __getitem__(self, index: int) -> Update: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Update, ...]: ...

    def __getitem__(self, index: int | slice) -> Update | tuple[Update, ...]:
        if isinstance(index, slice):
            chosen = range(self._length)[index]
            return tuple(self._at(chosen)) if chosen.step > 0 else tuple(self._at(chosen[::-1]))[::-1]
        if not -self._length <= operator.index(index) < self._length:
            raise IndexError(f"the history has {self._length} updates, and none at index {index}")
        number, offset = divmod(index % self._length, _PAGE)
        if (page := self._page.get(number)) is None:
            self._page.clear()
            page = self._page[number] = self[number * _PAGE : (number + 1) * _PAGE]
        return page[offset]

    def _at(self, indices: Iterable[int]) -> Iterator[Update]:
        """The updates at ascending indices."""
        rule, done = self._recipe.rule(), 0
        updates = _numbered_updates(rule)
        for index in indices:
            number, cause = next(islice(updates, index - done, None))
            done = index + 1
            point, target = (None, None) if cause is None else (rule.sample.point(cause[0]), outward(cause[1]))
            yield Update(number, point, target, rule.element(), rule.strict_threshold())

    def _columns(self, style: Style) -> tuple[list[str], str]:
        output = "target" if self._has_teacher() else "output"
        header = [*map(style.name, ("update", "pass", "point", output, *unknown_names(self._recipe.sample.n)))]
        return header, "r" * len(header)

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        written_point = partial(vector_text, style) if isinstance(self._recipe.sample, RealSample) else style.point
        for index, update in zip(indices, self._at(indices)):
            cause = ["", ""]
            if update.point is not None:
                cause = [written_point(update.point), style.number(exact(update.target))]
            *weights, threshold = update.element.exact
            numbers = [*weights, threshold if update.strict_threshold is None else exact(update.strict_threshold)]
            yield [str(index + 1), str(update.pass_number), *cause, *map(style.number, numbers)]

    def _has_teacher(self) -> bool:
        return not isinstance(sample := self._recipe.sample, RealSample) or sample.labels is not None

    def _framed(self, style: Style, lines: list[list[str]]) -> list[list[str]]:
        return [["0", "", "", "", *map(style.number, self.start.exact)], *lines]

    def __repr__(self) -> str:
        return rebuilding(repr(self._recipe) + ".history" * self._has_teacher(), f"History of {self._length} updates")


def firing_text(element: ThresholdElement, strict_threshold: Number | None) -> str:
    """When a unit fires, in the convention of its rule."""
    if strict_threshold is None:
        return str(element)
    return f"{text_sum(element.exact, element.names)} > {written(exact(strict_threshold))}"


def firing_latex(element: ThresholdElement, strict_threshold: Number | None) -> str:
    """The same in LaTeX."""
    if strict_threshold is None:
        return element._latex()
    return f"{latex_sum(element.exact, map(latex_name, element.names))} > {latex_number(exact(strict_threshold))}"


def _numbered_updates(rule: Rule) -> Iterator[tuple[int, Cause]]:
    for pass_number in count(1):
        for cause in rule.updates():
            yield pass_number, cause
