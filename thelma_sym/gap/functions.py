"""Thelma's operations on Boolean functions. Variables are numbered from 1."""

from __future__ import annotations

from typing import Any

from thelma_sym import analysis
from thelma_sym._backend.numbers import natural
from thelma_sym.core.coercion import as_total
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.inputs import bit, native
from thelma_sym.errors import InputError
from thelma_sym.fields.many_valued import ManyValuedFunction
from thelma_sym.gap.fields import digits
from thelma_sym.gap.objects import LogicFunction, as_gap, numbered
from thelma_sym.gap.polynomials import is_polynomial, polynomial_function
from thelma_sym.gap.text import List


def boolean(f: Any, n: int | None = None) -> BooleanFunction:
    """The function of a LogicFunction, a string of 0 and 1, a polynomial, or anything that the library takes.

    A polynomial has n inputs, and by default those that occur in it.
    """
    f = native(f)
    if isinstance(f, BooleanFunction):
        return numbered(f)
    if is_polynomial(f):
        return polynomial_function(f, n)
    return numbered(f.to_boolean() if isinstance(f, ManyValuedFunction) else as_total(digits(f)))


def IsLogicFunction(value: Any) -> bool:
    """Whether the value is a function, of Thelma or of the library.

    >>> IsLogicFunction(LogicFunction(1, 2, [0, 1])), IsLogicFunction("01")
    (True, False)
    """
    return isinstance(as_gap(value), LogicFunction)


def PolynomialToBooleanFunction(polynomial: Any, n: int) -> LogicFunction:
    """The function of n variables that a polynomial over GF(2) computes.

    If all its indeterminates are among the first n created, each keeps its place. Otherwise they come first, in order.

    >>> print(PolynomialToBooleanFunction("p + q", 2))
    [2, 2,[ 0, 1, 1, 0 ]]
    """
    return LogicFunction.wrapping(polynomial_function(polynomial, natural(n, "n")))


def IsUnateInVariable(f: Any, i: int) -> bool:
    """Whether raising variable i can only raise f, or only lower it.

    >>> IsUnateInVariable("00000110", 1), IsUnateInVariable("00000110", 2)
    (True, False)
    """
    return analysis.is_unate(*_with_variable(f, i))


def IsUnateBooleanFunction(f: Any) -> bool:
    """Whether f is unate in each variable.

    >>> IsUnateBooleanFunction("0111")
    True
    """
    return analysis.is_unate(boolean(f))


def InfluenceOfVariable(f: Any, i: int) -> int:
    """The number of edges of the cube along variable i on which f changes.

    >>> InfluenceOfVariable("00000110", 2)
    2
    """
    return analysis.influence(*_with_variable(f, i))


def SelfDualExtensionOfBooleanFunction(f: Any) -> LogicFunction:
    """The function with a new last variable that gives f at 0, and the dual of f at 1.

    >>> print(SelfDualExtensionOfBooleanFunction("0001"))
    [3, 2,[ 0, 0, 0, 1, 0, 1, 1, 1 ]]
    """
    return LogicFunction.wrapping(analysis.self_dual_extension(boolean(f)))


def SplitBooleanFunction(f: Any, i: int, by_or: bool) -> List:
    """f kept where variable i is 0, and f kept where it is 1. The other half is 0 if ``by_or``, and else 1.

    >>> print(*SplitBooleanFunction("0110", 1, True))
    [2, 2,[ 0, 1, 0, 0 ]] [2, 2,[ 0, 0, 1, 0 ]]
    """
    halves = analysis.shannon_split(*_with_variable(f, i), "or" if bit(by_or, "by_or") else "and")
    return List(map(LogicFunction.wrapping, halves))


def CharacteristicVectorOfFunction(f: Any) -> List:
    """The n + 1 Chow parameters, as absolute values in descending order.

    >>> CharacteristicVectorOfFunction("0001")
    [ 2, 2, 2 ]
    """
    return List(analysis.characteristic_vector(boolean(f)))


def IsCharacteristicVectorOfSTE(vector: Any) -> bool:
    """Whether a characteristic vector is that of a threshold function.

    >>> IsCharacteristicVectorOfSTE([2, 2, 2]), IsCharacteristicVectorOfSTE([0, 0, 0])
    (True, False)
    """
    from thelma_sym.census import is_characteristic_vector

    return bool(is_characteristic_vector(vector))


def _with_variable(f: Any, i: int) -> tuple[BooleanFunction, str]:
    f = boolean(f)
    if natural(i, "the number of a variable", 1) > f.arity:
        raise InputError(f"there is no variable {i}: they are numbered from 1 to {f.arity}")
    return f, f.names[i - 1]
