"""The loop that runs any rule until the weights are right, a state returns or the budget ends, and its result.

A rule is deterministic, so a state that returns means that it never converges. That alone says nothing of the function:
the outcome is "impossible" only with an obstruction, from the updates of the cycle or from the solver.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.numbers import Number, natural
from thelma_sym.core import Function, ThresholdElement
from thelma_sym.core.display import counted, latex_lines, latex_text, rebuilding
from thelma_sym.core.tabulated import LATEX, TEXT
from thelma_sym.errors import InputError
from thelma_sym.inequality_systems.sample import Sample
from thelma_sym.learning.history import History, Moment
from thelma_sym.learning.real_points import RealObstruction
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


@dataclass(frozen=True, repr=False)
class Run(Moment):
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
    rule = history._rule()
    rows_per_pass = max(_LEAST_ROWS, sample.size * (1 + sample.n // _INPUTS_PER_ROW))
    limit = budget or min(kind.most_passes, max(_LEAST_PASSES, kind.default_rows // rows_per_pass))
    patience = None if budget else min(limit, 1 + _PATIENCE // rows_per_pass)

    seen: dict[Hashable, int] = {rule.state(): 0}  # the pass after which each state was reached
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
    last, strict_threshold = rule.unit()
    history = replace(history, _length=updates)
    return Run(outcome, reason, last, obstruction, passes, rule.mistakes, history, strict_threshold)


def _refutation(sample: Examples) -> Obstruction | RealObstruction | None:
    """The solver's obstruction, if there is one and the sample is small enough to ask."""
    return sample.refutation() if min(sample.n, sample.size) <= _SOLVER_SIZE else None
