"""Networks that follow the way a function is written. They need no table and no diagram of the whole function."""

from __future__ import annotations

from contextlib import suppress

from thelma_sym._backend.formula import Formula, variable
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names, default_names
from thelma_sym.core.network import Network
from thelma_sym.errors import LimitExceeded
from thelma_sym.realization.decision import realize

#: The most operands of an OR, and the most inequalities and variables under a threshold element.
MAX_OPERANDS, MAX_ATOMS = 1 << 12, 20


def among(names: Names, element: ThresholdElement) -> ThresholdElement:
    """The same element among more variables."""
    weights, threshold = element.integers
    given = dict(zip(element.names, weights))
    return ThresholdElement.from_integers(tuple(given.get(name, 0) for name in names), threshold, names)


def element_for(formula: Formula, names: Names) -> ThresholdElement | None:
    """An element on these variables that computes the formula, if one is found."""
    with suppress(LimitExceeded):
        if isinstance(found := realize(BooleanFunction.of(tuple(formula.names()), formula)), ThresholdElement):
            return among(names, found)
    return None


def is_inequality(node: Formula) -> bool:
    """Whether this is a weighted sum of literals, compared with a threshold."""
    return node.op == "linear" and all((arg.args[0] if arg.op == "not" else arg).op == "var" for arg in node.args)


def written_elements(f: BooleanFunction) -> list[ThresholdElement] | None:
    """The operands, if f is written as an OR of threshold functions. Neighbours are joined where one element does."""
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
    if stack or len(operands) < 2:
        return None
    elements: list[ThresholdElement] = []
    run: list[Formula] = []  # the operands of the last element
    for operand in operands:
        if run and (element := element_for(Formula("or", [*run, operand]), f.names)):
            elements[-1], run = element, [*run, operand]
        elif element := element_for(operand, f.names):
            elements.append(element)
            run = [operand]
        else:
            return None
    return list(dict.fromkeys(elements))


def written_network(f: BooleanFunction) -> Network | None:
    """The network, if f is written as a threshold function of a few inequalities and variables."""
    atoms: dict[Formula | str, tuple[Formula, Formula]] = {}  # each with the variable that stands for it

    def replaced(node: Formula, arguments: list[Formula]) -> Formula:
        if node.op == "var" or is_inequality(node):
            return atoms.setdefault(node.data if node.op == "var" else node, (node, variable(f"h{len(atoms)}")))[1]
        return Formula(node.op, arguments, node.data)

    outline = f.formula.fold(replaced)
    used = tuple(outline.names())
    if len(used) > MAX_ATOMS or (top := element_for(outline, used)) is None:
        return None
    named = {stand_in.data: atom for atom, stand_in in atoms.values()}
    hidden = [element_for(named[name], f.names) for name in used]
    return Network(hidden, ThresholdElement.from_integers(*top.integers, default_names(len(used))), f.names)
