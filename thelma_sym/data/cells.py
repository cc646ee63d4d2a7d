"""Reading and writing one cell of a data table, which holds an exact number, a category, or nothing.

Inside the library a date is its number of days since 1970-01-01, in UTC if it has a time zone. A card keeps the
:class:`Notation` of each training column, so that it reads new rows as it read those.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from numbers import Rational
from typing import NamedTuple, TypeAlias

import numpy as np

from thelma_sym._backend.numbers import Exact, Number, exact, outward, ratio, written
from thelma_sym.errors import InputError, LimitExceeded, brief

#: A cell after it has been read: a number or the days of a date, a category, or None where it is missing.
Cell: TypeAlias = Exact | str | None
#: A cell as users get it.
Shown: TypeAlias = Number | date | str | None

#: The marks for no value that need no declaration.
MISSING = frozenset(("", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"))
_TRUTH_VALUES = {"false": 0, "true": 1}
MAX_DIGITS = 400  # on each side of the decimal point; every float fits
FLOAT_DIGITS = 15  # a decimal this short is what its float prints as
_CUT_DIGITS = 5 * MAX_DIGITS  # enough for a cut between any two cells
_OTHER_NUMBERS = ("fmpz", "fmpq", "Float")  # the types of flint and sympy, which are not imported for this
_MICROSECONDS_A_DAY = 86_400 * 10**6  # Python's times go no finer
_NUMERAL = re.compile(r"[+-]?(?:[0-9]+/0*[1-9][0-9]*|(?=\.?[0-9])[0-9]*(?:\.[0-9]*)?(?:[eE][+-]?([0-9]+))?)")
DATE = "date"
_UNITS = "%$€£¥"
#: A number as spreadsheets write it: a sign and a unit in either order, digits with any marks, an exponent, a unit.
SPELLED = re.compile(
    rf"(?P<sign>[+−-]?)\s?(?P<before>[{_UNITS}]?)\s?(?P<late_sign>(?:(?<=[{_UNITS}])[+−-])?)"
    r"(?P<digits>(?=[.,]?[0-9])[0-9.,]+(?:[ '’\xa0\u202f][0-9][0-9.,]*)*)"
    rf"(?P<exponent>(?:[eE][+-]?[0-9]+)?)\s?(?P<after>[{_UNITS}]?)"
)
#: For each decimal mark, the digits that make sense with it. The other mark, or a space, may group the thousands.
DIGITS = {
    mark: re.compile(rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{other} '’\xa0\u202f][0-9]{{3}})+)(?:[{mark}][0-9]*)?")
    for mark, other in (".,", ",.")
}
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ].*)?")
#: Dates such as 01/02/2024 and 1 Feb 2024. They are refused, since they would pass for categories and lose their order.
_OTHER_DATE = re.compile(
    r"(?:\d\d?[./-]\d\d?[./-]\d{4}|\d{4}[./-]\d\d?[./-]\d\d?|\d\d?/\d\d?/\d\d?|\d\d[.-]\d\d[.-]\d\d"
    r"|\d\d?\.?[ -][A-Z][A-Za-z]+[ -]\d{2,4}|[A-Z][a-z]+\.? \d\d?,? \d{4})(?:,? .*)?"
)
_EPOCH = datetime(1970, 1, 1)


class Notation(NamedTuple):
    """``unit`` is "", "%", a currency sign or "date". ``decimal`` is "." or ",", or "" if no number has shown it.

    ``missing`` has the marks for no value that were declared, besides the usual ones.

    >>> Notation("€", ",").number("1.200 €")
    1200.0
    """

    unit: str = ""
    decimal: str = ""
    missing: tuple[str, ...] = ()

    @property
    def is_valid(self) -> bool:
        """Whether the unit and the decimal mark are known ones, and the marks for no value are a tuple of strings."""
        has_marks = isinstance(self.missing, tuple) and all(isinstance(mark, str) for mark in self.missing)
        return self.unit in ("", DATE, *_UNITS) and self.decimal in ("", ".", ",") and has_marks

    @property
    def noun(self) -> str:
        """What a message calls a value."""
        return "date such as 2024-03-01" if self.unit == DATE else "number"

    def is_missing(self, cell: object) -> bool:
        """Whether a cell has no value. A mark such as 99 also stands for 99.0, or with a decimal comma for 99,0."""
        if is_missing(cell):
            return True
        return bool(self.missing) and self._trimmed(cell) in map(self._trimmed, self.missing)

    def _trimmed(self, cell: object) -> str:
        """The text of a cell. That of a number has a point for its decimal mark, and no zeros that end its decimals."""
        text = category(cell)
        if isinstance(cell, str) and self.decimal == ",":
            text = text.translate(str.maketrans(",.", ".,"))
        return text.rstrip("0").rstrip(".") if re.fullmatch(r"-?[0-9]+\.[0-9]*", text) else text

    def number(self, cell: object, is_required: bool = False) -> float | Exact | None:
        """The number in a cell, or None. One in another unit is refused. If it is required, False and True count."""
        if self.unit == DATE:
            return days_of(cell)
        match = SPELLED.fullmatch(cell.strip()) if isinstance(cell, str) else None
        number = self._spelled(match) if match else sortable(cell)
        if number is None:
            return _TRUTH_VALUES.get(str(cell).lower()) if is_required else None
        unit = match["before"] + match["after"] if match else ""
        # A currency sign may be left out. A percent sign may not, since 5% could be 5 or 0.05 without it.
        if number and unit != self.unit and ("%" in unit + self.unit or (unit and self.unit)):
            sign = f"the sign {self.unit}" if self.unit else "no percent sign"
            raise InputError(f"the column is read with {sign}; write all its numbers one way")
        return number

    def _spelled(self, match: re.Match[str]) -> float | Exact | None:
        digits, mark = match["digits"], self.decimal or "."
        if not DIGITS[mark].fullmatch(digits) or ("," in digits and not self.decimal):
            if sortable(match[0]) is not None:
                raise InputError("the decimal mark is a comma; correct it")
            return None
        plain = re.sub(f"[^0-9{mark}]", "", digits).replace(",", ".")
        sign = match["sign"] + match["late_sign"]
        return sortable(sign.replace("−", "-") + plain + match["exponent"])

    def exact(self, value: object, what: str) -> Exact:
        """A cut or a stored value, which is a date or a plain number whatever the notation of the column."""
        if self.unit != DATE:
            return bounded(value, what)
        if (days := days_of(value)) is None:
            raise InputError(f"{what} must be a {self.noun}, not {brief(value)}")
        return days

    def between(self, low: Exact, high: Exact) -> Exact:
        """A cut between two values: a short decimal, or the roundest time after ``low`` and not after ``high``."""
        if self.unit != DATE:
            return between(low, high)
        for steps_a_day in (1, 24, 24 * 60, 24 * 60 * 60, _MICROSECONDS_A_DAY):
            first, last = math.floor(low * steps_a_day) + 1, math.floor(high * steps_a_day)
            if first <= last:
                break
        return ratio((first + last + 1) // 2, steps_a_day)

    def shown(self, cell: Cell) -> Shown:
        """A cell as users get it: an int, a sympy Rational, a date, a category or None."""
        if cell is None or isinstance(cell, str):
            return cell
        if self.unit != DATE:
            return outward(cell)
        try:
            moment = _EPOCH + timedelta(microseconds=int(cell * _MICROSECONDS_A_DAY))
        except OverflowError:
            raise LimitExceeded("a date must lie in the years from 1 to 9999, in UTC") from None
        return moment.date() if cell.denominator == 1 else moment

    def text(self, cell: Cell) -> str:
        """A cell for a reader, or for a saved document."""
        if cell is None or isinstance(cell, str):
            return cell or "?"
        return str(self.shown(cell)) if self.unit == DATE else decimal_text(cell)

    def literal(self, cell: Cell) -> object:
        """The plainest Python value from which :meth:`exact` gives this cell, for a ``repr``."""
        if cell is None or isinstance(cell, str) or (self.unit != DATE and not isinstance(cell, Fraction)):
            return cell
        is_float = self.unit != DATE and -1e300 < cell < 1e300 and exact(float(cell)) == cell
        return float(cell) if is_float else self.text(cell)

    def in_row(self, cell: Cell) -> object:
        """The plainest Python value that is read as this cell in a row, where a percent sign may not be left out."""
        if cell is None or isinstance(cell, str) or self.unit == DATE:
            return self.literal(cell)
        text = self.text(cell).replace(".", self.decimal or ".")
        if self.unit == "%":
            return f"{text}%"
        return text if isinstance(value := self.literal(cell), str) else value


def days_of(cell: object) -> Exact | None:
    """The days since 1970-01-01 of a date, of a time or of text such as 2024-03-01; or None for any other cell."""
    if isinstance(cell, np.datetime64):
        cell = cell.astype("datetime64[us]").item()
    if isinstance(cell, str) and _ISO_DATE.fullmatch(cell.strip()):
        with suppress(ValueError):
            cell = datetime.fromisoformat(cell.strip())
    if not isinstance(cell, date):
        return None
    moment = cell if isinstance(cell, datetime) else datetime.combine(cell, time())
    return _in_days(moment - (_EPOCH.replace(tzinfo=UTC) if moment.tzinfo else _EPOCH))


def are_mostly_dates(column: Iterable[object]) -> bool:
    """Whether over half of the cells that are not None look like dates, in any usual spelling."""
    known = [cell for cell in column if cell is not None]
    return 2 * sum(days_of(cell) is not None or bool(_OTHER_DATE.fullmatch(str(cell))) for cell in known) > len(known)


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
    if isinstance(cell, np.timedelta64):
        cell = cell.astype("timedelta64[us]").item()
    if isinstance(cell, str):
        if not (match := _NUMERAL.fullmatch(text := cell.strip())):
            return None
        is_short = len(text) <= FLOAT_DIGITS and not match[1]
        if "/" not in text and (is_short or repr(float(text)) == text):
            return float(text)
    elif isinstance(cell, timedelta):
        cell = _in_days(cell)
    elif isinstance(cell, bool) or not (isinstance(cell, (Rational, Decimal)) or type(cell).__name__ in _OTHER_NUMBERS):
        return None
    value = bounded(cell, "a number", MAX_DIGITS)
    return float(value) if isinstance(value, int) and abs(value) < 10**FLOAT_DIGITS else value


def _in_days(duration: timedelta) -> Exact:
    """A duration as a number of days, to the microsecond."""
    return ratio(duration // timedelta(microseconds=1), _MICROSECONDS_A_DAY)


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
    if (days := days_of(name := category(cell))) is not None:
        return Notation(DATE).text(days)
    return str(_TRUTH_VALUES.get(name.lower(), re.sub(r"^(-?[0-9]+)\.0*$", r"\1", name)))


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
    # A factor 2 or 5 of the denominator adds at most one digit, so a decimal has no more digits than these bits.
    context = Context(prec=value.numerator.bit_length() + value.denominator.bit_length())
    number = context.divide(value.numerator, value.denominator).normalize(context)
    if context.flags[Inexact]:
        return written(value)
    return format(number, "f" if -7 < number.adjusted() < max(16, len(number.as_tuple().digits)) else "e")
