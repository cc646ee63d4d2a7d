"""A bound on the arithmetic that a text may ask for.

The nine characters of 1e100000 stand for a number of 40 kB, and a thousand short fractions can have a common
denominator of a thousand digits. So a reader pays for the numbers that it makes, in binary digits.
"""

from __future__ import annotations

from collections.abc import Collection
from math import lcm

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.numbers import Exact, exact

#: The binary digits that any text may ask for: about ten million decimal ones, a fraction of a second's work.
FREE_DIGITS = 1 << 25
#: And so many more for each character, so that integers written out in full are never refused.
_DIGITS_PER_CHARACTER = 16
#: Dividing numbers of b binary digits takes about as long as making b * b / 2**15 digits (measured on CPython).
_DIVISION_RATE = 1 << 15
#: Making a Fraction, however small, takes about as long as making this many digits.
_FRACTION_COST = 200


def _size(value: Exact) -> int:
    """The binary digits of a number."""
    return value.numerator.bit_length() + value.denominator.bit_length()


class Allowance(Budget):
    """The budget for reading a text of this length. A step is one binary digit of a number that is made."""

    def __init__(self, length: int) -> None:
        refusal = (
            "the numbers, multiplied out and over one denominator, would have millions of digits more than their "
            "text; write them as integers, in full"
        )
        super().__init__(FREE_DIGITS + _DIGITS_PER_CHARACTER * length, refusal)

    def spend(self, digits: int, divides: bool = False) -> None:
        """Pay for making a number, and more if that takes a division."""
        self.charge(digits + (digits * digits // _DIVISION_RATE if divides else 0))

    def operate(self, left: Exact, right: Exact) -> None:
        """Pay for adding or multiplying two numbers."""
        are_whole = isinstance(left, int) and isinstance(right, int)
        self.spend(_size(left) + _size(right) + (0 if are_whole else _FRACTION_COST), divides=not are_whole)

    def number(self, written: int | str, what: str = "a number") -> Exact:
        """The value of a number in the text."""
        if isinstance(written, int):
            return written
        if len(written) < 20 and written.isascii() and written.removeprefix("-").isdigit():
            return int(written)
        if "/" in written or "." in written:
            self.spend(4 * len(written), divides=True)
        value = exact(written, what)
        self.spend(_size(value), divides=value.denominator > 1)
        return value

    def scale(self, values: Collection[Exact]) -> None:
        """Pay for putting the values over a common denominator."""
        common = 1
        for denominator in {value.denominator for value in values if type(value) is not int}:
            self.spend(common.bit_length() * (denominator.bit_length() + 1024) * 4 // _DIVISION_RATE)
            common = lcm(common, denominator)
        if (digits := common.bit_length()) > 64:
            self.spend(sum(digits // 8 + digits * _size(value) * 4 // _DIVISION_RATE for value in values))
