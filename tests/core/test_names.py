"""What has a name is matched by that name, and only what was never named by position."""

import json
import pickle
from collections import namedtuple

import numpy as np
import pandas as pd
import pytest
import sympy

import thelma_sym as ts
from thelma_sym import BooleanFunction, PartialFunction, ThresholdElement
from thelma_sym.core.names import VariableDict

UNNAMED, TYPED = ts.as_function("0010"), ts.as_function("x1 & ~x2")


def test_typed_names_match_by_name():
    assert not ts.equivalent("x1 & x2", "x3 & x4") and not ts.equivalent("x1", "x2")
    assert not ts.equivalent(TYPED, "a & ~b") and ts.equivalent(TYPED, TYPED.over("x2 x1"))
    for proof, other in ((ts.realize(TYPED), "a & ~b"), (ts.realize("x1 ^ x2"), "a ^ b")):
        with pytest.raises(ts.InputError, match="variables"):
            proof.verify(other)


def test_what_was_never_named_matches_by_position():
    for other in ("a & ~b", "x3 & ~x4", BooleanFunction.from_expr("x2 & ~x1", "x2 x1")):
        assert ts.equivalent(UNNAMED, other) and ts.equivalent(other, UNNAMED) and UNNAMED.implies(other)
        assert ts.realize(UNNAMED).verify(other) and ts.realize(other).verify(UNNAMED)
    assert ts.equivalent(UNNAMED, UNNAMED.over("x2 x1")) and UNNAMED({"x2": 0, "x1": 1}) == 1


@pytest.mark.parametrize(
    "copied",
    [
        lambda value: ts.from_json(ts.to_json(value)),
        lambda value: pickle.loads(pickle.dumps(value)),
        lambda value: eval(repr(value), dict(vars(ts.core))),
    ],
    ids=["json", "pickle", "repr"],
)
def test_copies_keep_the_difference(copied):
    for make in (lambda f: f, ts.realize, lambda f: ts.Network([ts.realize(f)])):
        assert ts.equivalent(copied(make(UNNAMED)), "a & ~b") and not ts.equivalent(copied(make(TYPED)), "a & ~b")


def test_a_wide_repr_keeps_it_too():
    wide = ts.ThresholdElement([1] * 30, 7).function
    assert ts.equivalent(
        eval(repr(wide), {"BooleanFunction": BooleanFunction}), wide.rename(f"v{i}" for i in range(30))
    )


def test_a_stored_document_without_the_field_was_never_named():
    document = {"format": "thelma-sym", "version": 1, "type": "function", "variables": ["x1", "x2"], "table": "0010"}
    loaded = ts.from_json(json.dumps(document))
    assert ts.equivalent(loaded, "a & ~b") and json.loads(ts.to_json(loaded)) == document


def test_a_stored_proof_still_matches_a_function_of_the_same_inputs_in_another_order():
    text = ts.to_json(ts.Certificate(UNNAMED.over("x2 x1"), ts.realize(UNNAMED)))
    assert "named" not in text and ts.from_json(text).verify()


def test_labels():
    weights = pd.Series({"b": 2, "a": 1})
    for given in (weights, dict(weights)):
        assert str(ThresholdElement(given, 2, variables="a b")) == "a + 2*b >= 2"
        assert str(ThresholdElement(given, 2)) == "2*b + a >= 2"
        with pytest.raises(ts.InputError, match="no value for 'c'"):
            ThresholdElement(given, 2, variables="a c")
    assert ThresholdElement(pd.Series([2, 1]), 2, "a b").weights == (2, 1)
    f, frame = ts.as_function("a & ~b"), pd.DataFrame({"b": [0, 1], "other": [1, 1], "a": [1, 0]})
    for value in (f, ts.realize(f), ts.Network([ts.realize(f)]), PartialFunction.from_table("xx10", "a b")):
        assert value(pd.Series({"b": 0, "a": 1})) == value(frame.iloc[0]) == 1
    for unit in (ts.realize(f), ts.Network([ts.realize(f)])):
        assert unit.fires(frame).tolist() == unit.fires(frame.to_dict("records")).tolist() == [True, False]
    partial = PartialFunction.from_points(frame[["b", "a"]][:1], frame[["a", "b"]][1:])
    assert partial == PartialFunction.from_table("x10x", "b a")
    assert BooleanFunction.from_minterms(frame[:1], "a b") == f
    assert ts.equivalent(BooleanFunction.from_minimal_true_points(frame[["b", "a"]][:1]), "a")


