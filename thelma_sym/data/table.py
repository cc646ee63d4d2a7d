"""The user's rows and labels, from lists, mappings, numpy arrays or frames, as columns of ranks.

A column is its distinct values in order, and for each row the position of its value. All later work is on positions,
so exact numbers are made only next to a cut.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from thelma_sym.core.names import checked_names, default_names, name_of
from thelma_sym.data import cells
from thelma_sym.data.cells import Cell
from thelma_sym.errors import InputError, LimitExceeded, brief

MAX_COLUMNS = 100_000
_FEW_CODES = 12  # whole numbers among words, as in 2, 4, "more", are categories when there are no more than this


class Column(NamedTuple):
    """The distinct values of a column in order, and the rank of each row's value: -1 where it is missing."""

    values: Any
    ranks: np.ndarray
    is_numeric: bool

    def value(self, rank: int) -> Cell:
        """The exact number or the category of a rank."""
        if rank < 0:
            return None
        return cells.bounded(self.values[rank], "a cell") if self.is_numeric else self.values[rank]


class Table:
    """Columns of cells as they came. ``lines`` has the line of each row, if they came from a file."""

    def __init__(
        self, raw: Sequence[Any], size: int, names: Sequence[Any] | None = None, lines: Sequence[int] | None = None
    ) -> None:
        if len(raw) > MAX_COLUMNS:
            raise LimitExceeded(f"a table has at most {MAX_COLUMNS:,} columns, and this one has {len(raw):,}")
        self.raw, self.size, self.lines, self.is_named = raw, size, lines, names is not None
        self.names = default_names(len(raw)) if names is None else checked_columns(names, len(raw))

    def where(self, row: int) -> str:
        """How a message names a row."""
        return f"row {row}" if self.lines is None else f"line {self.lines[row]}"

    def matched(self, names: Sequence[str], needed: Iterable[int]) -> dict[int, int]:
        """Where each needed one of ``names`` stands here: by name if both sides have names, and else by position."""
        places, needed = {name: j for j, name in enumerate(self.names)}, list(needed)
        absent = [names[i] for i in needed if names[i] not in places]
        if self.is_named and not absent:
            return {i: places[names[i]] for i in needed}
        if self.is_named and tuple(names) != default_names(len(names)):
            raise InputError(f"there is no column {brief(absent[0])} among {brief(self.names)}")
        if len(self.raw) != len(names):
            raise InputError(f"each row has {len(self.raw)} cells, but needs one for each of {brief(tuple(names))}")
        return {i: i for i in needed}

    def column(self, j: int, is_numeric: bool | None = None) -> Column:
        """Column j as numbers, as categories, or as whichever its cells suggest."""
        raw = self.raw[j]
        if not isinstance(raw, np.ndarray) and set(map(type, raw)) <= {float}:
            raw = np.array(raw, float)
        if isinstance(raw, np.ndarray) and raw.dtype.kind in "iuf" and is_numeric is not False:
            return self._ranked(j, raw)
        try:
            distinct, codes = factorized(raw)
        except TypeError:
            row = next(i for i, cell in enumerate(raw) if not _is_hashable(cell))
            raise InputError(f"{self._cell(row, j)} must be a number or a category, not {brief(raw[row])}") from None
        if is_numeric is not False:
            numbers = self._converted(j, distinct, codes, cells.sortable, math.nan)
            if None not in numbers:
                ranked = self._ranked(j, _comparable(numbers), codes)
                return ranked._replace(ranks=ranked.ranks[codes])
            if is_numeric or not _looks_categorical(numbers, codes):
                row = int((codes == numbers.index(None)).argmax())
                cure = "" if is_numeric else ", or declare the column categorical"
                raise InputError(f"{self._cell(row, j)} has {brief(raw[row])} in place of a number; correct it{cure}")
        names = self._converted(j, distinct, codes, cells.category, None)
        values = sorted({name for name in names if name is not None})
        rank = {name: i for i, name in enumerate(values)}
        return Column(values, np.array([rank.get(name, -1) for name in names], np.intp)[codes], False)

    def _cell(self, row: int, j: int) -> str:
        return f"{self.where(row)}, column {brief(self.names[j])}"

    def _converted(self, j: int, distinct: list[Any], codes: np.ndarray, convert: Any, missing: Any) -> list[Any]:
        found: list[Any] = []
        try:
            found.extend(missing if cells.is_missing(cell) else convert(cell) for cell in distinct)
        except (InputError, LimitExceeded) as error:
            raise type(error)(f"{self._cell(int((codes == len(found)).argmax()), j)}: {error}") from None
        return found

    def _ranked(self, j: int, numbers: np.ndarray, codes: np.ndarray | None = None) -> Column:
        known = numbers == numbers
        values, inverse = np.unique(numbers[known], return_inverse=True)
        if len(values) and math.inf in (-values[0] if values.dtype.kind != "u" else 0, values[-1]):
            infinite = abs(numbers) == math.inf
            row = int((infinite if codes is None else infinite[codes]).argmax())
            raise InputError(f"{self._cell(row, j)} is infinite; give a finite number, or none")
        ranks = np.full(len(numbers), -1, np.intp)
        ranks[known] = inverse
        return Column(values, ranks, True)


