"""The least degree of a polynomial that has the sign of a function.

Such a polynomial is a threshold element on the monomials, so each degree is one separation program, and its refutation
is the obstruction. Symmetric variables share their coefficients. A function with one kind of variable needs no program:
its degree is the number of times that it changes as the ones increase (Minsky and Papert, 1969).
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from math import gcd, prod
from typing import TypeAlias

from thelma_sym._backend.numbers import Exact, over_common_denominator
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.strength import symmetry_classes
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.decision import realize
from thelma_sym.realization.degree import products
from thelma_sym.realization.degree.products import Groups, Sample, Term
from thelma_sym.realization.degree.proofs import DegreeObstruction, ThresholdDegree
from thelma_sym.realization.degree.term_program import TermProgram
from thelma_sym.realization.programs.points import ListedProgram

#: True profiles and false profiles with multipliers.
Balance: TypeAlias = list[Mapping[Point, Exact]]

_WRITTEN_OUT = 256  # points; a longer obstruction is given up to symmetry


def threshold_degree(f: FunctionLike) -> ThresholdDegree:
    """The least degree of a polynomial that is positive at the true points of f and negative at its false points.

    The result is an ``int`` that also has the ``polynomial``, and the ``obstruction`` for one degree less.

    >>> d = threshold_degree("a ^ b")
    >>> d == 2, d.polynomial.as_expr()
    (True, -4*a*b + 2*a + 2*b - 1)
    >>> d.obstruction
    DegreeObstruction({(0, 1): 1, (1, 0): 1}, {(0, 0): 1, (1, 1): 1}, 1, ('a', 'b'))
    """
    f = as_function(f)
    if not isinstance(f, BooleanFunction) and f.size == 1 << f.arity:
        f = f.completed(0)
    linear = realize(f)
    if isinstance(linear, ThresholdElement):
        return _linear_degree(f, linear)
    if isinstance(f, BooleanFunction):
        classes = symmetry_classes(f)
        groups = [group for group in classes if f.form.influence(group[0])]
    else:
        listed = ListedProgram(f)  # a column that is constant, or repeats or negates another, adds nothing
        classes, groups = [], [[i] for i in listed.columns]
    sample = Sample(f, groups)
    weights, threshold, balance = (_by_sign_changes if len(groups) == 1 else _by_programs)(sample)
    polynomial = {term: 2 * weight for term, weight in weights.items()} | {(): 1 - 2 * threshold}
    degree, names = max(map(len, polynomial)), f.names
    if degree == 2:
        below = DegreeObstruction(linear.true_points, linear.false_points, 1, names)
    elif isinstance(f, BooleanFunction):
        below = _obstruction(balance, degree - 1, groups, names)
    else:
        completed: Balance = [{listed.completed(point): times for point, times in side.items()} for side in balance]
        below = DegreeObstruction(completed[0], completed[1], degree - 1, names)
    terms = {
        tuple(names[groups[g][term[:k].count(g)]] for k, g in enumerate(term)): c for term, c in polynomial.items()
    }
    return ThresholdDegree(degree, terms, below, names, [[names[i] for i in group] for group in classes])


def _linear_degree(f: Function, element: ThresholdElement) -> ThresholdDegree:
    weights, threshold = element.integers
    terms = {(): 1 - 2 * threshold} | {(name,): 2 * weight for name, weight in zip(f.names, weights)}
    if not any(weights):
        return ThresholdDegree(0, terms, None, f.names)
    true, false = ([int(weight * sign > 0) for weight in weights] for sign in (1, -1))
    if not isinstance(f, BooleanFunction):
        matrix, values = f.listed
        true, false = matrix[values.argmax()].tolist(), matrix[values.argmin()].tolist()
    return ThresholdDegree(1, terms, DegreeObstruction({tuple(true): 1}, {tuple(false): 1}, 0, f.names), f.names)


def _by_sign_changes(sample: Sample) -> tuple[dict[Term, int], int, Balance]:
    """A root in each change; and a divided difference over one count of each run, which cancels every lower degree."""
    values = sample.values.tolist()
    changes = [k for k in range(1, len(values)) if values[k] != values[k - 1]]
    row = [(2 * values[-1] - 1) * prod(2 * (k - change) + 1 for change in changes) for k in range(len(changes) + 1)]
    if len(row) == len(values):  # parity is its own polynomial, with smaller numbers
        row = list(map(int, values))
    differences = []
    while row := [after - before for before, after in pairwise(row)]:
        differences.append(row[0])
    divisor, counts = gcd(*differences), [changes[0] - 1, *changes]
    shares = {k: Fraction(1, abs(prod(k - other for other in counts if other != k))) for k in counts}
    weights = {(0,) * power: difference // divisor for power, difference in enumerate(differences, 1)}
    threshold = int(sample.evaluate(weights)[~sample.values].max()) + 1
    return weights, threshold, [{(k,): shares[k] for k in counts if values[k] == side} for side in (True, False)]


def _by_programs(sample: Sample) -> tuple[dict[Term, int], int, Balance]:
    """Weights and a threshold for the least degree from 2 up, and what refuted the degree before, if one was tried."""
    # Least squares fail much sooner than a degree is refuted. So climb on their word, and then step down to a proof.
    programs = [TermProgram(sample, 2)]
    while not programs[-1].is_easily_solved and not programs[-1].is_complete:
        try:
            programs.append(TermProgram(sample, len(programs) + 2))
        except LimitExceeded:
            if not programs[-1].solved:
                raise
            break
    program = programs.pop()
    while programs and programs[-1].solved:
        program = programs.pop()
    found, below = program.solved, programs[-1].solved if programs else None
    assert isinstance(found, ThresholdElement)
    balance: Balance = [below.true_points, below.false_points] if isinstance(below, Obstruction) else []
    return {term: weight for term, weight in zip(program.terms, found.weights) if weight}, found.threshold, balance


def _obstruction(balance: Balance, degree: int, groups: Groups, names: Names) -> DegreeObstruction:
    """The obstruction on points: all those of each profile if they are few, and else one of each."""
    sizes, sides = list(map(len, groups)), [dict[Point, Exact](), dict[Point, Exact]()]
    terms = {p: tuple(g for g, count in enumerate(p) for _ in range(count)) for side in balance for p in side}
    is_short = sum(products.monomial_count(term, sizes) for term in terms.values()) <= _WRITTEN_OUT
    for side, profiles in zip(sides, balance):
        for profile, times in profiles.items():
            first = tuple(i for group, count in zip(groups, profile) for i in group[:count])
            orbit = products.monomials(terms[profile], groups) if is_short and max(sizes) > 1 else [first]
            share = Fraction(times, len(orbit)) if len(orbit) > 1 else times
            side.update({tuple([int(i in ones) for i in range(len(names))]): share for ones in map(set, orbit)})
    whole, _ = over_common_denominator(times for side in sides for times in side.values())
    divisor, numbers = gcd(*whole), iter(whole)
    true, false = ({point: next(numbers) // divisor for point in side} for side in sides)
    return DegreeObstruction(true, false, degree, names, [[names[i] for i in g] for g in groups if not is_short])
