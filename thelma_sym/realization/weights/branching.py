"""Choosing where to split a region. Any form with integer coefficients will do, so nothing here bears on the answer.

The weights of one function fill a thin cone that runs askew to the axes. Splitting on single weights would slice it
thousands of times. An ellipsoid that fits the rows near the optimum, and a reduced basis of the integer lattice in its
metric, give the forms along which the cone is thinnest (Lenstra, 1983). Among those, the form is chosen whose splits
have raised the cost most so far (pseudo-costs: Benichou and others, 1971).
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

import numpy as np

from thelma_sym._backend.lp.simplex import Simplex
from thelma_sym._backend.numbers import integer_type

_REDUCED = 128  # unknowns; lattice reduction cannot be interrupted, and takes too long on more
_GRAIN = 16  # the rows of the ellipsoid are weighed in steps of 1/_GRAIN


class Cut(NamedTuple):
    """One side of a split: its row, the form and the side that it is, and how far it lies from the point."""

    row: np.ndarray
    place: tuple[int, int]
    distance: float


class Splitter:
    """The forms for one search, reduced or else the unknowns themselves, and what their splits have gained."""

    def __init__(self, cost: Sequence[int], root: Simplex, rows: np.ndarray, is_reduced: bool) -> None:
        if is_reduced and len(cost) <= _REDUCED:
            self._forms, self._expected = _thin_forms(cost, root, rows)
        else:
            self._forms, self._expected = np.eye(len(cost), dtype=np.int64), np.ones(len(cost))
        self._largest = int(abs(self._forms).max())
        self._gains, self._trials = np.zeros((2, 2, len(self._forms)))
        self._all_gains = self._all_expected = 1e-9

    def split(self, point: Sequence[int]) -> list[Cut]:
        """Two rows that a fractional point violates, and of which every integer point satisfies one."""
        *numerators, denominator = point
        values = self._forms.dot(np.array(numerators, integer_type(self._largest * sum(point)))).tolist()
        distances = np.array([[sign * value % denominator / denominator for value in values] for sign in (1, -1)])
        gains = (self._gains + self._expected * self._all_gains / self._all_expected) / (self._trials + 1)
        scores = np.where([value % denominator != 0 for value in values], (gains * distances).prod(axis=0), -1)
        best = (scores == scores.max()).nonzero()[0]
        k = best[len(best) // 2]  # in a run of equal weights, the middle one halves the run
        form, floor = self._forms[k].tolist(), values[k] // denominator
        rows = [*(-entry for entry in form), floor], [*form, -floor - 1]
        return [Cut(integer_matrix([row]), (side, k), distances[side, k]) for side, row in enumerate(rows)]

    def learn(self, cut: Cut, rise: float | None) -> None:
        """Note by how much a cut raised the cost, or None if it left nothing."""
        expected = self._expected[cut.place[1]]
        gain = (2 * expected * self._all_gains / self._all_expected if rise is None else rise) / max(cut.distance, 0.01)
        self._gains[cut.place] += gain
        self._trials[cut.place] += 1
        if rise is not None:
            self._all_gains += gain
            self._all_expected += expected


def integer_matrix(rows: Sequence[Sequence[int]]) -> np.ndarray:
    """The rows in a type that holds them exactly."""
    return np.array(rows, integer_type(2 * max(abs(entry) for row in rows for entry in row)))


def _thin_forms(cost: Sequence[int], root: Simplex, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The forms of a reduced basis, and the reciprocal of the ellipsoid's width along each."""
    from flint import fmpz_mat

    gram = fmpz_mat(_axes(cost, root, rows))
    reduced, change = (gram.transpose() * gram).lll(transform=True, rep="gram")
    forms = [[int(entry) for entry in form] for form in change.inv(integer=True).transpose().tolist()]
    squares = [int(reduced[i, i]) for i in range(len(cost))]
    longest = max(squares)
    return integer_matrix(forms), np.sqrt([square / longest for square in squares])


def _axes(cost: Sequence[int], root: Simplex, rows: np.ndarray) -> list[list[int]]:
    """Weighed rows whose sum of squares is small near the optimum: binding rows by their price, others by nearness."""
    point, duals, d = root.point, root.duals, len(cost)
    denominator = point[-1]
    weighed = [(row, _GRAIN * times // denominator + 2) for row, times in duals]
    for i, price in enumerate(cost):
        spare = price * denominator - sum(row[i] * times for row, times in duals)
        weighed.append(([int(i == j) for j in range(d)], _GRAIN * spare // denominator + 2))
    usual = 4 * _GRAIN * sum(times for _, times in duals) // max(1, len(duals))
    near = sorted((sum(map(mul, row, point)), row) for row in rows.tolist())[: 16 * d]
    weighed += [(row, usual // (slack + 3 * denominator)) for slack, row in near]
    return [[weight * entry for entry in row[:d]] for row, weight in weighed]
