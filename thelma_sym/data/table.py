"""The user's rows, from lists, mappings, numpy arrays, frames or files, as columns of ranks.

A column is its distinct values in order, and for each row the position of its value. All later work is on these ranks,
so exact numbers are made only next to a cut.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from thelma_sym._backend.numbers import Exact
from thelma_sym.core.names import Names, checked_names, default_names, is_unnamed, matched, name_of
from thelma_sym.data import cells
from thelma_sym.data.cells import DATE, Notation, are_mostly_dates, days_of
from thelma_sym.errors import InputError, LimitExceeded, brief

#: The documented limit on the columns of a table, each of which is read by itself.
MAX_COLUMNS = 100_000
#: Whole numbers among recurring words, as in 2, 4, "more", are categories when there are no more of them than this.
_FEW_CODES = 12


class Column(NamedTuple):
    """The distinct values of a column in order, and the rank of each row's value: -1 where it is missing."""

    name: str
    values: Any
    ranks: np.ndarray
    is_numeric: bool
    notation: Notation

    def value(self, rank: int) -> Any:
        """The exact number or the category of a rank, and None for -1."""
        if rank < 0:
            return None
        return cells.bounded(self.values[rank], "a cell") if self.is_numeric else self.values[rank]

    def cut(self, low: int, high: int) -> Exact:
        """A round number or date between the values of two ranks."""
        return self.notation.between(self.value(low), self.value(high))


class _Categories(list):
    """The cells of a column that pandas has marked as categorical."""


