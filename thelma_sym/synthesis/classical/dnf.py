"""Networks with one element for each term of a normal form: a product of literals is a threshold function."""

from __future__ import annotations

from thelma_sym._backend.arguments import checked_choice
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.network import Network
from thelma_sym.synthesis.subcubes import on_subcube


def dnf_network(f: FunctionLike, output: str = "or") -> Network:
    """One element for each term of ``f.sop()``, under OR; or with ``output="and"`` for each clause of ``f.pos()``.

    f is total or partial.

    >>> print(dnf_network("a & ~b | c"))
    h1: a - b >= 1
    h2: c >= 1
    output: h1 | h2
    """
    f, output = as_function(f), checked_choice(output, ("or", "and"), "output")
    terms = [on_subcube((), 0, product, f.names) for product in sorted(f.products(int(output == "or")))]
    return Network(terms if output == "or" else [~term for term in terms], output, f.names)
