import json
import random
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from oracles import structures, vectors
from rules import UNITED_STATES

import thelma_sym as ts
from thelma_sym import BooleanFunction, Certificate, Network, Obstruction, PartialFunction, ThresholdElement

STORED = Path(__file__).with_name("version_1.json")
ITEMS = json.loads(STORED.read_text())["items"]


def document(fields, **changes):
    return json.dumps({"format": "thelma-sym", "version": 1, **fields, **changes})


def assert_round_trip(value):
    again = ts.from_json(text := ts.to_json(value))
    assert again == value and type(again) is type(value)
    assert ts.to_json(again) == text


def test_the_stored_document_of_version_1():
    f, partial = BooleanFunction.from_expr("a & (~b | c)"), PartialFunction.from_table("0x10", "a b")
    assert ts.load(STORED) == {
        "function": f,
        "formula": f,
        "partial": partial,
        "listed": partial,
        "element": ThresholdElement(("-1/3", 2), "1/4", "a b"),
        "yes": Certificate(f, ThresholdElement((2, -1, 1), 2, "a b c")),
        "no": Certificate("a ^ b", Obstruction({"01": 2, "10": 2}, {"00": 2, "11": 2}, "a b")),
        "network": Network([((1, 1), 1), ((1, 1), 2)], ThresholdElement((1, -1), 1), "a b"),
        "synthesis": ts.Synthesis(
            Network([((1, -1), 1), ((-1, 1), 1)], "or", "a b"), [ts.Conflicts("or", 2, ["01", "10"], names="a b")], "or"
        ),
        "gate": Network([((1, -1), 1)], "or", "a b"),
    }


@pytest.mark.parametrize("name", ["function", "partial", "yes", "no", "network", "synthesis", "gate"])
def test_values_are_still_written_as_stored(name):
    assert json.loads(ts.to_json(ts.load(STORED)[name])) == json.loads(document(ITEMS[name]))


@given(vectors(0, 5, "01x"))
def test_round_trip_of_functions_and_proofs(vector):
    for f in (PartialFunction.from_table(vector), BooleanFunction.from_table(vector.replace("x", "0"))):
        assert_round_trip({"f": f, "more": {"proof": Certificate(f, ts.realize(f))}})


@given(structures())
def test_round_trip_of_elements_and_networks(structure):
    element = ThresholdElement([Fraction(w, i + 1) for i, w in enumerate(structure[0])], structure[1])
    assert_round_trip(element)
    for output in ("or", "and", ThresholdElement(("1/2", -1), 0)):
        assert_round_trip(Network([element, ~element], output))


@pytest.mark.parametrize("output", [None, "and", "threshold"])
@pytest.mark.parametrize("f", ["1", "0x101x10", "a & b ^ (c | d & ~e)"])
def test_round_trip_of_syntheses(f, output):
    found = ts.synthesize(f, output)
    assert_round_trip({"all": found, "bound": found.proofs[0]})


def test_huge_numbers_stay_exact():
    big = 3**20_000
    assert_round_trip(ThresholdElement((big, Fraction(1, big + 1), 2**53 + 1), -big))
    assert_round_trip(Obstruction({"01": big, "10": big}, {"00": big, "11": big}))
    assert ts.from_json(document(ITEMS["element"], weights=[0.1, 0.7], threshold=0.8))(1, 1) == 1


def test_functions_too_wide_for_a_table():
    rng = random.Random(0)
    points = [f"{rng.getrandbits(100):0100b}" for _ in range(30)]
    assert_round_trip(PartialFunction.from_points(points[:9], points[9:]))
    assert_round_trip(PartialFunction.from_points([], [], [f"v{i}" for i in range(50)]))
    assert_round_trip(BooleanFunction.from_polynomial(" + ".join(f"x{i}*x{i + 1}" for i in range(60)) + " + 1"))
    assert_round_trip(BooleanFunction.from_int(1 << 99, 21))
    law = BooleanFunction.from_expr(UNITED_STATES)
    again = ts.from_json(ts.to_json(law))
    assert again.names == law.names
    for point in ([int(rng.random() < k / 30) for _ in law.names] for k in range(10, 30)):
        assert again(point) == law(point)


