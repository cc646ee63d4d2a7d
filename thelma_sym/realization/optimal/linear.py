"""The exact optimum of a program over the rationals."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from thelma_sym.kernel import highs
from thelma_sym.kernel.simplex import Simplex
from thelma_sym.realization.program import Program
from thelma_sym.realization.solver import EXACT_UNKNOWNS, settle


def optimum(program: Program, cost: Sequence[int], rows: np.ndarray) -> tuple[Simplex, np.ndarray]:
    """The simplex method at the optimum under ``rows`` and all rows of the program, and the rows that it used.

    On a large program HiGHS first proposes the rows that bind, which spares most of the exact pivots.
    """
    simplex = Simplex(cost)
    if len(cost) > EXACT_UNKNOWNS:
        proposer, rows = proposal(program, cost, rows)
        simplex.satisfy(rows[proposer.tight()])
    return simplex, rows if simplex.refutation else settle(program, simplex, rows, int(abs(rows).max()))


def proposal(program: Program, cost: Sequence[int], rows: np.ndarray) -> tuple[highs.Proposer, np.ndarray]:
    """HiGHS at what it takes for the optimum or for a contradiction, and the rows that it was given."""
    proposer, more = highs.Proposer(cost), rows
    seen = {row.tobytes() for row in rows}
    while len(more) and proposer.add(more) and not program.is_explicit:
        more = program.wrong(proposer.point)
        more = more[[row.tobytes() not in seen for row in more]]
        seen.update(row.tobytes() for row in more)
        rows = np.concatenate((rows, more))
    return proposer, rows
