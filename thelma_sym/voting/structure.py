"""The structure of a voting rule, in the words of Taylor and Zwicker (1999)."""

from __future__ import annotations

from contextlib import suppress
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend.subset_counts import count_light
from thelma_sym.analysis import strength_order
from thelma_sym.core import ThresholdElement
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.errors import LimitExceeded
from thelma_sym.voting import counting
from thelma_sym.voting.coalitions import Coalition
from thelma_sym.voting.weighting import as_rule, weighting_of

if TYPE_CHECKING:
    from thelma_sym.synthesis import Synthesis


def is_proper(rule: FunctionLike) -> bool:
    """Whether no coalition and its complement both win."""
    f = as_rule(rule)
    if (counting.wins_of_family(f, np.less) & counting.wins_of_family(f, np.greater_equal)).any():
        return False  # the first few voters win, and so do the others
    if (weighting := weighting_of(f)) is not None and weighting.is_by_size:
        # Both win if the coalition reaches its own quota and leaves enough weight for that of its complement.
        items, low, total = weighting.items, weighting.quotas, sum(weighting.weights)
        high = tuple(max(own, total + 1 - other) for own, other in zip(low, low[::-1]))
        with suppress(LimitExceeded):
            return low == high or count_light(items, low).total.sum() == count_light(items, high).total.sum()
    return f.implies(f.dual())


def is_strong(rule: FunctionLike) -> bool:
    """Whether no coalition and its complement both lose."""
    return is_proper(as_rule(rule).dual())


def is_complete(rule: FunctionLike) -> bool:
    """Whether, of any two voters, one can always take the place of the other in a winning coalition."""
    weighting = weighting_of(f := as_rule(rule))
    return (weighting is not None and weighting.is_by_size) or strength_order(f) is not None


def is_homogeneous(rule: FunctionLike) -> bool:
    """Whether some weights give all minimal winning coalitions the same sum.

    If any weights do, the least whole ones do (Ostmann, 1987). A coalition that weighs just the quota is minimal, so
    the two counts are compared.
    """
    from thelma_sym.realization.weights import minimal_element

    if not isinstance(element := minimal_element(as_rule(rule)), ThresholdElement):
        return False
    weights, quota = element.integers
    items = tuple((weight, 0) for weight in weights if weight)
    at_quota = count_light(items, (quota + 1,)).total[0] - count_light(items, (quota,)).total[0]
    return bool(at_quota == counting.count_minimal(element.function))


def is_roughly_weighted(rule: FunctionLike) -> bool:
    """Whether under some weights, not all 0, every coalition above a quota wins and every one below it loses."""
    from thelma_sym.voting.programs import has_rough_weights

    weighting = weighting_of(f := as_rule(rule))
    return (weighting is not None and weighting.is_plain) or bool(vetoers(f)) or has_rough_weights(f)


def dummies(rule: FunctionLike) -> Coalition:
    """The voters whose vote never matters."""
    f = as_rule(rule)
    return Coalition(name for name, swings in zip(f.names, counting.swings(f, progress=True)[1]) if not swings)


def vetoers(rule: FunctionLike) -> Coalition:
    """The voters who are in every winning coalition."""
    f = as_rule(rule)
    return Coalition(compress(f.names, ~counting.wins_of_family(f, np.not_equal)))


def kinds(rule: FunctionLike) -> list[Coalition]:
    """The classes of voters who can be exchanged without changing the rule.

    >>> kinds("5*a + 3*b + 2*c + 2*d >= 7")
    [{a}, {b, c, d}]
    """
    f = as_rule(rule)
    return [Coalition(f.names[i] for i in kind) for kind in counting.kinds_of(f)]


def dimension(rule: FunctionLike, *, effort: float = 1, seed: int = 0, progress: bool = True) -> Synthesis:
    """The fewest weighted rules whose AND is the rule: a network, and a proved lower bound on its size."""
    from thelma_sym.synthesis import synthesize

    return synthesize(as_rule(rule), "and", effort=effort, seed=seed, progress=progress)


def codimension(rule: FunctionLike, *, effort: float = 1, seed: int = 0, progress: bool = True) -> Synthesis:
    """The same as :func:`dimension` for an OR of weighted rules."""
    from thelma_sym.synthesis import synthesize

    return synthesize(as_rule(rule), "or", effort=effort, seed=seed, progress=progress)
