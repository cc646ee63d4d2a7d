"""Verdicts that a formula shows by itself, for functions too large for a decision diagram.

One inequality is its own element. And an obstruction of a subfunction, in which the other variables are held at one
value, is an obstruction of the whole: the two sides have equally many points, so they gain the same sum.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from math import gcd

from thelma_sym._backend import tables
from thelma_sym._backend.evaluation import Columns
from thelma_sym._backend.weighted import Weighted, weighted_of
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names, default_names
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.obstruction import Obstruction

_WINDOW = 12  # the variables of a subfunction: those that the formula mentions first


def evident_verdict(
    f: BooleanFunction, decide: Callable[[BooleanFunction], ThresholdElement | Obstruction]
) -> ThresholdElement | Obstruction | None:
    """The element that f is written as, or an obstruction that ``decide`` finds in a subfunction, or None."""
    if weighted := weighted_of(f.formula, f.names):
        return _own_element(weighted, f.names)
    window = f.formula.names()[:_WINDOW]
    n = len(window)
    for held in (0, 1):
        values = dict.fromkeys(f.names, held * tables.full(n)) | dict(zip(window, tables.columns(n)))
        found = decide(BooleanFunction(default_names(n), Columns(1 << n, values).evaluate(f.formula)))
        if isinstance(found, Obstruction):
            base = dict.fromkeys(f.names, held)
            true, false = (
                {tuple((base | dict(zip(window, point))).values()): times for point, times in side.items()}
                for side in (found.true_points, found.false_points)
            )
            return Obstruction.from_counts(true, false, f.names)
    return None


def _own_element(form: Weighted, names: Names) -> ThresholdElement:
    weights = form.weights
    with suppress(LimitExceeded):
        weights = form.essential_weights
    divisor = gcd(*weights) or 1
    return ThresholdElement.from_integers(tuple(w // divisor for w in weights), -(-form.threshold // divisor), names)
