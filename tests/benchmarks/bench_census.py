"""The census."""

import collections
import itertools
import random

import numpy as np
from harness import Case, shell
from oracles import random_weights

import thelma_sym as ts
from thelma_sym._backend.tables import to_words


def each(call, tables, n):
    return lambda: [call(ts.BooleanFunction.from_int(bits, n)) for bits in tables]


def drain(make, *args, count=None):
    return lambda: collections.deque(itertools.islice(make(*args), count), 0)


def near_miss(rng, n):
    weights, threshold = random_weights(rng, n)
    other = ts.ThresholdElement([w + rng.randint(-n, n) for w in weights], threshold)
    return ts.ThresholdElement(weights, threshold).function.bits & other.function.bits


def cases():
    rng = random.Random(0)
    for n in (5, 8):
        tables = [near_miss(rng, n) for _ in range(500)] * 60
        words = np.array([to_words(bits, n) for bits in tables])
        yield Case(
            f"is_threshold_many, for each nearly threshold table of {n} inputs",
            lambda words=words, n=n: ts.is_threshold_many(words, n),
            "our is_threshold",
            each(ts.is_threshold, tables, n),
            len(words),
        )
    yield Case("Count the functions of 8 inputs from the table", lambda: ts.count_threshold_functions(8))
    yield Case("Count them by enumeration", lambda: ts.count_threshold_functions(8, method="enumerate"))
    yield Case("Enumerate one of the 1,024 parts for 9 inputs", lambda: ts.census.census_part(9, 500))
    yield Case("List the 2,730,166 classes of 8 inputs", drain(ts.threshold_classes, 8))
    parameters = ts.chow_parameters(ts.ThresholdElement(*random_weights(rng, 20)))
    yield Case("from_chow_parameters, 20 inputs", lambda: ts.from_chow_parameters(parameters))
    yield Case("thelma-sym count 8", shell("count", 8))
