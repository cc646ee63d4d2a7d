"""Both relaxations against enumeration, on small integer programs."""

import itertools
import random

import numpy as np
import pytest

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp import Program, Solver, branch_and_bound
from thelma_sym._backend.lp.branch_and_bound import BranchAndBound
from thelma_sym._backend.lp.branch_boxes import BoxRelaxation
from thelma_sym._backend.lp.branch_exact import ExactRelaxation

UPPER = 4


def exact(program):
    return ExactRelaxation(Solver(program, lexicographic=True), Budget())


def boxes(program):
    return BoxRelaxation(program, np.full(len(program.cost), UPPER), UPPER * sum(program.cost), Budget())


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


@pytest.mark.parametrize("relaxation", [exact, boxes])
def test_the_optima_are_those_of_enumeration(relaxation, monkeypatch):
    monkeypatch.setattr(branch_and_bound, "_PLAIN_BRANCHINGS", 1)
    for program, least, optima in programs(25):
        assert BranchAndBound(relaxation(program)).optima() == optima
        assert BranchAndBound(relaxation(program)).optima(only_first=True) == optima[:1]
        assert BranchAndBound(relaxation(program)).any_optimum() in (optima or [None])
        assert not optima or BranchAndBound(relaxation(program), cutoff=least).any_optimum() is None


def test_the_leaves_of_the_tree_prove_the_least_cost():
    branched = 0
    for program, least, _ in programs(25):
        relaxation = exact(program)
        BranchAndBound(relaxation, keeps_tree=True).any_optimum()
        nodes = [relaxation.root]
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
