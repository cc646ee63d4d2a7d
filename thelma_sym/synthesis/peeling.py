"""Networks with a threshold element on top, by peeling (the sequential learning of Marchand, Golea and Ruján, 1990).

Cut off a half-space in which all the remaining points have one value, then another, until the rest have one value too.
The first half-space that holds a point tells its value, so weights that let each override the later ones make the top.
A function of one count is peeled one run of equal values at a time: it gets an element for each change of value.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym.core.coercion import Function, as_partial
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.network import Network
from thelma_sym.core.partial import PartialFunction
from thelma_sym.realization.decision import realize
from thelma_sym.synthesis import grids
from thelma_sym.synthesis.budget import FIRST, WORK, Budget
from thelma_sym.synthesis.covering import grown
from thelma_sym.synthesis.fitting import fitted
from thelma_sym.synthesis.piece import Piece
from thelma_sym.synthesis.problem import Kind, Problem, element_of
from thelma_sym.synthesis.trades import Trades

MAX_POINTS = 1 << 14
_WORK_A_POINT = 8000
_PRUNED = 40  # hidden elements, up to which the top comes from a linear program


def stepped(f: Function, kinds: Sequence[Kind]) -> Network | None:
    """For a symmetric function: an element at each change of value, with the weights 1 and -1 in turn on top."""
    if len(kinds) != 1 or (grid := grids.grid_of(f, kinds)) is None:
        return None
    counts = (grid.values >= 0).nonzero()[0]
    values = grid.values[counts].tolist()
    changes = [i for i in range(1, len(values)) if values[i] != values[i - 1]]
    hidden = [element_of(f.names, kinds, [1], int(counts[i])) for i in changes]
    return Network(hidden, ThresholdElement([values[i] - values[i - 1] for i in changes], 1 - values[0]))


class Peeling:
    """Repeated peelings of the defined points of a function, or of its grid. ``best`` is the smallest network."""

    def __init__(self, f: Function, kinds: Sequence[Kind], matrix: np.ndarray, values: np.ndarray) -> None:
        self.names, self.kinds, self.matrix, self.values = f.names, kinds, matrix, values
        self.has_trades = grids.has_table(f) and kinds == grids.singles(f.arity)
        self.best: Network | None = None
        self.budget, self._noise = Budget(), np.random.RandomState(0)

    @classmethod
    def of(cls, f: Function, kinds: Sequence[Kind]) -> Peeling | None:
        """The peeling on these kinds of symmetric literals, unless there are too many points."""
        if isinstance(f, PartialFunction) and not grids.has_table(f):
            return cls(f, kinds, *as_partial(f).listed) if f.size <= MAX_POINTS else None
        if (grid := grids.grid_of(f, kinds)) is None or np.count_nonzero(defined := grid.values >= 0) > MAX_POINTS:
            return None
        return cls(f, kinds, grid.cells(defined), grid.values[defined] == 1)

    def search(self, bound: int, effort: float) -> Iterator[None]:
        """Peel once quickly, and then with more care until the bound is met or the work is spent."""
        with self.budget.allowing(FIRST * WORK * max(1, effort)):
            yield from self._attempt(1)
        # The work for a further try grows with the function, so small ones are answered at once.
        with self.budget.allowing(min(WORK, _WORK_A_POINT * len(self.values)) * effort):
            for seeds in cycle((2, 4, 8)):
                if self.best is None or len(self.best.elements) <= bound:
                    return
                yield from self._attempt(seeds)

    def _attempt(self, seeds: int) -> Iterator[None]:
        """Peel once, each time by the largest of the half-spaces from so many seeds on each side."""
        left, cuts, fired = np.ones(len(self.values), bool), [], []
        while self.values[left].any() and not self.values[left].all():
            yield
            options = [option for value in (True, False) for option in self._options(left, value, seeds)]
            _, value, problem, covered = max(options, key=lambda option: option[0])
            weights, threshold, _ = Piece(problem, covered).lightest()
            cuts.append((value, problem.element(weights, threshold)))
            fired.append(problem.sums_at(self.matrix, weights) >= threshold)
            left &= ~fired[-1]
        hidden, outputs = [element for _, element in cuts], np.array(fired).T
        top = _overriding(outputs, self.values, [value for value, _ in cuts], bool(self.values[left].any()))
        self._keep(hidden, top)
        if len(hidden) <= _PRUNED and self.best and len(hidden) <= len(self.best.elements) + 2:
            yield from self._prune(hidden, outputs)

    def _options(self, left: np.ndarray, value: bool, seeds: int) -> Iterator[tuple[float, bool, Problem, np.ndarray]]:
        needed, barred = self.matrix[left & (self.values == value)], self.matrix[left & (self.values != value)]
        n = len(self.kinds)
        trades = Trades(tables.from_rows(points.to_rows(barred), n), n) if self.has_trades else None
        problem = Problem(self.names, self.kinds, [(1, -1)] * n, needed, barred, self.budget, trades)
        self.budget.charge(100 + self.matrix.size // 50)
        # The points farthest from the barred ones are the likeliest to lie in a large half-space.
        away = ((needed * len(barred) - barred.sum(axis=0)).astype(float) ** 2).sum(axis=1)
        everyone = np.ones(len(needed), bool)
        if trades:
            away = away / (1 + problem.hardness) ** 2
        for seed in np.argsort(-away * (1 + self._noise.random_sample(len(away))), kind="stable")[:seeds].tolist():
            order = np.argsort(problem.distances(seed) + 2 * self._noise.random_sample(len(away)), kind="stable")
            if found := fitted(problem, seed, everyone) if problem.is_wide else grown(problem, seed, order, everyone):
                yield np.count_nonzero(found.covered) / len(needed), value, problem, found.covered
        # The last point in the order of the rows is a vertex of the hull, so some half-space always exists.
        if self.values[left][-1] == value and problem.largest > 1:
            order = np.argsort(problem.distances(len(needed) - 1), kind="stable")
            found = grown(problem, len(needed) - 1, order, everyone)
            assert found is not None
            yield np.count_nonzero(found.covered) / len(needed), value, problem, found.covered

    def _prune(self, hidden: list[ThresholdElement], outputs: np.ndarray) -> Iterator[None]:
        """Take the top from a linear program, without each hidden element that it can do without."""
        kept = list(range(len(hidden)))
        for dropped in (None, *kept):
            yield
            trial = [i for i in kept if i != dropped]
            self.budget.charge(50 + len(outputs) // 2)
            sides = [outputs[self.values == value][:, trial] for value in (True, False)]
            if np.intersect1d(points.keys(sides[0]), points.keys(sides[1])).size:
                continue
            self.budget.charge(300 + 20 * len(trial) ** 2)
            if isinstance(top := realize(PartialFunction.from_points(sides[0], sides[1])), ThresholdElement):
                kept = trial
                self._keep([hidden[i] for i in kept], top)

    def _keep(self, hidden: list[ThresholdElement], top: ThresholdElement) -> None:
        weights, threshold = top.integers
        used = [(element, weight) for element, weight in zip(hidden, weights) if weight]
        network = Network([element for element, _ in used], ([weight for _, weight in used], threshold))
        if self.best is None or _cost(network) < _cost(self.best):
            self.best = network


def _cost(network: Network) -> tuple[int, int]:
    return len(network.elements), sum(
        abs(w) for e in (*network.elements, network.output_element) for w in e.integers[0]
    )


def _overriding(outputs: np.ndarray, values: np.ndarray, sides: list[bool], rest: bool) -> ThresholdElement:
    """The top in which each weight is just large enough for the points that its element is the first to hold."""
    first = np.where(outputs.any(axis=1), outputs.argmax(axis=1), len(sides))
    weights, threshold, sums = [0] * len(sides), 1 - rest, np.zeros(len(values), object)
    for i in reversed(range(len(sides))):
        own = sums[first == i]
        weights[i] = max(0, threshold - own.min()) if sides[i] else min(0, threshold - 1 - own.max())
        sums[outputs[:, i]] += weights[i]
    return ThresholdElement(weights, threshold)
