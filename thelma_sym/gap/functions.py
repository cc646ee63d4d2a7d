"""What Thelma reads off a function: its unateness, influences and Chow parameters. Variables count from 1."""

from __future__ import annotations

from collections.abc import Iterable

from thelma_sym import analysis
from thelma_sym._backend.numbers import natural
from thelma_sym.core import BooleanFunction
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.inputs import bit, native
from thelma_sym.errors import InputError
from thelma_sym.fields import ManyValuedFunction
from thelma_sym.gap.fields import digits
from thelma_sym.gap.objects import LogicFunction, numbered
from thelma_sym.gap.polynomials import is_polynomial, polynomial_function
from thelma_sym.gap.values import List


def boolean(f: FunctionLike, n: int | None = None) -> BooleanFunction:
    """The function of a LogicFunction, a string of 0 and 1, a polynomial, or anything that the library takes.

    A polynomial has n inputs, and by default those that occur in it. In text too, ``+`` is addition modulo 2.
    """
    if is_polynomial(f):
        return polynomial_function(f, n)
    f = native(f)
    return numbered(f.to_boolean() if isinstance(f, ManyValuedFunction) else as_total(digits(f)))


def PolynomialToBooleanFunction(polynomial: FunctionLike, n: int) -> LogicFunction:
    """The function of n variables that a polynomial over GF(2) computes.

    If all its indeterminates are among the first n created, each keeps its place. Otherwise they come first, in order.

    >>> print(PolynomialToBooleanFunction("p + q", 2))
    [2, 2,[ 0, 1, 1, 0 ]]
    """
    return LogicFunction.wrapping(polynomial_function(polynomial, natural(n, "the number of variables", 1)))


def IsUnateInVariable(f: FunctionLike, i: int) -> bool:
    """Whether raising variable i can only raise f, or only lower it."""
    return analysis.is_unate(*_with_variable(f, i))


def IsUnateBooleanFunction(f: FunctionLike) -> bool:
    """Whether f is unate in each variable."""
    return analysis.is_unate(boolean(f))


def InfluenceOfVariable(f: FunctionLike, i: int) -> int:
    """The number of edges of the cube along variable i on which f changes."""
    return analysis.influence(*_with_variable(f, i))


def SelfDualExtensionOfBooleanFunction(f: FunctionLike) -> LogicFunction:
    """The function with a new last variable that gives f at 0, and the dual of f at 1."""
    return LogicFunction.wrapping(analysis.self_dual_extension(boolean(f)))


def SplitBooleanFunction(f: FunctionLike, i: int, by_or: bool) -> List:
    """f kept where variable i is 0, and f kept where it is 1. The other half is 0 if ``by_or``, and else 1."""
    halves = analysis.shannon_split(*_with_variable(f, i), "or" if bit(by_or, "by_or") else "and")
    return List(map(LogicFunction.wrapping, halves))


def CharacteristicVectorOfFunction(f: FunctionLike) -> List:
    """The n + 1 Chow parameters, as absolute values in descending order."""
    return List(analysis.characteristic_vector(boolean(f)))


def IsCharacteristicVectorOfSTE(vector: Iterable[int]) -> bool:
    """Whether a vector is the characteristic vector of a threshold function, and so also in descending order."""
    from thelma_sym.census import is_characteristic_vector

    entries = list(vector) if isinstance(vector, Iterable) else vector
    return bool(is_characteristic_vector(entries)) and entries == sorted(map(abs, entries), reverse=True)


def _with_variable(f: FunctionLike, i: int) -> tuple[BooleanFunction, str]:
    f = boolean(f)
    if natural(i, "the number of a variable", 1) > f.arity:
        raise InputError(f"there is no variable {i}: they are numbered from 1 to {f.arity}")
    return f, f.names[i - 1]
