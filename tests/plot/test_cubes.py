from itertools import product

import numpy as np
import pytest
from matplotlib.path import Path

import thelma_sym as ts
from thelma_sym import gap, plot
from thelma_sym.plot.cubes import clearest_depth, plane_of


def marked(ax, label):
    return [tuple(place) for line in ax.lines if line.get_label() == label for place in line.get_xydata().tolist()]


@pytest.mark.parametrize("table", ["0010", "1x0x", "1101", "x011"])
def test_the_shaded_side_holds_the_true_corners_and_no_false_one(table, ax):
    assert plot.cube(table, ax=ax) is ax
    area = Path(ax.patches[0].get_xy())
    for label, value in (("true", "1"), ("false", "0"), ("undefined", "x")):
        assert marked(ax, label) == [point for point, x in zip(product((0, 1), repeat=2), table) if x == value]
    assert area.contains_points(marked(ax, "true")).all() and not area.contains_points(marked(ax, "false")).any()


def test_every_plane_of_the_cube_parts_the_corners_and_is_seen_from_a_side():
    for element in ts.threshold_functions(3):
        if (plane := plane_of(element)) is None:
            assert element.function.count() in (0, 8)
            continue
        assert all(plane.height(p) * (2 * element(p) - 1) > 0 for p in product((0, 1), repeat=3))
        assert abs(plane.facing(clearest_depth([plane]))) > 0.25


def test_majority_cuts_a_hexagon_through_the_middles_of_six_edges(ax):
    plot.cube("a + b + c >= 2", ax=ax)
    corners = marked(ax, "true") + marked(ax, "false")
    middles = {tuple(np.add(p, q).round(6) / 2) for p in corners[:4] for q in corners[4:]}
    assert len(hexagon := set(map(tuple, ax.patches[0].get_xy().round(6)))) == 6 and hexagon <= middles


def test_the_sides_of_an_obstruction_meet_at_their_centres(ax):
    plot.cube("100x0xx1", ax=ax)
    (origin, top), false = marked(ax, "true"), marked(ax, "false")
    assert np.allclose(marked(ax, "meeting"), [np.mean([origin, origin, top], 0), np.mean(false, 0)])
    assert "×2" in [text.get_text() for text in ax.texts]


def test_a_proof_is_matched_by_name_and_its_mistakes_are_ringed(ax):
    plot.cube("a & ~b", ts.ThresholdElement({"b": 1, "a": 2}, 2), ax=ax)
    assert (ax.get_title(), marked(ax, "wrong")) == ("2a + b ≥ 2", [(1, 1)])


@pytest.mark.parametrize(
    ("subject", "title"),
    [
        (ts.ThresholdElement((10**400, "-1/3"), 0), "100000…00x₁ − 1/3·x₂ ≥ 0"),
        (ts.realize("0110"), "Not threshold"),
        (ts.Certificate("a | b", ts.ThresholdElement((3, 2), 1)), "3a + 2b ≥ 1"),
        (ts.perceptron("~a"), "−a ≥ 0"),
        (ts.synthesize("a ^ b ^ c", "or"), "OR of 4 elements"),
        (gap.ThresholdElement([1, 2], 2), "x₁ + 2x₂ ≥ 2"),
        ("1", "0 ≥ 0"),
    ],
)
def test_values_bring_their_own_proofs(subject, title, ax):
    assert plot.cube(subject, ax=ax).get_title() == title


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (["a & b & c & d"], ts.LimitExceeded, "at most 3 variables"),
        (["a", ts.Network([((1,), 1)] * 5)], ts.LimitExceeded, "plot.network"),
        (["0001", ts.realize("0110")], ts.InputError, "does not hold"),
        (["a & b", ts.realize("c")], ts.InputError, "not among"),
        (["a & b", 3], ts.InputError, "proof must be"),
    ],
)
def test_bad_input_is_named_and_draws_nothing(arguments, error, message, ax):
    with pytest.raises(error, match=message):
        plot.cube(*arguments, ax=ax)
    assert not ax.has_data()
