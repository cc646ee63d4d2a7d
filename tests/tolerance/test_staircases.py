import random

import pytest
import staircase_oracle as oracle
from oracles import cube, random_weights, truth_vector

import thelma_sym as ts
from thelma_sym._backend import tables
from thelma_sym.errors import LimitExceeded
from thelma_sym.tolerance import staircase_search
from thelma_sym.tolerance.method import as_staircase
from thelma_sym.tolerance.staircase_search import greedy_cover


def kernels():
    """Random sets, sets with large blocks, and sets with few edges."""
    rng = random.Random(1)
    for n in (2, 3, 4, 4, 5, 5, 5, 6, 6, 6):
        yield n, oracle.kernel("".join(rng.choices("01", k=1 << n)))[0]
        vector = list(truth_vector(*random_weights(rng, n)))
        vector[rng.randrange(1 << n)] = rng.choice("01")
        yield n, oracle.kernel(vector)[0]
    yield 5, [point for point in cube(5) if sum(point) % 2]
    yield 6, [point for point in cube(6) if sum(point) % 4 < 2]
    yield 5, [*[point for point in cube(5) if sum(point) % 2][:-3], (1, 1, 1, 1, 0)]


CASES = [(n, points, oracle.cover(points)) for n, points in kernels()]


@pytest.mark.parametrize(("cells", "tabled"), [(1 << 21, ()), (32, ()), (32, range(9))])
def test_the_cover_is_that_of_the_definition(cells, tabled, monkeypatch):
    monkeypatch.setattr(staircase_search, "_SUBCUBE_INPUTS", tabled)
    monkeypatch.setattr(staircase_search, "_SUBCUBES_PER_POINT", 3**9)
    monkeypatch.setattr(staircase_search, "_CELLS", cells)
    for n, points, expected in CASES:
        pieces = list(greedy_cover(tables.from_rows([tables.row_of(point) for point in points], n), n))
        assert [[tables.point_of(row, n) for row in piece.rows()] for piece in pieces] == expected
        assert [piece.counts() for piece in pieces] == [(len(x), list(map(sum, zip(*x)))) for x in expected]


def test_a_kernel_that_nearly_fills_a_subcube(monkeypatch):
    holes = tables.from_rows(random.Random(2).sample(range(1 << 11), 5), 11)
    bits = ((1 << (1 << 11)) - 1) ^ holes
    by_subcubes = list(greedy_cover(bits, 12))
    monkeypatch.setattr(staircase_search, "_SUBCUBE_INPUTS", ())
    assert by_subcubes == list(greedy_cover(bits, 12))


def test_the_counts_alone_tell_a_staircase():
    for n, points, pieces in CASES:
        for subset in filter(None, (points, *pieces)):
            found = as_staircase(len(subset), list(map(sum, zip(*subset))))
            expected = oracle.best(subset)
            assert (found is not None) == (len(expected) == len(subset))
            if found:
                assert [tables.point_of(row, n) for row in found.rows()] == expected
                assert truth_vector(*found.structure()) == "".join("01"[point in subset] for point in cube(n))


def test_a_huge_kernel_is_refused():
    with pytest.raises(LimitExceeded, match="65,536 points"):
        next(greedy_cover(tables.column(18, 0), 18))


def test_a_given_kernel_may_fill_most_of_the_cube():
    points = cube(12)
    assert len(ts.best_staircase(ts.Kernel(tuple(points[:1234] + points[1235:]), 1))) == 4095
