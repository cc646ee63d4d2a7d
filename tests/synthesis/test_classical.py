import random

import pytest
import staircase_oracle as oracle
from hypothesis import given
from oracles import defined, truth_vector, vectors

import thelma_sym as ts
from thelma_sym.synthesis import classical

METHODS = [ts.staircase_network, ts.dasg_network, ts.dnf_network]


def output(network):
    hidden = [truth_vector(element.weights, element.threshold) for element in network.elements]
    rows = zip(*hidden) if hidden else [()] * (1 << network.arity)
    return "".join("01"["1" in row if network.output == "or" else "0" not in row] for row in rows)


@pytest.mark.parametrize("method", METHODS)
@given(vector=vectors(0, 5))
def test_the_network_computes_the_function(method, vector):
    assert output(method(vector)) == vector


@pytest.mark.parametrize("method", METHODS)
def test_larger_functions_keep_their_names(method):
    f = ts.BooleanFunction.from_int(random.Random(1).getrandbits(512), "a b c d e f g h i")
    network = method(f)
    assert (output(network), network.names) == (f.table, f.names)


@pytest.mark.parametrize("method", METHODS[:2])
def test_a_threshold_function_gets_one_element(method):
    assert len(method(truth_vector((4, 3, 2, 2, 1, 0), 7)).elements) == 1


@pytest.mark.parametrize(
    ("method", "definition"),
    [(ts.staircase_network, oracle.staircase_structures), (ts.dasg_network, oracle.dasg_structures)],
)
@pytest.mark.parametrize("seed", [0, 2])
def test_the_elements_are_those_of_the_definition(method, definition, seed):
    vector = "".join(random.Random(seed).choices("01", k=64))
    assert [(list(element.weights), element.threshold) for element in method(vector).elements] == definition(vector)


@pytest.mark.parametrize(
    "text",
    [
        "a & b | c & d",
        "(a | b) & (c | d) & (e | ~f)",
        "z & (a & b | c & d)",
        "z & (4*a + 3*b + 2*c + 2*d + e >= 7) | ~z & (4*a + 3*b + 2*c + 2*d + e <= 5)",
    ],
)
def test_dasg_splits_unate_pieces_and_realizes_those_that_are_no_staircases(text):
    assert output(ts.dasg_network(text)) == ts.as_function(text).table


def test_dasg_refuses_to_split_on_a_variable_that_does_not_exist():
    with pytest.raises(ts.InputError, match="from 0 to 3, not 4"):
        ts.dasg_network("a & b | c & d", unate_variable=lambda: 4)


def test_dasg_has_a_limit(monkeypatch):
    monkeypatch.setattr(classical, "MAX_ELEMENTS", 4)
    with pytest.raises(ts.LimitExceeded, match="4 elements"):
        ts.dasg_network("a ^ b ^ c ^ d")


@pytest.mark.parametrize("gate", ["or", "and"])
@given(vector=vectors(2, 4, "01-"))
def test_normal_forms_of_partial_functions(gate, vector):
    network = ts.dnf_network(vector, gate)
    assert network.output == gate
    assert defined(vector).items() <= defined(output(network)).items()


def test_one_element_for_each_term():
    assert len(ts.dnf_network("A&~C | ~A&~B | B&C").elements) == 3
    assert len(ts.dnf_network(" | ".join(f"a{i} & ~b{i}" for i in range(30))).elements) == 30
    with pytest.raises(ts.InputError, match="'or' or 'and'"):
        ts.dnf_network("a", "xor")
