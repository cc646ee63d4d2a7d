"""Truth tables as spreadsheets hold them: a column for each input and each output, and a row for each point."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from thelma_sym._backend import points
from thelma_sym._backend.numbers import natural
from thelma_sym.core import PartialFunction
from thelma_sym.core.coercion import Function, as_partial
from thelma_sym.core.names import Names, Variable, checked_names, default_names
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.cubes import DASH, Cubes
from thelma_sym.formats.delimited import MAX_CELLS, read_sheet, write_sheet
from thelma_sym.formats.outputs import default_labels, functions_of, legal_names
from thelma_sym.formats.text import File, Text, read, write
from thelma_sym.formats.truth_columns import output_columns, runs_backwards

_GAP, _WORD = 4, 5  # an empty cell, and one that is no value
_PLAIN = {"0": 0, "1": 1, "false": 0, "true": 1}  # never taken for a name
_CODES = _PLAIN | {"f": 0, "t": 1, "no": 0, "yes": 1} | dict.fromkeys("x-–—?*", DASH) | dict.fromkeys(("", "|"), _GAP)
_DIGIT = re.compile(r"[01](?:[.,]0++)?(?:e\+?0++)?")
_REGULAR = re.compile(rb"[01x-](([,;\t]) ?)\1?[01x-](?:\1\1?[01x-])*+\n")
_DOUBT = "the table does not show which columns are its outputs"
_CURE = "give the output columns, by name or as a count from the right, with outputs= or --outputs"
_INITIALS = bytes.maketrans(b"tf", b"10")
_BLOCK = 1 << 16
_SHAPE = bytes.maketrans(b"1x-", b"000")
_CHARACTERS = bytes.maketrans(b"01x-", bytes([0, 1, DASH, DASH]))


def read_truth_csv(file: File, outputs: int | Iterable[Variable] | None = None) -> dict[str, Function]:
    r"""The outputs of a CSV truth table by name. A point that has x or - as its value, or no row, is a don't-care.

    ``outputs`` names the output columns, or counts them from the right. It is needed unless an empty column
    stands before them, or the values or the names show which they are.

    >>> from io import StringIO
    >>> read_truth_csv(StringIO("a,b,sum,carry \n 0,0,0,0 \n 0,1,1,0 \n 1,0,1,0 \n 1,1,0,1"))["carry"].sop()
    a & b
    """
    text = read(file)
    table = _table(text)
    head = table.codes[: len(table.rows)]  # any other rows are laid out like the last of these
    columns = np.flatnonzero((head != _GAP).any(axis=0) | table.named).tolist()
    if columns and table.header and not table.header[0] and (head[:, 0] != _GAP).all():
        del columns[0]  # the row labels that pandas and R write
    if (stray := np.argwhere(head[:, columns] >= _GAP)).size:
        row, column = stray[0, 0], columns[stray[0, 1]]
        where = f"column {brief(table.header[column]) if table.header else column + 1}"
        message = f"{where} holds {brief(table.rows[row][column])}; write 0, 1, or x for a don't-care"
        raise text.error(table.lines[row], message)
    if not columns or not len(table.codes):
        raise text.error(table.top, "the table has no values; write a row of 0 and 1 for each point")
    inputs, chosen = _split(text, table, columns, outputs)
    names, labels = default_names(len(inputs)), default_labels(len(chosen))
    if table.header:
        names, labels = _names(text, table, inputs), _names(text, table, chosen)
    try:
        return Cubes(text, names, table.taken(inputs + chosen), table.lines).functions(labels, "fr")
    except InputError as clash:
        raise clash if outputs is not None else InputError(f"{clash}, or {_CURE}") from None


def write_truth_csv(functions: Any, file: File) -> None:
    """Write a function, or a dict of them by name, as a CSV truth table that :func:`read_truth_csv` reads back.

    Points at which every output is a don't-care get no row.

    >>> import sys
    >>> write_truth_csv({"f": "a & ~b"}, sys.stdout)
    a,b,f
    0,0,0
    0,1,0
    1,0,1
    1,1,0
    """
    names, outputs = functions_of(functions)
    n, m = len(names), len(outputs)
    _require_cells(max(f.size if isinstance(f, PartialFunction) else 1 << n for f in outputs.values()), n + m)
    matrix, values = _rows([as_partial(f) for f in outputs.values()])
    if not len(matrix):  # a header alone would not show its separator
        matrix, values = np.zeros((1, n), np.uint8), np.full((1, m), ord("x"), np.uint8)
    _require_cells(len(matrix), n + m)
    cells = np.full((len(matrix), 2 * (n + m)), ord(","), np.uint8)
    cells[:, : 2 * n : 2], cells[:, 2 * n :: 2], cells[:, -1] = matrix + ord("0"), values, ord("\n")
    header = _header(names, tuple(outputs))
    codes = np.hstack((matrix, np.minimum(values - ord("0"), DASH)))
    if not n or output_columns(codes, header) != list(range(n, n + m)):
        cells = np.insert(cells, 2 * n, ord(","), axis=1)
        header.insert(n, "")
    write(file, write_sheet([header]) + cells.tobytes().decode())


class _Table(NamedTuple):
    header: list[str]  # empty if there is none
    top: int  # the first line
    rows: list[list[str]]  # at least those that can hold a mistake
    codes: np.ndarray
    lines: Any

    @property
    def named(self) -> Any:
        return np.array([name not in ("", "|") for name in self.header] or False)

    def taken(self, columns: list[int]) -> np.ndarray:
        return self.codes if columns == list(range(self.codes.shape[1])) else self.codes[:, columns]


def _table(text: Text) -> _Table:
    # Where every line is laid out like the second, as in any large file, the others need not be cut into cells.
    first, second = re.match(r"(.*)\n(.*)", text.content).groups()  # type: ignore[union-attr]
    model, body = _short(second + "\n"), b"".join(map(_short, _blocks(text.content, len(first) + len(second) + 2)))
    layout, count = _REGULAR.fullmatch(model), len(body) // len(model)
    if layout and count and body.translate(_SHAPE) == model.translate(_SHAPE) * count:
        content, separator = f"{first}\n{second}\n", layout[2].decode()
    else:
        content, separator, count = text.content, "," if ",|," in second else None, 0  # Logisim has a column of bars
    with text.named_in_errors():
        sheet = read_sheet(content, separator)
    header = sheet.rows[0] if _is_header(sheet.rows) else []
    rows, lines = sheet.rows[bool(header) :], np.array(sheet.lines[bool(header) :], np.int64)
    meanings = {cell: _CODES.get(_key(cell), _WORD) for cell in set(chain.from_iterable(rows))}
    codes = np.frombuffer(bytes(map(meanings.__getitem__, chain.from_iterable(rows))), np.uint8)
    codes = codes.reshape(len(rows), len(sheet.rows[0]))
    if count:
        cells = np.frombuffer(body.translate(_CHARACTERS, b",;\t \n"), np.uint8).reshape(count, -1)
        gaps = np.flatnonzero(codes[-1] == _GAP)
        codes = np.vstack((codes, np.insert(cells, gaps - np.arange(len(gaps)), _GAP, axis=1) if len(gaps) else cells))
        lines = np.concatenate((lines, np.arange(3, 3 + count)))
    return _Table(header, sheet.lines[0], rows, codes, lines)


def _blocks(content: str, start: int) -> Iterator[str]:
    """The text from ``start`` on, in whole lines that are few enough to stay in the processor's cache."""
    while start < len(content):
        end = content.find("\n", start + _BLOCK) + 1 or len(content)
        yield content[start:end]
        start = end


