import pytest

import thelma_sym as ts
from thelma_sym import plot, voting


def test_each_voter_stands_at_its_weight_and_its_power():
    weights = {"$a$": 2, "b": 1, "c": 1}
    double = voting.weighted_rule(weights, 2) & voting.head_count(weights, 2) & "b | c"
    for ax, power in (
        (plot.power(voting.weighted_rule(weights, 3)), [0.6, 0.2, 0.2]),
        (plot.power(double, {"c": 1, "b": 1, "$a$": 2}, indices="banzhaf"), [1 / 3] * 3),
    ):
        (line,) = (line for line in ax.lines if line.get_label() == "banzhaf")
        assert list(line.get_xdata()) == [0.5, 0.25, 0.25] and list(line.get_ydata()) == pytest.approx(power)
        assert ax.texts[0].get_text() == "$a$" and not ax.texts[0].get_parse_math()


def test_a_table_needs_weights():
    with pytest.raises(ts.InputError, match="pass weights"):
        plot.power("00000111")


def test_weights_under_the_default_names_are_matched_by_name():
    ax = plot.power("[3; 2, 1, 1]", {"x3": 1, "x1": 2, "x2": 1}, indices="banzhaf")
    assert ax.lines[1].get_xydata().round(2).tolist() == [[0.5, 0.6], [0.25, 0.2], [0.25, 0.2]]
