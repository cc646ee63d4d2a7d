"""GAP's operators on the values of a script, and the checks that its functions share.

A script's numbers are int, Fraction and the float infinity, its lists are Python lists with None for a hole, and its
strings are lists of characters. GAP orders them all: numbers, field elements, true, false, fail, characters, lists.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from thelma_sym.errors import InputError, LimitExceeded
from thelma_sym.gap.fields import FFE, GF
from thelma_sym.gap.objects import GapObject
from thelma_sym.gap.polynomials import Polynomial
from thelma_sym.gap.values import Char, Fail, String, add, divide, integer, multiply, require_bits, shown, subtract

#: The entries that one call may make, those of inner lists included. So many take up to about a gigabyte.
MAX_ENTRIES = 1 << 25
#: Python compares nested keys on the machine's own stack, which has room for so many levels.
_MAX_NESTING = 500


def require_entries(count: int) -> None:
    """Refuse a list that is too large."""
    if count > MAX_ENTRIES:
        raise LimitExceeded(f"a list has at most {MAX_ENTRIES:,} entries with those of its inner lists; use a loop")


def string(text: str) -> String:
    """Text as a script has it."""
    return String(map(Char, text))


def checked_list(value: Any) -> list[Any]:
    """A value that has to be a list."""
    if not isinstance(value, list):
        raise InputError(f"expected a list, and found {shown(value)}")
    return value


def entries(value: Any) -> list[Any]:
    """A new list of the members of a list or a field, without the holes."""
    return list(value) if isinstance(value, GF) else [entry for entry in checked_list(value) if entry is not None]


def truth(value: Any) -> bool:
    """A value that has to be true or false."""
    if not isinstance(value, bool):
        raise InputError(f"a condition must be true or false, not {'nothing' if value is None else shown(value)}")
    return value


def rank(value: Any, depth: int = 0) -> tuple[Any, ...]:
    """A key that sorts and compares as the value does in GAP. Its first entry is the place of the value's kind."""
    if type(value) in (int, Fraction, float):
        return 1, value
    if isinstance(value, (bool, Fail)):
        return 3, isinstance(value, Fail), not value
    if isinstance(value, list):
        if depth > _MAX_NESTING:
            raise RecursionError
        return 5, tuple([rank(entry, depth + 1) for entry in value])
    if isinstance(value, (FFE, Char)):
        return 2 if isinstance(value, FFE) else 4, value
    if isinstance(value, Polynomial):
        return 6, tuple(sorted(((len(term), *(-number for number, _ in term)) for term in value.terms), reverse=True))
    if value is None:
        return (0,)
    if callable(value):  # functions print alike, but each equals only itself
        return 7, type(value).__name__, id(value)
    return 7, type(value).__name__, value if isinstance(value, GapObject) else repr(value)


def equal(a: Any, b: Any) -> bool:
    """GAP's ``=``, under which 1, true and Z(2) all differ."""
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and (not a or equal(a[0], b[0])) and rank(a) == rank(b)
    return type(a) is type(b) and a == b


def is_in(value: Any, collection: Any) -> bool:
    """GAP's ``in``."""
    if isinstance(collection, range):
        return type(value) is int and value in collection
    members = collection if isinstance(collection, GF) else checked_list(collection)
    return any(equal(value, member) for member in members)


def power(base: Any, exponent: Any) -> Any:
    """A whole power of a number, a field element, a polynomial or a square matrix."""
    exponent = integer(exponent, "an exponent")
    if isinstance(base, GF):
        raise InputError(f"vector spaces are not supported; use Tuples({base}, {exponent})")
    if exponent < 0:
        return power(divide(1, base), -exponent)
    if isinstance(base, (int, Fraction)) and not isinstance(base, bool):
        require_bits(exponent * (max(abs(base.numerator), base.denominator).bit_length() - 1))
        return multiply(1, base**exponent)
    if isinstance(base, FFE):
        return base**exponent
    result = add(multiply(0, base), 1)
    if isinstance(base, list):  # the identity matrix
        result = [[multiply(x, int(i == j)) for j, x in enumerate(checked_list(row))] for i, row in enumerate(result)]
    for digit in f"{exponent:b}":
        result = multiply(multiply(result, result), base if digit == "1" else 1)
    return result


def remainder(value: Any, modulus: Any) -> Any:
    """GAP's ``mod``. It is never negative, and a denominator is inverted."""
    if isinstance(value, list):
        return [remainder(entry, modulus) for entry in value]
    if not (modulus := abs(integer(modulus, "a modulus"))):
        raise InputError("division by zero")
    if isinstance(value, Fraction):
        return value.numerator * pow(value.denominator, -1, modulus) % modulus
    return integer(value, "the left side of mod") % modulus


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "^": power,
    "mod": remainder,
    "=": equal,
    "<>": lambda a, b: not equal(a, b),
    "<": lambda a, b: rank(a) < rank(b),
    ">": lambda a, b: rank(b) < rank(a),
    "<=": lambda a, b: not rank(b) < rank(a),
    ">=": lambda a, b: not rank(a) < rank(b),
    "in": is_in,
}
