"""The one loop: propose in floating point, confirm exactly, and add the rows that a proposal violates.

Row generation (Dantzig, Fulkerson and Johnson, 1954) solves the rows met so far, asks the program for rows that the
solution violates, and repeats. Every method runs in that loop. The floating-point ones go first, and what they propose
counts only once exact arithmetic has confirmed it. Otherwise the exact simplex method goes on from the rows that they
have collected, and always ends with an answer.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.exact import confirmed_optimum, confirmed_refutation
from thelma_sym._backend.lp.highs import Highs
from thelma_sym._backend.lp.least_squares import LeastSquares
from thelma_sym._backend.lp.program import Optimum, Program, Refutation, largest_entry
from thelma_sym._backend.lp.simplex import Simplex
from thelma_sym._backend.lp.tableau import Tableau
from thelma_sym._backend.points import dot

T = TypeVar("T")
U = TypeVar("U")

#: Past this many unknowns in standard form, determinants tend to outgrow int64, and floating point is worth asking.
EXACT_UNKNOWNS = 36
#: With all unknowns free, a tableau beats least squares up to this size in standard form (measured on listed points).
_TABLEAU_UNKNOWNS, _TABLEAU_ROWS = 48, 300
#: The exact simplex method finds the multipliers of so few rows about as quickly as flint, and needs no import.
_FEW_ROWS = 8


class Estimate(NamedTuple):
    """An optimum in floating point, which proves nothing."""

    values: np.ndarray
    multipliers: np.ndarray


class Solver:
    """A program with the rows that it has generated, and the state from which to solve it again.

    With ``lexicographic``, the exact simplex method reaches every optimum. It is then the least one in the order of the
    unknowns, and a :meth:`branch` starts from its basis. Work is charged to ``budget``, in about microseconds.

    >>> solver = Solver(Program([1, 1], np.array([[2, 1, -2], [1, 2, -2]])))
    >>> solver.solve().values
    [Fraction(2, 3), Fraction(2, 3)]
    >>> solver.branch(np.array([[-1, -1, 1]])).solve()
    Refutation(rows=[([2, 1, -2], 1), ([1, 2, -2], 1), ([-1, -1, 1], 3)])
    """

    def __init__(self, program: Program, budget: Budget | None = None, *, lexicographic: bool = False) -> None:
        self.program, self.budget, self._is_lexicographic = program, budget or Budget(), lexicographic
        self._is_large = len(program.cost) + len(program.free) > EXACT_UNKNOWNS
        self._is_all_free = len(program.free) == len(program.cost)
        #: The rows met so far. They hold at every solution that this solver returns.
        self.rows = program.first_rows()
        self._simplex: Simplex | None = None
        self._highs: Highs | None = None

    def add(self, rows: np.ndarray) -> None:
        """Require more rows from now on."""
        self.rows = np.concatenate((self.rows, rows))

    def branch(self, rows: np.ndarray, program: Program | None = None) -> Solver:
        """An independent solver with more rows, which starts where this one stands.

        ``program`` may replace the program by one that differs only in generating more rows.
        """
        twin = copy.copy(self)
        twin.program, twin._highs = program or self.program, None
        twin._simplex = self._simplex and self._simplex.copy()
        twin.add(rows)
        return twin

    def solve(self) -> Optimum | Refutation:
        """The exact optimum, or the proof that there is no solution."""
        if self._simplex or not self._is_large:
            return self._solve_exactly()
        program, highs = self.program, self._warm_highs()
        if not self._generate_rows(highs):
            refutation = confirmed_refutation(program, highs.contradicting_rows(), highs.basic_unknowns())
            return self._solve_exactly() if refutation is None else refutation
        if self._is_lexicographic:
            return self._solve_exactly(highs.binding_rows())
        optimum = confirmed_optimum(program, highs.binding_rows(), highs.basic_unknowns())
        return optimum if optimum and self._is_solution(optimum.point) else self._solve_exactly()

    def find(
        self, accept: Callable[[list[int]], T | None], refute: Callable[[], U | None] | None = None
    ) -> T | U | Refutation:
        """What ``accept`` makes of a solution of low cost, or the proof that there is no solution.

        This is for programs in which no row has a positive constant, so that multiples of a solution are solutions.
        ``accept`` gets a point that nearly solves the rows, perhaps only after doubling, and does the exact check
        itself. It returns None if that fails, which it must not for an exact solution.

        ``refute`` is the caller's own quick search for a proof that there is no solution. It is asked before a
        refutation is computed, and what it finds is returned instead.
        """
        suspects = None
        for method in self._proposers():
            with np.errstate(all="ignore"):  # entries of very different sizes may spoil a proposal, and nothing else
                has_point = self._generate_rows(method, scale=2)
            if has_point and (answer := accept(method.point)) is not None:
                return answer
            if refute and (proof := refute()) is not None:
                return proof
            refute = None  # it would find nothing the next time either
            suspects = method.contradicting_rows()
            if self._is_large or (self._is_all_free and len(suspects) > _FEW_ROWS):
                cancelled = method.basic_unknowns() if isinstance(method, Highs) else np.arange(len(self.program.cost))
                if (refutation := confirmed_refutation(self.program, suspects, cancelled)) is not None:
                    return refutation
        if isinstance(result := self._solve_exactly(suspects), Refutation):
            return result
        answer = accept(result.point)
        assert answer is not None, "an exact solution was not accepted"
        return answer

    def estimate(self, lower: float | np.ndarray = 0.0, upper: float | np.ndarray = np.inf) -> Estimate | None:
        """What HiGHS takes for the optimum with the unknowns between these bounds, if any. Later calls are warm.

        This is for searches that any answer serves, and for bounds that the caller computes exactly from multipliers.
        The program has no free unknowns, and entries below 2**20. Here alone, a cost may be negative.
        """
        highs = self._warm_highs(lower, upper)
        return Estimate(highs.values, highs.multipliers) if self._generate_rows(highs) else None

    def _generate_rows(self, method: Simplex | Tableau | LeastSquares | Highs, scale: int = 1) -> bool:
        """Add the rows that ``scale`` times the method's solution violates, until it has none or no row is new."""
        while method.satisfy(self.rows):
            if self.program.is_explicit:
                return True
            *numerators, denominator = method.point
            more = self.program.violated_rows([*numerators, denominator // scale])
            if len(more) and method is not self._simplex:  # a proposal may violate its own rows by a rounding error
                more = _unseen(more, self.rows)
            if not len(more):
                return True
            self.add(more)
        return False

    def _proposers(self) -> Iterator[Tableau | LeastSquares | Highs]:
        """The floating-point methods that suit a search for any solution, from the quickest on."""
        program, fits_floats = self.program, self.rows.dtype != object
        is_small = 2 * len(program.cost) <= _TABLEAU_UNKNOWNS and len(self.rows) <= _TABLEAU_ROWS
        if fits_floats and (not self._is_large or (self._is_all_free and program.is_explicit and is_small)):
            yield Tableau(program, self.budget)
        if fits_floats and self._is_large and self._is_all_free:
            yield LeastSquares(program, self.budget)
        if self._is_large:
            yield self._warm_highs()

    def _warm_highs(self, lower: float | np.ndarray = 0.0, upper: float | np.ndarray = np.inf) -> Highs:
        if self._highs is None:
            if not len(self.rows) and not self.program.is_explicit:  # HiGHS takes its scale from the first rows
                self.add(self.program.violated_rows([0] * len(self.program.cost) + [1]))
            self._highs = Highs(self.program, self.budget, self.rows)
        self._highs.set_bounds(lower, upper)
        return self._highs

    def _is_solution(self, point: list[int]) -> bool:
        if (dot(self.rows, point, largest_entry(self.rows)) < 0).any():
            return False
        return self.program.is_explicit or not len(self.program.violated_rows(point))

    def _solve_exactly(self, likely_rows: np.ndarray | None = None) -> Optimum | Refutation:
        """Pivoting first on the rows that are likely to bind spares most of the exact pivots."""
        simplex = self._simplex = self._simplex or Simplex(self.program, self.budget)
        simplex.budget = self.budget
        is_solved = (likely_rows is None or simplex.satisfy(likely_rows)) and self._generate_rows(simplex)
        return simplex.optimum if is_solved else simplex.refutation


def _unseen(rows: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """The rows that are not among those seen."""
    both = np.concatenate((seen, rows))
    keys = [tuple(row) for row in both.tolist()] if both.dtype == object else [row.tobytes() for row in both]
    known = set(keys[: len(seen)])
    return rows[[key not in known for key in keys[len(seen) :]]]
