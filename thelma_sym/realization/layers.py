"""Weights from the bottom of a diagram up, for chains of priorities whose weights outgrow floating point.

With the literals from the strongest down, each node of the diagram is a threshold function of the weaker literals, and
all of them share the weights. So going up, give each group the least weight at which every node so far has its true
points above its false points (after Smaus 2007). That takes one pass, and what it finds is checked on the way.

It can get stuck, since an earlier weight may have been too small. A *layer* is the part between two cuts of the diagram
that a single inner node crosses. A layer that is stuck gets a linear program of its own, in which everything below it
has just one unknown, a common factor. That too can fail for a threshold function, which the full program then solves.
"""

from __future__ import annotations

import copy
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.diagrams.form import Diagram
from thelma_sym._backend.lp import Refutation, Solver
from thelma_sym.analysis.shift_order import Ranking
from thelma_sym.core.names import default_names
from thelma_sym.realization.programs.regular import DiagramProgram


class Layers:
    """A diagram whose levels descend in strength, and the weights of the literals at the levels that are done."""

    def __init__(self, diagram: Diagram, ranking: Ranking, sizes: Sequence[int], budget: Budget) -> None:
        self._graph = graph = diagram.graph
        self._diagram, self._ranking, self._budget = diagram, ranking, budget
        self._sizes = [sizes[i] for i in diagram.order]
        self._signs = [1 if ranking.active[i] else -1 for i in diagram.order]
        self._weights, self._total = [0] * graph.n, 0
        # For each node: the least weight that is on at a true point, and the least that is off at a false one.
        self._to_true, self._to_false = np.zeros((2, len(graph.levels)), object)
        self._highest_parent = np.full(len(graph.levels) - 2, graph.n)
        for children in (graph.low[:-2], graph.high[:-2]):
            is_inner = children < len(self._highest_parent)
            np.minimum.at(self._highest_parent, children[is_inner], graph.levels[:-2][is_inner])
        self._highest_parent[graph.root] = -1
        #: After a failure: the variables of the layer that failed, and the strongest one below it.
        self.stuck: Sequence[int] = diagram.order

    def weights(self) -> tuple[list[int], int] | None:
        """The signed weight of each variable and the threshold, if this method finds any."""
        graph, ends = self._graph, [0, *self._ranking.ends]
        lowest_inner_level = graph.levels[-3]  # the two leaves come last
        if lowest_inner_level >= ends[-1]:
            return None  # a variable with a Chow parameter of 0 matters
        # A node crosses the cut above a level if it has a parent above the cut, and is not itself above it.
        with_parent_above = np.bincount(self._highest_parent + 1, minlength=graph.n + 1).cumsum()
        crossing = with_parent_above - np.searchsorted(graph.levels, range(graph.n + 1))
        cuts = [index for index, end in enumerate(ends) if crossing[end] <= 1]
        for top, bottom in reversed(list(pairwise(cuts))):
            groups = [range(*pair) for pair in pairwise(ends[top : bottom + 1])]
            if not all(map(self._weigh_group, reversed(groups))):
                self.stuck = self._diagram.order[ends[top] : ends[bottom] + 1]
                if len(cuts) == 2 or not self._solve_layer(groups, self._ranking.strengths[top:bottom]):
                    return None
        signed = [self._weights[level] * self._signs[level] for level in self._diagram.levels]
        threshold = self._total - self._to_false[graph.root] + 1
        return signed, threshold + sum([weight for weight in signed if weight < 0])

    def _weigh_group(self, levels: range) -> bool:
        """Give a group the least weight that leaves a gap at each of its nodes, if there is such a weight.

        The least gap is concave in the weight, so Newton's method never passes that weight.
        """
        unit = 1
        while (gap := self._least_gap(levels, unit)) <= 0:
            if (slope := self._least_gap(levels, unit + 1) - gap) <= 0:
                return False
            unit += -gap // slope + 1
        self._weights[levels.start : levels.stop] = weights = [unit * self._sizes[level] for level in levels]
        self._total += sum(weights)
        return True

    def _least_gap(self, levels: range, unit: int) -> int:
        """The least lead of a node's lightest true point over its heaviest false one, if the group weighs ``unit``."""
        graph, to_true, to_false, total = self._graph, self._to_true, self._to_false, self._total
        unreachable = least = total + unit * sum(self._sizes[levels.start : levels.stop]) + 1
        to_true[-2] = to_false[-1] = unreachable  # from the false leaf, and from the true leaf
        for level in reversed(levels):
            nodes, weight = graph.spans[level], unit * self._sizes[level]
            low, high = graph.low[nodes], graph.high[nodes]
            off, on = (low, high) if self._signs[level] > 0 else (high, low)
            to_true[nodes] = np.minimum(to_true[off], to_true[on] + weight)
            to_false[nodes] = np.minimum(to_false[on], to_false[off] + weight)
            total += weight
            least = (to_true[nodes] + to_false[nodes] - total).min(initial=least)
        return least

    def _solve_layer(self, groups: list[range], strengths: list[int]) -> bool:
        """Weigh a layer by its linear program, in which all weaker literals form one more group, sized by weight."""
        start, stop, below = groups[0].start, groups[-1].stop, copy.copy(self._graph)
        # The layer and all below it are the function of the one node that crosses the cut above the layer.
        below.root = int(np.argmax((self._highest_parent < start) & (below.levels[:-2] >= start)))
        # Made-up Chow parameters give the ranking: 0 above the layer, 1 below it, and more within it.
        ranks = [0] * start + [strength + 1 for group, strength in zip(groups, strengths) for _ in group]
        ranks += [int(weight > 0) for weight in self._weights[stop:]]
        ranking = Ranking(0, [rank * sign for rank, sign in zip(ranks, self._signs)])
        program = DiagramProgram(default_names(below.n), ranking, below, self._sizes[:stop] + self._weights[stop:])
        if isinstance(element := Solver(program, self._budget).find(program.rounded), Refutation):
            return False
        *signed, threshold = map(int, (*element.weights, element.threshold))
        self._weights = list(map(abs, signed))
        self._total = sum(self._weights)
        quota = threshold - sum([weight for weight in signed if weight < 0])
        self._to_true[below.root], self._to_false[below.root] = quota, self._total - quota + 1
        return True
