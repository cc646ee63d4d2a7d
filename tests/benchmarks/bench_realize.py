"""Deciding whether a function is threshold."""

import random

import numpy as np
from harness import Case
from oracles import cube, ladder, random_weights
from peers import plain_highs

import thelma_sym as ts


def bits_of(weights, threshold):
    return ts.ThresholdElement(weights, threshold).function.bits


def near_miss(rng, n):
    weights, threshold = random_weights(rng, n)
    other = [weight + weight * rng.randint(0, 30) // 100 for weight in weights]
    return bits_of(weights, threshold) & bits_of(other, threshold + (sum(other) - sum(weights)) // 2)


KINDS = {
    "threshold": lambda rng, n: bits_of(*random_weights(rng, n)),
    "nearly threshold": near_miss,
    "random": lambda rng, n: rng.getrandbits(1 << n),
    "symmetric": lambda rng, n: bits_of([1] * n, n // 2),
    "sparse": lambda rng, n: bits_of(weights := [rng.randint(1, 99) for _ in range(n)], sum(weights) * 17 // 20),
    "skewed": lambda rng, n: bits_of(weights := [int(1.6**i) + 1 for i in range(n)], sum(weights) // 3),
    "half unused": lambda rng, n: bits_of([rng.randint(-99, 99) * (i % 2) for i in range(n)], 1),
    "huge weights": lambda rng, n: bits_of(*random_weights(rng, n, 10**30)),
}


def by_boofun(vector):
    import boofun
    from boofun.analysis.ltf_analysis import is_ltf

    return is_ltf(boofun.create(vector.tolist()))


def tables(kind, n, peer=""):
    rng = random.Random(n)
    samples = [KINDS[kind](rng, n) for _ in range(50 if n <= 8 else 10 if n <= 12 else 1 if peer else 3)]
    theirs = None
    if peer:
        points = np.array(cube(n))
        vectors = [np.array(list(ts.BooleanFunction.from_int(bits, n).table)) == "1" for bits in samples]
        decide = {"boofun": by_boofun, "HiGHS": lambda vector: plain_highs(points, vector)}[peer]

        def theirs():
            return list(map(decide, vectors))

    def ours():
        return [ts.realize(ts.BooleanFunction.from_int(bits, n)) for bits in samples]

    return Case(f"`realize`, {kind}, {n} inputs", ours, peer, theirs, len(samples))


def listed(count, n, noise):
    rng = np.random.default_rng(count)
    points = rng.permutation(np.unique(rng.integers(2, size=(2 * count, n), dtype=np.uint8), axis=0))[:count]
    sums = points @ rng.integers(-100, 101, n) + rng.normal(0, noise, count)
    values = sums >= np.median(sums)

    def ours():
        f = ts.PartialFunction.from_points(points[values], points[~values])
        assert ts.realize(f).verify(f)

    label = f"`realize` and `verify`, {count:,} {'noisy' if noise else 'separable'} points of {n} inputs"
    return Case(label, ours, "HiGHS", lambda: plain_highs(points, values)) if count <= 10_000 else Case(label, ours)


def cases():
    for n in (4, 8, 12, 16):
        yield tables("threshold", n, "HiGHS")
        if n <= 12:
            yield tables("threshold", n, "boofun")
    yield tables("nearly threshold", 12, "HiGHS")
    yield tables("threshold", 20)
    yield tables("threshold", 24)
    for kind in list(KINDS)[1:]:
        yield tables(kind, 20)
    for count, n in (
        (100, 10),
        (300, 16),
        (100, 100),
        (1000, 30),
        (300, 2000),
        (1000, 200),
        (10_000, 100),
        (100_000, 100),
    ):
        yield listed(count, n, 0)
        yield listed(count, n, 30)
    values = ladder(125)
    sides = [[point for point in values if values[point] == side] for side in (1, 0)]
    yield Case(
        "`realize`, points that force weights of 86 bits", lambda: ts.realize(ts.PartialFunction.from_points(*sides))
    )
