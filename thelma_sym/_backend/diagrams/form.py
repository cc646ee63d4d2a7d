"""A decision diagram as a :class:`~thelma_sym._backend.forms.Form`."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from oxidd.util import BooleanOperator

from thelma_sym._backend.diagrams.building import Diagrams, assembled, guarded, variable_order
from thelma_sym._backend.diagrams.graph import Graph, require_nodes
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.tables import Point
from thelma_sym.errors import LimitExceeded

_WIDE_LEVEL = 100  # nodes


def diagram_of(formula: Formula, names: Sequence[str]) -> Diagram:
    """The diagram of a formula: in the order that it suggests or, if that is too large, in that of ``names``."""
    place = {name: i for i, name in enumerate(names)}

    def build(order: Sequence[str]) -> Diagram:
        root = Diagrams(order).evaluate(formula)
        require_nodes(root.node_count())
        return Diagram(root, [place[name] for name in order])

    order = variable_order(formula, names)
    try:
        return build(order)
    except LimitExceeded:
        if order == list(names):
            raise
    return build(names)


class Diagram:
    """A function whose variable ``order[k]`` is tested at level k. Points come in the order of the levels."""

    def __init__(self, root: Any, order: Sequence[int]) -> None:
        self.root, self.order, self.n = root, order, len(order)
        self.manager = root.manager
        self.levels = sorted(range(self.n), key=order.__getitem__)
        self._constants = self.manager.false(), self.manager.true()
        self._witnesses: dict[tuple[tuple[int, int], ...], list[int] | None] = {}
        self._influences: dict[int, int] = {}

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.root, self.n)

    def count(self) -> int:
        return self.root.sat_count(self.n)

    def ones(self) -> tuple[int, list[int]]:
        return self._ones[0], list(self._ones[1])

    @cached_property
    def _ones(self) -> tuple[int, list[int]]:
        count, margins = self.graph.margins(1)
        return count, [(count + margins[level]) // 2 for level in self.levels]

    def swings(self) -> list[list[int]]:
        from flint import fmpz_poly

        margins = self.graph.margins(fmpz_poly([0, 1]))[1]
        by_run = {run.start: list(map(int, margins[run.start].coeffs())) for run in self.graph.runs}
        return [by_run[self._run_start[level]] for level in self.levels]

    def lightest(self, weights: Sequence[int], value: int, variants: bool = False) -> tuple[int, np.ndarray] | None:
        """:meth:`Graph.lightest`, by variable instead of by level."""
        found = self.graph.lightest([weights[i] for i in self.order], value, variants)
        return found and (found[0], found[1][:, self.levels])

    def is_cut_by(self, weights: Sequence[int], threshold: int) -> bool:
        """Whether this is ``w.x >= T``: the lightest true point reaches T and the heaviest false one does not."""
        true, false = self.lightest(weights, 1), self.lightest([-weight for weight in weights], 0)
        return (true is None or true[0] >= threshold) and (false is None or -false[0] < threshold)

    def heaviest(self) -> int:
        found = self.lightest([-1] * self.n, 1)
        return -found[0] if found else 0

    @cached_property
    def _run_start(self) -> list[int]:
        return [run.start for run in self.graph.runs for _ in run]

    def _restricted(self, setting: Mapping[int, int]) -> Any:
        cube = chosen = self._constants[1]
        for level, value in setting.items():
            chosen &= self.manager.var(level)
            cube &= self.manager.var(level) if value else self.manager.not_var(level)
        return self.root.apply_exists(BooleanOperator.AND, cube, chosen)

    def _witness(self, setting: Mapping[int, int]) -> list[int] | None:
        """:meth:`exceeds`, by level. Where levels are wide, arrays rule a witness out sooner than new diagrams do."""
        if len(self.graph.levels) > _WIDE_LEVEL * self.n and not self.graph.exceeds(setting):
            return None
        negated = {level: 1 - value for level, value in setting.items()}
        found = guarded(self.manager, lambda: self._restricted(negated).imp_strict(self._restricted(setting)))
        cube = found.pick_cube()
        return None if cube is None else [int(bool(value)) for value in cube[: self.n]]

    def influence(self, i: int) -> int:
        level = self._run_start[self.levels[i]]
        if level not in self._influences:
            change = guarded(self.manager, self.root.unique, self.manager.var(level))
            self._influences[level] = change.sat_count(self.n) // 2
        return self._influences[level]

    def exceeds(self, setting: Mapping[int, int]) -> Point | None:
        # Symmetric levels answer alike, so ask about the first ones of each run, and move them back in the witness.
        asked: dict[int, int] = {}
        for i, value in setting.items():
            level = self._run_start[self.levels[i]]
            while level in asked:
                level += 1
            asked[level] = value
        if len(asked) == 2 and sum(asked.values()) == 1 and len({self._run_start[level] for level in asked}) == 1:
            return None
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
            lower = guarded(self.manager, operator.and_, rest, self.manager.not_var(level))
            point.append(int(not lower.satisfiable()))
            rest = rest if point[-1] else lower
        return tuple(point)

    def points(self, value: int) -> Iterator[Point]:
        return self._walk(self.side(value), None)

    def extremal(self, value: int) -> Iterator[Point]:
        # Closing the side upwards (for false points, downwards) keeps its extremal points.
        def close(part: Any, level: int) -> tuple[Any, Any]:
            halves = self.split(part, level)
            return (halves[0], halves[0] | halves[1]) if value else (halves[0] | halves[1], halves[1])

        is_monotone = all(self.exceeds({i: 0}) is None for i in range(self.n))
        return self._walk(self.side(value) if is_monotone else self._rebuilt(self.side(value), close), value)

    def coefficients(self) -> Diagram:
        def differences(part: Any, level: int) -> tuple[Any, Any]:
            low, high = self.split(part, level)
            return low, low ^ high

        return Diagram(self._rebuilt(self.root, differences), self.order)

    def side(self, value: int) -> Any:
        return self.root if value else guarded(self.manager, operator.invert, self.root)

    def _rebuilt(self, part: Any, split: Any) -> Any:
        return assembled(
            self.manager, part, [self.manager.var(level) for level in range(self.n)], split, lambda leaf: leaf
        )

    def _walk(self, part: Any, outward: int | None) -> Iterator[Point]:
        """The points of a part. With ``outward``, only those that leave it when any variable loses that value.

        ``barred`` holds the endings that would let an earlier variable lose it. Every branch taken leads to a point.
        """
        stack, path = [(0, 0, part, self._constants[0])], [0] * (self.n + 1)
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

    def constant(self, value: int, level: int) -> Any:
        return self._constants[value]

    def split(self, part: Any, level: int) -> tuple[Any, Any]:
        return part.cofactors()[::-1] if part.node_level() == level else (part, part)

    def join(self, low: Any, high: Any, level: int) -> Any:
        return guarded(self.manager, self.manager.var(level).ite, high, low)
