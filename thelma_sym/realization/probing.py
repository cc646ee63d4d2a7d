"""A search for a trade of two points a side that only evaluates formulas, and so needs no diagram. It may miss one.

Two points of one side are most likely to cross to the other, on exchanging some variables, if both lie on the border.
Border points come from bisection along random paths that leave the side. The paths favour the heavy or the light
variables of the weighted sums in the formula, so that they reach each face of a rule such as a double majority.
"""

from __future__ import annotations

from functools import partial
from math import log

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.evaluation import Columns
from thelma_sym._backend.formula import Formula
from thelma_sym.analysis.trades import crossing, find_exchanges
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction

#: The number of border points of a side, and also of the sets of variables that each pair of them tries to exchange.
_SAMPLES = 64
#: So many border points are each paired with all the others.
_ANCHORS = 8
#: The order of a path follows the weights up to this many times as closely as it follows chance.
_STRONGEST_BIAS = 30.0
#: The search is not tried on more variables than this, at which its arrays take about 300 MB.
_MAX_VARIABLES = 1 << 17
#: An evaluation takes at most about this many bits of points.
_BITS_AT_ONCE = 1 << 25


def probed_trade(true: Formula, false: Formula, names: Names) -> Obstruction | None:
    """A trade of the function that is true and false where these formulas hold, if the search finds one."""
    n, generator = len(names), np.random.default_rng(0)
    if n > _MAX_VARIABLES:
        return None
    seeds, log_weights = _seeds_and_weights(Formula("or", (true, ~false)), names, generator)
    sides = [
        (own, other, _border(own, names, seeds, log_weights, generator))
        for own, other in ((true, false), (false, true))
    ]
    for anchor in range(_ANCHORS):
        densities = (2.0 * n) ** -generator.random((max(8, min(_SAMPLES, _BITS_AT_ONCE // _SAMPLES // n)), 1))
        masks = _numbers(generator.random((len(densities), n)) < np.minimum(densities, 0.5))
        for own, other, border in sides:
            if anchor >= len(border):
                continue
            found, _ = find_exchanges(border[anchor], border, masks, partial(_holds, other, names))
            if found.any():
                partner = int(found.astype(bool).argmax())
                rows = [border[anchor], border[partner]]
                if own is false:
                    rows = [row ^ found[partner] for row in rows]
                first, second, exchanged = (tuple(tables.to_array(row, n).tolist()) for row in (*rows, found[partner]))
                return crossing(first, second, np.flatnonzero(exchanged).tolist(), names)
    return None


def _seeds_and_weights(formula: Formula, names: Names, generator: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Points that are likely to lie on each side, and the scaled logarithms of the weights of the largest sums."""
    position, nodes = {name: i for i, name in enumerate(names)}, formula.nodes()
    is_positive, favoured = {formula: True}, np.ones(len(names), bool)
    for node in reversed(nodes):  # from the root down; where a variable counts both ways, either will do
        weights = node.data[0] if node.op == "linear" else [-1 if node.op == "not" else 1] * len(node.args)
        for weight, argument in zip(weights, node.args):
            is_positive.setdefault(argument, is_positive[node] == (weight >= 0))
        if node.op == "var":
            favoured[position[node.data]] = is_positive[node]
    densities = np.linspace(-0.5, 1.5, 2 * _SAMPLES)[:, None]  # a quarter have no favoured value, and a quarter all
    seeds = (generator.random((len(densities), len(names)), np.float32) < densities) == favoured
    gates = [node for node in nodes if node.op in ("and", "or")]
    forced = seeds[generator.integers(len(seeds), size=min(len(gates), _SAMPLES))]
    for seed, index in zip(forced, generator.permutation(len(gates))):  # each makes a cube true, or a clause false
        for argument in gates[index].args:
            if (inner := argument.args[0] if argument.op == "not" else argument).op == "var":
                seed[position[inner.data]] = (inner is argument) == (gates[index].op == "and")
    sums = sorted((node for node in nodes if node.op == "linear"), key=lambda node: -len(node.args))[:_ANCHORS]
    log_weights = np.zeros((len(sums), len(names)))
    for row, node in zip(log_weights, sums):
        for weight, argument in zip(node.data[0], node.args):
            for name in argument.names()[:1]:
                row[position[name]] = log(abs(weight) or 1)
        row /= row.std() or 1
    return np.concatenate((seeds, forced)), log_weights


def _border(
    side: Formula, names: Names, seeds: np.ndarray, log_weights: np.ndarray, generator: np.random.Generator
) -> np.ndarray:
    """Points of a side that leave it when some one variable changes, as numbers."""
    is_inside, n = _holds(side, names, _numbers(seeds)), len(names)
    if is_inside.all() or not is_inside.any():
        return np.zeros(0, object)
    inside, outside = (generator.choice(seeds[which], _SAMPLES) for which in (is_inside, ~is_inside))
    bias = generator.normal(size=(_SAMPLES, len(log_weights))) * _STRONGEST_BIAS ** generator.random((_SAMPLES, 1))
    keys = bias @ log_weights + generator.normal(size=(_SAMPLES, n))
    steps = keys.argsort(axis=1).argsort(axis=1)  # when each variable takes its value from the outside point
    stays, leaves = np.zeros((_SAMPLES, 1), int), np.full((_SAMPLES, 1), n)
    for _ in range(n.bit_length()):
        middle = (stays + leaves) // 2
        holds = _holds(side, names, _numbers(np.where(steps < middle, outside, inside)))[:, None]
        stays, leaves = np.where(holds, middle, stays), np.where(holds, leaves, middle)
    return _numbers(np.where(steps < stays, outside, inside))


def _numbers(points: np.ndarray) -> np.ndarray:
    """Each row of a matrix of bool as a Python integer, with column 0 as the lowest bit."""
    return np.array([int.from_bytes(row, "little") for row in np.packbits(points, axis=1, bitorder="little")], object)


def _holds(formula: Formula, names: Names, numbers: np.ndarray) -> np.ndarray:
    """The value of a formula at each point of an array of such numbers."""
    octets = b"".join([number.to_bytes(len(names) // 8 + 1, "little") for number in numbers.flat])
    by_octet = np.ascontiguousarray(np.frombuffer(octets, np.uint8).reshape(numbers.size, -1).T)
    by_variable = np.unpackbits(by_octet, axis=0, count=len(names), bitorder="little")
    values = Columns(numbers.size, dict(zip(names, _numbers(by_variable)))).evaluate(formula)
    return tables.to_array(values, numbers.size).view(bool).reshape(numbers.shape)
