"""Weights by look-up, for functions in which at most 8 variables matter.

No other function has the Chow parameters of a threshold function (Chow, 1961). Negating or permuting variables, and
exchanging one with the constant input, does the same to the parameters and to the weights. So the sorted absolute
parameters, the *characteristic vector*, are a key to the sorted absolute weights, and a key that is missing is a "no".

An unused variable adds a 0 to the vector and doubles the rest. Each vector is therefore kept as that of a function of
8 inputs, halved: nine digits from 0 to 128, which make one 64-bit key. :mod:`thelma_sym.census.table` writes the file.
"""

from __future__ import annotations

import os
import zlib
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from math import gcd
from operator import mul

import numpy as np

from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names
from thelma_sym.kernel.tables import columns

MAX_INPUTS = 8
WIDTH = MAX_INPUTS + 1
BASE = 129
#: The value of each digit of a key, the largest parameter first.
PLACES = tuple(BASE**power for power in reversed(range(WIDTH)))
PATH = os.path.join(os.path.dirname(__file__), "characteristic_vectors.bin")

_RECORD = WIDTH + 1


class Catalogue:
    """Characteristic vectors in ascending order, with weights for the self-dual function that has each."""

    __slots__ = ("_keys", "_records", "keys", "least", "weights")

    def __init__(self, keys: np.ndarray, weights: np.ndarray, least: np.ndarray) -> None:
        self.keys = keys
        #: One row a key, descending. Equal parameters have equal weights, and under that condition the sum is least.
        self.weights = weights
        #: Whether no integer realization at all has a smaller weight in any place.
        self.least = least
        self._keys, self._records = keys.data, np.column_stack((weights, least)).tobytes()

    def to_bytes(self) -> bytes:
        """The contents of the file: differences, which are small, with like bytes together, deflated."""
        steps = np.diff(self.keys, prepend=np.uint64(0)).astype("<u8").view(np.uint8).reshape(-1, 8)
        drops = np.diff(self.weights[:, ::-1], prepend=np.uint8(0))
        return zlib.compress(np.column_stack((steps, drops, self.least)).T.tobytes(), 9)

    @staticmethod
    def from_bytes(data: bytes) -> Catalogue:
        """The inverse of :meth:`to_bytes`."""
        planes = np.frombuffer(zlib.decompress(data), np.uint8).reshape(8 + _RECORD, -1).copy()
        for place in range(9, 8 + WIDTH):
            planes[place] += planes[place - 1]
        keys = planes[:8].T.copy().view("<u8").cumsum(dtype=np.uint64)
        return Catalogue(keys, planes[-2:7:-1].T, planes[-1].view(bool))

    def record(self, key: int) -> bytes:
        """The weights for a key, followed by the flag :attr:`least`; nothing if the key is missing."""
        row = bisect_left(self._keys, key, 0, len(self._keys) - 1)
        return self._records[_RECORD * row : _RECORD * row + _RECORD] if self._keys[row] == key else b""


@cache
def catalogue() -> Catalogue:
    """The table that ships with the package."""
    with open(PATH, "rb") as stream:
        return Catalogue.from_bytes(stream.read())


def look_up(f: BooleanFunction, least: bool = False) -> ThresholdElement | None:
    """An element for f, if f is threshold and at most 8 of its variables matter.

    With ``least``, only an element whose every weight is as small as integer weights for f can be.
    """
    names = f.names
    n = len(names)
    if n <= MAX_INPUTS:
        bits = f.bits
        twice = 2 * bits.bit_count()
        parameters = [4 * (bits & literal).bit_count() - twice for literal in columns(n)]
    else:
        twice = 2 * f.form.count()
        if twice % (2 << n - MAX_INPUTS):
            return None
        parameters = [4 * true - twice for true in f.form.ones()[1]]
    parameters.append(twice - (1 << n))
    if n > MAX_INPUTS and (n + 1 - parameters.count(0) > WIDTH or gcd(*parameters) % (2 << n - MAX_INPUTS)):
        return None
    return element_with(parameters, names, least)


def element_with(parameters: Sequence[int], names: Names, least: bool = False) -> ThresholdElement | None:
    """The element in the table with these Chow parameters, if there is one. They must make the digits of a key."""
    sizes = sorted(map(abs, parameters), reverse=True)
    record = catalogue().record(sum(map(mul, sizes, PLACES)) << MAX_INPUTS >> len(sizes))
    if not record or (least and not record[WIDTH]):
        return None
    weight = dict(zip(sizes, record))
    return with_bias([weight[b] if b > 0 else b and -weight[-b] for b in parameters], names)


def with_bias(weights: list[int], names: Names) -> ThresholdElement:
    """The element for weights on inputs -1 and 1, the last for the constant input. It uses up the list."""
    bias = weights.pop()
    return ThresholdElement.from_integers(tuple(weights), (sum(weights) - bias + 1) // 2, names)
