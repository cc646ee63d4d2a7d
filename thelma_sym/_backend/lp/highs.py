"""Floating-point proposals from HiGHS, and the exact tests of what it proposes. HiGHS decides nothing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import gcd, lcm
from typing import TypeAlias

import numpy as np

from thelma_sym._backend.lp.exact import solution
from thelma_sym._backend.lp.simplex import Combination
from thelma_sym._backend.points import dot

#: The lines of a sparse matrix's entries, ascending, their places in the lines, and the entries.
Entries: TypeAlias = tuple[np.ndarray, np.ndarray, np.ndarray]

_SCALE = 1 << 24
_TRUSTED = 1e9  # beside larger values a margin of 1 is lost in HiGHS's tolerances
_WORK_A_CALL = 2 * 10**8  # HiGHS holds back Ctrl-C, so it runs in slices of about this many multiplications
_MAX_ITERATIONS = 1000  # for each row or unknown, whichever are fewer, in one solve


class Model:
    """A warm HiGHS model of: minimize ``c.x`` over ``0 <= x <= upper`` and the rows added so far."""

    def __init__(self, cost: Sequence[float] | np.ndarray, upper: float | np.ndarray = np.inf) -> None:
        import highspy

        self._status = highspy.HighsModelStatus
        self._model = model = highspy.Highs()
        for option, value in (("output_flag", False), ("presolve", "off"), ("solver", "simplex")):
            model.setOptionValue(option, value)
        d = len(cost)
        self._lower, self._upper = np.zeros(d), np.full(d, upper, float)
        model.addVars(d, self._lower, self._upper)
        model.changeColsCost(d, np.arange(d, dtype=np.int32), np.array(cost, float))
        #: The iterations of the last solve.
        self.iterations = 0

    def add_rows(self, matrix: np.ndarray, low: float | np.ndarray, high: float | np.ndarray) -> None:
        """Require ``low <= matrix.x <= high``."""
        lines, places = matrix.nonzero()
        self.add_entries(len(matrix), (lines, places, matrix[lines, places]), low, high)

    def add_entries(self, count: int, matrix: Entries, low: float | np.ndarray, high: float | np.ndarray) -> None:
        """The same for so many rows of a sparse matrix."""
        lines, places, entries = matrix
        starts = np.searchsorted(lines, np.arange(count)).astype(np.int32)
        sides = np.full(count, low, float), np.full(count, high, float)
        self._model.addRows(count, *sides, len(lines), starts, places.astype(np.int32), entries.astype(float))

    def set_bounds(self, lower: float | np.ndarray, upper: np.ndarray) -> None:
        """Change the bounds of the unknowns."""
        changed = np.flatnonzero((lower != self._lower) | (upper != self._upper)).astype(np.int32)
        self._lower[:], self._upper[:] = lower, upper
        self._model.changeColsBounds(len(changed), changed, self._lower[changed], self._upper[changed])

    def solve(self) -> bool:
        """Whether HiGHS claims an optimum."""
        model, self.iterations = self._model, 0
        height, width = model.getNumRow(), len(self._upper)
        step = max(20, _WORK_A_CALL // (model.getNumNz() + min(height, width) ** 2 + 10**4))
        model.setOptionValue("simplex_iteration_limit", step)
        for _ in range(1 + _MAX_ITERATIONS * min(height, width) // step):
            model.run()
            self.iterations += model.getInfo().simplex_iteration_count
            if model.getModelStatus() != self._status.kIterationLimit:
                break
        return model.getModelStatus() == self._status.kOptimal

    @property
    def values(self) -> np.ndarray:
        """The unknowns."""
        return np.array(self._model.getSolution().col_value)

    @property
    def reduced_costs(self) -> np.ndarray:
        """The dual values of the unknowns' bounds."""
        return np.array(self._model.getSolution().col_dual)

    @property
    def prices(self) -> np.ndarray:
        """The dual values of the rows."""
        return np.array(self._model.getSolution().row_dual)


