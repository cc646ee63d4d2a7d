"""Points that force numbers far past double precision."""

from oracles import is_proof, ladder

import thelma_sym as ts


def function(values):
    return ts.PartialFunction.from_points(*([p for p in values if values[p] == side] for side in (1, 0)))


def test_weights_past_2_to_the_80():
    element = ts.realize(function(values := ladder(125)))
    assert element and is_proof(element, values) and max(map(abs, element.weights)) > 2**80


def test_multiplicities_past_2_to_the_80():
    values = ladder(125)
    values[(0,) * 124 + (1,)] = 0
    obstruction = ts.realize(function(values))
    assert not obstruction and is_proof(obstruction, values) and obstruction.size > 2**80
