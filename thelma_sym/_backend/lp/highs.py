"""Proposals from the dual simplex method of HiGHS (Huangfu and Hall, 2018). HiGHS decides nothing."""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.program import FRACTION_BITS, Program, as_point, largest_entry

#: Beside larger values, a margin of 1 is lost in HiGHS's tolerances.
_LARGEST_TRUSTED = 1e9
#: Columns with larger entries are scaled down, since HiGHS itself scales by at most this factor.
_LARGEST_UNSCALED = 1 << 20
#: HiGHS holds back Ctrl-C, so it runs in slices of about this many multiplications, which take under a second.
_WORK_PER_SLICE = 2 * 10**8
#: A solve is taken to cycle after this many iterations for each row or unknown, whichever are fewer.
_MAX_ITERATIONS = 1000


class Highs:
    """A warm HiGHS model of the standard form of a program, under the rows given so far."""

    def __init__(self, program: Program, budget: Budget, rows: np.ndarray) -> None:
        import highspy

        self._program, self._budget, self._status = program, budget, highspy.HighsModelStatus
        self._model = model = highspy.Highs()
        for option, value in (("output_flag", False), ("presolve", "off"), ("solver", "simplex")):
            model.setOptionValue(option, value)
        cost = program.standard_cost()
        #: For each column, the power of 2 by which it is divided. Scaling changes no basis.
        self._scales = np.ones(len(cost) + 1, object)
        if largest_entry(rows) >= _LARGEST_UNSCALED:
            sizes = abs(program.standard_rows(rows)).max(axis=0).tolist()
            self._scales[:] = [1 << (size // 2).bit_length() for size in sizes]
        prices = self._divided(cost)
        prices /= 1 << (largest_entry(prices) // _LARGEST_UNSCALED).bit_length()
        self._lower, self._upper = np.zeros(len(cost)), np.full(len(cost), np.inf)
        model.addVars(len(cost), self._lower, self._upper)
        model.changeColsCost(len(cost), np.arange(len(cost), dtype=np.int32), prices.astype(float))

    def set_bounds(self, lower: float | np.ndarray, upper: float | np.ndarray) -> None:
        """Change the bounds of the unknowns of the standard form."""
        changed = np.flatnonzero((lower != self._lower) | (upper != self._upper)).astype(np.int32)
        self._lower[:], self._upper[:] = lower, upper
        self._model.changeColsBounds(len(changed), changed, self._lower[changed], self._upper[changed])

    def satisfy(self, rows: np.ndarray) -> bool:
        """Whether HiGHS claims an optimum under the rows, which begin with those of the last call."""
        model = self._model
        if len(new_rows := rows[model.getNumRow() :]):
            self._add(self._program.standard_rows(new_rows))
        self._rows, order, entries = rows, min(len(rows), len(self._upper)), model.getNumNz()
        iterations = max(20, _WORK_PER_SLICE // (entries + order**2 + 10**4))
        model.setOptionValue("simplex_iteration_limit", iterations)
        for _ in range(1 + _MAX_ITERATIONS * order // iterations):
            self._run()
            self._budget.charge(200 + (model.getInfo().simplex_iteration_count + 8) * (15 + entries // 200))
            if model.getModelStatus() != self._status.kIterationLimit:
                break
        solution = model.getSolution()
        self.values, self.multipliers = np.array(solution.col_value), np.array(solution.row_dual)
        return model.getModelStatus() == self._status.kOptimal and bool((abs(self.values) < _LARGEST_TRUSTED).all())

    @property
    def point(self) -> list[int]:
        """The proposed optimum, in the unknowns of the program."""
        return self._program.from_standard(self._divided(as_point(self.values.clip(0))).tolist())

    def basic_unknowns(self) -> np.ndarray:
        """The unknowns of the standard form that are in the last basis."""
        if not self._model.getNumNz():  # HiGHS factors no basis of a zero matrix, and would crash if asked for it
            return np.zeros(0, int)
        basis = self._model.getBasicVariables()[1]
        return np.sort(basis[basis >= 0])

    def binding_rows(self) -> np.ndarray:
        """The rows that define the last vertex."""
        return self._rows[[status.name != "kBasic" for status in self._model.getBasis().row_status]]

    def contradicting_rows(self) -> np.ndarray:
        """The rows that seem to contradict each other; none if HiGHS has no such belief."""
        # The status is no guide: HiGHS often has a sound ray, but says "unknown" because its own test of it failed.
        if not self._model.getDualRayExist()[1]:
            return self._rows[:0]
        ray = abs(self._model.getDualRay()[2])
        return self._rows[ray > 1e-11 * ray.max()]

    def _divided(self, entries: list[int]) -> np.ndarray:
        """Each entry over the scale of its column, and all times the largest scale, which keeps them whole."""
        return np.array(entries, object) * (self._scales.max() // self._scales[: len(entries)])

    def _add(self, rows: np.ndarray) -> None:
        if largest_entry(rows) >= _LARGEST_UNSCALED or self._scales.max() > 1:
            # A later row may be far larger than the first ones. It is cut off, to give a poor proposal and no error.
            limits = self._scales << (2 * FRACTION_BITS)
            rows = rows.astype(object).clip(-limits, limits) / self._scales
        rows = rows.astype(float)
        indices, columns = rows[:, :-1].nonzero()
        starts = np.searchsorted(indices, np.arange(len(rows))).astype(np.int32)
        bounds = -rows[:, -1], np.full(len(rows), np.inf)
        self._model.addRows(len(rows), *bounds, len(indices), starts, columns.astype(np.int32), rows[indices, columns])

    def _run(self) -> None:
        """Run HiGHS, and leave the caller free to run models of their own with any number of threads.

        The first run on a thread starts a scheduler, after which a run that asks for another number of threads fails.
        """
        model = self._model
        model.setOptionValue("threads", 1)
        if model.run().name == "kError":  # the caller has a scheduler already, and 0 accepts it as it is
            model.setOptionValue("threads", 0)
            model.run()
        model.resetGlobalScheduler(True)
