from bisect import bisect_right

import pytest

import thelma_sym as ts
from thelma_sym import plot
from thelma_sym.plot import grids

CYCLIC = ts.BoxGrid.from_table(["+-.", ".+-", "-.+"])
ROWS, LABELS = [(1, 5), (2, 7), (1, 7), (3, 5), (3, 9)], [0, 1, 1, 0, 1]


def drawn_cycle(ax):
    (line,) = (line for line in ax.lines if line.get_label() == "cycle")
    return tuple((y, x) for x, y in line.get_xydata().tolist()[:-1])


def fills(ax):
    return ax.images[0].get_array().tolist()


def test_a_grid_shows_its_shortest_cycle(ax):
    assert drawn_cycle(plot.grid(CYCLIC, ax=ax)) == CYCLIC.alternating_cycle()
    assert fills(ax) == [[1, 2, 0], [0, 1, 2], [2, 0, 1]]


def test_a_spanned_grid_shows_a_chosen_cross(ax):
    cross = CYCLIC.span().forbidden_crosses()[-1]
    assert drawn_cycle(plot.grid(CYCLIC, cross, span=True, ax=ax)) == cross
    assert sum(kind in (3, 4) for row in fills(ax) for kind in row) == 3


def test_the_points_in_the_margins_give_each_box_its_colour(ax):
    plot.grid(ts.BoxGrid.from_table(["+.-.", "++.-", ".-.-"]), ax=ax)
    numbers, threshold = [int(text.get_text()) for text in ax.texts], int(ax.get_title().split()[-1])
    assert [[r + c >= threshold for c in numbers[:4]] for r in numbers[4:]] == [
        [kind in (1, 3) for kind in row] for row in fills(ax)
    ]


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [(1, "a"), (None, "b"), (10**30, None), (10**30 + 1, "a"), (2, "b")],
        [(7, 0.1), (7, 0.2), (7, 0.3), (7, 0.4), (7, 99)],
    ],
)
def test_each_dot_lies_in_the_box_of_its_row(rows, ax):
    data = ts.binarize(rows, LABELS)
    rulers = map(grids._ruler, data.axes, zip(*data.converted(lambda _, cell: cell)))
    for axis, ruler, values in zip(data.axes, rulers, zip(*rows)):
        assert [bisect_right(ruler.edges, place) - 1 for place in ruler.places] == list(map(axis.level, values))
    plot.grid(data, ax=ax)
    assert [len(line.get_xdata()) for line in ax.lines[-2:]] == [3, 2]


def test_a_scorecard_lends_its_points(ax):
    card = ts.Scorecard([ts.Axis("x1", [2.5]), ts.Axis("x2", [6, 8])], [(0, 1), (0, 5, 7)], 4)
    plot.grid(ts.binarize(ROWS, LABELS, card.axes), card, ax=ax)
    assert [text.get_text() for text in ax.texts] == list("01057")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["6", "8"]


def test_mixed_boxes_are_the_verdict(ax):
    assert "both classes" in plot.grid(ts.binarize(ROWS, LABELS, [[2.5], []]), ax=ax).get_title()


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ([ROWS], ts.InputError, "result of binarize"),
        ([ts.BoxGrid([], [])], ts.InputError, "no boxes"),
        ([ts.BoxGrid([(0, 5000)], [])], ts.LimitExceeded, "1,000 boxes a side"),
        ([ts.binarize([[1], [2]], [0, 1])], ts.InputError, "2 columns"),
        ([CYCLIC, [(0, 0), (0, 1), (1, 1), (1, 2)]], ts.InputError, "no alternating cycle"),
        ([CYCLIC, 5], ts.InputError, "proof must be"),
        ([CYCLIC, ts.fit(ROWS, LABELS)], ts.InputError, "other cuts"),
    ],
)
def test_bad_input_is_named(arguments, error, message, ax):
    with pytest.raises(error, match=message):
        plot.grid(*arguments, ax=ax)


def test_a_card_is_drawn_on_its_own_axes_if_it_leaves_a_column_of_categories_unused():
    rows, labels = [[1, "a"], [2, "b"], [3, "a"]], [0, 1, 1]
    card = ts.fit(rows, labels)
    assert card.used == [0] and plot.grid(ts.binarize(rows, labels, card.axes), card).get_title().endswith("≥ 1")
