"""The one reader of delimited text, as people, spreadsheets and circuit simulators save it, and its writer.

Truth tables, tables of data and lists of voters are all read here. The reader finds the separator, skips titles and
rules, and decides by one rule whether the first row is a header. What a cell means is left to the caller.
"""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from thelma_sym.errors import InputError, LimitExceeded, brief

#: The largest table. Its cells take about 2 GB as Python strings.
MAX_CELLS = 1 << 25
#: The separator and the header are judged from so many of the first rows and characters, which takes milliseconds.
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 1000, 1 << 20
#: On a tie the earlier separator wins. The comma is last, since it may be a decimal comma.
_SEPARATORS = "\t;|,"
#: Lines of "# words" at the top. One that stands right above the table is left, as it may be the header.
_COMMENTS = re.compile(r"(?:#(?: .*)?\n(?=[#\n])|\n)*")
#: A code fence, or a line under the header: ~~~~, ---+--- or Markdown's |:--|---|.
_RULE = re.compile(r"(?m)^(?:```\w*|(?=[-~=:+| ]+$)(?:.*[-~=]{3}|.*:-|\|--).*)$")
#: Logisim puts a column of bars between inputs and outputs, in a CSV file or in text that is set out with spaces.
_BAR_CELL = re.compile(r'([,;\t]) *"?\|"? *\1')
_BAR_AMONG_SPACES = re.compile(r"(?m)^(?:~~+\n|(?=.*[01xX-] +[01xX-])) *[01xX-][ 01xX-]*\|[ 01xX-]+$")
#: Logisim's name for several bits, such as n[3..0].
BUS = re.compile(r"([^'].*)\[([0-9]{1,3})\.\.([0-9]{1,3})\]")
#: A number in any usual spelling, such as -1.5e3, 1/3, 1.200,50, 5% or $5.
_NUMBER = re.compile(r"[-+−%$€£¥\s]*[.,]?[0-9][0-9.,/'’\s]*(?:[eE][+-]?[0-9]+)?[%$€£¥\s]*")
_ISO_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
_TRUTH_WORDS = frozenset(("true", "false", "t", "f", "yes", "no"))
#: A spreadsheet runs a cell that starts with one of these signs, unless it is a plain number or the sign alone.
_FORMULA = re.compile(r"(?s)(?![+-]?(?:[0-9]*+[.,])?[0-9]++(?:[eE][+-]?[0-9]++)?\Z)[=+@-].")


class CsvTable(NamedTuple):
    """A table of text. The header and all rows are equally long."""

    #: The first row if it is a header, and else None.
    header: list[str] | None
    rows: list[list[str]]
    #: The line on which each row starts, counted from 1.
    lines: list[int]
    #: The line of the header, or else of the first row.
    top: int
    separator: str
    #: The lines above the table that were taken for a title. Tell the user of them.
    titles: list[int]


def read_table(
    text: str,
    *,
    separator: str | None = None,
    header: bool | None = None,
    expected: Iterable[str] = (),
    missing: Collection[str] = (),
) -> CsvTable:
    """The table in ``text``, without spaces round its cells, empty rows, empty last columns, rules and titles.

    The separator is a comma, semicolon, tab, bar or run of spaces: the one that makes most rows equally long. A row of
    another length is an error. Unless ``header`` says whether there is one, the first row is a header if it has all the
    ``expected`` names, or if it is unlike the rows below. Cells that are among the ``missing`` marks tell nothing.

    >>> read_table("Survey\\n\\na;b;\\n1,5; x;\\n")
    CsvTable(header=['a', 'b'], rows=[['1,5', 'x']], lines=[4], top=3, separator=';', titles=[1])
    """
    text, separator = _prepared(text, separator)
    if text.count(separator) + text.count("\n") > MAX_CELLS:
        raise LimitExceeded(f"a table has at most {MAX_CELLS:,} cells")
    lines, rows = [], []
    for line, cells in _records(text, separator):
        lines.append(line)
        rows.append(cells)
    if not rows:
        raise InputError("the table has no rows")
    usual_width = _commonest(map(len, rows))[1]
    start = _count_titles(rows, lines, _used_width(rows[:_SAMPLE_ROWS], usual_width))
    titles, rows, lines = lines[:start], rows[start:], lines[start:]
    _trim(rows, lines, _used_width(rows, usual_width), separator)

    first, wanted = rows[0], {name.casefold() for name in expected}
    if header is None:
        has_expected_names = bool(wanted) and wanted <= {cell.casefold() for cell in first}
        header = has_expected_names or _is_header(first, rows[1:_SAMPLE_ROWS], {"", *missing})
    if not header:
        return CsvTable(None, rows, lines, lines[0], separator, titles)
    if rows.count(first) > 1:
        raise InputError(f"line {lines[rows.index(first, 1)]} repeats the header; remove it")
    return CsvTable(first, rows[1:], lines[1:], lines[0], separator, titles)