def test_a_network_orders_the_weights_of_its_elements_by_name():
    network = ts.Network([ThresholdElement((1, -1), 1, "a b"), ThresholdElement((1, -1), 1, "b a")])
    assert network.verify("a ^ b")


@pytest.mark.parametrize(
    "call",
    [
        lambda: BooleanFunction.from_table(pd.DataFrame([[1, 1], [1, 1]])),
        lambda: BooleanFunction.from_minterms([True, False, False, True], 2),
        lambda: BooleanFunction.from_minterms(pd.Series([True, False]), 2),
        lambda: BooleanFunction.from_minterms([1, 0, 0, 1], 2),
        lambda: ThresholdElement(pd.DataFrame([[1, 2]]), 1),
        lambda: UNNAMED(pd.DataFrame([[1, 0]])),
        lambda: UNNAMED({"x2": 1, "y": 0}),
        lambda: BooleanFunction(("a", "b"), 999),
        lambda: BooleanFunction(("a", "a"), 1),
        lambda: PartialFunction(("a",), (1, 3)),
    ],
)
def test_what_is_refused(call):
    with pytest.raises(ts.InputError):
        call()


@pytest.mark.parametrize("minterms", [[[1, "-"]], "1-", ["1x"], [{"p": 1}], {sympy.Symbol("p"): 1}, ["10", 3]], ids=str)
def test_cubes_as_minterms(minterms):
    assert BooleanFunction.from_minterms(minterms, "p q").table == "0011"


def test_a_distinguishing_point_distinguishes():
    f, g = BooleanFunction.from_expr("a & ~b | c", "c a b"), BooleanFunction.from_expr("a | c", "c b a")
    point = ts.distinguishing_point(f, g)
    assert f(point) != g(point) and point["a"] == point["b"] == 1


def test_a_dict_of_variables_answers_to_names():
    p, a = sympy.Symbol("p", positive=True), sympy.Symbol("a")
    shares = VariableDict({p: 1, a: 2})
    assert (shares["p"], shares["a"], shares[p], shares.get("q"), "q" in shares, 3 in shares) == (1, 2, 1, None, 0, 0)
    assert shares == {p: 1, a: 2}


def test_records_are_read_by_their_fields():
    element = ts.ThresholdElement({"b": 2, "a": 1}, 2)
    rows = [(0, 1), (1, 0)]
    row = namedtuple("Row", "a b")
    for points in (np.array(rows, [("a", int), ("b", int)]), [row(*values) for values in rows]):
        assert element.fires(points).tolist() == [True, False] and element(points[0]) == 1


def test_no_label_is_dropped():
    with pytest.raises(ts.InputError, match="no value for 'c'"):
        ts.PartialFunction.from_points([{"a": 1}], [{"a": 0, "c": 1}])


def test_parameters_sides_and_outputs_match_by_name():
    f = ts.as_function("a & ~b")
    assert ts.BooleanFunction.from_callable(lambda b, a: a and not b, "a b") == f
    assert ts.BooleanFunction.from_callable(f, "b a") == f.over("b a")
    expected = ts.PartialFunction.from_table("0x1x", "a b")
    assert ts.PartialFunction.from_sides(ts.as_function("0010"), "~a & ~b") == expected
    assert ts.PartialFunction.from_sides("[1; 1, -1]", "~[1; 1, 1]", "a b") == expected
    hidden = [ts.ThresholdElement(weights, 1, "a b") for weights in ((1, 0), (0, 1))]
    assert ts.Network(hidden, ({"h2": -1, "h1": 1}, 1)).function == f


