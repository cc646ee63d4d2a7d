"""Training rules and inequalities."""

import random
from collections import deque

import numpy as np
import plain_rules
from harness import Case, shell
from oracles import defined, random_weights, truth_vector

import thelma_sym as ts

PLAIN = "a loop over Fractions"


def table(n, positive=False):
    weights, threshold = random_weights(random.Random(n), n)
    return (
        truth_vector(list(map(abs, weights)), sum(map(abs, weights)) // 2)
        if positive
        else truth_vector(weights, threshold)
    )


def listed(size, n):
    """Separable points, as two matrices."""
    rng = np.random.default_rng(n)
    points, weights = rng.integers(2, size=(size, n)), rng.integers(1, 20, n)
    values = points @ weights >= weights.sum() // 2
    return points[values], points[~values]


def against_plain(label, vector, rule, passes, **options):
    """A rule beside the plain loop, which makes as many passes."""
    budget = {"hebb": {}, "dertouzos": {"max_rounds": passes}}.get(rule, {"max_passes": passes})
    values, made = defined(vector), [getattr(ts, rule)(vector, **budget, **options).passes] if budget else []
    return Case(
        label,
        lambda: getattr(ts, rule)(vector, **budget, **options),
        PLAIN,
        lambda: deque(getattr(plain_rules, rule)(values, *made, **options), 0),
    )


def cases():
    noise, big = "".join(random.Random(0).choices("01", k=4096)), {"start": ([2**80] * 12, 0), "rate": 2**75 + 1}
    holes = "".join(value if row % 3 else "x" for row, value in enumerate(table(12)))
    positive = table(12, positive=True)
    for kind, vector in (("threshold", positive), ("random", noise), ("partial", holes)):
        yield against_plain(f"perceptron, 12 inputs, {kind}, 4 passes", vector, "perceptron", 4)
        yield against_plain(f"winnow, 12 inputs, {kind}, 5 passes", vector, "winnow", 5)
    yield against_plain("batch perceptron, 12 inputs, 4 passes", positive, "perceptron", 4, batch=True)
    yield against_plain("winnow eliminating, 12 inputs", positive, "winnow", 5, demotion="eliminate")
    yield against_plain("hebb, 12 inputs", positive, "hebb", 1)
    yield against_plain("dertouzos, 12 inputs, partial, 3 rounds", holes, "dertouzos", 3)
    yield against_plain("perceptron, 12 inputs, weights of 80 bits", table(12), "perceptron", 4, **big)
    small, medium, large = "0000011101111111", table(12), table(18)
    rules = ts.perceptron, ts.winnow, ts.hebb, ts.dertouzos
    yield Case("each rule, AND", lambda: [rule("0001") for rule in rules], calls=len(rules))
    yield Case("perceptron to the end, 18 inputs", lambda: ts.perceptron(large))
    yield Case("dertouzos to the end, 18 inputs", lambda: ts.dertouzos(large))
    history = ts.perceptron(medium).history
    yield Case("history, each update", lambda: deque(history, 0), calls=len(history))
    for size, n in ((10_000, 30), (5000, 1000)):
        f = ts.PartialFunction.from_points(*listed(size, n))
        for rule in (ts.perceptron, ts.winnow):
            yield Case(
                f"{rule.__name__}, {size} points of {n}, 10 passes", lambda f=f, rule=rule: rule(f, max_passes=10)
            )
    patterns = np.random.default_rng(0).integers(2, size=(40, 500))
    yield Case(
        "pattern_associator, 40 patterns, 400 to 100",
        lambda: ts.pattern_associator(patterns[:, 100:], patterns[:, :100]),
    )
    yield Case("inequalities, 12 inputs, all made", lambda: list(ts.inequalities(medium)))
    yield Case("contradiction, 12 inputs", lambda: str(ts.contradiction(noise)))
    yield Case("wrong_rows, 18 inputs", lambda: len(ts.wrong_rows(large, ([1] * 18, 9))))
    narrow, wide = (ts.PartialFunction.from_points(*listed(*shape)) for shape in ((300, 20), (1000, 120)))
    tables = ("4 inputs", small), ("20 inputs", ts.as_function(table(20)))
    for label, f in (*tables, ("300 points of 20", narrow)):
        yield Case(f"irredundant inequalities, {label}", lambda f=f: ts.inequalities(f, irredundant=True))
    for label, f in (*tables, ("1000 points of 120", wide)):
        given = {"T": ts.realize(f).threshold}
        yield Case(f"weight_range, {label}", lambda f=f, given=given: ts.weight_range(f, "w1", given))
        yield Case(f"margin, {label}", lambda f=f: ts.margin(f))
    for function in (ts.widest_element, ts.novikoff_bound):
        yield Case(f"{function.__name__}, 1000 points of 120", lambda function=function: function(wide))
    yield Case("littlestone_bound, 1000 points of 120", lambda: ts.littlestone_bound(wide, factor="1.001"))
    yield Case("thelma-sym train, AND", shell("train", "a & b"))
    yield Case("thelma-sym train --history, 12 inputs", shell("train", medium, "--history"))
