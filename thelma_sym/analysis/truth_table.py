"""Truth tables to look at. Only the rows that are shown are evaluated, so a function may have any width."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from thelma_sym._backend.evaluation import Columns
from thelma_sym._backend.numbers import written
from thelma_sym._backend.tables import from_array, point_of
from thelma_sym.core import display, inputs
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.display import MAX_SHOWN, Displayed, short_number, shortened
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.values import Keyed
from thelma_sym.errors import InputError, LimitExceeded, brief

#: The documented limits: rows that may be chosen; rows shown whole in a notebook and as text; inputs, and outputs.
MAX_CHOSEN, _WHOLE, _PRINTED, _COLUMNS = 4096, 64, 256, 16


class TruthTable(Displayed, Keyed):
    """The table of a total or partial function, or of a mapping from names to functions, with x for undefined.

    A large table loses its middle rows and columns. ``rows`` chooses the rows to show, as numbers or points.

    >>> print(TruthTable({"sum": "a ^ b", "carry": "a & b"}))
    row  a  b  |  sum  carry
      0  0  0  |    0      0
      1  0  1  |    1      0
      2  1  0  |    1      0
      3  1  1  |    0      1
    """

    __slots__ = ("_names", "_outputs", "_rows")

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
            columns.append(gap if g is None else [name(label), *marks(g, matrix[:, [place[x] for x in g.names]])])
        header, *lines = map(list, zip(*columns))
        return [header, *([down] * len(line) if row is None else line for row, line in zip(rows, lines))], left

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
        return display.html_table(header, body, lambda j, cell: cell_style(cell if j >= left else "", j in (1, left)))

    def _latex(self, printer: Any = None) -> str:
        (header, *body), left = self._cells(_WHOLE, display.latex_name, r"{\cdots}", r"\vdots")
        align = "r|" + "c" * (left - 1) + "|" * (left > 1) + "c" * (len(header) - left)
        return display.latex_table(header, body, align, MAX_CHOSEN)


def marks(f: Function, matrix: np.ndarray) -> str:
    """The value at each point of a matrix: 0, 1, or x for undefined. A formula is evaluated once for all of them."""
    if isinstance(f, BooleanFunction) and not f.is_tabular:
        bits = Columns(len(matrix), dict(zip(f.names, map(from_array, matrix.T)))).evaluate(f.formula)
        return "".join(str(bits >> i & 1) for i in range(len(matrix)))
    return "".join("x" if value is None else str(value) for value in map(f, matrix.tolist()))


def cell_style(cell: str, has_rule: bool) -> str:
    """The CSS of a cell. True values are tinted, in a way that suits light and dark pages."""
    tint = ";background:rgba(66,135,215,.25)" * cell.startswith("1")
    return "text-align:center;padding:.25em .7em" + ";border-left:1px solid gray" * has_rule + tint
