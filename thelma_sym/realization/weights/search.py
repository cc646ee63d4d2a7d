"""The search for the least integer weights. It chooses the model, the costs and the kind of branch and bound.

Evening out the weights of symmetric variables keeps a realization, and raises no objective. So the least rational
weights are equal on them, and if those are integers nothing is left to search. That is the usual case for a total
function. Otherwise some least integer weights differ by at most 1 within each class, and branch and bound finds them.
"""

from __future__ import annotations

from contextlib import suppress
from typing import TypeAlias

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp import Program
from thelma_sym._backend.lp.branch_and_bound import BranchAndBound, ExactSearch, Node, Wanted, integer_matrix
from thelma_sym._backend.lp.branch_boxes import MOST_COST, BoxSearch, Unconfirmed
from thelma_sym._backend.lp.simplex import MAX_UNKNOWNS
from thelma_sym._backend.numbers import natural
from thelma_sym.analysis.symmetry import symmetric_literals
from thelma_sym.core.coercion import Function, total_if_possible
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.proofs.least_weights import OBJECTIVES, Objective
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.choice import pose
from thelma_sym.realization.programs.partial import PartialProgram
from thelma_sym.realization.programs.regular import RegularProgram
from thelma_sym.realization.programs.separation import constant_element
from thelma_sym.realization.weights.models import Model, RankedModel, SignedModel, confirmed_element

#: The unknowns of the optima, in order; or the verdict, if the function is constant or not threshold.
Optima: TypeAlias = list[list[int]] | ThresholdElement | Obstruction

#: The default budget. A unit is a thousand steps, which is about one linear program on 40 variables.
BUDGET, _STEPS_PER_UNIT = 20_000, 1000
#: The numbers of unknowns for which HiGHS solves the nodes. On fewer, exact pivots are as quick.
_BOXED = range(64, MAX_UNKNOWNS + 1)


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

    def first(self) -> ThresholdElement | Obstruction:
        """The first optimum, or the obstruction."""
        optima = self.optima("first")
        return confirmed_element(self.model, optima[0]) if isinstance(optima, list) else optima

    def optima(self, wanted: Wanted) -> Optima:
        """The first optimum or all of them, in the unknowns of :attr:`model`.

        The quick way merges the symmetric variables of a total function, and gives a wide partial one to HiGHS. If it
        cannot confirm an optimum, the search starts again without either.
        """
        with self._budget:
            with suppress(Unconfirmed):
                return self._optima(wanted, is_quick=True)
            return self._optima(wanted, is_quick=False)

    def _optima(self, wanted: Wanted, is_quick: bool) -> Optima:
        grouped = self._may_group(wanted, is_quick)
        program = pose(self.f, grouped)
        if isinstance(program, PartialProgram):
            classes = symmetric_literals(self.f) if self.is_symmetric else []
            self.model = SignedModel(program, [c for c in classes if len(c) > 1], self.objective == "largest")
            self.tree = None  # that of a box which has failed proves nothing
        elif isinstance(program, RegularProgram) and program.ranking.ends:
            self.model = RankedModel(program, is_even=wanted == "first" and not grouped)
        elif isinstance(program, ThresholdElement) and self.objective == "threshold":
            return constant_element(not self.f.count(0), self.f.names)  # also 0 if f is nowhere defined
        else:  # if the ranking is empty, no literal could get a positive weight
            return program if isinstance(program, ThresholdElement | Obstruction) else program.decide()
        return self._minimized(wanted, is_quick) or program.decide()

    def _may_group(self, wanted: Wanted, is_quick: bool) -> bool:
        """Whether the program may merge symmetric variables of a total function, or like columns of a partial one."""
        if isinstance(self.f, BooleanFunction):
            return self.is_symmetric or (is_quick and wanted == "first")
        # The first optimum puts all the weight of equal or opposite columns on the first of them. That fails if weights
        # must be equal or small, and a proof has to speak of every column.
        return wanted == "first" and not (self.is_symmetric or self._keeps_tree or self.objective == "largest")

    def _minimized(self, wanted: Wanted, is_quick: bool) -> list[list[int]]:
        """The optima of the model. An objective other than the sum takes a second search, for the sum."""
        model = self.model
        rows = np.concatenate((model.relations(), model.translated(model.program.first_rows())))
        if self.objective == "sum":
            return self._rooted(model.cost, rows, is_quick, is_objective=True).optima(wanted)
        minimized = model.ceiling if self.objective == "largest" else model.size
        cost = [int(index == minimized) for index in range(len(model.cost))]
        search = self._rooted(cost, rows, is_quick, is_objective=True)
        optima = search.optima("any")
        if not optima or (search.root.integers and search.root.is_unique):
            return optima
        # One more row keeps the objective at its optimum. Rows that were generated are worth keeping too.
        at_most = integer_matrix([[*(-entry for entry in cost), optima[0][minimized]]])
        rows = np.concatenate((rows if model.program.is_explicit else search.rows, at_most))
        return self._rooted(model.cost, rows, is_quick, is_objective=False).optima(wanted)

    def _rooted(self, cost: list[int], rows: np.ndarray, is_quick: bool, is_objective: bool) -> BranchAndBound:
        """The search with its root solved. Its cost is the objective, or else the sum that breaks ties."""
        model, budget, keeps_tree = self.model, self._budget, self._keeps_tree and is_objective
        program = Program(cost, rows, oracle=None if model.program.is_explicit else self._violated_rows)
        # The budget is for branching. The root has an allowance of its own, which is never below the default.
        left = budget.left
        budget.limit = budget.spent + max(left, BUDGET * _STEPS_PER_UNIT)
        try:
            if is_quick and isinstance(model, SignedModel) and len(cost) in _BOXED:
                upper = np.full(len(cost), MOST_COST)
                upper[model.size] *= model.size  # the quota is at most the sum of the weights
                search: BranchAndBound = BoxSearch(program, model.forms()[:-1], upper, budget, keeps_tree)
            else:
                search = ExactSearch(program, model.forms(), budget, keeps_tree)
        finally:
            budget.limit = budget.spent + left
        if is_objective:
            self.tree = model, search.root
        # Branching on merged variables would miss the integer points at which their weights differ.
        is_merged = max(model.cost) > 1 and not self.is_symmetric
        if is_merged and search.root.point and not search.root.integers:
            raise Unconfirmed
        return search

    def _violated_rows(self, point: list[int]) -> np.ndarray:
        return self.model.translated(self.model.program.violated_rows(self.model.original(point)))
