"""Elements and obstructions as values, and what their ``verify`` accepts."""

from decimal import Decimal
from fractions import Fraction

import flint
import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from oracles import cube, structures, truth_vector

import thelma_sym as ts
from thelma_sym import Obstruction, ThresholdElement

rationals = st.fractions(-5, 5, max_denominator=6)


@pytest.mark.parametrize(
    "half", [0.5, "1/2", "0.5", Fraction(1, 2), sympy.Rational(1, 2), flint.fmpq(1, 2), np.float32(0.5), Decimal("0.5")]
)
def test_numbers_come_in_exactly(half):
    element = ThresholdElement([half, np.int8(2)], sympy.Integer(1))
    assert element.weights == (sympy.Rational(1, 2), 2) and type(element.weights[1]) is type(element.threshold) is int


def test_a_float_is_the_decimal_that_it_prints_as():
    assert ThresholdElement((0.1, 0.7), 0.8).function.table == "0001"


@pytest.mark.parametrize("bad", [float("nan"), float("inf"), "1/0", "two", sympy.pi, None, 1j])
def test_other_numbers_are_refused(bad):
    with pytest.raises(ts.InputError, match="weight"):
        ThresholdElement([bad], 1)


@given(st.lists(rationals, max_size=5), rationals)
def test_all_forms_of_an_element_agree(weights, threshold):
    element, vector = ThresholdElement(weights, threshold), truth_vector(weights, threshold)
    points = cube(len(weights))
    assert element.function.table == "".join(str(element(point)) for point in points) == vector
    assert (~element).function == ~element.function and element.scaled_to_integers().verify(element)
    assert ts.BooleanFunction.from_expr(element.inequality, element.variables) == element.function
    sides, bias = element.bipolar
    assert "".join("01"[bool(sum(w * (2 * x - 1) for w, x in zip(sides, p)) + bias >= 0)] for p in points) == vector
    assert ThresholdElement.from_bipolar(sides, bias) == element == eval(repr(element))


@given(structures(12, 16, 3), st.sampled_from([1, 2**59, 2**200]))
def test_tables_of_large_weights(structure, scale):
    weights = [weight * scale + i for i, weight in enumerate(structure[0])][:14]
    assert ThresholdElement(weights, structure[1] * scale).function.table == truth_vector(weights, structure[1] * scale)


def test_random_elements_follow_their_seed():
    assert (
        ThresholdElement.random(9, seed=4) == ThresholdElement.random(9, seed=4) != ThresholdElement.random(9, seed=5)
    )
    assert set(ThresholdElement.random(99, -1, 2).weights) == {-1, 0, 1, 2}


def test_an_element_verifies_only_its_own_function():
    element = ThresholdElement((2, 1, 1), 3, "a b c")
    assert element.verify("a & (b | c)") and element.verify("x0x0x1x1")
    assert element.verify(ts.BooleanFunction.from_expr("a & (b | c)", "c b a"))
    assert not any(map(element.verify, ["b & (a | c)", "00001111", "xxx1xxxx"]))
    assert element != ThresholdElement((4, 2, 2), 6, "a b c")


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ([], []),
        (["00", "11"], ["01", "10"]),
        (["01", "10"], ["11"]),
        (["01", "01"], ["00", "11"]),
        ({"01": 2, "10": 2}, {"00": 1, "11": 2}),
        (["01"], ["01"]),
    ],
)
def test_a_forged_obstruction_is_rejected(true, false):
    assert not Obstruction(true, false, "x1 x2").verify("0110")


def test_an_obstruction_needs_its_points_defined():
    proof = Obstruction(["01", "10"], ["00", "11"])
    assert not proof and proof.verify("0110") and not proof.verify("011x") and proof == eval(repr(proof))


@pytest.mark.parametrize("times", [0, -1, 0.5])
def test_multiplicities_are_positive_integers(times):
    with pytest.raises(ts.InputError, match="multiplicity"):
        Obstruction({"01": times}, {"01": times})
