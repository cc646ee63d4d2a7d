"""Every answer of the simplex method carries its own proof: a dual solution, or a contradiction."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.lp import Program
from thelma_sym._backend.lp.simplex import Simplex
from thelma_sym._backend.points import dot


@st.composite
def programs(draw):
    d, size = draw(st.integers(1, 6)), draw(st.sampled_from([1, 9, 2**20, 2**45, 2**70]))
    rows = st.lists(st.integers(-size, size), min_size=d + 1, max_size=d + 1)
    return draw(st.lists(st.integers(0, size), min_size=d, max_size=d)), draw(st.lists(rows, min_size=1, max_size=9))


def product(first, second):
    return sum(x * y for x, y in zip(first, second))


@settings(max_examples=200)
@given(programs())
def test_optima_and_contradictions_are_proved(program):
    cost, rows = program
    simplex, backwards = Simplex(Program(cost), Budget()), Simplex(Program(cost), Budget())
    is_feasible = simplex.satisfy(np.array(rows, object))
    proof = simplex.optimum.duals if is_feasible else simplex.refutation.rows
    assert all(row in rows and times > 0 for row, times in proof)
    *sums, last = (sum(row[i] * times for row, times in proof) for i in range(len(cost) + 1))
    assert backwards.satisfy(np.array(rows[::-1], object)) == is_feasible
    if not is_feasible:
        assert max(sums) <= 0 and last < 0
        return
    point, other = simplex.point, backwards.point
    assert min(point) >= 0 and all(product(row, point) >= 0 for row in rows)
    assert all(entry <= price * point[-1] for entry, price in zip(sums, cost)) and -last == product(cost, point)
    assert [x * other[-1] for x in point] == [x * point[-1] for x in other]


@given(st.sampled_from([1, 500, 2**50]), st.sampled_from([5, 61, 64, 700]), st.randoms(use_true_random=True))
def test_products_stay_exact(largest, bits, rng):
    rows = [[rng.choice((-largest, largest, largest - 1)) for _ in range(7)] for _ in range(4)]
    weights = [rng.randint(-(2**bits), 2**bits) for _ in range(7)]
    assert dot(np.array(rows), weights, largest).tolist() == [product(row, weights) for row in rows]
