import math
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
import sympy

from thelma_sym import (
    Axis,
    ForbiddenStructure,
    InputError,
    LimitExceeded,
    Obstruction,
    PartialFunction,
    Scorecard,
    binarize,
    fit,
    from_json,
    realize,
    to_json,
)
from thelma_sym._backend.budget import Budget
from thelma_sym.data.scorecard import dual, separating
from thelma_sym.data.scorecard.training import Boxes

pytestmark = pytest.mark.filterwarnings("ignore:.*may be noisy")

XOR = [[1, 5], [1, 7], [2, 5], [2, 7]], [1, 0, 0, 1]
CARD = Scorecard(
    [Axis("a_b%", [1.5, 4], missing=True), Axis("<b>", categories=["=1+1", "$x$", "z"]), Axis("idle")],
    [(0, 3, 1, 2), (0, 2, 0), (0,)],
    3,
    ("no", "yes"),
)


def is_separable(rows, labels):
    """By the linear program on one variable for each value."""
    entries = sorted({entry for row in rows for entry in enumerate(row)}, key=str)
    points = [tuple(int(row[j] == value) for j, value in entries) for row in rows]
    true, false = ({p for p, label in zip(points, labels) if label == side} for side in (1, 0))
    return not true & false and (not true or not false or bool(realize(PartialFunction.from_points(true, false))))


def small_problems(seed, count, size):
    generator = random.Random(seed)
    for _ in range(count):
        values = [generator.choice([[0, 1, 2], [0.5, 3, None], ["a", "b", "c"]]) for _ in range(3)]
        yield generator.sample(list(product(*values)), size), generator.choices([0, 1], k=size)


def planted(size, width, count, seed):
    generator = np.random.default_rng(seed)
    rows = generator.random((size, width)).round(3)
    terms = (
        generator.choice([-2, -1, 1, 3]) * (rows[:, j % width] > generator.uniform(0.2, 0.8)) for j in range(count)
    )
    return rows, (total := sum(terms)) > np.median(total)


def check_verdict(rows, labels, **options):
    result = fit(rows, labels, **options)
    assert bool(result) == is_separable(rows, labels)
    assert result.verify(rows, labels)
    if result:
        assert result.predict(rows) == labels and not result.set_aside
        assert result.certificate(rows, labels).verify()
        return True
    sides = [Counter(), Counter()]
    members = [row.position for row in result.positive + result.negative]
    for row in result.positive + result.negative:
        sides[labels[row.position]].update(list(enumerate(rows[row.position])) * row.times)
    assert sides[0] == sides[1] and result.holds_for_all_cuts
    for rest in combinations(members, len(members) - 1):
        assert is_separable([rows[i] for i in rest], [labels[i] for i in rest]), "the structure is minimal"
    return False


def test_verdicts_against_the_linear_program():
    assert 10 < sum(check_verdict(rows, labels, effort=0) for rows, labels in small_problems(1, 40, 12)) < 35


def test_exact_arithmetic_alone_gives_the_same_verdicts(monkeypatch):
    monkeypatch.setattr(separating.SeparatingSearch, "grow", lambda *_: False)
    monkeypatch.setattr(separating, "minimal_structure", lambda *_: None)
    assert 3 < sum(check_verdict(rows, labels) for rows, labels in small_problems(2, 20, 12)) < 17


def test_a_structure_without_a_cross():
    rows = [(i, (i + shift) % 5) for shift in (0, 1) for i in range(5)]
    assert not check_verdict(rows, labels := [1] * 5 + [0] * 5)
    assert fit(rows, labels).size == 5


def test_a_structure_with_large_multiplicities():
    generator = np.random.default_rng(9)
    rows, labels = generator.integers(10, size=(400, 10)), generator.integers(2, size=400)
    levels = rows.T + 10 * np.arange(10)[:, None]
    times = dual.minimal_structure(Boxes(rows.T, 2.0 * labels - 1, np.ones(400), *np.full((2, 10), 10)), Budget())
    assert max(times.values()) > 2**53 and math.gcd(*times.values()) == 1
    for level in range(100):
        assert sum(count * (2 * int(labels[i]) - 1) for i, count in times.items() if level in levels[:, i]) == 0


