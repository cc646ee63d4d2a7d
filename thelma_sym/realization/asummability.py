"""Obstructions with the fewest points.

A function is *k-asummable* if no obstruction has k or fewer points a side, repeats counted. It is threshold exactly if
that holds for every k (Elgot, 1961), and no fixed k is enough for all functions. The search forms the sums of k points
on each side and matches them. Of a regular function only the shift-extremal points take part. Weights that nearly
separate the sides rule out most sums beforehand. Any weights do that soundly, so floating point may choose them.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.newton import SQUARED_HINGE, Newton
from thelma_sym._backend.numbers import natural
from thelma_sym.analysis.shift_order import shift_extremal_profiles
from thelma_sym.analysis.trades import find_trade
from thelma_sym.core.coercion import Function, FunctionLike, as_function, total_if_possible
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.decision import realize
from thelma_sym.realization.programs.choice import pose
from thelma_sym.realization.programs.partial import ListedProgram
from thelma_sym.realization.programs.regular import DiagramProgram, RegularProgram
from thelma_sym.realization.programs.separation import separation_rows

__all__ = ["is_asummable", "shortest_obstruction"]

#: The most listed points times variables; their rows then take about a gigabyte.
MAX_ENTRIES = 1 << 24
#: The most sums that one search forms, each limit being some seconds of work. Those of listed points are matched by a
#: hash. Those of a regular function are compared entry by entry.
MAX_LISTED_SUMS, MAX_REGULAR_SUMS = 3 << 23, 1 << 21
#: The weights that rule out sums are rounded to this many bits. A slight ridge makes their fit unique.
_WEIGHT_BITS, _RIDGE = 24, 1e-6


def is_asummable(f: FunctionLike, k: int) -> bool:
    """Whether no j true points have the same sum as j false points, for any j up to k. Points may repeat.

    If some have, :func:`shortest_obstruction` gives them.

    >>> is_asummable("a & (b | c)", 5), is_asummable("a & b | c & d", 2)
    (True, False)
    """
    f, k = as_function(f), natural(k, "k", 1)
    found = realize(f)
    return not isinstance(found, Obstruction) or (found.size > k and TradeSearch(f).shortened(found, k).size > k)


def shortest_obstruction(f: FunctionLike) -> Obstruction | ThresholdElement:
    """An obstruction with the fewest points, repeats counted; or, if there is none, an element that realizes f.

    f is k-asummable exactly for the k below the obstruction's ``size``.

    >>> shortest_obstruction("x1 & x2 | (x1 + x2 + x3 + x4 + x5 + x6 >= 4)").size
    2
    """
    f = as_function(f)
    found = realize(f)
    return TradeSearch(f).shortened(found, found.size - 1) if isinstance(found, Obstruction) else found


class TradeSearch:
    """The search for a short obstruction of f. What it has learnt stays, even if it passes a limit."""

    def __init__(self, f: Function) -> None:
        self.f = total_if_possible(f)
        #: No obstruction has fewer points a side.
        self.lower_bound = 2
        #: The weights of the variables by which sums have been ruled out.
        self.weights = (0,) * f.arity

    def shortened(self, known: Obstruction, longest: int) -> Obstruction:
        """The shortest obstruction if it has at most ``longest`` points a side, and else the known one."""
        if longest < 2:
            return known
        if isinstance(posed := self._posed(), Obstruction):
            return posed
        program, rows = posed
        is_regular, is_true = isinstance(program, RegularProgram), rows[:, -1] == 0
        true, false = rows[is_true], rows[~is_true]
        features, weights = (true[:, :-2], -false[:, :-2]), self._nearly_separating(program, rows)
        scores = features[0] @ weights, features[1] @ weights
        limit = MAX_REGULAR_SUMS if is_regular else MAX_LISTED_SUMS
        budget = Budget(limit)
        for k in range(2, longest + 1):
            self.lower_bound = k
            budget.refusal = (
                f"no obstruction has fewer than {k} points a side, and there are too many sums of {k} points to "
                f'compare (over {limit:,}); certify(f, "shortest") gives the bounds that are proved'
            )
            budget.charge(k * k)  # the loop itself, which matters if k grows large while the sums stay few
            if found := find_trade(*features, k, is_regular, scores, budget):
                return program.obstruction([(row, 1) for row in (*true[found[0]].tolist(), *false[found[1]].tolist())])
        self.lower_bound = longest + 1
        return known

    def _posed(self) -> tuple[RegularProgram | ListedProgram, np.ndarray] | Obstruction:
        """The program with all its rows; or an obstruction of two points a side, if f is total and not regular."""
        f = self.f
        if not isinstance(f, BooleanFunction):
            if f.size * f.arity > MAX_ENTRIES:
                raise LimitExceeded(
                    f"the shortest obstruction is sought among points of at most {MAX_ENTRIES:,} entries in all, and f "
                    f"has {f.size * f.arity:,}; realize gives an obstruction that need not be the shortest"
                )
            listed = ListedProgram(f)
            return listed, separation_rows(listed.matrix, listed.values)
        if isinstance(program := pose(f), Obstruction):
            return program
        assert isinstance(program, RegularProgram)
        if not isinstance(program, DiagramProgram):
            return program, program.rows
        if (trade := program.irregular_trade()) is not None:
            return trade
        true, false = shift_extremal_profiles(f, program.ranking)
        prefix_counts = np.concatenate((true, false)).cumsum(axis=1)
        return program, separation_rows(prefix_counts, np.arange(len(prefix_counts)) < len(true))

    def _nearly_separating(self, program: RegularProgram | ListedProgram, rows: np.ndarray) -> np.ndarray:
        """Weights for the features under which the rows fall least short, in squares. Drops must not be negative."""
        matrix = rows[:, :-1].astype(float)
        fitted = Newton(matrix, SQUARED_HINGE, np.zeros(matrix.shape[1]), ridge=_RIDGE).minimize().x[:-1]
        rounded = np.rint(fitted * (2**_WEIGHT_BITS / max(1, abs(fitted).max()))).astype(np.int64)
        if isinstance(program, RegularProgram):
            rounded = rounded.clip(0)
            self.weights = tuple(program.signed_weights(program.weights([*rounded.tolist(), 0])))
        else:
            self.weights = program.all_weights(rounded.tolist())
        return rounded
