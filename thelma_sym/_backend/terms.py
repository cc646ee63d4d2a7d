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
        terms = formula.operands("or")
        fits = len(terms) * len(names) <= _MAX_ENTRIES
        for term in terms:
            if not fits or (literals := term.literals()) is None or len(dict(literals)) < len(literals):
                self.others.append(term)
                continue
            cubes.append(cube := np.zeros(len(names), np.int8))
            for name, value in literals:
                cube[position[name]] = 1 if value else -1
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
