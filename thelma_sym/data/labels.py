"""The classes of the rows: which of them is positive, and how later labels are matched with those of a card."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from thelma_sym.data import cells
from thelma_sym.data.table import Table, as_vector, factorized
from thelma_sym.errors import InputError, brief

#: The negative and the positive label.
Classes: TypeAlias = tuple[Hashable, Hashable]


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
    if not isinstance(positive, Hashable) or positive not in distinct:
        raise InputError(f"the positive class {brief(positive)} is not among the labels, {brief(distinct)}")
    chosen = distinct.index(positive)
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


def class_index(label: Hashable, classes: Classes) -> int | None:
    """0 for the negative class and 1 for the positive, in any spelling such as 1, "1" or 1.0; None for another."""
    if label in classes:
        return classes.index(label)
    aliases = [cells.alias(str(each)) for each in (*classes, label)]
    return aliases.index(aliases[2]) if aliases[2] in aliases[:2] else None


def one_for_each_row(values: Any, table: Table, what: str) -> list | np.ndarray:
    """The values of an argument such as ``labels``, which go by position."""
    if len(getattr(values, "shape", ())) == 2 and values.shape[1] == 1:
        values = values.iloc[:, 0] if hasattr(values, "iloc") else np.asarray(values)[:, 0]
    index = values.index if hasattr(values, "iloc") and table.index is not None else None
    if index is not None and not index.equals(table.index) and set(index) == set(table.index):
        raise InputError(
            f"the {what} have the index of the rows in another order; "
            "pass them with .loc[rows.index] to match them by index, or with .to_numpy() to match them by position"
        )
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
    """The distinct labels as plain Python values, and the position of each row's label among them."""
    try:
        distinct, codes = factorized(one_for_each_row(labels, table, "labels"))
    except TypeError:
        raise InputError("each label must be a number, a truth value or a string") from None
    for code, label in enumerate(distinct):
        if cells.is_missing(label):
            row = int((codes == code).argmax())
            raise InputError(f"{table.where(row)} has no class; give it one, or remove the row")
    return list(map(_plain, distinct)), codes


def _plain(label: Any) -> Hashable:
    """A label of numpy or sympy as Python's own number or truth value."""
    if isinstance(label, np.generic):
        return label.item()
    if type(label).__name__ in ("BooleanTrue", "BooleanFalse"):
        return bool(label)
    return int(label) if getattr(label, "is_Integer", False) else label
