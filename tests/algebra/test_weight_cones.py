import itertools
import random
from math import gcd
from operator import mul

import pytest
import sympy
from flint import fmpz_mat
from oracles import cube

import thelma_sym as ts


def rays_by_brute_force(normals, dimension):
    """Each ray is where enough of the planes meet."""
    rays = set()
    for chosen in itertools.combinations(normals, dimension - 1):
        basis, nullity = fmpz_mat(list(map(list, chosen))).nullspace()
        ray = [int(row[0]) for row in basis.tolist()]
        for sign in (1, -1) if nullity == 1 else ():
            if all(sign * sum(map(mul, normal, ray)) >= 0 for normal in normals):
                rays.add(tuple(sign * entry // gcd(*ray) for entry in ray))
    return rays


@pytest.mark.parametrize("seed", range(12))
def test_rays_and_facets_against_all_rows(seed):
    n = 2 + seed % 3
    f = ts.ThresholdElement.random(n, -4, 4, seed=seed).function
    rows = [tuple((2 * f(point) - 1) * entry for entry in (*point, -1)) for point in cube(n)]
    cone, rays = ts.weight_cone(f), rays_by_brute_force(rows, n + 1)
    assert set(cone.rays) == rays and cone.lines == ()
    on_plane = {row: [list(ray) for ray in rays if not sum(map(mul, row, ray))] for row in rows}
    assert set(cone.normals) == {row for row in rows if fmpz_mat(on_plane[row]).rank() == n}
    assert cone.strict == tuple(facet.rel_op == "<" for facet in cone.facets)
    draw = random.Random(seed)
    for _ in range(10):
        vector = list(map(sum, zip(*draw.choices(cone.rays, k=n + 3))))
        is_inside = ts.ThresholdElement(vector[:-1], vector[-1]).function == f
        assert (vector in cone) == bool(cone.expr.xreplace(dict(zip(cone.unknowns, vector)))) == is_inside


def test_a_partial_function_has_lines():
    cone = ts.weight_cone("1xx0")
    assert cone.lines in (((1, -1, 0),), ((-1, 1, 0),)) and len(cone.rays) == 2
    assert len(ts.weight_cone("xx").lines) == 2 and ts.weight_cone("xx")


def test_membership_goes_by_name_and_is_exact():
    cone = ts.weight_cone("a & ~b")
    assert ts.ThresholdElement([-1, 1], 1, "b a") in cone
    assert ([sympy.sqrt(2), -1], sympy.sqrt(2)) in cone
    assert ([sympy.sqrt(2), 0], sympy.sqrt(2)) not in cone


def test_no_is_an_obstruction():
    assert not (proof := ts.weight_cone("a ^ b")) and proof.verify("a ^ b")


def test_a_vector_may_be_an_array():
    import numpy as np

    cone = ts.weight_cone("a & b")
    assert np.array([2, 3, 4]) in cone and np.array([2, 3, 3]) not in cone
