"""Networks under OR that need little or no search. They stand in where the search does not finish."""

from __future__ import annotations

from contextlib import suppress
from functools import cache, partial
from itertools import islice
from math import inf

import numpy as np

from thelma_sym._backend import covers, tables
from thelma_sym._backend.budget import Budget
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import default_names
from thelma_sym.core.partial import PartialFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.synthesis.classical import staircase_network
from thelma_sym.synthesis.classical.dasg import dasg_elements, dasg_gate
from thelma_sym.synthesis.covering import Covering
from thelma_sym.synthesis.reduction import plain_problem
from thelma_sym.synthesis.subcubes import on_subcube

#: The most hidden elements of a network.
MAX_ELEMENTS = 1 << 15
#: The tables of a network's elements have at most so many rows in all, unless that allows fewer than so many elements.
_MAX_CHECKED_ROWS, _ALWAYS_ALLOWED = 1 << 33, 1 << 10
#: A block has this many inputs, for which a greedy cover takes a tenth of a second, and a table at most 2**7 blocks.
_BLOCK_INPUTS, _MAX_FIXED_INPUTS = 10, 7


def most_elements(f: Function) -> int:
    """The size of the largest network that is returned. Checking one takes a table, or a diagram, for each element."""
    if f.is_sparse:
        return MAX_ELEMENTS
    return min(MAX_ELEMENTS, max(_ALWAYS_ALLOWED, _MAX_CHECKED_ROWS >> f.arity))


def normal_form(f: Function, most: int) -> list[ThresholdElement] | None:
    """An element for each term of an irredundant sum of products, if there are at most so many."""
    with suppress(LimitExceeded):
        if f.is_sparse:
            products = f.products(1)
        else:  # a table holds both sides in one form; of a diagram, only the true points are used
            true, false = f.sides
            allowed = false.form.side(0) if f.is_tabular else true.form.root
            products = covers.irredundant(true.form, true.form.root, allowed, most)
        return [on_subcube((), 0, product, f.names) for product in sorted(products)]
    return None


def classical(f: Function, gate: str, most: int) -> list[ThresholdElement] | None:
    """The elements from whichever of Thelma's two methods uses this gate for f. Under AND they are negated."""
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
    size, step = (1 << f.arity) // 8, (1 << _BLOCK_INPUTS) // 8
    sides, cover_of = [mask.to_bytes(size, "little") for mask in f.masks], cache(partial(_greedy_cover, rng, budget))
    elements = []
    for row in range(1 << fixed):
        block = cover_of(*(int.from_bytes(side[row * step :][:step], "little") for side in sides))
        cube = list(enumerate(tables.point_of(row, fixed)))
        elements += [on_subcube(enumerate(e.integers[0], fixed), e.integers[1], cube, f.names) for e in block]
        if len(elements) > most:
            return None
    return elements


def _greedy_cover(rng: np.random.Generator, budget: Budget, true: int, false: int) -> list[ThresholdElement]:
    if not true or not false:
        return [ThresholdElement((0,) * _BLOCK_INPUTS, 0)] if true else []
    problem = plain_problem(PartialFunction(default_names(_BLOCK_INPUTS), (true, false)), budget)
    assert problem is not None
    covering = Covering(problem, rng)
    while covering.size == inf:
        covering.extend()
    return covering.elements(inf)
