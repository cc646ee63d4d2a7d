"""GAP's plain values, ``fail`` and lists, with GAP's arithmetic and GAP's text. Lines are never wrapped."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import zip_longest
from math import inf, isinf
from numbers import Rational
from typing import Any, SupportsIndex

from thelma_sym._backend.numbers import exact, written
from thelma_sym.core.display import short_text
from thelma_sym.core.values import Wrapper
from thelma_sym.errors import InputError, LimitExceeded
from thelma_sym.gap.fields import FFE, digits

true, false = True, False
#: The longest number that arithmetic may make. Multiplying two of these takes about a second.
MAX_BITS = 1 << 22
_GF2 = FFE(2, None), FFE(2, 0)
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"})


class Fail:
    """GAP's third truth value."""

    def __repr__(self) -> str:
        return "fail"

    def __bool__(self) -> bool:
        return False

    def __reduce__(self) -> str:
        return "fail"


fail = Fail()


def is_string(value: object) -> bool:
    """Whether a value is a string as a script has it."""
    return isinstance(value, list) and all(type(x) is Char for x in value) and (bool(value) or type(value) is String)


def add(a: Any, b: Any) -> Any:
    """The sum. Lists add entry by entry, and what is less deeply nested is added to each entry of the other."""
    if type(a) is type(b) is int:  # this halves the time of a script's typical loop
        return a + b
    (a, a_depth), (b, b_depth) = _with_depth(a), _with_depth(b)
    if a_depth == b_depth == 0:
        return _scalar(operator.add, a, b)
    if a_depth == b_depth:
        return List([y if x is None else x if y is None else add(x, y) for x, y in zip_longest(a, b)])
    return List([add(x, b) for x in a] if a_depth > b_depth else [add(a, y) for y in b])


def subtract(a: Any, b: Any) -> Any:
    return add(a, multiply(-1, b))


def multiply(a: Any, b: Any) -> Any:
    """The product of scalars, vectors and matrices. That of two vectors is the scalar product."""
    if type(a) is type(b) is int and a.bit_length() + b.bit_length() < MAX_BITS:
        return a * b
    (a, a_depth), (b, b_depth) = _with_depth(a), _with_depth(b)
    if a_depth == 0:
        return List([multiply(a, y) for y in b]) if b_depth else _scalar(operator.mul, a, b)
    if b_depth == 0 or a_depth > 1:
        return List([multiply(x, b) for x in a])
    if not a or not b:
        raise InputError("the scalar product with an empty list has no terms")
    return reduce(add, [multiply(x, y) for x, y in zip(a, b)])


def divide(a: Any, b: Any) -> Any:
    """The exact quotient by a scalar."""
    if isinstance(b, (list, Wrapper)):
        raise InputError(f"inverses of matrices and of polynomials are not supported, and {shown(b)} is no scalar")
    if (not b and not isinstance(b, (bool, Fail))) or b in (inf, -inf):
        raise InputError(f"division by {shown(b) if b else 'zero'}")
    return multiply(a, _scalar(operator.truediv, Fraction(1), b))


def _with_depth(value: Any) -> tuple[Any, int]:
    """A value as arithmetic takes it, and how deeply its lists nest."""
    if not isinstance(value, (list, tuple)):
        return value, 0
    return value.over_gf2() if isinstance(value, Vector) else value, 1 + (_with_depth(value[0])[1] if value else 0)


def _scalar(operation: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    try:
        if isinstance(a, (bool, str)) or isinstance(b, (bool, str)):
            raise TypeError
        if (result := operation(a, b)) != result:  # such as infinity - infinity
            raise TypeError
    except TypeError:
        raise InputError(f"there is no such arithmetic with {shown(a)} and {shown(b)}") from None
    if isinstance(result, (int, Fraction)):
        require_bits(max(result.numerator.bit_length(), result.denominator.bit_length()))
        return result.numerator if result.denominator == 1 else result
    return result


class List(list[Any]):
    """A Python list that shows as GAP's do, and is a vector in arithmetic. The empty one is Thelma's "no".

    >>> -1 * List([1, 2]), List([1, 2]) + [1, 1], List([1, 2]) * [3, 4]
    ([ -1, -2 ], [ 2, 3 ], 11)
    """

    def __repr__(self) -> str:
        return view(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        return List(super().__getitem__(index)) if isinstance(index, slice) else super().__getitem__(index)

    __add__ = __radd__ = __iadd__ = add
    __mul__ = __imul__ = multiply
    __sub__, __truediv__ = subtract, divide

    def __rsub__(self, other: Any) -> Any:
        return subtract(other, self)

    def __rmul__(self, other: Any) -> Any:
        return multiply(other, self)

    def __neg__(self) -> Any:
        return multiply(-1, self)


class Vector(List):
    """A point of a kernel. It holds 0 and 1, but compares and computes as a vector over GF(2)."""

    def over_gf2(self) -> List:
        """The list of its entries as elements of the field."""
        return List([_GF2[bit] for bit in self])

    def __eq__(self, other: object) -> bool:
        is_over_gf2 = isinstance(other, list) and all(entry in _GF2 for entry in other)
        return list.__eq__(self, digits(other) if is_over_gf2 else other)

    def __ne__(self, other: object) -> bool:
        return self.__eq__(other) is not True


class Range(List):
    """A list that shows as a range for as long as it has the entries of one."""

    def __init__(self, span: range) -> None:
        super().__init__(span)
        self.span = span


class Char(str):
    """A character. In GAP, a string is a list of them."""


class String(List):
    """A list that is a string even when it is empty."""


def integer(value: Any, what: str = "the argument") -> int:
    """A value that has to be an integer."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{what} must be an integer, not {shown(value)}")
    return operator.index(value)


def require_bits(bits: int) -> None:
    """Refuse a number that is too long."""
    if bits > MAX_BITS:
        raise LimitExceeded(f"a number has at most {MAX_BITS:,} bits, and this one would have more; use smaller ones")


def list_text(items: Iterable[str]) -> str:
    """A list of items that are text already."""
    return f"[ {', '.join(items)} ]"


def view(value: Any, printed: Callable[[Any], str | None] | None = None) -> str:
    """What GAP's prompt shows. ``Print`` differs in the values for which ``printed`` gives a text, and in ranges."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Rational):
        return written(exact(value))
    if type(value) is float and isinf(value):
        return "infinity" if value > 0 else "-infinity"
    if type(value) is Char:
        return "'" + (value if value == '"' else value.translate(_ESCAPES)) + "'"
    if isinstance(value, str) or is_string(value):
        return '"' + "".join(value).translate(_ESCAPES) + '"'
    if isinstance(value, Range) and len(value) > (1 if printed else 2) and value == list(value.span):
        beginning = value[0] if value.span.step == 1 else f"{value[0]}, {value[1]}"
        return f"[ {beginning} .. {value[-1]} ]"
    if isinstance(value, list) or type(value) is tuple or (printed and isinstance(value, Sequence)):
        entries = ",".join("" if entry is None else " " + view(entry, printed) for entry in value)
        return f"[ {entries.removeprefix(' ')} ]"
    return (printed and printed(value)) or repr(value)


def shown(value: Any) -> str:
    """A value as GAP shows it, cut short for a message."""
    return "a hole in a list" if value is None else short_text(view(value), 60)
