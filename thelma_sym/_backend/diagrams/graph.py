"""A finished diagram as arrays, for the arithmetic on it: shortest paths, symmetric levels and counting."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from thelma_sym._backend.diagrams.manager import require_nodes
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.subset_counts import binomials

if TYPE_CHECKING:
    from flint import fmpz_poly
    from oxidd.bdd import BDDFunction

#: A shortest path comes with at most this many variants. Each is a row for a linear program.
_VARIANTS = 256


class Graph:
    """Nodes are numbered level by level from the root, and the false and the true leaf come last, at level n."""

    def __init__(self, root: BDDFunction, n: int) -> None:
        nodes = list(dict.fromkeys((root.manager.false(), root.manager.true(), root)))
        number = {node: index for index, node in enumerate(nodes)}
        edges, levels = [0, 0, 1, 1], [n, n]
        while len(levels) < len(nodes):
            node = nodes[len(levels)]
            levels.append(node.node_level() or 0)
            for child in reversed(node.cofactors() or ()):
                edges.append(index := number.setdefault(child, len(nodes)))
                if index == len(nodes):
                    nodes.append(child)
        order = np.argsort(levels, kind="stable")
        renumbered = np.argsort(order)
        self.n, self.root = n, int(renumbered[number[root]])
        self.levels = np.array(levels)[order]
        self.low, self.high = renumbered[np.array(edges).reshape(-1, 2)[order].T.copy()]
        self.spans = [slice(*ends) for ends in pairwise(np.searchsorted(self.levels, range(n + 1)).tolist())]

    def lightest(self, weights: Sequence[int], value: int, variants: bool = False) -> tuple[int, np.ndarray] | None:
        """The least ``w.x`` among the points with this value, and a matrix of such points whose first row attains it.

        With ``variants``, further rows each take the other branch at one level, and are the lightest from there on.
        Each variable costs nothing at its better value, so the levels that a path skips need no care.
        """
        unreachable = sum(map(abs, weights)) + 1
        distance = np.zeros(len(self.levels), integer_type(2 * unreachable))  # from each node to the leaf of the value
        distance[-1 - value] = unreachable
        takes_high = np.zeros(len(self.levels), bool)
        for span, weight in zip(self.spans[::-1], weights[::-1]):
            low, high = distance[self.low[span]] + max(-weight, 0), distance[self.high[span]] + max(weight, 0)
            takes_high[span] = high < low
            distance[span] = np.minimum(low, high)
        if distance[self.root] >= unreachable:
            return None
        stride = self.n // _VARIANTS + 1
        paths = 1 + len(range(0, self.n, stride)) if variants else 1
        at = np.full(paths, self.root)  # the node that each path has reached
        found = np.empty((self.n, paths), bool)
        for level, weight in enumerate(weights):
            here = self.levels[at] == level
            found[level] = np.where(here, takes_high[at], weight < 0)
            if variants and level % stride == 0:
                found[level, level // stride + 1] ^= True
            at = np.where(here, np.where(found[level], self.high[at], self.low[at]), at)
        least = int(distance[self.root]) + sum(weight for weight in weights if weight < 0)
        return least, found.T[at == len(self.levels) - 2 + value].view(np.uint8)

    def require_few_pairs(self, other: Graph, limit: int | None) -> None:
        """Refuse to combine two diagrams if points reach too many pairs of their inner nodes, which is the work."""
        # A pair is coded as the two halves of 64 bits, and waits at the level of its higher node.
        waiting: list[list[np.ndarray]] = [[] for _ in range(self.n)]
        own, theirs, total = np.array([self.root]), np.array([other.root]), 0
        for level in range(self.n):
            inner = np.maximum(self.levels[own], other.levels[theirs]) < self.n
            codes, tops = ((own << 32) | theirs)[inner], np.minimum(self.levels[own], other.levels[theirs])[inner]
            for top in np.bincount(tops).nonzero()[0]:
                waiting[top].append(codes[tops == top])
            codes = np.sort(np.concatenate([codes[:0], *waiting[level]]))
            codes, waiting[level] = codes[np.diff(codes, prepend=-1) > 0], []
            total += len(codes)
            require_nodes(total, limit)
            own, theirs = self._successors(codes >> 32, level), other._successors(codes & 0xFFFFFFFF, level)

    def _successors(self, nodes: np.ndarray, level: int) -> np.ndarray:
        return np.where(self.levels[nodes] == level, (self.low[nodes], self.high[nodes]), nodes).ravel()

    @cached_property
    def runs(self) -> list[range]:
        """The levels, cut into runs of neighbours that are symmetric.

        Two neighbours are if every way to the lower one passes the upper one, and 01 and 10 lead to the same node.
        """
        levels, low, high = self.levels, self.low, self.high
        after_01 = np.where(levels[low] == levels + 1, high[low], low)
        after_10 = np.where(levels[high] == levels + 1, low[high], high)
        cuts = [[0, self.n, levels[self.root]], levels[after_01 != after_10] + 1]
        cuts += [levels[child][levels[child] > levels + 1] for child in (low, high)]  # where an edge skips a level
        return [range(*ends) for ends in pairwise(np.unique(np.concatenate(cuts)).tolist())]

    def swing_sums(self, y: int | fmpz_poly) -> tuple[Any, list[Any]]:
        """With a point x counting ``y**|x|``: the sum of f, and for each level that of f(x + e) - f(x).

        ``y`` is 1, or the generator of a polynomial ring. A run of symmetric levels is crossed in one step, by its
        number of ones.
        """
        steps: list[np.ndarray] = []  # for each run: from each node above it, the node below it for each number of ones
        nodes, total = np.array([self.root]), 0
        for run in self.runs:
            at = np.repeat(nodes[:, None], len(run) + 1, axis=1)
            for passed, level in enumerate(run):
                following = np.where(np.arange(len(run) + 1) > passed, self.high[at], self.low[at])
                at = np.where(self.levels[at] == level, following, at)
            nodes, indices = np.unique(at, return_inverse=True)
            steps.append(indices.reshape(at.shape))
            total += len(at)
            # Each node keeps a count of up to n bits, or a polynomial of such counts. They may take about 1 GB.
            require_nodes(max(total // 4, total * self.n // 4000))
        # Going up, count the true endings below each node. Going down, count the beginnings above it, and multiply.
        below = [_objects([y**0 * int(node == len(self.levels) - 1) for node in nodes])]
        for step in steps[::-1]:
            below.append(below[-1][step].dot(_objects(binomials(step.shape[1] - 1, y))))
        whole, above, found = below.pop()[0], _objects([y**0]), []
        for run, step in zip(self.runs, steps):
            values = below.pop()
            gains = above.dot(np.diff(values[step], axis=1))  # of one more 1 in the run, by the number of other ones
            found += [gains.dot(_objects(binomials(len(run) - 1, y)))] * len(run)
            arriving = above[:, None] * _objects(binomials(len(run), y))
            above = np.zeros(len(values), object)
            np.add.at(above, step.ravel(), arriving.ravel())
        return whole, found


def _objects(items: Sequence[Any]) -> np.ndarray:
    """An array of these objects. np.array would unpack polynomials, which are sequences."""
    return np.fromiter(items, object, len(items))