def test_equal_rows_of_two_classes():
    result = fit([[1, "a"], [2, "b"], [1.0, "a"]], [1, 1, 0])
    assert [row.position for row in result.positive + result.negative] == [0, 2] and result.verify()


def test_one_class_needs_no_cut():
    assert fit([[1], [2]], ["a", "a"]).predict([[7]]) == ["a"]


def test_fewest_cuts_against_brute_force():
    generator = random.Random(3)
    for _ in range(5):
        rows = generator.sample(list(product(range(5), repeat=2)), 9)
        if card := fit(rows, labels := generator.choices([0, 1], k=9)):
            for cuts in combinations(binarize(rows, labels).cuts, max(0, len(card.cuts) - 1)):
                data = binarize(rows, labels, cuts)
                assert not (data.is_pure and data.grid.weights())


@pytest.mark.parametrize(("size", "width", "count"), [(300, 5, 6), (8000, 3, 4)])
def test_planted_cuts_are_found(size, width, count):
    rows, labels = planted(size, width, count, 4)
    card = fit(rows, labels)
    assert card.predict(rows) == labels.tolist()
    assert len(card.cuts) <= count and max(map(max, card.points)) <= 8


def test_noise_takes_many_cuts_and_too_much_is_refused(monkeypatch):
    generator = np.random.default_rng(5)
    rows, labels = generator.random((220, 3)), generator.random(220) < 0.5
    card = fit(rows, labels, effort=0)
    assert card.verify(rows, labels) and 48 < len(card.cuts) < 80
    monkeypatch.setattr(separating, "MAX_TERMS", 20)
    with pytest.raises(LimitExceeded, match=r"limit of 20 cuts.*max_terms"):
        fit(rows, labels)


def test_given_cuts():
    rows, labels = [[1, 1], [2, 8], [8, 2], [9, 9]], [1, 0, 0, 1]
    assert fit(rows, labels, cuts={"x1": [0, 1.25, 5, 8.75]}).axes[0] == Axis("x1", [1.25, 8.75])
    result = fit(rows, labels, cuts=[[5], [5]])
    assert not result and not result.holds_for_all_cuts and "these cuts" in str(result)
    assert result.verify(rows, labels) and result.verify(binarize(rows, labels, [[5], [5]]).function())
    assert len(fit(rows, labels, cuts=[[5], [5]], set_aside=True).set_aside) == 1


def test_rows_set_aside_against_brute_force():
    for rows, labels in small_problems(6, 5, 14):
        rows, labels = rows + rows[:2], [*labels, 1 - labels[0], labels[1]]
        card = fit(rows, labels, set_aside=True)
        wrong = tuple(i for i, found in enumerate(card.predict(rows)) if found != labels[i])
        assert wrong == card.set_aside == card.mistakes(rows, labels) and card.certificate(rows, labels).verify()
        for kept in combinations(range(16), 17 - len(wrong)):
            assert not is_separable([rows[i] for i in kept], [labels[i] for i in kept])


def test_same_card_in_any_row_order_and_from_threads():
    rows, labels = planted(80, 3, 6, 7)
    with ThreadPoolExecutor(3) as pool:
        cards = pool.map(lambda shift: fit(np.roll(rows, shift, 0), np.roll(labels, shift), effort=0.1), range(3))
    assert len(set(cards)) == 1


def test_same_card_in_any_column_order():
    rows, labels = planted(60, 3, 7, 8)
    card = fit(rows, labels, columns="a b c", effort=0.1)
    assert fit(rows[:, ::-1], labels, columns="c b a", effort=0.1).axes == card.axes[::-1]


def test_alternating_classes_need_every_cut():
    assert len(fit(np.arange(120)[:, None], np.arange(120) % 2, effort=0).cuts) == 119


