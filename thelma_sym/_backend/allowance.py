"""A bound on the arithmetic that a text may ask for.

The nine characters of 1e100000 stand for a number of 40 kB, and a thousand short fractions can have a common
denominator of a thousand digits. So a reader pays for the numbers that it makes, in binary digits.
"""

from __future__ import annotations

from collections.abc import Collection
from math import lcm
from typing import Any

from thelma_sym._backend.numbers import Exact, exact
from thelma_sym.errors import LimitExceeded

MAX_WORK = 1 << 25
_PER_CHARACTER = 16  # so that integers written out in full are never refused
_QUADRATIC = 15  # dividing numbers of b digits takes about as long as making b * b / 2**15 digits


def size(value: Exact) -> int:
    """The binary digits of a number."""
    return value.numerator.bit_length() + value.denominator.bit_length()


class Allowance:
    """What remains to be spent on a text of this length."""

    def __init__(self, length: int) -> None:
        self.left = MAX_WORK + _PER_CHARACTER * length

    def spend(self, digits: int, divides: bool = False) -> None:
        """Pay for making a number, and more if that takes a division."""
        self.left -= digits + (digits * digits >> _QUADRATIC if divides else 0)
        if self.left < 0:
            raise LimitExceeded(
                "the numbers, multiplied out and over one denominator, would have millions of digits more than their "
                "text; write them as integers, in full"
            )

    def number(self, written: Any, what: str = "a number") -> Exact:
        """The value of a number in the text."""
        if type(written) is int or (len(written) < 20 and written.isascii() and written.removeprefix("-").isdigit()):
            return int(written)
        if "/" in written or "." in written:
            self.spend(4 * len(written), divides=True)
        value = exact(written, what)
        self.spend(size(value), divides=value.denominator > 1)
        return value

    def scale(self, values: Collection[Exact]) -> None:
        """Pay for putting the values over a common denominator."""
        common = 1
        for denominator in {value.denominator for value in values if type(value) is not int}:
            self.spend(common.bit_length() * (denominator.bit_length() + 1024) >> _QUADRATIC - 2)
            common = lcm(common, denominator)
        if (digits := common.bit_length()) > 64:
            self.spend(sum((digits >> 3) + (digits * size(value) >> _QUADRATIC - 2) for value in values))
