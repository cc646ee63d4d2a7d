"""Choosing the form on which to compute with a formula of many variables.

All forms give the same answers, so the choice is one of cost alone. Weights answer most questions about one inequality,
and the diagram of the blocs of a formula is often far smaller than that of its variables.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from thelma_sym._backend.blocs import Blocs
from thelma_sym._backend.diagrams.form import Diagram, diagram_of
from thelma_sym._backend.evaluation import Tables
from thelma_sym._backend.forms import Form, Table
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.tables import MAX_TABLE_INPUTS
from thelma_sym._backend.weighted import weighted_of
from thelma_sym.errors import LimitExceeded

#: A diagram of up to this many nodes is built and read in about half a second.
QUICK_NODES = 200_000


class Definition(Protocol):
    """A function with its formula, and with a form that it makes on first use and keeps."""

    @property
    def names(self) -> tuple[str, ...]: ...

    @property
    def formula(self) -> Formula: ...

    @property
    def form(self) -> Form: ...

    def of(self, names: tuple[str, ...], definition: Formula) -> Definition: ...


def form_of(formula: Formula, names: Sequence[str]) -> Form:
    """The weights of a single inequality; else a diagram; else, if that is too large and a table is not, the table."""
    if weighted := weighted_of(formula, names):
        return weighted
    try:
        return diagram_of(formula, names)
    except LimitExceeded:
        if len(names) > MAX_TABLE_INPUTS:
            raise
    return Table(Tables(names).evaluate(formula), len(names))


def quick_diagrams(f: Definition, exact: Blocs, weights: Sequence[int] = ()) -> Iterator[tuple[Blocs, Diagram]]:
    """The diagram of the exact blocs of f if it is small; or else that of the relaxed blocs, if that one is."""
    with suppress(LimitExceeded):
        yield exact, diagram_of(exact.formula, exact.names, QUICK_NODES)
        return
    if not (relaxed := Blocs(f.formula, f.names, weights, proportional=True)).is_exact:
        with suppress(LimitExceeded):
            yield relaxed, diagram_of(relaxed.formula, relaxed.names, QUICK_NODES)


def large_form(f: Definition, exact: Blocs) -> Diagram | Table:
    """The form of the exact blocs of f, under the general limits. If those are its variables, f keeps it."""
    form = f.form if exact.formula is f.formula else diagram_of(exact.formula, exact.names)
    assert isinstance(form, (Diagram, Table))
    return form
