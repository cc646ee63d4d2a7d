import json
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from thelma_sym import Axis, BoxGrid, InputError, LimitExceeded, binarize, from_json, realize, to_json
from thelma_sym.data.cells import between, decimal_text

ROWS = [[0.1, "b"], [0.2, "a"], [0.3, "a"], [0.3, "b"], [None, "a"], [0.7, "?"]]
LABELS = [0, 0, 1, 0, 1, 0]
NUMBERS = st.fractions(-1000, 1000, max_denominator=1000)


def test_candidates_boxes_and_encodings():
    data = binarize(ROWS, LABELS, columns="u v")
    assert data.axes == (Axis("u", [0.25, 0.5], missing=True), Axis("v", categories=["a", "b"], missing=True))
    assert data.cuts == (("u", sympy.Rational(1, 4)), ("u", sympy.Rational(1, 2)))
    assert [tuple(box) for box in data.boxes[:3]] == [((0, 0), (), (1,)), ((0, 1), (), (0,)), ((1, 0), (2,), ())]
    assert data.is_pure and all(box.is_pure for box in data.boxes)
    assert data.names() == ("u < 0.25", "0.25 <= u < 0.5", "u >= 0.5", "u missing", "v = a", "v = b", "v missing")
    assert data.function().true_points == ((0, 0, 0, 1, 1, 0, 0), (0, 1, 0, 0, 1, 0, 0))
    assert data.function("cumulative").names[:3] == ("u >= 0.25", "u >= 0.5", "u missing")
    assert data.encode([[0.5, "c"], [None, "b"]], "cumulative").tolist() == [[1, 1, 0, 0, 0, 0], [0, 0, 1, 0, 1, 0]]
    assert data.grid == BoxGrid.from_table(["--.", "+-.", "..-", "+.."])
    assert data.rows[4] == (None, "a") and data.rows[0] == (sympy.Rational(1, 10), "b")


def test_given_cuts_in_every_form():
    data = binarize(ROWS, LABELS, {"x1": [0.5, "3/10"]})
    assert data.axes[0].exact == (Fraction(3, 10), Fraction(1, 2))
    assert data.boxes[2].levels == (1, 0), "a value at a cut lies above it"
    for cuts in data.cuts, data.axes, [[0.3, 0.5], []], {sympy.Symbol("x1"): np.array([0.3, 0.5])}:
        assert binarize(ROWS, LABELS, cuts) == data


def test_impure_boxes_have_no_function():
    data = binarize(ROWS, LABELS, {})
    assert not data.is_pure and not data.boxes[0].is_pure
    with pytest.raises(InputError, match="rows 1 and 2 share a box"):
        data.function()


def test_the_encodings_agree_on_extensions():
    generator, verdicts = random.Random(1), set()
    for _ in range(30):
        rows = list({tuple(generator.choices([0, 1, 2, None], k=2)): 0 for _ in range(11)})
        data = binarize(rows, generator.choices([0, 1], k=len(rows)))
        verdicts.add(verdict := bool(realize(data.function())))
        assert bool(realize(data.function("cumulative"))) == verdict == bool(data.grid.decide())
    assert verdicts == {False, True}


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["0.1", " b"],
            [Decimal("0.20"), "a"],
            [Fraction(3, 10), "a"],
            [sympy.Rational(3, 10), "b"],
            ["", "a"],
            [0.7, None],
        ],
        np.array(ROWS, object),
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS, columns=["x1", "x2"], index=list("fedcba")).astype({"x1": "float32", "x2": "category"}),
        pd.DataFrame(ROWS).convert_dtypes(),
        {"x1": np.array([0.1, 0.2, 0.3, 0.3, np.nan, 0.7], np.float32), "x2": ["b", "a", "a", "b", "a", "NA"]},
        [{"x1": u, "x2": v} if u else {"x2": v} for u, v in ROWS],
        [iter(row) for row in ROWS],
    ],
)
def test_ways_of_passing_rows(rows):
    assert binarize(rows, pd.Series(LABELS)) == binarize(ROWS, LABELS)


def test_numbers_that_floats_confuse_stay_apart():
    for low, high in (2**70, 2**70 + 1), ("0.1", "0.10000000000000000001"), (1.0, np.nextafter(1, 2)), (0, 5e-324):
        data = binarize([[high], [low]], [1, 0])
        assert Fraction(str(low)) < data.axes[0].exact[0] < Fraction(str(high))
        assert data.is_pure
    assert binarize(np.array([[2**63 + 1], [2**63]], np.uint64), [1, 0]).is_pure


