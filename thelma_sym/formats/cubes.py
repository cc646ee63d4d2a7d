"""From rows of cubes to functions: the meaning that PLA files and CSV truth tables share.

A row has 0, 1 or DASH for each input. For each output it puts its points among the true ones (1), the false ones (0) or
the don't-cares (DASH), or it is SILENT. The type of a table says which of those three sets, f, r and d, its rows list.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from thelma_sym.core import BooleanFunction, PartialFunction
from thelma_sym.core.coercion import Function
from thelma_sym.core.function import ALWAYS_TABLE
from thelma_sym.core.names import Names
from thelma_sym.core.printing import cover_formula
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.text import Text
from thelma_sym.kernel import points, tables
from thelma_sym.kernel.formula import Formula, variable

DASH, SILENT = 2, 3
MAX_MEMORY = 1 << 29  # bytes in the tables and listed points of one file
MAX_COVERED = 1 << 35  # points that the rows of one file mark in tables, counted with repeats
_SETS = (("f", 1), ("r", 0), ("d", DASH))


class Cubes:
    """The rows of a file, as a matrix with the inputs first, and the line on which each stands."""

    def __init__(self, text: Text, names: Names, matrix: np.ndarray, lines: Any) -> None:
        self.text, self.names, self.lines, self.n = text, names, lines, len(names)
        self.inputs, self.outputs = matrix[:, : self.n], matrix[:, self.n :]
        self.free = (self.inputs == DASH).sum(axis=1)
        self.sizes = np.exp2(np.minimum(self.free, 100))  # for estimates only
        self.memory = self.covered = 0.0

    def functions(self, labels: Names, kind: str) -> dict[str, Function]:
        """The function of each output. One without don't-cares is total."""
        columns = dict(zip(labels, np.ascontiguousarray(self.outputs.T)))
        return {label: self._function(label, column, kind) for label, column in columns.items()}

    def _function(self, label: str, column: np.ndarray, kind: str) -> Function:
        sets = [np.flatnonzero((column == mark) & (letter in kind)) for letter, mark in _SETS]
        rows, both_sides = np.concatenate(sets), "f" in kind and "r" in kind
        size = self.sizes[rows].sum()
        if self.n > ALWAYS_TABLE:
            dense = 2.0 ** (self.n - 10) if self.n <= tables.MAX_TABLE_INPUTS else np.inf
            if not both_sides and not len(sets[2]) and len(rows) < dense:
                cover = Formula("or", [self._products[row] for row in rows.tolist()])
                return BooleanFunction(self.names, cover if "f" in kind else ~cover)
            if both_sides and size < dense and size * self.n <= max(MAX_MEMORY >> 5, self.inputs.size):
                self._spend(memory=size * self.n)
                return self._listed(label, sets)
            if self.n > tables.MAX_TABLE_INPUTS:
                raise LimitExceeded(
                    f"{self.text.name}: output {brief(label)} has don't-cares and {self.n:,} inputs, and past "
                    f"{tables.MAX_TABLE_INPUTS} inputs such an output must list its true and false points, with few "
                    "dashes; in a PLA, '.type f' makes the don't-cares false"
                )
        self._spend(memory=(1 << self.n) / 4, covered=size if self.n > 14 else 0)
        true, false, undefined = map(self._table, sets)
        if both := true & false:
            raise self._clash(label, sets, tables.point_of(both.bit_length() - 1, self.n))
        everything = tables.full(self.n)
        if not both_sides:
            true, false = (true, true ^ everything) if "f" in kind else (false ^ everything, false)
        if not undefined and true | false == everything:
            return BooleanFunction(self.names, true)
        return PartialFunction(self.names, (true ^ true & undefined, false ^ false & undefined))

    def _spend(self, memory: float, covered: float = 0) -> None:
        self.memory += memory
        self.covered += covered
        if self.memory > MAX_MEMORY or self.covered > MAX_COVERED:
            raise LimitExceeded(
                f"{self.text.name}: the tables of one file take at most {MAX_MEMORY >> 20} MB, and its rows mark at "
                f"most 2**{MAX_COVERED.bit_length() - 1} points in them; keep fewer outputs in a file"
            )

    @cached_property
    def _products(self) -> Any:
        """The formula of each row, shared by all outputs."""
        literals = [((i, 0), (i, 1)) for i in range(self.n)]
        products = (
            tuple([pair[value] for pair, value in zip(literals, row.tobytes()) if value != DASH]) for row in self.inputs
        )
        return cover_formula(products, map(variable, self.names)).args

    @cached_property
    def _masks(self) -> tuple[np.ndarray, np.ndarray]:
        return points.to_rows(self.inputs != DASH), points.to_rows(self.inputs == 1)

    def _table(self, rows: np.ndarray) -> int:
        if not len(rows):
            return 0
        (care, value), is_point = self._masks, self.free[rows] == 0
        larger = rows[~is_point]
        bits = tables.from_rows(value[rows[is_point]], self.n)
        if len(larger):
            bits |= tables.from_cubes(zip(care[larger].tolist(), value[larger].tolist()), self.n)
        return bits

    def _listed(self, label: str, sets: list[np.ndarray]) -> PartialFunction:
        sides = [_points_of(self.inputs[rows]) for rows in sets]
        true, false, undefined = map(points.keys, sides)
        if (both := np.isin(true, false)).any():
            raise self._clash(label, sets, tuple(sides[0][both.argmax()].tolist()))
        kept = sides[0][~np.isin(true, undefined)], sides[1][~np.isin(false, undefined)]
        return PartialFunction.from_points(*kept, self.names)

    def _clash(self, label: str, sets: list[np.ndarray], point: tables.Point) -> InputError:
        holds = ((self.inputs == np.array(point)) | (self.inputs == DASH)).all(axis=1)
        (earlier, before), (later, after) = sorted(
            (int(self.lines[rows[holds[rows].argmax()]]), value) for rows, value in zip(sets, (1, 0))
        )
        where = brief("".join(map(str, point)))
        return self.text.error(
            later, f"output {brief(label)} is {after} at {where}, but line {earlier} makes it {before}; correct one"
        )


def _points_of(cubes: np.ndarray) -> np.ndarray:
    """All the points of the cubes, with repeats."""
    found = []
    while len(cubes):
        is_open = (cubes == DASH).any(axis=1)
        found.append(cubes[~is_open])
        cubes = np.repeat(cubes[is_open], 2, axis=0)
        rows = np.arange(len(cubes))
        cubes[rows, (cubes == DASH).argmax(axis=1)] = rows & 1
    return np.concatenate([cubes, *found])
