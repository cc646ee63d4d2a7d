"""Checking the truth vectors, points and widths that users pass."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.numbers import natural
from thelma_sym._backend.tables import Point
from thelma_sym.core.names import Names, checked_names, default_names, name_of
from thelma_sym.errors import InputError, brief

_LAYOUT = str.maketrans("", "", " \t\r\n,;_[]")
_BITS = {0: 0, 1: 1, "0": 0, "1": 1}
_DIGITS = {0: "0", 1: "1", None: "x"} | {digit: digit for digit in "01xX-"}


def native(value: Any) -> Any:
    """The library's own value behind a wrapper, such as an object of the GAP layer; anything else as it is."""
    return value.to_library() if hasattr(value, "to_library") else value


def is_ordered(value: Any) -> bool:
    """Whether iterating over ``value`` gives its entries in order, as it does not for a set or a mapping."""
    return isinstance(value, Iterable) and not isinstance(value, (Mapping, Set))


def unwrapped(vector: Any) -> Any:
    """The entries of a sympy or flint matrix of one row or one column; anything else as it is."""
    if not hasattr(vector, "tolist") or not type(vector).__module__.startswith(("sympy", "flint")):
        return vector
    rows = vector.tolist()
    return rows[0] if len(rows) == 1 else [row[0] if len(row) == 1 else row for row in rows]


def counted_names(variables: Any, table: bool = False) -> Names:
    """The names in an argument that lists the variables or gives their number. With ``table``, few enough for one."""
    names = checked_names(variables) if isinstance(variables, Iterable) else None
    n = natural(variables, "variables, unless it is a list,") if names is None else len(names)
    if table:
        tables.require_table(n)
    return default_names(n) if names is None else names


def callable_names(function: Callable[..., Any], variables: Any) -> Names:
    """The variables of a Python function: those given, which it must accept, or else its parameters."""
    import inspect

    if not callable(function):
        raise InputError(f"function must be callable, not {brief(function)}")
    names = None if variables is None else counted_names(variables, table=True)
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        if names is None:
            raise InputError(f"cannot read the parameters of {brief(function)}; pass variables") from None
        return names
    if names is None:
        found = signature.parameters.values()
        if any(parameter.kind == parameter.VAR_POSITIONAL for parameter in found):
            raise InputError("the function takes any number of arguments; pass variables, or their number")
        names = counted_names([parameter.name for parameter in found if parameter.default is parameter.empty], True)
    try:
        signature.bind(*names)
    except TypeError:
        raise InputError(f"the function must take its {len(names)} inputs as separate arguments, by position") from None
    return names


