"""The symmetric variables of a partial function.

Two variables are symmetric if exchanging them maps the true points to themselves, and the false points too. They are
*opposed* if instead that holds once one of them is negated. Both together are an equivalence.
"""

from __future__ import annotations

from typing import TypeAlias

import numpy as np

from thelma_sym._backend import points
from thelma_sym.core.partial import PartialFunction

#: Variables that share a weight, each with 1 if it is opposed to the first and else 0.
Kind: TypeAlias = list[tuple[int, int]]


def kinds_of(f: PartialFunction) -> list[Kind]:
    """The classes of symmetric or opposed variables, from the last variable back."""
    matrix, values = f.listed
    sides = matrix[values], matrix[~values]
    ones = np.array([side.sum(axis=0, dtype=np.int64) for side in sides]).T
    zeros = [len(side) for side in sides] - ones
    kinds: list[Kind] = []
    alike: dict[tuple[int, ...], list[Kind]] = {}
    for i in reversed(range(f.arity)):
        counts = tuple(ones[i].tolist()), tuple(zeros[i].tolist())
        matches = (
            (kind, opposed)
            for opposed in (0, 1)
            for kind in alike.get(counts[opposed], ())
            if all(_is_invariant(side, i, kind[0][0], opposed) for side in sides)
        )
        if match := next(matches, None):
            match[0].append((i, match[1]))
        else:
            kinds.append([(i, 0)])
            alike.setdefault(counts[0], []).append(kinds[-1])
    return kinds


def _is_invariant(side: np.ndarray, i: int, j: int, opposed: int) -> bool:
    moved = side[side[:, i] ^ side[:, j] != opposed]
    before = points.keys(moved)
    moved[:, [i, j]] ^= 1
    return np.array_equal(before, np.sort(points.keys(moved)))
