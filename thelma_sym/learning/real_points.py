"""Inputs that are rational numbers rather than 0 and 1.

Points are separable unless the convex hulls of the true and of the false ones meet (Farkas's lemma). So the proof of
"no" is the same as on the cube: equally many true and false points, with multiplicities, whose sums are equal.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from math import gcd
from operator import mul
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend.lp import Program, Refutation, Solver
from thelma_sym._backend.numbers import (
    Exact,
    Number,
    NumberLike,
    exact,
    integer_type,
    natural,
    outward,
    over_common_denominator,
)
from thelma_sym.core.display import literal, rebuilding
from thelma_sym.core.element import ElementLike, ThresholdElement, as_element
from thelma_sym.core.inputs import by_labels, by_name, is_ordered, native, unwrapped
from thelma_sym.core.inputs import labels as labels_of
from thelma_sym.core.names import Names, Variable, Variables, checked_names, is_unnamed
from thelma_sym.core.tabulated import Style, Tabulated
from thelma_sym.core.values import Value
from thelma_sym.errors import InputError, brief
from thelma_sym.inequality_systems.sample import aligned

RealPoints: TypeAlias = Iterable[Iterable[NumberLike]]
#: Pairs of a point and its multiplicity.
Side: TypeAlias = Iterable[tuple[Iterable[NumberLike], int]]


def weighted_sum(
    weights: ElementLike | Iterable[NumberLike], point: Iterable[NumberLike] | Mapping[Variable, NumberLike]
) -> Number:
    """The exact value of w.x at a point of any rational numbers. The weights may be those of an element.

    >>> weighted_sum((1, 2, 3), (9.2, 0, 17))
    301/5
    """
    coordinates, names = by_name(point, None, "the point")
    element = aligned(with_threshold(weights), names, "weights")
    return outward(sum(map(mul, element.exact, _coordinates(coordinates))))


def with_threshold(value: ElementLike | Iterable[NumberLike]) -> ThresholdElement:
    """An element, a pair (weights, threshold), or bare weights with the threshold 0."""
    value = native(value)
    first = value[0] if isinstance(value, (tuple, list)) and value else None
    is_pair = isinstance(first, Iterable) and not isinstance(first, str)
    return as_element(value) if is_pair or isinstance(value, ThresholdElement) else ThresholdElement(value, 0)


def vector_text(style: Style, point: Iterable[NumberLike]) -> str:
    """A point of any numbers."""
    return f"({', '.join(style.number(exact(x)) for x in point)})"


def in_one_order(points: Sequence[Any]) -> tuple[list[Any], Names]:
    """The points, with the entries of each labelled one in the order of all labels; and those labels."""
    given = list(map(labels_of, points))
    names = tuple(dict.fromkeys(chain(*filter(None, given))))
    ordered = [by_labels(point, own, names, "a point") if own else point for point, own in zip(points, given)]
    return ordered, names


def by_index(targets: Any, points: Any, what: str) -> Any:
    """The targets in the order of the points, if both come from pandas and share labels in their index."""
    if not hasattr(targets, "iloc") or not hasattr(points, "iloc") or targets.index.equals(points.index):
        return targets
    if not (is_shared := points.index.isin(targets.index)).any():
        return targets
    if not is_shared.all() or not targets.index.is_unique:
        raise InputError(f"the index of {what} must name each point once; to match by position, pass .to_numpy()")
    return targets.loc[points.index]


class RealSample(Value):
    """Points in the order of a pass, and their labels as 0 and 1 if they have any. It serves in place of a Sample.

    The columns of a DataFrame, or the labels in each point, name the variables.
    """

    __match_args__ = ("points", "labels", "names")

    def __init__(self, points: RealPoints, labels: Iterable[int] | None = None, variables: Variables = None) -> None:
        rows, row_names = in_one_order(_listed(points, "the points"))
        self.points = tuple(map(_coordinates, rows))
        if len(widths := sorted(set(map(len, self.points)))) != 1:
            raise InputError(f"give at least one point, and all with one number of coordinates, not {brief(widths)}")
        self.n, self.size = widths[0], len(self.points)
        self.names = checked_names(variables or row_names or labels_of(points), self.n)
        self.labels = None if labels is None else _checked_labels(by_index(labels, points, "labels"), self.size)
        self.values = np.array(self.labels or (), bool)
        #: The common denominator of the coordinates.
        self.scale = over_common_denominator(chain(*self.points))[1]

    @cached_property
    def signed(self) -> np.ndarray:
        """(x, 1) for a true point and -(x, 1) for a false one, all times ``scale``."""
        factors = (self.scale if value else -self.scale for value in self.values)
        rows = np.array([[int(factor * x) for x in (*point, 1)] for point, factor in zip(self.points, factors)], object)
        return rows.astype(integer_type(abs(rows).max()))

    def point(self, row: int) -> tuple[Number, ...]:
        """The point at a position, as users get it."""
        return tuple(map(outward, self.points[row]))

    def obstruction(self, times: Mapping[int, int]) -> RealObstruction:
        """The obstruction that takes the points at these positions so many times each."""
        sides: dict[bool, Counter[tuple[Number, ...]]] = {True: Counter(), False: Counter()}
        divisor = gcd(*times.values())
        for row in sorted(times):
            sides[self.values[row]][self.point(row)] += times[row] // divisor
        return RealObstruction(list(sides[True].items()), list(sides[False].items()))

    def refutation(self) -> RealObstruction | None:
        """The obstruction from the program that asks for a sum of at least 1 in each signed row, if there is one."""
        rows = np.column_stack((self.signed, np.full(self.size, -1)))
        result = Solver(Program([1] * (self.n + 1), rows, free=range(self.n + 1))).solve()
        if not isinstance(result, Refutation):
            return None
        positions = {tuple(row): position for position, row in enumerate(rows.tolist())}
        return self.obstruction({positions[tuple(row)]: times for row, times in result.rows})

    def arguments(self) -> str:
        """The sample as the arguments of a call, or a summary if it has names, which lists would lose."""
        if not is_unnamed(self.names):
            return f"<Points of {self.n} variables>"
        return literal(list(self.points)) + ("" if self.labels is None else f", {list(self.labels)}")


class RealObstruction(Tabulated, Value):
    """The proof that no plane separates rational points: equally many true and false ones have equal sums. It is falsy.

    >>> RealObstruction([((0,), 2), ((1.5,), 1)], [((0.5,), 3)]).verify([[0], [1.5], [0.5]], [1, 1, 0])
    True
    """

    __match_args__ = ("true_points", "false_points")

    def __init__(self, true_points: Side, false_points: Side) -> None:
        #: Pairs of a true point and its multiplicity.
        self.true_points = _checked_side(true_points, "true_points")
        #: The same for the false points.
        self.false_points = _checked_side(false_points, "false_points")
        if len(widths := sorted({len(point) for point, _ in self.true_points + self.false_points})) > 1:
            raise InputError(f"all points need one number of coordinates, not {brief(widths)}")

    def __repr__(self) -> str:
        call = f"RealObstruction({literal(list(self.true_points))}, {literal(list(self.false_points))})"
        return rebuilding(call, f"RealObstruction of {len(self)} points")

    def verify(self, points: RealPoints, labels: Iterable[int]) -> bool:
        """Whether the sides balance, and the points have these labels. This takes only addition."""
        sample = RealSample(points, labels)
        labelled, sides = set(zip(sample.points, sample.values.tolist())), (self.false_points, self.true_points)
        are_labelled = all((_coordinates(x), v) in labelled for v in (0, 1) for x, _ in sides[v])
        return are_labelled and bool(self.true_points) and _total(self.true_points) == _total(self.false_points)

    def __bool__(self) -> bool:
        return False

    def __len__(self) -> int:
        return len(self.true_points) + len(self.false_points)

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return ["", style.words("times"), style.words("point")], "lrr"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        for index in indices:
            point, times = (self.true_points + self.false_points)[index]
            side = "true" if index < len(self.true_points) else "false"
            yield [style.words(side), style.number(times), vector_text(style, point)]

    def _framed(self, style: Style, lines: list[list[str]]) -> list[list[str]]:
        count, *total = _total(self.true_points) or [0]
        return [*lines, [style.words("sum"), style.number(count), vector_text(style, total)]]


def _checked_labels(labels: Any, count: int) -> tuple[int, ...]:
    targets = [exact(label, "a label") for label in _listed(labels, "labels")]
    if not (set(targets) <= {0, 1} or set(targets) <= {-1, 1}):
        raise InputError(f"labels must be 0 and 1, or -1 and 1, not {brief(sorted(set(targets)))}")
    if len(targets) != count:
        raise InputError(f"there are {count} points and {len(targets)} labels; give one label for each")
    return tuple(int(target == 1) for target in targets)


def _total(side: Side) -> list[Exact]:
    """The count of a side, followed by its sum."""
    return [sum(column) for column in zip(*([times * x for x in (1, *_coordinates(point))] for point, times in side))]


def _checked_side(side: Side, what: str) -> tuple[tuple[tuple[Number, ...], int], ...]:
    pairs = [_listed(pair, f"each entry of {what}") for pair in _listed(side, what)]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError(f"{what} must list pairs of a point and its multiplicity, not {brief(pairs)}")
    return tuple((tuple(map(outward, _coordinates(x))), natural(k, "a multiplicity", 1)) for x, k in pairs)


def _listed(items: Any, what: str) -> list[Any]:
    items = np.asarray(items, object).tolist() if hasattr(items, "columns") else unwrapped(items)
    if isinstance(items, str) or not is_ordered(items):
        raise InputError(f"{what} must be a list, not {brief(items)}")
    return list(items)


def _coordinates(point: Iterable[NumberLike]) -> tuple[Exact, ...]:
    return tuple(exact(x, "a coordinate") for x in _listed(point, "a point"))
