"""Comparing two functions that have too many variables for a table.

A weighted sum is compared with a function by shortest paths: the lightest true point must reach the threshold, and the
heaviest false point must not. That needs the diagram of the function alone, and often only that of its blocs.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from thelma_sym._backend.blocs import Blocs
from thelma_sym._backend.diagrams.form import Diagram, diagram_of
from thelma_sym._backend.evaluation import Columns, Tables
from thelma_sym._backend.form_choice import QUICK_NODES, Definition, form_of, large_form, quick_diagrams
from thelma_sym._backend.formula import Formula, variable
from thelma_sym._backend.points import dot
from thelma_sym._backend.tables import Point, from_array
from thelma_sym._backend.terms import Terms
from thelma_sym._backend.weighted import Weighted, weighted_of, without_implied
from thelma_sym.errors import LimitExceeded


def first_difference(first: Formula, second: Formula, names: Sequence[str]) -> Point | None:
    """The first point in row order at which two formulas differ."""
    one, other = weighted_of(first, names), weighted_of(second, names)
    if one and other:
        with suppress(LimitExceeded):
            found = one.first_excess(other), other.first_excess(one)
            return min((point for point in found if point is not None), default=None)
    return form_of(Formula("xor", (first, second)), names).first()


def are_equal(f: Definition, g: Definition) -> bool:
    """Whether two functions of the same variables have the same values."""
    if sample(f.formula, f.names) != sample(g.formula, f.names):
        return False
    for one, other in ((f, g), (g, f)):
        if inequality := weighted_of(other.formula, f.names):
            return _agrees(one, inequality, (1, 0))
    return _is_never_true(Formula("xor", (f.formula, g.formula)), f.names)


def implies(f: Definition, g: Definition) -> bool:
    """Whether g is true wherever f is. The two have the same variables."""
    terms = Terms(f.formula, f.names)
    if inequality := weighted_of(g.formula, f.names):
        if not len(terms.cubes):
            return _agrees(f, inequality, (1,))
        return bool(dot(terms.lightest(inequality.weights), inequality.weights).min() >= inequality.threshold)
    if not terms.others and not (barred := Terms(~g.formula, f.names)).others:
        return terms.avoids(barred)
    return _is_never_true(Formula("and", (f.formula, ~g.formula)), f.names)


def _is_never_true(formula: Formula, names: Sequence[str]) -> bool:
    """Whether a formula is constantly 0.

    Its *outline* has a new variable for each inequality and each product of literals. If that is constantly 0, so is
    the formula, and the diagrams of those parts are spared.
    """
    atoms: dict[object, Formula] = {}

    def outlined(node: Formula, args: list[Formula]) -> Formula:
        """The node, with a new variable for an inequality; the same one for the same inequality and its negation."""
        literals = [argument.args[0] if argument.op == "not" else argument for argument in node.args]
        used = sorted({literal.data for literal in literals if literal.op == "var"})
        if len(used) < 2 or not (inequality := weighted_of(node, used)):
            return Formula(node.op, args, node.data)
        own = (*inequality.weights, inequality.threshold)
        negated = (*(-weight for weight in inequality.weights), 1 - inequality.threshold)
        atom = atoms.setdefault((*used, *max(own, negated)), variable(f"\0{len(atoms)}"))
        return atom if own > negated else ~atom

    outline = formula.fold(outlined)
    with suppress(LimitExceeded):
        if atoms and not diagram_of(outline, outline.names(), QUICK_NODES).count():
            return True
    blocs = Blocs(formula, names)
    return not form_of(blocs.formula, blocs.names).count()


def _agrees(f: Definition, inequality: Weighted, values: Sequence[int]) -> bool:
    """Whether the inequality has the value of f at each point where that is one of ``values``."""

    def agrees_on(blocs: Blocs, diagram: Diagram, value: int) -> bool:
        sign, least = (1, inequality.threshold) if value else (-1, 1 - inequality.threshold)
        lightest = diagram.lightest([sign * weight for weight in blocs.bloc_weights(inequality.weights)], value)
        return lightest is None or lightest[0] >= least

    if own := weighted_of(f.formula, f.names):
        pairs = [(own, inequality) if value else (inequality, own) for value in values]
        with suppress(LimitExceeded):
            return all(true.first_excess(false) is None for true, false in pairs)
    exact = Blocs(f.formula, f.names, inequality.weights)
    for blocs, diagram in quick_diagrams(f, exact, inequality.weights):
        agrees = all(agrees_on(blocs, diagram, value) for value in values)
        if agrees or blocs.is_exact:  # relaxed blocs can only confirm
            return agrees
    if (simpler := without_implied(f.formula, f.names)) is not f.formula:
        return _agrees(f.of(f.names, simpler), inequality, values)
    if isinstance(form := large_form(f, exact), Diagram):
        return all(agrees_on(exact, form, value) for value in values)
    differences = form.root ^ Tables(f.names).evaluate(inequality.formula)
    return not any(differences & form.side(value) for value in values)


def sample(formula: Formula, names: Sequence[str]) -> int:
    """The values at fixed points that run from nearly all 0 to nearly all 1: a hash that needs no form."""
    draws = np.random.default_rng(0).integers(256, size=(len(names), 256), dtype=np.uint8) < np.arange(256)
    return Columns(256, dict(zip(names, map(from_array, draws)))).evaluate(formula)
