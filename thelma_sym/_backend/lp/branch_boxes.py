"""Nodes of the branch and bound that HiGHS solves, for programs with many unknowns of small value.

Every cut bounds an unknown, so a node is a *box*. Any multipliers on the rows bound the cost in a box: subtract the
weighted rows from the cost, and take what is left at its least corner (Neumaier and Shcherbina, 2004). So the
multipliers that HiGHS proposes are rounded, and the bound is computed from them in integers. They need not be right for
it to hold.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.branch_and_bound import BranchAndBound, Node, Row, Wanted
from thelma_sym._backend.lp.program import Program
from thelma_sym._backend.lp.solver import Solver

#: The search is among points that cost at most this. For larger ones, the exact search branches better.
MOST_COST = 256
#: One more unknown loosens every row at this prohibitive cost, so that HiGHS always has an optimum.
_PENALTY = 2 * (MOST_COST + 1)
#: The denominator of rounded points and multipliers. With rows of small entries, their products fit in int64.
_SCALE = 1 << 30
#: A value this near an integer is taken for it, and is then checked. HiGHS's own tolerance is 1e-7.
_INTEGRAL = 1e-5
#: A bound is lowered by this much before it is rounded up, so that a proof survives the mending of rounding errors.
_SPARE = _SCALE >> 10


class Unconfirmed(Exception):
    """A quick way to the optimum has failed, and the exact search has to take over."""


class BoxSearch(BranchAndBound):
    """The search within ``0 <= x <= upper``, which has to hold the optima if they cost at most ``MOST_COST``.

    A form is an unknown, or the difference of two of which an optimum needs only one.
    """

    def __init__(
        self, program: Program, forms: np.ndarray, upper: np.ndarray, budget: Budget, keeps_tree: bool = False
    ) -> None:
        super().__init__(program, forms, keeps_tree)
        self._cost, self._whole_box = np.array(program.cost), np.array([0 * upper, upper], np.int64)
        self.rows = program.first_rows()
        loosened = Program([*program.cost, _PENALTY], np.insert(self.rows, -1, 1, axis=1), oracle=self._violated_rows)
        loosened.is_explicit = program.is_explicit
        self._solver = Solver(loosened, budget)
        self.root = self._solved([], self._whole_box)

    def optima(self, wanted: Wanted) -> list[list[int]]:
        # If the root costs over half of the most, the integer optimum may well lie outside the box.
        if 2 * self.root.bound[0] > MOST_COST or not (found := super().optima(wanted)):
            raise Unconfirmed
        self.rows = np.delete(self._solver.rows, -2, axis=1)
        return found

    def _violated_rows(self, point: list[int]) -> np.ndarray:
        *numerators, loosening, denominator = point
        if 2 * loosening >= denominator:  # the box already costs too much
            return self._solver.rows[:0]
        return np.insert(self._program.violated_rows([*numerators, denominator]), -1, 1, axis=1)

    def _child(self, parent: Node, cuts: list[Row]) -> Node:
        box, slopes, constant = parent.state or (self._whole_box, 0 * self._cost, 0)
        low, high = box = box.copy()
        for cut in cuts if parent.state else parent.cuts + cuts:
            raised, lowered, least = _read_cut(cut)
            if least > 0:
                low[raised] = max(low[raised], least)
            if lowered is not None:
                high[lowered] = min(high[lowered], max(0, -least))
        if self._rival:
            # Up to the first unknown in which the least corner differs from the rival, no earlier point exceeds it.
            end = (low != self._rival).argmax() + 1
            high[:end] = np.minimum(high[:end], self._rival[:end])
            # By the parent's multipliers, an unknown can rise only so far before the cost passes that of the rival.
            spare = int(self._least) * _SCALE - _least_in(box, slopes) - constant
            np.minimum(high, low + spare // slopes.clip(1), out=high, where=slopes > 0)
        return self._solved(parent.cuts + cuts, box) if (low <= high).all() else Node(parent.cuts + cuts)

    def _solved(self, cuts: list[Row], box: np.ndarray) -> Node:
        low, high = box
        estimate = self._solver.estimate(np.append(low, 0.0), np.append(high, np.inf))
        if estimate is None or not abs(estimate.multipliers).sum() <= 2 * _PENALTY:
            raise Unconfirmed
        binding = (estimate.multipliers > 0).nonzero()[0]
        rows, times = self._solver.rows[binding], np.rint(estimate.multipliers[binding] * _SCALE).astype(np.int64)
        total = times @ rows
        # The cost less the weighted rows, times the scale, is a lower bound on the cost of every solution.
        slopes, constant = self._cost * _SCALE - total[:-2], -int(total[-1])
        least = _least_in(box, slopes) + constant
        values, loosening = estimate.values[:-1], estimate.values[-1]
        if not abs(self._cost @ values + _PENALTY * loosening - least / _SCALE) < 0.1:
            raise Unconfirmed  # so weak a bound would make the search wander
        node = Node(cuts, scale=_SCALE, state=(box, slopes, constant))
        if self._keeps_tree:
            node.multipliers = [([*row[:-2], row[-1]], k) for row, k in zip(rows.tolist(), times.tolist()) if k]
            # The slope at a face of the box is the multiplier of the last cut that has moved that face.
            for (j, sign), cut in {_face(cut): cut for cut in cuts}.items():
                if j is not None and sign * slopes[j] > 0:
                    node.multipliers.append((cut, sign * int(slopes[j])))
        if (bound := -((_SPARE - least) // _SCALE)) > MOST_COST:
            return node
        values = values.clip(low, high)
        nearest = np.rint(values).astype(np.int64)
        numerators = (np.where(abs(values - nearest) < _INTEGRAL, nearest, values) * _SCALE).astype(np.int64)
        node.bound, node.point = (bound,), [*numerators.tolist(), _SCALE]
        if not (self._forms @ numerators % _SCALE).any():
            node.integers = self._confirmed(nearest.tolist(), bound)
        return node

    def _confirmed(self, integers: list[int], bound: int) -> list[int]:
        """The point, if it costs no more than the bound and satisfies every row."""
        if self._cost @ integers != bound or (self._solver.rows @ [*integers, 0, 1]).min(initial=0) < 0:
            raise Unconfirmed
        if not self._program.is_explicit and len(self._program.violated_rows([*integers, 1])):
            raise Unconfirmed
        return integers


def _least_in(box: np.ndarray, slopes: np.ndarray) -> int:
    """The least value of a linear form in a box."""
    return int(slopes @ np.where(slopes > 0, *box))


def _read_cut(cut: Row) -> tuple[int | None, int | None, int]:
    """A cut says ``x[raised] - x[lowered] >= least``, where one of the two may be absent."""
    *form, constant = cut
    return form.index(1) if 1 in form else None, form.index(-1) if -1 in form else None, -constant


def _face(cut: Row) -> tuple[int | None, int]:
    """The unknown that a cut bounds, with 1 if that is from below and -1 if from above."""
    raised, lowered, least = _read_cut(cut)
    return (raised, 1) if least > 0 else (lowered, -1)
