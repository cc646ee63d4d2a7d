"""Values for the checks that every public class must pass."""

import thelma_sym as ts

_RULE = ts.ThresholdElement((7, 6, 6, 4, 4, 4, 3, 2), 12)
VALUES = [
    ts.certify("a & (b | ~c)", "minimal"),
    ts.certify(_RULE, "minimal", "largest", symmetric=True).proof,
    ts.certify("a ^ b", "shortest"),
    ts.certify("a ^ b ^ c", "degree"),
    ts.certify("a ^ b", "or"),
]
