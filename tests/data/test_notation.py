"""A card reads new rows as it read its training rows."""

import datetime as dt
import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from thelma_sym import (
    Axis,
    InputError,
    LimitExceeded,
    Notation,
    Scorecard,
    binarize,
    counterfactual,
    fit,
    from_json,
    to_json,
)

DAYS = [dt.date(2024, 2, day) for day in (3, 10, 20, 28)]


def reloaded(value):
    return from_json(to_json(value))


def test_truth_values_and_their_numbers_are_one():
    card = reloaded(fit([[False], [True]], ["no", "yes"]))
    for rows in [[0], [1]], np.array([[0.0], [1.0]]), [["FALSE"], ["true"]], [["0"], ["1.0"]]:
        assert card.predict(rows) == ["no", "yes"]
    card = fit([[0], [1]], ["no", "yes"])
    assert card.predict(np.array([[False], [True]])) == card.predict([["FALSE"], ["True"]]) == ["no", "yes"]
    assert fit([["1.1"], ["2"]], [0, 1], categorical=["x1"]).predict([[2.0], ["2.0"], ["1.10"]]) == [1, 1, None]


@pytest.mark.parametrize("ordered", [False, True])
def test_a_pandas_category_of_numbers_is_not_cut(ordered):
    frame = pd.DataFrame({"zip": pd.Categorical([10, 20, 30, None], ordered=ordered)})
    for rows in frame, dict(frame):
        card = fit(rows, [0, 1, 0, 0])
        assert card.axes[0] == Axis("zip", categories=[10, 20, 30], missing=True)
        assert card.predict({"zip": [20, 21]}) == [1, None]


@pytest.mark.parametrize(
    "column",
    [DAYS, list(map(str, DAYS)), np.array(DAYS, "M8[ns]"), pd.Series(pd.to_datetime(DAYS)).dt.tz_localize("UTC")],
    ids=["dates", "text", "numpy", "pandas"],
)
def test_dates_are_ordered(column):
    card = reloaded(fit({"day": column}, [0, 0, 1, 1]))
    assert card.cuts == (("day", dt.date(2024, 2, 16)),) and "day >= 2024-02-16" in str(card)
    new = ["2024-02-15 23:59", dt.date(2031, 1, 1), np.datetime64("1999-01-01"), "2024-02-16T00:30+01:00", pd.NaT]
    assert card.predict({"day": new}) == [0, 1, 0, 0, None]
    assert eval(repr(card)) == card and counterfactual(card, [DAYS[3]]) == {"day": dt.date(2024, 2, 15)}
    with pytest.raises(InputError, match="in place of a date"):
        card.predict([[20000]])


def test_a_cut_between_times_is_round_and_parts_them():
    generator, start = random.Random(1), dt.datetime(2024, 1, 1)
    for _ in range(50):
        low = start + dt.timedelta(microseconds=generator.randrange(10**12))
        high = low + dt.timedelta(microseconds=1 + generator.randrange(10 ** generator.randrange(13)))
        assert (data := binarize([[low], [high]], [0, 1])).is_pure and reloaded(data) == data
    assert fit([["2024-01-01 08:10"], ["2024-01-01 09:50"]], [0, 1]).cuts[0].value == dt.datetime(2024, 1, 1, 9)


def test_dates_in_given_cuts_and_in_structures():
    rows, labels = [[day] for day in DAYS], [0, 1, 0, 1]
    structure = fit(rows, labels, cuts=[["2024-02-15"]])
    assert reloaded(structure) == structure and reloaded(structure).verify(rows, labels)
    assert "with these cuts (x1 >= 2024-02-15)" in structure.statement and structure.positive[0].values == (DAYS[1],)
    with pytest.raises(InputError, match=r"row 2.*'2024-02-30' in place of a date"):
        fit([["2024-02-01"], ["2024-02-02"], ["2024-02-30"]], [0, 1, 0])


def test_durations_are_days():
    card = fit({"wait": pd.to_timedelta(["1 day", "3 days", None])}, [0, 1, 0])
    assert card.axes[0].exact == (2,) and card.predict([[dt.timedelta(hours=48)]]) == [1]


def test_one_class_against_the_rest_has_labels_of_one_type():
    rows, labels = [[1], [2], [3]], [0, 1, 2]
    card = reloaded(fit(rows, labels, positive=1))
    assert card.predict(rows) == ["not 1", "1", "not 1"]
    assert card.verify(rows, labels) and card.verify(rows, [0.0, 1.0, 2.0]) and not card.verify(rows, [1, 0, 2])


def test_later_labels_are_matched_or_refused():
    card = fit([[1], [2]], [False, True])
    assert card.mistakes([[1], [2]], ["0", "TRUE"]) == ()
    with pytest.raises(InputError, match="row 0 has the class 'no'"):
        card.mistakes([[1], [2]], ["no", "yes"])


def test_labels_in_another_order_of_the_index_are_refused():
    frame = pd.DataFrame({"a": [3, 1, 2], "y": [1, 0, 1]})
    with pytest.raises(InputError, match="index of the rows in another order"):
        fit(frame[["a"]].sort_values("a"), frame["y"])


