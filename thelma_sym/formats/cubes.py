"""From rows of cubes to functions: the meaning that PLA files and CSV truth tables share.

A row has 0, 1 or DASH for each input. For each output it puts its points among the true ones (1), the false ones (0) or
the don't-cares (DASH), or it is SILENT. Espresso's type of a table says which of those three sets, f, r and d, its rows
list. A set becomes a truth table or, if the function is wide, a sum of products or a list of points.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.files import Text
from thelma_sym._backend.formula import Formula, variable
from thelma_sym.core import BooleanFunction, PartialFunction
from thelma_sym.core.base import ALWAYS_TABLE
from thelma_sym.core.coercion import Function, total_if_possible
from thelma_sym.core.names import Names
from thelma_sym.errors import LimitExceeded, brief

#: The codes of a cell besides 0 and 1: Espresso's - and ~.
DASH, SILENT = 2, 3
#: One more type, for a CSV table whose rows are products: 1 overrides 0, 0 overrides a don't-care, the rest is false.
PRODUCTS = "products"
#: The documented limit. It is far above the published benchmarks, and stops a damaged count from filling the memory.
MAX_OUTPUTS = 10_000
#: The work on one file, in rows of the truth tables that are filled in. It bounds the memory too, to about 1 GB.
MAX_WORK = 1 << 31
#: Past this many cells, the points of cubes with dashes are not listed.
_MAX_LISTED_CELLS = 1 << 24
#: A product in a formula takes about as much memory as this many rows of a truth table.
_ROWS_PER_PRODUCT = 1 << 10


class Cubes:
    """The rows of a file, as a matrix with the inputs first, and the line on which each stands."""

    def __init__(self, text: Text, names: Names, matrix: np.ndarray, lines: np.ndarray) -> None:
        self.text, self.names, self.lines, self.n = text, names, lines, len(names)
        self.inputs, self.outputs = matrix[:, : self.n], matrix[:, self.n :]
        has_dashes = self.inputs.max(initial=0) == DASH
        self.dashes = (self.inputs == DASH).sum(axis=1) if has_dashes else np.zeros(len(matrix), int)
        refusal = f"{text.name}: its truth tables take over {MAX_WORK:,} steps to fill in; keep fewer outputs in a file"
        self.budget = Budget(MAX_WORK, refusal)

    def functions(self, labels: Names, kind: str) -> dict[str, Function]:
        """The function of each output. One without don't-cares is total."""
        if len(labels) > MAX_OUTPUTS:
            raise LimitExceeded(f"{self.text.name} has {len(labels):,} outputs, and a file has at most {MAX_OUTPUTS:,}")
        found, by_column = {}, {}
        for label, column in zip(labels, np.ascontiguousarray(self.outputs.T)):
            if (key := column.tobytes()) not in by_column:
                by_column[key] = self._function(label, column, kind)
            found[label] = by_column[key]
        return found

    def lists_every_point(self) -> bool:
        """Whether each point lies in some row."""
        rows = np.arange(len(self.inputs))
        if self.dashes.max(initial=-1) == self.n:
            return True
        return self._share(rows) >= 1 and self._cover(rows, self._is_wide(rows)).count(0) == 0

    def _function(self, label: str, column: np.ndarray, kind: str) -> Function:
        """The function of one output. A mark that the type of the table does not list says nothing."""
        listed = "frd" if kind == PRODUCTS else kind
        sets = [np.flatnonzero((column == mark) & (letter in listed)) for letter, mark in zip("frd", (1, 0, DASH))]
        on, off, open_rows = sets
        rows = np.concatenate(sets)
        is_wide, rest_is_undefined = self._is_wide(rows), kind in ("fr", "fdr")
        if is_wide and rest_is_undefined and self._can_list(rows):
            return self._listed(label, sets)
        true, false, undefined = (self._cover(each, is_wide) for each in sets)
        if kind == PRODUCTS:  # only rows without a dash can contradict each other, and any value beats a don't-care
            on, off = on[self.dashes[on] == 0], off[self.dashes[off] == 0]
            undefined &= ~(true | false)
        if len(on) and len(off) and (is_wide or true.bits & false.bits):
            self._refuse_overlap(label, on, off)

        if not rest_is_undefined:  # one side is listed, and the other is all the rest
            true, false = (~false, false) if kind in ("r", "dr") else (true, ~true)
            if not len(open_rows):
                return true
        if len(open_rows):
            true, false = true & ~undefined, false & ~undefined
        partial = PartialFunction.of_sides(true, false)
        # Counting a wide function may take long, so it is tried only if the rows could leave no point undefined.
        may_be_total = not is_wide or kind == PRODUCTS or (not len(open_rows) and self._share(rows) >= 1)
        with suppress(LimitExceeded):  # a function too wide to count stays partial, which means the same
            return total_if_possible(partial) if may_be_total else partial
        return partial

    def _is_wide(self, rows: np.ndarray) -> bool:
        """Whether these rows are better kept as they are than filled into a table."""
        return self.n > tables.MAX_TABLE_INPUTS or (self.n > ALWAYS_TABLE and len(rows) * _ROWS_PER_PRODUCT < 2**self.n)

    def _share(self, rows: np.ndarray) -> float:
        """An upper bound on the share of all points that lie in these rows, with room for rounding."""
        return np.exp2(self.dashes[rows] - self.n).sum() * 1.001

    def _can_list(self, rows: np.ndarray) -> bool:
        """Whether these rows hold few points, in number and as a share of all."""
        count = np.exp2(np.minimum(self.dashes[rows], 100)).sum()
        is_sparse = self._share(rows) * _ROWS_PER_PRODUCT < 1
        return is_sparse and count * self.n <= max(_MAX_LISTED_CELLS, self.inputs.size)

    def _cover(self, rows: np.ndarray, is_wide: bool) -> BooleanFunction:
        """The function that is true in these rows."""
        if is_wide:
            return BooleanFunction.of(self.names, Formula("or", [self._products[row] for row in rows.tolist()]))
        if not len(rows):
            return BooleanFunction.of(self.names, 0)
        self.budget.charge((1 << self.n) + int((1 << self.dashes[rows]).sum()) // 64)  # 64 rows are marked at once
        care, value = self._masks
        return BooleanFunction.of(self.names, tables.from_words(tables.cube_words(care[rows], value[rows], self.n)))

    @cached_property
    def _products(self) -> list[Formula]:
        """The formula of each row, shared by all outputs."""
        literals = np.empty((self.n, 2), object)
        for i in (self.inputs != DASH).any(axis=0).nonzero()[0].tolist():
            literals[i] = ~(leaf := variable(self.names[i])), leaf
        rows, columns = (self.inputs != DASH).nonzero()
        found = iter(literals[columns, self.inputs[rows, columns]].tolist())
        return [Formula("and", list(islice(found, count))) for count in (self.n - self.dashes).tolist()]

    @cached_property
    def _masks(self) -> tuple[np.ndarray, np.ndarray]:
        """For each row, the inputs that it fixes and those that it sets to 1, as bits."""
        return points.to_rows(self.inputs != DASH), points.to_rows(self.inputs == 1)

    def _listed(self, label: str, sets: list[np.ndarray]) -> PartialFunction:
        """The function as lists of points, from its true rows, its false rows and its don't-cares."""
        sides = [_points_of(self.inputs[rows]) for rows in sets]
        self.budget.charge(10 * sum(side.size for side in sides))
        true, false, undefined = map(points.keys, sides)
        if (both := np.isin(true, false)).any():
            holds = ((self.inputs == sides[0][both.argmax()]) | (self.inputs == DASH)).all(axis=1)
            self._refuse_overlap(label, sets[0][holds[sets[0]]], sets[1])
        kept = sides[0][~np.isin(true, undefined)], sides[1][~np.isin(false, undefined)]
        return PartialFunction.from_points(*kept, self.names)

    def _refuse_overlap(self, label: str, on: np.ndarray, off: np.ndarray) -> None:
        """Refuse a true row and a false row that share a point: no input is 0 in one and 1 in the other."""
        if self.n <= ALWAYS_TABLE:  # the tables give a shared point, and only the true rows through it are looked at
            both = self._cover(on, False).bits & self._cover(off, False).bits
            care, value = self._masks
            on = on[(both.bit_length() - 1) & care[on] == value[on]] if both else on[:0]
        ones, zeros = (np.packbits(self.inputs == value, axis=1) for value in (1, 0))
        false_ones, false_zeros = ones[off], zeros[off]
        for row in on:
            self.budget.charge(false_ones.size)
            is_apart = ((ones[row] & false_zeros) | (zeros[row] & false_ones)).any(axis=1)
            if not is_apart.all():
                other = off[is_apart.argmin()]
                point = brief(points.digits((self.inputs[[row, other]] == 1).any(axis=0).tolist()))
                earlier, later = sorted(self.lines[[row, other]])
                before, after = (1, 0) if row < other else (0, 1)
                message = f"output {brief(label)} is {after} at {point}, but line {earlier} makes it {before}"
                raise self.text.error(later, f"{message}; correct one")


def _points_of(cubes: np.ndarray) -> np.ndarray:
    """All the points of the cubes, with repeats. Each round splits every cube at its first dash."""
    found = []
    while len(cubes):
        has_dash = (cubes == DASH).any(axis=1)
        found.append(cubes[~has_dash])
        cubes = np.repeat(cubes[has_dash], 2, axis=0)
        rows = np.arange(len(cubes))
        cubes[rows, (cubes == DASH).argmax(axis=1)] = rows % 2
    return np.concatenate([cubes, *found])
