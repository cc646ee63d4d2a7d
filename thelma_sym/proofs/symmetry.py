"""The check of the symmetries that a proof relies on."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from thelma_sym.core.coercion import Function, as_total


def is_symmetric_in(f: Function, groups: Iterable[Sequence[int]], negated: Collection[int] = ()) -> bool:
    """Whether f keeps its value under every exchange within a group, once the variables in ``negated`` are negated.

    Exchanges of neighbours make up all the others. Proofs use the symmetries of total functions only.
    """
    neighbours = [pair for group in groups for pair in pairwise(group)]
    if not neighbours:
        return True
    if not f.is_total:
        return False
    form = as_total(f).form
    return all(
        form.exceeds({i: value ^ (i in negated), j: (1 - value) ^ (j in negated)}) is None
        for i, j in neighbours
        for value in (0, 1)
    )
