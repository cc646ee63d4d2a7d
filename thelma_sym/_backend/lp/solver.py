"""The one loop: propose in floating point, confirm exactly, and add the rows that a proposal violates.

Row generation (Dantzig, Fulkerson and Johnson, 1954) solves the rows met so far, asks the program for rows that the
solution violates, and repeats. Every method runs in that loop. The floating-point ones go first, and what they propose
counts only once exact arithmetic has confirmed it. Otherwise the exact simplex method goes on from the rows that they
have collected, and always ends with an answer.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from fractions import Fraction
from operator import mul
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp.exact import confirmed_optimum, confirmed_refutation
from thelma_sym._backend.lp.highs import Highs
from thelma_sym._backend.lp.least_squares import LeastSquares
from thelma_sym._backend.lp.program import Combination, Optimum, Program, Refutation, largest_entry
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
#: Unknowns of negative cost start at this value, which is squared until it holds nothing back.
_FIRST_CEILING = 1 << 16
#: An oracle may hold back a row until the unknowns are huge, so no program counts as unbounded below this value.
_LEAST_LAST_CEILING = 1 << 4096


class _Method(Protocol):
    """A way to solve listed rows. Each call lists the rows of the call before, and then more."""

    def satisfy(self, rows: np.ndarray) -> bool: ...

    @property
    def point(self) -> list[int]: ...


class Estimate(NamedTuple):
    """An optimum in floating point, which proves nothing. The multipliers belong to the equalities, then the rows."""

    values: np.ndarray
    multipliers: np.ndarray
    reduced_costs: np.ndarray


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
        #: The rows met so far. They hold at every solution that this solver returns.
        self.rows = program.first_rows()
        self._exact: _Exact | None = None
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
        twin._exact = self._exact and _Exact(twin.program, self._exact.simplex.copy())
        twin.add(rows)
        return twin

    def solve(self) -> Optimum | Refutation:
        """The exact optimum, or the proof that there is no solution. The cost must be bounded below."""
        if self._exact is None and self._is_large():
            highs = self._warm_highs()
            if not self._generate_rows(highs):
                if (refutation := self._refutation(highs.contradicting_rows(self.rows), highs)) is not None:
                    return refutation
            elif self._is_lexicographic:  # pivoting on the binding rows first spares most of the exact pivots
                return self._solve_exactly(highs.binding_rows(self.rows))
            elif optimum := self._optimum_of(highs):
                return optimum
        return self._solve_exactly()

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
            if self._generate_rows(method, scale=2) and (answer := accept(method.point)) is not None:
                return answer
            if refute and (proof := refute()) is not None:
                return proof
            refute = None  # it would find nothing the next time either
            suspects = method.contradicting_rows(self.rows)
            needs_flint = self._is_large() or (len(suspects) > _FEW_ROWS and self._is_all_free())
            if needs_flint and (refutation := self._refutation(suspects, method)) is not None:
                return refutation
        if isinstance(result := self._solve_exactly(suspects), Refutation):
            return result
        answer = accept(result.point)
        assert answer is not None, "an exact solution was not accepted"
        return answer

    def estimate(self, lower: float | np.ndarray = 0.0, upper: float | np.ndarray = np.inf) -> Estimate | None:
        """What HiGHS takes for the optimum with the unknowns between these bounds, if any. Later calls are warm.

        This is for searches that any answer serves, and for bounds that the caller computes exactly from multipliers.
        The program has no free unknowns, and entries below 2**20.
        """
        highs = self._warm_highs(lower, upper)
        if not self._generate_rows(highs):
            return None
        return Estimate(highs.values, np.array(highs.solution.row_dual), np.array(highs.solution.col_dual))

    def _generate_rows(self, method: _Method, scale: int = 1) -> bool:
        """Add the rows that ``scale`` times the method's solution violates, until it has none or no row is new."""
        while method.satisfy(self.rows):
            if self.program.is_explicit:
                return True
            *numerators, denominator = method.point
            more = self.program.violated_rows([*numerators, denominator // scale])
            if len(more) and not isinstance(method, _Exact):  # a proposal may violate its own rows by a rounding error
                more = _unseen(more, self.rows)
            if not len(more):
                return True
            self.add(more)
        return False

    def _proposers(self) -> Iterator[Tableau | LeastSquares | Highs]:
        """The floating-point methods that suit a search for any solution, from the quickest on."""
        if self._exact is not None:
            return
        program, cost = self.program, self.program.standard_cost()
        is_plain = self.rows.dtype != object and not len(program.equalities)
        is_large = self._is_large()
        if is_plain and min(cost) >= 0 and (not is_large or self._fits_a_tableau()):
            yield Tableau(program, self.budget)
        if is_large:
            if is_plain and self._is_all_free():
                yield LeastSquares(program, self.budget)
            yield self._warm_highs()

    def _fits_a_tableau(self) -> bool:
        is_small = 2 * len(self.program.free) <= _TABLEAU_UNKNOWNS and len(self.rows) <= _TABLEAU_ROWS
        return is_small and self.program.is_explicit and self._is_all_free()

    def _is_all_free(self) -> bool:
        return len(self.program.free) == len(self.program.cost)

    def _is_large(self) -> bool:
        return len(self.program.cost) + len(self.program.free) > EXACT_UNKNOWNS

    def _warm_highs(self, lower: float | np.ndarray = 0.0, upper: float | np.ndarray = np.inf) -> Highs:
        if self._highs is None:
            if not len(self.rows) and not self.program.is_explicit:  # HiGHS takes its scale from the first rows
                self.add(self.program.violated_rows([0] * len(self.program.cost) + [1]))
            self._highs = Highs(self.program, self.budget, self.rows)
        self._highs.set_bounds(lower, upper)
        return self._highs

    def _refutation(self, suspects: np.ndarray, method: _Method) -> Refutation | None:
        """The refutation by the rows that a method suspects, if exact arithmetic confirms it."""
        cancelled = method.basic_unknowns() if isinstance(method, Highs) else np.arange(len(self.program.cost))
        rows = confirmed_refutation(self.program.standard_rows(suspects), cancelled)
        return Refutation(self._from_standard(rows)) if rows else None

    def _optimum_of(self, highs: Highs) -> Optimum | None:
        """The vertex of HiGHS's basis, if it is optimal under its binding rows and satisfies all the others."""
        program = self.program
        binding = program.standard_rows(highs.binding_rows(self.rows))
        if (vertex := confirmed_optimum(program.standard_cost(), binding, highs.basic_unknowns())) is None:
            return None
        optimum = self._optimum(*vertex)
        rows = _with_equalities(program, self.rows)
        if (dot(rows, optimum.point, largest_entry(rows)) < 0).any():
            return None
        return optimum if program.is_explicit or not len(program.violated_rows(optimum.point)) else None

    def _solve_exactly(self, first_rows: np.ndarray | None = None) -> Optimum | Refutation:
        ceiling = _FIRST_CEILING
        while True:
            exact = self._exact = self._exact or _Exact(self.program, Simplex(self.program.standard_cost(), ceiling))
            simplex = exact.simplex
            simplex.meter = self.budget.charge
            is_solved = (first_rows is None or exact.satisfy(first_rows)) and self._generate_rows(exact)
            proof = simplex.duals if is_solved else simplex.refutation
            if not (simplex.artificial and any(row in simplex.artificial for row, _ in proof)):
                return self._optimum(simplex.point, proof) if is_solved else Refutation(self._from_standard(proof))
            # By Cramer's rule and Hadamard's inequality, no vertex of these rows has a larger entry.
            d = len(simplex.point)
            largest_vertex = (d * largest_entry(_with_equalities(self.program, self.rows))) ** d
            if ceiling > max(largest_vertex, _LEAST_LAST_CEILING):
                raise ValueError("the cost of this linear program has no lower bound")
            self._exact, ceiling = None, ceiling**2

    def _optimum(self, point: list[int], duals: Combination) -> Optimum:
        value = Fraction(sum(map(mul, self.program.standard_cost(), point)), point[-1])
        return Optimum(self.program.from_standard(point), self._from_standard(duals), value)

    def _from_standard(self, rows: Combination) -> Combination:
        d = len(self.program.cost)
        return [(row[:d] + row[-1:], times) for row, times in rows] if self.program.free else rows


class _Exact(NamedTuple):
    """The exact simplex method on the standard form of a program."""

    program: Program
    simplex: Simplex

    def satisfy(self, rows: np.ndarray) -> bool:
        return self.simplex.satisfy(self.program.standard_rows(_with_equalities(self.program, rows)))

    @property
    def point(self) -> list[int]:
        return self.program.from_standard(self.simplex.point)


def _with_equalities(program: Program, rows: np.ndarray) -> np.ndarray:
    """The rows, and each equality of the program as two opposite rows."""
    return np.concatenate((program.equalities, -program.equalities, rows)) if len(program.equalities) else rows


def _unseen(rows: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """The rows that are not among those seen."""
    both = np.concatenate((seen, rows))
    keys = [tuple(row) for row in both.tolist()] if both.dtype == object else [row.tobytes() for row in both]
    known = set(keys[: len(seen)])
    return rows[[key not in known for key in keys[len(seen) :]]]