def bit(value: Any, what: str = "an input") -> int:
    """0 or 1, from an int, a bool, a digit or a sympy truth value."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        if value in (1, True, "1"):
            return 1
        if value in (0, False, "0"):
            return 0
    raise InputError(f"{what} must be 0 or 1, not {brief(value)}")


def checked_point(point: Any, n: int | None = None) -> Point:
    """A point, from a sequence or a string of 0 and 1."""
    if not isinstance(point, (tuple, list)) and not is_ordered(point):
        raise InputError(f"a point must be a sequence of 0 and 1, not {brief(point)}")
    values = tuple(point)
    try:
        values = tuple([_BITS[value] for value in values])
    except (KeyError, TypeError):
        values = tuple(bit(value, f"each entry of the point {brief(point)}") for value in values)
    if n is not None and len(values) != n:
        raise InputError(f"the point {brief(point)} has {len(values)} entries for {n} variables; give one for each")
    return values


def point_names(points: Iterable[Point], variables: Any) -> Names:
    """The names in a ``variables`` argument that goes with these points, which need to be of one width."""
    widths = set(map(len, points))
    if len(widths) > 1:
        raise InputError(f"the points have {min(widths)} and {max(widths)} entries; all need the same")
    return checked_names(variables, min(widths, default=None))


def called_point(args: Sequence[Any], names: Names) -> Point:
    """The point in ``f(1, 0, 1)``, ``f((1, 0, 1))`` or ``f({"a": 1, "b": 0, "c": 1})``."""
    if len(args) == 1 and isinstance(args[0], Mapping):
        values = {name_of(variable): value for variable, value in args[0].items()}
        if missing := [name for name in names if name not in values]:
            raise InputError(f"the point gives no value for {brief(missing[0])}")
        args = [values[name] for name in names]
    elif len(args) == 1 and isinstance(args[0], Iterable):
        args = args[0]  # type: ignore[assignment]
    return checked_point(args, len(names))


def point_matrix(points: Iterable[Any], what: str) -> np.ndarray:
    """Points as a matrix. With no points it has no columns, unless it came as a matrix."""
    if not (isinstance(points, Iterable) or hasattr(points, "__array__")) or isinstance(points, str):
        raise InputError(f"{what} must be a list of points, not {brief(points)}")
    if hasattr(points, "__array__"):
        matrix = np.asarray(points)
        if matrix.ndim == 2 and matrix.dtype.kind in "biuf" and ((matrix == 0) | (matrix == 1)).all():
            return matrix.astype(np.uint8)
        points = matrix.tolist()
    rows = [checked_point(point) for point in points]
    for row in rows:
        if len(row) != len(rows[0]):
            raise InputError(f"{what} mixes widths: {brief(rows[0])} and {brief(row)}; all points need the same")
    return np.frombuffer(b"".join(map(bytes, rows)), np.uint8).reshape(len(rows), len(rows[0]) if rows else 0)


def truth_vector(table: Any, partial: bool = False) -> tuple[int, int, int]:
    """The number of inputs, the true rows and the undefined rows of a truth vector."""
    if isinstance(table, np.ndarray) and table.ndim == 1 and table.dtype.kind in "biuf":
        n, true = _inputs(len(table)), table == 1
        if not (valid := true | (table == 0)).all():
            raise InputError(f"row {valid.argmin()} of the table must be 0 or 1, not {table[valid.argmin()]}")
        return n, tables.from_array(true), 0
    if not is_ordered(table := unwrapped(table)):
        raise InputError(f"table must be a string or a sequence of 0 and 1, not {brief(table)}")
    if not isinstance(table, str):
        values = list(table)
        try:
            table = "".join([_DIGITS[value] for value in values])
        except (KeyError, TypeError):
            table = "".join(_digit(value, row) for row, value in enumerate(values))
        if not partial and None in values:
            raise InputError(f"row {values.index(None)} of the table must be 0 or 1, not None")
    text = table.encode(errors="replace")
    if text.translate(None, b"01"):
        table = table.translate(_LAYOUT)
        if stray := re.search(r"[^01xX-]" if partial else r"[^01]", table):
            cure = "; for undefined rows use PartialFunction" if stray.group() in "xX-" else ""
            raise InputError(f"row {stray.start()} of the table must be 0 or 1, not {brief(stray.group())}{cure}")
        codes = np.frombuffer(table.encode(), np.uint8)
        true = codes == ord("1")
        return _inputs(len(codes)), tables.from_array(true), tables.from_array(~true & (codes != ord("0")))
    n = _inputs(len(text))
    return n, int(text[::-1], 2) if n < 12 else tables.from_array(np.frombuffer(text, np.uint8) & 1), 0


def minterm_rows(minterms: Iterable[Any], n: int, what: str = "minterms") -> list[int]:
    """Row numbers, from row numbers or points."""
    if not isinstance(minterms, Iterable):
        raise InputError(f"{what} must be a list of row numbers or points, not {brief(minterms)}")
    rows = [
        int(term)
        if hasattr(term, "__index__") and not hasattr(term, "__len__")
        else tables.row_of(checked_point(term, n))
        for term in minterms
    ]
    for row in (min(rows), max(rows)) if rows else ():
        if row < 0 or row >> n:
            raise InputError(f"{what} lists row {brief(row)}, but {n} inputs have the rows 0 to 2**{n} - 1")
    return rows


def _digit(value: Any, row: int) -> str:
    if value is None or (isinstance(value, str) and value in _DIGITS):
        return _DIGITS[value]
    return str(bit(value, f"row {row} of the table"))


def _inputs(length: int) -> int:
    if length < 1 or length & (length - 1):
        raise InputError(f"the table has {length} entries; it needs a power of two, one for each row")
    tables.require_table(length.bit_length() - 1)
    return length.bit_length() - 1
