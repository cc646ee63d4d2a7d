"""A function that is symmetric within groups of variables, as an array over the number of ones in each group."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

import numpy as np

from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import LimitExceeded, brief
from thelma_sym.kernel import tables
from thelma_sym.kernel.evaluation import Columns

MAX_PROFILES = 1 << 22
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
