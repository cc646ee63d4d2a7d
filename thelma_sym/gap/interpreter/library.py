"""Every name that a script finds defined: Thelma's functions, and GAP's on numbers, fields, text and chance."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NoReturn

from thelma_sym import gap
from thelma_sym._backend.numbers import exact, natural
from thelma_sym.errors import InputError
from thelma_sym.fields.logarithms import field
from thelma_sym.gap import state
from thelma_sym.gap.fields import FFE, GF
from thelma_sym.gap.interpreter.lists import LIST_FUNCTIONS, operands, size_of
from thelma_sym.gap.interpreter.operators import checked_list, entries, equal, power, require_entries, string, truth
from thelma_sym.gap.kernels import ReducedKernels
from thelma_sym.gap.objects import numbered_element
from thelma_sym.gap.output import print_text
from thelma_sym.gap.polynomials import Polynomial, indeterminate
from thelma_sym.gap.values import Char, Fail, Vector, add, fail, integer, is_string, multiply, require_bits, shown, view


@dataclass(frozen=True, repr=False)
class Builtin:
    """A function of GAP or of Thelma. Arguments that it cannot work with give an error that names it."""

    name: str
    function: Callable[..., Any]

    def __call__(self, *arguments: Any) -> Any:
        try:
            return self.function(*arguments)
        except InputError:
            raise
        except (TypeError, ValueError, AttributeError, LookupError, ArithmeticError):
            raise InputError(f"{self.name} does not take the arguments ({', '.join(map(shown, arguments))})") from None

    def __repr__(self) -> str:
        return f'<Operation "{self.name}">'


def _for_script(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function of the Python layer, which has str for a string and 0 and 1 in the points of a kernel."""
    return lambda *arguments: _converted(function(*("".join(x) if is_string(x) else x for x in arguments)))


def _converted(value: Any) -> Any:
    if isinstance(value, ReducedKernels):
        require_entries(len(value) ** 2 * len(value[0][0]))
        value = list(value)
    if isinstance(value, Vector):
        return value.over_gf2()
    if isinstance(value, list):
        value[:] = map(_converted, value)
    return value


class _Ring:
    """A ring of polynomials, with so many indeterminates or with these names."""

    def __init__(self, domain: GF, names: Any) -> None:
        require_entries(len(names) if isinstance(names, list) else integer(names))
        keys = map(print_text, names) if isinstance(names, list) else range(1, names + 1)
        self.indeterminates = [indeterminate(domain, key) for key in keys]

    def __repr__(self) -> str:
        return f"GF(2)[{','.join(map(repr, self.indeterminates))}]"


def _structure(element: Any) -> list[Any]:
    *weights, threshold = numbered_element(element, "element").exact
    return [weights, threshold]


def _load_package(name: Any, *_: Any) -> bool:
    if print_text(name).lower() != "thelma":
        raise InputError(f"the package {shown(name)} is not supported; only Thelma is")
    return True


def _error(*parts: Any) -> NoReturn:
    raise InputError("".join(map(print_text, parts)).strip())


def _random(*arguments: Any) -> Any:
    """A member of a list or a field, or an integer between two. The stream may be given first."""
    stream = state.current.get().stream
    source, *high = arguments[1:] if arguments and arguments[0] is stream else arguments
    if high:
        return stream.draw(source, *high)
    if isinstance(source, GF):
        if field(order := len(source)).degree == 1:
            return FFE(order, 0) * stream.draw(1, order)
        return FFE(order, None if (log := stream.draw(0, order - 1)) == 0 else log)
    return source[stream.draw(1, size_of(source)) - 1]


def _shuffle(items: Any) -> list[Any]:
    for i in range(len(checked_list(items)) - 1):
        j = state.current.get().stream.draw(i, len(items) - 1)
        items[i], items[j] = items[j], items[i]
    return items


def _rational(value: Any) -> int | Fraction:
    return value if isinstance(value, Fraction) else integer(value)


def _int(value: Any) -> int | Fail:
    if is_string(value):
        return int(exact(text)) if re.fullmatch("-?[0-9]+", text := "".join(value) or "0") else fail
    return int(value if isinstance(value, FFE) else _rational(value))


def _falling(n: int, k: int) -> int:
    """n (n - 1) ... (n - k + 1)."""
    require_bits(natural(k, "the argument") * integer(n).bit_length())
    return math.perm(n, k) if n >= 0 else (-1) ** k * math.perm(k - n - 1, k)


def _binomial(n: int, k: int) -> int:
    k = min(integer(k), n - k) if integer(n) >= 0 else k
    return 0 if k < 0 else _falling(n, k) // _falling(k, k)


def _digits(number: int, base: int) -> list[int]:
    """The digits of a number, the lowest first."""
    number, base, digits = natural(number, "the number"), natural(base, "the base", 2), []
    while number:
        number, digit = divmod(number, base)
        digits.append(digit)
    return digits


def _is_prime(number: int) -> bool:
    from flint import fmpz

    return bool(fmpz(abs(integer(number))).is_probable_prime())


def _constant(value: Any, constant: int) -> Any:
    """The 0 or the 1 that goes with a value, or with the elements of a field."""
    value = FFE(len(value)) if isinstance(value, GF) else value
    return power(value, 0) if constant else multiply(0, value)


def _value(polynomial: Polynomial, *given: Any) -> Any:
    """``Value``, with a list of indeterminates and one of their values, or with the value of the only indeterminate."""
    if len(given) == 1:
        replacements = dict(zip(polynomial.names() or [""], given, strict=True))
    else:
        variables, values = map(entries, given)
        replacements = dict(zip(map(repr, variables), values, strict=True))
    total: Any = FFE(2, None)
    for term in polynomial.terms:
        factors = [replacements.get(name, Polynomial(frozenset([((number, name),)]))) for number, name in term]
        total = add(total, math.prod(factors, start=FFE(2, 0)))
    return total


