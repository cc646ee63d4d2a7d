"""Symmetric variables and literals, in total and in partial functions.

Two literals are symmetric if exchanging them maps the true points onto themselves, and the false points too. This is
an equivalence, so a literal needs comparing with only one member of each class. Symmetric literals are on in equally
many true points and in equally many false points, and those counts rule out most classes without a comparison.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.evaluation import Columns
from thelma_sym._backend.forms import Form
from thelma_sym._backend.tables import Point
from thelma_sym.core.coercion import Function, FunctionLike, as_total
from thelma_sym.core.function import BooleanFunction

if TYPE_CHECKING:
    from sympy import Symbol

#: The position of a variable, and the value at which it counts as on.
Literal: TypeAlias = tuple[int, int]

#: One evaluation of a formula costs about as much as this many comparisons of two variables in its diagram.
_COMPARISONS_PER_EVALUATION = 30


def symmetric_variables(f: FunctionLike) -> tuple[tuple[Symbol, ...], ...]:
    """The variables, grouped so that two can be exchanged without changing f exactly when they share a group.

    >>> symmetric_variables("a & (b | c)")
    ((a,), (b, c))
    """
    f = as_total(f)
    variables = f.variables
    return tuple(tuple(variables[i] for i in group) for group in symmetry_classes(f))


def is_symmetric(f: FunctionLike) -> bool:
    """Whether f depends only on how many of its inputs are 1.

    >>> is_symmetric("a ^ b ^ c")
    True
    """
    return len(symmetry_classes(as_total(f))) <= 1


def symmetry_classes(f: Function) -> list[list[int]]:
    """The positions of the variables, grouped by symmetry."""
    return [[i for i, _ in group] for group in symmetric_literals(f, negation=False)]


def symmetric_literals(f: Function, negation: bool = True) -> list[list[Literal]]:
    """The classes of symmetric literals, in the order of the variables. The first of each class is not negated."""
    sides = _sides(f)
    counts = [side.ones() for side in sides]
    alike: dict[tuple[int, ...], list[Literal]] = defaultdict(list)
    signatures = []
    for i in range(f.arity):
        signatures.append(tuple(ones[i] for _, ones in counts))
        alike[signatures[i]].append((i, 1))
        if negation:
            alike[tuple(count - ones[i] for count, ones in counts)].append((i, 0))

    classes, placed = [], set()
    for first, signature in enumerate(signatures):
        if first in placed:
            continue
        group = [(first, 1)]
        placed.add(first)
        candidates = [literal for literal in reversed(alike[signature]) if literal[0] not in placed]
        while candidates:
            (i, on), (j, value) = group[-1], candidates.pop()
            if j in placed:
                continue
            # The counts are equal, so if the exchange keeps each side in one direction, it does in the other too.
            witness = _lost_point(sides, {i: on, j: 1 - value})
            if witness is None:
                group.append((j, value))
                placed.add(j)
            elif isinstance(f, BooleanFunction) and len(candidates) > _COMPARISONS_PER_EVALUATION:
                candidates = _unrefuted(f, witness, group[-1], candidates)
        classes.append(group)
    return classes


def is_dummy(f: Function, i: int) -> bool:
    """Whether negating variable i maps the true points onto themselves, and the false points too."""
    sides = _sides(f)
    return all(_lost_point(sides, {i: value}) is None for value in (0, 1))


class _ListedSide:
    """Listed points, with the two methods of a :class:`Form` that symmetry needs."""

    def __init__(self, matrix: np.ndarray) -> None:
        self.matrix = matrix

    def ones(self) -> tuple[int, list[int]]:
        return len(self.matrix), self.matrix.sum(axis=0, dtype=np.int64).tolist()

    def exceeds(self, setting: Mapping[int, int]) -> Point | None:
        columns, values = list(setting), list(setting.values())
        chosen = self.matrix[(self.matrix[:, columns] == values).all(axis=1)]
        images = chosen.copy()
        images[:, columns] ^= 1
        lost = chosen[~np.isin(points.keys(images), points.keys(self.matrix))]
        return tuple(lost[0].tolist()) if len(lost) else None


def _sides(f: Function) -> Sequence[Form | _ListedSide]:
    """The sets of points that a symmetry must keep. For a total function the true points are enough."""
    if isinstance(f, BooleanFunction):
        return [f.form]
    if f.is_sparse:
        matrix, values = f.listed
        return [_ListedSide(matrix[values]), _ListedSide(matrix[~values])]
    return [side.form for side in f.sides]


def _lost_point(sides: Sequence[Form | _ListedSide], setting: Mapping[int, int]) -> Point | None:
    """A point with this assignment that leaves its side when the assigned variables are negated, if there is one."""
    return next((point for side in sides if (point := side.exceeds(setting)) is not None), None)


def _unrefuted(f: BooleanFunction, true_point: Point, literal: Literal, candidates: list[Literal]) -> list[Literal]:
    """The candidates whose exchange with ``literal``, which is on in this true point, leaves the point true."""
    everywhere = (1 << len(candidates)) - 1
    columns = [everywhere * value for value in true_point]  # bit k of each column is the point after exchange k
    for k, (j, value) in enumerate(candidates):
        if true_point[j] != value and j != literal[0]:
            columns[j] ^= 1 << k
            columns[literal[0]] ^= 1 << k
    values = Columns(len(candidates), dict(zip(f.names, columns))).evaluate(f.formula)
    return [candidate for candidate, stays in zip(candidates, tables.to_array(values, len(candidates))) if stays]
