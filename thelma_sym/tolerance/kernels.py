"""The kernel of a function, the smaller of its true and its false set, and three necessary conditions on it.

Kernels are from Aizenberg, Bovdi, Gergo and Geche (1980), the condition on opposite points from Geche, Polivko and
Robotishin (1983), and the other two from Geche, Mulesa and Buchok (2017). Those are stated on the reduced kernels, but
not tested on them: that would be quadratic in the kernel.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.points import to_tuples
from thelma_sym._backend.tables import Point, require_listed
from thelma_sym.analysis import is_unate
from thelma_sym.core import BooleanFunction, Function, FunctionLike, PartialFunction, as_function
from thelma_sym.core.display import MAX_REPR, in_dollars, latex_digits, shortened
from thelma_sym.core.inputs import native, point_matrix
from thelma_sym.errors import LimitExceeded

#: Up to so many inputs, distances are found on the table. Past that they are found on at most so many listed points.
_TABLE_INPUTS, _MAX_POINTS = 24, 1 << 20


class Kernel(NamedTuple):
    """Points in row order, and the value that the function has on them."""

    points: tuple[Point, ...]
    value: int

    def __repr__(self) -> str:
        text = f"Kernel(points={self.points[:MAX_REPR]!r}, value={self.value})"
        return text if len(text) < MAX_REPR else f"<Kernel of {len(self.points)} points of value {self.value}>"

    def _latex(self, printer: object = None) -> str:
        shown = shortened(range(len(self.points)), -1, 16)
        texts = (latex_digits("".join(map(str, self.points[i]))) if i >= 0 else r"\ldots" for i in shown)
        return rf"f^{{-1}}({self.value}) = \left\{{{', '.join(texts)}\right\}}"

    def _pretty(self, printer: Any) -> Any:
        return printer.emptyPrinter(repr(self))

    def _repr_latex_(self) -> str:
        return in_dollars(self._latex())


def kernel_value(f: Function) -> int:
    """The value that f has on its kernel."""
    return int(f.count(1) <= f.count(0))


def kernel_of(f: FunctionLike) -> Kernel:
    """The smaller of the true and the false set, and the true set on a tie.

    >>> kernel_of("a | b")
    Kernel(points=((0, 0),), value=0)
    """
    f = as_function(f)
    value = kernel_value(f)
    if isinstance(f, BooleanFunction):
        require_listed(f.count(value))
        return Kernel(tuple(sorted(f.points(value))), value)
    return Kernel(f.true_points if value else f.false_points, value)


def reduced_kernels(f: FunctionLike | Kernel) -> Iterator[tuple[Point, ...]]:
    """For each point of the kernel in turn, all its points XOR that one. Takes a function or a :class:`Kernel`.

    >>> list(reduced_kernels("a ^ b"))
    [((0, 0), (1, 1)), ((1, 1), (0, 0))]
    """
    f = native(f)
    matrix = point_matrix((f if isinstance(f, Kernel) else kernel_of(f)).points, "the kernel")
    return (to_tuples(matrix ^ anchor) for anchor in matrix)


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
            raise LimitExceeded(f"past {_TABLE_INPUTS} inputs the kernel may have {_MAX_POINTS:,} points; use realize")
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