def test_a_wide_proof_is_checked():
    f = " + ".join(f"x{i}" for i in range(1, 41)) + " >= 20"
    for threshold, verdict in ((20, True), (21, False)):
        assert ts.from_json(ts.to_json(Certificate(f, ThresholdElement([1] * 40, threshold)))).verify() is verdict


def test_names_stay_text():
    names = ["a_b%", "<b>", "=1+1", "module", 'a "b"\n', "é\ud800"]
    assert_round_trip(dict.fromkeys(names, ThresholdElement(range(6), 4, names)))


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("yes", {"threshold": "1"}),
        ("yes", {"threshold": "2.000000000000000000000000000001"}),
        ("yes", {"variables": ["b", "a", "c"]}),
        ("yes", {"variables": ["a", "b", "d"]}),
        ("no", {"true_points": {"01": "2", "10": "3"}}),
        ("no", {"true_points": {"00": "1", "11": "1"}, "false_points": {"01": "1", "10": "1"}}),
        ("no", {"true_points": {"01": "1"}, "false_points": {"01": "1"}}),
        ("no", {"true_points": {}, "false_points": {}}),
        ("no", {"true_points": {"01": "1", "10": "1"}, "false_points": {"11": "1"}}),
        ("no", ITEMS["gate"]),
    ],
)
def test_a_forged_proof_is_rejected(name, changes):
    assert ts.from_json(document(ITEMS[name])).verify()
    assert not ts.from_json(document(ITEMS[name], proof=ITEMS[name]["proof"] | changes)).verify()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"format": }', "line 2, column 11"),
        ("[]", "must be an object"),
        ("{}", "lacks"),
        (b"{}", "must be a string"),
        (document(ITEMS["function"], version=2), "version 2"),
        (document(ITEMS["function"], version=True), "an integer"),
        (document(ITEMS["function"], type="eval"), "unknown type"),
        (document(ITEMS["function"], table="0001"), "3 names for 2 inputs"),
        (document(ITEMS["function"])[:-1] + ', "table": "00000000"}', "repeats the key"),
        (document(ITEMS["formula"], table="00000000"), "both"),
        (document(ITEMS["formula"], formula=[{"op": "not", "args": [0]}]), r"formula\[0\].args"),
        (document(ITEMS["formula"], formula=[{"op": "var", "name": "z"}]), "not a valid step"),
        (document(ITEMS["listed"], true_points=["1"]), r"true_points\[0\]"),
        (document(ITEMS["listed"], true_points=["00"]), "both true and false"),
        (document(ITEMS["element"], weights=[1, None]), r"weights\[1\]"),
        (document(ITEMS["element"], threshold="__import__('os')"), "threshold must be a finite"),
        (document(ITEMS["element"], threshold=float("nan")), "threshold"),
        (document(ITEMS["element"], threshold=7).replace("7", "7" * 5000), "as a string"),
        (document(ITEMS["yes"], function=ITEMS["element"]), "document.function"),
        (document(ITEMS["yes"], proof=ITEMS["function"]), "proof must be"),
        (document(ITEMS["no"], proof=ITEMS["no"]["proof"] | {"true_points": {"01": -1}}), "document.proof.*least 1"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_malformed_document_is_refused(text, message):
    with pytest.raises(ts.InputError, match=message):
        ts.from_json(text)


@pytest.mark.parametrize(
    "weights",
    [
        ["1e999999999"],
        ["1e-100000"] * 100,
        [f"1/{i}" for i in range(10**9, 10**9 + 5000)],
        [f"{'7' * 400_000}/{'3' * 400_001}"],
    ],
    ids=["exponent", "exponents", "denominators", "fraction"],
)
def test_numbers_far_larger_than_their_text(weights):
    with pytest.raises(ts.LimitExceeded):
        ts.from_json(document(ITEMS["element"], weights=weights, variables=[f"x{i}" for i in range(len(weights))]))


def test_deep_nesting():
    with pytest.raises(ts.LimitExceeded):
        ts.from_json("[" * 100_000)


def test_what_cannot_be_saved():
    for value in (3, {1: ThresholdElement((), 0)}):
        with pytest.raises(ts.InputError):
            ts.to_json(value)
