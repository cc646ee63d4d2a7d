"""What all training rules share: their interface, their keywords, and the search for the next mistake."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import Any, ClassVar, TypeAlias

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import Exact, Number, NumberLike, exact, over_common_denominator
from thelma_sym.core import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.errors import InputError, brief
from thelma_sym.inequality_systems.sample import Sample, aligned
from thelma_sym.learning.real_points import RealSample

Examples: TypeAlias = Sample | RealSample
#: The row that caused an update and the output wanted there, or None if all rows caused it together.
Cause: TypeAlias = tuple[int, Exact] | None

#: The entries in the first and in the largest block of rows that is searched for a mistake. The first costs about as
#: much as the call of numpy itself, and the largest keeps the pause before Ctrl-C short.
_FIRST_BLOCK, _LARGEST_BLOCK = 1 << 9, 1 << 18
#: The values of the keywords that are no numbers.
_CHOICES: dict[str, tuple[object, ...]] = {
    **dict.fromkeys(("batch", "bias", "strict"), (False, True)),
    "demotion": ("divide", "eliminate"),
    "encoding": ("bipolar", "binary"),
    "output": ("bipolar", "binary", "linear"),
}


class Rule(ABC):
    """The changing state of one run. A rule is deterministic, so a fresh one repeats the run."""

    #: The name for a reader, and the keyword of the budget.
    title: ClassVar[str]
    budget_keyword: ClassVar[str] = "max_passes"
    has_teacher: ClassVar[bool] = True
    #: The rows that the default budget visits, which is about a minute's work, and the most passes that it allows.
    default_rows: ClassVar[int] = 1 << 27
    most_passes: ClassVar[int] = 100_000

    #: Whether the weights are known to be right on every row.
    is_right = False
    #: The wrong outputs that have led to an update so far.
    mistakes = 0
    #: What to try if the rule fails without a known handicap.
    advice = ""

    def __init__(self, sample: Examples, strict: bool) -> None:
        self.sample, self.strict = sample, strict

    @abstractmethod
    def updates(self) -> Iterator[Cause]:
        """Make one pass, and yield after each update."""

    @abstractmethod
    def structure(self) -> ThresholdElement:
        """The weights and the threshold as they stand."""

    def run_pass(self) -> int:
        """Make one pass, and count its updates. A pass with none shows that the weights are right."""
        count = sum(1 for _ in self.updates())
        self.is_right |= not count
        return count

    def state(self) -> Hashable:
        """A value whose return, after a pass that was not the last, ends the run. A rule with none makes one pass."""
        return None

    def unit(self) -> tuple[ThresholdElement, Number | None]:
        """An element with the present outputs, and the rule's own T if the unit fires on w.x > T."""
        structure = self.structure()
        if not self.strict:
            return structure, None
        *weights, threshold = structure.exact
        least_difference = Fraction(1, over_common_denominator(structure.exact)[1] * self.sample.scale)
        return ThresholdElement(weights, threshold + least_difference, structure.names), structure.threshold

    def repetition(self, earlier: int, now: int) -> str:
        """What it means that the state after pass ``now`` is that after pass ``earlier``."""
        before = f"after pass {earlier}" if earlier else "at the start"
        return f"the weights after pass {now} are those {before}, so the same mistakes recur for ever"

    def cancelling_rows(self, period: int) -> dict[int, int]:
        """How often a cycle of so many passes from the present state takes each row, if that is an obstruction."""
        return {}

    def handicap(self) -> str:
        """Why the rule can never learn the function, even if that is threshold; empty if no reason is known."""
        return ""


def rows_falling_short(matrix: np.ndarray, weights: np.ndarray, needs: np.ndarray) -> Iterator[tuple[int, int]]:
    """Each row in turn whose sum ``matrix[row] @ weights`` is below ``needs[row]``, with that sum.

    The caller may change ``weights`` in between, and the search then starts afresh at the next row. Mistakes come in
    bursts, so it goes in blocks that start short and double.
    """
    width = max(1, matrix.shape[1])
    start, length = 0, (first_length := 1 + _FIRST_BLOCK // width)
    while start < len(matrix):
        block, earlier_weights = slice(start, start + length), weights.tobytes()
        sums = matrix[block].dot(weights)
        # On short blocks, comparing and searching bytes is several times quicker than doing so in numpy.
        is_short, offset = (sums < needs[block]).tobytes(), -1
        while (offset := is_short.find(True, offset + 1)) >= 0:
            yield start + offset, sums.item(offset)
            if weights.dtype.hasobject or weights.tobytes() != earlier_weights:
                start, length = start + offset + 1, first_length
                break
        else:
            start, length = start + length, min(2 * length, 1 + _LARGEST_BLOCK // width)


def above(value: NumberLike, least: int, what: str) -> Exact:
    """The number in an argument that must exceed ``least``."""
    if (number := exact(value, what)) <= least:
        raise InputError(f"{what} must be greater than {least}, not {brief(value)}")
    return number


def checked_options(names: Names, **options: Any) -> dict[str, Any]:
    """The keywords of a rule or of its bound, checked and converted. A keyword means the same in all of them."""
    for name, value in options.items():
        if name in _CHOICES:
            options[name] = checked_choice(value, _CHOICES[name], name)
        elif name == "start":
            options[name] = None if value is None else aligned(value, names, name)
        elif name != "threshold" or value is not None:
            options[name] = above(value, 1 if name == "factor" else 0, name)
    return options
