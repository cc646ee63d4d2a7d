"""Networks with a threshold element on top, by peeling (the sequential learning of Marchand, Golea and Ruján, 1990).

Cut off a half-space in which all the remaining points have one value, then another, until the rest have one value too.
The first half-space that holds a point tells its value, so weights that let each override the later ones make the top.
A symmetric function depends only on how many literals are on. It gets an element for each count at which it changes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import cycle

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.budget import Budget
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.network import Network
from thelma_sym.core.partial import PartialFunction
from thelma_sym.realization.decision import realize
from thelma_sym.synthesis.exchanges import Exchanges
from thelma_sym.synthesis.half_spaces import grown, with_small_weights
from thelma_sym.synthesis.operands import written_network
from thelma_sym.synthesis.or_search import FIRST_WORK, WORK
from thelma_sym.synthesis.problem import Classes, Problem, element_of, single_literals
from thelma_sym.synthesis.reduction import coordinates, has_table, profiles
from thelma_sym.synthesis.training import fitted

#: The most points or profiles that are peeled.
MAX_POINTS = 1 << 14
#: Further tries get at most this many steps for each point, so that small functions are answered at once.
_WORK_PER_POINT = 8000
#: With up to this many hidden elements, the top comes from a linear program.
_MAX_PRUNED = 40


def networks_without_search(f: Function, symmetry: Callable[[], Classes]) -> list[Network]:
    """The networks that need no search: that of a symmetric function, and the one that f is written as."""
    networks = []
    if len(classes := symmetry()) == 1 and (found := profiles(f, classes)):
        counts = (found[0] | found[1]).nonzero()[0].tolist()
        values = found[0][counts].astype(int).tolist()
        changes = [i for i in range(1, len(values)) if values[i] != values[i - 1]]
        hidden = [element_of(f.names, classes, [1], counts[i]) for i in changes]
        networks.append(Network(hidden, ThresholdElement([values[i] - values[i - 1] for i in changes], 1 - values[0])))
    if isinstance(f, BooleanFunction) and (written := written_network(f)):
        networks.append(written)
    return networks


def peeled_networks(
    f: Function, classes: Classes, bound: int, effort: float, seed: int, budget: Budget
) -> list[Network]:
    """Networks from peeling the profiles and then the points, the best first. It stops at ``bound`` elements."""
    networks: list[Network] = []
    has_symmetry = len(classes) < f.arity
    for choice in [classes, single_literals(f.arity)] if has_symmetry else [single_literals(f.arity)]:
        if f.is_sparse and len(choice) == f.arity:
            matrix, values = f.listed
        elif (found := profiles(f, choice)) and np.count_nonzero(is_defined := found[0] | found[1]) <= MAX_POINTS:
            matrix, values = coordinates(is_defined), found[0][is_defined]
        else:
            continue
        if len(values) > MAX_POINTS or any(len(network.elements) <= bound for network in networks):
            continue
        peeling = _Peeling(f, choice, matrix, values, np.random.default_rng(seed), budget)
        with budget.allowing(FIRST_WORK * max(1, effort)):
            peeling.peel(1)
        with budget.allowing(min(WORK, _WORK_PER_POINT * len(values)) * effort):
            seed_counts = cycle((2, 4, 8))
            while peeling.best and len(peeling.best.elements) > bound:
                peeling.peel(next(seed_counts))
        networks += [peeling.best] if peeling.best else []
    return sorted(networks, key=_cost)


class _Peeling:
    """Repeated peelings of some points or profiles, with their values. ``best`` is the smallest network so far."""

    def __init__(
        self,
        f: Function,
        classes: Classes,
        matrix: np.ndarray,
        values: np.ndarray,
        rng: np.random.Generator,
        budget: Budget,
    ) -> None:
        self.names, self.classes, self.matrix, self.values = f.names, classes, matrix, values
        self.is_table, self.rng, self.budget = has_table(f) and len(classes) == f.arity, rng, budget
        self.best: Network | None = None

    def peel(self, seed_count: int) -> None:
        """Make one network. Each cut is the half-space that takes the largest share of the points of its value."""
        left, hidden, sides, fired = np.ones(len(self.values), bool), [], [], []
        while self.values[left].any() and not self.values[left].all():
            cuts = [(value, *cut) for value in (True, False) for cut in self._cuts(left, value, seed_count)]
            value, problem, covered = max(cuts, key=lambda cut: cut[2].mean())
            half_space = with_small_weights(problem, covered)
            hidden.append(problem.element(half_space))
            sides.append(value)
            fired.append(problem.sums_at(self.matrix, half_space.weights) >= half_space.threshold)
            left &= ~fired[-1]
        outputs = np.array(fired).T
        self._keep(hidden, _overriding(outputs, self.values, sides, bool(self.values[left].any())))
        if self.best and len(hidden) <= min(_MAX_PRUNED, len(self.best.elements) + 2):
            self._prune(hidden, outputs)

    def _cuts(self, left: np.ndarray, value: bool, seed_count: int) -> Iterator[tuple[Problem, np.ndarray]]:
        """Sets of the remaining points with this value that a half-space cuts off, each grown from a seed."""
        own, others = self.matrix[left & (self.values == value)], self.matrix[left & (self.values != value)]
        n, everyone = len(self.classes), np.ones(len(own), bool)
        exchanges = Exchanges(tables.from_rows(points.to_rows(others), n), n, self.budget) if self.is_table else None
        problem = Problem(self.names, self.classes, dict.fromkeys(range(n), 0), own, others, self.budget, exchanges)
        self.budget.charge(100 + self.matrix.size // 50)
        # The points farthest from the other side are the likeliest to lie in a large half-space.
        remoteness = ((own - others.mean(axis=0)) ** 2).sum(axis=1) / (1 + problem.isolation * self.is_table) ** 2
        chosen = np.argsort(-remoteness * (1 + self.rng.random(len(own))), kind="stable")[:seed_count].tolist()
        if self.values[left][-1] == value and problem.largest_class > 1:
            chosen.append(len(own) - 1)  # the last profile is a vertex of the hull, so some half-space always exists
        for seed in chosen:
            order = np.argsort(problem.distances(seed) + 2 * self.rng.random(len(own)), kind="stable")
            found = (
                fitted(problem, seed, everyone)
                if problem.is_high_dimensional
                else grown(problem, seed, order, everyone)
            )
            if found:
                yield problem, found.covered

    def _prune(self, hidden: list[ThresholdElement], outputs: np.ndarray) -> None:
        """Take the top from a linear program, without each hidden element that it can do without."""
        kept = list(range(len(hidden)))
        for dropped in (None, *kept):
            trial = [i for i in kept if i != dropped]
            self.budget.charge(50 + len(outputs) // 2)
            true, false = outputs[self.values][:, trial], outputs[~self.values][:, trial]
            if np.intersect1d(points.keys(true), points.keys(false)).size:
                continue
            self.budget.charge(300 + 20 * len(trial) ** 2)
            if isinstance(top := realize(PartialFunction.from_points(true, false)), ThresholdElement):
                kept = trial
                self._keep([hidden[i] for i in kept], top)

    def _keep(self, hidden: list[ThresholdElement], top: ThresholdElement) -> None:
        weights, threshold = top.integers
        network = Network([e for e, weight in zip(hidden, weights) if weight], ([w for w in weights if w], threshold))
        self.best = min(self.best or network, network, key=_cost)


def _cost(network: Network) -> tuple[int, int]:
    weights = (weight for element in (*network.elements, network.output_element) for weight in element.integers[0])
    return len(network.elements), sum(map(abs, weights))


def _overriding(outputs: np.ndarray, values: np.ndarray, sides: list[bool], rest: bool) -> ThresholdElement:
    """The top in which each weight is just large enough for the points that its element is the first to hold."""
    first = np.where(outputs.any(axis=1), outputs.argmax(axis=1), len(sides))
    weights, threshold, sums = [0] * len(sides), 1 - rest, np.zeros(len(values), object)
    for i in reversed(range(len(sides))):
        own = sums[first == i]
        weights[i] = max(0, threshold - own.min()) if sides[i] else min(0, threshold - 1 - own.max())
        sums[outputs[:, i]] += weights[i]
    return ThresholdElement(weights, threshold)
