"""Placing the columns of a table on axes: the candidate cuts, the given cuts, and the 0/1 encodings."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from thelma_sym._backend.numbers import Exact
from thelma_sym.core.names import name_of
from thelma_sym.data import cells
from thelma_sym.data.axis import Axis, Cut
from thelma_sym.data.table import Column, Table, checked_columns
from thelma_sym.errors import InputError, LimitExceeded, brief

MAX_ENTRIES = 1 << 28  # rows times variables in an encoding


def axis_of(name: str, column: Column, cuts: Iterable[Exact] = ()) -> Axis:
    """The axis with these cuts, on which every row of the column has a level."""
    return Axis(name, cuts, () if column.is_numeric else column.values, bool((column.ranks < 0).any()))


def cut_between(column: Column, low: int, high: int) -> Exact:
    """A short decimal between the values of two ranks."""
    return cells.between(cells.bounded(column.values[low], "a cell"), cells.bounded(column.values[high], "a cell"))


def class_changes(ranks: np.ndarray, is_positive: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ranks on the two sides of each candidate cut: the neighbours that are not of one and the same class.

    Other cuts are never needed. Neighbours of one class can both take the better of their points.
    """
    size = int(ranks.max(initial=-1)) + 2
    kinds = (np.bincount(ranks[is_positive] + 1, minlength=size) > 0)[1:].astype(np.int8)
    kinds += 2 * (np.bincount(ranks[~is_positive] + 1, minlength=size) > 0)[1:].astype(np.int8)
    seen = np.flatnonzero(kinds)
    changes = np.flatnonzero((kinds[seen[1:]] | kinds[seen[:-1]]) == 3)
    return seen[changes], seen[changes + 1]


def read_columns(table: Table, cuts: Any, categorical: Any) -> tuple[list[Column], list[Axis] | None]:
    """The columns of a table, and the axes that a ``cuts`` argument gives them, unless it is None."""
    if not table.raw:
        raise InputError("the rows have no columns")
    declared = set(checked_columns(categorical))
    given = {} if cuts is None else _cuts_by_name(cuts, table.names)
    if unknown := sorted((declared | set(given)) - set(table.names)):
        raise InputError(f"there is no column {brief(unknown[0])} among {brief(table.names)}")
    columns, axes = [], []
    for j, name in enumerate(table.names):
        axis = given.get(name) or Axis(name)
        is_numeric = False if axis.categories or name in declared else True if axis.exact else None
        columns.append(table.column(j, is_numeric))
        if cuts is not None:
            axes.append(axis_of(name, columns[-1], axis.exact))
    return columns, None if cuts is None else axes


def _cuts_by_name(cuts: Any, names: Sequence[str]) -> dict[str, Axis]:
    if isinstance(cuts, str) or not isinstance(cuts, Iterable):
        raise InputError(f"cuts must map columns to their cut points, not be {brief(cuts)}")
    lists: dict[str, Any] = {}
    cuts = cuts if isinstance(cuts, Mapping) else list(cuts)
    if isinstance(cuts, Mapping):
        lists = {name_of(name): values for name, values in cuts.items()}
    elif all(isinstance(item, Axis) for item in cuts):
        return {axis.name: axis for axis in cuts}
    elif all(isinstance(item, Cut) for item in cuts):
        for name, value in cuts:
            lists.setdefault(name_of(name), []).append(value)
    elif len(cuts) == len(names):
        lists = dict(zip(names, cuts))
    else:
        raise InputError(f"cuts has {len(cuts)} lists for {len(names)} columns; give one for each, or a mapping")
    for name, values in lists.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise InputError(f"the cuts of {brief(name)} must be a list of numbers, not {brief(values)}")
    return {name: Axis(name, sorted({cells.bounded(x, "a cut") for x in values})) for name, values in lists.items()}


def encoded(axes: Sequence[Axis], levels: Iterable[np.ndarray], is_cumulative: bool = False) -> np.ndarray:
    """Rows as a matrix of 0 and 1, from their levels on each axis."""
    blocks, width = [], sum(axis.size for axis in axes)
    for axis, line in zip(axes, levels):
        if len(line) * width > MAX_ENTRIES:
            raise LimitExceeded(f"an encoding has at most {MAX_ENTRIES:,} entries; give fewer cuts")
        block = line[:, None] == np.arange(axis.size)
        if is_cumulative and not axis.categories:
            top = len(axis.exact)
            block[:, : top + 1] = np.where(line > top, -1, line)[:, None] >= np.arange(top + 1)
            block = block[:, 1:]
        blocks.append(block)
    return np.concatenate(blocks, axis=1).view(np.uint8)


def located(axes: Sequence[Axis], table: Table, needed: Iterable[int]) -> dict[int, np.ndarray]:
    """The level of every row of a table on each needed axis, and -1 where it has none."""
    if not table.size:
        return {i: np.zeros(0, np.intp) for i in needed}
    found = {}
    for i, j in table.matched([axis.name for axis in axes], needed).items():
        found[i] = axes[i].located(table.column(j, not axes[i].categories))
    return found
