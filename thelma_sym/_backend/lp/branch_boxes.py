"""Nodes of the branch and bound that HiGHS solves, for programs with many unknowns of small value.

Every cut bounds an unknown, so a node is a *box*. Any multipliers on the rows bound the cost in a box: subtract the
weighted rows from the cost, and take what is left at its least corner (Neumaier and Shcherbina, 2004). So the
multipliers that HiGHS proposes are rounded, and the bound is computed from them in integers. They need not be right for
it to hold.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.branch_and_bound import Node, Relaxation, Row
from thelma_sym._backend.lp.program import Combination, Program
from thelma_sym._backend.lp.solver import Solver

#: The denominator of rounded points and multipliers. With rows of small entries, their products fit in int64.
_SCALE = 1 << 30
#: A value this near an integer is taken for it, and is then checked. HiGHS's own tolerance is 1e-7.
_INTEGRAL = 1e-5
#: A bound is lowered by this much before it is rounded up, so that a proof survives the mending of rounding errors.
_SPARE = _SCALE >> 10


class Unconfirmed(Exception):
    """What HiGHS proposes is of no use here, and the exact relaxation has to take over."""


class _Prices(NamedTuple):
    """The cost less the weighted rows, times ``_SCALE``. It is a lower bound on the cost of every solution."""

    slopes: np.ndarray
    constant: int

    def least(self, box: np.ndarray) -> int:
        """Its value at the least corner of a box."""
        return int(self.slopes @ np.where(self.slopes > 0, *box)) + self.constant


class BoxRelaxation(Relaxation):
    """The relaxation of a program within ``0 <= x <= upper``, for its points that cost at most ``most``.

    If ``signed_count`` is not 0, the first unknowns are the negative and the positive parts of so many numbers, of
    which an optimum needs only one each. The forms are then those numbers, and otherwise the unknowns.
    """

    def __init__(
        self,
        program: Program,
        upper: np.ndarray,
        most: int,
        budget: Budget,
        signed_count: int = 0,
        keeps_multipliers: bool = True,
    ) -> None:
        self.cost, self._program, self._most = program.cost, program, most
        self._signed_count, self._keeps_multipliers = signed_count, keeps_multipliers
        self._scaled_cost = np.array(program.cost) * _SCALE
        self._whole_box = np.array([0 * upper, upper], np.int64)
        # One more unknown loosens every row at a prohibitive cost, so that HiGHS always has an optimum.
        self._penalty = 2 * (most + 1)
        loosened = Program([*self.cost, self._penalty], _loosened(program.first_rows()), oracle=self._violated_rows)
        loosened.is_explicit = program.is_explicit
        self._solver = Solver(loosened, budget)
        self.root = self._solved([], self._whole_box)

    @property
    def rows(self) -> np.ndarray:
        """The rows met so far."""
        return np.delete(self._solver.rows, -2, axis=1)

    def child(self, parent: Node, cuts: list[Row], rival: list[int] | None) -> Node:
        box, prices = parent.state or (self._whole_box, None)
        low, high = box = box.copy()
        for cut in cuts if parent.state else parent.cuts + cuts:
            raised, lowered, least = _read_cut(cut)
            if least > 0:
                low[raised] = max(low[raised], least)
            if lowered is not None:
                high[lowered] = min(high[lowered], max(0, -least))
        if rival is not None and not _narrow(low, high, rival):
            return Node(parent.cuts + cuts)
        if rival is not None and prices is not None:
            # By the parent's multipliers, an unknown can rise only so far before the cost passes that of the rival.
            spare = int(self._scaled_cost @ rival) - prices.least(box)
            if spare < 0:
                return Node(parent.cuts + cuts)
            np.minimum(high, low + spare // prices.slopes.clip(1), out=high, where=prices.slopes > 0)
        return self._solved(parent.cuts + cuts, box) if (low <= high).all() else Node(parent.cuts + cuts)

    def form_values(self, point: list[int]) -> np.ndarray:
        values, end = np.array(point[:-1]), 2 * self._signed_count
        return values[1:end:2] - values[:end:2] if end else values

    def form(self, index: int) -> Row:
        form = [0] * len(self.cost)
        if self._signed_count:
            form[2 * index : 2 * index + 2] = -1, 1
        else:
            form[index] = 1
        return form

    def _violated_rows(self, point: list[int]) -> np.ndarray:
        *numerators, loosening, denominator = point
        if 2 * loosening >= denominator:  # the box already costs too much
            return self._solver.rows[:0]
        return _loosened(self._program.violated_rows([*numerators, denominator]))

    def _solved(self, cuts: list[Row], box: np.ndarray) -> Node:
        low, high = box
        estimate = self._solver.estimate(np.append(low, 0.0), np.append(high, np.inf))
        if estimate is None or not abs(estimate.multipliers).sum() <= 2 * self._penalty:
            raise Unconfirmed
        binding = (estimate.multipliers > 0).nonzero()[0]
        rows, times = self._solver.rows[binding], np.rint(estimate.multipliers[binding] * _SCALE).astype(np.int64)
        total = times @ rows
        prices = _Prices(self._scaled_cost - total[:-2], -int(total[-1]))
        least = prices.least(box)
        values, loosening = estimate.values[:-1], estimate.values[-1]
        if not abs((self._scaled_cost @ values - least) / _SCALE + self._penalty * loosening) < 0.1:
            raise Unconfirmed  # so weak a bound would make the search wander
        rounded_up = -((_SPARE - least) // _SCALE)
        node = Node(cuts, (rounded_up,), least / _SCALE, state=(box, prices), scale=_SCALE)
        if self._keeps_multipliers:
            node.multipliers = [([*row[:-2], row[-1]], k) for row, k in zip(rows.tolist(), times.tolist()) if k]
            node.multipliers += _cut_multipliers(cuts, prices.slopes)
        if node.bound[0] > self._most:
            return Node(cuts, multipliers=node.multipliers, scale=_SCALE)

        values = values.clip(low, high)
        nearest = np.rint(values)
        values = np.where(abs(values - nearest) < _INTEGRAL, nearest, values)
        node.point = [*(values * _SCALE).astype(np.int64).tolist(), _SCALE]
        node.is_integral = not (self.form_values(node.point) % _SCALE).any()
        if node.is_integral and not (np.array_equal(values, nearest) and self._is_optimal(nearest, node)):
            raise Unconfirmed
        return node

    def _is_optimal(self, values: np.ndarray, node: Node) -> bool:
        """Whether an integral point costs no more than the bound, and satisfies every row."""
        point = [*values.astype(int).tolist(), 1]
        if (
            np.dot(self.cost, point[:-1]) != node.bound[0]
            or (self._solver.rows @ [*point[:-1], 0, 1]).min(initial=0) < 0
        ):
            return False
        return self._program.is_explicit or not len(self._program.violated_rows(point))


def _loosened(rows: np.ndarray) -> np.ndarray:
    return np.insert(rows, -1, 1, axis=1)


def _read_cut(cut: Row) -> tuple[int | None, int | None, int]:
    """A cut says ``x[raised] - x[lowered] >= least``, where one of the two may be absent."""
    *form, constant = cut
    return form.index(1) if 1 in form else None, form.index(-1) if -1 in form else None, -constant


def _cut_multipliers(cuts: list[Row], slopes: np.ndarray) -> Combination:
    """The slope of the cost at a face of the box is the multiplier of the last cut that has moved that face."""
    faces = {}
    for cut in cuts:
        raised, lowered, least = _read_cut(cut)
        faces[(raised, 1) if least > 0 else (lowered, -1)] = cut
    return [(cut, times) for (j, sign), cut in faces.items() if j is not None and (times := sign * int(slopes[j])) > 0]


def _narrow(low: np.ndarray, high: np.ndarray, rival: list[int]) -> bool:
    """Trim a box towards the points that precede the rival in lexicographic order. Whether it may hold any."""
    differing = (low != rival).nonzero()[0]
    if not len(differing) or low[first := differing[0]] > rival[first]:
        return False
    high[: first + 1] = np.minimum(high[: first + 1], rival[: first + 1])
    return True
