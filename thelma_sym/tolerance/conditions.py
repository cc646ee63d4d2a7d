"""Three conditions that the kernel of every threshold function meets.

That on opposite points is from Geche, Polivko and Robotishin (1983), and the others are from Geche, Mulesa and Buchok
(2017). They are stated on the reduced kernels, but not tested on them: that would be quadratic in the kernel.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend import tables
from thelma_sym.analysis.unateness import is_unate
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.inputs import native
from thelma_sym.core.partial import PartialFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.tolerance.kernels import Kernel, kernel_value

#: Up to so many inputs, distances are found on the table. Past that they are found on at most so many listed points.
_TABLE_INPUTS, _MAX_POINTS = 24, 1 << 20


def kernel_has_opposites(f: FunctionLike | Kernel) -> bool:
    """Whether the kernel holds a point and its complement. If so, the total function is not threshold.

    Takes a function or a :class:`Kernel`.

    >>> kernel_has_opposites("a ^ b"), kernel_has_opposites("a & b")
    (True, False)
    """
    kernel = kernel_indicator(f)
    return (kernel & kernel.negate_inputs()).count() > 0


def kernel_is_closed(f: FunctionLike | Kernel) -> bool:
    """Whether some reduced kernel is closed downwards. If none is, the total function is not threshold.

    That is so just when the kernel is unate. Takes a function or a :class:`Kernel`.

    >>> kernel_is_closed("a & (b | c)"), kernel_is_closed("a & (b ^ c)")
    (True, False)
    """
    return is_unate(kernel_indicator(f))


def kernel_is_large_enough(f: FunctionLike | Kernel) -> bool:
    """Whether the kernel has 2**k points or more, where k is the least, over the reduced kernels, of the most ones.

    If not, the total function is not threshold. Takes a function or a :class:`Kernel`.

    >>> kernel_is_large_enough("a & (b | c)"), kernel_is_large_enough("a ^ b")
    (True, False)
    """
    kernel = kernel_indicator(f)
    n, size = kernel.arity, kernel.count()
    if not size:
        return True
    radius = size.bit_length() - 1
    if n > _TABLE_INPUTS:
        if size > _MAX_POINTS:
            raise LimitExceeded(
                f"past {_TABLE_INPUTS} inputs this takes kernels of up to {_MAX_POINTS:,} points; use realize"
            )
        return _has_centre(np.packbits(np.array(list(kernel.points()), np.uint8), axis=1), radius)
    # A point is too far from some point of the kernel just when its complement is near that one.
    near = kernel.bits if radius < n else 0
    for _ in range(n - radius - 1):
        before = near
        for i in range(n):
            near |= tables.flip(before, n, i)
    return bool(kernel.negate_inputs().bits & ~near)


def kernel_indicator(f: FunctionLike | Kernel) -> BooleanFunction:
    """The function that is true on just the kernel."""
    if isinstance(f := native(f), Kernel):
        return PartialFunction.from_points(f.points, ()).completed(0)
    f = as_function(f)
    return f.sides[1 - kernel_value(f)]


def _has_centre(packed: np.ndarray, radius: int) -> bool:
    """Whether some point has all the others within ``radius``. What is too far from one candidate rules out many."""
    candidates = packed
    while len(candidates):
        distances = np.bitwise_count(packed ^ candidates[0]).sum(axis=1)
        if distances.max() <= radius:
            return True
        candidates = candidates[np.bitwise_count(candidates ^ packed[distances.argmax()]).sum(axis=1) <= radius]
    return False
