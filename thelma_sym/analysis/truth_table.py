"""Truth tables to look at, as rows or folded into a Karnaugh map.

Only the points that are shown are evaluated, so a function may have any width. A map orders its rows and its columns
in Gray code, so that neighbouring cells differ in one variable.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import islice, product
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np

from thelma_sym._backend.formula import sum_of_products
from thelma_sym._backend.numbers import written
from thelma_sym._backend.points import digits
from thelma_sym._backend.tables import Point, point_of, row_of
from thelma_sym.core import display, inputs, printing
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.display import MAX_SHOWN, Displayed, short_number, shortened
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Variable
from thelma_sym.core.partial import PartialFunction
from thelma_sym.core.tabulated import HTML, LATEX, TEXT, Style
from thelma_sym.core.values import Value
from thelma_sym.errors import InputError, LimitExceeded, brief

#: The documented limits on rows: those that may be chosen, and those shown whole in a notebook and as text.
MAX_CHOSEN, _WHOLE_IN_NOTEBOOK, _WHOLE_AS_TEXT = 4096, 64, 256
#: The documented limit on the inputs that are shown, and also on the outputs.
_MAX_COLUMNS = 16
#: The most variables that a map shows: 16 by 16 cells.
MAX_FREE = 8


class _Cells(NamedTuple):
    """What a table shows, written in one style."""

    header: list[str]
    body: list[list[str]]
    #: The number of columns that say which point a value belongs to. The values follow them.
    labels: int
    notes: Sequence[str] = ()


class _ValueTable(Displayed, Value):
    """A table of the values 0, 1 and x. Unlike a :class:`Tabulated`, it may have far too many rows to write out."""

    @abstractmethod
    def _cells(self, style: Style) -> _Cells:
        """The part of the table that is shown."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        header, body, labels, notes = self._cells(HTML)

        def css(column: int, cell: str) -> str:
            is_value = column >= labels
            rule = ";border-left:1px solid gray" if is_value or column == 1 else ""
            tint = ";background:rgba(66,135,215,.25)" if is_value and cell.startswith("1") else ""  # for dark pages too
            return "text-align:center;padding:.25em .7em" + rule + tint if column else "font-weight:bold"

        return display.html_table(header, body, css) + display.html_lines(notes)

    def _latex(self, printer: object = None) -> str:
        header, body, labels, notes = self._cells(LATEX)
        align = "|".join(filter(None, ("r", "c" * (labels - 1), "c" * (len(header) - labels))))
        return display.latex_lines([display.latex_table(header, body, align, MAX_CHOSEN), *notes])


