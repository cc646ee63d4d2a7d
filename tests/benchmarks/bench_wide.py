"""Functions too wide for a table."""

from itertools import islice

from harness import Case
from rules import CANADA, SECURITY_COUNCIL, UNITED_STATES, hidden, majority

import thelma_sym as ts


def fresh(n, largest, seed=0):
    """A job's argument, made anew for each run."""
    element = majority(n, largest, seed)
    return lambda: ts.ThresholdElement(element.weights, element.threshold)


def proved(f):
    assert ts.realize(f).verify(f)


def weights(n):
    one, other = fresh(n, 100), majority(n, 100)
    blurred = ts.ThresholdElement([2 * n * w + i % 2 for i, w in enumerate(other.weights)], 2 * n * other.threshold)
    yield Case(f"`equivalent`, {n:,} weights up to 100, the same function", lambda: ts.equivalent(one(), blurred))
    yield Case(
        f"`distinguishing_point`, {n:,} weights up to 100", lambda: ts.distinguishing_point(one(), majority(n, 100, 1))
    )
    yield Case(f"`chow_parameters`, {n:,} weights up to 100", lambda: ts.chow_parameters(one()))


def cases():
    for name, text in (("Security Council", SECURITY_COUNCIL), ("Canada", CANADA), ("United States", UNITED_STATES)):
        yield Case(f"`realize` and `verify`, {name}", lambda text=text: proved(ts.BooleanFunction.from_expr(text)))
    for n, largest in ((40, 100), (60, 100), (60, 1000), (200, 20)):
        label = f"`realize` and `verify`, {n} hidden weights up to {largest:,}"
        yield Case(label, lambda n=n, largest=largest: proved(hidden(majority(n, largest))))
    yield Case("`strength_order`, 60 hidden weights up to 1,000", lambda: ts.strength_order(hidden(majority(60, 1000))))
    yield Case("`realize`, 100 weights of 30 digits", lambda: ts.realize(majority(100, 10**30)))
    yield Case(
        "1,000 `minimal_true_points`, 1,000 weights up to 100",
        lambda: list(islice(ts.minimal_true_points(majority(1000, 100)), 1000)),
    )
    for n in (100, 1000):
        yield from weights(n)
