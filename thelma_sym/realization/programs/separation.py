"""The separation problem of a function, posed as one question: which points does this candidate get wrong?

The unknowns of a program are all at least 0. A true point gives a row that says ``w.x - T >= 0``, and a false point
one that says ``T - w.x - 1 >= 0``, both in the layout of the simplex method. So the last entry of a row
is 0 or -1, and tells its side.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from thelma_sym._backend.lp.simplex import Combination
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction


class Program(ABC):
    """A linear program whose solutions are the elements that realize one function."""

    names: Names
    #: The sum of the absolute weights, as coefficients of the unknowns.
    cost: list[int]
    #: A bound on the size of the entries of a row.
    largest: int

    @abstractmethod
    def wrong(self, point: Sequence[int]) -> np.ndarray:
        """Rows that a candidate may violate: at least one violated row if there is any, and else none at all.

        The candidate is the numerators of the unknowns, followed by their denominator.
        """

    def first_rows(self) -> np.ndarray:
        """The rows to start from."""
        return self.wrong([0] * len(self.cost) + [1])

    def guess(self) -> list[int] | None:
        """A candidate that is worth rounding before any linear program is solved."""
        return None

    #: Whether :meth:`first_rows` are all the rows.
    is_explicit = False

    @abstractmethod
    def weights(self, unknowns: Sequence[int]) -> list[int]:
        """The program's own weights for these unknowns. It is a linear map, and its results may be rounded."""

    @abstractmethod
    def element(self, weights: Sequence[int]) -> ThresholdElement | None:
        """The element with these weights and the least threshold that realizes the function exactly, if one does."""

    @abstractmethod
    def obstruction(self, refutation: Combination) -> Obstruction:
        """The obstruction that a contradiction among the rows spells out."""


def worst(slack: np.ndarray, limit: int) -> np.ndarray:
    """The positions of the ``limit`` smallest slacks if any is negative, and else none.

    Rows that only just hold come along with the violated ones, since they are likely to be needed next.
    """
    if not len(slack) or slack.min() >= 0:
        return np.zeros(0, int)
    if len(slack) <= limit:
        return np.arange(len(slack))
    if slack.dtype == object:
        slack = (slack >> max(0, int(abs(slack).max()).bit_length() - 1000)).astype(float)
    cut = np.partition(slack, limit - 1)[limit - 1]
    below, level = (slack < cut).nonzero()[0], (slack == cut).nonzero()[0]
    room = limit - len(below)
    return np.concatenate((below, level[np.arange(room) * len(level) // room]))
