"""Boros and Felici's claims on every 3 x 3 grid and on larger ones, and the cuts that fit keeps beside the peer's."""

import random
from itertools import product

import numpy as np
from bench_data import overlapping, planted, reweighted_cuts

import thelma_sym as ts


def has_extension(table):
    grid = ts.BoxGrid.from_table(table)
    verdict = bool(ts.realize(f := grid.function))
    assert verdict == (not grid.span().forbidden_crosses(limit=1)) == (grid.alternating_cycle() is None), table
    assert grid.decide().verify(f), table
    return verdict


def main():
    verdicts = [has_extension(np.reshape(signs, (3, 3))) for signs in product((1, -1, 0), repeat=9)]
    print(f"{len(verdicts):,} grids of 3 x 3 agree with realize; {sum(verdicts):,} have an extension")
    generator = random.Random(0)
    sizes = [generator.randint(4, 25) for _ in range(500)]
    verdicts = [has_extension(np.reshape(generator.choices((1, -1, 0), (1, 1, n / 2), k=n * n), (n, n))) for n in sizes]
    print(f"{len(verdicts):,} grids of up to 25 x 25 agree; {sum(verdicts):,} have an extension")
    for seed, (size, width) in enumerate([(150, 4), (300, 6), (400, 20), (700, 9)], 100):
        for kind, data in ("overlapping", overlapping(size, width, seed)), ("planted 9", planted(size, width, 9, seed)):
            if card := ts.fit(*data):
                print(f"{size} x {width}, {kind}: {len(card.cuts)} cuts, and the peer keeps {reweighted_cuts(*data)}")


if __name__ == "__main__":
    main()
