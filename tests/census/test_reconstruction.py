import itertools
import random

import pytest
from hypothesis import given
from oracles import random_weights, structures, truth_vector

import thelma_sym as ts


@given(structures(high=11))
def test_the_parameters_give_the_function_back(structure):
    vector = truth_vector(*structure)
    element = ts.from_chow_parameters(ts.chow_parameters(list(vector)))
    assert truth_vector(element.weights, element.threshold) == vector


@pytest.mark.parametrize(
    ("n", "vectors"),
    [(0, [(1,)]), (1, [(2, 0)]), (2, [(2, 2, 2), (4, 0, 0)]), (3, [(4, 4, 4, 0), (6, 2, 2, 2), (8, 0, 0, 0)])],
)
def test_no_other_vector_is_characteristic(n, vectors):
    candidates = itertools.combinations_with_replacement(range(2**n + 2, -1, -1), n + 1)
    assert sorted(filter(ts.is_characteristic_vector, candidates)) == vectors


@pytest.mark.parametrize("n", [8, 9, 10])
def test_the_verdict_agrees_with_that_on_the_function(n):
    rng, verdicts = random.Random(n), set()
    for _ in range(15):
        weights, threshold = random_weights(rng, n)
        other = truth_vector([w + rng.randint(-n, n) for w in weights], threshold)
        vector = "".join(map(min, truth_vector(weights, threshold), other))
        verdicts.add(verdict := ts.is_characteristic_vector(ts.chow_parameters(vector)))
        assert verdict == ts.is_threshold(vector)
    assert verdicts == {False, True}


def test_parameters_that_no_function_reaches():
    *parameters, last = ts.chow_parameters(ts.ThresholdElement(range(1, 11), 31))
    assert ts.from_chow_parameters([b + 4 for b in parameters] + [last]) is None
    assert not ts.is_characteristic_vector([10**30, 2, 2]) and not ts.is_characteristic_vector([0] * 40)


def test_unused_variables_do_not_count_towards_the_limit():
    element = ts.ThresholdElement([0] * 40 + [1, -2, 1], 1)
    assert ts.from_chow_parameters(ts.chow_parameters(element)) == element
    with pytest.raises(ts.LimitExceeded):
        ts.from_chow_parameters(ts.chow_parameters(ts.ThresholdElement([1] * 30, 12)))


@pytest.mark.parametrize("vector", [[], [1.5, 2], "622", 6, [2, None], {2, 0}])
def test_bad_vectors(vector):
    with pytest.raises(ts.InputError, match="vector"):
        ts.is_characteristic_vector(vector)


def test_cutting_planes_do_without_proposals(monkeypatch):
    f = ts.ThresholdElement(*random_weights(random.Random(1), 11)).function
    monkeypatch.setattr("thelma_sym.census.reconstruction.proposals", lambda sizes: iter([[1] * 11 + [-7]]))
    assert ts.from_chow_parameters(ts.chow_parameters(f)).function == f
