"""The least integer weights of a function.

Among symmetric variables, evening out the weights keeps a realization and its sum. So the least rational weights give
them equal shares, and if those are integers nothing is left to search. Otherwise the least integer weights differ by at
most 1 within a group, and the other optima are found in descending order and then permuted.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import factorial, prod
from typing import Literal, TypeAlias

import numpy as np

from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.obstruction import Obstruction
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.kernel.numbers import natural
from thelma_sym.realization.decision import realize
from thelma_sym.realization.lookup import MAX_INPUTS, look_up
from thelma_sym.realization.optimal.branching import integer_matrix
from thelma_sym.realization.optimal.models import Model, RankedModel, model_of
from thelma_sym.realization.optimal.search import Budget, Search

Objective: TypeAlias = Literal["sum", "largest", "threshold"]

BUDGET = 100_000
MAX_OPTIMA = 100_000
_OBJECTIVES = ("sum", "largest", "threshold")


def minimal_element(
    f: FunctionLike, objective: Objective = "sum", *, symmetric: bool = False, budget: int = BUDGET
) -> ThresholdElement | Obstruction:
    """The element with the least integer weights that realizes f, or the obstruction if f is not threshold.

    ``objective`` is the ``"sum"`` of ``|w|``, the ``"largest"`` ``|w|``, or the ``"threshold"`` that results once every
    variable of negative weight is negated. The last two are followed by the least sum. With ``symmetric``, symmetric
    variables get equal weights. ``budget`` is the number of linear programs after which the search gives up.

    Ties are broken as follows. For a total function the largest ``|w|`` is least, then the second largest, and so on,
    and of symmetric variables an earlier one never gets less. For a partial function the last weight comes as early as
    it can in the order 0, 1, 2, ..., -1, -2, ..., then the one before it, and so on.

    >>> minimal_element(ThresholdElement((4, 4, 4, 2, 2, 1), 12))
    ThresholdElement((2, 2, 2, 1, 1, 0), 6)
    >>> minimal_element("00001xx1")
    ThresholdElement((1, 0, 0), 1)
    """
    f = as_function(f)
    if (known := _known(f, objective, budget)) is not None:
        return known
    work = Budget(budget)
    model = model_of(f, symmetric, objective == "largest", is_single=True)
    if not isinstance(model, Model):
        return model
    search = _search(model, objective, model.first_rows(), work)
    if isinstance(search, Obstruction):
        return search
    best = next(search.optima())
    if work.used and not symmetric and isinstance(model, RankedModel) and max(model.cost) > 1:
        model = model_of(f)
        assert isinstance(model, Model)
        shared = [group for group in model.groups() if len(group) > 1]
        even = model.at_most([group[0] for group in shared], [group[-1] for group in shared], 1)
        search = _search(model, objective, np.concatenate((model.first_rows(), even)), work)
        assert isinstance(search, Search)
        best = next(search.optima())
    return model.assembled(best)


def minimal_elements(
    f: FunctionLike, objective: Objective = "sum", *, symmetric: bool = False, budget: int = BUDGET
) -> tuple[ThresholdElement, ...] | Obstruction:
    """All the optima among which :func:`minimal_element` chooses, its choice first; or the obstruction.

    Each vector of weights appears once, with its least threshold.

    >>> for e in minimal_elements(ThresholdElement((7, 6, 6, 4, 4, 4, 3, 2), 12)):
    ...     print(e.weights, e.threshold)
    (7, 6, 6, 4, 4, 4, 3, 2) 12
    (7, 6, 6, 4, 4, 4, 2, 3) 12
    """
    f = as_function(f)
    found = _known(f, objective, budget)
    model = model_of(f, symmetric, objective == "largest") if found is None else found
    if not isinstance(model, Model):
        return model if isinstance(model, Obstruction) else (model,)
    search = _search(model, objective, model.first_rows(), Budget(budget))
    if isinstance(search, Obstruction):
        return search
    groups = model.groups()
    elements: list[ThresholdElement] = []
    for point in search.optima():
        shares = [point[group.start : group.stop] for group in groups]
        if len(elements) + prod(map(_arrangement_count, shares)) > MAX_OPTIMA:
            raise LimitExceeded(
                f"at most {MAX_OPTIMA:,} optima are listed, and f has more; pass symmetric=True, or use minimal_element"
            )
        for parts in product(*map(_arrangements, shares)):
            elements.append(model.assembled([*(weight for part in parts for weight in part), *point[model.size :]]))
    return tuple(elements)


def _known(f: Function, objective: Objective, budget: int) -> ThresholdElement | Obstruction | None:
    """Check the options. Then the weights that are least in every place, or the obstruction, if the table tells."""
    if not isinstance(objective, str) or objective not in _OBJECTIVES:
        raise InputError(f"objective must be 'sum', 'largest' or 'threshold', not {brief(objective)}")
    if budget is not BUDGET:
        natural(budget, "budget")
    if not isinstance(f, BooleanFunction):
        return None
    element = look_up(f, least=True)
    if element is None and f.arity <= MAX_INPUTS and not (verdict := realize(f)):
        return verdict
    return element


def _search(model: Model, objective: Objective, rows: np.ndarray, budget: Budget) -> Search | Obstruction:
    """The search for the least sum among the points that are best by the objective."""
    search = Search(model, model.cost, rows, budget)
    if search.root.refutation:
        return model.obstruction(search.root.refutation)
    if objective == "sum":
        return search
    first = model.ceiling if objective == "largest" else model.size
    cost = [int(i == first) for i in range(len(model.cost))]
    # A weight above the quota can be lowered to it. Saying so keeps the regions of a bounded quota finite.
    capped = model.at_most(range(model.size), [model.size] * model.size)
    search = Search(model, cost, np.concatenate((search.rows, capped)), budget)
    limit = integer_matrix([[*(-entry for entry in cost), search.least_cost()]])
    return Search(model, model.cost, np.concatenate((search.rows, limit)), budget)


def _arrangement_count(weights: Sequence[int]) -> int:
    return factorial(len(weights)) // prod(map(factorial, Counter(weights).values()))


def _arrangements(weights: Sequence[int]) -> Iterator[list[int]]:
    """The distinct orders of descending weights, in descending lexicographic order."""
    if weights[0] == weights[-1]:
        yield list(weights)
        return
    from sympy.utilities.iterables import multiset_permutations

    for order in multiset_permutations([-weight for weight in weights]):
        yield [-weight for weight in order]
