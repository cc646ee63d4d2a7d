"""Least weights, their bound, shortest obstructions and the threshold degree."""

import itertools
import random

import highspy
import numpy as np
from harness import Case, shell
from oracles import cube, random_weights
from rules import SECURITY_COUNCIL, total

import thelma_sym as ts


def textbook(points, values, is_integer):
    """HiGHS on one row a point, minimizing the sum of |w|. Its answer is a floating-point one, with no proof."""
    n, sign = points.shape[1], 2.0 * values[:, None] - 1
    matrix = np.hstack((points * sign, points * -sign, -sign, sign))
    model, columns = highspy.Highs(), np.arange(2 * n + 2, dtype=np.int32)
    model.silent()
    model.setOptionValue("mip_rel_gap", 0.0)
    model.addVars(len(columns), np.zeros(len(columns)), np.full(len(columns), np.inf))
    model.changeColsCost(len(columns), columns, np.array([1.0] * (2 * n) + [0, 0]))
    model.changeColsIntegrality(len(columns), columns, np.full(len(columns), is_integer, np.uint8))
    lines, places = (index.astype(np.int32) for index in matrix.nonzero())
    starts = np.searchsorted(lines, np.arange(len(matrix))).astype(np.int32)
    bounds = 1.0 - values, np.full(len(matrix), np.inf)
    model.addRows(len(matrix), *bounds, len(lines), starts, places, matrix[lines, places])
    model.run()
    return model.getObjectiveValue() if model.getModelStatus() == highspy.HighsModelStatus.kOptimal else None


def textbook_degree(points, values):
    columns = []
    for degree in itertools.count(1):
        columns += [points[:, part].all(axis=1) for part in itertools.combinations(range(points.shape[1]), degree)]
        if textbook(np.transpose(columns), values, False) is not None:
            return degree


PEERS = {
    ts.minimal_element: lambda points, values: textbook(points, values, True),
    ts.weight_bound: lambda points, values: textbook(points, values, False),
    ts.threshold_degree: textbook_degree,
}


def on_tables(call, label, n, tables, has_peer=False, **options):
    def theirs():
        points = np.array(cube(n))
        return [PEERS[call](points, np.array([bits >> row & 1 for row in range(1 << n)])) for bits in tables]

    return Case(
        f"{call.__name__}, {label}, {n} inputs",
        lambda: [call(ts.BooleanFunction.from_int(bits, n), **options) for bits in tables],
        *(("HiGHS", theirs) if has_peer else ("", None)),
        len(tables),
    )


def on_points(call, count, n, has_peer=False, sets=1, **options):
    samples = []
    for seed in range(n, n + sets):
        rng = np.random.default_rng(seed)
        points, weights = rng.integers(2, size=(count, n)), rng.integers(-99, 100, n)
        samples.append((points, 2 * points @ weights >= weights.sum()))
    return Case(
        ", ".join([call.__name__, *map(str, options.values()), f"{count:,} points of {n} inputs"]),
        lambda: [call(ts.PartialFunction.from_points(p[values], p[~values]), **options) for p, values in samples],
        *(("HiGHS", lambda: [PEERS[call](*sample) for sample in samples]) if has_peer else ("", None)),
        sets,
    )


def cases():
    rng = random.Random(0)

    def weighted(n, count, largest=None):
        return [ts.ThresholdElement(*random_weights(rng, n, largest)).function.bits for _ in range(count)]

    for n, count in ((6, 20), (10, 5), (16, 5), (20, 2)):
        yield on_tables(ts.minimal_element, "threshold", n, weighted(n, count), n <= 10)
    for n, count in ((10, 100), (12, 50), (16, 10)):
        functions = [ts.BooleanFunction.from_int(bits, n) for bits in weighted(n, count)]
        yield Case(
            f"certify least weights, {n} inputs",
            lambda functions=functions: [ts.certify(f, "minimal") for f in functions],
            "minimal_element",
            lambda functions=functions: [ts.minimal_element(f) for f in functions],
            count,
        )
    yield on_tables(ts.minimal_element, "huge weights", 20, weighted(20, 5, 10**30))
    yield on_tables(ts.minimal_element, "few kinds of variable", 20, weighted(20, 5, 3))
    for objective in ("largest", "threshold"):
        yield on_tables(ts.minimal_element, f"objective={objective!r}", 14, weighted(14, 5), objective=objective)
    yield on_tables(ts.minimal_elements, "threshold", 14, weighted(14, 5))
    for count, n, has_peer in ((40, 8, True), (200, 16, True), (40, 20, True), (50_000, 20, False)):
        yield on_points(ts.minimal_element, count, n, has_peer)
    yield on_points(ts.minimal_element, 20, 100, True, sets=20)
    yield on_points(ts.minimal_element, 40, 40, True)
    yield on_points(ts.minimal_element, 200, 16, objective="largest")
    yield on_points(ts.minimal_elements, 200, 16)
    yield Case("minimal_element, the Security Council", lambda: ts.minimal_element(SECURITY_COUNCIL))
    yield Case("thelma-sym realize --minimal, the Security Council", shell("realize", "--minimal", SECURITY_COUNCIL))
    for n, largest in ((30, 10**9), (60, 100)):
        structure = random_weights(rng, n, largest)
        yield Case(
            f"minimal_element, a rule of {n} voters with weights up to {largest:,}",
            lambda structure=structure: ts.minimal_element(ts.ThresholdElement(*structure).function),
        )
    yield on_tables(ts.weight_bound, "threshold", 12, weighted(12, 3), True)
    yield on_points(ts.weight_bound, 1000, 100, True, sets=3)

    edge = ts.ThresholdElement((14, 18, 24, 26, 27, 30, 31, 36, 37), 82).function
    edge |= ts.BooleanFunction.from_minterms(["100001001", "010010010", "001100100"], 9)
    square = [181, 2045, 1790, 984, 1533, 302, 1261, 1904, 2377, 1418, 95, 1110, 909, 1235, 1854, 1002]
    rows = ts.BooleanFunction.from_minterms([15 << shift for shift in (0, 4, 8, 12)], 16)
    magic = ts.ThresholdElement(square, 5001).function | rows
    yield on_tables(ts.is_asummable, "k = 2, and true", 9, [edge.bits], k=2)
    yield on_tables(ts.shortest_obstruction, "3 points a side", 9, [edge.bits])
    yield on_tables(ts.shortest_obstruction, "a magic square", 16, [magic.bits])

    for n, count in ((4, 50), (5, 30), (6, 20), (7, 10), (8, 6), (9, 4)):
        yield on_tables(ts.threshold_degree, "random", n, [rng.getrandbits(1 << n) for _ in range(count)], True)
    yield on_tables(ts.threshold_degree, "AND of two elements", 13, [int.__and__(*weighted(13, 2))])
    for label, text in (
        ("parity of 200", " ^ ".join(f"x{i}" for i in range(200))),
        ("AND of 3 ORs of 16", " & ".join(f"({total(name, 16)} >= 1)" for name in "abc")),
    ):
        yield Case(f"threshold_degree, {label}", lambda text=text: ts.threshold_degree(text))
