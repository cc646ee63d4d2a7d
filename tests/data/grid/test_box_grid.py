import pickle
import random
from itertools import combinations, permutations, product

import numpy as np
import pytest
import sympy

from thelma_sym import BoxGrid, InputError, LimitExceeded, Obstruction, from_json, realize, to_json

HIDDEN = BoxGrid([(0, 0), (1, 1), (2, 2)], [(0, 1), (1, 2), (2, 0)])


def signs_of(grid):
    return dict.fromkeys(grid.positive, 1) | dict.fromkeys(grid.negative, -1)


def random_grid(generator, largest):
    height, width, density = generator.randint(2, largest), generator.randint(2, largest), generator.uniform(0.15, 0.6)
    marks = generator.choices("+-.", (density / 2, density / 2, 1 - density), k=height * width)
    return BoxGrid.from_table(["".join(marks[i * width : (i + 1) * width]) for i in range(height)])


def check_cycle(grid, cycle):
    signs = signs_of(grid)
    assert [signs[box] for box in cycle] == [1, -1] * (len(cycle) // 2)
    for i, (box, following) in enumerate(zip(cycle, cycle[1:] + cycle[:1])):
        assert box[1 - i % 2] == following[1 - i % 2]


def check_claims(grid):
    """Boros and Felici's two claims, against the linear program."""
    has_extension = bool(realize(f := grid.function))
    assert has_extension == (not grid.span().forbidden_crosses(limit=1))
    assert has_extension == (grid.alternating_cycle() is None)
    assert has_extension == bool(verdict := grid.decide())
    assert verdict.verify(f)


def test_claims_on_every_three_by_three_grid():
    """Permuting rows or columns changes no verdict, so one grid of each class stands for the 19,683.

    tests/benchmarks/sweep_data.py runs them all.
    """
    tables = np.array(list(product((0, 1, -1), repeat=9))).reshape(-1, 3, 3)
    orders = [list(order) for order in permutations(range(3))]
    codes = [tables[:, rows][:, :, columns].reshape(-1, 9) @ 3 ** np.arange(9) for rows in orders for columns in orders]
    classes = np.unique(np.min(codes, axis=0), return_index=True)[1]
    assert len(classes) == 738
    for table in tables[classes]:
        check_claims(BoxGrid.from_table(table))


def test_claims_on_larger_grids():
    generator = random.Random(1)
    grids = [random_grid(generator, 9) for _ in range(80)]
    assert 20 < sum(grid.weights() is None for grid in grids) < 60
    for grid in grids:
        check_claims(grid)


def test_a_cross_may_show_only_after_spanning():
    assert HIDDEN.forbidden_crosses() == []
    assert HIDDEN.span().forbidden_crosses()
    assert len(HIDDEN.alternating_cycle()) == 6
    assert HIDDEN.weights() is None
    assert isinstance(HIDDEN.decide(), Obstruction)
    assert not HIDDEN.decide().verify(BoxGrid(HIDDEN.negative, HIDDEN.positive).function)


def test_crosses_against_brute_force():
    generator = random.Random(2)
    for grid in (random_grid(generator, 8) for _ in range(60)):
        signs, (height, width) = signs_of(grid), grid.shape
        corners = (
            ((r, c), (s, c), (s, d), (r, d))
            for r, s in combinations(range(height), 2)
            for c, d in permutations(range(width), 2)
        )
        expected = [boxes for boxes in corners if [signs.get(box) for box in boxes] == [1, -1, 1, -1]]
        assert grid.forbidden_crosses() == expected
        assert grid.forbidden_crosses(limit=2) == expected[:2]
        near = {boxes for boxes in expected if all(abs(a - b) == 1 for a, b in zip(boxes[0], boxes[2]))}
        assert set(grid.forbidden_crosses(adjacent=True)) == near


def test_each_step_is_forced_and_the_result_is_maximal():
    generator = random.Random(3)
    for grid in (random_grid(generator, 7) for _ in range(60)):
        signs = signs_of(grid)
        for (r, c), is_positive, (s, d) in grid.spanning_steps():
            sign = 1 if is_positive else -1
            assert (r, c) not in signs
            assert (signs[r, d], signs[s, c], signs[s, d]) == (sign, sign, -sign)
            signs[r, c] = sign
        assert signs == signs_of(grid.span())
        for ((r, d), one), ((s, c), other) in product(signs.items(), repeat=2):
            assert (r, c) in signs or not one == other == -signs.get((s, d), 0)


def test_cycles_are_shortest():
    generator, lengths = np.random.default_rng(4), set()
    for _ in range(150):
        table = generator.choice([1, -1, 0], (14, 14), p=[0.08, 0.08, 0.84])
        walks = step = (table > 0).astype(int) @ (table < 0).T
        length = next((2 * k for k in range(2, 15) if (walks := np.sign(walks @ step)).trace()), 0)
        cycle = (grid := BoxGrid.from_table(table)).alternating_cycle() or ()
        assert len(cycle) == length
        check_cycle(grid, cycle)
        lengths.add(length)
    assert lengths >= {0, 4, 6, 8}


def test_large_grids():
    n = 5000
    ring = BoxGrid([(i, i) for i in range(n)], [(i, (i + 1) % n) for i in range(n)])
    assert len(ring.alternating_cycle()) == 2 * n
    with pytest.raises(LimitExceeded):
        ring.span()
    generator = np.random.default_rng(5)
    table = np.where(generator.random((200, 1)) > generator.random(300), 1, -1)
    rows, columns, threshold = BoxGrid.from_table(table).weights()
    assert (np.add.outer(rows, columns) >= threshold).tolist() == (table > 0).tolist()
    with pytest.raises(LimitExceeded, match="pass a limit"):
        BoxGrid.from_table(generator.choice([1, -1], (100, 100))).forbidden_crosses()


@pytest.mark.parametrize("grid", [HIDDEN, BoxGrid([], []), BoxGrid({(2, 0)}, iter([]), (4, 2))])
def test_a_grid_is_a_value(grid):
    for copy in eval(repr(grid)), pickle.loads(pickle.dumps(grid)), from_json(to_json(grid)):
        assert copy == grid and hash(copy) == hash(grid)
    assert "array" in sympy.latex(grid)
    assert grid.span().shape == grid.shape
    check_claims(grid)


@pytest.mark.parametrize(
    "arguments",
    [([(0, 0)], [(0, 0)]), ([(0, -1)], []), ([(0.5, 1)], []), ([(1, 2, 3)], []), (3, []), ([(2, 2)], [], (2, 3))],
)
def test_bad_boxes(arguments):
    with pytest.raises(InputError):
        BoxGrid(*arguments)


@pytest.mark.parametrize("table", [["+-", "+"], ["+x"], [[2, 0]], 5, [1, 0]])
def test_bad_tables(table):
    with pytest.raises(InputError):
        BoxGrid.from_table(table)


def test_the_largest_machine_integer_does_not_overflow_the_shape():
    with pytest.raises(LimitExceeded, match="at most 500,000 rows"):
        BoxGrid([(2**63 - 1, 0)], [])
