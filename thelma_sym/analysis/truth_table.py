"""Truth tables to look at, as rows or folded into a Karnaugh map.

Only the points that are shown are evaluated, so a function may have any width. A map orders its rows and its columns
in Gray code, so that neighbouring cells differ in one variable.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice, product
from string import ascii_uppercase
from typing import Any

import numpy as np

from thelma_sym._backend.formula import Formula, sum_of_products
from thelma_sym._backend.numbers import written
from thelma_sym._backend.points import digits
from thelma_sym._backend.tables import Point, point_of, row_of
from thelma_sym.core import display, inputs, printing
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.display import MAX_SHOWN, Displayed, latex_name, latex_text, short_number, shortened
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Variable
from thelma_sym.core.partial import PartialFunction
from thelma_sym.core.values import Value
from thelma_sym.errors import InputError, LimitExceeded, brief

#: The documented limits: rows that may be chosen; rows shown whole in a notebook and as text; inputs, and outputs.
MAX_CHOSEN, _WHOLE, _PRINTED, _COLUMNS = 4096, 64, 256, 16
#: The most variables that a map shows: 16 by 16 cells.
MAX_FREE = 8


class TruthTable(Displayed, Value):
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

    def _shown_rows(self, whole: int) -> Sequence[int | None]:
        """The chosen rows, or all if there are at most ``whole``, or else the two ends with None between them."""
        size = 1 << len(self._names)
        if self._rows is not None or size <= whole:
            return range(size) if self._rows is None else self._rows
        return shortened([*range(MAX_SHOWN), *range(size - MAX_SHOWN, size)], None)

    def _cells(self, whole: int, name: Callable[[str], str], across: str, down: str) -> tuple[list[list[str]], int]:
        """The header and the lines, and the number of columns before the outputs.

        ``across`` stands for omitted columns, and ``down`` for omitted rows.
        """
        rows, n = self._shown_rows(whole), len(self._names)
        matrix = np.array([point_of(row or 0, n) for row in rows], np.uint8).reshape(len(rows), n)
        place, gap = {variable: i for i, variable in enumerate(self._names)}, [across] * (1 + len(rows))
        columns = [[name("row"), *(short_number(row or 0, 12).replace("…", across) for row in rows)]]
        for variable in shortened(self._names, None, _COLUMNS):
            columns.append([name(variable), *map(str, matrix[:, place[variable]])] if variable else gap)
        left = len(columns)
        for label, g in shortened(self._outputs, ("", None), _COLUMNS):
            columns.append(gap if g is None else [name(label), *_marks(g, matrix[:, [place[x] for x in g.names]])])
        header, *lines = map(list, zip(*columns))
        return [header, *([down] * len(line) if row is None else line for row, line in zip(rows, lines))], left

    def _arguments(self) -> tuple[Any, ...]:
        return dict(self._outputs), self._rows

    def _key(self) -> tuple[Any, ...]:
        return self._outputs, self._rows

    def __repr__(self) -> str:
        outputs = dict(self._outputs[:64])
        subject = outputs["f"] if list(outputs) == ["f"] else outputs
        rows = "" if self._rows is None else f", rows=[{', '.join(map(written, self._rows))}]"
        return display.rebuilding(f"TruthTable({subject!r}{rows})", f"TruthTable of {len(self._names)} variables")

    def __str__(self) -> str:
        lines, left = self._cells(_PRINTED, str, "...", ":")
        header, *body = ([*line[:left], "|", *line[left:]] for line in lines)
        return display.text_table(header, body)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        (header, *body), left = self._cells(_WHOLE, str, "…", "⋮")
        return display.html_table(header, body, lambda j, cell: _cell_style(cell if j >= left else "", j in (1, left)))

    def _latex(self, printer: Any = None) -> str:
        (header, *body), left = self._cells(_WHOLE, latex_name, r"{\cdots}", r"\vdots")
        align = "r|" + "c" * (left - 1) + "|" * (left > 1) + "c" * (len(header) - left)
        return display.latex_table(header, body, align, MAX_CHOSEN)


class KarnaughMap(Displayed, Value):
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
        if not isinstance(fixed := {} if fixed is None else fixed, Mapping):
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

    def _parts(
        self, name: Callable[[str], str], gap: str, formula: Callable[[Formula], str]
    ) -> tuple[list[list[str]], list[list[str]], list[tuple[str, str]]]:
        """The variables of the rows and of the columns; the codes and the cells; and the notes, each with its head."""
        face, held = self._face()
        half, table = face.arity // 2, face.table
        products = face.products(1) if self._groups else []
        lines = [["", *map(digits, _gray(face.arity - half))]]
        for row in _gray(half):
            lines.append([digits(row)])
            for point in (row + column for column in _gray(face.arity - half)):
                letters = [x for x, group in zip(ascii_uppercase, products) if all(point[i] == bit for i, bit in group)]
                lines[-1].append(f"{table[row_of(point)]} {''.join(letters)}".rstrip())
        notes = [(x, formula(sum_of_products([group], face.names))) for x, group in zip(ascii_uppercase, products)]
        if len(products) > len(ascii_uppercase):
            notes.append(("Groups without a letter", str(len(products) - len(ascii_uppercase))))
        if held:
            settings = shortened(held, ("", 0), 8)
            notes.insert(0, ("Fixed", ", ".join(f"{name(x)} = {bit}" if x else gap for x, bit in settings)))
        return [list(map(name, face.names[:half])), list(map(name, face.names[half:]))], lines, notes

    def _plain(self) -> tuple[list[str], list[list[str]], list[str]]:
        sides, (header, *body), notes = self._parts(str, "...", printing.as_text)
        corner = " \\ ".join(" ".join(side) for side in sides if side)
        return [corner, *header[1:]], body, [display.one_line(f"{head}: {text}") for head, text in notes]

    def _key(self) -> tuple[Any, ...]:
        return self._f, self._fixed, self._groups

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(KarnaughMap, groups=self._groups), (self._f, dict(self._fixed))

    def __repr__(self) -> str:
        options = f", {dict(self._fixed)!r}" * bool(self._fixed) + ", groups=True" * self._groups
        return display.rebuilding(f"KarnaughMap({self._f!r}{options})", f"KarnaughMap of {self._f.arity} variables")

    def __str__(self) -> str:
        header, body, notes = self._plain()
        return "\n".join([display.text_table(header, body, "r" + "l" * (len(header) - 1)), *notes])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        header, body, notes = self._plain()
        table = display.html_table(header, body, lambda j, cell: _cell_style(cell, True) if j else "font-weight:bold")
        return table + display.html_lines(notes)

    def _latex(self, printer: Any = None) -> str:
        sides, lines, notes = self._parts(latex_name, r"\ldots", printing.as_latex)
        header, *body = ([rf"\text{{{cell}}}" for cell in line] for line in lines)
        header[0] = r" \;\backslash\; ".join(r"\;".join(side) for side in sides if side)
        table = display.latex_table(header, body, "r|" + "c" * (len(header) - 1))
        return display.latex_lines([table, *(f"{latex_text(head + ': ')} {text}" for head, text in notes)])


def _gray(n: int) -> list[Point]:
    return [point_of(i ^ (i >> 1), n) for i in range(1 << n)]


def _marks(f: Function, matrix: np.ndarray) -> str:
    """The value at each point of a matrix: 0, 1, or x for undefined. A formula is evaluated once for all of them."""
    if isinstance(f, BooleanFunction):
        return "".join(str(int(value)) for value in f.values_at(matrix))
    return "".join("x" if value is None else str(value) for value in map(f, matrix.tolist()))


def _cell_style(cell: str, has_rule: bool) -> str:
    """The CSS of a cell. True values are tinted, in a way that suits light and dark pages."""
    tint = ";background:rgba(66,135,215,.25)" * cell.startswith("1")
    return "text-align:center;padding:.25em .7em" + ";border-left:1px solid gray" * has_rule + tint
