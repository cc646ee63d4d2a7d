"""Each property against its definition."""

import itertools
import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import cube, defined, structures, truth_vector, vectors

import thelma_sym as ts

tables = st.one_of(vectors(0, 4), structures(high=5, largest=3).map(lambda structure: truth_vector(*structure)))


def changes(values, before, after):
    """The differences of the function between two assignments to the same variables."""
    return [
        values[tuple(after.get(i, x) for i, x in enumerate(point))] - value
        for point, value in values.items()
        if all(point[i] == x for i, x in before.items())
    ]


def direction(differences):
    rises, falls = 1 in differences, -1 in differences
    return None if rises and falls else rises - falls


@given(tables)
def test_chow_parameters(vector):
    f, values = ts.BooleanFunction.from_table(vector), defined(vector)
    sums = [sum((2 * value - 1) * (2 * (*p, 1)[i] - 1) for p, value in values.items()) for i in range(f.arity + 1)]
    assert ts.chow_parameters(f) == tuple(sums)
    assert ts.characteristic_vector(f) == tuple(sorted(map(abs, sums), reverse=True))


@given(tables)
def test_single_variables(vector):
    f = ts.BooleanFunction.from_table(vector)
    edges = [changes(defined(vector), {i: 0}, {i: 1}) for i in range(f.arity)]
    signs = list(map(direction, edges))
    assert [ts.polarity(f, v) for v in f.variables] == signs
    assert [ts.influence(f, v) for v in f.names] == [sum(map(abs, edge)) for edge in edges]
    assert (ts.is_unate(f), ts.is_monotone(f)) == (None not in signs, set(signs) <= {0, 1})
    assert ts.essential_variables(f) == tuple(v for v, sign in zip(f.variables, signs) if sign != 0)


@given(tables)
def test_pairs_of_variables(vector):
    f = ts.BooleanFunction.from_table(vector)
    pairs = {
        (u, v): direction(changes(defined(vector), {i: 0, j: 1}, {i: 1, j: 0}))
        for (i, u), (j, v) in itertools.permutations(enumerate(f.variables), 2)
    }
    assert {pair: ts.compare_strength(f, *pair) for pair in pairs} == pairs
    together = {pair for group in ts.symmetric_variables(f) for pair in itertools.permutations(group, 2)}
    assert together == {pair for pair in pairs if pairs[pair] == 0} and ts.is_symmetric(f) == (together == set(pairs))
    order = ts.strength_order(f)
    assert (order is None) == (None in pairs.values())
    assert all(pairs[first[0], second[0]] == 1 for first, second in itertools.combinations(order or (), 2))
    assert ts.is_regular(f) == (order is not None and ts.is_monotone(f))


@given(tables)
def test_derived_functions(vector):
    f = ts.BooleanFunction.from_table(vector)
    extension = ts.self_dual_extension(f, "z")
    assert ts.is_self_dual(f) == all(p != q for p, q in zip(vector, vector[::-1]))
    assert ts.is_self_dual(extension) and extension.cofactors("z")[0] == f
    assert ts.is_threshold(extension) == ts.is_threshold(f)
    for name in f.names:
        (p, q), (r, s) = ts.shannon_split(f, name), ts.shannon_split(f, name, "and")
        assert p | q == f == r & s and p.implies(f"~{name}") and q.implies(name)


@given(tables)
def test_kernels(vector):
    f, value = ts.BooleanFunction.from_table(vector), int(2 * vector.count("1") <= len(vector))
    points = tuple(point for point, found in defined(vector).items() if found == value)
    assert ts.kernel_of(f) == (points, value)
    assert list(ts.reduced_kernels(f)) == [tuple(tuple(map(int.__xor__, p, q)) for q in points) for p in points]


@given(tables)
def test_prime_implicants_add_up_to_the_function(vector):
    f = ts.BooleanFunction.from_table(vector)
    primes = [{f.variables.index(v): x for v, x in prime.items()} for prime in ts.prime_implicants(f)]
    assert [any(all(p[i] == x for i, x in prime.items()) for prime in primes) for p in cube(f.arity)] == [
        value == "1" for value in vector
    ]
    assert not any(first.items() <= second.items() for first, second in itertools.permutations(primes, 2))


@given(st.lists(st.integers(0, 9), min_size=1, max_size=5).filter(any), st.data())
def test_power_by_counting_orders_and_swings(weights, data):
    quota, n = data.draw(st.integers(1, sum(weights))), len(weights)
    element, pivots = ts.ThresholdElement(weights, quota), [0] * n
    for order in itertools.permutations(range(n)):
        pivots[
            next(i for i, total in zip(order, itertools.accumulate(weights[i] for i in order)) if total >= quota)
        ] += 1
    swings = [sum(changes(defined(truth_vector(weights, quota)), {i: 0}, {i: 1})) for i in range(n)]
    assert list(ts.shapley_shubik(element).values()) == [Fraction(count, math.factorial(n)) for count in pivots]
    assert list(ts.banzhaf(element).values()) == [Fraction(count, sum(swings)) for count in swings]


@pytest.mark.parametrize(("rule", "cause"), [("a & ~b", "'b'"), ("a | ~a", "constant")])
def test_power_needs_a_voting_rule(rule, cause):
    for index in (ts.banzhaf, ts.shapley_shubik):
        with pytest.raises(ts.InputError, match=cause):
            index(rule)


@given(vectors(3, 3), vectors(3, 3))
def test_comparison(first, second):
    differences = [point for point, p, q in zip(cube(3), first, second) if p != q]
    assert ts.distinguishing_point(first, second) == min(differences, default=None)
    assert ts.equivalent(first, second) == (first == second)
