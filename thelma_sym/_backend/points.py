"""Lists of points as matrices of 0 and 1, one point a row, and exact products with them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.tables import Point

_DIGITS = bytes.maketrans(b"\0\1", b"01")


def from_rows(rows: np.ndarray, n: int) -> np.ndarray:
    """The points with the given row numbers, for n up to 32."""
    return np.unpackbits(rows.astype(">u4").view(np.uint8)).reshape(len(rows), 32)[:, 32 - n :]


def to_rows(points: np.ndarray) -> np.ndarray:
    """The row numbers of points."""
    return dot(points, [1 << place for place in reversed(range(points.shape[1]))])


def to_tuples(points: np.ndarray) -> tuple[Point, ...]:
    """The points as users get them."""
    return tuple(map(tuple, points.tolist()))


def digits(point: Iterable[int]) -> str:
    """A point as a string of 0 and 1."""
    return bytes(tuple(point)).translate(_DIGITS).decode()


def keys(points: np.ndarray) -> np.ndarray:
    """One value a point. Equal points have equal keys, and the keys sort in row order."""
    packed = np.zeros((len(points), points.shape[1] // 8 + 1), np.uint8)
    packed[:, : (points.shape[1] + 7) // 8] = np.packbits(points, axis=1)
    return packed.view(f"V{packed.shape[1]}").ravel()


def dot(points: np.ndarray, weights: Sequence[int], largest: int = 1) -> np.ndarray:
    """``w.x`` for every point, exactly: int64 where that cannot overflow, else Python integers.

    The entries of ``points`` may be any integers up to ``largest`` in size.
    """
    if integer_type(2 * largest * sum(map(abs, weights))) is object:
        # Split the weights into digits that int64 can add up, so that Python integers cost one step a digit.
        if (digit := 61 - (largest * len(weights)).bit_length()) < 16:
            return points.dot(np.array(weights, object))
        half = digit * max(1, max(map(abs, weights)).bit_length() // (2 * digit))
        low = dot(points, [weight & ((1 << half) - 1) for weight in weights], largest)
        return low + (dot(points, [weight >> half for weight in weights], largest).astype(object) << half)
    vector = np.array(weights, np.int64)
    if points.size <= 4096:
        return points @ vector
    return np.einsum("ij,j->i", points, vector)  # unlike @, it widens the points a little at a time