def _replaced(text: str, old: str, new: str) -> list[Any]:
    require_entries(text.count(old) * len(new))
    return string(text.replace(old, new))


def _string(value: Any, width: int = 0) -> list[Any]:
    require_entries(abs(integer(width)))
    return string(print_text(value).rjust(width).ljust(-width))


def _split(text: str, separators: str) -> list[Any]:
    parts = re.split(f"[{re.escape(separators)}]", text)
    return list(map(string, parts if parts[-1] else parts[:-1]))


def _assert(level: int, condition: bool) -> None:
    if integer(level) <= 0 and not truth(condition):
        raise InputError("an assertion failed")


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **LIST_FUNCTIONS,
    "StructureOfThresholdElement": _structure,
    **dict.fromkeys(("Indeterminate", "X"), _for_script(indeterminate)),
    "PolynomialRing": _for_script(_Ring),
    "IndeterminatesOfPolynomialRing": lambda ring: list(ring.indeterminates),
    "Value": _value,
    "Degree": lambda polynomial: max(map(len, polynomial.terms)),
    "LoadPackage": _load_package,
    **dict.fromkeys(("START_TEST", "STOP_TEST", "SizeScreen", "SetPrintFormattingStatus"), lambda *_: None),
    "Error": _error,
    "Assert": _assert,
    "CallFuncList": lambda function, arguments: function(*entries(arguments)),
    "IdFunc": lambda value: value,
    "Runtime": lambda: round(1000 * time.process_time()),
    **dict.fromkeys(("View", "ViewObj"), lambda *values: gap.Print(*map(view, values))),
    **dict.fromkeys(("String", "PrintString"), _string),
    "ReplacedString": lambda text, old, new: _replaced(*map("".join, (text, old, new))),
    "JoinStringsWithSeparator": lambda parts, glue=",": string(print_text(glue).join(map(print_text, entries(parts)))),
    "SplitString": lambda text, separators: _split(*map("".join, (text, separators))),
    "IntChar": ord,
    "CharInt": lambda code: Char(chr(code)),
    **dict.fromkeys(("Random", "RandomList"), _random),
    "Shuffle": _shuffle,
    "Reset": lambda stream, *seed: stream.reset(*seed or [1]),
    **dict.fromkeys(("AbsInt", "AbsoluteValue"), lambda x: abs(_rational(x))),
    "SignInt": lambda x: (_rational(x) > 0) - (x < 0),
    "Int": _int,
    "NumeratorRat": lambda x: _rational(x).numerator,
    "DenominatorRat": lambda x: _rational(x).denominator,
    "QuoInt": lambda a, b: int(Fraction(integer(a), integer(b))),
    "RemInt": lambda a, b: a - b * int(Fraction(integer(a), integer(b))),
    **dict.fromkeys(("Gcd", "GcdInt"), lambda *given: math.gcd(*map(integer, operands(given)))),
    **dict.fromkeys(("Lcm", "LcmInt"), lambda *given: math.lcm(*map(integer, operands(given)))),
    "Factorial": lambda n: _falling(n, n),
    "Binomial": _binomial,
    **dict.fromkeys(("LogInt", "Log"), lambda n, base: len(_digits(natural(n, "the number", 1), base)) - 1),
    "RootInt": lambda n: math.isqrt(integer(n)),
    "CoefficientsQadic": _digits,
    "IsEvenInt": lambda n: integer(n) % 2 == 0,
    "IsOddInt": lambda n: integer(n) % 2 == 1,
    **dict.fromkeys(("IsPrime", "IsPrimeInt"), _is_prime),
    "IntFFE": lambda x: FFE.__int__(x),
    "IntVecFFE": lambda vector: [FFE.__int__(x) for x in entries(vector)],
    "LogFFE": lambda x, root: next((k for k in range(root.order) if root**k == x), fail),
    "Order": lambda x: (x.order - 1) // math.gcd(x.order - 1, x.exponent),
    "WeightVecFFE": lambda vector: sum(map(FFE.__bool__, entries(vector))),
    "Characteristic": lambda domain: field(domain.to_library()).prime,
    "PrimitiveRoot": lambda domain: FFE(domain.to_library()),
    "One": lambda value: _constant(value, 1),
    "Zero": lambda value: _constant(value, 0),
    "IsOne": lambda value: equal(value, _constant(value, 1)),
    "IsZero": lambda value: equal(value, _constant(value, 0)),
    "IsInt": lambda value: type(value) is int,
    "IsPosInt": lambda value: type(value) is int and value > 0,
    "IsRat": lambda value: type(value) in (int, Fraction),
    "IsBool": lambda value: isinstance(value, (bool, Fail)),
    "IsFFE": lambda value: isinstance(value, FFE),
    "IsPolynomial": lambda value: isinstance(value, Polynomial),
    "IsList": lambda value: isinstance(value, list),
    "IsString": lambda value: is_string(value) or equal(value, []),
    "IsFunction": callable,
}
#: What the Python layer exports besides the names of GAP and Thelma.
_PYTHON_ONLY = ("Session", "Difference")


def predefined(stream: state.RandomStream) -> dict[str, Any]:
    """The global variables of a fresh session."""
    shared = {
        name: _for_script(getattr(gap, name)) for name in gap.__all__ if name[0].isupper() and name not in _PYTHON_ONLY
    }
    functions = {name: Builtin(name, function) for name, function in (shared | _FUNCTIONS).items()}
    return functions | {"fail": fail, "infinity": math.inf, "GlobalMersenneTwister": stream}
