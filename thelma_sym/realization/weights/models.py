"""Separation programs restated in the unknowns that are to be minimized.

The search returns the lexicographically least optimum, so the order of the unknowns here is the tie-break of
:func:`minimal_element`. The weights of literals come first. Then comes the *quota*, which is the threshold once every
variable of negative weight is negated, so that no unknown is negative. A row keeps the layout of a separation program:
its coefficient of the quota is -1 for a true point and 1 for a false one.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from operator import sub
from typing import TypeAlias

import numpy as np

from thelma_sym._backend.tables import Point
from thelma_sym.analysis.symmetry import Literal
from thelma_sym.core.element import ThresholdElement
from thelma_sym.realization.programs.partial import PartialProgram
from thelma_sym.realization.programs.regular import RegularProgram, point_with


class RankedModel:
    """A total function: the weight of each group of literals of its ranking, from the strongest down.

    With ``is_even``, symmetric literals that have unknowns of their own differ in weight by at most 1.
    """

    def __init__(self, program: RegularProgram, is_even: bool) -> None:
        ranking, bounds = program.ranking, [0, *program.ranking.ends]
        self.program, self._is_even = program, is_even
        #: The number of weights, which is also the index of the quota.
        self.size = len(ranking.ends)
        #: The index of an unknown that no weight exceeds.
        self.ceiling = 0
        #: The sum of ``|w|``.
        self.cost = [end - start for start, end in pairwise(bounds)] + [0]
        stops = [k for k in range(1, self.size) if ranking.strengths[k] < ranking.strengths[k - 1]]
        #: The runs of unknowns that descend here, and may stand in any order in an element.
        self.runs = [range(start, stop) for start, stop in pairwise([0, *stops, self.size])]
        literals = ranking.literals
        classes = [literals[bounds[run.start] : bounds[run.stop]] for run in self.runs]
        #: Classes of symmetric literals whose weights the model keeps in descending order, or equal.
        self.symmetric = [members for members in classes if len(members) > 1]

    def forms(self) -> np.ndarray:
        """The forms to branch on. Each is linear in the weights and the threshold."""
        return np.eye(len(self.cost), dtype=np.int64)

    def translated(self, rows: np.ndarray) -> np.ndarray:
        """Rows of the separation program, which counts literals up to each group, with the counts within each."""
        counts = rows.copy()
        counts[:, 1:-2] -= rows[:, :-3]
        return counts

    def original(self, point: Sequence[int]) -> list[int]:
        """A point in the unknowns of the separation program."""
        return [*self.program.drops(point[:-2]), *point[-2:]]

    def relations(self) -> np.ndarray:
        """The rows that relate the unknowns to each other, and stand for no point."""
        units = np.eye(self.size + 2, dtype=np.int64)
        descending = units[: self.size - 1] - units[1 : self.size]
        within_one = [units[run[-1]] - units[run[0]] + units[-1] for run in self.runs if self._is_even and len(run) > 1]
        return np.vstack([descending, *within_one]) if within_one else descending

    def weights(self, unknowns: Sequence[int]) -> list[int]:
        """The weights, as the separation program takes them, that these values of the unknowns stand for."""
        return list(unknowns[: self.size])

    def point(self, row: Sequence[int]) -> Point:
        """A point with this row."""
        return point_with(row, self.program.ranking)

    def coefficients(self, form: Sequence[int]) -> tuple[int, ...]:
        """A form, in the weights of the variables and the threshold. A group has the weight of its first literal."""
        ranking, of_quota = self.program.ranking, form[self.size]
        of_weights = [0 if value else -of_quota for value in ranking.active]
        for group, entry in zip(ranking.groups, form):
            of_weights[group[0]] += entry if ranking.active[group[0]] else -entry
        return (*of_weights, of_quota)


class SignedModel:
    """A partial function: the negative and the positive part of the weight of each column, the last column first.

    The literals of each ``symmetric`` class get equal weights. With ``has_ceiling``, a last unknown bounds all weights.
    The attributes and methods mean what those of :class:`RankedModel` do.
    """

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
        threshold = point[self.size] - sum(point[: self.size : 2])
        return [*self.weights(point), threshold, point[-1]]

    def relations(self) -> np.ndarray:
        links = [link for members in self.symmetric for link in pairwise([*members, members[0]])]
        descending = np.zeros((len(links), len(self.program.columns) + 2), np.int64)
        for row, ((i, first_is_on), (j, second_is_on)) in zip(descending, links):  # round a circle, so all are equal
            row[i], row[j] = 2 * first_is_on - 1, 1 - 2 * second_is_on
        capped = -np.eye(self.size * self._has_ceiling, len(self.cost) + 1, dtype=np.int64)
        capped[:, -2] = 1
        return np.concatenate((self.translated(descending), capped))

    def weights(self, unknowns: Sequence[int]) -> list[int]:
        negative, positive = unknowns[: self.size : 2], unknowns[1 : self.size : 2]
        return list(map(sub, positive, negative))[::-1]

    def point(self, row: Sequence[int]) -> Point:
        return self.program.completed([abs(entry) for entry in row[self.size - 1 :: -2]])

    def coefficients(self, form: Sequence[int]) -> tuple[int, ...]:
        return (*self.program.all_weights(form[self.size - 1 :: -2]), form[self.size])


Model: TypeAlias = RankedModel | SignedModel


def confirmed_threshold(model: Model, unknowns: Sequence[int]) -> int:
    """The least threshold for the weights of a solution, from a test on the function that bypasses the search."""
    threshold = model.program.least_threshold(model.weights(unknowns))
    assert threshold is not None, "the weights of a solution do not realize the function"
    return threshold


def confirmed_element(model: Model, unknowns: Sequence[int]) -> ThresholdElement:
    """The element with the weights of a solution, and with that threshold."""
    return model.program.assembled(model.weights(unknowns), confirmed_threshold(model, unknowns))