class Table:
    """Columns of cells as they came. A file also gives the line of each row, and the notation of each column."""

    def __init__(
        self,
        raw: Sequence[Sequence[Any] | np.ndarray],
        size: int,
        names: Sequence[str] | None = None,
        lines: Sequence[int] = (),
        notations: Sequence[Notation] = (),
    ) -> None:
        if len(raw) > MAX_COLUMNS:
            raise LimitExceeded(f"a table has at most {MAX_COLUMNS:,} columns, and this one has {len(raw):,}")
        self.raw, self.size, self.lines, self.notations = raw, size, lines, notations
        self.names = default_names(len(raw)) if names is None else checked_columns(names, len(raw))
        self._positions = {name: j for j, name in enumerate(self.names)}
        #: The labels that pandas has given the rows, if any.
        self.index: Any = None

    def subset(self, rows: np.ndarray) -> Table:
        """The table of these rows."""
        raw = [column[rows] if isinstance(column, np.ndarray) else [column[i] for i in rows] for column in self.raw]
        return Table(raw, len(rows), self.names, self.lines and [self.lines[i] for i in rows], self.notations)

    def where(self, row: int) -> str:
        """How a message names a row."""
        return f"line {self.lines[row]}" if self.lines else f"row {row}"

    def place(self, row: int, j: int) -> str:
        """How a message names a cell."""
        return f"{self.where(row)}, column {brief(self.names[j])}"

    def position(self, name: str) -> int:
        """Where the column of this name stands."""
        if name not in self._positions:
            raise InputError(f"there is no column {brief(name)} among {brief(self.names)}")
        return self._positions[name]

    def one_for_each_row(self, values: Any, what: str) -> list | np.ndarray:
        """The values of an argument such as ``labels``, which go by position."""
        if len(getattr(values, "shape", ())) == 2 and values.shape[1] == 1:
            values = values.iloc[:, 0] if hasattr(values, "iloc") else np.asarray(values)[:, 0]
        self.require_order(values, what)
        if len(vector := _as_vector(values, what)) != self.size:
            raise InputError(f"there are {len(vector)} {what} for {self.size} rows; give one for each")
        return vector

    def require_order(self, values: Any, what: str) -> None:
        """Refuse a Series that has the index of the rows in another order, since values go by position."""
        index = values.index if hasattr(values, "iloc") and self.index is not None else None
        if index is not None and not index.equals(self.index) and set(index) == set(self.index):
            raise InputError(
                f"the {what} have the index of the rows in another order; "
                "pass them with .loc[rows.index] to match them by index, or with .to_numpy() to match them by position"
            )

    def matched(self, names: Sequence[str], needed: Sequence[int]) -> dict[int, int]:
        """Where each needed one of ``names`` stands here: by name, or by position if either side was never named."""
        # A frame whose columns are 0, 1, 2, ... counts as unnamed. Against these numbers in another order, to match by
        # position and to match by name would differ, and either may be meant.
        is_numbered_frame = self.index is not None and is_unnamed(self.names)
        if (is_unnamed(tuple(names)) and _is_shuffled(self.names)) or (is_numbered_frame and _is_shuffled(names)):
            raise InputError(
                "the columns are numbered in another order than in the training rows; "
                "put them in that order, or pass .to_numpy() to match them by position"
            )
        if is_unnamed(self.names) and (self.raw or needed):  # a card without terms needs no columns
            if len(self.raw) != len(names):
                raise InputError(f"each row has {len(self.raw)} cells, but needs one for each of {brief(tuple(names))}")
            return {i: i for i in needed}
        if any(names[i] not in self._positions for i in needed):
            names = matched(tuple(names), self.names)
        return {i: self.position(names[i]) for i in needed}

    def column(self, j: int, is_numeric: bool | None = None, trained: Notation | None = None) -> Column:
        """Column j as numbers, as categories, or as its cells suggest. ``trained`` is the notation that a card has."""
        raw, notation = self.raw[j], trained or Notation()
        if self.notations and notation.unit != DATE:  # that of a file has taken a card's notation into account
            notation = self.notations[j]
        if is_numeric is None and isinstance(raw, _Categories):
            is_numeric = False
        if not isinstance(raw, np.ndarray) and set(map(type, raw)) in ({float}, {int}):
            raw = np.array(raw, object if max(map(abs, raw)) >= 2**63 else None)
        is_plain = notation.unit not in (DATE, "%") and not notation.missing and is_numeric is not False
        if is_plain and isinstance(raw, np.ndarray) and raw.dtype.kind in "iuf":  # no cell needs a look of its own
            return self._ranked(j, raw, slice(None), notation)
        # Each distinct cell is read once: as a number if all are numbers or all are dates, and else as a category.
        try:
            distinct, codes = factorized(raw)
        except TypeError:
            row = next(i for i, cell in enumerate(raw) if not _can_hash(cell))
            raise InputError(f"{self.place(row, j)} must be a number or a category, not {brief(raw[row])}") from None
        distinct = [None if notation.is_missing(cell) else cell for cell in distinct]
        if is_numeric is not False:
            # Text such as 5% or 1,5 is a number only in a file or for a card, where the notation is known.
            is_known = bool(self.notations or trained)
            read = partial(notation.number, is_required=bool(is_numeric)) if is_known else cells.sortable
            numbers = self._converted(j, distinct, codes, read, math.nan)
            if is_numeric is None and None in numbers and are_mostly_dates(distinct):
                notation, is_numeric = notation._replace(unit=DATE), True
                numbers = self._converted(j, distinct, codes, days_of, math.nan)
            if None not in numbers:
                return self._ranked(j, _comparable(numbers), codes, notation)
            if is_numeric or not _looks_categorical(numbers, codes):
                row = int((codes == numbers.index(None)).argmax())
                fault = (
                    f"{self.place(row, j)} has {brief(distinct[codes[row]])} in place of a {notation.noun}; correct it"
                )
                raise InputError(fault if trained else f"{fault}, or declare the column categorical")
        names = self._converted(j, distinct, codes, cells.category, None)
        values = sorted({name for name in names if name is not None})
        rank = {name: i for i, name in enumerate(values)}
        ranks = np.array([rank.get(name, -1) for name in names], np.intp)[codes]
        return Column(self.names[j], values, ranks, False, Notation(missing=notation.missing))

    def _converted(self, j: int, distinct: list, codes: np.ndarray, convert: Callable, missing: object) -> list:
        """The distinct cells after a conversion, whose errors get the place of the cell."""
        found: list = []
        try:
            found.extend(missing if cell is None else convert(cell) for cell in distinct)
        except (InputError, LimitExceeded) as error:
            place = self.place(int((codes == len(found)).argmax()), j)
            raise type(error)(f"{place} has {brief(distinct[len(found)])}, but {error}") from None
        return found

    def _ranked(self, j: int, numbers: np.ndarray, codes: np.ndarray | slice, notation: Notation) -> Column:
        """The column whose rows have ``numbers[codes]``, which are NaN where they are missing."""
        is_known = numbers == numbers
        values, inverse = np.unique(numbers[is_known], return_inverse=True)
        if len(values) and (values[0] == -math.inf or values[-1] == math.inf):
            row = int((abs(numbers) == math.inf)[codes].argmax())
            raise InputError(f"{self.place(row, j)} is infinite; give a finite number, or none")
        ranks = np.full(len(numbers), -1, np.intp)
        ranks[is_known] = inverse
        return Column(self.names[j], values, ranks[codes], True, notation)


#: A list of rows or of dicts, a matrix, a frame, or a mapping from names to columns.
Rows: TypeAlias = Iterable[object] | Table


def as_table(rows: Rows, columns: Iterable[str] | None = None) -> Table:
    """The table in a ``rows`` argument. ``columns`` names its columns, or picks them if they have names already."""
    if isinstance(rows, Table):
        return rows
    raw, size, names = _columns_of(rows)
    table = Table(raw, size, names and [name if isinstance(name, str) and name else str(name) for name in names])
    if columns is not None:
        chosen = checked_columns(columns)
        if names:
            raw = [raw[j] for j in table.matched(chosen, range(len(chosen))).values()]
        table = Table(raw, size, chosen)
    parts: Iterable[Any] = rows.values() if isinstance(rows, Mapping) else [rows]
    table.index = next((part.index for part in parts if hasattr(part, "iloc")), None)
    for part in parts:
        table.require_order(part, "cells of a column")
    return table


