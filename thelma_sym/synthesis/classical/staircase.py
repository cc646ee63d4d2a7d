"""Networks from a cover of the kernel by staircases, each of which is a threshold set.

Source: Geche, Polivko and Robotishin (1983).
"""

from __future__ import annotations

from typing import cast

from thelma_sym.core import Network, ThresholdElement
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.tolerance.kernels import kernel_value
from thelma_sym.tolerance.method import kernel_element, realize_by_tolerance
from thelma_sym.tolerance.staircase_search import greedy_cover


def staircase_network(f: FunctionLike) -> Network:
    """One element for the largest staircase in the kernel, one for the largest in the rest, and so on.

    The gate is OR if the kernel is the true set, and else AND. A threshold function gets one element.

    >>> print(staircase_network("x & y ^ z"))
    h1: -x - 2*y + 4*z >= 2
    h2: x + 2*y - 3*z >= 3
    output: h1 | h2
    """
    f = as_total(f)
    if isinstance(element := realize_by_tolerance(f), ThresholdElement):
        return Network([element])
    value = kernel_value(f)
    pieces = greedy_cover(f.masks[1 - value], f.arity)
    elements = [kernel_element(*piece.counts(), value, f.names) for piece in pieces]
    return Network(cast(list[ThresholdElement], elements), "or" if value else "and")  # each piece is a staircase
