"""``Print``, ``Display`` and GAP source. They take the library's values as well as Thelma's objects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from thelma_sym.core.coercion import as_function
from thelma_sym.core.partial import PartialFunction
from thelma_sym.fields.logarithms import field
from thelma_sym.fields.number import FieldNumber
from thelma_sym.gap.fields import FFE
from thelma_sym.gap.functions import boolean
from thelma_sym.gap.objects import GapObject, LogicFunction, as_gap
from thelma_sym.gap.polynomials import is_polynomial, polynomial_text
from thelma_sym.gap.text import Vector, aligned, dotted, list_text, view


def Print(*values: Any) -> None:
    """Write the values as GAP does, with nothing between them and no newline after them.

    >>> Print([1, [True, "a"]], " and ", [], "\\n")
    [ 1, [ true, "a" ] ] and [  ]
    """
    print("".join(value if isinstance(value, str) else _printed(value) for value in values), end="")


def Display(value: Any) -> None:
    """Write a value at length: a function as its table, an element with its function, a kernel as a matrix.

    >>> from thelma_sym.gap import KernelOfBooleanFunction
    >>> Display(KernelOfBooleanFunction("0110")[0])
     . 1
     1 .
    """
    value = as_gap(value)
    if isinstance(value, GapObject):
        print(value.display())
    elif not _is_matrix(value):
        Print(value, "\n")
    elif all(isinstance(row, Vector) for row in value):
        print(dotted(value, 2))
    else:
        orders = {entry.order if isinstance(entry, FieldNumber) else 0 for row in value for entry in row}
        prime = orders.pop()
        is_dotted = prime and not orders and field(prime).degree == 1
        print(dotted((map(int, row) for row in value), prime) if is_dotted else aligned(value))


def to_gap(value: Any) -> str:
    """GAP source that rebuilds a function, an element or a network.

    A partial function gives its string, and the result of ``synthesize`` its network.

    >>> to_gap("a & ~b")
    'LogicFunction(2, 2, [ 0, 0, 1, 0 ])'
    """
    value = as_gap(getattr(value, "network", value))
    if isinstance(value, GapObject):
        return value.source()
    if not is_polynomial(value) and isinstance(value := as_function(value), PartialFunction):
        return view(value.table)
    return LogicFunction.wrapping(boolean(value)).source()


def _printed(value: Any) -> str:
    value = as_gap(value)
    if isinstance(value, GapObject):
        return str(value)
    if isinstance(value, FieldNumber):
        return repr(FFE(value.order, value.exponent))
    if _is_list(value) and not isinstance(value, Vector):
        return list_text(map(_printed, value))
    return polynomial_text(value) if is_polynomial(value) and value.free_symbols else view(value)


def _is_list(value: Any) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str)


def _is_matrix(value: Any) -> bool:
    if not _is_list(value) or not value:
        return False
    return all(_is_list(row) and len(row) == len(value[0]) > 0 and not _is_list(row[0]) for row in value)
