"""A function that is symmetric within groups of variables, as an array over the number of ones in each group."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from math import prod

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.evaluation import Columns
from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import LimitExceeded, brief

#: An array of this many profiles takes 4 MB, and a second or so to fill.
MAX_PROFILES = 1 << 22
#: Profiles that one pass over the formula evaluates.
_BLOCK = 1 << 16


def profile_values(f: BooleanFunction, groups: Sequence[Sequence[int]], active: Sequence[int] = ()) -> np.ndarray:
    """The value of f when so many variables of each group are 1, or have their ``active`` value, and no others."""
    shape = [len(group) + 1 for group in groups]
    size = prod(shape)
    if size > MAX_PROFILES:
        raise LimitExceeded(
            f"this visits every point up to the exchange of symmetric variables, at most {MAX_PROFILES:,} of them, "
            f"and f has {brief(size)}"
        )
    if 1 << f.arity <= MAX_PROFILES:
        return tables.values_at(f.bits, f.arity, profile_rows(f.arity, groups, active)).view(bool).reshape(shape)
    blocks = []
    for start in range(0, size, _BLOCK):
        cells = np.arange(start, min(size, start + _BLOCK))
        columns = [0] * f.arity
        for group, counts in zip(groups, np.unravel_index(cells, shape) if groups else ()):
            for place, i in enumerate(group):
                columns[i] = tables.from_array(counts > place)
        for i, value in enumerate(active):
            columns[i] ^= 0 if value else (1 << len(cells)) - 1
        bits = Columns(len(cells), dict(zip(f.names, columns))).evaluate(f.formula)
        blocks.append(tables.to_array(bits, len(cells)))
    return np.concatenate(blocks).view(bool).reshape(shape)


def profile_rows(n: int, groups: Sequence[Sequence[int]], active: Sequence[int] = ()) -> np.ndarray:
    """The row number of a point with each profile, in a table of n inputs."""
    strides = [(2 * value - 1) << (n - 1 - i) for i, value in enumerate(active or [1] * n)]
    rows = np.array([-sum(stride for stride in strides if stride < 0)], np.int32)
    for group in groups:
        rows = (rows[:, None] + np.array([0, *accumulate(strides[i] for i in group)], np.int32)).ravel()
    return rows