def _short(lines: str) -> bytes:
    """Lines in lower case, with true as 1 and false as 0 unless their letters also stand elsewhere."""
    rows = lines.encode(errors="replace").lower()
    if b"e" not in rows:
        return rows
    short = rows.translate(_INITIALS, b"aelrsu")
    return short if len(rows) - len(short) == 3 * _count(rows, b"true") + 4 * _count(rows, b"false") else rows


def _count(text: bytes, word: bytes) -> int:
    """As ``text.count(word)``, which is several times slower when the word is frequent."""
    codes = np.frombuffer(text + bytes(len(word)), np.uint8)
    found = codes[: len(text)] == word[0]
    for i in range(1, len(word)):
        found &= codes[i : i + len(text)] == word[i]
    return int(np.count_nonzero(found))


def _key(cell: str) -> str:
    """A cell in lower case, with 1.00 and 1E+00 as 1, and the rule under a Markdown header as a dash."""
    cell = unicodedata.normalize("NFKC", cell).lower()
    return cell[0] if _DIGIT.fullmatch(cell) else "-" if "-" in cell and not cell.strip("-:") else cell


def _is_header(rows: list[list[str]]) -> bool:
    """Names such as x, T and F are values too, but not above a row of digits."""
    cells = [_key(cell) for cell in rows[0] if cell]
    if len(cells) > 2 and cells == list(map(str, range(len(cells)))):  # as pandas numbers the columns
        return True
    if not _PLAIN.keys().isdisjoint(cells):
        return False
    if not _CODES.keys() >= set(cells):
        return True
    return any(map(str.isalpha, cells)) and set(cells) != {"x"} and len(rows) > 1 and bool({"0", "1"} & set(rows[1]))


