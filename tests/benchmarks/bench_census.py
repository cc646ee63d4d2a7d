"""The census and the look-up."""

import collections
import itertools
import random
import subprocess
import sys

import numpy as np
from harness import Case, shell
from oracles import random_weights

import thelma_sym as ts
from thelma_sym._backend.tables import to_words
from thelma_sym.realization import lookup
from thelma_sym.realization.posing import pose
from thelma_sym.realization.programs.separation import Program
from thelma_sym.realization.solver import solve


def each(call, tables, n):
    return lambda: [call(ts.BooleanFunction.from_int(bits, n)) for bits in tables]


def by_program(f):
    return solve(posed) if isinstance(posed := pose(f), Program) else posed


def drain(make, *args, count=None):
    return lambda: collections.deque(itertools.islice(make(*args), count), 0)


def near_miss(rng, n):
    weights, threshold = random_weights(rng, n)
    other = ts.ThresholdElement([w + rng.randint(-n, n) for w in weights], threshold)
    return ts.ThresholdElement(weights, threshold).function.bits & other.function.bits


def load():
    lookup.catalogue.cache_clear()
    lookup._index.cache_clear()
    ts.realize("0001")


def cases():
    rng = random.Random(0)
    yield Case("load and index the table", load)
    for n in (5, 8):
        kinds = {
            "threshold": [ts.ThresholdElement(*random_weights(rng, n)).function.bits for _ in range(500)],
            "near misses": [near_miss(rng, n) for _ in range(500)],
            "random": [rng.getrandbits(1 << n) for _ in range(500)],
        }
        for kind, tables in kinds.items():
            label = f"{n} inputs, {kind}"
            yield Case(f"realize, {label}", each(ts.realize, tables, n), "no look-up", each(by_program, tables, n), 500)
            words = np.tile([to_words(bits, n) for bits in tables], (60, 1))
            yield Case(
                f"is_threshold_many, {label}",
                lambda words=words, n=n: ts.is_threshold_many(words, n),
                "is_threshold",
                each(ts.is_threshold, tables * 60, n),
                len(words),
            )
    for kind in ("all", "regular"):
        yield Case(f"count, 8 inputs, {kind}", lambda kind=kind: ts.count_threshold_functions(8, kind))
    for n in (7, 8):
        yield Case(f"count, {n} inputs, enumerated", lambda n=n: ts.count_threshold_functions(n, method="enumerate"))
    yield Case("threshold_classes(8), all", drain(ts.threshold_classes, 8))
    yield Case("threshold_functions(5), all", drain(ts.threshold_functions, 5))
    yield Case("regular_functions(7), all", drain(ts.regular_functions, 7))
    for n in (8, 14, 20):
        f = ts.ThresholdElement(*random_weights(rng, n)).function
        parameters = ts.chow_parameters(f)
        yield Case(f"canonical_form, {n} inputs", each(ts.canonical_form, [f.bits], n))
        yield Case(f"from_chow_parameters, {n} inputs", lambda b=parameters: ts.from_chow_parameters(b))
        yield Case(f"is_characteristic_vector, {n} inputs", lambda b=parameters: ts.is_characteristic_vector(b))
    yield Case("thelma-sym count 8", shell("count", 8))
    yield Case(
        "thelma-sym realize, 3 inputs",
        shell("realize", "a & (b | c)"),
        "import sympy",
        lambda: subprocess.run([sys.executable, "-c", "import sympy"], check=True),
    )
