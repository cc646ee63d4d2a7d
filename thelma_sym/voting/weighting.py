"""Reading a rule as one weighting with a quota for each class of coalitions, which is the form that can be counted.

Let a rule join weighted rules by AND and OR. Once a coalition's sums under all weightings but the largest are known,
each AND is a maximum of quotas for that one, and each OR a minimum. Those other sums are the digits of one number, the
*mark*, whose lowest digit is the size of the coalition. So a double majority has a quota for each size.
A veto needs no mark: its holder's weight and all quotas grow by so much that the others cannot make up for it.
"""

from __future__ import annotations

from collections import Counter
from functools import reduce
from itertools import accumulate
from operator import mul
from typing import NamedTuple

import numpy as np

from thelma_sym._backend.formula import Formula
from thelma_sym._backend.subset_counts import Item
from thelma_sym._backend.weighted import weighted_of
from thelma_sym.core import BooleanFunction
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.errors import InputError, brief

#: A formula with more operations, or with more marks, is left to its decision diagram.
_MAX_OPERATIONS, _MAX_MARKS = 100, 1 << 18


class Weighting(NamedTuple):
    """A coalition wins if its weight reaches ``quotas[m]``, where m is the sum of its marks."""

    weights: tuple[int, ...]
    marks: tuple[int, ...]
    quotas: tuple[int, ...]
    #: The weights as the rule gave them, before those of the vetoers grew.
    votes: tuple[int, ...]

    @property
    def items(self) -> tuple[Item, ...]:
        """The weight and the mark of each voter."""
        return tuple(zip(self.weights, self.marks))

    @property
    def is_by_size(self) -> bool:
        """Whether the quota depends on nothing but the size. A heavier voter is then at least as strong."""
        return len(self.quotas) == len(self.weights) + 1

    @property
    def is_plain(self) -> bool:
        """Whether there is just one quota."""
        return self.is_by_size and len(set(self.quotas)) == 1

    def split(self) -> tuple[Weighting, Weighting, Weighting]:
        """A plain rule and two corrections, such that as functions this rule is plain + added - removed.

        The plain rule has the commonest quota. The corrections are constant for the marks that have that quota, and so
        may need a much smaller table. For a double majority this is A AND B = A + B - (A OR B).
        """
        in_reach = Counter(quota for quota in self.quotas if 0 < quota <= sum(self.weights))
        usual = max(in_reach, key=in_reach.__getitem__, default=1)
        plain = self._replace(marks=(1,) * len(self.weights), quotas=(usual,) * (len(self.weights) + 1))
        added = self._replace(quotas=tuple(0 if quota == usual else quota for quota in self.quotas))
        removed = self._replace(quotas=tuple(0 if quota == usual else usual for quota in self.quotas))
        return plain, added, removed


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
    conditions = _conjuncts(f.formula)
    weighted = [node for node in conditions if node.op != "var"]
    vetoers = {node.data for node in conditions if node.op == "var" and weighted}
    if (tree := _parsed(Formula("and", weighted) if vetoers else f.formula, f.names)) is None:
        return None
    heads = (1,) * f.arity
    others = sorted(tree.weightings() - {heads}, key=lambda weights: (sum(weights), weights))
    main = others.pop() if others else heads
    small = [heads, *others]
    places = list(accumulate((sum(weights) + 1 for weights in small), mul, initial=1))
    if places[-1] > _MAX_MARKS:
        return None
    marks = tuple(sum(map(mul, column, places)) for column in zip(*small))
    every_mark, out_of_reach = np.arange(places[-1]), sum(main) + 1

    def quotas_of(node: _Condition) -> np.ndarray:
        if node.parts:
            return reduce(np.maximum if node.needs_all else np.minimum, map(quotas_of, node.parts))
        if node.weights == main:
            return np.full(len(every_mark), min(max(node.quota, 0), out_of_reach), object)
        digit = every_mark // places[small.index(node.weights)] % (sum(node.weights) + 1)
        return (digit < node.quota).astype(object) * out_of_reach

    quotas = quotas_of(tree)
    veto = out_of_reach - quotas.min()
    weights = tuple(weight + veto * (name in vetoers) for name, weight in zip(f.names, main))
    return Weighting(weights, marks, tuple(quotas + veto * len(vetoers)), main)


def _conjuncts(node: Formula) -> list[Formula]:
    """The conditions whose AND is the formula."""
    return [part for argument in node.args for part in _conjuncts(argument)] if node.op == "and" else [node]


class _Condition(NamedTuple):
    """A weighted rule, or else the AND or the OR of some parts."""

    weights: tuple[int, ...] = ()
    quota: int = 0
    parts: tuple[_Condition, ...] = ()
    needs_all: bool = False

    def weightings(self) -> set[tuple[int, ...]]:
        """The weights of all the weighted rules in it."""
        return {weights for part in self.parts for weights in part.weightings()} or {self.weights}


def _parsed(node: Formula, names: tuple[str, ...]) -> _Condition | None:
    """The formula with its negations moved inwards, if that leaves only rules with no negative weight."""
    is_negated = node.op == "not"
    inner = ~node if is_negated else node
    if inequality := weighted_of(Formula("and", [node]) if inner.op == "var" else node, names):
        weights = tuple(inequality.weights)
        return _Condition(weights, inequality.threshold) if min(weights, default=0) >= 0 else None
    if inner.op not in ("and", "or"):
        return None
    parts = [_parsed(~argument if is_negated else argument, names) for argument in inner.args]
    found = tuple(part for part in parts if part is not None)
    return _Condition(parts=found, needs_all=(inner.op == "and") != is_negated) if len(found) == len(parts) else None
