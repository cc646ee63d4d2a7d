"""The least integer weights of a function.

Among symmetric variables, evening out the weights keeps a realization and its sum. So the least rational weights give
them equal shares, and if those are integers nothing is left to search. Otherwise the least integer weights differ by at
most 1 within a group, and the other optima are found in descending order and then permuted.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from math import prod
from typing import Literal, TypeAlias

import numpy as np

from thelma_sym._backend.lp.simplex import MAX_UNKNOWNS
from thelma_sym._backend.multiset_permutations import arrangement_count, arrangements
from thelma_sym._backend.numbers import natural
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.budget import BUDGET, Budget
from thelma_sym.realization.decision import realize
from thelma_sym.realization.lookup import MAX_INPUTS, look_up
from thelma_sym.realization.solver import solve
from thelma_sym.realization.weights.boxes import MAX_COST, BoxSearch, Unconfirmed
from thelma_sym.realization.weights.branching import integer_matrix
from thelma_sym.realization.weights.models import Model, RankedModel, SignedModel, model_of
from thelma_sym.realization.weights.search import Search

Objective: TypeAlias = Literal["sum", "largest", "threshold"]

MAX_OPTIMA = 100_000
_BOXED = range(64, MAX_UNKNOWNS + 1)  # unknowns; on fewer, exact pivots are as quick as those of HiGHS
_OBJECTIVES = ("sum", "largest", "threshold")


def minimal_element(
    f: FunctionLike, objective: Objective = "sum", *, symmetric: bool = False, budget: int = BUDGET
) -> ThresholdElement | Obstruction:
    """The element with the least integer weights that realizes f, or the obstruction if f is not threshold.

    ``objective`` is the ``"sum"`` of ``|w|``, the ``"largest"`` ``|w|``, or the ``"threshold"`` that results once every
    variable of negative weight is negated. The last two are followed by the least sum. With ``symmetric``, symmetric
    variables get equal weights. ``budget`` is the work after which the search gives up; a unit is about one linear
    program on 40 variables.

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
    optima = _optima(model, objective, model.first_rows(), work, is_single=True)
    if isinstance(optima, Obstruction):
        return optima
    best = next(optima)
    if work.used and not symmetric and isinstance(model, RankedModel) and max(model.cost) > 1:
        model = model_of(f)
        assert isinstance(model, Model)
        shared = [group for group in model.groups() if len(group) > 1]
        even = model.at_most([group[0] for group in shared], [group[-1] for group in shared], 1)
        optima = _optima(model, objective, np.concatenate((model.first_rows(), even)), work, is_single=True)
        assert not isinstance(optima, Obstruction)
        best = next(optima)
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
    optima = _optima(model, objective, model.first_rows(), Budget(budget), is_single=False)
    if isinstance(optima, Obstruction):
        return optima
    groups = model.groups()
    elements: list[ThresholdElement] = []
    for point in optima:
        shares = [point[group.start : group.stop] for group in groups]
        if len(elements) + prod(map(arrangement_count, shares)) > MAX_OPTIMA:
            raise LimitExceeded(
                f"at most {MAX_OPTIMA:,} optima are listed, and f has more; pass symmetric=True, or use minimal_element"
            )
        for parts in product(*map(arrangements, shares)):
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


def _optima(
    model: Model, objective: Objective, rows: np.ndarray, budget: Budget, is_single: bool
) -> Iterator[list[int]] | Obstruction:
    """The optima in order, or at least the first. Boxes serve for small weights on many listed variables."""
    if isinstance(model, SignedModel) and len(model.cost) in _BOXED:
        if isinstance(known := solve(model.program), Obstruction):
            return known
        if sum(map(abs, known.integers[0])) <= MAX_COST:
            with suppress(Unconfirmed):
                if objective != "sum":
                    cost, capped = _first_goal(model, objective, rows)
                    boxes = BoxSearch(model, cost, capped, budget, is_single)
                    rows = _limited(cost, boxes.least_cost(), boxes.rows)
                return BoxSearch(model, model.cost, rows, budget, is_single).optima()
    search = Search(model, model.cost, rows, budget)
    if search.root.refutation:
        return model.obstruction(search.root.refutation)
    if objective != "sum":
        cost, capped = _first_goal(model, objective, search.rows)
        search = Search(model, cost, capped, budget)
        search = Search(model, model.cost, _limited(cost, search.least_cost(), search.rows), budget)
    return search.optima()


def _first_goal(model: Model, objective: Objective, rows: np.ndarray) -> tuple[list[int], np.ndarray]:
    """The cost that goes before the sum, and the rows under which to minimize it."""
    first = model.ceiling if objective == "largest" else model.size
    # A weight above the quota can be lowered to it. Saying so keeps the regions of a bounded quota finite.
    capped = model.at_most(range(model.size), [model.size] * model.size)
    return [int(i == first) for i in range(len(model.cost))], np.concatenate((rows, capped))


def _limited(cost: list[int], most: int, rows: np.ndarray) -> np.ndarray:
    return np.concatenate((rows, integer_matrix([[*(-entry for entry in cost), most]])))
