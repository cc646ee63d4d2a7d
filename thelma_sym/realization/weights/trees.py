"""From the tree of the branch and bound to a proof about true and false points.

The search works on a model with its own unknowns and rows. The checker knows only weights, points and branches. Rows of
points and cuts carry over as they are. The model also takes for granted that no unknown is negative, and that a
stronger literal weighs more. Each such step is replaced here by points that prove it, or by a condition of symmetry.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import accumulate
from math import inf

import numpy as np

from thelma_sym._backend.lp import Combination
from thelma_sym._backend.lp.branch_and_bound import Node
from thelma_sym._backend.tables import Point
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.least_weights import Branch, Leaf, LeastWeights, Objective, cost
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.proofs.sides import Sides
from thelma_sym.proofs.symmetry import averaged
from thelma_sym.realization.decision import realize
from thelma_sym.realization.weights.models import Model, RankedModel, confirmed_element
from thelma_sym.realization.weights.search import WeightSearch


def least_weights(search: WeightSearch) -> LeastWeights | Obstruction:
    """Run a search that keeps its tree, and state what it proves. If it is cut short, that is a pair of bounds."""
    f, objective = search.f, search.objective
    try:
        element, is_least = search.first(), True
    except LimitExceeded:
        element, is_least = realize(f), False
    if isinstance(element, Obstruction):
        return element
    if search.tree is None:
        if is_least:
            return _of_constant(f, element, objective)
        if search.is_symmetric:
            raise LimitExceeded("the program for the least weights of f is too large; try it without symmetric=True")
        return LeastWeights(element, objective, (0, cost(element, objective)), [])

    model, root = search.tree
    lower = upper = cost(element, objective)
    if not is_least:
        nodes = _nodes(root, inf)
        found = [confirmed_element(model, node.integers) for node in nodes if node.integers]
        found.append(averaged(element, model.symmetric) if search.is_symmetric else element)
        element = min(found, key=lambda candidate: cost(candidate, objective))
        upper = cost(element, objective)
        lower = int(min(upper, *(node.bound[0] for node in nodes if not node.children)))
    tree: list[Branch | Leaf] = []
    for node in _nodes(root, lower):
        if node.children and node.bound[0] < lower:
            *form, constant = node.children[1].cuts[-1]
            tree.append(Branch(model.coefficients(form), -constant - 1))
        else:
            tree.append(_leaf(search, model, node))
    return LeastWeights(element, objective, (lower, upper), tree, model.symmetric, search.is_symmetric)


def _of_constant(f: Function, element: ThresholdElement, objective: Objective) -> LeastWeights:
    """Only the threshold of a function without true points costs anything, and any false point shows that."""
    if not cost(element, objective):
        return LeastWeights(element, objective, (0, 0), [])
    point = f.listed[0][0].tolist() if f.is_sparse else next(f.sides[1].points())
    return LeastWeights(element, objective, (1, 1), [Leaf(Sides([], [point], f.names), ())])


def _nodes(root: Node, bound: float) -> list[Node]:
    """The nodes in preorder, without the children of those that reach the bound."""
    nodes, stack = [], [root]
    while stack:
        nodes.append(node := stack.pop())
        if node.children and node.bound[0] < bound:
            stack += node.children[::-1]
    return nodes


def _leaf(search: WeightSearch, model: Model, node: Node) -> Leaf:
    """The multipliers of a node, on points, conditions of symmetry and cuts."""
    condition_count = sum(map(len, model.symmetric))
    # A signed model has the conditions as its first rows. Those of a ranked model are worked out below.
    conditions = [] if isinstance(model, RankedModel) else model.relations()[:condition_count].tolist()
    position = {tuple(row): index for index, row in enumerate(conditions)}
    position.update({tuple(cut): condition_count + depth for depth, cut in enumerate(node.cuts)})
    multipliers = [0] * (condition_count + len(node.cuts))
    true, false = defaultdict[Point, int](int), defaultdict[Point, int](int)
    is_quota_priced, of_quota = search.objective == "threshold", 0
    combination = node.multipliers
    if is_quota_priced and not isinstance(model, RankedModel):
        combination = _without_excess(combination, model.size)
    for row, times in combination:
        if position and (index := position.get(tuple(row))) is not None:
            multipliers[index] += times
        elif row[model.size]:
            (true if row[model.size] < 0 else false)[model.point(row)] += times
        of_quota += times * row[model.size]

    # The coefficient of the quota has to reach its price, which is 0 unless it is the objective. The model makes up the
    # difference from ``quota >= 0``, and the proof from a false point. A box may err in the other direction.
    shortfall = max(0, node.scale - of_quota) if is_quota_priced else -of_quota
    if shortfall:
        false_rows = (row for row in model.translated(model.program.first_rows()).tolist() if row[model.size] > 0)
        point = max(false, key=false.__getitem__) if false else model.point(next(false_rows))
        false[point] += shortfall
    if isinstance(model, RankedModel):
        _add_order(search, model, node, true, false, multipliers)
    false_points = {point: times for point, times in false.items() if times > 0}
    return Leaf(Sides.from_counts(dict(true), false_points, search.f.names), tuple(multipliers))


def _without_excess(multipliers: Combination, size: int) -> Combination:
    """Lower the multipliers of true points until rounding has left no literal a positive coefficient in the sum.

    That raises the coefficient of the quota by as much, for which the bound of a box has already allowed.
    """
    rows, times = np.array([row for row, _ in multipliers], object), np.array([k for _, k in multipliers], object)
    for literal in np.flatnonzero(times @ rows[:, :size] > 0) if multipliers else ():
        for index in np.flatnonzero((rows[:, literal] > 0) & (rows[:, size] < 0)):
            times[index] -= min(times[index], max(0, times @ rows[:, literal]))
    return [(row, k) for (row, _), k in zip(multipliers, times) if k]


def _add_order(
    search: WeightSearch,
    model: RankedModel,
    node: Node,
    true: dict[Point, int],
    false: dict[Point, int],
    multipliers: list[int],
) -> None:
    """Add inequalities between neighbours in the ranking, until each literal has its price in the objective.

    What the stronger literals together lack of their prices is the multiplier of "this literal weighs at least as much
    as the next". That is a condition if the two are symmetric. Otherwise the shift from one to the other makes some
    true point false, and that pair of points says it.
    """
    assert isinstance(search.f, BooleanFunction)
    ranking, size = model.program.ranking, model.program.ranking.ends[-1]
    surplus, *coefficients = Sides.from_counts(true, false, search.f.names).difference()
    of_literals = [coefficients[i] if ranking.active[i] else surplus - coefficients[i] for i in ranking.order[:size]]
    for cut, times in zip(node.cuts, multipliers[len(multipliers) - len(node.cuts) :]):
        for start, coefficient in zip([0, *ranking.ends[:-1]], cut):
            of_literals[start] += times * coefficient
    # The sum prices every literal, the largest weight only the strongest, and the threshold none.
    priced = {"sum": size, "largest": 1, "threshold": 0}[search.objective]
    lacking = list(accumulate((node.scale if k < priced else 0) - int(of_literals[k]) for k in range(size)))

    # Each run is a class of symmetric literals, or a single one. Its last literal is stronger than the next.
    condition, bounds = 0, [0, *ranking.ends]
    for run in model.runs:
        start, last = bounds[run.start], bounds[run.stop] - 1
        if start < last:
            closing = max(0, -min(lacking[start:last]))  # of the condition that leads from the last back to the first
            multipliers[condition : condition + last - start + 1] = [k + closing for k in (*lacking[start:last], 0)]
            condition += last - start + 1
        if lacking[last]:
            link = ranking.link(last) if last + 1 < size else dict(ranking.literals[last : last + 1])
            point = search.f.form.exceeds(link)
            assert point is not None
            true[point] += lacking[last]
            false[tuple(value ^ (i in link) for i, value in enumerate(point))] += lacking[last]
