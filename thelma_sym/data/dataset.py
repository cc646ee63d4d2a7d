"""The arguments of :func:`fit` and :func:`binarize` beside the rows: the classes, the weights and the given cuts."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym.core.names import name_of
from thelma_sym.data import cells
from thelma_sym.data.axis import Axis, Cut, axis_of, checked_axes
from thelma_sym.data.table import Column, Table, checked_columns, factorized
from thelma_sym.errors import InputError, brief

#: The negative and the positive label.
Classes: TypeAlias = tuple[Hashable, Hashable]
#: A mapping from columns to their cut points, a list of them for each column, or the cuts or axes of a result.
Cuts: TypeAlias = Mapping[str, Iterable[object]] | Iterable[Iterable[object] | Axis]
#: Row weights are scaled until their mean lies in this range. Below it the prior would drown the rows.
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
        distinct, codes = _distinct_labels(labels, table)
        chosen = _positive_class(distinct, positive)
        self.table, self.is_positive, label = table, codes == chosen, distinct[chosen]
        # The rest has a name in words, so the class that is set against it is named in words too.
        negative = distinct[1 - chosen] if len(distinct) == 2 else f"not {label}"
        self.classes: Classes = negative, str(label) if len(distinct) > 2 else label
        if not table.raw:
            raise InputError("the rows have no columns")
        declared, given = set(checked_columns(categorical)), {} if cuts is None else _axes_by_name(cuts, table.names)
        for name in sorted({*declared, *given}):
            table.position(name)
        self.columns: list[Column] = []
        axes = [given.get(name) or Axis(name) for name in table.names]
        for j, (name, axis) in enumerate(zip(table.names, axes)):
            is_numeric = False if axis.categories or name in declared else True if axis.exact or axis.is_date else None
            self.columns.append(table.column(j, is_numeric, axis.notation if name in given else None))
        self.given = [] if cuts is None else [axis_of(column, axis.exact) for column, axis in zip(self.columns, axes)]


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


def _floats(values: Any, what: str) -> np.ndarray:
    with suppress(TypeError, ValueError, OverflowError):
        floats = np.array(values, float)
        if floats.ndim == 1 and ((floats >= 0) & (floats < 1e100)).all():
            return floats
    raise InputError(f"{what} must have numbers from 0 to below 1e100, with none missing, unlike {brief(values)}")


def _axes_by_name(cuts: Any, names: Sequence[str]) -> dict[str, Axis]:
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


def positive_rows(labels: Iterable[Hashable], table: Table, classes: Classes) -> np.ndarray:
    """Whether each row is of the positive class. A third class is refused, unless the negative one is "the rest"."""
    distinct, codes = _distinct_labels(labels, table)
    sides = [class_index(label, classes) for label in distinct]
    if None in sides and classes[0] != f"not {classes[1]}":
        row, label = int((codes == sides.index(None)).argmax()), distinct[sides.index(None)]
        raise InputError(f"{table.where(row)} has the class {brief(label)}, which is not one of {brief(classes)}")
    return np.array([side == 1 for side in sides], bool)[codes]


def class_index(label: Hashable, classes: Sequence[Hashable]) -> int | None:
    """The position of a label among the classes, in any spelling such as 1, "1" or 1.0; None for another label."""
    if isinstance(label, Hashable) and label in classes:
        return classes.index(label)
    aliases, alias = [cells.alias(str(each)) for each in classes], cells.alias(str(label))
    return aliases.index(alias) if alias in aliases else None


def checked_classes(classes: object) -> Classes:
    """The negative and the positive class in a ``classes`` argument."""
    pair = tuple(classes) if isinstance(classes, (tuple, list)) else ()
    if len(pair) != 2 or any(not isinstance(x, Hashable) or cells.is_missing(x) for x in pair) or pair[0] == pair[1]:
        raise InputError(f"classes must be two different labels, the negative and the positive, not {brief(classes)}")
    return pair[0], pair[1]


def _positive_class(distinct: list[Hashable], positive: Hashable) -> int:
    """The position of the class that ``positive`` names, and by default of the greater of two."""
    if not distinct:
        raise InputError("there are no rows")
    if positive is not None:
        if (chosen := class_index(positive, distinct)) is None:
            raise InputError(f"the positive class {brief(positive)} is not among the labels, {brief(distinct)}")
        return chosen
    if len(distinct) > 2:
        raise InputError(f"there are {len(distinct)} classes, {brief(distinct)}; name the positive one")
    numbers = [cells.sortable(label) for label in distinct]
    words = [str(label).replace("+", "~").lower() for label in distinct]  # so that + comes after -
    order: list[Any] = words if None in numbers else numbers
    return order.index(max(order))


def _distinct_labels(labels: Iterable[Hashable], table: Table) -> tuple[list[Hashable], np.ndarray]:
    """The classes as plain Python values, each in its first spelling, and the position of each row's among them."""
    try:
        distinct, codes = factorized(table.one_for_each_row(labels, "labels"))
    except TypeError:
        raise InputError("each label must be a number, a truth value or a string") from None
    for code, label in enumerate(distinct):
        if cells.is_missing(label):
            raise InputError(f"{table.where((codes == code).argmax())} has no class; give it one, or remove the row")
    distinct = list(map(_plain, distinct))
    if len(distinct) <= 2:  # two labels are two classes, however alike
        return distinct, codes
    merged = factorized([cells.alias(str(label)) for label in distinct])[1]
    return [distinct[i] for i in np.unique(merged, return_index=True)[1]], merged[codes]


def _plain(label: Any) -> Hashable:
    """A label of numpy or sympy as Python's own number or truth value."""
    if isinstance(label, np.generic):
        return label.item()
    if type(label).__name__ in ("BooleanTrue", "BooleanFalse"):
        return bool(label)
    return int(label) if getattr(label, "is_Integer", False) else label
