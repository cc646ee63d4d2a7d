"""Choosing the separation program that fits a function."""

from __future__ import annotations

from thelma_sym._backend.forms import Table
from thelma_sym._backend.weighted import Weighted
from thelma_sym.analysis.shift_order import Ranking
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.choice import table_program
from thelma_sym.realization.programs.diagram import DiagramProgram
from thelma_sym.realization.programs.points import partial_program
from thelma_sym.realization.programs.separation import Program


def pose(f: Function, grouped: bool = True) -> Program | ThresholdElement | Obstruction:
    """The separation program of f, or the verdict if that needs none: f is constant, or has a plain trade.

    With ``grouped``, symmetric variables share a weight, and of columns that repeat each other only one gets any. That
    loses no verdict, but can lose an integer optimum.
    """
    names = f.names
    if isinstance(f, BooleanFunction):
        form = f.form
        diagram = form.diagram if isinstance(form, Weighted) else form  # if it is too large, counting would be wasted
        true, ones = form.ones()
        if 0 < true < 1 << form.n:
            ranking = Ranking(true, ones, grouped)
            if isinstance(form, Table):
                return table_program(form.root, names, ranking)
            return DiagramProgram(names, ranking, diagram)
    elif (true := f.count(1)) and f.count(0):
        return partial_program(f, grouped)
    return ThresholdElement.from_integers((0,) * len(names), 0 if true else 1, names)
