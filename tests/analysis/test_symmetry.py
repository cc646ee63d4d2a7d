"""Symmetric literals, against exchanging them in every point."""

import random
from itertools import combinations, product

import pytest

from thelma_sym import BooleanFunction, PartialFunction
from thelma_sym.analysis.symmetry import is_dummy, symmetric_literals


def negated(point, variables):
    return tuple(value ^ (i in variables) for i, value in enumerate(point))


def planted(seed, n, values):
    """Values that depend only on how many literals of each of a few groups are on."""
    rng = random.Random(seed)
    literals = [(rng.randrange(4), rng.randrange(2)) for _ in range(n)]
    drawn = {}

    def value(point):
        profile = tuple(sum(x == on for x, (g, on) in zip(point, literals) if g == group) for group in range(3))
        return drawn.setdefault(profile, rng.choice(values))

    return {point: value(point) for point in product((0, 1), repeat=n)}


def check(f, values, negation):
    def symmetric(i, j, opposed):
        return all(values.get(negated(p, (i, j)), "x") == v for p, v in values.items() if p[i] ^ p[j] != opposed)

    classes = symmetric_literals(f, negation)
    assert sorted(i for group in classes for i, _ in group) == list(range(f.arity))
    for group in classes:
        assert all(symmetric(i, j, a ^ b) for (i, a), (j, b) in combinations(group, 2))
    for first, second in combinations(classes, 2):
        assert not any(symmetric(first[0][0], second[0][0], opposed) for opposed in range(1 + negation))
    for i in range(f.arity):
        assert is_dummy(f, i) == all(values.get(negated(p, (i,)), "x") == v for p, v in values.items())


@pytest.mark.parametrize("negation", [False, True])
def test_total_partial_and_listed_functions(negation):
    for seed in range(25):
        total, partial = planted(seed, 5, "01"), planted(seed, 5, "01x")
        check(BooleanFunction.from_table("".join(total.values())), total, negation)
        check(PartialFunction.from_table("".join(partial.values())), partial, negation)
        wide = {point + (0, 1) * 15: value for point, value in partial.items() if value != "x"}
        if len(set(wide.values())) == 2:
            sides = ([point for point in wide if wide[point] == value] for value in "10")
            check(PartialFunction.from_points(*sides), wide, negation)


def test_many_literals_of_equal_strength():
    f = BooleanFunction.from_expr(" | ".join(f"x{i} & ~x{i + 1}" for i in range(1, 80, 2)))
    assert symmetric_literals(f) == [[(i, 1), (i + 1, 0)] for i in range(0, 80, 2)]
