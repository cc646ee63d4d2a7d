"""The search for the least integer weights. It chooses the model, the costs and the relaxation for branch and bound.

Evening out the weights of symmetric variables keeps a realization, and raises no objective. So the least rational
weights are equal on them, and if those are integers nothing is left to search. That is the usual case for a total
function. Otherwise some least integer weights differ by at most 1 within each class, and branch and bound finds them.
"""

from __future__ import annotations

from contextlib import suppress
from operator import mul

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp import Solver
from thelma_sym._backend.lp.branch_and_bound import BranchAndBound, Node
from thelma_sym._backend.lp.branch_boxes import BoxRelaxation, Unconfirmed
from thelma_sym._backend.lp.branch_exact import ExactRelaxation, integer_matrix
from thelma_sym._backend.lp.simplex import MAX_UNKNOWNS
from thelma_sym._backend.numbers import natural
from thelma_sym.analysis.symmetry import symmetric_literals
from thelma_sym.core.coercion import Function, total_if_possible
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.proofs.tree import OBJECTIVES, Objective
from thelma_sym.realization.programs.choice import pose
from thelma_sym.realization.programs.partial import PartialProgram
from thelma_sym.realization.programs.regular import RegularProgram
from thelma_sym.realization.weights.models import Model, RankedModel, SignedModel

#: The default budget. A unit is a thousand steps, which is about one linear program on 40 variables.
BUDGET = 20_000
_STEPS_PER_UNIT = 1000
#: The numbers of unknowns for which HiGHS solves the nodes. On fewer, exact pivots are as quick.
_BOXED = range(64, MAX_UNKNOWNS + 1)
#: HiGHS searches only among weights that cost at most this. For larger ones, the exact relaxation branches better.
_BOXED_COST = 256


class _IsFractional(Exception):
    """The model that merges symmetric variables has no integer optimum at its root."""


class WeightSearch:
    """One search for the least weights of f. With ``keeps_tree``, it leaves a proof even if its budget runs out."""

    #: The last model that was posed.
    model: Model
    #: The last root that was solved for the first objective, with its model.
    tree: tuple[Model, Node] | None = None

    def __init__(
        self, f: Function, objective: Objective, symmetric: bool, budget: int, progress: bool, keeps_tree: bool = False
    ) -> None:
        self.f = total_if_possible(f)
        self.objective = checked_choice(objective, OBJECTIVES, "objective")
        self.is_symmetric, self._keeps_tree = bool(symmetric), keeps_tree
        refusal = (
            f"the search for least weights has used its budget of {natural(budget, 'budget'):,}; raise budget, or use "
            'realize for small weights and certify(f, "minimal") for the bounds that are proved'
        )
        self._budget = Budget(int(budget) * _STEPS_PER_UNIT, refusal, progress=progress, label="least weights")

    def optima(self, only_first: bool) -> list[list[int]] | ThresholdElement | Obstruction:
        """The unknowns of the optima in :attr:`model`, in order; or the verdict, if f is constant or not threshold."""
        with self._budget:
            if not isinstance(self.f, BooleanFunction):
                # The first optimum puts all the weight of equal or opposite columns on the first of them, so they can
                # be merged. That fails if weights must be equal or small, and a proof has to speak of every column.
                needs_all_columns = self.is_symmetric or self._keeps_tree or self.objective == "largest"
                return self._optima_of(grouped=only_first and not needs_all_columns, only_first=only_first)
            if only_first and not self.is_symmetric:
                with suppress(_IsFractional):
                    return self._optima_of(grouped=True, only_first=True)
            return self._optima_of(grouped=self.is_symmetric, only_first=only_first)

    def _optima_of(self, grouped: bool, only_first: bool) -> list[list[int]] | ThresholdElement | Obstruction:
        """With ``grouped``, symmetric variables share one unknown, and so do columns that repeat each other."""
        program = pose(self.f, grouped)
        if isinstance(program, PartialProgram):
            classes = symmetric_literals(self.f) if self.is_symmetric else []
            self.model = SignedModel(program, [c for c in classes if len(c) > 1], self.objective == "largest")
        elif isinstance(program, RegularProgram):
            if not program.ranking.ends:  # no literal could get a positive weight, so f is not threshold
                return program.decide()
            self.model = RankedModel(program, is_even=only_first and not grouped)
        else:
            assert isinstance(program, ThresholdElement | Obstruction)
            return program
        if isinstance(self.model, SignedModel) and len(self.model.cost) in _BOXED:
            with suppress(Unconfirmed):
                return self._minimized(only_first, in_boxes=True)
            self.tree = None
        return self._minimized(only_first, in_boxes=False) or program.decide()

    def _minimized(self, only_first: bool, in_boxes: bool) -> list[list[int]]:
        """Minimize the objective, and then the sum. There is no optimum if f is not threshold."""
        model, rows, keeps_tree = self.model, self.model.first_rows(), self._keeps_tree
        if self.objective != "sum":
            minimized = model.ceiling if self.objective == "largest" else model.size  # the quota follows the weights
            cost = [int(index == minimized) for index in range(len(model.cost))]
            relaxation = self._relaxation(cost, rows, in_boxes, is_first=True)
            if (point := BranchAndBound(relaxation, keeps_tree=keeps_tree).any_optimum()) is None:
                return self._none_found(in_boxes)
            if relaxation.root.is_integral and relaxation.root.is_unique:
                return [point]
            # One more row keeps the objective at its optimum while the sum is minimized.
            at_most = integer_matrix([[*(-entry for entry in cost), sum(map(mul, cost, point))]])
            rows, keeps_tree = np.concatenate((relaxation.rows, at_most)), False
        relaxation = self._relaxation(model.cost, rows, in_boxes, is_first=self.objective == "sum")
        return BranchAndBound(relaxation, keeps_tree=keeps_tree).optima(only_first) or self._none_found(in_boxes)

    def _relaxation(
        self, cost: list[int], rows: np.ndarray, in_boxes: bool, is_first: bool
    ) -> BoxRelaxation | ExactRelaxation:
        """The relaxation with its root solved. ``is_first`` says that the cost is the objective, and no tie-break."""
        model, program = self.model, self.model.posed(cost, rows)
        relaxation: BoxRelaxation | ExactRelaxation
        # The budget is for branching. The root has an allowance of its own, which is never below the default.
        budget, left = self._budget, self._budget.left
        budget.limit = budget.spent + max(left, BUDGET * _STEPS_PER_UNIT)
        if in_boxes:
            upper = np.full(len(cost), _BOXED_COST)
            upper[model.size] *= model.size  # the quota is at most the sum of the weights
            try:
                relaxation = BoxRelaxation(program, upper, _BOXED_COST, budget, model.size // 2, self._keeps_tree)
            finally:
                budget.limit = budget.spent + left
            if 2 * relaxation.root.bound[0] > _BOXED_COST:  # the integer optimum may well lie outside the box
                raise Unconfirmed
        else:
            relaxation = ExactRelaxation(Solver(program, budget, lexicographic=True), budget, model.forms())
            budget.limit = budget.spent + left
        if is_first:
            self.tree = model, relaxation.root
        is_merged = max(model.cost) > 1 and not self.is_symmetric
        if is_merged and relaxation.root.point and not relaxation.root.is_integral:
            raise _IsFractional
        return relaxation

    @staticmethod
    def _none_found(in_boxes: bool) -> list[list[int]]:
        if in_boxes:  # there may be weights outside them
            raise Unconfirmed
        return []
