"""The result of training."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from thelma_sym._backend.numbers import Number
from thelma_sym.core.coercion import Function
from thelma_sym.core.display import Displayed, latex_lines, latex_text, rebuilding
from thelma_sym.core.element import ThresholdElement
from thelma_sym.errors import InputError
from thelma_sym.inequality_systems.notation import counted
from thelma_sym.learning.history import History, firing_latex, firing_text
from thelma_sym.learning.real_points import RealObstruction, RealSample
from thelma_sym.proofs.obstruction import Obstruction

Outcome: TypeAlias = Literal["converged", "impossible", "out_of_budget"]


@dataclass(frozen=True, repr=False)
class Run(Displayed):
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
    def weights(self) -> tuple[Number, ...]:
        """The weights at the end."""
        return self.last.weights

    @property
    def threshold(self) -> Number:
        """The threshold at the end, as the rule left it."""
        return self.last.threshold if self.strict_threshold is None else self.strict_threshold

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
        if isinstance(sample := self.history.recipe.sample, RealSample):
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
        return f"{self.history.recipe.kind.title} {verb} after {effort}"

    def __str__(self) -> str:
        firing = firing_text(self.last, self.strict_threshold)
        if self:
            return f"{self.headline}: {firing}"
        ending = f"Last weights: {firing}" if self.obstruction is None else self.obstruction
        return f"{self.headline}: {self.reason}.\n{ending}"

    def __repr__(self) -> str:
        return rebuilding(repr(self.history.recipe), f"Run of {self.last.arity} variables: {self.outcome}")

    def _latex(self, printer: object = None) -> str:
        lines = [latex_text(self.headline + ":"), *([] if self else map(latex_text, self.reason.split("; ")))]
        lines.append(
            firing_latex(self.last, self.strict_threshold) if self.obstruction is None else self.obstruction._latex()
        )
        return latex_lines(lines)
