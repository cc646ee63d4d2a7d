import itertools
import random

import pytest
from hypothesis import given
from oracles import cube, is_proof, random_weights, structures, truth_vector

import thelma_sym as ts


def vector_of(element):
    return truth_vector(element.weights, element.threshold)


def orbit(vector):
    """The truth vectors that negating and permuting inputs reaches."""
    points = cube(n := len(vector).bit_length() - 1)
    value = dict(zip(points, vector))
    return frozenset(
        "".join(value[tuple(point[i] ^ flip for i, flip in zip(order, flips))] for point in points)
        for order in itertools.permutations(range(n))
        for flips in points
    )


@pytest.mark.parametrize("n", range(5))
def test_the_classes_and_the_functions_are_those_of_a_search_over_weights(n):
    positive = {truth_vector(w, t) for w in itertools.product(range(4), repeat=n) for t in range(sum(w) + 2)}
    assert sorted(map(vector_of, ts.threshold_functions(n, "positive"))) == sorted(positive)
    orbits = [orbit(vector_of(element)) for element in ts.threshold_classes(n)]
    assert all(sum(vector in members for members in orbits) == 1 for vector in positive)
    assert sorted(map(vector_of, ts.threshold_functions(n))) == sorted(itertools.chain(*orbits))


@pytest.mark.parametrize(("kind", "count"), [("np", 1113), ("npn", 567)])
def test_each_class_is_its_own_canonical_form(kind, count):
    elements = list(ts.threshold_classes(6, kind))
    assert len(set(map(vector_of, elements))) == len(elements) == count
    assert all(ts.canonical_form(element, kind) == element for element in elements)


def test_the_self_dual_classes():
    vectors = {vector_of(element) for element in ts.threshold_classes(6, "self-dual")}
    assert len(vectors) == 135
    assert all(len(vector) == 128 and all(map(str.__ne__, vector, vector[::-1])) for vector in vectors)


def test_eight_inputs_come_lazily():
    assert next(ts.threshold_functions(8)).arity == next(ts.regular_functions(8)).arity == 8
    for element in itertools.islice(ts.threshold_classes(8), 0, 30_000, 293):
        assert ts.canonical_form(vector_of(element)) == element


@given(structures(high=10))
def test_the_canonical_form_ignores_order_signs_and_scale(structure):
    weights, threshold = structure
    rng = random.Random(threshold)
    other = [3 * weight * rng.choice((-1, 1)) for weight in rng.sample(weights, len(weights))]
    moved = ts.ThresholdElement(other, 3 * threshold + (sum(other) - 3 * sum(weights)) // 2 - 1)
    form = ts.canonical_form(vector := list(truth_vector(weights, threshold)))
    assert form == ts.canonical_form(moved)
    assert vector_of(form).count("1") == vector.count("1")
    assert ts.characteristic_vector(form) == ts.characteristic_vector(vector)
    assert ts.canonical_form(~moved, "npn") == ts.canonical_form(vector, "npn")


def test_the_canonical_form_of_a_wide_element():
    weights, threshold = random_weights(random.Random(0), 30, 6)
    first, second = (
        ts.ThresholdElement(weights, threshold),
        ts.ThresholdElement([2 * w for w in weights[::-1]], 2 * threshold - 1),
    )
    assert ts.canonical_form(first) == ts.canonical_form(second)


def test_what_has_no_canonical_form():
    assert not (answer := ts.canonical_form("00010110")) and is_proof(answer, "00010110")
    with pytest.raises(ts.InputError, match="total"):
        ts.canonical_form("01x1")


def test_regular_functions_are_closed_under_shifts():
    points = cube(6)
    sums = [list(itertools.accumulate(point)) for point in points]
    above = [sum(1 << r for r, high in enumerate(sums) if all(map(int.__ge__, high, low))) for low in sums]
    tables = [f.bits for f in ts.regular_functions(6)]
    assert len(set(tables)) == len(tables) == 1173
    assert all(bits & rows == rows for bits in tables for row, rows in enumerate(above) if bits >> row & 1)
    assert ts.is_threshold_many(tables, 6).sum() == 1113
