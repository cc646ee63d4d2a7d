import itertools
import random

import pytest
import staircase_oracle as oracle
from hypothesis import given
from oracles import cube, defined, is_proof, random_weights, truth_vector, vectors

import thelma_sym as ts


def reduced(points):
    return [{tuple(x ^ y for x, y in zip(point, anchor)) for point in points} for anchor in points]


def conditions(points):
    """The three conditions as they are defined."""
    if not points:
        return False, True, True
    closed = any(
        all((*point[:i], 0, *point[i + 1 :]) in kernel for point in kernel for i in range(len(point)))
        for kernel in reduced(points)
    )
    k = min(max(map(sum, kernel)) for kernel in reduced(points))
    return any(tuple(1 - x for x in point) in points for point in points), closed, len(points) >= 1 << k


def answers(f):
    return ts.kernel_has_opposites(f), ts.kernel_is_closed(f), ts.kernel_is_large_enough(f)


@pytest.mark.parametrize(
    ("vector", "weights", "threshold"),
    [
        ("11001000", (-1, -4, -2), -2),
        ("1x001x0x", (-1, -2, -3), -1),
        ("0111", (1, 2), 1),
        ("0000", (1, 2), 4),
        ("1111", (1, 2), 0),
        ("xxxx", (1, 2), 4),
        ("x1xx", (1, 2), 0),
        ("1", (), 0),
    ],
)
def test_the_weights_are_those_of_the_method(vector, weights, threshold):
    assert ts.realize_by_tolerance(vector) == ts.ThresholdElement(weights, threshold)


@given(vectors(2, 4, "01x"))
def test_every_answer_is_a_proof(vector):
    assert is_proof(ts.realize_by_tolerance(vector.replace("x", "-")), vector)


def test_threshold_functions_are_realized_whether_or_not_they_are_staircases():
    rng = random.Random(2)
    vectors = [truth_vector(*random_weights(rng, n)) for n in (3, 4, 5, 6, 7, 8) for _ in range(10)]
    for vector in (*vectors, truth_vector((4, 3, 2, 2, 1, 0), 7)):
        element = ts.realize_by_tolerance(vector)
        assert element
        assert is_proof(element, vector)


@given(vectors(1, 4))
def test_the_weights_follow_the_definition(vector):
    points, value = oracle.kernel(vector)
    expected = oracle.structure(vector)
    for answer in map(ts.realize_by_tolerance, (vector, ts.Kernel(points, value))[: 1 + bool(points)]):
        assert ((list(answer.weights), answer.threshold) if answer else None) == expected


def test_a_given_kernel_is_used_as_it_is_unless_it_is_the_larger_set():
    assert ts.realize_by_tolerance(ts.Kernel([(0, 0), (0, 1)], 0)) == ts.ThresholdElement((2, 1), 2)
    assert ts.realize_by_tolerance(ts.Kernel(cube(2)[1:], 1)) == ts.realize_by_tolerance("0111")
    assert ts.realize_by_tolerance(ts.Kernel(cube(2), 0)) == ts.realize_by_tolerance("0000")
    with pytest.raises(ts.InputError, match="empty kernel"):
        ts.realize_by_tolerance(ts.Kernel((), 1))


def test_a_wide_partial_function_needs_no_table():
    true, false = [(0,) * 80, (0,) * 79 + (1,)], [(1,) * 80, (1,) + (0,) * 79, (0, 1) + (0,) * 78]
    element = ts.realize_by_tolerance(ts.PartialFunction.from_points(true, false))
    assert element.weights[-1] == -1
    assert is_proof(element, dict.fromkeys(true, 1) | dict.fromkeys(false, 0))


@given(vectors(1, 5))
def test_the_best_staircase_is_that_of_the_definition(vector):
    points, value = oracle.kernel(vector)
    assert list(ts.best_staircase(vector)) == oracle.best(points)
    assert list(ts.best_staircase(ts.Kernel(points[::-1], value))) == oracle.best(points)


def test_the_conditions_are_those_of_the_definitions():
    rng = random.Random(3)
    vectors = ["".join(digits) for digits in itertools.product("01", repeat=8)]
    vectors += ["".join(rng.choices("01", (rng.randint(1, 8), 1), k=1 << n)) for n in (4, 5, 6) for _ in range(30)]
    for vector in vectors:
        points, value = oracle.kernel(vector)
        assert answers(vector) == answers(ts.Kernel(points, value)) == conditions(points)


def test_a_kernel_may_be_the_whole_cube():
    assert answers(ts.Kernel(cube(3), 1)) == conditions(cube(3))


def test_the_conditions_on_wide_kernels():
    rng = random.Random(4)
    for _ in range(12):
        points = [point + (0, 1) * 13 for point in rng.sample(cube(4), rng.randint(1, 9))]
        assert answers(ts.Kernel(points, 1)) == conditions(points)


def test_a_large_threshold_kernel_meets_the_conditions():
    assert answers(ts.ThresholdElement(*random_weights(random.Random(5), 16))) == (False, True, True)


def test_the_kernel_of_a_partial_function_is_its_smaller_defined_set():
    assert ts.kernel_has_opposites("1000xxx1")
    assert set(ts.best_staircase("1x001x0x")) == {point for point, value in defined("1x001x0x").items() if value}