def as_table(rows: Any, columns: Any = None) -> Table:
    """The table in a ``rows`` argument. ``columns`` names its columns, or picks them if they have names already."""
    if isinstance(rows, Table):
        return rows
    raw, size, names = _columns_of(rows)
    table = Table(raw, size, names and [name if isinstance(name, str) and name else str(name) for name in names])
    if columns is None:
        return table
    chosen = checked_columns(columns)
    if table.is_named:
        raw = [raw[j] for j in table.matched(chosen, range(len(chosen))).values()]
    return Table(raw, size, chosen)


def checked_columns(columns: Any, count: int | None = None) -> tuple[str, ...]:
    """The names in an argument that lists columns."""
    try:
        return checked_names(columns, count)
    except InputError as error:
        raise InputError(str(error).replace("variables", "columns", 1).replace(" inputs;", " columns;")) from None


def factorized(raw: Any) -> tuple[list[Any], np.ndarray]:
    """The distinct cells in order of appearance, and the position of each cell among them."""
    if isinstance(raw, np.ndarray) and (raw.dtype.kind in "OUSbiu" or raw.dtype == float):
        raw = raw.tolist()
    elif isinstance(raw, np.ndarray):
        raw = list(raw)
    position = {cell: i for i, cell in enumerate(dict.fromkeys(raw))}
    return list(position), np.fromiter(map(position.__getitem__, raw), np.intp, len(raw))


def _columns_of(rows: Any) -> tuple[list[Any], int, list[Any] | None]:
    if hasattr(rows, "columns") and hasattr(rows, "to_numpy"):  # a frame of pandas or polars
        names = list(rows.columns)
        checked_columns(map(str, names))
        raw = [_vector(rows[name]) for name in names]
        return raw, len(rows), None if names == list(range(len(names))) else names
    if isinstance(rows, Mapping):
        raw = [_vector(column, f"column {brief(name)}") for name, column in rows.items()]
        if len({len(column) for column in raw}) > 1:
            raise InputError("the columns differ in length; each needs one cell for every row")
        return raw, len(raw[0]) if raw else 0, list(map(name_of, rows))
    if isinstance(rows, np.ndarray) and rows.dtype.names:
        return [rows[name] for name in rows.dtype.names], len(rows), list(rows.dtype.names)
    if isinstance(rows, np.ndarray) and rows.ndim == 2 and not np.ma.isMaskedArray(rows):
        return list(np.asarray(rows).T), len(rows), None
    rows = rows.tolist() if hasattr(rows, "tolist") else rows
    if isinstance(rows, (str, bytes, set, frozenset)) or not isinstance(rows, Iterable):
        raise InputError(f"rows must be a list of rows, a matrix or a frame, not {brief(rows)}")
    rows = list(rows)
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = list(dict.fromkeys(name for row in rows for name in row))
        return [[row.get(name) for row in rows] for name in names], len(rows), names
    for i, row in enumerate(rows):
        if type(row) not in (list, tuple):
            rows[i] = row = _vector(row, f"row {i}, even of one column,")
        if len(row) != len(rows[0]):
            raise InputError(f"row {i} has {len(row)} cells and row 0 has {len(rows[0])}; all need the same")
    return list(zip(*rows)), len(rows), None


