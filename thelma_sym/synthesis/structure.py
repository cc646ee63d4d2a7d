"""What the definition of a function shows at any width: networks read off its formula, and conflicts by evaluation."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.evaluation import Columns
from thelma_sym._backend.formula import Formula, variable
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names, default_names
from thelma_sym.core.network import Network
from thelma_sym.realization.decision import realize
from thelma_sym.realization.trades import crossing
from thelma_sym.synthesis.conflicts import DECISIVE, Conflicts, facing
from thelma_sym.synthesis.problem import Kind

MAX_PARTS = 1 << 12
MAX_ATOMS = 20
_TRIES = 128  # exchanges between two points


def spread(element: ThresholdElement, names: Names) -> ThresholdElement:
    """The same element among more variables."""
    weights, threshold = element.integers
    given = dict(zip(element.names, weights))
    return ThresholdElement.from_integers(tuple(given.get(name, 0) for name in names), threshold, names)


def _element(formula: Formula, names: Names) -> ThresholdElement | None:
    found = realize(BooleanFunction(tuple(formula.names()), formula))
    return spread(found, names) if isinstance(found, ThresholdElement) else None


def written_elements(f: BooleanFunction, output: str) -> list[ThresholdElement] | None:
    """The operands, if f is written as this gate over threshold functions."""
    parts: list[Formula] = []
    stack = [(f.formula, False)]
    while stack and len(stack) + len(parts) <= MAX_PARTS:
        node, is_negated = stack.pop()
        if node.op == "not":
            stack.append((node.args[0], not is_negated))
        elif node.op in DECISIVE and (node.op == output) != is_negated:
            stack += [(argument, is_negated) for argument in reversed(node.args)]
        else:
            parts.append(~node if is_negated else node)
    if stack or len(parts) < 2:
        return None
    elements = []
    for part in parts:
        if (element := _element(part, f.names)) is None:
            return None
        elements.append(element)
    return list(dict.fromkeys(elements))


def written_network(f: BooleanFunction) -> Network | None:
    """The network, if f is written as a threshold function of a few inequalities and variables."""
    atoms: dict[Formula | str, tuple[Formula, Formula]] = {}

    def is_literal(node: Formula) -> bool:
        return (node.args[0] if node.op == "not" else node).op == "var"

    def outer(node: Formula, arguments: list[Formula]) -> Formula:
        if node.op == "linear" and all(map(is_literal, node.args)):
            return atoms.setdefault(node, (node, variable(f"h{len(atoms)}")))[1]
        if node.op == "var":
            return atoms.setdefault(node.data, (node, variable(f"h{len(atoms)}")))[1]
        return Formula(node.op, arguments, node.data)

    skeleton = f.formula.fold(outer)
    if len(used := tuple(skeleton.names())) > MAX_ATOMS:
        return None
    if not isinstance(top := realize(BooleanFunction(used, skeleton)), ThresholdElement):
        return None
    named = {stand_in.data: atom for atom, stand_in in atoms.values()}
    hidden = [_element(named[name], f.names) for name in used]
    return Network(hidden, ThresholdElement.from_integers(*top.integers, default_names(len(used))), f.names)


def conflicts_among(f: BooleanFunction, output: str, kinds: Sequence[Kind], candidates: np.ndarray) -> Conflicts:
    """Some of the candidates that conflict in pairs, found by evaluating f after random exchanges of variables."""
    draws = np.random.RandomState(0)
    chances = np.zeros((_TRIES, f.arity))
    for kind in kinds:
        # Symmetric variables matter by their number, so every share of a kind is equally likely.
        chances[:, [i for i, _ in kind]] = draws.random_sample((_TRIES, 1))
    masks = draws.random_sample(chances.shape) < chances
    chosen, obstructions = [], []
    while len(candidates):
        point, others = candidates[0], candidates[1:]
        moves = (others ^ point)[:, None] & masks
        results = np.stack((point ^ moves, others[:, None] ^ moves)).reshape(-1, f.arity)
        columns = Columns(len(results), dict(zip(f.names, map(tables.from_array, results.T))))
        values = tables.to_array(columns.evaluate(f.formula), len(results)).reshape(2, len(others), _TRIES)
        works = (values != DECISIVE[output]).all(axis=0)
        chosen.append((tuple(point.tolist()), dict(zip(points.to_tuples(others), masks[works.argmax(axis=1)]))))
        candidates = others[works.any(axis=1)]
    for i, (point, exchanges) in enumerate(chosen):
        for other, _ in chosen[i + 1 :]:
            obstructions.append(facing(crossing(point, other, exchanges[other].nonzero()[0].tolist(), f.names), output))
    return Conflicts(output, len(chosen), tuple(point for point, _ in chosen), tuple(obstructions), f.names)
