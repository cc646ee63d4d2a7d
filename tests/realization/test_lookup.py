import itertools
import random

import pytest
from oracles import is_proof, random_weights, truth_vector

import thelma_sym as ts
from thelma_sym.realization.lookup import catalogue, look_up


def test_least_weights_are_least_in_every_place():
    for weights in itertools.product(range(5), repeat=4):
        for threshold in range(1, sum(weights) + 1, 2):
            found = look_up(ts.BooleanFunction.from_table(truth_vector(weights, threshold)), least=True)
            assert all(map(int.__le__, found.weights, weights)) and found.threshold <= threshold


@pytest.mark.parametrize("structure", [((7, 6, 6, 4, 4, 4, 3, 2), 12), ((29, 25, 19, 15, 12, 8, 3, 3), 53)])
def test_a_function_with_two_optima_has_no_least_weights(structure):
    f = ts.BooleanFunction.from_table(truth_vector(*structure))
    assert look_up(f, least=True) is None and is_proof(look_up(f), f.table)


def test_any_weight_can_be_that_of_the_constant_input():
    table, rng = catalogue(), random.Random(0)
    for row in [*table.weights[::997].tolist(), *table.weights[~table.least].tolist() * 9]:
        bias, *weights = (weight * rng.choice((-1, 1)) for weight in rng.sample(row, 9))
        vector = truth_vector([2 * weight for weight in weights], sum(weights) - bias)
        element = look_up(ts.BooleanFunction.from_table(vector))
        assert element.weights == tuple(weights) and is_proof(element, vector)


@pytest.mark.parametrize("n", [9, 14, 60])
def test_unused_variables_do_not_change_the_weights(n):
    rng = random.Random(n)
    for used in range(9):
        weights, threshold = random_weights(rng, used)
        places = sorted(rng.sample(range(n), used))
        small = look_up(ts.ThresholdElement(weights, threshold).function)
        wide = ts.ThresholdElement([dict(zip(places, weights)).get(i, 0) for i in range(n)], threshold)
        found = ts.realize(wide.function)
        assert found.weights == tuple(dict(zip(places, small.weights)).get(i, 0) for i in range(n))
        assert found.threshold == small.threshold


@pytest.mark.parametrize("n", [6, 7, 8])
def test_a_regular_function_gets_weights_or_two_points_a_side(n):
    sizes = set()
    for f in itertools.islice(ts.regular_functions(n), 1, 40_000, {6: 3, 7: 151, 8: 211}[n]):
        f = f.negate_inputs(["x2", "x5"])
        answer = ts.realize(f)
        assert is_proof(answer, f.table)
        sizes.add(0 if answer else answer.size)
    assert sizes == {0, 2}
