"""Functions made from a function: its self-dual extension and its Shannon split."""

from __future__ import annotations

from itertools import count

from thelma_sym._backend import formula
from thelma_sym._backend.arguments import checked_choice
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Variable, default_names, is_unnamed, name_of, position
from thelma_sym.errors import InputError, brief


def is_self_dual(f: FunctionLike) -> bool:
    """Whether negating every input negates f.

    >>> is_self_dual("a + b + c >= 2")
    True
    """
    f = as_total(f)
    return f == f.dual()


def self_dual_extension(f: FunctionLike, variable: Variable | None = None) -> BooleanFunction:
    """The self-dual function with a new last variable that gives f at 0, and the dual of f at 1.

    It is threshold exactly when f is.

    >>> self_dual_extension("a & b", "c").sop()
    (a & b) | (a & c) | (b & c)
    """
    f = as_total(f)
    unused = (name for i in count(f.arity + 1) if (name := f"x{i}") not in f.names)
    if variable is not None:
        name = name_of(variable)
    else:
        name = default_names(f.arity + 1)[-1] if is_unnamed(f.names) else next(unused)
    if name in f.names:
        raise InputError(f"f has a variable {brief(name)} already; choose another name for the new one")
    names = (name, *f.names)  # a table gains a first variable at no cost, so its rows move only once
    switch = BooleanFunction.of(names, formula.variable(name))
    return (f.over(names) & ~switch | f.dual().over(names) & switch).over((*f.names, name))


def shannon_split(f: FunctionLike, variable: Variable, output: str = "or") -> tuple[BooleanFunction, BooleanFunction]:
    """f kept where ``variable`` is 0, and f kept where it is 1: two functions whose OR, or whose AND, is f.

    >>> [half.table for half in shannon_split("0110", "x1", "and")]
    ['0111', '1110']
    """
    f = as_total(f)
    output = checked_choice(output, ("or", "and"), "output")
    switch = BooleanFunction.of(f.names, formula.variable(f.names[position(f.names, variable)]))
    return (f & ~switch, f & switch) if output == "or" else (f | switch, f | ~switch)
