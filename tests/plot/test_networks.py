import pytest
import sympy
from netlists import random_circuit

import thelma_sym as ts
from thelma_sym import plot
from thelma_sym.circuits import Wire


def test_the_network_can_be_read_back_from_its_picture(ax):
    hidden = [((2, 0, -1), 1), ((0, "1/2", 3), -2), ((-5, 4, 6), 7)]
    plot.network(ts.Network(hidden, ((8, -9, 10), 11), "a b c"), ax=ax)
    texts = [(*text.get_position(), text.get_text().replace("−", "-")) for text in ax.texts]
    rails, dots, found = [x for x, _, text in texts if text in "abc"], ax.collections[-1].get_offsets(), []
    for box in ax.patches:
        *ports, (_, threshold) = [(y, text) for x, y, text in texts if box.get_bbox().contains(x, y)]
        found.append((ports, threshold.removeprefix("≥ ")))
    for (ports, threshold), expected in zip(found, hidden):
        weights = {rails.index(x): text for level, text in ports for x, y in dots if abs(y - level) < 0.1}
        assert ts.ThresholdElement([weights.get(i, 0) for i in range(3)], threshold) == ts.ThresholdElement(*expected)
    assert ([text for _, text in found[3][0]], found[3][1]) == (["8", "-9", "10"], "11")


def test_a_large_network_says_that_it_is_cut_short(ax):
    plot.network(ts.Network([ts.ThresholdElement.random(300)] * 200), ax=ax)
    assert ax.get_title() == "Part of 200 hidden elements on 300 inputs"
    assert {"x₃₀₀", "h₂₀₀"} < {text.get_text() for text in ax.texts} and len(ax.texts) < 100


@pytest.mark.parametrize("unit", [ts.ThresholdElement((), 0), ts.Network([], "and", "a"), ts.synthesize("a | b")])
def test_the_smallest_networks_have_their_boxes(unit, ax):
    assert len(plot.network(unit, ax=ax).patches) == 1 + isinstance(unit, ts.Synthesis)


def test_an_irrational_weight_is_shown_exactly(ax):
    plot.network(ts.ThresholdElement((1 - sympy.sqrt(2), 1), 1), ax=ax)
    assert "1 − sqrt(2)" in [text.get_text() for text in ax.texts]


def test_a_function_is_no_network(ax):
    with pytest.raises(ts.InputError, match="synthesize"):
        plot.network("a ^ b", ax=ax)


def test_a_circuit_shows_its_weights_and_its_outputs(ax):
    gates = {"h": ts.ThresholdElement({"a": 2, "b": 3}, 4), "y": ts.ThresholdElement({"h": -5, "b": 6}, 1)}
    plot.network(ts.Circuit("a b", gates, {"y": "y", "z": Wire("h", True), "k": Wire(None)}), ax=ax)
    assert [text.get_text() for text in ax.texts] == ["a", "b", "2", "3", "≥ 4", "¬z", "6", "−5", "≥ 1", "y", "k = 0"]


def test_a_large_circuit_says_that_it_is_cut_short(ax):
    assert plot.network(random_circuit(0, 60, 200), ax=ax).get_title() == "The first 16 of 200 gates"
