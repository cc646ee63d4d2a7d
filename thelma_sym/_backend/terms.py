"""The true points of a formula as a union of terms. Cubes are taken one by one, as their diagram can be huge."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from thelma_sym._backend.diagrams.form import Diagram, diagram_of
from thelma_sym._backend.formula import Formula

#: The matrix of cubes has at most this many entries. Arithmetic on it widens them to 8 bytes each.
_MAX_ENTRIES = 1 << 24


class Terms:
    """The terms of an OR. A row of ``cubes`` has 1 for a variable, -1 for a negated one, and 0 for an absent one."""

    def __init__(self, formula: Formula, names: Sequence[str]) -> None:
        self.names, self.others, cubes = names, list[Formula](), []
        position = {name: i for i, name in enumerate(names)}
        terms = _operands(formula, "or")
        if len(terms) * len(names) > _MAX_ENTRIES:
            self.others, terms = terms, []
        for term in terms:
            cube = np.zeros(len(names), np.int8)
            for factor in _operands(term, "and"):
                inner, sign = (factor.args[0], -1) if factor.op == "not" else (factor, 1)
                if inner.op != "var" or cube[position[inner.data]] == -sign:
                    self.others.append(term)
                    break
                cube[position[inner.data]] = sign
            else:
                cubes.append(cube)
        self.cubes = np.array(cubes, np.int8).reshape(len(cubes), len(names))

    @cached_property
    def _diagram(self) -> Diagram:
        return diagram_of(Formula("or", self.others), self.names)

    def lightest(self, weights: Sequence[int]) -> np.ndarray:
        """Light true points, one a row, among them one with the least ``w.x``."""
        points = np.where(self.cubes, self.cubes > 0, [weight < 0 for weight in weights]).astype(np.uint8)
        found = self.others and self._diagram.lightest(weights, 1, variants=True)
        return np.concatenate((points, found[1])) if found else points

    def avoids(self, other: Terms) -> bool:
        """Whether each of these cubes is disjoint from each of the other's: some variable has opposite signs."""
        return all((other.cubes * cube < 0).any(axis=1).all() for cube in self.cubes)


def _operands(formula: Formula, operation: str) -> list[Formula]:
    """The operands of a nest of ORs, or of ANDs. A formula that is none is its own only operand."""
    found, seen, stack = [], set(), [formula]
    while stack:
        if (node := stack.pop()) not in seen:
            seen.add(node)
            if node.op == operation:
                stack += node.args
            else:
                found.append(node)
    return found