class Proposer(Model):
    """A model whose rows and solutions have the layout of :mod:`simplex`."""

    def __init__(self, cost: Sequence[int] | np.ndarray) -> None:
        super().__init__(cost)
        #: The proposed optimum: numerators, followed by their denominator.
        self.point = [0] * len(cost) + [1]
        #: Whether that point is for all the rows so far.
        self.is_solved = True

    def add(self, rows: np.ndarray) -> bool:
        """Add rows and solve again. Whether there is a new proposal."""
        self.add_rows(rows[:, :-1], -rows[:, -1], np.inf)
        self.is_solved = self.solve() and bool((abs(values := self.values) < _TRUSTED).all())
        if self.is_solved:
            self.point = as_point(values)
        return self.is_solved

    def refine(self, rows: np.ndarray, wrong: Callable[[list[int]], np.ndarray]) -> np.ndarray:
        """Add the rows, and then those that the proposals get wrong until none is new. Returns them all."""
        more, seen = rows, set(map(tuple, rows.tolist()))
        while len(more) and self.add(more):
            more = wrong(self.point)
            more = more[[tuple(row) not in seen for row in more.tolist()]]
            seen.update(map(tuple, more.tolist()))
            rows = np.concatenate((rows, more))
        return rows

    def suspects(self) -> np.ndarray:
        """The positions of the rows that seem to contradict each other; none if HiGHS has no such belief."""
        # The status is no guide: HiGHS often has a sound ray, but says "unknown" because its own test of it failed.
        if not self._model.getDualRayExist()[1]:
            return np.zeros(0, int)
        ray = abs(self._model.getDualRay()[2])
        return np.flatnonzero(ray > 1e-11 * ray.max())

    def tight(self) -> np.ndarray:
        """The positions of the rows that bind at the last point."""
        return np.flatnonzero([status.name != "kBasic" for status in self._model.getBasis().row_status])

    def basic(self) -> np.ndarray:
        """The unknowns of the last basis."""
        return np.flatnonzero([status.name == "kBasic" for status in self._model.getBasis().col_status])


def as_point(values: np.ndarray) -> list[int]:
    """Floating-point unknowns as numerators of at least 0, followed by their denominator."""
    return [int(value * _SCALE + 0.5) if value > 0 else 0 for value in values.tolist()] + [_SCALE]


def exact_refutation(rows: np.ndarray, unknowns: np.ndarray) -> Combination | None:
    """The contradiction among ``rows`` that cancels the given unknowns, if exact arithmetic confirms one."""
    from flint import fmpz_mat

    if not len(rows) or not len(unknowns):
        return None
    if len(rows) == len(unknowns) + 1 and (found := solution(rows[:, [*unknowns, -1]].T, [0] * len(unknowns) + [-1])):
        ray = found[:-1]
    else:
        kernel, nullity = fmpz_mat(rows[:, unknowns].T.tolist()).nullspace()
        if not nullity:
            return None
        ray = [int(kernel[i, 0]) for i in range(len(rows))]
    divisor = gcd(*ray) * (1 if max(ray) > 0 else -1)
    ray = [entry // divisor for entry in ray]
    *sums, last = dot(rows.T, ray, int(abs(rows).max())).tolist()
    if min(ray) < 0 or last >= 0 or any(entry > 0 for entry in sums):
        return None
    return [(row, times) for row, times in zip(rows.tolist(), ray) if times]


def exact_optimum(cost: Sequence[int], rows: np.ndarray, basic: np.ndarray) -> tuple[list[int], Combination] | None:
    """The vertex at which ``rows`` bind and only the ``basic`` unknowns are not 0, with the rows of its dual.

    Both are over the vertex's denominator. It is None unless exact arithmetic confirms that this is the optimum under
    those rows.
    """
    if len(rows) != len(basic):
        return None
    if not len(rows):
        return ([0] * len(cost) + [1], []) if min(cost, default=0) >= 0 else None
    primal = solution(rows[:, basic], (-rows[:, -1]).tolist())
    dual = solution(rows[:, basic].T, [cost[j] for j in basic])
    if primal is None or dual is None or min(*primal, *dual) < 0:
        return None
    denominator = lcm(primal[-1], dual[-1])
    values, prices = ([x * (denominator // found[-1]) for x in found[:-1]] for found in (primal, dual))
    paid = dot(rows.T, prices, int(abs(rows).max())).tolist()
    if any(total > denominator * entry for total, entry in zip(paid, cost)):
        return None
    given = dict(zip(basic.tolist(), values))
    point = [given.get(j, 0) for j in range(len(cost))] + [denominator]
    return point, [(row, price) for row, price in zip(rows.tolist(), prices) if price]