def _vector(values: Any, what: str = "a column") -> Any:
    if hasattr(values, "to_numpy"):  # only a numpy type survives the conversion: nullable integers turn into floats
        values = values.to_numpy() if isinstance(getattr(values, "dtype", None), np.dtype) else list(values)
    if isinstance(values, np.ndarray) and values.ndim == 1:
        return values.tolist() if np.ma.isMaskedArray(values) else values
    if isinstance(values, (str, bytes, Mapping, set, frozenset, np.ndarray)) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list of values, not {brief(values)}")
    return list(values)


def _is_hashable(cell: Any) -> bool:
    try:
        hash(cell)
    except TypeError:
        return False
    return True


def _comparable(numbers: list[Any]) -> np.ndarray:
    if all(isinstance(number, float) for number in numbers):
        return np.array(numbers, float)
    return np.array(
        [cells.bounded(x, "a cell") if isinstance(x, float) and math.isfinite(x) else x for x in numbers], object
    )


def _looks_categorical(numbers: list[Any], codes: np.ndarray) -> bool:
    """Whether a column with words in it is one of categories, rather than one of numbers with a slip."""
    is_word = np.array([number is None for number in numbers])
    found = [number for number in numbers if number is not None and number == number]
    words, rows = int(is_word.sum()), int(is_word[codes].sum())
    if words > len(found) or not found:
        return True
    return len(found) <= _FEW_CODES and all(x % 1 == 0 for x in found) and rows > max(1, len(codes) // 50)


class Labels(NamedTuple):
    """Which rows are positive, and the names of the negative and the positive class."""

    is_positive: np.ndarray
    classes: tuple[Any, Any]


def as_labels(labels: Any, table: Table, positive: Any = None) -> Labels:
    """Two classes from a ``labels`` argument. Unless ``positive`` names it, the positive one is the later in order."""
    distinct, codes = _distinct_labels(labels, table)
    if positive is None:
        if len(distinct) > 2:
            raise InputError(f"there are {len(distinct)} classes, {brief(distinct)}; name the positive one")
        if not distinct:
            raise InputError("there are no rows")
        numbers = [cells.sortable(label) for label in distinct]
        order: list[Any] = [str(label).replace("+", "~").lower() for label in distinct] if None in numbers else numbers
        positive = distinct[order.index(max(order))]
    if not _is_hashable(positive) or positive not in distinct:
        raise InputError(f"the positive class {brief(positive)} is not among the labels, {brief(distinct)}")
    chosen = distinct.index(positive)
    negative = distinct[1 - chosen] if len(distinct) == 2 else f"not {distinct[chosen]}"
    return Labels(codes == chosen, (negative, distinct[chosen]))


def labelled(labels: Any, table: Table, positive: Any) -> np.ndarray:
    """Whether each row has the label ``positive``."""
    distinct, codes = _distinct_labels(labels, table)
    return np.array([label == positive for label in distinct], bool)[codes]


def _distinct_labels(labels: Any, table: Table) -> tuple[list[Any], np.ndarray]:
    """The distinct labels as plain Python values, and the position of each row's label among them."""
    if len(getattr(labels, "shape", ())) == 2 and labels.shape[1] == 1:
        labels = np.asarray(labels)[:, 0]
    if len(labels := _vector(labels, "labels")) != table.size:
        raise InputError(f"there are {len(labels)} labels for {table.size} rows; give one for each")
    try:
        distinct, codes = factorized(labels)
    except TypeError:
        raise InputError("each label must be a number, a truth value or a string") from None
    for code, label in enumerate(distinct):
        if cells.is_missing(label):
            row = int((codes == code).argmax())
            raise InputError(f"{table.where(row)} has no class; give it one, or remove the row")
    return list(map(_plain, distinct)), codes


def _plain(label: Any) -> Any:
    """A label of numpy or sympy as Python's own number or truth value."""
    if isinstance(label, np.generic):
        return label.item()
    if type(label).__name__ in ("BooleanTrue", "BooleanFalse"):
        return bool(label)
    return int(label) if getattr(label, "is_Integer", False) else label


def checked_classes(classes: Any) -> tuple[Any, Any]:
    """The negative and the positive class in a ``classes`` argument."""
    pair = tuple(classes) if isinstance(classes, (tuple, list)) else ()
    if len(pair) != 2 or not _is_hashable(pair) or pair[0] == pair[1] or any(map(cells.is_missing, pair)):
        raise InputError(f"classes must be two different labels, the negative and the positive, not {brief(classes)}")
    return pair[0], pair[1]
