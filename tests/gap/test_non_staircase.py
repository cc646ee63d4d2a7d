"""The anchors that are tried on a large kernel, against all of them."""

import random

import thelma_sym as ts
from thelma_sym import gap
from thelma_sym.gap import non_staircase


def test_sifting_the_anchors_keeps_every_right_answer_of_thelma(monkeypatch):
    rng, from_routes = random.Random(1), 0
    for _ in range(300):
        weights = [rng.randint(-6, 6) for _ in range(rng.randint(5, 8))]
        f = ts.ThresholdElement(weights, sum(w for w in weights if w > 0) - rng.randint(3, 8)).function
        monkeypatch.setattr(non_staircase, "ALL_ANCHORS", 1 << 10)
        element = gap.BooleanFunctionBySTE(f).to_library()
        if element != ts.realize_by_tolerance(f):
            from_routes += 1
            monkeypatch.setattr(non_staircase, "ALL_ANCHORS", 0)
            assert gap.BooleanFunctionBySTE(f).to_library() == element
    assert from_routes > 20