def test_a_category_is_preferred_to_a_cut():
    rows = [(34, "no"), (51, "yes"), (67, "no"), (45, "no"), (72, "yes"), (29, "yes"), (58, "no")]
    assert len(fit(rows, [0, 1, 1, 0, 1, 0, 0]).cuts) == 2


def test_frames_go_by_name():
    frame = pd.DataFrame({"id": [7, 1, 9, 3], "age": [20, 30, 70, 80], "sick": [False, False, True, True]})
    card = fit(frame, frame["sick"], columns=["age"])
    assert card.cuts == (("age", 50),)
    assert card.predict(frame[["sick", "age"]]) == [False, False, True, True]
    assert (card(49), card([50]), card({"age": 51}), card(frame.iloc[0])) == (False, True, True, False)
    with pytest.raises(InputError, match="no column 'age'"):
        card.predict(frame[["id"]])


def test_values_without_points_leave_a_row_undecided_only_if_they_matter():
    rows = [[2, "new", "any"], [0, "new", 0], [5, "new", 0], [5, None, 0], [None, "$x$", 0]]
    assert CARD.predict(rows) == ["yes", "no", None, None, "yes"]
    assert CARD.scores(rows) == [None, None, None, None, 4]
    assert CARD.predict([]) == []


def test_the_expression_agrees_with_the_card():
    for value, category in product([1, 1.5, 3.9, 4, None], CARD.axes[1].categories):
        given = {f"<b> = {name}": int(name == category) for name in CARD.axes[1].categories}
        given |= {"a_b%": value or 0, "a_b% missing": int(value is None)}
        found = CARD.expr.subs({sympy.Symbol(name): number for name, number in given.items()})
        assert bool(found) == (CARD(value, category, 0) == "yes")


def test_forged_proofs_are_rejected():
    real = fit(*XOR)
    assert isinstance(real, Obstruction) and real.verify() and real.verify(*XOR)
    assert not real.verify(XOR[0], [1, 0, 1, 1])
    assert not real.verify([[1, 5], [1, 7], [2, 5], [2, 8]], XOR[1])
    assert not real.verify(XOR[0][:3], XOR[1][:3])
    for positive in real.positive[:1], [real.positive[0], real.positive[1]._replace(times=2)], []:
        forged = ForbiddenStructure(positive, real.negative, real.axes, real.classes)
        assert not forged.verify() and not forged.verify(*XOR) and str(forged).startswith("Not a proof")
    assert not ForbiddenStructure([], [], real.axes).verify()
    assert not Scorecard([Axis("x1", [1.5]), Axis("x2")], [(1, 0), (0,)], 1, (0, 1), [1]).verify(*XOR)


@pytest.mark.parametrize(
    "value",
    [CARD, fit(*XOR, set_aside=True), fit([["$x$", 0.1, None]] * 2, ["<b>", "no"], columns=["<b>", "a_b%", "c"])],
)
def test_values(value):
    for copy in eval(repr(value)), pickle.loads(pickle.dumps(value)), from_json(to_json(value)):
        assert type(copy) is type(value) and copy == value and hash(copy) == hash(value)
    assert "<b>" not in value._repr_html_() and "$x$" not in value._repr_html_()
    assert "a_b%" not in sympy.latex(value) and "$x$" not in value._repr_latex_()


@pytest.mark.parametrize(
    "make",
    [
        lambda: Scorecard([Axis("a", [1])], [(0,)], 1),
        lambda: Scorecard([Axis("a")], [(0.5,)], 1),
        lambda: Scorecard([Axis("a"), Axis("a")], [(0,), (0,)], 1),
        lambda: Scorecard([Axis("a")], [(0,)], 1, ("x", "x")),
        lambda: Axis("a", [2, 1]),
        lambda: Axis("a", [1], ["b"]),
        lambda: ForbiddenStructure([(0, 1, ("c",))], [], [Axis("a", categories=["b"])]),
        lambda: ForbiddenStructure([(0, 0, (1,))], [], [Axis("a")]),
        lambda: fit(*XOR, effort=-1),
        lambda: CARD.predict([[1, "z"]]),
        lambda: CARD.predict([["one", "z", 0]]),
    ],
)
def test_bad_input(make):
    with pytest.raises(InputError):
        make()


