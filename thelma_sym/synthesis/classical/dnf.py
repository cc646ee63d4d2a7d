"""Networks with one element for each term of a normal form: a product of literals is a threshold function."""

from __future__ import annotations

from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.network import Network
from thelma_sym.errors import InputError, brief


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
    elements = []
    for product in sorted(f.products(value)):
        weights = [0] * f.arity
        for i, side in product:
            weights[i] = 2 * side - 1
        element = ThresholdElement.from_integers(tuple(weights), sum(side for _, side in product), f.names)
        elements.append(element if value else ~element)
    return Network(elements, output, f.names)
