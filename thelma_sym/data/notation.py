"""How the values of a column are written: as dates, or as numbers with a unit and a decimal mark.

A card keeps the notation of each training column, so that it reads new rows as it read those. Inside the library a date
is its number of days since 1970-01-01, in UTC if it has a time zone.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction
from math import floor
from numbers import Rational
from typing import NamedTuple

import numpy as np

from thelma_sym._backend.numbers import Exact, exact, outward, ratio
from thelma_sym.data import cells
from thelma_sym.errors import InputError, brief

DATE = "date"
UNITS = "%$€£¥"
#: A number as spreadsheets write it: its sign, perhaps a unit, its digits with any marks, its exponent, perhaps a unit.
SPELLED = re.compile(
    rf"(?P<sign>[+−-]?)\s?(?P<before>[{UNITS}]?)\s?(?P<digits>(?=[.,]?[0-9])[0-9.,]+(?:[ '’\xa0\u202f][0-9][0-9.,]*)*)"
    rf"(?P<exponent>(?:[eE][+-]?[0-9]+)?)\s?(?P<after>[{UNITS}]?)"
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
        """Whether the unit and the decimal mark are known ones."""
        return self.unit in ("", DATE, *UNITS) and self.decimal in ("", ".", ",")

    @property
    def noun(self) -> str:
        """What a message calls a value."""
        return "date such as 2024-03-01" if self.unit == DATE else "number"

    def is_missing(self, cell: object) -> bool:
        """Whether a cell has no value."""
        if cells.is_missing(cell):
            return True
        if not self.missing:
            return False
        is_number = isinstance(cell, Rational) and not isinstance(cell, bool)
        if not is_number and str(cell).lower() in cells.TRUTH_VALUES:  # the mark 0 is no spelling of "false"
            return str(cell) in self.missing
        return cells.alias(cell) in map(cells.alias, self.missing)

    def number(self, cell: object, is_required: bool = False) -> float | Exact | None:
        """The number in a cell, or None. One in another unit is refused. If it is required, False and True count."""
        if self.unit == DATE:
            return days_of(cell)
        match = SPELLED.fullmatch(cell.strip()) if isinstance(cell, str) else None
        number = self._spelled(match) if match else cells.sortable(cell)
        if number is None:
            return cells.TRUTH_VALUES.get(str(cell).lower()) if is_required else None
        unit = match["before"] + match["after"] if match else ""
        # A currency sign may be left out. A percent sign may not, since 5% could be 5 or 0.05 without it.
        if number and unit != self.unit and ("%" in unit + self.unit or (unit and self.unit)):
            sign = f"the sign {self.unit}" if self.unit else "no percent sign"
            raise InputError(f"the column is read with {sign}; write all its numbers one way")
        return number

    def _spelled(self, match: re.Match[str]) -> float | Exact | None:
        digits, mark = match["digits"], self.decimal or "."
        if not DIGITS[mark].fullmatch(digits) or ("," in digits and not self.decimal):
            if cells.sortable(match[0]) is not None:
                raise InputError("the decimal mark is a comma; correct it")
            return None
        plain = re.sub(f"[^0-9{mark}]", "", digits).replace(",", ".")
        return cells.sortable(match["sign"].replace("−", "-") + plain + match["exponent"])

    def exact(self, value: object, what: str) -> Exact:
        """A cut or a stored value, which is a date or a plain number whatever the notation of the column."""
        if self.unit != DATE:
            return cells.bounded(value, what)
        if (days := days_of(value)) is None:
            raise InputError(f"{what} must be a {self.noun}, not {brief(value)}")
        return days

    def between(self, low: Exact, high: Exact) -> Exact:
        """A cut between two values: a short decimal, or the roundest time after ``low`` and not after ``high``."""
        if self.unit != DATE:
            return cells.between(low, high)
        for steps_a_day in (1, 24, 24 * 60, 24 * 60 * 60, cells.MICROSECONDS_A_DAY):
            first, last = floor(low * steps_a_day) + 1, floor(high * steps_a_day)
            if first <= last:
                break
        return ratio((first + last + 1) // 2, steps_a_day)

    def shown(self, cell: cells.Cell) -> object:
        """A cell as users get it: an int, a sympy Rational, a date, a category or None."""
        if cell is None or isinstance(cell, str):
            return cell
        if self.unit != DATE:
            return outward(cell)
        moment = _EPOCH + timedelta(microseconds=int(cell * cells.MICROSECONDS_A_DAY))
        return moment.date() if cell.denominator == 1 else moment

    def text(self, cell: cells.Cell) -> str:
        """A cell for a reader, or for a saved document."""
        if cell is None or isinstance(cell, str):
            return cell or "?"
        return str(self.shown(cell)) if self.unit == DATE else cells.decimal_text(cell)

    def literal(self, cell: cells.Cell) -> object:
        """The plainest Python value that is read as this cell, for a ``repr``."""
        if cell is None or isinstance(cell, str) or (self.unit != DATE and not isinstance(cell, Fraction)):
            return cell
        is_float = self.unit != DATE and -1e300 < cell < 1e300 and exact(float(cell)) == cell
        return float(cell) if is_float else self.text(cell)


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
    return cells.in_days(moment - (_EPOCH.replace(tzinfo=UTC) if moment.tzinfo else _EPOCH))


def are_mostly_dates(column: Iterable[object]) -> bool:
    """Whether over half of the cells that are not None look like dates, in any usual spelling."""
    known = [cell for cell in column if cell is not None]
    return 2 * sum(days_of(cell) is not None or bool(_OTHER_DATE.fullmatch(str(cell))) for cell in known) > len(known)
