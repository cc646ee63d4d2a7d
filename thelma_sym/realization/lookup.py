"""Weights by look-up, for functions of at most 8 inputs.

No other function has the Chow parameters of a threshold function (Chow, 1961). Negating or permuting variables, and
exchanging one with the constant input, does the same to the parameters and to the weights. So the sorted absolute
parameters, the *characteristic vector*, are a key to the sorted absolute weights, and a key that is missing is a "no".

An unused variable adds a 0 to the vector and doubles the rest. So one table serves every width: the parameters of n
inputs, divided by 2**n, are kept as *digits*, in units of 1/128. :mod:`thelma_sym.census.table` writes the file.
"""

from __future__ import annotations

import os
import zlib
from functools import cache
from math import gcd
from typing import NamedTuple

import numpy as np

from thelma_sym._backend.tables import columns
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names

#: The table has the threshold functions of up to so many inputs. With one more it would have millions of rows.
MAX_INPUTS = 8
#: The length of a characteristic vector, and the digit that stands for 1.
WIDTH, _ONE = MAX_INPUTS + 1, 128
PATH = os.path.join(os.path.dirname(__file__), "characteristic_vectors.bin")


class Catalogue(NamedTuple):
    """Characteristic vectors in ascending order, with weights for the self-dual function that has each."""

    #: One row of nine descending digits a class.
    vectors: np.ndarray
    #: Equal digits have equal weights, and under that condition the sum is least.
    weights: np.ndarray
    #: Whether no integer realization at all has a smaller weight in any place.
    least: np.ndarray

    def within(self, n: int) -> Catalogue:
        """The part for functions of n inputs."""
        kept = slice(None) if n == MAX_INPUTS else np.flatnonzero(self.vectors[:, n + 1] == 0)
        return Catalogue(self.vectors[kept], self.weights[kept], self.least[kept])

    def to_bytes(self) -> bytes:
        """The contents of the file: column by column, the change from each row to the next, deflated."""
        planes = np.column_stack((self.vectors, self.weights, self.least)).T
        return zlib.compress(np.diff(planes, prepend=np.uint8(0)).tobytes(), 9)

    @staticmethod
    def from_bytes(data: bytes) -> Catalogue:
        """The inverse of :meth:`to_bytes`."""
        rows = np.frombuffer(zlib.decompress(data), np.uint8).reshape(2 * WIDTH + 1, -1).cumsum(1, np.uint8).T
        return Catalogue(rows[:, :WIDTH], rows[:, WIDTH:-1], rows[:, -1].view(bool))


@cache
def catalogue() -> Catalogue:
    """The table that ships with the package."""
    with open(PATH, "rb") as stream:
        return Catalogue.from_bytes(stream.read())


def look_up(f: BooleanFunction, least: bool = False) -> ThresholdElement | None:
    """An element for f, if f is threshold and has at most 8 inputs.

    With ``least``, only an element whose every weight is as small as integer weights for f can be.
    """
    names = f.names
    n = len(names)
    if n > MAX_INPUTS:
        return None  # even if few variables matter: their program is quicker than loading the table
    # With c true points, of which c_i have x_i = 1, the parameters are 4 c_i - 2 c, and 2 c - 2**n for the constant.
    bits, unit = f.bits, (4 * _ONE) >> n
    balance = bits.bit_count() * unit // 2
    digits = [(bits & literal).bit_count() * unit - balance for literal in columns(n)]
    digits.append(balance - _ONE)
    return _with_digits(digits, names, least)


def with_parameters(parameters: list[int], names: Names) -> ThresholdElement | None:
    """The element in the table with these Chow parameters, none of which exceeds 2**n, if there is one."""
    n = len(names)
    if n + 1 - parameters.count(0) > WIDTH or (_ONE * gcd(*parameters)) % (1 << n):
        return None
    return _with_digits([(_ONE * b) >> n for b in parameters], names, False)


def with_bias(weights: list[int], names: Names) -> ThresholdElement:
    """The element for weights on inputs -1 and 1, the last for the constant input. It uses up the list."""
    bias = weights.pop()
    return ThresholdElement.from_integers(tuple(weights), (sum(weights) - bias + 1) >> 1, names)


def _with_digits(digits: list[int], names: Names, least: bool) -> ThresholdElement | None:
    vector = bytes(sorted(map(abs, digits), reverse=True)).ljust(WIDTH, b"\0")[:WIDTH]
    record = _records().get(vector)
    if record is None or (least and not record[WIDTH]):
        return None
    weight = bytes.maketrans(vector, record[:WIDTH])  # the weight that belongs to each digit
    return with_bias([weight[digit] if digit > 0 else -weight[-digit] for digit in digits], names)


@cache
def _records() -> dict[bytes, bytes]:
    """For each characteristic vector, its weights followed by whether they are least."""
    table = catalogue()
    sides = np.ascontiguousarray(table.vectors), np.ascontiguousarray(np.column_stack((table.weights, table.least)))
    keys, records = (side.view(f"V{side.shape[1]}").ravel().tolist() for side in sides)
    return dict(zip(keys, records))
