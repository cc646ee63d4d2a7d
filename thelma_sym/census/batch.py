"""The look-up of :mod:`thelma_sym.realization.lookup` on whole arrays of packed tables.

One test of unateness sheds nearly all tables of a sweep. The rest have their Chow parameters counted, sorted by a
network of comparisons, and searched for among the keys.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, partial, reduce
from math import isqrt
from typing import TYPE_CHECKING, Any

import numpy as np

from thelma_sym._backend import tables
from thelma_sym.census.sizes import checked_size
from thelma_sym.census.sweeps import Workers, sweep
from thelma_sym.errors import InputError, brief
from thelma_sym.realization.lookup import MAX_INPUTS, catalogue

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

#: The inputs of an exhaustive count. There are 2**32 tables of so many, and 2**64 of one more.
MAX_EXHAUSTED = 5
#: The words that are tested at a time, so that every temporary array stays in the cache.
_BLOCK = 1 << 16
#: The words in one task of an executor (4 MB), and the tables in one task of an exhaustive count, which sends no words.
_PIECE, _RANGE = 1 << 19, 1 << 22


def is_threshold_many(words: ArrayLike, n: int, *, executor: Workers = None, progress: bool = True) -> np.ndarray:
    """For each packed table of n inputs, up to 8, whether it is threshold, as an array of bool.

    Bit r of a word is row r. Up to 6 inputs a function is one uint64. Above that it is a row of 2 or 4, the first rows
    first. Beyond the answers the call takes a few megabytes, so ``words`` may be a memory-mapped file of any size.

    >>> is_threshold_many([0b1000, 0b0110, 0b1011], 2)
    array([ True, False,  True])
    """
    n = checked_size(n, what="is_threshold_many")
    matrix = _checked_words(words, n)
    step = _PIECE // matrix.shape[1]
    starts = range(0, len(matrix), step)
    pieces = [matrix[start : start + step] for start in starts]
    answers = np.empty(len(matrix), bool)
    for found, start in zip(sweep(partial(_verdicts, n), pieces, "deciding", executor, progress), starts):
        answers[start : start + step] = found
    return answers


def count_exhaustively(n: int, executor: Workers, progress: bool) -> int:
    """The number of threshold functions, by a verdict on each of the 2**2**n tables."""
    size = 1 << (1 << checked_size(n, MAX_EXHAUSTED, "the sweep over all truth tables"))
    pieces = [range(start, min(size, start + _RANGE)) for start in range(0, size, _RANGE)]
    return sum(sweep(partial(_count_among, n), pieces, "sweeping", executor, progress))


def _sorted_sizes(words: np.ndarray, n: int) -> list[np.ndarray]:
    """The characteristic vector of each row of words, halved and rounded up: one array for each of its entries."""
    planes = np.ascontiguousarray(words.T)
    count = _ones(planes)
    sizes = [_distance(count, np.full_like(count, 1 << (n - 1))) if n else np.ones_like(count)]
    for literal in tables.columns(n):
        ones = _ones(planes & tables.to_words(literal, n)[:, None].astype(planes.dtype))
        sizes.append(_distance(ones, count - ones))
        for i in reversed(range(len(sizes) - 1)):
            sizes[i], sizes[i + 1] = np.maximum(sizes[i], sizes[i + 1]), np.minimum(sizes[i], sizes[i + 1])
    return sizes


def _ones(planes: np.ndarray) -> np.ndarray:
    """The ones in each table. The 256 of a full table wrap to 0, which leaves every distance that is taken right."""
    return reduce(np.add, np.bitwise_count(planes))


def _distance(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.maximum(first, second) - np.minimum(first, second)


def _keys(sizes: Iterable[np.ndarray], n: int) -> np.ndarray:
    """One number for each vector. The squares of its entries sum to at most 4**(n-1), which bounds the k-th."""
    first, *rest = sizes
    keys: np.ndarray = first.astype(np.uint32 if n <= 6 else np.uint64)
    for k, size in enumerate(rest, 2):
        keys *= isqrt(4 ** (n - 1) // k) + 1
        keys += size
    return keys


@cache
def _known_keys(n: int) -> np.ndarray:
    """The keys of the threshold functions, in ascending order."""
    # The catalogue scales a vector of n inputs by 2**(7 - n). The shift undoes that and halves it, but keeps a lone 1.
    return _keys(catalogue().within(n).vectors.T[: n + 1] >> min(7, MAX_INPUTS - n), n)


def _are_known(words: np.ndarray, n: int) -> np.ndarray:
    """Whether the key of each row of words is known. Searching in ascending order is quicker, the sort included."""
    keys, known = _keys(_sorted_sizes(words, n), n), _known_keys(n)
    found, order = np.empty(len(keys), bool), keys.argsort()
    found[order] = known.take(known.searchsorted(keys[order]), mode="clip") == keys[order]
    return found


def _count_among(n: int, piece: range) -> int:
    blocks = (np.arange(start, min(piece.stop, start + _BLOCK), dtype=np.uint32) for start in piece[::_BLOCK])
    return sum(int(np.count_nonzero(_verdicts(n, block[:, None]))) for block in blocks)


def _verdicts(n: int, matrix: np.ndarray) -> np.ndarray:
    """Whether the table in each row of words is threshold."""
    answers, step = np.zeros(len(matrix), bool), _BLOCK // matrix.shape[1]
    for start in range(0, len(matrix), step):
        block = _narrowed(matrix[start : start + step], n)
        # Of the last variable's cofactors, one must hold the other. A third of all ones is 0101..., the even rows.
        low = block & (np.iinfo(block.dtype).max // 3)
        high = (block ^ low) >> 1
        both = low & high
        unate = np.flatnonzero(_all(both == low) | _all(both == high))
        if len(unate):
            answers[start:][unate] = _are_known(block.take(unate, axis=0), n)
    return answers


def _all(flags: np.ndarray) -> np.ndarray:
    """Whether each short row is all true, read as one integer: numpy's own reduction is slow along a short axis."""
    return flags.view(f"u{flags.shape[1]}")[:, 0] == int.from_bytes(b"\1" * flags.shape[1])


