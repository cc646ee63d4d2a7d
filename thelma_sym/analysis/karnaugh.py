"""Karnaugh maps: the truth table folded in Gray code, so that neighbouring cells differ in one variable."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

import numpy as np

from thelma_sym._backend.formula import Formula, sum_of_products
from thelma_sym._backend.tables import Point, point_of, row_of
from thelma_sym.analysis.truth_table import cell_style, marks
from thelma_sym.core import display, inputs, printing
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.display import Displayed, latex_name, latex_text, shortened
from thelma_sym.core.names import Variable
from thelma_sym.core.partial import PartialFunction
from thelma_sym.core.values import Keyed
from thelma_sym.errors import InputError, brief

#: The most variables that a map shows: 16 by 16 cells.
MAX_FREE = 8
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class KarnaughMap(Displayed, Keyed):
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

    __slots__ = ("_f", "_fixed", "_groups")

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
        return PartialFunction.from_table(marks(self._f, matrix), [self._f.names[i] for i in free]), held

    def _parts(
        self, name: Callable[[str], str], gap: str, formula: Callable[[Formula], str]
    ) -> tuple[list[list[str]], list[list[str]], list[tuple[str, str]]]:
        """The variables of the rows and of the columns; the codes and the cells; and the notes, each with its head."""
        face, held = self._face()
        half, table = face.arity // 2, face.table
        products = face.products(1) if self._groups else []
        lines = [["", *map(_digits, _gray(face.arity - half))]]
        for row in _gray(half):
            lines.append([_digits(row)])
            for point in (row + column for column in _gray(face.arity - half)):
                letters = [x for x, group in zip(_LETTERS, products) if all(point[i] == bit for i, bit in group)]
                lines[-1].append(f"{table[row_of(point)]} {''.join(letters)}".rstrip())
        notes = [(x, formula(sum_of_products([group], face.names))) for x, group in zip(_LETTERS, products)]
        if len(products) > len(_LETTERS):
            notes.append(("Groups without a letter", str(len(products) - len(_LETTERS))))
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
        table = display.html_table(header, body, lambda j, cell: cell_style(cell, True) if j else "font-weight:bold")
        return table + display.html_lines(notes)

    def _latex(self, printer: Any = None) -> str:
        sides, lines, notes = self._parts(latex_name, r"\ldots", printing.as_latex)
        header, *body = ([rf"\text{{{cell}}}" for cell in line] for line in lines)
        header[0] = r" \;\backslash\; ".join(r"\;".join(side) for side in sides if side)
        table = display.latex_table(header, body, "r|" + "c" * (len(header) - 1))
        return display.latex_lines([table, *(f"{latex_text(head + ': ')} {text}" for head, text in notes)])


def _gray(n: int) -> list[Point]:
    return [point_of(i ^ (i >> 1), n) for i in range(1 << n)]


def _digits(point: Point) -> str:
    return "".join(map(str, point))
