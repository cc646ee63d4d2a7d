"""Networks under OR that need little or no search. They stand in where the search does not finish."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import inf

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.forms import Table
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import default_names
from thelma_sym.core.partial import PartialFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.synthesis.classical import dnf_network, staircase_network
from thelma_sym.synthesis.classical.dasg import dasg_elements, dasg_gate
from thelma_sym.synthesis.covering import Covering
from thelma_sym.synthesis.reduction import plain_problem
from thelma_sym.synthesis.subcubes import on_subcube
from thelma_sym.synthesis.wide import outermost

MAX_ELEMENTS = 1 << 15
#: A block has this many inputs, for which a greedy cover takes a tenth of a second, and a table at most 2**7 blocks.
_BLOCK_INPUTS, _MAX_FIXED_INPUTS = 10, 7
#: With more different blocks of 8 inputs, or more nodes in its diagram, a function is too irregular for a normal form.
_MAX_PATTERNS, _MAX_NODES = 1 << 9, 1 << 12


def most_elements(f: Function) -> int:
    """The size of the largest network that is returned. Checking one takes a table, or a diagram, for each element."""
    if f.is_sparse:
        return MAX_ELEMENTS
    return min(MAX_ELEMENTS, max(1 << 10, (1 << 33) >> f.arity))


def normal_form(f: Function, most: int) -> list[ThresholdElement] | None:
    """An element for each term of a short sum of products, if there are at most so many and f is not too irregular."""
    with suppress(LimitExceeded):
        if (f.count() <= most or not _is_irregular(f, most)) and len(f.products(1)) <= most:
            return list(dnf_network(f).elements)
    return None


def _is_irregular(f: Function, most: int) -> bool:
    if f.is_sparse:
        return False
    true = f.sides[0]
    if f.is_tabular or isinstance(true.form, Table):
        return len(set(_blocks(f, 8))) > _MAX_PATTERNS
    # Each outermost point of a total function is the corner of a term of its own.
    return true.form.root.node_count() > _MAX_NODES or (true is f and not outermost(true, 1, most)[1])


def classical(f: Function, gate: str, most: int) -> list[ThresholdElement] | None:
    """The elements of the one of Thelma's two methods that takes this gate for f; negated if that is AND."""
    with suppress(LimitExceeded):
        if isinstance(f, BooleanFunction) and f.is_tabular:
            elements = dasg_elements(f) if dasg_gate(f) == gate else staircase_network(f).elements
            return [e if gate == "or" else ~e for e in islice(elements, most + 1)]
    return None


def by_blocks(f: Function, most: int, rng: np.random.Generator, budget: Budget) -> list[ThresholdElement] | None:
    """A greedy cover of each block of a large table. A block is f with all but the last few variables fixed."""
    fixed = f.arity - _BLOCK_INPUTS
    if not 1 <= fixed <= _MAX_FIXED_INPUTS:
        return None
    covers: dict[tuple[int, int], list[ThresholdElement]] = {}
    elements = []
    for row, masks in enumerate(_blocks(f, _BLOCK_INPUTS)):
        if masks not in covers:
            covers[masks] = _greedy_cover(PartialFunction(default_names(_BLOCK_INPUTS), masks), rng, budget)
        cube = list(enumerate(tables.point_of(row, fixed)))
        for weights, threshold in (element.integers for element in covers[masks]):
            elements.append(on_subcube(enumerate(weights, fixed), threshold, cube, f.names))
        if len(elements) > most:
            return None
    return elements


def _greedy_cover(block: PartialFunction, rng: np.random.Generator, budget: Budget) -> list[ThresholdElement]:
    if not block.count(1) or not block.count(0):
        return [ThresholdElement((0,) * block.arity, 0)] if block.count(1) else []
    problem = plain_problem(block, budget)
    assert problem is not None
    covering = Covering(problem, rng)
    while covering.size == inf:
        covering.extend()
    return covering.elements(inf)


def _blocks(f: Function, inputs: int) -> Iterator[tuple[int, int]]:
    """The true rows and the false rows of each block of so many inputs in turn."""
    size, step = max(1, (1 << f.arity) // 8), (1 << inputs) // 8
    true, false = (mask.to_bytes(size, "little") for mask in f.masks)
    for block in (slice(start, start + step) for start in range(0, size, step)):
        yield int.from_bytes(true[block], "little"), int.from_bytes(false[block], "little")
