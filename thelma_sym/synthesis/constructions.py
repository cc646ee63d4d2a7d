"""Networks that need little or no search. They stand in where the search does not finish, and it has to beat them."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.forms import Table
from thelma_sym.core.coercion import Function, as_partial
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import default_names
from thelma_sym.core.partial import PartialFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.synthesis.budget import Budget
from thelma_sym.synthesis.classical import dnf_network
from thelma_sym.synthesis.classical.dasg import dasg_elements, dasg_gate
from thelma_sym.synthesis.conflicts import DECISIVE
from thelma_sym.synthesis.grids import MAX_EXTREMAL, has_table, outermost, plain_problem
from thelma_sym.synthesis.search import Search
from thelma_sym.tolerance.method import kernel_element
from thelma_sym.tolerance.staircase_search import greedy_cover

MAX_ELEMENTS = 1 << 15
_BLOCK_INPUTS = 10  # of a block that is covered by itself
_MAX_FIXED = 7  # inputs outside such a block
_MAX_PATTERNS = 1 << 9  # different blocks of 8 inputs; a table with more is too irregular for a normal form
_MAX_NODES = 1 << 12


def most_elements(f: Function) -> int:
    """The size of the largest network that is returned. Checking one takes a table, or a diagram, for each element."""
    if isinstance(f, PartialFunction) and not has_table(f):
        return MAX_ELEMENTS
    return min(MAX_ELEMENTS, max(1 << 10, 1 << 33 >> f.arity))


def normal_form(f: Function, output: str, most: int) -> list[ThresholdElement] | None:
    """An element for each term of a compact normal form, if there are at most so many and f is not too irregular."""
    if f.count(DECISIVE[output]) <= most:
        is_irregular = False
    elif isinstance(f, PartialFunction):
        is_irregular = has_table(f) and len(set(_blocks(f, 8))) > _MAX_PATTERNS
    elif isinstance(f.form, Table):
        is_irregular = len(set(_blocks(f, 8))) > _MAX_PATTERNS
    else:
        # Each outermost point is the corner of a term of its own.
        enough = min(most, MAX_EXTREMAL // f.arity) + 1
        is_irregular = f.form.root.node_count() > _MAX_NODES or len(outermost(f, DECISIVE[output], enough)) == enough
    with suppress(LimitExceeded):
        if not is_irregular and len(f.products(DECISIVE[output])) <= most:
            return list(dnf_network(f, output).elements)
    return None


def classical(f: BooleanFunction, output: str, most: int) -> list[ThresholdElement] | None:
    """The network of the one of Thelma's two methods that uses this gate, if it has at most so many elements."""
    value = DECISIVE[output]
    side = f.bits if value else f.bits ^ tables.full(f.arity)
    staircases = (kernel_element(*piece.counts(), value, f.names) for piece in greedy_cover(side, f.arity))
    with suppress(LimitExceeded):
        elements: list[Any] = list(islice(dasg_elements(f) if dasg_gate(f) == output else staircases, most + 1))
        if len(elements) <= most:
            return elements
    return None


def by_blocks(f: Function, output: str, most: int) -> Generator[None, None, list[ThresholdElement] | None]:
    """A greedy cover of each block of a large table, which is f with all but the last few variables fixed."""
    value, fixed = DECISIVE[output], f.arity - _BLOCK_INPUTS
    if not 1 <= fixed <= _MAX_FIXED:
        return None
    covers: dict[tuple[int, int], list[ThresholdElement]] = {}
    elements = []
    for row, block in enumerate(_blocks(f, _BLOCK_INPUTS)):
        if block not in covers:
            covers[block] = yield from _block_cover(PartialFunction(default_names(_BLOCK_INPUTS), block), value)
        corner = tables.point_of(row, fixed)
        for inner in covers[block]:
            # Leaving the block must cost more than its variables ever have to spare.
            weights, threshold = inner.integers
            penalty = sum(weight for weight in weights if weight > 0) - threshold + 1
            weights = (*(penalty if side else -penalty for side in corner), *weights)
            element = ThresholdElement.from_integers(weights, threshold + penalty * sum(corner), f.names)
            elements.append(element if value else ~element)
        if len(elements) > most:
            return None
    return elements


def _block_cover(block: PartialFunction, value: int) -> Generator[None, None, list[ThresholdElement]]:
    if not block.count(value) or not block.count(1 - value):
        return [ThresholdElement((0,) * block.arity, 0)] if block.count(value) else []
    problem = plain_problem(block, value, Budget())
    assert problem is not None
    search = Search(problem)
    yield from search.start(np.inf)
    return search.elements(np.inf)


def _blocks(f: Function, inputs: int) -> Iterator[tuple[int, int]]:
    """The true rows and the false rows of each block of so many inputs in turn."""
    size, step = max(1, 1 << f.arity >> 3), 1 << inputs >> 3
    true, false = (mask.to_bytes(size, "little") for mask in as_partial(f).masks)
    for start in range(0, size, step):
        yield (
            int.from_bytes(true[start : start + step], "little"),
            int.from_bytes(false[start : start + step], "little"),
        )
