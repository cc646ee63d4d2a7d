import random
from itertools import combinations, product

import pandas as pd
import pytest
import sympy

from thelma_sym import Axis, InputError, Scorecard, ThresholdElement, counterfactual, sufficient_reason

AXES = [
    Axis("age", [40, 60]),
    Axis("ward", categories=["a", "b", "c"]),
    Axis("dose", ["1/3"], missing=True),
    Axis("id"),
]
VALUES = [(30, 50, 70), "abc", (0, 1, None), (7,)]
CARD = Scorecard(AXES, [(0, 2, 3), (0, 1, 0), (0, 1, 3), (0,)], 3, ("well", "ill"))


def least_sizes(decisions, x):
    """By brute force: the size of a smallest reason, and the distance to the other decision."""
    others = [y for y, decision in decisions.items() if decision != decisions[x]]
    subsets = (fixed for size in range(len(x) + 1) for fixed in combinations(range(len(x)), size))
    reason = next(fixed for fixed in subsets if not any(all(x[i] == y[i] for i in fixed) for y in others))
    return len(reason), min((distance(x, y) for y in others), default=None)


def distance(x, y):
    return sum(a != b for a, b in zip(x, y, strict=True))


def test_elements_against_brute_force():
    for seed in range(40):
        element = ThresholdElement.random(seed % 6, -6, 6, seed=seed)
        decisions = {x: element(x) for x in product((0, 1), repeat=element.arity)}
        for x in decisions:
            reason, other = sufficient_reason(element, x), counterfactual(element, x)
            assert (len(reason), other and distance(x, other)) == least_sizes(decisions, x)
            assert other is None or decisions[other] != decisions[x]
            agreeing = [y for y in decisions if all(reason.get(v, y[i]) == y[i] for i, v in enumerate(element.names))]
            assert x in agreeing and {decisions[y] for y in agreeing} == {decisions[x]}


def test_cards_against_brute_force():
    generator, rows = random.Random(1), list(product(*VALUES))
    for _ in range(12):
        card = Scorecard(
            AXES, [generator.choices(range(-3, 4), k=axis.size) for axis in AXES], generator.randint(-4, 4)
        )
        decisions = dict(zip(rows, card.predict(rows)))
        for row in rows:
            reason, other = sufficient_reason(card, row), counterfactual(card, row)
            assert (len(reason), other and distance(row, other.values())) == least_sizes(decisions, row)
            assert other is None or card(other) == (not decisions[row])
            agreeing = [y for y in rows if all(reason.get(name, y[i]) == y[i] for i, name in enumerate(card.columns))]
            assert row in agreeing and {decisions[y] for y in agreeing} == {decisions[row]}


def test_inputs_go_by_name():
    element = ThresholdElement(("1/2", "3/2"), 1, "a b")
    assert sufficient_reason(element, pd.Series({"b": 1, "a": 0})) == {sympy.Symbol("b"): 1}
    assert counterfactual(([1, 3], 2), "01") == (0, 0)
    reason = sufficient_reason(CARD, {"dose": 0, "ward": "a", "age": 71})
    assert reason == {"age": 71} and reason.conditions == {"age": "age >= 60"}


def test_a_counterfactual_moves_little_and_avoids_a_missing_value():
    assert str(counterfactual(CARD, (30, "b", 0, 7))) == "40 <= age < 60"
    assert str(counterfactual(CARD, (50, "a", 0, 7))) == "age >= 60"
    only_missing = Scorecard(AXES[2:3], [(0, 1, 3)], 3)
    assert counterfactual(only_missing, [0]) == {"dose": None}


def test_values_without_points():
    assert str(sufficient_reason(CARD, (70, "new", 0, 7))) == "age >= 60"
    assert CARD(counterfactual(CARD, (70, "new", 1, 7))) == "well"
    with pytest.raises(InputError, match="does not decide"):
        sufficient_reason(CARD, (50, "new", 0, 7))
    with pytest.raises(InputError, match="'age' has 'old' in place of a number"):
        counterfactual(CARD, ("old", "a", 0, 7))


def test_a_thousand_inputs():
    element, x = ThresholdElement(range(1, 1001), 2000), [1] * 1000
    assert list(map(str, sufficient_reason(element, x))) == ["x998", "x999", "x1000"]
    assert sum(counterfactual(element, x)) == 62