@given(NUMBERS, NUMBERS)
def test_cuts_are_the_shortest_decimals_near_the_middle(a, b):
    if a < b:
        cut, low, high = between(a, b), (3 * a + b) / 4, (a + 3 * b) / 4
        assert low <= cut <= high and Fraction(decimal_text(cut)) == cut
        step = next(step for step in (Fraction(10) ** k for k in range(4, -12, -1)) if high // step * step >= low)
        assert cut % step == 0


@pytest.mark.parametrize("text", ["0", "-2.5", "1000", "0.000001", "1e-7", "1.5e+16", "12345678901234567", "-22/7"])
def test_numbers_are_written_as_they_are_typed(text):
    assert decimal_text(Fraction(text)) == text


def test_a_long_binary_fraction_keeps_every_digit():
    assert Fraction(text := decimal_text(Fraction(3, 2**1000))) == Fraction(3, 2**1000) and "/" not in text


def test_words_among_numbers():
    assert binarize([[2], [4], ["more"], ["more"]], [0, 1, 0, 0]).axes[0].categories == ("2", "4", "more")
    with pytest.raises(InputError, match=r"row 2, column 'x1' has 'about 3' in place of a number"):
        binarize([[2.5], [4], ["about 3"]], [0, 1, 0])
    assert binarize([[1.0], [2]], [0, 1], categorical=["x1"]).axes[0].categories == ("1", "2")


@pytest.mark.parametrize(
    ("labels", "positive", "classes"),
    [
        ([True, False, True], None, (False, True)),
        (["10", "9", "9"], None, ("9", "10")),
        (["-", "+", "-"], None, ("-", "+")),
        (np.array(["yes", "No", "No"]), None, ("No", "yes")),
        ([1, 0, 0], 0, (1, 0)),
        (["a", "b", "c"], "b", ("not b", "b")),
    ],
)
def test_the_positive_class(labels, positive, classes):
    data = binarize([[1], [2], [3]], labels, positive=positive)
    assert data.classes == classes
    assert data.labels == tuple(label == classes[1] for label in labels)


@pytest.mark.parametrize(
    ("rows", "labels", "options", "message"),
    [
        ([[1], [2, 3]], [0, 1], {}, "row 1 has 2 cells"),
        ([1, 2], [0, 1], {}, "row 0, even of one column, must be a list"),
        ("ab", [0, 1], {}, "rows must be"),
        ([], [], {}, "no rows"),
        ([[], []], [0, 1], {}, "no columns"),
        ([[1], [2]], [0], {}, "1 labels for 2 rows"),
        ([[1], [2]], [0, None], {}, "row 1 has no class"),
        ([[1], [2], [3]], [0, 1, 2], {}, "name the positive one"),
        ([[1], [2]], [0, 1], {"positive": 2}, "not among the labels"),
        ([[1], [float("-inf")]], [0, 1], {}, "row 1, column 'x1' is infinite"),
        ([[1], [[2]]], [0, 1], {}, "row 1, column 'x1' must be a number or a category"),
        ([[1], [2]], [0, 1], {"columns": "a b"}, "columns has 2 names"),
        ([[1], [2]], [0, 1], {"cuts": {"y": [1]}}, "no column 'y'"),
        ([[1], [2]], [0, 1], {"cuts": {"x1": 1}}, "must be a list"),
        ([["a"], ["b"]], [0, 1], {"cuts": {"x1": [1]}}, "in place of a number"),
    ],
)
def test_bad_input(rows, labels, options, message):
    with pytest.raises(InputError, match=message):
        binarize(rows, labels, **options)


@pytest.mark.parametrize("cell", ["1e999999999", "1e-999999999", Decimal("1e999999999"), "9" * 5000, 10**500], ids=type)
def test_huge_numbers_are_refused(cell):
    with pytest.raises(LimitExceeded, match="row 1, column 'x1'"):
        binarize([[1], [cell]], [0, 1])


@pytest.mark.parametrize(
    "fields", [{"cuts": ["1e999999999"]}, {"cuts": [f"{i + 1}e-1990" for i in range(80_000)]}, {"name": "a" * 10**5}]
)
def test_documents_that_would_swell_are_refused(fields):
    with pytest.raises(LimitExceeded):
        from_json(json.dumps(json.loads(to_json(Axis("a", [1]))) | fields))


@pytest.mark.parametrize("value", [binarize(ROWS, LABELS), binarize([["1/3"], [1]], [0.0, 1.5]), Axis("a_b%", ["1/3"])])
def test_values(value):
    for copy in eval(repr(value)), pickle.loads(pickle.dumps(value)), from_json(to_json(value)):
        assert copy == value and hash(copy) == hash(value)
    assert "array" in sympy.latex(value)


def test_the_two_systems_of_boros_and_felici():
    rows, labels = [(1, "a"), (1, "b"), (2, "a"), (2, "b")], [1, 0, 0, 1]
    data = binarize(rows, labels)
    (matrix, sides), dual = data.separation_system(), data.dual_system()
    assert matrix.tolist() == [[1, 0, 1, 0, -1], [-1, 0, 0, -1, 1], [0, -1, -1, 0, 1], [0, 1, 0, 1, -1]]
    assert list(sides) == [0, 1, 1, 0] and dual.nullspace() == [sympy.ones(4, 1)]
    assert binarize([[1], [1]], [0, 1]).dual_system().tolist() == [[1, -1]]
    for labels in [1, 0, 0, 0], [1, 1, 0, 1]:
        data = binarize(rows, labels, [[1.5], []])
        (matrix, sides), (weights, threshold) = data.separation_system(), realize(data.function()).integers
        assert min(matrix * sympy.Matrix([*weights, threshold]) - sides) >= 0
