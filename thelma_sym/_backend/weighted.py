"""A weighted sum as a form: what the weights can answer needs no diagram."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, permutations
from math import gcd
from typing import TYPE_CHECKING

from thelma_sym._backend import pareto_knapsack
from thelma_sym._backend.diagrams.form import Diagram, diagram_of
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.subset_counts import count_light
from thelma_sym._backend.tables import Point
from thelma_sym.errors import LimitExceeded

if TYPE_CHECKING:
    from oxidd.bdd import BDDFunction

#: The inequalities of an AND or OR of up to so many operands are compared in pairs. No voting rule in use has more.
_MAX_OPERANDS = 8


def weighted_of(formula: Formula, names: Sequence[str]) -> Weighted | None:
    """The form of a formula that is one inequality, AND or OR of variables, their negations and constants."""
    node = formula.args[0] if formula.op == "not" else formula
    if node.op not in ("linear", "and", "or"):
        return None
    if node.op == "linear":
        given, threshold = node.data
    else:
        given, threshold = [1] * len(node.args), len(node.args) if node.op == "and" else 1
    weights = dict.fromkeys(names, 0)
    for weight, term in zip(given, node.args):
        if term.op == "not":  # w (1 - x) = w - w x
            term, weight, threshold = term.args[0], -weight, threshold - weight
        if term.op == "var":
            weights[term.data] += weight
        elif term.op == "const" or (term.op == "table" and not term.args):
            threshold -= weight * term.data
        else:
            return None
    if node is formula:
        return Weighted(list(weights.values()), threshold, formula, names)
    return Weighted([-weight for weight in weights.values()], 1 - threshold, formula, names)  # w.x < T in integers


def minimal_true_sets(weights: Sequence[int], threshold: int) -> Iterator[tuple[int, ...]]:
    """The sets of positions whose weights reach the threshold, and no longer do without any one of them.

    Only positive weights take part. Taken from the heaviest down, a set is minimal as soon as it suffices.

    >>> list(minimal_true_sets([2, 1, 1], 3))
    [(0, 2), (0, 1)]
    """
    order = sorted((i for i, weight in enumerate(weights) if weight > 0), key=lambda i: -weights[i])
    left = [*accumulate((weights[i] for i in order[::-1]), initial=0)][::-1]
    stack: list[tuple[int, int, tuple[int, ...]]] = [(0, threshold, ())]
    while stack:
        rank, needed, chosen = stack.pop()
        if needed <= 0:
            yield chosen
        elif needed <= left[rank]:
            i = order[rank]
            stack += [(rank + 1, needed - weights[i], (*chosen, i)), (rank + 1, needed, chosen)]


class Weighted(Diagram):
    """The function ``w.x >= T``, as a diagram that is built only when the weights cannot answer a question."""

    def __init__(self, weights: Sequence[int], threshold: int, formula: Formula, names: Sequence[str]) -> None:
        divisor = gcd(*weights) or 1
        self.weights, self.threshold = [weight // divisor for weight in weights], -(-threshold // divisor)
        self.n, self.formula, self._names = len(weights), formula, names
        #: The threshold once the variables of negative weight are negated.
        self._quota = self.threshold - sum(weight for weight in self.weights if weight < 0)

    @cached_property
    def diagram(self) -> Diagram:
        return diagram_of(self.formula, self._names)

    @cached_property
    def root(self) -> BDDFunction:  # type: ignore[override]
        return self.diagram.root

    @cached_property
    def order(self) -> Sequence[int]:  # type: ignore[override]
        return self.diagram.order

    @cached_property
    def _counts(self) -> tuple[int, list[int]]:
        """The number of true points, and each variable's swings."""
        with suppress(LimitExceeded):
            items = tuple((abs(weight), 0) for weight in self.weights)
            false = count_light(items, (self._quota,))
            return (1 << self.n) - false.total[0], [false.swings[item][0] for item in items]
        count, ones = super().ones()
        return count, [abs(2 * true - count) for true in ones]

    def count(self) -> int:
        return self._counts[0]

    def ones(self) -> tuple[int, list[int]]:
        count, swings = self._counts
        return count, [(count + (swing if weight > 0 else -swing)) // 2 for weight, swing in zip(self.weights, swings)]

    def influence(self, i: int) -> int:
        return self._counts[1][i]

    def exceeds(self, setting: Mapping[int, int]) -> Point | None:
        # The other variables must reach the threshold with the assignment, and miss it with its negation.
        kept, negated = (sum(self.weights[i] for i in setting if setting[i] == value) for value in (1, 0))
        if kept <= negated:
            return None
        rest = [0 if i in setting else weight for i, weight in enumerate(self.weights)]
        with suppress(LimitExceeded):
            point = pareto_knapsack.point_between(rest, self.threshold - kept, self.threshold - negated - 1)
            return None if point is None else tuple(setting.get(i, value) for i, value in enumerate(point))
        return super().exceeds(setting)

    @cached_property
    def essential_weights(self) -> list[int]:
        """The weights, with 0 for those that never matter.

        Those are the lightest, and they add up to less than any other weight. The k lightest do not matter if no sum of
        the others falls short of the quota by so little that they could make it up. The search for such a sum may raise
        LimitExceeded.
        """
        sizes = sorted(abs(weight) for weight in self.weights if weight)
        if not 0 < self._quota <= sum(sizes):
            return [0] * self.n
        totals = [0, *accumulate(sizes)]
        for k in reversed(range(1, len(sizes))):
            just_short = self._quota - totals[k], self._quota - 1
            if sizes[k] > totals[k] and pareto_knapsack.point_between(sizes[k:], *just_short) is None:
                return [weight if abs(weight) >= sizes[k] else 0 for weight in self.weights]
        return self.weights

    def extremal(self, value: int) -> Iterator[Point]:
        # The maximal false points are the complements of the dual's minimal true points.
        threshold = self.threshold if value else sum(self.weights) + 1 - self.threshold
        for chosen in minimal_true_sets(self.weights, threshold):
            point = [1 - value] * self.n
            for i in chosen:
                point[i] = value
            yield tuple(point)

    def first_excess(self, other: Weighted) -> Point | None:
        """The first point in row order at which this is true and the other false. It may raise LimitExceeded."""
        if (self.weights, self.threshold) == (other.weights, other.threshold):
            return None
        negated = [-weight for weight in other.weights]
        return pareto_knapsack.first_point(self.weights, self.threshold, negated, 1 - other.threshold)


def without_implied(formula: Formula, names: Sequence[str]) -> Formula:
    """The formula without the inequalities that another one in the same AND or OR evidently makes redundant.

    If there are none, the result is the same object.
    """

    def simplified(node: Formula, args: list[Formula]) -> Formula:
        has_sum = any((~argument if argument.op == "not" else argument).op == "linear" for argument in args)
        if node.op in ("and", "or") and len(args) <= _MAX_OPERANDS and has_sum:
            args = _irredundant(args, node.op, names)
            if len(args) == 1:
                return args[0]
        return node if args == list(node.args) else Formula(node.op, args, node.data)

    return formula.fold(simplified)


def _irredundant(operands: list[Formula], operation: str, names: Sequence[str]) -> list[Formula]:
    """The operands that remain if of two inequalities an AND keeps the stricter, and an OR the laxer."""
    kept = {operand: weighted_of(operand, names) for operand in operands}
    for first, second in permutations(kept, 2):
        if (one := kept.get(first)) and (other := kept.get(second)):
            with suppress(LimitExceeded):
                if (one.first_excess(other) if operation == "and" else other.first_excess(one)) is None:
                    del kept[second]
    return list(kept)
