"""Truth tables as spreadsheets, Logisim and Digital hold them: a column for each input and output.

Each cell becomes a code: 0, 1 or DASH. Once the columns are parted into inputs and outputs, the rows are cubes, as in
a PLA. Unlike a PLA, a table does not say what the points without a row are, so the user must.
"""

from __future__ import annotations

import re
import unicodedata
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
from thelma_sym.formats.csv_table import BUS, MAX_CELLS, CsvTable, is_number, read_table, table_text
from thelma_sym.formats.cubes import DASH, PRODUCTS, Cubes
from thelma_sym.formats.outputs import Functions, default_labels, functions_of, legal_names, repeated
from thelma_sym.formats.truth_columns import GAP, output_columns

#: What the points that have no row may be, and the type of table that this makes.
UNLISTED = {"false": PRODUCTS, "undefined": "fr"}
#: The code of a cell that is no value and no gap.
_STRAY = GAP + 1
_DONT_CARES = tuple("xX-–—?*")
#: The values that show a row to be no header. The other words in _CODES may also name a column.
_NEVER_NAMES = {"0": 0, "1": 1, "false": 0, "true": 1}
_CODES = _NEVER_NAMES | {"f": 0, "t": 1, "no": 0, "yes": 1, "": GAP, "|": GAP} | dict.fromkeys(_DONT_CARES, DASH)
#: A column under such a heading is skipped, unless it holds only values.
_REMARKS = ("remark", "remarks", "comment", "comments", "note", "notes")
#: What a written name cannot hold: a control character, a last space, a code fence, or a bar that looks like a column.
_BARRED = r"[\x00-\x1f]|\s$|`(?=``)|\|(?=[\" ]*;)"
#: A name that the reader would take for an escape, a comment, a number or a bus, or would strip of its first space.
_MISLEADING = re.compile(r"['#\s\d]|.*\.\.")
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
        sheet = _Sheet(read_table(text.content, missing=(*_DONT_CARES, "|")))
        chosen = sheet.found_outputs() if outputs is None else sheet.given_outputs(outputs)
        inputs = sorted(set(sheet.columns) - set(chosen))
        names = sheet.names(inputs) or default_names(len(inputs))
        labels = sheet.names(chosen) or default_labels(len(chosen))
    cubes = Cubes(text, names, sheet.codes[:, inputs + chosen], np.array(sheet.table.lines))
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
    if output_columns(codes, header) != list(range(n, n + m)) or not n:  # the reader needs a gap to find the outputs
        codes = np.insert(codes, n, GAP, axis=1)
        header.insert(n, "")
    # Each cell is one character and a comma. A gap is written as a space, which is then removed.
    characters = np.full((len(codes), 2 * len(header)), ord(","), np.uint8)
    characters[:, ::2], characters[:, -1] = np.frombuffer(b"01x  ", np.uint8)[codes], ord("\n")
    write(file, table_text([header]) + characters.tobytes().decode().replace(" ", ""))


