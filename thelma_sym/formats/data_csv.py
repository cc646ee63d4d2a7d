"""A table of data in a CSV file: the names of its columns, and the notation of its numbers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

from thelma_sym.data import cells
from thelma_sym.data.axis import Axis
from thelma_sym.data.cells import DATE, DIGITS, SPELLED, Notation, are_mostly_dates
from thelma_sym.data.table import Table
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.csv_table import is_number, read_table

#: The unit of a column is judged from so many distinct cells, and the decimal mark of the file from so many rows.
_SAMPLE = 2000
#: Digits that make sense with either decimal mark.
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
#: What plain numbers cannot contain: another character, or an exponent that might overflow a float.
_NOT_PLAIN = re.compile(r"[^0-9.e+-]|e.?[0-9]{3}")
_IDENTIFIER = re.compile(r"(?i)(?:.*[ _.-])?id|index|no\.?|#|row|unnamed: 0|")


class DataFile(Table):
    """The rows of a file below its header, with the name of each column: x1, x2, … where the file gives none.

    ``header`` and ``separator`` are those of :func:`read_table`. ``expected`` has the axes that the file should have,
    whose names and marks for missing help to tell a header from data. ``notes`` say what was assumed.
    """

    raw: Sequence[Sequence[str]]

    def __init__(
        self,
        text: str,
        *,
        header: bool | None = None,
        separator: str | None = None,
        decimal: str | None = None,
        missing: Iterable[str] = (),
        expected: Sequence[Axis] = (),
    ) -> None:
        self._decimal, self._missing = decimal, tuple(dict.fromkeys(missing))
        wanted = [axis.name for axis in expected]
        marks = cells.MISSING.union(self._missing, *(axis.notation.missing for axis in expected))
        first_line = text.lstrip().partition("\n")[0].strip().casefold()
        if separator is None and [name.casefold() for name in wanted] == [first_line]:
            separator = "\t"  # the file has just the one column, so a comma or a space is part of a cell
        table = read_table(text, separator=separator, header=header, expected=wanted, missing=marks)
        self.header, self.rows, self.separator = table.header, table.rows, table.separator
        if not self.rows:
            raise InputError(f"line {table.top} is taken for a header, and no rows follow it")
        self.notes = [f"line {line} is taken for a title" for line in table.titles[:10]]
        if len(table.titles) > 10:
            self.notes.append(f"so are {len(table.titles) - 10} more lines")
        if header is None and not self.header:
            self.notes.append(f"line {table.top} is taken for data, and the columns are x1, x2, ...")
        headings = self.header or [""] * len(self.rows[0])
        names = [" ".join(cell.split()) or f"x{j + 1}" for j, cell in enumerate(headings)]
        if len(set(names)) < len(names):
            name = brief(Counter(names).most_common(1)[0][0])
            raise InputError(f"line {table.top} names two columns {name}; rename one, or pass --no-header")
        super().__init__(list(zip(*self.rows)), len(self.rows), names, table.lines)
        self._positions = {name.casefold(): j for j, name in enumerate(names)} | self._positions

    def find(self, name: str) -> int | None:
        """The position of the column with this name, in any letter case."""
        return self._positions.get(name, self._positions.get(name.casefold()))

    def position(self, name: str) -> int:
        """The position of a column that is given by its name, or by its number from 1."""
        if (j := self.find(name)) is not None:
            return j
        if re.fullmatch(r"[0-9]{1,9}", name) and 1 <= int(name) <= len(self.names):
            return int(name) - 1
        raise InputError(f"there is no column {brief(name)}; give one of {brief(self.names)}, or its number from 1")

    def positions(self, columns: Iterable[str]) -> list[int]:
        """The positions of columns, of which one string may list several with commas."""
        lists = ([column] if self.find(column) is not None else column.split(",") for column in columns)
        return list(dict.fromkeys(self.position(column.strip()) for each in lists for column in each))

    def cells(self, j: int) -> Sequence[str]:
        """The text of column j, empty where it has a mark that was declared to mean missing."""
        column = self.raw[j]
        return ["" if cell in self._missing else cell for cell in column] if self._missing else column

    def is_identifier(self, j: int) -> bool:
        """Whether column j only tells the rows apart: it is headed like an id, or has other words in every row."""
        column = self.raw[j]
        if self.header and _IDENTIFIER.fullmatch(self.header[j]) and 10 * len(set(column)) >= 9 * len(column):
            return bool(self.header[j]) or j == 0
        is_words = not any(map(is_number, column))
        return is_words and len(set(column)) == len(column) >= 20 and not are_mostly_dates(column)

    def is_serial(self, j: int) -> bool:
        """Whether column j may be an id all the same: it is the first, and has whole numbers that hardly repeat."""
        distinct = set(self.raw[j])
        return j == 0 and len(distinct) >= 0.9 * len(self.rows) >= 18 and all(map(str.isdigit, distinct))

    def table(
        self,
        positions: Sequence[int],
        names: Sequence[str],
        categorical: Iterable[int] = (),
        trained: Sequence[Notation] | None = None,
    ) -> Table:
        """These columns under these names. ``trained`` has the notations in which a card has learnt them."""
        as_text, raw, notations = set(categorical), list[Sequence[str] | np.ndarray](), []
        for i, j in enumerate(positions):
            notation = trained[i] if trained else Notation()
            notation = notation._replace(missing=tuple(dict.fromkeys(notation.missing + self._missing)))
            column: Sequence[str] | np.ndarray = self.raw[j]
            if j not in as_text and notation.unit != DATE:
                notation = self._notation(j, notation, is_trained=bool(trained))
                if notation.decimal != "," and notation.unit != "%" and not notation.missing:
                    column = _as_floats(self.raw[j])
            raw.append(column)
            notations.append(notation)
        return Table(raw, self.size, names, self.lines, notations)

    def _notation(self, j: int, known: Notation, is_trained: bool) -> Notation:
        """The ``known`` notation with the decimal mark of column j, and unless it is a card's, with its unit."""
        known_cells = (cell for cell in dict.fromkeys(self.raw[j]) if not known.is_missing(cell))
        distinct = list(islice(known_cells, _SAMPLE))
        spelled = [match for cell in distinct if (match := SPELLED.fullmatch(cell))]
        if 2 * len(spelled) < len(distinct):
            return known
        units = Counter(match["before"] + match["after"] for match in spelled if match["digits"].strip("0.,"))
        unit = known.unit if is_trained or not units else units.most_common(1)[0][0]
        return known._replace(unit=unit[:1], decimal=self._decimal or self._decimal_mark(j, known))

    def _decimal_mark(self, j: int, known: Notation) -> str:
        """The mark that the column shows; or else the one that the card and the rest of the file agree on."""
        doubtful = None
        for cell in self.raw[j]:
            if ("," in cell or "." in cell) and not known.is_missing(cell):
                if mark := _mark_shown(cell):
                    return mark
                if doubtful is None and SPELLED.fullmatch(cell) and cell.count(".") < 2:  # 1.2.2024 is no number
                    doubtful = cell
        marks = (self._marks | {known.decimal}) - {""}
        if len(marks) == 1 or doubtful is None:
            return marks.pop() if len(marks) == 1 else known.decimal
        # A point is decimal in a file with commas between the cells, or if it stands in every number of the column.
        is_everywhere = all("." in cell or known.is_missing(cell) for cell in self.raw[j])
        is_usual = self.separator == "," or (is_everywhere and self.separator != ";")
        if is_usual and not marks and "," not in "".join(self.raw[j]):
            return "."
        raise InputError(
            f"{self.place(self.raw[j].index(doubtful), j)} has {brief(doubtful)}, which may be a decimal or thousands; "
            "pass --decimal point or --decimal comma"
        )

    @cached_property
    def _marks(self) -> set[str]:
        """The decimal marks that the first rows of the file show."""
        with_marks = {cell for row in self.rows[:_SAMPLE] for cell in row if "," in cell or "." in cell}
        return set(map(_mark_shown, with_marks))


def _as_floats(column: Sequence[str]) -> Sequence[str] | np.ndarray:
    """Plain numbers as floats, if these print as those numbers. This makes a large file twice as quick to fit."""
    known = [cell for cell in column if cell not in cells.MISSING]
    with suppress(ValueError):
        is_exact = all(repr(float(cell)) == cell for cell in known if len(cell) > cells.FLOAT_DIGITS)
        if is_exact and not _NOT_PLAIN.search("+".join(known)):
            return np.array([np.nan if cell in cells.MISSING else float(cell) for cell in column])
    return column


def _mark_shown(cell: str) -> str:
    """The decimal mark with which alone a cell is a number, or "" if there is no such mark."""
    if not (match := SPELLED.fullmatch(cell)) or _AMBIGUOUS.fullmatch(match["digits"]):
        return ""
    marks = [mark for mark, digits in DIGITS.items() if digits.fullmatch(match["digits"])]
    return marks[0] if len(marks) == 1 else ""