def test_a_structure_of_many_rows_is_minimal():
    generator = np.random.default_rng(3)
    rows, labels = generator.integers(40, size=(2500, 6)), generator.random(2500) < 0.5
    structure = fit(rows, labels)
    assert structure.verify(rows, labels)
    found = [row.position for row in structure.positive + structure.negative]
    indicators = (rows[found][:, :, None] == np.arange(40)).reshape(len(found), -1)
    assert np.linalg.matrix_rank(indicators) == len(found) - 1 > 100


def test_slips_among_many_rows_are_set_aside():
    generator = np.random.default_rng(3)
    rows, slips = generator.integers(4, size=(40_000, 10)), generator.random(40_000) < 0.01
    labels = ((rows[:, :3] > 1).sum(axis=1) >= 2) ^ slips
    card = fit(rows, labels, set_aside=True, effort=0)
    assert card.verify(rows, labels)
    assert len(card.set_aside) <= slips.sum()


def test_plain_noise_is_given_up_early(monkeypatch):
    monkeypatch.setattr("thelma_sym.data.scorecard.separating._SAMPLE", 150)
    monkeypatch.setattr("thelma_sym.data.scorecard.separating._MANY_TERMS", 20)
    generator = np.random.default_rng(3)
    with pytest.raises(LimitExceeded, match="noise"):
        fit(generator.random((30_000, 8)), generator.random(30_000) < 0.5)


def test_sympy_values():
    for labels, plain in (([sympy.Integer(0), sympy.Integer(7)], int), ([sympy.false, sympy.true], bool)):
        assert set(map(type, fit([[1], [2]], labels).classes)) == {plain}
    with pytest.raises(InputError, match=r"row 1.*sqrt\(2\) is not a rational number"):
        fit([[1], [sympy.sqrt(2)], [sympy.pi]], [0, 1, 0])


def test_rows_that_all_tie_can_be_set_aside():
    assert len(fit([[1], [1], [2], [2]], [0, 1, 1, 0], set_aside=True).set_aside) == 2


def test_the_warning_names_given_cuts():
    with pytest.warns(UserWarning, match="no card with these cuts"):
        fit([[i] for i in range(60)], [i >= 30 for i in range(60)], cuts={"x1": [10]})


@pytest.mark.filterwarnings("ignore:.*may be noisy")
@pytest.mark.parametrize("progress", [True, False])
def test_a_long_fit_on_noise_shows_its_progress(monkeypatch, capsys, progress):
    monkeypatch.setattr("thelma_sym._backend.budget.QUIET_SECONDS", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    rows = np.random.default_rng(0).random((60, 3))
    fit(rows[:, 1:], rows[:, 0] < 0.5, effort=0, progress=progress)
    assert ("fit: " in capsys.readouterr().err) == progress


@pytest.mark.filterwarnings("ignore:.*may be noisy")
@pytest.mark.parametrize("seed", range(6))
def test_the_sample_may_grow_at_any_step_of_the_search(monkeypatch, seed):
    monkeypatch.setattr(separating, "_SAMPLE", 8)
    rows = np.random.default_rng(seed).random((150, 3)).round(2)
    labels = rows.sum(axis=1) > 1.5
    assert fit(rows, labels, effort=0.2).mistakes(rows, labels) == ()


def test_a_structure_verifies_where_a_category_has_two_spellings():
    rows, labels = [[True, "z"], ["a", "q"], [1, "q"], ["a", "p"], [1, "p"]], [1, 1, 0, 0, 1]
    structure = fit(rows, labels)
    assert not structure and structure.verify(rows, labels)
    assert not structure.verify([*rows[:4], ["a", "p"]], labels)
