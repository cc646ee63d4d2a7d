"""A decision diagram as a form. It answers the questions that :class:`~thelma_sym._backend.forms.Table` describes."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend.diagrams.building import Diagrams, assembled, variable_order
from thelma_sym._backend.diagrams.graph import Graph
from thelma_sym._backend.diagrams.manager import guarded
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.tables import Point
from thelma_sym.errors import LimitExceeded

if TYPE_CHECKING:
    from oxidd.bdd import BDDFunction, BDDManager


def diagram_of(formula: Formula, names: Sequence[str], limit: int | None = None) -> Diagram:
    """The diagram of a formula: in the order that it suggests or, if that is too large, in that of ``names``."""
    position = {name: i for i, name in enumerate(names)}
    order = [position[name] for name in variable_order(formula, names)]
    try:
        return ordered_diagram(formula, names, order, limit)
    except LimitExceeded:
        if order == sorted(order):
            raise
    return ordered_diagram(formula, names, range(len(names)), limit)


def ordered_diagram(formula: Formula, names: Sequence[str], order: Sequence[int], limit: int | None = None) -> Diagram:
    """The diagram of a formula in a given order of the variables."""
    algebra = Diagrams([names[i] for i in order], limit)
    root = algebra.evaluate(formula)
    algebra.size(root)
    return Diagram(root, list(order))


class Diagram:
    """A function whose variable ``order[k]`` is tested at level k. Points come in the order of the levels."""

    def __init__(self, root: BDDFunction, order: Sequence[int]) -> None:
        self.root, self.order, self.n = root, order, len(order)

    @cached_property
    def manager(self) -> BDDManager:
        return self.root.manager

    @cached_property
    def levels(self) -> list[int]:
        """The level of each variable."""
        return sorted(range(self.n), key=self.order.__getitem__)

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.root, self.n)

    @cached_property
    def _witnesses(self) -> dict[tuple[tuple[int, int], ...], list[int] | None]:
        return {}

    @cached_property
    def _influences(self) -> dict[int, int]:
        return {}

    def count(self) -> int:
        return guarded(self.manager, self.root.sat_count, self.n)

    def ones(self) -> tuple[int, list[int]]:
        return self._ones

    @cached_property
    def _ones(self) -> tuple[int, list[int]]:
        count, swings = self.graph.swing_sums(1)
        return count, [(count + swings[level]) // 2 for level in self.levels]

    def swings(self) -> list[list[int]]:
        from flint import fmpz_poly

        swings = self.graph.swing_sums(fmpz_poly([0, 1]))[1]
        by_run = {run.start: list(map(int, swings[run.start].coeffs())) for run in self.graph.runs}
        return [by_run[self._run_start[level]] for level in self.levels]

    def lightest(self, weights: Sequence[int], value: int, variants: bool = False) -> tuple[int, np.ndarray] | None:
        """:meth:`Graph.lightest`, by variable instead of by level."""
        found = self.graph.lightest([weights[i] for i in self.order], value, variants)
        return found and (found[0], found[1][:, self.levels])

    def heaviest(self) -> int:
        found = self.lightest([-1] * self.n, 1)
        return -found[0] if found else 0

    @cached_property
    def _run_start(self) -> list[int]:
        """For each level, the first of its run of symmetric levels."""
        return [run.start for run in self.graph.runs for _ in run]

    def _restricted(self, part: BDDFunction, setting: Mapping[int, int]) -> BDDFunction:
        """The cofactor of a part, with some levels held at the given values."""
        from oxidd.util import BooleanOperator

        cube = chosen = self.manager.true()
        for level, value in setting.items():
            chosen &= self.manager.var(level)
            cube &= self.manager.var(level) if value else self.manager.not_var(level)
        return part.apply_exists(BooleanOperator.AND, cube, chosen)

    def _witness(self, setting: Mapping[int, int]) -> list[int] | None:
        """:meth:`exceeds`, by level."""
        negated = {level: 1 - value for level, value in setting.items()}
        before, after = (guarded(self.manager, self._restricted, self.root, held) for held in (setting, negated))
        found = guarded(self.manager, after.imp_strict, before)
        cube = guarded(self.manager, found.pick_cube)
        return None if cube is None else [int(bool(value)) for value in cube[: self.n]]

    def influence(self, i: int) -> int:
        level = self._run_start[self.levels[i]]
        if level not in self._influences:
            change = guarded(self.manager, self.root.unique, self.manager.var(level))
            self._influences[level] = guarded(self.manager, change.sat_count, self.n) // 2
        return self._influences[level]

    def exceeds(self, setting: Mapping[int, int]) -> Point | None:
        # Symmetric levels answer alike, so ask about the first ones of each run, and move them back in the witness.
        asked: dict[int, int] = {}
        for i, value in setting.items():
            level = self._run_start[self.levels[i]]
            while level in asked:
                level += 1
            asked[level] = value
        if sorted(asked.values()) == [0, 1] and len({self._run_start[level] for level in asked}) == 1:
            return None  # this only exchanges two symmetric variables
        if (key := tuple(asked.items())) not in self._witnesses:
            self._witnesses[key] = self._witness(asked)
        if (witness := self._witnesses[key]) is None:
            return None
        free = (value for level, value in enumerate(witness) if level not in asked)
        by_level = [setting[i] if i in setting else next(free) for i in self.order]
        return tuple(by_level[level] for level in self.levels)

    def first(self) -> Point | None:
        rest, point = self.root, []
        if not rest.satisfiable():
            return None
        for level in self.levels:
            lower = guarded(self.manager, self._restricted, rest, {level: 0})
            point.append(int(not lower.satisfiable()))
            rest = guarded(self.manager, self._restricted, rest, {level: 1}) if point[-1] else lower
        return tuple(point)

    def points(self, value: int) -> Iterator[Point]:
        return self._walk(self.side(value), None)

    def extremal(self, value: int) -> Iterator[Point]:
        # Closing the side upwards (for false points, downwards) keeps its extremal points.
        def close(part: BDDFunction, level: int) -> tuple[BDDFunction, BDDFunction]:
            halves = self.split(part, level)
            return (halves[0], halves[0] | halves[1]) if value else (halves[0] | halves[1], halves[1])

        is_monotone = all(self.exceeds({i: 0}) is None for i in range(self.n))
        return self._walk(self.side(value) if is_monotone else self._rebuilt(self.side(value), close), value)

    def coefficients(self) -> Diagram:
        def differences(part: BDDFunction, level: int) -> tuple[BDDFunction, BDDFunction]:
            low, high = self.split(part, level)
            return low, low ^ high

        return Diagram(self._rebuilt(self.root, differences), self.order)

    def side(self, value: int) -> BDDFunction:
        return self.root if value else guarded(self.manager, operator.invert, self.root)

    def _rebuilt(
        self, part: BDDFunction, split: Callable[[BDDFunction, int], tuple[BDDFunction, BDDFunction]]
    ) -> BDDFunction:
        return assembled(part, [self.manager.var(level) for level in range(self.n)], split, lambda leaf: leaf)

    def _walk(self, part: BDDFunction, outward: int | None) -> Iterator[Point]:
        """The points of a part. With ``outward``, only those that leave it when any variable loses that value.

        ``barred`` holds the endings that would let an earlier variable lose it. Every branch taken leads to a point.
        """
        stack, path = [(0, 0, part, self.manager.false())], [0] * (self.n + 1)
        while stack:
            level, path[level], part, barred = stack.pop()
            if not guarded(self.manager, barred.imp_strict, part).satisfiable():
                continue
            if level == self.n:
                yield tuple(path[level + 1] for level in self.levels)
                continue
            halves, bars = self.split(part, level), list(self.split(barred, level))
            if outward is not None:
                bars[outward] = guarded(self.manager, operator.or_, bars[outward], halves[1 - outward])
            stack += [(level + 1, value, halves[value], bars[value]) for value in (1, 0)]

    def constant(self, value: int, level: int) -> BDDFunction:
        return self.manager.true() if value else self.manager.false()

    def split(self, part: BDDFunction, level: int) -> tuple[BDDFunction, BDDFunction]:
        if part.node_level() != level:
            return part, part
        high, low = part.cofactors() or (part, part)
        return low, high

    def join(self, low: BDDFunction, high: BDDFunction, level: int) -> BDDFunction:
        return guarded(self.manager, self.manager.var(level).ite, high, low)
