"""Deciding whether a function is threshold: by look-up up to 8 inputs, else by its separation program."""

from __future__ import annotations

from thelma_sym._backend.weighted import weighted_of
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.partial import PartialFunction
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.lookup import MAX_INPUTS, look_up
from thelma_sym.realization.programs.choice import decide, pose
from thelma_sym.realization.programs.regular import TableProgram, two_trade_among
from thelma_sym.realization.wide import decide_wide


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
        return decide(function) if function.is_tabular or function.is_sparse else _decide_sides(function)
    if function.arity <= MAX_INPUTS:
        return look_up(function) or _short_obstruction(function)
    return decide(function) if function.is_tabular else decide_wide(function)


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


def _decide_sides(f: PartialFunction) -> ThresholdElement | Obstruction:
    """The verdict on a pair of formulas. If a side is one inequality, it is a completion that has an element."""
    true, false = f.sides
    for completion in (true, ~false):
        if weighted_of(completion.formula, f.names):
            return realize(completion)
    return decide(f)


def _short_obstruction(f: BooleanFunction) -> Obstruction:
    """A trade of two points a side. Every function of up to 8 inputs that is not threshold has one (Muroga 1971)."""
    posed = pose(f)
    if isinstance(posed, Obstruction):
        return posed
    assert isinstance(posed, TableProgram)
    trade = two_trade_among(posed.rows, posed.drops(posed.ranking.strengths))
    assert trade is not None
    return posed.obstruction(trade)
