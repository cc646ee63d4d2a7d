"""Rows, labels and cuts that carry names or an index go by them, or are refused."""

import pandas as pd
import pytest

from thelma_sym import InputError, counterfactual, fit

ROWS = {"a": [1, 2], "b": [5, 5]}


def test_a_series_or_a_frame_of_one_row_goes_by_its_labels():
    card, row = fit(ROWS, [0, 1]), pd.Series({"b": 5, "a": 1})
    assert card.predict([row]) == [card(row)] == [card(row.to_frame().T)] == [0]
    assert counterfactual(card, row.to_frame().T).conditions == {"a": "a >= 1.5"}
    with pytest.raises(InputError, match="one row"):
        card(pd.DataFrame(ROWS))


def test_numbered_columns_in_another_order_are_refused():
    frame = pd.DataFrame([[1, 5], [2, 5]])
    for trained, asked in (frame, frame[[1, 0]]), (frame[[1, 0]], frame):
        card = fit(trained, [0, 1])
        assert card.predict(trained) == card.predict(trained.to_numpy()) == [0, 1]
        with pytest.raises(InputError, match="another order"):
            card.predict(asked)


def test_series_with_one_index_in_two_orders_are_refused():
    column = pd.Series([1, 2])
    for rows, labels in ({"a": column, "b": column[::-1]}, [0, 1]), ({"a": column}, column[::-1]):
        with pytest.raises(InputError, match="another order"):
            fit(rows, labels)


def test_cuts_in_a_series_go_by_name():
    assert fit(ROWS, [0, 1], cuts=pd.Series({"b": [9], "a": [1.25]})).terms == {"a >= 1.25": 1}


def test_spellings_of_a_label_are_one_class():
    rows, labels = [[1], [2], [3]], [0, 1, "1"]
    card = fit(rows, labels, positive="1.0")
    assert card.predict(rows) == [0, 1, 1] and card.verify(rows, labels)


@pytest.mark.parametrize("day", ["Mar 1, 2024", "2024.03.01", "2024-3-1", "01-03-24", "01-MAR-24", "1. March 2024"])
def test_dates_do_not_pass_for_categories(day):
    with pytest.raises(InputError, match="a date such as"):
        fit([[day], [day.replace("1", "2")]], [0, 1])


def test_a_counterfactual_stays_near_a_small_cut():
    card = fit({"share": [0.2, 0.4]}, [0, 1])
    assert float(counterfactual(card, [0.4])["share"]) == 0.2