def test_a_series_that_is_labelled_otherwise():
    pd = pytest.importorskip("pandas")
    assert ts.as_function("a & ~b").rename(pd.Series({"b": "y", "a": "x"})) == ts.as_function("x & ~y")
    column = pd.DataFrame({"a": [0, 1, 0, 1], "b": [0, 0, 1, 1], "y": [0, 1, 0, 0]}).set_index(["a", "b"])["y"]
    assert ts.BooleanFunction.from_table(column.sort_index()).table == "0010"
    with pytest.raises(ts.InputError, match="sort_index"):
        ts.BooleanFunction.from_table(column)


def test_unnamed_inputs_are_not_silently_added_to_as_many_named_ones():
    unnamed, named = ts.ThresholdElement([1, 1, 1], 2), ts.as_function("a & (b | c)")
    with pytest.raises(ts.InputError, match="never named"):
        named & unnamed
    assert (named & unnamed.function.rename("x1 x2 x3")).arity == 6
    assert (unnamed & "veto").arity == 4


def test_a_scalar_is_no_list_of_points_and_a_record_is_no_bit():
    with pytest.raises(ts.InputError, match="list of points"):
        ts.realize(TYPED).fires(np.float64(1))
    with pytest.raises(ts.InputError, match="0 or 1"):
        ts.as_function(np.array([(0, 1), (1, 0)], [("a", int), ("b", int)]))


def test_parameters_with_defaults_are_matched_by_name():
    assert BooleanFunction.from_callable(lambda b, a=0: a and not b, "a b").table == "0010"
    with pytest.raises(ts.InputError, match="by name or in order"):
        BooleanFunction.from_callable(lambda b, a: a and not b, "a c")


@pytest.mark.parametrize("kind", [BooleanFunction, PartialFunction])
def test_a_series_that_is_indexed_by_its_points(kind):
    column = pd.Series([0, 1, 0, 0], pd.MultiIndex.from_product([(0, 1), (0, 1)], names=["b", "a"]))
    assert kind.from_table(column, "a b") == kind.from_table(column).over("a b") == kind.from_table("0010", "a b")
    assert kind.from_table(column, "p q").table == "0100"
    with pytest.raises(ts.InputError, match="row order"):
        kind.from_table(pd.Series({"1": 1, "0": 0}))


def test_labelled_points_in_any_collection():
    forward, backward = namedtuple("Forward", "a b"), namedtuple("Backward", "b a")
    assert PartialFunction.from_points({forward(1, 0)}, {backward(1, 0)}).table == "x01x"
    for point in (backward(0, 1), pd.Series({"b": 0, "a": 1})):
        assert BooleanFunction.from_minterms(point, "a b").table == "0010"


def test_a_masked_entry_has_no_value():
    assert ts.as_function(np.ma.array([0, 1, 1, 1], mask=[0, 0, 1, 0])).table == "01x1"
    with pytest.raises(ts.InputError, match="None"):
        PartialFunction.from_points(np.ma.array([[0, 1]], mask=[[0, 1]]), [])


def test_a_name_and_its_symbol_are_one_variable():
    with pytest.raises(ts.InputError, match="twice"):
        TYPED.substitute({"x1": 1, sympy.Symbol("x1"): 0})


@pytest.mark.parametrize("replacements", [{"x1": "x2", "x2": "x1"}, {"x1": "z"}, {"x1": "~x3"}, {"x2": 1}])
def test_an_element_and_its_function_order_their_variables_alike(replacements):
    element = ThresholdElement([2, -1, 1], 2)
    assert element.subs(replacements).function == element.function.subs(replacements)


def test_typed_names_outlast_made_up_ones_on_either_side():
    assert not ts.equivalent(UNNAMED & TYPED, "a & ~b") and not ts.equivalent(TYPED & UNNAMED, "a & ~b")
