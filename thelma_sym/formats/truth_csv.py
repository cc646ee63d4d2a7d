"""Truth tables as spreadsheets, Logisim and Digital hold them: a column for each input and output."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import chain

import numpy as np

from thelma_sym._backend import points
from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.files import File, read, write
from thelma_sym._backend.numbers import natural
from thelma_sym.core.coercion import Function
from thelma_sym.core.names import Names, Variable, checked_names, default_names
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.csv_table import BUS, MAX_CELLS, CsvTable, read_table, table_text
from thelma_sym.formats.cubes import DASH, PRODUCTS, Cubes
from thelma_sym.formats.outputs import Functions, default_labels, functions_of, legal_names
from thelma_sym.formats.truth_columns import GAP, output_columns

#: What the points that have no row may be, and the type of table that this makes.
UNLISTED = {"false": PRODUCTS, "undefined": "fr"}
_STRAY = GAP + 1  # the code of a cell that is no value
_DONT_CARES = tuple("xX-–—?*")
_NEVER_NAMES = {"0": 0, "1": 1, "false": 0, "true": 1}
_CODES = _NEVER_NAMES | {"f": 0, "t": 1, "no": 0, "yes": 1, "": GAP, "|": GAP} | dict.fromkeys(_DONT_CARES, DASH)
#: A column under such a heading is skipped, unless it holds only values.
_REMARKS = ("remark", "remarks", "comment", "comments", "note", "notes")
_OUTPUTS_CURE = "give the output columns, by name or as a count from the right, with outputs= or --outputs"
_FALSE_CURE = 'unlisted="false" or --unlisted false'


def read_truth_csv(
    file: File, outputs: int | Iterable[Variable] | None = None, *, unlisted: str | None = None
) -> dict[str, Function]:
    r"""The outputs of a CSV truth table by name. A point that has x or - as its value is a don't-care.

    ``outputs`` names the output columns, or counts them from the right. It is needed unless an empty column stands
    before them, or the values or the names show which they are. If some points have no row, ``unlisted`` must say
    whether they are "false" or "undefined".

    >>> from io import StringIO
    >>> read_truth_csv(StringIO("a,b,sum,carry \n 0,0,0,0 \n 0,1,1,0 \n 1,0,1,0 \n 1,1,0,1"))["carry"].sop()
    a & b
    """
    kind = UNLISTED["undefined" if unlisted is None else checked_choice(unlisted, UNLISTED, "unlisted")]
    text = read(file)
    with text.named_in_errors():
        table = _without_buses(read_table(text.content, missing=(*_DONT_CARES, "|")))
        codes, columns = _codes(table)
        inputs, chosen = _split(table, codes, columns, outputs)
        names = _names(table, inputs) if table.header else default_names(len(inputs))
        labels = _names(table, chosen) if table.header else default_labels(len(chosen))
    cubes = Cubes(text, names, codes[:, inputs + chosen], np.array(table.lines))
    if unlisted is None and not cubes.lists_every_point():
        raise InputError(
            f"{text.name}: the rows do not list every point of the inputs {brief(list(names))}; say what the others "
            f'are, with {_FALSE_CURE}, or with unlisted="undefined" or --unlisted undefined'
        )
    try:
        return cubes.functions(labels, kind)
    except InputError as clash:
        if unlisted is None and cubes.dashes.any():
            raise InputError(f"{clash}; if each row is a product, and 0 means unused, pass {_FALSE_CURE}") from None
        raise clash if outputs is not None else InputError(f"{clash}, or {_OUTPUTS_CURE}") from None


def write_truth_csv(functions: Functions, file: File) -> None:
    """Write a function, or a dict of them by name, as a CSV truth table that :func:`read_truth_csv` reads back.

    Points at which every output is a don't-care get no rows of their own. A last row of x alone stands for them.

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
    _require_cells(max(f.size for f in outputs.values()), n + m)
    codes = _rows(list(outputs.values()))
    if len(codes) < 1 << n:
        codes = np.vstack((codes, np.full(n + m, DASH, np.uint8)))
    header = _header(names, tuple(outputs))
    if output_columns(codes, header) != list(range(n, n + m)) or not n:
        codes = np.insert(codes, n, GAP, axis=1)
        header.insert(n, "")
    characters = np.full((len(codes), 2 * len(header)), ord(","), np.uint8)
    characters[:, ::2], characters[:, -1] = np.frombuffer(b"01x  ", np.uint8)[codes], ord("\n")
    write(file, table_text([header]) + characters.tobytes().decode().replace(" ", ""))


def _without_buses(table: CsvTable) -> CsvTable:
    """The table with a column for each bit of a bus n[1..0]: a cell of two digits, or a cell and a nameless one."""
    header = table.header or []
    for j in reversed(range(len(header))):
        if bus := BUS.fullmatch(header[j]):
            bits = [f"{bus[1]}[{i}]" for i in range(int(bus[2]), int(bus[3]) - 1, -1)]
            if all(len(row[j]) == len(bits) for row in table.rows):
                for row in table.rows:
                    row[j : j + 1] = row[j]
                header[j : j + 1] = bits
            elif header[j + 1 : j + len(bits)] == [""] * (len(bits) - 1):
                header[j : j + len(bits)] = bits
            else:
                raise InputError(f"line {table.top}: each row needs {len(bits)} binary digits for {brief(header[j])}")
    return table


