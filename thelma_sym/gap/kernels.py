"""Kernels as Thelma has them, which are lists of vectors over GF(2), and its three conditions on them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from thelma_sym import tolerance
from thelma_sym._backend.points import to_tuples
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.inputs import Points, point_matrix
from thelma_sym.core.values import Wrapper
from thelma_sym.gap.fields import digits
from thelma_sym.gap.functions import boolean
from thelma_sym.gap.values import List, Vector, list_text
from thelma_sym.tolerance import Kernel, kernel_of

#: The reduced kernels of more points are made one at a time.
_LISTED = 256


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
