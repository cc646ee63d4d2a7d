"""What a public function accepts where it asks for a function."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, TypeAlias, Union

import numpy as np

from thelma_sym.core import names as naming
from thelma_sym.core.function import BooleanFunction, from_symbolic
from thelma_sym.core.inputs import native, unwrapped
from thelma_sym.core.partial import PartialFunction
from thelma_sym.core.symbolic import is_symbolic
from thelma_sym.core.truth_vectors import is_truth_vector, truth_vector
from thelma_sym.core.values import Wrapper
from thelma_sym.errors import InputError, brief

if TYPE_CHECKING:
    from flint import nmod_mpoly
    from sympy import Basic

#: A total or a partial function.
Function: TypeAlias = BooleanFunction | PartialFunction


class Computing(Protocol):
    """An element, a network or another value that stands for a function."""

    @property
    def function(self) -> Function: ...


#: A function, an element, a network, sympy logic, a polynomial, a truth vector, the text of one, or True or False.
FunctionLike: TypeAlias = Union[
    Function, Computing, Wrapper, str, bool, Sequence[int | str | None], np.ndarray, "Basic", "nmod_mpoly"
]


def as_function(f: FunctionLike) -> Function:
    """The total or partial function that ``f`` stands for.

    Text is a truth vector or an expression. If it has two ordinary readings that differ, it is refused with both.

    >>> as_function("01x1")
    PartialFunction.from_table('01x1')
    >>> as_function("P' Q + P Q'") == as_function("P ^ Q")
    True
    """
    if isinstance(f, (BooleanFunction, PartialFunction)):
        return f
    f = unwrapped(native(f))
    if isinstance(function := getattr(f, "function", f), (BooleanFunction, PartialFunction)):
        return function
    if isinstance(f, (bool, np.bool_)):
        return BooleanFunction.constant(int(f))
    if is_truth_vector(f) if isinstance(f, str) else isinstance(f, (Sequence, np.ndarray)):
        n, true, undefined = truth_vector(f, partial=True)
        return PartialFunction.from_table(f) if undefined else BooleanFunction.of(naming.default_names(n), true)
    if isinstance(f, str) or is_symbolic(f):
        return from_symbolic(f)
    if hasattr(type(f), "functions"):
        raise InputError("a circuit has a function for each output; take one from its .functions")
    if callable(f):
        raise InputError(f"{brief(f)} is Python code; BooleanFunction.from_callable makes a function of it")
    raise InputError(f"expected a function, an element, an expression or a truth vector, not {brief(f)}")


def total_if_possible(f: FunctionLike) -> Function:
    """The function that ``f`` stands for. A partial function that is defined everywhere becomes a total one."""
    function = as_function(f)
    return function.completed(0) if function.is_total else function


def as_total(f: FunctionLike) -> BooleanFunction:
    """The total function that ``f`` stands for."""
    if not isinstance(function := total_if_possible(f), BooleanFunction):
        raise InputError("this needs a total function, and f has undefined rows; f.completed(0) makes them false")
    return function


def as_partial(f: FunctionLike) -> PartialFunction:
    """The function that ``f`` stands for. A total function becomes a partial one that is defined everywhere."""
    function = as_function(f)
    return function if isinstance(function, PartialFunction) else PartialFunction.of_sides(*function.sides)


def in_order_of(f: Function, names: naming.Names) -> Function:
    """``f`` with its variables in the order of those of a proof, which must match them."""
    if f.names == names:
        return f
    return f.over([f.names[i] for i in naming.places(names, f.names)])
