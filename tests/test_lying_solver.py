"""Floating point only proposes: whatever HiGHS and numpy's linear algebra say, the answers stay right."""

import random

import highspy
import numpy as np
import pytest
from oracles import fires, is_proof, random_weights, truth_vector
from rules import hidden

import thelma_sym as ts

STATUS = highspy.HighsModelStatus
#: What the solver reports in place of its status, and what it does to every vector of results.
FAULTS = {
    "gives up": (STATUS.kSolveError, lambda x, rng: x * np.nan),
    "never finishes": (STATUS.kIterationLimit, lambda x, rng: x * 0),
    "always optimal": (STATUS.kOptimal, lambda x, rng: x),
    "always infeasible": (STATUS.kInfeasible, lambda x, rng: x),
    "slightly off": (None, lambda x, rng: x * rng.uniform(0.7, 1.3, x.shape)),
    "makes it up": (STATUS.kOptimal, lambda x, rng: rng.uniform(-3, 3, x.shape)),
    "infinite": (STATUS.kOptimal, lambda x, rng: x + np.inf),
}


@pytest.fixture(params=FAULTS)
def lies(request, monkeypatch):
    """Corrupt the solvers, and at the end make sure that one of them was asked."""
    (status, corrupt), rng, asked, solve = FAULTS[request.param], np.random.default_rng(0), [], np.linalg.solve

    def spoiled(values):
        asked.append(1)
        return corrupt(np.array(values, float), rng)

    class Liar(highspy.Highs):
        def getModelStatus(self):
            asked.append(1)
            return status or super().getModelStatus()

        def getSolution(self):
            solution = super().getSolution()
            for name in ("col_value", "col_dual", "row_value", "row_dual"):
                setattr(solution, name, spoiled(getattr(solution, name)))
            return solution

        def getDualRayExist(self):
            return highspy.HighsStatus.kOk, True

        def getDualRay(self):
            return highspy.HighsStatus.kOk, True, spoiled(super().getDualRay()[2])

    monkeypatch.setattr(highspy, "Highs", Liar)
    monkeypatch.setattr(np.linalg, "solve", lambda *args: spoiled(solve(*args)))
    with np.errstate(all="ignore"):
        yield
    assert asked


def sample(noise):
    rng = random.Random(3)
    structure = random_weights(rng, 25, 4)
    points = sorted({tuple(rng.getrandbits(1) for _ in range(25)) for _ in range(90)})
    values = {point: fires(*structure, point) ^ (rng.random() < noise) for point in points}
    return ts.PartialFunction.from_points(*([p for p in values if values[p] == side] for side in (1, 0))), values


@pytest.mark.parametrize("noise", [0, 0.5])
def test_listed_points(lies, noise):
    f, values = sample(noise)
    answer = ts.realize(f)
    assert is_proof(answer, values) and bool(answer) == (not noise)


@pytest.mark.parametrize("values", [0.0, 1.0, -3.0, 1e6, 1e18])
def test_a_wrong_guess_for_a_table(monkeypatch, values):
    monkeypatch.setattr("thelma_sym._backend.lp.tableau.Tableau._vertex", lambda self: self._start * 0 + values)
    vector = truth_vector(*random_weights(random.Random(0), 10))
    assert ts.realize(vector) and is_proof(ts.realize(vector), vector)


def test_a_wide_function(lies):
    element = ts.ThresholdElement([i + i // 3 for i in range(12, 50)], 150)
    assert ts.equivalent(ts.realize(hidden(element)), element)


RANDOM = ts.BooleanFunction.from_int(random.Random(76).getrandbits(128), 7)
WIDE = ts.PartialFunction.from_points(*np.split(np.random.default_rng(0).integers(2, size=(12, 40)), 2))


@pytest.fixture(scope="module")
def honest():
    """Answers that are unique, found before any solver lies."""
    return ts.minimal_element(WIDE), ts.threshold_degree(RANDOM).degree


def test_least_weights(honest, lies):
    assert ts.minimal_element(WIDE) == honest[0]
    assert ts.weight_bound(WIDE).verify(WIDE)


def test_degree(honest, lies):
    found = ts.threshold_degree(RANDOM)
    assert found.verify(RANDOM) and found.degree == honest[1]


def test_networks(lies):
    f, _ = sample(0.5)
    assert ts.synthesize(f, "or", effort=0.05).verify(f)


@pytest.mark.parametrize("is_separable", [True, False])
def test_scorecards(lies, is_separable):
    rng = random.Random(2)
    rows = sorted({(rng.randrange(5), rng.randrange(5), rng.randrange(5)) for _ in range(50)})
    labels = [int(a + 2 * b - c > 4) if is_separable else rng.getrandbits(1) for a, b, c in rows]
    found = ts.fit(rows, labels)
    assert found.predict(rows) == labels if is_separable else not found and found.verify()
