"""The kernel of a function, the smaller of its true and its false set (Aizenberg, Bovdi, Gergo and Geche 1980)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from thelma_sym._backend.points import to_tuples
from thelma_sym._backend.tables import Point, require_listed
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.display import MAX_REPR, in_dollars, latex_digits, shortened
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.inputs import native, point_matrix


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
