"""Truth tables packed into integers.

Bit r of the integer is the value at row r. Variable 0 is the high bit of a row number, so variable i of n has the
stride ``1 << (n - 1 - i)``. A cube is a pair (care, value) of row masks: it holds the rows r that agree with value
wherever care is 1. Where a function below has two methods, the number of inputs at which they change was measured.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend.numbers import integer_type
from thelma_sym.errors import LimitExceeded, brief

Point: TypeAlias = tuple[int, ...]
Cube: TypeAlias = tuple[int, int]

#: A table of this many inputs takes 32 MB, and 256 MB with a byte for each row.
MAX_TABLE_INPUTS = 28
#: So many points take some gigabytes as tuples.
MAX_LISTED = 1 << 24
#: The tables of the variables are kept up to this many inputs, where they take 50 MB. Those of 28 would take 1 GB.
CACHED_INPUTS = 24
#: A cube of up to 2**12 words is quicker to list than to slice.
_LISTED = 12
_DIGITS_TO_BITS = bytes.maketrans(b"01", b"\0\1")


def require_table(n: int) -> None:
    """Refuse a width whose truth table is too large."""
    if n > MAX_TABLE_INPUTS:
        raise LimitExceeded(f"a truth table has at most {MAX_TABLE_INPUTS} inputs, and this one would have {n}")


def require_listed(count: int) -> None:
    """Refuse to make a list of too many points."""
    if count > MAX_LISTED:
        raise LimitExceeded(f"at most {MAX_LISTED:,} points are listed, and this would take {brief(count)}")


def full(n: int) -> int:
    """The table of the constant 1."""
    return (1 << (1 << n)) - 1


def column(n: int, i: int) -> int:
    """The table of variable i."""
    return columns(n)[i] if n <= CACHED_INPUTS else _column(n, i)


@cache
def columns(n: int) -> tuple[int, ...]:
    """The tables of all n variables. They are kept, so this is for small n; :func:`column` serves any."""
    return tuple(_column(n, i) for i in range(n))


def _column(n: int, i: int) -> int:
    stride = 1 << (n - 1 - i)
    bits, size = ((1 << stride) - 1) << stride, 2 * stride
    while size < (1 << n):
        bits |= bits << size
        size *= 2
    return bits


def point_of(row: int, n: int) -> Point:
    """The input that a row number stands for."""
    return tuple(bin(row | (1 << n))[3:].encode().translate(_DIGITS_TO_BITS))


def row_of(point: Iterable[int]) -> int:
    """The row number of an input."""
    row = 0
    for value in point:
        row = 2 * row + value
    return row


def value_at(bits: int, row: int) -> int:
    """One row of a table, at the cost of the shorter way to it."""
    return (bits >> row) & 1 if 2 * row >= bits.bit_length() else int(bool(bits & (1 << row)))


def values_at(bits: int, n: int, rows: np.ndarray) -> np.ndarray:
    """Many rows of a table, as an array of bool."""
    return ((to_words(bits, n).view(np.uint8)[rows >> 3] >> (rows & 7).astype(np.uint8)) & 1).view(bool)


def members(bits: int) -> Iterator[int]:
    """The places of the ones in an integer, ascending. For more than a few, :func:`to_rows` is quicker."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def to_words(bits: int, n: int) -> np.ndarray:
    """The table as read-only 64-bit words, the first rows first."""
    return np.frombuffer(bits.to_bytes(max(8, (1 << n) >> 3), "little"), "<u8")


