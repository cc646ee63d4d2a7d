"""The DASG method of Subirats, Jerez and Franco (2008): split a function on its variables until all is threshold.

A piece is f on a subcube, and outside it the value that the output gate ignores. It is held as the small table of the
subcube alone, so each depth of splitting costs one pass over the table.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from thelma_sym._backend import tables
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import default_names
from thelma_sym.core.network import Network
from thelma_sym.errors import LimitExceeded
from thelma_sym.realization.decision import realize
from thelma_sym.synthesis.subcubes import on_subcube
from thelma_sym.tolerance.method import realize_by_tolerance, total_element

MAX_ELEMENTS = 1 << 18


class _Piece(NamedTuple):
    """The table, over the ``free`` variables, of the points that decide the gate, where the others are ``fixed``."""

    bits: int
    free: tuple[int, ...]
    fixed: tuple[tuple[int, int], ...]

    def half(self, variable: int, value: int) -> _Piece:
        """The piece in which one more variable is fixed. It is empty if that was fixed at the other value."""
        if variable not in self.free:
            return self if (variable, value) in self.fixed else self._replace(bits=0)
        bits = tables.drop(self.bits, len(self.free), self.free.index(variable), value)
        return _Piece(bits, tuple(i for i in self.free if i != variable), (*self.fixed, (variable, value)))

    def changes(self, index: int) -> tuple[int, int]:
        """The edges along the free variable with this index on which the table rises, and those on which it falls."""
        n = len(self.free)
        changed = (self.bits ^ (self.bits << (1 << (n - 1 - index)))) & tables.column(n, index)
        return changed & self.bits, changed & ~self.bits

    def binate_variable(self) -> int | None:
        """The variable of greatest influence among those that both raise and lower the table, if any does."""
        changes = zip(self.free, map(self.changes, range(len(self.free))))
        influences = {variable: (rises | falls).bit_count() for variable, (rises, falls) in changes if rises and falls}
        return max(influences, key=influences.__getitem__, default=None)

    def dividing_variable(self) -> int:
        """The variable of greatest influence among those that leave something in both halves."""
        n = len(self.free)
        dividing = [index for index in range(n) if (self.bits & tables.column(n, index)) not in (0, self.bits)]
        return self.free[max(dividing, key=lambda index: sum(self.changes(index)).bit_count())]


def dasg_network(
    f: FunctionLike,
    *,
    unate_element: Callable[[BooleanFunction], ThresholdElement | None] | None = None,
    unate_variable: Callable[[], int] | None = None,
) -> Network:
    """The network from splitting f, again and again, on its binate variable of greatest influence.

    The gate is OR if most points are true, and else AND. A threshold function gets one element. A unate piece that is
    no staircase goes to :func:`realize`, and if that fails it is split on its most influential variable that leaves
    something in both halves. ``unate_element`` and ``unate_variable`` may replace those two choices.

    >>> print(dasg_network("a & (b ^ c)"))
    h1: a + 4*b + 2*c >= 3
    h2: a - 4*b - 2*c >= -3
    output: h1 & h2
    """
    f = as_total(f)
    if isinstance(element := realize_by_tolerance(f), ThresholdElement):
        return Network([element])
    elements = list(islice(dasg_elements(f, unate_element, unate_variable), MAX_ELEMENTS + 1))
    if len(elements) > MAX_ELEMENTS:
        raise LimitExceeded(
            f"DASG makes at most {MAX_ELEMENTS:,} elements, and this function needs more; fix some of its variables"
        )
    return Network(elements, dasg_gate(f))


def dasg_gate(f: BooleanFunction) -> str:
    """The output gate."""
    return "or" if 2 * f.count() > 1 << f.arity else "and"


def dasg_elements(
    f: BooleanFunction,
    unate_element: Callable[[BooleanFunction], ThresholdElement | None] | None = None,
    unate_variable: Callable[[], int] | None = None,
) -> Iterator[ThresholdElement]:
    """The hidden elements for a function that is not threshold, one at a time."""
    n, is_or = f.arity, dasg_gate(f) == "or"

    def element_for(piece: _Piece) -> ThresholdElement | None:
        size, free_ones = tables.ones(piece.bits, len(piece.free))
        ones = dict(zip(piece.free, free_ones)) | {i: size * value for i, value in piece.fixed}
        chow = [ones[i] if is_or else (1 << (n - 1)) - ones[i] for i in range(n)]
        if element := total_element(size if is_or else (1 << n) - size, chow, f.names):
            return element
        if unate_element:
            bits = tables.rearrange(piece.bits, piece.free, n)
            for i, value in piece.fixed:
                bits &= tables.column(n, i) if value else ~tables.column(n, i)
            return unate_element(BooleanFunction(f.names, bits if is_or else bits ^ tables.full(n)))
        inner = realize(BooleanFunction(default_names(len(piece.free)), piece.bits))
        if not isinstance(inner, ThresholdElement):
            return None
        element = on_subcube(zip(piece.free, inner.integers[0]), inner.integers[1], piece.fixed, f.names)
        return element if is_or else ~element

    whole = _Piece(f.bits if is_or else f.bits ^ tables.full(n), tuple(range(n)), ())
    stack = [(whole, whole.binate_variable())]
    while stack:
        piece, variable = stack.pop()
        if variable is None:
            variable = unate_variable() if unate_variable else piece.dividing_variable()
        for half in (piece.half(variable, 0), piece.half(variable, 1)):
            binate = half.binate_variable()
            if binate is None and (found := element_for(half)):
                yield found
            else:
                stack.append((half, binate))
