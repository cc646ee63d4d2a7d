"""Chow parameters: the correlations of a function with its inputs and with 1, all taken as -1 and 1.

By Chow's theorem (1961) no other function has the parameters of a threshold function.
"""

from __future__ import annotations

from thelma_sym.core.coercion import FunctionLike, as_total


def chow_parameters(f: FunctionLike) -> tuple[int, ...]:
    """The signed parameters (b_1, ..., b_n, b_0): the sums of f(y) y_i, and of f(y), over the cube of -1 and 1.

    >>> chow_parameters("a & (b | c)")
    (6, 2, 2, -2)
    """
    form = as_total(f).form
    count, ones = form.ones()
    return (*(4 * true - 2 * count for true in ones), 2 * count - (1 << form.n))


def characteristic_vector(f: FunctionLike) -> tuple[int, ...]:
    """The absolute Chow parameters in descending order, which negating and permuting leave unchanged.

    >>> characteristic_vector("a & (b | c)")
    (6, 2, 2, 2)
    """
    return tuple(sorted(map(abs, chow_parameters(f)), reverse=True))
