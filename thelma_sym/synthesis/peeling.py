"""Networks with a threshold element on top, by peeling (the sequential learning of Marchand, Golea and Ruján, 1990).

Cut off a half-space in which all the remaining points have one value, then another, until the rest have one value too.
The first half-space that holds a point tells its value, so weights that let each override the later ones make the top.
A symmetric function depends only on how many literals are on. It gets an element for each count at which it changes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from thelma_sym._backend import points
from thelma_sym._backend.budget import Budget
from thelma_sym.core import BooleanFunction, Network, ThresholdElement
from thelma_sym.core.coercion import Function
from thelma_sym.synthesis.exchanges import Exchanges
from thelma_sym.synthesis.half_spaces import grown, with_small_weights
from thelma_sym.synthesis.operands import written_network
from thelma_sym.synthesis.or_search import FIRST_WORK, WORK
from thelma_sym.synthesis.problem import Classes, Problem, coordinates, element_of, has_table, profiles, single_literals

#: The most points or profiles that are peeled. Each cut takes a pass over all of them.
MAX_POINTS = 1 << 14
#: Further tries get at most this many steps for each point, so that small functions are answered at once.
_WORK_PER_POINT = 8000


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

    def is_settled() -> bool:
        return any(len(network.elements) <= bound for network in networks)

    for choice in [classes, single_literals(f.arity)] if len(classes) < f.arity else [single_literals(f.arity)]:
        if f.is_sparse and len(choice) == f.arity and f.size <= MAX_POINTS:
            matrix, values = f.listed
        elif (found := profiles(f, choice)) and np.count_nonzero(is_defined := found[0] | found[1]) <= MAX_POINTS:
            matrix, values = coordinates(is_defined), found[0][is_defined]
        else:
            continue
        peeling = _Peeling(f, choice, matrix, values, np.random.default_rng(seed), budget)
        with budget.allowing(FIRST_WORK * max(1, effort)):
            networks.append(peeling.network(1))
        with budget.allowing(min(WORK, _WORK_PER_POINT * len(values)) * effort):
            seed_counts = cycle((2, 4, 8))
            while networks and not is_settled():
                networks.append(peeling.network(next(seed_counts)))
        if is_settled():
            break
    return sorted(networks, key=_cost)


@dataclass
class _Peeling:
    """The points or profiles of a function at which it is defined, with their values."""

    f: Function
    classes: Classes
    matrix: np.ndarray
    values: np.ndarray
    rng: np.random.Generator
    budget: Budget

    def network(self, seed_count: int) -> Network:
        """One peeling. Each cut is the half-space that takes the largest share of the points of its value."""
        left, layers = np.ones(len(self.values), bool), []
        while self.values[left].any() and not self.values[left].all():
            cuts = [(value, *cut) for value in (True, False) for cut in self._cuts(left, value, seed_count)]
            value, problem, covered = max(cuts, key=lambda cut: cut[2].mean())
            half_space = with_small_weights(problem, covered)
            fires = points.dot(self.matrix, half_space.weights, problem.largest_class) >= half_space.threshold
            layers.append((problem.element(half_space), value, fires, fires & left))
            left &= ~fires
        threshold = 0 if self.values[left].any() else 1  # so that the points in no cut get their value
        # From the last cut back, each weight is just large enough for the points that its element is the first to hold.
        hidden, weights, sums = [], [], np.zeros(len(left), object)
        for element, value, fires, is_first in reversed(layers):
            own = sums[is_first]
            if weight := max(0, threshold - own.min()) if value else min(0, threshold - 1 - own.max()):
                hidden.append(element)
                weights.append(weight)
                sums[fires] += weight
        return Network(hidden[::-1], (weights[::-1], threshold))

    def _cuts(self, left: np.ndarray, value: bool, seed_count: int) -> Iterator[tuple[Problem, np.ndarray]]:
        """Sets of the remaining points with this value that a half-space cuts off, each grown from a seed."""
        own, others = self.matrix[left & (self.values == value)], self.matrix[left & (self.values != value)]
        n, exchanges = len(self.classes), None
        if is_table := has_table(self.f) and n == self.f.arity:
            exchanges = Exchanges(np.bincount(points.to_rows(others), minlength=1 << n) > 0, n, self.budget)
        problem = Problem(self.f.names, self.classes, dict.fromkeys(range(n), 0), own, others, self.budget, exchanges)
        self.budget.charge(100 + self.matrix.size // 50)
        # The points farthest from the other side are the likeliest to lie in a large half-space.
        remoteness = ((own - others.mean(axis=0)) ** 2).sum(axis=1) / (1 + problem.isolation * is_table) ** 2
        chosen = np.argsort(-remoteness * (1 + self.rng.random(len(own))), kind="stable")[:seed_count].tolist()
        if self.values[left][-1] == value and problem.largest_class > 1:
            chosen.append(len(own) - 1)  # the last profile is a vertex of the hull, so some half-space always exists
        for seed in chosen:
            order = np.argsort(problem.distances(seed) + 2 * self.rng.random(len(own)), kind="stable")
            if found := grown(problem, seed, order, np.ones(len(own), int)):
                yield problem, found.covered


def _cost(network: Network) -> tuple[int, int]:
    weights = (weight for element in (*network.elements, network.output_element) for weight in element.integers[0])
    return len(network.elements), sum(map(abs, weights))
