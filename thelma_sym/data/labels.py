"""The classes of the rows: which is positive, how later labels are matched with a card's, and what each row counts."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym.data import cells
from thelma_sym.data.table import Table, as_vector, factorized
from thelma_sym.errors import InputError, brief

#: The negative and the positive label.
Classes: TypeAlias = tuple[Hashable, Hashable]
#: Row weights are scaled until their mean lies in this range. Below it the prior would drown the rows.
_LEAST_MEAN, _GREATEST_MEAN = 1, 1e6


class Labels(NamedTuple):
    """Which rows are positive, and the names of the two classes."""

    is_positive: np.ndarray
    classes: Classes


def as_labels(labels: Iterable[Hashable], table: Table, positive: Hashable = None) -> Labels:
    """Two classes from a ``labels`` argument. Unless ``positive`` names it, the positive one is the later in order."""
    distinct, codes = _distinct_labels(labels, table)
    if not distinct:
        raise InputError("there are no rows")
    if positive is None:
        if len(distinct) > 2:
            raise InputError(f"there are {len(distinct)} classes, {brief(distinct)}; name the positive one")
        numbers = [cells.sortable(label) for label in distinct]
        words = [str(label).replace("+", "~").lower() for label in distinct]  # so that + comes after -
        order: list[Any] = words if None in numbers else numbers
        positive = distinct[order.index(max(order))]
    if (chosen := class_index(positive, distinct)) is None:
        raise InputError(f"the positive class {brief(positive)} is not among the labels, {brief(distinct)}")
    label = distinct[chosen]
    if len(distinct) == 2:
        return Labels(codes == chosen, (distinct[1 - chosen], label))
    # The rest has a name in words, so the class that is set against it is named in words too.
    return Labels(codes == chosen, (f"not {label}", str(label) if len(distinct) > 2 else label))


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


def row_weights(table: Table, sample_weight: Iterable[float] | None) -> np.ndarray:
    """The number of rows that each row counts as."""
    if sample_weight is None:
        return np.ones(table.size)
    weights = _floats(_one_for_each_row(sample_weight, table, "weights"), "sample_weight")
    if not weights.any():
        raise InputError("every weight is zero, so no row is left")
    mean = weights[weights > 0].mean()
    return weights / mean * np.clip(mean, _LEAST_MEAN, _GREATEST_MEAN)


def class_factors(
    labels: Labels, weights: np.ndarray, class_weight: Mapping[Hashable, float] | str | None
) -> np.ndarray:
    """The factors for the weights of the negative and of the positive rows.

    A class weight says what a mistake costs, and adds no evidence. So the larger factor is 1. Otherwise chance among
    a few heavy rows would pass for a pattern.
    """
    totals, factors = np.bincount(labels.is_positive, weights, 2), np.ones(2)
    if isinstance(class_weight, Mapping):
        for label, factor in zip(class_weight, _floats(list(class_weight.values()), "class_weight")):
            if (side := class_index(label, labels.classes)) is None or factor < 1e-100:
                raise InputError(f"class_weight must map classes among {brief(labels.classes)} to numbers above 1e-100")
            factors[side] = factor
    elif class_weight is not None:
        checked_choice(class_weight, ["balanced"], "class_weight, unless it is a mapping,")
        factors = totals.mean() / totals if totals.all() else factors
    return factors / factors.max()


def _floats(values: Any, what: str) -> np.ndarray:
    with suppress(TypeError, ValueError, OverflowError):
        floats = np.array(values, float)
        if floats.ndim == 1 and ((floats >= 0) & (floats < 1e100)).all():
            return floats
    raise InputError(f"{what} must have numbers from 0 to below 1e100, with none missing, unlike {brief(values)}")


def _one_for_each_row(values: Any, table: Table, what: str) -> list | np.ndarray:
    """The values of an argument such as ``labels``, which go by position."""
    if len(getattr(values, "shape", ())) == 2 and values.shape[1] == 1:
        values = values.iloc[:, 0] if hasattr(values, "iloc") else np.asarray(values)[:, 0]
    table.require_order(values, what)
    if len(vector := as_vector(values, what)) != table.size:
        raise InputError(f"there are {len(vector)} {what} for {table.size} rows; give one for each")
    return vector


def checked_classes(classes: object) -> Classes:
    """The negative and the positive class in a ``classes`` argument."""
    pair = tuple(classes) if isinstance(classes, (tuple, list)) else ()
    if len(pair) != 2 or any(not isinstance(x, Hashable) or cells.is_missing(x) for x in pair) or pair[0] == pair[1]:
        raise InputError(f"classes must be two different labels, the negative and the positive, not {brief(classes)}")
    return pair[0], pair[1]


def _distinct_labels(labels: Iterable[Hashable], table: Table) -> tuple[list[Hashable], np.ndarray]:
    """The classes as plain Python values, each in its first spelling, and the position of each row's among them."""
    try:
        distinct, codes = factorized(_one_for_each_row(labels, table, "labels"))
    except TypeError:
        raise InputError("each label must be a number, a truth value or a string") from None
    for code, label in enumerate(distinct):
        if cells.is_missing(label):
            row = int((codes == code).argmax())
            raise InputError(f"{table.where(row)} has no class; give it one, or remove the row")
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