class TruthTable(_ValueTable):
    """The table of a total or partial function, or of a mapping from names to functions, with x for undefined.

    A large table loses its middle rows and columns. ``rows`` chooses the rows to show, as numbers or points.

    >>> print(TruthTable({"sum": "a ^ b", "carry": "a & b"}))
    row  a  b  |  sum  carry
      0  0  0  |    0      0
      1  0  1  |    1      0
      2  1  0  |    1      0
      3  1  1  |    0      1
    """

    def __init__(self, f: FunctionLike | Mapping[str, FunctionLike], rows: inputs.Minterms | None = None) -> None:
        given = f if isinstance(f, Mapping) else {"f": f}
        if not given:
            raise InputError("the mapping has no functions; give at least one")
        self._outputs = tuple((naming.name_of(name), as_function(g)) for name, g in given.items())
        self._names = self._outputs[0][1].names
        for _, g in self._outputs:
            self._names = naming.union(self._names, g.names)
        self._rows = None
        if rows is not None:
            if not isinstance(rows, Iterable) or isinstance(rows, str):
                raise InputError(f"rows must be a list of row numbers or points, such as range(8), not {brief(rows)}")
            self._rows = tuple(inputs.minterm_rows(islice(rows, MAX_CHOSEN + 1), self._names, "rows"))
            if len(self._rows) > MAX_CHOSEN:
                raise LimitExceeded(f"a table shows at most {MAX_CHOSEN:,} rows; write_truth_csv saves all of them")

    def _shown_rows(self, style: Style) -> Sequence[int | None]:
        """The chosen rows, or all if they are few, or else the two ends with None between them."""
        if self._rows is not None:
            return self._rows
        size = 1 << len(self._names)
        if size <= (_WHOLE_AS_TEXT if style is TEXT else _WHOLE_IN_NOTEBOOK):
            return range(size)
        return shortened([*range(MAX_SHOWN), *range(size - MAX_SHOWN, size)], None)

    def _cells(self, style: Style) -> _Cells:
        across, down = {TEXT: ("...", ":"), HTML: ("…", "⋮"), LATEX: (r"{\cdots}", r"\vdots")}[style]
        rows, n = self._shown_rows(style), len(self._names)
        matrix = np.array([point_of(row or 0, n) for row in rows], np.uint8).reshape(len(rows), n)
        place, gap = {variable: i for i, variable in enumerate(self._names)}, [across] * (1 + len(rows))
        columns = [[style.name("row"), *(short_number(row or 0, 12).replace("…", across) for row in rows)]]
        for name in shortened(self._names, None, _MAX_COLUMNS):
            columns.append(gap if name is None else [style.name(name), *map(str, matrix[:, place[name]])])
        labels = len(columns)
        for name, g in shortened(self._outputs, ("", None), _MAX_COLUMNS):
            columns.append(gap if g is None else [style.name(name), *_marks(g, matrix[:, [place[x] for x in g.names]])])
        header, *lines = map(list, zip(*columns))
        return _Cells(header, [[down] * len(line) if row is None else line for row, line in zip(rows, lines)], labels)

    def _arguments(self) -> tuple[Any, ...]:
        return dict(self._outputs), self._rows

    def _key(self) -> tuple[Any, ...]:
        return self._outputs, self._rows

    def __repr__(self) -> str:
        outputs = dict(self._outputs[: display.MAX_REPR // 16])  # more than so many make the text too long anyway
        subject = outputs["f"] if list(outputs) == ["f"] else outputs
        rows = "" if self._rows is None else f", rows=[{', '.join(map(written, self._rows))}]"
        return display.rebuilding(f"TruthTable({subject!r}{rows})", f"TruthTable of {len(self._names)} variables")

    def __str__(self) -> str:
        header, body, labels, _ = self._cells(TEXT)
        header, *body = ([*line[:labels], "|", *line[labels:]] for line in (header, *body))
        return display.text_table(header, body)


class KarnaughMap(_ValueTable):
    """The map of a total or partial function: its first variables label the rows, and the others the columns.

    ``fixed`` gives values to some variables. If more than 8 remain, the first of those are 0, and a note says so.
    With ``groups``, each cell has the letters of the products of a compact sum that cover it.

    >>> print(KarnaughMap("a & (b | c)", groups=True))
    a \\ b c  00  01   11    10
          0  0   0    0     0
          1  0   1 A  1 AB  1 B
    A: a & c
    B: a & b
    """

    def __init__(self, f: FunctionLike, fixed: Mapping[Variable, int] | None = None, *, groups: bool = False) -> None:
        self._f, self._groups = as_function(f), bool(groups)
        fixed = {} if fixed is None else fixed
        if not isinstance(fixed, Mapping):
            raise InputError(f"fixed must map variables to 0 or 1, as {{'a': 1}} does, not be {brief(fixed)}")
        values = {naming.name_of(name): inputs.bit(value, "each value in fixed") for name, value in fixed.items()}
        if unknown := sorted(set(values) - set(self._f.names)):
            raise InputError(f"fixed has {brief(unknown[0])}, which is not among {brief(self._f.names)}")
        self._fixed = tuple((name, values[name]) for name in self._f.names if name in values)

    def _face(self) -> tuple[PartialFunction, list[tuple[str, int]]]:
        """The function of the variables that are shown, and the values of the others."""
        values = dict(self._fixed)
        free = [i for i, name in enumerate(self._f.names) if name not in values][-MAX_FREE:]
        point = [values.get(name, 0) for name in self._f.names]
        held = [pair for i, pair in enumerate(zip(self._f.names, point)) if i not in free]
        matrix = np.tile(np.array(point, np.uint8), (1 << len(free), 1))
        matrix[:, free] = list(product((0, 1), repeat=len(free)))
        return PartialFunction.from_table(_marks(self._f, matrix), [self._f.names[i] for i in free]), held

    def _cells(self, style: Style) -> _Cells:
        face, held = self._face()
        half, table = face.arity // 2, face.table
        products = face.products(1) if self._groups else []
        groups = dict(zip(ascii_uppercase, products))

        def cell(point: Point) -> str:
            letters = [letter for letter, group in groups.items() if all(point[i] == bit for i, bit in group)]
            return style.words(f"{table[row_of(point)]} {''.join(letters)}".rstrip())

        blank, stroke, gap = (r"\;", r" \;\backslash\; ", r"\ldots") if style is LATEX else (" ", " \\ ", "...")
        sides = [blank.join(map(style.name, side)) for side in (face.names[:half], face.names[half:]) if side]
        columns = _gray(face.arity - half)
        header = [stroke.join(sides), *(style.words(digits(column)) for column in columns)]
        body = [[style.words(digits(row)), *(cell(row + column) for column in columns)] for row in _gray(half)]

        notes = {}
        if held:
            settings = shortened([f"{style.name(name)} = {bit}" for name, bit in held], gap, MAX_FREE)
            notes["Fixed"] = ", ".join(settings)
        write = printing.as_latex if style is LATEX else printing.as_text
        for letter, group in groups.items():
            notes[letter] = write(sum_of_products([group], face.names))
        if len(products) > len(groups):
            notes["Groups without a letter"] = str(len(products) - len(groups))
        return _Cells(header, body, 1, [style.words(f"{head}: ") + text for head, text in notes.items()])

    def _key(self) -> tuple[Any, ...]:
        return self._f, self._fixed, self._groups

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(KarnaughMap, groups=self._groups), (self._f, dict(self._fixed))

    def __repr__(self) -> str:
        options = f", {dict(self._fixed)!r}" * bool(self._fixed) + ", groups=True" * self._groups
        return display.rebuilding(f"KarnaughMap({self._f!r}{options})", f"KarnaughMap of {self._f.arity} variables")

    def __str__(self) -> str:
        header, body, _, notes = self._cells(TEXT)
        table = display.text_table(header, body, "r" + "l" * (len(header) - 1))
        return "\n".join([table, *map(display.one_line, notes)])


def _gray(n: int) -> list[Point]:
    return [point_of(i ^ (i >> 1), n) for i in range(1 << n)]


def _marks(f: Function, matrix: np.ndarray) -> str:
    """The value at each point of a matrix: 0, 1, or x for undefined. A formula is evaluated once for all of them."""
    if isinstance(f, BooleanFunction):
        return "".join(str(int(value)) for value in f.values_at(matrix))
    return "".join("x" if value is None else str(value) for value in map(f, matrix.tolist()))
