"""Networks that follow the way a function is written. They need no table and no diagram of the whole function."""

from __future__ import annotations

from contextlib import suppress

import numpy as np

from thelma_sym._backend.formula import Formula, variable
from thelma_sym._backend.weighted import weighted_of
from thelma_sym.core.base import ALWAYS_TABLE
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names, default_names
from thelma_sym.core.network import Network
from thelma_sym.errors import LimitExceeded
from thelma_sym.realization.decision import realize

#: The most operands of an OR, and the most inequalities and variables under a threshold element.
MAX_OPERANDS, MAX_ATOMS = 1 << 12, 20


def negation(f: Function) -> Function:
    """``~f``, which keeps the way f is written even if that has a table."""
    is_written = isinstance(f, BooleanFunction) and f.formula.op != "table"
    return BooleanFunction.of(f.names, ~f.sides[0].formula) if is_written else ~f


def element_for(formula: Formula, names: Names) -> ThresholdElement | None:
    """An element on these variables that computes the formula, if one is found. A wide inequality keeps its weights."""
    if len(formula.names()) > ALWAYS_TABLE and (written := weighted_of(formula, names)):
        return ThresholdElement.from_integers(tuple(written.weights), written.threshold, names)
    with suppress(LimitExceeded):
        if isinstance(found := realize(BooleanFunction.of(tuple(formula.names()), formula)), ThresholdElement):
            return found.over(names)
    return None


def _is_inequality(node: Formula) -> bool:
    """Whether this is a weighted sum of literals, compared with a threshold."""
    return node.op == "linear" and all((arg.args[0] if arg.op == "not" else arg).op == "var" for arg in node.args)


def inequalities(f: Function) -> list[Formula]:
    """The inequalities that the true side of f is written with."""
    return [node for node in f.sides[0].formula.nodes() if _is_inequality(node)]


def operands_of(f: BooleanFunction) -> list[Formula]:
    """The parts that f is written as an OR of, if they are not too many."""
    operands: list[Formula] = []
    stack = [(f.formula, False)]
    while stack and len(stack) + len(operands) <= MAX_OPERANDS:
        node, is_negated = stack.pop()
        if node.op == "not":
            stack.append((node.args[0], not is_negated))
        elif node.op == ("and" if is_negated else "or"):
            stack += [(argument, is_negated) for argument in reversed(node.args)]
        else:
            operands.append(~node if is_negated else node)
    return [] if stack or len(operands) < 2 else operands


def elements_for(operands: list[Formula], names: Names, joining: bool) -> list[ThresholdElement]:
    """An element for each operand, or none if one is not threshold. With ``joining``, neighbours may share one."""
    elements: list[ThresholdElement] = []
    run: list[Formula] = []  # the operands of the last element
    for operand in operands:
        if joining and run and (element := element_for(Formula("or", [*run, operand]), names)):
            elements[-1], run = element, [*run, operand]
        elif element := element_for(operand, names):
            elements.append(element)
            run = [operand]
        else:
            return []
    return list(dict.fromkeys(elements))


def private_points(elements: list[ThresholdElement], count: int, rng: np.random.Generator) -> np.ndarray:
    """So many points, at each of which one of the elements only just fires, and the others are far from firing.

    It is the greedy solution of a knapsack problem, whose costs are a random mixture of the other elements' weights.
    """
    weights = np.array([element.integers[0] for element in elements], object)
    shares = (weights / np.maximum(1, abs(weights).sum(axis=1, keepdims=True))).astype(float)
    found = []
    for j in np.arange(count) % len(elements):
        own, costs = weights[j], (rng.exponential(size=len(elements)) * (np.arange(len(elements)) != j)) @ shares
        point = np.where(own == 0, costs < 0, own < 0)  # where this element is at its lowest
        movable = own.nonzero()[0]
        cost_per_gain = costs[movable] / (shares[j, movable] + 1e-300) + rng.normal(0, 0.1, len(movable))
        order = movable[cost_per_gain.argsort()]
        sums = own[point].sum() + np.append(0, abs(own[order]).cumsum())
        point[order[: np.count_nonzero(sums < elements[j].integers[1])]] ^= True
        found.append(point)
    return np.unique(found, axis=0).astype(np.uint8)


def written_network(f: BooleanFunction) -> Network | None:
    """The network, if f is written as a threshold function of a few inequalities and variables."""
    atoms: dict[Formula | str, tuple[Formula, Formula]] = {}  # each with the variable that stands for it

    def replaced(node: Formula, arguments: list[Formula]) -> Formula:
        if node.op == "var" or _is_inequality(node):
            return atoms.setdefault(node.data if node.op == "var" else node, (node, variable(f"h{len(atoms)}")))[1]
        return Formula(node.op, arguments, node.data)

    outline = f.formula.fold(replaced)
    used = tuple(outline.names())
    if len(used) > MAX_ATOMS or (top := element_for(outline, used)) is None:
        return None
    named = {stand_in.data: atom for atom, stand_in in atoms.values()}
    hidden = [element for name in used if (element := element_for(named[name], f.names))]
    return Network(hidden, ThresholdElement.from_integers(*top.integers, default_names(len(used))), f.names)
