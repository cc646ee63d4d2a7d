"""The updates of a run, as a sequence and as a table.

No update is stored. A rule is deterministic, so a history runs it again for the updates that are asked for.
"""

from __future__ import annotations

import operator
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any, overload

from thelma_sym._backend.numbers import Number, exact, natural, outward
from thelma_sym.core import ThresholdElement
from thelma_sym.core.display import Displayed, literal, rebuilding
from thelma_sym.core.element import as_element
from thelma_sym.core.tabulated import LATEX, Style, Tabulated
from thelma_sym.inequality_systems.sample import Sample, unknown_names
from thelma_sym.learning.real_points import vector_text
from thelma_sym.learning.rule import Examples, Rule

#: The updates that are kept after indexing, so that a loop over the indices does not repeat the run for each.
_PAGE = 2048


class Moment(Displayed):
    """The unit at one moment of a run: an element with its outputs, and its own T if it fires on w.x > T."""

    strict_threshold: Number | None

    @property
    @abstractmethod
    def _element(self) -> ThresholdElement: ...

    @property
    def weights(self) -> tuple[Number, ...]:
        """The weights, as the rule left them."""
        return self._element.weights

    @property
    def threshold(self) -> Number:
        """The threshold, as the rule left it."""
        return self._element.threshold if self.strict_threshold is None else self.strict_threshold

    def _firing(self, style: Style) -> str:
        """When the unit fires."""
        left = style.terms(self._element.exact[:-1], map(style.name, self._element.names))
        sign = style.at_least if self.strict_threshold is None else ">"
        return f"{left} {sign} {style.number(exact(self.threshold))}"


@dataclass(frozen=True)
class Update(Moment):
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

    def __post_init__(self) -> None:
        """Check the parts, and read the fractions that ``repr`` writes as text."""
        vars(self).update(pass_number=natural(self.pass_number, "pass_number"), element=as_element(self.element))
        if self.point and str in map(type, self.point):
            vars(self)["point"] = tuple(outward(exact(x, "a coordinate")) for x in self.point)
        for name in ("target", "strict_threshold"):
            if isinstance(text := getattr(self, name), str):
                vars(self)[name] = outward(exact(text, name))

    @property
    def _element(self) -> ThresholdElement:
        return self.element

    def __repr__(self) -> str:
        strict = () if self.strict_threshold is None else (self.strict_threshold,)
        call = f"Update{literal((self.pass_number, self.point, self.target, self.element, *strict))}"
        return rebuilding(call, f"Update of {self.element.arity} variables in pass {self.pass_number}")

    def _latex(self, printer: object = None) -> str:
        cause = "" if self.point is None else rf"\text{{ at }} {vector_text(LATEX, self.point)}"
        return rf"\text{{pass {self.pass_number}}}{cause}: \quad {self._firing(LATEX)}"


@dataclass(frozen=True, repr=False)
class History(Tabulated, Sequence[Update]):
    """The sequence of the updates of a run. It prints as a table, whose first line is the start."""

    #: The call that makes the run: a public function, its rule, the examples and the checked keywords.
    _function: Callable[..., object]
    _kind: type[Rule]
    _sample: Examples
    _options: tuple[tuple[str, Any], ...]
    _length: int
    #: The page of updates that was last indexed, by its number.
    _page: dict[int, tuple[Update, ...]] = field(default_factory=dict, compare=False)

    @property
    def start(self) -> ThresholdElement:
        """The weights and the threshold before the first update."""
        return self._rule().structure()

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

    def _rule(self) -> Rule:
        """The rule before its first pass."""
        options = {name: value for name, value in self._options if name != self._kind.budget_keyword}
        return self._kind(self._sample, **options)

    def _at(self, indices: Iterable[int]) -> Iterator[Update]:
        """The updates at ascending indices."""
        rule, done = self._rule(), 0
        updates = ((pass_number, cause) for pass_number in count(1) for cause in rule.updates())
        for index in indices:
            number, cause = next(islice(updates, index - done, None))
            done = index + 1
            point, target = (None, None) if cause is None else (rule.sample.point(cause[0]), outward(cause[1]))
            yield Update(number, point, target, *rule.unit())

    def _columns(self, style: Style) -> tuple[list[str], str]:
        output = "target" if self._kind.has_teacher else "output"
        header = [*map(style.name, ("update", "pass", "point", output, *unknown_names(self._sample.n)))]
        return header, "r" * len(header)

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        for index, update in zip(indices, self._at(indices)):
            cause = ["", ""]
            if (x := update.point) is not None:
                point = style.point(x) if isinstance(self._sample, Sample) else vector_text(style, x)
                cause = [point, style.number(exact(update.target))]
            *numbers, threshold = update.element.exact
            numbers.append(threshold if update.strict_threshold is None else exact(update.strict_threshold))
            yield [str(index + 1), str(update.pass_number), *cause, *map(style.number, numbers)]

    def _framed(self, style: Style, lines: list[list[str]]) -> list[list[str]]:
        return [["0", "", "", "", *map(style.number, self.start.exact)], *lines]

    def _call(self) -> str:
        defaults = self._function.__kwdefaults__ or {}
        keywords = [f"{name}={literal(value)}" for name, value in self._options if value != defaults.get(name)]
        return f"{self._function.__name__}({', '.join([self._sample.arguments(), *keywords])})"

    def __repr__(self) -> str:
        return rebuilding(self._call() + ".history" * self._kind.has_teacher, f"History of {self._length} updates")
