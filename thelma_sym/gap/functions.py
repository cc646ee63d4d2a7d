"""What Thelma reads off a function: its unateness, its Chow parameters, its kernel. Variables count from 1."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from thelma_sym import analysis, tolerance
from thelma_sym._backend.numbers import natural
from thelma_sym._backend.points import to_tuples
from thelma_sym.core import BooleanFunction
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.inputs import Points, bit, native, point_matrix
from thelma_sym.core.values import Wrapper
from thelma_sym.errors import InputError
from thelma_sym.fields import ManyValuedFunction
from thelma_sym.gap.fields import digits
from thelma_sym.gap.objects import LogicFunction, numbered
from thelma_sym.gap.polynomials import is_polynomial, polynomial_function
from thelma_sym.gap.values import List, Vector, list_text
from thelma_sym.tolerance import Kernel, kernel_of

#: The reduced kernels of more points are made one at a time.
_LISTED = 256


def boolean(f: Any, n: int | None = None) -> BooleanFunction:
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


class KernelPoints(List):
    """The points of a kernel. They know their width even if there are none."""

    def __init__(self, points: Iterable[Iterable[int]], width: int) -> None:
        super().__init__(map(Vector, points))
        self.width = width


class KernelAndValue(List, Wrapper):
    """``[points, value]``."""

    def to_library(self) -> Kernel:
        """The library's own kernel."""
        return Kernel(to_tuples(matrix_of(self[0], "the kernel")), self[1])


class ReducedKernels(Sequence[List]):
    """A list of the reduced kernels that makes each when it is asked for, since all would be quadratic."""

    def __init__(self, matrix: np.ndarray) -> None:
        self._matrix = matrix

    def __len__(self) -> int:
        return len(self._matrix)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return List(self[i] for i in range(len(self))[index])
        return KernelPoints((self._matrix ^ self._matrix[index]).tolist(), self._matrix.shape[1])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(own == theirs for own, theirs in zip(self, other))

    def __repr__(self) -> str:
        return list_text([f"< {len(self)} reduced kernels of {self._matrix.shape[1]} variables >"])


def KernelOfBooleanFunction(f: FunctionLike) -> List:
    """``[points, value]``: the smaller of the true and the false set, and the true set on a tie."""
    f = boolean(f)
    points, value = kernel_of(f)
    return KernelAndValue([KernelPoints(points, f.arity), value])


def ReducedKernelOfBooleanFunction(points: Points) -> Sequence[List]:
    """For each point in order, the list of all points XOR that one."""
    reduced = ReducedKernels(matrix_of(points, "the kernel"))
    return reduced if len(reduced) > _LISTED else reduced[:]


def IsInverseInKernel(f: FunctionLike | Points) -> bool:
    """Whether the kernel holds a point and its complement. Takes a function or a kernel."""
    return tolerance.kernel_has_opposites(_function_or_kernel(f))


def IsKernelContainingPrecedingVectors(f: FunctionLike | Points) -> bool:
    """Whether some reduced kernel is closed downwards. Takes a function or a kernel."""
    return tolerance.kernel_is_closed(_function_or_kernel(f))


def IsRKernelBiggerOfCombSum(f: FunctionLike | Points) -> bool:
    """Whether the kernel has 2**k points or more, where k is the least, over the reduced kernels, of the most ones.

    Takes a function, a kernel or the reduced kernels.
    """
    return tolerance.kernel_is_large_enough(_function_or_kernel(f))


def matrix_of(points: Any, what: str) -> np.ndarray:
    """Points as a matrix. Their entries may be elements of GF(2), and the kernel's value may come with them."""
    if has_value(points):
        points = points[0]
    if isinstance(points, KernelPoints) and not points:
        return np.zeros((0, points.width), np.uint8)
    if isinstance(points, KernelPoints) and set(map(len, points)) == {points.width}:
        with suppress(TypeError, ValueError):  # unless they have been edited, these need no conversion one by one
            points = np.frombuffer(b"".join(map(bytes, points)), np.uint8).reshape(len(points), points.width)
    return point_matrix(list(map(digits, points)) if isinstance(points, (list, tuple)) else points, what)


def has_value(value: Any) -> bool:
    """Whether it is a pair of a kernel and the value on it."""
    is_pair = isinstance(value, (list, tuple)) and len(value) == 2
    return is_pair and is_nested(value[0]) and not isinstance(value[1], Iterable)


def is_nested(value: Any) -> bool:
    """Whether it is a list of lists, as kernels are and truth vectors are not."""
    if isinstance(value, np.ndarray):
        return value.ndim > 1
    return isinstance(value, (list, tuple)) and (not value or isinstance(value[0], (list, tuple)))


def _function_or_kernel(value: Any) -> Any:
    if isinstance(value, Iterator):  # such as the library's reduced kernels, of which one is enough
        first = list(islice(value, 1))
        value = first if first and is_nested(first[0]) else [*first, *value]
    if isinstance(value, ReducedKernels):
        value = value[:1]
    if not is_nested(value):
        return boolean(value)
    # The pair with the value starts with the kernel, and any one reduced kernel has the same reduced kernels as that.
    points = value[0] if len(value) and is_nested(value[0]) else value
    return Kernel(matrix_of(points, "the kernel"), 1)  # type: ignore[arg-type]
