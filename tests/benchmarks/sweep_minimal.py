"""Check the threshold degree of every function of 4 inputs, and least weights against HiGHS on random points."""

import random
import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

import numpy as np
from bench_minimal import textbook
from oracles import random_weights

import thelma_sym as ts


def degrees():
    found = Counter()
    for bits in range(1 << 16):
        f = ts.BooleanFunction.from_int(bits, 4)
        degree = ts.threshold_degree(f)
        assert degree.verify(f), bits
        found[degree.degree] += 1
    assert found == {0: 2, 1: 1880, 2: 55692, 3: 7960, 4: 2}, found
    print("degrees of 4 inputs:", sorted(found.items()))


def sums(trials=150):
    rng = random.Random(0)
    for trial in range(trials):
        n = rng.randint(5, 13)
        points = np.random.default_rng(trial).integers(2, size=(rng.randint(n, 10 * n), n))
        values = ts.ThresholdElement(*random_weights(rng, n)).fires(points)
        f = ts.PartialFunction.from_points(points[values], points[~values])
        element = ts.minimal_element(f)
        assert element.verify(f) and element == ts.minimal_elements(f)[0], trial
        assert sum(map(abs, element.weights)) == round(textbook(points, values, True)), trial
    print(trials, "least sums agree with HiGHS")


if __name__ == "__main__":
    sums()
    degrees()
