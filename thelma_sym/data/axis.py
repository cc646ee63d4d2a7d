"""How one column is divided into levels: the intervals between its cuts, or its categories, and then "missing"."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from thelma_sym._backend.numbers import Exact, natural, ratio
from thelma_sym.core.display import MAX_REPR, Displayed, in_dollars, latex_table, latex_text
from thelma_sym.core.names import Variable, name_of
from thelma_sym.core.tabulated import LATEX, Style
from thelma_sym.data import cells
from thelma_sym.data.cells import DATE, Notation, Shown, days_of
from thelma_sym.data.table import Column, Table, checked_columns
from thelma_sym.errors import InputError, LimitExceeded, brief

#: The most characters in the name of a column, which each of its levels repeats.
MAX_NAME = 1000
#: The most rows times variables in an encoding, which takes a byte for each.
MAX_ENTRIES = 1 << 28


class Cut(NamedTuple):
    """A cut point on a column: an int, a sympy Rational or a date. A value equal to it lies above it."""

    column: str
    value: Shown

    def __repr__(self) -> str:
        is_fraction = getattr(self.value, "denominator", 1) > 1
        text = f"Rational({str(self.value).replace('/', ', ')})" if is_fraction else repr(self.value)
        return f"Cut(column={self.column!r}, value={text})"

    def _latex(self, printer: object = None) -> str:
        return condition_in(LATEX, Axis(self.column, [self.value]).levels[1])

    def _repr_latex_(self) -> str:
        return in_dollars(self._latex())


@dataclass(frozen=True, init=False, repr=False)
class Axis(Displayed):
    """The levels of a column, numbered from 0: its intervals or its categories, and last, with ``missing``, no value.

    >>> age = Axis("age", cuts=(18, 64.5), missing=True)
    >>> age.levels
    ('age < 18', '18 <= age < 64.5', 'age >= 64.5', 'age missing')
    >>> age.level(18), Axis("eyes", categories=("blue", "brown")).level("green")
    (1, None)
    """

    name: str
    #: The cut points, rising, each an int or a Fraction. A date is its number of days since 1970-01-01.
    exact: tuple[Exact, ...]
    #: A column of numbers or dates has none.
    categories: tuple[str, ...]
    #: Whether the last level is that of a missing value.
    missing: bool
    is_date: bool
    #: How the column was written. Equal axes may differ in this.
    notation: Notation = field(compare=False)

    def __init__(
        self,
        name: Variable,
        cuts: Iterable[object] = (),
        categories: Iterable[object] = (),
        missing: bool = False,
        notation: Notation | None = None,
    ) -> None:
        name = name_of(name)
        if len(name) > MAX_NAME:
            raise LimitExceeded(f"the name of a column has at most {MAX_NAME:,} characters, unlike {brief(name)}")
        for what, values in (("cuts", cuts), ("categories", categories)):
            if isinstance(values, str) or not isinstance(values, Iterable):
                raise InputError(f"the {what} of {brief(name)} must be a list, not {brief(values)}")
        cuts, categories = list(cuts), list(categories)
        words = tuple(map(cells.category, categories))
        notation = Notation(DATE if cuts and days_of(cuts[0]) is not None else "") if notation is None else notation
        if not isinstance(notation, Notation) or not notation.is_valid:
            raise InputError(f"notation must be a Notation with a known unit and valid marks, not {brief(notation)}")
        exact = tuple(notation.exact(cut, "a cut") for cut in cuts)
        if any(low >= high for low, high in pairwise(exact)):
            raise InputError(f"the cuts of {brief(name)} must rise, each above the one before")
        if len(set(words)) < len(words) or any(map(cells.is_missing, categories)):
            raise InputError(f"the categories of {brief(name)} must differ, and none may be a mark for missing")
        if exact and words:
            raise InputError(f"{brief(name)} has both cuts and categories; keep one")
        vars(self).update(name=name, exact=exact, categories=words, missing=bool(missing))
        vars(self).update(is_date=notation.unit == DATE, notation=notation)

    @property
    def cuts(self) -> tuple[Shown, ...]:
        """The cut points, rising: each a date, an int when whole, and a sympy Rational otherwise."""
        return tuple(map(self.notation.shown, self.exact))

    @property
    def size(self) -> int:
        """The number of levels."""
        return (len(self.categories) or len(self.exact) + 1) + self.missing

    @cached_property
    def levels(self) -> tuple[str, ...]:
        """The condition of each level, which is the name of its 0/1 variable."""
        name, cuts = self.name, list(map(self.notation.text, self.exact))
        if cuts:
            inner = (f"{low} <= {name} < {high}" for low, high in pairwise(cuts))
            names = [f"{name} < {cuts[0]}", *inner, f"{name} >= {cuts[-1]}"]
        else:
            names = [f"{name} = {category}" for category in self.categories] or [f"{name} known"]
        return (*names, f"{name} missing") if self.missing else tuple(names)

    @property
    def cumulative_levels(self) -> tuple[str, ...]:
        """The conditions of the cumulative encoding: one for each cut, category or missing value."""
        cuts = [f"{self.name} >= {self.notation.text(cut)}" for cut in self.exact]
        return self.levels if self.categories else (*cuts, *self.levels[len(cuts) + 1 :])

    def level(self, value: object) -> int | None:
        """The level of a value, or None for a category or a missing value that has none."""
        if self.notation.is_missing(value):
            return self.level_of(None)
        if self.categories:
            return self.level_of(cells.category(value))
        if (number := self.notation.number(value, is_required=True)) is None:
            raise InputError(f"{brief(self.name)} has {brief(value)} in place of a {self.notation.noun}; correct it")
        return self.level_of(cells.bounded(number, "a value"))

    def level_of(self, cell: cells.Cell) -> int | None:
        """The level of a cell that has been read. A category may have another spelling, such as 1 for True.

        :meta private:
        """
        if cell is None:
            return self.size - 1 if self.missing else None
        if isinstance(cell, str):
            return self._category_levels.get(cell, self._category_levels.get(cells.alias(cell)))
        return bisect_right(self.exact, cell)

    @cached_property
    def _category_levels(self) -> dict[str, int]:
        levels = {category: i for i, category in enumerate(self.categories)}
        return {cells.alias(category): i for category, i in levels.items()} | levels

    def located(self, column: Column) -> np.ndarray:
        """The level of each row, and -1 where it has none.

        :meta private:
        """
        ranks = range(len(column.values))
        # Exact comparisons are slow, so few cuts are sought among many values, and not each value among the cuts.
        if column.is_numeric and len(self.exact) * len(ranks).bit_length() < len(ranks):
            firsts = [bisect_left(ranks, cut, key=column.value) for cut in self.exact]
            levels = np.searchsorted(firsts, np.arange(len(ranks)), "right").tolist()
        else:
            levels = [-1 if (level := self.level_of(column.value(rank))) is None else level for rank in ranks]
        return np.array([*levels, self.size - 1 if self.missing else -1], np.intp)[column.ranks]

    def example(self, level: int) -> object:
        """A value that has this level: the lowest of an interval, or a round one just below the first cut."""
        if natural(level, "level") >= self.size:
            raise InputError(f"the levels of {brief(self.name)} are 0 to {self.size - 1}, and not {brief(level)}")
        if level == self.level_of(None):
            return None
        if self.categories:
            return self.categories[level]
        if level == 0:
            first_cut = self.exact[0] if self.exact else 1
            number = ratio(first_cut.numerator - 1, first_cut.denominator)
        else:
            number = self.exact[level - 1]
        end = self.exact[level] if level < len(self.exact) else number + 2
        while self.notation.is_missing(self.notation.in_row(number)):  # a number such as -1 may be a mark for missing
            number = ratio(*Fraction(number + end, 2).as_integer_ratio())
        return self.notation.in_row(number) if self.notation.unit == "%" else self.notation.shown(number)

    def __repr__(self) -> str:
        cuts = tuple(map(self.notation.literal, self.exact[:MAX_REPR]))
        notation = self.notation if self.notation != Notation(DATE if self.is_date and cuts else "") else None
        fields = {"cuts": cuts, "categories": self.categories, "missing": self.missing, "notation": notation}
        given = "".join(f", {key}={value!r}" for key, value in fields.items() if value)
        return f"Axis({self.name!r}{given})" if len(given) < MAX_REPR else f"<Axis {self.name!r}: {self.size} levels>"

    def _latex(self, printer: object = None) -> str:
        rows = [[str(i), condition_in(LATEX, name)] for i, name in enumerate(self.levels)]
        return latex_table([latex_text("level"), latex_text("condition")], rows, "rl")


def condition_in(style: Style, text: str) -> str:
    """The name of a level in the style of a table."""
    for sign, command in ((" <= ", r" \leq "), (" >= ", r" \geq "), (" < ", " < ")):
        if style is LATEX and sign in text:
            return command.join(condition_in(style, part) for part in text.split(sign))
    return style.words(text)


def checked_axes(axes: Iterable[Axis]) -> tuple[Axis, ...]:
    """The axes in an ``axes`` argument."""
    found = tuple(axes) if isinstance(axes, Iterable) else (axes,)
    if not found or not all(isinstance(axis, Axis) for axis in found):
        raise InputError(f"axes must be a list of one or more Axis values, not {brief(axes)}")
    checked_columns([axis.name for axis in found])
    return found


def cuts_of(axes: Iterable[Axis]) -> tuple[Cut, ...]:
    """The cuts of all the axes in one list."""
    return tuple(Cut(axis.name, value) for axis in axes for value in axis.cuts)


def axis_of(column: Column, cuts: Iterable[Exact] = ()) -> Axis:
    """The axis with these cuts, on which every row of the column has a level."""
    values = map(column.notation.text, cuts) if column.notation.unit == DATE else cuts  # days would be no dates
    categories = () if column.is_numeric else column.values
    return Axis(column.name, values, categories, bool((column.ranks < 0).any()), column.notation)


def columns_for(axes: Sequence[Axis], table: Table, needed: Sequence[int]) -> dict[int, Column]:
    """The column of a table for each needed axis, read as the training column of that axis was."""
    positions = table.matched([axis.name for axis in axes], needed)
    return {i: table.column(j, not axes[i].categories, axes[i].notation) for i, j in positions.items()}


def located(axes: Sequence[Axis], table: Table, needed: Sequence[int]) -> list[np.ndarray]:
    """For each axis, the level of every row of a table: -1 where it has none, and 0 if the axis is not needed."""
    levels = [np.zeros(table.size, np.intp)] * len(axes)
    for i, column in columns_for(axes, table, needed).items() if table.size else ():
        levels[i] = axes[i].located(column)
    return levels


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
