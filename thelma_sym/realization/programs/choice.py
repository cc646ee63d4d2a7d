"""Choosing the separation program that fits a function."""

from __future__ import annotations

from thelma_sym._backend.diagrams.form import Diagram
from thelma_sym._backend.weighted import Weighted
from thelma_sym.analysis.shift_order import Ranking, shift_extremal_tables
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.partial import partial_program
from thelma_sym.realization.programs.regular import DiagramProgram, TableProgram
from thelma_sym.realization.programs.separation import Separation, constant_element


def pose(f: Function, grouped: bool = True) -> Separation | ThresholdElement | Obstruction:
    """The separation program of f, or the verdict if that needs none: f is constant, or has a plain trade.

    With ``grouped``, symmetric variables share a weight, and of columns that repeat each other only one gets any. That
    loses no verdict, but can lose an integer optimum.
    """
    names = f.names
    if not isinstance(f, BooleanFunction):
        return partial_program(f, grouped)
    form = f.form
    if isinstance(form, Weighted):
        form = form.diagram  # the program needs it anyway, and if it is too large, counting would be wasted
    count, ones = form.ones()
    if count in (0, 1 << form.n):
        return constant_element(count > 0, names)
    ranking = Ranking(count, ones, grouped)
    if isinstance(form, Diagram):
        return DiagramProgram(names, ranking, form)
    extremal = shift_extremal_tables(form.root, names, ranking)
    return TableProgram(names, ranking, *extremal) if isinstance(extremal, tuple) else extremal


def decide(f: Function) -> ThresholdElement | Obstruction:
    """An element or an obstruction, from the separation program of f."""
    posed = pose(f)
    return posed.decide() if isinstance(posed, Separation) else posed
