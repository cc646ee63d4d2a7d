import pickle
import random

import pytest
import sympy
from oracles import cube, fires, random_weights

import thelma_sym as ts
from thelma_sym import Network, ThresholdElement

HIDDEN = [((2, -1, 0), 1), (("1/2", 1, -3), 0), ((0, 1, 1), 2)]
GATES = [("or", ((1, 1, 1), 1)), ("AND", ((1, 1, 1), 3)), (((2, -1, "1/2"), 0),) * 2]


@pytest.mark.parametrize(("output", "gate"), GATES)
def test_every_way_to_evaluate_agrees_with_the_definition(output, gate):
    network = Network(HIDDEN, output, "a b c")
    expected = [fires(*gate, [fires(*element, point) for element in HIDDEN]) for point in cube(3)]
    assert [network(point) for point in cube(3)] == network.fires(cube(3)).tolist() == expected
    assert network({"c": 1, "a": 0, "b": 1}) == expected[3]
    assert list(map(int, network.function.table)) == expected
    assert network.verify(expected)
    assert not any(network.verify([x ^ (i == row) for i, x in enumerate(expected)]) for row in range(8))


def test_a_network_of_no_elements_is_a_constant():
    assert [Network([], gate, "a").function.table for gate in ("or", "and")] == ["00", "11"]
    assert Network([], "and", "a").fires([[0], [1]]).all()


def test_a_wide_network_is_verified_on_listed_points():
    rng = random.Random(1)
    hidden, points = [random_weights(rng, 80) for _ in range(2)], [rng.choices((0, 1), k=80) for _ in range(30)]
    true = [point for point in points if all(fires(*element, point) for element in hidden)]
    f = ts.PartialFunction.from_points(true, [point for point in points if point not in true])
    assert Network(hidden, "and").verify(f)
    assert not Network(hidden, "or").verify(f)


@pytest.mark.parametrize(
    "network", [*(Network(HIDDEN, gate, ["a_b%", "c", "d"]) for gate, _ in GATES), Network([], "or", "a")]
)
def test_a_network_rebuilds_pickles_and_shows(network):
    rebuilt = eval(repr(network), {"Network": Network, "ThresholdElement": ThresholdElement})
    for twin in (rebuilt, pickle.loads(pickle.dumps(network))):
        assert (twin, hash(twin)) == (network, hash(network))
    assert "%" not in sympy.latex(network).replace(r"\%", "")


def test_a_large_network_abbreviates():
    network = Network(HIDDEN * 100)
    assert repr(network) == "<Network of 300 elements of 3 variables under OR>"
    assert len(sympy.latex(network)) < 3000


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((3,), "list of threshold elements"),
        ((["a"],), "each of elements"),
        (([*HIDDEN, ((1,), 1)],), "same variables"),
        ((HIDDEN, "xor"), "'or', 'and' or a threshold element"),
        ((HIDDEN, ((1, 1), 1)), "2 weights for 3 elements"),
    ],
)
def test_bad_input_names_its_cause(arguments, words):
    with pytest.raises(ts.InputError, match=words):
        Network(*arguments)
