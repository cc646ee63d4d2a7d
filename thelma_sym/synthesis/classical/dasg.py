"""The DASG method of Subirats, Jerez and Franco: split a function on one variable at a time until all is threshold.

A piece is f on a subcube, and outside it the value that the output gate ignores. It is held as the small table of the
subcube alone, so each depth of splitting costs one pass over the table.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from thelma_sym._backend import tables
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names, default_names
from thelma_sym.core.network import Network
from thelma_sym.errors import LimitExceeded
from thelma_sym.realization.decision import realize
from thelma_sym.tolerance.method import realize_by_tolerance, total_element

MAX_ELEMENTS = 1 << 18


class _Piece(NamedTuple):
    """The table, over the ``free`` variables, of the points that decide the gate, where the others are ``fixed``."""

    bits: int
    free: tuple[int, ...]
    fixed: tuple[tuple[int, int], ...]


def dasg_network(f: FunctionLike) -> Network:
    """The network from splitting f, again and again, on its binate variable of greatest influence.

    The gate is OR if most points are true, and else AND. A threshold function gets one element. A piece that is unate
    but not threshold is split on its most influential variable that leaves something in both halves.

    >>> print(dasg_network("a & (b ^ c)"))
    h1: a + 4*b + 2*c >= 3
    h2: a - 4*b - 2*c >= -3
    output: h1 & h2
    """
    f = as_total(f)
    if element := realize_by_tolerance(f):
        return Network([element])
    elements = list(islice(dasg_elements(f), MAX_ELEMENTS + 1))
    if len(elements) > MAX_ELEMENTS:
        raise LimitExceeded(f"DASG makes at most {MAX_ELEMENTS:,} elements, and this function needs more")
    return Network(elements, dasg_gate(f))


def dasg_gate(f: BooleanFunction) -> str:
    """The output gate."""
    return "or" if 2 * f.count() > 1 << f.arity else "and"


def dasg_elements(f: BooleanFunction) -> Iterator[ThresholdElement]:
    """The hidden elements for a function that is not threshold, one at a time."""
    value = int(dasg_gate(f) == "or")
    whole = _Piece(f.bits if value else f.bits ^ tables.full(f.arity), tuple(range(f.arity)), ())
    stack = [(whole, _binate_place(whole))]
    while stack:
        (bits, free, fixed), place = stack.pop()
        place = _unate_place(bits, len(free)) if place is None else place
        for side in (0, 1):
            rest = free[:place] + free[place + 1 :]
            half = _Piece(tables.drop(bits, len(free), place, side), rest, (*fixed, (free[place], side)))
            binate = _binate_place(half)
            if binate is None and (found := _element(half, value, f.names)):
                yield found
            else:
                stack.append((half, binate))


def _changes(bits: int, n: int, i: int) -> tuple[int, int]:
    """The edges along variable i on which the table rises, and those on which it falls."""
    changed = (bits ^ bits << (1 << (n - 1 - i))) & tables.column(n, i)
    return changed & bits, changed ^ changed & bits


def _binate_place(piece: _Piece) -> int | None:
    n, best, most = len(piece.free), None, 0
    for i in range(n):
        rises, falls = _changes(piece.bits, n, i)
        if rises and falls and (influence := (rises | falls).bit_count()) > most:
            best, most = i, influence
    return best


def _unate_place(bits: int, n: int) -> int:
    dividing = [i for i in range(n) if bits & tables.column(n, i) not in (0, bits)]
    return max(dividing, key=lambda i: sum(_changes(bits, n, i)).bit_count())


def _element(piece: _Piece, value: int, names: Names) -> ThresholdElement | None:
    """An element that has ``value`` on just the points of the piece, if there is one."""
    n, ones = len(names), [0] * len(names)
    size, inner_ones = tables.ones(piece.bits, len(piece.free))
    for i, count in (*zip(piece.free, inner_ones), *((i, size * side) for i, side in piece.fixed)):
        ones[i] = count if value else (1 << n - 1) - count
    if element := total_element(size if value else (1 << n) - size, ones, names):
        return element
    inner = realize(BooleanFunction(default_names(len(piece.free)), piece.bits))
    if not isinstance(inner, ThresholdElement):
        return None
    # Leaving the subcube must cost more than the free variables ever have to spare.
    (inner_weights, threshold), weights = inner.integers, [0] * n
    penalty = sum(weight for weight in inner_weights if weight > 0) - threshold + 1
    for i, weight in (
        *zip(piece.free, inner_weights),
        *((i, penalty if side else -penalty) for i, side in piece.fixed),
    ):
        weights[i] = weight
    threshold += penalty * sum(side for _, side in piece.fixed)
    element = ThresholdElement.from_integers(tuple(weights), threshold, names)
    return element if value else ~element
