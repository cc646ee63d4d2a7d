"""Networks with one element for each term of a normal form: a product of literals is a threshold function."""

from __future__ import annotations

from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import ALWAYS_TABLE, BooleanFunction
from thelma_sym.core.network import Network
from thelma_sym.errors import InputError, brief
from thelma_sym.kernel import covers, tables
from thelma_sym.kernel.forms import Table


def dnf_network(f: FunctionLike, output: str = "or") -> Network:
    """One element for each term of ``f.sop()``, under OR; or with ``output="and"`` for each clause of ``f.pos()``.

    f is total or partial.

    >>> print(dnf_network("a & ~b | c"))
    h1: a - b >= 1
    h2: c >= 1
    output: h1 | h2
    """
    f = as_function(f)
    if output not in ("or", "and"):
        raise InputError(f"output must be 'or' or 'and', not {brief(output)}")
    value = int(output == "or")
    if isinstance(f, BooleanFunction):
        side = f.form.root ^ f.form.constant(1 - value, 0)
        cover = covers.compact(f.form, side, side)
    elif f.arity > ALWAYS_TABLE and f.size << 10 < 1 << f.arity:
        matrix, values = f.listed
        cover = covers.of_points(matrix[values == value], matrix[values != value])
    else:
        needed, barred = f.masks[1 - value], f.masks[value]
        cover = covers.compact(Table(needed, f.arity), needed, barred ^ tables.full(f.arity))
    elements = []
    for product in sorted(cover):
        weights = [0] * f.arity
        for i, side in product:
            weights[i] = 2 * side - 1
        element = ThresholdElement.from_integers(tuple(weights), sum(side for _, side in product), f.names)
        elements.append(element if value else ~element)
    return Network(elements, output, f.names)