def to_array(bits: int, size: int) -> np.ndarray:
    """The first ``size`` bits as an array of 0 and 1."""
    packed = np.frombuffer(bits.to_bytes((size + 7) >> 3, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little")


def from_array(values: np.ndarray) -> int:
    """The table whose row r is ``values[r]``."""
    return int.from_bytes(np.packbits(values, bitorder="little").tobytes(), "little")


def to_text(bits: int, n: int) -> str:
    """The truth vector, row 0 first."""
    digits = to_array(bits, 1 << n)
    digits += ord("0")
    return str(digits.data, "ascii")


def to_rows(bits: int, n: int) -> np.ndarray:
    """The numbers of the true rows, ascending."""
    if n <= 14:
        return to_array(bits, 1 << n).view(bool).nonzero()[0]
    words = to_words(bits, n)
    used = (words != 0).nonzero()[0]
    places = np.unpackbits(words[used].view(np.uint8), bitorder="little").view(bool).nonzero()[0]
    return (used[places >> 6] << 6) | (places & 63)


def from_rows(rows: Sequence[int] | np.ndarray, n: int) -> int:
    """The table that is true on the given rows."""
    rows = np.asarray(rows, np.int64)
    packed = np.zeros(((1 << n) + 7) >> 3, np.uint8)
    np.bitwise_or.at(packed, rows >> 3, (1 << (rows & 7)).astype(np.uint8))
    return int.from_bytes(packed.tobytes(), "little")


def from_words(words: np.ndarray) -> int:
    """The inverse of :func:`to_words`."""
    return int.from_bytes(words.tobytes(), "little")


def cube_words(care: np.ndarray, value: np.ndarray, n: int) -> np.ndarray:
    """The table of a sum of products as words. The cubes are given as two arrays.

    A cube is one pattern of 64 bits in each of a set of words. Small sets are listed, and large ones are slices.
    """
    high = max(0, n - 6)
    words = np.zeros(1 << high, "<u8")
    patterns = _patterns(n - high)[care & 63, value & 63]
    first, free = value >> 6, (~care >> 6) & ((1 << high) - 1)  # of the number of a word: its least, and its free bits
    sizes = np.bitwise_count(free)
    for size in np.bincount(sizes).nonzero()[0].tolist():
        cubes = (sizes == size).nonzero()[0]
        if size > _LISTED:
            for k in cubes:
                axes = zip(point_of(first[k], high), point_of(free[k], high))
                index = tuple(slice(None) if is_free else bit for bit, is_free in axes)
                words.reshape((2,) * high)[index] |= patterns[k]
            continue
        step = (1 << 16) >> size  # so many cubes list few enough words to stay in the processor's cache
        for start in range(0, len(cubes), step):
            part = cubes[start : start + step]
            places, left = np.empty((1 << size, len(part)), np.intp), free[part]
            places[0] = first[part]
            for k in range(size):
                np.bitwise_or(places[: 1 << k], left & -left, out=places[1 << k : 2 << k])
                left &= left - 1
            np.bitwise_or.at(words, places.ravel(), np.tile(patterns[part], 1 << size))
    return words


@cache
def _patterns(n: int) -> np.ndarray:
    """The table of each cube of up to 6 inputs, by its care and value."""
    care, value, row = np.ogrid[:64, :64, :64]
    return np.packbits(((row & care) == value) & (row < (1 << n)), axis=2, bitorder="little").view("<u8")[..., 0]


def from_weights(weights: Sequence[int], threshold: int) -> int:
    """The table of ``w.x >= T``.

    Each setting of the first variables leaves a threshold function of the last few, and those functions are nested.
    So the table is a sequence of blocks from one short list, and costs little more than its own bytes.
    """
    n = len(weights)
    require_table(n)
    kind = integer_type(sum(map(abs, weights)) + abs(threshold))
    if n <= 13:
        return from_array(subset_sums(weights, kind) >= threshold)
    low = min(n // 2, 10)
    sums = subset_sums(weights[-low:], kind)
    levels, ranks = np.unique(sums, return_inverse=True)
    blocks = np.packbits(ranks >= np.arange(len(levels) + 1)[:, None], axis=1, bitorder="little")
    chosen = np.searchsorted(levels, threshold - subset_sums(weights[:-low], kind))
    return int.from_bytes(blocks[chosen].tobytes(), "little")


def subset_sums(weights: Sequence[int], kind: type) -> np.ndarray:
    """``w.x`` for every row, in a numpy type that the caller knows to be wide enough."""
    head = [0]
    for weight in reversed(weights[-5:]):
        head += [value + weight for value in head]
    sums: np.ndarray = np.array(head, kind)
    for weight in reversed(weights[:-5]):
        sums = np.concatenate((sums, sums + weight))
    return sums


def unpacked(bits: int, n: int) -> Any:
    """The table as :func:`moved` takes it: as it is, or as words where masks are too large to keep."""
    return bits if n <= CACHED_INPUTS else to_words(bits, n)


def packed(table: Any) -> int:
    """The inverse of :func:`unpacked`."""
    return table if isinstance(table, int) else from_words(table)


def moved(table: Any, n: int, i: int, value: int) -> Any:
    """The true rows in which variable i does not have ``value``, moved to where it has."""
    stride = 1 << (n - 1 - i)
    if isinstance(table, int) or stride < 64:
        literal = column(n, i) if isinstance(table, int) else column(6, i + 6 - n)
        return (table << stride) & literal if value else (table & literal) >> stride
    found = np.zeros_like(table)
    found.reshape(-1, 2, stride >> 6)[:, value] = table.reshape(-1, 2, stride >> 6)[:, 1 - value]
    return found


def mobius(bits: int, n: int) -> int:
    """The GF(2) coefficients of a table, or the table of the coefficients: the transform is its own inverse."""
    table = unpacked(bits, n)
    for i in range(n):
        table = table ^ moved(table, n, i, 1)
    return packed(table)


def flip(bits: int, n: int, *places: int) -> int:
    """The table with these variables negated."""
    table = unpacked(bits, n)
    for i in places:
        table = moved(table, n, i, 0) | moved(table, n, i, 1)
    return packed(table)


def halves(bits: int, n: int) -> tuple[int, int]:
    """The tables of the other n - 1 variables, with the first held at 0 and at 1."""
    high = bits >> (1 << (n - 1))
    return bits ^ (high << (1 << (n - 1))), high


def drop(bits: int, n: int, i: int, value: int) -> int:
    """The table of the other n - 1 variables, with variable i held at ``value``."""
    if n - i > 6:
        return from_words(to_words(bits, n).reshape(1 << i, 2, -1)[:, value])
    return from_array(to_array(bits, 1 << n).reshape(1 << i, 2, -1)[:, value].ravel())


def rearrange(bits: int, places: Sequence[int], n: int) -> int:
    """The table of n inputs in which variable i of ``bits`` has become variable ``places[i]``."""
    require_table(n)
    unused = sorted(set(range(n)).difference(places))
    for size in range(len(places), n):
        bits |= bits << (1 << size)
    targets = [*unused, *places]
    for i in range(n):
        j = targets.index(i)
        if j != i:
            targets[j] = targets[i]
            targets[i] = i
            distance = (1 << (n - 1 - i)) - (1 << (n - 1 - j))
            low = column(n, j)
            changed = (bits ^ (bits >> distance)) & (low ^ (low & column(n, i)))  # exchange variables i and j
            bits ^= changed | (changed << distance)
    return bits


def ones(bits: int, n: int) -> tuple[int, list[int]]:
    """The number of true rows, and for each variable the number of true rows in which it is 1."""
    if n <= 15:
        return bits.bit_count(), [(bits & literal).bit_count() for literal in columns(n)]
    # Past this size, counting each word once and folding the counts beats n passes over the whole table.
    words = to_words(bits, n)
    counts, found = np.bitwise_count(words).astype(np.int32), []
    while len(counts) > 1:
        low, high = counts.reshape(2, -1)
        found.append(int(high.sum()))
        counts = low + high
    found += [int(np.bitwise_count(words & np.uint64(literal)).sum()) for literal in columns(6)]
    return int(counts[0]), found
