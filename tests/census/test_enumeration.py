import os

import numpy as np
import pytest
from oracles import cube

import thelma_sym as ts
from thelma_sym.census.enumeration import tree
from thelma_sym.census.table import catalogue_of, remade
from thelma_sym.realization import lookup


def rows(table):
    return np.column_stack((table.vectors, table.weights, table.least))


@pytest.mark.parametrize("n", range(8))
def test_the_shipped_table_is_remade(n):
    made = lookup.Catalogue.from_bytes(remade(n).to_bytes())
    assert np.array_equal(rows(made), rows(lookup.catalogue().within(n)))
    assert made.least.all() and made.weights.max() == [1, 1, 1, 2, 3, 5, 9, 18][n]


def test_a_sample_of_eight_inputs_is_remade_with_every_exception():
    table = lookup.catalogue()
    chosen = np.union1d(np.flatnonzero(~table.least), np.arange(0, len(table.least), 701))
    made = catalogue_of(3 * table.weights[chosen].astype(int), 2 * table.vectors[chosen].astype(int))
    assert np.array_equal(rows(made), rows(table)[chosen])


def test_the_weights_agree_with_the_integer_search(monkeypatch):
    monkeypatch.setattr("thelma_sym.realization.weights.minimal.look_up", lambda f, least: None)
    table = lookup.catalogue()
    for row in np.union1d(np.flatnonzero(~table.least), np.arange(0, len(table.least), 5003)):
        element = ts.ThresholdElement(weights := table.weights[row].tolist(), sum(weights) // 2 + 1)
        assert ts.minimal_element(element, symmetric=True).weights == element.weights


def test_every_row_has_the_parameters_of_its_weights():
    table, signs = lookup.catalogue(), 2 * np.array(cube(9)[:256], np.float32) - 1  # small integers: float32 is exact
    for start in range(0, len(table.least), 2048):
        values = np.sign(table.weights[start : start + 2048].astype(np.float32) @ signs.T)
        assert values.all() and np.array_equal(values @ signs, 2.0 * table.vectors[start : start + 2048])
    assert os.path.getsize(lookup.PATH) < 1_500_000


def test_a_part_of_nine_inputs_agrees_with_the_decision():
    part = ts.census.census_part(9, 700)
    assert len(np.unique(part.vectors, axis=0)) == len(part) > 10_000
    for row in range(0, len(part), 499):
        first, *others = part.weights[row].tolist()
        f = ts.ThresholdElement(others, (first + sum(others) + 1) // 2).function
        assert ts.characteristic_vector(f) == tuple(part.vectors[row])


@pytest.mark.parametrize("kind", ["np", "npn", "self-dual"])
def test_a_part_lists_the_classes_of_the_table(kind):
    listed = sorted(element.function.bits for element in ts.census.census_part(6, 0).classes(kind))
    assert listed == sorted(element.function.bits for element in ts.threshold_classes(6, kind))


def test_wrong_weights_are_not_counted(monkeypatch):
    monkeypatch.setattr("thelma_sym._backend.lp.batched._most_violated", lambda v, *_: np.full(len(v), -1))
    with pytest.raises(ArithmeticError):
        tree(4).classes(tree(4).root)
