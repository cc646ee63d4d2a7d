import os

import numpy as np
import pytest
from oracles import cube

import thelma_sym as ts
from thelma_sym.census import enumeration
from thelma_sym.realization import lookup


def rows(table):
    return np.column_stack((table.vectors, table.weights, table.least))


@pytest.mark.parametrize("n", range(8))
def test_the_shipped_table_is_remade(n):
    made = lookup.Catalogue.from_bytes(enumeration.enumerated(n).to_bytes())
    assert np.array_equal(rows(made), rows(lookup.catalogue().within(n)))
    assert made.least.all() and made.weights.max() == [1, 1, 1, 2, 3, 5, 9, 18][n]


def test_a_sample_of_eight_inputs_is_remade_with_every_exception():
    table = lookup.catalogue()
    chosen = np.union1d(np.flatnonzero(~table.least), np.arange(0, len(table.least), 701))
    functions = [ts.ThresholdElement(w, sum(w) // 2 + 1).function for w in table.weights[chosen].tolist()]
    made = lookup.Catalogue(*enumeration._realized(8, [f.bits for f in functions]))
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
