"""The one loop that settles every separation program.

Solve the rows seen so far, ask the program which rows the solution violates, and repeat. The program's own guess goes
first and, on large programs, HiGHS next. What they propose counts only once exact arithmetic has confirmed it;
otherwise the exact method goes on from the rows that HiGHS was given.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd

import numpy as np

from thelma_sym._backend.lp import highs
from thelma_sym._backend.lp.simplex import Simplex
from thelma_sym.core.element import ThresholdElement
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.budget import Budget
from thelma_sym.realization.programs.separation import Program

EXACT_UNKNOWNS = 36  # past this many, determinants tend to outgrow int64 and floating point is worth asking


def solve(program: Program, budget: Budget | None = None) -> ThresholdElement | Obstruction:
    """An element with small integer weights, or an obstruction. A budget pays for the exact pivots."""
    if (guess := program.guess()) and (element := rounded(program, guess)):
        return element
    rows = program.first_rows()
    if len(program.cost) > EXACT_UNKNOWNS:
        proposer = highs.Proposer(program.cost)
        # Half the margin is enough to round from.
        rows = proposer.refine(rows, lambda point: program.wrong([*point[:-1], point[-1] // 2]))
        if proposer.is_solved and (element := rounded(program, proposer.point)):
            return element
        if refutation := highs.exact_refutation(rows[proposer.suspects()], proposer.basic()):
            return program.obstruction(refutation)
    simplex = Simplex(program.cost)
    simplex.meter = None if budget is None else budget.charge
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
