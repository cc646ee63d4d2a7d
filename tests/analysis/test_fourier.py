import itertools
import random
from math import prod

import numpy as np
import pytest
import sympy
from oracles import cube
from sympy import Rational

import thelma_sym as ts


def random_function(n):
    return ts.BooleanFunction.from_int(random.Random(n).getrandbits(1 << n), n)


@pytest.mark.parametrize("n", range(6))
def test_against_the_definitions(n):
    f, rho = random_function(n), sympy.Symbol("rho")
    wanted = {
        tuple(itertools.compress(f.variables, subset)): Rational(
            sum((-1) ** (f(x) + sum(itertools.compress(x, subset))) for x in cube(n)), 2**n
        )
        for subset in cube(n)
    }
    spectrum = ts.fourier(f)
    assert spectrum == {subset: value for subset, value in wanted.items() if value}
    assert all(spectrum[tuple(map(str, subset[::-1]))] == value for subset, value in wanted.items())
    assert spectrum.weights == tuple(sum(v**2 for k, v in wanted.items() if len(k) == d) for d in range(n + 1))
    stays, flips = Rational(2, 3), Rational(1, 3)
    pairs = itertools.product(cube(n), repeat=2)
    expected = sum((-1) ** (f(x) + f(y)) * prod(stays if a == b else flips for a, b in zip(x, y)) for x, y in pairs)
    assert (
        ts.noise_stability(f, "1/3") == sympy.S(ts.noise_stability(f, rho)).subs(rho, flips) == Rational(expected, 2**n)
    )
    if n:
        assert f.multilinear.domain == sympy.QQ and f.multilinear.gens == f.variables
        assert max(f.multilinear.degree_list()) <= 1 and all(f.multilinear(*x) == f(x) for x in cube(n))


@pytest.mark.parametrize("n", [6, 7, 14, 15, 16])
def test_the_largest_coefficients_do_not_overflow(n):
    parity = ts.as_function(" ^ ".join(f"x{i}" for i in range(n)))
    for f, sign in ((parity, 1), (~parity, -1)):
        assert ts.fourier(f) == {f.variables: sign}
        assert ts.fourier(f | ~f) == {(): -1}
    assert n > 14 or parity.multilinear.LC() == (-2) ** (n - 1)


def test_parseval_and_chow_at_size():
    f = random_function(17)
    spectrum = ts.fourier(f)
    assert sum(spectrum.weights) == 1 and np.square(spectrum.numerators, dtype=np.int64).sum() == 4**17
    assert [spectrum[name] * 2**17 for name in f.names] == list(ts.chow_parameters(f)[:-1])


def test_refusals():
    with pytest.raises(KeyError):
        ts.fourier("a & b")["c"]
    with pytest.raises(ts.LimitExceeded, match="at most 26 inputs"):
        ts.fourier(ts.ThresholdElement.random(40))
    with pytest.raises(ts.InputError, match="total"):
        ts.fourier("01x1")