def _names(text: Text, table: _Table, columns: list[int]) -> Names:
    names = tuple(table.header[column].removeprefix("'") for column in columns)
    if "" in names:
        raise text.error(table.top, f"column {columns[names.index('')] + 1} has no name; give it one")
    if len(set(names)) < len(names):
        repeated = Counter(names).most_common(1)[0][0]
        raise text.error(table.top, f"two columns are called {brief(repeated)}; each needs its own name")
    return names


def _split(text: Text, table: _Table, columns: list[int], outputs: Any) -> tuple[list[int], list[int]]:
    """The columns of the inputs, and those of the outputs."""
    if outputs is None:
        gaps = [i for i in range(1, len(columns)) if columns[i] > columns[i - 1] + 1]
        is_constant = columns[0] > 0 and len(table.codes) == 1 and table.codes[0, 0] == _GAP
        if not gaps and not is_constant:
            return _inferred(text, table, columns)
        n = gaps[-1] if gaps else 0
        if runs_backwards(table.codes[:, columns[:n]], table.codes[:, columns[n:]]):
            raise text.error(table.top, f"{_DOUBT}; {_CURE}")
    elif isinstance(outputs, Iterable):
        places = dict(zip(_names(text, table, columns), columns)) if table.header else {}
        wanted = checked_names([outputs] if isinstance(outputs, str) and outputs in places else outputs)
        if not wanted or not places.keys() >= set(wanted):
            raise text.error(table.top, f"outputs must be among the named columns {brief(list(places))}")
        chosen = [places.pop(name) for name in wanted]
        return list(places.values()), chosen
    elif (n := len(columns) - natural(outputs, "outputs, unless it is a list,", 1)) < 0:
        raise text.error(table.top, f"the table has {len(columns):,} columns, too few for {brief(outputs)} outputs")
    return columns[:n], columns[n:]


def _inferred(text: Text, table: _Table, columns: list[int]) -> tuple[list[int], list[int]]:
    codes = table.taken(columns)
    if len(codes) > 1 and (codes[0] == DASH).all():  # a rule under the header
        codes = codes[1:]
    found = output_columns(codes, [table.header[column] for column in columns if table.header])
    if found is None:
        raise text.error(table.top, f"{_DOUBT}; {_CURE}")
    chosen = set(found)
    return [column for j, column in enumerate(columns) if j not in chosen], [columns[j] for j in found]


def _require_cells(rows: int, columns: int) -> None:
    if (rows + 1) * (columns + 1) > MAX_CELLS:
        raise LimitExceeded(f"a CSV table has at most {MAX_CELLS:,} cells; write a PLA, which is more compact")


def _rows(functions: list[PartialFunction]) -> tuple[np.ndarray, np.ndarray]:
    """The points at which some function is defined, and the character for each function at each."""
    matrix = functions[0].listed[0]
    places: Any = [slice(None)] * len(functions)
    if not all(np.array_equal(f.listed[0], matrix) for f in functions[1:]):
        matrix = np.concatenate([f.listed[0] for f in functions])
        _, first, inverse = np.unique(points.keys(matrix), return_index=True, return_inverse=True)
        matrix, places = matrix[first], np.split(inverse, np.cumsum([f.size for f in functions]))
    values = np.full((len(matrix), len(functions)), ord("x"), np.uint8)
    for j, (f, rows) in enumerate(zip(functions, places)):
        values[rows, j] = f.listed[1] + np.uint8(ord("0"))
    return matrix, values


def _header(*groups: Names) -> list[str]:
    """As in a spreadsheet, an apostrophe marks the text that would be taken for something else."""
    legal = [name for names in groups for name in legal_names(names, r"[\x00-\x1f]|\s$|`(?=``)")]
    all_values = all(_key(name) in _CODES for name in legal)
    marked = _CODES if all_values else (*_PLAIN, "|")
    return ["'" * (_key(name) in marked or name[0] in "'#" or name[0].isspace()) + name for name in legal]
