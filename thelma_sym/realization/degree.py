"""The least degree of a polynomial that has the sign of a function.

Such a polynomial is a threshold element on the monomials, so each degree is one separation program, and its refutation
is the obstruction. Symmetric variables share their coefficients. A function with one kind of variable needs no program:
its degree is the number of times that it changes as the ones increase (Minsky and Papert, 1969).
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import comb, gcd, inf, lcm, prod

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp import most_violated
from thelma_sym._backend.lp.program import LEAST_BATCH
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.symmetry import symmetry_classes
from thelma_sym.core.coercion import Function, FunctionLike, as_function, total_if_possible
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Variable, default_names
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs import DegreeObstruction, Obstruction, ThresholdDegree
from thelma_sym.proofs.polynomials import Profiles, Term, first_monomial, monomial_count, term_values, terms_up_to
from thelma_sym.realization.decision import realize
from thelma_sym.realization.degree_shortcuts import fitted_polynomial, parity_cube
from thelma_sym.realization.programs.partial import ListedProgram, PartialProgram
from thelma_sym.realization.programs.separation import constant_element, separation_rows

__all__ = ["threshold_degree"]

#: An obstruction of more points than this is given up to symmetry.
_MOST_WRITTEN_POINTS = 256
#: The programs of one function get about ten minutes. Only exact pivots on hundreds of terms come near that.
MAX_STEPS = 600_000_000
#: The most entries of a program: its terms times the rows that can bind. That admits 1,024 terms, and takes minutes.
MAX_ENTRIES = 1 << 22
#: Random rows stop being separable at two for each term (Cover, 1965). Twice that many are taken at once.
_ROWS_PER_TERM = 4
#: So few rows cost less than one round of generating them.
_FEW_ROWS = 256
#: Up to this many inputs, two shortcuts halve the time. Their matrices for more would take tens of megabytes.
_SMALL_INPUTS = 10


def threshold_degree(f: FunctionLike, *, progress: bool = True) -> ThresholdDegree:
    """The least degree of a polynomial that is positive at the true points of f and negative at its false points.

    The result is an ``int`` that also has the ``polynomial``, and the ``obstruction`` for one degree less.

    >>> d = threshold_degree("a ^ b")
    >>> d == 2, d.polynomial.as_expr()
    (True, -4*a*b + 2*a + 2*b - 1)
    >>> d.obstruction
    DegreeObstruction({(0, 1): 1, (1, 0): 1}, {(0, 0): 1, (1, 1): 1}, 1, ('a', 'b'))
    """
    search = DegreeSearch(as_function(f), progress)
    if isinstance(claim := search.run(), DegreeObstruction):
        known = f"the threshold degree is at least {claim.degree + 1}"
        raise LimitExceeded(f'{known}, but {search.refusal}; certify(f, "degree") proves that bound')
    return claim


class DegreeSearch:
    """The climb through the degrees of f."""

    #: Why the climb has stopped short, if it has.
    refusal: str
    #: The obstruction for the highest degree that is ruled out so far.
    _below: DegreeObstruction
    #: The groups of symmetric variables that matter, and the values of f by the number of ones in each.
    _groups: list[list[int]]
    _profiles: Profiles

    def __init__(self, f: Function, progress: bool) -> None:
        self._f, self._progress = total_if_possible(f), progress

    def run(self) -> ThresholdDegree | DegreeObstruction:
        """The threshold degree with its proofs. Past a limit, the best obstruction, and ``refusal`` says why."""
        f = self._f
        if not isinstance(f, BooleanFunction) and not (f.count(0) and f.count(1)):
            return _linear_degree(f, constant_element(f.count(1) > 0, f.names))
        if isinstance(linear := realize(f), ThresholdElement):
            return _linear_degree(f, linear)
        self._below = DegreeObstruction(linear.true_points, linear.false_points, 1, linear.names)
        try:
            return self._higher_degree()
        except LimitExceeded as error:
            self.refusal = str(error)
            return self._below

    def _higher_degree(self) -> ThresholdDegree:
        f = self._f
        if isinstance(f, BooleanFunction):
            classes = symmetry_classes(f)
            groups = [group for group in classes if f.form.influence(group[0])]
        else:
            self._listed = ListedProgram(f)  # a column that is constant, or repeats or negates another, adds nothing
            classes = groups = [[i] for i in self._listed.columns]
        self._groups, self._profiles = groups, Profiles(f, groups)
        weights, threshold = self._by_sign_changes() if len(groups) == 1 else self._by_programs()
        terms = {tuple([f.names[i] for i in first_monomial(term, groups)]): 2 * w for term, w in weights.items()}
        terms[()] = 1 - 2 * threshold  # twice the sum less the threshold, plus 1, is odd and so never 0
        symmetric = [[f.names[i] for i in group] for group in classes if len(group) > 1]
        return ThresholdDegree(self._below.degree + 1, terms, self._below, f.names, symmetric)

    def _by_programs(self) -> tuple[dict[Term, int], int]:
        """The weights of the terms and the threshold, from the program of each degree that is not yet ruled out."""
        f = self._f
        table = f if isinstance(f, BooleanFunction) and 3 < f.arity <= _SMALL_INPUTS else None
        if table is not None and (cube := parity_cube(table)) is not None:
            self._below = cube
        refusal = f"the programs have taken over {MAX_STEPS:,} steps, as floating point proposed nothing usable"
        with Budget(MAX_STEPS, refusal, progress=self._progress, label="threshold degree", expected=inf) as budget:
            while True:
                degree = self._below.degree + 1
                budget.report(f"at least {degree}")
                has_no_symmetry = len(self._groups) == f.arity
                if table is not None and has_no_symmetry and (fitted := fitted_polynomial(table, degree)):
                    return fitted
                program = TermProgram(self._profiles, degree)
                if not isinstance(verdict := program.decide(budget), Obstruction):
                    return dict(zip(program.terms, verdict.weights)), verdict.threshold
                sides, count = (verdict.true_points, verdict.false_points), len(self._groups)
                self._rule_out(degree, [{point[:count]: times for point, times in side.items()} for side in sides])

    def _by_sign_changes(self) -> tuple[dict[Term, int], int]:
        """The same for a function of the number of ones, k.

        The polynomial has a root within each change of the function, and its coefficients on the binomials of k are its
        forward differences at 0. The divided difference over one k of each run cancels every lower degree.
        """
        profiles = self._profiles
        values = profiles.values.tolist()
        changes = [k for k in range(1, len(values)) if values[k] != values[k - 1]]
        last_sign = 1 if values[-1] else -1
        table = [last_sign * prod(2 * (k - change) + 1 for change in changes) for k in range(len(changes) + 1)]
        if len(table) == len(values):  # parity is its own polynomial, with smaller numbers
            table = list(map(int, values))
        differences = []
        while table := [after - before for before, after in pairwise(table)]:
            differences.append(table[0])
        divisor = gcd(*differences)
        weights = {(0,) * power: difference // divisor for power, difference in enumerate(differences, 1)}
        threshold = int(profiles.evaluate(weights)[~profiles.values].max()) + 1

        nodes = [changes[0] - 1, *changes]
        products = {k: abs(prod(k - other for other in nodes if other != k)) for k in nodes}
        common = lcm(*products.values())
        true, false = ([k for k in nodes if values[k] == value] for value in (1, 0))
        if len(changes) > 2:
            self._rule_out(len(changes) - 1, [{(k,): common // products[k] for k in run} for run in (true, false)])
        return weights, threshold

    def _rule_out(self, degree: int, sides: Sequence[Mapping[Point, int]]) -> None:
        """Take these true and false profiles for the obstruction: all points of each if they are few, or else one."""
        names, groups = self._f.names, self._groups
        true, false = ({self._point(profile): times for profile, times in side.items()} for side in sides)
        symmetric = tuple(tuple(names[i] for i in group) for group in groups if len(group) > 1)
        self._below = DegreeObstruction.from_counts(true, false, names, degree=degree, _symmetric=symmetric)
        if symmetric:
            count = sum(prod(map(comb, self._profiles.sizes, profile)) for side in sides for profile in side)
            self._below = self._below.written_out() if count <= _MOST_WRITTEN_POINTS else self._below

    def _point(self, profile: Point) -> Point:
        """A point with this profile."""
        if not isinstance(self._f, BooleanFunction):
            return self._listed.completed(profile)
        ones = {i for group, count in zip(self._groups, profile) for i in group[:count]}
        return tuple([int(i in ones) for i in range(self._f.arity)])


class TermProgram(PartialProgram):
    """The variables are ``terms``. Those of degree 1 come first, so a point begins with its profile."""

    def __init__(self, profiles: Profiles, degree: int) -> None:
        self.profiles, self.terms = profiles, terms_up_to(degree, profiles.sizes)[1:]
        count, rows = len(self.terms), len(profiles.values)
        if count * min(rows, _ROWS_PER_TERM * count) > MAX_ENTRIES:
            raise LimitExceeded(
                f"the program for degree {degree}, of {count:,} terms, has more than the {MAX_ENTRIES:,} entries that "
                "are allowed"
            )
        self._largest_values = [monomial_count(term, profiles.sizes) for term in self.terms]
        super().__init__(default_names(count))
        self.feature_sum = sum(self._largest_values)
        self.is_explicit = rows <= max(_FEW_ROWS, _ROWS_PER_TERM * count)
        first = np.arange(rows)
        if not self.is_explicit:  # evenly spaced profiles would share their last counts, so take a seeded random choice
            first = np.random.default_rng(0).choice(rows, (_ROWS_PER_TERM - 1) * count, replace=False)
        self._first = self._points(first)

    def _points(self, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        features = term_values(self.terms, self.profiles.counts(chosen), max(self._largest_values))
        return features, self.profiles.values[chosen]

    def first_rows(self) -> np.ndarray:
        return separation_rows(*self._first)

    def suspects(self, point: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """All points if they are few, and else those of each side that lie farthest towards the other."""
        if self.is_explicit:
            return self._first
        sums, is_true = self.profiles.evaluate(dict(zip(self.terms, point))), self.profiles.values
        count, chosen = max(LEAST_BATCH, len(self.terms)) if point[-1] else 1, []
        for side, heights in ((is_true, sums[is_true]), (~is_true, -sums[~is_true])):
            chosen.append(side.nonzero()[0][most_violated(heights - heights.max() - 1, count)])
        return self._points(np.concatenate(chosen))


def _linear_degree(f: Function, element: ThresholdElement) -> ThresholdDegree:
    """``2 (w.x - T) + 1`` has the sign of f, and any true point and any false point rule out a constant."""
    weights, threshold = element.integers
    if not any(weights):
        return ThresholdDegree(0, {(): 1 - 2 * threshold}, None, f.names)
    if isinstance(f, BooleanFunction):
        true, false = [int(weight > 0) for weight in weights], [int(weight < 0) for weight in weights]
    elif f.is_sparse:
        matrix, values = f.listed
        true, false = matrix[values.argmax()].tolist(), matrix[values.argmin()].tolist()
    else:
        true, false = (list(next(side.points())) for side in f.sides)
    terms: dict[tuple[Variable, ...], int] = {(name,): 2 * weight for name, weight in zip(f.names, weights) if weight}
    terms[()] = 1 - 2 * threshold
    return ThresholdDegree(1, terms, DegreeObstruction([true], [false], 0, f.names), f.names)
