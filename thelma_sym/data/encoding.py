"""Placing the rows of a table on axes: the candidate cuts, the given cuts, the boxes and the 0/1 encodings."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from thelma_sym._backend.numbers import Exact
from thelma_sym.core.names import name_of
from thelma_sym.data.axis import Axis, Cut
from thelma_sym.data.labels import Labels, as_labels
from thelma_sym.data.notation import DATE
from thelma_sym.data.table import Column, Table, checked_columns
from thelma_sym.errors import InputError, LimitExceeded, brief

#: A mapping from columns to their cut points, a list of them for each column, or the cuts or axes of a result.
Cuts: TypeAlias = Mapping[str, Iterable[object]] | Iterable[Iterable[object] | Axis]

#: The most rows times variables in an encoding, which takes a byte for each.
MAX_ENTRIES = 1 << 28


class Dataset(NamedTuple):
    """A table with its columns read and its labels. ``given`` has an axis for each column, if the user gave cuts."""

    table: Table
    columns: list[Column]
    labels: Labels
    given: list[Axis] | None


def read_dataset(
    table: Table, labels: Iterable[Hashable], positive: Hashable, categorical: Iterable[str], cuts: Cuts | None
) -> Dataset:
    """The data in the arguments that :func:`fit` and :func:`binarize` share."""
    sides = as_labels(labels, table, positive)
    if not table.raw:
        raise InputError("the rows have no columns")
    declared = set(checked_columns(categorical))
    given = {} if cuts is None else _cuts_by_name(cuts, table.names)
    require_columns([*declared, *given], table)
    columns, axes = [], []
    for j, name in enumerate(table.names):
        axis = given.get(name) or Axis(name)
        is_numeric = False if axis.categories or name in declared else True if axis.exact or axis.is_date else None
        columns.append(table.column(j, is_numeric, axis.notation if name in given else None))
        axes.append(axis_of(name, columns[-1], axis.exact))
    return Dataset(table, columns, sides, None if cuts is None else axes)


def require_columns(names: Iterable[str], table: Table) -> None:
    """Refuse a name that is not that of a column."""
    if unknown := sorted(set(names) - set(table.names)):
        raise InputError(f"there is no column {brief(unknown[0])} among {brief(table.names)}")


def _cuts_by_name(cuts: Any, names: Sequence[str]) -> dict[str, Axis]:
    if isinstance(cuts, str) or not isinstance(cuts, Iterable):
        raise InputError(f"cuts must map columns to their cut points, not be {brief(cuts)}")
    lists: dict[str, Any] = {}
    cuts = dict(cuts.items()) if hasattr(cuts, "items") else list(cuts)
    if isinstance(cuts, dict):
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
    axes = {}
    for name, values in lists.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise InputError(f"the cuts of {brief(name)} must be a list of numbers, not {brief(values)}")
        distinct = {Axis(name, [value]).exact: value for value in values}
        axes[name] = Axis(name, [distinct[key] for key in sorted(distinct)])
    return axes


def axis_of(name: str, column: Column, cuts: Iterable[Exact] = ()) -> Axis:
    """The axis with these cuts, on which every row of the column has a level."""
    values = map(column.notation.text, cuts) if column.notation.unit == DATE else cuts
    categories = () if column.is_numeric else column.values
    return Axis(name, values, categories, bool((column.ranks < 0).any()), column.notation)


def cut_between(column: Column, low: int, high: int) -> Exact:
    """A round number or date between the values of two ranks."""
    return column.notation.between(column.number(low), column.number(high))


def class_changes(ranks: np.ndarray, is_positive: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ranks below and above each candidate cut, which parts neighbours that are not of one and the same class.

    Other cuts are never needed. Neighbours of one class can both take the better of their points.
    """
    size = int(ranks.max(initial=-1)) + 2
    positive, negative = (np.bincount(ranks[side] + 1, minlength=size)[1:] > 0 for side in (is_positive, ~is_positive))
    seen = np.flatnonzero(positive | negative)
    below, above = seen[:-1], seen[1:]
    differs = (positive[below] | positive[above]) & (negative[below] | negative[above])
    return below[differs], above[differs]


def grouped(levels: Iterable[np.ndarray], count: int) -> tuple[np.ndarray, np.ndarray]:
    """The first row of each box, in the order of their levels, and the box of each row; from each column's levels."""
    keys, span = np.zeros(count, np.int64), 1
    for column in levels:
        size = int(column.max(initial=0)) + 1
        if span * size >= 1 << 62:  # renumber the keys before they overflow
            keys, span = np.unique(keys, return_inverse=True)[1], count
        keys, span = keys * size + column, span * size
    _, first, box = np.unique(keys, return_index=True, return_inverse=True)
    return first, box


def located(axes: Sequence[Axis], table: Table, needed: Iterable[int]) -> dict[int, np.ndarray]:
    """The level of every row of a table on each needed axis, and -1 where it has none."""
    if not table.size:
        return {i: np.zeros(0, np.intp) for i in needed}
    positions = table.matched([axis.name for axis in axes], needed)
    return {i: axes[i].located(axes[i].column_in(table, j)) for i, j in positions.items()}


def encoded(axes: Sequence[Axis], levels: Iterable[np.ndarray], is_cumulative: bool = False) -> np.ndarray:
    """Rows as a matrix of 0 and 1, from their levels on each axis."""
    blocks, width = [], sum(axis.size for axis in axes)
    for axis, column in zip(axes, levels):
        if len(column) * width > MAX_ENTRIES:
            raise LimitExceeded(f"an encoding has at most {MAX_ENTRIES:,} entries; give fewer cuts")
        block = column[:, None] == np.arange(axis.size)
        if is_cumulative and not axis.categories:
            top = len(axis.exact)
            block[:, : top + 1] = np.where(column > top, -1, column)[:, None] >= np.arange(top + 1)
            block = block[:, 1:]
        blocks.append(block)
    return np.concatenate(blocks, axis=1).view(np.uint8)
