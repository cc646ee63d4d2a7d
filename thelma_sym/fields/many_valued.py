"""Logic functions in which each input, and the output, has its own number of values."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping
from math import prod
from operator import mul
from typing import Any, NoReturn, TypeAlias

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.numbers import natural
from thelma_sym.core import BooleanFunction, inputs
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.display import MAX_SHOWN, latex_name, latex_table
from thelma_sym.core.names import Variable, Variables
from thelma_sym.core.values import Named, Value
from thelma_sym.errors import InputError, LimitExceeded, brief

#: A table of so many rows takes 64 MB.
MAX_ROWS = 1 << 24
#: Values are kept in int32.
MAX_RADIX = 1 << 30


class ManyValuedFunction(Named, Value):
    """A table of values from 0 to ``levels`` - 1, with the rows in lexicographic order.

    ``radices`` gives the number of values of each input, or one number for all. ``levels`` is by default that one
    number, or else the largest radix.

    >>> f = ManyValuedFunction([0, 0, 1, 1, 2, 2], (2, 3))
    >>> f(1, 0), f.radices, f.levels
    (1, (2, 3), 3)
    """

    def __init__(
        self,
        values: Iterable[int] | str,
        radices: int | Iterable[int],
        levels: int | None = None,
        variables: Variables = None,
    ) -> None:
        array = _integers(values)
        if not isinstance(radices, Iterable):
            radix = natural(radices, "a radix", 2)
            levels = radix if levels is None else levels
            radices = [radix] * next(n for n in itertools.count() if radix**n >= len(array))
        radices, self.names = inputs.by_name(radices, variables, "radices")
        shape, levels = checked_shape(radices, levels)
        if len(array) != (rows := prod(shape)):
            raise InputError(f"there are {len(array)} values, but the radices {brief(shape)} need {rows}: one a row")
        if (stray := (array < 0) | (array >= levels)).any():
            row = int(stray.argmax())
            raise InputError(f"row {row} must be from 0 to {levels - 1}, not {brief(int(array[row]))}")
        #: The number of values of each input.
        self.radices = shape
        #: The number of values of the output.
        self.levels = levels
        #: The values as a read-only array with an axis for each input.
        self.array = array.astype(np.int32).reshape(shape)
        self.array.flags.writeable = False

    @property
    def values(self) -> tuple[int, ...]:
        """The value in each row."""
        return tuple(self.array.ravel().tolist())

    @property
    def is_boolean(self) -> bool:
        """Whether every input, and the output, has two values."""
        return {*self.radices, self.levels} == {2}

    def points(self) -> Iterator[tuple[int, ...]]:
        """The inputs, in row order."""
        return itertools.product(*map(range, self.radices))

    def to_boolean(self) -> BooleanFunction:
        """The same function as a :class:`BooleanFunction`, if every radix is 2."""
        if not self.is_boolean:
            raise InputError(f"a Boolean function has only the radix 2, unlike {brief((*self.radices, self.levels))}")
        return BooleanFunction.from_table(self.array.ravel(), self.names)

    def __call__(self, *point: int | Iterable[int] | Mapping[Variable, int]) -> int:
        """The value at a point, given as arguments, as one sequence, or as a mapping from variables."""
        given: Any = point[0] if len(point) == 1 and isinstance(point[0], Iterable) else point
        if (labels := inputs.labels(given)) is not None:
            given = inputs.by_labels(given, labels, self.names, "the point")
        if not inputs.is_ordered(given):
            raise InputError(f"a point must be a sequence of digits, not {brief(given)}")
        digits = tuple(natural(digit, "an input") for digit in given)
        if len(digits) != self.arity or any(digit >= radix for digit, radix in zip(digits, self.radices)):
            raise InputError(f"the point {brief(digits)} needs one digit below each of {brief(self.radices)}")
        return int(self.array[digits])

    def _key(self) -> tuple[Any, ...]:
        return self.array.tobytes(), self.radices, self.levels, self.names

    def __bool__(self) -> NoReturn:
        raise TypeError("a many-valued function has no truth value; look at its values")

    def _arguments(self) -> tuple[Any, ...]:
        return self.array.ravel().tolist(), self.radices, self.levels, self.names

    def __reduce__(self) -> tuple[Any, ...]:
        return ManyValuedFunction, (self.array.ravel(), self.radices, self.levels, self.names)

    def _latex(self, printer: object = None) -> str:
        size = self.array.size
        shown = range(size) if size <= MAX_SHOWN else [*range(MAX_SHOWN), *range(size - MAX_SHOWN, size)]
        rows = [[*map(str, np.unravel_index(row, self.radices)), str(self.array.flat[row])] for row in shown]
        return latex_table([*map(latex_name, self.names), "f"], rows, "c" * self.arity + "|c")


ManyValuedLike: TypeAlias = ManyValuedFunction | FunctionLike


def as_many_valued(f: ManyValuedLike) -> ManyValuedFunction:
    """The function that ``f`` stands for: a many-valued one, that of an element over a field, or a Boolean one."""
    f = inputs.native(f)
    if isinstance(function := getattr(f, "function", f), ManyValuedFunction):
        return function
    total = as_total(f)
    rows = prod(checked_shape([2] * total.arity)[0])
    return ManyValuedFunction(tables.to_array(total.bits, rows), 2, variables=total.names)


def checked_shape(radices: Iterable[int], levels: int | None = None) -> tuple[tuple[int, ...], int]:
    """The radices and the levels of a table that is not too large. The levels are by default the largest radix."""
    shape = tuple(natural(radix, "a radix", 2) for radix in radices)
    levels = max(shape, default=2) if levels is None else natural(levels, "a radix", 2)
    if any(rows > MAX_ROWS for rows in itertools.accumulate(shape, mul)):
        raise LimitExceeded(f"a many-valued table has at most {MAX_ROWS:,} rows, and {brief(shape)} gives more")
    if levels > MAX_RADIX:
        raise LimitExceeded(f"a radix is at most {MAX_RADIX:,}, not {brief(levels)}")
    return shape, levels


def _integers(values: Any) -> np.ndarray:
    if isinstance(values, np.ndarray) and values.ndim == 1 and values.dtype.kind in "biu":
        return values
    if not isinstance(values, Iterable) or isinstance(values, (Mapping, set, frozenset)):
        raise InputError(f"values must be a list of whole numbers, one for each row, not {brief(values)}")
    values = [int(x) if x.isdecimal() else x for x in values] if isinstance(values, str) else list(values)
    if not {int}.issuperset(map(type, values)):
        values = [natural(value, f"row {row}") for row, value in enumerate(values)]
    return np.array(values, None if values else int)