def _codes(table: CsvTable) -> tuple[np.ndarray, list[int]]:
    """The code of each cell, and the columns that hold values."""
    if table.header and len(table.rows) > 1 and set(table.rows[0]) <= {"-", "--", ""}:
        del table.rows[0], table.lines[0]  # a rule under the header, and no row of don't-cares
    meanings = {cell: _CODES.get(_plain(cell), _STRAY) for cell in set(chain.from_iterable(table.rows))}
    codes = np.frombuffer(bytes(map(meanings.__getitem__, chain.from_iterable(table.rows))), np.uint8)
    codes = codes.reshape(-1, len(table.header or table.rows[0]))
    header = table.header or [""] * codes.shape[1]
    is_used = (codes != GAP).any(axis=0) | np.array([name not in ("", "|") for name in header])
    is_used[[j for j, name in enumerate(header) if name.lower() in _REMARKS and (codes[:, j] >= GAP).any()]] = False
    if table.header and not header[0] and (codes[:, 0] != GAP).all():
        is_used[0] = False  # the row labels that pandas and R write
    if not table.rows or not is_used.any():
        raise InputError(f"line {table.top}: the table has no values; write a row of 0 and 1 for each point")
    if (strays := np.argwhere((codes >= GAP) & is_used)).size:
        row, j = strays[0]
        raise InputError(
            f"line {table.lines[row]}: column {brief(header[j]) if header[j] else j + 1} holds "
            f"{brief(table.rows[row][j])}; write 0, 1, or x for a don't-care"
        )
    return codes, np.flatnonzero(is_used).tolist()


def _plain(cell: str) -> str:
    """A cell in lower case, with 1.00 and 1E+00 as 1."""
    cell = unicodedata.normalize("NFKC", cell).lower()
    return cell[0] if re.fullmatch(r"[01](?:[.,]0++)?(?:e\+?0++)?", cell) else cell


def _names(table: CsvTable, columns: list[int]) -> Names:
    cells = [(table.header or [])[j] for j in columns]
    names = tuple(cell.removeprefix("'") for cell in cells)
    if "" in names:
        raise InputError(f"line {table.top}: column {columns[names.index('')] + 1} has no name; give it one")
    is_numbered = table.header == [str(j) for j in range(len(table.header or []))]
    if not is_numbered and any(_plain(cell) in _NEVER_NAMES for cell in cells):
        raise InputError(f"line {table.top}: the row has both names and values, {brief(cells)}; write one or the other")
    if len(set(names)) < len(names):
        repeated = Counter(names).most_common(1)[0][0]
        raise InputError(f"line {table.top}: two columns are called {brief(repeated)}; each needs its own name")
    return names


def _split(
    table: CsvTable, codes: np.ndarray, columns: list[int], outputs: int | Iterable[Variable] | None
) -> tuple[list[int], list[int]]:
    """The columns of the inputs, and those of the outputs."""
    if outputs is None:
        is_constant = len(codes) == 1 and not table.rows[0][0]  # it has only a gap and its value
        start = 0 if is_constant else columns[0]
        names = table.header or [""] * codes.shape[1]
        gaps = (j for j in range(start, columns[-1]) if codes[0, j] == GAP and names[j] in ("", "|"))
        span = sorted([*columns, *gaps])
        found = output_columns(codes[:, span], [names[j] for j in span if table.header])
        if found is None:
            raise InputError(
                f"line {table.top}: the table does not show which columns are its outputs; {_OUTPUTS_CURE}"
            )
        chosen = [span[j] for j in found]
    elif isinstance(outputs, Iterable):
        places = dict(zip(_names(table, columns), columns)) if table.header else {}
        wanted = checked_names([outputs] if isinstance(outputs, str) and outputs in places else outputs)
        if not wanted or not places.keys() >= set(wanted):
            raise InputError(f"line {table.top}: outputs must be among the named columns {brief(list(places))}")
        chosen = [places[name] for name in wanted]
    elif natural(outputs, "outputs, unless it is a list,", 1) > len(columns):
        raise InputError(f"line {table.top}: {len(columns):,} columns are too few for {brief(outputs)} outputs")
    else:
        chosen = columns[-outputs:]
    return sorted(set(columns) - set(chosen)), chosen


def _require_cells(rows: int, columns: int) -> None:
    if (rows + 2) * (columns + 1) > MAX_CELLS:
        raise LimitExceeded(f"a CSV table has at most {MAX_CELLS:,} cells; write a PLA, which is more compact")


def _rows(functions: list[Function]) -> np.ndarray:
    """The points at which some function is defined, each followed by the code of every function's value there."""
    matrices, values = zip(*(f.listed for f in functions))
    if all(np.array_equal(matrix, matrices[0]) for matrix in matrices):
        return np.column_stack((matrices[0], *values))
    _, first, rows = np.unique(points.keys(matrix := np.concatenate(matrices)), return_index=True, return_inverse=True)
    _require_cells(len(first), matrix.shape[1] + len(functions))
    outputs = np.full((len(first), len(functions)), DASH, np.uint8)
    outputs[rows, np.repeat(range(len(functions)), list(map(len, values)))] = np.concatenate(values)
    return np.hstack((matrix[first], outputs))


def _header(*groups: Names) -> list[str]:
    """As in a spreadsheet, an apostrophe marks the text that would be taken for something else."""
    legal = [name for names in groups for name in legal_names(names, r"[\x00-\x1f]|\s$|`(?=``)")]
    marked = _CODES if all(_plain(name) in _CODES for name in legal) else (*_NEVER_NAMES, "|")
    return [f"'{name}" if _plain(name) in marked or re.match(r"['#\s\d]|.*\.\.", name) else name for name in legal]
