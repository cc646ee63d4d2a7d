"""Checking the points, minterms and variables that users pass. What has labels is read by its labels."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.covers import Product
from thelma_sym._backend.numbers import natural
from thelma_sym._backend.tables import Point
from thelma_sym.core.names import Names, Variable, Variables, checked_names, default_names, is_unnamed, position
from thelma_sym.core.values import Named, Wrapper
from thelma_sym.errors import InputError, brief

#: A point: a sequence or a string of 0 and 1, or values by variable in a mapping or a pandas Series.
PointLike: TypeAlias = Iterable[int | str] | Mapping[Variable, int]
#: A list of points, a matrix or a pandas DataFrame.
Points: TypeAlias = Iterable[PointLike] | np.ndarray
#: Row numbers, points, or cubes, in which a dash or an omitted variable stands for both values.
Minterms: TypeAlias = Iterable[int | PointLike]

_BITS = {0: 0, 1: 1, "0": 0, "1": 1}


def native(value: Any) -> Any:
    """The library's own value behind a :class:`Wrapper`; anything else as it is."""
    return value.to_library() if isinstance(value, Wrapper) else value


def labels(value: Any) -> Names | None:
    """The names that a mapping, a named tuple, a record array, a Series or a DataFrame gives its entries or columns.

    It is None for anything else, and for the numbers with which pandas labels what was never named.
    """
    found: Any
    if type(value) in (tuple, list, str):
        return None
    if isinstance(value, Mapping):
        return checked_names(list(value))
    if isinstance(value, tuple):
        found = getattr(value, "_fields", None)
    elif isinstance(value, (np.ndarray, np.void)):
        found = value.dtype.names
    else:
        found = getattr(value, "columns", value.index if hasattr(value, "iloc") else None)
    if found is None or not any(isinstance(label, str) or hasattr(label, "is_symbol") for label in found):
        return None
    return checked_names(list(found))


def label_places(given: Names, names: Names, what: str) -> list[int]:
    """Where each variable stands among the labels. Inputs that were never named take as many other labels in order."""
    place = {label: i for i, label in enumerate(given)}
    if missing := [name for name in names if name not in place]:
        if len(given) == len(names) and is_unnamed(names) and len(missing) == len(names):
            return list(range(len(names)))
        raise InputError(f"{what} gives no value for {brief(missing[0])}; its labels are {brief(given)}")
    return [place[name] for name in names]


def _entries(row: Any) -> list[Any]:
    """The values in a mapping, a Series or a sequence."""
    return list(row.values() if isinstance(row, Mapping) else row)


def by_labels(row: Any, given: Names, names: Names, what: str) -> list[Any]:
    """The values in a row whose labels are ``given``, in the order of ``names``."""
    entries = _entries(row)
    return [entries[i] for i in label_places(given, names, what)]


def by_name(values: Any, variables: Variables, what: str) -> tuple[list[Any], Names]:
    """One value for each variable, and the variables.

    A mapping or a labelled Series is read by its labels, which are the variables unless those are given. Anything else
    is read in order.
    """
    given = labels(values := unwrapped(values))
    if isinstance(values, str) or getattr(values, "ndim", 1) != 1 or (given is None and not is_ordered(values)):
        raise InputError(f"{what} must be a list of numbers, one for each variable, not {brief(values)}")
    entries = _entries(values)
    names = checked_names(given if variables is None else variables, len(entries))
    return (entries if given is None else by_labels(entries, given, names, what)), names


