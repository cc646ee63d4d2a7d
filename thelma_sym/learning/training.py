"""The loop that runs any rule until the weights are right, a state returns or the budget ends, and its record.

No update is stored. A rule is deterministic, so a history runs it again for the updates that are asked for.
"""

from __future__ import annotations

import operator
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import Any, Literal, TypeAlias, overload

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.numbers import Number, exact, natural, outward
from thelma_sym.core import Function, ThresholdElement
from thelma_sym.core.display import Displayed, counted, latex_lines, latex_text, literal, rebuilding
from thelma_sym.core.tabulated import LATEX, TEXT, Style, Tabulated
from thelma_sym.errors import InputError
from thelma_sym.inequality_systems.sample import Sample, unknown_names
from thelma_sym.learning.real_points import RealObstruction, vector_text
from thelma_sym.learning.rule import Examples, Rule, checked_options
from thelma_sym.proofs import Obstruction

Outcome: TypeAlias = Literal["converged", "impossible", "out_of_budget"]
#: The rows after which a run on the default budget asks whether it can succeed at all: about a tenth of a second.
_PATIENCE = 1 << 17
#: A pass counts as at least so many rows, for its fixed cost, and a row once more for every so many inputs.
_LEAST_ROWS, _INPUTS_PER_ROW = 512, 32
#: The default budget allows at least so many passes.
_LEAST_PASSES = 100
#: The states of so many passes are kept, and later those at powers of two, which still finds any cycle (Brent 1980).
_REMEMBERED = 128
#: With more inputs and also more points than this, the solver can take far longer than the training.
_SOLVER_SIZE = 256
#: The updates that are kept after indexing, so that a loop over the indices does not repeat the run for each.
_PAGE = 2048


class _Moment(Displayed):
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
class Update(_Moment):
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
    def _element(self) -> ThresholdElement:
        return self.element

    def __repr__(self) -> str:
        strict = "" if self.strict_threshold is None else f", {self.strict_threshold}"
        call = f"Update({self.pass_number}, {self.point}, {self.target}, {self.element!r}{strict})"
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


@dataclass(frozen=True, repr=False)
class Run(_Moment):
    """What a training rule did. It is truthy if the rule converged, and its ``repr`` is the call that makes it.

    >>> from thelma_sym import winnow
    >>> run = winnow("a & b", demotion="eliminate")
    >>> run.outcome, run.element, run.obstruction, run.last.weights
    ('out_of_budget', None, None, (0, 0))
    """

    #: "converged", with an element; "impossible", with an obstruction; or "out_of_budget", which proves nothing.
    outcome: Outcome
    #: Why the run ended, in words.
    reason: str
    #: An element with the outputs of the unit at the end, right or wrong.
    last: ThresholdElement
    #: The proof that no element realizes the function, if the outcome is "impossible".
    obstruction: Obstruction | RealObstruction | None
    #: The number of passes. For the perceptron and Winnow it includes the last one, which finds no mistake.
    passes: int
    #: The number of wrong outputs that led to updates. Hebb's rule never looks at its output, and has 0.
    mistakes: int
    #: The updates.
    history: History
    #: The unit's T if it fires on w.x > T. Elements fire on w.x >= T, so that of ``last`` is then a little higher.
    strict_threshold: Number | None = None

    @property
    def _element(self) -> ThresholdElement:
        return self.last

    @property
    def element(self) -> ThresholdElement | None:
        """The element that realizes the function, if the outcome is "converged"."""
        return self.last if self else None

    @property
    def updates(self) -> int:
        """The number of updates."""
        return len(self.history)

    @property
    def f(self) -> Function:
        """The function that was to be learned."""
        if not isinstance(sample := self.history._sample, Sample):
            raise InputError("this run learned from rational points, which are no Boolean function")
        return sample.f

    def __bool__(self) -> bool:
        return self.outcome == "converged"

    @property
    def headline(self) -> str:
        """The rule and its effort, in words.

        :meta private:
        """
        verb = "converged" if self else "stopped"
        effort = f"{counted(self.passes, 'pass')} and {counted(self.updates, 'update')}"
        return f"{self.history._kind.title} {verb} after {effort}"

    def __str__(self) -> str:
        if self:
            return f"{self.headline}: {self._firing(TEXT)}"
        ending = f"Last weights: {self._firing(TEXT)}" if self.obstruction is None else self.obstruction
        return f"{self.headline}: {self.reason}.\n{ending}"

    def __repr__(self) -> str:
        return rebuilding(self.history._call(), f"Run of {self.last.arity} variables: {self.outcome}")

    def _latex(self, printer: object = None) -> str:
        lines = [latex_text(self.headline + ":"), *([] if self else map(latex_text, self.reason.split("; ")))]
        return latex_lines([*lines, self._firing(LATEX) if self.obstruction is None else self.obstruction._latex()])


def train(function: Callable[..., Run], kind: type[Rule], sample: Examples, budget: int | None, **options: Any) -> Run:
    """Run the rule of a public function, with the keywords of that function as ``options``."""
    options = checked_options(sample.names, **options)
    budget = None if budget is None else natural(budget, kind.budget_keyword, 1)
    history = History(function, kind, sample, (*options.items(), (kind.budget_keyword, budget)), 0)
    rule, rows_per_pass = history._rule(), max(_LEAST_ROWS, sample.size * (1 + sample.n // _INPUTS_PER_ROW))
    limit = budget or min(kind.most_passes, max(_LEAST_PASSES, kind.default_rows // rows_per_pass))
    patience = None if budget else min(limit, 1 + _PATIENCE // rows_per_pass)

    seen: dict[Hashable, int] = {rule.state(): 0}
    passes, updates, reason, obstruction = 0, 0, "", None
    with Budget(progress=True, label="Training") as work:
        while not rule.is_right and not reason and passes < limit:
            updates += rule.run_pass()
            passes += 1
            work.charge(1)
            if rule.is_right:
                break
            if (state := rule.state()) in seen:
                reason = rule.repetition(seen[state], passes)
                times = rule.cancelling_rows(passes - seen[state])
                obstruction = sample.obstruction(times) if times else _refutation(sample)
            elif passes == patience and (obstruction := _refutation(sample)) is not None:
                reason = "it had not settled, and the solver found an obstruction"
            elif passes == patience and rule.handicap():
                reason = "it cannot succeed"
            elif passes < _REMEMBERED or passes.bit_count() == 1:
                seen[state] = passes

    outcome: Outcome = "converged" if rule.is_right else "out_of_budget" if obstruction is None else "impossible"
    if outcome == "converged":
        reason = "every row is right"
    elif outcome == "out_of_budget":
        cures = [rule.advice] if reason else [f"raise {kind.budget_keyword} to go on", rule.advice]
        notes = [handicap] if (handicap := rule.handicap()) else cures
        reason = "; ".join([reason or f"the budget of {counted(limit, 'pass')} ran out", *filter(None, notes)])
    (last, strict_threshold), history = rule.unit(), replace(history, _length=updates)
    return Run(outcome, reason, last, obstruction, passes, rule.mistakes, history, strict_threshold)


def _refutation(sample: Examples) -> Obstruction | RealObstruction | None:
    return sample.refutation() if min(sample.n, sample.size) <= _SOLVER_SIZE else None
