import pytest

import thelma_sym as ts

NAMES = [f"x{i}" for i in range(1, 10_002)]


@pytest.mark.parametrize(
    ("text", "is_threshold"),
    [
        (" + ".join(NAMES), False),
        (" + ".join(NAMES) + " == 7", False),
        (" & ".join(f"({x} | y{x})" for x in NAMES[:5001]), False),
        (" + ".join(f"{i}*{x}" for i, x in enumerate(NAMES)) + " < 7", True),
        (" -> ".join(NAMES), True),
    ],
    ids=["parity", "equation", "clauses", "inequality", "implication"],
)
def test_a_formula_too_wide_for_a_diagram(text, is_threshold):
    verdict = ts.realize(f := ts.as_function(text))
    assert bool(verdict) == is_threshold
    assert verdict.verify(f)
    for point in ([0] * f.arity, [1] * f.arity, [1] * (f.arity - 1) + [0]) * is_threshold:
        assert verdict(point) == f(point)


def test_no_verdict_is_guessed():
    with pytest.raises(ts.LimitExceeded, match="diagram"):
        ts.realize(" | ".join(NAMES) + " | a & b | c & d")
