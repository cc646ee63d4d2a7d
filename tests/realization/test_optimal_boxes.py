import numpy as np
import pytest

import thelma_sym as ts
from thelma_sym.realization.weights import search


def sample(count, n, seed=0):
    rng = np.random.default_rng(seed)
    points, weights = rng.integers(2, size=(count, n)), rng.integers(-9, 10, n)
    values = 2 * points @ weights >= weights.sum()
    points = np.column_stack((points, points[:, 0], 1 - points[:, 1], 0 * points[:, 0]))
    return ts.PartialFunction.from_points(points[values], points[~values])


@pytest.mark.parametrize("objective", ["sum", "largest", "threshold"])
@pytest.mark.parametrize(("count", "n", "symmetric"), [(8, 9, False), (14, 8, False), (12, 7, True), (400, 9, False)])
def test_boxes_find_what_the_exact_search_finds(monkeypatch, objective, count, n, symmetric):
    f = sample(count, n)
    expected = ts.minimal_elements(f, objective, symmetric=symmetric)
    monkeypatch.setattr(search, "_BOXED", range(100))
    monkeypatch.delattr(search, "ExactSearch")
    assert ts.minimal_elements(f, objective, symmetric=symmetric) == expected
    assert ts.minimal_element(f, objective, symmetric=symmetric) == expected[0]


def test_few_points_of_many_variables_take_little_work():
    assert ts.minimal_element(f := sample(20, 100), budget=500).verify(f)


@pytest.mark.parametrize("shape", [(200, 40), (300, 25)])
def test_the_budget_counts_the_work_in_large_programs(shape):
    with pytest.raises(ts.LimitExceeded, match="raise budget"):
        ts.minimal_element(sample(*shape), budget=5)


def test_wide_points_that_are_not_separable():
    f = ts.PartialFunction.from_points(*np.split(np.random.default_rng(0).integers(2, size=(160, 35)), 2))
    for call in (ts.minimal_element, ts.minimal_elements, ts.weight_bound):
        assert not (no := call(f)) and no.verify(f)


def test_a_proposed_rational_optimum_equals_the_exact_one(monkeypatch):
    proposed = ts.weight_bound(f := sample(300, 20))
    monkeypatch.setattr("thelma_sym._backend.lp.solver.EXACT_UNKNOWNS", 100)
    assert proposed.verify(f) and proposed.value == ts.weight_bound(f).value


def test_boxes_give_the_least_threshold(monkeypatch):
    """Equal weights can leave room for several thresholds, of which HiGHS may propose any."""
    monkeypatch.setattr(search, "_BOXED", range(100))
    monkeypatch.setattr("thelma_sym.realization.programs.partial._POINTS_AT_ONCE", 0)
    monkeypatch.setattr("thelma_sym.realization.programs.partial._MAX_ENTRIES", 100)
    f, expected = "x10xx10x11x111x111x111x111111111", ts.ThresholdElement((1, 1, 0, -1, 1), 0)
    assert ts.minimal_element(f, "largest", symmetric=True) == expected
    assert ts.minimal_elements(f, "largest", symmetric=True) == (expected,)
