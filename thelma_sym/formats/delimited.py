"""Rows of delimited text as people and spreadsheets save it, each with its line number, and writing them back."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from thelma_sym.errors import InputError, LimitExceeded, brief

MAX_CELLS = 1 << 25
_SEPARATORS = "\t;|,"  # on a tie the comma loses, since it may be a decimal comma
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 1 << 20
_ACTIVE = re.compile(r"\r|\n[^\S\n]*+[=+@-]")  # what may need care, when a line feed stands before each cell
_NUMERAL = re.compile(r"[+-]?[0-9]*[.,]?[0-9]+(?:[eE][+-]?[0-9]+)?")


class Sheet(NamedTuple):
    """A table of text. The rows are equally long, and the first may be a header."""

    rows: list[list[str]]
    #: The line on which each row starts, counted from 1.
    lines: list[int]
    separator: str
    #: The lines above the table that were taken for a title. Tell the user of them.
    titles: list[int]


def read_sheet(text: str, separator: str | None = None) -> Sheet:
    """The table in ``text``, without spaces round its cells, empty rows, empty last columns and titles.

    The separator is a comma, semicolon, tab, bar or run of spaces: the one that makes most rows equally long. A row of
    another length is an error.

    >>> read_sheet("Survey\\n\\na;b;\\n1,5; x;\\n")
    Sheet(rows=[['a', 'b'], ['1,5', 'x']], lines=[3, 4], separator=';', titles=[1])
    """
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    if "```" in text:
        text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)
    if declared := re.match(r'"?sep=(.)"?(?=[\r\n])', text):
        text, separator = text[declared.end() :], separator or declared[1]
    separator = _separator(text[:_SAMPLE_CHARACTERS]) if separator is None else separator
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"the separator must be one character, and no quote or line end, not {brief(separator)}")
    if text.count(separator) + max(text.count("\n"), text.count("\r")) > MAX_CELLS:
        raise LimitExceeded(f"a table has at most {MAX_CELLS:,} cells")
    rows, lines = [], []
    for line, cells in _records(text, separator):
        rows.append(cells)
        lines.append(line)
    if not rows:
        raise InputError("the table has no rows")
    usual = _usual(map(len, rows))[1]
    start = _title_rows(rows, lines, usual)
    titles, rows, lines = lines[:start], rows[start:], lines[start:]
    width = usual if any(len(row) == usual and row[-1] for row in rows) else _used_width(rows, usual)
    for line, row in zip(lines, rows):
        if len(row) != width:
            if len(row) < width or any(row[width:]):
                count = len(row) if len(row) < width else _filled(row)
                raise InputError(
                    f"line {line} has {count} cell{'s' * (count > 1)} where the other rows have {width}; "
                    f"mend or remove it: {brief(separator.join(row))}"
                )
            del row[width:]
    return Sheet(rows, lines, separator, titles)


def write_sheet(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    """Delimited text. A cell that a spreadsheet would run as a formula gets an apostrophe, which makes it text.

    >>> print(write_sheet([["=1+1", "-2.5", "a,b"]]), end="")
    '=1+1,-2.5,"a,b"
    """
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(
        map(_inert, row) if _ACTIVE.search("\n" + "\n".join(row)) else row for row in rows
    )
    text = stream.getvalue()
    return "\n" * text.startswith("\ufeff") + text  # at the very start, a reader would drop it as a byte order mark


def _inert(cell: str) -> str:
    cell = cell.replace("\r\n", "\n").replace("\r", "\n")  # the writer would leave a lone \r unquoted
    bare = cell.strip()
    return f"'{cell}" if len(bare) > 1 and bare[0] in "=+-@" and not _NUMERAL.fullmatch(bare) else cell


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, with their first lines."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cells := list(map(str.strip, cells))):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"line {line} cannot be split into cells ({error}); a quoted cell must end in a quote before the separator"
        ) from None


def _separator(sample: str) -> str:
    def agreement(separator: str) -> int:
        widths: list[int] = []
        with suppress(InputError):
            widths.extend(len(cells) for _, cells in islice(_records(sample, separator), _SAMPLE_ROWS))
        return _usual(width for width in widths if width > 1)[0]

    scores = {separator: agreement(separator) for separator in _SEPARATORS if separator in sample}
    if 2 * max(scores.values(), default=0) < agreement(" "):
        return " "
    return max(scores, key=scores.__getitem__, default=",")


def _usual(widths: Iterable[int]) -> tuple[int, int]:
    """How many rows have the commonest width, and that width."""
    return max(((count, width) for width, count in Counter(widths).items()), default=(0, 0))


def _filled(row: list[str]) -> int:
    """The length of a row without its last empty cells."""
    return next(len(row) - i for i, cell in enumerate(reversed(row)) if cell)


def _used_width(rows: list[list[str]], usual: int) -> int:
    return max((_filled(row) for row in rows if len(row) == usual), default=usual)


def _title_rows(rows: list[list[str]], lines: list[int], usual: int) -> int:
    """How many of the first rows are words that fill at most half a row, or stand apart and fill less than one."""
    width, count = _used_width(rows[:_SAMPLE_ROWS], usual), 0
    for i, row in enumerate(rows[:-1]):
        if _filled(row) >= width or not (row[0].startswith("#") or any(map(str.isalpha, row[0]))):
            break
        is_short = 2 * _filled(row) <= width and (len(row) < width or width > 2)
        if row[0].startswith("#") or lines[i + 1] > lines[i] + 1 or (is_short and count == i):
            count = i + 1
    return count
