"""The smallest networks, and the proofs of their bounds."""

import random

import numpy as np
from all_threshold import by_integer_program
from harness import Case, shell
from rules import CANADA, UNITED_STATES
from voting.bodies import lisbon, nice

import thelma_sym as ts


def random_tables(n, count):
    rng = random.Random(n)
    return [ts.BooleanFunction.from_int(rng.getrandbits(1 << n), n).table for _ in range(count)]


def hidden_network(n, k):
    rng = random.Random(n)
    rows = [[rng.randint(-20, 20) for _ in range(n)] for _ in range(k)]
    return ts.Network([(w, sum(w) // 2 + int(sum(x * x for x in w) ** 0.5 / 2)) for w in rows])


def case(label, functions, output=None, peer=None):
    def each(call, *args):
        return lambda: [call(f, *args) for f in functions]

    theirs = ("HiGHS on all threshold functions", each(peer)) if peer else ("", None)
    return Case(f"synthesize, {label}", each(ts.synthesize, output), *theirs, calls=len(functions))


def cases():
    for n in (4, 6):
        yield case(f"random, {n} inputs", random_tables(n, 10), peer=by_integer_program)
    yield case("random, 6 inputs, a threshold element on top", random_tables(6, 2), "threshold")
    for n in (7, 8, 12):
        yield case(f"random, {n} inputs", random_tables(n, 1))
    yield case("3 to 6 of 9 inputs", ["".join("01"[3 <= row.bit_count() <= 6] for row in range(512))])
    yield case("the table of an OR of 3 elements, 14 inputs", [hidden_network(14, 3).function.table])
    matrix = np.random.default_rng(0).integers(2, size=(1000, 50))
    values = hidden_network(50, 2).fires(matrix)
    listed = ts.PartialFunction.from_points(matrix[values], matrix[~values])
    yield case("1,000 listed points of an OR of 2 elements, 50 inputs", [listed])
    yield case("parity, 12 inputs", [parity := " ^ ".join(f"x{i}" for i in range(12))])
    yield case("Canada's rule, under AND", [CANADA], "and")
    yield case("the equality of two 12-bit numbers", [" & ".join(f"~(a{i} ^ b{i})" for i in range(12))])
    yield Case("synthesize, the Nice rule, under AND", lambda: ts.synthesize(nice(), "and"))
    yield Case("synthesize, the Lisbon rule, under AND", lambda: ts.synthesize(lisbon(), "and"))
    yield case("the US federal rule, under AND", [UNITED_STATES], "and")
    for label, f in (("random, 6 inputs", *random_tables(6, 1)), ("parity, 12 inputs", parity)):
        yield Case(f"Synthesis.verify, {label}", lambda f=f, found=ts.synthesize(f): found.verify(f))  # noqa: B008
    yield Case("thelma-sym network, random, 6 inputs", shell("network", *random_tables(6, 1)))
