"""Programs over the rationals: the exact optimum, and a quick verdict on a large one."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from thelma_sym._backend.lp import highs
from thelma_sym._backend.lp.simplex import Combination, Simplex
from thelma_sym._backend.points import dot
from thelma_sym.realization.programs.separation import Program
from thelma_sym.realization.solver import EXACT_UNKNOWNS, settle


def optimum(
    program: Program, cost: Sequence[int], rows: np.ndarray, meter: Callable[[int], object] | None = None
) -> tuple[Simplex, np.ndarray]:
    """The simplex method at the optimum under ``rows`` and all rows of the program, and the rows that it used.

    On a large program HiGHS first proposes the rows that bind, which spares most of the exact pivots. The others
    are reported to ``meter``.
    """
    simplex = Simplex(cost)
    if len(cost) > EXACT_UNKNOWNS:
        simplex.meter, proposer = meter, highs.Proposer(cost)
        rows = proposer.refine(rows, program.wrong)
        simplex.satisfy(rows[proposer.tight()])
    return simplex, rows if simplex.refutation else settle(program, simplex, rows, int(abs(rows).max()))


def proposed_optimum(program: Program) -> tuple[list[int], Combination] | None:
    """The vertex and the duals of the basis that HiGHS proposes, if exact arithmetic confirms that they are optimal.

    That takes two linear systems, where the simplex method would invert the basis one pivot at a time.
    """
    proposer = highs.Proposer(program.cost)
    rows = proposer.refine(program.first_rows(), program.wrong)
    found = highs.exact_optimum(program.cost, rows[proposer.tight()], proposer.basic()) if proposer.is_solved else None
    if found is None or dot(rows, found[0], int(abs(rows).max())).min() < 0 or len(program.wrong(found[0])):
        return None
    return found


def proposed_verdict(program: Program, rows: np.ndarray) -> tuple[list[int], Combination | None]:
    """Any solution, as HiGHS proposes it, and a refutation if exact arithmetic confirms that there is none.

    One more unknown, the only one with a cost, loosens every row. HiGHS then always has an optimum, which it finds far
    more reliably than it recognizes a contradiction, and a positive optimum has the contradiction for its dual.
    """
    d = len(program.cost)
    proposer = highs.Proposer([0] * d + [1])

    def wrong(point: list[int]) -> np.ndarray:
        *numerators, loosening, denominator = point
        is_done = program.is_explicit or 4 * loosening > denominator
        return np.insert(rows[:0] if is_done else program.wrong([*numerators, denominator // 2]), d, 1, axis=1)

    used = proposer.refine(np.insert(rows, d, 1, axis=1), wrong)
    *numerators, loosening, denominator = proposer.point
    if 4 * loosening <= denominator:
        return [*numerators, denominator], None
    basic = proposer.basic()
    return [0] * d + [1], highs.exact_refutation(np.delete(used[proposer.tight()], d, axis=1), basic[basic < d])