def is_ordered(value: object) -> bool:
    """Whether iterating over ``value`` gives its entries in order, as it does not for a set or a mapping."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Iterable) and not isinstance(value, (Mapping, Set))


def unwrapped(vector: Any) -> Any:
    """The entries of a sympy or flint array or matrix of one row or one column; anything else as it is."""
    if not hasattr(vector, "tolist") or not type(vector).__module__.startswith(("sympy", "flint")):
        return vector
    rows = vector.tolist()
    if not all(isinstance(row, list) for row in rows):
        return rows
    return rows[0] if len(rows) == 1 else [row[0] if len(row) == 1 else row for row in rows]


def unmasked(array: Any) -> Any:
    """A masked array as lists, with None for each masked entry; anything else as it is."""
    return array.tolist() if type(array).__module__.startswith("numpy.ma") else array


def counted_names(variables: Any, table: bool = False) -> Names:
    """The names in an argument that lists the variables or gives their number. With ``table``, few enough for one."""
    is_listed = isinstance(variables, Iterable) or getattr(variables, "is_symbol", False)
    names = checked_names(variables) if is_listed else None
    n = natural(variables, "variables, unless it is a list,") if names is None else len(names)
    if table:
        tables.require_table(n)
    return default_names(n) if names is None else names


def callable_names(function: Callable[..., object], variables: int | Variables) -> tuple[Names, Names]:
    """The variables of a Python function, which by default are its parameters, and the order in which it takes them."""
    import inspect

    if not callable(function):
        raise InputError(f"function must be callable, not {brief(function)}")
    names = None if variables is None else counted_names(variables, table=True)
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        if names is None:
            raise InputError(f"cannot read the parameters of {brief(function)}; pass variables") from None
        return names, names
    parameters = signature.parameters.values()
    required = tuple(parameter.name for parameter in parameters if parameter.default is parameter.empty)
    if names is None:
        if any(parameter.kind == parameter.VAR_POSITIONAL for parameter in parameters):
            raise InputError("the function takes any number of arguments; pass variables, or their number")
        names = counted_names(required, table=True)
    try:
        signature.bind(*names)
    except TypeError:
        raise InputError(f"the function must take its {len(names)} inputs as separate arguments, by position") from None
    if is_unnamed(names):
        return names, names
    by_position = [parameter.name for parameter in parameters if parameter.kind < parameter.VAR_POSITIONAL]
    own = function.names if isinstance(function, Named) else tuple(by_position[: len(names)])
    if set(own) == set(names):
        return names, own
    if any(parameter != name and parameter in names for parameter, name in zip(own, names)):
        raise InputError(
            f"the variables {brief(names)} may go to the parameters {brief(own)} by name or in order; "
            "leave variables out, and rename the result"
        )
    return names, names


def bit(value: object, what: str = "an input") -> int:
    """0 or 1, from an int, a bool, a digit or a sympy truth value."""
    if isinstance(value, str) or not isinstance(value, (Iterable, np.void)):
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


def point_names(points: Iterable[Point], variables: Variables) -> Names:
    """The names in a ``variables`` argument that goes with these points, which need to be of one width."""
    widths = set(map(len, points))
    if len(widths) > 1:
        raise InputError(f"the points have {min(widths)} and {max(widths)} entries; all need the same")
    return checked_names(variables, min(widths, default=None))


def called_point(args: Sequence[Any], names: Names) -> Point:
    """The point in ``f(1, 0, 1)``, ``f((1, 0, 1))`` or ``f({"a": 1, "b": 0, "c": 1})``."""
    point: Any = args[0] if len(args) == 1 and isinstance(args[0], (Iterable, np.void)) else args
    if getattr(point, "ndim", 1) > 1:
        raise InputError(f"a point must be one row of 0 and 1, not a table of shape {point.shape}")
    if (given := labels(point)) is not None:
        point = by_labels(point, given, names, "the point")
    return checked_point(point, len(names))


def point_matrix(points: Any, what: str, names: Names | None = None) -> np.ndarray:
    """Points as a matrix. With ``names`` it has a column for each, and labelled points are read by their labels.

    Without names and without points it has no columns, unless it came as a matrix.
    """
    is_array = hasattr(points := unmasked(points), "__array__")
    if not (is_array or isinstance(points, Iterable)) or isinstance(points, str) or getattr(points, "ndim", 1) == 0:
        raise InputError(f"{what} must be a list of points, not {brief(points)}")
    if is_array:
        matrix = _columns(points, names, what)
        if matrix.ndim == 2 and matrix.dtype.kind in "biuf" and ((matrix == 0) | (matrix == 1)).all():
            if names is not None and matrix.shape[1] != len(names) and len(matrix):
                raise InputError(f"{what} have {matrix.shape[1]} entries for {len(names)} variables")
            return matrix.astype(np.uint8).reshape(len(matrix), matrix.shape[1] if names is None else len(names))
        points = matrix.tolist()
    rows = [checked_point(point) if names is None else called_point([point], names) for point in points]
    for row in rows:
        if len(row) != len(rows[0]):
            raise InputError(f"{what} mixes widths: {brief(rows[0])} and {brief(row)}; all points need the same")
    width = len(names) if names is not None else len(rows[0]) if rows else 0
    return np.frombuffer(b"".join(map(bytes, rows)), np.uint8).reshape(len(rows), width)


def _columns(table: Any, names: Names | None, what: str) -> np.ndarray:
    """An array of a table. If that has labels, its columns are those of these variables, in their order."""
    matrix = np.asarray(table)
    if matrix.dtype.names:
        matrix = np.column_stack([matrix[field] for field in matrix.dtype.names])
    if names is None or matrix.ndim != 2 or (given := labels(table)) is None:
        return matrix
    return matrix[:, label_places(given, names, what)]


def named_matrices(lists: Mapping[str, Points], variables: Variables) -> tuple[Names, list[np.ndarray]]:
    """The variables of some arguments that list points, and each as a matrix. By default their labels name them."""
    lists = dict(lists)
    labelled: list[object] = []  # a table bears its labels itself, and any other collection has them on each point
    for what, points in lists.items():
        if isinstance(points, Iterable) and not isinstance(points, str) and not hasattr(points, "__array__"):
            lists[what] = list(points)
            labelled += lists[what]
        else:
            labelled.append(points)
    if variables is None:
        variables = tuple(dict.fromkeys(name for part in labelled for name in labels(part) or ())) or None
    if variables is not None:
        names = checked_names(variables)
        return names, [point_matrix(points, what, names) for what, points in lists.items()]
    matrices = [point_matrix(points, what) for what, points in lists.items()]
    widths = sorted({matrix.shape[1] for matrix in matrices if any(matrix.shape)}) or [0]
    if len(widths) > 1:
        raise InputError(f"{' and '.join(lists)} have {widths[0]} and {widths[1]} entries; all need the same")
    return default_names(widths[0]), [matrix.reshape(len(matrix), widths[0]) for matrix in matrices]


def rows_and_cubes(minterms: Any, names: Names, what: str) -> tuple[list[int], list[Product]]:
    """The numbers of the single rows in a list of minterms, and the cubes that leave some variable free."""
    if isinstance(minterms, str):
        minterms = minterms.replace(",", " ").split()
    elif hasattr(minterms, "columns"):
        minterms = _columns(minterms, names, what).tolist()
    elif isinstance(minterms, Mapping) or _is_labelled_point(minterms, names):
        minterms = [minterms]
    if not isinstance(minterms, Iterable):
        raise InputError(f"{what} must be a list of row numbers or points, not {brief(minterms)}")
    n, rows, cubes = len(names), [], []
    for term in minterms:
        if isinstance(term, (bool, np.bool_)):
            raise InputError(f"{what} lists {term}, which is no row number; from_table reads a truth vector")
        if hasattr(term, "__index__") and not hasattr(term, "__len__"):
            rows.append(int(term))
        elif len(cube := _cube(term, names)) == n:
            rows.append(tables.row_of(value for _, value in cube))
        else:
            cubes.append(cube)
    for row in (min(rows), max(rows)) if rows else ():
        if row < 0 or row >> n:
            raise InputError(f"{what} lists row {brief(row)}, but {n} inputs have the rows 0 to 2**{n} - 1")
    if n > 1 and len(rows) == 1 << n and max(rows) <= 1:
        raise InputError(f"{what} repeats the rows 0 and 1 as a truth vector would; use from_table, or list each once")
    return rows, cubes


def _is_labelled_point(value: Any, names: Names) -> bool:
    """Whether a value is a Series or a named tuple whose labels are among these variables."""
    found = value.index if hasattr(value, "iloc") else getattr(value, "_fields", ())
    return len(found) > 0 and set(map(str, found)) <= set(names)


def minterm_rows(minterms: Minterms, n: int | Names, what: str = "minterms") -> list[int]:
    """Row numbers, from row numbers or points over these variables, or over so many."""
    rows, cubes = rows_and_cubes(minterms, default_names(n) if isinstance(n, int) else n, what)
    if cubes:
        raise InputError(f"each point in {what} must give a value to every variable")
    return rows


def _cube(term: Any, names: Names) -> Product:
    """The position and the value of each variable that a point with dashes, or a mapping, fixes."""
    if (given := labels(term)) is None:
        if not is_ordered(term) or len(term := list(term)) != len(names):
            raise InputError(f"the point {brief(term)} must have {len(names)} entries, one for each variable")
        entries: Iterable[tuple[int, Any]] = enumerate(term)
    else:
        entries = sorted(zip((position(names, label) for label in given), _entries(term)))
    return tuple((i, bit(value, "each entry of a point")) for i, value in entries if value not in ("-", "x", "X", None))
