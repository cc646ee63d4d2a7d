"""The coefficients of a truth table as a real polynomial, by the butterflies of Yates (1937), in numpy integers."""

from __future__ import annotations

import numpy as np

from thelma_sym._backend import tables
from thelma_sym.errors import LimitExceeded

#: The coefficients of this many inputs take 256 MB.
MAX_INPUTS = 26
#: After k passes no entry exceeds 2**k in size. So these passes need a wider type than the ones before.
_WIDER = {6: np.int16, 14: np.int32}


def real_coefficients(bits: int, n: int, bipolar: bool) -> np.ndarray:
    """The coefficient of each monomial, at the row whose ones are its variables.

    On inputs and outputs 0 and 1 this is the Moebius transform. With ``bipolar`` it is the Walsh-Hadamard transform,
    in which 0 and 1 count as +1 and -1, and each coefficient is multiplied by 2**n.
    """
    values = tables.to_array(bits, 1 << n).view(np.int8)
    if bipolar:
        values = 1 - 2 * values
    # numpy is quick only on long runs of neighbours. So each half of the variables has its turn as the high bits.
    passes = 0
    for count in (n // 2, n - n // 2):
        values = values.reshape(-1, 1 << count).T.copy()
        for i in range(count):
            values = values.astype(_WIDER.get(passes, values.dtype), copy=False)
            low, high = values.reshape(1 << i, 2, -1).swapaxes(0, 1)
            if bipolar:
                low += high
                high *= -2
                high += low
            else:
                high -= low
            passes += 1
    return values.ravel()


def require_inputs(n: int) -> None:
    """Refuse a function with too many coefficients."""
    if n > MAX_INPUTS:
        raise LimitExceeded(f"real coefficients are computed for at most {MAX_INPUTS} inputs, and f has {n}")
