"""Reading a rule as one weighting with a quota for each class of coalitions, which is the form that can be counted.

Let a rule join weighted rules by AND and OR. Once a coalition's sums under all weightings but the largest are known,
each AND is a maximum of quotas for that one, and each OR a minimum. Those other sums are the digits of one number, the
*mark*, whose lowest digit is the size of the coalition. So a double majority has a quota for each size.
A veto needs no mark: its holder's weight and all quotas grow by so much that the others cannot make up for it.
"""

from __future__ import annotations

from functools import reduce
from itertools import accumulate
from operator import mul
from statistics import mode
from typing import NamedTuple

import numpy as np

from thelma_sym._backend.formula import Formula
from thelma_sym._backend.subset_counts import Item
from thelma_sym._backend.weighted import weighted_of
from thelma_sym.core import BooleanFunction
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.names import Names
from thelma_sym.errors import InputError, brief

#: A formula with more operations, or with more marks, is left to its decision diagram.
_MAX_OPERATIONS, _MAX_MARKS = 100, 1 << 18


class Weighting(NamedTuple):
    """A coalition wins if its weight reaches ``quotas[m]``, where m is the sum of its marks."""

    #: The weight and the mark of each voter.
    items: tuple[Item, ...]
    quotas: tuple[int, ...]
    #: The weights as the rule gave them, before those of the vetoers grew.
    votes: tuple[int, ...]

    @property
    def weights(self) -> list[int]:
        return [weight for weight, _ in self.items]

    @property
    def is_by_size(self) -> bool:
        """Whether the quota depends on nothing but the size. A heavier voter is then at least as strong."""
        return all(mark <= 1 for _, mark in self.items)

    @property
    def is_plain(self) -> bool:
        """Whether there is just one quota. All marks are then 0."""
        return len(self.quotas) == 1

    def with_quota(self, quota: int, mark: int = 0) -> Weighting:
        """The same weights with one quota. Marks of 1 let its coalitions be counted by size."""
        items = tuple((weight, mark) for weight in self.weights)
        return Weighting(items, (quota,) * (mark * len(items) + 1), self.votes)

    def split(self) -> tuple[Weighting, Weighting, Weighting]:
        """A plain rule and two corrections, such that as functions this rule is plain + added - removed.

        The plain rule has the commonest quota. The corrections are constant for the marks that have that quota, and so
        may need a much smaller table. For a double majority this is A AND B = A + B - (A OR B).
        """
        total = sum(self.weights)
        usual = mode([quota for quota in self.quotas if 0 < quota <= total] or [1])
        added = self._replace(quotas=tuple(0 if quota == usual else quota for quota in self.quotas))
        removed = self._replace(quotas=tuple(0 if quota == usual else usual for quota in self.quotas))
        return self.with_quota(usual), added, removed


def as_rule(rule: FunctionLike) -> BooleanFunction:
    """The function of a voting rule, which must be monotone, and not constant."""
    f = as_total(rule)
    if weighting_of(f) is None:
        for i, name in enumerate(f.names):
            if f.form.exceeds({i: 0}) is not None:
                raise InputError(f"a voting rule is monotone, but a vote of {brief(name)} can turn a win into a loss")
    if f.at((0,) * f.arity) == f.at((1,) * f.arity):
        raise InputError("the rule is constant, so no voter has any power; check its quota")
    return f


def weighting_of(f: BooleanFunction) -> Weighting | None:
    """The weighting of a function that was given as weighted rules joined by AND and OR, and else None."""
    operations = [node for node in f.formula.nodes() if node.op not in ("var", "not")]
    if len(operations) > _MAX_OPERATIONS or not f.arity:
        return None
    conditions = f.formula.operands("and")
    weighted = [node for node in conditions if node.op != "var"]
    vetoers = {node.data for node in conditions if node.op == "var" and weighted}
    if (tree := _positive(Formula("and", weighted) if vetoers else f.formula, f.names)) is None:
        return None
    heads = (1,) * f.arity
    weightings = {node.data[0] for node in tree.nodes() if node.op == "linear"}
    # The largest weighting gives the weights. Each of the others is one digit of the mark, whose unit is in ``places``.
    others = sorted(weightings - {heads}, key=lambda weights: (sum(weights), weights))
    main = others.pop() if others else heads
    small = [heads, *others]
    places = list(accumulate((sum(weights) + 1 for weights in small), mul, initial=1))
    if places[-1] > _MAX_MARKS:
        return None
    marks = [sum(map(mul, column, places)) for column in zip(*small)]
    every_mark, out_of_reach = np.arange(places[-1]), sum(main) + 1

    def quotas_of(node: Formula, parts: list[np.ndarray]) -> np.ndarray:
        if parts:
            return reduce(np.maximum if node.op == "and" else np.minimum, parts)
        weights, quota = node.data
        if weights == main:
            return np.full(len(every_mark), min(max(quota, 0), out_of_reach), object)
        digit = every_mark // places[small.index(weights)] % (sum(weights) + 1)
        return (digit < quota).astype(object) * out_of_reach

    quotas = tree.fold(quotas_of)
    veto = out_of_reach - quotas.min()  # without so much weight, even the lowest quota is out of reach
    weights = [weight + veto * (name in vetoers) for name, weight in zip(f.names, main)]
    rule = Weighting(tuple(zip(weights, marks)), tuple(quotas + veto * len(vetoers)), main)
    return rule if len(set(rule.quotas)) > 1 else rule.with_quota(rule.quotas[0])


def _positive(node: Formula, names: Names) -> Formula | None:
    """The formula as ANDs and ORs of inequalities with no negative weight, if moving its negations inwards gives that.

    Each inequality is a leaf, with a weight for every voter.
    """
    is_negated = node.op == "not"
    inner = ~node if is_negated else node
    if inequality := weighted_of(Formula("and", [node]) if inner.op == "var" else node, names):
        weights = tuple(inequality.weights)
        return Formula("linear", (), (weights, inequality.threshold)) if min(weights) >= 0 else None
    if inner.op not in ("and", "or"):
        return None
    parts = [part for argument in inner.args if (part := _positive(~argument if is_negated else argument, names))]
    is_and = (inner.op == "and") != is_negated  # De Morgan
    return Formula("and" if is_and else "or", parts) if len(parts) == len(inner.args) else None
