"""Data: scorecards, binarization and box grids.

The peer for fit is the usual recipe on scipy's HiGHS: an L1 program over all candidate cuts, reweighted and pruned.
It keeps more cuts and proves nothing; sweep_data.py compares the numbers of cuts.
"""

import tempfile
import warnings
from pathlib import Path

import numpy as np
from harness import Case, shell

import thelma_sym as ts


def planted(size, width, count, seed):
    """Rows of four decimals whose classes a scorecard with ``count`` cuts gives."""
    generator = np.random.default_rng(seed)
    rows = generator.random((size, width)).round(4)
    cuts = ((generator.integers(width), generator.uniform(0.15, 0.85)) for _ in range(count))
    total = sum(generator.choice([-3, -2, -1, 1, 2, 3]) * (rows[:, j] > cut) for j, cut in cuts)
    return rows, total > np.median(total)


def overlapping(size, width, seed):
    """Two overlapping clouds of measurements with one decimal."""
    generator = np.random.default_rng(seed)
    labels = generator.random(size) < 0.4
    return (generator.normal(size=(size, width)) + labels[:, None] * 3.2 / width**0.5).round(1), labels


def categories(size, width, seed, noise=0.0):
    generator = np.random.default_rng(seed)
    codes = generator.integers(5, size=(size, width))
    labels = (codes[:, :6] == 0) @ [3, 2, 2, 1, 1, 1] >= 3
    return np.array(list("abcde"))[codes].tolist(), labels ^ (generator.random(size) < noise)


def reweighted_cuts(rows, labels):
    """The number of cuts that the peer keeps."""
    from scipy.optimize import linprog

    columns = []
    for column in np.asarray(rows).T:
        values, ranks = np.unique(column, return_inverse=True)
        kinds = (np.bincount(ranks, labels) > 0) + 2 * (np.bincount(ranks, ~labels) > 0)
        columns += [column >= value for value in values[1:][(kinds[1:] | kinds[:-1]) == 3]]
    sign = np.where(labels, -1.0, 1.0)[:, None]
    matrix = np.array(columns).T * sign

    def weights(kept, cost):
        program = np.hstack((matrix[:, kept], -matrix[:, kept], sign, -sign))
        x = linprog(np.r_[cost, cost, 0, 0], program, -np.ones(len(sign))).x
        return None if x is None else abs(x[: len(kept)] - x[len(kept) : -2])

    kept, cost = np.arange(len(columns)), np.ones(len(columns))
    for _ in range(5):
        cost = 1 / ((found := weights(kept, cost)) + 0.1)
    for term in (kept := kept[np.argsort(found)][np.sort(found) > 1e-7]):
        if len(kept) > 1 and weights(rest := kept[kept != term], np.ones(len(rest))) is not None:
            kept = rest
    return len(kept)


def grids(n):
    generator = np.random.default_rng(n)
    blocks = np.array([[1, -1, 0], [0, 1, -1], [-1, 0, 1]])[np.ix_(*generator.integers(3, size=(2, n)))]
    ordered = np.where(generator.random((n, 1)) > generator.random(n), 1, -1)
    yield "full, with weights", ordered
    yield "1% full, with weights", ordered * (generator.random((n, n)) < 0.01)
    yield "random", generator.choice([1, -1], (n, n))
    yield "no cross, a cycle of 6", blocks
    yield f"one cycle of {2 * n}", np.eye(n, dtype=int) - np.roll(np.eye(n, dtype=int), 1, 1)


def cases():
    warnings.filterwarnings("ignore", ".*may be noisy")
    for label, (rows, labels) in {
        "150 x 4, overlapping": overlapping(150, 4, 1),
        "700 x 9, overlapping": overlapping(700, 9, 2),
        "400 x 10, 12 cuts planted": planted(400, 10, 12, 3),
    }.items():
        peer = "reweighted L1 on scipy", lambda a=rows, b=labels: reweighted_cuts(a, b)
        yield Case(f"fit, {label}", lambda a=rows, b=labels: ts.fit(a, b))
        yield Case(f"fit, effort=0, {label}", lambda a=rows, b=labels: ts.fit(a, b, effort=0), *peer)
    rows, labels = planted(100_000, 10, 12, 3)
    card, few = ts.fit(rows, labels, effort=0), slice(10_000)
    yield Case("fit, 10,000 x 10, 12 cuts planted", lambda: ts.fit(rows[few], labels[few]))
    yield Case("fit, 100,000 x 10, 12 cuts planted", lambda: ts.fit(rows, labels))
    yield Case("predict, 100,000 x 10", lambda: card.predict(rows))
    yield Case("predict, one row", lambda: card(rows[0]))
    yield Case("binarize, 10,000 x 10, all candidates", lambda: ts.binarize(rows[few], labels[few]))
    yield Case("binarize and function, 100,000 x 10", lambda: ts.binarize(rows, labels, card.cuts).function())
    yield Case("scorecard to JSON and back", lambda: ts.from_json(ts.to_json(card)))
    for size in 8000, 80_000:
        yield Case(f"fit, {size:,} x 22 categories", lambda data=categories(size, 22, 4): ts.fit(*data))  # noqa: B008
    noisy = categories(600, 9, 5, 0.02)
    yield Case("fit, 600 x 9 categories, forbidden", lambda: ts.fit(*noisy))
    yield Case("fit, 600 x 9 categories, set aside", lambda: ts.fit(*noisy, set_aside=True))
    slips = categories(20_000, 12, 6, 0.02)
    yield Case("fit, 20,000 x 12 categories, set aside", lambda: ts.fit(*slips, set_aside=True))
    noise = np.random.default_rng(7).integers(200, size=(4000, 6))
    yield Case("fit, 4,000 x 5, noise on 1,000 values, forbidden", lambda: ts.fit(noise[:, 1:], noise[:, 0] % 2))
    small = ts.BoxGrid.from_table(["+-.", ".+-", "-.+"])
    yield Case("decide, 3 x 3 grid", small.decide, "realize", lambda: ts.realize(small.function))
    for label, table in grids(1000):
        sides = [list(map(tuple, np.argwhere(table == sign).tolist())) for sign in (1, -1)]
        yield Case(f"BoxGrid and decide, 1,000 x 1,000, {label}", lambda sides=sides: ts.BoxGrid(*sides).decide())
        if "%" in label:
            yield Case(f"span, 1,000 x 1,000, {label}", ts.BoxGrid(*sides).span)
            yield Case(f"forbidden_crosses, 1,000 x 1,000, {label}", ts.BoxGrid(*sides).forbidden_crosses)
    with tempfile.TemporaryDirectory() as folder:
        data, saved = Path(folder, "data.csv"), Path(folder, "card.json")
        for size in 150, 100_000:
            np.savetxt(data, np.c_[rows, labels][:size], "%g", ",", header="a,b,c,d,e,f,g,h,i,j,class", comments="")
            yield Case(f"thelma-sym fit, {size:,} x 10", shell("fit", data, "-o", saved))
            ts.save(ts.fit(rows[:150], labels[:150], columns=list("abcdefghij"), effort=0), saved)
            yield Case(f"thelma-sym predict, {size:,} x 10", shell("predict", saved, data))
