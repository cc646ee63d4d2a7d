"""The classical constructions of networks, which need no search.

- A product of literals is a threshold function, so a normal form is a network.
- Staircases are threshold sets, so a cover of the kernel by them is one too (Geche, Polivko and Robotishin, 1983).
- DASG splits a function on its variables until each piece is threshold (Subirats, Jerez and Franco, 2008). A piece is f
  on a subcube, and outside it the value that the output gate ignores. It is held as the small table of the subcube
  alone, so each depth of splitting costs one pass over the table.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, cast

from thelma_sym._backend import tables
from thelma_sym._backend.arguments import checked_choice
from thelma_sym.analysis.symmetry import Literal
from thelma_sym.core import BooleanFunction, Network, ThresholdElement
from thelma_sym.core.coercion import FunctionLike, as_function, as_total
from thelma_sym.core.names import Names, default_names
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.realization import realize
from thelma_sym.tolerance.kernels import kernel_value
from thelma_sym.tolerance.method import kernel_element, realize_by_tolerance
from thelma_sym.tolerance.staircase_search import greedy_cover

__all__ = ["dasg_network", "dnf_network", "staircase_network"]

#: The most elements that DASG makes.
MAX_ELEMENTS = 1 << 18


def on_subcube(
    weights: Iterable[tuple[int, int]], threshold: int, cube: Sequence[Literal], names: Names
) -> ThresholdElement:
    """The element that fires where the literals of ``cube`` are on and a weighted sum reaches the threshold.

    ``weights`` are pairs of a variable's position and its weight. Each literal that is off costs more than the other
    variables ever have to spare.

    >>> print(on_subcube([(0, 1), (1, 1)], 1, [(2, 0)], ("a", "b", "c")))
    a + b - 2*c >= 1
    """
    all_weights = [0] * len(names)
    for i, weight in weights:
        all_weights[i] = weight
    for i, value in cube:
        threshold, all_weights[i] = threshold - all_weights[i] * value, 0
    penalty = max(0, sum(weight for weight in all_weights if weight > 0) - threshold) + 1
    for i, value in cube:
        all_weights[i] = penalty if value else -penalty
        threshold += penalty * value
    return ThresholdElement.from_integers(tuple(all_weights), threshold, names)


def dnf_network(f: FunctionLike, output: str = "or") -> Network:
    """One element for each term of ``f.sop()``, under OR; or with ``output="and"`` for each clause of ``f.pos()``.

    f is total or partial.

    >>> print(dnf_network("a & ~b | c"))
    h1: a - b >= 1
    h2: c >= 1
    output: h1 | h2
    """
    f, output = as_function(f), checked_choice(output, ("or", "and"), "output")
    terms = [on_subcube((), 0, product, f.names) for product in sorted(f.products(int(output == "or")))]
    return Network(terms if output == "or" else [~term for term in terms], output, f.names)


def staircase_network(f: FunctionLike) -> Network:
    """One element for the largest staircase in the kernel, one for the largest in the rest, and so on.

    The gate is OR if the kernel is the true set, and else AND. A threshold function gets one element.

    >>> print(staircase_network("x & y ^ z"))
    h1: -x - 2*y + 4*z >= 2
    h2: x + 2*y - 3*z >= 3
    output: h1 | h2
    """
    f = as_total(f)
    if isinstance(element := realize_by_tolerance(f), ThresholdElement):
        return Network([element])
    value = kernel_value(f)
    pieces = greedy_cover(f.masks[1 - value], f.arity)
    elements = [kernel_element(*piece.counts(), value, f.names) for piece in pieces]
    return Network(cast(list[ThresholdElement], elements), "or" if value else "and")  # each piece is a staircase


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
    something in both halves. Two callbacks may replace those choices: ``unate_element`` returns an element that
    realizes the piece that it is given, or None; ``unate_variable`` returns the position of a variable, from 0.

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
        if element := kernel_element(size if is_or else (1 << n) - size, chow, 1, f.names):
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
            if variable not in range(n):
                raise InputError(f"unate_variable must return a position from 0 to {n - 1}, not {brief(variable)}")
        for half in (piece.half(variable, 0), piece.half(variable, 1)):
            binate = half.binate_variable()
            if binate is None and (found := element_for(half)):
                yield found
            else:
                stack.append((half, binate))
