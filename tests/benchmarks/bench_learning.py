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
    for kind, vector in (("threshold", table(12, positive=True)), ("random", noise), ("partial", holes)):
        yield against_plain(f"perceptron, 12 inputs, {kind}, 4 passes", vector, "perceptron", 4)
        yield against_plain(f"batch perceptron, 12 inputs, {kind}, 4 passes", vector, "perceptron", 4, batch=True)
        yield against_plain(f"winnow, 12 inputs, {kind}, 5 passes", vector, "winnow", 5)
        yield against_plain(f"winnow eliminating, 12 inputs, {kind}", vector, "winnow", 5, demotion="eliminate")
        yield against_plain(f"hebb, 12 inputs, {kind}", vector, "hebb", 1)
        yield against_plain(f"dertouzos, 12 inputs, {kind}, 3 rounds", vector, "dertouzos", 3)
    yield against_plain("perceptron, 12 inputs, weights of 80 bits", table(12), "perceptron", 4, **big)
    small, medium, large = "0000011101111111", table(12), table(18)
    for rule in (ts.perceptron, ts.winnow, ts.hebb, ts.dertouzos):
        yield Case(f"{rule.__name__}, AND", lambda rule=rule: rule("0001"))
    yield Case("perceptron to the end, 12 inputs", lambda: ts.perceptron(medium))
    yield Case("perceptron to the end, 18 inputs", lambda: ts.perceptron(large))
    yield Case("dertouzos to the end, 18 inputs", lambda: ts.dertouzos(large))
    history = ts.perceptron(medium).history
    yield Case("history, each update", lambda: deque(history, 0), calls=len(history))
    yield Case("history as HTML, 12 inputs", history._repr_html_)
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
    points = ts.PartialFunction.from_points(*listed(300, 20))
    for label, f in (
        ("4 inputs", small),
        ("12 inputs", medium),
        ("16 inputs", table(16)),
        ("300 points of 20", points),
    ):
        yield Case(f"irredundant inequalities, {label}", lambda f=f: ts.inequalities(f, irredundant=True))
        yield Case(f"weight_range, {label}", lambda f=f: ts.weight_range(f, "w1", {"w2": ts.realize(f).weights[1]}))
        for function in (ts.margin, ts.widest_element, ts.novikoff_bound):
            yield Case(f"{function.__name__}, {label}", lambda f=f, function=function: function(f))
    monotone = table(12, positive=True)
    yield Case("littlestone_bound, 12 inputs", lambda: ts.littlestone_bound(monotone, factor="1.001"))
    yield Case("thelma-sym train, AND", shell("train", "a & b"))
    yield Case("thelma-sym train --history, 12 inputs", shell("train", medium, "--history"))
