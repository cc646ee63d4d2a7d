"""From rows of cubes to functions: the meaning that PLA files and CSV truth tables share.

A row has 0, 1 or DASH for each input. For each output it puts its points among the true ones (1), the false ones (0) or
the don't-cares (DASH), or it is SILENT. The type of a table says which of those three sets, f, r and d, its rows list.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.formula import Formula, variable
from thelma_sym.core import BooleanFunction, PartialFunction
from thelma_sym.core.coercion import Function
from thelma_sym.core.defined import ALWAYS_TABLE
from thelma_sym.core.names import Names
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.text import Text

DASH, SILENT = 2, 3
MAX_OUTPUTS = 10_000
MAX_WORK = 3 << 29  # for one file, in steps of about one row of a table; it bounds the memory too
_PER_ROW = 8000  # more work that each row of the file allows
_NO_ROWS = np.zeros(0, int)
_SETS = (("f", 1), ("r", 0), ("d", DASH))


class Cubes:
    """The rows of a file, as a matrix with the inputs first, and the line on which each stands."""

    def __init__(self, text: Text, names: Names, matrix: np.ndarray, lines: Any) -> None:
        self.text, self.names, self.lines, self.n = text, names, lines, len(names)
        self.inputs, self.outputs = matrix[:, : self.n], matrix[:, self.n :]
        self.has_dashes = self.inputs.max(initial=0) == DASH
        self.free = self._dashes(self.inputs)

    def functions(self, labels: Names, kind: str) -> dict[str, Function]:
        """The function of each output. One without don't-cares is total."""
        if len(labels) > MAX_OUTPUTS:
            raise LimitExceeded(f"{self.text.name} has {len(labels):,} outputs, and a file has at most {MAX_OUTPUTS:,}")
        columns = dict(zip(labels, map(np.ndarray.tobytes, np.ascontiguousarray(self.outputs.T))))
        plans: dict[bytes, Callable[[], Function]] = {}
        left: float = MAX_WORK + _PER_ROW * len(self.inputs) + 20 * self.inputs.size
        for label, column in columns.items():
            if column not in plans:
                work, plans[column] = self._plan(label, np.frombuffer(column, np.uint8), kind)
                if (left := left - work) < 0:
                    raise LimitExceeded(
                        f"{self.text.name}: filling in the truth tables of {self.n:,} inputs is too much work, from "
                        f"output {brief(label)} on; keep fewer outputs in a file, or rows with fewer dashes"
                    )
        built = {column: build() for column, build in plans.items()}
        return {label: built[column] for label, column in columns.items()}

    def _plan(self, label: str, column: np.ndarray, kind: str) -> tuple[float, Callable[[], Function]]:
        """The work of making one output, and the way to do it: as a formula, as listed points or as tables."""
        sets = [(column == mark).nonzero()[0] if letter in kind else _NO_ROWS for letter, mark in _SETS]
        rows, both_sides = np.concatenate(sets), "f" in kind and "r" in kind
        if self.n > ALWAYS_TABLE:
            size = np.exp2(np.minimum(self.free[rows], 100)).sum()
            dense = 2.0 ** (self.n - 10) if self.n <= tables.MAX_TABLE_INPUTS else np.inf
            if not both_sides and not len(sets[2]) and len(rows) < dense:
                return 0, lambda: self._from_products(rows, kind)
            if both_sides and size < dense and size * self.n <= max(1 << 24, self.inputs.size):
                return 400_000 + 50 * self.n + size * (700 + 10 * self.n), lambda: self._listed(label, sets)
            if self.n > tables.MAX_TABLE_INPUTS:
                raise LimitExceeded(
                    f"{self.text.name}: output {brief(label)} has don't-cares and {self.n:,} inputs, and past "
                    f"{tables.MAX_TABLE_INPUTS} inputs such an output must list its true and false points, with few "
                    "dashes; in a PLA, '.type f' makes the don't-cares false"
                )
        return 100_000 + 1.5 * (1 << self.n) + self._marking[rows].sum(), lambda: self._from_tables(label, sets, kind)

    def _dashes(self, cells: np.ndarray) -> np.ndarray:
        return (cells == DASH).sum(axis=1) if self.has_dashes else np.zeros(len(cells), int)

    def _from_products(self, rows: np.ndarray, kind: str) -> BooleanFunction:
        cover = Formula("or", [self._products[row] for row in rows.tolist()])
        return BooleanFunction(self.names, cover if "f" in kind else ~cover)

    def _from_tables(self, label: str, sets: list[np.ndarray], kind: str) -> Function:
        (care, value), n = self._masks, self.n
        true, false, undefined = (tables.cube_words(care[rows], value[rows], n) for rows in sets)
        if len(sets[0]) and len(sets[1]) and (both := true & false).any():
            raise self._clash(label, sets, tables.point_of(tables.from_words(both).bit_length() - 1, n))
        everything = np.uint64(tables.full(min(n, 6)))
        if "f" not in kind or "r" not in kind:
            true, false = (true, true ^ everything) if "f" in kind else (false ^ everything, false)
        if len(sets[2]):
            true &= (defined := ~undefined)
            false &= defined
        elif "f" not in kind or "r" not in kind or (true | false == everything).all():
            return BooleanFunction(self.names, tables.from_words(true))
        return PartialFunction(self.names, (tables.from_words(true), tables.from_words(false)))

    @cached_property
    def _products(self) -> list[Formula]:
        """The formula of each row, shared by all outputs."""
        literals = np.empty((self.n, 2), object)
        for i in (self.inputs != DASH).any(axis=0).nonzero()[0].tolist():
            literals[i] = ~(leaf := variable(self.names[i])), leaf
        rows, places = (self.inputs != DASH).nonzero()
        found = iter(literals[places, self.inputs[rows, places]].tolist())
        return [Formula("and", list(islice(found, count))) for count in (self.n - self.free).tolist()]

    @cached_property
    def _marking(self) -> np.ndarray:
        """The work of marking each row in a table, by the words that it meets."""
        words = 1 << self._dashes(self.inputs[:, :-6])
        return 20 + np.minimum(6 * words, 25_000 + 4 * words)

    @cached_property
    def _masks(self) -> tuple[np.ndarray, np.ndarray]:
        """The care and the value of each row."""
        value = points.to_rows(self.inputs == 1)
        return points.to_rows(self.inputs != DASH) if self.has_dashes else np.full_like(value, (1 << self.n) - 1), value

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
