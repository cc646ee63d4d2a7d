"""The user's labels as two classes, the negative and the positive. Of more labels, one is set against the rest."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from thelma_sym.data import cells
from thelma_sym.data.table import Table, factorized
from thelma_sym.errors import InputError, brief

#: The negative and the positive label.
Classes: TypeAlias = tuple[Hashable, Hashable]


def two_classes(labels: Iterable[Hashable], table: Table, positive: Hashable) -> tuple[Classes, np.ndarray]:
    """The classes of training rows, and whether each row is positive."""
    distinct, codes = _distinct_labels(labels, table)
    chosen = _positive_class(distinct, positive)
    label, is_positive = distinct[chosen], codes == chosen
    if len(distinct) == 2:
        return (distinct[1 - chosen], label), is_positive
    # The rest has a name in words, so a class that is set against others is named in words too.
    return (f"not {label}", str(label) if len(distinct) > 2 else label), is_positive


def is_against_the_rest(classes: Classes) -> bool:
    """Whether the negative class stands for every label but the positive one."""
    return classes[0] == f"not {classes[1]}"


def positive_rows(labels: Iterable[Hashable], table: Table, classes: Classes) -> np.ndarray:
    """Whether each row is of the positive class. A third class is refused, unless the negative one is "the rest"."""
    distinct, codes = _distinct_labels(labels, table)
    sides = [class_index(label, classes) for label in distinct]
    if None in sides and not is_against_the_rest(classes):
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
