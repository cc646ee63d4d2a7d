"""Irrational weights, parameters, cones and Fourier coefficients."""

import random

import numpy as np
import sympy
from harness import Case
from sympy import sqrt
from sympy.core.cache import clear_cache

import thelma_sym as ts
from thelma_sym._backend import algebraic

#: The populations of the 28 states of the European Union in 2014.
POPULATIONS = [
    80780000, 65856609, 64308261, 60782668, 46507760, 38495659, 19942642, 16829289, 11203992, 10992589, 10512419,
    10427301, 9879000, 9644864, 8507786, 7245677, 5627235, 5451270, 5415949, 4604029, 4246700, 2943472, 2061085,
    2001468, 1315819, 858000, 549680, 425384,
]  # fmt: skip


def fresh(job):
    """sympy remembers expressions, and the library remembers enclosures."""
    return lambda: (clear_cache(), algebraic.scaled.cache_clear(), job())


def square_root_rule():
    quota = (sum(map(sqrt, POPULATIONS)) + sqrt(sum(POPULATIONS))) / 2
    assert ts.ThresholdElement(map(sqrt, POPULATIONS), quota).function.count() == 43_660_162


def near_tie():
    threshold = sqrt(5 + 2 * sqrt(6)) + sympy.Rational(1, 10**60)
    assert ts.ThresholdElement([sqrt(2), sqrt(3)], threshold).function.count() == 0


def majority_games(n, count):
    draw = random.Random(n)
    lists = ([draw.randint(1, 200) for _ in range(n)] for _ in range(count))
    return [ts.ThresholdElement(weights, sum(weights) // 2) for weights in lists]


def transform(n):
    import boofun

    table = np.random.default_rng(n).integers(2, size=1 << n).astype(bool)
    label = f"Fourier coefficients of a random table, {n} inputs"
    return Case(label, lambda: ts.fourier(table), "boofun, in floats", lambda: boofun.create(table).fourier())


def cases():
    t, weights = sympy.Symbol("t"), sympy.symbols("w1:9")
    yield Case("winning coalitions of the square-root rule, 28 voters", fresh(square_root_rule))
    yield Case("a tie of roots that is missed by 1e-60", fresh(near_tie))
    yield Case("the 1,882 cases of 4 free weights", fresh(lambda: ts.cases((weights[:4], t))))
    yield Case("the cases of the weights 1, t, ..., t**7", fresh(lambda: ts.cases(([t**k for k in range(8)], 1 + t))))
    games = majority_games(8, 20)
    yield Case("conditions on 8 free weights", fresh(lambda: [ts.conditions(e, (weights, t)) for e in games]), calls=20)
    for n, count in ((8, 20), (12, 3)):
        games = majority_games(n, count)
        label = f"facets and rays of a weight cone, {n} inputs"
        yield Case(label, lambda games=games: [ts.weight_cone(e).rays for e in games], calls=count)
    yield from map(transform, (10, 20))
