"""What one cell of a data table holds: an exact number, a category, or nothing. And how such numbers are written."""

from __future__ import annotations

import math
import re
from datetime import timedelta
from decimal import Decimal
from numbers import Rational
from typing import TypeAlias

import numpy as np

from thelma_sym._backend.numbers import Exact, exact, ratio, written
from thelma_sym.errors import InputError, LimitExceeded, brief

Cell: TypeAlias = Exact | str | None

MISSING = frozenset(("", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"))
TRUTH_VALUES = {"false": 0, "true": 1}
MAX_DIGITS = 400  # on each side of the decimal point; every float fits
FLOAT_DIGITS = 15  # a decimal this short is what its float prints as
_CUT_DIGITS = 5 * MAX_DIGITS  # enough for a cut between any two cells
_OTHER_NUMBERS = ("fmpz", "fmpq", "Float")  # the types of flint and sympy, which are not imported for this
MICROSECONDS_A_DAY = 86_400 * 10**6
_NUMERAL = re.compile(r"[+-]?(?:[0-9]+/0*[1-9][0-9]*|(?=\.?[0-9])[0-9]*(?:\.[0-9]*)?(?:[eE][+-]?([0-9]+))?)")


def is_missing(cell: object) -> bool:
    """Whether a cell is None, a NaN of any library, empty, or a mark such as ? or NA."""
    if isinstance(cell, str):
        return cell.strip() in MISSING
    if isinstance(cell, (float, np.floating, np.datetime64, np.timedelta64)):
        return bool(cell != cell)
    if isinstance(cell, Decimal):
        return cell.is_nan()
    return cell is None or type(cell).__name__ in ("NAType", "NaTType", "NaN")


def sortable(cell: object) -> float | Exact | None:
    """The number in a cell, or None for text. It is a float where one prints as that number, since floats sort fast."""
    if isinstance(cell, (float, np.floating)):
        return cell if isinstance(cell, float) else float(str(cell))
    if isinstance(cell, str):
        if not (match := _NUMERAL.fullmatch(text := cell.strip())):
            return None
        is_short = len(text) <= FLOAT_DIGITS and not match[1]
        if "/" not in text and (is_short or repr(float(text)) == text):
            return float(text)
    elif isinstance(cell, (timedelta, np.timedelta64)):
        cell = in_days(cell)
    elif isinstance(cell, bool) or not (isinstance(cell, (Rational, Decimal)) or type(cell).__name__ in _OTHER_NUMBERS):
        return None
    value = bounded(cell, "a number", MAX_DIGITS)
    return float(value) if isinstance(value, int) and abs(value) < 10**FLOAT_DIGITS else value


def in_days(duration: timedelta | np.timedelta64) -> Exact:
    """A duration as a number of days, to the microsecond."""
    return ratio(int(np.timedelta64(duration, "us").astype(np.int64)), MICROSECONDS_A_DAY)


def bounded(value: object, what: str, digits: int = _CUT_DIGITS) -> Exact:
    """``value`` as an exact number of a size that data can have."""
    if isinstance(value, float) and math.isfinite(value):
        return ratio(*Decimal(str(value)).as_integer_ratio())
    # Text is measured before it is converted, and any number afterwards by its bits, of which a digit has about 10/3.
    match = _NUMERAL.fullmatch(str(value).strip()) if isinstance(value, (str, Decimal)) else None
    if not match or (match.end() <= 4 * digits and int((match[1] or "").lstrip("0")[:9] or 0) <= 2 * digits):
        number = exact(value, what)
        size = number.numerator.bit_length() - number.denominator.bit_length()
        if 3 * max(size, number.denominator.bit_length()) <= 10 * digits + 3:
            return number
    raise LimitExceeded(f"{brief(value)} is too long for {what}: the limit is {digits} digits on a side of the point")


def category(cell: object) -> str:
    """The name of the category that a cell stands for. The numbers 1 and 1.0 stand for the same."""
    if isinstance(cell, str):
        return str(cell).strip()
    if isinstance(cell, (list, tuple, set, frozenset, dict, np.ndarray, complex)):
        raise InputError(f"a cell must be a number or a category, not {brief(cell)}")
    number = sortable(cell)
    if number is None and getattr(cell, "is_number", False):
        raise InputError(f"{brief(cell)} is not a rational number; round it, as with float()")
    return str(cell) if number is None or abs(number) == math.inf else decimal_text(bounded(number, "a category"))


def alias(cell: object) -> str:
    """What the spellings of one category or class have in common, such as 1, "1.0", True and "TRUE"."""
    name = category(cell)
    return str(TRUTH_VALUES.get(name.lower(), re.sub(r"^(-?[0-9]+)\.0*$", r"\1", name)))


def between(low: Exact, high: Exact) -> Exact:
    """The shortest decimal in the middle half of an interval.

    >>> [decimal_text(between(*ends)) for ends in [(3, 4), (exact("1.9"), 3), (-7, 5), (870, 1200)]]
    ['3.5', '2.5', '0', '1000']
    """
    # The ends are a / scale and b / scale. The midpoint is rounded to ever shorter steps of 10**power, or up / down.
    scale = low.denominator * high.denominator
    a, b = low.numerator * high.denominator, high.numerator * low.denominator
    # Start from a step longer than the interval: its one multiple there, if any, is that of all longer steps.
    power = math.floor(math.log10(b - a) - math.log10(scale)) + 2
    while True:
        up, down = 10 ** max(power, 0), 10 ** max(-power, 0)
        steps = ((a + b) * down + scale * up) // (2 * scale * up)
        if (3 * a + b) * down <= 4 * steps * up * scale <= (a + 3 * b) * down:
            return ratio(steps * up, down)
        power -= 1


def decimal_text(value: Exact) -> str:
    """A number as a decimal if it is one, and else as a fraction."""
    twos = (value.denominator & -value.denominator).bit_length() - 1
    places = max(twos, (value.denominator >> twos).bit_length() // 2)  # no fewer than the factors 5
    digits, rest = divmod(abs(value.numerator) * 10**places, value.denominator)
    if rest or not digits:
        return written(value)
    text = written(digits)
    short = text.rstrip("0")
    number = Decimal(f"{'-' * (value < 0)}{short}e{len(text) - len(short) - places}")
    return format(number, "f" if -7 < number.adjusted() < max(16, len(short)) else "e")
