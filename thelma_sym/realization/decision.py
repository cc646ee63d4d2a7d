"""Deciding whether a function is threshold: by look-up up to 8 inputs, else by its program."""

from __future__ import annotations

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.weighted import Weighted, weighted_of
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.evident import evident_verdict
from thelma_sym.realization.lookup import MAX_INPUTS, look_up
from thelma_sym.realization.programs.choice import pose
from thelma_sym.realization.programs.regular import two_trade_among
from thelma_sym.realization.programs.separation import Separation
from thelma_sym.realization.programs.table import TableProgram

_SHRINKING = 50_000  # the budget for smaller weights for an inequality, which has its own to fall back on


def realize(f: FunctionLike) -> ThresholdElement | Obstruction:
    """A threshold element that realizes f, which is truthy, or the obstruction that rules one out, which is falsy.

    f is total or partial. The weights are small integers, and 0 for a variable that does not matter. An element or
    inequality too large to search for smaller weights comes back with its own, scaled to integers.

    >>> realize("a & (b | c)")
    ThresholdElement((2, 1, 1), 3, variables=('a', 'b', 'c'))
    >>> realize("0110")
    Obstruction({(0, 1): 1, (1, 0): 1}, {(0, 0): 1, (1, 1): 1})
    """
    function = f if type(f) is BooleanFunction else as_function(f)
    if not isinstance(function, BooleanFunction):
        return _searched(function)
    try:
        return look_up(function) or _searched(function)
    except LimitExceeded:
        if (verdict := evident_verdict(function, realize)) is None:
            raise
        return verdict


def is_threshold(f: FunctionLike) -> bool:
    """Whether some threshold element realizes f. :func:`realize` gives the proof.

    >>> is_threshold("a & b | c & d")
    False
    """
    if type(f) is not BooleanFunction:
        f = as_function(f)
    if isinstance(f, BooleanFunction) and f.arity <= MAX_INPUTS:
        return look_up(f) is not None
    if isinstance(f, BooleanFunction) and weighted_of(f.formula, f.names):
        return True
    return bool(realize(f))


def _searched(f: Function) -> ThresholdElement | Obstruction:
    posed = pose(f)
    if not isinstance(posed, Separation):
        return posed
    if isinstance(posed, TableProgram) and f.arity <= MAX_INPUTS:
        trade = two_trade_among(posed.rows, posed.drops(posed.ranking.strengths))
        assert trade, "up to 8 inputs, a function that the look-up lacks has a trade of two points a side"
        return posed.obstruction(trade)
    has_weights = isinstance(f, BooleanFunction) and isinstance(f.form, Weighted)
    return posed.decide(Budget(_SHRINKING * 1000) if has_weights else None)
