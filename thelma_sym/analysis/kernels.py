"""The kernel of a function, in Geche's sense: the smaller of its true and its false set."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from thelma_sym.core.coercion import FunctionLike, as_partial
from thelma_sym.core.inputs import native, point_matrix
from thelma_sym.kernel.points import to_tuples
from thelma_sym.kernel.tables import Point


class Kernel(NamedTuple):
    """Points in row order, and the value that the function has on them."""

    points: tuple[Point, ...]
    value: int


def kernel_of(f: FunctionLike) -> Kernel:
    """The smaller of the true and the false set, and the true set on a tie.

    >>> kernel_of("a | b")
    Kernel(points=((0, 0),), value=0)
    """
    f = as_partial(f)
    value = int(f.count(1) <= f.count(0))
    return Kernel(f.true_points if value else f.false_points, value)


def reduced_kernels(f: FunctionLike | Kernel) -> Iterator[tuple[Point, ...]]:
    """For each point of the kernel in turn, all its points XOR that one. Takes a function or a :class:`Kernel`.

    >>> list(reduced_kernels("a ^ b"))
    [((0, 0), (1, 1)), ((1, 1), (0, 0))]
    """
    f = native(f)
    matrix = point_matrix((f if isinstance(f, Kernel) else kernel_of(f)).points, "the kernel")
    return (to_tuples(matrix ^ anchor) for anchor in matrix)
