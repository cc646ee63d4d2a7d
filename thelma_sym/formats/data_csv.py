"""Tables of data in delimited text: whether the first row is a header, and how the numbers are spelled."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from thelma_sym.data import cells
from thelma_sym.data.table import MAX_COLUMNS, Table
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.delimited import read_sheet

_SAMPLE = 2000  # rows that tell whether the first one is a header
_UNIT = r"\s?[%$€£¥]?\s?"
_SPELLED = re.compile(
    rf"([+−-]?){_UNIT}((?=[.,]?[0-9])[0-9.,]+(?:[ '’\xa0\u202f][0-9][0-9.,]*)*)([eE][+-]?[0-9]+)?{_UNIT}"
)
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_DIGITS = {
    mark: re.compile(rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{other} '’\xa0\u202f][0-9]{{3}})+)(?:[{mark}][0-9]*)?")
    for mark, other in (".,", ",.")
}
_PLAIN = re.compile(r"[0-9.eE+\n?-]*")
_IDENTIFIER = re.compile(r"(?i)(?:.*[ _.-])?id|index|no\.?|#|row|unnamed: 0|")


class DataFile:
    """The rows of a file below its header, with the name of each column: x1, x2, … where the file gives none.

    ``header`` says whether there is one. If it is None, the first row is a header if it has all the ``expected`` names,
    or if it looks unlike the rows below. ``notes`` tell the user what was assumed.
    """

    def __init__(
        self,
        text: str,
        *,
        header: bool | None = None,
        separator: str | None = None,
        decimal: str | None = None,
        missing: Iterable[str] = (),
        expected: Iterable[str] = (),
    ) -> None:
        sheet = read_sheet(text, separator)
        self.separator, self._decimal, self._missing = sheet.separator, decimal, frozenset(missing)
        self.notes = [f"line {line} is taken for a title" for line in sheet.titles[:10]]
        self.notes += [f"so are {len(sheet.titles) - 10} more lines"] * (len(sheet.titles) > 10)
        first, wanted = sheet.rows[0], {name.casefold() for name in expected}
        if len(first) > MAX_COLUMNS:
            raise LimitExceeded(f"a table has at most {MAX_COLUMNS:,} columns, and this one has {len(first):,}")
        if header is None:
            is_expected = bool(wanted) and wanted <= {cell.casefold() for cell in first}
            others = [row for row in sheet.rows[1:_SAMPLE] if row != first]
            header = is_expected or _is_header(first, others, cells.MISSING | self._missing)
            self.notes += [f"line {sheet.lines[0]} is taken for data, and the columns are x1, x2, ..."] * (not header)
        self.header = first if header else None
        self.rows, self.lines = sheet.rows[header:], sheet.lines[header:]
        self.names = [(header and " ".join(cell.split())) or f"x{j + 1}" for j, cell in enumerate(first)]
        if len(set(self.names)) < len(self.names):
            name = brief(Counter(self.names).most_common(1)[0][0])
            raise InputError(f"line {sheet.lines[0]} names two columns {name}; rename one, or pass --no-header")
        if not self.rows:
            raise InputError(f"line {sheet.lines[0]} is taken for a header, and no rows follow it")
        if header and first in self.rows:
            raise InputError(f"line {self.lines[self.rows.index(first)]} repeats the header; remove it")
        self._columns = list(zip(*self.rows))
        self._places = {name.casefold(): j for j, name in enumerate(self.names)}
        self._places |= {name: j for j, name in enumerate(self.names)}
        self._marks: set[str] | None = None

    def find(self, name: str) -> int | None:
        """The position of the column with this name, in any letter case."""
        return self._places.get(name, self._places.get(name.casefold()))

    def position(self, column: str) -> int:
        """The position of a column that is given by its name, or by its number from 1."""
        if (j := self.find(column)) is not None:
            return j
        if re.fullmatch(r"[0-9]{1,9}", column) and 1 <= int(column) <= len(self.names):
            return int(column) - 1
        raise InputError(f"there is no column {brief(column)}; give one of {brief(self.names)}, or its number from 1")

    def positions(self, columns: Iterable[str]) -> list[int]:
        """The positions of columns, of which one string may list several with commas."""
        lists = ([column] if self.find(column) is not None else column.split(",") for column in columns)
        return list(dict.fromkeys(self.position(column.strip()) for each in lists for column in each))

    def cells(self, j: int) -> Sequence[str]:
        """The text of column j, empty where it has a mark that was declared to mean missing."""
        column = self._columns[j]
        return ["" if cell in self._missing else cell for cell in column] if self._missing else column

    def labels(self, j: int, known: Iterable[Any] = ()) -> list[Any]:
        """Column j as classes. Numbers such as 1 and 1.0 are one class: a ``known`` one, or else the first spelling."""
        classes = {_class_key(str(label)): label for label in known}
        found = {cell: classes.setdefault(_class_key(cell), cell) for cell in dict.fromkeys(self.cells(j))}
        return list(map(found.__getitem__, self.cells(j)))

    def is_identifier(self, j: int) -> bool:
        """Whether column j only tells the rows apart: it is headed like an id, or has other words in every row."""
        distinct = set(self._columns[j])
        if self.header and _IDENTIFIER.fullmatch(self.header[j]) and 10 * len(distinct) >= 9 * len(self.rows):
            return bool(self.header[j]) or j == 0
        return len(distinct) == len(self.rows) >= 20 and not any(map(_is_number, distinct))

    def is_serial(self, j: int) -> bool:
        """Whether column j may be an id all the same: it is the first, and has whole numbers that hardly repeat."""
        distinct = set(self._columns[j])
        return j == 0 and 10 * len(distinct) >= 9 * len(self.rows) >= 180 and all(map(str.isdigit, distinct))

    def table(self, positions: Sequence[int], names: Sequence[str], categorical: Iterable[int] = ()) -> Table:
        """These columns under these names, with their numbers spelled plainly."""
        as_text = set(categorical)
        raw = [self.cells(j) if j in as_text else self._respelled(j) for j in positions]
        return Table(raw, len(self.rows), names, self.lines)

    def _respelled(self, j: int) -> Sequence[str]:
        """Column j without decimal commas, marks between thousands, and signs of percent or currency."""
        column = self.cells(j)
        if self._decimal != "," and self.separator == "," and _PLAIN.fullmatch("\n".join(column)):
            return column
        spelled = {cell: match for cell in dict.fromkeys(column) if (match := _SPELLED.fullmatch(cell))}
        if 2 * len(spelled) < len(set(column) - cells.MISSING):
            return column
        if len(units := {re.sub(r"[^%$€£¥]", "", cell): cell for cell in spelled if cell.strip("0.,")}) > 1:
            one, other, *_ = units.values()
            raise InputError(f"{self.where(j, other)} has {brief(other)} beside {brief(one)}; use one unit")
        mark = self._decimal or self._mark(j, spelled)
        plain = {
            cell: match[1].replace("−", "-")
            + re.sub(f"[^0-9{mark}]", "", match[2]).replace(",", ".")
            + (match[3] or "")
            for cell, match in spelled.items()
            if _DIGITS[mark].fullmatch(match[2])
        }
        if stray := next((cell for cell in spelled if cell not in plain and cells.is_numeral(cell)), None):
            raise InputError(f"{self.where(j, stray)} has {brief(stray)}, but the decimal mark is a comma; correct it")
        return [plain.get(cell, cell) for cell in column]

    def _mark(self, j: int, spelled: dict[str, re.Match[str]]) -> str:
        """The decimal mark of column j: as its own cells show, or else as those of the whole file do."""
        if own := _evidence(spelled):
            return own.most_common(1)[0][0]
        if not (doubtful := [cell for cell in spelled if "," in cell or "." in cell]):
            return "."
        if self._marks is None:
            self._marks = set(_evidence({cell for row in self.rows[:_SAMPLE] for cell in row}))
        if len(self._marks) == 1:
            return next(iter(self._marks))
        if not self._marks and self.separator != ";" and not any("," in cell for cell in doubtful):
            return "."
        if not self._marks and self.separator == ";" and not any("." in cell for cell in doubtful):
            return ","
        raise InputError(
            f"{self.where(j, doubtful[0])} has {brief(doubtful[0])}, which may be a decimal or thousands; "
            "pass --decimal point or --decimal comma"
        )

    def where(self, j: int, cell: str) -> str:
        """How a message names the first cell of column j with this text."""
        return f"line {self.lines[self._columns[j].index(cell)]}, column {brief(self.names[j])}"


def _evidence(texts: Iterable[str]) -> Counter[str]:
    """How many of the texts are numbers with only one of the two decimal marks."""
    found: Counter[str] = Counter()
    for text in texts:
        if ("," in text or "." in text) and (match := _SPELLED.fullmatch(text)) and not _AMBIGUOUS.fullmatch(match[2]):
            found.update(mark for mark, digits in _DIGITS.items() if digits.fullmatch(match[2]))
    return found


def _class_key(cell: str) -> Any:
    return cell if (number := cells.sortable(cell)) is None else number


def _is_number(cell: str) -> bool:
    return cells.is_numeral(cell) or _SPELLED.fullmatch(cell) is not None


def _is_header(first: list[str], rows: list[list[str]], missing: frozenset[str]) -> bool:
    """A column of numbers tells by whether its first cell is one, and a column of categories by whether that recurs."""
    votes = words = 0
    for cell, column in zip(first, zip(*rows)):
        distinct = set(column) - missing
        if cell in missing or not distinct:
            continue
        if 2 * sum(map(_is_number, distinct)) > len(distinct):
            votes += -1 if _is_number(cell) or cell in distinct else 1
            words += not _is_number(cell) and cell not in distinct
        elif cell in distinct:
            votes -= 1
        elif 2 * len(distinct) <= len(column):
            votes += 1
    is_counting = first[:-1] == [str(j) for j in range(len(first) - 1)]  # as a frame without names is saved
    if is_counting and not _is_number(first[-1]) and all(row[-1] != first[-1] for row in rows):
        return bool(rows)
    return votes > 0 or (votes == 0 and (words > 0 or not any(map(_is_number, first))))
