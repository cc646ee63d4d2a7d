"""The solver's answers carry proofs, which are checked here from their definition in fractions."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from thelma_sym._backend.lp import Program, Solver, exact, solver
from thelma_sym._backend.lp.caratheodory import minimal_dependency
from thelma_sym._backend.lp.exact import null_vector
from thelma_sym._backend.lp.newton import CUBED_HINGE, LOGISTIC, SQUARED_HINGE, Newton


def check(program, result, rows):
    """Assert that the result proves what it claims about the program under these rows."""
    d, allowed = len(program.cost), rows.tolist()
    proof = result.duals if result else result.rows
    assert all(row in allowed and times > 0 for row, times in proof)
    total = [Fraction(sum(row[j] * t for row, t in proof), result.point[-1] if result else 1) for j in range(d + 1)]
    cost = program.cost if result else [0] * d
    for j in range(d):
        if j not in program.free:
            assert total[j] <= cost[j]
        else:
            assert abs(total[j]) <= cost[j]
    if not result:
        assert total[d] < 0
        return
    x = result.values
    assert all(sum(a * v for a, v in zip(row, [*x, 1])) >= 0 for row in allowed)
    assert all(x[j] >= 0 for j in range(d) if j not in program.free)
    assert result.value == -total[d] == sum(c * abs(v) for c, v in zip(cost, x))


@pytest.mark.parametrize("exact_unknowns", [0, 36])
def test_random_programs(exact_unknowns, monkeypatch):
    monkeypatch.setattr(solver, "EXACT_UNKNOWNS", exact_unknowns)
    rng, verdicts = np.random.default_rng(1), set()
    for trial in range(80):
        d, size = rng.integers(1, 6), [9, 10**7, 10**30][trial % 3]
        box = np.column_stack((np.vstack((np.eye(d, dtype=int), -np.eye(d, dtype=int))), np.full(2 * d, size, object)))
        rows = np.vstack((box, rng.integers(-3, 4, (rng.integers(0, 7), d + 1))))
        equalities = rng.integers(-3, 4, (rng.integers(0, 3), d + 1))
        program = Program(
            rng.integers(0, 4, d).tolist(),
            rows if trial % 2 else None,
            equalities=equalities,
            free=np.flatnonzero(rng.random(d) < 0.5).tolist(),
            oracle=None if trial % 2 else lambda point, rows=rows: rows[rows.dot(np.array(point, object)) < 0][:2],
        )
        rows = np.vstack((rows, equalities, -equalities))
        first = Solver(program, lexicographic=trial % 7 == 0)
        check(program, result := first.solve(), rows)
        cut = rng.integers(-3, 4, (1, d + 1))
        check(program, first.branch(cut).solve(), np.vstack((rows, cut)))
        assert not result or first.solve().value == result.value
        verdicts.add(bool(result))
    assert verdicts == {True, False}


@pytest.mark.parametrize("count", [30, 900])
def test_find_on_free_unknowns(count):
    rows = np.column_stack((np.random.default_rng(count).integers(-1, 2, (count, 25)), np.full(count, -1)))
    program = Program([1] * 25, rows, free=range(25))
    found = Solver(program).find(lambda point: point if (rows[:, :-1] @ point[:-1] > 0).all() else None)
    assert bool(found) == (count == 30)
    if not found:
        check(program, found, rows)


def test_estimate_with_bounds():
    warm = Solver(Program([-1, -2], np.array([[-1, -1, 3]])))
    assert warm.estimate().values.tolist() == [0, 3]
    assert warm.estimate(upper=np.array([5.0, 1.0])).values.tolist() == [2, 1]
    assert warm.estimate(lower=2.0) is None


@pytest.mark.parametrize("loss", [SQUARED_HINGE, CUBED_HINGE, LOGISTIC])
def test_no_nearby_point_is_below_newtons_minimum(loss):
    rng = np.random.default_rng(2)
    rows, options = rng.normal(size=(60, 4)), {"counts": rng.random(60), "ridge": 0.1}
    best = Newton(rows, loss, 20 * rng.normal(size=4), **options).minimize()
    assert all(
        Newton(rows, loss, best.x + 1e-3 * step, **options).value > best.value for step in rng.normal(size=(9, 4))
    )


def test_minimal_dependency_of_rows_without_full_rank():
    rng = np.random.default_rng(3)
    rows = rng.integers(-2, 3, (40, 6)) @ rng.integers(-2, 3, (6, 9))
    rows = np.vstack((rows, -rows.sum(axis=0)))
    kept = minimal_dependency(rows.astype(float), np.ones(41))
    assert min(null_vector(rows[kept].T)) > 0
    assert np.linalg.matrix_rank(rows[kept]) == len(kept) - 1


@pytest.mark.parametrize("height", [30, 40])
def test_refinement_gives_the_null_vector_of_flint(height, monkeypatch):
    square = np.random.default_rng(4).integers(-1, 2, (30, 31))
    matrix = np.vstack((square, -square))[:height]
    expected = null_vector(matrix)
    monkeypatch.setattr(exact, "_FLINT_UNKNOWNS", 0)
    assert null_vector(matrix) in (expected, [-entry for entry in expected]) and exact._refined_null_vector(matrix)


def test_the_callers_own_use_of_highs_is_unaffected():
    script = """
import highspy, numpy as np
from thelma_sym._backend.lp import Program, Solver
for _ in range(2):
    assert Solver(Program([1], np.array([[1, -2]]))).estimate().values.tolist() == [2]
    own = highspy.Highs()
    own.setOptionValue("threads", 3)
    own.addVars(1, np.zeros(1), np.ones(1))
    assert own.run() == highspy.HighsStatus.kOk
"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


@pytest.mark.parametrize("constant", [1, -1])
def test_a_large_program_whose_rows_have_no_coefficients(constant):
    assert bool(Solver(Program([1] * 40, np.array([[0] * 40 + [constant]]))).solve()) == (constant > 0)
