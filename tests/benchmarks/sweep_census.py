"""The long checks of the census: all 2**32 tables of 5 inputs, the whole table remade, every class of 8 inputs.

``--only ten`` estimates the census of 10 inputs from a sample of its branches.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext

import numpy as np

import thelma_sym as ts
from thelma_sym.census.counting import counts_of
from thelma_sym.census.enumeration import tree
from thelma_sym.census.table import remade
from thelma_sym.realization.lookup import catalogue

STEP = 1 << 24


def all_tables(pool):
    blocks = (np.arange(start, start + STEP, dtype=np.uint64) for start in range(0, 1 << 32, STEP))
    found = [block[ts.is_threshold_many(block, 5, executor=pool, progress=False)].tolist() for block in blocks]
    tables = [bits for block in found for bits in block]
    assert tables == sorted(element.function.bits for element in ts.threshold_functions(5))
    assert len(tables) == 94_572
    return f"{len(tables):,} of the 2**32 tables are threshold"


def table(pool):
    made, shipped = remade(8), catalogue()
    assert all(np.array_equal(getattr(made, part), getattr(shipped, part)) for part in made.__slots__)
    return f"{len(made.least):,} vectors remade as shipped"


def classes(pool):
    count = 0
    for element in ts.threshold_classes(8):
        assert ts.realize(element.function) == element
        count += 1
    assert count == 2_730_166
    return f"{count:,} classes of 8 inputs looked up"


def ten(pool):
    """Sampling in two stages: some of the top branches, and of each a share of the branches below it."""
    search, rng = tree(10), np.random.default_rng(0)
    top = search.split(search.root, 1 << 15)
    samples = []
    for branch in rng.choice(top.size, 400, replace=False):
        below = search.split(top.select(np.array([branch])), 2048)
        chosen = rng.choice(below.size, min(below.size, 16), replace=False)
        start = time.process_time()
        counts = counts_of(search.classes(below.select(chosen))[1])
        found = counts["all"], counts["np"], counts["self-dual"], (time.process_time() - start) / 3600
        samples.append(np.array(found, float) * top.size * below.size / len(chosen))
    means, errors = np.mean(samples, axis=0), np.std(samples, axis=0, ddof=1) / len(samples) ** 0.5
    labels = "functions", "classes", "characteristic vectors", "core-hours"
    return "10 inputs, estimated: " + ", ".join(f"{m:.2g} ± {e:.1g} {k}" for m, e, k in zip(means, errors, labels))


def main():
    checks = {"all-tables": all_tables, "table": table, "classes": classes, "ten": ten}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=checks)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) if args.jobs else nullcontext() as pool:
        for name in [args.only] if args.only else checks:
            start, cpu = time.perf_counter(), time.process_time()
            report = checks[name](pool)
            print(
                f"{report}: {time.perf_counter() - start:.0f} s, {time.process_time() - cpu:.0f} s of CPU here",
                flush=True,
            )


if __name__ == "__main__":
    main()
