"""Two shortcuts to the threshold degree of a small truth table, which together halve the time of the programs.

One looks for an obstruction and the other for a polynomial. Either may find nothing, and what it finds is exact.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.lp.descent import nesterov
from thelma_sym.core.function import BooleanFunction
from thelma_sym.proofs import DegreeObstruction
from thelma_sym.proofs.polynomials import Term, terms_up_to

#: The rows of so many inputs fit in a machine word. They hold 2,800 cubes, of which a random function has 22 parities.
_WORD_INPUTS = 6
#: Nearly all random functions are fitted within so many steps, if there are more terms than half the rows.
_MOST_STEPS = 40


def parity_cube(f: BooleanFunction) -> DegreeObstruction | None:
    """Eight points that rule out degree 2, if they can be found among the last inputs.

    They are a point with any of three disjoint sets of its variables negated, and f is the parity of those three
    choices. A monomial of degree 2 misses one of the sets, so it has the same sum on both sides.
    """
    rows, even, odd = _cubes(min(f.arity, _WORD_INPUTS))
    true = np.uint64(f.bits & ((1 << 64) - 1)) & (even | odd)
    if not len(found := np.flatnonzero((true == even) | (true == odd))):
        return None
    points = [tables.point_of(row, f.arity) for row in rows[found[0]].tolist()]
    true_points, false_points = ({point: 1 for point in points if f.at(point) == value} for value in (1, 0))
    return DegreeObstruction.from_counts(true_points, false_points, f.names, degree=2)


@cache
def _cubes(n: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The eight rows of each cube, and the tables of its even corners and of its odd corners."""
    set_of_variable = np.indices([4] * n).reshape(n, -1).T  # 3 stands for none of the sets
    masks = (set_of_variable[:, None] == np.arange(3)[:, None]) @ (1 << np.arange(n))
    masks = masks[(masks[:, 0] > 0) & (masks[:, 0] < masks[:, 1]) & (masks[:, 1] < masks[:, 2])]
    choices = np.indices([2] * 3).reshape(3, -1)
    rows = (np.arange(1 << n)[:, None, None] ^ (masks @ choices)).reshape(-1, 8)
    rows = rows[rows.argmin(axis=1) == 0]  # each cube once
    bits, is_odd = np.uint64(1) << rows.astype(np.uint64), choices.sum(axis=0) % 2 == 1
    return rows, bits[:, ~is_odd].sum(axis=1), bits[:, is_odd].sum(axis=1)


def fitted_polynomial(f: BooleanFunction, degree: int) -> tuple[dict[Term, int], int] | None:
    """Weights for the monomials up to a degree and a threshold, if gradient descent soon finds some.

    It minimizes the squared amounts by which the polynomial falls short of the values 1 and -1. The Fourier basis is
    orthonormal, so no step needs a linear system. The rounded result is checked in integers.
    """
    terms, characters, to_monomials = _fourier_basis(f.arity, degree)
    if 2 * len(terms) <= len(characters):
        return None
    signs = 2 * tables.to_array(f.bits, len(characters)).astype(np.int64) - 1
    signed = characters * signs[:, None]
    rows = signed / np.sqrt(len(characters))
    for coefficients in nesterov(lambda x: np.maximum(1 - rows @ x, 0) @ rows, rows.sum(axis=0), _MOST_STEPS):
        if (least := (rows @ coefficients).min()) > 1 / 4:
            # Rounding errors add up like a random walk, to about a third of the root of their number.
            scale = 1.5 * np.sqrt(len(terms) / len(characters)) / least
            rounded = np.rint(scale * coefficients).astype(np.int64)
            if (signed @ rounded).min() > 0:
                constant, *weights = (to_monomials @ rounded).tolist()
                return dict(zip(terms[1:], weights)), 1 - constant
    return None


@cache
def _fourier_basis(n: int, degree: int) -> tuple[list[Term], np.ndarray, np.ndarray]:
    """The terms, the values of the product of ``1 - 2x`` over each, and the monomials of those products."""
    terms = terms_up_to(degree, [1] * n)
    masks = np.array([sum(1 << (n - 1 - i) for i in term) for term in terms])
    characters = 1 - 2 * (np.bitwise_count(np.arange(1 << n)[:, None] & masks) % 2).astype(np.int64)
    is_within = (masks[:, None] & masks) == masks[:, None]
    return terms, characters, is_within * np.array([(-2) ** len(term) for term in terms])[:, None]
