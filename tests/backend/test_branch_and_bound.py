"""Both searches against enumeration, on small integer programs."""

import itertools
import random

import numpy as np
import pytest

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp import Program, branch_and_bound
from thelma_sym._backend.lp.branch_and_bound import ExactSearch
from thelma_sym._backend.lp.branch_boxes import BoxSearch, Unconfirmed

UPPER = 4
FORMS = np.eye(4, dtype=np.int64)


def exact(program, wanted):
    return ExactSearch(program, FORMS, Budget()).optima(wanted)


def boxes(program, wanted):
    try:
        return BoxSearch(program, FORMS, np.full(4, UPPER), Budget()).optima(wanted)
    except Unconfirmed:  # there may be points outside the box
        return []


def programs(count):
    rng = random.Random(1)
    for _ in range(count):
        rows = [[*(rng.randint(-2, 6) for _ in range(4)), -rng.randint(3, 14)] for _ in range(5)]
        rows += [[*(-(i == j) for j in range(4)), UPPER] for i in range(4)]
        cost = [rng.randint(1, 3) for _ in range(4)]
        points = np.array(list(itertools.product(range(UPPER + 1), repeat=4)))
        points = points[(points @ np.array(rows)[:, :-1].T + np.array(rows)[:, -1] >= 0).all(axis=1)]
        least = min(points @ cost, default=None)
        yield Program(cost, np.array(rows)), least, points[points @ cost == least].tolist()


@pytest.mark.parametrize("search", [exact, boxes])
def test_the_optima_are_those_of_enumeration(search, monkeypatch):
    monkeypatch.setattr(branch_and_bound, "_PLAIN_BRANCHINGS", 1)
    for program, _, optima in programs(25):
        assert search(program, "all") == optima
        assert search(program, "first") == optima[:1]
        assert search(program, "any") in ([[point] for point in optima] or [[]])


def test_the_leaves_of_the_tree_prove_the_least_cost():
    branched = 0
    for program, least, _ in programs(25):
        search = ExactSearch(program, FORMS, Budget(), keeps_tree=True)
        search.optima("any")
        nodes = [search.root]
        for node in nodes:
            if node.children:
                below, above = (child.cuts[-1] for child in node.children)
                assert (np.array(below) + above).tolist() == [0, 0, 0, 0, -1]
                nodes += node.children
                branched += 1
                continue
            assert all(row in node.cuts or row in program.rows.tolist() for row, _ in node.multipliers)
            *slopes, constant = sum(times * np.array(row) for row, times in node.multipliers)
            assert all(slope <= node.scale * price for slope, price in zip(slopes, program.cost))
            assert -constant > node.scale * ((least or 0) - 1)
    assert branched > 25
