"""Exact solutions of square linear systems by p-adic lifting (Dixon, 1982).

The matrix is inverted modulo a prime, and each step then gives one more digit of the solution in that base. flint does
the same in one call, but that holds back Ctrl-C for seconds on a thousand unknowns.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from math import isqrt

import numpy as np

from thelma_sym._backend.points import dot

_PRIME = 2**31 - 1
_AT_ONCE = 256  # unknowns that are left to flint


def solution(matrix: np.ndarray, sides: Sequence[int]) -> list[int] | None:
    """The numerators of the x with ``matrix.x = sides``, then their positive denominator; None if it seems singular.

    >>> solution(np.array([[2, 1], [1, 2]]), [1, 0])
    [2, -1, 3]
    """
    from flint import fmpz_mat, nmod_mat

    n, largest = len(sides), int(abs(matrix).max())
    try:
        if n <= _AT_ONCE:
            whole, denominator = fmpz_mat(matrix.tolist()).solve(fmpz_mat(n, 1, list(sides))).numer_denom()
            return [*map(int, whole.entries()), int(denominator)]
        inverse = nmod_mat(matrix.tolist(), _PRIME).inv()
    except ZeroDivisionError:
        return None
    left, lifted, modulus, due = list(sides), [0] * n, 1, 4
    for step in count(1):
        digits = list(map(int, (inverse * nmod_mat(n, 1, left, _PRIME)).entries()))
        left = [(side - total) // _PRIME for side, total in zip(left, dot(matrix, digits, largest).tolist())]
        lifted = [x + digit * modulus for x, digit in zip(lifted, digits)]
        modulus *= _PRIME
        if step == due:
            due += due // 2
            found = _fractions(lifted, modulus)
            if found and dot(matrix, found[:-1], largest).tolist() == [side * found[-1] for side in sides]:
                break
    return found


def _fractions(residues: list[int], modulus: int) -> list[int] | None:
    """Numerators and a common denominator with these residues, if there are any below the root of half the modulus."""
    reach, denominator = isqrt(modulus // 2), 1
    for residue in residues:
        before, now = (modulus, 0), (residue * denominator % modulus, 1)
        while now[0] > reach:
            times = before[0] // now[0]
            before, now = now, (before[0] - times * now[0], before[1] - times * now[1])
        if (denominator := denominator * abs(now[1])) > reach:
            return None
    return [(residue * denominator + reach) % modulus - reach for residue in residues] + [denominator]
