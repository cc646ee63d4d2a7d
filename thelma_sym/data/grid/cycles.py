"""The directed graph of a grid: an arc from row to column for a positive box, and back for a negative one.

Weights exist exactly when it has no cycle, and the heights of the nodes in a topological order are such weights.
"""

from __future__ import annotations

from itertools import pairwise

import numpy as np


class Digraph:
    """A bipartite graph, given by the tails and the heads of its arcs and the least height of each node.

    Kahn's topological sort at once removes the nodes that no cycle leads to, and gives them their least ``heights``.
    """

    def __init__(self, tails: np.ndarray, heads: np.ndarray, lowest: np.ndarray) -> None:
        ends = np.append(0, np.bincount(tails, minlength=len(lowest)).cumsum()).tolist()
        in_order = heads[np.argsort(tails, kind="stable")]
        self._successors = [in_order[start:end] for start, end in pairwise(ends)]
        #: The number of arcs into each node. It is positive exactly while the node is in the graph.
        self.degrees, self.heights = np.bincount(heads, minlength=len(lowest)), lowest.copy()
        self._remove(np.unique(tails[self.degrees[tails] == 0]).tolist())

    def _remove(self, nodes: list[int]) -> None:
        """Remove these nodes, and then every node that no arc enters any more."""
        self.degrees[nodes] = 0
        for node in nodes:
            above = self._successors[node]
            self.heights[above] = np.maximum(self.heights[above], self.heights[node] + 1)
            self.degrees[above] -= 1
            nodes += above[self.degrees[above] == 0].tolist()

    def shortest_cycle(self) -> list[int]:
        """A shortest cycle, from its lowest node, or an empty list. This uses up the graph.

        A breadth-first search from a node finds the shortest cycle through it, and then the node can go.
        """
        best: list[int] = []
        for start in np.flatnonzero(self.degrees).tolist():
            if len(best) != 4 and self.degrees[start] > 0:  # no cycle is shorter than 4
                best = self._cycle_through(start, len(best) - 2 if best else len(self.degrees)) or best
                self._remove([start])
        return best

    def _cycle_through(self, start: int, longest: int) -> list[int]:
        layers, is_unseen = [[start]], self.degrees > 0
        while is_unseen[start]:
            if not layers[-1] or len(layers) > longest:
                return []
            layers.append([])
            for node in layers[-2]:
                new = self._successors[node][is_unseen[self._successors[node]]]
                is_unseen[new] = False
                layers[-1] += new.tolist()
        backwards = [start]
        for layer in reversed(layers[:-1]):
            backwards.append(min(node for node in layer if backwards[-1] in self._successors[node]))
        return backwards[:0:-1]
