"""What the training loop asks of a rule."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from thelma_sym._backend.numbers import Exact, Number, exact, written
from thelma_sym._backend.tables import Point
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.errors import InputError, brief
from thelma_sym.inequality_systems.sample import Sample
from thelma_sym.proofs.obstruction import Obstruction


class Rule(ABC):
    """The changing state of one run. A rule is deterministic, so a fresh one repeats the run."""

    #: The public function, the name for a reader, and the keyword of the budget.
    call: ClassVar[str]
    title: ClassVar[str]
    budget_keyword: ClassVar[str] = "max_passes"
    #: The rows that the default budget visits, and the most passes that it allows.
    work: ClassVar[int] = 1 << 27
    most_passes: ClassVar[int] = 100_000

    #: Whether the weights are known to realize the function.
    is_right = False
    #: The wrong outputs that have led to an update so far.
    mistakes = 0
    #: What to try if the rule fails without a known handicap.
    advice = ""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample

    @abstractmethod
    def steps(self) -> Iterator[int | None]:
        """Make one pass. After each update, yield the row that caused it, or None if all rows did together."""

    def sweep(self) -> int:
        """Make one pass by the quickest means, and count its updates."""
        return sum(1 for _ in self.steps())

    @abstractmethod
    def state(self) -> Hashable:
        """A value whose return, after a pass that was not the last, ends the run."""

    @abstractmethod
    def element(self) -> ThresholdElement:
        """The weights and the threshold as they stand."""

    def repetition(self, earlier: int, now: int) -> str:
        """What it means that the state after pass ``now`` is that after pass ``earlier``."""
        before = f"after pass {earlier}" if earlier else "at the start"
        return f"the weights after pass {now} are those {before}, so the same mistakes recur for ever"

    def obstruction(self, period: int) -> Obstruction | None:
        """The obstruction that a cycle of so many passes from the present state spells out, if it must."""
        return None

    def handicap(self) -> str:
        """Why the rule can never learn the function, even if that is threshold; empty if no reason is known."""
        return ""


@dataclass(frozen=True)
class Recipe:
    """A call of a rule with its checked arguments: all that it takes to make the run again."""

    kind: type[Rule]
    f: Function
    #: The keywords that differ from their defaults.
    options: tuple[tuple[str, Any], ...]
    order: tuple[Point, ...] | None
    budget: int | None

    def rule(self) -> Rule:
        """The rule before its first pass."""
        return self.kind(Sample(self.f, self.order), **dict(self.options))

    def __repr__(self) -> str:
        keywords = [*self.options, ("order", self.order), (self.kind.budget_keyword, self.budget)]
        given = [f", {name}={_argument(value)}" for name, value in keywords if value is not None]
        return f"{self.kind.call}({self.f!r}{''.join(given)})"


def above(value: Number, least: int, what: str) -> Exact:
    """The number in an argument that must exceed ``least``."""
    if (number := exact(value, what)) <= least:
        raise InputError(f"{what} must be greater than {least}, not {brief(value)}")
    return number


def _argument(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, Exact):
        return repr(value)
    return written(value) if isinstance(value, int) else repr(written(value))
