import math
import pickle
from itertools import pairwise, product

import numpy as np
import pandas as pd
import pytest

from thelma_sym import Axis, InputError, LimitExceeded, Scorecard, fit, from_json, to_json
from thelma_sym.data.scorecard import short


def planted(size, seed, flipped=0.0):
    """Rows, their true classes under a card of three cuts, and those classes with a share flipped."""
    generator = np.random.default_rng(seed)
    rows = generator.random((size, 8)).round(2)
    truth = 2 * (rows[:, 0] >= 0.7) + (rows[:, 1] >= 0.4) + (rows[:, 2] < 0.5) >= 2
    return rows, truth, truth ^ (generator.random(size) < flipped)


def messy(seed):
    generator = np.random.default_rng(seed)
    dose = np.where(generator.random(150) < 0.2, np.nan, generator.normal(size=150).round(1))
    ward, flag = generator.choice(["a", "b", "c", "?"], 150), generator.random(150) < 0.5
    odds = 2 * np.nan_to_num(dose, nan=2) - 3 * (ward == "b") + 2 * flag - 1
    return {"dose": dose, "ward": ward, "flag": flag}, generator.logistic(size=150) < odds


def term_points(card):
    """From the points of the levels alone."""
    found = []
    for axis, points in zip(card.axes, card.points):
        top = len(axis.cuts) + 1
        found += points if axis.categories else [points[0], *(b - a for a, b in pairwise(points[:top])), *points[top:]]
    return [points for points in found if points]


@pytest.mark.parametrize(("max_terms", "max_points"), [(1, 1), (2, 5), (4, 1), (5, 5), (30, 100)])
def test_the_bounds_hold_and_the_mistakes_are_reported(max_terms, max_points):
    rows, labels = messy(max_terms)
    card = fit(rows, labels, max_terms=max_terms, max_points=max_points)
    points = term_points(card)
    assert points == list(card.terms.values()) and 1 <= len(points) <= max_terms and max(map(abs, points)) <= max_points
    wrong = tuple(np.flatnonzero(np.array(card.predict(rows)) != labels))
    assert wrong == card.set_aside and len(wrong) < min(labels.sum(), (~labels).sum())
    assert card.certificate(rows, labels).verify() and f"gets {len(wrong)} of its" in str(card)
    assert all((risk > 0.5) == (total >= card.threshold) for total, risk in card.risks.items())
    assert set(card.risks) == set(map(sum, product(*card.points)))


def test_a_planted_card_is_found_through_wrong_labels():
    rows, _, labels = planted(600, 1, 0.1)
    card, (new_rows, truth, _) = fit(rows, labels, max_terms=5, max_points=5), planted(2000, 2)
    assert np.mean(card.predict(new_rows) == truth) > 0.98


def test_a_sample_is_followed_by_all_the_rows(monkeypatch):
    monkeypatch.setattr(short, "_SAMPLE", 60)
    rows, truth, _ = planted(3000, 3)
    card = fit(rows, truth, max_terms=3)
    assert list(card.terms) == ["x1 >= 0.695", "x2 >= 0.395", "x3 >= 0.495"] and not card.set_aside


def test_risks_are_near_the_true_ones():
    generator = np.random.default_rng(4)
    rows = generator.integers(2, size=(20_000, 2))
    card = fit(rows, generator.logistic(size=20_000) < rows @ [2, 1] - 1.5, max_points=2)
    assert card.terms == {"x1 >= 0.5": 2, "x2 >= 0.5": 1}
    assert card.risks == pytest.approx({total: 1 / (1 + math.exp(1.5 - total)) for total in range(4)}, abs=0.015)


def test_nothing_to_learn_gives_no_terms():
    for rows, labels in ([[1]] * 9, [0, 1, 1] * 3), ([[1], [2]], [1, 1]), ([["a"], [None]] * 20, [0, 1, 1, 0, 1] * 8):
        card = fit(rows, labels, max_terms=3)
        assert not card.terms and set(card.predict(rows)) == {1} and "total" in str(card)


def test_whole_weights_are_repeated_rows():
    (rows, _, labels), weights = planted(80, 5, 0.1), np.random.default_rng(5).integers(4, size=80)
    weighted = fit(rows, labels, max_terms=3, sample_weight=weights)
    repeated = fit(rows.repeat(weights, axis=0)[::-1], labels.repeat(weights)[::-1], max_terms=3)
    assert (weighted.terms, weighted.risks) == (repeated.terms, repeated.risks)
    assert fit(rows, labels, max_terms=3, sample_weight=[1e-9] * 80) == fit(rows, labels, max_terms=3)


