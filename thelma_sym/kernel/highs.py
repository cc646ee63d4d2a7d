"""Floating-point proposals from HiGHS, for the programs of :mod:`simplex`. Nothing here decides anything."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd

import numpy as np

from thelma_sym.kernel.simplex import Combination

_SCALE = 1 << 24
_TRUSTED = 1e9  # beside larger values a margin of 1 is lost in HiGHS's tolerances
_WORK_A_CALL = 2 * 10**8  # HiGHS holds back Ctrl-C, so it runs in slices of about this many multiplications
_MAX_ITERATIONS = 1000  # for each unknown, in one solve


class Proposer:
    """A warm HiGHS model of: minimize ``c.x`` over ``x >= 0`` and the rows added so far."""

    def __init__(self, cost: Sequence[int]) -> None:
        import highspy

        self._status = highspy.HighsModelStatus
        self._model = model = highspy.Highs()
        for option, value in (("output_flag", False), ("presolve", "off"), ("solver", "simplex")):
            model.setOptionValue(option, value)
        self._width = d = len(cost)
        model.addVars(d, np.zeros(d), np.full(d, np.inf))
        model.changeColsCost(d, np.arange(d, dtype=np.int32), np.array(cost, float))
        #: The proposed optimum: numerators, followed by their denominator.
        self.point = [0] * d + [1]

    def add(self, rows: np.ndarray) -> bool:
        """Add rows and solve again. Whether there is a new proposal."""
        model, matrix = self._model, rows[:, :-1]
        lines, places = matrix.nonzero()
        starts = np.searchsorted(lines, np.arange(len(rows))).astype(np.int32)
        bounds, entries = -rows[:, -1].astype(float), matrix[lines, places].astype(float)
        model.addRows(
            len(rows), bounds, np.full(len(rows), np.inf), len(lines), starts, places.astype(np.int32), entries
        )
        iterations = max(50, _WORK_A_CALL // (model.getNumNz() + 10**4))
        model.setOptionValue("simplex_iteration_limit", iterations)
        for _ in range(1 + _MAX_ITERATIONS * self._width // iterations):
            model.run()
            if model.getModelStatus() != self._status.kIterationLimit:
                break
        values = np.array(model.getSolution().col_value)
        if model.getModelStatus() != self._status.kOptimal or not (abs(values) < _TRUSTED).all():
            return False
        self.point = as_point(values)
        return True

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
    return [max(0, round(value * _SCALE)) for value in values.tolist()] + [_SCALE]


def exact_refutation(rows: np.ndarray, unknowns: np.ndarray) -> Combination | None:
    """The contradiction among ``rows`` that cancels the given unknowns, if exact arithmetic confirms one."""
    from flint import fmpz_mat

    if not len(rows) or not len(unknowns):
        return None
    kernel, nullity = fmpz_mat(rows[:, unknowns].T.tolist()).nullspace()
    if not nullity:
        return None
    ray = [int(kernel[i, 0]) for i in range(len(rows))]
    divisor = gcd(*ray) * (1 if max(ray) > 0 else -1)
    ray = [entry // divisor for entry in ray]
    *sums, last = (fmpz_mat([ray]) * fmpz_mat(rows.tolist())).entries()
    if min(ray) < 0 or last >= 0 or any(entry > 0 for entry in sums):
        return None
    return [(row, times) for row, times in zip(rows.tolist(), ray) if times]
