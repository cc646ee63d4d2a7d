"""Choosing a form for a formula of many variables, and comparing two such forms."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from thelma_sym._backend.evaluation import Columns, Tables
from thelma_sym._backend.forms import Form, Table
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.tables import MAX_TABLE_INPUTS, Point, from_array
from thelma_sym._backend.weighted import Weighted, weighted_of
from thelma_sym.errors import LimitExceeded


def form_of(formula: Formula, names: Sequence[str]) -> Form:
    """The weights of a single inequality; else a diagram; else, if that is too large and a table is not, the table."""
    if weighted := weighted_of(formula, names):
        return weighted
    from thelma_sym._backend.diagrams.form import diagram_of

    try:
        return diagram_of(formula, names)
    except LimitExceeded:
        if len(names) > MAX_TABLE_INPUTS:
            raise
    return Table(Tables(names).evaluate(formula), len(names))


def first_difference(first: Formula, second: Formula, names: Sequence[str]) -> Point | None:
    """The first point in row order at which two formulas differ."""
    one, other = weighted_of(first, names), weighted_of(second, names)
    with suppress(LimitExceeded):
        if one and other:
            return one.first_difference(other)
    return form_of(Formula("xor", (first, second)), names).first()


def are_equal(one: Form, other: Form, first: Formula, second: Formula, names: Sequence[str]) -> bool:
    """Whether two formulas, whose forms are at hand, are the same function."""
    if sample(first, names) != sample(second, names):
        return False
    sums = [form for form in (one, other) if isinstance(form, Weighted)]
    if isinstance(one, Table) or isinstance(other, Table):
        return Tables(names).evaluate(first) == Tables(names).evaluate(second)
    if len(sums) == 1:
        diagram: Any = other if one is sums[0] else one
        return diagram.is_cut_by(sums[0].weights, sums[0].threshold)
    if not sums and one.order == other.order and one.root.manager == other.root.manager:
        return one.root == other.root
    return (bool(sums) or one.count() == other.count()) and first_difference(first, second, names) is None


def sample(formula: Formula, names: Sequence[str]) -> int:
    """The values at fixed points that run from nearly all 0 to nearly all 1: a hash that needs no form."""
    draws = np.random.default_rng(0).integers(256, size=(len(names), 256), dtype=np.uint8) < np.arange(256)
    return Columns(256, dict(zip(names, map(from_array, draws)))).evaluate(formula)
