"""What a public function accepts where it asks for a function."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend import tables
from thelma_sym.core.function import BooleanFunction, from_symbolic
from thelma_sym.core.inputs import native, unwrapped
from thelma_sym.core.partial import PartialFunction
from thelma_sym.errors import InputError, brief

Function: TypeAlias = BooleanFunction | PartialFunction
#: A function, an element, a network, sympy logic, a polynomial, a truth vector, the text of one, or a GAP layer object.
FunctionLike: TypeAlias = Any


def as_function(f: FunctionLike) -> Function:
    """The total or partial function that ``f`` stands for.

    Text is a truth vector if it has only 0, 1, x and -, a polynomial if it has + or * but no logic, and else logic.

    >>> as_function("0x11")
    PartialFunction.from_table('0x11')
    >>> as_function("a*b + a") == as_function("a & ~b")
    True
    """
    if isinstance(f, (BooleanFunction, PartialFunction)):
        return f
    f = unwrapped(native(f))
    if isinstance(function := getattr(f, "function", f), (BooleanFunction, PartialFunction)):
        return function
    if _is_truth_vector(f) if isinstance(f, str) else isinstance(f, (Sequence, np.ndarray)):
        partial = PartialFunction.from_table(f)
        true, false = partial.masks
        return partial.completed(0) if true | false == tables.full(partial.arity) else partial
    if isinstance(f, str) or type(f).__module__.startswith(("sympy", "flint")):
        return from_symbolic(f)
    if callable(f):
        raise InputError(f"{brief(f)} is Python code; BooleanFunction.from_callable makes a function of it")
    raise InputError(f"expected a function, an element, an expression or a truth vector, not {brief(f)}")


def as_total(f: FunctionLike) -> BooleanFunction:
    """The total function that ``f`` stands for."""
    function = as_function(f)
    if isinstance(function, BooleanFunction):
        return function
    if function.size < 1 << function.arity:
        raise InputError("this needs a total function, and f has undefined rows; f.completed(0) makes them false")
    return function.completed(0)


def as_partial(f: FunctionLike) -> PartialFunction:
    """``f`` with ``masks`` and ``listed``: a total function becomes a partial one that is defined everywhere."""
    function = as_function(f)
    if isinstance(function, PartialFunction):
        return function
    return PartialFunction(function.names, (function.bits, function.bits ^ tables.full(function.arity)))


def _is_truth_vector(text: str) -> bool:
    """x, x1 and x10 are variables, but x1x0 and xx are vectors, and so is x101, since it has four entries."""
    if not re.fullmatch(r"[01xX\s,;_\[\]-]+", text) or not text.strip():
        return False
    name = re.fullmatch(r"[xX][01_]*|[xX]\[[01]+\]", text.strip())
    return not name or (name.end() >= 4 and name.end().bit_count() == 1 and name.group().isalnum())
