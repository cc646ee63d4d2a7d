"""The one loop that settles every separation program.

Solve the rows seen so far, ask the program which rows the solution violates, and repeat. Small programs go straight to
the exact simplex method. On large ones HiGHS goes first, and what it proposes counts only once exact arithmetic has
confirmed it; otherwise the exact method goes on from the rows that HiGHS found binding.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd

import numpy as np

from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.obstruction import Obstruction
from thelma_sym.kernel import highs
from thelma_sym.kernel.simplex import Simplex
from thelma_sym.realization.program import Program

EXACT_UNKNOWNS = 36  # past this many, determinants tend to outgrow int64 and floating point is worth asking


def solve(program: Program) -> ThresholdElement | Obstruction:
    """An element with small integer weights, or an obstruction."""
    if (guess := program.guess()) and (element := rounded(program, guess)):
        return element
    rows = program.first_rows()
    if len(program.cost) > EXACT_UNKNOWNS:
        answer, rows = _proposed(program, rows)
        if answer is not None:
            return answer
    simplex = Simplex(program.cost)
    settle(program, simplex, rows)
    if simplex.refutation:
        return program.obstruction(simplex.refutation)
    element = rounded(program, simplex.point)
    assert element is not None, "an exact solution is among the roundings"
    return element


def settle(program: Program, simplex: Simplex, rows: np.ndarray, largest: int = 0) -> np.ndarray:
    """Bring ``simplex`` to the optimum under ``rows`` and all rows of the program, or to a refutation.

    ``rows`` include the program's first rows. ``largest`` bounds their entries, if they can exceed the program's own.
    Returns all the rows that were used.
    """
    while simplex.satisfy(rows, max(largest, program.largest)) and not program.is_explicit:
        if not len(more := program.wrong(simplex.point)):
            break
        rows = np.concatenate((rows, more))
    return rows


def rounded(program: Program, point: Sequence[int]) -> ThresholdElement | None:
    """The first element that works among the roundings of ever larger multiples of a solution with margin 1.

    Rounding moves a sum by at most half a unit a variable, so a multiple past the number of variables cannot fail if
    the solution is right.
    """
    weights, denominator = program.weights(point[:-1]), point[-1]
    whole = denominator // gcd(denominator, *weights)
    eighths, tried = 8, None
    while eighths < 16 * len(program.names) + 32:
        eighths = min(eighths, 8 * whole)
        candidate = [(weight * eighths + 4 * denominator) // (8 * denominator) for weight in weights]
        if candidate != tried and (element := program.element(candidate)):
            return element
        eighths, tried = eighths + 1 + eighths // 8, candidate
        if eighths > 8 * whole and [weight * whole // denominator for weight in weights] == tried:
            break
    return None


def _proposed(program: Program, rows: np.ndarray) -> tuple[ThresholdElement | Obstruction | None, np.ndarray]:
    """What HiGHS proposes, if exact arithmetic confirms it, and the rows from which to go on if it does not."""
    proposer, more = highs.Proposer(program.cost), rows
    seen = {row.tobytes() for row in rows}
    while proposer.add(more):
        *numerators, denominator = proposer.point
        more = program.wrong([*numerators, denominator // 2])  # half the margin is enough to round from
        more = more[[row.tobytes() not in seen for row in more]]
        if not len(more):
            return rounded(program, proposer.point), rows
        seen.update(row.tobytes() for row in more)
        rows = np.concatenate((rows, more))
    refutation = highs.exact_refutation(rows[proposer.suspects()], proposer.basic())
    return None if refutation is None else program.obstruction(refutation), rows
