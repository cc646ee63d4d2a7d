"""The least integer weights of a function: by look-up or by one solve if that is enough, and else by search."""

from __future__ import annotations

from functools import lru_cache
from itertools import groupby, product
from math import prod
from operator import mul

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.tableau import Tableau
from thelma_sym._backend.multiset_permutations import arrangement_count, arrangements
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.least_weights import OBJECTIVES, Objective
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.decision import realize
from thelma_sym.realization.lookup import MAX_INPUTS, look_up
from thelma_sym.realization.programs.choice import pose
from thelma_sym.realization.programs.regular import TableProgram
from thelma_sym.realization.weights.models import confirmed_threshold
from thelma_sym.realization.weights.search import BUDGET, WeightSearch

#: This many elements take about a second and 50 MB to list.
MAX_OPTIMA = 100_000
#: Up to this many inputs, the rows of a table are mostly few enough to be solved all at once.
_ONE_SOLVE_INPUTS = 15
#: How much more the sum counts than one weight in :func:`_by_one_solve`. Beyond this, hardly any function gains.
_PRIORITY = 16


def minimal_element(
    f: FunctionLike,
    objective: Objective = "sum",
    *,
    symmetric: bool = False,
    budget: int = BUDGET,
    progress: bool = True,
) -> ThresholdElement | Obstruction:
    """The element with the least integer weights that realizes f, or the obstruction if f is not threshold.

    ``objective`` is the ``"sum"`` of ``|w|``, the ``"largest"`` ``|w|``, or the ``"threshold"`` that results once every
    variable of negative weight is negated. The last two are followed by the least sum. With ``symmetric``, symmetric
    variables get equal weights. ``budget`` is the work after which the search gives up; a unit is about one linear
    program on 40 variables. :func:`certify` gives the same element with the proof that it is least.

    Ties are broken as follows. For a total function the largest ``|w|`` is least, then the second largest, and so on,
    and of symmetric variables an earlier one never gets less. For a partial function the last weight comes as early as
    it can in the order 0, 1, 2, ..., -1, -2, ..., then the one before it, and so on.

    >>> minimal_element(ThresholdElement((4, 4, 4, 2, 2, 1), 12))
    ThresholdElement((2, 2, 2, 1, 1, 0), 6)
    >>> minimal_element("00001xx1")
    ThresholdElement((1, 0, 0), 1)
    """
    f = as_function(f)
    # The search checks its options. That takes as long as a look-up, so only unusual ones are sent there first.
    if isinstance(f, BooleanFunction) and objective in OBJECTIVES and type(budget) is int and budget >= 0:
        known = _by_look_up(f) if f.arity <= MAX_INPUTS else _by_one_solve(f, objective)
        if known is not None:
            return known
    return WeightSearch(f, objective, symmetric, budget, progress).first()


def minimal_elements(
    f: FunctionLike,
    objective: Objective = "sum",
    *,
    symmetric: bool = False,
    budget: int = BUDGET,
    progress: bool = True,
) -> tuple[ThresholdElement, ...] | Obstruction:
    """All the optima among which :func:`minimal_element` chooses, its choice first; or the obstruction.

    Each vector of weights appears once, with its least threshold.

    >>> for e in minimal_elements(ThresholdElement((7, 6, 6, 4, 4, 4, 3, 2), 12)):
    ...     print(e.weights, e.threshold)
    (7, 6, 6, 4, 4, 4, 3, 2) 12
    (7, 6, 6, 4, 4, 4, 2, 3) 12
    """
    f = as_function(f)
    search = WeightSearch(f, objective, symmetric, budget, progress)
    known = _by_look_up(f) if isinstance(f, BooleanFunction) and f.arity <= MAX_INPUTS else None
    optima = search.optima("all") if known is None else known
    if not isinstance(optima, list):
        return optima if isinstance(optima, Obstruction) else (optima,)
    # The search keeps the weights of symmetric variables in descending order. Each rearrangement is an optimum too.
    model = search.model
    elements: list[ThresholdElement] = []
    for unknowns, _ in groupby(point[: model.size] for point in optima):
        parts = [unknowns[run.start : run.stop] for run in model.runs]
        if len(elements) + prod(map(arrangement_count, parts)) > MAX_OPTIMA:
            raise LimitExceeded(
                f"at most {MAX_OPTIMA:,} optima are listed, and f has more; pass symmetric=True, or use minimal_element"
            )
        threshold = confirmed_threshold(model, unknowns)
        for permuted in product(*map(arrangements, parts)):
            weights = model.weights([weight for part in permuted for weight in part])
            elements.append(model.program.assembled(weights, threshold))
    return tuple(elements)


def _by_look_up(f: BooleanFunction) -> ThresholdElement | Obstruction | None:
    """The obstruction; or the weights in the table if each is least by itself, which makes them the only optimum."""
    if (element := look_up(f, least=True)) is not None:
        return element
    return verdict if isinstance(verdict := realize(f), Obstruction) else None


def _by_one_solve(f: BooleanFunction, objective: Objective) -> ThresholdElement | Obstruction | None:
    """The first optimum, if the basis of one floating-point solve has multipliers that prove it so. It mostly has.

    For each group of symmetric literals, the multipliers give a lower bound on ``priority * sum + weight``, where the
    weight is the mean of the group. Take the weights that meet all these bounds with equality. If they are integers and
    realize f, then no other element has a smaller sum, and none with that sum has a smaller weight. The other
    objectives need a priority of 0, with which each weight is least by itself.
    """
    program = pose(f) if f.arity <= _ONE_SOLVE_INPUTS else None
    if not isinstance(program, TableProgram):
        return program if isinstance(program, ThresholdElement | Obstruction) else None
    tableau, priority = Tableau(program, Budget()), _PRIORITY if objective == "sum" else 0
    if not (program.is_explicit and program.ranking.ends and tableau.satisfy(program.rows)):
        return None
    forms, sizes = _forms(tuple(program.cost), priority)
    if (bounds := tableau.lower_bounds(program.rows, forms)) is None:
        return None
    # Added over all n literals, the equations say that ``(priority * n + 1) * sum`` is the total of the bounds.
    total, remainder = divmod(sum(map(mul, sizes, bounds)), priority * sum(sizes) + 1)
    weights = [bound - priority * total for bound in bounds]
    if remainder or (threshold := program.least_threshold(weights)) is None:
        return None
    return program.assembled(weights, threshold)


@lru_cache(maxsize=256)
def _forms(cost: tuple[int, ...], priority: int) -> tuple[np.ndarray, list[int]]:
    """The forms to be bounded, and the sizes of the groups.

    The unknowns are the *drops* in weight from each group to the next, so a weight is the sum of the remaining drops.
    """
    weights = np.triu(np.ones((len(cost) - 1, len(cost)), np.int64))
    weights[:, -1] = 0
    return weights + priority * np.array(cost), np.diff(cost[:-1], prepend=0).tolist()
