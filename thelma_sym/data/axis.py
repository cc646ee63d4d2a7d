"""How one column is divided into levels: the intervals between its cuts, or its categories, and then "missing"."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from thelma_sym._backend.numbers import Exact, Number, outward
from thelma_sym.core.display import MAX_REPR, Displayed, in_dollars, latex_table, latex_text
from thelma_sym.core.keyed import Keyed
from thelma_sym.core.names import Variable, name_of
from thelma_sym.data import cells
from thelma_sym.data.cells import Cell, decimal_text
from thelma_sym.data.table import Column, checked_columns
from thelma_sym.errors import InputError, LimitExceeded, brief

MAX_NAME = 1000  # characters; each level repeats the name of its column


class Cut(NamedTuple):
    """A cut point on a column. A value equal to it lies above it."""

    column: str
    value: Number

    def __repr__(self) -> str:
        value = self.value
        text = f"Rational({value.p}, {value.q})" if getattr(value, "q", 1) > 1 else repr(value)
        return f"Cut(column={self.column!r}, value={text})"

    def _latex(self, printer: Any = None) -> str:
        return latex_condition(f"{self.column} >= {decimal_text(cells.bounded(self.value, 'a cut'))}")

    def _repr_latex_(self) -> str:
        return in_dollars(self._latex())


class Axis(Displayed, Keyed):
    """The levels of a column, numbered from 0: its intervals or its categories, and last, with ``missing``, no value.

    >>> age = Axis("age", cuts=(18, 64.5), missing=True)
    >>> age.levels
    ('age < 18', '18 <= age < 64.5', 'age >= 64.5', 'age missing')
    >>> age.level(18), Axis("eyes", categories=("blue", "brown")).level("green")
    (1, None)
    """

    __slots__ = ("_categories", "_cuts", "_missing", "_name")

    def __init__(
        self, name: Variable, cuts: Iterable[Number] = (), categories: Iterable[Any] = (), missing: bool = False
    ) -> None:
        self._name, self._missing = name_of(name), bool(missing)
        if len(self._name) > MAX_NAME:
            raise LimitExceeded(f"the name of a column has at most {MAX_NAME:,} characters, unlike {brief(self._name)}")
        for what, values in (("cuts", cuts), ("categories", categories)):
            if isinstance(values, str) or not isinstance(values, Iterable):
                raise InputError(f"the {what} of {brief(self._name)} must be a list, not {brief(values)}")
        self._cuts = tuple(cells.bounded(cut, "a cut") for cut in cuts)
        self._categories = tuple(map(cells.category, categories))
        if any(low >= high for low, high in pairwise(self._cuts)):
            raise InputError(f"the cuts of {brief(self._name)} must rise, each above the one before")
        if len(set(self._categories) - cells.MISSING) < len(self._categories):
            raise InputError(f"the categories of {brief(self._name)} must differ, and none may be a mark for missing")
        if self._cuts and self._categories:
            raise InputError(f"{brief(self._name)} has both cuts and categories; keep one")

    @property
    def name(self) -> str:
        """The name of the column."""
        return self._name

    @property
    def cuts(self) -> tuple[Number, ...]:
        """The cut points, rising: each an int when whole, and a sympy Rational otherwise."""
        return tuple(map(outward, self._cuts))

    @property
    def exact(self) -> tuple[Exact, ...]:
        """The cut points, each an int or a Fraction."""
        return self._cuts

    @property
    def categories(self) -> tuple[str, ...]:
        """The categories. A column of numbers has none."""
        return self._categories

    @property
    def missing(self) -> bool:
        """Whether the last level is that of a missing value."""
        return self._missing

    @property
    def size(self) -> int:
        """The number of levels."""
        return (len(self._categories) or len(self._cuts) + 1) + self._missing

    @property
    def levels(self) -> tuple[str, ...]:
        """The name of each level, which is the name of its 0/1 variable."""
        return tuple(self.described(self._name))

    def described(self, subject: str) -> list[str]:
        """Each level as a condition on ``subject``.

        :meta private:
        """
        cuts = list(map(decimal_text, self._cuts))
        if cuts:
            inner = (f"{low} <= {subject} < {high}" for low, high in pairwise(cuts))
            names = [f"{subject} < {cuts[0]}", *inner, f"{subject} >= {cuts[-1]}"]
        else:
            names = [f"{subject} = {name}" for name in self._categories] or [f"{subject} known"]
        return names + [f"{subject} missing"] * self._missing

    def level(self, value: Any) -> int | None:
        """The level of a value, or None for a category or a missing value that has none."""
        cell = self.cell(value)
        if cell is None:
            return self.size - 1 if self._missing else None
        if isinstance(cell, str):
            return self._categories.index(cell) if cell in self._categories else None
        return bisect_right(self._cuts, cell)

    def cell(self, value: Any) -> Cell:
        """A value as this column reads it.

        :meta private:
        """
        if cells.is_missing(value):
            return None
        return cells.category(value) if self._categories else cells.bounded(value, f"a value of {brief(self._name)}")

    def located(self, column: Column) -> np.ndarray:
        """The level of each row, and -1 where it has none.

        :meta private:
        """
        ranks = range(len(column.values))
        if self._categories:
            level = {name: i for i, name in enumerate(self._categories)}
            levels: Any = [level.get(name, -1) for name in column.values]
        elif len(self._cuts) * len(ranks).bit_length() < len(ranks):
            firsts = [bisect_left(ranks, cut, key=column.value) for cut in self._cuts]  # type: ignore[arg-type]
            levels = np.searchsorted(firsts, np.arange(len(ranks)), "right")
        else:
            levels = [bisect_right(self._cuts, cells.bounded(value, "a cell")) for value in column.values]
        return np.append(np.array(levels, np.intp), self.size - 1 if self._missing else -1)[column.ranks]

    def _key(self) -> tuple[Any, ...]:
        return self._name, self._cuts, self._categories, self._missing

    def __reduce__(self) -> tuple[Any, ...]:
        return Axis, self._key()

    def __repr__(self) -> str:
        fields = {"cuts": tuple(map(cells.literal, self._cuts[:MAX_REPR])), "categories": self._categories}
        given = "".join(f", {key}={value!r}" for key, value in {**fields, "missing": self._missing}.items() if value)
        return f"Axis({self._name!r}{given})" if len(given) < MAX_REPR else f"<Axis {self._name!r}: {self.size} levels>"

    def _latex(self, printer: Any = None) -> str:
        rows = [[str(i), latex_condition(name)] for i, name in enumerate(self.levels)]
        return latex_table([latex_text("level"), latex_text("condition")], rows, "rl")


def latex_condition(text: str) -> str:
    """The name of a level in LaTeX."""
    for sign, command in ((" <= ", r" \leq "), (" >= ", r" \geq "), (" < ", " < ")):
        if sign in text:
            return command.join(map(latex_condition, text.split(sign)))
    return latex_text(text)


def checked_axes(axes: Any) -> tuple[Axis, ...]:
    """The axes in an ``axes`` argument."""
    found = tuple(axes) if isinstance(axes, Iterable) else (axes,)
    if not found or not all(isinstance(axis, Axis) for axis in found):
        raise InputError(f"axes must be a list of one or more Axis values, not {brief(axes)}")
    checked_columns([axis.name for axis in found])
    return found


def cuts_of(axes: Iterable[Axis]) -> tuple[Cut, ...]:
    """The cuts of all the axes in one list."""
    return tuple(Cut(axis.name, value) for axis in axes for value in axis.cuts)