def test_typed_names_go_by_name_also_after_saving():
    other = {"b": [2], "a": [1]}
    rows, labels = [[1, 1], [2, 1]], [0, 1]
    assert reloaded(fit(rows, labels)).predict(other) == [1]
    assert reloaded(fit(rows, labels)).predict({"x2": [2], "x1": [1]}) == [0]
    with pytest.raises(InputError, match="no column 'x1'"):
        reloaded(fit(rows, labels, columns="x1 x2")).predict(other)


def test_a_saved_notation_reads_text_in_python_too():
    card = reloaded(Scorecard([Axis("a", [Fraction(5, 2)], (), True, Notation("%", ",", ("-99",)))], [(0, 1, 2)], 1))
    assert card.scores([["2,4%"], ["1.200 %"], [-99], ["0"]]) == [0, 1, 2, 0]
    assert card(counterfactual(card, ["1%"])) is True
    for cell in 0.05, "5", "2.4%":
        with pytest.raises(InputError, match="row 0, column 'x1' has"):
            card.predict([[cell]])
    for cell in "5%", "1,200":
        with pytest.raises(InputError, match="row 0, column 'x1' has"):
            fit([[0.05], [0.8]], [0, 1]).predict([[cell]])


@pytest.mark.parametrize("spelling", ["%d/%m/%Y", "%d.%m.%Y", "%Y/%m/%d", "%d %b %Y", "%m/%d/%y %H:%M"])
def test_other_spellings_of_dates_do_not_pass_for_categories(spelling):
    rows = [[day.strftime(spelling)] for day in DAYS]
    with pytest.raises(InputError, match="a date such as 2024-03-01; correct it, or declare the column categorical"):
        fit(rows, [0, 0, 1, 1])
    assert fit(rows, [0, 0, 1, 1], categorical=["x1"]).axes[0].size == 4


@pytest.mark.parametrize(
    ("notation", "missing", "known"),
    [
        (Notation("", ".", ("99.90",)), ["99.90", "99.9", 99.9, Fraction(999, 10)], ["999", 99.09]),
        (Notation("", ",", ("9",)), ["9", "9,0", 9.0], ["9.000", "90"]),
        (Notation("", "", ("00",)), ["00"], ["0", 0]),
    ],
)
def test_a_mark_for_missing_is_read_with_the_decimal_mark(notation, missing, known):
    card = Scorecard([Axis("a", missing=True, notation=notation)], [(0, 1)], 1)
    assert card.predict({"a": missing + known}) == [True] * len(missing) + [False] * len(known)


@pytest.mark.parametrize("mark", ["-1", "0", "5"])
def test_a_counterfactual_is_no_mark_for_missing(mark):
    axis = Axis("a", [0, 5], missing=True, notation=Notation(missing=(mark,)))
    assert [axis.level(axis.example(level)) for level in range(4)] == [0, 1, 2, 3]


def test_a_binarization_of_percentages_can_be_saved():
    axes = [Axis("a", [6], notation=Notation("%", ",")), Axis("b", [1], notation=Notation("", ","))]
    data = binarize({"a": ["5,5%", "7%"], "b": ["0,12345678901234567891", "2"]}, [0, 1], axes)
    assert reloaded(data) == data == eval(repr(data))


def test_single_precision_is_read_as_it_prints_in_any_container():
    card, rows = Scorecard([Axis("a", [0.7])], [(0, 1)], 1), np.array([[0.7], [0.7]], np.float32)
    assert card.predict(np.ma.array(rows, mask=[[0], [1]])) == [True, None]
    assert card(pd.DataFrame(rows, columns=["a"]).iloc[0]) is True


def test_dates_as_categories_are_found_in_any_type():
    frame = pd.DataFrame({"day": pd.to_datetime(DAYS[:2])})
    card = fit(frame, [0, 1], categorical=["day"])
    assert card.predict([[DAYS[1]], ["2024-02-03"], [frame["day"][1]]]) == [1, 0, 1]


def test_extreme_durations_and_dates():
    assert fit([[dt.timedelta(0)], [dt.timedelta.max]], [0, 1]).predict([[np.timedelta64(1, "M")]]) == [0]
    with pytest.raises(LimitExceeded, match="years from 1 to 9999"):
        counterfactual(Scorecard([Axis("a", [dt.date.min])], [(0, 1)], 1), [DAYS[0]])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Axis("a", notation=Notation(missing="99")), "valid marks"),
        (lambda: Axis("a", categories=[None, "b"]), "mark for missing"),
        (lambda: Axis("a", [1]).example(2), "are 0 to 1"),
        (lambda: fit([[0], [1]], [0, 1], cuts=[Axis("x1", [0.5]), Axis("x1", [5])]), "twice"),
        (lambda: fit([[0], [1]], [0, 1], max_terms=1).risk_at(None), "a total"),
        (lambda: to_json(fit([[0], [1]], [0.0, np.inf])), "cannot be saved"),
        (lambda: Scorecard([Axis("a", missing=True), Axis("a missing", [1])], [(0, 1)] * 2, 1).expr, "one symbol"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_record_of_numpy_is_a_row_with_names():
    record = pd.DataFrame({"b": [0], "a": [5]}).to_records(index=False)[0]
    card = Scorecard([Axis("a", [1]), Axis("b")], [(0, 1), (0,)], 1)
    assert card(record) is True and counterfactual(card, record) == {"a": 0, "b": 0}
    with pytest.raises(InputError, match="row 1, column 'x1' must be a number or a category"):
        fit([[1], [record]], [0, 1])
