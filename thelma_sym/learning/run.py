"""The result of training."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from thelma_sym.core.coercion import Function
from thelma_sym.core.display import Displayed, latex_lines, latex_text, rebuilding
from thelma_sym.core.element import ThresholdElement
from thelma_sym.inequality_systems.notation import counted
from thelma_sym.learning.history import History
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
    #: The weights and the threshold at the end, right or wrong.
    last: ThresholdElement
    #: The proof that no element realizes the function, if the outcome is "impossible".
    obstruction: Obstruction | None
    #: The number of passes. For the perceptron and Winnow it includes the last one, which finds no mistake.
    passes: int
    #: The number of wrong outputs that led to updates. Hebb's rule never looks at its output, and has 0.
    mistakes: int
    #: The updates.
    history: History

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
        return self.history.recipe.f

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
        if self:
            return f"{self.headline}: {self.last}"
        ending = f"Last weights: {self.last}" if self.obstruction is None else self.obstruction
        return f"{self.headline}: {self.reason}.\n{ending}"

    def __repr__(self) -> str:
        return rebuilding(repr(self.history.recipe), f"Run of {self.f.arity} variables: {self.outcome}")

    def _latex(self, printer: Any = None) -> str:
        lines = [latex_text(self.headline + ":"), *([] if self else map(latex_text, self.reason.split("; ")))]
        lines.append((self.last if self.obstruction is None else self.obstruction)._latex())
        return latex_lines(lines)
