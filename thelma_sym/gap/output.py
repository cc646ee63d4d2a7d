"""``Print``, ``Display`` and GAP source. They take the library's values as well as Thelma's objects."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Rational
from typing import Any

from thelma_sym.core import PartialFunction, as_function
from thelma_sym.fields import FieldNumber
from thelma_sym.fields.logarithms import field
from thelma_sym.fields.number import log_in
from thelma_sym.gap import state
from thelma_sym.gap.fields import FFE
from thelma_sym.gap.functions import boolean
from thelma_sym.gap.objects import GapObject, LogicFunction, as_gap
from thelma_sym.gap.polynomials import from_sympy, is_polynomial
from thelma_sym.gap.values import Vector, is_string, list_text, view


def Print(*values: object) -> None:
    """Write the values as GAP does, with nothing between them and no newline after them.

    >>> Print([1, [True, "a"]], " and ", [], "\\n")
    [ 1, [ true, "a" ] ] and [  ]
    """
    print("".join(map(print_text, values)), end="", file=state.current.get().output)


def Display(value: object) -> None:
    """Write a value at length: a function as its table, an element with its function, a kernel as a matrix."""
    Print(display_text(value), "\n")


def to_gap(value: object) -> str:
    """GAP source that rebuilds a function, an element or a network.

    A partial function gives its string, and the result of ``synthesize`` its network.

    >>> to_gap("a & ~b")
    'LogicFunction(2, 2, [ 0, 0, 1, 0 ])'
    """
    given = as_gap(getattr(value, "network", value))
    if isinstance(given, GapObject):
        return given.source()
    if not is_polynomial(given) and isinstance(given := as_function(given), PartialFunction):
        return view(given.table)
    return LogicFunction.wrapping(boolean(given)).source()


def print_text(value: Any) -> str:
    """What ``Print`` writes for one value."""
    return "".join(value) if type(value) is str or is_string(value) else view(value, _printed)


def _printed(value: Any) -> str | None:
    if isinstance(value := as_gap(value), GapObject):
        return str(value)
    if isinstance(value, FieldNumber):
        return repr(FFE(value.order, value.exponent))
    return repr(from_sympy(value)) if is_polynomial(value) and getattr(value, "free_symbols", None) else None


def display_text(value: Any) -> str:
    """What ``Display`` writes. A matrix has a line for each row, and over a finite field a dot for each zero."""
    if isinstance(value := as_gap(value), GapObject):
        return value.display()
    if not isinstance(value, Sequence) or not value or not all(isinstance(row, (list, tuple)) and row for row in value):
        return print_text(value)
    rows = [row.over_gf2() if isinstance(row, Vector) else row for row in value]
    entries = [entry for row in rows for entry in row]
    if all(isinstance(entry, Rational) and not isinstance(entry, bool) for entry in entries):
        width = max(len(view(entry)) for entry in entries) + 1
        return "[ " + ",\n  ".join(list_text(view(entry).rjust(width) for entry in row) for row in rows) + " ]"
    if not all(isinstance(entry, FieldNumber) for entry in entries):
        return print_text(value)
    within, numbers = field(max(entry.order for entry in entries)), set(entries)
    if within.degree == 1:
        heading, width, texts = [], len(str(within.order)), {x: str(int(x) or ".") for x in numbers}
    else:
        heading, width = [f"z = Z({within.order})"], len(f"z^{within.units}")
        texts = {x: {0: "1", within.zero: "."}.get(log := log_in(within, x), f"z^{log}") for x in numbers}
    return "\n".join([*heading, *("".join(texts[entry].rjust(width + 1) for entry in row) for row in rows)])
