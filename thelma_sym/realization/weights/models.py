"""Separation programs restated in the unknowns that are to be minimized.

The search returns the lexicographically least optimum, so the order of the unknowns here is the tie-break of
:func:`minimal_element`. The weights of literals come first. Then comes the *quota*, which is the threshold once every
variable of negative weight is negated, so that no unknown is negative. A row keeps the layout of a separation program:
its coefficient of the quota is -1 for a true point and 1 for a false one.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from operator import sub

import numpy as np

from thelma_sym._backend.lp import Program
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.symmetry import Literal
from thelma_sym.core.element import ThresholdElement
from thelma_sym.realization.programs.partial import PartialProgram
from thelma_sym.realization.programs.regular import RegularProgram
from thelma_sym.realization.programs.separation import Separation


class Model(ABC):
    """The unknowns are ``size`` weights, the quota, and perhaps one more. The cost is the sum of |w|."""

    program: Separation
    cost: list[int]
    size: int
    #: The index of an unknown that no weight exceeds.
    ceiling: int
    #: Classes of symmetric literals whose weights the model keeps in descending order, or equal.
    symmetric: list[list[Literal]]
    #: The runs of unknowns that descend here, and may stand in any order in an element.
    runs: list[range]

    @abstractmethod
    def translated(self, rows: np.ndarray) -> np.ndarray:
        """Rows of the separation program, in these unknowns."""

    @abstractmethod
    def original(self, point: Sequence[int]) -> list[int]:
        """A point in the unknowns of the separation program."""

    @abstractmethod
    def relations(self) -> np.ndarray:
        """The rows that relate the unknowns to each other, and stand for no point."""

    @abstractmethod
    def element(self, unknowns: Sequence[int]) -> ThresholdElement:
        """The element that these values of the unknowns stand for."""

    @abstractmethod
    def point(self, row: Sequence[int]) -> Point:
        """A point of the function that has this row."""

    @abstractmethod
    def coefficients(self, form: Sequence[int]) -> tuple[int, ...]:
        """A form in the unknowns, as coefficients of the weights of the variables and of the threshold."""

    def forms(self) -> np.ndarray | None:
        """The forms to branch on, unless those are the unknowns. Each is linear in the weights and the threshold."""
        return None

    def first_rows(self) -> np.ndarray:
        """The rows to start from."""
        return np.concatenate((self.relations(), self.translated(self.program.first_rows())))

    def posed(self, cost: list[int], rows: np.ndarray) -> Program:
        """The program with this cost, which starts from ``rows``."""
        return Program(cost, rows, oracle=None if self.program.is_explicit else self._violated_rows)

    def _violated_rows(self, point: list[int]) -> np.ndarray:
        return self.translated(self.program.violated_rows(self.original(point)))


class RankedModel(Model):
    """A total function: the weight of each group of literals of its ranking, from the strongest down.

    With ``is_even``, symmetric literals that have unknowns of their own differ in weight by at most 1.
    """

    program: RegularProgram

    def __init__(self, program: RegularProgram, is_even: bool = False) -> None:
        ends = program.ranking.ends
        self.program, self._is_even = program, is_even
        strengths, literals, bounds = program.ranking.strengths, program.ranking.literals, [0, *ends]
        group_sizes = [end - start for start, end in pairwise(bounds)]
        self.cost, self.size, self.ceiling = [*group_sizes, 0], len(ends), 0
        stops = [k for k in range(1, self.size) if strengths[k] < strengths[k - 1]]
        self.runs = [range(start, stop) for start, stop in pairwise([0, *stops, self.size])]
        classes = [literals[bounds[run.start] : bounds[run.stop]] for run in self.runs]
        self.symmetric = [members for members in classes if len(members) > 1]

    def translated(self, rows: np.ndarray) -> np.ndarray:
        # The separation program counts the literals that are on up to each group, and this model those within it.
        counts = rows.copy()
        counts[:, 1:-2] -= rows[:, :-3]
        return counts

    def original(self, point: Sequence[int]) -> list[int]:
        return [*self.program.drops(point[:-2]), *point[-2:]]

    def relations(self) -> np.ndarray:
        units = np.eye(self.size + 2, dtype=np.int64)
        descending = units[: self.size - 1] - units[1 : self.size]
        if not self._is_even:
            return descending
        within_one = [units[run[-1]] - units[run[0]] + units[-1] for run in self.runs if len(run) > 1]
        return np.vstack([descending, *within_one])

    def element(self, unknowns: Sequence[int]) -> ThresholdElement:
        return self.program.assembled(unknowns[: self.size], unknowns[self.size])

    def point(self, row: Sequence[int]) -> Point:
        """A true point gets the weakest literals of each group, and a false point the strongest. Dummies are 0."""
        ranking = self.program.ranking
        point, start = [1 - value for value in ranking.active], 0
        for end, count in zip(ranking.ends, row):
            for i in ranking.order[end - count : end] if count > 0 else ranking.order[start : start - count]:
                point[i] ^= 1
            start = end
        return tuple(point)

    def coefficients(self, form: Sequence[int]) -> tuple[int, ...]:
        """The unknown of a group is taken as the weight of its first literal."""
        ranking, of_quota = self.program.ranking, form[self.size]
        of_weights = [0 if value else -of_quota for value in ranking.active]
        for group, entry in zip(ranking.groups, form):
            of_weights[group[0]] += entry if ranking.active[group[0]] else -entry
        return (*of_weights, of_quota)


class SignedModel(Model):
    """A partial function: the negative and the positive part of the weight of each column, the last column first.

    The literals of each ``symmetric`` class get equal weights. With ``has_ceiling``, a last unknown bounds all weights.
    """

    program: PartialProgram

    def __init__(self, program: PartialProgram, symmetric: list[list[Literal]], has_ceiling: bool) -> None:
        self.program, self.symmetric, self._has_ceiling = program, symmetric, has_ceiling
        self.size = 2 * len(program.columns)
        self.cost, self.ceiling = [1] * self.size + [0] * (1 + has_ceiling), self.size + 1
        self.runs = [range(i, i + 1) for i in range(self.size)]

    def forms(self) -> np.ndarray:
        """The weight of each column, and then the threshold."""
        units = np.eye(len(self.cost), dtype=np.int64)
        negative, positive = units[: self.size : 2], units[1 : self.size : 2]
        return np.vstack(((positive - negative)[::-1], units[self.size] - negative.sum(axis=0)))

    def translated(self, rows: np.ndarray) -> np.ndarray:
        of_weights, of_threshold = rows[:, -3::-1], rows[:, -2:-1]
        translated = np.zeros((len(rows), len(self.cost) + 1), np.int64)
        translated[:, : self.size : 2] = -of_weights - of_threshold
        translated[:, 1 : self.size : 2] = of_weights
        translated[:, self.size], translated[:, -1] = rows[:, -2], rows[:, -1]
        return translated

    def original(self, point: Sequence[int]) -> list[int]:
        negative, positive = point[: self.size : 2], point[1 : self.size : 2]
        return [*map(sub, positive[::-1], negative[::-1]), point[self.size] - sum(negative), point[-1]]

    def relations(self) -> np.ndarray:
        links = [link for members in self.symmetric for link in pairwise([*members, members[0]])]
        descending = np.zeros((len(links), len(self.program.columns) + 2), np.int64)
        for row, ((i, first_is_on), (j, second_is_on)) in zip(descending, links):  # round a circle, so all are equal
            row[i], row[j] = 2 * first_is_on - 1, 1 - 2 * second_is_on
        capped = -np.eye(self.size * self._has_ceiling, len(self.cost) + 1, dtype=np.int64)
        capped[:, -2] = 1
        return np.concatenate((self.translated(descending), capped))

    def element(self, unknowns: Sequence[int]) -> ThresholdElement:
        *weights, threshold, _ = self.original([*unknowns, 1])
        return ThresholdElement.from_integers(self.program.all_weights(weights), threshold, self.program.names)

    def point(self, row: Sequence[int]) -> Point:
        return self.program.completed([abs(entry) for entry in row[self.size - 1 :: -2]])

    def coefficients(self, form: Sequence[int]) -> tuple[int, ...]:
        return (*self.program.all_weights(form[self.size - 1 :: -2]), form[self.size])