class _Sheet:
    """A table with a name, perhaps empty, for each column, a code for each cell, and the columns that hold values."""

    def __init__(self, table: CsvTable) -> None:
        self.table, rows = table, table.rows
        self.header = table.header or [""] * len(rows[0])
        self.split_buses()
        if table.header and len(rows) > 1 and set(rows[0]) <= {"-", "--", ""}:
            del rows[0], table.lines[0]  # a rule under the header, and no row of don't-cares
        meanings = {cell: _CODES.get(_plain(cell), _STRAY) for cell in set(chain.from_iterable(rows))}
        codes = np.frombuffer(bytes(map(meanings.__getitem__, chain.from_iterable(rows))), np.uint8)
        self.codes = codes.reshape(-1, len(self.header))
        self.columns = [j for j in range(len(self.header)) if self.is_used(j)]
        if not rows or not self.columns:
            raise self.error("the table has no values; write a row of 0 and 1 for each point")
        if (strays := np.argwhere(self.codes[:, self.columns] >= GAP)).size:
            i, j = strays[0, 0], self.columns[strays[0, 1]]
            place = f"line {table.lines[i]}: column {brief(self.header[j]) if self.header[j] else j + 1}"
            raise InputError(f"{place} holds {brief(rows[i][j])}; write 0, 1, or x for a don't-care")

    def error(self, message: str) -> InputError:
        return InputError(f"line {self.table.top}: {message}")

    def is_used(self, j: int) -> bool:
        """Whether a column is an input or an output, and is no gap, no remarks and no row labels."""
        name, codes = self.header[j], self.codes[:, j]
        if name.lower() in _REMARKS:
            return bool((codes < GAP).all())
        if j == 0 and self.table.header and not name and (codes != GAP).all():
            # pandas and R leave their row labels without a name. Values that must repeat are no labels.
            return len(codes) > 2 and bool((codes < GAP).all())
        return name not in ("", "|") or bool((codes != GAP).any())

    def split_buses(self) -> None:
        """Give a column to each bit of a bus n[1..0]: a cell of two digits, or a cell and a nameless one."""
        for j in reversed(range(len(self.header))):
            if bus := BUS.fullmatch(self.header[j]):
                bits = [f"{bus[1]}[{i}]" for i in range(int(bus[2]), int(bus[3]) - 1, -1)]
                if all(len(row[j]) == len(bits) for row in self.table.rows):
                    for row in self.table.rows:
                        row[j : j + 1] = row[j]
                    self.header[j : j + 1] = bits
                elif self.header[j + 1 : j + len(bits)] == [""] * (len(bits) - 1):
                    self.header[j : j + len(bits)] = bits
                else:
                    raise self.error(f"each row needs {len(bits)} binary digits for {brief(self.header[j])}")

    def names(self, columns: list[int]) -> Names:
        """The names of these columns. Without a header there are none."""
        cells = [self.header[j] for j in columns if self.table.header]
        names = tuple(cell.removeprefix("'") for cell in cells)
        if "" in names:
            raise self.error(f"column {columns[names.index('')] + 1} has no name; give it one")
        is_numbered = self.header == [str(j) for j in range(len(self.header))]
        if not is_numbered and any(_plain(cell) in _NEVER_NAMES for cell in cells):
            raise self.error(f"the row has both names and values, {brief(cells)}; write one or the other")
        if twice := repeated(names):
            raise self.error(f"two columns are called {brief(twice[0])}; each needs its own name")
        return names

    def found_outputs(self) -> list[int]:
        """The columns of the outputs, as the values, the names and the gaps between the columns show them."""
        is_constant = len(self.codes) == 1 and not self.table.rows[0][0]  # it has only a gap and its value
        between = range(0 if is_constant else self.columns[0], self.columns[-1])
        gaps = [j for j in between if self.codes[0, j] == GAP and self.header[j] in ("", "|")]
        span = sorted(self.columns + gaps)
        names = [self.header[j] for j in span] if self.table.header else []
        if (found := output_columns(self.codes[:, span], names)) is None:
            raise self.error(f"the table does not show which columns are its outputs; {_OUTPUTS_CURE}")
        return [span[j] for j in found]

    def given_outputs(self, outputs: int | Iterable[Variable]) -> list[int]:
        """The columns of the outputs, from their number or their names."""
        if not isinstance(outputs, Iterable):
            if natural(outputs, "outputs, unless it is a list,", 1) > len(self.columns):
                raise self.error(f"{len(self.columns):,} columns are too few for {brief(outputs)} outputs")
            return self.columns[-outputs:]
        places = dict(zip(self.names(self.columns), self.columns))
        wanted = checked_names([outputs] if isinstance(outputs, str) and outputs in places else outputs)
        if not wanted or not places.keys() >= set(wanted):
            raise self.error(f"outputs must be among the named columns {brief(list(places))}")
        return [places[name] for name in wanted]


def _plain(cell: str) -> str:
    """A cell in lower case, with 1.00 and 1E+00 as 1."""
    cell = unicodedata.normalize("NFKC", cell).lower()
    return cell[0] if re.fullmatch(r"[01](?:[.,]0++)?(?:e\+?0++)?", cell) else cell


def _require_cells(rows: int, columns: int) -> None:
    if (rows + 2) * (columns + 1) > MAX_CELLS:
        raise LimitExceeded(f"a CSV table has at most {MAX_CELLS:,} cells; write a PLA, which is more compact")


def _rows(functions: list[Function]) -> np.ndarray:
    """The points at which some function is defined, each followed by the code of every function's value there."""
    matrices, values = zip(*(f.listed for f in functions))
    if all(np.array_equal(matrix, matrices[0]) for matrix in matrices):
        return np.column_stack((matrices[0], *values))
    matrix = np.concatenate(matrices)
    _, first, rows = np.unique(points.keys(matrix), return_index=True, return_inverse=True)
    _require_cells(len(first), matrix.shape[1] + len(functions))
    outputs = np.full((len(first), len(functions)), DASH, np.uint8)
    outputs[rows, np.repeat(range(len(functions)), list(map(len, values)))] = np.concatenate(values)
    return np.hstack((matrix[first], outputs))


def _header(*groups: Names) -> list[str]:
    """As in a spreadsheet, an apostrophe marks the text that would be taken for something else."""
    legal = [name for names in groups for name in legal_names(names, _BARRED)]
    marked = _CODES if all(_plain(name) in _CODES for name in legal) else (*_NEVER_NAMES, "|")

    def is_misleading(name: str) -> bool:
        return _plain(name) in marked or is_number(name) or _MISLEADING.match(name) is not None

    return [f"'{name}" if is_misleading(name) else name for name in legal]
