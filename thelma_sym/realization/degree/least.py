"""The least degree of a polynomial that has the sign of a function.

Such a polynomial is a threshold element on the monomials, so each degree is one separation program, and its refutation
is the obstruction. Symmetric variables share their coefficients. A function with one kind of variable needs no program:
its degree is the number of times that it changes as the ones increase (Minsky and Papert, 1969).
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count, pairwise
from math import gcd, prod

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.numbers import Exact, over_common_denominator
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.symmetry import symmetry_classes
from thelma_sym.core.coercion import Function, FunctionLike, as_function, total_if_possible
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.degree import DegreeObstruction, ThresholdDegree
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.proofs.polynomials import Groups, Profiles, Term, first_monomial, monomial_count, monomials
from thelma_sym.realization.decision import realize
from thelma_sym.realization.degree.term_program import TermProgram
from thelma_sym.realization.programs.partial import ListedProgram

#: An obstruction of more points than this is given up to symmetry.
_MOST_WRITTEN_POINTS = 256
#: The programs of one function get about ten minutes. Only exact pivots on hundreds of terms come near that.
MAX_STEPS = 600_000_000


def threshold_degree(f: FunctionLike, *, progress: bool = True) -> ThresholdDegree:
    """The least degree of a polynomial that is positive at the true points of f and negative at its false points.

    The result is an ``int`` that also has the ``polynomial``, and the ``obstruction`` for one degree less.

    >>> d = threshold_degree("a ^ b")
    >>> d == 2, d.polynomial.as_expr()
    (True, -4*a*b + 2*a + 2*b - 1)
    >>> d.obstruction
    DegreeObstruction({(0, 1): 1, (1, 0): 1}, {(0, 0): 1, (1, 1): 1}, 1, ('a', 'b'))
    """
    lower = 0
    try:
        for proof in degree_proofs(as_function(f), progress):
            if isinstance(proof, ThresholdDegree):
                return proof
            lower = proof.degree + 1
    except LimitExceeded as error:
        if not lower:
            raise
        remedy = 'certify(f, "degree") proves that bound'
        raise LimitExceeded(f"the threshold degree is at least {lower}, but {error}; {remedy}") from None
    raise AssertionError("every function has a polynomial")


def degree_proofs(f: Function, progress: bool) -> Iterator[DegreeObstruction | ThresholdDegree]:
    """Obstructions for ever higher degrees, and last the threshold degree, unless a limit is passed first."""
    f = total_if_possible(f)
    if isinstance(linear := realize(f), ThresholdElement):
        yield _linear_degree(f, linear)
        return
    yield (below := DegreeObstruction(linear.true_points, linear.false_points, 1, f.names))

    if isinstance(f, BooleanFunction):
        classes = symmetry_classes(f)
        groups = [group for group in classes if f.form.influence(group[0])]
    else:
        listed = ListedProgram(f)  # a column that is constant, or repeats or negates another, adds nothing
        classes, groups = [], [[i] for i in listed.columns]
    profiles = Profiles(f, groups)
    if len(groups) == 1:
        weights, threshold, sides = _by_sign_changes(profiles)
        if (degree := max(map(len, weights))) > 2:
            below = _on_points(sides, degree - 1, groups, f.names)
    else:
        refusal = f"the programs have taken over {MAX_STEPS:,} steps, as floating point proposed nothing usable"
        with Budget(MAX_STEPS, refusal, progress=progress, label="threshold degree", expected=float("inf")) as budget:
            for degree in count(2):
                budget.report(f"at least {degree}")
                program = TermProgram(profiles, degree)
                if not isinstance(found := program.decide(budget), Obstruction):
                    break
                sides = [found.true_points, found.false_points]
                if isinstance(f, BooleanFunction):
                    below = _on_points(sides, degree, groups, f.names)
                else:
                    true, false = ({listed.completed(p): times for p, times in side.items()} for side in sides)
                    below = DegreeObstruction(true, false, degree, f.names)
                yield below
        weights, threshold = dict(zip(program.terms, found.weights)), found.threshold

    terms = {tuple(f.names[i] for i in first_monomial(term, groups)): 2 * weight for term, weight in weights.items()}
    symmetric = [[f.names[i] for i in group] for group in classes]
    yield ThresholdDegree(degree, {(): 1 - 2 * threshold, **terms}, below, f.names, symmetric)


def _linear_degree(f: Function, element: ThresholdElement) -> ThresholdDegree:
    """``2 (w.x - T) + 1`` has the sign of f, and any true point and any false point rule out a constant."""
    weights, threshold = element.integers
    terms = {(): 1 - 2 * threshold} | {(name,): 2 * weight for name, weight in zip(f.names, weights)}
    if not any(weights):
        return ThresholdDegree(0, terms, None, f.names)
    if isinstance(f, BooleanFunction):
        true, false = [int(weight > 0) for weight in weights], [int(weight < 0) for weight in weights]
    elif f.is_sparse:
        matrix, values = f.listed
        true, false = matrix[values.argmax()].tolist(), matrix[values.argmin()].tolist()
    else:
        true, false = (list(next(side.points())) for side in f.sides)
    return ThresholdDegree(1, terms, DegreeObstruction([true], [false], 0, f.names), f.names)


def _by_sign_changes(profiles: Profiles) -> tuple[dict[Term, int], int, Sequence[Mapping[Point, Exact]]]:
    """The weights, the threshold and the obstruction of a function of the number of ones, k.

    The polynomial in k has a root within each change of the function. Its coefficients on the binomials are its forward
    differences at 0. The obstruction is the divided difference over one k of each run, which cancels lower degrees.
    """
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
    shares = {k: Fraction(1, abs(prod(k - other for other in nodes if other != k))) for k in nodes}
    return weights, threshold, [{(k,): shares[k] for k in nodes if values[k] == value} for value in (True, False)]


def _on_points(sides: Sequence[Mapping[Point, Exact]], degree: int, groups: Groups, names: Names) -> DegreeObstruction:
    """The obstruction with these true and false profiles: on all points of each if they are few, and else on one."""
    sizes = list(map(len, groups))
    # The points of a profile are the monomials of the term that takes as many variables from each group.
    terms = {p: tuple(g for g, ones in enumerate(p) for _ in range(ones)) for side in sides for p in side}
    is_written_out = sum(monomial_count(term, sizes) for term in terms.values()) <= _MOST_WRITTEN_POINTS
    shares: list[dict[Point, Exact]] = [{}, {}]
    for side, share in zip(sides, shares):
        for profile, times in side.items():
            orbit = monomials(terms[profile], groups) if is_written_out else [first_monomial(terms[profile], groups)]
            for ones in map(set, orbit):
                share[tuple([int(i in ones) for i in range(len(names))])] = Fraction(times, len(orbit))
    whole, _ = over_common_denominator(times for share in shares for times in share.values())
    divisor, numbers = gcd(*whole), iter(whole)
    true, false = ({point: next(numbers) // divisor for point in share} for share in shares)
    symmetric = [] if is_written_out else [[names[i] for i in group] for group in groups]
    return DegreeObstruction(true, false, degree, names, symmetric)
