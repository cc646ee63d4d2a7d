"""A search for a trade of two points a side that only evaluates formulas, and so needs no diagram. It may miss one.

Two points of one side are most likely to cross to the other, on exchanging some variables, if both lie on the border.
Border points come from bisection along random paths that leave the side. The paths favour the heavy or the light
variables of the weighted sums in the formula, so that they reach each face of a rule such as a double majority.
"""

from __future__ import annotations

from math import log

import numpy as np

from thelma_sym._backend.formula import Formula
from thelma_sym.analysis.trades import crossing
from thelma_sym.core import BooleanFunction, Function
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


def probed_trade(f: Function) -> Obstruction | None:
    """A trade of f, if the search finds one."""
    (true, false), n, generator = f.sides, f.arity, np.random.default_rng(0)
    if n > _MAX_VARIABLES:
        return None
    seeds, log_weights = _seeds_and_weights(Formula("or", (true.formula, ~false.formula)), f.names, generator)
    borders = [_border(side, seeds, log_weights, generator) for side in (true, false)]
    mask_count = max(8, min(_SAMPLES, _BITS_AT_ONCE // _SAMPLES // n))
    for anchor in range(_ANCHORS):
        # The sets to exchange run from single variables to half of them, evenly on a logarithmic scale.
        densities = (2.0 * n) ** -generator.random((mask_count, 1))
        masks = generator.random((mask_count, n)) < np.minimum(densities, 0.5)
        for border, other_side in zip(borders, (false, true)):
            if not len(border):
                continue
            changes = (masks[:, None] & (border ^ border[anchor])).reshape(-1, n)
            ones, others = border[anchor] ^ changes, np.tile(border, (len(masks), 1)) ^ changes
            for i in np.flatnonzero(other_side.values_at(ones) & other_side.values_at(others)):
                pair = np.array((ones[i], others[i]))
                if other_side is false:  # the true points are those before the exchange
                    pair ^= changes[i]
                first, second = map(tuple, pair.astype(int).tolist())
                return crossing(first, second, np.flatnonzero(changes[i]).tolist(), f.names)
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
    side: BooleanFunction, seeds: np.ndarray, log_weights: np.ndarray, generator: np.random.Generator
) -> np.ndarray:
    """Points of a side that leave it when some one variable changes."""
    is_inside, n = side.values_at(seeds), side.arity
    if is_inside.all() or not is_inside.any():
        return seeds[:0]
    inside, outside = (generator.choice(seeds[which], _SAMPLES) for which in (is_inside, ~is_inside))
    bias = generator.normal(size=(_SAMPLES, len(log_weights))) * _STRONGEST_BIAS ** generator.random((_SAMPLES, 1))
    keys = bias @ log_weights + generator.normal(size=(_SAMPLES, n))
    steps = keys.argsort(axis=1).argsort(axis=1)  # when each variable takes its value from the outside point
    stays, leaves = np.zeros((_SAMPLES, 1), int), np.full((_SAMPLES, 1), n)
    for _ in range(n.bit_length()):
        middle = (stays + leaves) // 2
        holds = side.values_at(np.where(steps < middle, outside, inside))[:, None]
        stays, leaves = np.where(holds, middle, stays), np.where(holds, leaves, middle)
    return np.where(steps < stays, outside, inside)