@pytest.mark.parametrize("class_weight", ["balanced", {True: 9}])
def test_class_weights_move_the_threshold_and_not_the_risks(class_weight):
    rows, labels = [[0]] * 900 + [[1]] * 300, [True] * 30 + [False] * 870 + [True] * 90 + [False] * 210
    assert fit(rows, labels, max_terms=1).predict([[0], [1]]) == [False, False]
    card = fit(rows, labels, max_terms=1, class_weight=class_weight)
    assert card.predict([[0], [1]]) == [False, True]
    assert list(card.risks.values()) == pytest.approx([1 / 30, 0.3], abs=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_directions(seed):
    rows, labels = messy(seed)
    for sign, word in (1, "increasing"), (-1, "Decreasing"):
        card = fit(rows, labels, max_terms=6, directions={"dose": word, "flag": sign})
        for axis, points in zip(card.axes[::2], card.points[::2]):
            assert all(sign * (high - low) >= 0 for low, high in pairwise(points[: axis.size - axis.missing]))
        assert sign < 0 or card.cuts


def test_given_cuts_and_any_column_order():
    rows, _, labels = planted(200, 6, 0.05)
    frame = pd.DataFrame(rows, columns=list("abcdefgh"))
    assert set(fit(frame, labels, max_terms=5, cuts={"a": [0.5, 0.75]}).terms) <= {"a >= 0.5", "a >= 0.75"}
    assert fit(frame, labels, max_terms=4).terms == fit(frame.iloc[:, ::-1], labels, max_terms=4).terms


def test_the_form():
    axes = [Axis("age", [40, 60], missing=True), Axis("<b>", categories=["a", "b"])]
    card = Scorecard(axes, [(0, 1, 3, 1), (0, -1)], 2, ("well", "ill"), [4], ("1.5", -2))
    assert [line.split() for line in str(card).splitlines()[1:7]] == [
        ["condition", "points", "score"],
        ["age", ">=", "40", "1", "_____"],
        ["age", ">=", "60", "2", "_____"],
        ["age", "missing", "1", "_____"],
        ["<b>", "=", "b", "-1", "_____"],
        ["total", "_____"],
    ]
    assert ["2", "73.1%", "ill"] in [line.split() for line in str(card).splitlines()]
    assert "<b>" not in card._repr_html_() and "73.1" in card._repr_latex_()
    assert eval(repr(card)) == pickle.loads(pickle.dumps(card)) == from_json(to_json(card)) == card


def test_noisy_data_point_to_the_bounds(recwarn):
    rows, truth, labels = planted(200, 7, 0.2)
    fit(rows, truth, effort=0)
    assert not recwarn
    for given in rows, rows[:, :2].round():
        with pytest.warns(UserWarning, match="may be noisy; bounds such as max_terms=5"):
            fit(given, labels, effort=0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_terms": 0}, "max_terms must be a whole number of at least 1"),
        ({"max_points": 2.5}, "max_points must be"),
        ({"max_terms": None, "sample_weight": [1, 1]}, "give max_terms"),
        ({"sample_weight": [1]}, "1 weights for 2 rows"),
        ({"sample_weight": [1, -1]}, "sample_weight must have numbers"),
        ({"sample_weight": [1, None]}, "sample_weight must have numbers"),
        ({"sample_weight": [0, 0]}, "every weight is zero"),
        ({"class_weight": {2: 1}}, "classes among"),
        ({"class_weight": "even"}, "'balanced'"),
        ({"directions": {"x1": "up"}}, "'increasing'"),
        ({"directions": {"x2": 1}}, "has categories"),
        ({"directions": {"x3": 1}}, "no column 'x3'"),
        ({"directions": [1, 1]}, "must map columns"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        fit([[1, "a"], [2, "b"]], [0, 1], **{"max_terms": 2} | options)


def test_limits():
    with pytest.raises(LimitExceeded, match="max_points is at most 1,000"):
        fit([[1], [2]], [0, 1], max_points=10**30)
    with pytest.raises(LimitExceeded, match="leave out log_odds"):
        Scorecard([Axis("a", [1])], [(0, 10**9)], 1, log_odds=(1, 0))


def test_a_rare_class_is_not_put_down_to_wrong_labels():
    rows, labels = [[0]] * 1700 + [[1]] * 300, [True] * 14 + [False] * 1686 + [True] * 33 + [False] * 267
    assert list(fit(rows, labels, max_terms=3).risks.values()) == pytest.approx([14 / 1700, 0.11], abs=0.01)
    assert fit([[i] for i in range(300)], [i >= 297 for i in range(300)], max_terms=3).terms == {"x1 >= 296.5": 1}


@pytest.mark.parametrize("size", [200, 3000])
def test_a_rule_of_two_terms_is_not_spread_over_five(size):
    generator = np.random.default_rng(size)
    rows = {"dose": generator.integers(100, size=size), "ward": generator.choice(list("abc"), size)}
    card = fit(rows, (rows["dose"] >= 70) | (rows["ward"] == "b"), max_terms=5)
    assert (list(card.terms.values()), card.set_aside) == ([1, 1], ())


@pytest.mark.parametrize(("share", "class_weight"), [(0.5, None), (0.02, "balanced"), (0.02, {True: 50})])
def test_noise_earns_few_terms(share, class_weight):
    generator = np.random.default_rng(0)
    data = ((generator.normal(size=(2000, 3)), generator.random(2000) < share) for _ in range(4))
    assert np.mean([len(fit(*each, max_terms=5, class_weight=class_weight).terms) for each in data]) < 2


def test_a_small_table_that_a_short_card_computes_gets_that_card():
    rows = [[a, b, c, d] for a in (0, 1) for b in (0, 1) for c in (0, 1) for d in (0, 1)]
    labels = [int(2 * a + b + c - d >= 2) for a, b, c, d in rows]
    assert list(fit(rows, labels, max_terms=5, max_points=5).predict(rows)) == labels


@pytest.mark.parametrize("positive", [False, True])
def test_a_threshold_beyond_all_totals_does_not_bend_the_risks(positive):
    generator = np.random.default_rng(0)
    rows = generator.integers(0, 2, (5000, 2))
    labels = generator.logistic(size=5000) < rows @ [2, 1] - 3
    card = fit(rows, labels, positive=positive, max_terms=2, class_weight={True: 0.05})
    assert set(card.predict(rows)) == {False}
    assert np.mean([card.risks[total] for total in card.scores(rows)]) == pytest.approx(
        np.mean(labels == positive), 0.01
    )
