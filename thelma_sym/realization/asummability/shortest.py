"""Obstructions with the fewest points.

A function is *k-asummable* if no obstruction has k or fewer points a side, repeats counted. It is threshold exactly if
that holds for every k (Elgot, 1961; Chow, 1961), and no fixed k is enough for all functions.
"""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from thelma_sym._backend.numbers import natural
from thelma_sym.analysis.profiles import profile_values
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.asummability.summing import Sums
from thelma_sym.realization.decision import realize
from thelma_sym.realization.posing import pose
from thelma_sym.realization.programs.points import ListedProgram
from thelma_sym.realization.programs.regular import OrderedProgram
from thelma_sym.realization.programs.table import TableProgram

MAX_ENTRIES = 1 << 24


def is_asummable(f: FunctionLike, k: int) -> bool:
    """Whether no j true points have the same sum as j false points, for any j up to k. Points may repeat.

    If some have, :func:`shortest_obstruction` gives them.

    >>> is_asummable("a & (b | c)", 5), is_asummable("a & b | c & d", 2)
    (True, False)
    """
    f, k = as_function(f), natural(k, "k", 1)
    found = realize(f)
    return not isinstance(found, Obstruction) or (found.size > k and _shortened(f, found, k).size > k)


def shortest_obstruction(f: FunctionLike) -> Obstruction | ThresholdElement:
    """An obstruction with the fewest points, repeats counted; or, if there is none, an element that realizes f.

    f is k-asummable exactly for the k below the obstruction's ``size``.

    >>> shortest_obstruction("x1 & x2 | (x1 + x2 + x3 + x4 + x5 + x6 >= 4)").size
    2
    """
    f = as_function(f)
    found = realize(f)
    return _shortened(f, found, found.size - 1) if isinstance(found, Obstruction) else found


def _shortened(f: Function, known: Obstruction, longest: int) -> Obstruction:
    """The shortest obstruction if it has at most ``longest`` points a side, and else the known one."""
    if longest < 2:
        return known
    if not isinstance(f, BooleanFunction) and f.size == 1 << f.arity:
        f = f.completed(0)
    program = pose(f) if isinstance(f, BooleanFunction) else ListedProgram(f)
    if isinstance(program, Obstruction):
        return program
    if isinstance(program, ListedProgram):
        if program.matrix.size > MAX_ENTRIES:
            raise LimitExceeded(
                f"the shortest obstruction is sought among points of at most {MAX_ENTRIES:,} entries in all, and f "
                f"has {program.matrix.size:,}; realize gives an obstruction that need not be the shortest"
            )
        sums = Sums(program.rows(program.matrix, program.values), is_exact=True)
    else:
        assert isinstance(program, OrderedProgram) and isinstance(f, BooleanFunction)
        sums = Sums(program.matrix if isinstance(program, TableProgram) else _extremal_rows(f, program), is_exact=False)
    for k in range(2, longest + 1):
        if rows := sums.contradiction(k):
            return program.obstruction(rows)
    return known


def _extremal_rows(f: BooleanFunction, program: OrderedProgram) -> np.ndarray:
    """The rows of the true points that no shift down keeps true, and of the false ones that no shift up keeps false."""
    ranking = program.ranking
    groups = [ranking.order[start:end] for start, end in pairwise([0, *ranking.ends])]
    values = profile_values(f, groups, ranking.active)
    implied = np.zeros_like(values)
    fewer, more = slice(None, -1), slice(1, None)
    for axis in range(len(groups)):
        higher, lower = (((slice(None),) * axis + step)[: len(groups)] for step in ((more, fewer), (fewer, more)))
        implied[higher] |= values[lower]
        implied[lower] |= ~values[higher]
    true, false = (np.argwhere(side & ~implied).cumsum(axis=1) for side in (values, ~values))
    return np.block([[true, np.full((len(true), 2), (-1, 0))], [-false, np.full((len(false), 2), (1, -1))]])
