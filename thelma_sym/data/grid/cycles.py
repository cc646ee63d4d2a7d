"""The directed graph of a grid: an arc from row to column for a positive box, and back for a negative one.

Weights exist exactly when it has no cycle, and the heights of the nodes in a topological order are such weights.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter


class Digraph:
    """A bipartite graph on the nodes 0, 1, …, given by its arcs."""

    def __init__(self, tails: Iterable[int], heads: Iterable[int]) -> None:
        self._successors, self._predecessors = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
        for tail, head in zip(tails, heads):
            self._successors[tail].add(head)
            self._predecessors[head].add(tail)

    def heights(self, lowest: list[int]) -> list[int] | None:
        """The least heights, from ``lowest`` up, that rise along every arc; or None if there is a cycle."""
        heights = list(lowest)
        try:
            for node in TopologicalSorter(self._predecessors).static_order():
                if below := self._predecessors.get(node):
                    heights[node] = 1 + max(map(heights.__getitem__, below))
        except CycleError:
            return None
        return heights

    def shortest_cycle(self) -> list[int]:
        """A shortest cycle, from its lowest node, or an empty list. This uses up the graph.

        A breadth-first search from a node finds the shortest cycle through it, and then the node can go.
        """
        best: list[int] = []
        self._remove([node for node in self._successors if not self._predecessors.get(node)])
        for start in sorted(self._successors):
            if len(best) != 4 and self._predecessors.get(start):  # no cycle is shorter than 4
                best = self._cycle_through(start, len(best) - 2 if best else len(self._successors)) or best
                self._remove([start])
        return best

    def _remove(self, nodes: list[int]) -> None:
        """Remove the arcs that leave these nodes, and those that leave any node which no arc enters any more."""
        for node in nodes:
            for other in self._successors.pop(node, ()):
                self._predecessors[other].discard(node)
                if not self._predecessors[other]:
                    nodes.append(other)

    def _cycle_through(self, start: int, longest: int) -> list[int]:
        layers, seen = [{start}], {start}
        while layers[-1].isdisjoint(self._predecessors[start]):
            if not layers[-1] or len(layers) == longest:
                return []
            layers.append(set().union(*(self._successors.get(node, ()) for node in layers[-1])) - seen)
            seen |= layers[-1]
        backwards = [start]
        for layer in reversed(layers[1:]):
            backwards.append(min(layer & self._predecessors[backwards[-1]]))
        return [start, *reversed(backwards[1:])]
