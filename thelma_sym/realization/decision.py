"""Deciding whether a function is threshold."""

from __future__ import annotations

from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.obstruction import Obstruction
from thelma_sym.realization.posing import pose
from thelma_sym.realization.program import Program
from thelma_sym.realization.solver import solve


def realize(f: FunctionLike) -> ThresholdElement | Obstruction:
    """A threshold element that realizes f, which is truthy, or the obstruction that rules one out, which is falsy.

    f is total or partial. The weights are small integers, and 0 for a variable that does not matter.

    >>> realize("a & (b | c)")
    ThresholdElement((2, 1, 1), 3, variables=('a', 'b', 'c'))
    >>> realize("0110")
    Obstruction({(0, 1): 1, (1, 0): 1}, {(0, 0): 1, (1, 1): 1})
    """
    posed = pose(as_function(f))
    return solve(posed) if isinstance(posed, Program) else posed


def is_threshold(f: FunctionLike) -> bool:
    """Whether some threshold element realizes f. :func:`realize` gives the proof.

    >>> is_threshold("a & b | c & d")
    False
    """
    return bool(realize(f))
