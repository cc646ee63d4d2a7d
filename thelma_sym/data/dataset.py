"""The training data of :func:`fit` and :func:`binarize`: a table read with its labels, given cuts and weights."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym.core.names import name_of
from thelma_sym.data.axis import Axis, Cut, axis_of, checked_axes
from thelma_sym.data.classes import Classes, class_index, two_classes
from thelma_sym.data.table import Column, Table, checked_columns
from thelma_sym.errors import InputError, brief

#: A mapping from columns to their cut points, a list of them for each column, or the cuts or axes of a result.
Cuts: TypeAlias = Mapping[str, Iterable[object]] | Iterable[Iterable[object] | Axis]
#: Row weights are scaled until their mean lies in this range. Below it the prior would drown the rows, and above it
#: the ridge penalty would be lost in rounding errors.
_LEAST_MEAN, _GREATEST_MEAN = 1, 1e6


class Dataset:
    """A table with its ``columns`` read, and its two ``classes``. If the user gave cuts, ``given`` has their axes."""

    def __init__(
        self,
        table: Table,
        labels: Iterable[Hashable],
        positive: Hashable,
        categorical: Iterable[str],
        cuts: Cuts | None,
    ) -> None:
        self.table = table
        self.classes, self.is_positive = two_classes(labels, table, positive)
        if not table.raw:
            raise InputError("the rows have no columns")
        declared = set(checked_columns(categorical))
        named = {} if cuts is None else _axes_by_name(cuts, table.names)
        for name in sorted({*declared, *named}):
            table.position(name)  # refuses a name that no column has
        self.columns: list[Column] = []
        self.given: list[Axis] = []
        for j, name in enumerate(table.names):
            axis, is_numeric = named.get(name) or Axis(name), None
            if axis.categories or name in declared:
                is_numeric = False
            elif axis.exact or axis.is_date:
                is_numeric = True
            self.columns.append(column := table.column(j, is_numeric, axis.notation if name in named else None))
            if cuts is not None:
                self.given.append(axis_of(column, axis.exact))


def class_factors(
    class_weight: Mapping[Hashable, float] | str | None, classes: Classes, is_positive: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """The factors for the weights of the negative and of the positive rows.

    A class weight says what a mistake costs, and adds no evidence. So the larger factor is 1. Otherwise chance among a
    few heavy rows would pass for a pattern.
    """
    totals, factors = np.bincount(is_positive, weights, 2), np.ones(2)
    if isinstance(class_weight, Mapping):
        for label, factor in zip(class_weight, _floats(list(class_weight.values()), "class_weight")):
            if (side := class_index(label, classes)) is None or factor < 1e-100:
                raise InputError(f"class_weight must map classes among {brief(classes)} to numbers above 1e-100")
            factors[side] = factor
    elif class_weight is not None:
        checked_choice(class_weight, ["balanced"], "class_weight, unless it is a mapping,")
        factors = totals.mean() / totals if totals.all() else factors
    return factors / factors.max()


def row_weights(table: Table, sample_weight: Iterable[float] | None) -> np.ndarray:
    """The number of rows that each row counts as."""
    if sample_weight is None:
        return np.ones(table.size)
    weights = _floats(table.one_for_each_row(sample_weight, "weights"), "sample_weight")
    if not weights.any():
        raise InputError("every weight is zero, so no row is left")
    mean = weights[weights > 0].mean()
    return weights / mean * np.clip(mean, _LEAST_MEAN, _GREATEST_MEAN)


def _floats(values: list | np.ndarray, what: str) -> np.ndarray:
    with suppress(TypeError, ValueError, OverflowError):
        floats = np.array(values, float)
        if floats.ndim == 1 and ((floats >= 0) & (floats < 1e100)).all():
            return floats
    raise InputError(f"{what} must have numbers from 0 to below 1e100, with none missing, unlike {brief(values)}")


def _axes_by_name(cuts: Any, names: Sequence[str]) -> dict[str, Axis]:
    """The axis of each column that a ``cuts`` argument speaks of. Cut points may come in any order, and repeat."""
    if isinstance(cuts, str) or not isinstance(cuts, Iterable):
        raise InputError(f"cuts must map columns to their cut points, not be {brief(cuts)}")
    lists: dict[str, Any] = {}
    cuts = cuts if hasattr(cuts, "items") else list(cuts)
    if hasattr(cuts, "items"):
        lists = {name_of(name): values for name, values in cuts.items()}
    elif all(isinstance(item, Axis) for item in cuts):
        return {axis.name: axis for axis in (checked_axes(cuts) if cuts else ())}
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
