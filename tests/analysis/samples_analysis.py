"""Values for the checks that every public class must pass."""

import thelma_sym as ts

VALUES = [ts.shift_extremal_points("a & (b | ~c)")]
