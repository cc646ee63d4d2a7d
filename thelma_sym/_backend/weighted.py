"""A weighted sum as a :class:`~thelma_sym._backend.forms.Form`: what the weights can answer needs no diagram."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from math import gcd
from typing import TYPE_CHECKING, Any

from thelma_sym._backend import pareto_knapsack, swing_counts
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.tables import Point
from thelma_sym.errors import LimitExceeded

if TYPE_CHECKING:
    from thelma_sym._backend.diagrams.form import Diagram


def weighted_of(formula: Formula, names: Sequence[str]) -> Weighted | None:
    """The form of a formula that is one inequality, AND or OR of variables, their negations and constants."""
    node = formula.args[0] if formula.op == "not" else formula
    if node.op not in ("linear", "and", "or"):
        return None
    given, threshold = node.data or ([1] * len(node.args), len(node.args) if node.op == "and" else 1)
    weights = dict.fromkeys(names, 0)
    for weight, term in zip(given, node.args):
        if term.op == "not":
            term, weight, threshold = term.args[0], -weight, threshold - weight
        if term.op == "var":
            weights[term.data] += weight
        elif term.op == "const" or (term.op == "table" and not term.args):
            threshold -= weight * term.data
        else:
            return None
    sign = 1 if node is formula else -1
    return Weighted([sign * weight for weight in weights.values()], sign * threshold + (sign < 0), formula, names)


class Weighted:
    """The function ``w.x >= T``. Whatever is not defined here, or is too large for the weights, its diagram answers."""

    def __init__(self, weights: Sequence[int], threshold: int, formula: Formula, names: Sequence[str]) -> None:
        divisor = gcd(*weights) or 1
        self.weights, self.threshold = [weight // divisor for weight in weights], -(-threshold // divisor)
        self.n, self._definition = len(weights), (formula, names)
        self._sizes = [abs(weight) for weight in self.weights if weight]
        self._quota = self.threshold - sum(weight for weight in self.weights if weight < 0)

    @cached_property
    def diagram(self) -> Diagram:
        from thelma_sym._backend.diagrams.form import diagram_of

        return diagram_of(*self._definition)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.diagram, name)

    @cached_property
    def _counts(self) -> tuple[int, list[int]]:
        """The number of true points, and each variable's swings."""
        with suppress(LimitExceeded):
            count, swings = swing_counts.count_swings(self._sizes, self._quota)
            unused = self.n - len(self._sizes)
            return count << unused, [swings.get(abs(weight), 0) << unused for weight in self.weights]
        count, ones = self.diagram.ones()
        return count, [abs(2 * true - count) for true in ones]

    def count(self) -> int:
        return self._counts[0]

    def ones(self) -> tuple[int, list[int]]:
        count, swings = self._counts
        return count, [(count + (swing if weight > 0 else -swing)) // 2 for weight, swing in zip(self.weights, swings)]

    def influence(self, i: int) -> int:
        return self._counts[1][i]

    def swings(self) -> list[list[int]]:
        # In a monotone function a negative weight never matters, so it may as well be 0.
        weights = [max(0, weight) for weight in self.weights]
        with suppress(LimitExceeded):
            found = swing_counts.swings_by_size([weight for weight in weights if weight], self.threshold)
            for _ in range(weights.count(0)):
                found = {size: [a + b for a, b in zip([*counts, 0], [0, *counts])] for size, counts in found.items()}
            return [found.get(weight, []) for weight in weights]
        return self.diagram.swings()

    def exceeds(self, setting: Mapping[int, int]) -> Point | None:
        kept, negated = (sum(self.weights[i] for i in setting if setting[i] == value) for value in (1, 0))
        if kept <= negated:
            return None
        rest = [0 if i in setting else weight for i, weight in enumerate(self.weights)]
        with suppress(LimitExceeded):
            point = pareto_knapsack.point_between(rest, self.threshold - kept, self.threshold - negated - 1)
            return None if point is None else tuple(setting.get(i, value) for i, value in enumerate(point))
        return self.diagram.exceeds(setting)

    @cached_property
    def essential_weights(self) -> list[int]:
        """The weights, with 0 for those that never matter.

        Those cannot matter together either, so they add up to less than any other weight. It raises
        LimitExceeded if the sums of huge weights would have to be searched.
        """
        if not 0 < self._quota <= sum(self._sizes):
            return [0] * self.n
        sizes = sorted(self._sizes)
        totals = [0, *accumulate(sizes)]
        for k in reversed(range(1, len(sizes))):
            if sizes[k] > totals[k] and not pareto_knapsack.point_between(
                sizes[k:], self._quota - totals[k], self._quota - 1
            ):
                return [weight if abs(weight) >= sizes[k] else 0 for weight in self.weights]
        return self.weights

    def extremal(self, value: int) -> Iterator[Point]:
        """Lowering a variable of weight 0 or less keeps a point true, so the minimal ones have only the others.

        Taken from the heaviest down, they are minimal as soon as they suffice. The false points are the dual's.
        """
        order = sorted((i for i in range(self.n) if self.weights[i] > 0), key=lambda i: -self.weights[i])
        left = [*accumulate((self.weights[i] for i in order[::-1]), initial=0)][::-1]
        stack: list[tuple[int, int, tuple[int, ...]]] = [
            (0, self.threshold if value else sum(self.weights) + 1 - self.threshold, ())
        ]
        while stack:
            place, needed, chosen = stack.pop()
            if needed <= 0:
                point = [1 - value] * self.n
                for i in chosen:
                    point[i] = value
                yield tuple(point)
            elif needed <= left[place]:
                i = order[place]
                stack += [(place + 1, needed - self.weights[i], (*chosen, i)), (place + 1, needed, chosen)]

    def first_difference(self, other: Weighted) -> Point | None:
        """The first point in row order at which two such functions differ. It may raise LimitExceeded."""
        if (self.weights, self.threshold) == (other.weights, other.threshold):
            return None
        found = [
            pareto_knapsack.first_point(true.weights, true.threshold, [-w for w in false.weights], 1 - false.threshold)
            for true, false in ((self, other), (other, self))
        ]
        return min((point for point in found if point is not None), default=None)
