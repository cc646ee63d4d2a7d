"""The directed graph of a grid: an arc from row to column for a positive box, and back for a negative one.

Weights exist exactly when it has no cycle, and the heights of the nodes in a topological order are such weights.
"""

from __future__ import annotations

from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

import numpy as np

#: A graph of at most so many nodes, with at least so many arcs for each, is searched on its adjacency matrix. On a full
#: grid of 1,000 by 1,000 that is 10 times as fast.
_MATRIX_NODES, _MATRIX_DEGREE = 8192, 16


class Digraph:
    """A bipartite graph on the nodes from 0 to ``size - 1``, given by the tails and the heads of its arcs."""

    def __init__(self, size: int, tails: np.ndarray, heads: np.ndarray) -> None:
        self._size, self._tails, self._heads = size, tails, heads
        self._predecessors = _neighbours(size, heads, tails)

    @cached_property
    def _successors(self) -> list[set[int]]:
        return _neighbours(self._size, self._tails, self._heads)

    @cached_property
    def _matrix(self) -> np.ndarray:
        matrix = np.zeros((self._size, self._size), bool)
        matrix[self._tails, self._heads] = True
        return matrix

    def heights(self, lowest: list[int]) -> list[int] | None:
        """The least heights, from ``lowest`` up, that rise along every arc; or None if there is a cycle."""
        heights = list(lowest)
        try:
            for node in TopologicalSorter(dict(enumerate(self._predecessors))).static_order():
                if below := self._predecessors[node]:
                    heights[node] = 1 + max(map(heights.__getitem__, below))
        except CycleError:
            return None
        return heights

    def shortest_cycle(self) -> list[int]:
        """A shortest cycle, from its lowest node, or an empty list. This uses up the graph.

        A breadth-first search from a node finds the shortest cycle through it, and then the node can go.
        """
        best: list[int] = []
        self._remove([node for node in range(self._size) if not self._predecessors[node]])
        for start in range(self._size):
            if len(best) != 4 and self._predecessors[start]:  # no cycle is shorter than 4
                best = self._cycle_through(start, len(best) - 2 if best else self._size) or best
                self._predecessors[start].clear()
                self._remove([start])
        return best

    def _remove(self, nodes: list[int]) -> None:
        """Remove these nodes, which no arc enters, and then every node that no arc enters any more."""
        for node in nodes:
            for other in self._successors[node]:
                if node in self._predecessors[other]:
                    self._predecessors[other].remove(node)
                    if not self._predecessors[other]:
                        nodes.append(other)

    def _cycle_through(self, start: int, longest: int) -> list[int]:
        layers, seen = [{start}], {start}
        while layers[-1].isdisjoint(self._predecessors[start]):
            if not layers[-1] or len(layers) == longest:
                return []
            layers.append({node for node in self._reached(layers[-1]) - seen if self._predecessors[node]})
            seen |= layers[-1]
        backwards = [start]
        for layer in reversed(layers[1:]):
            backwards.append(min(layer & self._predecessors[backwards[-1]]))
        return [start, *reversed(backwards[1:])]

    def _reached(self, layer: set[int]) -> set[int]:
        if self._size <= min(_MATRIX_NODES, len(self._tails) / _MATRIX_DEGREE):
            return set(np.flatnonzero(self._matrix[list(layer)].any(axis=0)).tolist())
        return set().union(*(self._successors[node] for node in layer))


def _neighbours(size: int, nodes: np.ndarray, others: np.ndarray) -> list[set[int]]:
    """For each node, the others that stand beside it in the two arrays."""
    ends = np.append(0, np.bincount(nodes, minlength=size).cumsum()).tolist()
    in_order = others[np.argsort(nodes, kind="stable")].tolist()
    return [set(in_order[start:end]) for start, end in pairwise(ends)]
