"""Winnow's weights in whole units, and the search for the next row that they may get wrong.

A weight is its start times a power of the factor. Rounded down to whole units, each is short by less than one. So a
sum of units that reaches the threshold fires, one that is more than n units short does not, and only the rare sum
between the two must be taken again in fractions.
"""

from __future__ import annotations

from fractions import Fraction

import numpy as np

from thelma_sym._backend.numbers import Exact
from thelma_sym.inequality_systems.sample import Sample

_UNIT_BITS = 41  # a million weights of this size still add up within 64 bits
_ENTRIES = 1 << 18  # in one product
_RUNGS = 1 << 16


def threshold_units(threshold: Exact, factor: Fraction) -> int:
    """The threshold in units. It is chosen so that the usual weights are whole, and their ties need no second look."""
    if not threshold:
        return 0
    bar = threshold.numerator if threshold.numerator.bit_length() < _UNIT_BITS else 1
    while (bar * factor.numerator).bit_length() < _UNIT_BITS:
        bar *= factor.numerator
    return bar << _UNIT_BITS - bar.bit_length()


class Ladder:
    """By exponent: the whole units of ``first`` times that power of the factor, but no more than ``bar``."""

    def __init__(self, first: Fraction, factor: Fraction, bar: int) -> None:
        self.first, self.factor, self.bar = first, factor, bar
        #: The units found so far.
        self.known: dict[int, int] = {}
        #: An exponent at and below which no unit is left.
        self.vanished: int | None = None

    def __getitem__(self, exponent: int) -> int:
        if exponent not in self.known:
            if len(self.known) > _RUNGS:
                self.known.clear()
            self.known[exponent] = self._units(exponent)
        return self.known[exponent]

    def _units(self, exponent: int) -> int:
        if not self.first.numerator or (self.vanished is not None and exponent <= self.vanished):
            return 0
        power = self.factor**exponent
        units = self.first.numerator * power.numerator // (self.first.denominator * power.denominator)
        if not units:
            self.vanished = exponent
        return min(units, self.bar)


class Scanner:
    """Looks through the rows in ever longer blocks, since mistakes come in bursts."""

    def __init__(self, sample: Sample, bar: int) -> None:
        matrix, values = sample.listed
        self.matrix = matrix.astype(np.int64) if matrix.size <= 4 * _ENTRIES else matrix
        self.wanted, self.levels = values.tobytes(), bar - sample.n * ~values

    def suspect(self, row: int, units: np.ndarray) -> int:
        """The first row from ``row`` on that is not surely right; at least the number of rows if there is none."""
        span = 2 + 2048 // (len(units) + 1)
        while row < len(self.wanted):
            rows = slice(row, row + span)
            fired = (self.matrix[rows].dot(units) >= self.levels[rows]).tobytes()
            if fired != (wanted := self.wanted[rows]):
                return row + len(fired) - (int.from_bytes(fired) ^ int.from_bytes(wanted)).bit_length() // 8 - 1
            row += span
            span += span if span * len(units) < _ENTRIES else 0
        return row
