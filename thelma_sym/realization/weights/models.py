"""Separation programs restated in the unknowns that are to be minimized.

The exact simplex method returns the lexicographically least optimum. So the order of the unknowns here is the
tie-break of :func:`minimal_element`. The weights come first. Then comes the *quota*, which is the threshold once every
variable of negative weight is negated, so that no unknown is negative.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from itertools import accumulate, groupby
from operator import sub

import numpy as np

from thelma_sym._backend.lp.simplex import Combination
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.posing import pose
from thelma_sym.realization.programs.points import SignedProgram
from thelma_sym.realization.programs.regular import OrderedProgram
from thelma_sym.realization.programs.separation import Program
from thelma_sym.realization.solver import solve
from thelma_sym.realization.weights.symmetry import Kind, kinds_of


class Model(Program):
    """A program in the unknowns (weights, quota, perhaps a ceiling on the weights). Its cost is the sum of |w|."""

    #: How many of the unknowns are weights. This is also the position of the quota.
    size: int
    #: The position of an unknown that no weight exceeds.
    ceiling: int

    def __init__(self, program: Program, cost: list[int]) -> None:
        self.program, self.cost = program, cost
        self.names, self.largest, self.is_explicit = program.names, program.largest, program.is_explicit

    @abstractmethod
    def translated(self, rows: np.ndarray) -> np.ndarray:
        """Rows of the underlying program, in these unknowns."""

    @abstractmethod
    def lifted(self, point: Sequence[int]) -> list[int]:
        """A candidate in the unknowns of the underlying program."""

    @abstractmethod
    def frame(self) -> np.ndarray:
        """The rows that relate the unknowns to each other and stand for no point."""

    @abstractmethod
    def assembled(self, unknowns: Sequence[int]) -> ThresholdElement:
        """The element that these values of the unknowns stand for."""

    def groups(self) -> list[range]:
        """The runs of weights that descend here, and may stand in any order in an element."""
        return [range(i, i + 1) for i in range(self.size)]

    def first_rows(self) -> np.ndarray:
        return np.concatenate((self.frame(), self.translated(self.program.first_rows())))

    def wrong(self, point: Sequence[int]) -> np.ndarray:
        return self.translated(self.program.wrong(self.lifted(point)))

    def weights(self, unknowns: Sequence[int]) -> list[int]:
        return self.program.weights(self.lifted([*unknowns, 1])[:-1])

    def element(self, weights: Sequence[int]) -> ThresholdElement | None:
        return self.program.element(weights)

    def at_most(self, lesser: Sequence[int], greater: Sequence[int], gap: int = 0) -> np.ndarray:
        """The rows that keep each unknown in ``lesser`` at most ``gap`` above its partner in ``greater``."""
        rows, lines = np.zeros((len(lesser), len(self.cost) + 1), np.int64), np.arange(len(lesser))
        rows[lines, lesser], rows[lines, greater], rows[:, -1] = -1, 1, gap
        return rows


class RankedModel(Model):
    """A total function: the weight of each group of literals, from the strongest down."""

    program: OrderedProgram

    def __init__(self, program: OrderedProgram) -> None:
        ends = program.ranking.ends
        super().__init__(program, [*map(sub, ends, [0, *ends]), 0])
        self.size, self.ceiling = len(ends), 0

    def translated(self, rows: np.ndarray) -> np.ndarray:
        counts = rows.copy()
        counts[:, 1:-2] -= rows[:, :-3]
        return counts

    def lifted(self, point: Sequence[int]) -> list[int]:
        return [*self.program.drops(point[:-2]), *point[-2:]]

    def frame(self) -> np.ndarray:
        shape = self.size - 1, self.size + 2
        return np.eye(*shape, 0, np.int64) - np.eye(*shape, 1, np.int64)

    def assembled(self, unknowns: Sequence[int]) -> ThresholdElement:
        return self.program.assembled(unknowns[: self.size], unknowns[self.size])

    def obstruction(self, refutation: Combination) -> Obstruction:
        """The rows that order the weights say no more than the signs of the underlying unknowns, and drop out."""
        kept = [([*accumulate(row[:-2]), *row[-2:]], times) for row, times in refutation if row[-2]]
        return self.program.obstruction(kept)

    def groups(self) -> list[range]:
        runs = [list(run) for _, run in groupby(range(self.size), self.program.ranking.strengths.__getitem__)]
        return [range(run[0], run[-1] + 1) for run in runs]


class SignedModel(Model):
    """A partial function: the negative and the positive part of the weight of each kind of column, the last first."""

    program: SignedProgram

    def __init__(self, program: SignedProgram, kinds: list[Kind], capped: bool = False) -> None:
        super().__init__(program, [len(kind) for kind in kinds for _ in "-+"] + [0] * (1 + capped))
        self.size, self.capped = 2 * len(kinds), capped
        self.ceiling = self.size + 1
        self.largest = max(map(len, kinds))
        self._columns, self._opposed = np.array([member for kind in kinds for member in kind]).T
        self._starts = np.cumsum([0, *map(len, kinds)])[:-1]
        #: For each column of the program, the unknown that is the positive part of its weight.
        self._positive = [0] * len(program.columns)
        for index, kind in enumerate(kinds):
            for column, opposed in kind:
                self._positive[column] = 2 * index + 1 - opposed

    def translated(self, rows: np.ndarray) -> np.ndarray:
        side = rows[:, -2:-1]  # 1 for a true point, -1 for a false one
        ones = np.add.reduceat(abs(rows[:, self._columns]) ^ self._opposed, self._starts, axis=1)
        counts = np.zeros((len(rows), len(self.cost) + 1), np.int64)
        counts[:, : self.size : 2] = (np.array(self.cost[: self.size : 2]) - ones) * side
        counts[:, 1 : self.size : 2] = ones * side
        counts[:, self.size], counts[:, -1] = -side[:, 0], rows[:, -1]
        return counts

    def lifted(self, point: Sequence[int]) -> list[int]:
        plus, minus = [point[i] for i in self._positive], [point[i ^ 1] for i in self._positive]
        return [*plus, *minus, point[self.size], sum(minus), point[-1]]

    def frame(self) -> np.ndarray:
        count = self.size * self.capped
        return self.at_most(range(count), [self.ceiling] * count)

    def assembled(self, unknowns: Sequence[int]) -> ThresholdElement:
        point = self.lifted([*unknowns, 1])
        weights = self.program.spread(self.program.weights(point))
        return ThresholdElement.from_integers(weights, point[-3] - point[-2], self.names)

    def obstruction(self, refutation: Combination) -> Obstruction:
        """The obstruction of the underlying program, whose own rows spell out points where merged ones do not."""
        found = solve(self.program)
        assert isinstance(found, Obstruction)
        return found


def model_of(
    f: Function, symmetric: bool = False, capped: bool = False, is_single: bool = False
) -> Model | ThresholdElement | Obstruction:
    """The model of f, or the verdict if that needs none.

    With ``symmetric``, symmetric variables share a weight. With ``capped``, the model has a ceiling. ``is_single`` asks
    for a smaller model that keeps the first rational optimum, and may lose the others.
    """
    if not isinstance(f, BooleanFunction) and f.size == 1 << f.arity:
        f = f.completed(0)
    program = pose(
        f, (symmetric or is_single) if isinstance(f, BooleanFunction) else is_single and not (symmetric or capped)
    )
    if not isinstance(program, Program):
        return program
    if isinstance(program, OrderedProgram):
        return RankedModel(program)
    assert isinstance(program, SignedProgram)
    kinds = kinds_of(program.f) if symmetric else [[(i, 0)] for i in reversed(range(len(program.columns)))]
    return SignedModel(program, kinds, capped)
