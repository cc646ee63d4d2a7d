"""The directed graph of a grid: an arc from row to column for a positive box, and back for a negative one.

Weights exist exactly when it has no cycle. Kahn's topological sort decides that in linear time, and what it leaves
contains every cycle.
"""

from __future__ import annotations

from itertools import pairwise

import numpy as np

_DENSE = 16  # arcs a node, from which a breadth-first step is quicker on packed rows
_MAX_PACKED = 1 << 15  # nodes


class Digraph:
    """Nodes numbered from 0, from which those that lie on no cycle, and behind none, have been removed."""

    def __init__(self, size: int, tails: np.ndarray, heads: np.ndarray) -> None:
        self._size, self._arcs = size, (tails, heads)
        ends = np.append(0, np.bincount(tails, minlength=size).cumsum()).tolist()
        targets = heads[np.argsort(tails.astype(np.min_scalar_type(size)), kind="stable")].tolist()
        self._successors = [targets[start:stop] for start, stop in pairwise(ends)]
        self._entering = np.bincount(heads, minlength=size).tolist()
        self._packed: np.ndarray | None = None
        #: The removed nodes, each after all that have an arc to it.
        self.order = self._remove([node for node, count in enumerate(self._entering) if not count])

    def _remove(self, nodes: list[int]) -> list[int]:
        """Remove these nodes, and then all that no arc enters. A node is present while its count is positive."""
        entering = self._entering
        for node in nodes:
            for other in self._successors[node]:
                entering[other] -= 1
                if not entering[other]:
                    nodes.append(other)
        return nodes

    def heights(self, lowest: list[int]) -> list[int]:
        """The least heights, from ``lowest`` up, that rise along every arc. The graph must have no cycle."""
        heights = list(lowest)
        for node in self.order:
            above = heights[node] + 1
            for other in self._successors[node]:
                if heights[other] < above:
                    heights[other] = above
        return heights

    def shortest_cycle(self, count: int) -> list[int]:
        """A shortest cycle, which starts at one of the first ``count`` nodes; none is shorter than 4.

        A breadth-first search from a node finds the shortest cycle through it, and then the node can go.
        """
        best: list[int] = []
        for start in range(count):
            if self._entering[start] > 0:
                best = self._cycle_through(start, len(best) - 2 if best else self._size) or best
                if len(best) == 4:
                    break
                self._entering[start] = 0
                self._remove([start])
        return best

    def _cycle_through(self, start: int, limit: int) -> list[int]:
        layers, seen, entering = [[start]], {start}, self._entering
        while layers[-1] and len(layers) <= limit:
            reached = self._reached(layers[-1])
            if start in reached:
                cycle = [start]
                for layer in reversed(layers[1:]):
                    cycle.append(next(node for node in layer if cycle[-1] in self._successors[node]))
                return [start, *reversed(cycle[1:])]
            layers.append([node for node in reached if node not in seen and entering[node] > 0])
            seen.update(layers[-1])
        return []

    def _reached(self, layer: list[int]) -> list[int]:
        tails, heads = self._arcs
        if self._size > _MAX_PACKED or len(tails) < _DENSE * self._size:
            return sorted({other for node in layer for other in self._successors[node]})
        if self._packed is None:
            self._packed = np.zeros((self._size, self._size // 8 + 1), np.uint8)
            np.add.at(self._packed.ravel(), tails * self._packed.shape[1] + heads // 8, (128 >> heads % 8).astype("u1"))
        return np.unpackbits(np.bitwise_or.reduce(self._packed[layer])).nonzero()[0].tolist()
