"""Short scorecards and explanations. compare_scorecards.py has the comparison with FasterRisk."""

import numpy as np
from harness import Case

import thelma_sym as ts


def noisy(size, width):
    """Normal measurements, with classes from a logistic model of five of them."""
    generator = np.random.default_rng(size)
    rows = generator.normal(size=(size, width))
    return rows, generator.logistic(size=size) < rows[:, :5] @ [2, -1.5, 1, 1, -0.5]


def cases():
    for size, width in (500, 10), (10_000, 50), (100_000, 50), (1_000_000, 10):
        data = noisy(size, width)
        yield Case(f"fit with 5 terms, {size:,} rows of {width} columns", lambda data=data: ts.fit(*data, max_terms=5))
    data = noisy(10_000, 50)
    yield Case("fit with 50 terms, 10,000 rows of 50 columns", lambda: ts.fit(*data, max_terms=50))
    generator = np.random.default_rng(0)
    element, point = ts.ThresholdElement.random(1000, -1000, 1000), generator.integers(2, size=1000).tolist()
    axes = [ts.Axis(f"c{j}", [0.25, 0.5]) for j in range(1000)]
    card, row = ts.Scorecard(axes, generator.integers(-5, 6, (1000, 3)), 0), generator.random(1000).tolist()
    for explain in ts.sufficient_reason, ts.counterfactual:
        yield Case(f"{explain.__name__}, an element of 1,000 inputs", lambda explain=explain: explain(element, point))
        yield Case(f"{explain.__name__}, a card of 1,000 columns", lambda explain=explain: explain(card, row))