def _narrowed(block: np.ndarray, n: int) -> np.ndarray:
    """The block in the narrowest convenient type. An int64 is taken as the bits that it has."""
    if n < 6 and not 0 <= int(block.min()) <= int(block.max()) <= tables.full(n):
        stray = next(word for word in block.ravel().tolist() if not 0 <= word <= tables.full(n))
        raise InputError(f"words holds {stray}, but a table of {n} inputs lies in 0 to 2**{1 << n} - 1; check n")
    return np.ascontiguousarray(block, np.uint32 if n < 6 else np.uint64)


def _checked_words(words: Any, n: int) -> np.ndarray:
    """The words as a matrix with one row a function, without a copy if they came as an array."""
    width = max(1, (1 << n) // 64)
    array = np.asarray(words) if hasattr(words, "__array__") else _from_integers(words)
    if array.dtype == object:
        array = _from_integers(array.tolist())
    if array.shape == (0,):
        return np.zeros((0, width), np.uint64)
    if array.dtype.kind not in "ui" or (n >= 6 and array.itemsize < 8):
        raise InputError(f"words must be an array of uint64, not of {array.dtype}")
    if array.shape[1:] != (width,) and (array.ndim != 1 or width > 1):
        shape = "(count,)" if width == 1 else f"(count, {width})"
        raise InputError(f"words has the shape {array.shape}, but tables of {n} inputs need {shape}")
    return array.reshape(len(array), width)


def _from_integers(words: Any) -> np.ndarray:
    """Left to itself, numpy would round a list of large integers to floats, or cut floats down to integers."""
    try:
        array = np.array(words, object)
        if all(issubclass(kind, (int, np.integer)) for kind in set(map(type, array.flat))):
            return array.astype(np.uint64)
    except (OverflowError, ValueError):
        pass
    raise InputError(f"words must be an array or a list of integers from 0 to 2**64 - 1, not {brief(words)}")
