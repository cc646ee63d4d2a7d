"""Forbidden crosses and spanning, on a matrix with 1 for a positive box, -1 for a negative one and 0 for none.

Row r *beats* row s if in some column r is positive and s negative: any weights then put r above s. A cross is two rows
that beat each other. And a row must be positive where a row that it beats is, and negative where one that beats it is.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import numpy as np


def count(signs: np.ndarray) -> int:
    """The number of crosses."""
    wins = _wins(signs).astype(np.int64)
    return int((wins * wins.T).sum()) // 2


def crosses(signs: np.ndarray) -> Iterator[tuple[int, int, int, int]]:
    """Each cross as (r, c, s, d), with r < s, where (r, c) and (s, d) are positive, and (s, c) and (r, d) negative."""
    beats = _wins(signs) > 0
    for r, others in enumerate(np.triu(beats & beats.T)):
        for s in np.flatnonzero(others).tolist():
            lead = signs[r] - signs[s]
            for c, d in product(np.flatnonzero(lead == 2).tolist(), np.flatnonzero(lead == -2).tolist()):
                yield r, c, s, d


def adjacent_crosses(signs: np.ndarray) -> Iterator[tuple[int, int, int, int]]:
    """The crosses of neighbouring rows and columns of the matrix, in the form of :func:`crosses`."""
    turn = signs[:-1, :-1] + signs[1:, 1:] - signs[1:, :-1] - signs[:-1, 1:]
    for r, c in np.argwhere(abs(turn) == 4).tolist():
        yield (r, c, r + 1, c + 1) if turn[r, c] > 0 else (r, c + 1, r + 1, c)


def spanned(signs: np.ndarray) -> Iterator[np.ndarray]:
    """The matrix, and then the matrix after each round in which every empty corner of a would-be cross is filled.

    A corner that completes a cross with either class is made positive, so that the cross shows.
    """
    while True:
        yield signs
        if signs.all():
            return
        beats = _wins(signs) > 0
        must_be_positive, must_be_negative = _product(beats, signs > 0) > 0, _product(beats.T, signs < 0) > 0
        forced = np.where(must_be_positive, np.int8(1), -must_be_negative.astype(np.int8))
        if not forced[signs == 0].any():
            return
        signs = np.where(signs, signs, forced)


def reasons(before: np.ndarray, after: np.ndarray) -> Iterator[tuple[int, int, bool, int, int]]:
    """For each box (r, c) that one round fills: r, c, whether it is positive, and the opposite corner (s, d)."""
    beats = _wins(before) > 0
    in_row, in_column = ({side: _masks(matrix == side) for side in (1, -1)} for matrix in (before, before.T))
    rivals = {1: _masks(beats), -1: _masks(beats.T)}
    rows, columns = (after != before).nonzero()
    for r, c, side in zip(rows.tolist(), columns.tolist(), after[rows, columns].tolist()):
        s = (rivals[side][r] & in_column[side][c]).bit_length() - 1
        yield r, c, side > 0, s, (in_row[side][r] & in_row[-side][s]).bit_length() - 1


def _wins(signs: np.ndarray) -> np.ndarray:
    """For each two rows, the number of columns in which the first is positive and the second negative."""
    return _product(signs > 0, (signs < 0).T)


def _masks(matrix: np.ndarray) -> list[int]:
    """Each row as the bits of an integer."""
    return [int.from_bytes(line.tobytes(), "little") for line in np.packbits(matrix, axis=1, bitorder="little")]


def _product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The product of matrices of 0 and 1. Counts below 2**24 are exact in single precision."""
    return left.astype(np.float32) @ right.astype(np.float32)
