import io
import pickle

import numpy as np
import pandas as pd
import pytest
from netlists import outputs_at, random_circuit
from oracles import cube

import thelma_sym as ts
from thelma_sym import Circuit, ThresholdElement
from thelma_sym.circuits import Wire, as_circuit

AND = ThresholdElement((1, 1), 2, "a b")


@pytest.mark.parametrize("seed", range(3))
def test_every_way_to_evaluate_agrees_with_the_weights(seed):
    circuit = random_circuit(seed, 5, 12)
    expected = [outputs_at(circuit, point) for point in cube(5)]
    assert circuit.fires(cube(5)).tolist() == expected
    assert [list(circuit(point).values()) for point in cube(5)] == expected
    assert [f.table for f in circuit.functions.values()] == ["".join(map(str, column)) for column in zip(*expected)]
    shuffled = pd.DataFrame(cube(5), columns=circuit.names)[list(circuit.names[::-1])]
    assert circuit.fires(shuffled).tolist() == expected


def test_more_rows_than_are_taken_at_once():
    points = np.random.default_rng(0).integers(2, size=(70_000, 2))
    assert (Circuit("a b", {"y": AND}, "y").fires(points)[:, 0] == points.all(axis=1)).all()


def test_a_circuit_comes_back_from_json_pickle_and_repr():
    circuit = random_circuit(0, 4, 6)
    assert ts.from_json(ts.to_json(circuit)) == pickle.loads(pickle.dumps(circuit)) == circuit
    assert ts.read_circuit(io.StringIO(ts.to_json(circuit))) == circuit != random_circuit(1, 4, 6)
    assert eval(repr(circuit)) == circuit


def test_networks_share_their_equal_elements_and_keep_clear_of_other_names():
    first = ts.Network([((1, -2), 0), ((1, 1), 2), ((1, -2), 0)], ((1, -3, 1), 2), "h1 b")
    second = ts.Network([((1, 1), 2)], "or", "h1 b")
    circuit = as_circuit({"b": first, "g": second})
    assert (len(circuit.gates), circuit.depth, list(circuit.outputs)) == (4, 2, ["b", "g"])
    assert circuit.functions == {"b": first.function, "g": second.function}


@pytest.mark.parametrize(
    ("gates", "outputs", "cause"),
    [
        ({"y": ThresholdElement((1,), 1, "y")}, "y", "no input or earlier gate"),
        ({"a": AND}, "a", "both an input and a gate"),
        ({"y": AND}, {"z": Wire("w")}, "no input or gate"),
        ({"y": AND}, [], "at least one output"),
        ({"y": "a & b"}, "y", "ThresholdElement"),
        ([AND], "y", "dict"),
    ],
)
def test_the_constructor_checks_its_input(gates, outputs, cause):
    with pytest.raises(ts.InputError, match=cause):
        Circuit("a b", gates, outputs)