def table_text(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    """Delimited text. A cell that a spreadsheet would run as a formula gets an apostrophe, which makes it text.

    >>> print(table_text([["=1+1", "-2.5", "a,b"]]), end="")
    '=1+1,-2.5,"a,b"
    """
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    text = stream.getvalue()
    return f"\n{text}" if text.startswith("\ufeff") else text  # at the start, a reader drops it as a byte order mark


def is_number(cell: str) -> bool:
    """Whether a cell looks like a number, in any usual spelling."""
    return _NUMBER.fullmatch(cell) is not None


def _inert(cell: str) -> str:
    cell = cell.replace("\r\n", "\n").replace("\r", "\n")  # the writer would leave a lone \r unquoted
    return f"'{cell}" if _FORMULA.match(cell.strip()) else cell


def _is_header(first: list[str], below: list[list[str]], missing: set[str]) -> bool:
    """Whether the first row is unlike the rows below. Each column votes, and a tie goes to a row that has a name.

    A column of numbers, of dates, or of words such as true and no, votes for a header if its first cell is of another
    kind, and else against. Any other votes against if its first cell recurs, and for a header if only its others do.
    """
    # pandas heads a frame without names 0, 1, 2, ..., and a column of classes may have been added to it.
    is_numbered = len(first) > 2 and first[:-1] == [str(j) for j in range(len(first) - 1)]
    ends_as_header = first[-1] == str(len(first) - 1) or (_kind(first[-1]) == "word" and first[-1] not in missing)
    if is_numbered and ends_as_header and below and all(row[-1] != first[-1] for row in below):
        return True
    votes, has_name = 0, False
    below = [row for row in below if row != first]
    for cell, column in zip(first, zip(*below)):
        distinct = set(column) - missing
        if cell in missing or not distinct:
            continue
        kind, count = Counter(map(_kind, distinct)).most_common(1)[0]
        if cell in distinct:
            votes -= 1
        elif kind != "word" and 2 * count > len(distinct):
            votes += -1 if _kind(cell) == kind else 1
            has_name |= _kind(cell) != kind
        elif 2 * len(distinct) <= len(column):
            votes += 1
    kinds = {_kind(cell) for cell in set(first) - missing}
    return votes > 0 or (votes == 0 and (has_name or ("word" in kinds and "number" not in kinds)))


def _kind(cell: str) -> str:
    if is_number(cell):
        return "number"
    if _ISO_DATE.match(cell):
        return "date"
    return "truth" if cell.lower() in _TRUTH_WORDS else "word"


def _prepared(text: str, separator: str | None) -> tuple[str, str]:
    """The text with empty lines in place of its opening comments and its rules, and its separator.

    Excel names the separator in a first line such as ``sep=;``.
    """
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff")).replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(r'"?sep=(.)"?(?=\n)', text):
        text, separator = text[declared.end() :], separator or declared[1]
    text = _COMMENTS.sub(lambda comments: "\n" * comments[0].count("\n"), text, count=1)
    sample, text = text[:_SAMPLE_CHARACTERS], _RULE.sub("", text)
    if separator is None and "|" in sample:
        if _BAR_AMONG_SPACES.search(sample):
            return text.replace("|", " | "), " "
        if bar_cell := _BAR_CELL.search(sample):
            return text, bar_cell[1]
    if separator is None:
        return text, _likeliest_separator(text[:_SAMPLE_CHARACTERS])
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"the separator must be one character, and no quote or line end, not {brief(separator)}")
    return text, separator


def _likeliest_separator(sample: str) -> str:
    """The separator that makes most rows equally long. Spaces also stand in cells, so they must do twice as well."""

    def equal_rows(separator: str) -> int:
        widths: list[int] = []
        with suppress(InputError):
            widths.extend(len(cells) for _, cells in islice(_records(sample, separator), _SAMPLE_ROWS))
        return _commonest(width for width in widths if width > 1)[0]

    scores = {separator: equal_rows(separator) for separator in _SEPARATORS if separator in sample}
    if " " in sample and equal_rows(" ") > 2 * max(scores.values(), default=0):
        return " "
    return max(scores, key=scores.__getitem__, default=",")


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with its first line."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    # Stripping the cells takes longer than splitting them, and only a space or a quoted line end can call for it.
    may_be_padded = '"' in text or re.search(r"[^\S\n]", text) is not None
    line = 1
    try:
        for cells in reader:
            if may_be_padded:
                cells = list(map(str.strip, cells))
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"line {line} cannot be split into cells ({error}); a quoted cell must end in a quote before the separator"
        ) from None


def _commonest(widths: Iterable[int]) -> tuple[int, int]:
    """How many rows have the commonest width, and that width."""
    return max(((count, width) for width, count in Counter(widths).items()), default=(0, 0))


def _filled(row: list[str]) -> int:
    """The length of a row without its last empty cells."""
    return next(len(row) - i for i, cell in enumerate(reversed(row)) if cell)


def _used_width(rows: list[list[str]], usual_width: int) -> int:
    """The width of the table without the last columns that are empty in every row."""
    if any(len(row) == usual_width and row[-1] for row in rows):
        return usual_width
    return max((_filled(row) for row in rows if len(row) == usual_width), default=usual_width)


def _count_titles(rows: list[list[str]], lines: list[int], width: int) -> int:
    """How many of the first rows are a title.

    A title starts with a word or with #, and fills less than a row. Unless it starts with #, it must also fill at most
    half a row, or have an empty line below it.
    """
    count = 0
    for i, row in enumerate(rows[:-1]):
        is_comment = row[0].startswith("#")
        if _filled(row) >= width or not (is_comment or any(map(str.isalpha, row[0]))) or any(map(BUS.fullmatch, row)):
            break
        is_short = 2 * _filled(row) <= width and (len(row) < width or width > 2)
        stands_apart = lines[i + 1] > lines[i] + 1
        if is_comment or stands_apart or (is_short and count == i):
            count = i + 1
    return count


def _trim(rows: list[list[str]], lines: list[int], width: int, separator: str) -> None:
    """Cut empty cells off the rows that are too long, and refuse any other row of the wrong length."""
    for line, row in zip(lines, rows):
        if len(row) != width:
            if len(row) < width or any(row[width:]):
                count = min(len(row), max(width, _filled(row)))
                raise InputError(
                    f"line {line} has {count} cell{'s' * (count > 1)} where the other rows have {width}; "
                    f"mend or remove it: {brief(separator.join(row))}"
                )
            del row[width:]