def row_table(row: Any) -> Table:
    """The table of one row: a sequence, a mapping, a Series, a record of numpy, or a frame of that row."""
    if isinstance(row, np.void):
        return as_table(row.reshape(1))
    if not hasattr(row, "columns"):
        return as_table([row if isinstance(row, Mapping) or hasattr(row, "iloc") else list(_as_vector(row, "a row"))])
    if len(row) != 1:
        raise InputError(f"one row is wanted, and the frame has {len(row)}")
    return as_table(row)


def _is_shuffled(names: Sequence[str]) -> bool:
    """Whether these are the numbers 0, 1, 2, ... that pandas gives to columns, in another order."""
    numbers = list(map(str, range(len(names))))
    return set(names) == set(numbers) and list(names) != numbers


def checked_columns(columns: Iterable[str], count: int | None = None) -> Names:
    """The names in an argument that lists columns."""
    try:
        return checked_names(columns, count)
    except InputError as error:
        raise InputError(str(error).replace("variables", "columns", 1).replace(" inputs;", " columns;")) from None


def factorized(raw: Sequence[object] | np.ndarray) -> tuple[list[Any], np.ndarray]:
    """The distinct cells in order of appearance, and the position of each cell among them."""
    if isinstance(raw, np.ndarray):  # tolist would change a date, or the digits of a float in single precision
        raw = raw.tolist() if raw.dtype.kind in "OUSbiu" or raw.dtype == float else list(raw)
    position = {cell: i for i, cell in enumerate(dict.fromkeys(raw))}
    return list(position), np.fromiter(map(position.__getitem__, raw), np.intp, len(raw))


def _can_hash(cell: object) -> bool:
    try:
        hash(cell)
    except TypeError:
        return False
    return True


def _columns_of(rows: Any) -> tuple[list[Any], int, list[Any] | None]:
    """The columns, the number of rows, and the names if there are any."""
    if hasattr(rows, "columns") and hasattr(rows, "to_numpy"):  # a frame of pandas or polars
        names = list(rows.columns)
        checked_columns(map(str, names))
        raw = [_as_vector(rows[name]) for name in names]
        return raw, len(rows), None if names == list(range(len(names))) else names
    if isinstance(rows, Mapping):
        raw = [_as_vector(column, f"column {brief(name)}") for name, column in rows.items()]
        if len({len(column) for column in raw}) > 1:
            raise InputError("the columns differ in length; each needs one cell for every row")
        return raw, len(raw[0]) if raw else 0, list(map(name_of, rows))
    if isinstance(rows, np.ndarray) and rows.dtype.names:
        return [rows[name] for name in rows.dtype.names], len(rows), list(rows.dtype.names)
    if isinstance(rows, np.ndarray) and rows.ndim == 2:
        matrix = rows if np.ma.isMaskedArray(rows) else np.asarray(rows)
        return list(map(_as_vector, matrix.T)), len(rows), None
    rows = rows.tolist() if hasattr(rows, "tolist") else rows
    if isinstance(rows, (str, bytes, set, frozenset)) or not isinstance(rows, Iterable):
        raise InputError(f"rows must be a list of rows, a matrix or a frame, not {brief(rows)}")
    rows = [dict(zip(row.index, _as_vector(row))) if _has_labels(row) else row for row in rows]
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = list(dict.fromkeys(name for row in rows for name in row))
        return [[row.get(name) for row in rows] for name in names], len(rows), names
    for i, row in enumerate(rows):
        if type(row) not in (list, tuple):
            rows[i] = row = _as_vector(row, f"row {i}, even of one column,")
        if len(row) != len(rows[0]):
            raise InputError(f"row {i} has {len(row)} cells and row 0 has {len(rows[0])}; all need the same")
    return list(zip(*rows)), len(rows), None


def _has_labels(row: Any) -> bool:
    """Whether a row is a Series whose index is more than its positions."""
    return hasattr(row, "iloc") and list(row.index) != list(range(len(row)))


def _as_vector(values: Any, what: str = "a column") -> list | np.ndarray:
    """The cells of one column or one row."""
    if getattr(getattr(values, "dtype", None), "name", None) == "category":
        return _Categories(values.astype(object))
    if hasattr(values, "to_numpy"):  # only a numpy type survives the conversion: nullable integers turn into floats
        values = values.to_numpy() if isinstance(getattr(values, "dtype", None), np.dtype) else list(values)
    if isinstance(values, np.ndarray) and values.ndim == 1:
        return [None if cell is np.ma.masked else cell for cell in values] if np.ma.isMaskedArray(values) else values
    if isinstance(values, (str, bytes, Mapping, set, frozenset, np.ndarray)) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list of values, not {brief(values)}")
    return list(values)


def _comparable(numbers: list[Any]) -> np.ndarray:
    """An array that sorts exactly. Among exact numbers, a float must become the decimal that it prints as."""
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
